//! How the maps connect.

use std::collections::BTreeSet;

use dark_ages_sandbox::edit::{Connection, Survey};
use egui::{Button, Pos2, Rect, ScrollArea, Sense, Stroke, Ui, UiBuilder, Vec2, vec2};

use super::desk::Desk;
use super::marks::arrow;
use crate::theme::{Colors, icon};
use crate::{Request, widgets};

const NODE_HEIGHT: f32 = 24.0;
const GAP: f32 = 8.0;
const CELL: Vec2 = vec2(134.0, 66.0);
const NARROWEST_CELL: f32 = 84.0;

pub(super) fn show(ui: &mut Ui, desk: &Desk, requests: &mut Vec<Request>) {
    let Survey { instances, world_maps, .. } = &desk.survey;
    if instances.is_empty() {
        return widgets::empty_state(ui, "No instances", "Maps are joined by the warps of their instances.");
    }
    let ways = desk.survey.connections();
    let first = desk.survey.start.as_ref().and_then(|start| instances.iter().position(|it| it.id == start.map));
    let across = ((ui.available_width() / CELL.x) as usize).max(1);
    let rows = rows_of(instances.len() + world_maps.len(), first, &ways, across);
    let widest = rows.iter().map(Vec::len).max().unwrap_or(1) as f32;
    let cell = vec2((ui.available_width() / widest).clamp(NARROWEST_CELL, CELL.x), CELL.y);
    let (node, width) = (vec2(cell.x - GAP, NODE_HEIGHT), (widest * cell.x).max(ui.available_width()));

    ScrollArea::both().auto_shrink(false).show(ui, |ui| {
        let (area, _) = ui.allocate_exact_size(vec2(width, rows.len() as f32 * CELL.y), Sense::hover());
        let mut boxes = vec![Rect::NOTHING; instances.len() + world_maps.len()];
        for (y, row) in rows.iter().enumerate() {
            for (x, place) in row.iter().enumerate() {
                let place_in_grid = vec2(x as f32 - (row.len() - 1) as f32 / 2.0, y as f32 + 0.5);
                boxes[*place] = Rect::from_center_size(area.center_top() + place_in_grid * cell, node);
            }
        }
        let (colors, hovered) = (Colors::of(ui), boxes.iter().position(|it| ui.rect_contains_pointer(*it)));
        for &Connection { from, to } in &ways {
            let is_lit = hovered == Some(from) || hovered == Some(to);
            let plain = if from.max(to) < instances.len() { colors.series(0) } else { colors.weak };
            draw_way(ui, boxes[from], boxes[to], Stroke::new(1.3, if is_lit { colors.accent } else { plain }));
        }
        for (place, at) in boxes.into_iter().enumerate().filter(|(_, at)| ui.is_rect_visible(*at)).collect::<Vec<_>>() {
            let mut ui = ui.new_child(UiBuilder::new().max_rect(at).id_salt(place));
            match instances.get(place) {
                Some(instance) => {
                    let button = ui.add_sized(node, Button::new(&instance.properties.name).truncate());
                    let button = button.on_hover_text(format!("Open {}, lod{}.map", instance.id, instance.number));
                    requests.extend(button.clicked().then(|| desk.open(instance, None)));
                }
                None => {
                    ui.painter().rect(at, 12.0, colors.panel, (1.0, colors.weak), egui::StrokeKind::Inside);
                    let name = format!("{} {}", icon::WORLD, world_maps[place - instances.len()].key);
                    ui.add_sized(node, egui::Label::new(name).truncate());
                }
            }
        }
    });
}

/// A way within a row dips below it, to keep clear of the places between.
fn draw_way(ui: &Ui, from: Rect, to: Rect, stroke: Stroke) {
    let lean = |near: Rect, far: Rect| vec2(((far.center().x - near.center().x) * 0.15).clamp(-45.0, 45.0), 0.0);
    let edge = |near: Rect, far: Rect| {
        lean(near, far) + if far.top() < near.top() { near.center_top() } else { near.center_bottom() }.to_vec2()
    };
    let (mut start, end) = (edge(from, to).to_pos2(), edge(to, from).to_pos2());
    if from.top() == to.top() {
        let dip: Pos2 = start.lerp(end, 0.5) + vec2(0.0, 16.0);
        ui.painter().line_segment([std::mem::replace(&mut start, dip), dip], stroke);
    }
    arrow(ui, start, end, stroke);
}

/// Each row is one step further from the first place of its group. Places that join no other come last.
fn rows_of(count: usize, first: Option<usize>, ways: &BTreeSet<Connection>, across: usize) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); count];
    for &Connection { from, to } in ways {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let (mut rows, mut placed) = (Vec::new(), BTreeSet::new());
    for root in first.into_iter().chain(0..count).filter(|place| !neighbours[*place].is_empty()) {
        let mut row = Vec::from_iter(placed.insert(root).then_some(root));
        while !row.is_empty() {
            let next =
                row.iter().flat_map(|place| &neighbours[*place]).copied().filter(|it| placed.insert(*it)).collect();
            rows.push(std::mem::replace(&mut row, next));
        }
    }
    let alone = Vec::from_iter((0..count).filter(|place| neighbours[*place].is_empty()));
    rows.extend(alone.chunks(across).map(<[usize]>::to_vec));
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn places_lie_in_rows_by_their_distance_from_the_start() {
        let ways = [(0, 1), (1, 0), (1, 2), (4, 5)].map(|(from, to)| Connection { from, to }).into();
        assert_eq!(rows_of(8, Some(1), &ways, 2), [&[1][..], &[0, 2], &[4], &[5], &[3, 6], &[7]]);
    }
}
