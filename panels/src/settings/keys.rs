//! The game's keys, and giving a command another.

use egui::{Button, CollapsingHeader, Grid, Response, Ui};
use lanthorn_core::input::{Chord, Key};
use lanthorn_core::preference::{Choice, Preferences, Tunable};

use crate::game::{KEEP_EVERY_KEY, chord_of};
use crate::theme::{Colors, icon};
use crate::{Request, Subject, widgets};

/// The one of `tunables` that has `chord` now.
pub(crate) fn bound_to(chord: Chord, tunables: &'static [Tunable], now: &Preferences) -> Option<&'static Tunable> {
    tunables.iter().find(|tunable| now.get(tunable) == Choice::Key(chord))
}

#[derive(Default)]
pub(crate) struct Rebinder {
    /// The binding that takes the next key.
    listening: Option<&'static Tunable>,
    is_listener_shown: bool,
    /// The binding that was changed last, and the one that it swapped keys with.
    swapped: Option<(&'static Tunable, &'static Tunable)>,
}

impl Rebinder {
    pub(crate) fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// Stops listening if the row has gone out of sight.
    pub(crate) fn end_frame(&mut self) {
        let was_shown = std::mem::take(&mut self.is_listener_shown);
        self.listening = self.listening.filter(|_| was_shown);
    }

    /// `shown` are those that the search has left. While there is one, their groups are open.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        shown: &[&'static Tunable],
        is_searching: bool,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        widgets::section(ui, "Game keys");
        ui.weak("Click a key and press the new one. If that is in use, the two swap.");
        for group in shown.chunk_by(|a, b| a.group == b.group) {
            let header = CollapsingHeader::new(group[0].group).id_salt((group[0].group, is_searching));
            header.default_open(is_searching).show(ui, |ui| {
                Grid::new(group[0].group).min_col_width(122.0).show(ui, |ui| {
                    group.iter().for_each(|tunable| self.row(ui, tunable, subject, requests));
                });
            });
        }
        let is_changed =
            |it: &&Tunable| matches!(it.default, Choice::Key(_)) && subject.preferences.get(it) != it.default;
        let changed = Vec::from_iter(subject.scenes.tunables().iter().filter(is_changed));
        if ui.add_enabled(!changed.is_empty(), Button::new("Reset All Keys")).clicked() {
            requests.extend(changed.into_iter().map(|tunable| Request::Tune(tunable, tunable.default)));
            self.swapped = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, tunable: &'static Tunable, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let (Choice::Key(chord), Choice::Key(default)) = (subject.preferences.get(tunable), tunable.default) else {
            return;
        };
        ui.label(tunable.label);
        ui.horizontal(|ui| {
            let is_listening = self.listening == Some(tunable);
            let words = if is_listening { "Press a key…".to_owned() } else { chord.to_string() };
            let button = ui.add(Button::new(words).selected(is_listening).min_size(egui::vec2(96.0, 0.0)));
            let button = widgets::named(button, &format!("Key for {}", tunable.label)).on_hover_text(tunable.hint);
            let mut wanted = None;
            if is_listening {
                wanted = self.listen(ui, &button);
            } else if button.clicked() {
                (self.listening, self.is_listener_shown) = (Some(tunable), true);
                button.request_focus();
            }
            let reset = format!("Reset {} to {default}", tunable.label);
            if chord != default && widgets::icon_button(ui, icon::RESET, &reset).clicked() {
                wanted = Some(default);
            }
            if let Some(wanted) = wanted.filter(|wanted| *wanted != chord) {
                let other = bound_to(wanted, subject.scenes.tunables(), subject.preferences);
                requests.extend(other.map(|other| Request::Tune(other, Choice::Key(chord))));
                requests.push(Request::Tune(tunable, Choice::Key(wanted)));
                self.swapped = other.map(|other| (tunable, other));
            }
            if let Some((_, other)) = self.swapped.filter(|(changed, _)| *changed == tunable)
                && let Choice::Key(now) = subject.preferences.get(other)
            {
                ui.colored_label(Colors::of(ui).warning, format!("{} is now {now}", other.label));
            }
        });
        ui.end_row();
    }

    /// The chord that was struck. Escape, or a click anywhere, leaves the key as it is.
    fn listen(&mut self, ui: &Ui, button: &Response) -> Option<Chord> {
        self.is_listener_shown = true;
        ui.memory_mut(|memory| memory.set_focus_lock_filter(button.id, KEEP_EVERY_KEY));
        let struck = ui.input(|input| input.events.iter().find_map(chord_of));
        if struck.is_some() || button.clicked() || !button.has_focus() {
            self.listening = None;
            button.surrender_focus();
        }
        struck.filter(|chord| chord.key != Key::Escape)
    }
}
