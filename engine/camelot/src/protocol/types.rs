//! What the packets of both directions share.

use lanthorn_wire::Real;
use lanthorn_wire::declare::*;
use lanthorn_wire::schema::{Int, Length, Member};

use crate::place::RegionPoint;

pub(super) const U16LE: Int = U16.little_endian();
pub(super) const U32LE: Int = U32.little_endian();

/// Text after a length of one byte.
pub(super) fn short_text() -> Member {
    text(U8)
}

/// Text after a length of four bytes, which counts its closing NUL.
pub(super) fn long_text() -> Member {
    closed(U32LE)
}

pub(super) fn zeros(count: usize) -> Member {
    filler(vec![0; count])
}

pub(super) fn raw(count: usize) -> Member {
    bytes(Length::Fixed(count))
}

/// The low twelve bits of the `heading_word` before it.
pub(super) fn heading_in_word() -> Member {
    int(U16).computed(formula!(|heading_word| heading_word & 0xFFF))
}

choices! {
    /// A side in the war.
    Realm: u8 { None = 0, Albion = 1, Midgard = 2, Hibernia = 3 }
}

record! {
    /// A place in the region, in game units.
    Position {
        /// East.
        x: Real,
        /// South.
        y: Real,
        /// Up.
        z: Real,
    }

    /// Where a player is and how it moves.
    Movement {
        /// Where.
        at: Position = inline::<Position>(),
        /// In units a second. It is negative while backing.
        speed: Real,
        /// Upwards.
        z_speed: Real,
        /// The player's session.
        session_id: u16,
        /// The player's id. A server does not read it.
        id: u16,
        /// The zone that it is in.
        zone: u16,
        /// Swimming, jumping, sitting and strafing, as bits.
        state: u8,
        _ unused = zeros(1),
        /// 0x8000 on landing, or a seat on a mount.
        landing: u16,
        _ heading_word = int(U16).usually(formula!(|heading, on_ground| heading & 0xFFF | on_ground << 12)),
        /// In 4096 steps clockwise from south.
        heading: u16 = heading_in_word(),
        /// Whether it is on the ground.
        on_ground: bool = truth(1).computed(formula!(|heading_word| heading_word >> 12 & 1)),
        /// Stealth, diving and the torch, as bits.
        action: u8,
        _ role_play = zeros(2),
        /// In percent, with 0x80 in combat.
        health: u8,
        /// In percent.
        power: u8,
        /// In percent.
        endurance: u8,
        _ end = padding([0; 2]),
    }

    /// A player's turn on the spot.
    Turn {
        /// The player's session.
        session_id: u16,
        _ target = zeros(2),
        _ heading_word = int(U16).usually(formula!(|heading, on_ground| heading & 0xFFF | on_ground << 12)),
        /// In 4096 steps clockwise from south.
        heading: u16 = heading_in_word(),
        /// Whether it is on the ground.
        on_ground: bool = truth(1).computed(formula!(|heading_word| heading_word >> 12 & 1)),
        /// Its seat, action and state, and then health, power and endurance.
        condition: Box<[u8]> = raw(8),
    }
}

impl Position {
    /// `None` where a coordinate is not a number, or is far beyond any region.
    pub(crate) fn point(&self) -> Option<RegionPoint> {
        let point = RegionPoint::new(self.x.0, self.y.0, self.z.0);
        point.units().to_array().iter().all(|it| it.abs() < 1e8).then_some(point)
    }
}

impl From<RegionPoint> for Position {
    fn from(point: RegionPoint) -> Self {
        Self { x: Real(point.x), y: Real(point.y), z: Real(point.z) }
    }
}
