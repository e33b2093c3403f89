//! Models, put together from blocks, beams, turned shapes and lumps.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, Quat, Vec2, Vec3, vec2, vec3};
use lanthorn_core::color::Rgba;
use lanthorn_core::space::Vertex;

use super::Stuff;
use crate::noise::{ramp, solid};

/// Triangles of one stuff.
#[derive(Clone, Debug, Default)]
pub struct Piece {
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
}

/// What a part of a figure turns about.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// Such as `left knee`.
    pub name: &'static str,
    /// It comes earlier in the list.
    pub parent: Option<usize>,
    /// In the model, at rest.
    pub pivot: Vec3,
}

/// An animation that loops.
#[derive(Clone, Debug)]
pub struct Motion {
    /// Such as `walk`.
    pub name: &'static str,
    /// How long it lasts.
    pub seconds: f32,
    /// Evenly spread: how far the first joint has shifted, and the turn of each joint.
    pub keys: Vec<(Vec3, Vec<Quat>)>,
}

/// One thing.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Its triangles.
    pub pieces: BTreeMap<Stuff, Piece>,
    /// None, if it does not move.
    pub joints: Vec<Joint>,
    /// How it moves.
    pub motions: Vec<Motion>,
}

impl Motion {
    /// `pose` is given the phase, in radians.
    pub(super) fn of(name: &'static str, seconds: f32, pose: impl Fn(f32) -> (Vec3, Vec<Quat>)) -> Self {
        Self { name, seconds, keys: (0..=24).map(|key| pose(TAU * key as f32 / 24.0)).collect() }
    }
}

impl Piece {
    /// Adds a sheet of `columns` vertices a row.
    pub(super) fn add_sheet(&mut self, columns: usize, vertices: Vec<Vertex>) {
        let (first, across, rows) = (self.vertices.len() as u32, columns as u32, (vertices.len() / columns) as u32);
        for corner in (1..rows).flat_map(|row| (1..across).map(move |column| first + row * across + column)) {
            let [a, b, c] = [corner - across - 1, corner - across, corner - 1];
            self.triangles.extend([[a, c, b], [b, c, corner]]);
        }
        self.vertices.extend(vertices);
    }
}

pub(super) fn rgb(hex: u32) -> Vec3 {
    let Rgba { r, g, b, .. } = Rgba::hex(hex);
    vec3(r.into(), g.into(), b.into()) / 255.0
}

pub(super) fn color_of(color: Vec3) -> Rgba {
    let [r, g, b] = (color * 255.0).to_array().map(|channel| channel as u8);
    Rgba::rgb(r, g, b)
}

/// A model in the making.
pub(super) struct Shape {
    pub model: Model,
    place: Affine3A,
    stuff: Stuff,
    color: Vec3,
    joint: u8,
    /// The height up to which it darkens towards the ground, as less of the sky reaches there.
    gloom: f32,
}

impl Shape {
    pub(super) fn new(gloom: f32) -> Self {
        Self {
            model: Model::default(),
            place: Affine3A::IDENTITY,
            stuff: Stuff::Cloth,
            color: Vec3::ONE,
            joint: 0,
            gloom,
        }
    }

    /// What follows is of this stuff and colour.
    pub(super) fn of(&mut self, stuff: Stuff, color: u32) -> &mut Self {
        (self.stuff, self.color) = (stuff, rgb(color));
        self
    }

    /// What follows moves with this joint.
    pub(super) fn on(&mut self, joint: usize) -> &mut Self {
        self.joint = joint as u8;
        self
    }

    /// Has `build` work at `at`, turned so many degrees anticlockwise from above.
    pub(super) fn at(&mut self, at: impl Into<Vec3>, degrees: f32, build: impl FnOnce(&mut Self)) -> &mut Self {
        self.within(Affine3A::from_rotation_translation(Quat::from_rotation_y(degrees.to_radians()), at.into()), build)
    }

    pub(super) fn within(&mut self, place: Affine3A, build: impl FnOnce(&mut Self)) -> &mut Self {
        let outer = self.place;
        self.place = outer * place;
        build(self);
        self.place = outer;
        self
    }

    fn vertex(&self, at: Vec3, normal: Vec3, metres: Vec2, shade: f32) -> Vertex {
        let (at, normal) = (self.place.transform_point3(at), self.place.matrix3.inverse().transpose().mul_vec3(normal));
        let color = color_of(self.color * shade * (0.74 + 0.26 * ramp(at.y, 0.0, self.gloom)));
        let uv = (metres / self.stuff.metres()).to_array();
        Vertex { color, joints: [self.joint, 0, 0, 0], ..Vertex::new(at, normal.normalize_or(Vec3::Y), uv) }
    }

    /// A flat, convex face. Its texture lies along its first edge.
    pub(super) fn face<const N: usize>(&mut self, corners: [Vec3; N]) -> &mut Self {
        let (along, normal) = (
            (corners[1] - corners[0]).normalize(),
            (corners[1] - corners[0]).cross(corners[2] - corners[0]).normalize(),
        );
        let vertices = corners.map(|at| self.vertex(at, normal, vec2(at.dot(along), at.dot(along.cross(normal))), 1.0));
        let piece = self.model.pieces.entry(self.stuff).or_default();
        let first = piece.vertices.len() as u32;
        piece.triangles.extend((2..N as u32).map(|corner| [first, first + corner - 1, first + corner]));
        piece.vertices.extend(vertices);
        self
    }

    /// The solid between two rings of four corners, each anticlockwise from above.
    pub(super) fn hull(&mut self, low: [Vec3; 4], high: [Vec3; 4]) -> &mut Self {
        (0..4).for_each(|n| _ = self.face([low[n], low[(n + 1) % 4], high[(n + 1) % 4], high[n]]));
        self.face(high).face([low[3], low[2], low[1], low[0]])
    }

    /// A box whose bottom has its middle at `foot`.
    pub(super) fn block(&mut self, foot: impl Into<Vec3>, size: impl Into<Vec3>) -> &mut Self {
        let (foot, size): (Vec3, Vec3) = (foot.into(), size.into());
        let low = [(-0.5, 0.5), (0.5, 0.5), (0.5, -0.5), (-0.5, -0.5)].map(|(x, z)| foot + vec3(x, 0.0, z) * size);
        self.hull(low, low.map(|corner| corner + Vec3::Y * size.y))
    }

    /// Has `build` work with y running from one point to the other, and tells it how far that is.
    fn along(&mut self, from: Vec3, to: Vec3, build: impl FnOnce(&mut Self, f32)) -> &mut Self {
        let turn = Quat::from_rotation_arc(Vec3::Y, (to - from).normalize());
        self.within(Affine3A::from_rotation_translation(turn, from), |shape| build(shape, from.distance(to)))
    }

    pub(super) fn beam(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, thickness: f32) -> &mut Self {
        self.along(from.into(), to.into(), |shape, length| _ = shape.block(Vec3::ZERO, [thickness, length, thickness]))
    }

    /// A round, tapering length with blunt ends.
    pub(super) fn limb(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, [thick, thin]: [f32; 2]) -> &mut Self {
        self.along(from.into(), to.into(), |shape, length| {
            shape.turned(
                Vec3::ZERO,
                7,
                &[[0.0, -thick * 0.7], [thick, 0.0], [thin, length], [0.0, length + thin * 0.7]],
            );
        })
    }

    /// What a lathe makes of a profile of radii and heights, from the bottom up.
    pub(super) fn turned(&mut self, foot: impl Into<Vec3>, sides: usize, profile: &[[f32; 2]]) -> &mut Self {
        let (foot, widest) = (foot.into(), profile.iter().map(|it| it[0]).fold(0.0, f32::max));
        // The texture goes round a whole number of times.
        let girth = (TAU * widest / self.stuff.metres()).round().max(1.0) * self.stuff.metres();
        let outwards = |n: usize| (Vec2::from(profile[n]) - Vec2::from(profile[n + 1])).perp().normalize_or_zero();
        let mut run = 0.0;
        for n in 0..profile.len() - 1 {
            // A sharp corner keeps its edge.
            let smoothed = |other: Option<usize>| {
                outwards(n) + other.map(outwards).filter(|it| it.dot(outwards(n)) > 0.4).unwrap_or_default()
            };
            let length = Vec2::from(profile[n]).distance(profile[n + 1].into());
            let rings = [
                (profile[n + 1], smoothed((n + 2 < profile.len()).then_some(n + 1)), run + length),
                (profile[n], smoothed(n.checked_sub(1)), run),
            ];
            let vertices = rings
                .into_iter()
                .flat_map(|ring| (0..=sides).map(move |side| (ring, side as f32 / sides as f32)))
                .map(|(([radius, y], normal, run), share)| {
                    let out = vec3((TAU * share).sin(), 0.0, (TAU * share).cos());
                    self.vertex(
                        foot + out * radius + Vec3::Y * y,
                        out * normal.x + Vec3::Y * normal.y,
                        vec2(share * girth, -run),
                        1.0,
                    )
                });
            let vertices = vertices.collect();
            self.model.pieces.entry(self.stuff).or_default().add_sheet(sides + 1, vertices);
            run += length;
        }
        self
    }

    /// An egg with these radii, made uneven by a share of them, and darker underneath.
    pub(super) fn lump(&mut self, centre: impl Into<Vec3>, radii: impl Into<Vec3>, roughness: f32) -> &mut Self {
        const SIDES: usize = 8;
        const ROWS: usize = 5;
        let (centre, radii): (Vec3, Vec3) = (centre.into(), radii.into());
        let girth = (TAU * radii.x / self.stuff.metres()).round().max(1.0) * self.stuff.metres();
        let grid = (0..=ROWS)
            .flat_map(|row| (0..=SIDES).map(move |side| vec2(side as f32 / SIDES as f32, row as f32 / ROWS as f32)));
        let vertices = Vec::from_iter(grid.map(|share| {
            let (around, down) = (TAU * share.x, PI * share.y);
            let out = vec3(around.sin() * down.sin(), down.cos(), around.cos() * down.sin());
            let bulge = solid(out * 1.7 + centre * 3.1 + 7.0);
            let shade = 1.0 - roughness.min(0.3) * (0.6 - 0.6 * out.y - 0.4 * bulge).max(0.0);
            self.vertex(
                centre + out * radii * (1.0 + roughness * bulge),
                out / radii,
                share * vec2(girth, PI * radii.y),
                shade,
            )
        }));
        self.model.pieces.entry(self.stuff).or_default().add_sheet(SIDES + 1, vertices);
        self
    }

    /// The model, without the triangles that have no area, as at the tips of turned shapes.
    pub(super) fn finish(&mut self) -> Model {
        for Piece { vertices, triangles } in self.model.pieces.values_mut() {
            triangles.retain(|triangle| {
                let [a, b, c] = triangle.map(|index| Vec3::from(vertices[index as usize].position));
                (b - a).cross(c - a).length() > 1e-6
            });
        }
        std::mem::take(&mut self.model)
    }
}
