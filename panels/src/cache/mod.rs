//! The Cache tab: what has been decoded, from which files, and at what cost.

mod atlases;
mod entries;

use std::collections::VecDeque;

use egui::{ProgressBar, Ui};
use egui_plot::{HLine, Line, Plot};
use lanthorn_assets::cache::Assets;

use self::atlases::Atlases;
use self::entries::Entries;
use crate::theme::Colors;
use crate::widgets::{self, byte_count};
use crate::{Request, Subject};

const SECONDS_A_SAMPLE: f64 = 0.5;
/// Ten minutes' worth.
const SAMPLES_KEPT: usize = 1200;
const MIB: f64 = (1 << 20) as f64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Entries,
    Memory,
    Atlases,
}

#[derive(Default)]
pub(crate) struct CacheTab {
    page: Page,
    entries: Entries,
    atlases: Atlases,
    /// Seconds, and mebibytes in use.
    history: VecDeque<[f64; 2]>,
}

impl CacheTab {
    pub(crate) fn search(&mut self, text: String) {
        (self.page, self.entries.search) = (Page::Entries, text);
    }

    /// Notes the memory in use, whether or not the tab is showing.
    pub(crate) fn sample(&mut self, now: f64, assets: &Assets) {
        if self.history.back().is_none_or(|[last, _]| now - last >= SECONDS_A_SAMPLE) {
            self.history.push_back([now, assets.bytes() as f64 / MIB]);
            self.history.drain(..self.history.len().saturating_sub(SAMPLES_KEPT));
        }
    }

    pub(crate) fn ui(&mut self, ui: &mut Ui, subject: &Subject<'_>, requests: &mut Vec<Request>) {
        let (assets, colors) = (subject.assets, Colors::of(ui));
        widgets::toolbar(ui, |ui| {
            for (page, name) in [(Page::Entries, "Entries"), (Page::Memory, "Memory"), (Page::Atlases, "Atlases")] {
                ui.selectable_value(&mut self.page, page, name);
            }
            widgets::from_right(ui, |ui| {
                if ui.button("Evict All").on_hover_text("Drop everything, so that it is read from disk again").clicked()
                {
                    requests.push(Request::EvictAll);
                }
                ui.weak(format!("{} of {}", byte_count(assets.bytes()), byte_count(assets.budget())));
                let used = assets.bytes() as f32 / assets.budget() as f32;
                ui.add(ProgressBar::new(used).desired_width(60.0).desired_height(6.0).fill(colors.accent));
            });
        });
        match self.page {
            Page::Entries => self.entries.ui(ui, subject, requests),
            Page::Atlases => self.atlases.ui(ui, subject.screen),
            Page::Memory => {
                let plot = Plot::new("memory")
                    .grid_color(colors.line)
                    .legend(egui_plot::Legend::default().position(egui_plot::Corner::LeftTop))
                    .include_y(0.0);
                let shown = plot.x_axis_label("seconds").y_axis_label("MiB").show(ui, |plot| {
                    plot.hline(HLine::new("Budget", assets.budget() as f64 / MIB).color(colors.error));
                    plot.line(Line::new("In use", Vec::from(self.history.clone())).color(colors.accent).fill(0.0));
                });
                crate::widgets::name_canvas(&shown.response, "Plot of memory in use");
            }
        }
    }
}
