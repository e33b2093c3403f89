//! What one connection has seen of the world.

mod dealings;
mod people;

use std::collections::BTreeMap;

use lanthorn_core::clock::Time;
use lanthorn_core::input::Action;
use lanthorn_core::state::{Occasion, Timed, Traced};
use lanthorn_core::terrain::{MapName, Spot};

use super::chat::Chat;
use super::gait::Gait;
use super::items::Items;
use super::surroundings::Surroundings;
use super::windows::{Ware, Windows};
use super::{Desk, Item, Mobile, Rules, Window, wording};
use crate::client::ground::Furniture;
use crate::formats::tiledata::{ItemTile, TileData};
use crate::formats::walk::Placed;
use crate::protocol::server::{Attributes, Gauge, Skill, Swing};
use crate::protocol::types::{Layer, Serial};
use crate::protocol::{ClientPacket, ServerPacket};

/// How far a server shows things, unless it says otherwise.
const VIEW_RANGE: u8 = 18;
/// How much further it shows houses and ships.
const BUILDING_MARGIN: u32 = 6;

/// The steps between two spots, where a diagonal one counts as one.
pub(crate) fn tiles_between(a: Spot, b: Spot) -> u32 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

/// What is known of the player alone.
#[derive(Clone, Default)]
pub(crate) struct Hero {
    pub id: Option<Traced<Serial>>,
    /// Its stamina and mana are kept up to date in the gauges instead.
    pub attributes: Option<Traced<Attributes>>,
    pub mana: Traced<Gauge>,
    pub stamina: Option<Traced<Gauge>>,
    /// By number, from 0.
    pub skills: BTreeMap<u16, Traced<Skill>>,
    pub at_war: Traced<bool>,
    pub combatant: Option<Traced<Serial>>,
    /// The latest blow that it struck or was dealt.
    pub swing: Option<Traced<Timed<Swing>>>,
    /// What it has lifted and not yet put down.
    pub hand: Option<Traced<Item>>,
    /// Why a lift or a drop last failed.
    pub fumble: Option<Traced<&'static str>>,
    /// When the server last said that it is too tired to step.
    pub tired_at: Option<Time>,
    /// The vendor who last closed a deal.
    pub dealt_with: Option<Traced<Serial>>,
    /// From the login, until the server says it.
    chosen_name: Option<Traced<String>>,
}

#[derive(Clone)]
pub(crate) struct Visit {
    pub(super) rules: Rules,
    pub hero: Hero,
    pub gait: Gait,
    /// The player is one of them.
    pub mobiles: BTreeMap<Serial, Mobile>,
    pub items: Items,
    pub surroundings: Surroundings,
    pub chat: Chat,
    pub windows: Windows,
    pub desk: Desk,
    view_range: u8,
    /// The container that the server's packet before this one opened.
    just_opened: Option<Serial>,
    /// The prices of a shop that is about to open.
    priced: Vec<Ware>,
}

impl Visit {
    pub(super) fn new(rules: Rules) -> Self {
        let (hero, gait, mobiles, items, surroundings, chat, windows, desk) = Default::default();
        let (view_range, just_opened, priced) = (VIEW_RANGE, None, Vec::new());
        Self { rules, hero, gait, mobiles, items, surroundings, chat, windows, desk, view_range, just_opened, priced }
    }

    /// A capture that begins in mid-play has a world and no player.
    pub(super) fn is_in_world(&self) -> bool {
        !self.mobiles.is_empty()
    }

    pub(crate) fn player_id(&self) -> Option<Serial> {
        self.hero.id.as_deref().copied()
    }

    pub(crate) fn player(&self) -> Option<&Mobile> {
        self.mobiles.get(&self.player_id()?)
    }

    /// The mobiles in view but the player.
    pub(crate) fn others(&self) -> impl Iterator<Item = (Serial, &Mobile)> {
        let all = self.mobiles.iter().map(|(id, mobile)| (*id, mobile));
        all.filter(|(id, mobile)| Some(*id) != self.player_id() && self.sees(mobile.pose.spot))
    }

    /// The items on the ground in view.
    pub(crate) fn ground_items(&self) -> impl Iterator<Item = (Spot, &Traced<Item>)> {
        self.items.on_ground().filter(|(spot, _)| self.sees(*spot))
    }

    /// What the player wears on `layer`.
    pub(crate) fn worn(&self, layer: Layer) -> Option<&Traced<Item>> {
        self.items.worn(self.player_id()?, layer)
    }

    pub(crate) fn map(&self) -> MapName {
        MapName { id: (*self.surroundings.map).into(), name: wording::map_name(*self.surroundings.map) }
    }

    /// What the tile data says of an item, where the game's files are at hand.
    pub(crate) fn tile_of(&self, item: &Item) -> Option<&ItemTile> {
        self.tiles().filter(|_| !item.is_building()).map(|tiles| tiles.item(item.graphic))
    }

    pub(crate) fn name_of(&self, item: &Item) -> String {
        self.tile_of(item).map(|tile| tile.name_of(item.count().into())).unwrap_or_default()
    }

    /// Those of the items on the ground that `counts`, as a walker wants them.
    pub(crate) fn furniture(&self, counts: impl Fn(Spot, &ItemTile) -> bool) -> Furniture {
        let mut furniture = Furniture::new();
        for (spot, item) in self.items.on_ground() {
            if self.tile_of(item).is_some_and(|tile| counts(spot, tile)) {
                furniture.entry(spot.tile()).or_default().push(Placed { id: item.graphic, z: spot.z as i8 });
            }
        }
        furniture
    }

    pub(super) fn act(&mut self, action: &Action, now: Occasion) {
        self.windows.act(action);
        self.desk.act(action, now);
    }

    pub(super) fn send(&mut self, packet: ClientPacket, now: Occasion) {
        self.windows.note_answer(&packet);
        match packet {
            ClientPacket::PlayCharacter(it) => self.hero.chosen_name = Some(now.set(it.name)),
            ClientPacket::CreateCharacter(it) => self.hero.chosen_name = Some(now.set(it.name)),
            ClientPacket::MoveRequest(request) => {
                self.gait.request(&request, now);
                self.predict(now);
            }
            // The answer places the player, so the moves before it no longer matter.
            ClientPacket::Resync(_) => self.gait.in_flight.clear(),
            ClientPacket::LiftItem(lift) => {
                let lifted = |item: &Traced<Item>| Item { amount: lift.amount.clamp(1, item.amount), ..**item };
                self.hero.hand = self.items.get(lift.id).map(|item| now.set(lifted(item)));
            }
            ClientPacket::DropItem(_) | ClientPacket::WearItem(_) => self.hero.hand = None,
            _ => {}
        }
    }

    pub(super) fn receive(&mut self, packet: ServerPacket, now: Occasion) {
        let just_opened = self.just_opened.take();
        let unhandled = match packet {
            ServerPacket::ContainerContents(contents) => return self.items.list(contents.items, just_opened, now),
            ServerPacket::Remove(it) => return self.forget(it.id),
            ServerPacket::ViewRange(it) => return self.view_range = it.range,
            packet => self.receive_people(packet, now).and_then(|packet| self.receive_dealings(packet, now)),
        };
        if let Some(packet) = unhandled {
            self.surroundings.receive(packet, now);
        }
    }

    fn tiles(&self) -> Option<&TileData> {
        self.rules.terrain.as_ref().map(|terrain| terrain.tiles())
    }

    fn sees(&self, spot: Spot) -> bool {
        self.is_within(spot, self.view_range.into())
    }

    /// The server goes by where it has the player, not by where the player is about to be.
    fn is_within(&self, spot: Spot, range: u32) -> bool {
        self.hero.id.is_none() || tiles_between(self.gait.confirmed.spot, spot) <= range
    }

    fn forget(&mut self, id: Serial) {
        if Some(id) == self.player_id() {
            return;
        }
        self.mobiles.remove(&id);
        self.items.remove(id);
        let is_known = |id| self.mobiles.contains_key(&id) || self.items.get(id).is_some();
        self.windows.close_if(|window: &Window| window.subject().is_some_and(|subject| !is_known(subject)));
    }

    /// No packet takes away what the player leaves behind.
    fn forget_the_far(&mut self) {
        let range_of = |item: &Item| u32::from(self.view_range) + if item.is_building() { BUILDING_MARGIN } else { 0 };
        let items = self.items.on_ground().filter(|(spot, item)| !self.is_within(*spot, range_of(item)));
        let mobiles = self.mobiles.iter().filter(|(_, mobile)| !self.sees(mobile.pose.spot));
        let far = Vec::from_iter(items.map(|(_, item)| item.id).chain(mobiles.map(|(id, _)| *id)));
        far.into_iter().for_each(|id| self.forget(id));
    }
}
