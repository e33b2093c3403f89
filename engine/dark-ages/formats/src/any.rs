//! Any file of the game: which format it has, and that format's value.

use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;

use crate::anchors::Anchors;
use crate::archive::Archive;
use crate::bytes::error_at;
use crate::efa::Efa;
use crate::epf::Epf;
use crate::font::{Font, Script};
use crate::hea::Hea;
use crate::hpf::Hpf;
use crate::lft::Lft;
use crate::map::{CELL_BYTES, Map};
use crate::meta::Metafile;
use crate::mpf::Mpf;
use crate::palette::Pal;
use crate::sotp::Sotp;
use crate::spf::Spf;
use crate::table::{CycleTable, DyeTable, EffectTable, GroundTable, PaletteTable, Prefab, TileAnimationTable};
use crate::tile_bank::TileBank;

/// A kind of file. Each is the [`AnyFile`] of the same name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "documented on `AnyFile`")]
pub enum Format {
    Archive,
    Pal,
    TileBank,
    Hpf,
    Epf,
    Mpf,
    Spf,
    Efa,
    Hea,
    Font,
    Lft,
    Map,
    Sotp,
    Metafile,
    Anchors,
    Palettes,
    Cycles,
    TileAnimations,
    Dyes,
    Ground,
    Effects,
    Prefab,
    Text,
    Mp3,
}

/// A path's folder, stem and extension, in lower case.
fn split(path: &str) -> [String; 3] {
    let mut parts = path.rsplit(['/', '\\']);
    let (name, folder) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    [folder, stem, extension].map(str::to_lowercase)
}

impl Format {
    /// The format that the extension of `path` settles without a look inside.
    pub fn named(path: &str) -> Option<Self> {
        let [_, stem, extension] = split(path);
        Some(match extension.as_str() {
            "dat" if stem.starts_with("sotp") => Self::Sotp,
            "dat" => Self::Archive,
            "pal" => Self::Pal,
            "bmp" => Self::TileBank,
            "hpf" => Self::Hpf,
            "epf" => Self::Epf,
            "mpf" => Self::Mpf,
            "spf" => Self::Spf,
            "efa" => Self::Efa,
            "hea" => Self::Hea,
            "fnt" => Self::Font,
            "lft" => Self::Lft,
            "map" => Self::Map,
            "mp3" | "mus" => Self::Mp3,
            _ => return None,
        })
    }

    /// The format of a file, by its name and then its contents. `None` if it is nothing that the game reads.
    pub fn of(path: &str, bytes: &[u8]) -> Option<Self> {
        let [folder, stem, extension] = split(path);
        let is_windows_bitmap =
            bytes.starts_with(b"BM") && bytes.get(2..6) == Some(&(bytes.len() as u32).to_le_bytes());
        match (Self::named(path), extension.as_str()) {
            (Some(Self::TileBank), _) if is_windows_bitmap => None,
            (Some(Self::Archive), _) if matches!(stem.as_str(), "album" | "worldmap") => {
                Archive::read(bytes).is_ok().then_some(Self::Archive)
            }
            (Some(format), _) => Some(format),
            (_, "tbl") => Some(Self::of_table(&stem, bytes)),
            (_, "txt") => Some(if Prefab::is_prefab(bytes) { Self::Prefab } else { Self::Text }),
            (_, "") if folder == "metafile" => Some(Self::Metafile),
            _ if binary_at(bytes).is_none() => Some(Self::Text),
            _ => is_zlib(bytes).then_some(Self::Metafile),
        }
    }

    fn of_table(stem: &str, bytes: &[u8]) -> Self {
        let prefix = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let is_numbered = prefix.len() < stem.len();
        let is_binary = bytes.contains(&0) && !bytes.contains(&b'\n') || binary_at(bytes).is_some();
        match prefix {
            "efct" | "mefc" | "emo" if is_numbered && (is_binary || bytes.is_empty()) => Self::Anchors,
            "mpt" | "mps" | "stc" | "sts" if is_numbered => Self::Cycles,
            "color" => Self::Dyes,
            "gndani" | "stcani" => Self::TileAnimations,
            "gndattr" => Self::Ground,
            "effect" => Self::Effects,
            _ if prefix.ends_with("pal") || prefix.starts_with("pal") && prefix.len() == 4 => Self::Palettes,
            _ if is_binary && bytes.len().is_multiple_of(4) => Self::Anchors,
            // An unknown name is given a format only if every line fits it.
            _ => [Self::Palettes, Self::Dyes, Self::Ground]
                .into_iter()
                .find(|format| {
                    let fits = AnyFile::read_as(*format, stem, bytes).is_ok_and(|file| file.warnings().is_empty());
                    fits && bytes.trim_ascii_start().first().is_some_and(|first| b"0123456789[".contains(first))
                })
                .unwrap_or(Self::Text),
        }
    }

    /// Its short name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Archive => "dat",
            Self::Pal => "pal",
            Self::TileBank => "tilebank",
            Self::Hpf => "hpf",
            Self::Epf => "epf",
            Self::Mpf => "mpf",
            Self::Spf => "spf",
            Self::Efa => "efa",
            Self::Hea => "hea",
            Self::Font => "fnt",
            Self::Lft => "lft",
            Self::Map => "map",
            Self::Sotp => "sotp",
            Self::Metafile => "meta",
            Self::Anchors => "tbl-anchors",
            Self::Palettes => "tbl-palette",
            Self::Cycles => "tbl-cycle",
            Self::TileAnimations => "tbl-anim",
            Self::Dyes => "tbl-dye",
            Self::Ground => "tbl-gndattr",
            Self::Effects => "tbl-effect",
            Self::Prefab => "control",
            Self::Text => "text",
            Self::Mp3 => "mp3",
        }
    }
}

/// Where `bytes` stop being text: at a zero that is not padding at the end, or among many control characters.
fn binary_at(bytes: &[u8]) -> Option<usize> {
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
        return None;
    }
    let body = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(bytes.len(), |last| last + 1)];
    let is_control = |byte: &u8| *byte < b' ' && !b"\t\n\x0c\r\x1a\x1b".contains(byte);
    let is_noisy = body.iter().filter(|byte| is_control(byte)).count() * 20 > body.len();
    body.iter().position(|byte| *byte == 0 || is_noisy && is_control(byte))
}

fn is_zlib(bytes: &[u8]) -> bool {
    matches!(*bytes, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]).is_multiple_of(31))
}

fn is_mp3(bytes: &[u8]) -> bool {
    let first = bytes.iter().position(|&byte| byte != 0).unwrap_or_default();
    bytes.starts_with(b"ID3") || bytes.starts_with(b"RIFF") || matches!(bytes[first..], [0xff, 0xe0..=0xfd, _, _, ..])
}

/// A decoded file of any format.
#[derive(Clone, Debug)]
pub enum AnyFile<'a> {
    /// `*.dat`.
    Archive(Archive<'a>),
    /// `*.pal`.
    Pal(Box<Pal>),
    /// `tilea.bmp`.
    TileBank(TileBank),
    /// `*.hpf`.
    Hpf(Hpf),
    /// `*.epf`.
    Epf(Epf),
    /// `*.mpf`.
    Mpf(Mpf),
    /// `*.spf`.
    Spf(Spf),
    /// `*.efa`.
    Efa(Efa),
    /// `*.hea`.
    Hea(Hea),
    /// `*.fnt`.
    Font(Font),
    /// `*.lft`.
    Lft(Lft),
    /// `*.map`, whose size the file does not give. All but the first cell is its surplus.
    Map(Map),
    /// `sotp.dat`.
    Sotp(Sotp),
    /// A file of `metafile/`.
    Metafile(Metafile),
    /// `efctNNN.tbl` and its kin.
    Anchors(Anchors),
    /// `*pal.tbl` and `pal?.tbl`.
    Palettes(PaletteTable),
    /// `mptNNNN.tbl` and `stcNNNN.tbl`.
    Cycles(CycleTable),
    /// `gndani.tbl` and `stcani.tbl`.
    TileAnimations(TileAnimationTable),
    /// `color*.tbl`.
    Dyes(DyeTable),
    /// `gndattr.tbl`.
    Ground(GroundTable),
    /// `effect.tbl`.
    Effects(EffectTable),
    /// A `.txt` file with controls.
    Prefab(Prefab),
    /// Any other text, which passes through.
    Text(&'a [u8]),
    /// `*.mp3` and `*.mus`, which pass through.
    Mp3(&'a [u8]),
}

impl<'a> AnyFile<'a> {
    /// Decodes a file, in the format that [`Format::of`] finds.
    pub fn read(path: &str, bytes: &'a [u8]) -> Result<(Format, Self), Problem> {
        let format = Format::of(path, bytes).ok_or_else(|| Problem::error("not in any format of Dark Ages"))?;
        Ok((format, Self::read_as(format, path, bytes)?))
    }

    fn read_as(format: Format, path: &str, bytes: &'a [u8]) -> Result<Self, Problem> {
        Ok(match format {
            Format::Archive => Self::Archive(Archive::read(bytes)?),
            Format::Pal => Self::Pal(Pal::read(bytes)?.into()),
            Format::TileBank => Self::TileBank(TileBank::read(bytes)?),
            Format::Hpf => Self::Hpf(Hpf::read(bytes)?),
            Format::Epf => Self::Epf(Epf::read(bytes)?),
            Format::Mpf => Self::Mpf(Mpf::read(bytes)?),
            Format::Spf => Self::Spf(Spf::read(bytes)?),
            Format::Efa => Self::Efa(Efa::read(bytes)?),
            Format::Hea => Self::Hea(Hea::read(bytes)?),
            Format::Font => Self::Font(Font::read(bytes, Script::of_file(&split(path)[1]))?),
            Format::Lft => Self::Lft(Lft::read(bytes)?),
            Format::Map if bytes.is_empty() || !bytes.len().is_multiple_of(CELL_BYTES) => {
                return Err(error_at(bytes.len(), format!("the file ends inside cell {}", bytes.len() / CELL_BYTES)));
            }
            Format::Map => Self::Map(Map::read(bytes, Size::new(1, 1))?),
            Format::Sotp => Self::Sotp(Sotp::read(bytes)),
            Format::Metafile => Self::Metafile(Metafile::read(bytes)?),
            Format::Anchors => Self::Anchors(Anchors::read(bytes)?),
            Format::Palettes => Self::Palettes(PaletteTable::read(bytes)?),
            Format::Cycles => Self::Cycles(CycleTable::read(bytes)?),
            Format::TileAnimations => Self::TileAnimations(TileAnimationTable::read(bytes)?),
            Format::Dyes => Self::Dyes(DyeTable::read(bytes)?),
            Format::Ground => Self::Ground(GroundTable::read(bytes)?),
            Format::Effects => Self::Effects(EffectTable::read(bytes)?),
            Format::Prefab => Self::Prefab(Prefab::read(bytes)?),
            Format::Text => match binary_at(bytes) {
                Some(offset) => return Err(error_at(offset, "not a text file: it holds control characters")),
                None => Self::Text(bytes),
            },
            Format::Mp3 => Self::Mp3(bytes),
        })
    }

    /// Encodes the file.
    pub fn write(&self) -> Result<Vec<u8>, Problem> {
        match self {
            Self::Archive(file) => file.write(),
            Self::Pal(file) => Ok(file.write()),
            Self::TileBank(file) => Ok(file.write()),
            Self::Hpf(file) => file.write(),
            Self::Epf(file) => file.write(),
            Self::Mpf(file) => file.write(),
            Self::Spf(file) => file.write(),
            Self::Efa(file) => file.write(),
            Self::Hea(file) => Ok(file.write()),
            Self::Font(file) => Ok(file.write()),
            Self::Lft(file) => file.write(),
            Self::Map(file) => Ok(file.write()),
            Self::Sotp(file) => Ok(file.write()),
            Self::Metafile(file) => file.write(),
            Self::Anchors(file) => file.write(),
            Self::Palettes(file) => file.write(),
            Self::Cycles(file) => file.write(),
            Self::TileAnimations(file) => file.write(),
            Self::Dyes(file) => file.write(),
            Self::Ground(file) => file.write(),
            Self::Effects(file) => file.write(),
            Self::Prefab(file) => file.write(),
            Self::Text(bytes) | Self::Mp3(bytes) => Ok(bytes.to_vec()),
        }
    }

    /// What was not understood when the file was read.
    pub fn warnings(&self) -> Vec<Problem> {
        let warnings = match self {
            Self::Mp3(bytes) if !is_mp3(bytes) => &[Problem::warning("starts with neither an MP3 tag nor a frame")],
            Self::Palettes(table) => table.warnings(),
            Self::Cycles(table) => table.warnings(),
            Self::TileAnimations(table) => table.warnings(),
            Self::Dyes(table) => table.warnings(),
            Self::Ground(table) => table.warnings(),
            Self::Effects(table) => table.warnings(),
            Self::Prefab(table) => table.warnings(),
            _ => &[],
        };
        warnings.to_vec()
    }
}
