//! `figures.csv`: which file shows each model id of the packets.

use lanthorn_core::problem::Problem;

use super::Partial;
use super::sheet::Sheet;

/// The file's name in a data folder.
pub const FILE: &str = "figures.csv";
/// Its columns. `kind` is `character` or `object`, since the two are numbered apart.
pub const COLUMNS: &[&str] = &["kind", "model", "glb", "scale"];

/// A model as packets name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ModelId {
    /// That of an NPC or a player.
    Character(u16),
    /// That of an object or a door.
    Object(u16),
}

impl std::fmt::Display for ModelId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Character(number) => write!(f, "character {number}"),
            Self::Object(number) => write!(f, "object {number}"),
        }
    }
}

/// One line.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    /// What packets call it.
    pub id: ModelId,
    /// The name of its file.
    pub model: String,
    /// Multiplies its size.
    pub scale: f32,
}

/// Every line that can be read.
pub fn read(bytes: &[u8]) -> Result<Partial<Vec<Figure>>, Problem> {
    let sheet = Sheet::read(bytes, COLUMNS)?;
    sheet.require(&["model", "glb"])?;
    Ok(sheet.gather(|record| {
        let id = match record.text("kind").unwrap_or_default().to_lowercase().as_str() {
            "character" | "" => ModelId::Character(record.id("model")?),
            "object" => ModelId::Object(record.id("model")?),
            other => return Err(format!("`kind` is `{other}`, and not character or object")),
        };
        let scale = record.small_number("scale")?.unwrap_or(1.0);
        Ok(Figure { id, model: record.text("glb").ok_or("`glb` is missing")?.into_owned(), scale })
    }))
}
