//! The Welcome tab: the ways in, what was opened lately, and the tour.

use std::path::PathBuf;

use egui::{Label, RichText, ScrollArea, Ui};

use crate::theme::{Colors, icon};
use crate::{Command, Request, Subject, Title, map_name, widgets};

/// Narrower than this, the two columns stand one above the other.
const TWO_COLUMNS: f32 = 560.0;
const WIDEST: f32 = 900.0;

/// A project, data folder, map or capture that the user has opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recent {
    /// Where it is.
    pub path: PathBuf,
    /// The game that it is of.
    pub title: Title,
}

pub(crate) fn ui(ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new().inner_margin(10.0).show(ui, |ui| {
            ui.set_max_width(ui.available_width().min(WIDEST));
            greeting(ui, requests);
            if ui.available_width() < TWO_COLUMNS {
                ways_in(ui, requests);
                return recent(ui, subject.recent, requests);
            }
            ui.columns_const(|[left, right]| {
                left.vertical(|ui| ways_in(ui, requests));
                right.vertical(|ui| recent(ui, subject.recent, requests));
            });
        });
    });
}

fn greeting(ui: &mut Ui, requests: &mut Vec<Request>) {
    let colors = Colors::of(ui);
    ui.label(RichText::new("Welcome to Lanthorn").heading().color(colors.strong));
    ui.weak("Play a classic online game, rewind it, ask any pixel where it came from, and edit it as it runs.");
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        let tour = egui::Button::new(RichText::new(Command::Tour.label()).color(colors.well)).fill(colors.accent);
        requests.extend(
            ui.add(tour).on_hover_text(Command::Tour.tooltip()).clicked().then_some(Request::Run(Command::Tour)),
        );
        requests
            .extend(Command::Palette.menu_item(ui, true, false).clicked().then_some(Request::Run(Command::Palette)));
        // Its shortcut is not shown, since the game has the focus and may bind that key.
        requests.extend(Command::Controls.button(ui).clicked().then_some(Request::Run(Command::Controls)));
    });
    ui.add_space(4.0);
}

fn ways_in(ui: &mut Ui, requests: &mut Vec<Request>) {
    let mut link = |ui: &mut Ui, command: Command| {
        let link = ui.link(command.label()).on_hover_text(command.tooltip());
        requests.extend(link.clicked().then_some(Request::Run(command)));
    };
    widgets::section(ui, "Sample worlds");
    for sample in Title::ALL.iter().copied().map(Command::OpenSample) {
        ui.horizontal(|ui| {
            link(ui, sample);
            aside(ui, sample.tooltip());
        });
    }
    widgets::section(ui, "Your own");
    for command in [Command::OpenDataFolder, Command::Connect, Command::OpenCapture, Command::NewProject] {
        link(ui, command);
    }
}

fn recent(ui: &mut Ui, all: &[Recent], requests: &mut Vec<Request>) {
    widgets::section(ui, "Recent");
    if all.is_empty() {
        ui.weak("The projects, data folders and captures that you open are listed here.");
    }
    for recent in all {
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                let (name, path) = (map_name(&recent.path), recent.path.display());
                if widgets::icon_button(ui, icon::CLEAR, &format!("Take {name} off this list")).clicked() {
                    requests.push(Request::ForgetRecent(recent.path.clone()));
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    requests.extend(ui.link(name).clicked().then(|| Request::Reopen(recent.clone())));
                    aside(ui, &format!("{}, {path}", recent.title.name()));
                });
            });
        });
    }
}

fn aside(ui: &mut Ui, words: &str) {
    ui.add(Label::new(RichText::new(words).weak()).truncate());
}
