//! Gathers one sender's packets into an enum and a table of schemas.

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;
use lanthorn_wire::decode::Decoded;
use lanthorn_wire::schema::Schema;
use lanthorn_wire::typed::Layout;

use crate::Dialect;

macro_rules! packets {
    (
        $(#[doc = $doc:literal])+
        $name:ident from $sender:ident { $($opcode:literal => $packet:ident $(as $mark:ident)?,)+ }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = concat!("See [`", stringify!($packet), "`].")] $packet($packet),)+
        }

        impl $name {
            const SENDER: lanthorn_core::journal::Sender = lanthorn_core::journal::Sender::$sender;

            /// Reads `packet`. Bytes left over, and filler that is missing or unusual, do no harm.
            ///
            /// It fails where the packet is unknown, from the other side, or cut short in a field that matters.
            pub fn parse(
                packet: &lanthorn_core::journal::Packet,
                dialect: $crate::Dialect,
            ) -> Result<Self, lanthorn_core::problem::Problem> {
                dialect.schemas().with_decoded(packet, |decoded| {
                    match (decoded.is_usable() && packet.sender == Self::SENDER, packet.opcode) {
                        $((true, $opcode) => {
                            Ok(Self::$packet(lanthorn_wire::typed::Typed::from_field(decoded.root())))
                        })+
                        _ => Err($crate::packets::unusable(packet, decoded)),
                    }
                })
            }

            /// Writes it. A text or a list that is too long for its field is cut.
            pub fn to_packet(&self, dialect: $crate::Dialect) -> lanthorn_core::journal::Packet {
                let fields = match self {
                    $(Self::$packet(packet) => lanthorn_wire::typed::Typed::to_value(packet),)+
                };
                let written = dialect.schemas().get(Self::SENDER, self.opcode()).zip(fields);
                written.map(|(schema, fields)| schema.encode_lossy(&fields)).expect("every variant has a schema")
            }

            /// Its number on the wire.
            pub const fn opcode(&self) -> u8 {
                match self {
                    $(Self::$packet(_) => $opcode,)+
                }
            }

            pub(crate) fn schemas(dialect: $crate::Dialect) -> Vec<lanthorn_wire::schema::Schema> {
                use $crate::packets::schema;
                vec![$(schema::<$packet>(stringify!($packet), Self::SENDER, $opcode, dialect)$(.$mark())?,)+]
            }
        }

        $(
            impl $packet {
                /// Its number on the wire.
                pub const OPCODE: u8 = $opcode;
            }

            impl From<$packet> for $name {
                fn from(packet: $packet) -> Self {
                    Self::$packet(packet)
                }
            }
        )+
    };
}

pub(crate) use packets;

pub(crate) fn schema<T: Layout>(name: &'static str, sender: Sender, opcode: u8, dialect: Dialect) -> Schema {
    Schema::new(sender, opcode, T::layout().named(name), dialect.conventions()).expect("formulas name only fields")
}

#[cold]
pub(crate) fn unusable(packet: &Packet, decoded: &Decoded<'_>) -> Problem {
    let cause = decoded.problem().filter(|_| !decoded.is_usable()).unwrap_or_else(|| "the other side sends it".into());
    Problem::warning(format!("{} {}: {cause}", packet.sender, decoded.name().unwrap_or("packet")))
}
