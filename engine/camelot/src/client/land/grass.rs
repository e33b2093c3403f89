//! Tufts scattered from the masks. A patch of ground has the same ones on every run.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles as _};
use lanthorn_assets::cache::Assets;
use lanthorn_core::color::Rgba;
use lanthorn_core::space::{Bounds, Frustum, Instance};

use super::{Ground, OpenMask, Parcel};
use crate::formats::mask::{self, Mask};
use crate::place::METRES_PER_UNIT;

/// The side of the squares that are sown at once, in metres.
const PATCH: f32 = 12.0;
/// In a patch whose density is 255.
const MOST_TUFTS: u32 = 1000;
/// The share of the grass distance within which every tuft stands. Beyond, they thin out as the ground shrinks.
const THICK_SHARE: f32 = 0.2;

/// The tufts of one group in a patch, those that are seen from furthest first.
type Sward = (u8, Vec<Instance>);

struct Patch {
    bounds: Bounds,
    swards: Vec<Sward>,
    /// The cells of both masks that it was sown from, so that a stroke of the brush spoils only what it touches.
    cells: Vec<u8>,
}

/// The grass of one zone, sown as the camera comes near.
pub(crate) struct Meadow {
    ground: Arc<Ground>,
    density: Arc<Mask>,
    groups: Option<Arc<Mask>>,
    /// What the masks cover, in metres.
    corner: Vec2,
    size: Vec2,
    distance: f32,
    patches: BTreeMap<[i32; 2], Patch>,
    /// The ground of those that are in reach and have not been in view. Finding its heights is slow.
    unsown: BTreeMap<[i32; 2], Bounds>,
    /// The first and the last place that those two cover.
    surveyed: Option<[[i32; 2]; 2]>,
}

impl Meadow {
    /// The grass of `parcel`, with as much of `earlier` as still holds. `None` without terrain or a density mask.
    pub(crate) fn of(assets: &Assets, parcel: &Parcel, distance: f32, earlier: Option<Self>) -> Option<Self> {
        let [density, groups] =
            [mask::DENSITY_FILE, mask::GROUP_FILE].map(|it| OpenMask::get(assets, parcel.site.path(it)));
        let (corner, size) =
            parcel.extent().map(|(corner, size)| (corner * METRES_PER_UNIT, size * METRES_PER_UNIT))?;
        let (ground, (patches, unsown, surveyed)) = (Arc::clone(parcel.ground.as_ref()?), Default::default());
        let mut meadow = Self { ground, density: density?, groups, corner, size, distance, patches, unsown, surveyed };
        let is_alike = |old: &Self| {
            Arc::ptr_eq(&old.ground, &meadow.ground) && (old.corner, old.size, old.distance) == (corner, size, distance)
        };
        if let Some(mut old) = earlier.filter(is_alike) {
            let masks = |it: &Self| (Arc::as_ptr(&it.density), it.groups.as_ref().map(Arc::as_ptr));
            if masks(&old) != masks(&meadow) {
                old.patches.retain(|place, patch| patch.cells == meadow.cells_under(*place));
                old.surveyed = None;
            }
            (meadow.patches, meadow.unsown, meadow.surveyed) = (old.patches, old.unsown, old.surveyed);
        }
        Some(meadow)
    }

    /// Sows what may be seen from `eye`, and lets go of what is far behind.
    pub(crate) fn tend(&mut self, eye: Vec3, frustum: &Frustum) {
        let (corner, far_corner) = (self.corner, self.corner + self.size);
        let patches_within = |metres: f32| {
            [(eye.xz() - metres).max(corner), (eye.xz() + metres).min(far_corner)]
                .map(|it| (it / PATCH).floor().to_array().map(|it| it as i32))
        };
        let [[left, top], [right, bottom]] = patches_within(self.distance + 2.0 * PATCH);
        let is_near = |[x, y]: &[i32; 2]| (left..=right).contains(x) && (top..=bottom).contains(y);
        let reach = patches_within(self.distance);
        if self.surveyed.replace(reach) != Some(reach) {
            self.patches.retain(|place, _| is_near(place));
            self.unsown.retain(|place, _| is_near(place));
            let [[left, top], [right, bottom]] = reach;
            for place in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [x, y])) {
                if !self.patches.contains_key(&place) && !self.unsown.contains_key(&place) {
                    self.unsown.extend(self.ground_under(place).map(|bounds| (place, bounds)));
                }
            }
        }
        let mut unsown = std::mem::take(&mut self.unsown);
        let seen = unsown.extract_if(.., |_, bounds| self.is_seen(*bounds, eye, frustum));
        let sown = Vec::from_iter(seen.map(|(place, bounds)| (place, self.sow(place, bounds))));
        self.patches.extend(sown);
        self.unsown = unsown;
    }

    /// The runs of tufts that may be seen from `eye`, each with its group.
    pub(crate) fn seen(&self, eye: Vec3, frustum: &Frustum) -> impl Iterator<Item = (u8, &[Instance])> {
        self.patches.values().filter(move |patch| self.is_seen(patch.bounds, eye, frustum)).flat_map(move |patch| {
            let away = patch.bounds.distance_to(eye);
            patch
                .swards
                .iter()
                .map(move |(group, tufts)| (*group, &tufts[..tufts.partition_point(|it| it.reach > away)]))
        })
    }

    /// How many tufts stand in the patches that have been sown.
    pub(crate) fn sown(&self) -> usize {
        self.patches.values().flat_map(|patch| &patch.swards).map(|(_, tufts)| tufts.len()).sum()
    }

    fn is_seen(&self, bounds: Bounds, eye: Vec3, frustum: &Frustum) -> bool {
        bounds.distance_to(eye) < self.distance && frustum.touches(bounds)
    }

    fn ground_under(&self, place: [i32; 2]) -> Option<Bounds> {
        let probes = (0..9).map(|n| corner_of(place) + Vec2::new((n % 3) as f32, (n / 3) as f32) * PATCH / 2.0);
        let heights = probes.filter_map(|probe| self.ground.height(probe));
        let (low, high) = heights.map(|it| (it, it)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
        let (min, max) = (corner_of(place) - 0.5, corner_of(place) + PATCH + 0.5);
        Some(Bounds { min: Vec3::new(min.x, low - 1.0, min.y), max: Vec3::new(max.x, high + 2.5, max.y) })
    }

    fn cells_under(&self, place: [i32; 2]) -> Vec<u8> {
        let of_mask = |mask: &Arc<Mask>| {
            let [first, last] = [0.0, PATCH].map(|it| {
                mask.cell_at(((corner_of(place) + it - self.corner) / self.size).clamp(Vec2::ZERO, Vec2::ONE))
            });
            let cells = lanthorn_core::geometry::Rect::new(first.x - 1, first.y - 1, last.x + 2, last.y + 2);
            Vec::from_iter(cells.points().map(|cell| mask.value(cell)))
        };
        self.groups.iter().chain([&self.density]).flat_map(of_mask).collect()
    }

    fn sow(&self, place: [i32; 2], bounds: Bounds) -> Patch {
        let mut swards = BTreeMap::<u8, Vec<Instance>>::new();
        for rank in 0..MOST_TUFTS {
            let roll = |salt: u32| chance(place, 8 * rank + salt);
            let at = corner_of(place) + Vec2::new(roll(0), roll(1)) * PATCH;
            let on_mask = (at - self.corner) / self.size;
            let density = self.density.blended(on_mask) / 255.0;
            if on_mask.min_element() < 0.0 || on_mask.max_element() >= 1.0 || roll(2) >= density {
                continue;
            }
            let Some(height) = self.ground.height(at) else { continue };
            // Looking a little to one side frays the edges between groups, which would show the mask's cells.
            let astray = on_mask + (Vec2::new(roll(6), roll(7)) - 0.5) * 3.0 / self.size;
            let group = self.groups.as_ref().map_or(0, |mask| mask.value(mask.cell_at(astray)) / 10);
            let reach = (THICK_SHARE / ((rank + 1) as f32 / MOST_TUFTS as f32).sqrt()).min(1.0) * self.distance;
            let shade = (205.0 + 50.0 * roll(5)) as u8;
            swards.entry(group).or_default().push(Instance {
                scale: (0.6 + 0.3 * density + 0.4 * roll(3)) * (0.9 + 0.5 * reach / self.distance),
                yaw: TAU * roll(4),
                reach,
                tint: Rgba::rgb(shade, 128 + shade / 2, shade),
                ..Instance::at(Vec3::new(at.x, height, at.y))
            });
        }
        Patch { bounds, swards: swards.into_iter().collect(), cells: self.cells_under(place) }
    }
}

fn corner_of([x, y]: [i32; 2]) -> Vec2 {
    Vec2::new(x as f32, y as f32) * PATCH
}

/// From 0 to 1, by its arguments alone.
fn chance([x, y]: [i32; 2], number: u32) -> f32 {
    let mixed =
        (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77) ^ number.wrapping_mul(0xC2B2_AE3D);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2C1B_3C6D);
    let mixed = (mixed ^ mixed >> 12).wrapping_mul(0x297A_2D39);
    ((mixed ^ mixed >> 15) >> 8) as f32 / (1 << 24) as f32
}
