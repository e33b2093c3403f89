//! The menus above the dock, and the status below it.

use egui::{Color32, Frame, Label, Margin, MenuBar, Panel, RichText, ScrollArea, Ui};
use lanthorn_core::game::Status;
use lanthorn_panels::theme::{Colors, icon};
use lanthorn_panels::{Command, PainterKind, Request, RunStatus, ScriptCommand, Tab, widgets};

use super::own_layouts::OwnLayouts;
use super::{Notice, Workbench};
use crate::session::{Source, WHAT_IF};

/// One of the colours of whichever theme is in use.
type Tint = fn(&Colors) -> Color32;

pub(super) fn bar(panel: Panel, fill: Color32) -> Panel {
    panel.frame(Frame::new().fill(fill).inner_margin(Margin::symmetric(8, 3))).show_separator_line(false)
}

impl Workbench {
    pub(super) fn menu_bar(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        bar(Panel::top("menus"), Colors::of(ui).chrome).show(ui, |ui| {
            MenuBar::new().ui(ui, |ui| {
                for (title, mut groups) in Command::menus() {
                    groups.iter_mut().for_each(|group| group.retain(|command| self.title().has(*command)));
                    groups.retain(|group| !group.is_empty());
                    if !groups.is_empty() {
                        let height = ui.ctx().content_rect().height() - 48.0;
                        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                        ui.menu_button(title, |ui| scroll.show(ui, |ui| self.menu(ui, &groups, requests)));
                    }
                }
                ui.separator();
                for (command, glyph) in
                    [(Command::Back, icon::BACK), (Command::Forward, icon::FORWARD), (Command::Palette, icon::PICK)]
                {
                    let button = ui.add_enabled_ui(self.is_enabled(command), |ui| {
                        widgets::icon_button(ui, glyph, &command.description())
                    });
                    requests.extend(button.inner.clicked().then_some(Request::Run(command)));
                }
            });
        });
    }

    fn menu(&self, ui: &mut Ui, groups: &[Vec<Command>], requests: &mut Vec<Request>) {
        ui.set_min_width(220.0);
        ui.spacing_mut().item_spacing.y = 2.0;
        for (position, group) in groups.iter().enumerate() {
            if position > 0 {
                ui.separator();
            }
            let is_clicked = |command: &&Command| {
                command.menu_item(ui, self.is_enabled(**command), self.is_chosen(**command)).clicked()
            };
            requests.extend(group.iter().filter(is_clicked).map(|command| Request::Run(*command)));
            if group.contains(&Command::OpenDataFolder) {
                self.recent_menu(ui, requests);
            }
            if group.contains(&Command::SaveLayout) {
                self.own_layouts_menu(ui, requests);
            }
        }
    }

    fn recent_menu(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let rows = |ui: &mut Ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            let clicked = self.session.recent.iter().filter(|it| ui.button(it.path.display().to_string()).clicked());
            requests.extend(clicked.cloned().map(Request::Reopen));
        };
        ui.add_enabled_ui(!self.session.recent.is_empty(), |ui| ui.menu_button("Open Recent", rows));
    }

    fn own_layouts_menu(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let names = OwnLayouts::of(&self.home).names();
        if names.is_empty() {
            return;
        }
        ui.menu_button("Your Layouts", |ui| {
            egui::Grid::new("own layouts").min_col_width(0.0).show(ui, |ui| {
                for name in names {
                    let uses = ui.add(egui::Button::new(&name).right_text("").min_size(egui::vec2(160.0, 0.0)));
                    let deletes = widgets::icon_button(ui, icon::TRASH, &format!("Delete the layout {name}"));
                    requests.extend(uses.clicked().then(|| Request::UseLayout(name.clone())));
                    requests.extend(deletes.clicked().then_some(Request::DeleteLayout(name)));
                    ui.end_row();
                }
            });
        });
    }

    pub(super) fn notice_bar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (Some(notice), colors) = (&self.notice, Colors::of(ui)) else { return };
        let message = |ui: &mut Ui| match notice {
            Notice::Foreword(words) => _ = ui.label(words),
            Notice::Failed(problem) | Notice::Unsaved(problem, _) => widgets::problem_label(ui, problem),
        };
        let buttons = |ui: &mut Ui| {
            let is_dismissed = ui.button("Dismiss").clicked();
            let way_out = if let Notice::Unsaved(_, command) = notice { Some(*command) } else { None };
            let taken = way_out.filter(|command| command.button(ui).clicked());
            requests.extend(taken.map(Request::Run));
            is_dismissed || taken.is_some()
        };
        let sides = egui::Sides::new().shrink_left().wrap();
        if bar(Panel::top("notice"), colors.selection).show(ui, |ui| sides.show(ui, message, buttons).1).inner {
            self.notice = None;
        }
    }

    pub(super) fn status_bar(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let colors = Colors::of(ui);
        bar(Panel::bottom("status"), colors.chrome).show(ui, |ui| {
            ui.horizontal(|ui| {
                let (color, text) = self.connection_status();
                ui.colored_label(color(colors), icon::RECORD);
                ui.label(text);
                self.journal_status(ui, colors, requests);
                widgets::from_right(ui, |ui| {
                    ui.weak(match self.screen.as_ref().map(|screen| screen.kind()) {
                        Some(PainterKind::Gl) => "GL painter",
                        Some(PainterKind::Cpu) => "CPU painter",
                        None => "No painter",
                    });
                    ui.separator();
                    let folders = self.session.project().data.iter().map(|folder| folder.display().to_string());
                    let art =
                        folders.reduce(|all, next| format!("{all} + {next}")).unwrap_or_else(|| "Sample art".into());
                    ui.add(Label::new(RichText::new(art).weak()).truncate());
                });
            });
        });
    }

    pub(super) fn connection_status(&self) -> (Tint, String) {
        let live = &self.session.live;
        let server = match &live.source {
            Source::None => return (|colors| colors.weak, "Not connected".into()),
            Source::Proxy(proxy, upstream) => {
                return (|colors| colors.link, format!("Proxy on {} for {upstream}", proxy.address()));
            }
            Source::Sandbox(sandbox) => format!("the sandbox at {}", sandbox.address),
            Source::Server(profile) => profile.address(),
        };
        let (color, doing): (Tint, _) = match live.seats.active().status() {
            Some(Status::Playing) => (|colors| colors.string, "Playing on"),
            Some(Status::Waiting) => (|colors| colors.link, "At the login screens of"),
            Some(Status::Lost(_)) => (|colors| colors.error, "Lost the connection to"),
            Some(Status::Connecting) => (|colors| colors.warning, "Connecting to"),
            Some(Status::Closed(_)) | None => (|colors| colors.weak, "Disconnected from"),
        };
        match live.seats.clients().count() {
            0 | 1 => (color, format!("{doing} {server}")),
            count => (color, format!("{doing} {server}, one of {count} clients")),
        }
    }

    /// What is unusual about the journal: a capture in its place, a recording, trial light, packets held up.
    fn journal_status(&self, ui: &mut Ui, colors: &Colors, requests: &mut Vec<Request>) {
        let mut flag = |color, text: String, command: Command| {
            ui.separator();
            ui.colored_label(color, text);
            requests.extend(command.button(ui).clicked().then_some(Request::Run(command)));
        };
        let file_name = |path: &std::path::Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some(feed) = &self.session.capture {
            let moment = match feed.moment().last_packet(feed.events()) {
                _ if !feed.is_in_past() => "at its end".into(),
                Some(index) => format!("just after #{index}"),
                None => "at its start".into(),
            };
            let name = file_name(feed.name().as_ref());
            let copy =
                if feed.edition > 0 && feed.name() != WHAT_IF { format!("{WHAT_IF} of ") } else { String::new() };
            flag(colors.accent, format!("Showing {copy}{name} {moment}"), Command::CloseCapture);
        }
        if self.session.capture.is_none() && self.session.live.feed.is_in_past() {
            flag(colors.accent, "Showing the past".into(), Command::GoLive);
        }
        if let count @ 1.. = self.session.differing_assets() {
            let words = format!("{} not as in the report", widgets::counted(count, "asset"));
            flag(colors.warning, words, Command::Show(Tab::Problems));
        }
        if let Some(recorder) = &self.session.live.recorder {
            flag(colors.error, format!("Recording to {}", file_name(recorder.path())), Command::StopRecording);
        }
        if let Some(run) = self.session.scripts().run.filter(|_| !self.dock.is_showing(Tab::Scripts)) {
            let name = file_name(&run.path);
            match run.status {
                RunStatus::Running => flag(colors.string, format!("{name} is playing"), ScriptCommand::Stop.into()),
                RunStatus::Paused => flag(colors.warning, format!("{name} waits"), ScriptCommand::PauseOrResume.into()),
                RunStatus::Failed => flag(colors.error, format!("{name} has failed"), Command::Show(Tab::Scripts)),
                RunStatus::Finished | RunStatus::Stopped => {}
            }
        }
        if self.panels.is_trying_light() {
            flag(colors.accent, "Trial light".into(), Command::ResetLight);
        }
        let held = self.session.live.interceptors().iter().map(|interceptor| interceptor.held().len()).sum();
        if held > 0 {
            flag(colors.warning, format!("{} held", widgets::counted(held, "packet")), Command::Show(Tab::Intercept));
        }
    }
}
