//! The batches of the terrain, the fixtures and the grass.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use glam::Vec3;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::space::{Batch, Instance, Material, Mesh, Poses, Role, Texture, Vertex};

use super::{Sight, Survey};
use crate::client::land::{Body, Meadow, plant};
use crate::client::{Land, Source};

pub(super) fn batch_of(body: &Body, role: Role, instances: Vec<Instance>) -> Batch {
    Batch { name: Arc::clone(&body.path), mesh: Arc::clone(&body.mesh), role, wash: Rgba::CLEAR, instances }
}

/// The terrain and the fixtures. A model that several zones have is one batch.
pub(super) fn batches(land: &Land, survey: &Survey) -> Vec<Batch> {
    let mut fixtures = BTreeMap::<&str, Batch>::new();
    for (body, places) in land.sceneries().flat_map(|it| &it.kinds).filter(|_| survey.shows(Source::Fixtures)) {
        fixtures.entry(&body.path).or_insert_with(|| batch_of(body, Role::Thing, Vec::new())).instances.extend(places);
    }
    let grounds = land.grounds().filter(|_| survey.shows(Source::Terrain));
    let grounds = grounds
        .map(|it| survey.tint(Source::Terrain, batch_of(&it.body, Role::Ground, vec![Instance::at(Vec3::ZERO)])));
    grounds.chain(fixtures.into_values().map(|batch| survey.tint(Source::Fixtures, batch))).collect()
}

/// Where no file has terrain, a ruled floor at the player's height shows what moves.
pub(super) fn bare_floor(sight: &Sight<'_>) -> Option<Batch> {
    const SQUARE: f32 = 12.8;
    const SQUARES: f32 = 250.0;
    static FLOOR: LazyLock<Body> = LazyLock::new(|| {
        let color = |Point { x, y }| Rgba::hex(if x < 1 || y < 1 { 0x929ca0 } else { 0x6a7478 });
        let image = Image::new(Size::new(64, 64), Rect::new(0, 0, 64, 64).points().map(color).collect());
        let corner = |[x, z]: [f32; 2]| {
            Vertex::new(Vec3::new(x, 0.0, z) * SQUARE * SQUARES, Vec3::Y, [x * SQUARES, z * SQUARES])
        };
        let vertices = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(corner);
        let material = Material { texture: Some(Texture::new(image.into(), []).into()), ..Material::default() };
        Body::plain(
            "no terrain",
            Mesh::new(vertices.into(), vec![(material, vec![[0, 1, 2], [0, 2, 3]])], Poses::default()),
        )
    });
    if sight.land.grounds().next().is_some() || !sight.survey.shows(Source::Terrain) {
        return None;
    }
    // The heights in a capture are those of a land that is not here, so the floor lies under the lowest of them.
    let (here, everyone) = (sight.player.track().at(sight.time).to_engine().0, sight.visit.everyone(sight.time));
    let lowest = everyone.map(|it| it.track().at(sight.time).to_engine().0.y).fold(here.y, f32::min);
    let place = ((here / SQUARE).round() * SQUARE).with_y(lowest.max(here.y - 8.0) - 0.02);
    Some(sight.survey.tint(Source::Terrain, batch_of(&FLOOR, Role::Ground, vec![Instance::at(place)])))
}

/// The grass of the zones in view, by their folders.
#[derive(Default)]
pub(super) struct Meadows {
    by_folder: BTreeMap<String, Meadow>,
    /// How many tufts the last picture was given.
    pub drawn: usize,
    /// How long it took to read the masks and sow the first view.
    pub first_sowing: Option<Duration>,
}

impl Meadows {
    pub(super) fn batches(&mut self, sight: &Sight<'_>) -> Vec<Batch> {
        let (mut earlier, started) = (std::mem::take(&mut self.by_folder), Instant::now());
        let (eye, distance) = (sight.camera.eye, sight.tuning.grass_distance as f32);
        let frustum = sight.camera.frustum(sight.size, distance);
        for parcel in sight.land.parcels.iter().filter(|_| sight.survey.shows(Source::Grass)) {
            let folder = parcel.site.folder.clone();
            let Some(mut meadow) = Meadow::of(sight.assets, parcel, distance, earlier.remove(&folder)) else {
                continue;
            };
            meadow.tend(eye, &frustum);
            self.by_folder.insert(folder, meadow);
        }
        let mut by_group = BTreeMap::<u8, Vec<&[Instance]>>::new();
        for (group, tufts) in self.by_folder.values().flat_map(|meadow| meadow.seen(eye, &frustum)) {
            by_group.entry(group).or_default().push(tufts);
        }
        self.drawn = by_group.values().flatten().map(|tufts| tufts.len()).sum();
        self.first_sowing = self.first_sowing.or((self.drawn > 0).then(|| started.elapsed()));
        let batch = |(group, runs): (u8, Vec<&[Instance]>)| {
            sight.survey.tint(Source::Grass, batch_of(&plant(sight.assets, group), Role::Plant, runs.concat()))
        };
        by_group.into_iter().map(batch).collect()
    }

    pub(super) fn sown(&self) -> usize {
        self.by_folder.values().map(Meadow::sown).sum()
    }
}
