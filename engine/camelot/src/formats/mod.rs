//! The files of a converted world: glTF meshes, lists in CSV, and masks in PCX.

pub mod figures;
pub mod fixtures;
pub mod glb;
pub mod mask;
pub(crate) mod picture;
pub mod sheet;
#[cfg(test)]
mod tests;
pub mod zones;

use lanthorn_assets::store::ArchiveFormat;
use lanthorn_core::problem::Problem;

/// A converted world has only loose files. The game's own archives are for a separate tool to unpack.
pub const ARCHIVES: ArchiveFormat = ArchiveFormat {
    extension: ".mpk",
    index: |_| Err(Problem::warning("the game's own archives are not read; convert the zone first")),
    names: &[],
    packs: &[],
};

/// What could be read of a file, and what was wrong with the rest.
#[derive(Clone, Debug, Default)]
pub struct Partial<T> {
    /// What could be read.
    pub value: T,
    /// One for each line or part that was left out.
    pub problems: Vec<Problem>,
}
