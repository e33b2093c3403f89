use std::fmt;
use std::fs::{self, File};
use std::io::Read as _;
use std::path::Path;
use std::time::Duration;

use lanthorn_core::problem::{Problem, Problems};
use serde::{Deserialize, Serialize};

use crate::cache::{Assets, Loader, Request};
use crate::files::{self, Versioned};
use crate::store::{Access, ArchiveEntry, ArchiveFormat, Folder, Store};

/// An archive of lines such as `name=contents`.
const LINES: ArchiveFormat = ArchiveFormat { extension: ".dat", index: index_lines, names: &[], packs: &[] };

fn index_lines(file: &mut File) -> Result<Vec<ArchiveEntry>, Problem> {
    let mut text = String::new();
    file.read_to_string(&mut text).unwrap();
    let entry = |line: &str| {
        let (name, contents) = line.split_once('=').ok_or_else(|| Problem::error("not an archive"))?;
        let start = (contents.as_ptr() as usize - text.as_ptr() as usize) as u64;
        Ok(ArchiveEntry { name: name.to_owned(), range: start..start + contents.len() as u64 })
    };
    text.lines().map(entry).collect()
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Text(&'static str);

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Request for Text {
    type Asset = String;
    const KIND: &'static str = "text";

    /// `a+b` is asset `a` followed by asset `b`.
    fn load(&self, loader: &mut Loader<'_>) -> Result<String, Problem> {
        match self.0.split_once('+') {
            Some((a, b)) => Ok(format!("{}{}", loader.get(&Text(a))?, loader.get(&Text(b))?)),
            None => loader.parse(self.0, |bytes| Ok(String::from_utf8_lossy(bytes).into_owned())),
        }
    }

    fn bytes(text: &String) -> usize {
        text.len() * 1000
    }
}

fn folder(root: &Path, access: Access, contents: &[(&str, &str)]) -> Folder {
    contents.iter().for_each(|(name, text)| files::write(&root.join(name), text.as_bytes()).unwrap());
    Folder { root: root.to_owned(), access }
}

fn text(assets: &Assets, path: &'static str) -> Option<String> {
    assets.get(&Text(path)).as_deref().cloned()
}

fn messages(problems: &Problems) -> Vec<String> {
    problems.list().iter().map(|reported| reported.problem.to_string()).collect()
}

#[test]
fn later_layers_win_in_any_letter_case_and_a_folder_acts_as_an_archive() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layers = [
        folder(&temp.path().join("install"), Access::Mapped, &[("Legend.DAT", "A.pal=one\nb.pal=two\na.pal=twin")]),
        folder(&temp.path().join("project"), Access::Watched, &[("LEGEND/B.PAL", "mine"), ("legend/c.pal", "new")]),
    ];
    let store = Store::open(&layers, LINES, &problems).unwrap();
    assert_eq!(Vec::from_iter(store.names_in("legend.dat").unwrap()), ["a.pal", "b.pal", "c.pal"]);
    assert_eq!(&*store.read_part("legend.dat/a.pal", 1..99).unwrap(), b"ne");

    let assets = Assets::new(store, usize::MAX, &problems);
    assert_eq!(text(&assets, "legend.dat/a.pal+Legend.dat/b.pal").unwrap(), "onemine");
    assert_eq!(messages(&problems), [""; 0]);
}

#[test]
fn what_is_missing_or_broken_is_reported_once() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Watched, &[("good.dat", "a=1"), ("bad.dat", "junk")]);
    let assets = Assets::new(Store::open(&[layer], LINES, &problems).unwrap(), usize::MAX, &problems);
    for path in ["good.dat/b", "good.dat/b", "gone.dat/a", "gone.dat/b", "bad.dat/a"] {
        assert_eq!(text(&assets, path), None);
    }
    let broken = format!("{}: not an archive", temp.path().join("bad.dat").display());
    assert_eq!(
        messages(&problems),
        ["good.dat/b: not in any data folder", "gone.dat: not in any data folder", &broken]
    );
}

#[test]
fn a_changed_file_invalidates_exactly_what_was_read_from_it() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Watched, &[("one.dat", "a=1"), ("two.dat", "b=2")]);
    let assets = Assets::new(Store::open(&[layer], LINES, &problems).unwrap(), usize::MAX, &problems);
    assert_eq!(text(&assets, "one.dat/a+two.dat/b").unwrap(), "12");
    assert_eq!(text(&assets, "one.dat/c"), None);

    fs::write(temp.path().join("one.dat"), "c=3\na=9").unwrap();
    for _ in 0..3000 {
        assets.end_frame();
        if assets.entries().len() < 4 && !assets.store().is_changing() {
            break;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(Vec::from_iter(assets.entries().into_iter().map(|entry| entry.name)), ["two.dat/b"]);
    assert_eq!(text(&assets, "one.dat/a+two.dat/b").unwrap(), "92");
    assert_eq!(text(&assets, "one.dat/c").unwrap(), "3");
    assert_eq!(messages(&problems), [""; 0]);
}

#[test]
fn an_archive_cut_short_under_a_watched_layer_is_a_problem_and_no_crash() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Watched, &[("one.dat", "a=12345")]);
    let store = Store::open(&[layer], LINES, &problems).unwrap();
    assert!(store.contains("one.dat/a"));
    fs::write(temp.path().join("one.dat"), "").unwrap();
    assert_eq!(store.read("one.dat/a").err().unwrap().cause, "the file ends too early");
}

#[test]
fn the_least_recently_used_entries_go_when_the_budget_is_passed() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Mapped, &[("a", "12345"), ("b", "12345"), ("c", "12345")]);
    let assets = Assets::new(Store::open(&[layer], LINES, &problems).unwrap(), 14_000, &problems);
    for name in ["a", "b", "a", "c"] {
        text(&assets, name);
        assets.end_frame();
    }
    assert_eq!(Vec::from_iter(assets.entries().into_iter().map(|entry| entry.name)), ["a", "c"]);
    assert!(assets.bytes() <= assets.budget());
}

#[test]
fn a_pinned_entry_stays_over_the_budget_and_through_a_change_of_layers() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Mapped, &[("a", "12345"), ("b", "12345"), ("c", "12345")]);
    let assets = Assets::new(Store::open(&[layer], LINES, &problems).unwrap(), 14_000, &problems);
    text(&assets, "a");
    assets.pin(assets.entries()[0].id, true);
    assets.set_layer_enabled(0, true);
    for name in ["a", "b", "c"] {
        text(&assets, name);
        assets.end_frame();
    }
    assert_eq!(Vec::from_iter(assets.entries().into_iter().map(|entry| entry.name)), ["a", "c"]);
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Note {
    version: u32,
    text: String,
}

impl Versioned for Note {
    const VERSION: u32 = 1;
}

#[test]
fn a_versioned_file_reads_however_it_was_saved_and_errors_name_the_place() {
    let temp = tempfile::tempdir().unwrap();
    let path = temp.path().join("note.ron");
    let load = |bytes: &[u8]| fs::write(&path, bytes).map(|()| Note::load(&path)).unwrap();
    let note = Note { version: 1, text: "등불".into() };
    let source = "\u{feff}(\r\n\tversion: 1, \r\n text: \"등불\")";

    assert_eq!(load(source.as_bytes()).unwrap(), note);
    assert_eq!(load(&Vec::from_iter(source.encode_utf16().flat_map(u16::to_le_bytes))).unwrap(), note);
    assert!(load(b"(version: 2, words: [])").unwrap_err().cause.contains("newer Lanthorn"));
    assert_eq!(load(b"\r\n").unwrap_err().cause, "the file is empty");
    let cut = load(b"(\nversion: 1,\ntext: ").unwrap_err().to_string();
    assert!(cut.contains("note.ron: line 3"), "{cut}");

    note.save(&path).unwrap();
    assert_eq!(Note::load(&path).unwrap(), note);
}

#[test]
fn a_name_is_plain_only_if_it_stays_in_its_folder_on_every_system() {
    for name in ["", "..", ". .", "../a", "a/b", "a\\b", "C:a", "a\0", "nul", "Con.epf", "COM1 .tbl"] {
        assert!(!files::is_plain_name(name), "{name}");
    }
    assert!(["a..b", "console.txt", "com10", "등불.epf"].into_iter().all(files::is_plain_name));
}

#[test]
fn two_names_that_differ_only_by_case_are_a_warning() {
    let (temp, problems) = (tempfile::tempdir().unwrap(), Problems::default());
    let layer = folder(temp.path(), Access::Mapped, &[("a.pal", "one"), ("A.PAL", "two")]);
    let store = Store::open(&[layer], LINES, &problems).unwrap();
    assert_eq!(&*store.read("A.pal").unwrap(), b"two");
    // Where the file system ignores case, the second was saved over the first.
    let twins = files::list(temp.path()).unwrap().len() - 1;
    assert_eq!(messages(&problems).iter().filter(|it| it.contains("only letter case tells it from")).count(), twins);
}

#[test]
fn a_save_whose_rename_fails_explains_keeps_what_was_there_and_can_be_repeated() {
    let temp = tempfile::tempdir().unwrap();
    let (taken, inside) = (temp.path().join("a.map"), temp.path().join("a.map/kept"));
    files::write(&inside, b"old").unwrap();
    // No system renames a file over a folder that has something in it.
    assert!(files::write(&taken, b"new").unwrap_err().to_string().contains("a.map: cannot be written: "));
    assert_eq!(fs::read(inside).unwrap(), b"old");
    assert_eq!(files::list(temp.path()).unwrap(), [taken.as_path()]);

    fs::remove_dir_all(&taken).unwrap();
    files::write(&taken, b"new").unwrap();
    assert_eq!(fs::read(taken).unwrap(), b"new");
}

#[test]
fn a_rename_that_fails_at_first_is_tried_again() {
    let temp = tempfile::tempdir().unwrap();
    let (taken, new) = (temp.path().join("a.map"), tempfile::NamedTempFile::new_in(&temp).unwrap());
    files::write(&taken.join("kept"), b"old").unwrap();
    fs::write(&new, b"new").unwrap();
    files::rename_patiently(new.into_temp_path(), &taken, |_| fs::remove_dir_all(&taken).unwrap()).unwrap();
    assert_eq!(fs::read(taken).unwrap(), b"new");
}

#[test]
#[cfg(unix)]
fn a_replaced_file_keeps_its_permissions_and_a_new_one_has_the_usual_ones() {
    use std::os::unix::fs::PermissionsExt as _;
    let temp = tempfile::tempdir().unwrap();
    let [ours, usual] = ["ours", "usual"].map(|name| temp.path().join(name));
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    files::write(&ours, b"old").unwrap();
    fs::write(&usual, b"old").unwrap();
    assert_eq!(mode(&ours), mode(&usual));
    fs::set_permissions(&ours, fs::Permissions::from_mode(0o750)).unwrap();
    files::write(&ours, b"new").unwrap();
    assert_eq!(mode(&ours), 0o750);
}

#[test]
fn lines_that_end_in_cr_alone_are_lines() {
    assert_eq!(files::text_of(b"// note\r(version: 1)\r").unwrap(), "// note\n(version: 1)\n");
    assert_eq!(files::text_of(b"a\r\nb").unwrap(), "a\r\nb");
}
