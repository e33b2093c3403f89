//! The pictures that meshes wear.

use lanthorn_assets::png;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

/// What a texture's file may end in.
pub(crate) const EXTENSIONS: [&str; 3] = ["png", "jpg", "jpeg"];
const LONGEST_SIDE: u32 = 4096;

/// Decodes a PNG or a JPEG.
pub(crate) fn read(bytes: &[u8]) -> Result<Image, Problem> {
    if bytes.starts_with(&[0xFF, 0xD8]) {
        let options =
            DecoderOptions::default().set_max_width(LONGEST_SIDE as usize).set_max_height(LONGEST_SIDE as usize);
        let mut decoder =
            JpegDecoder::new_with_options(ZCursor::new(bytes), options.jpeg_set_out_colorspace(ColorSpace::RGB));
        let samples = decoder.decode().map_err(|error| Problem::error(error.to_string().trim().to_owned()))?;
        let size = decoder.info().map(|info| Size::new(info.width.into(), info.height.into())).unwrap_or_default();
        return Ok(Image::new(size, samples.as_chunks().0.iter().map(|&[r, g, b]| Rgba::rgb(r, g, b)).collect()));
    }
    let sides = bytes.get(16..24).filter(|_| bytes.starts_with(b"\x89PNG")).unwrap_or_default().as_chunks().0;
    if sides.iter().any(|side| u32::from_be_bytes(*side) > LONGEST_SIDE) {
        return Err(Problem::error(format!("is beyond the limit of {LONGEST_SIDE} pixels a side")));
    }
    Ok(png::decode(bytes)?.image())
}
