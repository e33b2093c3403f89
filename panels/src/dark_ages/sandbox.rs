//! The Sandbox tab: a game master's hand on the built-in server.

use dark_ages_protocol::types::{LanternSize, Motion, RestPosition};
use dark_ages_sandbox::{Choice, Command, Console, EffectTarget, PlayerStatus, Sky, Status};
use egui::{ComboBox, DragValue, Slider, Ui};
use lanthorn_assets::catalogue::Item;
use lanthorn_core::geometry::Point;

use crate::sandbox_form::{self, SandboxForm};
use crate::widgets::{self, named, pick};

const GOLD_GIVEN: u32 = 1000;

pub(crate) struct SandboxTab {
    /// Places in the lists of choices.
    map: usize,
    creature: usize,
    item: usize,
    tile: Option<Point>,
    effect: u16,
    motion: Motion,
}

impl Default for SandboxTab {
    fn default() -> Self {
        Self { map: 0, creature: 0, item: 0, tile: None, effect: 1, motion: Motion::Wave }
    }
}

/// Offers to play the selected asset in the game, if it is an effect.
pub(crate) fn try_out(ui: &mut Ui, item: &Item, console: &Console) {
    if let Some(effect) = item.id.and_then(|id| id.try_into().ok()).filter(|_| item.key.path.contains("/efct"))
        && ui.button("Play on Character").on_hover_text("Have the sandbox play it on the player").clicked()
    {
        console.send(Command::PlayEffect { effect, on: EffectTarget::Player });
    }
}

impl SandboxTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, console: &Console) {
        let status = console.status();
        let Some(player) = &status.player else {
            return sandbox_form::show_nobody(ui);
        };
        SandboxForm::show(
            ui,
            |command| console.send(command),
            |form| {
                form.row("Map", |ui| self.teleport(ui, console, player));
                form.row("Time", |ui| time(ui, &status));
                form.row("Weather", |ui| weather(ui, player));
                form.row("Creature", |ui| self.spawn(ui, &console.choices().creatures, player));
                form.row("Item", |ui| self.give(ui, &console.choices().items));
                form.row("Effect", |ui| self.effect(ui));
                form.row("Motion", |ui| self.motion(ui));
                form.row("Player", |ui| conditions(ui, player));
                form.row("Pose", |ui| pose_and_lantern(ui, player));
            },
        );
    }

    fn teleport(&mut self, ui: &mut Ui, console: &Console, player: &PlayerStatus) -> Option<Command> {
        let choices = console.choices();
        let map = pick(ui, "Map to go to", &mut self.map, &choices.maps, |map| &map.name)?;
        let mut is_exact = self.tile.is_some();
        ui.checkbox(&mut is_exact, "At tile").on_hover_text("Otherwise, somewhere open");
        self.tile = is_exact.then(|| self.tile.unwrap_or(player.tile));
        if let Some(tile) = &mut self.tile {
            named(ui.add(DragValue::new(&mut tile.x).range(0..=map.size.width.saturating_sub(1))), "Tile x");
            named(ui.add(DragValue::new(&mut tile.y).range(0..=map.size.height.saturating_sub(1))), "Tile y");
        }
        ui.button("Teleport").clicked().then(|| Command::Teleport { map: map.key.clone(), tile: self.tile })
    }

    fn spawn(&mut self, ui: &mut Ui, creatures: &[Choice], player: &PlayerStatus) -> Option<Command> {
        let creature = pick(ui, "Creature to spawn", &mut self.creature, creatures, |creature| &creature.key)?;
        let spawn = ui.button("Spawn").on_hover_text("Put one beside the player").clicked();
        let (mut conditions, mut has_form) = (player.conditions, player.conditions.form.is_some());
        if ui.checkbox(&mut has_form, "Take its form").changed() {
            conditions.form = has_form.then_some(creature.sprite);
            return Some(Command::SetConditions(conditions));
        }
        spawn.then(|| Command::Spawn { creature: creature.key.clone() })
    }

    fn give(&mut self, ui: &mut Ui, items: &[Choice]) -> Option<Command> {
        let given = pick(ui, "Item to give", &mut self.item, items, |item| &item.name).and_then(|item| {
            let [give, use_now] = ["Give", "Wear or Use"].map(|label| ui.button(label).clicked());
            (give || use_now).then(|| Command::GiveItem { item: item.key.clone(), use_now })
        });
        ui.button(format!("Give {GOLD_GIVEN} Gold")).clicked().then_some(Command::GiveGold(GOLD_GIVEN)).or(given)
    }

    fn effect(&mut self, ui: &mut Ui) -> Option<Command> {
        named(ui.add(DragValue::new(&mut self.effect).range(1..=9999).speed(0.1)), "Effect number");
        let targets = [("On the Player", EffectTarget::Player), ("On the Tile Ahead", EffectTarget::TileAhead)];
        let clicked = targets.map(|(label, on)| ui.button(label).clicked().then_some(on));
        clicked.into_iter().flatten().next().map(|on| Command::PlayEffect { effect: self.effect, on })
    }

    fn motion(&mut self, ui: &mut Ui) -> Option<Command> {
        let mut is_picked = false;
        let list = ComboBox::from_id_salt("motion").selected_text(format!("{:?}", self.motion)).show_ui(ui, |ui| {
            for motion in Motion::ALL.into_iter().filter(|motion| *motion != Motion::None) {
                is_picked |= ui.selectable_value(&mut self.motion, motion, format!("{motion:?}")).clicked();
            }
        });
        named(list.response, "Motion to play");
        (ui.button("Perform").clicked() || is_picked).then_some(Command::PlayMotion(self.motion))
    }
}

fn time(ui: &mut Ui, status: &Status) -> Option<Command> {
    let (mut level, mut is_clock_running) = (status.light_level.number(), status.is_clock_running);
    let slider = named(ui.add(Slider::new(&mut level, 0..=11).show_value(false)), "Time of day");
    ui.monospace(format!("{:02}:00", 2 * u32::from(level)));
    let has_changed = slider.changed() | ui.checkbox(&mut is_clock_running, "Clock runs").changed();
    has_changed.then(|| Command::SetTime { light_level: level.into(), is_clock_running })
}

fn weather(ui: &mut Ui, player: &PlayerStatus) -> Option<Command> {
    let mut weather = player.weather;
    for sky in Sky::ALL {
        ui.selectable_value(&mut weather.sky, sky, format!("{sky:?}"));
    }
    ui.checkbox(&mut weather.has_snow_tiles, "Snow tiles");
    (weather != player.weather).then_some(Command::SetWeather(weather))
}

fn conditions(ui: &mut Ui, player: &PlayerStatus) -> Option<Command> {
    let mut conditions = player.conditions;
    ui.checkbox(&mut conditions.is_blind, "Blind");
    ui.checkbox(&mut conditions.is_transparent, "Transparent");
    ui.checkbox(&mut conditions.is_ghost, "Ghost");
    let heal = ui.button("Heal").on_hover_text("Restore health and mana, and end every spell").clicked();
    heal.then_some(Command::Heal).or((conditions != player.conditions).then_some(Command::SetConditions(conditions)))
}

fn pose_and_lantern(ui: &mut Ui, player: &PlayerStatus) -> Option<Command> {
    use {LanternSize as Lantern, RestPosition as Rest};
    let mut conditions = player.conditions;
    let rests =
        [(Rest::None, "Standing"), (Rest::Kneel, "Kneeling"), (Rest::Lay, "Lying"), (Rest::Sprawl, "Sprawling")];
    widgets::choice(ui, "Resting pose", &mut conditions.rest, &rests);
    let lanterns = [(Lantern::None, "Own light"), (Lantern::Small, "Small lantern"), (Lantern::Large, "Large lantern")];
    widgets::choice(ui, "Lantern", &mut conditions.lantern, &lanterns);
    (conditions != player.conditions).then_some(Command::SetConditions(conditions))
}
