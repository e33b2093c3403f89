//! The lanes, and what the pointer does on them.

use std::collections::BTreeMap;

use egui::{Align2, Color32, FontId, Painter, PointerButton, Pos2, Rangef, Rect, Response, Role, Sense, Stroke, Ui};
use egui::{WidgetInfo, pos2, vec2};
use lanthorn_core::clock::Time;
use lanthorn_core::journal::EventIndex;
use lanthorn_core::problem::{Place, Severity};
use lanthorn_core::timeline::{Landmark, Moment, Motion, Tally};

use super::axis::{Axis, Span};
use crate::scripts::behaviour_color;
use crate::theme::Colors;
use crate::{Request, Roster, Subject};

const NAMES: [&str; 7] = ["Received", "Sent", "Input", "Maps", "Problems", "Marks", "Behaviours"];
/// It is there only once a script has had any.
const BEHAVIOURS: usize = 6;
const NAMES_WIDTH: f32 = 66.0;
const RULER: f32 = 16.0;
const BAR_WIDTH: f32 = 2.0;
/// How near a click has to be to a pin to land on it.
const REACH: f32 = 5.0;
const ADVICE: &str = "Drag to go to a moment. Shift+drag selects a stretch. \
    The wheel zooms, a right drag pans, and a double click shows everything.";

#[derive(Default)]
pub(super) struct Lanes {
    /// `None` shows the whole journal.
    zoom: Option<Span>,
    /// The moment that was shown last. The view follows it when it moves.
    followed: Time,
    /// Where the stretch that is being selected began.
    anchor: Option<Time>,
}

/// Something in a lane that a click goes to exactly.
struct Pin {
    lane: usize,
    time: Time,
    label: String,
    color: Color32,
    seek: Request,
}

struct Canvas {
    painter: Painter,
    axis: Axis,
    /// Below the ruler.
    area: Rect,
    lanes: usize,
    colors: &'static Colors,
}

impl Lanes {
    pub(super) fn ui(&mut self, ui: &mut Ui, room: Rect, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let (colors, timeline) = (Colors::of(ui), &subject.timeline);
        let track = room.with_min_x(room.left() + NAMES_WIDTH).with_max_x(room.right() - 6.0);
        let response = ui.interact(track, ui.scope_id().with("lanes"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline lanes"));

        if std::mem::replace(&mut self.followed, timeline.moment.time) != timeline.moment.time && !response.dragged() {
            self.zoom = self.zoom.map(|span| span.showing(timeline.moment.time));
        }
        let axis = Axis { span: self.zoom.unwrap_or(Span::whole(timeline.end.time)), across: track.x_range() };
        let canvas = Canvas {
            painter: ui.painter_at(track.expand(1.0)),
            axis,
            area: track.with_min_y(track.top() + RULER),
            lanes: if timeline.overview.behaviours().is_empty() { BEHAVIOURS } else { NAMES.len() },
            colors,
        };
        for (lane, name) in NAMES.into_iter().enumerate().take(canvas.lanes) {
            let at = pos2(room.left() + 2.0, canvas.lane(lane).center().y);
            ui.painter().text(at, Align2::LEFT_CENTER, name, FontId::proportional(11.0), colors.weak);
        }
        let pins = pins(subject, colors);
        canvas.background();
        canvas.traffic(subject);
        let behaviour = canvas.behaviours(subject, response.hover_pos());
        canvas.playhead(subject);
        canvas.pins(&pins);

        self.navigate(ui, &response, axis, timeline.end.time);
        let pointed = response.hover_pos().and_then(|pointer| canvas.pin_at(&pins, pointer));
        self.scrub(&response, axis, pointed, subject, requests);
        let is_on_ruler = response.hover_pos().is_some_and(|pointer| pointer.y < canvas.area.top());
        if let Some(words) = pointed
            .map(|pin| &*pin.label)
            .or(behaviour)
            .or(is_on_ruler.then_some(ADVICE))
            .filter(|_| !response.dragged())
        {
            response.on_hover_text_at_pointer(words);
        }
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, axis: Axis, end: Time) {
        let mut span = axis.span;
        if let Some(pointer) = response.hover_pos() {
            let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
            span = span.zoomed(f64::from((scroll.y / 150.0).exp() * pinch), axis.time_at(pointer.x));
            span = span.moved(f64::from(-scroll.x / axis.across.span()));
        }
        if response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Middle) {
            span = span.moved(f64::from(-response.drag_delta().x / axis.across.span()));
        }
        if response.double_clicked() {
            self.zoom = None;
        } else if span != axis.span {
            self.zoom = span.within(end).filter(|span| *span != Span::whole(end));
        }
    }

    fn scrub(
        &mut self,
        response: &Response,
        axis: Axis,
        pin: Option<&Pin>,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) {
        let Some(time) = response.interact_pointer_pos().map(|pointer| axis.time_at(pointer.x)) else { return };
        let (is_selecting, origin) = response.ctx.input(|input| (input.modifiers.shift, input.pointer.press_origin()));
        if response.drag_started() {
            self.anchor = origin.filter(|_| is_selecting).map(|origin| axis.time_at(origin.x));
        }
        let go = || Request::Go(Motion::To(Moment::at(subject.events, time)));
        if response.dragged_by(PointerButton::Primary) {
            requests
                .push(self.anchor.map_or_else(go, |anchor| Request::Select(Some(anchor.min(time)..anchor.max(time)))));
        } else if response.clicked() && is_selecting {
            requests.push(Request::Select(None));
        } else if response.clicked() {
            requests.push(pin.map_or_else(go, |pin| pin.seek.clone()));
        }
    }
}

fn pins(subject: &Subject<'_>, colors: &Colors) -> Vec<Pin> {
    let (overview, roster) = (subject.timeline.overview, Roster::of(subject.timeline.rewinder.head().world()));
    let pin = |lane, it: &Landmark, color, moment| Pin {
        lane,
        time: it.time,
        label: it.label.clone(),
        color,
        seek: Request::Go(Motion::To(moment)),
    };
    let after = |it: &Landmark| Moment { position: EventIndex(it.event.0 + 1), time: it.time };
    let maps = overview.maps().iter().map(|it| pin(3, it, roster.color(it.conn, colors), after(it)));
    let marks = overview
        .marks()
        .iter()
        .map(|it| Pin { seek: Request::GoToTime(it.time), ..pin(5, it, colors.accent, after(it)) });
    let problems = subject.problems.list().into_iter().filter_map(|reported| {
        let Some(Place::Packet(index)) = reported.problem.place else { return None };
        let color = if reported.problem.severity == Severity::Error { colors.error } else { colors.warning };
        Some(Pin {
            lane: 4,
            time: subject.events.packet(index)?.0.time,
            label: reported.problem.cause,
            color,
            seek: Request::Seek(index),
        })
    });
    let mut pins = Vec::from_iter(maps.chain(problems).chain(marks));
    pins.sort_by_key(|pin| (pin.lane, pin.time));
    pins
}

impl Canvas {
    fn lane(&self, number: usize) -> Rect {
        let height = (self.area.height() / self.lanes as f32).clamp(12.0, 40.0);
        let top = self.area.top() + height * number as f32;
        Rect::from_x_y_ranges(self.area.x_range(), top..=top + height - 1.0)
    }

    fn depth(&self) -> Rangef {
        Rangef::new(self.area.top(), self.lane(self.lanes - 1).bottom())
    }

    fn background(&self) {
        (0..self.lanes).for_each(|lane| _ = self.painter.rect_filled(self.lane(lane), 0.0, self.colors.well));
        for (time, label) in self.axis.ticks() {
            let x = self.axis.x_of(time);
            self.painter.vline(x, self.area.top() - RULER + 2.0..=self.depth().max, Stroke::new(1.0, self.colors.line));
            let at = pos2(x + 3.0, self.area.top() - RULER / 2.0);
            self.painter.text(at, Align2::LEFT_CENTER, label, FontId::monospace(10.0), self.colors.weak);
        }
    }

    /// Bars that grow with the logarithm of the count. Each client has a strip of each lane, in its colour.
    fn traffic(&self, subject: &Subject<'_>) {
        let world = subject.timeline.rewinder.head().world();
        let (clients, roster) = (world.clients(), Roster::of(world));
        let mut bars = BTreeMap::<(usize, i32), [u32; 3]>::new();
        for (time, conn, Tally { sent, received, actions }) in subject.timeline.overview.tallies(self.axis.times()) {
            let client = clients.iter().position(|client| client.conns.contains(&conn)).unwrap_or(0);
            let counts = bars.entry((client, (self.axis.x_of(time) / BAR_WIDTH) as i32)).or_default();
            counts
                .iter_mut()
                .zip([received, sent, actions])
                .for_each(|(count, more)| *count = count.saturating_add(more));
        }
        let most = bars.values().flatten().max().map_or(1.0, |most| (*most as f32).ln_1p());
        let strips = clients.len().clamp(1, 4);
        for ((client, column), counts) in bars {
            let color =
                clients.get(client).map_or(self.colors.weak, |client| roster.color(client.conns[0], self.colors));
            for (lane, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
                let (lane, left) = (self.lane(lane), column as f32 * BAR_WIDTH);
                let strip = lane.height() / strips as f32;
                let (bottom, height) = (
                    lane.top() + strip * (client % strips + 1) as f32,
                    strip * (0.3 + 0.7 * (count as f32).ln_1p() / most),
                );
                self.painter.rect_filled(
                    Rect::from_x_y_ranges(left..=left + BAR_WIDTH, bottom - height..=bottom),
                    0.0,
                    color,
                );
            }
        }
    }

    /// The watched client's, each as a bar up to the next. Returns the name of the one under `pointer`.
    fn behaviours<'a>(&self, subject: &Subject<'a>, pointer: Option<Pos2>) -> Option<&'a str> {
        let clients = subject.timeline.rewinder.head().world().clients();
        let conns = &clients.iter().find(|client| client.conns.contains(&subject.view.conn))?.conns;
        let own = subject.timeline.overview.behaviours().iter().filter(|it| conns.contains(&it.conn));
        let ends = own.clone().skip(1).map(|next| next.time).chain([subject.timeline.end.time]);
        let (lane, mut pointed) = (self.lane(BEHAVIOURS), None);
        for (begun, end) in own.zip(ends).filter(|(begun, _)| !begun.label.is_empty()) {
            let across = self.axis.x_of(begun.time).max(lane.left())..=self.axis.x_of(end).min(lane.right());
            let (bar, color) =
                (Rect::from_x_y_ranges(across, lane.y_range()), behaviour_color(&begun.label, self.colors));
            if bar.is_positive() {
                self.painter.rect_filled(bar, 0.0, color.gamma_multiply(0.8));
            }
            if bar.width() > 20.0 {
                let (at, font) = (bar.left_center() + vec2(3.0, 0.0), FontId::proportional(10.5));
                self.painter.with_clip_rect(bar).text(at, Align2::LEFT_CENTER, &begun.label, font, self.colors.well);
            }
            pointed = pointer.filter(|pointer| bar.contains(*pointer)).map(|_| begun.label.as_str()).or(pointed);
        }
        pointed
    }

    /// A label has the room up to the next pin of its lane.
    fn pins(&self, pins: &[Pin]) {
        for (position, pin) in pins.iter().enumerate() {
            let (lane, x) = (self.lane(pin.lane), self.axis.x_of(pin.time));
            let next = pins.get(position + 1).filter(|next| next.lane == pin.lane);
            let room = lane
                .with_min_x(x.max(lane.left()))
                .with_max_x(next.map_or(lane.right(), |next| self.axis.x_of(next.time)));
            if lane.x_range().expand(1.0).contains(x) {
                self.painter.vline(x, lane.y_range(), Stroke::new(2.0, pin.color));
            }
            // A map's name holds until the next, so it stays in view.
            if room.width() > 12.0 && (pin.lane == 3 || x >= lane.left()) {
                let painter = self.painter.with_clip_rect(room.intersect(self.painter.clip_rect()));
                painter.text(
                    room.left_center() + vec2(4.0, 0.0),
                    Align2::LEFT_CENTER,
                    &pin.label,
                    FontId::proportional(10.5),
                    pin.color,
                );
            }
        }
    }

    fn pin_at<'a>(&self, pins: &'a [Pin], pointer: Pos2) -> Option<&'a Pin> {
        let distance = |pin: &Pin| (self.axis.x_of(pin.time) - pointer.x).abs();
        let near =
            pins.iter().filter(|pin| self.lane(pin.lane).y_range().contains(pointer.y) && distance(pin) <= REACH);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The selected stretch, and the moment shown. What has not happened by then is dimmed.
    fn playhead(&self, subject: &Subject<'_>) {
        let band = |from: f32, to: f32, color| {
            self.painter.rect_filled(Rect::from_x_y_ranges(from..=to, self.depth()), 0.0, color)
        };
        let x = self.axis.x_of(subject.timeline.moment.time);
        band(x, self.area.right(), self.colors.panel.gamma_multiply(0.55));
        if let Some(stretch) = &subject.timeline.stretch {
            band(self.axis.x_of(stretch.start), self.axis.x_of(stretch.end), self.colors.link.gamma_multiply(0.22));
        }
        let color = if subject.timeline.is_in_past() { self.colors.accent } else { self.colors.string };
        let top = self.area.top() - RULER + 1.0;
        self.painter.vline(x, top..=self.depth().max, Stroke::new(1.5, color));
        let head = vec![pos2(x - 5.0, top), pos2(x + 5.0, top), pos2(x, top + 7.0)];
        self.painter.add(egui::Shape::convex_polygon(head, color, Stroke::NONE));
    }
}
