use std::borrow::Cow;
use std::fmt;
use std::net::SocketAddrV4;
use std::ops::Range;

use super::Decoded;
use super::reader::Node;
use crate::schema::{Kind, Length, Meaning, Member};
use crate::{Real, Value, text};

/// How many bytes a field's one-line form shows.
const SHOWN_BYTES: usize = 24;

/// One field of a decoded packet: a row of the field tree. Displaying it gives its value on one line.
#[derive(Clone, Copy, Debug)]
pub struct Field<'a> {
    pub(super) packet: &'a Decoded<'a>,
    pub(super) index: usize,
}

impl<'a> Field<'a> {
    #[inline]
    fn node(self) -> &'a Node<'a> {
        &self.packet.nodes[self.index]
    }

    /// A number that no other field of the packet has.
    pub fn id(self) -> usize {
        self.index
    }

    /// Its declaration.
    #[inline]
    pub fn member(self) -> &'a Member {
        self.node().member
    }

    /// Its name. The items of a list have none.
    pub fn name(self) -> &'a str {
        &self.member().name
    }

    /// Where it lies in the body, length prefix included. A computed field points at the field before it.
    pub fn range(self) -> Range<usize> {
        self.node().start as usize..self.node().end as usize
    }

    /// Whether its bytes say that it has no value.
    #[inline]
    pub fn is_absent(self) -> bool {
        self.node().absent
    }

    /// A number's value, a list's count, or the length of text or bytes.
    #[inline]
    pub fn number(self) -> i64 {
        self.node().number
    }

    /// The same, but a floating-point number gives its whole part and not its bits.
    pub(crate) fn whole_number(self) -> i64 {
        match self.member().meaning {
            Meaning::Real => Real::from_bits(self.number()).0 as i64,
            _ => self.number(),
        }
    }

    /// The name of an enumeration's value.
    pub fn choice(self) -> Option<&'a str> {
        match &self.member().meaning {
            Meaning::Choice(choices) | Meaning::Label(choices) => choices.name_of(self.number()),
            _ => None,
        }
    }

    /// Its bytes, without the length, padding or terminator of a text or a run of bytes.
    #[inline]
    pub fn content(self) -> &'a [u8] {
        let bytes = &self.packet.body[self.range()];
        match &self.member().kind {
            _ if self.is_absent() => &[],
            Kind::Text(Length::Prefix(int)) if self.member().padded => match &bytes[int.width()..] {
                [text @ .., 0] if text.iter().any(|byte| *byte != 0) => text,
                text => text,
            },
            Kind::Text(Length::Prefix(int)) | Kind::Bytes(Length::Prefix(int)) => &bytes[int.width()..],
            Kind::Text(_) if self.member().padded => {
                &bytes[..bytes.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1)]
            }
            Kind::Text(_) | Kind::Bytes(_) => &bytes[..self.number() as usize],
            _ => bytes,
        }
    }

    /// All of [`Self::range`].
    pub(crate) fn whole_bytes(self) -> &'a [u8] {
        &self.packet.body[self.range()]
    }

    /// Its content, read as text.
    #[inline]
    pub fn text(self) -> Cow<'a, str> {
        text::decode(self.member().encoding.unwrap_or(self.packet.encoding()), self.content())
    }

    pub(crate) fn is_secret(self) -> bool {
        match self.parent().filter(|list| list.member().is_secret()) {
            Some(list) => list.children().next().is_some_and(|first| first.index != self.index),
            None => self.member().is_secret() && !matches!(self.member().kind, Kind::List(..)),
        }
    }

    pub(crate) fn endpoint(self) -> SocketAddrV4 {
        SocketAddrV4::new(((self.number() >> 16) as u32).into(), self.number() as u16)
    }

    /// A record's fields or a list's items.
    #[inline]
    pub fn children(self) -> Fields<'a> {
        let end = self.index + 1 + self.node().descendants as usize;
        Fields { packet: Some(self.packet), next: self.index + 1, end, slot: 0 }
    }

    /// The fields of `record`, or none where it is missing.
    #[inline]
    pub fn members_of(record: Option<Self>) -> Fields<'a> {
        record.map_or(Fields { packet: None, next: 0, end: 0, slot: 0 }, Self::children)
    }

    /// Everything inside it, each field before its own children.
    #[inline]
    pub fn descendants(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.index + 1..self.index + 1 + self.node().descendants as usize).map(move |index| Self { index, ..self })
    }

    /// The record or list that it is in. The outermost record is the packet itself.
    pub fn parent(self) -> Option<Self> {
        let mut earlier = (0..self.index).rev().map(|index| Self { index, ..self });
        earlier.find(|field| field.index + field.node().descendants as usize >= self.index)
    }

    /// Its name as a filter writes it, such as `board.posts.author`.
    pub fn path(self) -> String {
        let lineage = std::iter::successors(Some(self), |field| field.parent()).filter(|field| field.index != 0);
        let named = lineage.filter(|field| !field.member().inline && !field.name().is_empty());
        let mut names: Vec<_> = named.map(Self::name).collect();
        names.reverse();
        names.join(".")
    }

    /// Its value, unless it is a list or a record.
    pub(crate) fn scalar(self) -> Option<Value> {
        let number = self.number();
        Some(match (&self.member().kind, &self.member().meaning) {
            (Kind::List(..) | Kind::Record(_), _) => return None,
            (Kind::Text(_), _) => Value::Text(self.text().into_owned()),
            (Kind::Bytes(_), _) => Value::Bytes(self.content().to_vec()),
            (Kind::Endpoint(_), _) => Value::Text(self.endpoint().to_string()),
            (_, Meaning::Truth(yes)) if number == 0 || number == i64::from(*yes) => Value::Bool(number != 0),
            (_, Meaning::Real) => Value::Real(Real::from_bits(number)),
            (_, Meaning::Label(choices)) => choices.name_of(number).map_or(Value::Int(number), Value::from),
            _ => Value::Int(number),
        })
    }
}

impl fmt::Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.number();
        match (&self.member().kind, &self.member().meaning) {
            _ if self.is_absent() => f.write_str("none"),
            (Kind::List(..), _) => write!(f, "{number} item{}", if number == 1 { "" } else { "s" }),
            (Kind::Record(_), _) => write!(f, "{{{}}}", Summary(self.children())),
            (Kind::Text(_), _) => write!(f, "{:?}", self.text()),
            (Kind::Bytes(_), _) => match self.content() {
                [] => f.write_str("empty"),
                bytes if bytes.len() > SHOWN_BYTES => {
                    write!(f, "{}… ({number} bytes)", hex::encode(&bytes[..SHOWN_BYTES]))
                }
                bytes => f.write_str(&hex::encode(bytes)),
            },
            (Kind::Endpoint(_), _) => self.endpoint().fmt(f),
            (_, Meaning::Truth(yes)) if number == 0 || number == i64::from(*yes) => (number != 0).fmt(f),
            (_, Meaning::Real) => Real::from_bits(number).fmt(f),
            (_, Meaning::Flags(bits)) if number != 0 => {
                let set = bits.entries.iter().filter(|(bit, _)| number & bit == *bit).map(|(_, name)| &**name);
                write!(f, "{} ({number})", set.collect::<Vec<_>>().join(" | "))
            }
            _ => match self.choice() {
                Some(name) => write!(f, "{name} ({number})"),
                None => number.fmt(f),
            },
        }
    }
}

/// Fields on one line, without the quiet ones.
pub(super) struct Summary<'a>(pub(super) Fields<'a>);

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = self.0.clone().filter(|field| !field.member().quiet && !field.is_absent());
        for (position, field) in shown.enumerate() {
            f.write_str(if position == 0 { "" } else { ", " })?;
            match field.choice() {
                _ if field.member().inline => Summary(field.children()).fmt(f)?,
                Some(choice) => write!(f, "{}: {choice}", field.name())?,
                None => write!(f, "{}: {field}", field.name())?,
            }
        }
        Ok(())
    }
}

/// The fields of a record or the items of a list.
#[derive(Clone, Debug)]
pub struct Fields<'a> {
    packet: Option<&'a Decoded<'a>>,
    next: usize,
    end: usize,
    slot: usize,
}

impl<'a> Fields<'a> {
    /// Goes on to the record's next declared member, and returns its field if the packet has a value for it.
    #[inline]
    pub fn next_member(&mut self) -> Option<Field<'a>> {
        self.slot += 1;
        let node = self.packet?.nodes.get(self.next).filter(|_| self.next < self.end)?;
        if usize::from(node.slot) + 1 != self.slot {
            return None;
        }
        self.next().filter(|_| !node.absent)
    }

    /// Passes over the record's next declared member, which is called `name`.
    #[inline]
    pub fn skip_member(&mut self, name: &str) {
        let field = self.next_member();
        debug_assert!(field.is_none_or(|field| field.name() == name));
    }
}

impl<'a> Iterator for Fields<'a> {
    type Item = Field<'a>;

    #[inline]
    fn next(&mut self) -> Option<Field<'a>> {
        let field = Field { packet: self.packet.filter(|_| self.next < self.end)?, index: self.next };
        self.next += 1 + field.node().descendants as usize;
        Some(field)
    }
}
