//! Tufts, of a few blades each. They have no texture, so that thousands cost little.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec3};
use lanthorn_core::space::Vertex;

use super::Piece;
use super::shape::{color_of, rgb};
use crate::noise::Dice;

/// One for each group of plants, with its name: grass, flowers, reeds, heather and corn.
pub fn all() -> Vec<(&'static str, Piece)> {
    vec![
        ("grass", tuft(9, 0.36, [0x4a7530, 0x8fb04c], &[])),
        ("flowers", tuft(7, 0.38, [0x4a7530, 0x8aac4c], &[0xfff8e8, 0xf6d44a])),
        ("reeds", tuft(8, 1.05, [0x446a34, 0xa4b060], &[])),
        ("heather", tuft(9, 0.34, [0x55603a, 0xa87aa8], &[])),
        ("corn", tuft(10, 0.85, [0xa08a3c, 0xf0d27a], &[])),
    ]
}

fn tuft(blades: usize, height: f32, colors: [u32; 2], blooms: &[u32]) -> Piece {
    let (mut piece, mut dice, [root, tip]) = (Piece::default(), Dice::new(blades as i32), colors.map(rgb));
    let mut add = |corners: [(Vec3, Vec3); 3]| {
        piece.triangles.push([0, 1, 2].map(|n| n + piece.vertices.len() as u32));
        piece
            .vertices
            .extend(corners.map(|(at, color)| Vertex { color: color_of(color), ..Vertex::new(at, Vec3::Y, [0.0; 2]) }));
    };
    for blade in 0..blades {
        let out = Vec2::from_angle(TAU * blade as f32 / blades as f32 + dice.spread(0.4));
        let (out, across) = (vec3(out.x, 0.0, out.y), Vec2::from_angle(dice.spread(TAU)) * 0.026);
        let (foot, across) = (out * dice.between(0.04, 0.3) - Vec3::Y * 0.03, vec3(across.x, 0.0, across.y));
        let top = foot + out * dice.between(0.03, 0.16) + Vec3::Y * height * dice.between(0.6, 1.0);
        add([(foot - across, root), (foot + across, root), (top, tip * dice.between(0.88, 1.0))]);
        if let Some(bloom) = blooms.get(blade).copied().map(rgb) {
            let petal = |turn: f32| (top + vec3(turn.cos(), 0.6 * turn.sin(), turn.sin()) * 0.045, bloom);
            [0.0, 0.5].into_iter().for_each(|shift| add([0.0, 1.0, 2.0].map(|n| petal(TAU * (n + shift) / 3.0))));
        }
    }
    piece
}
