//! PNG files.

use std::io::Cursor;
use std::path::Path;

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;

use crate::files;

/// The most bytes that a PNG may take, on disk or decoded.
const LIMIT: usize = 512 << 20;

/// Writes `image` as 8-bit RGBA.
pub fn save(path: &Path, image: &Image) -> Result<(), Problem> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, image.size().width, image.size().height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(bytemuck::cast_slice(image.pixels()))?;
        writer.finish()
    });
    written.map_err(|error| Problem::with_file(path, error))?;
    files::write(path, &bytes)
}

/// Reads a PNG of any colour type and depth.
pub fn load(path: &Path) -> Result<Image, Problem> {
    let failed = |error| Problem::with_file(path, error);
    let mut decoder = png::Decoder::new(Cursor::new(files::read(path, LIMIT as u64)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info().map_err(failed)?;
    let length = reader.output_buffer_size().filter(|length| *length <= LIMIT);
    let mut samples = vec![0; length.ok_or_else(|| Problem::with_file(path, "the picture is too large"))?];
    let info = reader.next_frame(&mut samples).map_err(failed)?;
    let pixels = samples.chunks_exact(info.color_type.samples()).map(|pixel| match *pixel {
        [grey] => Rgba::rgb(grey, grey, grey),
        [grey, a] => Rgba::new(grey, grey, grey, a),
        [r, g, b] => Rgba::rgb(r, g, b),
        _ => bytemuck::pod_read_unaligned(pixel),
    });
    Ok(Image::new(Size::new(info.width, info.height), pixels.collect()))
}
