//! The window's modal dialogs. One stays open until what it asked for has worked, so a mistake can be corrected.

mod asset;
mod connect;
mod controls;
mod cut;
mod layout;
mod map_file;
mod map_size;
mod path;
mod path_field;
mod pictures;
mod proxy;
mod report;
mod sprite;
mod sprite_import;
mod survey;

use egui::{Button, ComboBox, Event, Frame, Key, Modal, RichText, Ui};
use lanthorn_core::preference::{Preferences, Tunable};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_panels::theme::Colors;
use lanthorn_panels::{FileRequest, Tab, widgets};

use self::connect::{AddClientForm, ConnectForm};
pub(super) use self::map_file::MapPurpose;
use self::path::PathForm;
pub(super) use self::path::Purpose;
use self::proxy::ProxyForm;
pub(super) use self::report::ReportWindows;
use super::Workbench;
use crate::games::GameKit;
use crate::home::Home;
use crate::profiles::Profile;
use crate::session::Session;

const WIDTH: f32 = 480.0;

pub(super) struct Dialog {
    form: Box<dyn Form>,
    problem: Option<Problem>,
    is_new: bool,
    is_waiting: bool,
}

/// The part of a dialog that is its own.
trait Form {
    fn title(&self) -> &'static str;

    /// What the button that submits it says. `None` for a dialog that only informs.
    fn verb(&self) -> Option<String>;

    /// Shows the fields. `is_new` is true in the first frame, when one of them should take the focus.
    fn ui(&mut self, ui: &mut Ui, is_new: bool) -> Result<(), Problem>;

    /// Does or starts what was asked for. Returns the tab that shows the result, if one does.
    fn submit(&mut self, session: &mut Session) -> Result<Option<Tab>, Problem>;
}

impl Dialog {
    pub(super) fn path(purpose: Purpose) -> Self {
        Self::new(PathForm::new(purpose))
    }

    pub(super) fn data_folder(kit: &'static dyn GameKit) -> Self {
        Self::new(PathForm::new(Purpose::DataFolder).with_survey(kit))
    }

    pub(super) fn add_client(kit: &dyn GameKit, server: Profile) -> Self {
        Self::new(AddClientForm::new(kit, server))
    }

    pub(super) fn connect(kit: &dyn GameKit, home: &Home, problems: &Problems) -> Self {
        Self::new(ConnectForm::new(kit, home, problems))
    }

    pub(super) fn proxy(kit: &dyn GameKit) -> Self {
        Self::new(ProxyForm::new(kit))
    }

    pub(super) fn file(request: FileRequest, session: &Session) -> Self {
        Self::of(asset::form_for(request, session))
    }

    pub(super) fn ship(targets: &[&'static str]) -> Self {
        Self::new(asset::ShipForm::new(targets))
    }

    pub(super) fn controls(kit: &dyn GameKit, tunables: &[Tunable], preferences: &Preferences) -> Self {
        Self::new(controls::Controls::new(kit, tunables, preferences))
    }

    /// Whether it has started a job, and closes when that has worked.
    pub(super) fn is_waiting(&self) -> bool {
        self.is_waiting
    }

    pub(super) fn fail(&mut self, problem: Problem) {
        (self.problem, self.is_waiting, self.is_new) = (Some(problem), false, true);
    }

    fn new(form: impl Form + 'static) -> Self {
        Self::of(Box::new(form))
    }

    fn of(form: Box<dyn Form>) -> Self {
        Self { form, problem: None, is_new: true, is_waiting: false }
    }

    /// Returns whether it was submitted.
    fn ui(&mut self, ui: &mut Ui) -> bool {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 7.0;
        ui.heading(self.form.title());
        let is_new = !ui.is_sizing_pass() && std::mem::take(&mut self.is_new);
        let was_typing = ui.ctx().text_edit_focused();
        let corrects =
            |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_) | Event::Key { key: Key::Backspace, .. });
        self.problem.take_if(|_| was_typing && ui.input(|input| input.events.iter().any(corrects)));
        if let Err(problem) = ui.add_enabled_ui(!self.is_waiting, |ui| self.form.ui(ui, is_new)).inner {
            self.problem = Some(problem);
        }
        self.problem.iter().for_each(|problem| widgets::problem_label(ui, problem));
        ui.add_space(4.0);
        let buttons = |ui: &mut Ui| {
            let colors = Colors::of(ui);
            let primary = |verb| Button::new(RichText::new(verb).color(colors.well)).fill(colors.accent);
            let is_pressed =
                self.form.verb().is_some_and(|verb| ui.add_enabled(!self.is_waiting, primary(verb)).clicked());
            if ui.button(if self.form.verb().is_some() { "Cancel" } else { "Close" }).clicked() {
                ui.close();
            }
            if self.is_waiting {
                ui.spinner();
            }
            is_pressed || was_typing && !self.is_waiting && ui.input(|input| input.key_pressed(Key::Enter))
        };
        ui.horizontal(|ui| widgets::from_right(ui, buttons)).inner
    }
}

impl Workbench {
    pub(super) fn show_dialog(&mut self, ctx: &egui::Context) {
        let Some(dialog) = &mut self.dialog else { return };
        let frame = Frame::window(&ctx.global_style()).inner_margin(18.0);
        let shown = Modal::new(egui::Id::unique(dialog.form.title())).frame(frame).show(ctx, |ui| dialog.ui(ui));
        if shown.inner {
            match dialog.form.submit(&mut self.session) {
                Err(problem) => dialog.fail(problem),
                Ok(tab) => {
                    (dialog.problem, dialog.is_waiting) = (None, self.session.is_busy());
                    if !dialog.is_waiting {
                        self.close_dialog();
                    }
                    tab.into_iter().for_each(|tab| self.dock.reveal(tab.into()));
                }
            }
            ctx.request_repaint();
        } else if shown.should_close() {
            if dialog.is_waiting {
                self.session.cancel();
            }
            self.close_dialog();
        }
    }

    pub(super) fn close_dialog(&mut self) {
        self.dialog = None;
        self.panels.offer_focus_to_game();
    }
}

/// A row of a form's grid.
fn row<T>(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> T) -> T {
    ui.label(label);
    let value = ui.horizontal(field).inner;
    ui.end_row();
    value
}

fn text_row(ui: &mut Ui, label: &str, text: &mut String, width: f32) -> egui::Response {
    row(ui, label, |ui| widgets::named(ui.add(egui::TextEdit::singleline(text).desired_width(width)), label))
}

fn dialect_row(ui: &mut Ui, chosen: &mut String, dialects: &[String]) {
    row(ui, "Dialect", |ui| {
        let list = ComboBox::from_id_salt("dialect").selected_text(chosen.as_str());
        let shown = list.show_ui(ui, |ui| {
            dialects.iter().for_each(|dialect| _ = ui.selectable_value(chosen, dialect.clone(), dialect))
        });
        widgets::named(shown.response, "Dialect");
    });
}
