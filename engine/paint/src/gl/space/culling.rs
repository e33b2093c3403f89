//! Which instances and parts a frame needs, and in which order.

use std::ops::Range;

use glam::Vec3;
use lanthorn_core::geometry::Size;
use lanthorn_core::space::{Batch, Bounds, Finish, Frustum, Instance, Material, Role, Space};

/// A pose may reach this much further than the mesh does at rest.
const POSE_MARGIN: f32 = 1.3;

/// One draw call.
pub(super) struct Draw {
    batch: usize,
    part: usize,
    pub triangles: Range<usize>,
    /// Which of [`Plan::instances`].
    pub instances: Range<usize>,
}

impl Draw {
    pub(super) fn subject<'a>(&self, space: &'a Space) -> (&'a Batch, &'a Material) {
        let batch = &space.batches[self.batch];
        (batch, &batch.mesh.parts()[self.part].material)
    }
}

/// It is kept between frames for its memory.
#[derive(Default)]
pub(super) struct Plan {
    pub instances: Vec<Instance>,
    /// What casts a shadow.
    pub casting: Vec<Draw>,
    /// What the camera sees, in the order of [`Finish`].
    pub seen: Vec<Draw>,
}

impl Plan {
    pub(super) fn make(&mut self, space: &Space, picture: Size) {
        self.instances.clear();
        self.casting.clear();
        self.seen.clear();
        let frustum = space.camera.frustum(picture, space.air.visibility);
        for (number, batch) in space.batches.iter().enumerate() {
            self.add_seen(number, batch, &frustum);
            if let Some(shadows) = space.shadows.filter(|_| batch.role == Role::Thing) {
                self.add_casting(number, batch, shadows);
            }
        }
        // The ground goes last, since much of it is hidden by then and need not be shaded.
        self.seen.sort_by_key(|draw| (draw.subject(space).1.finish, draw.subject(space).0.role == Role::Ground));
    }

    /// The sky takes one.
    pub(super) fn draw_calls(&self) -> usize {
        self.casting.len() + self.seen.len() + 1
    }

    fn add_seen(&mut self, number: usize, batch: &Batch, frustum: &Frustum) {
        // A mesh that stands once may be a whole land, far from its own origin, so its parts are tried one by one.
        let alone = if let [instance] = &batch.instances[..] { Some(instance) } else { None };
        // Plants are too many to try one by one, and whoever sows them knows where they stand.
        let instances = if alone.is_some() || batch.role == Role::Plant {
            self.instances.extend_from_slice(&batch.instances);
            self.instances.len() - batch.instances.len()..self.instances.len()
        } else {
            self.keep(batch, |it, radius| frustum.touches_ball(it.position.into(), radius, it.reach))
        };
        for (part, it) in batch.mesh.parts().iter().enumerate().filter(|_| !instances.is_empty()) {
            if alone.is_none_or(|instance| frustum.touches(placed(it.bounds, instance))) {
                let (triangles, instances) = (it.triangles.clone(), instances.clone());
                self.seen.push(Draw { batch: number, part, triangles, instances });
            }
        }
    }

    fn add_casting(&mut self, number: usize, batch: &Batch, shadows: Bounds) {
        let instances = self.keep(batch, |it, radius| shadows.distance_to(it.position.into()) < radius);
        for (part, it) in batch.mesh.parts().iter().enumerate().filter(|_| !instances.is_empty()) {
            match (it.material.finish, self.casting.last_mut()) {
                (Finish::Solid, Some(last)) if last.batch == number => last.triangles.end = it.triangles.end,
                (Finish::Solid | Finish::Cutout, _) => {
                    let (triangles, instances) = (it.triangles.clone(), instances.clone());
                    self.casting.push(Draw { batch: number, part, triangles, instances });
                }
                (Finish::Clear | Finish::Water, _) => {}
            }
        }
    }

    /// Adds the instances that `is_needed` accepts, given how far each reaches from its position.
    fn keep(&mut self, batch: &Batch, is_needed: impl Fn(&Instance, f32) -> bool) -> Range<usize> {
        let (Bounds { min, max }, first) = (batch.mesh.bounds(), self.instances.len());
        let radius = min.abs().max(max.abs()).length() * if batch.mesh.poses().joints > 0 { POSE_MARGIN } else { 1.0 };
        self.instances.extend(batch.instances.iter().filter(|it| is_needed(it, radius * it.scale.abs())));
        first..self.instances.len()
    }
}

fn placed(bounds: Bounds, instance: &Instance) -> Bounds {
    let world_from_mesh = instance.world_from_mesh();
    let around = Bounds::around(bounds.corners().map(|corner| world_from_mesh.transform_point3(corner)));
    let (Bounds { min, max }, margin) = (around.unwrap_or(bounds), Vec3::splat(instance.scale.abs()));
    Bounds { min: min - margin, max: max + margin }
}
