//! Thumbnails. Only the cells on screen exist, so the number of assets does not matter.

use std::time::{Duration, Instant};

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, FontId, Rect, Role, ScrollArea, Sense, TextureHandle, Ui, Vec2, WidgetInfo, vec2};
use lanthorn_assets::catalogue::{DifferenceKind, Document, Item, Key, Listing};

use super::{Comparison, difference_at};
use crate::Subject;
use crate::theme::{Colors, icon};
use crate::thumbnails::{self, OnScreen};

const CELL: Vec2 = vec2(92.0, 98.0);
const CAPTION: f32 = 18.0;
/// How long one frame may spend decoding, so that scrolling stays smooth and the game goes on.
const DECODING_TIME: Duration = Duration::from_millis(8);

enum Face {
    Picture(TextureHandle),
    Glyph(&'static str),
    /// It must not look like an asset that is merely empty.
    Unreadable,
}

#[derive(Default)]
pub(super) struct Grid {
    pub scroll_to_selected: bool,
    faces: OnScreen<Key, Face>,
}

impl Grid {
    /// Shows the items of `listing` at `found`. Returns the one that was clicked.
    pub(super) fn ui(
        &mut self,
        ui: &mut Ui,
        listing: &Listing,
        found: &[usize],
        selected: Option<&Key>,
        comparison: Option<&Comparison>,
        subject: &Subject<'_>,
    ) -> Option<Key> {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        let columns = ((ui.available_width() / CELL.x) as usize).max(1);
        let cell = vec2(ui.available_width() / columns as f32, CELL.y);
        let mut area = ScrollArea::vertical().auto_shrink(false);
        if std::mem::take(&mut self.scroll_to_selected) {
            let position = found.iter().position(|place| Some(&listing.items[*place].key) == selected).unwrap_or(0);
            area = area.vertical_scroll_offset((position / columns).saturating_sub(1) as f32 * CELL.y);
        }

        self.faces.begin_frame();
        let (started, mut clicked) = (Instant::now(), None);
        area.show_rows(ui, CELL.y, found.len().div_ceil(columns), |ui, rows| {
            for row in found.chunks(columns).skip(rows.start).take(rows.len()) {
                ui.horizontal(|ui| {
                    for item in row.iter().map(|place| &listing.items[*place]) {
                        let difference = comparison.and_then(|other| difference_at(other, &item.key.path));
                        let only_theirs = comparison.filter(|_| difference == Some(DifferenceKind::Added));
                        let open = || {
                            subject.catalogue.open(only_theirs.map_or(subject.assets, |other| &other.assets), &item.key)
                        };
                        let face = self.faces.get(&item.key, || {
                            (started.elapsed() < DECODING_TIME).then(|| face_of(ui.ctx(), open().as_deref()))
                        });
                        if show_cell(ui, cell, item, face, difference, selected == Some(&item.key)) {
                            clicked = Some(item.key.clone());
                        }
                    }
                });
            }
        });
        clicked
    }
}

fn face_of(ctx: &egui::Context, document: Option<&Document>) -> Face {
    match document {
        None => Face::Unreadable,
        Some(Document::Art(art)) => art
            .preview()
            .and_then(|preview| thumbnails::thumbnail(ctx, &preview))
            .map_or(Face::Glyph(icon::EMPTY), Face::Picture),
        Some(Document::Table(_)) => Face::Glyph(icon::TABLE),
        Some(Document::Text(_)) => Face::Glyph(icon::TEXT),
        Some(Document::Bytes(_)) => Face::Glyph(icon::BYTES),
    }
}

/// Returns whether it was clicked.
fn show_cell(
    ui: &mut Ui,
    size: Vec2,
    item: &Item,
    face: Option<&Face>,
    difference: Option<DifferenceKind>,
    is_selected: bool,
) -> bool {
    let (colors, (rect, response)) = (Colors::of(ui), ui.allocate_exact_size(size, Sense::click()));
    let caption = match (item.key.frame, item.id) {
        (Some(_), Some(id)) => format!("{} {id}", item.group),
        _ => item.name().to_owned(),
    };
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &caption));
    let (painter, card) = (ui.painter(), rect.shrink(2.0));
    let fill = if is_selected {
        colors.selection
    } else if response.hovered() {
        colors.line
    } else {
        colors.raised.gamma_multiply(0.55)
    };
    painter.rect_filled(card, 4.0, fill);

    let room = card.with_max_y(card.bottom() - CAPTION).shrink(4.0);
    let glyph =
        |glyph, color| _ = painter.text(room.center(), Align2::CENTER_CENTER, glyph, FontId::proportional(26.0), color);
    match face {
        Some(Face::Picture(texture)) => {
            let fitting = (room.size() / texture.size_vec2()).min_elem();
            let place = Rect::from_center_size(
                room.center(),
                texture.size_vec2() * if fitting < 1.0 { fitting } else { fitting.floor().min(3.0) },
            );
            egui::Image::new(texture).paint_at(ui, place);
        }
        Some(Face::Glyph(kind)) => glyph(*kind, colors.weak),
        Some(Face::Unreadable) => glyph(icon::ERROR, colors.error),
        None => ui.ctx().request_repaint(),
    }
    let mut job = LayoutJob::simple_singleline(caption, FontId::proportional(11.5), colors.text);
    job.wrap = TextWrapping::truncate_at_width(card.width() - 4.0);
    let caption = painter.layout_job(job);
    painter.galley(
        Align2::CENTER_BOTTOM.align_size_within_rect(caption.size(), card.shrink(3.0)).min,
        caption,
        Color32::PLACEHOLDER,
    );

    let tag = match difference {
        Some(DifferenceKind::Added) => Some(("only there", colors.string)),
        Some(DifferenceKind::Removed) => Some(("only here", colors.error)),
        Some(DifferenceKind::Changed) => Some(("differs", colors.warning)),
        None => item
            .layers
            .last()
            .filter(|winner| **winner > 0)
            .map(|_| (if item.layers.len() > 1 { "override" } else { "added" }, colors.accent)),
    };
    if let Some((word, color)) = tag {
        let word = painter.layout_no_wrap(word.to_owned(), FontId::proportional(10.5), color);
        let place = Align2::RIGHT_TOP.align_size_within_rect(word.size(), card.shrink2(vec2(4.0, 2.0)));
        painter.rect_filled(place.expand2(vec2(3.0, 1.0)), 3.0, colors.well);
        painter.galley(place.min, word, color);
    }
    response.on_hover_text(item.key.to_string()).clicked()
}
