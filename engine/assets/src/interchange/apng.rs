//! Animated PNG.

use ::png::{BlendOp, DisposeOp};
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::problem::Problem;

use super::{Disposal, Projector, film, over, to_film};
use crate::art::Art;
use crate::png;

/// Decodes a PNG, whether animated or not.
pub(super) fn decode(bytes: &[u8]) -> Result<Art, Problem> {
    let mut reader = png::Reader::new(bytes)?;
    let size = Size::new(reader.info().width, reader.info().height);
    let Some(animation) = reader.info().animation_control else {
        return Ok(Art::of(vec![reader.next_frame()?]));
    };
    // A picture that comes before the first frame is only for viewers that cannot animate.
    if reader.info().frame_control.is_none() {
        reader.next_frame()?;
    }
    let (mut projector, mut interval_ms) = (Projector::new(size)?, None);
    for _ in 0..animation.num_frames {
        let patch = reader.next_frame()?.image();
        let control = reader.info().frame_control.unwrap_or_default();
        let ticks_a_second = if control.delay_den == 0 { 100 } else { control.delay_den.into() };
        interval_ms.get_or_insert(u32::from(control.delay_num) * 1000 / ticks_a_second);
        let disposal = match control.dispose_op {
            DisposeOp::None => Disposal::Keep,
            DisposeOp::Background => Disposal::Clear,
            DisposeOp::Previous => Disposal::Restore,
        };
        let corner = Point::new(control.x_offset as i32, control.y_offset as i32);
        projector.show(
            &patch,
            corner,
            if control.blend_op == BlendOp::Over { over } else { |_, top| top },
            disposal,
        )?;
    }
    Ok(film(size, projector.frames, interval_ms.unwrap_or_default()))
}

pub(super) fn encode(art: &Art) -> Result<Vec<u8>, Problem> {
    let (film, interval_ms) = to_film(art)?;
    let (size, mut bytes) = (film.bounds().size(), Vec::new());
    let mut encoder = ::png::Encoder::new(&mut bytes, size.width, size.height);
    encoder.set_color(::png::ColorType::Rgba);
    let write = || {
        encoder.set_animated(film.frames.len() as u32, 0)?;
        encoder.set_frame_delay(interval_ms.try_into().unwrap_or(u16::MAX), 1000)?;
        let mut writer = encoder.write_header()?;
        for frame in &film.frames {
            writer.write_image_data(bytemuck::cast_slice(frame.image().pixels()))?;
        }
        writer.finish()
    };
    write().map_err(Problem::error)?;
    Ok(bytes)
}
