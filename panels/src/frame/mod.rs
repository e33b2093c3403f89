//! The Frame tab: the passes and draws of the game's picture, and ways to take it apart.

mod overdraw;
mod picture;
mod shot;
mod timings;
mod tree;

use std::rc::Rc;

use egui::{Key, KeyboardShortcut, Slider, Ui};
use lanthorn_core::geometry::Point;
use lanthorn_paint::{Cut, DrawId};

pub(crate) use self::shot::{Handle, Shot};
use self::timings::Timings;
use self::tree::Tree;
use crate::command::keys::{alt, ctrl};
use crate::pick::Details;
use crate::theme::icon;
use crate::{Command, Request, Subject, Tab, widgets};

/// A command of the Pick or the Frame tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Probe::entry` describes each")]
pub enum Probe {
    Pick,
    PreviousDraw,
    NextDraw,
    Overdraw,
    Reset,
}

impl Probe {
    pub(crate) const ALL: [Self; 5] = [Self::Pick, Self::PreviousDraw, Self::NextDraw, Self::Overdraw, Self::Reset];

    /// The tab that has to be showing for it to work.
    pub fn tab(self) -> Option<Tab> {
        (self != Self::Reset).then_some(if self == Self::Pick { Tab::Pick } else { Tab::Frame })
    }

    pub(crate) fn entry(self) -> (&'static str, &'static str, Option<KeyboardShortcut>) {
        match self {
            Self::Pick => ("Pick Pixels", "Ask what is drawn where you click, as Alt+click does", ctrl(Key::I)),
            Self::PreviousDraw => ("Previous Draw", "Hold the frame, and show one draw less", alt(Key::ArrowUp)),
            Self::NextDraw => ("Next Draw", "Hold the frame, and show one draw more", alt(Key::ArrowDown)),
            Self::Overdraw => ("Overdraw", "Colour each pixel by how many quads draw it", None),
            Self::Reset => ("Reset Frame", "Show the game's picture whole and as it is now", None),
        }
    }

    pub(crate) fn request(self) -> Request {
        Request::Run(Command::Probe(self))
    }
}

/// What the Game tab's picture is changed by. It lasts only while the Frame tab is showing.
#[derive(Default)]
struct Alteration {
    /// Its last draw is one of `held`.
    cut: Cut,
    /// The frame that is being stepped through.
    held: Option<Rc<Shot>>,
    shows_overdraw: bool,
}

#[derive(Default)]
pub(crate) struct FrameTab {
    altered: Alteration,
    selected: Option<Handle>,
    /// The corners of the selection in the picture.
    outline: Option<[Point; 4]>,
    /// Steps that a command has asked for.
    steps: isize,
    tree: Tree,
    details: Details,
    pub timings: Timings,
    shows_timings: bool,
    is_shown: bool,
    was_shown: bool,
}

impl FrameTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        self.is_shown = true;
        let (steps, before) = (std::mem::take(&mut self.steps), (self.altered.cut.clone(), self.selected));
        if self.altered.held.take_if(|shot| !shot.is_of_active_client(subject)).is_some() {
            self.altered.cut.last = None;
        }
        if steps != 0 {
            self.stop_at(subject, |number, count| number.unwrap_or(count).saturating_add_signed(steps));
        }
        let shot = (!self.shows_timings).then(|| self.shot(subject)).flatten();
        widgets::toolbar(ui, |ui| {
            ui.selectable_value(&mut self.shows_timings, false, "Draws");
            ui.selectable_value(&mut self.shows_timings, true, "Timings");
            shot.iter().for_each(|shot| self.stepper(ui, shot, subject, requests));
        });
        match self.altered.held.clone().or(shot) {
            _ if self.shows_timings => self.timings.ui(ui),
            Some(shot) => self.draws(ui, &shot, subject, requests),
            None => widgets::empty_state(ui, "No frame yet", "Play, connect or open a capture to see how it is drawn."),
        }
        if before != (self.altered.cut.clone(), self.selected) {
            ui.ctx().request_repaint();
        }
    }

    /// The frame that the Game tab shows, before anything is cut from it.
    pub(crate) fn shot(&self, subject: &Subject<'_>) -> Option<Rc<Shot>> {
        self.altered.held.clone().or_else(|| Shot::take(subject).map(Rc::new))
    }

    pub(crate) fn cut(&self) -> &Cut {
        &self.altered.cut
    }

    pub(crate) fn reveal(&mut self, handle: Handle) {
        (self.selected, self.shows_timings) = (Some(handle), false);
        self.tree.reveal_selection();
    }

    pub(crate) fn step(&mut self, steps: isize) {
        (self.steps, self.shows_timings) = (self.steps + steps, false);
    }

    pub(crate) fn toggle_overdraw(&mut self) {
        self.altered.shows_overdraw ^= true;
    }

    pub(crate) fn is_altering(&self) -> bool {
        let Alteration { cut, held, shows_overdraw } = &self.altered;
        *shows_overdraw || held.is_some() || !cut.passes_off.is_empty()
    }

    pub(crate) fn reset(&mut self) {
        self.altered = Alteration::default();
    }

    pub(crate) fn end_frame(&mut self, ctx: &egui::Context) {
        let is_shown = std::mem::take(&mut self.is_shown);
        if std::mem::replace(&mut self.was_shown, is_shown) != is_shown {
            self.timings = Timings::new(is_shown);
            ctx.request_repaint();
        }
        if !is_shown {
            self.reset();
        }
    }

    /// Holds the frame, and stops at the draw whose number `choose` makes of the selection's and the count.
    fn stop_at(&mut self, subject: &Subject<'_>, choose: impl FnOnce(Option<usize>, usize) -> usize) {
        let Some(shot) = self.altered.held.clone().or_else(|| Shot::hold(subject).map(Rc::new)) else { return };
        let selected = self.selected.and_then(|handle| handle.find(&shot.scene));
        let count = shot.scene.quads().count();
        let number = choose(selected.map(|draw| shot.number_of(draw)), count).min(count);
        let Some((draw, _)) = DrawId::quads_of(&shot.scene).nth(number.saturating_sub(1)) else { return };
        self.reveal(Handle::of(&shot.scene, draw));
        self.altered.cut.last = Some(draw);
        self.altered.held = Some(shot);
    }

    fn stepper(&mut self, ui: &mut Ui, shot: &Shot, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let (count, is_held) = (shot.scene.quads().count(), self.altered.held.is_some());
        ui.separator();
        let overdraw = ui.selectable_label(self.altered.shows_overdraw, "Overdraw");
        requests.extend(overdraw.on_hover_text(Probe::Overdraw.entry().1).clicked().then(|| Probe::Overdraw.request()));
        let hold = ui.selectable_label(is_held, "Stop at Selection");
        if hold.on_hover_text("Hold the frame, and show it only as far as the selected draw").clicked() {
            match is_held {
                true => (self.altered.held, self.altered.cut.last) = (None, None),
                false => self.stop_at(subject, |number, count| number.unwrap_or(count)),
            }
        }
        for (probe, glyph) in [(Probe::PreviousDraw, icon::UP), (Probe::NextDraw, icon::OPEN)] {
            let button = widgets::icon_button(ui, glyph, &Command::Probe(probe).description());
            requests.extend(button.clicked().then(|| probe.request()));
        }
        let mut number = self.altered.cut.last.filter(|_| is_held).map_or(count, |last| shot.number_of(last));
        widgets::from_right(ui, |ui| {
            ui.monospace(format!("{number:>4} / {count}"));
            ui.spacing_mut().slider_width = (ui.available_width() - 8.0).max(20.0);
            let slider = ui.add(Slider::new(&mut number, 1..=count.max(1)).show_value(false).smart_aim(false));
            if widgets::named(slider, "Last draw").changed() && count > 0 {
                self.stop_at(subject, |_, _| number);
            }
        });
    }

    fn draws(&mut self, ui: &mut Ui, shot: &Shot, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let selected = self.selected.and_then(|handle| handle.find(&shot.scene));
        if self.selected.is_some() {
            Details::panel(ui, |ui| match selected {
                Some(draw) => self.details.ui(ui, shot, draw, subject, None, requests),
                None => _ = ui.weak("The selected draw is not in this frame."),
            });
        }
        let clicked =
            widgets::rest_of_tab(ui, |ui| self.tree.ui(ui, shot, selected, &mut self.altered.cut, subject.assets));
        if let Some(draw) = clicked {
            let is_held = self.altered.held.is_some();
            self.selected = (is_held || clicked != selected).then(|| Handle::of(&shot.scene, draw));
            self.altered.cut.last = clicked.filter(|_| is_held);
        }
    }
}
