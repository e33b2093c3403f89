use dark_ages_protocol::client::{ClientWalk, Turn};
use dark_ages_protocol::server::*;
use dark_ages_protocol::types::{Direction, EntityKind};
use dark_ages_protocol::{ClientPacket, Dialect, ServerPacket};
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{Playhead, World as _};
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::{ConnId, EventIndex, EventKind, Journal};

use super::{MapKey, World};

/// One connection's side of a journal.
struct Script(Journal, ConnId);

impl Script {
    fn at(x: i32, y: i32) -> Self {
        let journal = Journal::new(Clock::stepped());
        let script = Self(journal.clone(), journal.open("test"));
        script.server(UserId { id: 7, ..UserId::default() }).server(Location { position: Point::new(x, y) });
        script
    }

    fn server(&self, packet: impl Into<ServerPacket>) -> &Self {
        self.0.record(self.1, EventKind::Packet(packet.into().to_packet(Dialect::Chaos)));
        self
    }

    fn client(&self, packet: impl Into<ClientPacket>) -> &Self {
        self.0.record(self.1, EventKind::Packet(packet.into().to_packet(Dialect::Chaos)));
        self
    }

    fn walk(&self, direction: Direction) -> &Self {
        self.client(ClientWalk { direction, step_count: 0 })
    }

    fn answer(&self, x: i32, y: i32, direction: Direction) -> &Self {
        self.server(ClientWalkResponse { direction, old_point: Point::new(x, y) })
    }

    fn world(&self) -> World {
        let events = self.0.events();
        let mut playhead = Playhead::new(Box::new(World::new(Dialect::Chaos, &events)));
        playhead.advance(&events, EventIndex(events.len()));
        World::behind(playhead.world()).unwrap().clone()
    }

    fn values<const N: usize>(&self, paths: [&str; N]) -> [String; N] {
        let state = self.world().state(self.1).unwrap();
        paths.map(|path| state.get(path).map_or("absent".into(), |node| node.value.to_string()))
    }

    /// The predicted x, the confirmed x, and the steps between them.
    fn xs(&self) -> [String; 3] {
        self.values(["player.x", "player.confirmed.x", "player.steps_in_flight"])
    }
}

#[test]
fn steps_are_taken_when_sent_and_confirmed_one_by_one() {
    let script = Script::at(5, 5);
    assert_eq!(script.walk(Direction::Right).walk(Direction::Right).xs(), ["7", "5", "2"]);
    assert_eq!(script.answer(5, 5, Direction::Right).xs(), ["7", "6", "1"]);
    assert_eq!(script.answer(6, 5, Direction::Right).xs(), ["7", "7", "0"]);
    assert_eq!(script.client(Turn { direction: Direction::Left }).values(["player.direction"]), ["Left (3)"]);
}

#[test]
fn either_kind_of_refusal_takes_the_prediction_back() {
    let script = Script::at(5, 5);
    assert_eq!(script.walk(Direction::Right).server(Location { position: Point::new(5, 5) }).xs(), ["5", "5", "0"]);
    assert_eq!(script.walk(Direction::Right).answer(5, 5, Direction::Other(4)).xs(), ["5", "5", "0"]);
}

#[test]
fn the_server_can_walk_the_player_or_answer_from_another_tile() {
    let script = Script::at(5, 5);
    assert_eq!(script.answer(5, 5, Direction::Left).xs(), ["4", "4", "0"]);
    assert_eq!(
        script.walk(Direction::Right).walk(Direction::Right).answer(9, 5, Direction::Right).xs(),
        ["11", "10", "1"]
    );
}

#[test]
fn a_change_of_gear_does_not_undo_a_step_in_flight() {
    let script = Script::at(5, 5);
    script.walk(Direction::Right).server(DisplayAisling {
        id: 7,
        position: Point::new(5, 5),
        is_hidden: true,
        ..Default::default()
    });
    assert_eq!(script.xs(), ["6", "5", "1"]);
    assert_eq!(script.values(["entities"]), ["[0]"]);
}

#[test]
fn a_warp_within_one_map_drops_what_was_in_view() {
    let (script, info) = (Script::at(5, 5), MapInfo { map_id: 1, width: 9, height: 9, ..MapInfo::default() });
    let creature = Some(CreatureInfo::default());
    let rat = VisibleEntity { id: 30, kind: EntityKind::Creature, sprite: 2, creature, ..VisibleEntity::default() };
    script.server(info.clone()).server(DisplayVisibleEntities { visible_objects: vec![rat] });
    script.server(CreatureWalk { source_id: 30, old_point: Point::new(3, 4), direction: Direction::Down });
    assert_eq!(script.values(["entities.30.x", "entities.30.y", "entities.30.kind"]), ["3", "5", "Monster"]);
    assert_eq!(script.server(info).values(["entities.30"]), ["absent"]);
}

#[test]
fn a_map_downloaded_later_by_another_client_serves_from_the_start() {
    let (first, info) = (Script::at(0, 0), MapInfo { map_id: 1, width: 1, height: 2, ..MapInfo::default() });
    let second = Script(first.0.clone(), first.0.open("test"));
    let row = |y| MapData { current_y_index: y, map_data: [1, 2, 0, 3, 0, 4].into() };
    second.server(info.clone()).server(row(1)).server(info.clone()).server(row(9));
    assert!(first.world().library().get(MapKey::of(&info)).is_none());

    second.server(row(0));
    let at_start = World::new(Dialect::Chaos, &first.0.events());
    assert_eq!(at_start.library().get(MapKey::of(&info)).unwrap().write(), [2, 1, 3, 0, 4, 0].repeat(2));
}

#[test]
fn connections_joined_by_a_redirect_are_one_client() {
    let journal = Journal::new(Clock::stepped());
    let [lobby, stranger, world] = [(); 3].map(|()| Script(journal.clone(), journal.open("test")));
    let redirect = Redirect { id: 99, name: "Wren".into(), ..Redirect::default() };
    lobby.server(redirect.clone());
    stranger.client(Redirect { id: 98, ..redirect.clone() }.ticket());
    world.client(redirect.ticket()).server(Location { position: Point::new(2, 3) });

    let clients = lobby.world().clients();
    let summary = Vec::from_iter(clients.iter().map(|client| (client.conns.as_slice(), client.name.as_deref())));
    assert_eq!(summary, [([lobby.1, world.1].as_slice(), Some("Wren")), (&[stranger.1], None)]);
    assert_eq!(lobby.values(["player.y"]), ["3"]);
}
