//! What keeps a connection alive while the window is hidden or busy.

use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_wire::Real;

use crate::place::RegionPoint;
use crate::protocol::client::{PingRequest, PositionUpdate};
use crate::protocol::types::Movement;
use crate::protocol::{ClientPacket, ServerPacket};

/// Half of what a server takes for link death, and longer than the player itself ever leaves between two.
const POSITION_INTERVAL: Duration = Duration::from_millis(2500);
const PING_INTERVAL: Duration = Duration::from_secs(15);

#[derive(Default)]
pub(super) struct Pulse {
    /// Where the player was last said to be, by either side.
    movement: Movement,
    moved_at: Time,
    pinged_at: Time,
}

impl Pulse {
    /// How often [`Self::due`] has to be asked.
    pub(super) const GRAIN: Duration = Duration::from_millis(500);

    pub(super) fn note_sent(&mut self, packet: ClientPacket, now: Time) {
        if let ClientPacket::PositionUpdate(PositionUpdate { movement }) = packet {
            (self.movement, self.moved_at) = (movement, now);
        }
    }

    pub(super) fn note_received(&mut self, packet: &ServerPacket, now: Time) {
        let movement = &mut self.movement;
        match packet {
            ServerPacket::SessionID(it) => movement.session_id = it.session_id,
            ServerPacket::RegionChanged(it) => movement.zone = it.zone,
            ServerPacket::GameOpenReply(_) => self.moved_at = now,
            ServerPacket::PositionAndObjectID(it) => {
                (movement.at, movement.id, movement.heading) = (it.at.clone(), it.id, it.heading);
            }
            ServerPacket::CharacterJump(it) if it.id == movement.id => {
                movement.heading = it.heading;
                if (it.x, it.y, it.z) != (0, 0, 0) {
                    movement.at = RegionPoint::new(it.x as f32, it.y as f32, it.z.into()).into();
                }
            }
            _ => {}
        }
    }

    pub(super) fn due(&mut self, now: Time) -> Vec<ClientPacket> {
        let mut due = Vec::new();
        if now.since(self.moved_at) >= POSITION_INTERVAL {
            self.moved_at = now;
            let movement = Movement { speed: Real(0.0), z_speed: Real(0.0), on_ground: true, ..self.movement.clone() };
            due.push(PositionUpdate { movement }.into());
        }
        if now.since(self.pinged_at) >= PING_INTERVAL {
            self.pinged_at = now;
            due.push(PingRequest { timestamp: now.millis() as u32 }.into());
        }
        due
    }
}
