//! Each character's own file: macros, friends, chants and the like.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use lanthorn_assets::files;
use lanthorn_core::input::{Action, Datum};
use lanthorn_core::problem::{Problem, Problems};
use serde::{Deserialize, Serialize};

use crate::world::Panel;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Kept {
    version: u32,
    /// Those that this release does not know are kept too.
    #[serde(default)]
    values: BTreeMap<String, Datum>,
}

#[derive(Default)]
pub(super) struct Keeper {
    pub folder: Option<PathBuf>,
    /// `None` if it could not be read, and so must not be written.
    file: Option<(PathBuf, Kept)>,
}

impl Keeper {
    /// The actions that put what was saved for `name` into the journal.
    pub(super) fn load(&mut self, name: &str, problems: &Problems) -> Vec<Action> {
        let path = self.folder.as_ref().map(|folder| folder.join(file_name(name)));
        self.file = path.and_then(|path| problems.ok(read(&path)).map(|kept| (path, kept)));
        let values = self.file.iter().flat_map(|(_, kept)| &kept.values);
        let set = |(name, value): (&String, &Datum)| Action::Set(Panel::KEPT.address(name), value.clone());
        values.map(set).collect()
    }

    /// Saves the file if `action` changes what it holds.
    pub(super) fn note(&mut self, action: &Action, problems: &Problems) {
        let Some((path, kept)) = &mut self.file else { return };
        match action {
            Action::Set(at, value) if at.panel == Panel::KEPT.0 => kept.values.insert(at.name.clone(), value.clone()),
            Action::Unset(at) if at.panel == Panel::KEPT.0 => kept.values.remove(&at.name),
            _ => return,
        };
        problems.ok(write(path, kept));
    }
}

/// The name comes from the server, so all but its letters and digits are spelled as numbers.
fn file_name(name: &str) -> String {
    let spell =
        |letter: char| if letter.is_alphanumeric() { letter.to_string() } else { format!("%{:x}", u32::from(letter)) };
    let file = name.to_lowercase().chars().map(spell).collect::<String>() + ".json";
    if files::is_plain_name(&file) { file } else { format!("_{file}") }
}

fn read(path: &Path) -> Result<Kept, Problem> {
    if !path.exists() {
        return Ok(Kept { version: VERSION, values: BTreeMap::new() });
    }
    let refusal =
        |cause: String| Problem::with_file(path, format!("{cause}; it is left as it is, and nothing is saved"));
    let kept: Kept = serde_json::from_str(&files::read_text(path)?).map_err(|error| refusal(error.to_string()))?;
    if kept.version > VERSION {
        Err(refusal(format!("version {} is newer than this program", kept.version)))
    } else {
        Ok(kept)
    }
}

fn write(path: &Path, kept: &Kept) -> Result<(), Problem> {
    files::write(path, &serde_json::to_vec_pretty(kept).map_err(|error| Problem::with_file(path, error))?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn no_name_that_a_server_gives_leads_out_of_the_folder() {
        assert_eq!(["Ann", "../a", "Con"].map(super::file_name), ["ann.json", "%2e%2e%2fa.json", "_con.json"]);
    }
}
