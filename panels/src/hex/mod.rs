//! Bytes, in hex and as text.

mod selection;

use std::ops::Range;

use egui::{
    Align, Align2, Color32, Pos2, Rect, Response, Role, ScrollArea, Sense, TextStyle, Ui, WidgetInfo, pos2, vec2,
};

pub(crate) use self::selection::Selection;
use crate::theme::Colors;

const LINE_HEIGHT: f32 = 17.0;
/// The characters that an offset takes, with the gap after it.
const GUTTER: f32 = 8.0;

/// Where each byte is drawn.
#[derive(Clone, Copy)]
struct Grid {
    origin: Pos2,
    advance: f32,
    per_line: usize,
}

impl Grid {
    fn hex_cell(self, offset: usize) -> Rect {
        self.cell(offset, GUTTER - 0.5 + 3.0 * (offset % self.per_line) as f32, 3.0)
    }

    fn text_cell(self, offset: usize) -> Rect {
        self.cell(offset, self.text_column() + (offset % self.per_line) as f32, 1.0)
    }

    fn cell(self, offset: usize, column: f32, width: f32) -> Rect {
        let corner = self.origin + vec2(column * self.advance, (offset / self.per_line) as f32 * LINE_HEIGHT);
        Rect::from_min_size(corner, vec2(width * self.advance, LINE_HEIGHT))
    }

    fn text_column(self) -> f32 {
        GUTTER + 3.0 * self.per_line as f32 + 1.0
    }

    fn offset_at(self, position: Pos2) -> usize {
        let (column, line) = ((position.x - self.origin.x) / self.advance, (position.y - self.origin.y) / LINE_HEIGHT);
        let in_text = column >= self.text_column() - 0.5;
        let place = if in_text { column - self.text_column() } else { (column - GUTTER + 0.5) / 3.0 };
        line as usize * self.per_line + (place as usize).min(self.per_line - 1)
    }
}

/// What is known about the bytes.
pub(crate) struct Marks<'a> {
    /// The id and the bytes of the field at an offset.
    pub field_at: &'a dyn Fn(usize) -> Option<(usize, Range<usize>)>,
    /// The bytes that could not be read, and their colour.
    pub unread: (Range<usize>, Color32),
    /// Whether the byte at an offset differs from the one that it is compared with.
    pub differs: &'a dyn Fn(usize) -> bool,
}

impl Marks<'static> {
    pub(crate) const NONE: Self =
        Self { field_at: &|_| None, unread: (0..0, Color32::PLACEHOLDER), differs: &|_| false };
}

pub(crate) fn view(ui: &mut Ui, body: &[u8], selection: &mut Selection, marks: Marks<'_>) {
    if body.is_empty() {
        ui.weak("There are no bytes.");
        return;
    }
    let (colors, font) = (Colors::of(ui), TextStyle::Monospace.resolve(ui.style()));
    let advance = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
    let fits = |per_line: &usize| (GUTTER + 2.0 + 4.0 * *per_line as f32) * advance <= ui.available_width();
    let per_line = [32, 16, 8].into_iter().find(fits).unwrap_or(4);

    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show_viewport(ui, |ui, visible| {
        let size = vec2(ui.available_width(), body.len().div_ceil(per_line) as f32 * LINE_HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
        let grid = Grid { origin: rect.min, advance, per_line };
        let first = (visible.top().max(0.0) / LINE_HEIGHT) as usize * per_line;
        let shown =
            first.min(body.len())..body.len().min(first + (visible.height() / LINE_HEIGHT + 2.0) as usize * per_line);
        response
            .widget_info(|| WidgetInfo::labeled(Role::Canvas, true, format!("Bytes {}", spaced(&body[shown.clone()]))));
        interact(&response, grid, body.len(), &marks, selection);
        if std::mem::take(&mut selection.scroll_to_bytes) {
            ui.scroll_to_rect(grid.hex_cell(selection.bytes.start), Some(Align::Center));
        }

        let painter = ui.painter();
        let write = |at: Pos2, text: String, color| painter.text(at, Align2::CENTER_CENTER, text, font.clone(), color);
        for offset in shown.clone() {
            let (byte, cells) = (body[offset], [grid.hex_cell(offset), grid.text_cell(offset)]);
            if let Some(fill) = background(offset, selection, (marks.differs)(offset), colors) {
                cells.iter().for_each(|cell| _ = painter.rect_filled(*cell, 0.0, fill));
            }
            let color = match byte {
                _ if marks.unread.0.contains(&offset) => marks.unread.1,
                0 => colors.weak,
                _ => colors.text,
            };
            write(cells[0].center(), format!("{byte:02x}"), color);
            let is_printable = byte.is_ascii_graphic() || byte == b' ';
            write(
                cells[1].center(),
                (if is_printable { char::from(byte) } else { '·' }).into(),
                if is_printable { color } else { colors.weak },
            );
            if offset % per_line == 0 {
                write(pos2(rect.left() + 3.0 * advance, cells[0].center().y), format!("{offset:6}"), colors.weak);
            }
        }
    });
}

/// A click selects the field that holds the byte, and a drag selects just the bytes.
fn interact(response: &Response, grid: Grid, length: usize, marks: &Marks<'_>, selection: &mut Selection) {
    let field_range = |offset: usize| (marks.field_at)(offset).map_or(offset..offset + 1, |(_, bytes)| bytes);
    let Some(offset) = response.interact_pointer_pos().or(response.hover_pos()).map(|at| grid.offset_at(at)) else {
        return;
    };
    if offset < length {
        selection.next_hovered = field_range(offset);
    }
    let offset = offset.min(length - 1);
    if response.drag_started() {
        let pressed_at = response.ctx.input(|input| input.pointer.press_origin());
        selection.drag_start = pressed_at.map(|at| grid.offset_at(at).min(length - 1));
    }
    selection.bytes = match selection.drag_start {
        Some(start) if response.dragged() => start.min(offset)..start.max(offset) + 1,
        _ if response.clicked() => field_range(offset),
        _ => return,
    };
    selection.field = (marks.field_at)(selection.bytes.start).map(|(id, _)| id);
    selection.scroll_to_field = true;
}

fn background(offset: usize, selection: &Selection, differs: bool, colors: &Colors) -> Option<Color32> {
    let within = |range: &Range<usize>| range.contains(&offset);
    let choices = [
        (within(&selection.bytes), colors.selection),
        (within(&selection.hovered), colors.line),
        (differs, colors.error.gamma_multiply(0.25)),
    ];
    choices.into_iter().find_map(|(applies, color)| applies.then_some(color))
}

/// `0a 1b 2c`.
pub(crate) fn spaced(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}
