//! A packet as text for the clipboard.

use egui::Ui;
use lanthorn_core::journal::Sender;
use lanthorn_wire::{Row, Value};
use serde::Serialize;

use crate::{Subject, hex};

/// Bytes beside what they should decode to. `packets decode` and `packets encode` both take such a line.
#[derive(Serialize)]
struct Fixture<'a> {
    dir: Sender,
    opcode: u8,
    name: Option<&'a str>,
    body: Value,
    fields: Value,
    problem: Option<String>,
}

pub(super) fn menu(ui: &mut Ui, index: usize, subject: &Subject<'_>) {
    let (Some((event, packet)), schemas) = (subject.events.packet(index), subject.protocol.schemas()) else { return };
    let mut item = |label: &str, tooltip: &str, text: &dyn Fn() -> serde_json::Result<String>| {
        if ui.button(label).on_hover_text(tooltip).clicked() {
            ui.ctx().copy_text(text().unwrap_or_else(|error| error.to_string()));
        }
    };
    item("As Hex", "The body", &|| Ok(hex::spaced(&packet.body)));
    item("As JSON", "The packet as `packets list --json` has it", &|| {
        serde_json::to_string_pretty(&Row::new(index, event, packet, schemas))
    });
    item("As a Test Fixture", "One line with the bytes and what they decode to", &|| {
        let decoded = schemas.decode(packet);
        let (body, fields) = (Value::Bytes(packet.body.to_vec()), decoded.to_value());
        let fixture = Fixture {
            dir: packet.sender,
            opcode: packet.opcode,
            name: decoded.name(),
            body,
            fields,
            problem: decoded.problem(),
        };
        serde_json::to_string(&fixture)
    });
}
