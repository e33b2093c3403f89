//! The selected bytes, read in each way that they could be meant.

use egui::Ui;

use crate::theme::Colors;
use crate::widgets::{self, mono};

pub(super) fn view(ui: &mut Ui, offset: usize, bytes: &[u8], text: &str) {
    let colors = Colors::of(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(10.0, 0.0);
        if bytes.is_empty() {
            ui.weak("Select bytes to read them as numbers and text.");
            return;
        }
        ui.weak(format!("{} at {offset}", widgets::counted(bytes.len(), "byte")));
        let text = ("text".to_owned(), format!("{:?}", text.chars().take(60).collect::<String>()));
        for (name, value) in numbers(bytes).into_iter().chain([text]) {
            let label =
                egui::Label::new(mono(format!("{name} {value}"), colors.number)).extend().sense(egui::Sense::click());
            if ui.add(label).on_hover_text("Click to copy").clicked() {
                ui.ctx().copy_text(value);
            }
        }
    });
}

/// Each reading's name and value. One that says nothing new, such as a signed number that is positive, is left out.
fn numbers(bytes: &[u8]) -> Vec<(String, String)> {
    if bytes.len() > 8 {
        return Vec::new();
    }
    let bits = 8 * bytes.len();
    let big = bytes.iter().fold(0, |number, byte| number << 8 | u64::from(*byte));
    let little = big.swap_bytes() >> (64 - bits);
    let orders = if bytes.len() == 1 { vec![("", big)] } else { vec![("be", big), ("le", little)] };

    let mut readings = Vec::new();
    for (order, number) in orders {
        readings.push((format!("u{bits}{order}"), number.to_string()));
        let signed = (number << (64 - bits)) as i64 >> (64 - bits);
        readings.extend((signed < 0).then(|| (format!("i{bits}{order}"), signed.to_string())));
        let float = f32::from_bits(number as u32);
        readings.extend(
            (bits == 32 && (1e-4..1e9).contains(&float.abs())).then(|| (format!("f32{order}"), float.to_string())),
        );
    }
    readings.extend((bits == 8).then(|| ("bits".to_owned(), format!("{big:08b}"))));
    readings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_are_read_in_both_orders_and_signed_where_that_differs() {
        let read =
            |bytes: &[u8]| numbers(bytes).iter().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>();
        assert_eq!(read(&[0xfe]), ["u8 254", "i8 -2", "bits 11111110"]);
        assert_eq!(read(&[0x01, 0x80]), ["u16be 384", "u16le 32769", "i16le -32767"]);
        assert_eq!(read(&[0, 0, 0x20, 0x41]), ["u32be 8257", "u32le 1092616192", "f32le 10"]);
    }
}
