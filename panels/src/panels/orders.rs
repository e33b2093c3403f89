//! What the window tells the tabs, and asks of them, between frames.

use std::time::Duration;

use super::Panels;
use crate::{
    DesignCommand, DressingCommand, Link, MapCommand, MapNews, Probe, Request, Screen, SpriteCommand, Subject,
    ZoneCommand, rates,
};

impl Panels {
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
