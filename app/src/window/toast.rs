//! Says for a moment that something has been done. It floats, so that nothing moves under the pointer.

use std::time::Duration;

use egui::{Align2, Area, Frame, Order, vec2};
use lanthorn_panels::LogLevel;
use lanthorn_panels::theme::{Colors, icon};

use super::Workbench;

/// The Log tab keeps it after that.
const SHOWN_FOR: Duration = Duration::from_secs(8);
const ABOVE_THE_STATUS: f32 = 36.0;

pub(super) struct Toast {
    words: String,
    /// The second at which it was first shown.
    since: Option<f64>,
}

impl Workbench {
    pub(super) fn announce(&mut self, words: String) {
        if self.toast.as_ref().is_none_or(|toast| toast.since.is_some() || toast.words != words) {
            self.log.note(LogLevel::Event, &words);
        }
        // An earlier refusal may be untrue now.
        (self.toast, self.notice) = (Some(Toast { words, since: None }), None);
    }

    pub(super) fn show_toast(&mut self, ctx: &egui::Context) {
        let Some(Toast { words, since }) = &mut self.toast else { return };
        let now = ctx.input(|input| input.time);
        let age = Duration::from_secs_f64((now - *since.get_or_insert(now)).max(0.0));
        let Some(left) = SHOWN_FOR.checked_sub(age) else { return self.toast = None };
        let area = Area::new(egui::Id::unique("toast")).order(Order::Tooltip).interactable(false);
        area.anchor(Align2::CENTER_BOTTOM, vec2(0.0, -ABOVE_THE_STATUS)).show(ctx, |ui| {
            let color = Colors::of(ui).string;
            ui.set_max_width(ctx.content_rect().width() * 0.8);
            let frame = Frame::popup(ui.style()).stroke((1.0, color)).inner_margin(vec2(12.0, 6.0));
            frame.show(ui, |ui| ui.add(egui::Label::new(format!("{} {words}", icon::FINE)).wrap().selectable(false)));
        });
        ctx.request_repaint_after(left);
    }
}
