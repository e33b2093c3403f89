//! Reads a packet by its schema into a tree of fields. A short, long or unknown packet is data, not an error.

mod export;
mod field;
mod reader;

use std::cell::Cell;
use std::fmt;
use std::ops::Range;

use encoding_rs::Encoding;
use lanthorn_core::journal::{Flaw, Packet};

pub use self::field::{Field, Fields};
use self::reader::{Node, Reader, Stop};
use crate::schema::{Member, Schema, Schemas};

/// Room for the fields of nearly every packet, so that reading allocates once.
const USUAL_FIELDS: usize = 32;

/// How well a packet fits its declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// Every byte was read, and nothing was missing.
    Clean,
    /// Bytes are left after the last field.
    Padded,
    /// The body ends inside a field.
    Truncated,
    /// A field picks a variant that is not declared.
    Invalid,
    /// The opcode is not declared.
    Unknown,
    /// The body is not plaintext.
    Undecrypted,
    /// The fields fit, but the frame around them was faulty.
    Damaged,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 7] =
        [Self::Clean, Self::Padded, Self::Truncated, Self::Invalid, Self::Unknown, Self::Undecrypted, Self::Damaged];

    /// Its name in lower case, as filters and rows write it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Clean => "clean",
            Self::Padded => "padded",
            Self::Truncated => "truncated",
            Self::Invalid => "invalid",
            Self::Unknown => "unknown",
            Self::Undecrypted => "undecrypted",
            Self::Damaged => "damaged",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A packet's fields, as far as they could be read. Displaying it gives them on one line.
#[derive(Clone, Debug, Default)]
pub struct Decoded<'a> {
    schema: Option<&'a Schema>,
    opcode: u8,
    body: &'a [u8],
    flaw: Option<Flaw>,
    nodes: Vec<Node<'a>>,
    /// The offset of the first byte that was not read.
    end: usize,
    stop: Option<Stop<'a>>,
}

impl Schemas {
    /// Reads `packet`.
    #[inline]
    pub fn decode<'a>(&'a self, packet: &'a Packet) -> Decoded<'a> {
        let mut decoded = Decoded { nodes: Vec::with_capacity(USUAL_FIELDS), ..Decoded::default() };
        self.decode_into(packet, &mut decoded);
        decoded
    }

    /// Reads `packet` and lends the result to `take`. Unlike [`Self::decode`], this does not allocate.
    #[inline]
    pub fn with_decoded<T>(&self, packet: &Packet, take: impl FnOnce(&Decoded<'_>) -> T) -> T {
        thread_local! {
            static SPARE: Cell<Vec<Node<'static>>> = const { Cell::new(Vec::new()) };
        }
        let mut decoded = Decoded { nodes: SPARE.take(), ..Decoded::default() };
        self.decode_into(packet, &mut decoded);
        let taken = take(&decoded);
        // Collecting nothing in place keeps the memory and lets go of the borrows.
        decoded.nodes.clear();
        SPARE.set(decoded.nodes.into_iter().map_while(|_| None).collect());
        taken
    }

    /// Reads `packet` into the memory of an earlier result, for loops over many packets.
    #[inline]
    pub fn decode_into<'a>(&'a self, packet: &'a Packet, decoded: &mut Decoded<'a>) {
        (decoded.opcode, decoded.flaw) = (packet.opcode, packet.flaw);
        decoded.read(self.get(packet.sender, packet.opcode), &packet.body);
    }
}

impl Schema {
    /// Reads `body` as this kind of packet.
    pub fn decode<'a>(&'a self, body: &'a [u8]) -> Decoded<'a> {
        let mut decoded = Decoded { opcode: self.opcode(), ..Decoded::default() };
        decoded.read(Some(self), body);
        decoded
    }
}

impl<'a> Decoded<'a> {
    #[inline]
    fn read(&mut self, schema: Option<&'a Schema>, body: &'a [u8]) {
        self.nodes.clear();
        (self.schema, self.body, self.end, self.stop) = (schema, body, 0, None);
        if let Some(schema) = schema.filter(|_| self.flaw != Some(Flaw::Undecrypted)) {
            (self.end, self.stop) = Reader::read(schema, body, &mut self.nodes);
        }
    }

    /// The packet's declaration, if its opcode has one.
    pub fn schema(&self) -> Option<&'a Schema> {
        self.schema
    }

    /// The packet's name, if its opcode has one.
    pub fn name(&self) -> Option<&'a str> {
        self.schema.map(Schema::name)
    }

    /// The record that holds all the fields, unless nothing could be read.
    #[inline]
    pub fn root(&self) -> Option<Field<'_>> {
        (!self.nodes.is_empty()).then_some(Field { packet: self, index: 0 })
    }

    /// The outermost fields.
    pub fn fields(&self) -> Fields<'_> {
        Field::members_of(self.root())
    }

    /// Every field, each before those inside it.
    #[inline]
    pub fn all_fields(&self) -> impl DoubleEndedIterator<Item = Field<'_>> {
        (1..self.nodes.len()).map(|index| Field { packet: self, index })
    }

    /// The innermost field that holds the byte at `offset`.
    pub fn field_at(&self, offset: usize) -> Option<Field<'_>> {
        self.all_fields().rfind(|field| field.member().computed.is_none() && field.range().contains(&offset))
    }

    /// The bytes that no field holds. The range starts at the offset where reading ended or failed.
    pub fn unread(&self) -> Range<usize> {
        self.end..self.body.len()
    }

    /// Whether every field that carries meaning was read, so that the packet can be acted on.
    #[inline]
    pub fn is_usable(&self) -> bool {
        !self.nodes.is_empty() && self.failed_member().is_none_or(|member| member.dispensable)
    }

    /// How well the packet fits its declaration.
    pub fn status(&self) -> Status {
        match self.stop {
            _ if self.flaw == Some(Flaw::Undecrypted) => Status::Undecrypted,
            _ if self.schema.is_none() => Status::Unknown,
            Some(Stop::Short(_)) => Status::Truncated,
            Some(Stop::Invalid(..)) => Status::Invalid,
            None if self.end < self.body.len() => Status::Padded,
            None if self.flaw.is_some() => Status::Damaged,
            None => Status::Clean,
        }
    }

    /// What is odd about the packet, in a sentence that begins with its status.
    pub fn problem(&self) -> Option<String> {
        let (status, offset, left) = (self.status(), self.end, self.unread().len());
        let misfit = match (status, self.stop) {
            (Status::Clean, _) => return None,
            (Status::Unknown, _) => Some(format!("opcode 0x{:02X} is not declared", self.opcode)),
            (Status::Padded, _) if left == 1 => Some(format!("1 byte is left over at offset {offset}")),
            (Status::Padded, _) => Some(format!("{left} bytes are left over at offset {offset}")),
            (_, Some(Stop::Short(member))) => {
                Some(format!("the body ends inside `{}`, which begins at offset {offset}", self.path_of(member)))
            }
            (_, Some(Stop::Invalid(member, number))) => {
                Some(format!("`{}` is {number}, so the layout from offset {offset} is not known", self.path_of(member)))
            }
            (_, None) => None,
        };
        let causes: Vec<_> = misfit.into_iter().chain(self.flaw.map(|flaw| flaw.to_string())).collect();
        Some(format!("{status}: {}", causes.join("; ")))
    }

    /// The declaration of the field at which reading failed.
    #[inline]
    pub fn failed_member(&self) -> Option<&'a Member> {
        self.stop.map(|(Stop::Short(member) | Stop::Invalid(member, _))| member)
    }

    /// The path of `member`, which may have no field because reading failed at it.
    fn path_of(&self, member: &Member) -> String {
        let holds_it = |field: &Field<'_>| field.member().children().iter().any(|child| std::ptr::eq(child, member));
        let outer = self.all_fields().rfind(holds_it).map(Field::path).unwrap_or_default();
        format!("{outer}.{}", member.name).trim_matches('.').to_owned()
    }

    #[inline]
    fn encoding(&self) -> &'static Encoding {
        self.schema.map_or(encoding_rs::UTF_8, |schema| schema.conventions.encoding)
    }
}

impl fmt::Display for Decoded<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        field::Summary(self.fields()).fmt(f)
    }
}
