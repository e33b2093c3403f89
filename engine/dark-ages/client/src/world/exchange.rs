use std::collections::BTreeMap;

use dark_ages_protocol::server::DisplayExchange;
use dark_ages_protocol::types::{DisplayColor, ExchangeResponseType as Step};
use lanthorn_core::state::{Occasion, Traced};

/// A trade with another player.
#[derive(Clone)]
pub(crate) struct Exchange {
    pub partner: Traced<String>,
    pub partner_id: u32,
    pub ours: Offer,
    pub theirs: Offer,
    /// The slot of the stack about which the server asks how many.
    pub asked_slot: Option<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct Offer {
    /// By place in the window.
    pub items: BTreeMap<u8, Traced<OfferedItem>>,
    pub gold: Option<Traced<i32>>,
    pub is_accepted: bool,
}

#[derive(Clone)]
pub(crate) struct OfferedItem {
    pub name: String,
    pub sprite: u16,
    pub color: DisplayColor,
}

impl Offer {
    pub(crate) fn gold_or_zero(&self) -> u32 {
        self.gold.and_then(|gold| u32::try_from(*gold).ok()).unwrap_or(0)
    }
}

impl Exchange {
    pub(super) fn start(step: DisplayExchange, now: Occasion) -> Self {
        let (partner, partner_id) = (now.set(step.other_user_name), step.other_user_id);
        Self { partner, partner_id, ours: Offer::default(), theirs: Offer::default(), asked_slot: None }
    }

    /// Takes a step that neither starts nor ends it.
    pub(super) fn advance(&mut self, step: DisplayExchange, now: Occasion) {
        let offer = if step.right_side { &mut self.theirs } else { &mut self.ours };
        match step.exchange_response_type {
            Step::RequestAmount => self.asked_slot = Some(step.from_slot),
            Step::AddItem => {
                let item = OfferedItem { name: step.item_name, sprite: step.item_sprite, color: step.item_color };
                offer.items.insert(step.exchange_index, now.set(item));
            }
            Step::SetGold => offer.gold = Some(now.set(step.gold_amount)),
            Step::Accept => self.theirs.is_accepted = true,
            _ => {}
        }
    }
}
