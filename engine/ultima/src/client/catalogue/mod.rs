//! The game's files behind the workbench's asset seam.
//!
//! A record of `art.mul` or `texmaps.mul` is that file's frame, and one of `anim.mul` is `anim/BODY-ACTION-WAY.anim`.

mod encode;
mod kind;
mod listing;
mod tables;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use lanthorn_assets::art::{Animation, Art, ArtFrame, FRAME_LIMIT, PIXEL_LIMIT};
use lanthorn_assets::cache::{Assets, Loader};
use lanthorn_assets::catalogue::{
    self, Catalogue, Description, Document, Formats, Key, Listing, LoadDocument, Opened, Shipment, TableEdit, Use,
};
use lanthorn_assets::interchange::Encoded;
use lanthorn_assets::store::{Bytes, Store};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::sprite::Frame;
use serde_json::json;

use self::kind::Kind;
use super::view::art::Graphic;
use super::view::radar;
use super::view::tables::{OpenRecords, OpenTerrain, RadarTable};
use crate::formats::art::Color;
use crate::formats::records::{Pair, Records};
use crate::formats::{ARCHIVES, block};

/// The longest side of the picture of a whole map.
const OVERVIEW_SIDE: u32 = 256;

/// The assets of Ultima Online.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UltimaCatalogue;

impl Formats for UltimaCatalogue {
    fn format_of(&self, path: &str, _: &[u8]) -> Option<&'static str> {
        self.format_named(path)
    }

    fn format_named(&self, path: &str) -> Option<&'static str> {
        Kind::of(path).map(Kind::name)
    }

    fn can_repaint(&self, path: &str) -> bool {
        let is_file = matches!(Kind::of(path), Some(Kind::Data(pair)) if pair != Pair::STATICS);
        is_file || Graphic::of_key(&Key::new(path)).is_some()
    }

    fn is_sound(&self, _: &str) -> bool {
        false
    }

    fn home_of(&self, path: &str) -> String {
        let name = || path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase();
        Graphic::of_key(&Key::new(path)).map_or_else(name, |graphic| graphic.key().path)
    }

    fn describe(&self, path: &str, bytes: &[u8]) -> Result<Description, Problem> {
        let kind = Kind::of(path).ok_or_else(|| Problem::error("not a file of Ultima Online"))?;
        let details = match (kind, tables::table_of(kind, bytes)?) {
            (_, Some(table)) => json!({"rows": table.rows.len()}),
            (Kind::Map, _) => {
                let Size { width, height } = block::shape_of(bytes.len() as u64)?;
                json!({"width": width * block::SIDE as u32, "height": height * block::SIDE as u32})
            }
            (Kind::Data(pair), _) => json!({"records": count_records(Path::new(path), pair)?}),
            _ => json!({"rows": bytes.len() / 12}),
        };
        Ok(Description { format: kind.name(), details, warnings: Vec::new() })
    }

    /// The files hold junk that no reader looks at, so one that can be read is kept as it is.
    fn rewrite(&self, path: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        self.describe(path, bytes).map(|_| bytes.to_vec())
    }

    fn decode(&self, loader: &mut Loader<'_>, path: &str, bytes: &Bytes) -> Result<Document, Problem> {
        Ok(match Kind::of(path) {
            Some(Kind::Data(pair)) if pair != Pair::STATICS => Document::Art(every_picture(loader, pair)?),
            Some(Kind::Map) => Document::Art(overview(loader)?),
            Some(kind) => {
                tables::table_of(kind, bytes)?.map_or_else(|| Document::Bytes(bytes.clone()), Document::Table)
            }
            None => Document::Bytes(bytes.clone()),
        })
    }

    fn encode(&self, _: &mut Loader<'_>, _: &str, _: &Art, _: Option<&[u8]>) -> Result<Encoded, Problem> {
        Err(Problem::error("a MUL file is written with its index; put the frames in a project and export that as mul"))
    }

    fn edit_table(&self, path: &str, bytes: &[u8], edit: &TableEdit) -> Result<Vec<u8>, Problem> {
        tables::edit(Kind::of(path), bytes, edit)
    }
}

impl Catalogue for UltimaCatalogue {
    fn list(&self, store: &Store) -> Listing {
        listing::list(store)
    }

    fn open(&self, assets: &Assets, key: &Key) -> Option<Arc<Document>> {
        assets.get(&Opened(*self, key.clone()))
    }

    fn uses(&self, store: &Store, key: &Key) -> Vec<Use> {
        Graphic::of_key(key).map(|graphic| listing::uses(store, graphic)).unwrap_or_default()
    }

    /// The game has no packs of its own.
    fn check_packs(&self, _: &[PathBuf], _: &Problems) {}

    fn targets(&self) -> &'static [&'static str] {
        &["mul", "isoa"]
    }

    fn ship(&self, assets: &Assets, target: &str, name: &str) -> Result<Shipment, Problem> {
        match target {
            "mul" => encode::as_mul_files(assets),
            "isoa" => catalogue::pack_changes(self, assets, name),
            _ => Err(Problem::error(format!("`{target}` is none of {}", self.targets().join(", ")))),
        }
    }
}

/// Decodes every record of a file on disk, which means nothing without the index beside it. `None` for any other.
fn count_records(file: &Path, pair: Pair) -> Result<Option<usize>, Problem> {
    let Some(folder) = file.parent().filter(|_| file.is_absolute()) else { return Ok(None) };
    let store = Store::open(&[], ARCHIVES, &Problems::default())?.around(folder);
    let records = Records::open(&mut &store, pair)?;
    let numbers = records.numbers()?;
    for &number in &numbers {
        if let Some((graphic, record)) = Graphic::of_record(pair.target, number).zip(records.get(number)?) {
            graphic
                .decode(&record.bytes)
                .map_err(|it| Problem { cause: format!("in {graphic}: {}", it.cause), ..it })?;
        }
    }
    Ok(Some(numbers.len()))
}

/// Land, items and textures keep their numbers. Animations follow one another, each under its name.
fn every_picture(loader: &mut Loader<'_>, pair: Pair) -> Result<Art, Problem> {
    let (records, mut all, mut pixels) = (loader.get(&OpenRecords(pair))?, Art::default(), 0);
    for number in records.numbers()? {
        let Some((graphic, record)) = Graphic::of_record(pair.target, number).zip(records.get(number)?) else {
            continue;
        };
        let art = graphic.decode(&record.bytes).map_err(|it| it.about(format!("{}, record {number}", pair.data)))?;
        match graphic {
            Graphic::Anim(_) => {
                let frames = Vec::from_iter(all.frames.len()..all.frames.len() + art.frames.len());
                all.animations.push(Animation {
                    name: graphic.key().path,
                    frames,
                    interval_ms: Animation::USUAL_INTERVAL_MS,
                });
            }
            _ => all.frames.resize((number as usize).min(FRAME_LIMIT), ArtFrame::empty()),
        }
        pixels += art.frames.iter().map(|frame| frame.frame.size().area()).sum::<usize>();
        all.frames.extend(art.frames);
        if all.frames.len() > FRAME_LIMIT || pixels > PIXEL_LIMIT {
            let limits = format!("{FRAME_LIMIT} frames and {PIXEL_LIMIT} pixels");
            return Err(Problem::error(format!(
                "as a whole it is beyond the limit of {limits}; take its records one by one"
            )));
        }
    }
    Ok(all)
}

/// The whole map from above.
fn overview(loader: &mut Loader<'_>) -> Result<Art, Problem> {
    let (terrain, colors) = (loader.get(&OpenTerrain)?, loader.get(&RadarTable)?);
    let Size { width, height } = terrain.size();
    let stride = width.max(height).div_ceil(OVERVIEW_SIDE);
    let size = Size::new(width / stride, height / stride);
    let color_at =
        |at: Point| radar::color_at(&terrain, &colors, Point::new(at.x * stride as i32, at.y * stride as i32));
    let pixels = Rect::from(size).points().map(|at| color_at(at).map_or(Rgba::CLEAR, Color::to_rgba));
    Ok(Art::of(vec![ArtFrame::new(Frame::true_color(size, pixels.collect()))]))
}

impl LoadDocument for UltimaCatalogue {
    fn load_document(self, loader: &mut Loader<'_>, key: &Key) -> Result<Document, Problem> {
        let Key { path, frame, top_layer } = key;
        let Some(graphic) = Graphic::of_key(key) else {
            // The files of records are large, and each record has a row of its own.
            let is_large = matches!(Kind::of(path), Some(Kind::Data(_) | Kind::Map));
            let bytes = loader.read_below(path, 0..if is_large { 1 << 16 } else { u64::MAX }, *top_layer)?;
            return match Kind::of(path) {
                Some(Kind::Data(_)) => Ok(Document::Bytes(bytes)),
                _ => UltimaCatalogue.decode(loader, path, &bytes).map_err(|problem| problem.about(path)),
            };
        };
        let art = graphic.load_below(loader, *top_layer)?;
        let art = match frame.filter(|_| matches!(graphic, Graphic::Anim(_))) {
            Some(number) => Art::of(Vec::from_iter(art.frames.get(number).cloned())),
            None => art,
        };
        if art.frames.is_empty() { Err(Problem::warning("has no picture")) } else { Ok(Document::Art(art)) }
    }
}
