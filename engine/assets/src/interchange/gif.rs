//! Animated GIF.

use gif::DisposalMethod;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Pixels;

use super::{Disposal, Encoded, Projector, film, over, to_film};
use crate::art::{Art, Loss, Swatches};

pub(super) fn decode(bytes: &[u8]) -> Result<Art, Problem> {
    let broken = |error| Problem::error(format!("not a readable GIF: {error}"));
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(bytes).map_err(broken)?;
    let size = Size::new(decoder.width().into(), decoder.height().into());
    let (mut projector, mut interval_ms) = (Projector::new(size)?, None);
    while let Some(frame) = decoder.read_next_frame().map_err(broken)? {
        interval_ms.get_or_insert(u32::from(frame.delay) * 10);
        let disposal = match frame.dispose {
            DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
            DisposalMethod::Background => Disposal::Clear,
            DisposalMethod::Previous => Disposal::Restore,
        };
        let patch_size = Size::new(frame.width.into(), frame.height.into());
        let patch = Image::new(patch_size, bytemuck::cast_slice(&frame.buffer).to_vec());
        projector.show(&patch, Point::new(frame.left.into(), frame.top.into()), over, disposal)?;
    }
    Ok(film(size, projector.frames, interval_ms.unwrap_or_default()))
}

/// Each frame gets a palette of its own.
pub(super) fn encode(art: &Art) -> Result<Encoded, Problem> {
    let (film, interval_ms) = to_film(art)?;
    let size = film.bounds().size();
    let (Ok(width), Ok(height)) = (size.width.try_into(), size.height.try_into()) else {
        return Err(Problem::error(format!("{size} is too large for a GIF")));
    };
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).map_err(Problem::error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(Problem::error)?;
    let mut written = Vec::new();
    for frame in &film.frames {
        let swatches = Swatches::made_for(&Art::of(vec![frame.clone()]));
        let matched = swatches.matched(frame);
        if let Pixels::Indexed(indexes) = matched.frame.pixels() {
            let colors = Vec::from_iter(swatches.palette.colors().iter().flat_map(|color| [color.r, color.g, color.b]));
            let mut frame = gif::Frame::from_palette_pixels(width, height, indexes.clone(), colors, Some(0));
            frame.delay = interval_ms.div_ceil(10).try_into().unwrap_or(u16::MAX);
            frame.dispose = DisposalMethod::Background;
            encoder.write_frame(&frame).map_err(Problem::error)?;
        }
        written.push(matched);
    }
    let loss = Loss::between(&film.frames, &written);
    Ok(Encoded { loss, ..encoder.into_inner().map_err(Problem::error)?.into() })
}
