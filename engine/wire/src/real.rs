//! Floating-point fields.

use std::fmt;

use crate::Value;
use crate::declare::real;
use crate::decode::Field;
use crate::schema::Member;
use crate::typed::{Layout, Typed};

/// A floating-point number as the wire has it. Two are equal where their bits are.
///
/// One that is not finite is shown as its bits, such as `0x7fc00000`, so that it is written back as it was.
#[derive(Clone, Copy, Debug, Default)]
pub struct Real(pub f32);

impl Real {
    pub(crate) fn from_bits(bits: i64) -> Self {
        Self(f32::from_bits(bits as u32))
    }

    pub(crate) fn bits(self) -> i64 {
        self.0.to_bits().into()
    }

    pub(crate) fn of_value(value: &Value) -> Option<Self> {
        match value {
            Value::Real(real) => Some(*real),
            Value::Int(number) => Some(Self(*number as f32)),
            Value::Text(text) => match text.trim().strip_prefix("0x") {
                Some(digits) => u32::from_str_radix(digits, 16).ok().map(|bits| Self::from_bits(bits.into())),
                None => text.trim().parse().ok().map(Self),
            },
            _ => None,
        }
    }
}

impl PartialEq for Real {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Real {}

impl fmt::Display for Real {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.is_finite() { self.0.fmt(f) } else { write!(f, "{:#010x}", self.bits()) }
    }
}

impl Typed for Real {
    fn from_field(field: Option<Field<'_>>) -> Self {
        Self::from_bits(field.map_or(0, Field::number))
    }

    fn to_value(&self) -> Option<Value> {
        Some(Value::Real(*self))
    }
}

impl Layout for Real {
    fn layout() -> Member {
        real()
    }
}
