//! The tour: a strip under the menus that sets up one layout after another, and leaves all of it to be tried.

use egui::{Button, Label, Panel, RichText, Ui};
use lanthorn_panels::theme::Colors;
use lanthorn_panels::{Command, Preset, Request, Title};

use super::Workbench;
use super::bars::bar;

struct Stop {
    heading: &'static str,
    words: &'static str,
    layout: Preset,
    /// What there is to try. The strip has a button for it.
    trial: Option<Command>,
}

const STOPS: &[Stop] = &[
    Stop {
        heading: "Play",
        words: "This is a whole client on a built-in server. Click the picture and walk: the tabs beside it follow.",
        layout: Preset::Debug,
        trial: Some(Command::Controls),
    },
    Stop {
        heading: "Rewind",
        words: "Everything is recorded. Drag along the Timeline, and the game and every tab show that moment.",
        layout: Preset::Debug,
        trial: Some(Command::PlayOrPause),
    },
    Stop {
        heading: "Read the packets",
        words: "Click one for its fields and bytes. Send makes your own, and Intercept holds or changes them.",
        layout: Preset::Protocol,
        trial: None,
    },
    Stop {
        heading: "Ask any pixel",
        words: "Alt+click the game, and follow the links to the sprite, its file and the packet that put it there.",
        layout: Preset::Rendering,
        trial: None,
    },
    Stop {
        heading: "Edit while playing",
        words: "Open the map with the button here and paint on it: the game shows it at once. Nothing is written until you save.",
        layout: Preset::Maps,
        trial: Some(Command::Map(lanthorn_panels::MapCommand::OpenPlayed)),
    },
    Stop {
        heading: "Find anything",
        words: "The palette finds every command, map, packet and asset by name.",
        layout: Preset::Debug,
        trial: Some(Command::Palette),
    },
];

fn stops(title: Title) -> Vec<&'static Stop> {
    let is_possible =
        |stop: &&Stop| stop.trial.into_iter().chain([Command::Layout(stop.layout)]).all(|it| title.has(it));
    STOPS.iter().filter(is_possible).collect()
}

impl Workbench {
    /// Goes to the stop at `place`, or beyond the last, back to the user's own layout.
    pub(super) fn tour_to(&mut self, ctx: &egui::Context, place: usize) {
        let stop = stops(self.title()).get(place).copied();
        self.tour = stop.map(|_| place);
        match stop {
            Some(stop) => {
                self.dock.set_aside(ctx);
                self.grant(ctx, Request::Run(Command::Layout(stop.layout)));
            }
            None => {
                self.dock.take_back();
                self.panels.focus_game();
                ctx.request_repaint();
            }
        }
    }

    pub(super) fn tour_bar(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (Some(place), colors) = (self.tour, Colors::of(ui)) else { return };
        let stops = stops(self.title());
        let Some(stop) = stops.get(place) else { return self.tour_to(ui.ctx(), place) };
        let words = |ui: &mut Ui| {
            ui.label(RichText::new(format!("{}/{}  {}", place + 1, stops.len(), stop.heading)).color(colors.strong));
            ui.add(Label::new(stop.words).wrap());
        };
        let buttons = |ui: &mut Ui| {
            let ends = ui.button("End Tour").clicked().then_some(stops.len());
            let goes_on = ui.add_enabled(place + 1 < stops.len(), Button::new("Next")).clicked().then_some(place + 1);
            let goes_back = ui.add_enabled(place > 0, Button::new("Previous")).clicked().then(|| place - 1);
            if let Some(trial) = stop.trial {
                ui.add_space(12.0);
                let button = ui.add_enabled_ui(self.is_enabled(trial), |ui| trial.button(ui)).inner;
                requests.extend(button.clicked().then_some(Request::Run(trial)));
            }
            ends.or(goes_on).or(goes_back)
        };
        let strip = |ui: &mut Ui| egui::Sides::new().shrink_left().wrap().show(ui, words, buttons).1;
        if let Some(next) = bar(Panel::top("tour"), colors.selection).show(ui, strip).inner {
            self.tour_to(ui.ctx(), next);
        }
    }
}
