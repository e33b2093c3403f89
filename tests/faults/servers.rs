//! Servers that are untidy, or that stall, flood or hang up.

use std::io::Write as _;
use std::net::Shutdown;
use std::time::Duration;

use dark_ages_protocol::server::{Attributes, Location, OtherProfile, Vitality, WorldList, WorldListMember};
use dark_ages_protocol::{Dialect, ServerPacket};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::{ConnId, Event, EventKind, Events, Packet};
use lanthorn_wire::capture::{Capture, Secrets};
use tempfile::tempdir;

use super::{dialog, mock};
use crate::support::Window;

fn bytes_of(packet: impl Into<ServerPacket>) -> Packet {
    packet.into().to_packet(Dialect::Chaos)
}

fn location() -> Packet {
    bytes_of(Location { position: Point::new(3, 4) })
}

impl Window {
    #[track_caller]
    fn wait_for_value(&mut self, path: &str, wanted: &str) {
        self.until(&format!("{path} is {wanted}"), |window| window.value(path).as_deref() == Some(wanted));
    }

    #[track_caller]
    fn wait_for_one_problem(&mut self, words: &str) {
        self.until(
            &format!("the one problem has `{words}`"),
            |window| matches!(&window.problems()[..], [only] if only.contains(words)),
        );
    }
}

#[test]
fn padded_packets_a_short_who_list_and_a_profile_without_its_tail_all_apply() {
    let config = tempdir().unwrap();
    let (mut window, server) = mock::enter(config.path(), &[]);
    let vitality = Some(Vitality { current_hp: 77, current_mp: 5 });
    for packet in [bytes_of(Attributes { vitality, ..Attributes::default() }), bytes_of(dialog())] {
        server.client.send_bytes(&Packet { body: [&packet.body[..], &[0]].concat().into(), ..packet }).unwrap();
    }
    window.wait_for_value("popups.dialog.page.name", "Tansy");
    assert_eq!(window.value("player.hp").unwrap(), "77");

    let country_list = ["Bea", "Cy"].map(|name| WorldListMember { name: name.into(), ..Default::default() }).into();
    server.client.send(WorldList { world_member_count: 50, country_list }).unwrap();
    window.wait_for_value("popups.world_list.country_list.1.name", "Cy");
    assert_eq!(window.value("popups.world_list.world_member_count").unwrap(), "50");

    let profile = bytes_of(OtherProfile { name: "Bea".into(), ..OtherProfile::default() });
    let without_tail = &profile.body[..profile.body.len() - 1];
    assert!(without_tail.ends_with(&[0, 0]));
    server.client.send_bytes(&Packet { body: without_tail.into(), ..profile.clone() }).unwrap();
    window.wait_for_value("popups.other_profile.name", "Bea");
    assert!(window.has_panel("other profile"));
}

#[test]
fn a_server_table_with_a_wrong_adler_is_used_with_a_warning() {
    let config = tempdir().unwrap();
    let (mut window, _server) = mock::enter(config.path(), &[0, 0, 0, 1]);
    window.wait_for_one_problem("the server table: the zlib stream's header or Adler-32 is wrong");
}

#[test]
fn a_server_that_stalls_is_warned_of_until_it_goes_on_and_one_that_drops_mid_packet_is_lost() {
    let config = tempdir().unwrap();
    let (mut window, mut server) = mock::enter(config.path(), &[]);
    window.harness.state().subject().interceptors[0].journal().clock().advance(Duration::from_secs(91));
    window.wait_for_one_problem("has sent nothing for 90 s");
    server.client.send_bytes(&location()).unwrap();
    window.wait_for_value("player.x", "3");
    window.until("the warning has gone", |window| window.problems().is_empty());

    server.stream.write_all(&[0xAA, 0, 20, 4, 1]).unwrap();
    server.stream.shutdown(Shutdown::Write).unwrap();
    window.wait_for_one_problem("closed the connection in the middle of a packet");
    assert_eq!(window.value("player.x").unwrap(), "3");
}

#[test]
fn a_server_that_floods_is_dropped_with_a_message() {
    let config = tempdir().unwrap();
    let (mut window, server) = mock::enter(config.path(), &[]);
    let journal = window.harness.state().subject().interceptors[0].journal().clone();
    (0..150_000).for_each(|_| server.client.send_bytes(&location()).unwrap());
    // The clock stands still meanwhile, so all of them come in one instant.
    let has_ended = || matches!(journal.events().last().unwrap().kind, EventKind::Closed { .. });
    (0..30_000).take_while(|_| !has_ended()).for_each(|_| std::thread::sleep(Duration::from_millis(2)));
    window.wait_for_one_problem("the server floods the connection");
    assert!(journal.events().packet_count() < 101_000);
}

#[test]
fn the_connection_outlasts_the_loading_of_a_long_trace() {
    let folder = tempdir().unwrap();
    let (path, mut events) = (folder.path().join("long.json"), Events::default());
    let event = Event { time: Time::ZERO, conn: ConnId(0), kind: EventKind::Packet(location()) };
    (0..200_000).for_each(|_| _ = events.push(event.clone()));
    Capture { events, ..Capture::default() }.save(&path, &*Dialect::Chaos.protocol(), Secrets::Remove).unwrap();

    let mut window = Window::playing(folder.path());
    let journal = window.harness.state().subject().interceptors[0].journal().clone();
    window.give_path("Open Capture…", &path);
    // The sandbox drops a client that misses five heartbeats, which come every 4 s.
    for _ in 0..10 {
        journal.clock().advance(Duration::from_secs(4));
        assert!(journal.clock().settle(Duration::from_secs(60)));
    }
    window.wait_for_text("Showing long.json at its end");
    window.click("Close Capture");
    window.walk(egui::Key::ArrowDown, Point::new(0, 1));
}
