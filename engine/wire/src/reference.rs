//! A protocol's packets in Markdown, made from their declarations.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use lanthorn_core::journal::Sender;

use crate::Value;
use crate::schema::{Choices, Fallback, Kind, Length, Meaning, Member, Schema, Schemas};

pub(crate) type Enumerations<'a> = BTreeMap<&'a str, &'a Choices>;

/// Displays a section for each sender's packets, and one for the enumerations.
pub struct Reference<'a>(pub &'a Schemas);

impl Display for Reference<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut enumerations = Enumerations::new();
        for (sender, heading) in [(Sender::Client, "Client packets"), (Sender::Server, "Server packets")] {
            writeln!(f, "## {heading}\n")?;
            for schema in self.0.iter().filter(|schema| schema.sender() == sender) {
                writeln!(f, "### 0x{:02X} {}\n\n{}\n", schema.opcode(), schema.name(), schema.doc())?;
                if !schema.members().is_empty() {
                    write_fields(f, schema, &mut enumerations)?;
                }
            }
        }
        writeln!(f, "## Enumerations\n")?;
        write_enumerations(f, enumerations)
    }
}

/// Writes the table of a packet's fields, and gathers the enumerations that they use.
pub(crate) fn write_fields<'a>(
    f: &mut Formatter<'_>,
    schema: &'a Schema,
    enumerations: &mut Enumerations<'a>,
) -> fmt::Result {
    writeln!(f, "| Field | Layout | Present | Meaning |\n|---|---|---|---|")?;
    write_members(f, schema.members(), "", enumerations)?;
    writeln!(f)
}

pub(crate) fn write_enumerations(f: &mut Formatter<'_>, enumerations: Enumerations<'_>) -> fmt::Result {
    writeln!(f, "| Name | Values |\n|---|---|")?;
    for Choices { name, entries } in enumerations.into_values() {
        let values: Vec<_> = entries.iter().map(|(number, name)| format!("{number} {name}")).collect();
        writeln!(f, "| {name} | {} |", values.join(", "))?;
    }
    Ok(())
}

fn write_members<'a>(
    f: &mut Formatter<'_>,
    members: &'a [Member],
    prefix: &str,
    enumerations: &mut Enumerations<'a>,
) -> fmt::Result {
    for member in members {
        let name = match (member.inline, member.quiet) {
            (true, _) => format!("({})", member.name),
            (_, true) => format!("*{prefix}{}*", member.name),
            _ => format!("`{prefix}{}`", member.name),
        };
        let cells = [name, layout(member), presence(member), meaning(member)];
        writeln!(f, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;

        let (inner, prefix) = match &member.kind {
            Kind::List(_, item) => (&**item, format!("{prefix}{}[].", member.name)),
            _ if member.inline => (member, prefix.to_owned()),
            _ => (member, format!("{prefix}{}.", member.name)),
        };
        enumerations.extend(inner.meaning.choices().map(|choices| (&*choices.name, choices)));
        if short_record(inner).is_none() {
            write_members(f, inner.children(), &prefix, enumerations)?;
        }
    }
    Ok(())
}

/// A record of bare numbers, such as a point, which fits on one line.
fn short_record(member: &Member) -> Option<String> {
    let part = |child: &Member| match child.kind {
        Kind::Int(int) if child.doc.is_empty() => Some(format!("{} {int}", child.name)),
        _ => None,
    };
    let Kind::Record(members) = &member.kind else { return None };
    members.iter().map(part).collect::<Option<Vec<_>>>().map(|parts| parts.join(", "))
}

fn layout(member: &Member) -> String {
    let shape = match &member.kind {
        _ if member.computed.is_some() => "computed".to_owned(),
        Kind::Int(_) if matches!(member.meaning, Meaning::Real) => "f32le".to_owned(),
        Kind::Int(int) if member.bias != 0 => format!("{int} of the value {:+}", member.bias),
        Kind::Int(int) => int.to_string(),
        Kind::Marker(bytes) => format!("`{}` or nothing", hex::encode(bytes)),
        Kind::Endpoint(address) => format!("IPv4 address {address}, port u16"),
        Kind::Text(length) => {
            let encoding = member.encoding.map(|encoding| format!(" in {}", encoding.name())).unwrap_or_default();
            let nuls = if matches!(length, Length::Prefix(_)) { ", closed by a NUL" } else { ", filled with NULs" };
            format!("text{encoding}, {}{}", extent(length), if member.padded { nuls } else { "" })
        }
        Kind::Bytes(length) => format!("bytes, {}", extent(length)),
        Kind::List(count, item) => format!("list, {}, of {}", extent(count), layout(item)),
        Kind::Record(members) => short_record(member).unwrap_or_else(|| format!("{} fields", members.len())),
    };
    match (&member.meaning, member.meaning.choices()) {
        (Meaning::Flags(_), Some(bits)) => format!("{shape}: bits of {}", bits.name),
        (_, Some(choices)) => format!("{shape}: {}", choices.name),
        (Meaning::Truth(1), _) => format!("{shape}: true or false"),
        (Meaning::Truth(yes), _) => format!("{shape}: true is {yes}"),
        _ => shape,
    }
}

fn extent(length: &Length) -> String {
    match length {
        Length::Prefix(int) => format!("{int} length first"),
        Length::Fixed(length) => format!("length {length}"),
        Length::Given(formula) => format!("length `{formula}`"),
        Length::Until(_) | Length::Zeros(_) => format!("ended by `{}`", hex::encode(length.terminator())),
        Length::Rest => "to the end".to_owned(),
    }
}

fn presence(member: &Member) -> String {
    let parts = [
        member.condition.as_ref().map(|condition| format!("if `{condition}`")),
        member.bytes_left.as_ref().map(|left| match (left.start(), left.end()) {
            (least, most) if least == most => format!("if the bytes left number {least}"),
            _ => "if bytes are left".to_owned(),
        }),
        member.absent_as.as_ref().map(|bytes| format!("unless `{}`", hex::encode(bytes))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn meaning(member: &Member) -> String {
    let remark = match &member.fallback {
        _ if member.secret && matches!(member.kind, Kind::List(..)) => "Secret after the first.".to_owned(),
        _ if member.secret => "Secret.".to_owned(),
        Some(Fallback::Value(Value::Bytes(usual))) if member.quiet => format!("Usually `{}`.", hex::encode(usual)),
        Some(Fallback::Value(usual)) if member.quiet => format!("Usually `{usual}`."),
        Some(Fallback::Formula(usual)) if member.quiet => {
            let inputs: Vec<_> = usual.inputs.iter().map(|input| format!("`{input}`")).collect();
            format!("Follows from {}.", inputs.join(", "))
        }
        _ => String::new(),
    };
    format!("{} {remark}", member.doc.trim()).trim().to_owned()
}
