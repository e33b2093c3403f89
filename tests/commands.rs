//! The command line, on files that the tests make.

use std::fs;

use lanthorn_assets::png;
use serde_json::json;
use tempfile::tempdir;

use crate::support::{Window, lanthorn};

#[test]
fn an_archive_is_packed_listed_and_extracted() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::create_dir(path("in")).unwrap();
    for (name, contents) in [("in/b.PAL", "colours"), ("in/A.txt", ""), ("in/등불.txt", "light")] {
        fs::write(path(name), contents).unwrap();
    }
    lanthorn(folder.path(), &["archive", "pack", "in", "--out", "made.dat"]).succeeded();
    let rows = lanthorn(folder.path(), &["archive", "list", "made.dat", "--json"]).succeeded().rows();
    assert_eq!(
        rows,
        [
            json!({"name": "A.txt", "size": 0}),
            json!({"name": "b.PAL", "size": 7}),
            json!({"name": "등불.txt", "size": 5})
        ]
    );

    lanthorn(folder.path(), &["archive", "extract", "made.dat", "--out", "out"]).succeeded();
    lanthorn(folder.path(), &["archive", "pack", "out", "--out", "again.dat"]).succeeded();
    assert_eq!(fs::read(path("again.dat")).unwrap(), fs::read(path("made.dat")).unwrap());

    fs::write(path("in/much-too-long.txt"), "").unwrap();
    lanthorn(folder.path(), &["archive", "pack", "in", "--out", "made.dat"])
        .refused(&["much-too-long.txt", "12 bytes"]);
}

#[test]
fn extracting_stays_in_its_folder_keeps_repeated_names_and_goes_on_past_a_bad_entry() {
    use dark_ages_formats::archive::{Archive, Entry};

    let folder = tempdir().unwrap();
    let entries = [("../escape", "x"), ("twin", "first"), ("twin", "second")]
        .map(|(name, text)| Entry::new(name, text.as_bytes()));
    fs::write(folder.path().join("odd.dat"), Archive::new(entries.into()).write().unwrap()).unwrap();
    lanthorn(folder.path(), &["archive", "extract", "odd.dat", "--out", "out"])
        .refused(&["odd.dat/../escape", "repeats"]);

    let read = |name| fs::read_to_string(folder.path().join(name)).ok();
    assert_eq!(
        [read("escape"), read("out/twin"), read("out/repeat-2/twin")],
        [None, Some("first".into()), Some("second".into())]
    );
}

#[test]
fn bad_input_is_status_1_with_the_file_named_and_wrong_usage_is_status_2() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("junk"), [0xff; 41]).unwrap();
    let run = |arguments: &[&str]| lanthorn(folder.path(), arguments);
    run(&["archive", "list", "junk"]).refused(&["junk", "offset 0"]);
    run(&["archive", "list", "absent.dat"]).refused(&["absent.dat", "no such file"]);
    run(&["map", "render", "junk", "--out", "a.png"]).refused(&["junk", "41 bytes"]);
    run(&["map", "render", "junk", "--out", "a.png", "--size", "4000000000x9"]).refused(&["junk", "255"]);
    run(&["map", "render", "junk", "--out", "junk", "--size", "1x1"]).refused(&["replace the input"]);
    run(&["map", "render", "junk", "--out", "a.png", "--data", "nowhere"]).refused(&["nowhere"]);
    run(&["replay", "junk"]).refused(&["junk"]);
    run(&["sandbox", "--content", "."]).refused(&["MapData"]);
    run(&["sandbox", "--map", "atlantis"]).refused(&["atlantis", "village"]);
    for usage in [
        &["archive"][..],
        &["--game", "chess"],
        &["--dialect", "pig-latin"],
        &["map", "render", "a", "--out", "b", "--size", "9"],
    ] {
        assert_eq!(run(usage).status, 2, "{usage:?}");
    }
}

#[test]
fn a_new_project_is_never_written_over_and_its_map_renders_with_nothing_missing() {
    let folder = tempdir().unwrap();
    lanthorn(folder.path(), &["new", "."]).succeeded();
    lanthorn(folder.path(), &["new", "."]).refused(&["lanthorn.ron", "exists already"]);

    let run =
        lanthorn(folder.path(), &["map", "render", "content/MapData/lod1.map", "--out", "village.png"]).succeeded();
    let image = png::load(&folder.path().join("village.png")).unwrap();
    assert_eq!((run.err.as_str(), image.drawn_bounds()), ("", image.size().into()));
    assert!(image.size().width > 2000 && image.pixels()[0].a == 0);
}

#[test]
fn a_recording_made_in_play_replays_to_the_same_world_and_picture() {
    let folder = tempdir().unwrap();
    let mut window = Window::playing(folder.path());
    window.give_path("Record to File…", &folder.path().join("walk"));
    window.walk(egui::Key::ArrowRight, lanthorn_core::geometry::Point::new(1, 0));
    window.click("Stop Recording");
    window.wait_for_text("walk.lrec");

    let state =
        lanthorn(folder.path(), &["replay", "walk.lrec", "--state", "--png", "end.png"]).succeeded().rows().remove(0);
    assert_eq!(state["player"]["x"], window.tile("player").x);
    assert_eq!(
        (&state["player"]["name"], &state["map"]["id"], &state["inventory"][0]["name"]),
        (&json!("Wayfarer"), &json!(1), &json!("Sword"))
    );
    let picture = png::load(&folder.path().join("end.png")).unwrap();
    let colors = std::collections::HashSet::<_>::from_iter(picture.pixels());
    assert!(colors.len() > 100, "only {} colours", colors.len());

    lanthorn(folder.path(), &["replay", "walk.lrec", "--before", "3"]).refused(&["has not entered the world"]);
    lanthorn(folder.path(), &["replay", "walk.lrec", "--conn", "9"]).refused(&["has no connection 9"]);
    lanthorn(folder.path(), &["replay", "walk.lrec", "--before", "99999"]).refused(&["has no packet 99999"]);
}

#[test]
fn the_version_is_printed_and_each_shell_gets_completions() {
    let folder = tempdir().unwrap();
    let version = lanthorn(folder.path(), &["--version"]).succeeded().out;
    assert_eq!(version, format!("lanthorn {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = lanthorn(folder.path(), &["completions", shell]).succeeded().out;
        assert!(["archive", "show-secrets", "painter"].iter().all(|word| script.contains(word)), "{shell}");
    }
    assert_eq!(lanthorn(folder.path(), &["completions", "cmd"]).status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_a_command_and_the_value_of_a_flag() {
    let folder = tempdir().unwrap();
    let script = folder.path().join("lanthorn.bash");
    fs::write(&script, lanthorn(folder.path(), &["completions", "bash"]).succeeded().out).unwrap();
    let complete = |before: &str, word: &str| {
        let line = format!(
            "source \"$0\"; COMP_WORDS=(lanthorn {before} {word}); COMP_CWORD=2; \
             _lanthorn lanthorn {word} {before}; echo $COMPREPLY"
        );
        let output = std::process::Command::new("bash").args(["-c", &line]).arg(&script).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    };
    assert_eq!([complete("archive", "ex"), complete("--game", "ul")], ["extract\n", "ultima\n"]);
}
