//! Two packets, field beside field.

use std::collections::{BTreeMap, BTreeSet};

use egui::{RichText, Ui};
use egui_extras::Column;
use lanthorn_wire::decode::{Decoded, Field};

use super::fields;
use crate::theme::{Colors, ROW_HEIGHT};
use crate::widgets::{self, cell};

/// One path, and the field that each packet has there.
struct Pair<'a> {
    path: String,
    fields: [Option<Field<'a>>; 2],
}

impl Pair<'_> {
    fn differs(&self) -> bool {
        let [a, b] = self.fields.map(|field| field.map(Field::to_value));
        a != b
    }
}

/// The values of both packets, matched by path, in the first one's order.
fn pairs<'a>(packets: [&'a Decoded<'a>; 2]) -> Vec<Pair<'a>> {
    let (mut pairs, mut position_of) = (Vec::new(), BTreeMap::new());
    for (side, decoded) in packets.into_iter().enumerate() {
        let mut lineage = Vec::new();
        for line in fields::lines(decoded, &BTreeSet::new()) {
            lineage.truncate(line.depth);
            lineage.push(line.label);
            if line.field.children().next().is_some() {
                continue;
            }
            let path = lineage.join(".").replace(".[", "[");
            let position = *position_of.entry(path.clone()).or_insert_with(|| {
                pairs.push(Pair { path, fields: [None; 2] });
                pairs.len() - 1
            });
            pairs[position].fields[side] = Some(line.field);
        }
    }
    pairs
}

pub(super) fn view(ui: &mut Ui, indexes: [usize; 2], packets: [&Decoded<'_>; 2], only_differences: &mut bool) {
    let (mut pairs, colors) = (pairs(packets), Colors::of(ui));
    let differing = pairs.iter().filter(|pair| pair.differs()).count();
    ui.checkbox(only_differences, format!("Only the {} that differ", widgets::counted(differing, "field")));
    pairs.retain(|pair| !*only_differences || pair.differs());

    let [first, second] = indexes.map(|index| format!("#{index}"));
    widgets::table(ui, "compare")
        .column(Column::initial(135.0).clip(true))
        .columns(widgets::rest_of_width(), 2)
        .header(ROW_HEIGHT, |row| widgets::headings(row, &["Field", &first, &second]))
        .body(|body| {
            body.rows(ROW_HEIGHT, pairs.len(), |mut row| {
                let pair = &pairs[row.index()];
                cell(
                    &mut row,
                    RichText::new(&pair.path).color(if pair.differs() { colors.error } else { colors.text }),
                );
                for field in pair.fields {
                    let text = field
                        .map_or(RichText::new("absent").color(colors.weak), |field| fields::value_text(field, colors));
                    cell(
                        &mut row,
                        if pair.differs() { text.background_color(colors.error.gamma_multiply(0.2)) } else { text },
                    );
                }
            });
        });
}
