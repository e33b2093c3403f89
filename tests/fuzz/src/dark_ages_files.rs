//! The files of Dark Ages, and Brigid's packs.

use std::io::{Cursor, Write as _};
use std::path::Path;
use std::rc::Rc;

use dark_ages_client::{ARCHIVES, DarkAgesCatalogue};
use dark_ages_formats::any::{AnyFile, Format};
use dark_ages_formats::archive::Index;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::{Catalogue as _, Formats as _, TableEdit};
use lanthorn_core::geometry::Rect;
use lanthorn_core::problem::Problems;
use zip::write::SimpleFileOptions;

use crate::Target;
use crate::games::Title;
use crate::seeds::{Specimen, name_and_bytes, named};

/// Of an archive's entries, only those up to this long are seeds.
const LONGEST_ENTRY: usize = 3000;

/// A file's name on a line, then the file.
pub struct DarkAgesFiles {
    /// How the names of the formats begin that it is seeded with.
    formats: &'static [&'static str],
    assets: Rc<Assets>,
}

impl DarkAgesFiles {
    pub fn of(formats: &'static [&'static str]) -> Self {
        Self { formats, assets: Title::DarkAges.assets() }
    }

    fn seed(&self, path: &str, bytes: &[u8]) -> Option<Vec<u8>> {
        let format = Format::of(path, bytes)?.name();
        self.formats.iter().any(|wanted| format.starts_with(wanted)).then(|| named(path, bytes))
    }
}

impl Target for DarkAgesFiles {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let name = file.name();
        if !file.path.iter().any(|part| part == "dark-ages")
            || [".rs", ".json", ".jsonl"].iter().any(|it| name.ends_with(it))
        {
            return Vec::new();
        }
        let entries = Index::read(&mut Cursor::new(&file.bytes)).map(|index| index.entries().to_vec());
        let entries = entries.unwrap_or_default().into_iter().filter_map(|entry| {
            let bytes = &file.bytes[entry.offset as usize..][..entry.size as usize];
            self.seed(&entry.name, bytes).filter(|_| bytes.len() <= LONGEST_ENTRY)
        });
        entries.take(20).chain(self.seed(&name, &file.bytes)).collect()
    }

    fn feed(&self, input: &[u8]) {
        let Some((path, bytes)) = name_and_bytes(input) else { return };
        let Ok((_, file)) = AnyFile::read(path, bytes) else { return };
        assert!(file.write().is_ok_and(|written| written == bytes), "it is not written back as it was");
        if let AnyFile::Hea(mask) = &file {
            mask.decode(Rect::new(-4, -4, 60, 60), &mut [0; 64 * 64]);
        }
        _ = DarkAgesCatalogue.describe(path, bytes);
        _ = DarkAgesCatalogue.edit_table(path, bytes, &TableEdit::Duplicate(0));
        _ = DarkAgesCatalogue.edit_table(path, bytes, &TableEdit::Remove(1));
        let loader = &mut self.assets.loader();
        let document = DarkAgesCatalogue.decode(loader, path, &bytes.to_vec().into());
        if let Some(art) = document.as_ref().ok().and_then(|it| it.art()).filter(|art| art.bytes() < 1 << 16) {
            art.preview();
            _ = DarkAgesCatalogue.encode(loader, path, art, Some(bytes));
        }
    }
}

/// The name of one picture on a line, then the manifest. They are zipped here, since the zip is not ours to fuzz.
pub struct Packs;

impl Target for Packs {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let kinds = [
            ("static_tiles", "floor00001.png"),
            ("static_tiles", "wall00020.png"),
            ("item_icons", "item00001.png"),
            ("ability_icons", "skill0001.png"),
            ("ui_sprite_overrides", "butt001.epf/0000.png"),
            ("sound_effects", "sfx_0001.mp3"),
            ("music", "music_0001.mp3"),
        ];
        let manifest = |kind| format!(r#"{{"schema_version":1,"pack_id":"a","content_type":"{kind}","covers":{{}}}}"#);
        let seeds = kinds.map(|(kind, name)| named(name, manifest(kind).as_bytes()));
        if file.path == Title::DarkAges.sample("lanthorn.ron") { seeds.into() } else { Vec::new() }
    }

    fn feed(&self, input: &[u8]) {
        let Some((name, manifest)) = name_and_bytes(input) else { return };
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for name in ["_manifest.json", name] {
            let options = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            let Ok(()) = zip.start_file(name, options) else { return };
            zip.write_all(manifest).unwrap();
        }
        let pack = zip.finish().unwrap().into_inner();
        for (path, _) in (ARCHIVES.pack_at(Path::new("a.datf")).unwrap().unpack)(&pack).unwrap_or_default() {
            assert!(!path.split('/').any(|part| part == ".."), "{path} leads out of its layer");
        }
        DarkAgesCatalogue.check_packs(&[crate::scratch_file("a.datf", &pack)], &Problems::default());
    }
}
