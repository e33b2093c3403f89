use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// How a whole number lies on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Int {
    width: u8,
    signed: bool,
    little_endian: bool,
}

impl Int {
    /// An unsigned big-endian number of `width` bytes, from 1 to 4.
    pub(crate) const fn unsigned(width: u8) -> Self {
        assert!(matches!(width, 1..=4));
        Self { width, signed: false, little_endian: false }
    }

    /// A two's complement big-endian number of `width` bytes, from 1 to 4.
    pub const fn signed(width: u8) -> Self {
        Self { signed: true, ..Self::unsigned(width) }
    }

    /// The same number with its low byte first.
    #[must_use]
    pub const fn little_endian(self) -> Self {
        Self { little_endian: true, ..self }
    }

    /// The number of bytes.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// The numbers that fit.
    pub const fn range(self) -> RangeInclusive<i64> {
        let count = 1 << (8 * self.width);
        if self.signed { -count / 2..=count / 2 - 1 } else { 0..=count - 1 }
    }

    /// The number in range that has the same low bytes as `number`.
    #[inline]
    pub(crate) const fn wrap(self, number: i64) -> i64 {
        let spare = 64 - 8 * self.width;
        if self.signed { number << spare >> spare } else { ((number as u64) << spare >> spare) as i64 }
    }

    /// The bits of the number that `bytes` begin with, before any sign is extended.
    #[inline]
    pub(crate) fn read(self, bytes: &[u8]) -> Option<i64> {
        let bits = match (self.width, bytes) {
            (1, &[a, ..]) => return Some(a.into()),
            (2, &[a, b, ..]) => u32::from_be_bytes([0, 0, a, b]),
            (4, &[a, b, c, d, ..]) => u32::from_be_bytes([a, b, c, d]),
            (3, &[a, b, c, ..]) => u32::from_be_bytes([0, a, b, c]),
            _ => return None,
        };
        Some(if self.little_endian { bits.swap_bytes() >> (32 - 8 * self.width) } else { bits }.into())
    }

    pub(crate) fn write(self, number: i64, out: &mut Vec<u8>) {
        if self.little_endian {
            out.extend(&number.to_le_bytes()[..self.width()]);
        } else {
            out.extend(&number.to_be_bytes()[8 - self.width()..]);
        }
    }
}

impl std::fmt::Display for Int {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (sign, order) = (if self.signed { 'i' } else { 'u' }, if self.little_endian { "le" } else { "" });
        write!(f, "{sign}{}{order}", 8 * self.width)
    }
}

/// The names of an enumeration's values.
#[derive(Debug, PartialEq, Eq)]
pub struct Choices {
    /// The enumeration's own name.
    pub name: Cow<'static, str>,
    /// Each value and its name.
    pub entries: Vec<(i64, Cow<'static, str>)>,
}

impl Choices {
    /// The name of `number`.
    pub fn name_of(&self, number: i64) -> Option<&str> {
        self.entries.iter().find(|(known, _)| *known == number).map(|(_, name)| &**name)
    }

    /// The value called `name`, in any letter case.
    pub fn number_of(&self, name: &str) -> Option<i64> {
        self.entries.iter().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(number, _)| *number)
    }
}

/// What a number stands for.
#[derive(Clone, Debug, Default)]
pub enum Meaning {
    /// Itself.
    #[default]
    Plain,
    /// Its 32 bits are those of a floating-point number.
    Real,
    /// No where it is 0, and yes where it is this.
    Truth(u8),
    /// One of these. Values without a name are allowed.
    Choice(Arc<Choices>),
    /// One of these, which JSON gives by name.
    Label(Arc<Choices>),
    /// Any combination of these bits.
    Flags(Arc<Choices>),
}

impl Meaning {
    /// The names that the number's values or bits have.
    pub fn choices(&self) -> Option<&Choices> {
        match self {
            Self::Choice(choices) | Self::Label(choices) | Self::Flags(choices) => Some(choices),
            Self::Plain | Self::Real | Self::Truth(_) => None,
        }
    }
}
