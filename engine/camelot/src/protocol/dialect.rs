use std::net::SocketAddr;
use std::sync::LazyLock;

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;
use lanthorn_wire::schema::{Conventions, Schemas};
use lanthorn_wire::{Codec, Protocol};

use super::codec::{self, FrameCodec};
use super::server::{NPCCreate, ObjectUpdate, PlayerPosition, PositionAndObjectID};
use super::{ClientPacket, ENCODING, ServerPacket};

/// The protocol as OpenDAoC speaks it, and the sandbox too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OpenDaoc;

impl OpenDaoc {
    /// What projects and profiles call it.
    pub const DIALECT: &str = "opendaoc";

    /// The declarations of its packets.
    pub fn schemas(self) -> &'static Schemas {
        static SCHEMAS: LazyLock<Schemas> = LazyLock::new(|| {
            ClientPacket::schemas(OpenDaoc).into_iter().chain(ServerPacket::schemas(OpenDaoc)).collect()
        });
        &SCHEMAS
    }

    pub(super) fn conventions(self) -> Conventions {
        Conventions { encoding: ENCODING, constants: Vec::new() }
    }
}

impl Protocol for OpenDaoc {
    fn name(&self) -> &str {
        "camelot/opendaoc"
    }

    fn schemas(&self) -> &Schemas {
        Self::schemas(*self)
    }

    fn codec(&self, _seed: u64) -> Box<dyn Codec> {
        Box::new(FrameCodec::default())
    }

    fn likeness(&self, sender: Sender, stream: &[u8]) -> usize {
        codec::likeness(sender, stream)
    }

    fn redirect(&self, _: &Packet) -> Option<SocketAddr> {
        None
    }

    fn retarget(&self, _: &Packet, target: SocketAddr) -> Result<Packet, Problem> {
        Err(Problem::error("a Camelot server never sends its client elsewhere").about(target))
    }

    fn missing_state(&self, has: &dyn Fn(u8) -> bool) -> Vec<&'static str> {
        let in_world = [NPCCreate::OPCODE, ObjectUpdate::OPCODE, PlayerPosition::OPCODE].into_iter().any(has);
        let missed = in_world && !has(PositionAndObjectID::OPCODE);
        Vec::from_iter(missed.then_some("the region, the player's id, and the names of what was in view already"))
    }
}
