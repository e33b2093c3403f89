//! A packet as a part of the state tree.

use std::borrow::Cow;

use lanthorn_core::journal::EventIndex;
use lanthorn_core::state::{Node, Value};

use super::intern;
use crate::decode::Field;
use crate::schema::{Kind, Meaning, Schema};

/// The fields of `body` under the packet's name, as far as they can be read. Flags are a record of their bits.
pub fn node_of(schema: &Schema, body: &[u8], set_by: Option<EventIndex>) -> Node {
    let decoded = schema.decode(body);
    let fields = decoded.root().map(|root| fields_of(root, set_by)).unwrap_or_default();
    Node { set_by, ..Node::record(schema.name().to_owned(), fields) }
}

fn fields_of(record: Field<'_>, set_by: Option<EventIndex>) -> Vec<Node> {
    let nodes = |field: Field<'_>| match field.member().inline {
        true => fields_of(field, set_by),
        false => vec![node(field.member().name.clone(), field, set_by)],
    };
    record.children().filter(|field| !field.is_absent()).flat_map(nodes).collect()
}

fn node(name: Cow<'static, str>, field: Field<'_>, set_by: Option<EventIndex>) -> Node {
    let number = field.whole_number();
    let value = match (&field.member().kind, &field.member().meaning) {
        (Kind::Record(_), _) => Value::Record(fields_of(field, set_by)),
        (Kind::List(..), _) => {
            let item = |(place, item): (usize, Field<'_>)| node(place.to_string().into(), item, set_by);
            Value::List(field.children().enumerate().map(item).collect())
        }
        (Kind::Text(_), _) => field.text().into_owned().into(),
        (Kind::Bytes(_), _) => hex::encode(field.content()).into(),
        (Kind::Endpoint(_), _) => field.to_string().into(),
        (_, Meaning::Truth(_)) => (number != 0).into(),
        (_, Meaning::Flags(bits)) => {
            let flags = bits.entries.iter().map(|(bit, name)| Node::new(name.clone(), number & bit == *bit));
            Value::Record(flags.map(|flag| Node { set_by, ..flag }).collect())
        }
        _ => field.choice().map_or(Value::Number(number), |name| Value::Named(number, intern(name))),
    };
    Node { name, value, set_by }
}
