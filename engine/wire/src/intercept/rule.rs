use std::time::Duration;

use lanthorn_core::journal::{Packet, Tampering};
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

use crate::Value;
use crate::filter::Filter;
use crate::schema::Schemas;

/// What to do with the packets that a filter picks. The first rule that matches decides.
#[derive(Clone, Debug)]
pub struct Rule {
    /// Which packets. It sees them without their secrets.
    pub filter: Filter,
    /// What to do.
    pub action: RuleAction,
}

/// What a rule does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RuleAction {
    /// Keeps the packet until it is released or discarded. Later packets go past it.
    Hold,
    /// Keeps the packet from arriving.
    Drop,
    /// Gives the packet these fields, and leaves its others as they are.
    Change(Value),
    /// Makes the packet late. Later packets go past it.
    Delay(Duration),
}

/// Slowness added to every packet in each direction. It keeps their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lag {
    /// What every packet waits.
    pub latency: Duration,
    /// The most that a packet waits on top of that, by chance.
    pub jitter: Duration,
}

impl Lag {
    pub(super) fn draw(self, random: &mut fastrand::Rng) -> Duration {
        self.latency.saturating_add(self.jitter.mul_f64(random.f64()))
    }
}

/// `packet` with `changes` to its fields.
pub(super) fn changed(packet: &Packet, changes: &Value, schemas: &Schemas) -> Result<Packet, Problem> {
    let decoded = schemas.decode(packet);
    let schema = decoded.schema().ok_or_else(|| Problem::error("an unknown packet has no fields"))?;
    let mut fields = decoded.to_value();
    fields.overlay(changes);
    let edited = schema.encode(&fields)?;
    Ok(if edited.body == packet.body {
        packet.clone()
    } else {
        Packet { tampering: Some(Tampering::Changed), ..edited }
    })
}
