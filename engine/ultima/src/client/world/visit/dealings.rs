//! The packets about items, talk, and the questions that the server asks.

use std::sync::Arc;

use lanthorn_core::state::Occasion;

use super::Visit;
use crate::client::world::chat::Line;
use crate::client::world::gump::Form;
use crate::client::world::windows::Ware;
use crate::client::world::{Item, Place, Question, Shop, ShopKind, Window, wording};
use crate::protocol::ServerPacket;
use crate::protocol::server::{Bid, BuyList, Extended, Price};
use crate::protocol::types::{SpeechKind, TargetIntent};

/// The gump that shows a vendor's wares.
const SHOP_GUMP: u16 = 0x30;
/// Both servers say this when they refuse a step for want of stamina.
const FATIGUE: &str = "too fatigued to move";

impl Visit {
    /// Gives the packet back if it is about something else.
    pub(super) fn receive_dealings(&mut self, packet: ServerPacket, now: Occasion) -> Option<ServerPacket> {
        match packet {
            ServerPacket::WorldItem(item) => self.items.put(item.into(), now),
            ServerPacket::ContainerItem(item) => self.items.put(item.into(), now),
            ServerPacket::WornItem(item) => self.items.put(item.into(), now),
            ServerPacket::CorpseEquipment(it) => self.items.shroud(it.id, it.layers, now),
            ServerPacket::LiftReject(it) => self.fumble(wording::lift_refusal(it.reason), now),
            ServerPacket::DropReject(_) => self.fumble("You cannot put that there.", now),
            ServerPacket::OpenContainer(it) if it.gump == SHOP_GUMP && it.id.is_mobile() => {
                let wares = std::mem::take(&mut self.priced);
                self.windows.ask(Question::Shop(Arc::new(Shop { vendor: it.id, wares })), now);
            }
            ServerPacket::OpenContainer(container) => {
                self.just_opened = Some(container.id);
                self.windows.open(Window::Container(container), now);
            }
            ServerPacket::Paperdoll(it) => {
                self.change(it.id, |mobile| mobile.title = Some(now.set(it.title)));
                self.windows.open(Window::Paperdoll(it.id), now);
            }
            ServerPacket::BuyList(list) => self.price(list),
            ServerPacket::SellList(list) => {
                let wares = list.bids.into_iter().map(|bid| self.wanted(bid)).collect();
                self.windows.ask(Question::Shop(Arc::new(Shop { vendor: list.vendor_id, wares })), now);
            }
            ServerPacket::CloseShop(it) => {
                self.hero.dealt_with = Some(now.set(it.vendor_id));
                self.windows.withdraw(|question| matches!(question, Question::Shop(_)));
            }
            ServerPacket::TargetCursor(it) if it.aim.intent == TargetIntent::Cancel => {
                self.windows.withdraw(|question| matches!(question, Question::Cursor(_)));
            }
            ServerPacket::TargetCursor(it) => self.windows.ask(Question::Cursor(it.aim), now),
            ServerPacket::Menu(menu) => self.windows.ask(Question::Menu(menu), now),
            ServerPacket::Gump(it) => {
                self.windows.ask(Question::Gump { id: it.id, gump_id: it.gump_id, form: Form::of(&it) }, now);
            }
            ServerPacket::Extended(Extended { gump_id: Some(closed), .. }) => {
                self.windows.withdraw(|it| matches!(it, Question::Gump { gump_id, .. } if *gump_id == closed));
            }
            ServerPacket::AsciiPrompt(it) => {
                it.text.filter(|text| !text.is_empty()).into_iter().for_each(|it| self.hear(Line::notice(it), now));
                self.windows.ask(Question::Text { id: it.id, prompt_id: it.prompt_id, is_unicode: false }, now);
            }
            ServerPacket::UnicodePrompt(it) => {
                self.windows.ask(Question::Text { id: it.id, prompt_id: it.prompt_id, is_unicode: true }, now);
            }
            ServerPacket::AsciiMessage(it) => self.hear(Line::spoken(&it.voice, it.name, it.text), now),
            ServerPacket::UnicodeMessage(it) => self.hear(Line::spoken(&it.voice, it.name, it.text), now),
            ServerPacket::NumberedMessage(it) => {
                let text = wording::message(it.number, &it.arguments, self.tiles());
                self.hear(Line::spoken(&it.voice, it.name, text), now);
            }
            ServerPacket::AffixedMessage(it) => {
                let text = wording::message(it.number, &it.arguments, self.tiles());
                let text = if it.flags & 1 == 0 { text + &it.affix } else { it.affix + &text };
                self.hear(Line::spoken(&it.voice, it.name, text), now);
            }
            ServerPacket::Scroll(scroll) => self.hear(Line::notice(scroll.text), now),
            ServerPacket::OpenUrl(it) => self.hear(Line::notice(format!("The server points to {}", it.url)), now),
            packet => return Some(packet),
        }
        None
    }

    fn fumble(&mut self, why: &'static str, now: Occasion) {
        (self.hero.hand, self.hero.fumble) = (None, Some(now.set(why)));
        self.hear(Line::notice(why.into()), now);
    }

    fn hear(&mut self, line: Line, now: Occasion) {
        if line.speaker.is_none() && line.text.contains(FATIGUE) {
            self.hero.tired_at = Some(now.time);
        }
        if let Some(mobile) = line.speaker.and_then(|id| self.mobiles.get_mut(&id)) {
            if mobile.name.is_none() && !line.name.is_empty() {
                mobile.name = Some(now.set(line.name.clone()));
            }
            // Other labels, such as a guild's, are shown over a head in the same way.
            if line.kind == SpeechKind::Label && !line.name.is_empty() && line.text.contains(&line.name) {
                mobile.title = Some(now.set(line.text.clone()));
            }
        }
        self.chat.add(line, now);
    }

    /// A price list names no items: it is in the reverse of the order in which they were sent.
    fn price(&mut self, list: BuyList) {
        let Some(&Item { place: Place::Worn(_, layer), .. }) = self.items.get(list.container_id).map(|it| &**it) else {
            return;
        };
        let stock = Vec::from_iter(self.items.listing(list.container_id).rev());
        let ware = |(item, price): (&Item, Price)| Ware {
            id: item.id,
            kind: ShopKind::Buy(layer),
            name: wording::ware(&price.name, item.graphic, self.tiles()),
            graphic: item.graphic,
            hue: item.hue,
            amount: item.amount,
            price: price.price,
        };
        let wares = Vec::from_iter(stock.into_iter().zip(list.prices).map(ware));
        self.priced.retain(|ware| ware.kind != ShopKind::Buy(layer));
        self.priced.extend(wares);
    }

    fn wanted(&self, Bid { id, graphic, hue, amount, price, name }: Bid) -> Ware {
        let name = wording::ware(&name, graphic, self.tiles());
        Ware { id, kind: ShopKind::Sell, name, graphic, hue, amount, price: price.into() }
    }
}
