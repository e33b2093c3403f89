use std::time::Duration;

use lanthorn_core::avatar::{Avatar as _, Deed};
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{Player as _, Status};
use lanthorn_core::input::{Input, Key};
use lanthorn_core::journal::{EventIndex, Sender};
use lanthorn_script::navigation::{Goal, Navigator};
use serde_json::{Value, json};

use crate::client::Land;
use crate::client::land::tile_of;
use crate::place::RegionPoint;
use crate::protocol::client::PositionUpdate;
use crate::protocol::link::LinkOptions;
use crate::testing::{Studio, assets_of, corpus_path};

impl Studio {
    fn state(&self) -> Value {
        json!(self.world().state_at(self.view().conn, self.view().time).unwrap().value)
    }

    fn here(&self) -> RegionPoint {
        let [x, y, z] = ["x", "y", "z"].map(|axis| self.state()["player"][axis].as_f64().unwrap() as f32);
        RegionPoint::new(x, y, z)
    }

    fn named(&self, name: &str) -> Option<Value> {
        self.state()["entities"].as_array()?.iter().find(|it| it["name"] == name).cloned()
    }

    fn input(&mut self, input: Input) {
        self.act(|player, world| player.input(world, &input));
    }

    fn hold(&mut self, key: Key, millis: u64) {
        self.input(Input::KeyDown(key));
        self.wait(millis);
        self.input(Input::KeyUp(key));
        self.wait(40);
    }

    fn say(&mut self, line: &str) {
        [Input::KeyDown(Key::Enter), Input::Text(line.into()), Input::KeyDown(Key::Enter)]
            .into_iter()
            .for_each(|it| self.input(it));
        self.wait(400);
    }

    fn has_heard(&self, words: &str) -> bool {
        self.player.heard(self.world(), EventIndex(0)).iter().any(|line| line.text.contains(words))
    }

    fn walk_to(&mut self, goal: RegionPoint) {
        let (mut navigator, tile) = (Navigator::default(), tile_of(goal));
        navigator.go(Goal::Tile { x: tile.x, y: tile.y, z: None, map: None, within: 0 });
        let mut notices = Vec::new();
        while navigator.goal().is_some() {
            let now = self.view().time;
            notices.extend(self.act(|player, world| navigator.update(player, world, now)));
            if navigator.is_planning() { std::thread::sleep(Duration::from_millis(2)) } else { self.wait(20) }
        }
        assert_eq!(tile_of(self.here()), tile, "{notices:?}");
    }
}

#[test]
fn the_player_runs_over_the_terrain_and_across_the_border() {
    let mut studio = Studio::at("Border", &[]);
    let start = studio.here();
    assert_eq!((&studio.state()["player"]["name"], &studio.state()["map"]["zone"]), (&json!("Tester"), &json!(500)));
    studio.hold(Key::Character('w'), 4000);
    let end = studio.here();
    assert!((end.x - start.x - 764.0).abs() < 6.0 && (end.y - start.y).abs() < 2.0, "{start} to {end}");
    assert!(
        (Land::around(&studio.assets, 600, end, 0.0).height(end.on_map()).unwrap() - end.z).abs() < 2.0
            && end.z != start.z
    );
    assert!(studio.has_heard("Harrow Moor") && studio.state()["map"]["zone"] == 501);

    studio.hold(Key::Right, 1000);
    assert!((studio.state()["player"]["heading"].as_i64().unwrap() - 455).abs() < 40, "130 degrees on from east");
    studio.say("/loc");
    assert!(studio.has_heard(&format!("Harrow Moor: {}", (studio.here().x - 589_824.0) as i32 / 10)));
}

#[test]
fn npcs_wander_a_player_who_was_there_is_asked_about_and_speech_is_answered() {
    let mut studio = Studio::at("Hamlet", &[]);
    assert_eq!(studio.named("Brannoch"), None);
    studio.wait(1000);
    let before = ["Vale guard", "Brannoch"].map(|name| studio.named(name).unwrap());
    studio.say("Good morning, Ælfric");
    assert!(studio.has_heard("You say, \"Good morning, Ælfric\""));
    studio.wait(2000);
    for (before, speed) in before.iter().zip([65.0, 150.0]) {
        let gone = before["x"].as_f64().unwrap()
            - studio.named(before["name"].as_str().unwrap()).unwrap()["x"].as_f64().unwrap();
        assert!((gone / 2.4 - speed).abs() < 8.0, "{before} went {gone}");
    }
    assert!(studio.act(|player, world| player.perform(world, &Deed::Attack { thing: None })).is_err());
    studio.say("/quit");
    assert!(matches!(studio.player.status(), Status::Closed(it) if it.cause == "the character has left the world"));
}

#[test]
fn a_shut_gate_stops_the_player_and_an_open_one_does_not() {
    let mut studio = Studio::at("Paddock", &[]);
    let gate_y = studio.named("paddock gate").unwrap()["y"].as_f64().unwrap() as f32;
    studio.hold(Key::Up, 2000);
    assert!((gate_y - 30.0..gate_y - 8.0).contains(&studio.here().y), "{}", studio.here());
    studio.hold(Key::Space, 800);
    assert_eq!(studio.named("paddock gate").unwrap()["open"], true);
    studio.hold(Key::Up, 1000);
    assert!(studio.here().y > gate_y + 100.0);
}

#[test]
fn the_navigator_crosses_the_bridge_and_opens_the_keeps_gate() {
    let mut studio = Studio::at("Bridge", &[]);
    studio.walk_to(RegionPoint::new(580_288.0, 557_088.0, 0.0));
    assert!(studio.here().z > 2160.0, "on the deck");
    studio.walk_to(RegionPoint::new(575_800.0, 555_088.0, 0.0));
    assert_eq!((studio.here().z, &studio.named("keep gate").unwrap()["open"]), (3040.0, &json!(true)));
}

#[test]
fn the_link_says_where_the_player_is_while_no_frame_is_drawn() {
    let studio = Studio::at("Hamlet", &[]);
    let moves = || {
        studio
            .journal
            .events()
            .packets_from(0)
            .filter(|(.., it)| (it.sender, it.opcode) == (Sender::Client, PositionUpdate::OPCODE))
            .count()
    };
    for count in 1..4 {
        studio.journal.clock().advance(Duration::from_secs(3));
        assert!((0..6000).any(|_| (std::thread::sleep(Duration::from_millis(5)), moves() == count).1));
    }
}

#[test]
#[ignore = "needs OpenDAoC on loopback at LANTHORN_OPENDAOC_PORT, and LANTHORN_CORPUS for its zones"]
fn on_opendaoc_a_new_character_enters_walks_talks_and_sees_npcs_move() {
    let port = std::env::var("LANTHORN_OPENDAOC_PORT").unwrap().parse().unwrap();
    for version in [1127, 1129] {
        let account = String::from_iter("Lan".chars().chain((0..7).map(|_| fastrand::lowercase())));
        let options = LinkOptions {
            port,
            version,
            account: account.clone(),
            password: "made up".into(),
            ..LinkOptions::default()
        };
        let mut studio = Studio::connect(assets_of(&[&corpus_path("")]), Clock::real(), options).entered();
        assert_eq!((studio.player.status(), &studio.state()["player"]["name"]), (Status::Playing, &json!(account)));
        let (start, first) = (studio.here(), (studio.wait(1000), studio.state()).1);
        studio.hold(Key::Up, 2000);
        assert!(studio.here().distance(start) > 300.0);
        // Link death would come after five seconds.
        std::thread::sleep(Duration::from_secs(8));
        studio.say("Good morning");
        assert!(studio.has_heard("You say, \"Good morning\""));
        let (now, before) = (studio.state(), first["entities"].as_array().unwrap());
        let has_moved = |it: &&Value| before.iter().any(|old| old["id"] == it["id"] && old["x"] != it["x"]);
        assert!(now["entities"].as_array().unwrap().iter().any(|it| has_moved(&it)), "{now}");
        assert_eq!(studio.scenes.misplaced(studio.world(), studio.view()), []);
        studio.say("/quit");
    }
}
