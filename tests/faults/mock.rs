//! A Dark Ages server that lets anyone in, and then sends only what the test tells it to.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::sync::mpsc;
use std::thread;

use dark_ages_protocol::lobby::{ServerEntry, ServerTable};
use dark_ages_protocol::server::{AcceptConnection, Location, LoginMessage, LoginNotice, Redirect, UserId};
use dark_ages_protocol::server_end::{self, ToClient};
use dark_ages_protocol::types::LoginMessageType;
use dark_ages_protocol::{ClientPacket, Dialect, ServerPacket};

use crate::support::Window;

const KEY: &str = "abcdefghi";

/// The world's end of the connection.
pub(super) struct Mock {
    pub client: ToClient,
    pub stream: TcpStream,
}

/// A window that is in the mock's world. `table_trailer` replaces the end of the lobby's compressed table.
pub(super) fn enter(config: &Path, table_trailer: &'static [u8]) -> (Window, Mock) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let SocketAddr::V4(address) = listener.local_addr().unwrap() else { unreachable!("it listens on IPv4") };
    let (arrival, arrived) = mpsc::channel();
    thread::spawn(move || {
        let table = ServerTable { servers: vec![ServerEntry { id: 1, address, title: "Mock;".into() }] };
        let mut response = table.response();
        let kept = response.server_table.len() - table_trailer.len();
        response.server_table[kept..].copy_from_slice(table_trailer);
        let redirect = |name: &str| Redirect { end_point: address, seed: 4, key: KEY.into(), name: name.into(), id: 9 };
        // The lobby, the login server and the world, in turn.
        for (stage, stream) in listener.incoming().map(Result::unwrap).take(3).enumerate() {
            let (packets, client) = server_end::accept(stream.try_clone().unwrap(), Dialect::Chaos, 7).unwrap();
            let send = |packet: ServerPacket| client.send(packet).unwrap();
            if stage < 2 {
                send(AcceptConnection::greeting().into());
            }
            for packet in packets.flatten() {
                match packet {
                    ClientPacket::Version(_) => send(table.connection_info(4, KEY).into()),
                    ClientPacket::ServerTableRequest(it) if it.server_id.is_none() => send(response.clone().into()),
                    ClientPacket::ServerTableRequest(_) => send(redirect("Login").into()),
                    ClientPacket::ClientRedirected(_) if stage == 1 => send(LoginNotice::full("Hello").into()),
                    ClientPacket::Login(login) => {
                        send(LoginMessage { login_message_type: LoginMessageType::Confirm, message: "".into() }.into());
                        send(redirect(&login.name).into());
                    }
                    ClientPacket::ClientRedirected(_) => {
                        arrival.send(Mock { client: client.clone(), stream: stream.try_clone().unwrap() }).unwrap();
                        send(UserId { id: 7, ..UserId::default() }.into());
                        send(Location::default().into());
                    }
                    _ => {}
                }
            }
        }
    });
    let mut window = Window::playing(config);
    window.menu("File", "Disconnect");
    window.connect(address.port(), "Ann", "sesame");
    window.until("Ann is in the world", |window| {
        window.value("player.name").as_deref() == Some("Ann") && window.value("player.id").as_deref() == Some("7")
    });
    (window, arrived.recv().unwrap())
}
