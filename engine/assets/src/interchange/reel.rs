//! Long opaque animations, written a frame at a time so that memory does not grow with their length.

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::{Frame, Pixels};
use rustc_hash::FxHashSet;

use crate::art::{ArtFrame, Swatches};
use crate::files;

/// How many pixels a reduced palette is learned from.
const SAMPLES: usize = 40_000;

type Written = Result<(), Box<dyn Error>>;

/// A kind of animation file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReelFormat {
    /// With up to 255 colours for what changes in each frame.
    Gif,
    /// Exact.
    Apng,
}

/// What is known of an animation before its frames.
#[derive(Clone, Copy, Debug)]
pub struct Reel {
    /// The kind of file.
    pub format: ReelFormat,
    /// Of every frame.
    pub size: Size,
    /// At least 1.
    pub frame_count: u32,
    /// From 1 to 50, which is the most that viewers play a GIF at.
    pub frames_per_second: u16,
}

impl Reel {
    /// Asks `paint` for each frame by its number. If that fails, `path` is left as it was.
    pub fn save(self, path: &Path, mut paint: impl FnMut(u32) -> Result<Image, Problem>) -> Result<(), Problem> {
        let mut shown = Image::new(self.size, Vec::new());
        let patches = (0..self.frame_count).map(|number| Ok(patch(&mut shown, &paint(number)?)));
        files::write_with(path, |out| {
            let written = match self.format {
                ReelFormat::Gif => self.write_gif(out, patches),
                ReelFormat::Apng => self.write_apng(out, patches),
            };
            written.map_err(|error| io::Error::other(error.to_string()))
        })
    }

    fn write_gif(self, out: impl Write, patches: impl Iterator<Item = Result<(Rect, Image), Problem>>) -> Written {
        let mut encoder = gif::Encoder::new(out, self.size.width.try_into()?, self.size.height.try_into()?, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // A delay is whole hundredths, so rounding each alone would change the speed.
        let hundredths = |number: u64| number * 100 / u64::from(self.frames_per_second.max(1));
        for (number, patch) in (0..).zip(patches) {
            let (rect, image) = patch?;
            let picture = ArtFrame::new(Frame::true_color(image.size(), image.pixels().to_vec()));
            let swatches = swatches_for(&image);
            let matched = swatches.matched(&picture);
            let Pixels::Indexed(indexes) = matched.frame.pixels() else { continue };
            let colors = Vec::from_iter(swatches.palette.colors().iter().flat_map(|color| [color.r, color.g, color.b]));
            let (width, height) = (image.size().width.try_into()?, image.size().height.try_into()?);
            let mut frame = gif::Frame::from_palette_pixels(width, height, indexes.clone(), colors, Some(0));
            (frame.left, frame.top) = (rect.left.try_into()?, rect.top.try_into()?);
            frame.delay = (hundredths(number + 1) - hundredths(number)).try_into()?;
            frame.dispose = gif::DisposalMethod::Keep;
            encoder.write_frame(&frame)?;
        }
        encoder.into_inner()?;
        Ok(())
    }

    fn write_apng(self, out: impl Write, patches: impl Iterator<Item = Result<(Rect, Image), Problem>>) -> Written {
        let mut encoder = png::Encoder::new(out, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgba);
        // Pixel art repeats exactly, which a filter would hide from the compressor.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_animated(self.frame_count, 0)?;
        encoder.set_frame_delay(1, self.frames_per_second)?;
        encoder.set_blend_op(png::BlendOp::Over)?;
        let mut writer = encoder.write_header()?;
        for patch in patches {
            let (rect, image) = patch?;
            writer.reset_frame_position()?;
            writer.set_frame_dimension(image.size().width, image.size().height)?;
            writer.set_frame_position(rect.left.try_into()?, rect.top.try_into()?)?;
            writer.write_image_data(bytemuck::cast_slice(image.pixels()))?;
        }
        Ok(writer.finish()?)
    }
}

/// Its own colours if they fit. Otherwise those that cover the most pixels are the best kept.
fn swatches_for(image: &Image) -> Swatches {
    let (opaque, mut seen) =
        (Vec::from_iter(image.pixels().iter().copied().filter(|it| it.a > 0)), FxHashSet::default());
    let mut colors = Vec::from_iter(opaque.iter().copied().filter(|color| seen.insert(*color)).take(256));
    if colors.len() > 255 {
        let samples = Vec::from_iter((0..SAMPLES).map(|number| opaque[number * opaque.len() / SAMPLES]));
        let reduced = color_quant::NeuQuant::new(1, 255, bytemuck::cast_slice(&samples)).color_map_rgb();
        colors = reduced.as_chunks().0.iter().map(|&[r, g, b]| Rgba::rgb(r, g, b)).collect();
    }
    let color = |index: usize| colors.get(index).copied().unwrap_or(Rgba::BLACK);
    Swatches::new(&Arc::new(Palette::new(std::array::from_fn(|index| index.checked_sub(1).map_or(Rgba::CLEAR, color)))))
}

/// Makes `shown` into `next`. Returns where they differed, and the pixels there, which are clear where they did not.
fn patch(shown: &mut Image, next: &Image) -> (Rect, Image) {
    let next = Image::new(shown.size(), next.pixels().iter().map(|color| color.with_alpha(255)).collect());
    let changes =
        shown.pixels().iter().zip(next.pixels()).map(|(old, new)| if old == new { Rgba::CLEAR } else { *new });
    let changes = Image::new(shown.size(), changes.collect());
    *shown = next;
    let rect = Some(changes.drawn_bounds()).filter(|rect| !rect.is_empty()).unwrap_or(Rect::new(0, 0, 1, 1));
    (rect, changes.cropped(rect))
}
