//! What the tufts of each group look like.

use std::sync::{Arc, LazyLock};

use lanthorn_assets::cache::Assets;
use lanthorn_core::space::{Material, Mesh, Poses};

use super::models::{Body, body_named};
use lanthorn_artwork::vale::{Piece, plants};

/// `grass0.glb` for group 0, and so on. A converted zone has no plants of its own, so without that it is one of ours.
pub(crate) fn plant(assets: &Assets, group: u8) -> Arc<Body> {
    static OURS: LazyLock<Vec<Arc<Body>>> = LazyLock::new(|| {
        let body = |(name, shape): (&str, Piece)| {
            let material = Material { is_two_sided: true, ..Material::default() };
            Arc::new(Body::plain(name, Mesh::new(shape.vertices, vec![(material, shape.triangles)], Poses::default())))
        };
        plants::all().into_iter().map(body).collect()
    });
    let own = body_named(assets, &format!("grass{group}.glb")).filter(|body| !body.is_missing);
    own.unwrap_or_else(|| Arc::clone(&OURS[usize::from(group) % OURS.len()]))
}
