//! Pictures that the painter makes for surfaces: normal maps, and the noise of grain, ripples and clouds.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;

const NOISE_SIDE: i32 = 256;
/// How far a surface leans where its brightness changes by one step from texel to texel.
const RELIEF: i32 = 3;

/// Takes brightness for height. Red and green are how far the surface leans along u and v, with 128 for not at all.
pub(crate) fn normal_map(image: &Image, is_clamped: bool) -> Image {
    let (width, height) = (image.size().width as i32, image.size().height as i32);
    let within = |at: i32, side: i32| if is_clamped { at.clamp(0, side - 1) } else { at.rem_euclid(side) };
    let level = |x, y| {
        let Rgba { r, g, b, .. } = image.pixel(Point::new(within(x, width), within(y, height)));
        (i32::from(r) + 2 * i32::from(g) + i32::from(b)) / 4
    };
    let lean = |before: i32, after: i32| (128 + (before - after) * RELIEF / 2).clamp(0, 255) as u8;
    let texel = |Point { x, y }| {
        Rgba::rgb(lean(level(x - 1, y), level(x + 1, y)), lean(level(x, y - 1), level(x, y + 1)), u8::MAX)
    };
    Image::new(image.size(), Rect::from(image.size()).points().map(texel).collect())
}

/// Noise that repeats: fine in red, billowing in green, and smooth in blue and alpha.
pub(crate) fn noise() -> Image {
    let size = Size::new(NOISE_SIDE as u32, NOISE_SIDE as u32);
    let layers = |point, seed, cells: &[(i32, f32)]| {
        (cells.iter().map(|(cell, weight)| smooth(point, *cell, seed) * weight).sum::<f32>() * 255.0) as u8
    };
    let texel = |point| {
        Rgba::new(
            layers(point, 1, &[(1, 0.45), (2, 0.35), (4, 0.2)]),
            layers(point, 2, &[(32, 0.5), (16, 0.27), (8, 0.15), (4, 0.08)]),
            layers(point, 3, &[(16, 0.6), (8, 0.4)]),
            layers(point, 4, &[(16, 0.6), (8, 0.4)]),
        )
    };
    Image::new(size, Rect::from(size).points().map(texel).collect())
}

/// From 0 to 1, with a random value every `cell` texels.
fn smooth(Point { x, y }: Point, cell: i32, seed: u32) -> f32 {
    let corner = |right: i32, down: i32| {
        let [x, y] = [x / cell + right, y / cell + down].map(|it| (it % (NOISE_SIDE / cell)) as u32);
        let mixed = (x ^ y << 8 ^ (cell as u32) << 16 ^ seed << 24).wrapping_mul(0x9E37_79B1);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B);
        ((mixed ^ mixed >> 13).wrapping_mul(0xC2B2_AE35) >> 24) as f32 / 255.0
    };
    let [across, down] = [x, y].map(|it| (it % cell) as f32 / cell as f32).map(|it| it * it * (3.0 - 2.0 * it));
    let row = |down| corner(0, down) * (1.0 - across) + corner(1, down) * across;
    row(0) * (1.0 - down) + row(1) * down
}
