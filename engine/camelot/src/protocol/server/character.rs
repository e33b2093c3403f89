//! The player's own numbers.

use lanthorn_wire::declare::*;
use lanthorn_wire::schema::Length;

use crate::protocol::types::{U16LE, long_text, raw, short_text, zeros};

record! {
    /// Health, power and endurance.
    CharacterStatusUpdate {
        /// Health in percent.
        health_percent: u8,
        /// Power in percent.
        power_percent: u8,
        /// 2 while sitting.
        sitting: u8,
        /// Endurance in percent.
        endurance_percent: u8,
        /// Concentration in percent.
        concentration_percent: u8,
        _ unused = zeros(1),
        /// The most power.
        max_power: u16,
        /// The most endurance.
        max_endurance: u16,
        /// The most concentration.
        max_concentration: u16,
        /// The most health.
        max_health: u16,
        /// Health.
        health: u16,
        /// Endurance.
        endurance: u16,
        /// Power.
        power: u16,
        /// Concentration.
        concentration: u16,
    }

    /// Points and experience.
    CharacterPointsUpdate {
        /// Realm points.
        realm_points: u32,
        /// How far through the level, in thousandths.
        level_progress: u16,
        /// Points to train with.
        skill_points: u16,
        /// Bounty points.
        bounty_points: u32,
        /// Points for realm abilities.
        realm_skill_points: u16,
        /// How far through the champion's level.
        champion_progress: u16,
        /// Four numbers of eight bytes, low byte first: experience and what the next level needs, then a champion's.
        experience: Box<[u8]> = raw(32),
    }

    /// The purse.
    MoneyUpdate {
        /// Copper.
        copper: u8,
        /// 100 copper each.
        silver: u8,
        /// 100 silver each.
        gold: u16,
        /// 1000 platinum each.
        mithril: u16,
        /// 1000 gold each.
        platinum: u16,
    }

    /// The load.
    Encumberance {
        /// What can be carried.
        capacity: u16,
        /// What is.
        carried: u16,
    }

    /// The eight stats, or the nine resistances.
    StatsUpdate {
        /// The character's own.
        base: Vec<i16> = list(Length::Fixed(9), int(I16)),
        /// From spells.
        buffs: Vec<i16> = list(Length::Fixed(9), int(I16)),
        /// From items.
        items: Vec<i16> = list(Length::Fixed(9), int(I16)),
        /// The most that items can give.
        caps: Vec<u8> = list(Length::Fixed(9), int(U8)),
        /// From realm abilities.
        abilities: Vec<u8> = list(Length::Fixed(9), int(U8)),
        /// Whether these are resistances.
        are_resistances: bool = truth(0xFF),
        /// Constitution that deaths have cost.
        constitution_lost: u8,
        /// The most health.
        max_health: u16,
        _ end = padding([0; 2]),
    }

    /// One line of the character sheet.
    SheetLine {
        /// A number, which is the level in the first line.
        number: u8,
        /// Words, which are the name in the first line and the class in the second.
        text: String = short_text(),
    }

    /// The character sheet, or a list of skills, spells, weapon figures or crafts.
    VariousUpdate {
        /// 1 skills, 2 spells, 3 the sheet, 5 weapon figures, 8 crafts.
        subcode: u8,
        /// How many entries there are.
        count: u8,
        /// For skills, 99 where more packets follow.
        subtype: u8,
        /// The number of the first entry.
        first: u8,
        /// The sheet.
        sheet: Option<Vec<SheetLine>> = list(REST, of::<SheetLine>()) => formula!(|subcode| subcode == 3),
        /// The entries of any other list.
        entries: Option<Box<[u8]>> = bytes(REST) => formula!(|subcode| subcode != 3),
    }

    /// How fast the player may go.
    MaxSpeed {
        /// In percent of 191 units a second.
        percent: u16,
        /// Whether it cannot turn.
        is_held: bool,
        /// In percent, in water.
        in_water: u8,
    }

    /// The spells and abilities that act on the player.
    UpdateIcons {
        /// How many have changed.
        count: u8,
        _ kind = zeros(3),
        /// For each: its place, icon, time left and name.
        entries: Box<[u8]> = bytes(REST),
    }

    /// The spells that the player holds up.
    ConcentrationList {
        /// How many.
        count: u8,
        _ unused = zeros(3),
        /// For each: its cost, icon, name and target.
        entries: Box<[u8]> = bytes(REST),
    }

    /// One line of the quest log.
    QuestEntry {
        /// Which. 0 is the personal task.
        index: u8,
        _ name_length = int(U8).usually(formula!(|name| name)) => formula!(|index| index != 0),
        _ text_length = int(U16LE).usually(formula!(|text| text)),
        _ task_gap = zeros(1) => formula!(|index| index == 0),
        _ unused = zeros(2),
        /// The quest's name.
        name: String = text(formula!(|name_length| name_length)),
        /// What is to be done.
        text: String = text(formula!(|text_length| text_length)),
    }

    /// The friends who are playing.
    AddFriend {
        /// Their names.
        names: Vec<String> = list(U8, long_text()),
    }

    /// The player's horse. It ends the answer to a `WorldInitRequest`.
    ControlledHorse {
        /// The rider, or 0.
        id: u16,
        /// The horse, its barding and its saddle.
        looks: Box<[u8]> = raw(6),
    }

    /// Whether the player shares where it is with a messenger program.
    XFire {
        /// The player's id.
        id: u16,
        /// Whether.
        is_shared: bool,
        _ end = padding([0]),
    }
}
