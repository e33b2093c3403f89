//! Where a step leads, by a server's rule.

use lanthorn_core::geometry::Point;
use lanthorn_core::terrain::{Heading, Spot};

use super::tiledata::{Flags, ItemTile};
use super::{LandHeights, Terrain};

/// The room that someone needs above their feet.
pub(crate) const PERSON_HEIGHT: i32 = 16;
/// How far above the top of one's footing [`StepRule::RunUo`] reaches.
const REACH: i32 = 2;
/// How far up or down [`StepRule::Limits`] goes.
const STEP_LIMIT: i32 = 12;

/// Which steps a server allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StepRule {
    /// Up by what the present footing reaches, and down by any drop.
    #[default]
    RunUo,
    /// At most 12 up or down, which serves for ouo.
    Limits,
}

/// What a shut door does to a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doors {
    /// It refuses it, as on the server.
    Block,
    /// Nothing, as for a route that opens doors on its way.
    Open,
}

/// One of the server's items on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    /// Its id in the tile data.
    pub id: u16,
    /// The height of its base.
    pub z: i8,
}

/// Judges steps.
#[derive(Clone, Copy)]
pub struct Walker<'a> {
    /// The map.
    pub terrain: &'a Terrain,
    /// The server's rule.
    pub rule: StepRule,
    /// Whether doors count.
    pub doors: Doors,
    /// The server's items on a tile.
    pub items: &'a dyn Fn(Point) -> &'a [Placed],
}

/// What someone stands on, as far as the next step depends on it.
#[derive(Clone, Copy)]
struct Stance {
    z: i32,
    base: i32,
    top: i32,
}

impl<'a> Walker<'a> {
    /// A walker on the map alone, with none of the server's items.
    pub fn on(terrain: &'a Terrain, rule: StepRule) -> Self {
        Self { terrain, rule, doors: Doors::Block, items: &|_| &[] }
    }

    /// Where one step towards `heading` ends, unless it is refused.
    pub fn step(&self, from: Spot, heading: Heading) -> Option<Spot> {
        let is_open = |turn: usize| self.step_alone(from, Heading::ALL[(heading as usize + turn) % 8]).is_some();
        self.step_alone(from, heading).filter(|_| !heading.is_diagonal() || is_open(1) && is_open(7))
    }

    /// [`Self::step`], without asking for the two straight steps beside a diagonal one.
    pub(crate) fn step_alone(&self, from: Spot, heading: Heading) -> Option<Spot> {
        self.terrain.land(from.tile())?;
        self.enter(from.tile() + heading.offset(), self.stance(from))
    }

    /// [`Self::step`] for each of [`Heading::ALL`], in less time.
    pub fn steps(&self, from: Spot) -> [Option<Spot>; 8] {
        let mut ends = [None; 8];
        if self.terrain.land(from.tile()).is_some() {
            let stance = self.stance(from);
            for heading in [0, 2, 4, 6, 1, 3, 5, 7] {
                if heading % 2 == 0 || ends[heading - 1].and(ends[(heading + 1) % 8]).is_some() {
                    ends[heading] = self.enter(from.tile() + Heading::ALL[heading].offset(), stance);
                }
            }
        }
        ends
    }

    /// Every height at which there is room to stand on `tile`, lowest first.
    pub fn floors(&self, tile: Point) -> Vec<i32> {
        let surfaces = self.solids(tile).filter(|(_, it)| is_floor(it)).map(|(z, it)| z + it.standing_height());
        let mut floors = Vec::from_iter(surfaces.chain(self.open_land(tile).map(|land| land.stand)));
        floors.retain(|&z| self.is_clear(tile, z, z + PERSON_HEIGHT));
        floors.sort_unstable();
        floors.dedup();
        floors
    }

    fn open_land(&self, tile: Point) -> Option<LandHeights> {
        let flags = self.terrain.tiles().land(self.terrain.land(tile)?.id).flags;
        self.terrain.footing(tile).filter(|_| !flags.contains(Flags::IMPASSABLE))
    }

    /// The statics and items that are stood on or stand in the way, each with its z.
    fn solids(&self, tile: Point) -> impl Iterator<Item = (i32, &'a ItemTile)> {
        let (tiles, passes_doors) = (self.terrain.tiles(), self.doors == Doors::Open);
        let statics = self.terrain.statics(tile).iter().map(|it| (it.z.into(), tiles.item(it.id)));
        let items = (self.items)(tile).iter().map(|it| (it.z.into(), tiles.item(it.id)));
        let items = items.filter(move |(_, it)| !(passes_doors && it.flags.contains(Flags::DOOR)));
        statics.chain(items).filter(|(_, it)| it.flags.intersects(Flags::IMPASSABLE | Flags::SURFACE))
    }

    fn is_clear(&self, tile: Point, feet: i32, head: i32) -> bool {
        self.solids(tile).all(|(z, solid)| z >= head || z + solid.standing_height() <= feet)
    }

    fn stance(&self, at: Spot) -> Stance {
        let mut footing = self.open_land(at.tile()).filter(|land| land.stand <= at.z);
        for (z, surface) in self.solids(at.tile()).filter(|(_, it)| it.flags.contains(Flags::SURFACE)) {
            let (stand, top) = (z + surface.standing_height(), z + i32::from(surface.height));
            if stand <= at.z && footing.is_none_or(|under| under.stand <= stand) {
                footing = Some(LandHeights { low: z, stand, high: footing.map_or(top, |under| under.high.max(top)) });
            }
        }
        let (base, top) = footing.map_or((at.z, at.z), |under| (under.low, under.high.max(at.z)));
        Stance { z: at.z, base, top }
    }

    /// Of the footings on `tile` that can be reached, the nearest in height, and the lower in a tie.
    fn enter(&self, tile: Point, from: Stance) -> Option<Spot> {
        let head_at = |z: i32| PERSON_HEIGHT + if self.rule == StepRule::RunUo { z.max(from.base) } else { z };
        let reaches = |edge: i32, z: i32| match self.rule {
            StepRule::RunUo => edge <= from.top.saturating_add(REACH),
            StepRule::Limits => z.abs_diff(from.z) <= STEP_LIMIT as u32,
        };
        let on_surface = |(base, surface): (i32, &ItemTile)| {
            let (z, height) = (base + surface.standing_height(), i32::from(surface.height));
            let edge = if surface.flags.contains(Flags::BRIDGE) { base } else { base + height };
            let buries = |land: LandHeights| z.max(base + height.min(REACH)) < land.stand && land.low < head_at(z);
            (is_floor(surface) && reaches(edge, z) && !self.terrain.footing(tile).is_some_and(buries)).then_some(z)
        };
        let on_land = self.open_land(tile).filter(|land| reaches(land.low, land.stand)).map(|land| land.stand);
        let footings = self.solids(tile).filter_map(on_surface).chain(on_land);
        let z = footings.filter(|&z| self.is_clear(tile, z, head_at(z))).min_by_key(|&z| (z.abs_diff(from.z), z))?;
        Some(Spot::on(tile, z))
    }
}

fn is_floor(tile: &ItemTile) -> bool {
    tile.flags & (Flags::SURFACE | Flags::IMPASSABLE) == Flags::SURFACE
}
