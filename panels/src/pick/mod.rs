//! The Pick tab: everything that is drawn at one pixel, and where each part comes from.

mod details;
mod marker;
mod steps;

use egui::{Color32, Event, Key, Modifiers, PointerButton, Response, Sense, StrokeKind, Ui, Vec2};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Point;
use lanthorn_core::scene::{PassKind, Scene};
use lanthorn_paint::{DrawId, PixelHistory};

pub(crate) use self::details::{Details, art_name};
use self::marker::Magnifier;
use crate::frame::{FrameTab, Handle, Probe, Shot};
use crate::theme::{Colors, icon};
use crate::widgets::{self, mono};
use crate::{Command, Link, Request, Subject, Tab};

const NUDGES: [(Key, Point); 4] = [
    (Key::ArrowLeft, Point::new(-1, 0)),
    (Key::ArrowRight, Point::new(1, 0)),
    (Key::ArrowUp, Point::new(0, -1)),
    (Key::ArrowDown, Point::new(0, 1)),
];

#[derive(Default)]
pub(crate) struct PickTab {
    point: Option<Point>,
    /// Whether a plain click on the picture picks.
    is_armed: bool,
    /// Where such a click would.
    aim: Option<Point>,
    /// Of the aim, or else of the point.
    magnified: Option<Magnifier>,
    selected: Option<Handle>,
    lists_clear_texels: bool,
    details: Details,
    wants_arrows: bool,
    is_shown: bool,
    was_shown: bool,
}

/// Whether `event` picks even outside the pick mode, so that the game must not get it.
pub(crate) fn is_pick_click(event: &Event) -> bool {
    matches!(event, Event::PointerButton { button: PointerButton::Primary, pressed: true, modifiers, .. } if modifiers.alt)
}

impl PickTab {
    pub(crate) fn toggle_mode(&mut self) {
        self.is_armed ^= true;
    }

    pub(crate) fn pick(&mut self, point: Point) {
        self.selected = self.selected.filter(|_| self.point == Some(point));
        (self.point, self.wants_arrows) = (Some(point), true);
    }

    pub(crate) fn end_frame(&mut self, ctx: &egui::Context) {
        let is_shown = std::mem::take(&mut self.is_shown);
        if std::mem::replace(&mut self.was_shown, is_shown) != is_shown {
            ctx.request_repaint();
        }
        self.is_armed &= is_shown;
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, frame: &mut FrameTab, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        self.is_shown = true;
        let shot = self.point.or(self.aim).and_then(|_| frame.shot(subject));
        let magnify = |point| shot.as_ref().map(|shot| Magnifier::of(&shot.scene, frame.cut(), point));
        let (at_point, at_aim) = (self.point.and_then(magnify), self.aim.and_then(magnify));
        let magnified = at_aim.or_else(|| at_point.clone());
        if std::mem::replace(&mut self.magnified, magnified) != self.magnified {
            ui.ctx().request_repaint();
        }
        let history = shot.as_ref().zip(self.point).and_then(|(it, at)| PixelHistory::of(&it.scene, frame.cut(), at));
        let (Some(shot), Some(history), Some(magnifier)) = (shot, history, at_point) else {
            widgets::toolbar(ui, |ui| self.mode_button(ui, requests));
            let advice = "Alt+click the game's picture, or switch on Pick Pixels and click it.";
            return widgets::empty_state(ui, "No pixel picked", advice);
        };

        let chosen = self.selected.and_then(|handle| handle.find(&shot.scene));
        let chosen = chosen.filter(|draw| history.steps.iter().any(|step| step.draw == *draw));
        let selected = chosen.or_else(|| base_of(&history, &shot.scene));
        widgets::toolbar(ui, |ui| {
            self.nudge(ui, &magnifier, &shot);
            ui.vertical(|ui| {
                ui.horizontal(|ui| {
                    self.mode_button(ui, requests);
                    let show = ui.add_enabled(selected.is_some(), egui::Button::new("Show in Frame"));
                    let show = show.on_hover_text("Select this draw in the Frame tab");
                    if let Some(draw) = selected.filter(|_| show.clicked()) {
                        frame.reveal(Handle::of(&shot.scene, draw));
                        requests.push(Request::Run(Command::Show(Tab::Frame)));
                    }
                    if widgets::from_right(ui, |ui| widgets::icon_button(ui, icon::CLEAR, "Forget the pixel")).clicked()
                    {
                        self.point = None;
                    }
                });
                self.summary(ui, magnifier.centre, &history);
            });
        });
        let here = Link::Pixel(magnifier.centre);
        if let Some(draw) = selected {
            Details::panel(ui, |ui| self.details.ui(ui, &shot, draw, subject, Some(&here), requests));
        }
        let list = steps::List { shot: &shot, subject, here: &here, selected, reveals: self.wants_arrows };
        let clicked = widgets::rest_of_tab(ui, |ui| list.ui(ui, &history, self.lists_clear_texels, requests));
        self.selected = clicked.map(|draw| Handle::of(&shot.scene, draw)).or(self.selected);
    }

    fn mode_button(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let (label, tooltip, _) = Probe::Pick.entry();
        let button = ui.add(egui::Button::new(format!("{} {label}", icon::PICK)).selected(self.is_armed));
        requests.extend(button.on_hover_text(tooltip).clicked().then(|| Probe::Pick.request()));
    }

    fn summary(&mut self, ui: &mut Ui, point: Point, history: &PixelHistory) {
        let colors = Colors::of(ui);
        ui.horizontal(|ui| {
            ui.label(mono(format!("{}, {}", point.x, point.y), colors.strong));
            swatch(ui, history.color);
            ui.label(mono(hex(history.color), colors.number));
        });
        let clear = history.steps.iter().filter(|step| steps::is_clear(step)).count();
        let words = format!("List {} clear here", widgets::counted(clear, "draw"));
        ui.checkbox(&mut self.lists_clear_texels, words).on_hover_text("Their frames reach over the pixel, no more");
    }

    /// The magnifier, in which a click or the arrow keys move the pixel.
    fn nudge(&mut self, ui: &mut Ui, magnifier: &Magnifier, shot: &Shot) {
        let (rect, response) = ui.allocate_exact_size(Magnifier::SIZE, Sense::click());
        let response = widgets::named(response, "Magnifier").on_hover_text("Click, or use the arrow keys, to move");
        let clicked = response.interact_pointer_pos().filter(|_| response.clicked());
        let mut point = clicked.map_or(magnifier.centre, |at| magnifier.point_at(rect, at));
        // The press that picks would take the focus away again.
        let is_released = !ui.input(|input| input.pointer.any_down() || input.pointer.any_released());
        if self.wants_arrows {
            ui.ctx().request_repaint();
        }
        if clicked.is_some() || is_released && std::mem::take(&mut self.wants_arrows) {
            response.request_focus();
        }
        if response.has_focus() {
            let arrows = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
            for (key, step) in NUDGES {
                let presses = ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
                point = (0..presses).fold(point, |point, _| point + step);
            }
        }
        if point != magnifier.centre && shot.scene.size.index_of(point).is_some() {
            self.point = Some(point);
            ui.ctx().request_repaint();
        }
        let colors = Colors::of(ui);
        magnifier.paint(ui.painter(), rect, if response.has_focus() { colors.accent } else { colors.line });
    }
}

/// The lowest quad that shows, which is the one that gives the pixel its colour before light and glows.
fn base_of(history: &PixelHistory, scene: &Scene) -> Option<DrawId> {
    let is_light = |draw: DrawId| matches!(scene.passes[draw.pass].kind, PassKind::Shade { .. });
    let mut shown = history.steps.iter().filter(|step| step.hidden.is_none()).map(|step| step.draw);
    shown.clone().rfind(|draw| !is_light(*draw)).or_else(|| shown.next())
}

pub(crate) fn color32(Rgba { r, g, b, a }: Rgba) -> Color32 {
    Color32::from_rgba_unmultiplied(r, g, b, a)
}

pub(crate) fn hex(Rgba { r, g, b, a }: Rgba) -> String {
    if a == u8::MAX { format!("#{r:02x}{g:02x}{b:02x}") } else { format!("#{r:02x}{g:02x}{b:02x}{a:02x}") }
}

/// A small square of `color`, over a check where it is not opaque.
pub(crate) fn swatch(ui: &mut Ui, color: Rgba) -> Response {
    let ((rect, response), colors) = (ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover()), Colors::of(ui));
    for corner in [rect.left_top(), rect.right_bottom()] {
        ui.painter().rect_filled(egui::Rect::from_two_pos(corner, rect.center()), 0.0, colors.line);
    }
    ui.painter().rect(rect, 0.0, color32(color), (1.0, colors.line), StrokeKind::Inside);
    response
}
