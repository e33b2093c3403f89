//! Binary glTF, read into one mesh: its nodes are put in place and its animations are sampled.

mod container;
mod geometry;
mod motion;
mod write;

use std::ops::Range;
use std::sync::Arc;

use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Finish, Poses, Vertex};

use self::container::Container;
#[cfg(test)]
pub(crate) use self::write::contain;
pub(crate) use self::write::{Draft, DraftPiece, write};
use super::Partial;

/// What a model's file ends in.
pub const EXTENSION: &str = ".glb";
/// The ground's file in a zone's folder. It stands at its place in the region already.
pub const TERRAIN_FILE: &str = "terrain.glb";

/// What a file holds, with its pictures still encoded.
#[derive(Clone, Debug, Default)]
pub struct Model {
    /// At rest, in metres with y up. Their colours have their material's in them.
    pub vertices: Vec<Vertex>,
    /// No two share a vertex.
    pub surfaces: Vec<Surface>,
    /// The first is the pose at rest. A model without animations has none.
    pub poses: Poses,
    /// Its animations.
    pub clips: Vec<Clip>,
}

/// Triangles of one material.
#[derive(Clone, Debug)]
pub struct Surface {
    /// The name of the glTF mesh that it is of.
    pub mesh: String,
    /// What its texture is called, without an extension: the picture's name, or else the mesh's.
    pub texture_name: String,
    /// The PNG or JPEG in the file.
    pub picture: Option<Arc<[u8]>>,
    /// Whether the file says that it has a picture, which may lie beside it.
    pub wants_picture: bool,
    /// A material or a mesh whose name begins with `water` is water.
    pub finish: Finish,
    /// Whether it is drawn from behind too.
    pub is_two_sided: bool,
    /// Whether its texture does not repeat.
    pub is_clamped: bool,
    /// Which of the model's vertices are its own.
    pub vertices: Range<usize>,
    /// Indexes into all of the model's vertices.
    pub triangles: Vec<[u32; 3]>,
}

/// One animation.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// In lower case.
    pub name: String,
    /// Its poses, evenly spread from its start to its end.
    pub poses: Range<usize>,
    /// How long it lasts.
    pub seconds: f32,
}

impl Clip {
    /// The pose after so many `cycles` of it, with a fraction.
    pub fn pose_at(&self, cycles: f32) -> f32 {
        self.poses.start as f32 + cycles.rem_euclid(1.0) * (self.poses.len() - 1) as f32
    }
}

/// Reads a file. A mesh or an animation that is broken is left out and named.
pub fn read(bytes: &[u8]) -> Result<Partial<Model>, Problem> {
    let file = Container::open(bytes)?;
    let (nodes, mut problems) = (motion::Nodes::of(&file)?, Vec::new());
    let (mut model, joints) = geometry::gather(&file, &nodes, &mut problems);
    if model.surfaces.is_empty() {
        return Err(problems.into_iter().next().unwrap_or_else(|| Problem::error("has no triangles")));
    }
    (model.poses, model.clips) = motion::sample(&file, &nodes, &joints, &mut problems);
    Ok(Partial { value: model, problems })
}
