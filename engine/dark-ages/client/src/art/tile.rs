use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use dark_ages_formats::hpf::Hpf;
use dark_ages_formats::sotp::Sotp;
use dark_ages_formats::table::{CycleTable, TileAnimation, TileAnimationTable};
use dark_ages_formats::tile_bank;
use lanthorn_assets::cache::{Assets, Loader, Preview, Request};
use lanthorn_assets::catalogue::Key;
use lanthorn_core::clock::Time;
use lanthorn_core::color::Palette;
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Frame;

use super::palette::{Altered, Family, Numbered};
use crate::catalogue::repainted;

const TILE_BANK: &str = "seo.dat/tilea.bmp";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Surface {
    Ground,
    Wall,
}

/// A piece of ground or a strip of wall, by the id that maps use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub surface: Surface,
    pub id: u16,
}

pub(crate) struct TileArt {
    pub frame: Arc<Frame>,
    palette: Arc<Palette>,
    numbered: Numbered,
    cycles: CycleTable,
}

impl TileArt {
    pub(crate) fn is_cycling(&self) -> bool {
        !self.cycles.rows().is_empty()
    }

    pub(crate) fn palette_at(&self, assets: &Assets, time: Time) -> Arc<Palette> {
        let cycled = self.is_cycling().then(|| assets.get(&Altered::cycled(self.numbered, &self.cycles, time)));
        cycled.flatten().unwrap_or_else(|| Arc::clone(&self.palette))
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.surface == Surface::Ground { "ground" } else { "wall" }, self.id)
    }
}

impl Request for Tile {
    type Asset = TileArt;
    const KIND: &'static str = "tile";

    fn load(&self, loader: &mut Loader<'_>) -> Result<TileArt, Problem> {
        let (path, frame, family) = match self.surface {
            Surface::Ground => (TILE_BANK.to_owned(), self.id.saturating_sub(1), Family::Ground),
            Surface::Wall => (format!("ia.dat/stc{:05}.hpf", self.id), 0, Family::Wall),
        };
        let art = repainted(loader, &Key { frame: Some(frame.into()), ..Key::new(&path) })?;
        let frame = match (art.and_then(|mut art| art.frames.pop()), self.surface) {
            (Some(picture), _) => picture.frame,
            (None, Surface::Ground) => Arc::new(read_ground(loader, self.id)?),
            (None, Surface::Wall) => Arc::new(loader.parse(&path, Hpf::read)?.into_frame()),
        };
        // Both tables count one ahead of the maps.
        let numbered = family.palette_for(loader, u32::from(self.id) + 1, None)?;
        Ok(TileArt { frame, palette: loader.get(&numbered)?, numbered, cycles: numbered.cycles(loader)? })
    }

    fn bytes(art: &TileArt) -> usize {
        art.frame.bytes()
    }

    fn preview(art: &TileArt) -> Option<Preview> {
        Some(Preview { frame: Arc::clone(&art.frame), palette: Some(Arc::clone(&art.palette)) })
    }
}

fn read_ground(loader: &mut Loader<'_>, id: u16) -> Result<Frame, Problem> {
    let record = loader.read_part(TILE_BANK, tile_bank::tile_range(id).unwrap_or_default())?;
    if record.is_empty() {
        return Err(Problem::warning(format!("has no ground tile {id}")).about(TILE_BANK));
    }
    tile_bank::read_tile(&record).map_err(|problem| problem.about(TILE_BANK))
}

/// The tiles that take turns with others.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Animations(pub Surface);

/// Each animated tile's animation, and its place in it.
#[derive(Default)]
pub(crate) struct AnimatedTiles(BTreeMap<u16, (Arc<TileAnimation>, usize)>);

impl AnimatedTiles {
    pub(crate) fn contains(&self, id: u16) -> bool {
        self.0.contains_key(&id)
    }

    /// The tile that stands in for `id` at `time`.
    pub(crate) fn shown_for(&self, id: u16, time: Time) -> u16 {
        self.0.get(&id).map_or(id, |(animation, place)| {
            let steps = (time.millis() / u64::from(animation.interval_ms.max(1))) as usize;
            animation.tiles[(place + steps) % animation.tiles.len()]
        })
    }
}

impl fmt::Display for Animations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0 == Surface::Ground { "seo.dat/gndani.tbl" } else { "ia.dat/stcani.tbl" })
    }
}

impl Request for Animations {
    type Asset = AnimatedTiles;
    const KIND: &'static str = "table";

    fn load(&self, loader: &mut Loader<'_>) -> Result<AnimatedTiles, Problem> {
        let table = loader.parse_if_present(&self.to_string(), TileAnimationTable::read)?.unwrap_or_default();
        let mut tiles = BTreeMap::new();
        for animation in table.rows().iter().cloned().map(Arc::new) {
            tiles.extend(animation.tiles.iter().enumerate().map(|(place, id)| (*id, (Arc::clone(&animation), place))));
        }
        Ok(AnimatedTiles(tiles))
    }

    fn bytes(tiles: &AnimatedTiles) -> usize {
        tiles.0.len() * size_of::<(u16, Arc<TileAnimation>, usize)>()
    }
}

/// Which walls block, and which are blended.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct WallFlags;

impl fmt::Display for WallFlags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("ia.dat/sotp.dat")
    }
}

impl Request for WallFlags {
    type Asset = Sotp;
    const KIND: &'static str = "table";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Sotp, Problem> {
        loader.parse(&self.to_string(), |bytes| Ok(Sotp::read(bytes)))
    }

    fn bytes(sotp: &Sotp) -> usize {
        sotp.write().len()
    }
}
