//! Items, wherever they are.

use std::collections::{BTreeMap, BTreeSet};

use lanthorn_core::geometry::Point;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Occasion, Traced};
use lanthorn_core::terrain::Spot;

use crate::protocol::server::{ContainerItem, CorpseLayer, Equipment, WorldItem, WornItem};
use crate::protocol::types::{Layer, Serial};

/// The graphic of gold coins.
pub(crate) const GOLD: u16 = 0x0EED;
/// The graphic of every corpse.
const CORPSE: u16 = 0x2006;
/// The first graphic that stands for a house or a ship.
const FIRST_BUILDING: u16 = 0x4000;
/// No real container is nested deeper. A server could name one as its own.
const DEEPEST_NESTING: usize = 32;
/// Many times what a crowded town has. New ones beyond it are left out.
const MOST_ITEMS: usize = 100_000;
/// Of containers' contents, and of what corpses wear.
const MOST_LISTS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Ground(Spot),
    /// In a container, at a point of its picture.
    Inside(Serial, Point),
    Worn(Serial, Layer),
}

impl Place {
    pub(crate) fn holder(self) -> Option<Serial> {
        match self {
            Self::Ground(_) => None,
            Self::Inside(holder, _) | Self::Worn(holder, _) => Some(holder),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub id: Serial,
    pub place: Place,
    pub graphic: u16,
    pub hue: u16,
    /// At least 1. A corpse has its body's number here.
    pub amount: u16,
    /// The way that a corpse lies, or the shape of a light.
    pub direction: u8,
}

impl Item {
    pub(crate) fn spot(&self) -> Option<Spot> {
        if let Place::Ground(spot) = self.place { Some(spot) } else { None }
    }

    pub(crate) fn corpse_body(&self) -> Option<u16> {
        (self.graphic == CORPSE).then_some(self.amount)
    }

    pub(crate) fn count(&self) -> u16 {
        if self.corpse_body().is_some() { 1 } else { self.amount }
    }

    pub(crate) fn is_building(&self) -> bool {
        self.graphic >= FIRST_BUILDING
    }

    fn new(id: Serial, place: Place, (graphic, offset): (u16, u8), hue: u16, amount: u16) -> Self {
        Self { id, place, graphic: graphic.wrapping_add(offset.into()), hue, amount: amount.max(1), direction: 0 }
    }
}

impl From<WorldItem> for Item {
    fn from(it: WorldItem) -> Self {
        let place = Place::Ground(Spot { x: it.x.into(), y: it.y.into(), z: it.z.into() });
        Self { direction: it.direction, ..Self::new(it.id, place, (it.graphic, it.graphic_offset), it.hue, it.amount) }
    }
}

impl From<ContainerItem> for Item {
    fn from(it: ContainerItem) -> Self {
        let place = Place::Inside(it.container_id, Point::new(it.x.into(), it.y.into()));
        Self::new(it.id, place, (it.graphic, it.graphic_offset), it.hue, it.amount)
    }
}

impl From<WornItem> for Item {
    fn from(it: WornItem) -> Self {
        Self::new(it.id, Place::Worn(it.wearer_id, it.layer), (it.graphic, it.graphic_offset), it.hue, 1)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Items {
    all: BTreeMap<Serial, Traced<Item>>,
    /// Each holder with each of its items, so that neither has to be searched for among all.
    held: BTreeSet<(Serial, Serial)>,
    /// Each container's contents when they were last listed, in that order.
    listings: BTreeMap<Serial, Traced<Vec<Serial>>>,
    /// Which of its contents each corpse is drawn in.
    pub shrouds: BTreeMap<Serial, Traced<Vec<CorpseLayer>>>,
}

impl Items {
    pub(crate) fn get(&self, id: Serial) -> Option<&Traced<Item>> {
        self.all.get(&id)
    }

    /// In order of id.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Traced<Item>> {
        self.all.values()
    }

    pub(crate) fn on_ground(&self) -> impl Iterator<Item = (Spot, &Traced<Item>)> {
        self.iter().filter_map(|item| Some((item.spot()?, item)))
    }

    /// What a container has directly in it, or a mobile wears.
    pub(crate) fn held_by(&self, holder: Serial) -> impl Iterator<Item = &Traced<Item>> {
        self.held.range((holder, Serial(0))..=(holder, Serial::NONE)).filter_map(|(_, id)| self.get(*id))
    }

    pub(crate) fn worn(&self, wearer: Serial, layer: Layer) -> Option<&Traced<Item>> {
        self.held_by(wearer).find(|item| item.place == Place::Worn(wearer, layer))
    }

    /// The container that an item is in, the one that that is in, and so on.
    pub(crate) fn holders(&self, id: Serial) -> impl Iterator<Item = Serial> {
        std::iter::successors(Some(id), |id| self.get(*id)?.place.holder()).skip(1).take(DEEPEST_NESTING)
    }

    /// All that is in a container, however deep.
    pub(crate) fn within(&self, container: Serial) -> impl Iterator<Item = &Traced<Item>> {
        self.iter().filter(move |item| self.holders(item.id).any(|holder| holder == container))
    }

    /// The event that last listed a container's contents.
    pub(crate) fn listed_by(&self, container: Serial) -> Option<EventIndex> {
        self.listings.get(&container).map(Traced::set_by)
    }

    pub(super) fn listing(&self, container: Serial) -> impl DoubleEndedIterator<Item = &Item> {
        self.listings
            .get(&container)
            .into_iter()
            .flat_map(|ids| ids.iter())
            .filter_map(|id| self.get(*id).map(|it| &**it))
    }

    pub(super) fn put(&mut self, item: Item, now: Occasion) {
        if self.get(item.id).map_or(self.all.len() >= MOST_ITEMS, |known| **known == item) {
            return;
        }
        if let Place::Worn(wearer, layer) = item.place
            && let Some(replaced) = self.worn(wearer, layer).map(|worn| worn.id).filter(|id| *id != item.id)
        {
            self.remove(replaced);
        }
        self.take_out(item.id);
        self.held.extend(item.place.holder().map(|holder| (holder, item.id)));
        self.all.insert(item.id, now.set(item));
    }

    /// Forgets an item with its contents, or all that a mobile has.
    pub(super) fn remove(&mut self, id: Serial) {
        let mut doomed = vec![id];
        while let Some(id) = doomed.pop() {
            self.take_out(id);
            doomed.extend(self.held_by(id).map(|item| item.id));
            self.listings.remove(&id);
            self.shrouds.remove(&id);
        }
    }

    /// Makes `items` the whole contents of their containers, and of `opened`, which an empty list cannot name.
    pub(super) fn list(&mut self, items: Vec<ContainerItem>, opened: Option<Serial>, now: Occasion) {
        let listed = BTreeSet::from_iter(items.iter().map(|item| item.id));
        let emptied = opened.filter(|id| items.is_empty() && !id.is_mobile());
        for container in BTreeSet::from_iter(items.iter().map(|item| item.container_id).chain(emptied)) {
            self.remove_from(container, |item| !listed.contains(&item.id));
            let ids = items.iter().filter(|item| item.container_id == container).map(|item| item.id);
            keep_list(&mut self.listings, container, now.set(ids.collect()));
        }
        items.into_iter().for_each(|item| self.put(item.into(), now));
    }

    pub(super) fn shroud(&mut self, corpse: Serial, layers: Vec<CorpseLayer>, now: Occasion) {
        keep_list(&mut self.shrouds, corpse, now.set(layers));
    }

    /// Makes `equipment` all that a mobile is seen to wear. A server may leave out its bank box and its wares.
    pub(super) fn outfit(&mut self, wearer: Serial, equipment: &[Equipment], now: Occasion) {
        self.remove_from(wearer, |item| {
            matches!(item.place, Place::Worn(_, layer) if layer.number() <= Layer::Mount.number())
                && equipment.iter().all(|worn| worn.id != item.id)
        });
        for it in equipment {
            self.put(Item::new(it.id, Place::Worn(wearer, it.layer), (it.graphic, 0), it.hue, 1), now);
        }
    }

    fn remove_from(&mut self, holder: Serial, is_gone: impl Fn(&Item) -> bool) {
        let gone = Vec::from_iter(self.held_by(holder).filter(|item| is_gone(item)).map(|item| item.id));
        gone.into_iter().for_each(|id| self.remove(id));
    }

    fn take_out(&mut self, id: Serial) {
        if let Some(holder) = self.all.remove(&id).and_then(|item| item.place.holder()) {
            self.held.remove(&(holder, id));
        }
    }
}

/// Where there is no room, another list gives way.
fn keep_list<T>(lists: &mut BTreeMap<Serial, T>, id: Serial, list: T) {
    if lists.len() >= MOST_LISTS && !lists.contains_key(&id) {
        lists.pop_first();
    }
    lists.insert(id, list);
}
