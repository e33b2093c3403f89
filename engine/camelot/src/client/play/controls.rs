//! Keys and the chat line.

use lanthorn_core::avatar::Steering;
use lanthorn_core::game::Wish;
use lanthorn_core::input::{Action, Input, Key};

use super::legs::Intent;
use super::{LONGEST_LINE, Sight};
use crate::client::Source;
use crate::client::world::Desk;
use crate::protocol::client::PlayerTarget;

/// In degrees a second.
const TURN_RATE: i16 = 130;
/// Asks for the target to be described, and says that it is in view.
const TARGET_FLAGS: u16 = 0xE000;

#[derive(Default)]
pub(super) struct Controls {
    pub steering: Vec<Steering>,
    pub wishes: Vec<Wish>,
    pub is_typing: bool,
    held: Vec<Key>,
    /// Pressed since the last update. A tap that is over within one frame still moves.
    tapped: Vec<Key>,
    is_walking: bool,
}

/// Ahead, and to the right.
fn push_of(key: Key) -> Option<(i16, i16)> {
    match key {
        Key::Up | Key::Character('w') => Some((1, 0)),
        Key::Down | Key::Character('s') => Some((-1, 0)),
        Key::Left | Key::Character('a') => Some((0, -1)),
        Key::Right | Key::Character('d') => Some((0, 1)),
        _ => None,
    }
}

impl Controls {
    /// Keys come up while the player is between regions too.
    pub(super) fn hold(&mut self, input: &Input) {
        match input {
            Input::KeyUp(key) => self.held.retain(|held| held != key),
            Input::Modifiers(modifiers) => self.is_walking = modifiers.shift,
            Input::FocusLost => (self.held, self.is_walking) = Default::default(),
            _ => {}
        }
    }

    pub(super) fn input(&mut self, sight: &Sight<'_>, input: &Input) {
        match (input, &sight.visit.desk.typed) {
            (_, Some(typed)) => self.edit(sight, typed, input),
            (&Input::KeyDown(key), _) if push_of(key).is_some() && !self.held.contains(&key) => {
                self.held.push(key);
                self.tapped.push(key);
                self.steering.push(Steering::Halt);
            }
            (Input::KeyDown(Key::Enter), _) => sight.link.record(Action::Open(Desk::CHAT_LINE.into())),
            (Input::Text(text), _) if text == "/" => {
                sight.link.record(Action::Open(Desk::CHAT_LINE.into()));
                self.edit(sight, "", input);
            }
            (Input::KeyDown(Key::Space), _) => _ = sight.work_door(sight.here(), None),
            (Input::KeyDown(Key::Tab), _) => next_target(sight),
            (Input::KeyDown(Key::Escape), _) => {
                self.steering.push(Steering::Halt);
                sight.visit.hero.target.iter().for_each(|_| sight.link.send(PlayerTarget::default()));
            }
            _ => {}
        }
    }

    pub(super) fn take_intent(&mut self, sight: &Sight<'_>) -> Intent {
        self.is_typing = sight.visit.desk.typed.is_some();
        let pushes = self.held.iter().copied().chain(self.tapped.drain(..)).filter_map(push_of);
        let (ahead, right) = pushes.fold((0, 0), |sum, push| (sum.0 + push.0, sum.1 + push.1));
        let pace = if ahead < 0 || self.is_walking { 0.36 } else { 1.0 };
        Intent { pace: f32::from(ahead.signum()) * pace, turning: right.signum() * TURN_RATE }
    }

    fn edit(&mut self, sight: &Sight<'_>, typed: &str, input: &Input) {
        let splice =
            |from: usize, text: String| sight.link.record(Action::Splice(Desk::chat_text(), from..typed.len(), text));
        match input {
            Input::Text(text) | Input::Paste(text) => {
                let room = LONGEST_LINE.saturating_sub(typed.chars().count());
                splice(typed.len(), text.replace(char::is_control, " ").chars().take(room).collect());
            }
            Input::KeyDown(Key::Backspace) => {
                _ = typed.char_indices().next_back().inspect(|(last, _)| splice(*last, String::new()))
            }
            Input::Copy => self.wishes.push(Wish::Copy(typed.into())),
            Input::KeyDown(key @ (Key::Enter | Key::Escape)) => {
                sight.link.record(Action::Close(Desk::CHAT_LINE.into()));
                if *key == Key::Enter && !typed.trim().is_empty() {
                    _ = sight.say(typed);
                }
            }
            _ => {}
        }
    }
}

/// The nearest NPC or player, and then each further one in turn.
fn next_target(sight: &Sight<'_>) {
    let others = sight.visit.in_view(sight.now).filter(|it| it.look.kind.source() != Source::Objects);
    let mut others = Vec::from_iter(others.map(|it| (it.track().at(sight.now).distance(sight.here()) as u32, it.id)));
    others.sort_unstable();
    let now = others.iter().position(|(_, id)| sight.visit.hero.target.is_some_and(|target| *target == *id));
    if let Some(&(_, id)) = others.get(now.map_or(0, |place| place + 1)).or(others.first()) {
        sight.link.send(PlayerTarget { id, flags: TARGET_FLAGS });
    }
}
