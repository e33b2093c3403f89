//! The keep, the houses and the bridge.

use glam::{Vec3, vec3};

use super::shape::Shape;
use super::{Model, Stuff};

const STONE: u32 = 0xd2cbba;
const OAK: u32 = 0x5c4230;
const GLASS: u32 = 0x2a3644;
const ROOF: u32 = 0x5b6f8e;
const BANNER: u32 = 0xb8342c;

/// Two slopes with their ridge along x, over walls of this length, width and height.
fn roof(shape: &mut Shape, [length, width, eaves]: [f32; 3], rise: f32, thickness: f32) {
    let (x, z, drop) = (length / 2.0 + 0.55, width / 2.0 + 0.6, rise * 1.2 / width);
    for degrees in [0.0, 180.0] {
        shape.at(Vec3::ZERO, degrees, |shape| {
            let under = [
                vec3(-x, eaves - drop, z),
                vec3(x, eaves - drop, z),
                vec3(x, eaves + rise, 0.0),
                vec3(-x, eaves + rise, 0.0),
            ];
            shape.hull(under, under.map(|corner| corner + vec3(0.0, thickness, -0.03 * corner.z)));
        });
    }
}

fn gables(shape: &mut Shape, [length, width, eaves]: [f32; 3], rise: f32) {
    for degrees in [90.0, 270.0] {
        let (x, z) = (width / 2.0, length / 2.0);
        shape.at(Vec3::ZERO, degrees, |it| {
            _ = it.face([vec3(-x, eaves, z), vec3(x, eaves, z), vec3(0.0, eaves + rise, z)])
        });
    }
}

/// On a wall that faces +z.
fn window(shape: &mut Shape, foot: Vec3) {
    shape.of(Stuff::Cloth, GLASS).block(foot, [0.8, 0.85, 0.14]);
    shape.of(Stuff::Timber, OAK).block(foot - Vec3::Y * 0.1, [1.05, 0.1, 0.34]).block(foot, [0.06, 0.85, 0.18]);
    shape.block(foot + Vec3::Y * 0.42, [0.8, 0.05, 0.18]).of(Stuff::Timber, 0x4f7a78);
    [-0.6, 0.6].into_iter().for_each(|x| _ = shape.block(foot + Vec3::X * x, [0.38, 0.9, 0.2]));
}

/// The beams of one storey of a wall that faces +z, with a window in the bays that `has_window` picks.
fn framing(shape: &mut Shape, (length, z): (f32, f32), [low, high]: [f32; 2], has_window: impl Fn(usize) -> bool) {
    let bays = (length / 1.9).round() as usize;
    let post = |n: usize| length * (n as f32 / bays as f32 - 0.5);
    shape
        .of(Stuff::Timber, OAK)
        .block([0.0, low, z], [length + 0.2, 0.2, 0.2])
        .block([0.0, high - 0.2, z], [length + 0.2, 0.2, 0.2]);
    (0..=bays).for_each(|n| _ = shape.block([post(n), low, z], [0.2, high - low, 0.16]));
    for bay in 0..bays {
        match has_window(bay) {
            true => window(shape, vec3(post(bay).midpoint(post(bay + 1)), low + 0.75, z)),
            false => {
                _ = shape.of(Stuff::Timber, OAK).beam(
                    [post(bay + bay % 2), low + 0.1, z],
                    [post(bay + 1 - bay % 2), high - 0.1, z],
                    0.13,
                )
            }
        }
    }
}

/// A half-timbered house of this length and width, whose storeys end at `floors`.
fn house(shape: &mut Shape, [length, width]: [f32; 2], floors: &[f32], rise: f32, plaster: u32) {
    let (eaves, ends) = (
        floors[floors.len() - 1],
        [(0.0, length, width), (180.0, length, width), (90.0, width, length), (270.0, width, length)],
    );
    shape.of(Stuff::Masonry, 0xb8b0a0).block([0.0, -0.8, 0.0], [length + 0.24, 1.4, width + 0.24]);
    shape
        .block([length / 2.0 - 1.3, eaves, -0.9], [0.9, rise + 0.9, 0.9])
        .block([length / 2.0 - 1.3, eaves + rise + 0.9, -0.9], [1.1, 0.18, 1.1]);
    shape.of(Stuff::Plaster, plaster).block([0.0, 0.6, 0.0], [length, eaves - 0.6, width]);
    gables(shape, [length, width, eaves], rise);
    for (degrees, side, depth) in ends {
        shape.at(Vec3::ZERO, degrees, |shape| {
            let z = depth / 2.0;
            floors.windows(2).for_each(|it| framing(shape, (side, z), [it[0], it[1]], |bay| bay % 2 == 1));
            if side == width {
                shape
                    .of(Stuff::Timber, OAK)
                    .block([0.0, eaves, z], [0.2, rise, 0.16])
                    .block([0.0, eaves + rise * 0.45, z], [width * 0.55, 0.16, 0.18]);
            }
        });
    }
    let z = width / 2.0;
    shape.of(Stuff::Timber, 0x8a5a34).block([0.0, 0.15, z + 0.08], [1.15, 2.05, 0.22]);
    shape.of(Stuff::Timber, OAK).block([0.0, 2.2, z + 0.1], [1.6, 0.2, 0.34]).of(Stuff::Cloth, 0x2c2a28).lump(
        [0.38, 1.15, z + 0.22],
        [0.05; 3],
        0.0,
    );
    shape.of(Stuff::Rock, 0xb0aca0).block([0.0, -0.4, z + 0.5], [1.7, 0.55, 0.9]);
}

pub(super) fn cottage() -> Model {
    let (mut shape, [length, width, eaves, rise]) = (Shape::new(2.5), [9.0, 5.6, 3.2, 2.9]);
    house(&mut shape, [length, width], &[0.6, eaves], rise, 0xf4ead2);
    roof(shape.of(Stuff::Thatch, 0xd2ae62), [length, width, eaves], rise, 0.5);
    shape.of(Stuff::Thatch, 0xb08e4c).limb(
        [-length / 2.0 - 0.4, eaves + rise + 0.35, 0.0],
        [length / 2.0 + 0.4, eaves + rise + 0.35, 0.0],
        [0.3, 0.3],
    );
    shape.finish()
}

pub(super) fn hall() -> Model {
    let (mut shape, [length, width, eaves, rise]) = (Shape::new(2.5), [13.4, 7.4, 5.6, 3.6]);
    house(&mut shape, [length, width], &[0.6, 3.1, eaves], rise, 0xf2dfb8);
    roof(shape.of(Stuff::Slate, 0xb4603f), [length, width, eaves], rise, 0.2);
    shape.at([0.0, 0.0, width / 2.0 + 0.5], 90.0, |shape| roof(shape, [1.3, 1.6, 2.75], 0.7, 0.12));
    shape.of(Stuff::Timber, OAK);
    [-1.1, 1.1].into_iter().for_each(|x| _ = shape.block([x, -0.3, width / 2.0 + 1.4], [0.16, 2.85, 0.16]));
    shape
        .block([4.0, 3.5, width / 2.0 + 0.7], [0.1, 0.1, 1.4])
        .of(Stuff::Timber, 0xd8a83c)
        .block([4.0, 2.7, width / 2.0 + 0.9], [0.06, 0.7, 0.8]);
    shape.finish()
}

/// Along x, with its middle at `foot`.
fn battlement(shape: &mut Shape, foot: Vec3, length: f32) {
    let merlons = (length / 2.0).round();
    shape.block(foot, [length, 0.7, 0.55]);
    (0..merlons as usize).for_each(|n| {
        _ = shape.block(foot + vec3(length * ((n as f32 + 0.5) / merlons - 0.5), 0.7, 0.0), [1.15, 0.9, 0.55])
    });
}

fn flag(shape: &mut Shape, foot: Vec3) {
    let corners = [vec3(0.0, 1.9, 0.0), vec3(3.4, 2.4, 0.5), vec3(0.0, 3.3, 0.0)].map(|corner| foot + corner);
    shape.of(Stuff::Timber, OAK).block(foot, [0.12, 3.4, 0.12]);
    shape.of(Stuff::Cloth, BANNER).face(corners).face([corners[2], corners[1], corners[0]]);
}

fn tower(shape: &mut Shape, foot: Vec3, radius: f32, height: f32) {
    let profile = [
        [radius + 0.8, -6.0],
        [radius, 2.0],
        [radius, height - 2.4],
        [radius + 0.5, height - 1.9],
        [radius + 0.5, height],
    ];
    shape.of(Stuff::Masonry, STONE).turned(foot, 12, &profile);
    shape.of(Stuff::Slate, ROOF).turned(
        foot,
        12,
        &[[0.0, height], [radius + 1.0, height], [radius * 0.5, height + radius], [0.0, height + radius * 2.3]],
    );
    for (degrees, y) in
        (0..4).flat_map(|side| [(90.0 * side as f32, height * 0.4), (90.0 * side as f32 + 30.0, height * 0.68)])
    {
        shape
            .of(Stuff::Cloth, GLASS)
            .at(foot, degrees, |shape| _ = shape.block([0.0, y, radius - 0.1], [0.35, 1.5, 0.3]));
    }
}

/// Its gateway is 4.4 m wide, in the wall that is 21 m along +z.
pub(super) fn keep() -> Model {
    const HALF: f32 = 21.0;
    const WALL: f32 = 8.0;
    let mut shape = Shape::new(9.0);
    for degrees in [0.0, 90.0, 180.0, 270.0] {
        shape.at(Vec3::ZERO, degrees, |shape| {
            shape.of(Stuff::Masonry, STONE);
            battlement(shape, vec3(0.0, WALL, HALF + 0.85), 2.0 * HALF);
            if degrees == 0.0 {
                [-1.0, 1.0].into_iter().for_each(|side| {
                    _ = shape.block([side * (HALF + 2.2) / 2.0, -6.0, HALF], [HALF - 2.2, WALL + 6.0, 2.2])
                });
                shape.block([0.0, 4.6, HALF], [4.4, WALL - 4.6, 2.2]);
                [-4.9, 4.9].into_iter().for_each(|x| tower(shape, vec3(x, 0.0, HALF + 0.6), 2.2, 11.5));
                shape.of(Stuff::Cloth, BANNER).block([0.0, 5.2, HALF + 1.15], [1.9, 2.7, 0.08]);
                shape.of(Stuff::Cloth, 0xf0c850).block([0.0, 6.1, HALF + 1.2], [0.7, 1.0, 0.08]);
            } else {
                shape.block([0.0, -6.0, HALF], [2.0 * HALF, WALL + 6.0, 2.2]);
            }
            tower(shape, vec3(HALF, 0.0, HALF), 3.6, 13.5);
        });
    }
    shape.at([0.0, 0.0, -6.0], 0.0, |shape| {
        shape.of(Stuff::Masonry, 0xdcd5c4).block([0.0, -2.0, 0.0], [15.0, 23.0, 15.0]);
        for degrees in [0.0, 90.0, 180.0, 270.0] {
            shape.at(Vec3::ZERO, degrees, |shape| {
                battlement(
                    shape.of(Stuff::Masonry, STONE).block([0.0, 20.2, 7.6], [15.8, 0.8, 0.7]),
                    vec3(0.0, 21.0, 7.65),
                    15.8,
                );
                shape.block([7.2, -2.0, 7.2], [2.0, 22.2, 2.0]).of(Stuff::Cloth, GLASS);
                for (x, y) in [-3.6, 0.0, 3.6].into_iter().flat_map(|x| [(x, 10.5), (x, 15.8)]) {
                    shape.block([x, y, 7.5], [0.9, 2.1, 0.16]);
                }
            });
        }
        shape.of(Stuff::Timber, 0x7a5030).block([0.0, -0.2, 7.5], [2.4, 3.6, 0.3]);
        tower(shape, vec3(3.0, 8.0, -2.0), 3.4, 21.0);
        flag(shape, vec3(3.0, 36.4, -2.0));
    });
    [-HALF, HALF].into_iter().for_each(|x| flag(&mut shape, vec3(x, 21.4, HALF)));
    shape.finish()
}

/// It runs along x for 40 m, and its ends are level with its origin.
pub(super) fn bridge() -> Model {
    let deck = |x: f32| 0.2 + 2.0 * (1.0 - x * x / 400.0);
    let arch = |centre: f32, radius: f32, x: f32| (radius * radius - (x - centre).powi(2)).max(0.0).sqrt() * 0.9 - 2.6;
    let underside = |x: f32| match [(-9.0, 3.5), (0.0, 4.25), (9.0, 3.5)]
        .into_iter()
        .find(|(at, radius): &(f32, f32)| (x - at).abs() <= *radius)
    {
        Some((centre, radius)) => arch(centre, radius, x),
        None => -5.5,
    };
    let mut shape = Shape::new(0.1);
    for (from, to) in (-40..40).map(|half| (half as f32 / 2.0, (half + 1) as f32 / 2.0)) {
        let ring = |height: &dyn Fn(f32) -> f32, near: f32, far: f32| {
            [(from, near), (to, near), (to, far), (from, far)].map(|(x, z)| vec3(x, height(x), z))
        };
        for (near, far) in [(2.9, 2.4), (-2.4, -2.9)] {
            let (low, high) = (ring(&underside, near, far), ring(&|x| deck(x) + 0.95, near, far));
            // Both faces are laid from a level edge, so that their courses run on from one length to the next.
            let level = |ring: [Vec3; 4]| ring.map(|it| it.with_y(deck(from).min(deck(to))));
            shape.of(Stuff::Masonry, 0xc6bfae).face([level(low)[0], level(low)[1], high[1], high[0]]).face([
                level(low)[2],
                level(low)[3],
                high[3],
                high[2],
            ]);
            shape.face([level(low)[1], level(low)[0], low[0], low[1]]).face([
                level(low)[3],
                level(low)[2],
                low[2],
                low[3],
            ]);
            shape.of(Stuff::Rock, 0xd0cabb).face(high);
        }
        let under = ring(&underside, 2.9, -2.9);
        shape.of(Stuff::Masonry, 0xb0a48e).face(ring(&deck, 2.4, -2.4)).face([under[3], under[2], under[1], under[0]]);
    }
    for (x, z) in [-20.0, 20.0].into_iter().flat_map(|x| [(x, 2.65), (x, -2.65)]) {
        shape
            .of(Stuff::Masonry, STONE)
            .block([x, -2.0, z], [0.9, 3.7, 0.9])
            .of(Stuff::Rock, 0xd0cabb)
            .block([x, 1.7, z], [1.1, 0.2, 1.1]);
    }
    shape.finish()
}
