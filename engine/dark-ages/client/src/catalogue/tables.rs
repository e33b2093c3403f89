//! The game's tables as rows of text, to show and to edit.

use std::fmt::Display;
use std::str::FromStr;

use dark_ages_formats::any::AnyFile;
use dark_ages_formats::meta::{MetaGroup, MetaText};
use dark_ages_formats::table::{
    self, ColorCycle, Control, ControlImage, Dye, EffectSequence, GroundRule, PaletteRule, Sex, TileAnimation,
};
use dark_ages_formats::text;
use lanthorn_assets::catalogue::{Table, TableEdit};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_core::problem::Problem;

pub(super) fn table_of(file: &mut AnyFile<'_>) -> Option<Table> {
    grid_of(file).map(|grid| grid.table())
}

pub(super) fn edit(file: &mut AnyFile<'_>, edit: &TableEdit) -> Result<(), Problem> {
    grid_of(file).ok_or_else(|| Problem::error("not a table"))?.edit(edit)
}

fn grid_of<'a>(file: &'a mut AnyFile<'_>) -> Option<&'a mut dyn Grid> {
    Some(match file {
        AnyFile::Palettes(table) => table,
        AnyFile::Cycles(table) => table,
        AnyFile::TileAnimations(table) => table,
        AnyFile::Dyes(table) => table,
        AnyFile::Ground(table) => table,
        AnyFile::Effects(table) => table,
        AnyFile::Prefab(table) => table,
        AnyFile::Metafile(meta) => &mut meta.groups,
        AnyFile::Anchors(anchors) => &mut anchors.points,
        _ => return None,
    })
}

trait Grid {
    fn table(&self) -> Table;
    fn edit(&mut self, edit: &TableEdit) -> Result<(), Problem>;
}

/// The row that `edit` is about, as it is afterwards.
fn edited<R: Cells>(rows: &[R], edit: &TableEdit) -> Result<R, Problem> {
    let (TableEdit::Set { row, .. } | TableEdit::Duplicate(row) | TableEdit::Remove(row)) = *edit;
    let mut value = rows.get(row).cloned().ok_or_else(|| Problem::error(format!("has no row {row}")))?;
    if let TableEdit::Set { column, text, .. } = edit {
        let heading = R::COLUMNS.get(*column).ok_or_else(|| Problem::error(format!("has no column {column}")))?;
        value.set(*column, text.trim()).ok_or_else(|| Problem::error(format!("`{text}` will not do for {heading}")))?;
    }
    Ok(value)
}

impl<R: Cells + table::Row> Grid for table::Table<R> {
    fn table(&self) -> Table {
        Table { columns: R::COLUMNS, rows: self.rows().iter().map(R::cells).collect() }
    }

    fn edit(&mut self, edit: &TableEdit) -> Result<(), Problem> {
        let value = edited(self.rows(), edit)?;
        match *edit {
            TableEdit::Set { row, .. } => self.set(row, value),
            TableEdit::Duplicate(row) => self.insert(row + 1, value),
            TableEdit::Remove(row) => _ = self.remove(row),
        }
        Ok(())
    }
}

impl<R: Cells> Grid for Vec<R> {
    fn table(&self) -> Table {
        Table { columns: R::COLUMNS, rows: self.iter().map(R::cells).collect() }
    }

    fn edit(&mut self, edit: &TableEdit) -> Result<(), Problem> {
        let value = edited(self, edit)?;
        match *edit {
            TableEdit::Set { row, .. } => self[row] = value,
            TableEdit::Duplicate(row) => self.insert(row + 1, value),
            TableEdit::Remove(row) => _ = self.remove(row),
        }
        Ok(())
    }
}

trait Cells: Clone {
    const COLUMNS: &'static [&'static str];

    fn cells(&self) -> Vec<String>;

    /// `None` if `text` is nothing that the column can hold.
    fn set(&mut self, column: usize, text: &str) -> Option<()>;
}

fn spaced(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

fn each<T>(text: &str, parse: impl FnMut(&str) -> Option<T>) -> Option<Vec<T>> {
    text.split([' ', '\t', ',']).filter(|word| !word.is_empty()).map(parse).collect()
}

fn number<T: FromStr>(text: &str) -> Option<T> {
    text.parse().ok()
}

impl Cells for PaletteRule {
    const COLUMNS: &'static [&'static str] = &["first id", "last id", "palette", "sex"];

    fn cells(&self) -> Vec<String> {
        let sex = self.sex.map_or("", |sex| if sex == Sex::Male { "male" } else { "female" });
        vec![self.ids.start().to_string(), self.ids.end().to_string(), self.palette.to_string(), sex.into()]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        match column {
            0 => self.ids = number(text)?..=*self.ids.end(),
            1 => self.ids = *self.ids.start()..=number(text)?,
            2 => self.palette = number(text)?,
            _ => {
                let sexes = [("", None), ("male", Some(Sex::Male)), ("female", Some(Sex::Female))];
                self.sex = sexes.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1;
            }
        }
        Some(())
    }
}

impl Cells for ColorCycle {
    const COLUMNS: &'static [&'static str] = &["first index", "last index", "tenths of a second"];

    fn cells(&self) -> Vec<String> {
        vec![self.indexes.start().to_string(), self.indexes.end().to_string(), self.period.to_string()]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        match column {
            0 => self.indexes = number(text)?..=*self.indexes.end(),
            1 => self.indexes = *self.indexes.start()..=number(text)?,
            _ => self.period = number(text)?,
        }
        Some(())
    }
}

impl Cells for TileAnimation {
    const COLUMNS: &'static [&'static str] = &["tiles", "interval in ms"];

    fn cells(&self) -> Vec<String> {
        vec![spaced(&self.tiles), self.interval_ms.to_string()]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        match column {
            0 => self.tiles = each(text, number)?,
            _ => self.interval_ms = number(text)?,
        }
        Some(())
    }
}

impl Cells for Dye {
    const COLUMNS: &'static [&'static str] = &["dye", "colours"];

    fn cells(&self) -> Vec<String> {
        vec![
            self.id.to_string(),
            spaced(self.colors.iter().map(|Rgba { r, g, b, .. }| format!("{r:02x}{g:02x}{b:02x}"))),
        ]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        let color = |word: &str| u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 6).map(Rgba::hex);
        match column {
            0 => self.id = number(text)?,
            _ => self.colors = each(text, color)?,
        }
        Some(())
    }
}

impl Cells for GroundRule {
    const COLUMNS: &'static [&'static str] = &["red green blue alpha", "height", "tiles"];

    fn cells(&self) -> Vec<String> {
        let Rgba { r, g, b, a } = self.color;
        let tiles = self.tiles.iter().map(|tiles| match (tiles.start(), tiles.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        });
        vec![spaced([r, g, b, a]), self.height.to_string(), spaced(tiles)]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        let range = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            Some(number(first)?..=number(last)?)
        };
        match column {
            0 => self.color = each(text, number)?.try_into().ok().map(|[r, g, b, a]: [u8; 4]| Rgba::new(r, g, b, a))?,
            1 => self.height = number(text)?,
            _ => self.tiles = each(text, range)?,
        }
        Some(())
    }
}

impl Cells for EffectSequence {
    const COLUMNS: &'static [&'static str] = &["frames"];

    fn cells(&self) -> Vec<String> {
        vec![spaced(&self.frames)]
    }

    fn set(&mut self, _: usize, text: &str) -> Option<()> {
        self.frames = each(text, number)?;
        Some(())
    }
}

impl Cells for Control {
    const COLUMNS: &'static [&'static str] = &["name", "type", "left top right bottom", "images", "values", "colours"];

    fn cells(&self) -> Vec<String> {
        let Self { name, kind, rect: Rect { left, top, right, bottom }, images, values, colors, .. } = self;
        let images = spaced(images.iter().map(|ControlImage { file, frame }| format!("{file}/{frame}")));
        vec![name.clone(), kind.to_string(), spaced([left, top, right, bottom]), images, spaced(values), spaced(colors)]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        let image = |word: &str| {
            let (file, frame) = word.rsplit_once('/')?;
            Some(ControlImage { file: file.to_owned(), frame: number(frame)? })
        };
        match column {
            0 => self.name = text.to_owned(),
            1 => self.kind = number(text)?,
            2 => self.rect = each(text, number)?.try_into().ok().map(|[l, t, r, b]: [i32; 4]| Rect::new(l, t, r, b))?,
            3 => self.images = each(text, image)?,
            4 => self.values = each(text, number)?,
            _ => self.colors = each(text, number)?,
        }
        Some(())
    }
}

/// The values are a JSON list, since they can hold any separator.
impl Cells for MetaGroup {
    const COLUMNS: &'static [&'static str] = &["name", "values"];

    fn cells(&self) -> Vec<String> {
        let values: serde_json::Value = self.values.iter().map(|value| text::decode(&value.0)).collect();
        vec![text::decode(&self.name.0).into_owned(), values.to_string()]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        // A value that is not valid text keeps its bytes for as long as it is left as it was shown.
        let value = |shown: &String| {
            let unedited = self.values.iter().find(|old| text::decode(&old.0) == *shown);
            unedited.cloned().or_else(|| MetaText::new(shown).ok())
        };
        match column {
            0 => self.name = MetaText::new(text).ok()?,
            _ => {
                self.values =
                    serde_json::from_str::<Vec<String>>(text).ok()?.iter().map(value).collect::<Option<_>>()?
            }
        }
        Some(())
    }
}

impl Cells for Point {
    const COLUMNS: &'static [&'static str] = &["x", "y"];

    fn cells(&self) -> Vec<String> {
        vec![self.x.to_string(), self.y.to_string()]
    }

    fn set(&mut self, column: usize, text: &str) -> Option<()> {
        *if column == 0 { &mut self.x } else { &mut self.y } = number(text)?;
        Some(())
    }
}
