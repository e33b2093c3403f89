//! From the first answer to the world, and out of it.

use lanthorn_wire::declare::*;
use lanthorn_wire::schema::Length;

use crate::protocol::types::{self, Position, U16LE, U32LE, long_text, raw, short_text, zeros};

choices! {
    /// Why a login is refused.
    Denial: u8 {
        WrongPassword = 0x01, InvalidAccountName = 0x02, AuthorisationDown = 0x03, WrongVersion = 0x05,
        AccountUnreadable = 0x06, NoSuchAccount = 0x07, NoAccess = 0x08, NoAccessToGame = 0x09, AccountClosed = 0x0A,
        AlreadyLoggedIn = 0x0B, ServerFull = 0x0C, GameClosed = 0x0D, LoggedInElsewhere = 0x10, StillLoggingOut = 0x11,
        Banned = 0x14, Unavailable = 0xAA,
    }
}

record! {
    /// The answer to a `CryptKeyRequest`.
    CryptKey {
        _ key_length = zeros(4),
        /// Such as `1.127`.
        version: String = text(Length::Fixed(5)),
        /// Three zeros, or four for 1.129.
        end: Box<[u8]> = bytes(REST).or(vec![0; 3]).quiet(),
    }

    /// The login is accepted. It also answers a `CharacterSelectRequest` and a `CharacterCreateRequest`.
    LoginGranted {
        /// The account's name.
        account: String = short_text(),
        /// The server's short name.
        server_name: String = short_text(),
        /// The server's number.
        server_id: u8,
        /// 7 for the usual rules, 1 for everyone against everyone, 3 for co-operation.
        rules: u8,
        /// Whether the account is on trial.
        trial: bool,
    }

    /// The login is refused, and the connection closes.
    LoginDenied {
        /// Why.
        reason: Denial,
        _ version = padding([1, 1, 12, 0]),
    }

    /// Names the session. It is not the player's id.
    SessionID {
        /// It arrives low byte first, and is sent high byte first.
        session_id: u16 = int(U16LE),
    }

    /// The realm that the account is tied to.
    Realm {
        /// `None` leaves the choice free.
        realm: types::Realm,
        _ end = padding([0; 12]),
    }

    /// A character of the account.
    Character {
        /// Its level.
        level: u8,
        /// Its name.
        name: String = long_text(),
        /// Its face, and how its armour is worn.
        looks: Box<[u8]> = bytes(U32LE),
        /// Where it was left.
        place: String = long_text(),
        /// Its class in words.
        class_name: String = long_text(),
        /// Its race in words.
        race_name: String = long_text(),
        /// Its model in the low eleven bits, and its size above.
        model: u16 = int(U16LE),
        /// The low byte of its region.
        region: u8,
        /// The expansion that the region needs.
        expansion: u8,
        /// The models and colours of what it wears and holds.
        equipment: Box<[u8]> = raw(40),
        /// Strength, dexterity, constitution, quickness, intelligence, piety, empathy and charisma.
        stats: Vec<u8> = list(Length::Fixed(8), int(U8)),
        /// Its class.
        class: u8,
        /// Its realm.
        realm: types::Realm,
        /// Its race, with 0x80 for a woman.
        race: u8,
        /// The slots of its weapons, and its constitution again.
        hands: Box<[u8]> = raw(5),
    }

    /// One place in a realm's list.
    Slot {
        /// Who is in it.
        character: Option<Character> = of::<Character>().absent_as([0]),
    }

    /// The characters of one realm.
    CharacterOverview1126 {
        /// 1 where the realm may be switched.
        flags: u32 = int(U32LE),
        _ unused = zeros(12),
        /// Ten, or none at all for an account without characters.
        slots: Vec<Slot> = list(REST, of::<Slot>()),
    }

    /// Whether a character's name can be had.
    DupNameCheckReply {
        /// The name.
        name: String = padded(Length::Fixed(24)),
        /// 0 if it is free, 1 if forbidden and 2 if taken.
        verdict: u8,
    }

    /// Where to send UDP. The TCP connection stays.
    ClientRegion {
        /// An address.
        host: String = long_text(),
        /// The first port.
        from_port: u32 = int(U32LE),
        /// The last.
        to_port: u32 = int(U32LE),
    }

    /// Who the player is in this region, and where.
    PositionAndObjectID {
        /// Where.
        at: Position = inline::<Position>(),
        /// The player's id.
        id: u16,
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// A dungeon's corner in 8192s, which is not to be added.
        dungeon_x: u16,
        /// The same for y.
        dungeon_y: u16,
        /// The region.
        region: u16,
        /// 0x80 where diving is allowed, and 1 under water.
        flags: u8,
        /// Only in a region of houses.
        server_name: String = short_text(),
        _ end = padding([0; 4]),
    }

    /// The answer to a `PlayerInitRequest` is complete.
    CharacterInitFinished {
        _ end = padding([0]),
    }

    /// The answer to a `GameOpenRequest`: play begins.
    GameOpenReply {
        _ end = padding([0]),
    }

    /// The player goes to another region. Everything in view is gone, and the player's id changes.
    RegionChanged {
        /// The region.
        region: u16,
        /// The zone.
        zone: u16,
        _ end = padding([0, 0, 0, 1, 0x0C, 0, 0xFF, 0xBF]),
    }

    /// The answer to a `PingRequest`.
    PingReply {
        /// The request's.
        timestamp: u32,
        _ unused = zeros(4),
        /// One more than the sequence number in the request's frame.
        sequence: u16,
        _ end = padding([0; 6]),
    }

    /// The player has left the world.
    Quit {
        /// Whether the client is to close, and not go back to the list of characters.
        totally: bool,
        /// The character's level.
        level: u8,
    }
}
