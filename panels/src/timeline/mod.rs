//! The Timeline tab: the whole journal in lanes, and the controls that go to any moment of it.

mod axis;
mod lanes;

use std::ops::Range;
use std::sync::Arc;

use egui::{Key, RichText, Ui};
use lanthorn_core::clock::Time;
use lanthorn_core::timeline::{Moment, Motion, Overview, Rewinder, Transport};

use self::lanes::Lanes;
use crate::packets::{FilterBox, Scan};
use crate::theme::{Colors, icon};
use crate::widgets::{self, mono};
use crate::{Command, Link, Request, Subject};

const FINDING_WIDTH: f32 = 130.0;
const SPEEDS: [(f32, &str); 7] =
    [(0.1, "0.1x"), (0.25, "0.25x"), (0.5, "0.5x"), (1.0, "1x"), (2.0, "2x"), (4.0, "4x"), (16.0, "16x")];

/// Where in its journal a [`Subject`] is.
pub struct Timeline<'a> {
    /// The moment that is shown.
    pub moment: Moment,
    /// The present, or the end of a capture.
    pub end: Moment,
    /// How the moment changes.
    pub transport: Transport,
    /// The way to any other moment's world.
    pub rewinder: &'a Rewinder,
    /// What the lanes show.
    pub overview: &'a Overview,
    /// The stretch that the user has selected.
    pub stretch: Option<Range<Time>>,
}

impl Timeline<'_> {
    /// Whether what is shown has been left behind by the journal's end.
    pub fn is_in_past(&self) -> bool {
        self.transport.moment().is_some()
    }
}

#[derive(Default)]
pub(crate) struct TimelineTab {
    lanes: Lanes,
    filter: FilterBox,
    matches: Option<Scan>,
    /// The mark whose note is being typed.
    note: Option<(Time, String)>,
}

impl TimelineTab {
    pub(crate) fn change_journal(&mut self) {
        self.lanes = Lanes::default();
        self.reread();
    }

    pub(crate) fn reread(&mut self) {
        self.filter.forget();
        (self.matches, self.note) = (None, None);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if subject.events.is_empty() {
            return widgets::empty_state(ui, "Nothing recorded yet", "Play, connect or open a capture.");
        }
        // A toolbar that is too long for the tab would take the lanes with it.
        let right = ui.max_rect().right();
        widgets::toolbar(ui, |ui| {
            transport(ui, subject, requests);
            ui.separator();
            self.marking(ui, subject, requests);
            if ui.available_width() >= FINDING_WIDTH {
                ui.separator();
                self.finding(ui, subject, requests);
            }
        });
        self.filter.show_error(ui);
        self.lanes.ui(ui, ui.available_rect_before_wrap().with_max_x(right), subject, requests);
    }

    /// A button to mark the moment, or the note of the mark that is there.
    fn marking(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let now = subject.timeline.moment.time;
        let Some(mark) = subject.timeline.overview.marks().iter().find(|mark| mark.time == now) else {
            return command_button(ui, icon::BOOKMARK, Command::Mark, requests);
        };
        let mut note = self.note.take().filter(|(at, _)| *at == now).map_or_else(|| mark.label.clone(), |(_, it)| it);
        let width = (ui.available_width() - 48.0).clamp(60.0, 320.0);
        let field = widgets::text_field(ui, &mut note, "The mark's note", width);
        if field.lost_focus() && note != mark.label && !note.trim().is_empty() {
            requests.push(Request::Mark(note));
        } else if field.has_focus() {
            self.note = Some((now, note));
        }
        requests.extend(
            widgets::icon_button(ui, icon::CLEAR, "Remove the mark").clicked().then(|| Request::Mark(String::new())),
        );
    }

    fn finding(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if let Some(filter) = self.filter.take_change(subject.protocol).map(Arc::new) {
            let is_wanted = !self.filter.text.trim().is_empty();
            self.matches = is_wanted.then(|| Scan::new(move |events, range| filter.select(events, range).collect()));
        }
        self.matches.iter_mut().for_each(|matches| matches.update(ui.ctx(), subject.events));
        let found = self.matches.as_ref().map_or(&[][..], |matches| &matches.found);
        let done = subject.events.packets_before(subject.timeline.moment.position);
        let earlier = found[..found.partition_point(|index| index + 1 < done)].last();
        let later = found.get(found.partition_point(|index| *index < done));

        let mut button = |target: Option<&usize>, glyph, words| {
            let is_clicked =
                ui.add_enabled_ui(target.is_some(), |ui| widgets::icon_button(ui, glyph, words)).inner.clicked();
            requests.extend(target.filter(|_| is_clicked).map(|index| Request::Seek(*index)));
        };
        button(earlier, icon::BACK, "Go to the previous match");
        button(later, icon::FORWARD, "Go to the next match");
        if self.matches.is_some() {
            ui.weak(format!("{} found", found.len()));
        }
        let id = ui.scope_id().with("find");
        let had_focus = ui.memory(|memory| memory.has_focus(id));
        self.filter.ui(ui, id, "Find packets in time", ui.available_width(), subject.protocol);
        if had_focus && ui.input(|input| input.key_pressed(Key::Enter)) {
            requests.extend(later.or(found.first()).map(|index| Request::Seek(*index)));
        }
    }
}

fn transport(ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    let (Timeline { moment, transport, .. }, colors) = (&subject.timeline, Colors::of(ui));
    let is_live = !subject.timeline.is_in_past() && !subject.is_capture;
    let buttons = [
        (icon::PREVIOUS, Command::PacketBack),
        (icon::REWIND, Command::FrameBack),
        (if is_live || transport.is_playing() { icon::PAUSE } else { icon::PLAY }, Command::PlayOrPause),
        (icon::FAST_FORWARD, Command::FrameOn),
        (icon::NEXT, Command::PacketOn),
    ];
    buttons.into_iter().for_each(|(glyph, command)| command_button(ui, glyph, command, requests));

    let mut speed = transport.speed();
    widgets::choice(ui, "Speed", &mut speed, &SPEEDS);
    requests.extend((speed != transport.speed()).then_some(Request::Go(Motion::Speed(speed))));

    let words = if subject.is_capture { "End" } else { "Live" };
    let color = if is_live { colors.string } else { colors.text };
    let live = ui.add(egui::Button::new(RichText::new(words).color(color)).selected(!subject.timeline.is_in_past()));
    requests
        .extend(live.on_hover_text(Command::GoLive.description()).clicked().then_some(Request::Run(Command::GoLive)));

    ui.label(mono(moment.time, colors.number));
    if let Some(index) = moment.last_packet(subject.events)
        && ui
            .link(RichText::new(format!("#{index}")).monospace())
            .on_hover_text(format!("The last packet: {}", subject.packet_name(index)))
            .clicked()
    {
        requests.push(Request::Follow(Link::Packet(index)));
    }
}

fn command_button(ui: &mut Ui, glyph: &str, command: Command, requests: &mut Vec<Request>) {
    requests.extend(widgets::icon_button(ui, glyph, &command.description()).clicked().then_some(Request::Run(command)));
}
