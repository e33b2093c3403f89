//! Field values apart from any bytes: what JSON and forms hold.

use std::borrow::Cow;
use std::fmt;

use lanthorn_core::problem::Problem;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Real;

/// The value of a field, or of a whole packet.
///
/// In JSON, bytes are lower-case hex and a property that is `null` counts as absent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i64),
    /// A number that may have a fraction.
    Real(Real),
    /// Text. The writer also takes it as hex for bytes, as a name for an enumeration, and as an address.
    Text(String),
    /// Raw bytes.
    Bytes(Vec<u8>),
    /// Items.
    List(Vec<Value>),
    /// Named values, in wire order.
    Record(Vec<(Cow<'static, str>, Value)>),
}

impl Value {
    /// A record of those `entries` that have a value.
    pub fn record(entries: impl IntoIterator<Item = (&'static str, Option<Self>)>) -> Self {
        Self::Record(entries.into_iter().filter_map(|(name, value)| Some((name.into(), value?))).collect())
    }

    /// A record's entry. Letter case and underscores do not count, so `SourceId` finds `source_id`.
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Record(entries) = self else { return None };
        let exact = entries.iter().find(|(key, _)| key == name);
        exact.or_else(|| entries.iter().find(|(key, _)| same_name(key, name))).map(|(_, value)| value)
    }

    /// Takes over what `changes` has. Records are merged, and anything else is replaced.
    pub(crate) fn overlay(&mut self, changes: &Self) {
        let (Self::Record(entries), Self::Record(changes)) = (&mut *self, changes) else {
            return self.clone_from(changes);
        };
        for (name, change) in changes {
            match entries.iter_mut().find(|(known, _)| same_name(known, name)) {
                Some((_, value)) => value.overlay(change),
                None => entries.push((name.clone(), change.clone())),
            }
        }
    }

    /// Whether it is zero, false or empty.
    pub(crate) fn is_blank(&self) -> bool {
        match self {
            Self::Bool(yes) => !yes,
            Self::Int(number) => *number == 0,
            Self::Real(real) => real.0 == 0.0,
            Self::Text(text) => text.is_empty(),
            Self::Bytes(bytes) => bytes.is_empty(),
            Self::List(items) => items.is_empty(),
            Self::Record(entries) => entries.is_empty(),
        }
    }
}

/// Whether two names differ only in letter case and underscores.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = u8> {
        name.bytes().filter(|&byte| byte != b'_').map(|byte| byte.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// Reads hex digits in either case, with or without spaces, colons or dashes between the bytes.
pub fn parse_hex(text: &str) -> Result<Vec<u8>, String> {
    let digits: String = text.chars().filter(|c| !c.is_whitespace() && !matches!(c, ':' | '-')).collect();
    match digits.chars().find(|c| !c.is_ascii_hexdigit()) {
        Some(stray) => Err(format!("`{stray}` is not a hex digit")),
        None => hex::decode(digits).map_err(|_| "the number of hex digits is odd".to_owned()),
    }
}

impl From<bool> for Value {
    fn from(yes: bool) -> Self {
        Self::Bool(yes)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<Vec<u8>> for Value {
    fn from(bytes: Vec<u8>) -> Self {
        Self::Bytes(bytes)
    }
}

impl std::str::FromStr for Value {
    type Err = Problem;

    /// From JSON.
    fn from_str(json: &str) -> Result<Self, Problem> {
        lanthorn_assets::json::read(json)
    }
}

impl fmt::Display for Value {
    /// As JSON.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Bool(yes) => serializer.serialize_bool(*yes),
            Self::Int(number) => serializer.serialize_i64(*number),
            Self::Real(real) if real.0.is_finite() => serializer.serialize_f32(real.0),
            Self::Real(real) => serializer.collect_str(real),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Bytes(bytes) => serializer.serialize_str(&hex::encode(bytes)),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(entries) => serializer.collect_map(entries.iter().map(|(name, value)| (name, value))),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, true, false, text, a list or an object")
    }

    fn visit_bool<E>(self, yes: bool) -> Result<Value, E> {
        Ok(Value::Bool(yes))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Int(number))
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Value, E> {
        i64::try_from(number).map(Value::Int).map_err(|_| E::custom(format!("{number} is too large")))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Real(Real(number as f32)))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((name, value)) = map.next_entry::<String, Option<Value>>()? {
            entries.extend(value.map(|value| (name.into(), value)));
        }
        Ok(Value::Record(entries))
    }
}
