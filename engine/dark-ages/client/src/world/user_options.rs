use std::collections::BTreeMap;

use lanthorn_core::state::{Occasion, Traced};

const MOST: u8 = 8;

/// The switches that the server keeps for a character, by their numbers from 1.
#[derive(Clone, Default)]
pub(crate) struct UserOptions(pub BTreeMap<u8, Traced<Switch>>);

#[derive(Clone)]
pub(crate) struct Switch {
    pub label: String,
    /// In the server's words, which are mostly `ON` and `OFF`.
    pub state: String,
}

impl UserOptions {
    /// A message is `0` and then every line with tabs between them, or a number and then that line alone.
    pub(super) fn receive(&mut self, message: &str, now: Occasion) {
        let Some((number, lines)) = message.split_at_checked(1) else {
            return;
        };
        match number.parse() {
            Ok(0) => {
                self.0.clear();
                (1..=MOST).zip(lines.split('\t')).for_each(|(number, line)| self.read(number, line, now));
            }
            Ok(number @ 1..=MOST) => self.read(number, lines, now),
            _ => {}
        }
    }

    /// A line with no label is an option that the server does not use.
    fn read(&mut self, number: u8, line: &str, now: Occasion) {
        let (label, state) = line.rsplit_once(':').unwrap_or((line, ""));
        match label.trim() {
            "" => self.0.remove(&number),
            label => self.0.insert(number, now.set(Switch { label: label.into(), state: state.trim().into() })),
        };
    }
}
