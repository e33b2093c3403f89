//! What appears, moves and leaves.

use lanthorn_wire::declare::*;

use crate::protocol::types::{Movement, Position, Turn, raw, short_text, zeros};

choices! {
    /// What a `RemoveObject` takes away.
    RemovedKind: u16 { Object = 0, Npc = 1, Player = 2 }
}

record! {
    /// An NPC comes into view. Its place is in the region.
    NPCCreate {
        /// Its id.
        id: u16,
        /// In units a second.
        speed: u16,
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// Up.
        z: u16,
        /// East.
        x: u32,
        /// South.
        y: u32,
        /// Upwards.
        z_speed: i16,
        /// Its model.
        model: u16,
        /// 50 is the model's own.
        size: u8,
        /// Its level, with 0x80 for a statue.
        level: u8,
        /// 0x01 ghost, 0x02 has equipment, 0x04 torch, 0x10 peaceful, 0x20 flying, and the realm in the top two bits.
        flags: u8,
        _ reach = filler([0x20]),
        /// 0x01 cannot be targeted, 0x02 hides its name, 0x04 stealthed, 0x08 has a quest.
        marks: u8,
        _ more_marks = zeros(3),
        /// Its name.
        name: String = short_text(),
        /// Its guild or trade.
        guild: String = short_text(),
        _ end = padding([0]),
    }

    /// An NPC starts, goes on or stops, or an object stands. Its place is in a zone, and its goal may be in another.
    ObjectUpdate {
        _ speed_word = int(U16).usually(formula!(|speed, z_speed| {
            speed & 0xFFF | (z_speed.abs() >> 6 & 7) << 12 | i64::from(z_speed < 0) << 15
        })),
        /// In units a second. With 0 the place is exact.
        speed: u16 = int(U16).computed(formula!(|speed_word| speed_word & 0xFFF)),
        _ heading_word = int(U16).usually(formula!(|heading, z_speed| heading & 0xFFF | (z_speed.abs() >> 2 & 15) << 12)),
        /// In 4096 steps clockwise from south.
        heading: u16 = int(U16).computed(formula!(|heading_word| heading_word & 0xFFF)),
        /// Upwards, in multiples of 4. Its bits lie above those of the speed and the heading.
        z_speed: i16 = int(I16).computed(formula!(|speed_word, heading_word| {
            ((speed_word >> 12 & 7) << 4 | heading_word >> 12) * if speed_word >> 15 == 1 { -4 } else { 4 }
        })),
        /// East of its zone's corner.
        local_x: u16,
        /// East of the corner of its goal's zone.
        dest_local_x: u16,
        /// South of its zone's corner.
        local_y: u16,
        /// South of the corner of its goal's zone.
        dest_local_y: u16,
        /// Up.
        z: u16,
        /// The height of its goal.
        dest_z: u16,
        /// Its id.
        id: u16,
        /// The id of what it attacks.
        target: u16,
        /// In percent.
        health: u8,
        _ flag_bits = int(U8).usually(formula!(|flags, zone, dest_zone| {
            flags & !12 | (zone >> 8 & 1) << 2 | (dest_zone >> 8 & 1) << 3
        })),
        /// 0x01 cannot be targeted, 0x02 hides its name, 0x10 under water, 0x20 flying, and the realm in the top two bits.
        flags: u8 = int(U8).computed(formula!(|flag_bits| flag_bits & !12)),
        _ zone_byte = int(U8).usually(formula!(|zone| zone & 0xFF)),
        /// Its zone. The ninth bit is 0x04 of the flags' byte.
        zone: u16 = int(U16).computed(formula!(|zone_byte, flag_bits| zone_byte | (flag_bits & 4) << 6)),
        _ dest_zone_byte = int(U8).usually(formula!(|dest_zone| dest_zone & 0xFF)),
        /// The zone of its goal. The ninth bit is 0x08 of the flags' byte.
        dest_zone: u16 = int(U16).computed(formula!(|dest_zone_byte, flag_bits| dest_zone_byte | (flag_bits & 8) << 5)),
    }

    /// Another player comes into view.
    PlayerCreate172 {
        /// Where.
        at: Position = inline::<Position>(),
        /// Its session.
        session_id: u16,
        /// Its id.
        id: u16,
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// Its model in the low eleven bits, and its size above.
        model: u16,
        /// Its level.
        level: u8,
        /// 0x01 dead, 0x02 swimming, the realm in 0x0C, 0x10 stealthed.
        flags: u8,
        /// Its face.
        looks: Box<[u8]> = raw(10),
        /// Its name, or an enemy's race.
        name: String = short_text(),
        /// Its guild.
        guild: String = short_text(),
        /// Its last name, or an enemy's rank.
        last_name: String = short_text(),
        /// What goes before its name.
        prefix: String = short_text(),
        /// Its title.
        title: String = short_text(),
        /// Its horse, or 0.
        horse: u8,
        /// How that looks.
        horse_looks: Option<Box<[u8]>> = raw(5) => formula!(|horse| horse != 0),
    }

    /// Another player moves.
    PlayerPosition {
        /// All of it.
        movement: Movement = inline::<Movement>(),
    }

    /// Another player turns on the spot.
    PlayerHeading {
        /// All of it.
        turn: Turn = inline::<Turn>(),
    }

    /// An object or a door comes into view. It is sent again every 30 s.
    ObjectCreate {
        /// Its id.
        id: u16,
        /// The emblem on it.
        emblem: u16,
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// Up.
        z: u16,
        /// East.
        x: u32,
        /// South.
        y: u32,
        /// Its model. 65535 for a door that is a part of the scenery.
        model: u16,
        /// 0x01 under water, 0x04 the player's loot, 0x08 a banner, and the realm in 0x30.
        flags: u16,
        _ more_emblem = zeros(4),
        /// Its name.
        name: String = short_text(),
        /// Whether it is a door.
        is_door: bool = truth(4),
        /// The door's own id, by which it opens.
        door_id: Option<u32> => formula!(|is_door| is_door != 0),
    }

    /// A siege engine or a boat comes into view.
    MovingObjectCreate {
        /// Its id.
        id: u16,
        _ unused = zeros(2),
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// Up.
        z: u16,
        /// East.
        x: u32,
        /// South.
        y: u32,
        /// Its model.
        model: u16,
        /// Its kind, its realm, and its level from bit 9.
        flags: u16,
        /// The emblem on it.
        emblem: u16,
        _ unknown = zeros(6),
        /// Its name.
        name: String = short_text(),
        _ end = padding([0]),
    }

    /// A door is open or shut.
    DoorState {
        /// The door's own id.
        door_id: u32,
        /// Which.
        open: bool,
        _ sound = padding([1, 0xFF, 0]),
    }

    /// Puts someone somewhere. With x, y and z all 0 it only turns them.
    CharacterJump {
        /// East.
        x: u32,
        /// South.
        y: u32,
        /// Who.
        id: u16,
        /// Up.
        z: u16,
        /// In 4096 steps clockwise from south.
        heading: u16,
        /// The house that this is in.
        house: u16,
    }

    /// Something leaves. Its id may be given to something else at once.
    RemoveObject {
        /// Its id, which may be unknown or the player's own.
        id: u16,
        /// What it was.
        kind: RemovedKind,
    }

    /// A player hides, or a target is no longer there.
    ObjectDelete {
        /// Its id, which may be unknown.
        id: u16,
        _ end = padding([0, 1]),
    }

    /// A player hides or shows.
    PlayerModelTypeChange {
        /// Who.
        id: u16,
        /// 3 hidden, 2 as usual.
        look: u8,
        /// 8 while hidden.
        stealth: u8,
    }

    /// A player is alive.
    PlayerRevive {
        /// Who.
        id: u16,
        _ end = padding([0; 2]),
    }

    /// The guild that someone is in.
    ObjectGuildID {
        /// Who.
        id: u16,
        /// The guild, or 0.
        guild_id: u16,
        _ again = int(U16).usually(formula!(|guild_id| guild_id)),
        _ end = padding([0; 2]),
    }

    /// One thing that is worn or held.
    Equipment {
        /// Where.
        slot: u8,
        /// Its model in the low 13 bits. Those above say which fields follow.
        model: u16,
        /// Its variant. Weapons have none.
        variant: Option<u8> => formula!(|slot| !(10..=13).contains(&slot)),
        /// Its emblem.
        emblem: Option<u16> => formula!(|model| model & 0x8000 != 0),
        /// Its colour.
        color: Option<u8> => formula!(|model| model & 0xC000 == 0x4000),
        /// Its glow.
        effect: Option<u16> => formula!(|model| model & 0x2000 != 0),
    }

    /// What someone wears and holds.
    EquipmentUpdate {
        /// Who.
        id: u16,
        /// The slots of the weapons in use.
        weapons: u8,
        /// Its speed, for old clients.
        speed: u8,
        /// 1 hides the cloak and 2 the helmet.
        hidden: u8,
        /// Whether the hood is up, and the quiver.
        hood: u8,
        /// The things.
        items: Vec<Equipment> = list(U8, of::<Equipment>()),
    }
}
