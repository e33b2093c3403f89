//! What a term asks of a value.

use std::ops::Range;

use lanthorn_core::journal::Tampering;

use super::Candidate;
use super::subject::Property;
use super::token::Operator;
use crate::decode::Field;
use crate::parse_hex;
use crate::schema::{Kind, Meaning, Member};

#[derive(Clone, Debug)]
pub(super) enum Literal {
    Number(i64),
    Truth(bool),
    Text(String),
}

/// The right side of a term.
#[derive(Clone, Debug)]
pub(super) struct Comparison {
    pub(super) operator: Operator,
    pub(super) literal: Literal,
    pub(super) range: Range<usize>,
}

/// What is asked of a value.
#[derive(Clone, Debug)]
pub(super) enum Check {
    Present,
    Number(Operator, i64),
    Truth(bool),
    /// For `~`, the text is in lower case.
    Text(Operator, String),
    /// A check of an address in its written form.
    Endpoint(Box<Check>),
    Bytes(Operator, Vec<u8>),
}

impl Check {
    /// What `comparison` asks of `member`: nothing where only the things inside it can be compared.
    pub(super) fn of_member(member: &Member, comparison: Option<&Comparison>) -> Result<Option<Self>, String> {
        let Some(right) = comparison else {
            return Ok(Some(if let Meaning::Truth(_) = member.meaning { Self::Truth(true) } else { Self::Present }));
        };
        Ok(Some(match (&member.kind, &member.meaning) {
            (Kind::List(..) | Kind::Record(_), _) => return Ok(None),
            (Kind::Text(_), _) => Self::text(right)?,
            (Kind::Endpoint(_), _) => Self::Endpoint(Box::new(Self::text(right)?)),
            (Kind::Bytes(_), _) => Self::bytes(right)?,
            (_, Meaning::Truth(_)) if !matches!(right.literal, Literal::Number(_)) => Self::truth(right)?,
            (_, meaning) => Self::number(right, meaning)?,
        }))
    }

    pub(super) fn number(right: &Comparison, meaning: &Meaning) -> Result<Self, String> {
        match (right.operator, &right.literal, meaning.choices()) {
            (Operator::Contains, ..) => Err("is a number, and `~` looks in text and bytes".into()),
            (operator, Literal::Number(number), _) => Ok(Self::Number(operator, *number)),
            (operator, Literal::Text(name), Some(choices)) => {
                let hint = || crate::custom::hint(name, choices.entries.iter().map(|(_, name)| &**name));
                let number = choices.number_of(name).ok_or_else(|| format!("is never `{name}`{}", hint()))?;
                Ok(Self::Number(operator, number))
            }
            _ => Err("is a number".into()),
        }
    }

    pub(super) fn truth(right: &Comparison) -> Result<Self, String> {
        match (right.operator, &right.literal) {
            (Operator::Equal, Literal::Truth(yes)) => Ok(Self::Truth(*yes)),
            (Operator::NotEqual, Literal::Truth(yes)) => Ok(Self::Truth(!yes)),
            _ => Err("is true or false".into()),
        }
    }

    pub(super) fn text(right: &Comparison) -> Result<Self, String> {
        match (right.operator, &right.literal) {
            (Operator::Contains, Literal::Text(text)) => Ok(Self::Text(Operator::Contains, text.to_lowercase())),
            (operator @ (Operator::Equal | Operator::NotEqual), Literal::Text(text)) => {
                Ok(Self::Text(operator, text.clone()))
            }
            _ => Err("is text; compare it with a text in quotes, by `==`, `!=` or `~`".into()),
        }
    }

    /// A comparison of text that can only be one of `known`, so that anything else is a slip.
    pub(super) fn one_of(right: &Comparison, known: Vec<&str>) -> Result<Self, String> {
        match Self::text(right)? {
            Self::Text(operator @ (Operator::Equal | Operator::NotEqual), text) => {
                let found = known.iter().find(|known| known.eq_ignore_ascii_case(&text));
                let never = || format!("is never `{text}`{}", crate::custom::hint(&text, known.iter().copied()));
                Ok(Self::Text(operator, (*found.ok_or_else(never)?).to_owned()))
            }
            other => Ok(other),
        }
    }

    pub(super) fn bytes(right: &Comparison) -> Result<Self, String> {
        match Self::text(right) {
            Ok(Self::Text(operator, hex)) => parse_hex(&hex)
                .map(|bytes| Self::Bytes(operator, bytes))
                .map_err(|cause| format!("is bytes, and {cause}")),
            _ => Err("is bytes; compare it with hex in quotes, by `==`, `!=` or `~`".into()),
        }
    }

    /// Whether a field of `body` might pass. Where not, the packet need not be decoded.
    pub(super) fn could_hold_within(&self, body: &[u8]) -> bool {
        match self {
            Self::Text(Operator::Contains, text) if text.is_ascii() => contains_in_any_case(body, text.as_bytes()),
            _ => true,
        }
    }

    pub(super) fn holds_for_property(&self, property: Property, candidate: &mut Candidate<'_, '_>) -> bool {
        let was = |tampering| i64::from(candidate.packet.tampering == Some(tampering));
        self.holds_for_number(match property {
            Property::Opcode => candidate.packet.opcode.into(),
            Property::Conn => candidate.conn.0.into(),
            Property::Index => candidate.index as i64,
            Property::TimeMs => candidate.time.millis() as i64,
            Property::Length => candidate.packet.body.len() as i64,
            Property::Injected => was(Tampering::Injected),
            Property::Changed => was(Tampering::Changed),
            Property::Dropped => was(Tampering::Dropped),
            Property::Body => return self.holds_for_bytes(&candidate.packet.body),
            Property::Status => return self.holds_for_text(candidate.decoded().status().name()),
            Property::Problem => return candidate.decoded().problem().is_some_and(|text| self.holds_for_text(&text)),
            // These became other kinds of term.
            Property::Name | Property::Dir | Property::Heartbeat | Property::AnyText => return false,
        })
    }

    pub(super) fn holds_for_field(&self, field: Field<'_>) -> bool {
        match self {
            _ if field.is_absent() => false,
            Self::Endpoint(check) => check.holds_for_text(&field.to_string()),
            Self::Text(..) => self.holds_for_text(&field.text()),
            Self::Bytes(..) => self.holds_for_bytes(field.content()),
            _ => self.holds_for_number(field.whole_number()),
        }
    }

    pub(super) fn holds_for_number(&self, number: i64) -> bool {
        match *self {
            Self::Number(Operator::Equal, other) => number == other,
            Self::Number(Operator::NotEqual, other) => number != other,
            Self::Number(Operator::Less, other) => number < other,
            Self::Number(Operator::AtMost, other) => number <= other,
            Self::Number(Operator::Greater, other) => number > other,
            Self::Number(Operator::AtLeast, other) => number >= other,
            Self::Number(Operator::HasBits, bits) => number & bits != 0,
            Self::Truth(yes) => (number != 0) == yes,
            _ => matches!(self, Self::Present),
        }
    }

    pub(super) fn holds_for_text(&self, text: &str) -> bool {
        match self {
            Self::Text(Operator::Contains, part) if part.is_ascii() => {
                contains_in_any_case(text.as_bytes(), part.as_bytes())
            }
            Self::Text(Operator::Contains, part) => text.to_lowercase().contains(part),
            Self::Text(operator, other) => (text == other) == (*operator == Operator::Equal),
            _ => matches!(self, Self::Present),
        }
    }

    fn holds_for_bytes(&self, bytes: &[u8]) -> bool {
        match self {
            Self::Bytes(Operator::Contains, part) => memchr::memmem::find(bytes, part).is_some(),
            Self::Bytes(operator, other) => (bytes == other) == (*operator == Operator::Equal),
            _ => false,
        }
    }
}

/// Whether `bytes` hold `part`, which is ASCII in lower case.
fn contains_in_any_case(bytes: &[u8], part: &[u8]) -> bool {
    let Some(&first) = part.first() else { return true };
    let starts = memchr::memchr2_iter(first, first.to_ascii_uppercase(), bytes);
    starts.filter_map(|start| bytes.get(start..start + part.len())).any(|found| found.eq_ignore_ascii_case(part))
}
