//! All the tabs together: what they remember, and which one is drawn.

mod orders;

use std::collections::BTreeMap;

use egui::Ui;
use lanthorn_core::problem::Problem;

use crate::crash::{self, Remedy};
use crate::{
    Command, DesignCommand, Page, Request, SandboxConsole, Seat, Shortcuts, Subject, Tab, assets, cache, camelot,
    changes, console, dark_ages, frame, game, intercept, lights, log, map, packets, pick, problems, rates, scripts,
    send, settings, sprite, timeline, ultima, welcome, widgets, world,
};

/// What every tab remembers between frames.
#[derive(Default)]
pub struct Panels {
    games: BTreeMap<Seat, game::GameTab>,
    /// The active seat's Game tab is to take the focus.
    game_wants_focus: bool,
    packets: packets::PacketsTab,
    rates: rates::RatesTab,
    send: send::SendTab,
    intercept: intercept::InterceptTab,
    world: world::WorldTab,
    timeline: timeline::TimelineTab,
    changes: changes::ChangesTab,
    pick: pick::PickTab,
    frame: frame::FrameTab,
    lights: lights::LightsTab,
    content: dark_ages::ContentTab,
    sandbox: dark_ages::SandboxTab,
    island: ultima::SandboxTab,
    vale: camelot::SandboxTab,
    sources: camelot::SourcesTab,
    dressing: dark_ages::DressingTab,
    prefabs: dark_ages::PrefabsTab,
    designer: dark_ages::DesignerTab,
    settings: settings::SettingsTab,
    assets: assets::AssetsTab,
    map: map::MapTab,
    sprite: sprite::SpriteTab,
    scripts: scripts::ScriptsTab,
    console: console::ConsoleTab,
    cache: cache::CacheTab,
    problems: problems::ProblemsTab,
    log: log::LogTab,
    /// The tabs that have panicked, until the user tries them again.
    crashes: BTreeMap<Tab, Problem>,
}

impl Panels {
    /// Fills `ui` with one tab. If that panics, the tab says so from then on, and everything else carries on.
    pub fn show(&mut self, ui: &mut Ui, page: Page, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        if let Some(problem) = self.crashes.get(&page.tab) {
            let Some(remedy) = crash::show(ui, page.tab, problem) else { return };
            subject.problems.retain(|listed| listed != problem);
            self.crashes.remove(&page.tab);
            if let Remedy::Reset = remedy {
                self.reset(page.tab);
            }
            ui.ctx().request_repaint();
        } else if let Err(problem) = crash::contain(ui, page.tab, |ui| self.draw(ui, page, subject, requests)) {
            crash::end_gestures(page.tab, subject);
            subject.problems.report(problem.clone());
            self.crashes.insert(page.tab, problem);
            ui.ctx().request_repaint();
        }
    }

    /// Forgets what `tab` remembers. Documents and connections are not the tabs', so they stay.
    fn reset(&mut self, tab: Tab) {
        match tab {
            Tab::Game => self.games.clear(),
            Tab::Packets => self.packets = Default::default(),
            Tab::Rates => self.rates = Default::default(),
            Tab::Send => self.send = Default::default(),
            Tab::Intercept => {
                self.intercept = Default::default();
                self.intercept.apply_again();
            }
            Tab::World => self.world = Default::default(),
            Tab::Timeline => self.timeline = Default::default(),
            Tab::Changes => self.changes = Default::default(),
            Tab::Pick => self.pick = Default::default(),
            Tab::Frame => self.frame = Default::default(),
            Tab::Lights => self.lights.reset(),
            Tab::Content => self.content = Default::default(),
            Tab::Sandbox => (self.sandbox, self.island, self.vale) = Default::default(),
            Tab::Sources => self.sources = Default::default(),
            Tab::Settings => self.settings = Default::default(),
            Tab::Assets => self.assets = Default::default(),
            Tab::DressingRoom => self.dressing = Default::default(),
            Tab::Map => self.map = Default::default(),
            Tab::Sprite => self.sprite = Default::default(),
            Tab::Prefabs => self.prefabs = Default::default(),
            Tab::Designer => self.designer = Default::default(),
            Tab::Scripts => self.scripts = Default::default(),
            Tab::Console => self.console = Default::default(),
            Tab::Cache => self.cache = Default::default(),
            Tab::Problems => self.problems = Default::default(),
            Tab::Log => self.log = Default::default(),
            Tab::Welcome => {}
        }
    }

    fn draw(&mut self, ui: &mut Ui, page: Page, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        match page.tab {
            tab if !subject.title.has(Command::Show(tab)) => {
                let advice = format!("{} has nothing of the kind.", subject.title.name());
                widgets::empty_state(ui, &format!("{} is for another game", tab.name()), &advice);
            }
            Tab::Game => {
                let Some(seat) = subject.seats.iter().find(|state| state.seat == page.seat) else { return };
                let game = self.games.entry(page.seat).or_default();
                let probes = (&mut self.pick, &mut self.frame);
                if seat.is_active {
                    self.sources.before_game(ui, subject);
                }
                let (picture, placement) = game.ui(ui, seat, &mut self.game_wants_focus, probes, subject, requests);
                if seat.is_active {
                    self.sources.over_game(ui, &picture, placement, subject, requests);
                    self.lights.over_game(ui, placement, subject);
                    self.prefabs.over_game(ui, placement, &self.designer, subject, requests);
                }
            }
            Tab::Packets => self.packets.ui(ui, subject, requests),
            Tab::Rates => self.rates.ui(ui, subject),
            Tab::Send => self.send.ui(ui, subject, requests),
            Tab::Intercept => self.intercept.ui(ui, subject),
            Tab::World => self.world.ui(ui, subject, requests),
            Tab::Timeline => self.timeline.ui(ui, subject, requests),
            Tab::Changes => self.changes.ui(ui, subject, requests),
            Tab::Pick => self.pick.ui(ui, &mut self.frame, subject, requests),
            Tab::Frame => self.frame.ui(ui, subject, requests),
            Tab::Lights => {
                let active = subject.seats.iter().find(|state| state.is_active);
                let pointer = active.and_then(|state| self.games.get(&state.seat)?.hovered());
                self.lights.ui(ui, subject, pointer, requests);
            }
            Tab::Sources => self.sources.ui(ui, subject, requests),
            Tab::Content => {
                self.content.ui(ui, subject, requests);
                self.map.focus.share_with(ui);
            }
            Tab::Sandbox => match subject.sandbox {
                Some(SandboxConsole::DarkAges(console)) => self.sandbox.ui(ui, console),
                Some(SandboxConsole::Ultima(console)) => self.island.ui(ui, console),
                Some(SandboxConsole::Camelot(console)) => self.vale.ui(ui, console),
                None => {
                    widgets::empty_state(ui, "Not on the sandbox", "These controls need the built-in server.");
                    let play = ui.vertical_centered(|ui| Command::PlaySandbox.button(ui)).inner;
                    requests.extend(play.clicked().then_some(Request::Run(Command::PlaySandbox)));
                }
            },
            Tab::DressingRoom => self.dressing.ui(ui, subject, requests),
            Tab::Prefabs => self.prefabs.ui(ui, subject, requests),
            Tab::Designer => self.designer.ui(ui, subject, requests),
            Tab::Settings => self.settings.ui(ui, subject, requests),
            Tab::Assets => self.assets.ui(ui, subject, requests),
            Tab::Map => self.map.ui(ui, subject, requests),
            Tab::Sprite => self.sprite.ui(ui, subject, requests),
            Tab::Console => self.console.ui(ui, subject, requests),
            Tab::Scripts => self.scripts.ui(ui, subject, requests),
            Tab::Cache => self.cache.ui(ui, subject, requests),
            Tab::Problems => self.problems.ui(ui, subject, requests),
            Tab::Log => self.log.ui(ui, subject, requests),
            Tab::Welcome => welcome::ui(ui, subject, requests),
        }
    }

    /// Does what has to be done whichever tabs are showing.
    pub fn end_frame(&mut self, ctx: &egui::Context, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        self.games.iter_mut().for_each(|(seat, game)| game.end_frame(*seat, requests));
        self.settings.end_frame();
        self.lights.end_frame(requests);
        self.pick.end_frame(ctx);
        self.frame.end_frame(ctx);
        self.map.focus.end_frame(ctx);
        self.sprite.focus.end_frame(ctx);
        self.designer.end_frame(ctx);
        self.sources.end_frame(ctx, subject);
        self.intercept.apply(subject);
        self.cache.sample(ctx.input(|input| input.time), subject.assets);
    }

    /// The command whose shortcut was just pressed, unless that key is the focused game's or is being bound.
    pub fn pressed_command(&self, ctx: &egui::Context, subject: &Subject<'_>) -> Option<Command> {
        let is_playing = self.games.values().any(game::GameTab::has_focus);
        let is_bound = |chord| settings::bound_to(chord, subject.scenes.tunables(), subject.preferences).is_some();
        let has_sprite_keys = self.sprite.focus.has_keys(ctx);
        let has_map_keys = self.map.focus.has_keys(ctx);
        let has_prefab_keys = self.designer.focus.has_keys(ctx);
        let shortcuts = Shortcuts::of(ctx);
        if !self.settings.is_listening()
            && let Some(command) = self.sources.pressed_command(ctx, subject)
        {
            return Some(command);
        }
        Command::pressed(ctx, |event| {
            self.settings.is_listening()
                || has_sprite_keys && sprite::command_of(&shortcuts, event).is_some()
                || has_map_keys && map::command_of(&shortcuts, event).is_some()
                || has_prefab_keys && DesignCommand::of(&shortcuts, event).is_some()
                || is_playing && game::chord_of(event).is_some_and(is_bound)
        })
    }
}
