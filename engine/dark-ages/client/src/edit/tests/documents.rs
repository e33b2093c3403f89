use std::io::{BufRead as _, BufReader};
use std::process::{Command, Stdio};

use dark_ages_formats::sotp::Sotp;
use dark_ages_protocol::Dialect;
use dark_ages_protocol::link::{Link, LinkOptions, LinkStatus};
use dark_ages_sandbox::{Content, Options, Sandbox};
use lanthorn_assets::files;
use lanthorn_core::clock::Clock;
use lanthorn_core::journal::Journal;
use lanthorn_core::problem::Problems;

use super::*;

fn random_edit(document: &mut MapDocument, rng: &mut fastrand::Rng, desk: &Desk) {
    let map = document.map().clone();
    let [a, b, c] = [(); 3].map(|()| at(rng.i32(-3..40), rng.i32(-3..25)));
    let (cells, layer, all) = (Selection::rect(a, b), rng.usize(..3), LayerSet::ALL);
    let stamp = if rng.bool() { Stamp::tile(layer, rng.u32(..65536)) } else { Stamp::copy(&map, &cells, all) };
    let patch = match rng.u8(..11) {
        0 => tools::brush(&stamp, c),
        1 => tools::line(&stamp, a, c),
        2 => tools::cover(&stamp, &Selection::connected(&map, layer, c)),
        3 => tools::scatter(&stamp, &Selection::outline(a, c), 1),
        4 => tools::erase(&map, &cells, LayerSet::only(layer)),
        5 => tools::shift(&map, &cells, all, c - a),
        6 => tools::replace(&map, all, map.tile(layer, c), 9),
        7 => return document.locked.set(layer, rng.bool()),
        8 => return document.set_map("Resize", map.resized(Size::new(rng.u32(1..40), 20), a - b).unwrap()).unwrap(),
        9 => return document.set_files("Warp", vec![(desk.path("reactors.json"), vec![rng.u8(..3)])]).unwrap(),
        _ => return document.go_to(document.done().saturating_sub(1)),
    };
    document.apply("Tool", &patch);
}

#[test]
fn any_run_of_edits_undone_saves_the_original_bytes_and_redone_the_edited_ones() {
    for seed in 0..25 {
        let (desk, mut rng) = (Desk::new(), fastrand::Rng::with_seed(seed));
        let mut document = desk.open();
        for _ in 0..40 {
            document.begin();
            (0..rng.u8(1..4)).for_each(|_| random_edit(&mut document, &mut rng, &desk));
            if rng.u8(..8) == 0 { document.cancel() } else { document.end() }
        }
        let saved = |document: &mut MapDocument| {
            document.save(&desk.rules).unwrap();
            assert!(!document.is_dirty());
            (desk.read("maps/lod7.map"), fs::read(desk.path("reactors.json")).ok())
        };
        let (edited, done) = (saved(&mut document), document.done());
        assert_ne!(edited.0, desk.original);
        while document.undo() {}
        assert_eq!(saved(&mut document), (desk.original.clone(), None), "seed {seed}");
        (0..done).for_each(|_| assert!(document.redo()));
        assert_eq!(saved(&mut document), edited, "seed {seed}");
    }
}

#[test]
fn saving_changes_only_the_edited_bytes_and_keeps_ten_backups() {
    let desk = Desk::new();
    let mut document = desk.open();
    for id in 100..112 {
        dab(&mut document, id);
        document.save(&desk.rules).unwrap();
    }
    assert_eq!(desk.read("maps/lod7.map"), [&[111, 0], &desk.original[2..]].concat());
    let backups = files::list(&files::list(&desk.rules.backups).unwrap()[0]).unwrap();
    assert_eq!(Vec::from_iter(backups.iter().map(|file| fs::read(file).unwrap()[0])), Vec::from_iter(101..111));
}

#[test]
fn the_install_and_a_read_only_place_are_refused_and_the_work_is_kept() {
    let desk = Desk::new();
    let mut document = desk.open();
    dab(&mut document, 77);
    let refusal = document.save_as(&desk.path("maps/../install/maps/lod7.map"), &desk.rules).unwrap_err();
    assert!(refusal.cause.contains("part of the install"), "{refusal}");

    let locked = desk.path(if cfg!(unix) { "maps" } else { "maps/lod7.map" });
    let (before, mut read_only) = (locked.metadata().unwrap().permissions(), locked.metadata().unwrap().permissions());
    read_only.set_readonly(true);
    fs::set_permissions(&locked, read_only).unwrap();
    assert!(document.save(&desk.rules).unwrap_err().cause.contains("read-only"));
    fs::set_permissions(&locked, before).unwrap();

    assert!(document.is_dirty() && document.path() == desk.path("maps/lod7.map"));
    document.save_as(&desk.path("lod8.map"), &desk.rules).unwrap();
    assert_eq!((desk.read("lod8.map")[0], desk.read("maps/lod7.map")), (77, desk.original.clone()));
}

#[test]
fn an_outside_change_reloads_a_clean_document_and_is_a_question_for_a_dirty_one() {
    let desk = Desk::new();
    let change = |id: u8| desk.write("maps/lod7.map", &[&[id, 0], &desk.original[2..]].concat());
    let mut document = desk.open();
    assert_eq!(document.check_outside().unwrap(), Outside::Unchanged);
    change(50);
    assert_eq!((document.check_outside().unwrap(), document.map().tile(0, Point::ZERO)), (Outside::Reloaded, 50));

    dab(&mut document, 77);
    assert_eq!(document.file(&desk.path("only-read.json")).unwrap(), None);
    desk.write("only-read.json", b"[]");
    change(51);
    assert_eq!(document.check_outside().unwrap(), Outside::Conflict(vec![desk.path("maps/lod7.map")]));
    assert_eq!(document.file(&desk.path("only-read.json")).unwrap().as_deref(), Some(&b"[]"[..]));
    assert!(document.save(&desk.rules).is_err());
    document.keep_mine();
    document.save(&desk.rules).unwrap();
    assert_eq!((document.check_outside().unwrap(), desk.read("maps/lod7.map")[0]), (Outside::Unchanged, 77));

    desk.write("maps/lod7.map", b"half");
    assert!(matches!(document.check_outside().unwrap(), Outside::Conflict(_)) && document.reload().is_err());
    assert_eq!(document.map().tile(0, Point::ZERO), 77);
}

#[test]
fn unsaved_work_is_offered_once_its_program_has_ended() {
    let desk = Desk::new();
    let (mut document, folder) = (desk.open(), desk.path("recovery"));
    document.set_map("Resize", document.map().resized(Size::new(9, 9), at(1, 1)).unwrap()).unwrap();
    document.paint_light(&desk.path("overrides"), &LightBrush::default(), at(0, 50), at(90, 80)).unwrap();
    document.keep_for_recovery(&folder).unwrap();
    assert!(recovery::list(&folder).is_empty(), "it is still open");
    let work = document.unsaved_files();
    drop(document);

    desk.write("maps/lod7.map", &vec![1; desk.original.len()]);
    let mut document = MapDocument::recover(desk.game.clone(), recovery::list(&folder)[0].as_ref().unwrap()).unwrap();
    assert_eq!((work.len(), document.unsaved_files()), (2, work));
    assert!(matches!(document.check_outside().unwrap(), Outside::Conflict(_)), "the map changed meanwhile");
    document.keep_mine();
    document.save(&desk.rules).unwrap();
    document.keep_for_recovery(&folder).unwrap();
    assert!(files::list(&folder).unwrap().is_empty() && desk.path("overrides/seo/000007.hea").exists());
}

#[test]
fn work_that_version_1_kept_is_recovered() {
    let desk = Desk::new();
    let fixture =
        include_str!("recovery-1.ron").replace("FOLDER", &desk.path("new").to_string_lossy().replace('\\', "/"));
    desk.write("recovery/a.ron", fixture.as_bytes());
    desk.write("recovery/b.ron", fixture.replace("version: 1", "version: 2").as_bytes());
    let found = recovery::list(&desk.path("recovery"));
    assert!(found[1].as_ref().unwrap_err().cause.contains("newer"));
    MapDocument::recover(desk.game.clone(), found[0].as_ref().unwrap()).unwrap().save(&desk.rules).unwrap();
    assert_eq!((desk.read("new/lod7.map"), desk.read("new/reactors.json")), (vec![1, 0, 2, 0, 3, 0], b"[]".to_vec()));
}

/// Runs itself again as the program to be killed, which saves the largest map over and over.
#[test]
fn a_program_killed_while_saving_leaves_a_whole_file() {
    const FOLDER: &str = "LANTHORN_TEST_SAVE_IN";
    let size = Size::new(255, 255);
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        let mut document = MapDocument::open(game_on(&folder.join("install")), &folder.join("big.map"), size).unwrap();
        let other = if document.map().tile(0, Point::ZERO) == 0x0101 { 2 } else { 1 };
        document.set_map("Fill", document.game().read(&vec![other; size.area() * 6], size).unwrap()).unwrap();
        let served = || Content::single_map(&folder.join("big.map"), &Problems::default()).unwrap();
        let options = Options { port: 0, dialect: Dialect::Chaos, clock: Clock::real(), seed: 1 };
        let sandbox = Sandbox::start(served(), Sotp::default(), options).unwrap();
        let options = LinkOptions { port: sandbox.address().port(), name: "Ann".into(), ..LinkOptions::default() };
        let link = Link::connect(Journal::new(Clock::real()), options, |_, _| {});
        while link.status() != LinkStatus::InWorld {
            assert!(matches!(link.status(), LinkStatus::Connecting | LinkStatus::LoggingIn | LinkStatus::InWorld));
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        for round in 0..2000 {
            document.go_to(round % 2);
            document.save(&SaveRules { backups: folder.join("backups"), ..SaveRules::default() }).unwrap();
            sandbox.console().serve(served());
            eprintln!("saved");
        }
        return;
    }
    let desk = Desk::new();
    desk.write("big.map", &vec![1; size.area() * 6]);
    for round in 0..12 {
        let mut saver = Command::new(std::env::current_exe().unwrap());
        saver.args(["a_program_killed_while_saving", "--nocapture"]).env(FOLDER, desk.folder.path());
        let mut saver = saver.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(saver.stderr.take().unwrap()).lines();
        assert_eq!(lines.nth(2).unwrap().unwrap(), "saved");
        std::thread::sleep(std::time::Duration::from_micros(round * 900));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let left = desk.read("big.map");
        assert!(left.len() == size.area() * 6 && left.iter().all(|byte| *byte == left[0]));
    }
}

/// `LANTHORN_MAPS` names a further folder of maps.
#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn real_maps_survive_open_and_save_byte_for_byte() {
    let (desk, more) = (Desk::new(), std::env::var_os("LANTHORN_MAPS").map(PathBuf::from));
    let folders = ["server-content/MapData", "install/data/maps"].map(|folder| corpus().join(folder));
    let maps = Vec::from_iter(folders.into_iter().chain(more).flat_map(|folder| files::list(&folder).unwrap()));
    for path in &maps {
        let size = dark_ages_sandbox::load_map(path, None, &Problems::default()).unwrap().size();
        let mut document = MapDocument::open(desk.game.clone(), path, size).unwrap();
        document.save_as(&desk.path("copy.map"), &desk.rules).unwrap();
        assert!(desk.read("copy.map") == fs::read(path).unwrap(), "{}", path.display());
        fs::remove_file(desk.path("copy.map")).unwrap();
    }
    println!("{} maps", maps.len());
    assert!(maps.len() >= 27);
}
