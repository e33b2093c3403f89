use dark_ages_protocol::client::{ClientWalk, ItemUse, MenuInteraction, Turn};
use dark_ages_protocol::server::*;
use dark_ages_protocol::types::{Direction, EffectColor, EntityKind, ExchangeResponseType as Trade};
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
fn only_an_item_that_does_not_stack_may_change_the_equipment() {
    let script = Script::at(5, 5);
    let may_dress = |(slot, stackable)| {
        script.server(AddItemToPane { item: InventoryItem { slot, stackable, ..InventoryItem::default() } });
        script.client(ItemUse { source_slot: slot }).world().visit(script.1).unwrap().hero.halted_at.is_some()
    };
    assert_eq!([(1, true), (2, false)].map(may_dress), [false, true]);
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

#[test]
fn effects_wane_and_end_and_a_group_is_read_from_the_profile() {
    let script = Script::at(5, 5);
    let effect = |effect_icon, effect_color| Effect { effect_icon, effect_color };
    script.server(effect(7, EffectColor::White)).server(effect(8, EffectColor::Red));
    script.server(effect(7, EffectColor::Blue)).server(effect(8, EffectColor::None));
    assert_eq!(script.values(["effects", "effects.7.color"]), ["[1]", "Blue"]);

    let profile = |group: &str| SelfProfile { group_string: group.into(), ..SelfProfile::default() };
    script.server(profile("Group members\n* Wren\n  Finch\nTotal 2"));
    assert_eq!(script.values(["group", "group.Wren.is_leader", "group.Finch.is_leader"]), ["[2]", "true", "false"]);
    assert_eq!(script.server(profile("Spouse: Finch")).values(["group"]), ["[0]"]);
}

#[test]
fn doors_and_light_outlast_a_refresh_but_not_a_change_of_map() {
    let (script, info) = (Script::at(5, 5), MapInfo { map_id: 1, width: 9, height: 9, ..MapInfo::default() });
    let door = DoorInfo { position: Point::new(2, 3), closed: false, open_right: true };
    script.server(info.clone()).server(Door { doors: vec![door] }).server(LightLevel { light_level: 2.into() });
    let paths = ["doors.2,3.closed", "map.light_level"];
    assert_eq!(script.server(info.clone()).values(paths), ["false", "2"]);
    assert_eq!(script.server(MapInfo { map_id: 2, ..info }).values(paths), ["absent", "absent"]);
}

#[test]
fn a_dialog_stays_until_it_is_answered_and_an_exchange_until_both_accept() {
    let script = Script::at(5, 5);
    script.server(DisplayMenu { text: "Buy?".into(), ..DisplayMenu::default() });
    assert_eq!(script.values(["popups.menu.text"]), ["Buy?"]);
    assert_eq!(script.client(MenuInteraction::default()).values(["popups.menu"]), ["absent"]);

    let step = |exchange_response_type| DisplayExchange { exchange_response_type, ..DisplayExchange::default() };
    script.server(DisplayExchange { other_user_name: "Finch".into(), ..step(Trade::StartExchange) });
    script.server(DisplayExchange { right_side: true, gold_amount: 40, ..step(Trade::SetGold) });
    script.server(DisplayExchange { persist_exchange: true, ..step(Trade::Accept) });
    assert_eq!(script.values(["popups.exchange.partner", "popups.exchange.theirs.gold"]), ["Finch", "40"]);
    assert_eq!(script.server(step(Trade::Accept)).values(["popups.exchange"]), ["absent"]);
}

#[test]
fn sounds_come_from_three_packets_and_only_the_last_few_are_kept() {
    let script = Script::at(5, 5);
    (0..40).for_each(|sound| _ = script.server(Sound { is_music: false, sound }));
    script
        .server(HealthBar { source_id: 7, health_percent: 9, sound: Some(50) })
        .server(Sound { is_music: true, sound: 3 });
    script.server(BodyAnimation { source_id: 99, sound: Some(51), ..BodyAnimation::default() });

    let sounds = script.world().sounds(script.1);
    let last = Vec::from_iter(sounds.cues.iter().skip(13).map(|cue| cue.path.as_str()));
    assert_eq!(last, ["legend.dat/39.mp3", "legend.dat/50.mp3", "legend.dat/51.mp3"]);
    assert_eq!(sounds.music.unwrap(), "music/3.mus");
}

#[test]
fn on_the_map_of_the_world_nothing_is_in_view_and_no_step_is_taken() {
    let script = Script::at(5, 5);
    script.server(DisplayAisling { id: 8, is_hidden: true, ..DisplayAisling::default() }).walk(Direction::Right);
    assert_eq!(script.server(WorldMap::default()).walk(Direction::Right).xs(), ["5", "5", "0"]);
    assert_eq!(script.values(["entities"]), ["[0]"]);
}

#[test]
fn a_door_is_listed_only_in_view_and_is_forgotten_in_another_instance() {
    let script = Script::at(5, 5);
    script.server(Door { doors: vec![DoorInfo { position: Point::new(5, 20), ..DoorInfo::default() }] });
    let doors_from = |y| script.server(Location { position: Point::new(5, y) }).values(["doors"]);
    assert_eq!([doors_from(4), doors_from(5)], [["[0]"], ["[1]"]]);
    assert_eq!(script.server(MapChangePending::default()).values(["doors"]), ["[0]"]);
}

#[test]
fn a_server_cannot_fill_the_view_without_end() {
    let (script, position) = (Script::at(5, 5), Point::new(6, 6));
    let item = |id| VisibleEntity { id, kind: EntityKind::GroundItem, sprite: 1, ..VisibleEntity::default() };
    for ids in Vec::from_iter(100..12_100).chunks(1000) {
        script.server(DisplayVisibleEntities { visible_objects: ids.iter().copied().map(item).collect() });
    }
    script.server(DisplayAisling { id: 20_000, ..DisplayAisling::default() });
    script.server(DisplayVisibleEntities { visible_objects: vec![VisibleEntity { position, ..item(100) }] });
    assert_eq!(script.world().state(script.1).unwrap().get("entities").unwrap().children().len(), 10_000);
    assert_eq!(script.values(["entities.100.x", "entities.20000.x"]), ["6", "absent"]);
}
