//! The one place where bytes are read by a schema.

use crate::declare::U16;
use crate::schema::{Formula, Int, Kind, Length, Member, REGISTERS, Schema};

/// One field of a decoded packet. A packet's nodes lie in a flat list, each before its descendants.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node<'a> {
    pub(super) member: &'a Member,
    /// A number's value, a list's count, the length of a text's or bytes' content, or 1 for a record.
    pub(super) number: i64,
    pub(super) start: u32,
    pub(super) end: u32,
    pub(super) descendants: u32,
    /// The bytes say that the field has no value.
    pub(super) absent: bool,
}

/// Why reading ended early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop<'a> {
    /// The body ends inside this member.
    Short(&'a Member),
    /// This member has a value after which the layout is not known.
    Invalid(&'a Member, i64),
}

pub(super) struct Reader<'a, 'n> {
    body: &'a [u8],
    /// The offset of the first byte not read.
    pub(super) at: usize,
    nodes: &'n mut Vec<Node<'a>>,
    registers: [i64; REGISTERS],
}

impl<'a, 'n> Reader<'a, 'n> {
    #[inline]
    pub(super) fn new(schema: &Schema, body: &'a [u8], nodes: &'n mut Vec<Node<'a>>) -> Self {
        Self { body, at: 0, nodes, registers: schema.registers }
    }

    /// Reads a record. One that is cut short keeps the fields that were read.
    pub(super) fn record(&mut self, record: &'a Member, members: &'a [Member]) -> Result<(), Stop<'a>> {
        let index = self.open(record);
        let result = members.iter().try_for_each(|member| self.member(member));
        self.close(index, 1);
        result
    }

    #[inline]
    fn member(&mut self, member: &'a Member) -> Result<(), Stop<'a>> {
        match member.binding.plain {
            Some(int) => self.number(member, int).map(|_| ()),
            None => self.special(member),
        }
    }

    fn special(&mut self, member: &'a Member) -> Result<(), Stop<'a>> {
        let start = self.at;
        if member.condition.as_ref().is_some_and(|condition| self.evaluate(condition) == 0)
            || member.bytes_left.as_ref().is_some_and(|wanted| !wanted.contains(&self.rest().len()))
        {
            self.keep(member, 0);
            return Ok(());
        }
        if let Some(formula) = &member.computed {
            // It points at the bytes of the field before it, which is usually the one that it comes from.
            let source = self.nodes.last().map_or(start, |node| node.start as usize);
            self.push(member, self.evaluate(formula), source, false);
            return Ok(());
        }
        if member.absent_as.as_ref().is_some_and(|bytes| self.skip(bytes)) {
            self.push(member, 0, start, true);
            return Ok(());
        }
        let number = match &member.kind {
            Kind::Int(int) => return self.selecting_number(member, *int),
            Kind::Record(members) => return self.record(member, members),
            Kind::List(count, item) => return self.list(member, count, item),
            Kind::Marker(bytes) => Some(self.skip(bytes).into()),
            Kind::Endpoint(address) => self.int(*address).zip(self.int(U16)).map(|(host, port)| host << 16 | port),
            Kind::Text(length) | Kind::Bytes(length) => self.run(length),
        };
        let Some(number) = number else {
            self.at = start;
            return Err(Stop::Short(member));
        };
        self.push(member, number, start, false);
        Ok(())
    }

    #[inline]
    fn number(&mut self, member: &'a Member, int: Int) -> Result<i64, Stop<'a>> {
        let start = self.at;
        let number = int.wrap(self.int(int).ok_or(Stop::Short(member))? - member.bias);
        self.push(member, number, start, false);
        Ok(number)
    }

    fn selecting_number(&mut self, member: &'a Member, int: Int) -> Result<(), Stop<'a>> {
        let number = self.number(member, int)?;
        if member.selector && member.meaning.choices().is_some_and(|choices| choices.name_of(number).is_none()) {
            return Err(Stop::Invalid(member, number));
        }
        Ok(())
    }

    /// Steps over text or bytes, and returns the length of their content.
    #[inline]
    fn run(&mut self, length: &Length) -> Option<i64> {
        let (content, terminator) = match length {
            Length::Prefix(int) => (self.int(*int)? as usize, 0),
            Length::Fixed(length) => (*length, 0),
            Length::Given(formula) => (usize::try_from(self.evaluate(formula)).unwrap_or(0), 0),
            Length::Until(byte) => (memchr::memchr(*byte, self.rest())?, 1),
            Length::Rest => (self.rest().len(), 0),
        };
        self.rest().get(..content + terminator)?;
        self.at += content + terminator;
        Some(content as i64)
    }

    fn list(&mut self, list: &'a Member, count: &Length, item: &'a Member) -> Result<(), Stop<'a>> {
        let index = self.open(list);
        let wanted = match count {
            Length::Prefix(int) => self.int(*int),
            Length::Fixed(count) => Some(*count as i64),
            Length::Given(formula) => Some(self.evaluate(formula)),
            Length::Until(_) | Length::Rest => Some(i64::MAX),
        };
        let Some(wanted) = wanted else {
            self.nodes.pop();
            return Err(Stop::Short(list));
        };
        let (mut read, mut result) = (0, Ok(()));
        while result.is_ok() && read < wanted && !self.list_ends(count) {
            let (start, nodes) = (self.at, self.nodes.len());
            result = self.member(item);
            read += i64::from(self.nodes.len() > nodes);
            // Items that take no room would let a wrong count use memory without end.
            if result.is_ok() && self.at == start {
                result = Err(Stop::Invalid(list, wanted));
            }
        }
        self.close(index, read);
        result
    }

    fn list_ends(&mut self, count: &Length) -> bool {
        match count {
            Length::Until(byte) => self.skip(&[*byte]),
            Length::Rest => self.rest().is_empty(),
            _ => false,
        }
    }

    #[inline]
    fn rest(&self) -> &'a [u8] {
        self.body.get(self.at..).unwrap_or_default()
    }

    #[inline]
    fn int(&mut self, int: Int) -> Option<i64> {
        let bits = int.read(self.rest())?;
        self.at += int.width();
        Some(bits)
    }

    /// Steps over `bytes` if they come next.
    fn skip(&mut self, bytes: &[u8]) -> bool {
        let found = self.rest().starts_with(bytes);
        self.at += if found { bytes.len() } else { 0 };
        found
    }

    #[inline]
    fn evaluate(&self, formula: &Formula) -> i64 {
        formula.evaluate(|input| self.registers[usize::from(input.register) % REGISTERS])
    }

    #[inline]
    fn keep(&mut self, member: &Member, number: i64) {
        self.registers[usize::from(member.binding.register) % REGISTERS] = number;
    }

    #[inline]
    fn push(&mut self, member: &'a Member, number: i64, start: usize, absent: bool) {
        self.keep(member, number);
        self.nodes.push(Node { member, number, start: start as u32, end: self.at as u32, descendants: 0, absent });
    }

    #[inline]
    fn open(&mut self, member: &'a Member) -> usize {
        self.push(member, 1, self.at, false);
        self.nodes.len() - 1
    }

    #[inline]
    fn close(&mut self, index: usize, number: i64) {
        let descendants = (self.nodes.len() - index - 1) as u32;
        let node = &mut self.nodes[index];
        (node.number, node.end, node.descendants) = (number, self.at as u32, descendants);
        let member = node.member;
        self.keep(member, number);
    }
}
