//! The program against what OpenDAoC wrote.

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;
use tempfile::tempdir;

use crate::support::{Run, corpus, headless_gl, json_lines, lanthorn, lanthorn_with_input};

fn path(relative: &str) -> String {
    corpus(&format!("../camelot/{relative}"))
}

fn text(relative: &str) -> String {
    fs::read_to_string(path(relative)).unwrap()
}

fn with_zones(arguments: &[&str]) -> Run {
    lanthorn(tempdir().unwrap().path(), &[arguments, &["--game", "camelot", "--data", &path("")]].concat()).succeeded()
}

fn bodies(rows: &[Value]) -> Vec<[&Value; 4]> {
    rows.iter().map(|row| ["conn", "dir", "opcode", "body"].map(|key| &row[key])).collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn packets_list_gives_every_body_of_each_capture_and_no_password_unasked() {
    for name in ["town", "border", "housing", "refused"] {
        let capture = path(&format!("captures/{name}.pcap"));
        let ours = with_zones(&["packets", "list", &capture, "--json", "--show-secrets"]).rows();
        assert_eq!(bodies(&ours), bodies(&json_lines(&text(&format!("captures/{name}.jsonl")))));
        assert!(ours.iter().all(|row| row["problem"].is_null() && row["name"].is_string()), "{name}");

        let password = ours.iter().find_map(|row| row["fields"]["password"].as_str()).unwrap();
        let masked = with_zones(&["packets", "list", &capture, "--json"]).out;
        assert!(!masked.contains(password) && !masked.contains(&hex::encode(password)));
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn every_body_is_encoded_again_from_its_fields() {
    let (folder, theirs) = (tempdir().unwrap(), text("packets.jsonl"));
    let run = |verb, input: &str| {
        lanthorn_with_input(folder.path(), &["--game", "camelot", "packets", verb], input).succeeded().rows()
    };
    let without_body =
        |row: Value| serde_json::json!({"dir": row["dir"], "name": row["name"], "fields": row["fields"]});
    let fields = String::from_iter(run("decode", &theirs).into_iter().map(|row| format!("{}\n", without_body(row))));
    let body = |rows: Vec<Value>| Vec::from_iter(rows.into_iter().map(|row| row["body"].clone()));
    assert_eq!(body(run("encode", &fields)), body(json_lines(&theirs)));
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn replay_gives_each_of_the_servers_own_states_within_two_units() {
    for name in ["town", "border", "housing"] {
        let last: Value = serde_json::from_str(&text(&format!("captures/{name}-state.json"))).unwrap();
        for theirs in last["earlier"].as_array().unwrap().iter().chain([&last]) {
            let [conn, before] = ["conn", "before"].map(|key| theirs[key].to_string());
            let capture = path(&format!("captures/{name}.pcap"));
            let ours = with_zones(&["replay", &capture, "--conn", &conn, "--before", &before]).rows().remove(0);
            let places = |state: &Value| {
                let all = state["entities"].as_array().unwrap().iter().chain([&state["player"]]);
                BTreeMap::from_iter(all.map(|it| (it["id"].as_u64(), ["x", "y", "z"].map(|axis| it[axis].as_f64()))))
            };
            let (found, wanted) = (places(&ours), places(theirs));
            assert!(found.keys().eq(wanted.keys()), "{}", theirs["note"]);
            let axes = found.values().flatten().zip(wanted.values().flatten());
            assert!(axes.into_iter().all(|(a, b)| (a.unwrap() - b.unwrap()).abs() <= 2.0), "{}", theirs["note"]);
        }
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn a_capture_is_drawn_with_no_zone_files_and_refused_on_the_cpu() {
    let (folder, capture) = (tempdir().unwrap(), path("captures/town.pcap"));
    lanthorn(folder.path(), &["replay", &capture]).refused(&["--game camelot"]);
    let out = folder.path().join("town.png");
    let arguments = ["--data", &path(""), "replay", &capture, "--png", out.to_str().unwrap()];
    lanthorn(folder.path(), &[&arguments[..], &["--painter", "cpu"]].concat()).refused(&["needs OpenGL"]);
    if headless_gl("a Camelot capture's picture").is_some() {
        lanthorn(folder.path(), &arguments).succeeded();
        let colors = lanthorn_assets::png::load(&out).unwrap().pixels().iter().map(|it| [it.r, it.g, it.b]).collect();
        assert!(std::collections::BTreeSet::len(&colors) > 200);
    }
}
