//! A thing made of solids, and the tools that make one.

use glam::{Affine3A, Quat, Vec3, vec3};

use super::light::Lamp;
use super::solid::{Finish, Material, Shape, Solid};
use crate::noise::Dice;
use crate::ramp::Ramp;

/// Solids and lamps around an origin on the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct Model {
    pub(super) solids: Vec<Solid>,
    pub(super) lamps: Vec<Lamp>,
    /// For whatever should differ from one copy to the next.
    pub(crate) dice: Dice,
    /// What coordinates are relative to just now.
    frame: Affine3A,
}

/// A frame moved to `origin`.
pub(crate) fn moved(origin: impl Into<Vec3>) -> Affine3A {
    Affine3A::from_translation(origin.into())
}

/// A frame turned about Z, from X towards Y.
pub(crate) fn turned(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_z(degrees.to_radians())
}

/// A frame turned about Y, so that X dips.
pub(crate) fn pitched(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_y(degrees.to_radians())
}

/// A frame turned about X, so that Y rises.
pub(crate) fn rolled(degrees: f32) -> Affine3A {
    Affine3A::from_rotation_x(degrees.to_radians())
}

pub(crate) fn scaled(factor: f32) -> Affine3A {
    Affine3A::from_scale(Vec3::splat(factor))
}

/// `count` evenly spaced values, the first and last half a space inside `from` and `to`.
pub(crate) fn spaced(from: f32, to: f32, count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |step| from + (to - from) * (step as f32 + 0.5) / count as f32)
}

impl Model {
    /// The model that `build` makes, with dice from `seed`.
    pub(crate) fn build(seed: i32, build: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self { dice: Dice::new(seed), ..Self::default() };
        build(&mut model);
        model
    }

    /// Builds with coordinates relative to `frame`.
    pub(crate) fn within(&mut self, frame: Affine3A, build: impl FnOnce(&mut Self)) {
        let outer = self.frame;
        self.frame = outer * frame;
        build(self);
        self.frame = outer;
    }

    /// `material`, up to `shades` lighter or darker.
    pub(crate) fn vary(&mut self, material: Material, shades: f32) -> Material {
        material.lighter(self.dice.spread(shades))
    }

    fn add(&mut self, shape: Shape, center: Vec3, turn: Quat, reach: Vec3, material: Material) {
        let place = Affine3A::from_scale_rotation_translation(reach.abs().max(Vec3::splat(0.01)), turn, center);
        self.solids.push(Solid::new(shape, self.frame * place, material));
    }

    /// Adds `shape` with its Z axis from `from` to `to`.
    fn span(&mut self, shape: Shape, from: Vec3, to: Vec3, reach: [f32; 2], material: Material) {
        let turn = Quat::from_rotation_arc(Vec3::Z, (to - from).normalize_or(Vec3::Z));
        self.add(shape, from.midpoint(to), turn, vec3(reach[0], reach[1], from.distance(to) / 2.), material);
    }

    pub(crate) fn ball(&mut self, center: impl Into<Vec3>, radius: f32, material: Material) {
        self.egg(center, Vec3::splat(radius), material);
    }

    pub(crate) fn egg(&mut self, center: impl Into<Vec3>, radii: impl Into<Vec3>, material: Material) {
        self.add(Shape::Ball, center.into(), Quat::IDENTITY, radii.into(), material);
    }

    /// A long egg between two points.
    pub(crate) fn spindle(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radius: f32, material: Material) {
        self.span(Shape::Ball, from.into(), to.into(), [radius; 2], material);
    }

    /// An upright box between two opposite corners.
    pub(crate) fn block(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, material: Material) {
        let (from, to) = (from.into(), to.into());
        self.add(Shape::Block, from.midpoint(to), Quat::IDENTITY, (to - from) / 2., material);
    }

    /// A prism in the box between two corners, with its ridge along X.
    pub(crate) fn gable(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, material: Material) {
        let (from, to) = (from.into(), to.into());
        self.add(Shape::Gable, from.midpoint(to), Quat::IDENTITY, (to - from) / 2., material);
    }

    /// A square timber between two points.
    pub(crate) fn beam(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32, material: Material) {
        self.span(Shape::Block, from.into(), to.into(), [width / 2.; 2], material);
    }

    /// A cylinder or cone between two points, with a radius at each.
    pub(crate) fn rod(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2], material: Material) {
        let [(wide, wide_end), (narrow, narrow_end)] = match [(radii[0], from.into()), (radii[1], to.into())] {
            [a, b] if a.0 < b.0 => [b, a],
            ends => ends,
        };
        self.span(Shape::Cone { top: narrow / wide }, wide_end, narrow_end, [wide; 2], material);
    }

    /// An upright rod on the origin, between two heights.
    pub(crate) fn drum(&mut self, heights: [f32; 2], radii: [f32; 2], material: Material) {
        self.rod(Vec3::Z * heights[0], Vec3::Z * heights[1], radii, material);
    }

    /// A rod with round ends.
    pub(crate) fn limb(&mut self, from: impl Into<Vec3>, to: impl Into<Vec3>, radii: [f32; 2], material: Material) {
        let (from, to) = (from.into(), to.into());
        self.rod(from, to, radii, material);
        self.ball(from, radii[0], material);
        self.ball(to, radii[1], material);
    }

    /// The material for one leaf of a mass that faces `outwards` there.
    pub(crate) fn foliage(&mut self, ramp: Ramp, tone: f32, outwards: Vec3) -> Material {
        let normal = self.frame.transform_vector3(outwards.normalize_or(Vec3::Z) + self.dice.offset([0.16; 3]));
        Material { ramp, tone, finish: Finish::Foliage(normal.normalize_or(Vec3::Z)) }
    }

    /// A warm light that fades out at `reach`.
    pub(crate) fn lamp(&mut self, at: impl Into<Vec3>, reach: f32) {
        self.lamps.push(Lamp { at: self.frame.transform_point3(at.into()), reach });
    }
}
