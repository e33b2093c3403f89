//! The sample data: an original island, written in the game's formats under the game's names.

mod bodies;
mod colors;
mod items;
mod land;
#[cfg(test)]
mod tests;

use std::path::Path;

use lanthorn_artwork::kit::Island;
use lanthorn_assets::files;
use lanthorn_core::problem::Problem;

use crate::formats::animinfo::{self, AnimInfo};
use crate::formats::art::{Color, FIRST_ITEM, Picture};
use crate::formats::radar::{self, RadarColors};
use crate::formats::records::{Pair, RecordFiles};
use crate::formats::tiledata::{self, TileData};
use crate::formats::{animdata, block, hues};

/// Changes whenever the sample does.
pub const VERSION: u32 = 1;

pub(super) const CONTENT: &str = include_str!("../../../../../sample-config/ultima/content/sandbox.ron");

/// Writes `data` and `content` into `folder`. `progress` runs from 0 to 1.
pub fn write(folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
    files::write(&folder.join("content").join(lanthorn_wire::host::CONTENT_FILE), CONTENT.as_bytes())?;
    write_data(&folder.join("data"), progress)
}

/// The files that land and items share.
struct Tiles {
    data: TileData,
    art: RecordFiles,
    textures: RecordFiles,
    radar: RadarColors,
}

/// Writes the files of an install into `folder`. `progress` runs from 0 to 1.
pub fn write_data(folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
    let write = |name: &str, bytes: &[u8]| files::write(&folder.join(name), bytes);
    let write_pair =
        |pair: Pair, files: &RecordFiles| write(pair.index, &files.index).and(write(pair.data, &files.data));
    let (island, records) = (Island::generate(), 2 * FIRST_ITEM as usize);
    let mut tiles = Tiles {
        data: TileData::default(),
        art: RecordFiles::empty(records),
        textures: RecordFiles::empty(0x1000),
        radar: RadarColors(vec![Color::default(); records]),
    };
    write(block::MAP_FILE, &land::map(&island, &mut tiles)?)?;
    progress(0.2);
    write_pair(Pair::STATICS, &land::statics(&island)?)?;
    write(animdata::FILE, &items::add_to(&mut tiles)?.write())?;
    progress(0.3);
    write(tiledata::FILE, &tiles.data.write())?;
    write(radar::FILE, &tiles.radar.write())?;
    write_pair(Pair::ART, &tiles.art)?;
    write_pair(Pair::TEXTURES, &tiles.textures)?;
    write(hues::FILE, &colors::hues().write())?;
    write(animinfo::FILE, &AnimInfo(vec![AnimInfo::USUAL; 1000]).write())?;
    write_pair(Pair::ANIM, &bodies::all(&|done| progress(0.3 + 0.7 * done))?)
}

/// The colour that stands for a picture on the radar.
fn average(picture: &Picture) -> Color {
    let colors = Vec::from_iter(picture.pixels().iter().flatten().map(|color| color.channels()));
    let mean =
        |channel: usize| colors.iter().map(|color| usize::from(color[channel])).sum::<usize>() / colors.len().max(1);
    Color::from_bits((mean(0) << 10 | mean(1) << 5 | mean(2)) as u16)
}
