//! What the mouse and the keys do on the picture: the camera, picking, and the tools.

use camelot::client::edit::{self, Brush};
use camelot::client::{FixtureKey, Picked, TILE_UNITS};
use camelot::formats::fixtures::Fixture;
use camelot::place::RegionPoint;
use egui::{CursorIcon, Event, Key, PointerButton, Pos2, Response, Ui};
use glam::{Vec2, Vec3};

use super::fixtures::moved;
use super::sources::Stage;
use super::{SourcesTab, ZoneTool};
use crate::game::Placement;
use crate::{Command, Request, Subject, Tab};

const RADIANS_A_POINT: f32 = 0.005;
const POINTS_A_NOTCH: f32 = 40.0;
/// In metres a second. Shift makes it four times that.
const FLYING_SPEED: f32 = 22.0;
/// To the right, upwards and ahead.
const FLIGHT_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::Z),
    (Key::S, Vec3::NEG_Z),
    (Key::D, Vec3::X),
    (Key::A, Vec3::NEG_X),
    (Key::E, Vec3::Y),
    (Key::Q, Vec3::NEG_Y),
];

/// What a drag holds.
pub(super) enum Grip {
    /// The fixture as it was, where the drag began, and the ground that was under the pointer then.
    Fixture(FixtureKey, Fixture, Pos2, Option<RegionPoint>),
    /// Where the brush was last.
    Brush(RegionPoint),
}

impl Stage<'_> {
    pub(super) fn ground_under(self, placement: Placement, position: Pos2) -> Option<RegionPoint> {
        self.scenes.ground_at(self.subject.world, self.view, pixel_at(placement, position)?)
    }

    fn pick(self, placement: Placement, position: Pos2) -> Option<Picked> {
        self.scenes.pick(self.subject.world, self.view, pixel_at(placement, position)?)
    }
}

fn pixel_at(placement: Placement, position: Pos2) -> Option<Vec2> {
    placement.scene_point(position).map(|it| Vec2::new(it.x as f32, it.y as f32) + 0.5)
}

impl SourcesTab {
    /// Takes the keys that fly the free camera, so that they do not move the player too.
    pub(crate) fn before_game(&mut self, ui: &Ui, subject: &Subject<'_>) {
        let listens = self.listens(ui.ctx(), subject) == Some(true);
        let Some(stage) = Stage::of(subject).filter(|stage| listens && stage.is_flying()) else { return };
        let flight = ui.input_mut(|input| {
            let is_ours = |key: &Key| FLIGHT_KEYS.iter().any(|(own, _)| own == key);
            let is_held = |key| !input.modifiers.command && (input.key_down(key) || input.key_pressed(key));
            let way: Vec3 = FLIGHT_KEYS.iter().filter(|(key, _)| is_held(*key)).map(|(_, way)| *way).sum();
            input.events.retain(|event| !matches!(event, Event::Key { key, pressed: true, .. } if is_ours(key)));
            way * FLYING_SPEED * input.stable_dt.min(0.25) * if input.modifiers.shift { 4.0 } else { 1.0 }
        });
        if flight != Vec3::ZERO {
            stage.scenes.survey().viewpoint.fly(flight);
            ui.ctx().request_repaint();
        }
    }

    pub(crate) fn over_game(
        &mut self,
        ui: &Ui,
        picture: &Response,
        placement: Placement,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        let Some(stage) = Stage::of(subject) else { return };
        self.has_keys = picture.has_focus() || picture.hovered();
        self.steer_camera(ui, picture, stage);
        if let Some(at) = picture.interact_pointer_pos() {
            self.use_tool(ui, picture, (placement, at), stage, requests);
        }
        if picture.hovered() && self.tool != ZoneTool::Pick {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        self.mark(ui, picture, placement, stage);
    }

    fn steer_camera(&self, ui: &Ui, picture: &Response, stage: Stage<'_>) {
        let looks = picture.dragged_by(PointerButton::Secondary) || picture.dragged() && self.tool == ZoneTool::Pick;
        let drag = if looks { picture.drag_delta() } else { egui::Vec2::ZERO };
        let wheel = if picture.hovered() { ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        if drag != egui::Vec2::ZERO || wheel != 0.0 {
            let viewpoint = &mut stage.scenes.survey().viewpoint;
            viewpoint.look(Vec2::new(drag.x, drag.y) * RADIANS_A_POINT);
            viewpoint.zoom(wheel / POINTS_A_NOTCH);
            ui.ctx().request_repaint();
        }
    }

    fn use_tool(
        &mut self,
        ui: &Ui,
        picture: &Response,
        (placement, at): (Placement, Pos2),
        stage: Stage<'_>,
        requests: &mut Vec<Request>,
    ) {
        let (shift, start) = ui.input(|input| (input.modifiers.shift, input.pointer.press_origin().unwrap_or(at)));
        let ground = stage.ground_under(placement, at);
        match self.tool {
            ZoneTool::Grass if picture.clicked() || picture.dragged_by(PointerButton::Primary) => {
                let Some(to) = ground else { return };
                let from = match self.grip.replace(Grip::Brush(to)) {
                    Some(Grip::Brush(last)) => last,
                    _ => stage.ground_under(placement, start).unwrap_or(to),
                };
                let brush = Brush { density: if shift { 0 } else { self.brush.density }, ..self.brush };
                self.apply(stage, "Paint grass", edit::paint(stage.subject.assets, &stage.land(), [from, to], brush));
            }
            ZoneTool::Place if picture.clicked() => {
                if let Some(at) = ground
                    .filter(|_| !self.model.is_empty())
                    .map(|it| RegionPoint::over(it.on_map().round(), it.z.round()))
                {
                    self.add(
                        stage,
                        "Place fixture",
                        &Fixture { model: self.model.clone(), at, angle: 0.0, scale: 1.0 },
                    );
                }
            }
            ZoneTool::Pick if picture.double_clicked() => {
                let tile = ground.filter(|_| !stage.subject.is_capture).map(|it| (it.on_map() / TILE_UNITS).floor());
                requests.extend(tile.map(|tile| Request::Console(format!("goto {} {}", tile.x, tile.y))));
            }
            _ if picture.clicked() => {
                (self.picked, self.goes_to_picked) = (stage.pick(placement, at), true);
                // A click that only gives the game the keyboard is not to rearrange the window.
                let is_asked_for = ui.input(|input| input.modifiers.alt);
                requests.extend((is_asked_for && !self.was_shown).then_some(Request::Run(Command::Show(Tab::Sources))));
            }
            ZoneTool::Move | ZoneTool::Turn | ZoneTool::Scale if picture.dragged_by(PointerButton::Primary) => {
                if picture.drag_started() {
                    self.take_hold(stage, placement, start);
                }
                self.drag(stage, (at, ground), shift);
            }
            _ => return,
        }
        ui.ctx().request_repaint();
    }

    /// Of the fixture under the pointer, or else of the one that is picked.
    fn take_hold(&mut self, stage: Stage<'_>, placement: Placement, start: Pos2) {
        self.picked = stage.pick(placement, start).filter(|it| matches!(it, Picked::Fixture(_))).or(self.picked.take());
        let Some(Picked::Fixture(key)) = self.picked.clone() else { return };
        self.grip = stage.fixture(&key).map(|it| Grip::Fixture(key, it, start, stage.ground_under(placement, start)));
    }

    fn drag(&mut self, stage: Stage<'_>, (at, ground): (Pos2, Option<RegionPoint>), shift: bool) {
        let Some(Grip::Fixture(key, old, start, first_ground)) = &self.grip else { return };
        let (name, new) = match (self.tool, first_ground.zip(ground)) {
            (ZoneTool::Turn, _) => {
                let grain = if shift { 15.0 } else { 1.0 };
                let angle = (((old.angle - (at.x - start.x) * 0.75) / grain).round() * grain).rem_euclid(360.0);
                ("Turn fixture", Fixture { angle: angle + 0.0, ..old.clone() })
            }
            (ZoneTool::Scale, _) => {
                let scale = (old.scale * ((start.y - at.y) / 150.0).exp2()).clamp(0.05, 100.0);
                ("Scale fixture", Fixture { scale: (scale * 100.0).round() / 100.0, ..old.clone() })
            }
            (_, Some((first, now))) => {
                let to = RegionPoint::over(old.at.on_map() + now.on_map() - first.on_map(), 0.0);
                ("Move fixture", moved(&stage.land(), old, to))
            }
            (_, None) => return,
        };
        self.change(stage, name, &key.clone(), &new);
    }
}
