//! Which keys run which command: the command table's, under the user's own.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use egui::{Event, Key, KeyboardShortcut, Modifiers};
use serde::{Deserialize, Serialize};

use crate::Command;
use crate::command::Scope;

/// A key with what is held down for it. It is stored as text, such as `Ctrl+Shift+P`, where Ctrl is Cmd on a Mac.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shortcut(pub(crate) KeyboardShortcut);

impl Shortcut {
    /// What `event` strikes, unless it is no key or only a modifier.
    pub(crate) fn of(event: &Event) -> Option<Self> {
        use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
        let Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
        let held = [AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight];
        let command = modifiers.command || modifiers.ctrl;
        let modifiers = Modifiers { command, ctrl: false, mac_cmd: false, ..*modifiers };
        (!held.contains(key)).then_some(Self(KeyboardShortcut::new(modifiers, *key)))
    }

    /// Whether a text box or the game's chat line has a use for it.
    pub(crate) fn is_typing(self) -> bool {
        let KeyboardShortcut { modifiers, logical_key } = self.0;
        let is_function = logical_key.name().strip_prefix('F').is_some_and(|number| number.parse::<u8>().is_ok());
        !(modifiers.command || modifiers.ctrl || modifiers.alt || is_function)
    }

    fn is(self, key: Key, held: Modifiers) -> bool {
        self.0.logical_key == key && held.matches_exact(self.0.modifiers)
    }

    /// Some keyboards need Shift or AltGr for a digit or a sign.
    fn is_typed_by(self, key: Key, held: Modifiers) -> bool {
        let is_sign = key.symbol_or_name().parse().is_ok_and(|sign: char| sign.is_ascii() && !sign.is_alphabetic());
        is_sign && self.0.logical_key == key && held.matches_logically(self.0.modifiers)
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let KeyboardShortcut { modifiers: held, logical_key } = self.0;
        for (is_held, name) in [(held.command || held.ctrl, "Ctrl+"), (held.alt, "Alt+"), (held.shift, "Shift+")] {
            f.write_str(if is_held { name } else { "" })?;
        }
        f.write_str(logical_key.name())
    }
}

impl FromStr for Shortcut {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let refusal = || format!("`{text}` is not a shortcut such as Ctrl+Shift+P");
        let mut parts = text.split('+').map(str::trim);
        let key = parts.next_back().and_then(Key::from_name).ok_or_else(refusal)?;
        let modifiers = parts.try_fold(Modifiers::NONE, |held, part| match part.to_lowercase().as_str() {
            "ctrl" | "cmd" => Ok(held | Modifiers::COMMAND),
            "alt" => Ok(held | Modifiers::ALT),
            "shift" => Ok(held | Modifiers::SHIFT),
            _ => Err(refusal()),
        })?;
        Ok(Self(KeyboardShortcut::new(modifiers, key)))
    }
}

impl TryFrom<String> for Shortcut {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Shortcut> for String {
    fn from(shortcut: Shortcut) -> Self {
        shortcut.to_string()
    }
}

/// The shortcuts that differ from the command table's, by each command's stored name. `None` takes one away.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Shortcuts(BTreeMap<String, Option<Shortcut>>);

impl Shortcuts {
    /// Puts them in force. Like the theme they are kept in `ctx`, where any menu or editor can ask.
    pub fn install(&self, ctx: &egui::Context) {
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, Arc::new(self.clone())));
    }

    /// Gives `command` this shortcut, or none.
    pub fn set(&mut self, command: Command, shortcut: Option<Shortcut>) {
        if shortcut == command.default_shortcut() {
            self.0.remove(&command.stored_name());
        } else {
            self.0.insert(command.stored_name(), shortcut);
        }
    }

    pub(crate) fn of(ctx: &egui::Context) -> Arc<Self> {
        ctx.data(|data| data.get_temp(egui::Id::NULL)).unwrap_or_default()
    }

    pub(crate) fn get(&self, command: Command) -> Option<Shortcut> {
        let own = (!self.0.is_empty()).then(|| self.0.get(&command.stored_name())).flatten();
        own.copied().unwrap_or_else(|| command.default_shortcut())
    }

    /// The command of `scope` that has `shortcut`.
    pub(crate) fn owner(&self, scope: Scope, shortcut: Shortcut) -> Option<Command> {
        self.find(scope, |it| it.to_string() == shortcut.to_string())
    }

    /// The command of `scope` that `event` stands for.
    pub(crate) fn struck(&self, scope: Scope, event: &Event) -> Option<Command> {
        let &Event::Key { key, modifiers, pressed: true, .. } = event else { return None };
        let is_other_redo = key == Key::Z && modifiers.matches_exact(Modifiers::COMMAND | Modifiers::SHIFT);
        self.find(scope, |it| it.is(key, modifiers)).or_else(|| match scope {
            Scope::Window => self.find(scope, |it| it.is_typed_by(key, modifiers)),
            _ => scope.redo().filter(|_| is_other_redo),
        })
    }

    fn find(&self, scope: Scope, is_wanted: impl Fn(Shortcut) -> bool) -> Option<Command> {
        Command::all().filter(|it| it.scope() == scope).find(|it| self.get(*it).is_some_and(&is_wanted))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_two_commands_share_a_stored_name_or_in_one_scope_a_shortcut() {
        let mut names = BTreeSet::new();
        for command in Command::all() {
            assert!(names.insert(command.stored_name()), "{command:?}");
            if let Some(shortcut) = command.default_shortcut() {
                assert_eq!(Shortcuts::default().owner(command.scope(), shortcut), Some(command));
            }
        }
    }

    #[test]
    fn every_key_reads_back_from_its_text() {
        for &key in Key::ALL {
            let shortcut = Shortcut(KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key));
            assert_eq!(shortcut.to_string().parse(), Ok(shortcut));
        }
        assert!(["", "Ctrl+", "Hyper+A", "Ctrl+Nothing"].iter().all(|text| text.parse::<Shortcut>().is_err()));
    }

    #[test]
    fn shift_tells_letters_apart_but_may_be_needed_for_a_sign() {
        let struck = |key| {
            let modifiers = Modifiers::COMMAND | Modifiers::SHIFT;
            let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            Shortcuts::default().struck(Scope::Window, &event)
        };
        assert_eq!([Key::P, Key::Q, Key::Period].map(struck), [Some(Command::Palette), None, Some(Command::FrameOn)]);
    }
}
