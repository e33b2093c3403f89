//! The numbers that formulas see while a packet is written.

use crate::schema::{Conventions, Formula, Input, Member};

/// The fields of the records that are open, innermost last.
pub(crate) struct Scope<'a> {
    conventions: &'a Conventions,
    fields: Vec<Known<'a>>,
}

struct Known<'a> {
    name: &'a str,
    number: i64,
    characters: usize,
}

impl<'a> Scope<'a> {
    pub(crate) fn new(conventions: &'a Conventions) -> Self {
        Self { conventions, fields: Vec::new() }
    }

    /// Gives `member` a value, which hides any earlier one of that name.
    pub(crate) fn define(&mut self, member: &'a Member, number: i64, characters: usize) {
        self.fields.push(Known { name: &member.name, number, characters });
    }

    pub(crate) fn depth(&self) -> usize {
        self.fields.len()
    }

    /// Forgets what was defined since the scope had this `depth`.
    pub(crate) fn leave(&mut self, depth: usize) {
        self.fields.truncate(depth);
    }

    pub(crate) fn evaluate(&self, formula: &Formula) -> i64 {
        formula.evaluate(|input| self.value_of(input).unwrap_or(0))
    }

    fn value_of(&self, Input { name, .. }: &Input) -> Option<i64> {
        let field = |name: &str| self.fields.iter().rfind(|known| known.name == name);
        let constant = || self.conventions.constants.iter().find(|(known, _)| known == name);
        (field(name).map(|known| known.number))
            .or_else(|| constant().map(|(_, number)| *number))
            .or_else(|| Some(field(name.strip_suffix("_chars")?)?.characters as i64))
    }
}
