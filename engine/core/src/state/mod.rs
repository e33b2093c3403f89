//! A game's state as a tree addressed by path, for everything that must not know the game.

mod traced;

use std::borrow::Cow;
use std::fmt;

use serde::{Serialize, Serializer};

pub use self::traced::{Occasion, Timed, Traced};
use crate::journal::EventIndex;

/// A named value in the tree.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    /// Its part of a path. In a list this is a key that stays with the item, such as an id or a slot.
    pub name: Cow<'static, str>,
    /// What it holds.
    pub value: Value,
    /// The event that last set it.
    pub set_by: Option<EventIndex>,
}

impl Node {
    /// A node that no single event set.
    pub fn new(name: impl Into<Cow<'static, str>>, value: impl Into<Value>) -> Self {
        Self { name: name.into(), value: value.into(), set_by: None }
    }

    /// A node with named fields.
    pub fn record(name: impl Into<Cow<'static, str>>, fields: impl IntoIterator<Item = Node>) -> Self {
        Self::new(name, Value::Record(fields.into_iter().collect()))
    }

    /// A node with items of one kind.
    pub fn list(name: &'static str, items: impl IntoIterator<Item = Node>) -> Self {
        Self::new(name, Value::List(items.into_iter().collect()))
    }

    /// Its fields or items.
    pub fn children(&self) -> &[Node] {
        match &self.value {
            Value::Record(children) | Value::List(children) => children,
            _ => &[],
        }
    }

    /// The node at a dotted path below this one, such as `player.x` or `entities.21.name`.
    pub fn get(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, |node, name| node.children().iter().find(|child| child.name == name))
    }
}

/// A value that is not the same in two trees.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Where it is.
    pub path: String,
    /// What it is in the first, if it is there.
    pub before: Option<Node>,
    /// What it is in the second, if it is there.
    pub after: Option<Node>,
}

/// What differs below two nodes. Something that only one of them has is listed whole.
pub fn differences(before: &Node, after: &Node) -> Vec<Difference> {
    fn compare(prefix: &str, before: &Node, after: &Node, found: &mut Vec<Difference>) {
        let named = |name: &str, among: &'_ Node| among.children().iter().position(|child| child.name == name);
        let gone = before.children().iter().filter(|old| named(&old.name, after).is_none());
        let old_of = |new: &Node| named(&new.name, before).map(|position| &before.children()[position]);
        let pairs = after.children().iter().map(|new| (&new.name, old_of(new), Some(new)));
        for (name, old, new) in pairs.chain(gone.map(|old| (&old.name, Some(old), None))) {
            match (old, new) {
                (Some(old), Some(new)) if old.value.is_same_as(&new.value) => {}
                (Some(old), Some(new)) if old.children().len() + new.children().len() > 0 => {
                    compare(&format!("{prefix}{name}."), old, new, found);
                }
                _ => found.push(Difference {
                    path: format!("{prefix}{name}"),
                    before: old.cloned(),
                    after: new.cloned(),
                }),
            }
        }
    }
    let mut found = Vec::new();
    compare("", before, after, &mut found);
    found
}

/// What a node holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Yes or no.
    Flag(bool),
    /// A whole number.
    Number(i64),
    /// A number on the wire that has a name. JSON gives the number.
    Named(i64, &'static str),
    /// Text.
    Text(String),
    /// Named fields.
    Record(Vec<Node>),
    /// Items of one kind.
    List(Vec<Node>),
}

impl Value {
    /// Whether the two hold the same, whichever events set them.
    pub fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Record(ours), Self::Record(theirs)) | (Self::List(ours), Self::List(theirs)) => {
                let is_same = |(a, b): (&Node, &Node)| a.name == b.name && a.value.is_same_as(&b.value);
                ours.len() == theirs.len() && ours.iter().zip(theirs).all(is_same)
            }
            _ => self == other,
        }
    }
}

macro_rules! values_from {
    ($variant:ident: $($source:ty),+) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )+};
}
values_from!(Flag: bool);
values_from!(Number: u8, u16, u32, i8, i16, i32, i64);
values_from!(Text: String, &str, &String);

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Named(number, name) => write!(f, "{name} ({number})"),
            Self::Text(text) => text.fmt(f),
            Self::Record(fields) => write!(f, "{{{}}}", fields.len()),
            Self::List(items) => write!(f, "[{}]", items.len()),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Number(number) | Self::Named(number, _) => number.serialize(serializer),
            Self::Text(text) => text.serialize(serializer),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|field| (&field.name, &field.value))),
            Self::List(items) => serializer.collect_seq(items.iter().map(|item| &item.value)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn differences_are_leaves_that_changed_and_wholes_that_came_or_went() {
        let entity =
            |id: &'static str, x: i32, set_by| Node::record(id, [Traced::new(x, EventIndex(set_by)).leaf("x", |x| *x)]);
        let tree = |entities| Node::record("", [Node::list("entities", entities)]);
        let before = tree([entity("1", 5, 0), entity("2", 5, 0), entity("3", 5, 0)]);
        let after = tree([entity("1", 5, 9), entity("2", 6, 9), entity("4", 5, 9)]);
        let found =
            differences(&before, &after).into_iter().map(|it| (it.path, it.before.is_some(), it.after.is_some()));
        let expected = [("entities.2.x", true, true), ("entities.4", false, true), ("entities.3", true, false)];
        assert_eq!(Vec::from_iter(found), expected.map(|(path, was, is)| (path.to_owned(), was, is)));
    }

    #[test]
    fn a_path_finds_list_items_by_key_and_json_gives_them_as_an_array() {
        let x = Traced::new(7, EventIndex(3));
        let entity = Node::record("21", [x.leaf("x", |x| *x), Node::new("direction", Value::Named(1, "Right"))]);
        let tree = Node::record("", [Node::list("entities", [entity])]);

        assert_eq!(tree.get("entities.21.x").unwrap().set_by, Some(EventIndex(3)));
        assert_eq!(tree.get("entities.0"), None);
        assert_eq!(serde_json::to_string(&tree.value).unwrap(), r#"{"entities":[{"x":7,"direction":1}]}"#);
    }
}
