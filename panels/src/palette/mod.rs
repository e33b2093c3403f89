//! The command palette: one box that finds commands, layouts, recent projects, maps, packets and assets.

mod finds;
mod rank;

use egui::{
    Align, Align2, Frame, Key, Modal, Modifiers, Rect, RichText, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2,
};

pub use self::finds::Offers;
use self::finds::{Find, Index};
use crate::theme::Colors;
use crate::{Request, Subject, widgets};

const WIDTH: f32 = 620.0;
const ROW: f32 = 24.0;
const ROWS_SHOWN: usize = 13;

/// What the user did with the palette in one frame.
pub enum Verdict {
    /// Nothing yet.
    Open,
    /// Closed it.
    Dismissed,
    /// Chose what this request does.
    Chosen(Request),
}

/// The palette, while it is open.
pub struct Palette {
    index: Index,
    typed: String,
    found: Vec<Find>,
    chosen: usize,
    /// The chosen row is to be brought into view.
    has_moved: bool,
}

impl Palette {
    /// With every command listed.
    pub fn new(offers: Offers, subject: &Subject<'_>) -> Self {
        let index = Index::new(offers, subject);
        Self { found: index.search("", subject), index, typed: String::new(), chosen: 0, has_moved: true }
    }

    /// Shows it over the window.
    pub fn show(&mut self, ctx: &egui::Context, subject: &Subject<'_>) -> Verdict {
        let id = egui::Id::unique("palette");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, [0.0, 48.0]);
        let frame = Frame::window(&ctx.global_style()).inner_margin(10.0);
        let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| self.ui(ui, subject));
        match shown.inner.and_then(|place| self.found.get(place)) {
            Some(find) => Verdict::Chosen(find.request.clone()),
            None if shown.should_close() => Verdict::Dismissed,
            None => Verdict::Open,
        }
    }

    /// Returns the place of the find to take.
    fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>) -> Option<usize> {
        let room = ui.ctx().content_rect().size();
        ui.set_width(WIDTH.min(room.x - 40.0));
        let is_entered = self.steer(ui);
        let field = widgets::text_field(ui, &mut self.typed, "Find a command, map, packet or asset", f32::INFINITY);
        if !field.has_focus() {
            field.request_focus();
        }
        if field.changed() {
            (self.found, self.chosen, self.has_moved) = (self.index.search(&self.typed, subject), 0, true);
        }
        let clicked = self.list(ui, (room.y - 130.0).clamp(ROW, ROW * ROWS_SHOWN as f32));
        ui.label(
            RichText::new("Up and Down choose, Enter runs, Esc closes. #12 is the packet with that index.")
                .small()
                .weak(),
        );
        clicked.or(is_entered.then_some(self.chosen))
    }

    /// Takes the keys that work the list, before the text field sees them. Returns whether Enter is among them.
    fn steer(&mut self, ui: &Ui) -> bool {
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let down = presses(Key::ArrowDown) + presses(Key::PageDown) * ROWS_SHOWN;
        let up = presses(Key::ArrowUp) + presses(Key::PageUp) * ROWS_SHOWN;
        self.chosen = (self.chosen + down).saturating_sub(up).min(self.found.len().saturating_sub(1));
        self.has_moved |= down + up > 0;
        presses(Key::Enter) > 0
    }

    fn list(&mut self, ui: &mut Ui, height: f32) -> Option<usize> {
        if self.found.is_empty() {
            ui.add_sized([ui.available_width(), ROW], egui::Label::new("Nothing by that name, or it cannot run now"));
            return None;
        }
        let height = height.min(ROW * self.found.len() as f32);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false);
        let rows = |ui: &mut Ui, shown: std::ops::Range<usize>| {
            if !ui.is_sizing_pass() && std::mem::take(&mut self.has_moved) {
                let top = ui.cursor().min + vec2(0.0, (self.chosen as f32 - shown.start as f32) * ROW);
                ui.scroll_to_rect(Rect::from_min_size(top, vec2(1.0, ROW)), None);
            }
            let clicks = shown.map(|place| row(ui, &self.found[place], place == self.chosen).then_some(place));
            clicks.fold(None, Option::or)
        };
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            area.animated(false).show_rows(ui, ROW, self.found.len(), rows).inner
        };
        ui.scope(list).inner
    }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, find: &Find, is_chosen: bool) -> bool {
    let (colors, (kind, glyph)) = (Colors::of(ui), find.kind.name_and_icon());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    let name = format!("{}, {kind}: {}", find.name, find.description);
    response.widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, is_chosen, &name));
    if is_chosen || response.contains_pointer() {
        ui.painter().rect_filled(rect, 3.0, if is_chosen { colors.selection } else { colors.raised });
    }
    let keys = if let Request::Run(command) = find.request { command.keys(ui.ctx()) } else { Some(kind.into()) };
    let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0))));
    widgets::from_right(&mut inside, |ui| {
        keys.into_iter().for_each(|keys| _ = ui.weak(keys));
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
            ui.add_sized([16.0, ROW], egui::Label::new(RichText::new(glyph).weak()));
            ui.colored_label(colors.strong, &find.name);
            ui.weak(&find.description);
        });
    });
    response.clicked()
}
