use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use dark_ages_protocol::ServerPacket;
use dark_ages_protocol::server::*;
use dark_ages_protocol::types::{Availability, BaseClass, Direction, EffectColor, EquipmentSlot};
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Occasion, Timed, Traced};

use super::entity::{Body, Entity};
use super::popups::Shown;

/// A capture of one direction alone has no answers, so the steps waiting for one are bounded.
const STEPS_REMEMBERED: usize = 64;

/// The client's own character. Its body is where it is predicted to be.
#[derive(Clone, Default)]
pub(crate) struct Hero {
    pub id: Option<Traced<u32>>,
    pub name: Traced<String>,
    pub entity: Entity,
    /// Where the server last said that it is.
    pub confirmed: Option<Traced<Point>>,
    /// The steps that have been sent and not answered, oldest first.
    pub in_flight: Traced<VecDeque<Direction>>,
    /// When the server last put it somewhere, as it does to refuse a step.
    pub placed_at: Option<Time>,
    /// The event in which it did.
    pub placed_by: Option<EventIndex>,
    /// When it last asked for a refresh, or for what may be a change of equipment. A step must wait for those.
    pub halted_at: Option<Time>,
    /// When the oldest unanswered step was sent, if it was the only one then.
    stepped_at: Option<Time>,
    /// How long the server took over the last such step.
    pub latency: Option<Duration>,
    pub availability: Availability,
    pub primary: Option<Traced<Primary>>,
    pub vitality: Option<Traced<Vitality>>,
    pub wealth: Option<Traced<ExpGold>>,
    pub secondary: Option<Traced<Secondary>>,
    pub standing: Option<Traced<Standing>>,
    pub class: Option<Traced<BaseClass>>,
    pub profile: Shown<SelfProfile>,
    /// The last packet that asked for the portrait and the profile text.
    pub portrait_request: Option<EventIndex>,
    pub inventory: BTreeMap<u8, Traced<InventoryItem>>,
    pub equipment: BTreeMap<EquipmentSlot, Traced<WornItem>>,
    pub skills: BTreeMap<u8, Ability<()>>,
    pub spells: BTreeMap<u8, Ability<Spell>>,
    /// How much is left of each effect, by its icon.
    pub effects: BTreeMap<u16, Traced<EffectColor>>,
    /// The length of the spell that is being chanted.
    pub chant_lines: Option<Traced<u8>>,
}

/// What every `Attributes` packet says, whichever numbers it holds.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub is_admin: bool,
    pub is_swimming: bool,
    pub has_unread_mail: bool,
}

/// A skill or a spell, with what only its kind has.
#[derive(Clone)]
pub(crate) struct Ability<T> {
    pub known: Traced<T>,
    pub panel_name: String,
    pub sprite: u16,
    /// In seconds.
    pub cooldown: Option<Traced<Timed<u32>>>,
}

impl<T> Ability<T> {
    /// Its name without the level that servers add, as in `Assail (Lev:1/100)`.
    pub(crate) fn name(&self) -> &str {
        self.panel_name.rsplit_once("(Lev").map_or(self.panel_name.as_str(), |(name, _)| name.trim_end())
    }

    pub(crate) fn is_cooling(&self, time: Time) -> bool {
        self.cooldown.is_some_and(|cooldown| cooldown.age(time).as_secs() < cooldown.value.into())
    }
}

impl Hero {
    pub(crate) fn is(&self, id: u32) -> bool {
        self.id.is_some_and(|own| *own == id)
    }

    pub(crate) fn id_or_zero(&self) -> u32 {
        self.id.map_or(0, |id| *id)
    }

    pub(crate) fn is_blind(&self) -> bool {
        self.secondary.as_ref().is_some_and(|secondary| secondary.blind)
    }

    pub(crate) fn can_swim(&self) -> bool {
        self.standing.is_some_and(|standing| standing.is_admin || standing.is_swimming)
            || self.skills.values().any(|skill| skill.name().eq_ignore_ascii_case("Swimming"))
    }

    pub(super) fn identify(&mut self, user: &UserId, now: Occasion) {
        (self.id, self.class) = (Some(now.set(user.id)), Some(now.set(user.base_class)));
        self.entity.turn(user.direction, now);
    }

    /// Takes in a packet that is about the hero alone, and hands any other back.
    pub(super) fn receive(&mut self, packet: ServerPacket, now: Occasion) -> Option<ServerPacket> {
        match packet {
            ServerPacket::Location(location) => self.place(location.position, now),
            ServerPacket::ClientWalkResponse(answer) => self.confirm(&answer, now),
            ServerPacket::Attributes(attributes) => self.update(attributes, now),
            ServerPacket::SelfProfile(profile) => self.profile = Some(now.set(Arc::new(profile))),
            ServerPacket::EditableProfileRequest(_) => self.portrait_request = Some(now.index),
            ServerPacket::AddItemToPane(added) => _ = self.inventory.insert(added.item.slot, now.set(added.item)),
            ServerPacket::RemoveItemFromPane(removed) => _ = self.inventory.remove(&removed.slot),
            ServerPacket::Equipment(worn) => _ = self.equipment.insert(worn.slot, now.set(worn.item)),
            ServerPacket::DisplayUnequip(removed) => _ = self.equipment.remove(&removed.equipment_slot),
            ServerPacket::AddSkillToPane(AddSkillToPane { skill: Skill { slot, sprite, panel_name } }) => {
                self.skills.insert(slot, Ability { known: now.set(()), panel_name, sprite, cooldown: None });
            }
            ServerPacket::RemoveSkillFromPane(removed) => _ = self.skills.remove(&removed.slot),
            ServerPacket::AddSpellToPane(AddSpellToPane { spell }) => {
                let (slot, panel_name, sprite) = (spell.slot, spell.panel_name.clone(), spell.sprite);
                self.spells.insert(slot, Ability { known: now.set(spell), panel_name, sprite, cooldown: None });
            }
            ServerPacket::RemoveSpellFromPane(removed) => _ = self.spells.remove(&removed.slot),
            ServerPacket::Cooldown(Cooldown { is_skill, slot, cooldown_secs }) => {
                let cooldown = match is_skill {
                    true => self.skills.get_mut(&slot).map(|skill| &mut skill.cooldown),
                    false => self.spells.get_mut(&slot).map(|spell| &mut spell.cooldown),
                };
                cooldown.into_iter().for_each(|cooldown| *cooldown = Some(now.set(now.timed(cooldown_secs))));
            }
            ServerPacket::CancelCasting(_) => self.chant_lines = None,
            ServerPacket::Effect(effect) if effect.effect_color == EffectColor::None => {
                self.effects.remove(&effect.effect_icon);
            }
            ServerPacket::Effect(effect) => _ = self.effects.insert(effect.effect_icon, now.set(effect.effect_color)),
            other => return Some(other),
        }
        None
    }

    /// The client has used an item. No packet says which ones are worn, but those that stack are not.
    pub(super) fn use_item(&mut self, slot: u8, now: Occasion) {
        if self.inventory.get(&slot).is_some_and(|item| !item.stackable) {
            self.halted_at = Some(now.time);
        }
    }

    /// The client has sent a step, which is taken at once.
    pub(super) fn predict(&mut self, direction: Direction, now: Occasion) {
        if self.in_flight.is_empty() {
            self.stepped_at = Some(now.time);
        }
        let earlier = self.in_flight.iter().copied().skip(usize::from(self.in_flight.len() == STEPS_REMEMBERED));
        self.in_flight = now.set(earlier.chain([direction]).collect());
        self.entity.body = now.set(Body::stepping(self.entity.body.tile, direction, now.time));
    }

    /// The server has answered a step, with the tile that it left.
    fn confirm(&mut self, answer: &ClientWalkResponse, now: Occasion) {
        // Retail refuses a step with a direction that is none.
        if let Direction::Other(_) = answer.direction {
            return self.place(answer.old_point, now);
        }
        self.latency = self.stepped_at.take().map(|sent| now.time.since(sent)).or(self.latency);
        let confirmed = answer.old_point + answer.direction.step();
        let was_asked_for = !self.in_flight.is_empty();
        self.confirmed = Some(now.set(confirmed));
        self.in_flight = now.set(self.in_flight.iter().copied().skip(1).collect());

        let predicted = self.in_flight.iter().fold(confirmed, |tile, direction| tile + direction.step());
        if !was_asked_for {
            self.entity.body = now.set(Body::stepping(answer.old_point, answer.direction, now.time));
        } else if predicted != self.entity.body.tile {
            self.entity.body = now.set(Body::standing(predicted, self.entity.body.direction));
        }
    }

    /// The server has said where it is, which overrules every prediction.
    pub(super) fn place(&mut self, tile: Point, now: Occasion) {
        (self.confirmed, self.in_flight, self.placed_at) =
            (Some(now.set(tile)), now.set(VecDeque::new()), Some(now.time));
        self.placed_by = Some(now.index);
        self.entity.body = now.set(self.entity.body.placed(tile, self.entity.body.direction));
    }

    fn update(&mut self, attributes: Attributes, now: Occasion) {
        let Attributes { is_admin, is_swimming, has_unread_mail, .. } = attributes;
        self.standing = Some(now.set(Standing { is_admin, is_swimming, has_unread_mail }));
        self.secondary = attributes.secondary.map(|part| now.set(part)).or(self.secondary.take());
        self.primary = attributes.primary.map(|part| now.set(part)).or(self.primary.take());
        self.vitality = attributes.vitality.map(|part| now.set(part)).or(self.vitality.take());
        self.wealth = attributes.exp_gold.map(|part| now.set(part)).or(self.wealth.take());
    }
}
