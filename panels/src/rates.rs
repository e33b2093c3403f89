use std::collections::BTreeMap;

use egui::Ui;
use egui_plot::{Corner, Legend, Line, Plot};
use lanthorn_core::journal::{Events, Sender};

use crate::theme::Colors;
use crate::{Subject, widgets};

/// Only the busiest kinds are plotted, since more lines than this cannot be told apart.
const LINES: usize = 8;
/// A long recording is summed into about this many points.
const POINTS: u64 = 600;
/// The most packets that are counted in one frame, so that a huge capture does not stall the window.
const PACKETS_A_FRAME: usize = 200_000;

/// How many packets of each kind were sent in each second.
#[derive(Default)]
pub(crate) struct RatesTab {
    counted: usize,
    kinds: BTreeMap<(Sender, u8), Tally>,
    in_bytes: bool,
}

/// Packets and bytes: in all, and by second.
#[derive(Default)]
struct Tally {
    total: [u64; 2],
    seconds: BTreeMap<u64, [u64; 2]>,
}

impl RatesTab {
    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>) {
        self.count(subject.events);
        if self.counted < subject.events.packet_count() {
            ui.ctx().request_repaint();
        }
        let Some(last_second) =
            subject.events.last().map(|event| event.time.millis() / 1000).filter(|_| self.counted > 0)
        else {
            return widgets::empty_state(
                ui,
                "No packets yet",
                "Play, connect or open a capture to see what is sent how often.",
            );
        };
        widgets::toolbar(ui, |ui| {
            ui.selectable_value(&mut self.in_bytes, false, "Packets a second");
            ui.selectable_value(&mut self.in_bytes, true, "Bytes a second");
            ui.weak(format!(
                "The busiest {} of {}",
                LINES.min(self.kinds.len()),
                widgets::counted(self.kinds.len(), "kind")
            ));
        });

        let (measure, colors, span) = (usize::from(self.in_bytes), Colors::of(ui), last_second / POINTS + 1);
        let mut busiest: Vec<_> = self.kinds.iter().collect();
        busiest.sort_by_key(|(_, tally)| std::cmp::Reverse(tally.total[measure]));
        let legend = Legend::default()
            .position(Corner::RightTop)
            .follow_insertion_order(true)
            .text_style(egui::TextStyle::Small);
        let shown = Plot::new("rates")
            .legend(legend)
            .grid_color(colors.line)
            .include_y(0.0)
            .x_axis_label("seconds")
            .show(ui, |plot| {
                for (rank, ((sender, opcode), tally)) in busiest.into_iter().take(LINES).enumerate() {
                    let mut points: Vec<[f64; 2]> =
                        (0..=last_second / span).map(|point| [(point * span) as f64, 0.0]).collect();
                    for (second, amounts) in tally.seconds.range(..=last_second) {
                        points[(second / span) as usize][1] += amounts[measure] as f64 / span as f64;
                    }
                    let name = format!("{} ({sender}, {})", subject.kind_name(*sender, *opcode), tally.total[measure]);
                    plot.line(Line::new(name, points).color(colors.series(rank)).width(1.5));
                }
            });
        crate::widgets::name_canvas(&shown.response, "Plot of packet rates");
    }

    fn count(&mut self, events: &Events) {
        for (index, event, packet) in events.packets_from(self.counted).take(PACKETS_A_FRAME) {
            let tally = self.kinds.entry((packet.sender, packet.opcode)).or_default();
            for amounts in [&mut tally.total, tally.seconds.entry(event.time.millis() / 1000).or_default()] {
                *amounts = [amounts[0] + 1, amounts[1] + packet.body.len() as u64];
            }
            self.counted = index + 1;
        }
    }
}
