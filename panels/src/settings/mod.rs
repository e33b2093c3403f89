//! The Settings tab: whatever the game declares, the volumes, and the workbench's own look and shortcuts.

mod keys;
mod shortcuts;
mod window;

use egui::{Grid, ScrollArea, Slider, Ui};
use lanthorn_audio::{Output, Volumes};
use lanthorn_core::preference::{Choice, Preferences, Tunable};
use lanthorn_core::sound::Loudness;

use self::keys::Rebinder;
pub(crate) use self::keys::bound_to;
use self::shortcuts::ShortcutEditor;
use crate::game::RouteMarks;
use crate::theme::icon;
use crate::{Request, Subject, widgets};

/// The volumes that `preferences` give.
pub fn volumes(preferences: &Preferences) -> Volumes {
    let Loudness { mute, effects_volume, music_volume } = Loudness::of(preferences);
    let [effects, music] =
        [effects_volume, music_volume].map(|percent| if mute { 0.0 } else { percent as f32 / 100.0 });
    Volumes { effects, music }
}

#[derive(Default)]
pub(crate) struct SettingsTab {
    search: String,
    keys: Rebinder,
    shortcuts: ShortcutEditor,
}

impl SettingsTab {
    pub(crate) fn show_shortcuts(&mut self) {
        self.search = "shortcuts".into();
    }

    /// Whether the next key is being bound, and so is to do nothing else.
    pub(crate) fn is_listening(&self) -> bool {
        self.keys.is_listening() || self.shortcuts.is_listening()
    }

    pub(crate) fn end_frame(&mut self) {
        self.keys.end_frame();
        self.shortcuts.end_frame();
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        widgets::toolbar(ui, |ui| widgets::text_field(ui, &mut self.search, "Search settings", f32::INFINITY));
        let (first, rest) = split_after_first_group(subject.scenes.tunables());
        let is_wanted = |it: &&Tunable| {
            let more =
                if let Choice::Key(chord) = subject.preferences.get(it) { chord.to_string() } else { it.hint.into() };
            widgets::mentions(&format!("{} {} {more}", it.group, it.label), &self.search)
        };
        let shown = first.iter().chain(RouteMarks::TUNABLES).chain(Loudness::TUNABLES).chain(rest).filter(is_wanted);
        let (keys, shown): (Vec<_>, Vec<_>) = shown.partition(|it| matches!(it.default, Choice::Key(_)));
        let commands = shortcuts::matching(ui.ctx(), subject.title, &self.search);
        let shows_window = widgets::mentions(window::WORDS, &self.search);
        if shown.is_empty() && keys.is_empty() && commands.is_empty() && !shows_window {
            return widgets::empty_state(ui, "No such setting", "Try another word.");
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if shows_window {
                window::ui(ui, subject, requests);
            }
            for group in shown.chunk_by(|a, b| a.group == b.group) {
                widgets::section(ui, group[0].group);
                let mut change = |tunable, choice| requests.push(Request::Tune(tunable, choice));
                let (numbers, switches): (Vec<&Tunable>, Vec<_>) = group.iter().partition(|it| it.range.is_some());
                if !switches.is_empty() {
                    ui.horizontal_wrapped(|ui| {
                        switches.iter().for_each(|it| switch(ui, it, subject.preferences, &mut change))
                    });
                }
                if !numbers.is_empty() {
                    Grid::new(group[0].group).min_col_width(140.0).show(ui, |ui| {
                        numbers.iter().for_each(|it| slider(ui, it, subject.preferences, &mut change));
                    });
                }
                if group[0].group == Loudness::TUNABLES[0].group {
                    ui.weak(output(&subject.mixer.output()));
                }
            }
            if !keys.is_empty() {
                self.keys.ui(ui, &keys, !self.search.trim().is_empty(), subject, requests);
            }
            if !commands.is_empty() {
                self.shortcuts.ui(ui, &commands, requests);
            }
        });
    }
}

/// Where sound goes, as a sentence.
pub(crate) fn output(output: &Output) -> String {
    match output {
        Output::Opening => "Looking for an audio device.".to_owned(),
        Output::Device => "Playing on the system's default device.".to_owned(),
        Output::Offline => "Playing to a program, not to a device.".to_owned(),
        Output::Silent(cause) => format!("There is no sound: {cause}."),
    }
}

/// A game lists its overlays first. They and the volumes are what is changed most.
fn split_after_first_group(tunables: &'static [Tunable]) -> (&'static [Tunable], &'static [Tunable]) {
    tunables.split_at(tunables.iter().take_while(|it| it.group == tunables[0].group).count())
}

fn switch(
    ui: &mut Ui,
    tunable: &'static Tunable,
    now: &Preferences,
    change: &mut impl FnMut(&'static Tunable, Choice),
) {
    if let Choice::Switch(mut is_on) = now.get(tunable)
        && ui.checkbox(&mut is_on, tunable.label).on_hover_text(tunable.hint).changed()
    {
        change(tunable, Choice::Switch(is_on));
    }
}

fn slider(
    ui: &mut Ui,
    tunable: &'static Tunable,
    now: &Preferences,
    change: &mut impl FnMut(&'static Tunable, Choice),
) {
    let (Choice::Number(mut number), Some((range, unit))) = (now.get(tunable), &tunable.range) else { return };
    let label = ui.label(tunable.label).on_hover_text(tunable.hint);
    ui.horizontal(|ui| {
        if ui.add(Slider::new(&mut number, range.clone()).suffix(format!(" {unit}"))).labelled_by(label.id).changed() {
            change(tunable, Choice::Number(number));
        }
        let reset = format!("Reset {} to {}", tunable.label, u32::from(tunable.default));
        if Choice::Number(number) != tunable.default && widgets::icon_button(ui, icon::RESET, &reset).clicked() {
            change(tunable, tunable.default);
        }
    });
    ui.end_row();
}
