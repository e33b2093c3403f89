//! The tabs of the workbench. They read a [`Subject`] and return [`Request`]s, and only those in a
//! game's own folder know a game.

mod assets;
mod cache;
mod camelot;
mod changes;
mod command;
mod console;
mod crash;
mod dark_ages;
mod editor;
mod focus;
mod frame;
mod game;
mod hex;
mod intercept;
mod lights;
mod link;
mod log;
mod lore;
mod map;
mod packets;
mod palette;
mod pick;
mod problems;
mod rates;
mod scripts;
mod seat;
mod send;
mod settings;
mod shortcuts;
mod sprite;
mod subject;
mod suggestions;
mod tab;
pub mod theme;
mod thumbnails;
mod timeline;
mod title;
mod ultima;
mod welcome;
pub mod widgets;
mod world;

use std::collections::BTreeMap;
use std::time::Duration;

use egui::Ui;
use lanthorn_core::problem::Problem;

pub use self::assets::Comparison;
pub use self::camelot::{OpenZone, ZoneCommand, ZoneTool};
pub use self::command::{Command, Preset};
use self::crash::Remedy;
pub use self::dark_ages::{DesignCommand, DressingCommand, OpenPrefabs, PrefabSpot, unsaved_content};
pub use self::frame::Probe;
pub use self::game::{PainterKind, Scale, Screen};
pub use self::link::{History, Link};
pub use self::log::{Log, LogLevel};
pub use self::lore::{CutView, IdField};
pub use self::map::{Draft, Flaw, MapCommand, MapNews, MapRequest, OpenMaps, map_name};
pub use self::packets::SavedFilter;
pub use self::palette::{Offers, Palette, Verdict};
pub use self::scripts::{RunStatus, ScriptCommand, ScriptFile, ScriptRequest, ScriptRun, Scripts};
pub use self::seat::{Roster, Seat, SeatState};
pub use self::settings::volumes;
pub use self::shortcuts::{Shortcut, Shortcuts};
pub use self::sprite::{ImportChoices, OpenSprites, SpriteCommand, SpriteRequest};
pub use self::subject::{Activity, Edit, FileRequest, Pictures, Request, SandboxConsole, Subject};
pub use self::tab::{Page, Tab};
pub use self::timeline::Timeline;
pub use self::title::Title;
pub use self::welcome::Recent;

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
            Tab::Content => self.content.ui(ui, subject, requests),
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

    /// Leaves nothing held in any game. A hidden window shows no tabs, so they cannot notice by themselves.
    pub fn let_go(&mut self, requests: &mut Vec<Request>) {
        self.games.iter_mut().for_each(|(seat, game)| game.let_go(*seat, requests));
    }

    /// Has the Intercept tab's rules apply to a client that has just been added.
    pub fn greet_client(&mut self) {
        self.intercept.apply_again();
    }

    /// Makes the tab of `link` show its target.
    pub fn go_to(&mut self, link: Link) {
        match link {
            Link::Packet(index) => self.packets.reveal(index),
            Link::Packets(filter) => self.packets.list_only(filter),
            Link::Draft(index) => self.send.start_from(index),
            Link::State(path) => self.world.reveal(path),
            Link::History(path) => self.changes.trace(path),
            Link::Pixel(point) => self.pick.pick(point),
            Link::Asset(key) => self.assets.reveal(key),
            Link::TryOn(key) => self.dressing.try_on(key),
            Link::Prefab(path, spot) => self.designer.reveal(path, spot),
            Link::Cache(text) => self.cache.search(text),
        }
    }

    /// Forgets what was about another journal. Filters and rules stay.
    pub fn change_journal(&mut self) {
        self.packets.change_journal();
        self.frame.reset();
        self.rates = rates::RatesTab::default();
        self.world.reread();
        self.send.change_journal();
        self.timeline.change_journal();
        self.changes.reread();
        self.intercept.change_journal();
    }

    /// Forgets what was about another game, which is all but what the Game tabs hold.
    pub fn change_game(&mut self) {
        *self = Self { games: std::mem::take(&mut self.games), ..Self::default() };
    }

    /// Reads the journal's packets again, since some have been replaced.
    pub fn reread_journal(&mut self) {
        self.packets.reread();
        self.frame.reset();
        self.timeline.reread();
        self.changes.reread();
        self.world.reread();
        self.rates = rates::RatesTab::default();
    }

    /// Runs a command of the Pick or the Frame tab, which has to be showing from the next frame on.
    pub fn probe(&mut self, probe: Probe) {
        match probe {
            Probe::Pick => self.pick.toggle_mode(),
            Probe::PreviousDraw => self.frame.step(-1),
            Probe::NextDraw => self.frame.step(1),
            Probe::Overdraw => self.frame.toggle_overdraw(),
            Probe::Reset => self.frame.reset(),
        }
    }

    /// Whether the Frame tab has changed the game's picture.
    pub fn is_altering_frame(&self) -> bool {
        self.frame.is_altering()
    }

    /// Tells the Frame tab how long this frame's world took, and the whole of the frame before.
    pub fn time_frame(&mut self, world: Duration, last_whole: Duration, screen: Option<&Screen>) {
        self.frame.timings.begin_frame(world, screen.map(Screen::take_paint_time).unwrap_or_default(), last_whole);
    }

    /// Whether the Lights tab has changed how the game is lit.
    pub fn is_trying_light(&self) -> bool {
        self.lights.is_trying()
    }

    /// Lights the game at this level, or at the server's again.
    pub fn try_light_level(&mut self, level: Option<u8>) {
        self.lights.try_level(level);
    }

    /// Lights the game as its server has it again.
    pub fn reset_light(&mut self) {
        self.lights.reset();
    }

    /// Has the Settings tab list the workbench's shortcuts.
    pub fn show_shortcuts(&mut self) {
        self.settings.show_shortcuts();
    }

    /// Has the Scripts tab ask for the name of a new script.
    pub fn ask_for_script_name(&mut self) {
        self.game_wants_focus = false;
        self.scripts.ask_for_name();
    }

    /// Gives the Designer the keyboard.
    pub fn focus_designer(&mut self) {
        self.game_wants_focus = false;
        self.designer.focus.take();
    }

    /// Runs a command that needs nothing outside the Designer, when that is next shown.
    pub fn run_in_designer(&mut self, command: DesignCommand) {
        self.designer.run(command);
    }

    /// Has the next click on the game open a control in the Designer, or no longer.
    pub fn pick_control(&mut self) {
        self.prefabs.toggle_picking();
    }

    /// Gives the Sprite tab the keyboard.
    pub fn focus_sprite(&mut self) {
        self.game_wants_focus = false;
        self.sprite.focus.take();
    }

    /// Runs a command that needs nothing outside the Sprite tab, when that is next shown.
    pub fn run_in_sprite(&mut self, command: SpriteCommand) {
        self.sprite.run(command);
    }

    /// Gives the Map tab the keyboard.
    pub fn focus_map(&mut self) {
        self.game_wants_focus = false;
        self.map.focus.take();
    }

    /// Gives it to the game, unless a map is being edited.
    pub fn offer_focus_to_game(&mut self) {
        self.game_wants_focus |=
            !self.designer.focus.is_held() && !self.sprite.focus.is_held() && !self.map.focus.is_held();
    }

    /// Runs a command that needs nothing outside the Map tab, when that is next shown.
    pub fn run_in_map(&mut self, command: MapCommand) {
        self.map.run(command);
    }

    /// Runs a command of the Dressing room, when that is next shown.
    pub fn run_in_dressing_room(&mut self, command: DressingCommand) {
        self.dressing.run(command);
    }

    /// Whether a command of the Zone menu has anything to work on.
    pub fn can_in_zone(&self, command: ZoneCommand, subject: &Subject<'_>) -> bool {
        self.sources.can(command, subject)
    }

    /// Runs any command of the Zone menu but Save.
    pub fn run_in_zone(&mut self, command: ZoneCommand, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        self.sources.run(command, subject, requests);
    }

    /// Tells the Map tab something, when it is next shown.
    pub fn tell_map(&mut self, news: MapNews) {
        self.map.tell(news);
    }

    /// The tile of the map in front that is under the pointer, or else in the middle of the view.
    pub fn map_aim(&self) -> lanthorn_core::geometry::Point {
        self.map.aim()
    }

    /// Gives the active Game tab the keyboard, as soon as there is something to play.
    pub fn focus_game(&mut self) {
        self.game_wants_focus = true;
    }
}
