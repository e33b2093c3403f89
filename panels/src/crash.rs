//! Keeps a panic inside the tab that it happened in.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use egui::{ScrollArea, Ui, UiBuilder};
use lanthorn_core::problem::Problem;

use crate::{Subject, Tab, widgets};

thread_local! {
    /// Where in the source this thread last panicked, which only the hook is told.
    static PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// What the user wants done about a tab that has stopped.
pub(crate) enum Remedy {
    TryAgain,
    Reset,
}

/// Runs `draw` in a `Ui` of its own, so that nothing which it leaves half done reaches the dock.
pub(crate) fn contain(ui: &mut Ui, tab: Tab, draw: impl FnOnce(&mut Ui)) -> Result<(), Problem> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            PLACE.try_with(|place| place.set(info.location().map(ToString::to_string))).ok();
            earlier(info);
        }));
    });
    let mut own = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()));
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| draw(&mut own)));
    ui.expand_to_include_rect(own.min_rect().intersect(ui.max_rect()));
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        let place = PLACE.take().map(|place| format!(" at {place}")).unwrap_or_default();
        Problem::error(format!("panicked{place}: {}", text.unwrap_or("no message")))
            .about(format!("{} tab", tab.name()))
    })
}

/// Makes a step of a stroke that the tab will now never finish, so that it can be undone and saved.
pub(crate) fn end_gestures(tab: Tab, subject: &Subject<'_>) {
    match tab {
        Tab::Map | Tab::Content => subject.maps.documents.borrow_mut().iter_mut().for_each(|it| it.end()),
        Tab::Sprite => subject.sprites.documents.borrow_mut().iter_mut().for_each(|it| it.end()),
        _ => {}
    }
}

/// What stands in for the tab.
pub(crate) fn show(ui: &mut Ui, tab: Tab, problem: &Problem) -> Option<Remedy> {
    let contents = |ui: &mut Ui| {
        ui.heading(format!("The {} tab has stopped", tab.name()));
        ui.weak("This is a bug in Lanthorn. Your connection and your unsaved work are as they were.");
        ui.add_space(6.0);
        let remedy = ui.horizontal_wrapped(|ui| {
            let retries = ui.button("Try Again").on_hover_text("Show the tab as it was").clicked();
            let resets = ui.button("Reset Tab").on_hover_text("Forget what the tab had chosen or typed").clicked();
            if ui.button("Copy Message").clicked() {
                ui.ctx().copy_text(format!("Lanthorn {}: {problem}", env!("CARGO_PKG_VERSION")));
            }
            resets.then_some(Remedy::Reset).or(retries.then_some(Remedy::TryAgain))
        });
        ui.add_space(6.0);
        widgets::problem_label(ui, problem);
        remedy.inner
    };
    let margin = egui::Frame::new().inner_margin(12.0);
    ScrollArea::vertical().id_salt("crash").auto_shrink(false).show(ui, |ui| margin.show(ui, contents).inner).inner
}
