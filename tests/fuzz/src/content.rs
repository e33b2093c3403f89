//! A server's content: Chaos-Server's JSON, and each sandbox's RON.

use std::path::PathBuf;

use dark_ages_sandbox::Content;
use dark_ages_sandbox::edit::{Folder, Instance, Unsaved};
use lanthorn_core::problem::Problems;

use crate::Target;
use crate::games::Title;
use crate::seeds::{Specimen, files_below};

/// A byte that chooses one of the sample's files, then what that file holds instead.
pub struct ServerFiles {
    folder: Folder,
    files: Vec<PathBuf>,
}

impl ServerFiles {
    pub fn new() -> Self {
        let folder = Folder::open(&Title::DarkAges.sample("content")).unwrap();
        let mut files = files_below(folder.root());
        files.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        Self { folder, files }
    }
}

impl Target for ServerFiles {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let place = self.files.iter().position(|path| path.file_name() == file.path.file_name());
        Vec::from_iter(place.map(|place| [&[place as u8], &*file.bytes].concat()))
    }

    fn feed(&self, input: &[u8]) {
        let Some((place, bytes)) = input.split_first() else { return };
        let (path, mut unsaved) = (&self.files[usize::from(*place) % self.files.len()], Unsaved::default());
        unsaved.insert(path, bytes);
        if crate::gets_slow_step(input) {
            _ = Content::load_unsaved(&unsaved, self.folder.root(), &Problems::default());
            self.folder.lint(&unsaved, None);
        }
        if let Ok(instance) = Instance::read(&unsaved, &path.with_file_name("instance.json"), &Problems::default()) {
            _ = instance.set_properties(&unsaved, &instance.properties);
            for row in instance.rows.iter().take(2) {
                _ = (instance.add(&unsaved, &row.feature), instance.change(&unsaved, row, &row.feature));
                _ = instance.remove(&unsaved, row.id);
            }
        }
    }
}

/// `sandbox.ron`, which each game reads in turn.
pub struct Settings;

impl Target for Settings {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        [file.if_like("sandbox.ron", ""), file.if_like("arena.ron", "")].concat()
    }

    fn feed(&self, input: &[u8]) {
        let folder = crate::own_folder("scratch");
        std::fs::create_dir_all(folder.join("MapData")).unwrap();
        crate::scratch_file("MapData/lod1.map", &[0; 6 * 25]);
        crate::scratch_file("sandbox.ron", input);
        _ = Content::load(&folder, Some("1"), &Problems::default());
        _ = ultima::sandbox::Content::open(&folder);
        _ = camelot::sandbox::Content::open(&folder);
    }
}
