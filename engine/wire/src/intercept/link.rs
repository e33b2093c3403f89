use std::ops::Deref;
use std::sync::Arc;
use std::thread;

use lanthorn_core::game::Status;
use lanthorn_core::journal::Packet;
use lanthorn_core::problem::Problem;

use super::{Interceptor, Tether};

/// A player's end of a [`Tether`], which takes a game's own packets. Dropping it closes the connection.
pub struct Link<ClientPacket> {
    tether: Arc<Tether>,
    encode: Box<dyn Fn(ClientPacket) -> Packet + Send + Sync>,
}

impl<ClientPacket> Link<ClientPacket> {
    /// Starts a thread that connects and keeps the connection alive by `run`, and returns at once.
    pub fn start(
        interceptor: Interceptor,
        encode: impl Fn(ClientPacket) -> Packet + Send + Sync + 'static,
        run: impl FnOnce(&Tether) + Send + 'static,
    ) -> Self {
        let tether = Arc::new(Tether::new(interceptor));
        let running = Arc::clone(&tether);
        if let Err(error) = thread::Builder::new().name("link".into()).spawn(move || run(&running)) {
            tether.set_status(Status::Closed(Problem::error(error)));
        }
        Self { tether, encode: Box::new(encode) }
    }

    /// Records `packet` and queues it, without waiting for the socket. On a closed link nothing happens.
    pub fn send(&self, packet: impl Into<ClientPacket>) {
        self.tether.send((self.encode)(packet.into()));
    }
}

impl<ClientPacket> Deref for Link<ClientPacket> {
    type Target = Tether;

    fn deref(&self) -> &Tether {
        &self.tether
    }
}

impl<ClientPacket> Drop for Link<ClientPacket> {
    fn drop(&mut self) {
        self.tether.cut();
    }
}
