//! The files that a document makes: showing them in the game, and saving them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::catalogue::loose_path;
use lanthorn_assets::store::{ASSET_LIMIT, Bytes};
use lanthorn_assets::{files, repaint};
use lanthorn_core::problem::Problem;

use super::{Encoded, Files, Origin, SpriteDocument, notes};
use crate::files::Contents;
use crate::sprite::{PaletteHome, SpriteGame};
use crate::{Outside, SaveRules};

/// A file as the document would have it.
#[derive(Clone, Debug)]
pub(super) struct Output {
    pub path: PathBuf,
    /// What the game reads it as.
    pub asset: Option<String>,
    pub contents: Contents,
}

impl Output {
    /// The file in `home` that overrides `asset`.
    pub(super) fn asset(home: &Path, asset: String, contents: Arc<[u8]>) -> Result<Self, Problem> {
        let path = match repaint::target_of(&asset) {
            Some((target, Some(_))) => loose_path(home, target).map(|it| it.join(&asset[target.len() + 1..])),
            _ => loose_path(home, &asset),
        };
        let path = path.ok_or_else(|| Problem::error("its name is not a plain path").about(&asset))?;
        Ok(Self { path, asset: Some(asset), contents: Some(contents) })
    }
}

/// What the game has been told to read in place of assets.
pub(super) struct Overlay {
    game: Rc<dyn SpriteGame>,
    laid: Files,
    /// The revision of the document that it shows.
    pub revision: Option<u64>,
    /// What has been saved, and stays until the store has seen that.
    pub settling: Files,
}

impl Overlay {
    pub(super) fn new(game: Rc<dyn SpriteGame>) -> Self {
        Self { game, laid: Files::new(), revision: None, settling: Files::new() }
    }

    pub(super) fn laid(&self) -> &Files {
        &self.laid
    }

    /// Returns what lay there before.
    pub(super) fn lay(&mut self, wanted: Files) -> Files {
        let assets = self.game.assets();
        self.laid.keys().filter(|asset| !wanted.contains_key(*asset)).for_each(|asset| assets.set_unsaved(asset, None));
        for (asset, contents) in wanted.iter().filter(|(asset, contents)| self.laid.get(*asset) != Some(contents)) {
            assets.set_unsaved(asset, Some(contents.to_vec().into()));
        }
        std::mem::replace(&mut self.laid, wanted)
    }
}

impl Drop for Overlay {
    fn drop(&mut self) {
        self.lay(Files::new());
    }
}

impl SpriteDocument {
    /// Has the game draw the unsaved work, until the document is dropped. It costs nothing if nothing has changed.
    ///
    /// Work that its format cannot hold leaves the game as it was, and is in [`Self::lint`].
    pub fn show(&mut self) {
        if self.overlay.revision.replace(self.revision) == Some(self.revision) {
            return;
        }
        let Ok(outputs) = self.asset_outputs() else { return };
        let mut wanted = self.overlay.settling.clone();
        for Output { path, asset, contents } in outputs {
            // From now on, a change to that file is a conflict. If it cannot be read, saving says so.
            self.files.track(&path).ok();
            wanted.extend(asset.zip(contents));
        }
        self.overlay.lay(wanted);
    }

    /// Every file that saving would change. `None` is a file that it would remove.
    pub fn unsaved_files(&self) -> Result<Vec<(PathBuf, Contents)>, Problem> {
        Ok(self.changes()?.into_iter().map(|output| (output.path, output.contents)).collect())
    }

    /// Writes the files that differ, and no others. After an error the work is all still here.
    ///
    /// Returns the files that it wrote.
    pub fn save(&mut self, rules: &SaveRules) -> Result<Vec<PathBuf>, Problem> {
        self.end();
        if let Outside::Conflict(files) = self.check_outside()? {
            let file = files.first().unwrap_or(&self.home);
            return Err(Problem::with_file(file, "was changed by another program; reload it or keep yours first"));
        }
        // A table that a sheet writes a row into may have been saved a moment ago.
        self.encoded.get_mut().clear();
        let changes = self.changes()?;
        let written =
            self.files.save(&Vec::from_iter(changes.iter().map(|it| (it.path.clone(), it.contents.clone()))), rules)?;
        self.overlay.settling.extend(changes.into_iter().filter_map(|it| it.asset.zip(it.contents)));
        (self.saved, self.is_stored) = (self.history.now().clone(), true);
        self.given.clear();
        self.revision += 1;
        self.show();
        self.note_store();
        Ok(written)
    }

    /// The outputs that differ from what is there.
    pub(super) fn changes(&self) -> Result<Vec<Output>, Problem> {
        let (now, mut outputs) = (self.history.now(), self.asset_outputs()?);
        for (number, sheet) in self.sheets.iter().enumerate() {
            if self.is_unsaved(number) || now.links[number] != self.saved.links[number] {
                outputs.push(notes::output(
                    &self.home,
                    &self.origin,
                    sheet,
                    &now.sprites[number],
                    now.links[number].as_ref(),
                )?);
            }
        }
        outputs.retain(|Output { path, asset, contents }| match asset.as_ref().filter(|_| !path.exists()) {
            Some(asset) => self.beneath(asset).as_deref() != contents.as_deref(),
            None => files::read(path, ASSET_LIMIT).ok().as_deref() != contents.as_deref(),
        });
        Ok(outputs)
    }

    /// The files of whatever has changed since the last save.
    pub(super) fn asset_outputs(&self) -> Result<Vec<Output>, Problem> {
        let (now, mut outputs) = (self.history.now(), Vec::new());
        for (asset, contents) in
            self.first.iter().filter(|(asset, _)| !now.files.contains_key(*asset)).chain(&now.files)
        {
            if !self.is_stored || now.files.get(asset) != self.saved.files.get(asset) {
                outputs.push(Output::asset(&self.home, asset.clone(), Arc::clone(contents))?);
            }
        }
        let mut palettes = BTreeMap::new();
        for number in (0..self.sheets.len()).filter(|number| self.is_unsaved(*number)) {
            outputs.extend(self.encode(number)?);
            let saved = || self.saved.sprites[number].frames.iter().flat_map(|frame| &frame.palette);
            for palette in now.sprites[number].frames.iter().flat_map(|frame| &frame.palette) {
                if let PaletteHome::File(asset) = &palette.home
                    && !saved().any(|saved| saved == palette)
                {
                    palettes.insert(asset, &palette.colors);
                }
            }
        }
        for (asset, colors) in palettes {
            outputs.push(Output::asset(&self.home, asset.clone(), self.game.write_palette(asset, colors)?.into())?);
        }
        Ok(BTreeMap::from_iter(outputs.into_iter().map(|output| (output.path.clone(), output))).into_values().collect())
    }

    pub(super) fn encode(&self, number: usize) -> Encoded {
        let (sheet, sprite) = (&self.sheets[number], &self.history.now().sprites[number]);
        if let Some((_, files)) = self.encoded.borrow().get(&number).filter(|(known, _)| known == sprite) {
            return files.clone();
        }
        let output = |(asset, bytes): (String, Vec<u8>)| match &self.origin {
            Origin::File(file) => {
                Ok(Output { path: file.clone(), asset: self.asset_of(file), contents: Some(bytes.into()) })
            }
            Origin::Asset { .. } => Output::asset(&self.home, asset, bytes.into()),
        };
        let files = sheet.file.write(sprite).and_then(|files| files.into_iter().map(output).collect());
        let files: Encoded = files.map_err(|problem| problem.about(&sheet.key));
        self.encoded.borrow_mut().insert(number, (sprite.clone(), files.clone()));
        files
    }

    /// An asset as the layers have it, without unsaved work.
    pub(super) fn beneath(&self, asset: &str) -> Option<Bytes> {
        self.game.assets().store().read_below(asset, 0..u64::MAX, Some(usize::MAX)).ok()
    }

    pub(super) fn is_unsaved(&self, sheet: usize) -> bool {
        !self.is_stored || self.history.now().sprites[sheet] != self.saved.sprites[sheet]
    }

    /// What the game reads a file as, if that is in the project and overrides or repaints an asset.
    fn asset_of(&self, file: &Path) -> Option<String> {
        let name = file.strip_prefix(&self.home).ok()?.to_str()?.to_lowercase().replace('\\', "/");
        let target = repaint::target_of(&name).map_or(name.as_str(), |(target, _)| target);
        let asset = self.game.catalogue().home_of(target);
        file.to_str()?.starts_with(loose_path(&self.home, &asset)?.to_str()?).then(|| asset + &name[target.len()..])
    }
}
