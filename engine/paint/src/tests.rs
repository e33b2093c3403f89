use std::io::Write as _;
use std::sync::Arc;

use fastrand::Rng;
use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::scene::{Blend, Origin, Pass, Quad, Scene};
use lanthorn_core::sprite::Frame;

use crate::{CpuPainter, HeadlessGl};

pub(crate) const ORIGIN: Origin = Origin::Control("test");
pub(crate) const RED: Rgba = Rgba::hex(0xff0000);
pub(crate) const BLUE: Rgba = Rgba::hex(0x0000ff);

pub(crate) fn scene(size: Size, passes: Vec<Pass>) -> Scene {
    Scene { passes, ..Scene::new(size, Rgba::BLACK) }
}

#[test]
fn a_mirrored_quad_is_reversed_and_clipped() {
    let frame = Arc::new(Frame::true_color(Size::new(3, 1), vec![RED, Rgba::WHITE, BLUE]));
    let quad = Quad::upright(&frame, None, Point::new(-1, 0), ORIGIN).mirrored(1);
    let quad = Quad { clip: Some(Rect::new(1, 0, 9, 9)), ..quad };
    let image = CpuPainter::render(&scene(Size::new(4, 1), vec![Pass::direct("test", vec![quad])]));
    assert_eq!(image.pixels(), [Rgba::BLACK, Rgba::WHITE, RED, Rgba::BLACK]);
}

#[test]
fn a_group_blends_once_so_its_lower_layers_do_not_bleed() {
    let layers = [RED, BLUE].map(|color| Quad::fill(Rect::new(0, 0, 1, 1), color, ORIGIN)).to_vec();
    let image = CpuPainter::render(&scene(Size::new(1, 1), vec![Pass::group("test", 128, layers)]));
    assert_eq!(image.pixels(), [Rgba::rgb(0, 0, 128)]);
}

#[test]
fn the_brightest_light_counts_and_lights_do_not_add_up() {
    let light = |indexes| Quad::upright(&Arc::new(Frame::indexed(Size::new(3, 1), indexes)), None, Point::ZERO, ORIGIN);
    let white = Pass::direct("test", vec![Quad::fill(Rect::new(0, 0, 3, 1), Rgba::WHITE, ORIGIN)]);
    let shade = Pass::shade("test", BLUE, 10, vec![light(vec![0, 100, 255]), light(vec![5, 90, 0])]);
    let image = CpuPainter::render(&scene(Size::new(3, 1), vec![white, shade]));
    assert_eq!(image.pixels(), [Rgba::rgb(10, 10, 255), Rgba::rgb(100, 100, 255), Rgba::WHITE]);
}

pub(crate) fn random_color(rng: &mut Rng) -> Rgba {
    Rgba::rgb(rng.u8(..), rng.u8(..), rng.u8(..))
}

/// An opaque upright quad with holes, which may lie partly outside a 200x150 scene.
pub(crate) fn random_quad(rng: &mut Rng, largest: u32) -> Quad {
    let size = Size::new(rng.u32(0..largest), rng.u32(0..largest));
    // With one clear colour it is a cut-out, which the CPU painter draws in another way.
    let clear = if rng.bool() { 1 } else { 60 };
    let colors: [Rgba; 256] =
        std::array::from_fn(|index| random_color(rng).with_alpha(if index < clear { 0 } else { 255 }));
    let indexes: Vec<u8> = (0..size.area()).map(|_| rng.u8(..).saturating_sub(60)).collect();
    let frame = match rng.bool() {
        true => Frame::true_color(size, indexes.iter().map(|index| colors[usize::from(*index)]).collect()),
        false => Frame::indexed(size, indexes),
    };
    let corner = Point::new(rng.i32(-30..200), rng.i32(-30..150));
    let mut quad = Quad::upright(&Arc::new(frame), Some(&Arc::new(Palette::new(colors))), corner, ORIGIN);
    quad.clip = rng.bool().then(|| Rect::new(rng.i32(0..99), rng.i32(0..75), rng.i32(99..200), rng.i32(75..150)));
    if rng.bool() { quad.mirrored(100) } else { quad }
}

/// The largest difference in any channel, for each pixel.
fn differences(a: &Image, b: &Image) -> Vec<u8> {
    assert_eq!(a.size(), b.size());
    let widest = |(a, b): (&Rgba, &Rgba)| a.r.abs_diff(b.r).max(a.g.abs_diff(b.g)).max(a.b.abs_diff(b.b));
    a.pixels().iter().zip(b.pixels()).map(widest).collect()
}

fn headless_gl(test: &str) -> Option<HeadlessGl> {
    let skip = |problem: &_| {
        assert!(std::env::var_os("LANTHORN_SKIP_NOTHING").is_none(), "{problem}");
        // Written past the harness, which would hide the output of a test that passes.
        writeln!(std::io::stderr().lock(), "SKIPPED {test}: {problem}").unwrap();
    };
    HeadlessGl::new().inspect_err(skip).ok()
}

#[test]
fn every_square_of_a_checker_is_shown_as_wide_as_the_others_at_any_scale() {
    let Some(mut gl) = headless_gl("every_square_of_a_checker") else { return };
    let size = Size::new(40, 4);
    let squares = Rect::from(size).points().map(|at| if (at.x + at.y) % 2 == 1 { Rgba::WHITE } else { Rgba::BLACK });
    let checker = Quad::upright(&Arc::new(Frame::true_color(size, squares.collect())), None, Point::ZERO, ORIGIN);
    gl.render(&scene(size, vec![Pass::direct("checker", vec![checker])])).unwrap();
    for quarters in [5, 6, 7, 8] {
        let (window, scale) = (Size::new(10 * quarters, quarters), quarters as f32 / 4.0);
        let top_row = gl.shown(window).split_off(window.area() - window.width as usize);
        for (x, pixel) in top_row.iter().enumerate() {
            let overlap = |square: u32| {
                let (left, right) = (square as f32 * scale, (square + 1) as f32 * scale);
                (right.min(x as f32 + 1.0) - left.max(x as f32)).max(0.0)
            };
            let white: f32 = (1..size.width).step_by(2).map(overlap).sum();
            assert!((f32::from(pixel[0]) - 255.0 * white).abs() <= 3.0, "at {scale}, pixel {x} is {pixel:?}");
        }
    }
}

#[test]
fn the_painters_agree() {
    let Some(mut gl) = headless_gl("the_painters_agree") else { return };
    let mut compare = |passes| {
        let scene = scene(Size::new(200, 150), passes);
        differences(&CpuPainter::render(&scene), &gl.render(&scene).unwrap())
    };
    let rng = &mut Rng::with_seed(7);

    // Enough pixels and palettes to fill every atlas more than once, and one frame wider than an atlas.
    let mut opaque: Vec<Quad> = (0..3000).map(|n| random_quad(rng, if n % 10 == 0 { 500 } else { 30 })).collect();
    let wide = Arc::new(Frame::true_color(Size::new(3000, 2), vec![RED; 6000]));
    opaque.push(Quad::upright(&wide, None, Point::new(-2000, 9), ORIGIN));
    assert_eq!(compare(vec![Pass::direct("opaque", opaque)]).iter().max(), Some(&0));

    let blended = (0..40).map(|_| {
        let blend = [Blend::Over, Blend::Screen, Blend::Add][rng.usize(..3)];
        let wash = random_color(rng).with_alpha(if rng.bool() { 0 } else { rng.u8(..) });
        Quad { blend, wash, ..random_quad(rng, 50) }.tinted(random_color(rng).with_alpha(rng.u8(..)))
    });
    let blended = Pass::direct("blended", blended.collect());
    let group = Pass::group("group", 90, (0..20).map(|_| random_quad(rng, 50)).collect());
    let bar = Pass::direct("fill", vec![Quad::fill(Rect::new(5, 5, 150, 20), BLUE.with_alpha(99), ORIGIN)]);
    let shade = Pass::shade("shade", random_color(rng), 70, (0..30).map(|_| random_quad(rng, 80)).collect());
    assert!(compare(vec![blended, group, shade, bar]).iter().all(|difference| *difference <= 2));

    // More groups than one offscreen sheet holds.
    let corners = [Point::ZERO, Point::new(199, 149)].map(|at| Quad::fill(Rect::at(at, Size::new(1, 1)), RED, ORIGIN));
    let groups = (0..200).map(|_| Pass::group("many", 255, [&corners[..], &[random_quad(rng, 30)]].concat()));
    assert_eq!(compare(groups.collect()).iter().max(), Some(&0));

    let stretched = (0..80).map(|_| {
        let quad = random_quad(rng, 60);
        Quad { corners: quad.corners.map(|corner| corner + Point::new(rng.i32(-9..9), rng.i32(-9..9))), ..quad }
    });
    let differences = compare(vec![Pass::direct("stretched", stretched.collect())]);
    let differing = differences.iter().filter(|difference| **difference > 0).count();
    assert!(differing * 100 < differences.len(), "{differing} stretched pixels differ");
}
