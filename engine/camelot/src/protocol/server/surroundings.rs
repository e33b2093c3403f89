//! Chat, the sky, sounds and windows.

use lanthorn_wire::declare::*;
use lanthorn_wire::schema::Length;

use crate::protocol::types::raw;

choices! {
    /// Where a line of chat comes from.
    ChatKind: u8 {
        Say = 0x01, Private = 0x02, Group = 0x03, Guild = 0x04, Broadcast = 0x05, Emote = 0x06, Help = 0x07,
        ChatGroup = 0x08, Advice = 0x09, Officer = 0x0A, Alliance = 0x0B, BattleGroup = 0x0C, BattleLeader = 0x0D,
        Staff = 0x0F, Spell = 0x10, OwnHit = 0x11, System = 0x12, Items = 0x13, Merchant = 0x14, Important = 0x1C,
        Action = 0x1E, Social = 0x64, ScreenCentre = 0xC8, ZoneName = 0xC9,
    }
}

record! {
    /// A line of chat, complete with who says it.
    Message {
        /// Where it comes from.
        kind: ChatKind,
        /// The line. `@@` or `##` before it asks for a window of its own.
        text: String = text(Length::Until(0)),
    }

    /// The time of day.
    Time {
        /// Milliseconds since midnight.
        time_of_day: u32,
        /// How many times faster than real time it runs.
        pace: u32,
    }

    /// A storm that crosses the region. All zeros is a clear sky.
    Weather {
        /// Where its edge is.
        x: u32,
        /// How wide it is.
        width: u32,
        /// How thick its fog is.
        fog: u16,
        /// How fast it moves.
        speed: u16,
        /// How hard it rains.
        intensity: u16,
        _ end = padding([0; 2]),
    }

    /// An effect on someone, or a choice of how the client draws.
    VisualEffect {
        /// On whom, or 0.
        id: u16,
        /// Which. 5 picks the colours of names.
        subcode: u8,
        /// Its details.
        details: Box<[u8]> = raw(5),
    }

    /// Whether the client may fly and pass through walls.
    DebugMode {
        /// Whether.
        is_on: bool,
        _ end = padding([0]),
    }

    /// A sound for the player alone.
    RegionSound {
        /// The player.
        id: u16,
        /// 1 for a new level, 2 for entering a place.
        kind: u8,
        /// Which sound, or for a new level the realm.
        sound: u8,
    }

    /// The description of a skill, a spell or an item.
    DelveInfo {
        /// Its keys and values, in brackets.
        text: String = text(Length::Until(0)),
    }

    /// Skills or spells that cannot be used for a while.
    DisableSkills {
        /// For how long, if they are spells.
        seconds: u16,
        /// How many.
        count: u8,
        /// 1 for skills, 2 for spells.
        kind: u8,
        /// For each skill its index and its seconds, or for each spell its line and its index.
        entries: Box<[u8]> = bytes(Length::Rest),
    }

    /// Opens a page of help.
    HelpWindow {
        /// The page.
        topic: u16,
        /// A house's lot.
        lot: u16,
    }

    /// Opens a bar that runs down, or with zeros closes it.
    TimerWindow {
        /// How long it runs.
        seconds: u16,
        _ title_length = int(U8).usually(formula!(|title| title)),
        /// Whether it is shown.
        is_open: bool,
        /// What it is for.
        title: Option<String> = text(Length::Until(0)) => formula!(|is_open| is_open != 0),
    }
}
