//! The controls of a form that is made from a packet's declaration.

use egui::{ComboBox, DragValue, Grid, Id, Ui};
use lanthorn_core::journal::Packet;
use lanthorn_wire::decode::Decoded;
use lanthorn_wire::form::{self, Edit, Entry, Input};
use lanthorn_wire::schema::{Choices, Schemas};
use lanthorn_wire::{Value, parse_hex};

use crate::theme::{Colors, icon};
use crate::{hex, widgets};

const FIELD_WIDTH: f32 = 240.0;

/// Lets the user change `packet`, by its fields or by its bytes.
pub(crate) fn edit(ui: &mut Ui, schemas: &Schemas, packet: &mut Packet) {
    let decoded = schemas.decode(packet);
    // The bytes come first, since typing in them changes how many fields there are.
    let bytes = |ui: &mut Ui| {
        ui.weak("Bytes");
        let (id, hex) = (ui.scope_id().with("body"), hex::spaced(&packet.body));
        widgets::parsed_field(ui, id, hex, "Bytes in hex", ui.available_width().min(FIELD_WIDTH * 2.5), parse_hex)
    };
    let mut changed = ui.horizontal(bytes).inner.map(|body| Packet::new(packet.sender, packet.opcode, body));
    if let Some(problem) = decoded.problem() {
        ui.colored_label(Colors::of(ui).warning, problem);
    }
    let (form, scope) = (Grid::new("form").num_columns(2).spacing([14.0, 4.0]), ui.scope_id());
    form.show(ui, |ui| {
        for (position, entry) in form::entries(&decoded).iter().enumerate() {
            ui.horizontal(|ui| {
                ui.add_space(entry.depth as f32 * 13.0);
                let label = ui.label(&entry.label);
                if !entry.doc.is_empty() {
                    label.on_hover_text(entry.doc.trim());
                }
            });
            let id = scope.with((packet.opcode, position));
            changed = ui.horizontal(|ui| controls(ui, id, &decoded, entry)).inner.or(changed.take());
            ui.end_row();
        }
    });
    if let Some(changed) = changed {
        *packet = changed;
    }
}

/// The controls of one entry. Returns the packet that the user has made with them.
fn controls(ui: &mut Ui, id: Id, decoded: &Decoded<'_>, entry: &Entry<'_>) -> Option<Packet> {
    let name = entry.label.as_str();
    let apply = |edit| form::edited(decoded, entry, edit).map_err(|problem| problem.cause);
    let edit = match entry.input.clone() {
        Input::Text(text) => {
            let packet = widgets::parsed_field(ui, id, text, name, FIELD_WIDTH, |typed| apply(Edit::Set(typed.into())));
            if packet.is_some() {
                return packet;
            }
            None
        }
        Input::Number(mut number, range) => widgets::named(ui.add(DragValue::new(&mut number).range(range)), name)
            .changed()
            .then_some(Edit::Set(number.into())),
        Input::Choice(number, choices) => choice(ui, id, name, number, choices).map(|number| Edit::Set(number.into())),
        Input::Flags(number, bits) => flags(ui, number, bits).map(|number| Edit::Set(number.into())),
        Input::Truth(mut yes) => {
            widgets::named(ui.checkbox(&mut yes, ""), name).changed().then_some(Edit::Set(Value::Bool(yes)))
        }
        Input::List(count) => {
            ui.weak(widgets::counted(count, "item"));
            ui.small_button("Add").clicked().then_some(Edit::Add)
        }
        Input::Absent => ui.small_button("Add").on_hover_text("This field is left out").clicked().then_some(Edit::Add),
        Input::Derived(text) => {
            ui.weak(text).on_hover_text("This follows from other fields");
            None
        }
        Input::Record => None,
    };
    let is_removed = entry.is_removable && widgets::icon_button(ui, icon::CLEAR, &format!("Remove {name}")).clicked();
    apply(if is_removed { Edit::Remove } else { edit? }).ok()
}

/// The names, and beside them the number, for a value that has none.
fn choice(ui: &mut Ui, id: Id, name: &str, before: i64, choices: &Choices) -> Option<i64> {
    let mut number = before;
    let list = ComboBox::from_id_salt(id).selected_text(choices.name_of(before).unwrap_or("(no name)")).width(150.0);
    let shown = list.show_ui(ui, |ui| {
        choices.entries.iter().for_each(|(value, name)| _ = ui.selectable_value(&mut number, *value, name.as_ref()));
    });
    widgets::named(shown.response, name);
    widgets::named(ui.add(DragValue::new(&mut number)), &format!("{name} as a number"));
    (number != before).then_some(number)
}

fn flags(ui: &mut Ui, before: i64, bits: &Choices) -> Option<i64> {
    let mut number = before;
    ui.vertical(|ui| {
        for (bit, name) in bits.entries.iter().filter(|(bit, _)| *bit != 0) {
            let mut is_set = before & bit == *bit;
            if ui.checkbox(&mut is_set, name.as_ref()).changed() {
                number = if is_set { before | bit } else { before & !bit };
            }
        }
    });
    (number != before).then_some(number)
}
