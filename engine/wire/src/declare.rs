//! The words that packets are declared with. See [`record!`](crate::record) for an example.

use std::fmt::Debug;
use std::sync::Arc;

use crate::schema::{Choices, Formula, Int, Kind, Length, Meaning, Member};
use crate::typed::Layout;
pub use crate::{choices, formula, packets, record};

/// One byte.
pub const U8: Int = Int::unsigned(1);
/// Two bytes, big-endian.
pub const U16: Int = Int::unsigned(2);
/// Four bytes, big-endian.
pub const U32: Int = Int::unsigned(4);
/// One byte, signed.
pub const I8: Int = Int::signed(1);
/// Two bytes, signed and big-endian.
pub const I16: Int = Int::signed(2);
/// Four bytes, signed and big-endian.
pub(crate) const I32: Int = Int::signed(4);
/// Up to the end of the packet.
pub const REST: Length = Length::Rest;

/// The usual layout of `T`.
pub fn of<T: Layout>() -> Member {
    T::layout()
}

/// A whole number.
pub fn int(int: Int) -> Member {
    Member::new(Kind::Int(int))
}

/// A floating-point number of four bytes, low byte first.
pub fn real() -> Member {
    int(U32.little_endian()).meaning(Meaning::Real)
}

/// A byte that is 0 for no and `yes` for yes.
pub fn truth(yes: u8) -> Member {
    int(U8).meaning(Meaning::Truth(yes))
}

/// Yes where `bytes` come next; otherwise no, and it takes no room.
pub fn marker(bytes: impl Into<Box<[u8]>>) -> Member {
    Member::new(Kind::Marker(bytes.into())).meaning(Meaning::Truth(1)).or(false)
}

/// An IPv4 address laid out as `address`, and a big-endian port.
pub fn endpoint(address: Int) -> Member {
    Member::new(Kind::Endpoint(address))
}

/// Text.
pub fn text(length: impl Into<Length>) -> Member {
    Member::new(Kind::Text(length.into()))
}

/// Text that NULs fill up to a `length` which is fixed, or given by other fields.
pub fn padded(length: impl Into<Length>) -> Member {
    Member { padded: true, ..text(length) }
}

/// Text that ends in a NUL, which its length counts. An empty one has length 0.
pub fn closed(length: Int) -> Member {
    padded(length)
}

/// Raw bytes.
pub fn bytes(length: impl Into<Length>) -> Member {
    Member::new(Kind::Bytes(length.into()))
}

/// A list of `item`.
pub fn list(count: impl Into<Length>, item: Member) -> Member {
    Member::new(Kind::List(count.into(), Box::new(item)))
}

/// A record of named members.
pub fn group(members: impl Into<Vec<Member>>) -> Member {
    Member::new(Kind::Record(members.into()))
}

/// `x` and `y`.
pub fn point(coordinate: Int) -> Member {
    group([int(coordinate).named("x"), int(coordinate).named("y")])
}

/// Bytes that nobody understands. They are written as `usual`, and JSON has them only where they differ.
pub fn filler(usual: impl Into<Vec<u8>>) -> Member {
    let usual = usual.into();
    bytes(Length::Fixed(usual.len())).or(usual).quiet()
}

/// Filler at the end of a packet. A packet that lacks it is reported as truncated, but can still be used.
pub fn padding(usual: impl Into<Vec<u8>>) -> Member {
    Member { dispensable: true, ..filler(usual) }
}

/// The enumeration that picks a packet's variant.
pub fn variant<T: Layout>() -> Member {
    of::<T>().selector()
}

/// A record whose fields are those of the record around it.
pub fn inline<T: Layout>() -> Member {
    of::<T>().inline()
}

/// Any combination of the bits that the enumeration `T` names.
pub fn flags<T: Layout>() -> Member {
    with_meaning::<T>(Meaning::Flags)
}

/// An enumeration that JSON gives by name.
pub fn label<T: Layout>() -> Member {
    with_meaning::<T>(Meaning::Label)
}

fn with_meaning<T: Layout>(meaning: fn(Arc<Choices>) -> Meaning) -> Member {
    let member = of::<T>();
    match member.meaning.clone() {
        Meaning::Choice(names) => member.meaning(meaning(names)),
        _ => member,
    }
}

/// The condition that `field` has one of `values`.
pub fn is<T: Copy + Debug + Into<i64>, const N: usize>(field: &'static str, values: [T; N]) -> Formula {
    let names = values.map(|value| format!("{value:?}")).join(" or ");
    let numbers = values.map(Into::into);
    Formula::new(format!("{field} is {names}"), [field], move |inputs| numbers.contains(&inputs[0]).into())
}
