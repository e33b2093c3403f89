//! The three lists, as tables that can be edited.

use lanthorn_assets::catalogue::{Table, TableEdit};
use lanthorn_core::problem::Problem;

use super::kind::Kind;
use crate::formats::sheet::Sheet;
use crate::formats::{Partial, figures, fixtures, zones};

fn columns_of(kind: Kind) -> Result<&'static [&'static str], Problem> {
    match kind {
        Kind::Fixtures => Ok(fixtures::COLUMNS),
        Kind::Zones => Ok(zones::COLUMNS),
        Kind::Figures => Ok(figures::COLUMNS),
        _ => Err(Problem::error("is not a table")),
    }
}

/// How many rows can be read.
pub(super) fn check(kind: Kind, bytes: &[u8]) -> Result<Partial<usize>, Problem> {
    let (value, problems) = match kind {
        Kind::Zones => zones::Zones::read(bytes).map(|it| (it.value.0.len(), it.problems)),
        Kind::Figures => figures::read(bytes).map(|it| (it.value.len(), it.problems)),
        _ => fixtures::read(bytes).map(|it| (it.value.len(), it.problems)),
    }?;
    Ok(Partial { value, problems })
}

pub(super) fn table_of(kind: Kind, bytes: &[u8]) -> Result<Table, Problem> {
    let (columns, sheet) = columns_of(kind).and_then(|columns| Ok((columns, Sheet::read(bytes, columns)?)))?;
    let rows =
        sheet.records().map(|record| columns.iter().map(|it| record.text(it).unwrap_or_default().into()).collect());
    Ok(Table { columns, rows: rows.collect() })
}

pub(super) fn edit(kind: Kind, bytes: &[u8], edit: &TableEdit) -> Result<Vec<u8>, Problem> {
    let (columns, sheet) = columns_of(kind).and_then(|columns| Ok((columns, Sheet::read(bytes, columns)?)))?;
    let line_of =
        |row: usize| sheet.records().nth(row).map(|it| it.line()).ok_or_else(|| Problem::error("has no such row"));
    match edit {
        TableEdit::Duplicate(row) => sheet.with_copy(line_of(*row)?),
        TableEdit::Remove(row) => sheet.without(line_of(*row)?),
        TableEdit::Set { row, column, text } => {
            let name = columns.get(*column).ok_or_else(|| Problem::error("has no such column"))?;
            let (edited, before) = (sheet.with_cells(line_of(*row)?, &[(name, text.clone())])?, check(kind, bytes)?);
            let after = check(kind, &edited)?;
            let fresh =
                after.problems.into_iter().find(|it| after.value < before.value && !before.problems.contains(it));
            fresh.map_or(Ok(edited), |it| {
                Err(Problem { cause: it.cause.replace(", so the line is left out", ""), ..it })
            })
        }
    }
}
