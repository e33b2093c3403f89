//! The packets that a server sends.

mod character;
mod entities;
mod login;
mod surroundings;

pub(crate) use self::character::*;
pub(crate) use self::entities::*;
pub(crate) use self::login::*;
pub(crate) use self::surroundings::*;

lanthorn_wire::packets! {
    /// Any packet that a server sends.
    ServerPacket from Server in super::OpenDaoc {
        0x04 => CharacterJump,
        0x12 => MovingObjectCreate,
        0x15 => EquipmentUpdate,
        0x16 => VariousUpdate,
        0x20 => PositionAndObjectID,
        0x21 => DebugMode,
        0x22 => CryptKey,
        0x28 => SessionID,
        0x29 => PingReply as heartbeat,
        0x2A => LoginGranted,
        0x2B => CharacterInitFinished,
        0x2C => LoginDenied,
        0x2D => GameOpenReply,
        0x4B => PlayerCreate172,
        0x4C => VisualEffect,
        0x4E => ControlledHorse,
        0x5C => XFire,
        0x75 => ConcentrationList,
        0x7E => Time,
        0x7F => UpdateIcons,
        0x83 => QuestEntry,
        0x89 => PlayerRevive,
        0x8D => PlayerModelTypeChange,
        0x91 => CharacterPointsUpdate,
        0x92 => Weather,
        0x99 => DoorState,
        0xA1 => ObjectUpdate,
        0xA2 => RemoveObject,
        0xA4 => Quit,
        0xA9 => PlayerPosition,
        0xAD => CharacterStatusUpdate,
        0xAF => Message,
        0xB1 => ClientRegion,
        0xB6 => MaxSpeed,
        0xB7 => RegionChanged,
        0xBA => PlayerHeading,
        0xBD => Encumberance,
        0xC5 => AddFriend,
        0xCC => DupNameCheckReply,
        0xD6 => DisableSkills,
        0xD8 => DelveInfo,
        0xD9 => ObjectCreate,
        0xDA => NPCCreate,
        0xDE => ObjectGuildID,
        0xE1 => ObjectDelete,
        0xEF => RegionSound,
        0xF3 => TimerWindow,
        0xF7 => HelpWindow,
        0xFA => MoneyUpdate,
        0xFB => StatsUpdate,
        0xFC => CharacterOverview1126,
        0xFE => Realm,
    }
}
