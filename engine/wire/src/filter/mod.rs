//! The language that picks packets: `name == "Speech" && source_id == 12 || text ~ "gold"`.

mod check;
mod complete;
mod parse;
mod subject;
mod term;
mod token;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use lanthorn_core::clock::Time;
use lanthorn_core::journal::{ConnId, Event, Events, Packet};

pub use self::complete::{Completions, Suggestion, complete};
use self::parse::Expression;
use crate::decode::{Decoded, Field};
use crate::schema::Schemas;
use crate::{Protocol, Value};

/// A filter that has been checked against a protocol. Cloning is cheap, and displaying it gives its text.
#[derive(Clone)]
pub struct Filter {
    text: Arc<str>,
    expression: Arc<Expression>,
    /// Those that it was checked against. A project's may have changed since.
    schemas: Arc<Schemas>,
}

impl Filter {
    /// Reads `text`. An empty filter matches every packet.
    pub fn parse(text: &str, protocol: &Arc<dyn Protocol>) -> Result<Self, FilterError> {
        let schemas = Arc::new(protocol.schemas().clone());
        Ok(Self { text: text.into(), expression: Arc::new(parse::parse(text, &schemas)?), schemas })
    }

    /// Whether `event` is a packet that passes. `index` is its number among packets.
    pub fn matches(&self, index: usize, event: &Event) -> bool {
        event.packet().is_some_and(|packet| self.test(index, event, packet, &mut Decoded::default()))
    }

    /// The indexes of the packets within `range` that pass.
    pub fn select<'a>(&'a self, events: &'a Events, range: Range<usize>) -> impl Iterator<Item = usize> + 'a {
        let mut decoded = Decoded::default();
        let packets = events.packets_from(range.start).take(range.len());
        packets
            .filter(move |(index, event, packet)| self.test(*index, event, packet, &mut decoded))
            .map(|(index, ..)| index)
    }

    fn test<'a>(&'a self, index: usize, event: &Event, packet: &'a Packet, decoded: &mut Decoded<'a>) -> bool {
        let (schemas, time, conn) = (&*self.schemas, event.time, event.conn);
        holds(&self.expression, &mut Candidate { index, time, conn, packet, schemas, decoded, is_decoded: false })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Filter({self})")
    }
}

fn holds(expression: &Expression, candidate: &mut Candidate<'_, '_>) -> bool {
    match expression {
        Expression::All(parts) => parts.iter().all(|part| holds(part, candidate)),
        Expression::Any(parts) => parts.iter().any(|part| holds(part, candidate)),
        Expression::Not(inner) => !holds(inner, candidate),
        Expression::Term(term) => term.holds(candidate),
    }
}

/// A packet under test, which is decoded only if a term needs its fields.
struct Candidate<'a, 'd> {
    index: usize,
    time: Time,
    conn: ConnId,
    packet: &'a Packet,
    schemas: &'a Schemas,
    decoded: &'d mut Decoded<'a>,
    is_decoded: bool,
}

impl<'a> Candidate<'a, '_> {
    fn decoded(&mut self) -> &Decoded<'a> {
        if !std::mem::replace(&mut self.is_decoded, true) {
            self.schemas.decode_into(self.packet, self.decoded);
        }
        self.decoded
    }
}

/// The term that picks packets in which `field` has the value that it has here.
pub fn term_for(field: Field<'_>) -> String {
    if field.member().inline {
        return field.name().to_owned();
    }
    let path = format!("{}{}", subject::FIELDS, field.path());
    match (field.scalar(), field.choice()) {
        _ if field.is_absent() => format!("!{path}"),
        (_, Some(name)) => format!("{path} == {name}"),
        (Some(Value::Text(text)), _) => format!("{path} == {}", token::quote(&text)),
        (Some(Value::Real(real)), _) => format!("{path} == {}", real.0 as i64),
        (Some(value), _) => format!("{path} == {value}"),
        (None, _) => path,
    }
}

/// What is wrong with a filter, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilterError {
    /// The bytes of the filter that are at fault. It is empty where something is missing at the end.
    pub range: Range<usize>,
    /// What is wrong.
    pub cause: String,
}

impl FilterError {
    /// The column and the cause, then `filter` with a line under it that points at the place.
    pub fn pointing_into(&self, filter: &str) -> String {
        let count = |range: Range<usize>| filter.get(range).map_or(0, |part| part.chars().count());
        let (before, width) = (count(0..self.range.start), count(self.range.clone()).max(1));
        format!("column {}: {}\n  {filter}\n  {}{}", before + 1, self.cause, " ".repeat(before), "^".repeat(width))
    }
}

impl fmt::Display for FilterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FilterError {}
