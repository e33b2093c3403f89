mod input;
mod keys;
mod notice;
mod rewound;
mod route;
mod scale;
mod screen;

use egui::output::IMEOutput;
use egui::{CursorIcon, Event, EventFilter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo};
use lanthorn_core::game::View;
use lanthorn_core::geometry::Point;
use lanthorn_core::input::Input;
use lanthorn_core::scene::{Origin, Scene};

use self::input::{Hands, Surface};
pub(crate) use self::keys::chord_of;
pub(crate) use self::route::RouteMarks;
pub(crate) use self::scale::Placement;
pub use self::scale::Scale;
pub use self::screen::{PainterKind, Screen};
use crate::frame::FrameTab;
use crate::pick::{self, PickTab};
use crate::theme::Colors;
use crate::{Activity, Command, Request, Roster, Seat, SeatState, Subject, Tab};

/// Keys that egui would otherwise use to move the focus away.
pub(crate) const KEEP_EVERY_KEY: EventFilter =
    EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape: true };
/// The width of the frame that marks the focused one of several clients. It stands clear of the art, to be seen.
const FRAME: f32 = 3.0;
/// What a game that draws its own cursor calls it.
const CURSOR: Origin = Origin::Control("cursor");

/// One client's picture. It gets input only while it has the focus.
#[derive(Default)]
pub(crate) struct GameTab {
    /// Set while it has the focus.
    hands: Option<Hands>,
    /// Where the game takes the pointer to be.
    pointer: Option<Point>,
    /// The pixel under the pointer, even where a handle of an inspector covers it.
    hovered: Option<Point>,
    is_shown: bool,
    takes_input: bool,
}

impl GameTab {
    /// Returns the picture and where it is. It takes the focus if that is wanted and nothing is being typed elsewhere.
    pub(crate) fn ui(
        &mut self,
        ui: &mut Ui,
        seat: &SeatState,
        wants_focus: &mut bool,
        (pick, frame): (&mut PickTab, &mut FrameTab),
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) -> (Response, Placement) {
        let room = ui.max_rect().shrink(if subject.seats.len() > 1 { FRAME + 1.0 } else { 0.0 });
        let response = ui.interact(room, egui::Id::unique(("picture", seat.seat)), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, label(seat.seat)));
        (self.is_shown, self.takes_input) = (true, seat.activity == Activity::Playing);

        subject.scenes.set_room(Screen::room_for_picture(subject.screen, room.size() * ui.pixels_per_point()));
        let view = View { pointer: self.pointer, ..seat.view.unwrap_or_default() };
        let mut scene = frame.timings.of_scene(|| subject.scenes.scene(subject.world, view));
        scene.passes.retain(|_| seat.view.is_some());
        if seat.is_active {
            frame.alter(&mut scene);
        }
        let placement = Placement::new(subject.scale, scene.size, room, ui.pixels_per_point());
        // Another widget of this layer may be in the way, such as a light's handle or a tab that is being dragged.
        let is_holding = response.is_pointer_button_down_on() || response.drag_stopped();
        let is_covered = response.contains_pointer() && !response.hovered() && !is_holding;
        let is_exposed = |at: Pos2| {
            !is_covered && room.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
        };
        let surface = Surface { placement, is_exposed: &is_exposed };

        if self.takes_input {
            if seat.is_active && !ui.ctx().text_edit_focused() && std::mem::take(wants_focus) {
                response.request_focus();
            } else if !seat.is_active && self.has_focus() {
                response.surrender_focus();
            }
            let inputs = self.take_input(ui, &response, &surface);
            requests.extend((self.has_focus() && !seat.is_active).then_some(Request::Choose(seat.seat)));
            requests.extend(inputs.into_iter().map(|input| Request::Input(seat.seat, input)));
        } else if response.clicked() {
            requests.push(Request::Choose(seat.seat));
        }
        let hovered = ui.input(|input| input.pointer.hover_pos()).filter(|_| response.contains_pointer());
        self.hovered = hovered.and_then(|at| placement.scene_point(at));
        self.follow_pointer(ui, &surface, &mut scene);
        if let Some(screen) = subject.screen {
            screen.show(ui, placement.rect, scene);
        }
        route::show(ui, placement, seat, subject);
        if self.takes_input {
            self.show_focus(ui, placement, seat, subject);
        }
        seat.caret.filter(|_| self.has_focus()).into_iter().for_each(|caret| invite_input_method(ui, placement, caret));
        if subject.title.has(Command::Show(Tab::Pick)) {
            pick.over_game(ui, placement, seat, requests);
        }
        if seat.is_active {
            frame.over_game(ui, placement, requests);
        }
        rewound::show(ui, placement.rect, subject, requests);
        notice::show(ui, room, seat, subject, requests);
        (response, placement)
    }

    /// Where the pointer is in the picture.
    pub(crate) fn hovered(&self) -> Option<Point> {
        self.hovered
    }

    pub(crate) fn has_focus(&self) -> bool {
        self.hands.is_some()
    }

    /// Notices a loss of focus that came from the tab being hidden or closed, or from the game ending.
    pub(crate) fn end_frame(&mut self, seat: Seat, requests: &mut Vec<Request>) {
        let was_shown = std::mem::take(&mut self.is_shown);
        [self.pointer, self.hovered] = [self.pointer, self.hovered].map(|point| point.filter(|_| was_shown));
        if !std::mem::take(&mut self.takes_input) {
            self.let_go(seat, requests);
        }
    }

    pub(crate) fn let_go(&mut self, seat: Seat, requests: &mut Vec<Request>) {
        let mut inputs = Vec::new();
        self.set_focus(false, &mut inputs);
        requests.extend(inputs.into_iter().map(|input| Request::Input(seat, input)));
    }

    /// A press moves the focus at its place among the frame's events, so the keys on either side go where they belong.
    fn take_input(&mut self, ui: &Ui, response: &Response, surface: &Surface<'_>) -> Vec<Input> {
        let (mut events, mut inputs) = (ui.input(|input| input.events.clone()), Vec::new());
        events.retain(|event| !pick::is_pick_click(event));
        let has_press = events.iter().any(|event| matches!(event, Event::PointerButton { pressed: true, .. }));
        if !has_press && response.has_focus() {
            self.set_focus(true, &mut inputs);
        }
        let keeps_keys = has_press || response.has_focus();
        for event in events.iter().filter(|_| keeps_keys) {
            match event {
                Event::PointerButton { pressed: true, pos, .. } => {
                    self.set_focus((surface.is_exposed)(*pos), &mut inputs)
                }
                Event::WindowFocused(false) => self.set_focus(false, &mut inputs),
                _ => {}
            }
            self.hands.iter_mut().for_each(|hands| hands.take(event, surface, &mut inputs));
        }
        match (has_press, self.has_focus(), response.has_focus()) {
            (true, true, false) => response.request_focus(),
            (true, false, true) => response.surrender_focus(),
            (false, _, false) => self.set_focus(false, &mut inputs),
            _ => {}
        }
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, KEEP_EVERY_KEY));
        // The picture can move under a pointer that is still.
        if let Some(hands) = &mut self.hands {
            hands.point(hands.pointer_at(ui.input(|input| input.pointer.latest_pos()), surface), &mut inputs);
        }
        inputs
    }

    fn set_focus(&mut self, has_focus: bool, inputs: &mut Vec<Input>) {
        if has_focus {
            self.hands.get_or_insert_default();
        } else if let Some(hands) = self.hands.take() {
            hands.let_go(inputs);
        }
    }

    /// Only one cursor shows: the game's where it takes input and draws one, and otherwise the system's.
    fn follow_pointer(&mut self, ui: &Ui, surface: &Surface<'_>, scene: &mut Scene) {
        let position = ui.input(|input| input.pointer.latest_pos());
        let inside = position.and_then(|at| surface.point_at(at));
        let pointer = self.hands.as_ref().map_or(inside, |hands| hands.pointer_at(position, surface));
        if std::mem::replace(&mut self.pointer, pointer) != pointer {
            ui.ctx().request_repaint();
        }
        if !self.takes_input {
            scene.passes.iter_mut().for_each(|pass| pass.quads.retain(|quad| quad.origin != CURSOR));
        } else if inside.is_some() && scene.quads().any(|quad| quad.origin == CURSOR) {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
    }

    fn show_focus(&self, ui: &Ui, placement: Placement, seat: &SeatState, subject: &Subject<'_>) {
        let colors = Colors::of(ui);
        if self.has_focus() {
            let (rect, stroke) = match seat.view.filter(|_| subject.seats.len() > 1) {
                Some(view) => (
                    placement.rect.expand(FRAME + 1.0),
                    Stroke::new(FRAME, Roster::of(subject.world).color(view.conn, colors)),
                ),
                None => (placement.rect, Stroke::new(1.0, colors.accent.gamma_multiply(0.7))),
            };
            ui.painter().rect_stroke(rect, 0.0, stroke, StrokeKind::Inside);
            return;
        }
        let hint = ui.painter().layout_no_wrap("Click to play".into(), egui::FontId::proportional(12.0), colors.text);
        let place =
            egui::Align2::RIGHT_TOP.align_size_within_rect(hint.size(), placement.rect.shrink2(egui::vec2(34.0, 10.0)));
        ui.painter().rect_filled(place.expand2(egui::vec2(7.0, 3.0)), 4.0, colors.panel.gamma_multiply(0.85));
        ui.painter().galley(place.min, hint, colors.text);
    }
}

/// The picture's name for screen readers.
fn label(seat: Seat) -> String {
    if seat == Seat::default() { "Game picture".into() } else { format!("Game picture {}", seat.0 + 1) }
}

/// Switches the system's input method on, with its window at `caret`.
fn invite_input_method(ui: &Ui, placement: Placement, caret: lanthorn_core::geometry::Rect) {
    let far_corner = Point::new(caret.right, caret.bottom);
    let rect = Rect::from_two_pos(placement.on_screen(caret.corner()), placement.on_screen(far_corner));
    let purpose = egui::IMEPurpose::Normal;
    let ime = IMEOutput { purpose, rect, cursor_rect: rect, should_interrupt_composition: false };
    ui.output_mut(|output| output.ime = Some(ime));
}
