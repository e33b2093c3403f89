//! Marking a moment, saying what is wrong, and saving the report.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use egui::{Key, ScrollArea, Slider, Ui};
use lanthorn_core::clock::Time;
use lanthorn_core::problem::Problem;
use lanthorn_core::timeline::{Moment, Motion};
use lanthorn_panels::theme::icon;
use lanthorn_panels::widgets;

use super::super::path_field::{Choose, PathField};
use super::preview::Preview;
use super::{End, WIDTH, destination, primary_button, review};
use crate::home::Home;
use crate::job::Job;
use crate::report::sharing::Talk;
use crate::report::{Draft, EXTENSION};
use crate::session::Session;

/// How far back the scrubber reaches. The Timeline tab goes further.
const LAST_WHILE_MS: u64 = 60_000;
const PICTURE: egui::Vec2 = egui::vec2(WIDTH, 190.0);
/// The window's height without the part that scrolls.
const FIXED_HEIGHT: f32 = 210.0;

pub(super) struct BugWindow {
    /// Whether the game goes on when this closes.
    pub was_live: bool,
    /// Of the scrubber, in milliseconds.
    reach: RangeInclusive<u64>,
    sentence: String,
    talk: Talk,
    preview: Preview,
    path: PathField,
    saving: Option<Job<PathBuf>>,
    problem: Option<Problem>,
    /// The sentence is to take the keyboard.
    pub wants_focus: bool,
    /// How many expectations were last listed.
    expected: usize,
}

impl BugWindow {
    pub(super) fn new(session: &Session, home: &Home, was_live: bool) -> Self {
        let (now, suggested) = (session.spot().time.millis(), home.next_file("reports", EXTENSION));
        Self {
            was_live,
            reach: now.saturating_sub(LAST_WHILE_MS)..=now,
            sentence: session.feed().dossier.origin.as_ref().map(|it| it.sentence.clone()).unwrap_or_default(),
            talk: Talk::default(),
            preview: Preview::default(),
            path: PathField::new(Choose::NewFile(format!("report.{EXTENSION}"))).holding(&suggested),
            saving: None,
            problem: None,
            wants_focus: true,
            expected: 0,
        }
    }

    pub(super) fn ui(&mut self, ui: &mut Ui, session: &mut Session) -> Option<End> {
        match self.saving.as_ref().and_then(Job::poll) {
            Some(Ok(path)) => return Some(End::Saved(path)),
            Some(Err(problem)) => (self.saving, self.problem) = (None, Some(problem)),
            None if self.saving.is_some() => {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Saving the report")));
                return None;
            }
            None => {}
        }
        let updated = self.preview.update(ui.ctx(), session, self.talk);
        let height = (ui.ctx().content_rect().height() - FIXED_HEIGHT).max(120.0);
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let is_entered = area.show(ui, |ui| self.contents(ui, session)).inner;
        ui.separator();
        let browsed = self.path.ui(ui, "One file, which opens at this moment. No password is ever in it.", false);
        self.problem = updated.and(browsed).err().or(self.problem.take());
        self.problem.iter().for_each(|problem| widgets::problem_label(ui, problem));

        let is_still = session.feed().is_in_past() && !session.feed().timeline().transport.is_playing();
        let is_ready = self.preview.is_current && is_still;
        let buttons = ui.horizontal(|ui| {
            ui.weak(match self.preview.size(session) {
                _ if !is_still => "Pause at the moment to mark".into(),
                Some(size) if is_ready => match session.expectations().len() {
                    0 => format!("About {}", widgets::byte_count(size)),
                    count => {
                        format!("About {}, with {}", widgets::byte_count(size), widgets::counted(count, "expectation"))
                    }
                },
                _ => "Preparing…".into(),
            });
            widgets::from_right(ui, |ui| (primary_button(ui, self.path.verb("Save"), is_ready), ui.button("Cancel")))
        });
        let (is_pressed, cancel) = buttons.inner;
        if is_pressed || is_entered && is_ready {
            self.problem = self.save(session).err();
            ui.ctx().request_repaint();
        }
        cancel.clicked().then_some(End::Dismissed)
    }

    /// Returns whether Enter ended the sentence.
    fn contents(&mut self, ui: &mut Ui, session: &mut Session) -> bool {
        self.preview.show_picture(ui, PICTURE);
        self.scrubber(ui, session);
        let field = widgets::text_field(ui, &mut self.sentence, "What went wrong?", f32::INFINITY);
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        ui.separator();
        review::switches(ui, &mut self.talk);
        self.preview.prepared.iter().for_each(|prepared| review::contents(ui, &prepared.shared.lock()));
        ui.separator();
        self.expectations(ui, session);
        field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn scrubber(&mut self, ui: &mut Ui, session: &mut Session) {
        let mut millis = session.spot().time.millis();
        self.reach = millis.min(*self.reach.start())..=millis.max(*self.reach.end());
        ui.horizontal(|ui| {
            for (glyph, name, frames) in
                [(icon::REWIND, "A frame earlier", -1), (icon::FAST_FORWARD, "A frame later", 1)]
            {
                if widgets::icon_button(ui, glyph, name).clicked() {
                    session.go(Motion::Frames(frames));
                }
            }
            ui.spacing_mut().slider_width = ui.available_width() - 80.0;
            let slider = Slider::new(&mut millis, self.reach.clone()).show_value(false).smart_aim(false);
            if widgets::named(ui.add(slider), "Moment to mark").changed() {
                session.go(Motion::To(Moment::at(session.feed().events(), Time::from_millis(millis))));
            }
            ui.monospace(session.spot().time.to_string());
        });
    }

    fn expectations(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| {
            ui.strong(widgets::counted(session.expectations().len(), "expectation"));
            let tooltip = "Have `lanthorn verify` check the picture at this moment";
            if widgets::from_right(ui, |ui| ui.button("Expect This Picture").on_hover_text(tooltip).clicked()) {
                self.problem = session.expect(None).err();
            }
        });
        if session.expectations().is_empty() {
            ui.weak("With some, the report is a test. Right-click a value in the World tab to expect it.");
        }
        let (mut visited, mut removed) = (None, None);
        for (index, expectation) in session.expectations().iter().enumerate() {
            let (subject, time) = (expectation.subject(), expectation.at.time);
            ui.horizontal(|ui| {
                if widgets::icon_button(ui, icon::CLEAR, &format!("Stop expecting {subject} at {time}")).clicked() {
                    removed = Some(index);
                }
                if ui.link(egui::RichText::new(time.to_string()).monospace()).clicked() {
                    visited = Some(expectation.at);
                }
                ui.add(egui::Label::new(subject).truncate());
            });
        }
        // What is shared is listed above them, and has its full height only once it is prepared.
        let count = session.expectations().len();
        if self.preview.is_current && std::mem::replace(&mut self.expected, count) < count {
            ui.scroll_to_cursor(None);
        }
        visited.into_iter().for_each(|spot| session.go(Motion::To(spot.moment())));
        removed.into_iter().for_each(|index| session.forget_expectation(index));
    }

    fn save(&mut self, session: &Session) -> Result<(), Problem> {
        let path = destination(&mut self.path, &[EXTENSION])?;
        let Some(shared) = self.preview.prepared.as_ref().map(|it| Arc::clone(&it.shared)) else { return Ok(()) };
        let (sentence, expectations) = (self.sentence.clone(), session.expectations().to_vec());
        let (draft, open_studio) = (Draft { mark: session.spot(), sentence, expectations }, session.studio().opener());
        self.saving = Some(Job::start("Saving the report", move |_| {
            let report = draft.compose(&shared.lock(), &open_studio()?)?;
            report.save(&path).map(|()| path)
        }));
        Ok(())
    }
}
