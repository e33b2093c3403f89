//! The live entities, each placed and posed.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;

use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Time;
use lanthorn_core::space::{Batch, Bounds, Instance, Role};

use super::baked::batch_of;
use super::{Sight, Survey};
use crate::client::land::{Body, body_of};
use crate::client::world::{Entity, Visit};
use crate::client::{Land, Source};
use crate::place::{Bearing, METRES_PER_UNIT, RegionPoint};

/// The speeds that a model's walk and run are taken to be made for, in metres a second.
const WALK_PACE: f32 = 1.5;
const RUN_PACE: f32 = 4.8;
const SWING_SECONDS: f32 = 0.6;

pub(crate) struct Figure<'a> {
    pub entity: &'a Entity,
    pub body: Arc<Body>,
    pub instance: Instance,
}

impl<'a> Figure<'a> {
    pub(crate) fn of(assets: &Assets, land: &Land, visit: &Visit, entity: &'a Entity, time: Time) -> Option<Self> {
        Some(Self::wearing(body_of(assets, entity.model_id())?, land, visit, entity, time))
    }

    fn wearing((body, scale): (Arc<Body>, f32), land: &Land, visit: &Visit, entity: &'a Entity, time: Time) -> Self {
        let (at, bearing) = stance_of(land, visit, entity, time);
        let scale = if body.is_missing { 1.0 } else { scale * f32::from(entity.look.size.max(5)) / 50.0 };
        let swing = visit.swing_of(entity).map_or(0.0, |swing| {
            let done = swing.since.map_or(1.0, |since| (time.since(since).as_secs_f32() / SWING_SECONDS).min(1.0));
            if swing.is_open { done } else { 1.0 - done }
        });
        let (yaw, pose) = match body.clip(&["open"]).filter(|_| swing > 0.0) {
            Some(clip) => (-bearing.radians(), clip.pose_at(swing.min(0.9999))),
            None => (swing * FRAC_PI_2 - bearing.radians(), pose_of(&body, entity, scale, time)),
        };
        Self { entity, body, instance: Instance { scale, yaw, pose, ..Instance::at(at.to_engine().0) } }
    }

    pub(super) fn source(&self) -> Source {
        self.entity.look.kind.source()
    }

    /// Of its model at rest.
    pub(super) fn corners(&self) -> [glam::Vec3; 8] {
        self.body.mesh.bounds().corners().map(|corner| self.instance.world_from_mesh().transform_point3(corner))
    }

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.corners()).unwrap_or_default()
    }
}

fn pose_of(body: &Body, entity: &Entity, scale: f32, time: Time) -> f32 {
    let metres = |units: f32| units * METRES_PER_UNIT / scale;
    let speed = metres(entity.track().speed_at(time)).abs();
    let run = body.clip(&["run"]).filter(|_| speed > WALK_PACE.midpoint(RUN_PACE)).map(|clip| (clip, RUN_PACE));
    match run.or_else(|| Some((body.clip(&["walk", "run"])?, WALK_PACE))).filter(|_| speed > 0.05) {
        Some((clip, pace)) => clip.pose_at(metres(entity.track().travelled_at(time)) / pace / clip.seconds),
        // Each starts at a moment of its own, so that a crowd does not breathe as one.
        None => body.clip(&["idle", "stand"]).map_or(0.0, |clip| {
            clip.pose_at((time.millis() % 10_000_000) as f32 / 1000.0 / clip.seconds + f32::from(entity.id) * 0.37)
        }),
    }
}

/// Where to draw it. Between packets it keeps its height over the terrain, so that it follows hills and a wrong height
/// still shows.
pub(super) fn stance_of(land: &Land, visit: &Visit, entity: &Entity, time: Time) -> (RegionPoint, Bearing) {
    let (track, is_own) = (entity.track(), visit.player.as_ref().is_some_and(|player| player.id == entity.id));
    let (at, bearing) = track.shown_at(time);
    let rests = |on: RegionPoint| if is_own { land.floor(on) } else { land.height(on.on_map()) };
    let over = |on: RegionPoint| Some(on.z - rests(on)?);
    let z = || {
        let (first, last) = (over(track.from)?, over(track.goal.unwrap_or(track.from))?);
        Some(rests(at)? + first + (last - first) * track.progress(time))
    };
    (RegionPoint { z: (!entity.look.is_flying).then(z).flatten().unwrap_or(at.z), ..at }, bearing)
}

impl Sight<'_> {
    /// Those of the sources that are shown.
    pub(super) fn figures(&self) -> Vec<Figure<'_>> {
        let mut bodies = BTreeMap::new();
        let shown = self.visit.everyone(self.time).filter(|entity| self.survey.shows(entity.look.kind.source()));
        let figure = |entity| {
            let body = bodies
                .entry(Entity::model_id(entity))
                .or_insert_with(|| body_of(self.assets, Entity::model_id(entity)));
            Some(Figure::wearing(body.clone()?, &self.land, self.visit, entity, self.time))
        };
        shown.filter_map(figure).collect()
    }
}

/// NPCs and players that look alike are one batch, unless they are tinted.
pub(super) fn batches(figures: &[Figure<'_>], survey: &Survey) -> Vec<Batch> {
    let mut batches = BTreeMap::new();
    for figure in figures {
        let tint = survey.is_tinted[figure.source() as usize].then_some(figure.source());
        let fresh = || survey.tint(figure.source(), batch_of(&figure.body, Role::Thing, Vec::new()));
        batches.entry((&figure.body.path, tint)).or_insert_with(fresh).instances.push(figure.instance);
    }
    batches.into_values().collect()
}
