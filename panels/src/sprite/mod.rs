//! The Sprite tab: the open sprites, each on a canvas with tools. It knows a game only through its documents.

mod animations;
mod bars;
mod canvas;
mod clipboard;
mod colors;
mod command;
mod editing;
mod floating;
mod import;
mod keys;
mod open;
mod pages;
mod pictures;
mod pointer;
mod strip;
mod stroke;
mod swatches;
mod tool;
mod view;
mod viewport;

use egui::{Frame, Margin, Panel, Ui};
use lanthorn_edit::sprite::{Clip, Origin, Sprite, SpriteDocument, SpriteFrame};

pub use self::command::SpriteCommand;
pub use self::import::ImportChoices;
pub(crate) use self::keys::command_of;
pub use self::open::{OpenSprites, SpriteRequest};
use self::tool::Hand;
use self::view::View;
use crate::focus::Focus;
use crate::{Command, Request, Subject, widgets};

pub(crate) struct SpriteTab {
    views: Vec<(Origin, View)>,
    hand: Hand,
    overlays: canvas::Overlays,
    canvas: canvas::Canvas,
    page: pages::Page,
    colors: colors::ColorPage,
    pictures: pictures::Pictures,
    /// What was last put on the system's clipboard, which keeps neither indexes nor a place.
    clipboard: Option<Clip>,
    pub focus: Focus,
    /// These wait for the tab to be shown.
    commands: Vec<SpriteCommand>,
}

/// All that there is to work with, for one frame of the window.
struct Desk<'a> {
    tab: &'a mut SpriteTab,
    view: &'a mut View,
    document: &'a mut SpriteDocument,
    subject: &'a Subject<'a>,
    requests: &'a mut Vec<Request>,
}

impl Default for SpriteTab {
    fn default() -> Self {
        Self {
            views: Vec::new(),
            hand: Hand::default(),
            overlays: canvas::Overlays::default(),
            canvas: canvas::Canvas::default(),
            page: pages::Page::default(),
            colors: colors::ColorPage::default(),
            pictures: pictures::Pictures::default(),
            clipboard: None,
            focus: Focus::new("sprite canvas"),
            commands: Vec::new(),
        }
    }
}

impl SpriteTab {
    pub(crate) fn run(&mut self, command: SpriteCommand) {
        self.commands.push(command);
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let sprites = subject.sprites;
        self.focus.follow(ui);
        self.pictures.begin_frame();
        self.views.retain(|(origin, _)| sprites.place_of(origin).is_some());
        if sprites.documents.borrow().is_empty() {
            return self.invite(ui, requests);
        }
        bars::sprite_tabs(ui, sprites, requests);
        sprites.with_front(|document| {
            let (origin, revision) = (document.origin().clone(), document.revision());
            let known = self.views.iter().position(|(other, _)| *other == origin);
            let mut view = known.map_or_else(|| View::new(document), |place| self.views.swap_remove(place).1);
            sprites.frame_to_show.take().into_iter().for_each(|frame| view.go_to(frame));
            Desk { tab: self, view: &mut view, document, subject, requests }.ui(ui);
            self.views.push((origin, view));
            if document.revision() != revision {
                document.show();
                ui.ctx().request_repaint();
            }
        });
    }

    fn invite(&mut self, ui: &mut Ui, requests: &mut Vec<Request>) {
        if self.focus.has_keys(ui.ctx()) {
            let shortcuts = crate::Shortcuts::of(ui.ctx());
            let struck =
                ui.input(|input| Vec::from_iter(input.events.iter().filter_map(|it| command_of(&shortcuts, it))));
            requests.extend(struck.into_iter().map(|command| Request::Run(command.into())));
        }
        let advice = "Start one here, or press Edit Sprite on a picture in the Assets tab or on a picked pixel.";
        widgets::empty_state(ui, "No sprite is open", advice);
        ui.add_space(6.0);
        ui.vertical_centered(|ui| {
            for command in [SpriteCommand::New, SpriteCommand::Open].map(Command::Sprite) {
                requests.extend(command.button(ui).clicked().then_some(Request::Run(command)));
            }
        });
    }
}

impl Desk<'_> {
    fn ui(&mut self, ui: &mut Ui) {
        self.view.follow(self.document);
        std::mem::take(&mut self.tab.commands).into_iter().for_each(|command| self.run(ui, command));
        self.play(ui);
        // Whatever is dragged, a slider or the pencil, makes one step.
        let is_dragging = ui.input(|input| input.pointer.any_down());
        if is_dragging && self.tab.focus.is_held() {
            self.document.begin();
        }

        self.option_bar(ui);
        let margin = |margin| Frame::new().inner_margin(margin);
        let above = margin(Margin { top: 3, ..Margin::ZERO });
        Panel::bottom("sprite status").frame(above).resizable(false).show(ui, |ui| self.status_line(ui));
        Panel::bottom("sprite frames").frame(above).resizable(false).show(ui, |ui| self.strip(ui));
        let tools = Panel::left("sprite tools").frame(Frame::new()).show_separator_line(false);
        tools.resizable(false).exact_size(33.0).show(ui, |ui| self.tool_column(ui));
        let room = ui.available_width().max(1.0);
        widgets::side_panel(Panel::right("sprite side"), room, (280.0 / room).min(0.5)).show(ui, |ui| self.side(ui));
        widgets::rest_of_tab(ui, |ui| self.show_canvas(ui));

        if !is_dragging {
            self.tab.canvas.drag = None;
            self.document.end();
            self.view.note_selection(self.document.done());
        }
    }

    fn sprite(&self) -> &Sprite {
        self.document.sprite()
    }

    /// The one on the canvas. A file may have none.
    fn frame(&self) -> Option<&SpriteFrame> {
        self.sprite().frames.get(self.view.frame)
    }

    /// Says under the canvas why something was not done, or what came of it.
    fn say(&mut self, words: impl ToString) {
        self.tab.canvas.remark = Some(words.to_string());
    }
}
