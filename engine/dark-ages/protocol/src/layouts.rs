//! Layouts that many packets share.

use std::sync::Arc;

use lanthorn_wire::declare::*;
use lanthorn_wire::schema::{Choices, Meaning, Member};
use lanthorn_wire::typed::Layout;

/// Added to a creature's sprite number on the wire.
pub(crate) const CREATURE_TAG: i64 = 0x4000;
/// Added to an item's sprite number on the wire.
pub(crate) const ITEM_TAG: i64 = 0x8000;

/// The number of an item's sprite.
pub(crate) fn item_sprite() -> Member {
    int(U16).plus(ITEM_TAG)
}

/// The number of a creature's sprite.
pub(crate) fn creature_sprite() -> Member {
    int(U16).plus(CREATURE_TAG)
}

/// A sprite number without whichever tag it has.
pub(crate) fn untagged(sprite: i64) -> i64 {
    sprite & if sprite >= ITEM_TAG { ITEM_TAG - 1 } else { CREATURE_TAG - 1 }
}

/// A tile whose `x` and `y` are fields of the record around it.
pub(crate) fn position() -> Member {
    point(U16).inline()
}

/// A sound's number, or 255 for silence.
pub(crate) fn optional_sound() -> Member {
    int(U8).absent_as([0xFF])
}

/// The enumeration that picks a packet's variant.
pub(crate) fn variant<T: Layout>() -> Member {
    of::<T>().selector()
}

/// A record whose fields are those of the record around it.
pub(crate) fn inline<T: Layout>() -> Member {
    of::<T>().inline()
}

/// Any combination of the bits that the enumeration `T` names.
pub(crate) fn flags<T: Layout>() -> Member {
    with_meaning::<T>(Meaning::Flags)
}

/// An enumeration that JSON gives by name.
pub(crate) fn label<T: Layout>() -> Member {
    with_meaning::<T>(Meaning::Label)
}

fn with_meaning<T: Layout>(meaning: fn(Arc<Choices>) -> Meaning) -> Member {
    let member = of::<T>();
    match member.meaning.clone() {
        Meaning::Choice(names) => member.meaning(meaning(names)),
        _ => member,
    }
}
