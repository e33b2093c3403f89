//! `zone.csv`: the scenery of a zone. A keep and a tree are each one line.

use lanthorn_core::problem::Problem;

use super::Partial;
use super::sheet::{Record, Sheet};
use crate::place::RegionPoint;

/// The file's name in a zone's folder.
pub const FILE: &str = "zone.csv";
/// The columns that are read. Any others are kept as they are.
pub const COLUMNS: &[&str] = &["glb", "x", "y", "z", "angle", "scale"];

/// One model in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    /// The name of its model's file.
    pub model: String,
    /// Where it stands.
    pub at: RegionPoint,
    /// Its turn in degrees, clockwise from above.
    pub angle: f32,
    /// Multiplies its size.
    pub scale: f32,
}

/// A fixture, and the line of the file that has it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    /// From 1.
    pub line: usize,
    /// The line as it stands in the file.
    pub source: String,
    /// What it says.
    pub fixture: Fixture,
}

/// The cells of a file, whose columns have been checked.
pub fn sheet(bytes: &[u8]) -> Result<Sheet, Problem> {
    let sheet = Sheet::read(bytes, COLUMNS)?;
    sheet.require(&COLUMNS[..4]).map(|()| sheet)
}

/// Every line that can be read.
pub fn read(bytes: &[u8]) -> Result<Partial<Vec<Listed>>, Problem> {
    Ok(sheet(bytes)?.gather(|record| {
        Ok(Listed { line: record.line(), source: record.source().to_owned(), fixture: fixture_in(record)? })
    }))
}

fn fixture_in(record: Record<'_>) -> Result<Fixture, String> {
    let model = record.text("glb").ok_or("`glb` is missing")?.into_owned();
    let at = RegionPoint::new(record.large_number("x")?, record.large_number("y")?, record.large_number("z")?);
    let (angle, scale) = (record.small_number("angle")?.unwrap_or(0.0), record.small_number("scale")?.unwrap_or(1.0));
    match (scale > 0.0 && scale <= 1000.0, at.units().abs().max_element() < 1e8) {
        (false, _) => Err(format!("`scale` is {scale}, and has to be above 0 and at most 1000")),
        (_, false) => Err(format!("{at} is far beyond any region")),
        _ => Ok(Fixture { model, at, angle, scale }),
    }
}

/// The file with `fixture` at `line`. Only the cells that differ are written.
pub fn with_changed(bytes: &[u8], line: usize, fixture: &Fixture) -> Result<Vec<u8>, Problem> {
    let sheet = sheet(bytes)?;
    let old = sheet.records().find(|record| record.line() == line).and_then(|record| fixture_in(record).ok());
    sheet.with_cells(line, &differing(&sheet, old.as_ref(), fixture))
}

/// The file with `fixture` added at its end, and the new line.
pub fn with_added(bytes: &[u8], fixture: &Fixture) -> Result<(Vec<u8>, usize), Problem> {
    let sheet = if bytes.is_empty() { sheet(format!("{}\n", COLUMNS.join(",")).as_bytes()) } else { sheet(bytes) }?;
    let mut cells = differing(&sheet, None, fixture);
    cells.retain(|(column, _)| sheet.require(&[column]).is_ok());
    sheet.with_row(&cells)
}

fn differing(sheet: &Sheet, old: Option<&Fixture>, new: &Fixture) -> Vec<(&'static str, String)> {
    let cells = |it: &Fixture| {
        let numbers = [it.at.x, it.at.y, it.at.z, it.angle, it.scale].map(|number| sheet.spell(number));
        Vec::from_iter(COLUMNS.iter().copied().zip([it.model.clone()].into_iter().chain(numbers)))
    };
    let old = old.map(cells).unwrap_or_default();
    cells(new).into_iter().filter(|cell| !old.contains(cell)).collect()
}
