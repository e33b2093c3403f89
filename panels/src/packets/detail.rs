//! One packet in full, or two side by side.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;

use egui::{Frame, Panel, RichText, Ui};
use lanthorn_core::journal::Packet;
use lanthorn_core::state::Value;
use lanthorn_wire::decode::Decoded;

use super::fields::{Asked, FieldTree};
use super::{compare, list, readings, status_color};
use crate::hex::{self, Marks, Selection};
use crate::theme::Colors;
use crate::{Request, Subject, widgets};

/// From this width the bytes go beside the fields, and not under them.
const SIDE_BY_SIDE: f32 = 560.0;
const ROOM_FOR_DOC: f32 = 120.0;

#[derive(Default)]
pub(super) struct Detail {
    selection: Selection,
    closed: BTreeSet<usize>,
    other_selection: Selection,
    only_differences: bool,
}

impl Detail {
    pub(super) fn select_bytes(&mut self, bytes: Range<usize>) {
        (self.selection.bytes, self.selection.scroll_to_bytes) = (bytes, true);
    }

    pub(super) fn one(
        &mut self,
        ui: &mut Ui,
        index: usize,
        subject: &Subject<'_>,
        requests: &mut Vec<Request>,
    ) -> Option<Asked> {
        let ((_, packet), schemas) = (subject.events.packet(index)?, subject.protocol.schemas());
        let (decoded, colors) = (schemas.decode(packet), Colors::of(ui));
        ui.horizontal_wrapped(|ui| {
            let name = RichText::new(format!("#{index} {}", subject.packet_name(index))).color(colors.strong);
            let (name, doc) = (ui.label(name), decoded.schema().map(|schema| schema.doc().trim()));
            list::badges(ui, packet, decoded.status(), colors);
            list::actions(ui, index, subject, requests);
            match (doc, ui.available_size_before_wrap().x) {
                (Some(doc), room @ ROOM_FOR_DOC..) => {
                    let label = egui::Label::new(RichText::new(doc).weak()).truncate();
                    let size = egui::vec2(room - 1.0, ui.spacing().interact_size.y);
                    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
                        ui.add(label)
                    });
                }
                (Some(doc), _) => _ = name.on_hover_text(doc),
                (None, _) => {}
            }
        });
        if let Some(problem) = decoded.problem() {
            ui.colored_label(status_color(decoded.status(), colors), problem);
        }

        bytes_panel(ui).show(ui, |ui| {
            let bytes = packet.body.get(self.selection.bytes.clone()).unwrap_or_default();
            let margins = Frame::new().inner_margin(egui::Margin::symmetric(0, 3));
            Panel::bottom("readings").frame(margins).resizable(false).show(ui, |ui| {
                readings::view(ui, self.selection.bytes.start, bytes, &schemas.text_of(bytes));
            });
            bytes_view(ui, packet, &decoded, &mut self.selection, &|_| false);
        });

        let state = LazyCell::new(|| subject.world.state(subject.view.conn));
        let path_of_id = |id: i64| {
            let is_there = |path: &String| {
                state
                    .as_ref()
                    .and_then(|state| state.get(path)?.get("id"))
                    .is_some_and(|node| node.value == Value::Number(id))
            };
            ["player".to_owned(), format!("entities.{id}")].into_iter().find(is_there)
        };
        let before = requests.len();
        let mut tree = FieldTree {
            decoded: &decoded,
            selection: &mut self.selection,
            closed: &mut self.closed,
            path_of_id: &path_of_id,
            requests,
        };
        let asked = widgets::rest_of_tab(ui, |ui| tree.ui(ui));
        if requests.len() > before {
            requests.insert(before, Request::Leave(crate::Link::Packet(index)));
        }
        self.selection.end_frame(ui.ctx());
        asked
    }

    /// Returns whether the user has finished comparing.
    pub(super) fn two(&mut self, ui: &mut Ui, indexes: [usize; 2], subject: &Subject<'_>) -> bool {
        let [Some((_, first)), Some((_, second))] = indexes.map(|index| subject.events.packet(index)) else {
            return true;
        };
        let decoded = [first, second].map(|packet| subject.protocol.schemas().decode(packet));
        let is_done = widgets::toolbar(ui, |ui| {
            let [a, b] = indexes.map(|index| format!("#{index} {}", subject.packet_name(index)));
            ui.label(RichText::new(format!("{a} against {b}")).color(Colors::of(ui).strong));
            ui.button("Stop Comparing").clicked()
        });

        bytes_panel(ui).show(ui, |ui| {
            let differs = |offset: usize| first.body.get(offset) != second.body.get(offset);
            let mut view = |ui: &mut Ui, side: usize, packet: &Packet| {
                let selection = if side == 0 { &mut self.selection } else { &mut self.other_selection };
                ui.weak(format!("#{}", indexes[side]));
                ui.push_id(side, |ui| bytes_view(ui, packet, &decoded[side], selection, &differs));
                selection.end_frame(ui.ctx());
            };
            let half = Panel::top("first").frame(Frame::NONE).exact_size(ui.available_height() / 2.0).resizable(false);
            half.show(ui, |ui| view(ui, 0, first));
            view(ui, 1, second);
        });
        widgets::rest_of_tab(ui, |ui| compare::view(ui, indexes, decoded.each_ref(), &mut self.only_differences));
        is_done
    }
}

fn bytes_view(
    ui: &mut Ui,
    packet: &Packet,
    decoded: &Decoded<'_>,
    selection: &mut Selection,
    differs: &dyn Fn(usize) -> bool,
) {
    let field_at = &|offset| decoded.field_at(offset).map(|field| (field.id(), field.range()));
    let unread = (decoded.unread(), status_color(decoded.status(), Colors::of(ui)));
    hex::view(ui, &packet.body, selection, Marks { field_at, unread, differs });
}

fn bytes_panel(ui: &Ui) -> Panel {
    let room = ui.available_size();
    match room.x >= SIDE_BY_SIDE {
        true => widgets::side_panel(Panel::right("bytes beside"), room.x, 0.45),
        false => widgets::side_panel(Panel::bottom("bytes under"), room.y, 0.4),
    }
}
