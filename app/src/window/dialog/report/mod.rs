//! The windows that make a bug report and an animation. They block nothing, so the other tabs can choose the moment.

mod bug;
mod film;
mod preview;
mod review;

use std::path::PathBuf;

use egui::{Align2, Button, Frame, RichText, Ui};
use lanthorn_core::problem::Problem;
use lanthorn_core::timeline::Motion;
use lanthorn_panels::theme::Colors;

use self::bug::BugWindow;
use self::film::FilmWindow;
use super::WIDTH;
use crate::window::Workbench;

/// Those that are open.
#[derive(Default)]
pub(in crate::window) struct ReportWindows {
    bug: Option<BugWindow>,
    film: Option<FilmWindow>,
    /// They are about one journal, and close with it.
    journal_number: usize,
}

/// How a window came to close.
enum End {
    Dismissed,
    Saved(PathBuf),
}

impl Workbench {
    pub(in crate::window) fn open_report_window(&mut self) {
        let was_live = self.session.capture.is_none() && !self.session.feed().is_in_past();
        let feed = self.session.feed();
        self.session.go(if feed.is_in_past() { Motion::To(feed.moment()) } else { Motion::Frames(0) });
        self.reports.bug.get_or_insert_with(|| BugWindow::new(&self.session, &self.home, was_live)).wants_focus = true;
    }

    pub(in crate::window) fn open_film_window(&mut self) {
        if self.reports.film.is_none() {
            self.reports.film = Some(FilmWindow::new(&self.session, &self.home));
        }
    }

    /// Expects `path`, or the picture, at the moment shown, and shows the list that it is in.
    pub(in crate::window) fn expect(&mut self, path: Option<String>) {
        self.open_report_window();
        self.session.expect(path).unwrap_or_else(|problem| self.refuse(problem));
    }

    pub(in crate::window) fn show_report_windows(&mut self, ctx: &egui::Context) {
        if self.reports.journal_number != self.session.journal_number {
            // An animation that is under way has all that it needs.
            let film = self.reports.film.take().filter(FilmWindow::is_exporting);
            self.reports = ReportWindows { bug: None, film, journal_number: self.session.journal_number };
        }
        let (session, mut ends) = (&mut self.session, Vec::new());
        if let Some(bug) = &mut self.reports.bug
            && let Some(end) = window(ctx, "Report a Bug", |ui| bug.ui(ui, session))
        {
            if bug.was_live {
                session.go(Motion::Live);
            }
            self.reports.bug = None;
            ends.push(end);
        }
        if let Some(film) = &mut self.reports.film
            && let Some(end) = window(ctx, "Export Animation", |ui| film.ui(ui, session))
        {
            self.reports.film = None;
            ends.push(end);
        }
        for end in ends {
            if let End::Saved(path) = end {
                self.announce(format!("Saved {}", path.display()));
            }
            self.panels.focus_game();
            ctx.request_repaint();
        }
    }
}

fn window(ctx: &egui::Context, title: &str, contents: impl FnOnce(&mut Ui) -> Option<End>) -> Option<End> {
    let (mut is_open, corner) = (true, ctx.content_rect().right_top() + egui::vec2(-16.0, 40.0));
    let window = egui::Window::new(title).open(&mut is_open).resizable(false).pivot(Align2::RIGHT_TOP);
    let frame = Frame::window(&ctx.global_style()).inner_margin(12.0);
    let shown = window.default_pos(corner).default_height(ctx.content_rect().height()).frame(frame).show(ctx, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 6.0;
        contents(ui)
    });
    // egui leaves the title bar, by which the window is moved, without a name.
    let title_bar = shown.as_ref().map(|shown| shown.response.layer_id.id.with("__title_click"));
    if let Some(id) = title_bar.filter(|id| ctx.has_accesskit_node(*id)) {
        ctx.accesskit_node_builder(id, |node| node.set_label(format!("Title bar of {title}")));
    }
    shown.and_then(|shown| shown.inner.flatten()).or((!is_open).then_some(End::Dismissed))
}

/// Returns whether it was pressed.
fn primary_button(ui: &mut Ui, verb: Option<String>, is_enabled: bool) -> bool {
    let colors = Colors::of(ui);
    let button = Button::new(RichText::new(verb.unwrap_or_default()).color(colors.well)).fill(colors.accent);
    ui.add_enabled(is_enabled, button).clicked()
}

/// The field's path, ending in one of `extensions`, once the user has agreed to replace what is there.
pub(super) fn destination(field: &mut super::path_field::PathField, extensions: &[&str]) -> Result<PathBuf, Problem> {
    let mut path = field.path()?;
    if !path.extension().is_some_and(|given| extensions.iter().any(|it| given.eq_ignore_ascii_case(it))) {
        path.add_extension(extensions[0]);
    }
    field.confirm_replacing(&path).map(|()| path)
}
