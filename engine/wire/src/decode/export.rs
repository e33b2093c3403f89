//! Turns decoded fields into a value that encodes to the same bytes.

use std::borrow::Cow;

use super::{Decoded, Field};
use crate::Value;
use crate::encode::{STOPPED_AT, UNREAD};
use crate::schema::{Fallback, Kind};
use crate::scope::Scope;

type Entries = Vec<(Cow<'static, str>, Value)>;

impl Decoded<'_> {
    /// The fields as a record, which [`Schema::encode`](crate::schema::Schema::encode) turns back into the same bytes.
    ///
    /// Filler appears only where it is unusual. Bytes that were not read are in `unread`. Where reading stopped early,
    /// `stopped_at` names the outermost field concerned and `unread` begins with that field.
    pub fn to_value(&self) -> Value {
        let mut entries = Entries::new();
        let mut unread = self.end;
        if let Some((schema, root)) = self.schema.zip(self.root()) {
            export_record(root, &mut Scope::new(&schema.conventions), &mut entries);
            if let Some(failed) = self.failed_member() {
                let is_failed = |member: &_| std::ptr::eq(member, failed);
                let outermost = schema.members().iter().find(|member| member.contains(&is_failed)).unwrap_or(failed);
                let begun = root.children().find(|field| std::ptr::eq(field.member(), outermost));
                unread = begun.map_or(unread, |field| field.range().start);
                entries.push((STOPPED_AT.into(), Value::Text(outermost.name.to_string())));
            }
        }
        if unread < self.body.len() {
            entries.push((UNREAD.into(), Value::Bytes(self.body[unread..].to_vec())));
        }
        Value::Record(entries)
    }
}

impl Field<'_> {
    /// From its start to the packet's end.
    pub(crate) fn bytes_left(self) -> usize {
        self.packet.body.len().saturating_sub(self.range().start)
    }

    /// Its value.
    pub fn to_value(self) -> Value {
        self.packet.schema.map_or(Value::Int(0), |schema| export(self, &mut Scope::new(&schema.conventions)))
    }
}

fn export<'a>(field: Field<'a>, scope: &mut Scope<'a>) -> Value {
    field.scalar().unwrap_or_else(|| {
        if let Kind::List(..) = field.member().kind {
            return Value::List(field.children().map(|item| export(item, scope)).collect());
        }
        let mut entries = Entries::new();
        export_record(field, scope, &mut entries);
        Value::Record(entries)
    })
}

fn export_record<'a>(record: Field<'a>, scope: &mut Scope<'a>, entries: &mut Entries) {
    let outer = scope.enter(record);
    for field in record.children().filter(|field| !field.is_absent()) {
        if field.member().inline {
            export_record(field, scope, entries);
        } else if !goes_without_saying(field, scope) {
            entries.push((field.member().name.clone(), export(field, scope)));
        }
    }
    scope.leave(outer);
}

fn goes_without_saying(field: Field<'_>, scope: &Scope<'_>) -> bool {
    let member = field.member();
    member.quiet
        && match &member.fallback {
            _ if member.computed.is_some() => true,
            _ if member.is_optional() => false,
            Some(Fallback::Formula(formula)) => scope.evaluate(formula) == field.number(),
            Some(Fallback::Value(usual)) => field.scalar().as_ref() == Some(usual),
            None => false,
        }
}
