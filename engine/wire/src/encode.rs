//! The one place where bytes are written by a schema.

use std::fmt::Display;
use std::net::SocketAddrV4;

use lanthorn_core::journal::{Packet, Sender};
use lanthorn_core::problem::Problem;

use crate::declare::{U16, group};
use crate::schema::{Conventions, Fallback, Int, Kind, Length, Meaning, Member, Schema, Schemas};
use crate::scope::Scope;
use crate::value::{Value, parse_hex, same_name};
use crate::{Real, text};

/// The entry of a packet's value that holds the bytes after its fields.
pub(crate) const UNREAD: &str = "unread";
/// The entry of a packet's value that names the first field not to write.
pub(crate) const STOPPED_AT: &str = "stopped_at";

impl Schema {
    /// The packet that has `fields`. It fails on the first field that is missing, misspelt or does not fit.
    ///
    /// Fields of other variants are ignored, and so are unknown ones that are zero, false or empty.
    pub fn encode(&self, fields: &Value) -> Result<Packet, Problem> {
        self.write(fields, false).strictly(self)
    }

    /// The packet that comes nearest to `fields`: what is missing is blank, and what is too long is cut.
    pub fn encode_lossy(&self, fields: &Value) -> Packet {
        self.write(fields, true).packet
    }

    /// As [`Self::encode`], but what is missing is blank.
    pub(crate) fn encode_filling(&self, fields: &Value) -> Result<Packet, Problem> {
        self.write(fields, true).strictly(self)
    }

    fn write(&self, fields: &Value, fills_blanks: bool) -> Written {
        let scope = Scope::new(&self.conventions);
        let mut writer = Writer { schema: self, fills_blanks, out: Vec::new(), scope, path: Vec::new(), fault: None };
        writer.packet(fields);
        Written { packet: Packet::new(self.sender(), self.opcode(), writer.out), fault: writer.fault }
    }
}

struct Written {
    packet: Packet,
    fault: Option<String>,
}

impl Written {
    fn strictly(self, schema: &Schema) -> Result<Packet, Problem> {
        self.fault.map_or(Ok(self.packet), |fault| Err(Problem::error(format!("{}: {fault}", schema.name()))))
    }
}

impl Schemas {
    /// As [`Schema::encode`], for any opcode. The body of one that is not declared is the field `unread`.
    pub fn encode(&self, sender: Sender, opcode: u8, fields: &Value) -> Result<Packet, Problem> {
        if let Some(schema) = self.get(sender, opcode) {
            return schema.encode(fields);
        }
        let conventions = Conventions { encoding: encoding_rs::UTF_8, constants: Vec::new() };
        Schema::new(sender, opcode, group([]).named(format!("opcode 0x{opcode:02X}")), conventions)?.encode(fields)
    }
}

/// Writes as best it can, and remembers the first thing that was wrong.
struct Writer<'a> {
    schema: &'a Schema,
    /// Whether a field may be missing.
    fills_blanks: bool,
    out: Vec<u8>,
    scope: Scope<'a>,
    path: Vec<Step<'a>>,
    fault: Option<String>,
}

enum Step<'a> {
    Member(&'a Member),
    Item(usize),
}

impl<'a> Writer<'a> {
    fn packet(&mut self, fields: &Value) {
        let members = self.schema.members();
        let stop = fields.get(STOPPED_AT).map(|name| members.iter().position(|member| *name == (*member.name).into()));
        if stop == Some(None) {
            self.fail(format_args!("has no field that `{STOPPED_AT}` names"));
        }
        self.check_names(members, fields);
        self.record(members, stop.flatten().unwrap_or(members.len()), Some(fields));
        if let Some(unread) = fields.get(UNREAD) {
            let bytes = self.bytes_of(unread);
            self.out.extend(bytes);
        }
    }

    /// Writes the first `count` of `members`.
    fn record(&mut self, members: &'a [Member], count: usize, record: Option<&Value>) {
        let outer = self.scope.depth();
        let given = |member| record.and_then(|record| value_for(member, record));
        // Formulas may look ahead, as a length does to its text.
        for member in members {
            self.path.push(Step::Member(member));
            self.announce(member, given(member));
            self.path.pop();
        }
        for member in members[..count].iter().filter(|member| member.computed.is_none()) {
            self.path.push(Step::Member(member));
            // The members of an inline record may be there although its first is not.
            self.member(member, given(member), record.filter(|_| member.inline));
            self.path.pop();
        }
        for member in members[..count].iter().filter(|member| member.is_input_among(members)) {
            self.path.push(Step::Member(member));
            given(member).inspect(|value| self.check_computed(member, value));
            self.path.pop();
        }
        self.scope.leave(outer);
    }

    /// Checks that a number which shares its bytes with others would be read back as it was given.
    fn check_computed(&mut self, member: &Member, given: &Value) {
        let (given, read) =
            (self.number_of(member, given), member.computed.as_ref().map(|own| self.scope.evaluate(own)));
        if let Some(read) = read.filter(|read| *read != given && !matches!(member.meaning, Meaning::Truth(_))) {
            self.fail(format_args!("is {given}, which does not fit and would be read as {read}"));
        }
    }

    fn announce(&mut self, member: &'a Member, value: Option<&Value>) {
        let Some(value) = value else { return self.scope.define(member, 0, 0) };
        let number = match (&member.kind, value) {
            (Kind::Int(_) | Kind::Marker(_), _) => self.number_of(member, value),
            (Kind::Text(_), Value::Text(text)) => text::encode(self.encoding_of(member), text).0.len() as i64,
            (Kind::Bytes(_), _) => self.bytes_of(value).len() as i64,
            (Kind::List(..), Value::List(items)) => items.len() as i64,
            _ => 1,
        };
        self.scope.define(member, number, if let Value::Text(text) = value { text.chars().count() } else { 0 });
    }

    fn member(&mut self, member: &'a Member, given: Option<&Value>, around: Option<&Value>) {
        let is_excluded = member.condition.as_ref().is_some_and(|condition| self.scope.evaluate(condition) == 0);
        if is_excluded || (given.is_none() && member.is_optional()) {
            self.out.extend(member.absent_as.iter().flatten().filter(|_| !is_excluded));
            return self.scope.define(member, 0, 0);
        }
        let fallback = member.fallback.as_ref().filter(|_| given.is_none()).map(|fallback| match fallback {
            Fallback::Value(value) => value.clone(),
            Fallback::Formula(formula) => Value::Int(self.scope.evaluate(formula)),
        });
        let value = given.or(fallback.as_ref()).or(around);
        if value.is_none() && !self.fills_blanks {
            self.fail("is missing");
        }
        // A blank has whatever length there is room for.
        let fault_before = value.is_none().then(|| self.fault.clone());
        match &member.kind {
            Kind::Int(int) => self.number(member, *int, value),
            Kind::Marker(bytes) => {
                let present = value.is_some_and(|value| self.number_of(member, value) != 0);
                self.scope.define(member, present.into(), 0);
                self.out.extend(bytes.iter().filter(|_| present));
            }
            Kind::Endpoint(address) => self.endpoint(*address, value),
            Kind::Text(length) => self.text(member, length, value),
            Kind::Bytes(length) => {
                let bytes = value.map(|value| self.bytes_of(value)).unwrap_or_default();
                self.run(length, bytes);
            }
            Kind::List(count, item) => self.list(count, item, value),
            Kind::Record(members) => {
                if let Some(value) = value.filter(|_| !member.inline) {
                    self.check_names(members, value);
                }
                self.record(members, members.len(), value);
                self.scope.define(member, 1, 0);
            }
        }
        if let Some(fault) = fault_before {
            self.fault = fault;
        }
    }

    fn number(&mut self, member: &'a Member, int: Int, value: Option<&Value>) {
        let mut number = value.map_or(member.blank_number(), |value| self.number_of(member, value));
        self.scope.define(member, number, 0);
        if let Some(formula) = &member.written_as {
            number = self.scope.evaluate(formula);
            self.scope.define(member, number, 0);
        }
        int.write(number + member.bias, &mut self.out);
    }

    fn number_of(&mut self, member: &Member, value: &Value) -> i64 {
        let number = match (value, &member.meaning) {
            (_, Meaning::Real) => Real::of_value(value).map(Real::bits),
            (Value::Int(number), _) => Some(*number),
            (Value::Bool(yes), Meaning::Truth(number)) => Some(i64::from(*yes) * i64::from(*number)),
            (Value::Text(name), meaning) => meaning.choices().and_then(|choices| choices.number_of(name)),
            _ => None,
        };
        match (number, &member.kind) {
            (Some(number), Kind::Int(int)) if !int.range().contains(&number) => {
                self.fail(format_args!("is {number}, outside {} to {}", int.range().start(), int.range().end()));
                int.wrap(number)
            }
            (Some(number), Kind::Int(_)) => number,
            (Some(number), _) => (number != 0).into(),
            (None, _) => {
                match (&member.meaning, member.meaning.choices()) {
                    (_, Some(choices)) => self.mistyped(value, format_args!("a number or a {}", choices.name)),
                    (Meaning::Truth(_), _) => self.mistyped(value, "true or false"),
                    (Meaning::Plain, _) if matches!(value, Value::Real(_)) => self.mistyped(value, "a whole number"),
                    _ => self.mistyped(value, "a number"),
                }
                0
            }
        }
    }

    fn endpoint(&mut self, address: Int, value: Option<&Value>) {
        let parsed = if let Some(Value::Text(text)) = value { text.parse::<SocketAddrV4>().ok() } else { None };
        if let (Some(value), None) = (value, parsed) {
            self.mistyped(value, "an address such as 127.0.0.1:2610");
        }
        address.write(parsed.map_or(0, |parsed| parsed.ip().to_bits().into()), &mut self.out);
        U16.write(parsed.map_or(0, |parsed| parsed.port().into()), &mut self.out);
    }

    fn encoding_of(&self, member: &Member) -> &'static encoding_rs::Encoding {
        member.encoding.unwrap_or(self.schema.conventions.encoding)
    }

    fn text(&mut self, member: &Member, length: &Length, value: Option<&Value>) {
        let encoding = self.encoding_of(member);
        let (mut bytes, lacking) = match value {
            Some(Value::Text(text)) => text::encode(encoding, text),
            Some(other) => (self.mistyped(other, "text"), Default::default()).1,
            None => Default::default(),
        };
        if let Some(character) = lacking {
            self.fail(format_args!("has `{character}`, which the protocol's text encoding lacks"));
        }
        if member.padded && matches!(length, Length::Prefix(_)) {
            bytes.extend(bytes.iter().any(|byte| *byte != 0).then_some(0));
        } else if member.padded {
            bytes.resize(bytes.len().max(self.room_for(length, bytes.len())), 0);
        }
        let room = self.room(length, bytes.len(), "bytes");
        if room < bytes.len() {
            // Whole characters go, so that no half of one is left.
            let mut kept = text::decode(encoding, &bytes[..=room]).into_owned();
            kept.pop();
            bytes = text::encode(encoding, &kept).0;
        }
        self.run(length, bytes);
    }

    fn bytes_of(&mut self, value: &Value) -> Vec<u8> {
        match value {
            Value::Bytes(bytes) => return bytes.clone(),
            Value::Text(text) => match parse_hex(text) {
                Ok(bytes) => return bytes,
                Err(cause) => self.fail(format_args!("is not hex: {cause}")),
            },
            other => self.mistyped(other, "bytes in hex"),
        }
        Vec::new()
    }

    fn run(&mut self, length: &Length, mut bytes: Vec<u8>) {
        let room = self.room(length, bytes.len(), "bytes");
        bytes.resize(room, 0);
        match length {
            Length::Prefix(int) => int.write(room as i64, &mut self.out),
            Length::Until(end) if bytes.contains(end) => self.fail(format_args!("holds its terminator, byte {end}")),
            Length::Zeros(width)
                if bytes.chunks(usize::from(*width).max(1)).any(|unit| unit == length.terminator()) =>
            {
                self.fail("holds the zero that would end it");
            }
            _ => {}
        }
        self.out.extend(bytes);
        self.out.extend(length.terminator());
    }

    fn list(&mut self, count: &Length, item: &'a Member, value: Option<&Value>) {
        let items = match value {
            Some(Value::List(items)) => items.as_slice(),
            Some(other) => (self.mistyped(other, "a list"), &[]).1,
            None => &[],
        };
        let room = self.room(count, items.len(), "items");
        if let Length::Prefix(int) = count {
            int.write(room as i64, &mut self.out);
        }
        for index in 0..room {
            let outer = self.scope.depth();
            self.path.push(Step::Item(index));
            self.member(item, items.get(index), None);
            self.path.pop();
            self.scope.leave(outer);
        }
        self.out.extend(count.terminator());
    }

    /// How many bytes or items are written where `given` are given.
    fn room(&mut self, length: &Length, given: usize, unit: &str) -> usize {
        let room = self.room_for(length, given);
        if room != given {
            self.fail(format_args!("has {given} {unit}, where there is room for {room}"));
        }
        room
    }

    fn room_for(&self, length: &Length, given: usize) -> usize {
        match length {
            Length::Prefix(int) => given.min(*int.range().end() as usize),
            Length::Fixed(length) => *length,
            Length::Given(formula) => self.scope.evaluate(formula).clamp(0, u16::MAX.into()) as usize,
            Length::Until(_) | Length::Zeros(_) | Length::Rest => given,
        }
    }

    fn check_names(&mut self, members: &[Member], record: &Value) {
        let Value::Record(entries) = record else { return self.mistyped(record, "an object") };
        let is_known =
            |name: &str| declares(members, name) || self.path.is_empty() && [UNREAD, STOPPED_AT].contains(&name);
        if let Some((name, _)) = entries.iter().find(|(name, value)| !is_known(name) && !value.is_blank()) {
            self.fail(format_args!("has no field `{name}`"));
        }
    }

    fn mistyped(&mut self, value: &Value, wanted: impl Display) {
        // The value is described and not shown where it might be a password.
        if self.path.iter().any(|step| matches!(step, Step::Member(member) if member.secret)) {
            return self.fail(format_args!("should be {wanted}"));
        }
        self.fail(format_args!("should be {wanted}, not {value}"));
    }

    fn fail(&mut self, fault: impl Display) {
        if self.fault.is_some() {
            return;
        }
        let steps = self.path.iter().map(|step| match step {
            Step::Member(member) if member.inline => String::new(),
            Step::Member(member) => format!(".{}", member.name),
            Step::Item(index) => format!("[{index}]"),
        });
        self.fault = Some(match steps.collect::<String>().trim_start_matches('.') {
            "" => format!("the packet {fault}"),
            path => format!("`{path}` {fault}"),
        });
    }
}

/// The value that `record` gives `member`. An inline record counts as given where its first visible member is.
fn value_for<'v>(member: &Member, record: &'v Value) -> Option<&'v Value> {
    let own = record.get(&member.name);
    if !member.inline {
        return own;
    }
    let first = member.children().iter().find(|child| !child.quiet);
    own.filter(|own| matches!(own, Value::Record(_))).or_else(|| value_for(first?, record).map(|_| record))
}

fn declares(members: &[Member], name: &str) -> bool {
    members.iter().any(|member| same_name(&member.name, name) || member.inline && declares(member.children(), name))
}
