//! The packets that a client sends.

use lanthorn_wire::declare::*;
use lanthorn_wire::schema::Length;

use super::types::{Movement, Realm, Turn, U16LE, long_text, raw, zeros};

packets! {
    /// Any packet that a client sends.
    ClientPacket from Client in super::OpenDaoc {
        0x10 => CharacterSelectRequest,
        0x90 => PlayerRegionChangeRequest,
        0x99 => DoorRequest,
        0x9D => RegionListRequest,
        0xA3 => PingRequest as heartbeat,
        0xA7 => LoginRequest,
        0xA9 => PositionUpdate,
        0xAF => CommandHandler,
        0xB0 => PlayerTarget,
        0xBA => PlayerHeadingUpdate,
        0xBE => CreateObjectRequest,
        0xBF => GameOpenRequest,
        0xCB => DupNameCheckRequest,
        0xD4 => WorldInitRequest,
        0xD5 => CreatePlayerRequest,
        0xE8 => PlayerInitRequest,
        0xF4 => CryptKeyRequest,
        0xFC => CharacterOverviewRequest,
        0xFF => CharacterCreateRequest,
    }
}

record! {
    /// The first packet. It names the client's version.
    CryptKeyRequest {
        /// The expansions in its low four bits, and the add-ons above.
        client_type: u8,
        /// 1 for version 1.127.
        major: u8,
        /// 1 for version 1.127.
        minor: u8,
        /// 27 for version 1.127.
        patch: u8,
        /// A letter.
        revision: u8,
        /// The build's number.
        build: u16 = int(U16LE),
    }

    /// Logs in, in the clear.
    LoginRequest {
        /// The account's name.
        account: String = long_text(),
        /// Its password.
        password: String = long_text().secret(),
    }

    /// Asks for a session id. It does not name a character.
    CharacterSelectRequest {
        _ unread_byte = padding([0]),
    }

    /// Asks for a realm's characters, or with none, which realm the account belongs to.
    CharacterOverviewRequest {
        /// The realm.
        realm: Realm,
    }

    /// Asks whether a character's name is free.
    DupNameCheckRequest {
        /// The name.
        name: String = padded(Length::Fixed(24)),
    }

    /// Makes, changes or deletes a character.
    CharacterCreateRequest {
        /// 0 to 9 in Albion, 10 to 19 in Midgard, 20 to 29 in Hibernia.
        slot: u8,
        /// Its name.
        name: String = long_text(),
        _ looks_length = filler([0x18, 0, 0, 0]),
        /// Whether it has a face of its own, and then the face.
        looks: Box<[u8]> = raw(20),
        /// 1 makes it, 2 changes it and 3 deletes it.
        operation: u8,
        /// What a change is about.
        changes: u8,
        _ unused = zeros(2),
        _ empty_texts = filler([[1, 0, 0, 0, 0]; 3].concat()),
        /// Its class.
        class: u8,
        /// Its realm.
        realm: Realm,
        /// Its race, with 0x80 for a woman.
        race: u8,
        /// Its model in the low eleven bits, and its size above.
        model: u16 = int(U16LE),
        /// Strength, dexterity, constitution, quickness, intelligence, piety, empathy and charisma.
        stats: Vec<u8> = list(Length::Fixed(8), int(U8)),
        _ equipment = zeros(43),
        /// Its constitution again.
        constitution: u8,
        _ end = padding([0]),
    }

    /// Asks where to send UDP for a character.
    RegionListRequest {
        /// The character's slot.
        slot: u8,
    }

    /// Enters the world with a character, or the new region after a `RegionChanged`.
    WorldInitRequest {
        /// The character's slot.
        slot: u8,
    }

    /// Says that the region has been loaded.
    PlayerInitRequest {
        _ unread_byte = padding([1]),
    }

    /// Starts to play. A server ignores moves before it.
    GameOpenRequest {
        /// Whether UDP works.
        has_udp: bool,
    }

    /// Keeps the connection alive.
    PingRequest {
        _ before = zeros(4),
        /// Comes back in the reply.
        timestamp: u32,
        _ after = padding([0; 4]),
    }

    /// Where the player is. Five seconds without one is link death, even standing still.
    PositionUpdate {
        /// All of it.
        movement: Movement = inline::<Movement>(),
    }

    /// The player turns on the spot.
    PlayerHeadingUpdate {
        /// All of it.
        turn: Turn = inline::<Turn>(),
    }

    /// Chat and every other command.
    CommandHandler {
        _ lead = zeros(1),
        /// As typed, with `&` for the slash: `&say Hello`.
        text: String = text(Length::Until(0)),
    }

    /// Picks a target.
    PlayerTarget {
        /// Its id, or 0 for none.
        id: u16,
        /// 0x8000 asks for a description, and 0x6000 says that it is in view.
        flags: u16,
    }

    /// Opens or shuts a door.
    DoorRequest {
        /// The door's own id, which is not its object's.
        door_id: u32,
        /// What it is to be.
        open: bool,
        _ end = padding([0; 3]),
    }

    /// Asks for the `PlayerCreate172` of someone who moves and has not been introduced.
    CreatePlayerRequest {
        /// That player's session. Only here is it sent low byte first.
        session_id: u16 = int(U16LE),
        _ end = padding([0; 2]),
    }

    /// The same for an NPC or an object.
    CreateObjectRequest {
        /// Its id.
        id: u16 = int(U16LE),
        _ end = padding([0; 2]),
    }

    /// Goes through a gate to another place.
    PlayerRegionChangeRequest {
        /// The gate.
        zone_point: u16 = int(U16LE),
    }
}
