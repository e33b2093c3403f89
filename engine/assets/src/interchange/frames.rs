//! A folder of PNG frames, or of one sheet, with `frames.json` to say where each frame lies.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::sync::Arc;

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

use super::sheet::{self, Sheet};
use crate::art::{self, Animation, Art, ArtFrame, Swatches};
use crate::store::ASSET_LIMIT;
use crate::{files, png};

/// The name of the file that describes the frames.
pub const MANIFEST: &str = "frames.json";
pub(crate) const SHEET: &str = "sheet.png";

/// How the pictures are stored in the folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// `0000.png`, `0001.png` and so on.
    Frames,
    /// `sheet.png`.
    Sheet,
}

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    frames: Vec<Row>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    canvas: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    animations: Vec<Animation>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    header: Option<serde_json::Value>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    black_is_clear: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    palette_rule: String,
    /// Each is 256 colours as `rrggbb`, with spaces between.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    palettes: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    used_indexes: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Row {
    rect: [i32; 4],
    #[serde(default)]
    anchor: Option<[i32; 2]>,
    /// Its place in `palettes`, where that is not the first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    palette: Option<usize>,
    /// Its top left corner in the sheet.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<[i32; 2]>,
}

impl Row {
    fn rect(&self) -> Rect {
        let [left, top, right, bottom] = self.rect;
        Rect::new(left, top, right, bottom)
    }
}

/// A `frames.json` that has been checked.
pub(crate) struct Manifest {
    stored: Stored,
    swatches: Vec<Swatches>,
}

impl Manifest {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, Problem> {
        let stored: Stored = crate::json::read(&encoding_rs::UTF_8.decode(bytes).0)?;
        let mut pixels = 0_usize;
        for (number, row) in stored.frames.iter().enumerate() {
            let coordinates = row.rect.into_iter().chain(row.anchor.into_iter().chain(row.at).flatten());
            art::check_coordinates(coordinates)?;
            pixels += row.rect().size().area();
            if pixels > art::PIXEL_LIMIT || number == art::FRAME_LIMIT {
                return Err(Problem::error(format!("frame {number} is beyond the limit on frames and pixels")));
            }
            if row.palette.is_some_and(|palette| palette >= stored.palettes.len()) {
                return Err(Problem::error(format!("frame {number} names a palette that is not in `palettes`")));
            }
        }
        let preferred = Some(Arc::from(stored.used_indexes.as_slice()));
        let swatches = |text: &String| Ok(Swatches { palette: parse_palette(text)?, preferred: preferred.clone() });
        Ok(Self { swatches: stored.palettes.iter().map(swatches).collect::<Result<_, Problem>>()?, stored })
    }

    /// `picture` as frame `number`, if there is such a row and it has that size.
    pub(crate) fn place(&self, number: usize, picture: &ArtFrame) -> Option<ArtFrame> {
        let row = self.stored.frames.get(number).filter(|row| row.rect().size() == picture.frame.size())?;
        // Once a paint program has made some pixel clear, black means black.
        let is_keyed = self.stored.black_is_clear && picture.image().pixels().iter().all(|color| color.a == 255);
        let keyed = |color| if color == Rgba::BLACK { Rgba::CLEAR } else { color };
        Some(ArtFrame {
            rect: row.rect(),
            anchor: row.anchor.map(|[x, y]| Point::new(x, y)),
            swatches: self.swatches.get(row.palette.unwrap_or(0)).cloned(),
            ..if is_keyed { picture.recolored(keyed) } else { picture.clone() }
        })
    }

    /// All the art. `picture` reads a PNG of the folder by its name.
    pub(crate) fn assemble(&self, mut picture: impl FnMut(&str) -> Result<ArtFrame, Problem>) -> Result<Art, Problem> {
        let rows = &self.stored.frames;
        let whole = rows.iter().any(|row| row.at.is_some()).then(|| picture(SHEET)).transpose()?;
        let frames = rows.iter().enumerate().map(|(number, row)| {
            let (name, size) = (frame_name(number), row.rect().size());
            let picture = match whole.as_ref().zip(row.at) {
                _ if size.area() == 0 => ArtFrame::empty(),
                Some((whole, [x, y])) => sheet::cut(whole, Rect::at(Point::new(x, y), size))?,
                None => picture(&name)?,
            };
            let found = picture.frame.size();
            let differs = || Problem::error(format!("{name} is {found}, but the `rect` of frame {number} is {size}"));
            self.place(number, &picture).ok_or_else(differs)
        });
        Ok(Art { frames: frames.collect::<Result<_, _>>()?, ..self.without_frames() })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.stored.frames.as_slice()) + self.swatches.len() * size_of::<Palette>()
    }

    pub(crate) fn without_frames(&self) -> Art {
        let Stored { canvas, animations, header, black_is_clear, palette_rule, .. } = &self.stored;
        Art {
            frames: Vec::new(),
            canvas: canvas.map(|[width, height]| Size::new(width, height)),
            animations: animations.clone(),
            palette_rule: palette_rule.clone(),
            stores_clear_as_black: *black_is_clear,
            header: header.clone(),
        }
    }
}

fn parse_palette(text: &str) -> Result<Arc<Palette>, Problem> {
    let colors = text.split_whitespace().map(|color| u32::from_str_radix(color, 16).ok().map(Rgba::hex));
    let colors = colors.collect::<Option<Vec<_>>>().and_then(|colors| <[Rgba; 256]>::try_from(colors).ok());
    let mut colors = colors.ok_or_else(|| Problem::error("each of `palettes` must be 256 colours such as 7f3b93"))?;
    colors[0].a = 0;
    Ok(Arc::new(Palette::new(colors)))
}

fn palette_text(palette: &Palette) -> String {
    palette.colors().map(|Rgba { r, g, b, .. }| format!("{r:02x}{g:02x}{b:02x}")).join(" ")
}

fn frame_name(number: usize) -> String {
    format!("{number:04}.png")
}

/// Writes `art` into `folder`. An empty frame has a row but no picture.
pub fn write(folder: &Path, art: &Art, layout: Layout) -> Result<(), Problem> {
    fs::create_dir_all(folder).map_err(|error| files::io_problem(folder, &error))?;
    // Not atomic: a bank has thousands of frames, and the manifest, which comes last, marks the folder as whole.
    let put = |name: &str, bytes: &[u8]| {
        fs::write(folder.join(name), bytes).map_err(|error| files::io_problem(&folder.join(name), &error))
    };
    let put_picture = |name: &str, frame: &ArtFrame| match art.stores_clear_as_black {
        true => put(name, &png::encode(&frame.recolored(|color| color.with_alpha(255)))?),
        false => put(name, &png::encode(frame)?),
    };
    let sheet = (layout == Layout::Sheet && !art.bounds().is_empty()).then(|| Sheet::of(art)).transpose()?;
    sheet.iter().try_for_each(|sheet| put_picture(SHEET, &sheet.picture))?;

    let (mut stored, mut places) = (Stored::default(), BTreeMap::new());
    for (number, frame) in art.frames.iter().enumerate() {
        if sheet.is_none() && !frame.rect.is_empty() {
            put_picture(&frame_name(number), frame)?;
        }
        let palette = frame.swatches.as_ref().map(|Swatches { palette, .. }| {
            *places.entry(palette.id()).or_insert_with(|| {
                stored.palettes.push(palette_text(palette));
                stored.palettes.len() - 1
            })
        });
        let Rect { left, top, right, bottom } = frame.rect;
        stored.frames.push(Row {
            rect: [left, top, right, bottom],
            anchor: frame.anchor.map(|at| [at.x, at.y]),
            palette: palette.filter(|&place| place > 0),
            at: sheet.as_ref().map(|sheet| [sheet.corners[number].x, sheet.corners[number].y]),
        });
    }
    let stored = Stored {
        canvas: art.canvas.map(|size| [size.width, size.height]),
        animations: art.animations.clone(),
        header: art.header.clone(),
        black_is_clear: art.stores_clear_as_black,
        palette_rule: art.palette_rule.clone(),
        used_indexes: art.used_indexes().to_vec(),
        ..stored
    };
    // A row to a line, for editing by hand and for version control.
    let text = serde_json::to_string(&stored).map_err(Problem::error)?;
    put(MANIFEST, (text.replace(r#"{"rect":"#, "\n{\"rect\":").replacen("}],", "}\n],", 1) + "\n").as_bytes())
}

/// Reads a folder. Without a manifest, its PNG files are the frames, in the order of the numbers in their names.
pub fn read(folder: &Path) -> Result<Art, Problem> {
    let load = |path: &Path| png::decode(&files::read(path, ASSET_LIMIT)?).map_err(|cause| cause.about(path.display()));
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let mut pictures = files::list(folder)?;
    pictures.retain(|path| name_of(path).ends_with(".png") && !name_of(path).starts_with('.'));

    let path = files::join_any_case(folder, MANIFEST);
    if path.exists() {
        let read = || {
            let manifest = Manifest::read(&files::read(&path, files::TEXT_LIMIT)?)?;
            let unlisted = frame_name(manifest.stored.frames.len());
            if pictures.iter().any(|picture| name_of(picture) == unlisted) {
                return Err(Problem::error(format!("has no row for {unlisted}; add one, or remove the picture")));
            }
            manifest.assemble(|name| load(&files::join_any_case(folder, name)))
        };
        return read().map_err(|problem| problem.about(path.display()));
    }
    if pictures.is_empty() {
        return Err(Problem::with_file(folder, format!("holds neither {MANIFEST} nor PNG files")));
    }
    pictures.sort_by_cached_key(|path| (name_of(path).len(), name_of(path)));
    let (mut frames, mut pixels) = (Vec::new(), 0);
    for path in &pictures {
        frames.push(load(path)?);
        pixels += frames.last().map_or(0, |frame| frame.frame.size().area());
        if pixels > art::PIXEL_LIMIT {
            return Err(Problem::with_file(path, format!("takes the folder past {} pixels", art::PIXEL_LIMIT)));
        }
    }
    Ok(Art::of(frames))
}
