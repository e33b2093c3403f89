//! The Map tab: the open maps, each on a canvas with tools. It knows a game only through [`lanthorn_edit::MapGame`].

mod bars;
mod canvas;
mod command;
mod draft;
mod editing;
mod extension;
mod focus;
mod hand;
mod light;
mod minimap;
mod open;
mod overlays;
mod pages;
mod picker;
mod pointer;
mod relief;
mod stamps;
mod tool;
mod viewport;

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::{Panel, Ui};
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_edit::{FarView, LayerSet, MapDocument, Selection};

pub use self::command::MapCommand;
pub use self::draft::{Draft, Flaw};
pub(crate) use self::extension::{Bench, Extension, ExtraTool, Pointer};
pub(crate) use self::focus::command_of;
use self::hand::Hand;
pub use self::open::{MapNews, MapRequest, OpenMaps, map_name};
use self::overlays::{Findings, Overlays};
use self::pages::{Page, Search};
use self::viewport::Camera;
pub(crate) use self::viewport::Viewport;
use crate::focus::Focus;
use crate::{Command, Request, Subject, widgets};

/// What is remembered of one open map, apart from the map itself.
#[derive(Default)]
struct Sheet {
    /// Without one, the map is fitted to the canvas.
    camera: Option<Camera>,
    selection: Selection,
    hidden: LayerSet,
    far: FarView,
    minimap: minimap::Minimap,
    findings: Findings,
}

pub(crate) struct MapTab {
    sheets: BTreeMap<PathBuf, Sheet>,
    hand: Hand,
    overlays: Overlays,
    page: Page,
    picker: picker::Picker,
    stamps: stamps::Shelf,
    search: Search,
    extensions: Vec<Box<dyn Extension>>,
    /// The places of the extensions that apply to the map in front.
    applying: Vec<usize>,
    pub focus: Focus,
    canvas: canvas::Canvas,
    /// These wait for the tab to be shown.
    commands: Vec<MapCommand>,
    news: Vec<MapNews>,
}

impl Default for MapTab {
    fn default() -> Self {
        Self {
            sheets: BTreeMap::new(),
            hand: Hand::default(),
            overlays: Overlays::default(),
            page: Page::Tiles,
            picker: picker::Picker::default(),
            stamps: stamps::Shelf::default(),
            search: Search::default(),
            extensions: extension::extensions(),
            applying: Vec::new(),
            focus: Focus::new("map canvas"),
            canvas: canvas::Canvas::default(),
            commands: Vec::new(),
            news: Vec::new(),
        }
    }
}

impl MapTab {
    pub(crate) fn run(&mut self, command: MapCommand) {
        self.commands.push(command);
    }

    pub(crate) fn tell(&mut self, news: MapNews) {
        self.news.push(news);
    }

    /// The tile under the pointer, or else the one in the middle of the canvas.
    pub(crate) fn aim(&self) -> Point {
        self.canvas.hovered.unwrap_or(self.canvas.middle)
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let maps = subject.maps;
        self.focus.follow(ui);
        self.forget_closed(maps);
        let Some(path) = maps.with_front(|document| document.path().to_owned()) else {
            self.take_keys(ui, requests);
            return invite(ui, requests);
        };
        let place = maps.front.get();
        bars::map_tabs(ui, maps, requests);
        // Extensions read the other maps while they edit this one.
        maps.with_lifted(place, |document| {
            let mut sheet = self.sheets.remove(&path).unwrap_or_else(|| {
                // An empty map shows nothing else.
                let corner = Rect::new(0, 0, 256, 256).intersection(document.map().size().into());
                self.overlays.has_grid |= corner.points().all(|at| document.map().tile(0, at) == 0);
                Sheet::default()
            });
            self.edit(ui, &mut sheet, document, subject, requests);
            self.sheets.insert(path, sheet);
        });
    }

    fn edit(
        &mut self,
        ui: &mut Ui,
        sheet: &mut Sheet,
        document: &mut MapDocument,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        self.applying =
            (0..self.extensions.len()).filter(|at| self.extensions[*at].applies(document, subject)).collect();
        if self.hand.extra.is_some_and(|name| self.owner_of(name).is_none()) {
            self.hand.extra = None;
        }
        let revision = document.revision();
        self.take_keys(ui, requests);
        std::mem::take(&mut self.news).into_iter().for_each(|news| self.hear(news, sheet, document));
        std::mem::take(&mut self.commands).into_iter().for_each(|it| self.obey(ui, it, sheet, document));

        let mut bench = Bench { document, subject, requests, tool: self.hand.extra };
        self.tool_bar(ui, &mut bench);
        let plain = egui::Frame::new().inner_margin(egui::Margin { top: 3, ..egui::Margin::ZERO });
        Panel::bottom("map status").frame(plain).show(ui, |ui| self.status_line(ui, sheet, bench.document));
        let room = ui.available_width().max(1.0);
        let side = widgets::side_panel(Panel::right("map side"), room, (310.0 / room).min(0.5));
        side.show(ui, |ui| self.side(ui, sheet, &mut bench));
        widgets::rest_of_tab(ui, |ui| self.show_canvas(ui, sheet, &mut bench));
        if bench.document.revision() != revision {
            ui.ctx().request_repaint();
        }
    }

    /// Lets an extension work, and takes up any tool that it chooses.
    fn with_extension(
        &mut self,
        at: usize,
        bench: &mut Bench<'_>,
        work: impl FnOnce(&mut dyn Extension, &mut Bench<'_>),
    ) {
        bench.tool = self.hand.extra;
        work(self.extensions[at].as_mut(), bench);
        self.hand.extra = bench.tool;
    }

    fn extra_tools(&self) -> Vec<&'static ExtraTool> {
        self.applying.iter().flat_map(|at| self.extensions[*at].tools()).collect()
    }

    fn owner_of(&self, tool: &str) -> Option<usize> {
        self.applying.iter().copied().find(|at| self.extensions[*at].tools().iter().any(|it| it.name == tool))
    }

    fn choose_extra(&mut self, tool: &'static str) {
        self.hand.extra = Some(tool);
        self.page = self.owner_of(tool).map_or(self.page, Page::Extension);
    }

    /// A map that was saved under another name keeps its view.
    fn forget_closed(&mut self, maps: &OpenMaps) {
        let closed: Vec<_> = self.sheets.extract_if(.., |path, _| maps.place_of(path).is_none()).collect();
        let front = maps.with_front(|document| (document.path().to_owned(), document.done() > 0));
        if let (Ok([(_, sheet)]), Some((path, true))) = (<[_; 1]>::try_from(closed), front) {
            self.sheets.entry(path).or_insert(sheet);
        }
    }
}

fn invite(ui: &mut Ui, requests: &mut Vec<Request>) {
    widgets::empty_state(ui, "No map is open", "Build a place here, then walk in it before it is even saved.");
    ui.add_space(6.0);
    ui.vertical_centered(|ui| {
        for command in [MapCommand::OpenPlayed, MapCommand::Open, MapCommand::New].map(Command::Map) {
            requests.extend(command.button(ui).clicked().then_some(Request::Run(command)));
        }
    });
}
