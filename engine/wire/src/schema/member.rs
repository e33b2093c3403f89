use std::borrow::Cow;
use std::ops::RangeInclusive;

use encoding_rs::Encoding;

use super::{Formula, Int, Meaning};
use crate::Value;
use crate::declare::{U8, U16, U32};

/// How a text, a run of bytes or a list knows where it ends.
#[derive(Clone, Debug)]
pub enum Length {
    /// Its length comes just before it.
    Prefix(Int),
    /// It always has this length.
    Fixed(usize),
    /// Earlier fields give its length.
    Given(Formula),
    /// This byte follows it.
    Until(u8),
    /// This many zero bytes follow it. Text and bytes come in units of that width.
    Zeros(u8),
    /// It takes the rest of the packet.
    Rest,
}

impl Length {
    /// The bytes that follow the content.
    pub(crate) fn terminator(&self) -> &[u8] {
        match self {
            Self::Until(end) => std::slice::from_ref(end),
            Self::Zeros(width) => &[0; 255][..usize::from(*width)],
            _ => &[],
        }
    }
}

impl From<Int> for Length {
    fn from(prefix: Int) -> Self {
        Self::Prefix(prefix)
    }
}

impl From<Formula> for Length {
    fn from(formula: Formula) -> Self {
        Self::Given(formula)
    }
}

/// How a member lies on the wire.
#[derive(Clone, Debug)]
pub enum Kind {
    /// A whole number.
    Int(Int),
    /// Yes where these bytes come next; otherwise no, and it takes no room.
    Marker(Box<[u8]>),
    /// An IPv4 address as a number of this kind, and a big-endian port.
    Endpoint(Int),
    /// Text, in the protocol's encoding unless the member has its own.
    Text(Length),
    /// Raw bytes.
    Bytes(Length),
    /// Items of one layout.
    List(Length, Box<Member>),
    /// Named members, one after another.
    Record(Vec<Member>),
}

impl Kind {
    /// How it knows where it ends, if it is a text, bytes or a list.
    pub fn length(&self) -> Option<&Length> {
        match self {
            Self::Text(length) | Self::Bytes(length) | Self::List(length, _) => Some(length),
            _ => None,
        }
    }
}

/// What is written for a member that was given no value.
#[derive(Clone, Debug)]
pub(crate) enum Fallback {
    Value(Value),
    Formula(Formula),
}

/// One field of a packet's declaration. The functions of [`declare`](crate::declare) make them.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its name, in snake_case.
    pub name: Cow<'static, str>,
    /// What it is for.
    pub doc: Cow<'static, str>,
    /// How it lies on the wire.
    pub kind: Kind,
    /// What it stands for, if it is a number.
    pub meaning: Meaning,
    pub(crate) bias: i64,
    pub(crate) example: Option<i64>,
    pub(crate) computed: Option<Formula>,
    pub(crate) condition: Option<Formula>,
    pub(crate) bytes_left: Option<RangeInclusive<usize>>,
    pub(crate) absent_as: Option<Box<[u8]>>,
    pub(crate) fallback: Option<Fallback>,
    pub(crate) written_as: Option<Formula>,
    pub(crate) quiet: bool,
    pub(crate) dispensable: bool,
    pub(crate) selector: bool,
    pub(crate) secret: bool,
    pub(crate) inline: bool,
    pub(crate) encoding: Option<&'static Encoding>,
    /// It is a text that NULs fill up to its length.
    pub(crate) padded: bool,
    pub(crate) binding: Binding,
    /// Those of its children, side by side, so that reading a plain field need not fetch its member.
    pub(crate) child_bindings: Vec<Binding>,
}

/// What a schema works out about each member once, so that reading need not.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Binding {
    /// Its position among all the members of its packet.
    pub(crate) id: u16,
    /// Its position in its record.
    pub(crate) slot: u16,
    /// Where its value is kept for formulas. Register 0 is never read.
    pub(crate) register: u8,
    /// Whether it is not always there.
    pub(crate) is_conditional: bool,
    pub(crate) shortcut: Shortcut,
}

/// The commonest layouts, which the reader takes without looking at the rest of the member.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Shortcut {
    U8,
    U16,
    U32,
    Bytes(u8),
    #[default]
    None,
}

impl Member {
    /// A nameless member that is always present.
    pub fn new(kind: Kind) -> Self {
        Self {
            name: "".into(),
            doc: "".into(),
            kind,
            meaning: Meaning::Plain,
            bias: 0,
            example: None,
            computed: None,
            condition: None,
            bytes_left: None,
            absent_as: None,
            fallback: None,
            written_as: None,
            quiet: false,
            dispensable: false,
            selector: false,
            secret: false,
            inline: false,
            encoding: None,
            padded: false,
            binding: Binding::default(),
            child_bindings: Vec::new(),
        }
    }

    /// Names it.
    #[must_use]
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Says what it is for.
    #[must_use]
    pub fn described(self, doc: impl Into<Cow<'static, str>>) -> Self {
        Self { doc: doc.into(), ..self }
    }

    /// Says what the number stands for.
    #[must_use]
    pub fn meaning(self, meaning: Meaning) -> Self {
        Self { meaning, ..self }
    }

    /// The wire has the value plus `bias`, wrapped to the number's width.
    #[must_use]
    pub fn plus(self, bias: i64) -> Self {
        Self { bias, ..self }
    }

    /// A blank form starts with this number, where 0 would make no sense.
    #[must_use]
    pub fn example(self, number: i64) -> Self {
        Self { example: Some(number), ..self }
    }

    /// It takes no room, and is worked out from the fields before it. To write it, a [`usually`](Self::usually)
    /// formula of one of those has to take it in.
    #[must_use]
    pub fn computed(self, formula: Formula) -> Self {
        Self { computed: Some(formula), ..self }
    }

    /// It is there only where `condition` is not 0.
    #[must_use]
    pub fn when(self, condition: Formula) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// It is read only if so many bytes are left, and written only if it is given.
    #[must_use]
    pub fn when_left(self, bytes: RangeInclusive<usize>) -> Self {
        Self { bytes_left: Some(bytes), ..self }
    }

    /// The packet may end before it.
    #[must_use]
    pub fn optional(self) -> Self {
        self.when_left(1..=usize::MAX)
    }

    /// These bytes stand in its place when it has no value.
    #[must_use]
    pub fn absent_as(self, bytes: impl Into<Box<[u8]>>) -> Self {
        Self { absent_as: Some(bytes.into()), ..self }
    }

    /// This is written when no value is given.
    #[must_use]
    pub fn or(self, value: impl Into<Value>) -> Self {
        Self { fallback: Some(Fallback::Value(value.into())), ..self }
    }

    /// The result of `formula` is written when no value is given.
    #[must_use]
    pub fn or_else(self, formula: Formula) -> Self {
        Self { fallback: Some(Fallback::Formula(formula)), ..self }
    }

    /// It follows from other fields, so JSON has it only where it differs from `formula`.
    #[must_use]
    pub fn usually(self, formula: Formula) -> Self {
        self.or_else(formula).quiet()
    }

    /// JSON has it only where it differs from what would be written without it.
    #[must_use]
    pub fn quiet(self) -> Self {
        Self { quiet: true, ..self }
    }

    /// The result of `formula`, which may take in the member's own value, is written in place of that value.
    #[must_use]
    pub fn written_as(self, formula: Formula) -> Self {
        Self { written_as: Some(formula), ..self }
    }

    /// It picks the layout of what follows, so reading stops at a value that has no name.
    #[must_use]
    pub(crate) fn selector(self) -> Self {
        Self { selector: true, ..self }
    }

    /// It is a text that must never be recorded. Of a list, the first text is kept: it names whose secret follows.
    #[must_use]
    pub fn secret(self) -> Self {
        Self { secret: true, ..self }
    }

    /// It is a record whose members count as those of the record around it, in JSON and in paths.
    #[must_use]
    pub fn inline(self) -> Self {
        Self { inline: true, ..self }
    }

    /// It is a text in `encoding`, whatever the protocol's is. This may be UTF-16.
    #[must_use]
    pub fn encoded(self, encoding: &'static Encoding) -> Self {
        Self { encoding: Some(encoding), ..self }
    }

    /// Whether it is filler or bookkeeping, which a view may play down.
    pub fn is_quiet(&self) -> bool {
        self.quiet
    }

    /// Whether its members count as those of the record around it.
    pub fn is_inline(&self) -> bool {
        self.inline
    }

    /// Whether it holds a secret.
    pub fn is_secret(&self) -> bool {
        self.secret
    }

    /// Whether a packet may do without it, whatever the other fields are.
    pub fn is_optional(&self) -> bool {
        self.bytes_left.is_some() || self.absent_as.is_some()
    }

    /// A record's members, or a list's item.
    pub fn children(&self) -> &[Self] {
        match &self.kind {
            Kind::Record(members) => members,
            Kind::List(_, item) => std::slice::from_ref(item),
            _ => &[],
        }
    }

    /// Whether it is computed from the field `name`, or is usually written from it.
    pub(crate) fn follows_from(&self, name: &str) -> bool {
        let usual = match &self.fallback {
            Some(Fallback::Formula(formula)) if self.quiet => Some(formula),
            _ => None,
        };
        self.computed.iter().chain(usual).flat_map(|formula| &formula.inputs).any(|input| input == name)
    }

    /// Whether it is computed from one of `siblings` that is written from it in turn, so that its value matters.
    pub(crate) fn is_input_among(&self, siblings: &[Self]) -> bool {
        let is_source =
            |other: &Self| other.computed.is_none() && self.follows_from(&other.name) && other.follows_from(&self.name);
        self.computed.is_some() && siblings.iter().any(is_source)
    }

    /// The number that a blank form starts with.
    pub(crate) fn blank_number(&self) -> i64 {
        let first_choice = match &self.meaning {
            Meaning::Choice(choices) => choices.entries.first().map(|(number, _)| *number),
            _ => None,
        };
        self.example.or(first_choice).unwrap_or(0)
    }

    /// Whether `test` holds for it or for anything inside it.
    pub(crate) fn contains(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.contains(test))
    }

    /// Calls `visit` on it and on everything inside it.
    pub(crate) fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        match &mut self.kind {
            Kind::Record(members) => members.iter_mut().for_each(|member| member.visit_mut(visit)),
            Kind::List(_, item) => item.visit_mut(visit),
            _ => {}
        }
    }

    pub(super) fn shortcut(&self) -> Shortcut {
        match self.kind {
            _ if self.computed.is_some() || self.absent_as.is_some() || self.selector || self.bias != 0 => {
                Shortcut::None
            }
            Kind::Int(U8) => Shortcut::U8,
            Kind::Int(U16) => Shortcut::U16,
            Kind::Int(U32) => Shortcut::U32,
            Kind::Bytes(Length::Fixed(length)) => length.try_into().map_or(Shortcut::None, Shortcut::Bytes),
            _ => Shortcut::None,
        }
    }

    /// The formulas that reading evaluates.
    pub(super) fn reading_formulas(&mut self) -> impl Iterator<Item = &mut Formula> {
        let length = match &mut self.kind {
            Kind::Text(Length::Given(length))
            | Kind::Bytes(Length::Given(length))
            | Kind::List(Length::Given(length), _) => Some(length),
            _ => None,
        };
        [self.condition.as_mut(), self.computed.as_mut(), length].into_iter().flatten()
    }

    /// All its formulas.
    pub(super) fn formulas(&self) -> impl Iterator<Item = &Formula> {
        let length = match self.kind.length() {
            Some(Length::Given(formula)) => Some(formula),
            _ => None,
        };
        let fallback = match &self.fallback {
            Some(Fallback::Formula(formula)) => Some(formula),
            _ => None,
        };
        [&self.condition, &self.computed, &self.written_as].into_iter().flatten().chain(length).chain(fallback)
    }
}
