//! Bug reports, recordings as tests, and animations.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Read as _, Write as _};
use std::path::Path;
use std::time::Duration;

use dark_ages_protocol::Dialect;
use dark_ages_protocol::client::Whisper;
use egui::Key;
use egui_kittest::kittest::NodeT as _;
use lanthorn_assets::interchange::PictureFormat;
use lanthorn_assets::png;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::image::Image;
use lanthorn_core::journal::{EventKind, Events, Packet, Sender};
use lanthorn_paint::CpuPainter;
use lanthorn_wire::capture::{self, Capture, Format, Secrets};
use tempfile::tempdir;

use crate::support::{Run, Server, Window, fixture, lanthorn};

const PASSWORD: &str = "tr0ub4dor";
const RIGHT: Point = Point::new(1, 0);
const DOWN: Point = Point::new(0, 1);

type Entries = BTreeMap<String, Vec<u8>>;

fn run(folder: &Path, line: &str) -> Run {
    lanthorn(folder, &Vec::from_iter(line.split(' ')))
}

fn unzip(path: &Path) -> Entries {
    let mut archive = zip::ZipArchive::new(fs::File::open(path).unwrap()).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut entry, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (entry.name().to_owned(), bytes)
    };
    (0..count).map(entry).collect()
}

fn zip_up(path: &Path, entries: &Entries) {
    let mut zip = zip::ZipWriter::new(fs::File::create(path).unwrap());
    for (name, bytes) in entries {
        zip.start_file(name.as_str(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

fn holds(entries: &Entries, text: &str) -> bool {
    entries.values().any(|bytes| bytes.windows(text.len()).any(|part| part.eq_ignore_ascii_case(text.as_bytes())))
}

fn frame(window: &Window) -> Image {
    CpuPainter::render(&window.scene())
}

fn picture_in(report: &Path) -> Image {
    png::decode(&unzip(report)["picture.png"]).unwrap().image()
}

fn say(window: &mut Window, line: &str) {
    window.press(Key::Enter);
    window.type_text(line);
    window.press(Key::Enter);
}

/// The buttons move down when the list of what the report holds arrives.
fn wait_for_review(window: &mut Window) {
    window.wait_for_text("About ");
}

/// With the report window open.
fn save(window: &mut Window, path: &Path) {
    window.fill("Path", path.to_str().unwrap());
    wait_for_review(window);
    window.click("Save");
    window.wait_for_text(&format!("Saved {}", path.display()));
}

fn open(config: &Path, report: &Path, data: &[&Path]) -> Window {
    let mut window = Window::start(config, |launch| {
        (launch.path, launch.overrides.data) = (Some(report.into()), data.iter().map(Into::into).collect());
    });
    window.wait_for_text("Showing ");
    window
}

#[test]
fn a_glitch_is_marked_afterwards_and_shared_without_the_password_or_private_talk() {
    let (config, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let (sandbox, report) = (Server::sandbox(config.path()), config.path().join("bug.lrep"));
    let mut window = Window::playing(config.path());
    window.connect(sandbox.port, "Ash", PASSWORD);
    window.wait_for_character("Ash");
    window.wait_for_world();
    say(&mut window, "for all to hear");
    let subject = window.harness.state().subject();
    let whisper = Packet::new(lanthorn_core::journal::Sender::Server, 0x0a, *b"\0\0\x11[Elm]: between us");
    subject.interceptors[0].inject(subject.view.conn, whisper).unwrap();
    window.press(Key::Enter);
    window.type_text("never sent");
    window.press(Key::Escape);
    window.walk(Key::ArrowRight, RIGHT);
    let (glitch, tile) = (window.harness.state().subject().view.time, window.tile("player"));
    window.walk(Key::ArrowDown, DOWN);

    window.press(Key::F8);
    window.type_text("The hat slid off");
    let earlier = egui::accesskit::ActionRequest {
        action: egui::accesskit::Action::SetValue,
        target_node: window.find("Moment to mark").accesskit_node().locate().0,
        target_tree: egui::accesskit::TreeId::ROOT,
        data: Some(egui::accesskit::ActionData::NumericValue(glitch.millis() as f64)),
    };
    window.harness.event(egui::Event::AccessKitActionRequest(earlier));
    window.until("the past is shown", |window| window.tile("player") == tile);
    wait_for_review(&mut window);
    let reviewed = |window: &Window| {
        ["Ash: for all to hear", "[Elm]: between us"].map(|line| window.texts().contains(&line.into()))
    };
    assert!(window.shows(&format!("127.0.0.1:{}", sandbox.port)));
    window.click("Private talk");
    window.until("the whisper is listed", |window| reviewed(window) == [true, true]);
    window.click("Chat");
    window.until("nothing is", |window| reviewed(window) == [false, false]);
    window.click("Chat");
    window.until("public talk alone is", |window| reviewed(window) == [true, false]);
    let with_whisper = frame(&window);
    save(&mut window, &report);
    window.click("Game picture");
    window.walk(Key::ArrowUp, Point::ZERO - DOWN);
    drop((window, sandbox));

    let entries = unzip(&report);
    assert!(holds(&entries, "for all to hear"));
    for secret in [PASSWORD, &hex::encode(PASSWORD), "between us", "never sent"] {
        assert!(!holds(&entries, secret), "{secret}");
    }
    // There is no frame to decrypt, and those that are made from it hold none either.
    run(config.path(), "packets convert bug.lrep frames.pcap --show-secrets").succeeded();
    for file in ["bug.lrep", "frames.pcap"] {
        let listed = run(config.path(), &format!("packets list {file} --json --show-secrets")).succeeded();
        let login = listed.rows().into_iter().find(|row| row["name"] == "Login").unwrap();
        assert_eq!((&login["fields"]["name"], &login["fields"]["password"]), (&"Ash".into(), &"".into()));
        assert!(!listed.out.contains(PASSWORD) && !listed.out.contains(&hex::encode(PASSWORD)));
    }

    let window = open(elsewhere.path(), &report, &[]);
    assert_eq!((window.tile("player"), window.problems()), (tile, vec![]));
    let marks = window.harness.state().subject().timeline.overview.marks().to_vec();
    assert_eq!(Vec::from_iter(marks.into_iter().map(|it| (it.time, it.label))), [(glitch, "The hat slid off".into())]);
    assert!(frame(&window) == picture_in(&report) && frame(&window) != with_whisper);
    assert!(window.shows("The report says: The hat slid off"));
    run(config.path(), "replay bug.lrep --png again.png").succeeded();
    assert!(png::load(&config.path().join("again.png")).unwrap() == picture_in(&report));
}

#[test]
fn a_report_outlasts_the_memory_of_the_map_brings_its_settings_and_names_other_art() {
    let (config, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let report = config.path().join("bug.lrep");
    fs::write(config.path().join("settings.ron"), r#"(version: 1, preferences: {"grid": true})"#).unwrap();
    let mut window = Window::playing(config.path());
    let subject = window.harness.state().subject();
    // Whispers, which the report leaves out again.
    let padding = EventKind::Packet(Packet::new(Sender::Client, Whisper::OPCODE, vec![0; Events::BUDGET / 3000]));
    let journal = subject.interceptors[0].journal();
    (0..4200).for_each(|_| _ = journal.record(subject.view.conn, padding.clone()));
    assert!(journal.events().resident_bytes() <= Events::BUDGET);
    window.walk(Key::ArrowRight, RIGHT);
    window.menu("File", "Report a Bug…");
    let seen = frame(&window);
    save(&mut window, &report);

    let mut window = Window::playing(elsewhere.path());
    window.drop_file(&report);
    window.wait_for_text("Showing bug.lrep");
    assert!(frame(&window) == seen && window.problems().is_empty());
    window.menu("File", "Close Capture");
    assert!(!window.scene().quads().any(|quad| format!("{:?}", quad.origin).contains("grid")));

    run(elsewhere.path(), "new other").succeeded();
    let info = run(config.path(), "report info bug.lrep").succeeded().rows().remove(0);
    let wall = info["assets"].as_object().unwrap().keys().find(|path| path.ends_with(".hpf")).unwrap();
    let layers = ["other/data", "other/overrides"].map(|folder| elsewhere.path().join(folder));
    run(elsewhere.path(), "archive extract other/data/ia.dat --out walls").succeeded();
    let is_another =
        |path: &std::path::PathBuf| path.extension().is_some_and(|it| it == "hpf") && !path.ends_with(&wall[7..]);
    let another = lanthorn_assets::files::list(&elsewhere.path().join("walls")).unwrap().into_iter().rfind(is_another);
    lanthorn_assets::files::write(&layers[1].join(wall.replace(".dat", "")), &fs::read(another.unwrap()).unwrap())
        .unwrap();
    let window = open(elsewhere.path(), &report, &[&layers[0], &layers[1]]);
    assert_eq!(window.problems(), [format!("{wall}: differs from the one that the report was made with")]);
    assert!(window.shows("1 asset not as in the report"));
}

/// Copies a report with one byte changed: the x of its last packet called `name`, whose index is returned.
fn move_east(report: &Path, name: &str, copy: &Path) -> usize {
    let (mut entries, protocol) = (unzip(report), Dialect::Chaos.protocol());
    let whole = capture::read(&entries["recording.lrec"], &*protocol, Secrets::Keep).unwrap();
    let is_named = |packet: &Packet| protocol.schemas().get(packet.sender, packet.opcode).unwrap().name() == name;
    let (index, _, packet) = whole.events.packets_from(0).filter(|(.., it)| is_named(it)).last().unwrap();
    let (mut body, mut events) = (packet.body.to_vec(), Vec::from_iter(whole.events.iter().map(|(_, it)| it.clone())));
    body[1] += 1;
    events[whole.events.event_of_packet(index).unwrap().0].kind =
        EventKind::Packet(Packet::new(packet.sender, packet.opcode, body));
    let (changed, mut recording) = (Capture { events: events.into_iter().collect(), ..Capture::default() }, Vec::new());
    changed.write(Format::Recording, &*protocol, Secrets::Keep, &mut recording).unwrap();
    entries.insert("recording.lrec".into(), recording);
    zip_up(copy, &entries);
    index
}

#[test]
fn a_walk_becomes_a_test_that_repeats_exactly_and_names_the_packet_that_was_changed() {
    let config = tempdir().unwrap();
    let (folder, report) = (config.path(), config.path().join("walk.lrep"));
    let mut window = Window::playing(folder);
    window.walk(Key::ArrowRight, RIGHT);
    window.walk(Key::ArrowDown, DOWN);
    let before = window.packets("Location").len();
    window.press(Key::F5);
    window.until("the refresh is answered", |window| window.packets("Location").len() > before);
    window.run_for(Duration::from_millis(500));
    for name in ["confirmed", "direction", "gold"] {
        window.fill("Search paths and values", &format!("player.{name}"));
        window.right_click(name);
        window.click("Expect This Value");
        wait_for_review(&mut window);
        window.click("Cancel");
    }
    window.press(Key::F8);
    wait_for_review(&mut window);
    window.click("Expect This Picture");
    window.click_with("Stop expecting player.gold");
    save(&mut window, &report);

    let runs = BTreeSet::from_iter((0..10).map(|_| run(folder, "verify walk.lrep --json").succeeded().out));
    let rows = crate::support::json_lines(runs.first().unwrap());
    let subjects = Vec::from_iter(rows.iter().map(|row| row["subject"].as_str().unwrap()));
    assert_eq!((runs.len(), subjects), (1, vec!["player.confirmed", "player.direction", "the picture"]));
    assert!(rows[2]["state_hash"].is_string() && rows[2]["frame_hash"].is_string());

    // The hero is shown again just after its Location, so there only the way to the picture differs.
    for (name, ending, is_seen) in
        [("Location", "4 passed, 2 failed\n", false), ("DisplayAisling", "5 passed, 1 failed\n", true)]
    {
        let index = move_east(&report, name, &folder.join("changed.lrep"));
        let Run { status, out, .. } = run(folder, "verify changed.lrep walk.lrep --out diffs");
        assert!(status == 1 && out.contains(&format!("(packet {index}, {name})")) && out.ends_with(ending), "{out}");
        let row = run(folder, "verify changed.lrep --json --out diffs").rows().remove(2);
        assert_eq!(row["first_difference"]["packet"], index);
        let difference = png::load(&folder.join(row["difference_image"].as_str().unwrap())).unwrap();
        assert_eq!(
            (difference.size(), difference.pixels().contains(&Rgba::hex(0xff00ff))),
            (Size::new(1920, 480), is_seen)
        );
    }

    run(folder, "report renew changed.lrep").succeeded();
    run(folder, "verify changed.lrep").succeeded();
}

#[test]
fn the_recorded_walks_still_go_as_they_did() {
    let reports = lanthorn_assets::files::list(&fixture("v1")).unwrap();
    let reports = Vec::from_iter(reports.iter().filter_map(|it| it.to_str()).filter(|it| it.ends_with(".lrep")));
    let checked = lanthorn(tempdir().unwrap().path(), &[&["verify"], &reports[..]].concat());
    assert!(checked.status == 0 && checked.out.starts_with("ok"), "{}{}", checked.out, checked.err);
}

#[test]
fn reports_are_made_and_given_expectations_from_the_command_line() {
    let folder = tempdir().unwrap();
    let run = |line| run(folder.path(), line);
    fs::copy(fixture("v1/walk.lrep"), folder.path().join("old.lrep")).unwrap();
    run("packets convert old.lrep walk.lrec").succeeded();
    run("report make walk.lrec --out new.lrep --say Odd --talk none").succeeded();
    assert_eq!(run("report info new.lrep").rows()[0]["sentence"], "Odd");
    run("verify new.lrep").refused(&["new.lrep: has no expectations"]);
    run("report expect new.lrep --state player.nose").refused(&["has nothing at `player.nose`"]);
    run("report expect new.lrep --picture --at 99:00").refused(&["before 99:00.000"]);

    run("report expect new.lrep --state map --state player.name=Nobody --state player.nose=null --picture").succeeded();
    let failed = run("verify new.lrep");
    assert!(
        failed.status == 1 && failed.out.contains(r#"player.name is "Wayfarer", expected "Nobody""#),
        "{}",
        failed.out
    );
    run("report expect new.lrep --remove 9").refused(&["has no expectation 9; it has 4"]);
    run("report expect new.lrep --remove 2").succeeded();
    assert!(run("verify new.lrep").succeeded().out.ends_with("3 passed, 0 failed\n"));
}

#[test]
fn a_report_that_is_cut_short_still_plays_and_its_entries_are_never_unpacked() {
    let root = tempdir().unwrap();
    let (folder, bytes) = (root.path().join("inside"), fs::read(fixture("v1/walk.lrep")).unwrap());
    lanthorn_assets::files::write(&folder.join("cut.lrep"), &bytes[..bytes.len() - 5000]).unwrap();
    let replayed = run(&folder, "replay cut.lrep");
    assert_eq!(replayed.rows()[0]["player"]["name"], "Wayfarer");
    replayed.refused(&["cut.lrep: picture.png is cut short or damaged"]);
    run(&folder, "report renew cut.lrep").refused(&["picture.png"]);

    let mut entries = unzip(&fixture("v1/walk.lrep"));
    entries.extend(["../escaped", "script.js"].map(|name| (name.to_owned(), b"text".to_vec())));
    zip_up(&folder.join("odd.lrep"), &entries);
    run(&folder, "verify odd.lrep").succeeded();
    assert_eq!([root.path(), &folder].map(|it| fs::read_dir(it).unwrap().count()), [1, 2]);
}

#[test]
fn a_stretch_is_exported_as_an_animation_whose_frames_are_the_game_s() {
    let config = tempdir().unwrap();
    let folder = config.path();
    fs::copy(fixture("v1/walk.lrep"), folder.join("walk.lrep")).unwrap();
    let frames =
        |name: &str| PictureFormat::of(name).unwrap().decode(&fs::read(folder.join(name)).unwrap()).unwrap().frames;
    run(folder, "replay walk.lrep --from 4 --to 0:06 --fps 4 --apng a.png --gif a.gif").succeeded();
    run(folder, "replay walk.lrep --at 5.75 --png last.png").succeeded();
    let (exact, reduced, last) = (frames("a.png"), frames("a.gif"), png::load(&folder.join("last.png")).unwrap());
    assert!((exact.len(), reduced.len()) == (8, 8) && exact[7].image() == last && exact[0].image() != last);
    let error = |(a, b): (&Rgba, &Rgba)| usize::from(a.g.abs_diff(b.g));
    assert!(reduced[7].image().pixels().iter().zip(last.pixels()).map(error).sum::<usize>() < 6 * last.size().area());
    run(folder, "replay walk.lrep --from 6 --to 4 --gif b.gif").refused(&["nothing from 0:06.000 to 0:04.000"]);

    let mut window = open(folder, &folder.join("walk.lrep"), &[]);
    for (name, scale, button) in [("never", "3x", "Cancel"), ("half", "Half", "")] {
        window.menu("File", "Export Animation…");
        window.click(scale);
        window.fill("Path", folder.join(name).to_str().unwrap());
        window.click("Export");
        if !button.is_empty() {
            window.click(button);
        }
    }
    window.wait_for_text("half.gif");
    assert_eq!(frames("half.gif")[0].image().size(), Size::new(320, 240));
    assert!(!folder.join("never.gif").exists());
}
