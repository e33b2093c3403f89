//! A form for any declared packet. It keeps no state: each edit makes a new packet, and that gives the next form.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use lanthorn_core::journal::Packet;
use lanthorn_core::problem::Problem;

use crate::Value;
use crate::decode::{Decoded, Field};
use crate::encode::{STOPPED_AT, UNREAD};
use crate::schema::{Choices, Kind, Meaning, Member, Schema};
use crate::scope::Scope;

/// One line of a form.
#[derive(Clone, Debug)]
pub struct Entry<'a> {
    /// How many lists and records it is in.
    pub depth: usize,
    /// The field's name, or an item's number.
    pub label: String,
    /// What the field is for.
    pub doc: &'a str,
    /// What to show, and how it is edited.
    pub input: Input<'a>,
    /// Whether [`Edit::Remove`] applies.
    pub is_removable: bool,
    member: Option<&'a Member>,
    /// The record that declares it.
    siblings: &'a [Member],
    path: Vec<Step>,
    /// From its start to the packet's end.
    bytes_left: Option<usize>,
}

/// The kind of control that an entry wants, and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input<'a> {
    /// A number in a range. Set it with [`Value::Int`].
    Number(i64, RangeInclusive<i64>),
    /// One of these, or any other number. Set it with [`Value::Int`].
    Choice(i64, &'a Choices),
    /// Any combination of these bits. Set it with [`Value::Int`].
    Flags(i64, &'a Choices),
    /// Yes or no. Set it with [`Value::Bool`].
    Truth(bool),
    /// A text, an address, a number with a fraction, or bytes in hex. Set it with [`Value::Text`].
    Text(String),
    /// A list of so many items, which follow it. [`Edit::Add`] appends one.
    List(usize),
    /// A record, whose fields follow it.
    Record,
    /// A field that is left out. [`Edit::Add`] puts it in.
    Absent,
    /// A value that follows from others.
    Derived(String),
}

/// A change to one entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Gives it a value.
    Set(Value),
    /// Appends an item to a list, or puts in a field that is left out.
    Add,
    /// Takes out an item or an optional field.
    Remove,
}

#[derive(Clone, Debug)]
enum Step {
    Name(Cow<'static, str>),
    Index(usize),
}

impl Schema {
    /// A packet of this kind to start a form from: a project's example, or the first variant with zeros and empty texts.
    pub fn blank(&self) -> Packet {
        self.custom.as_ref().map_or_else(|| self.encode_lossy(&Value::Record(Vec::new())), |it| it.example.clone())
    }
}

/// The form for `packet`, which has only the fields of its present variant.
pub fn entries<'a>(packet: &'a Decoded<'a>) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    if let Some((schema, root)) = packet.schema().zip(packet.root()) {
        add_record(root, &[], &mut Scope::new(&schema.conventions), &mut entries);
    }
    let fields = packet.to_value();
    if let Some(Value::Bytes(unread)) = fields.get(UNREAD) {
        // A group that was only half read is written back as these bytes, so an edit of its fields would be lost.
        let is_among_them = |entry: &Entry<'_>| entry.bytes_left.is_some_and(|left| left <= unread.len());
        let first = entries.iter().position(is_among_them).filter(|_| fields.get(STOPPED_AT).is_some());
        entries.truncate(first.unwrap_or(entries.len()));
        entries.push(Entry {
            depth: 0,
            label: UNREAD.to_owned(),
            doc: "Bytes that no field holds.",
            input: Input::Text(hex::encode(unread)),
            is_removable: true,
            member: None,
            siblings: &[],
            path: vec![Step::Name(UNREAD.into())],
            bytes_left: None,
        });
    }
    entries
}

/// `packet` after `edit` to one of its [`entries`]. It fails where the value does not fit.
pub fn edited(packet: &Decoded<'_>, entry: &Entry<'_>, edit: Edit) -> Result<Packet, Problem> {
    let schema = packet.schema().ok_or_else(|| Problem::error("an unknown packet has no fields; edit its bytes"))?;
    let mut fields = packet.to_value();
    apply(&mut fields, entry, edit).ok_or_else(|| Problem::error(format!("`{}` cannot be edited so", entry.label)))?;
    schema.encode_filling(&fields)
}

fn apply(fields: &mut Value, entry: &Entry<'_>, edit: Edit) -> Option<()> {
    let (last, outer) = entry.path.split_last()?;
    let around = outer.iter().try_fold(fields, |value, step| match (value, step) {
        (Value::Record(entries), Step::Name(name)) => {
            entries.iter_mut().find(|(known, _)| known == name).map(|(_, value)| value)
        }
        (Value::List(items), Step::Index(index)) => items.get_mut(*index),
        _ => None,
    })?;
    let old = match (&mut *around, last) {
        (Value::Record(entries), Step::Name(name)) => {
            // What follows from the field would otherwise be written back over it.
            let is_stale = |other: &Member| other.follows_from(name) && !other.is_input_among(entry.siblings);
            entries.retain(|(known, _)| !entry.siblings.iter().any(|other| other.name == *known && is_stale(other)));
            entries.iter().position(|(known, _)| known == name).map(|position| entries.remove(position).1)
        }
        (Value::List(items), Step::Index(index)) => (*index < items.len()).then(|| items.remove(*index)),
        _ => return None,
    };
    let new = match (edit, old) {
        (Edit::Remove, _) => return Some(()),
        (Edit::Set(value), _) => value,
        (Edit::Add, Some(Value::List(mut items))) => {
            items.extend(entry.member?.children().iter().map(fresh));
            Value::List(items)
        }
        (Edit::Add, old) => old.or(entry.member.map(fresh))?,
    };
    match (around, last) {
        (Value::Record(entries), Step::Name(name)) => entries.push((name.clone(), new)),
        (Value::List(items), Step::Index(index)) => items.insert((*index).min(items.len()), new),
        _ => return None,
    }
    Some(())
}

/// A value for something just added. It is not empty, because that can be the same bytes as its absence.
fn fresh(member: &Member) -> Value {
    match &member.kind {
        Kind::Int(_) | Kind::Marker(_) => Value::Int(member.blank_number()),
        Kind::Endpoint(_) => "127.0.0.1:0".into(),
        Kind::Text(_) => "text".into(),
        Kind::Bytes(_) => Value::Bytes(vec![0]),
        Kind::List(_, item) => Value::List(vec![fresh(item)]),
        Kind::Record(_) => Value::Record(Vec::new()),
    }
}

fn add_record<'a>(record: Field<'a>, path: &[Step], scope: &mut Scope<'a>, entries: &mut Vec<Entry<'a>>) {
    let (outer, siblings) = (scope.enter(record), record.member().children());
    let mut fields = record.children();
    for member in siblings {
        let field = fields.next_member();
        let applies = member.condition.as_ref().is_none_or(|condition| scope.evaluate(condition) != 0);
        // A quiet marker stays, because it is the switch between two variants.
        let is_shown = !member.quiet || matches!(member.kind, Kind::Marker(_));
        match field {
            Some(field) if member.inline => {
                let first = entries.len();
                add_record(field, path, scope, entries);
                // It has no entry of its own, and goes when its first field does.
                entries.get_mut(first).into_iter().for_each(|entry| entry.is_removable |= member.is_optional());
            }
            _ if is_shown
                && (field.is_some() || applies && member.is_optional() || member.is_input_among(siblings)) =>
            {
                let path = [path, &[Step::Name(member.name.clone())]].concat();
                add_field(member, field, siblings, path, scope, entries);
            }
            _ => {}
        }
    }
    scope.leave(outer);
}

fn add_field<'a>(
    member: &'a Member,
    field: Option<Field<'a>>,
    siblings: &'a [Member],
    path: Vec<Step>,
    scope: &mut Scope<'a>,
    entries: &mut Vec<Entry<'a>>,
) {
    let (label, is_item) = match path.last() {
        Some(Step::Index(index)) => (index.to_string(), true),
        _ => (member.name.to_string(), false),
    };
    entries.push(Entry {
        depth: path.len() - 1,
        label,
        doc: member.doc.trim(),
        input: input(member, field, siblings),
        is_removable: field.is_some() && (is_item || member.is_optional()),
        member: Some(member),
        siblings,
        path: path.clone(),
        bytes_left: field.map(Field::bytes_left),
    });
    match (field, &member.kind) {
        (Some(record), Kind::Record(_)) => add_record(record, &path, scope, entries),
        (Some(list), Kind::List(_, item)) => {
            for (index, field) in list.children().enumerate() {
                add_field(item, Some(field), &[], [&path[..], &[Step::Index(index)]].concat(), scope, entries);
            }
        }
        _ => {}
    }
}

fn input<'a>(member: &'a Member, field: Option<Field<'a>>, siblings: &[Member]) -> Input<'a> {
    let number = field.map_or(0, Field::number);
    match (field, &member.kind, &member.meaning) {
        (Some(field), ..) if member.computed.is_some() && !member.is_input_among(siblings) => {
            Input::Derived(field.to_string())
        }
        (None, ..) if member.computed.is_none() => Input::Absent,
        (_, Kind::Record(_), _) => Input::Record,
        (_, Kind::List(..), _) => Input::List(number as usize),
        (Some(field), Kind::Text(_), _) => Input::Text(field.text().into_owned()),
        (Some(field), Kind::Bytes(_), _) => Input::Text(hex::encode(field.content())),
        (Some(field), Kind::Endpoint(_), _) | (Some(field), _, Meaning::Real) => Input::Text(field.to_string()),
        (_, _, Meaning::Choice(choices) | Meaning::Label(choices)) => Input::Choice(number, choices),
        (_, _, Meaning::Flags(bits)) => Input::Flags(number, bits),
        (_, Kind::Int(int), Meaning::Plain) => Input::Number(number, int.range()),
        _ => Input::Truth(number != 0),
    }
}
