use std::io::Write as _;
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use lanthorn_core::avatar::{Avatar as _, Deal, Deed, Steering, Task};
use lanthorn_core::clock::Clock;
use lanthorn_core::game::{Player as _, Status};
use lanthorn_core::geometry::Point;
use lanthorn_core::input::{Button, Input, Key};
use lanthorn_core::journal::Sender;
use lanthorn_core::terrain::{Heading, Spot};
use lanthorn_wire::Protocol;
use lanthorn_wire::socket::{self, PacketReader, PacketWriter};

use super::Seat;
use crate::client::iso;
use crate::client::windows::{self, Hit};
use crate::client::world::GOLD;
use crate::protocol::client::*;
use crate::protocol::link::LinkOptions;
use crate::protocol::server::*;
use crate::protocol::types::*;
use crate::protocol::{ClientPacket, Dialect, ServerPacket};

const PLAYER: Serial = Serial(1);
const START: Spot = Spot { x: 50, y: 50, z: 0 };
const PASSWORD: &str = "open sesame";

/// The server's end, which the test works by hand.
struct Server {
    dialect: Dialect,
    reader: PacketReader,
    writer: PacketWriter,
    stream: TcpStream,
}

impl Server {
    fn accept(listener: &TcpListener, dialect: Dialect) -> Self {
        let (stream, _) = listener.accept().unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
        let (reader, writer) = socket::split(stream.try_clone().unwrap(), dialect.codec(0), Sender::Client).unwrap();
        Self { dialect, reader, writer, stream }
    }

    fn send(&self, packet: impl Into<ServerPacket>) {
        self.writer.send(&packet.into().to_packet(self.dialect)).unwrap();
    }

    fn next(&mut self) -> ClientPacket {
        ClientPacket::parse(&self.reader.read().unwrap().unwrap(), self.dialect).unwrap()
    }

    /// Waits until the seat's world has all that was sent so far.
    fn flush(&self, seat: &mut Seat) {
        let level = *seat.visit().surroundings.darkness + 1;
        self.send(GlobalLight { level });
        seat.until(|seat| *seat.visit().surroundings.darkness == level);
    }
}

fn calling(dialect: Dialect, character: &str) -> (Seat, Server, TcpListener) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, account, password) = (listener.local_addr().unwrap().port(), "ann".into(), PASSWORD.into());
    let options = LinkOptions { port, dialect, account, password, character: character.into(), ..Default::default() };
    let seat = Seat::connect(Clock::stepped(), options, None);
    let mut server = Server::accept(&listener, dialect);
    assert_eq!(server.next(), AccountLogin { account: "ann".into(), password: PASSWORD.into() }.into());
    (seat, server, listener)
}

fn choosing(dialect: Dialect, character: &str) -> (Seat, Server) {
    let (seat, mut server, listener) = calling(dialect, character);
    server.send(ServerList { servers: vec![ServerEntry { index: 3, ..Default::default() }] });
    assert_eq!(server.next(), SelectServer { index: 3 }.into());
    let SocketAddr::V4(address) = listener.local_addr().unwrap() else { unreachable!("it listens on IPv4") };
    server.send(Relay { address, key: 77 });
    let mut server = if dialect == Dialect::RunUo { Server::accept(&listener, dialect) } else { server };
    assert_eq!(server.next(), GameLogin { key: 77, account: "ann".into(), password: PASSWORD.into() }.into());
    let characters = ["Bea", "", "Ann"].map(|name| CharacterSlot { name: name.into(), ..Default::default() }).into();
    server.send(CharacterList { characters, ..Default::default() });
    (seat, server)
}

fn playing(dialect: Dialect) -> (Seat, Server) {
    let (mut seat, mut server) = choosing(dialect, "ANN");
    assert!(matches!(server.next(), ClientPacket::PlayCharacter(PlayCharacter { slot: 2, .. })));
    server.send(VersionRequest {});
    assert_eq!(server.next(), ClientVersion { version: "2.0.7".into() }.into());
    server.send(LoginConfirm { id: PLAYER, x: 50, y: 50, ..Default::default() });
    server.send(LoginComplete {});
    assert_eq!([server.next(), server.next()], QueryKind::ALL.map(|kind| MobileQuery { kind, id: PLAYER }.into()));
    seat.until(|seat| seat.stance().is_some());
    (seat, server)
}

fn wait(seat: &mut Seat, millis: u64) {
    for _ in 0..millis / 10 {
        seat.journal.clock().advance(Duration::from_millis(10));
        seat.update();
    }
}

fn failure(seat: &mut Seat) -> String {
    seat.until(|seat| seat.player.status() != Status::Connecting);
    let Status::Closed(problem) = seat.player.status() else { panic!("it got in") };
    problem.cause.to_string()
}

#[test]
fn runuo_is_reconnected_to_and_ouo_stayed_with_and_no_password_is_recorded() {
    for (dialect, connections) in [(Dialect::RunUo, 2), (Dialect::Ouo, 1)] {
        let (seat, _server) = playing(dialect);
        let clients = seat.playhead.world().clients();
        assert_eq!((clients.len(), clients[0].conns.len(), clients[0].name.as_deref()), (1, connections, Some("Ann")));
        let events = seat.journal.events();
        assert!(events.packets_from(0).all(|(.., it)| !String::from_utf8_lossy(&it.body).contains("sesame")));
    }
}

#[test]
fn a_failed_login_says_why() {
    let (mut seat, server, _) = calling(Dialect::RunUo, "");
    server.send(LoginDenied { reason: Denial::BadPassword });
    assert_eq!(failure(&mut seat), "the login was refused: the password is wrong");
    let (mut seat, server, _) = calling(Dialect::RunUo, "");
    server.writer.close();
    assert!(failure(&mut seat).contains("it may have refused the account"));
    let (mut seat, _server) = choosing(Dialect::RunUo, "Cyd");
    assert_eq!(failure(&mut seat), "the account has no character called Cyd; it has Bea, Ann");
}

#[test]
fn a_held_arrow_turns_then_runs_with_four_moves_in_flight_and_silence_brings_a_resync() {
    let (mut seat, mut server) = playing(Dialect::RunUo);
    wait(&mut seat, 1000);
    seat.input(Input::KeyDown(Key::Down));
    wait(&mut seat, 2000);
    let sent = Vec::from_iter(seat.visit().gait.in_flight.iter().map(|it| (it.sequence, it.sent_at.millis())));
    assert_eq!(sent, [(0, 1000), (1, 1100), (2, 1300), (3, 1500)]);
    assert_eq!(
        (seat.stance().unwrap().at.tile(), seat.player.take_steering()),
        (Point::new(53, 53), vec![Steering::Halt])
    );
    seat.input(Input::KeyUp(Key::Down));
    wait(&mut seat, 3000);
    let facing = Facing::towards(Heading::SouthEast, true);
    (0..4).for_each(|sequence| {
        assert_eq!(server.next(), MoveRequest { facing: facing.clone(), sequence, key: 0 }.into())
    });
    assert_eq!(server.next(), Resync {}.into());
    server.send(PlacePlayer { id: PLAYER, x: 50, y: 50, ..Default::default() });
    server.flush(&mut seat);
    assert_eq!((seat.stance().unwrap().at, seat.stance().unwrap().can_step), (START, true));
}

#[test]
fn keys_work_until_a_line_is_being_typed() {
    let (mut seat, mut server) = playing(Dialect::RunUo);
    let text = |text: &str| Input::Text(text.into());
    let keys = [text("m"), text(" "), Input::KeyDown(Key::Tab)];
    let line =
        [text("bank"), text(" "), text("m"), text("eß"), Input::KeyDown(Key::Backspace), Input::KeyDown(Key::Enter)];
    keys.into_iter().chain(line).for_each(|input| seat.input(input));
    assert!(*seat.visit().desk.shows_radar && seat.visit().desk.typed.is_none());
    assert_eq!(server.next(), TextCommand { kind: CommandKind::OpenDoor, argument: String::new() }.into());
    assert_eq!(server.next(), WarModeRequest { war: true }.into());
    let ClientPacket::UnicodeSpeech(speech) = server.next() else { panic!("nothing was said") };
    assert_eq!((speech.words(), speech.keywords()), ("bank me", vec![2]));
}

#[test]
fn the_mouse_walks_looks_uses_and_aims() {
    let (mut seat, mut server) = playing(Dialect::Ouo);
    let (id, there) = (Serial(0x4000_0001), Spot { x: 53, y: 48, z: 0 });
    server.send(WorldItem { id, x: 53, y: 48, ..Default::default() });
    server.flush(&mut seat);
    let press = |button| Input::Press(button, iso::screen_of(there, START));
    seat.input(press(Button::Secondary));
    assert_eq!(seat.player.take_steering(), [Steering::WalkTo(there.tile())]);
    seat.input(press(Button::Primary));
    seat.input(Input::Release(Button::Primary));
    wait(&mut seat, 400);
    (0..2).for_each(|_| seat.input(press(Button::Primary)));
    assert_eq!([server.next(), server.next()], [SingleClick { id }.into(), DoubleClick { id }.into()]);
    server.send(TargetCursor { aim: Aim { cursor_id: 9, ..Default::default() } });
    server.flush(&mut seat);
    seat.input(press(Button::Primary));
    let aim = Aim { cursor_id: 9, target_id: id, x: 53, y: 48, ..Default::default() };
    assert_eq!((server.next(), seat.player.prompt(seat.playhead.world())), (TargetResponse { aim }.into(), None));
}

#[test]
fn gold_is_banked_stack_by_stack_until_a_lift_is_refused() {
    let (mut seat, mut server) = playing(Dialect::Ouo);
    let [pack, bank, first, second] = [1, 2, 3, 4].map(|number| Serial(0x4000_0000 + number));
    let coins = |id| ContainerItem { id, graphic: GOLD, amount: 60, container_id: pack, ..Default::default() };
    server.send(WornItem { id: pack, layer: Layer::Backpack, wearer_id: PLAYER, ..Default::default() });
    server.send(ContainerContents { items: vec![coins(first), coins(second)] });
    server.flush(&mut seat);
    assert_eq!(server.next(), DoubleClick { id: pack }.into());
    seat.perform(Deed::Trade { thing: PLAYER.0, deal: Deal::DepositGold, item: String::new(), count: 100 });
    assert!(matches!(server.next(), ClientPacket::AsciiSpeech(speech) if speech.text == "bank"));
    server.send(WornItem { id: bank, layer: Layer::Bank, wearer_id: PLAYER, ..Default::default() });
    server.send(OpenContainer { id: bank, gump: 74 });
    server.send(ContainerContents::default());
    server.flush(&mut seat);
    wait(&mut seat, 1200);
    for (id, amount) in [(first, 60), (second, 40)] {
        assert_eq!(server.next(), LiftItem { id, amount }.into());
        assert!(matches!(server.next(), ClientPacket::DropItem(drop) if drop.container_id == bank));
    }
    server.send(LiftReject { reason: LiftRefusal::NotYours });
    server.flush(&mut seat);
    assert_eq!(seat.player.task(), Task::Busy);
    wait(&mut seat, 600);
    assert_eq!(seat.player.task(), Task::Failed("That is not yours.".into()));
}

/// Where the first part of a window that does `hit` is.
fn pixel_of(seat: &Seat, hit: Hit) -> Point {
    let parts = windows::panels(seat.visit()).into_iter().flat_map(|panel| panel.parts);
    parts.filter(|part| part.hit == Some(hit)).map(|part| part.area.corner() + Point::new(3, 3)).next().unwrap()
}

fn click(seat: &mut Seat, hit: Hit) {
    seat.input(Input::Press(Button::Primary, pixel_of(seat, hit)));
    seat.input(Input::Release(Button::Primary));
}

#[test]
fn part_of_a_stack_is_dragged_from_a_window_to_the_ground_and_the_window_is_moved_and_closed() {
    let (mut seat, mut server) = playing(Dialect::RunUo);
    let (chest, id, there) = (Serial(0x4000_0001), Serial(0x4000_0002), Spot { x: 49, y: 51, z: 0 });
    server.send(OpenContainer { id: chest, gump: 60 });
    server.send(ContainerItem { id, graphic: GOLD, amount: 9, container_id: chest, ..Default::default() });
    server.flush(&mut seat);
    let drag = |seat: &mut Seat, from, to, notches| {
        let (press, release) = (Input::Press(Button::Primary, from), Input::Release(Button::Primary));
        [press, Input::Pointer(Some(to)), Input::Wheel(notches), release].into_iter().for_each(|it| seat.input(it));
    };
    let from = pixel_of(&seat, Hit::Item(id));
    drag(&mut seat, from, iso::screen_of(there, START), -2);
    let drop = DropItem { id, position: there.into(), container_id: Serial::NONE };
    assert_eq!([server.next(), server.next()], [LiftItem { id, amount: 7 }.into(), drop.into()]);

    let title = windows::panels(seat.visit())[0].area.corner() + Point::new(20, 5);
    drag(&mut seat, title, Point::new(120, 105), 0);
    assert_eq!(windows::panels(seat.visit())[0].area.corner(), Point::new(100, 100));
    seat.input(Input::Press(Button::Secondary, Point::new(120, 105)));
    assert_eq!((seat.visit().windows.iter().count(), seat.player.take_steering()), (0, Vec::new()));
}

#[test]
fn a_shop_and_a_menu_are_answered_by_clicks() {
    let (mut seat, mut server) = playing(Dialect::RunUo);
    let bid = |number: u32| Bid { id: Serial(0x4000_0000 + number), amount: 2, ..Default::default() };
    server.send(SellList { vendor_id: Serial(5), bids: (0..20).map(bid).collect() });
    server.flush(&mut seat);
    for hit in [Hit::More(0), Hit::Page(1), Hit::More(9), Hit::More(9), Hit::More(9), Hit::Deal] {
        click(&mut seat, hit);
    }
    let items = vec![Sale { id: bid(0).id, amount: 1 }, Sale { id: bid(9).id, amount: 2 }];
    assert_eq!(server.next(), Sell { vendor_id: Serial(5), items }.into());
    server.send(Menu { menu_id: 4, entries: vec![MenuEntry::default(); 3], ..Default::default() });
    server.flush(&mut seat);
    click(&mut seat, Hit::Choose(2));
    assert_eq!(server.next(), MenuResponse { menu_id: 4, choice: 3, ..Default::default() }.into());
}

#[test]
fn a_server_that_floods_or_drops_in_the_middle_of_a_packet_costs_a_message() {
    let ending = |seat: &mut Seat| {
        seat.until(|seat| seat.player.status() != Status::Playing);
        failure(seat)
    };
    let (mut seat, server) = playing(Dialect::RunUo);
    (0..110_000).for_each(|_| server.send(GlobalLight { level: 3 }));
    assert!(ending(&mut seat).starts_with("the server floods the connection"));
    assert!(seat.journal.events().packet_count() < 101_000);

    let (mut seat, mut server) = playing(Dialect::RunUo);
    let mut frame = Vec::new();
    crate::protocol::huffman::compress(b"\x1c\0\x40the start of a speech", &mut frame);
    server.stream.write_all(&frame[..frame.len() / 2]).unwrap();
    server.stream.shutdown(Shutdown::Write).unwrap();
    assert_eq!(ending(&mut seat), "the server closed the connection in the middle of a packet");
}

#[test]
fn a_login_server_that_stalls_is_given_up() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (port, patience) = (listener.local_addr().unwrap().port(), Duration::from_millis(100));
    let options = LinkOptions { port, patience, account: "ann".into(), ..Default::default() };
    assert!(failure(&mut Seat::connect(Clock::stepped(), options, None)).contains("not answer"));
}
