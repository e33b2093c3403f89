use std::collections::{BTreeMap, VecDeque};

use dark_ages_protocol::server::{Attributes, ClientWalkResponse, ExpGold, InventoryItem, Primary, Vitality};
use dark_ages_protocol::types::Direction;
use lanthorn_core::clock::Time;
use lanthorn_core::geometry::Point;
use lanthorn_core::state::Traced;

use super::Moment;
use super::entity::{Body, Entity};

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
    pub primary: Option<Traced<Primary>>,
    pub vitality: Option<Traced<Vitality>>,
    pub wealth: Option<Traced<ExpGold>>,
    pub inventory: BTreeMap<u8, Traced<InventoryItem>>,
}

impl Hero {
    pub(super) fn is(&self, id: u32) -> bool {
        self.id.is_some_and(|own| *own == id)
    }

    /// The client has sent a step, which is taken at once.
    pub(super) fn predict(&mut self, direction: Direction, now: Moment) {
        let earlier = self.in_flight.iter().copied().skip(usize::from(self.in_flight.len() == STEPS_REMEMBERED));
        self.in_flight = now.set(earlier.chain([direction]).collect());
        self.entity.body = now.set(Body::stepping(self.entity.body.tile, direction, now.time));
    }

    /// The server has answered a step, with the tile that it left.
    pub(super) fn confirm(&mut self, answer: &ClientWalkResponse, now: Moment) {
        // Retail refuses a step with a direction that is none.
        if let Direction::Other(_) = answer.direction {
            return self.place(answer.old_point, now);
        }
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
    pub(super) fn place(&mut self, tile: Point, now: Moment) {
        (self.confirmed, self.in_flight, self.placed_at) =
            (Some(now.set(tile)), now.set(VecDeque::new()), Some(now.time));
        self.entity.body = now.set(self.entity.body.placed(tile, self.entity.body.direction));
    }

    pub(super) fn update(&mut self, attributes: Attributes, now: Moment) {
        self.primary = attributes.primary.map(|part| now.set(part)).or(self.primary.take());
        self.vitality = attributes.vitality.map(|part| now.set(part)).or(self.vitality.take());
        self.wealth = attributes.exp_gold.map(|part| now.set(part)).or(self.wealth.take());
    }
}
