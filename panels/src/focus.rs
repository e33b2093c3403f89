//! Whether the keys are an editor's.

use egui::{Event, Id, Response, Ui};

use crate::game::KEEP_EVERY_KEY;

/// An editor has the focus from a press anywhere in its tab until one in another.
pub(crate) struct Focus {
    canvas: Id,
    is_held: bool,
    is_wanted: bool,
    is_shown: bool,
    /// The last press took it away. If that opens a menu, it comes back.
    was_just_lost: bool,
    /// As of the last frame, since a menu closes before the canvas sees the press that closed it.
    pub was_covered: bool,
}

fn is_covered(ctx: &egui::Context) -> bool {
    egui::Popup::is_any_open(ctx) || ctx.memory(|memory| memory.top_modal_layer().is_some())
}

impl Focus {
    /// `canvas` names the widget that holds the keyboard for the editor.
    pub(crate) fn new(canvas: &str) -> Self {
        let canvas = Id::unique(canvas);
        Self { canvas, is_held: false, is_wanted: false, is_shown: false, was_just_lost: false, was_covered: false }
    }

    pub(crate) fn canvas_id(&self) -> Id {
        self.canvas
    }

    pub(crate) fn take(&mut self) {
        self.is_wanted = true;
    }

    /// For a tab that works with the editor, and has no keys of its own: a click in `ui` gives back what it took.
    pub(crate) fn share_with(&mut self, ui: &Ui) {
        let is_clicked = ui.input(|input| input.pointer.any_click()) && ui.rect_contains_pointer(ui.max_rect());
        self.is_wanted |= is_clicked && !ui.ctx().text_edit_focused() && std::mem::take(&mut self.was_just_lost);
    }

    pub(crate) fn is_held(&self) -> bool {
        self.is_held || self.is_wanted
    }

    pub(crate) fn end_frame(&mut self, ctx: &egui::Context) {
        self.was_covered = is_covered(ctx);
        self.is_held |= self.was_covered && std::mem::take(&mut self.was_just_lost);
        self.is_held &= std::mem::take(&mut self.is_shown);
    }

    pub(crate) fn has_keys(&self, ctx: &egui::Context) -> bool {
        self.is_held && !self.was_covered && !ctx.text_edit_focused()
    }

    pub(crate) fn follow(&mut self, ui: &Ui) {
        self.is_shown = true;
        let press = ui.input(|input| {
            input.events.iter().rev().find_map(|event| match event {
                Event::PointerButton { pos, pressed: true, .. } => Some(*pos),
                _ => None,
            })
        });
        let elsewhere = ui.memory(|memory| memory.focused()).filter(|id| *id != self.canvas);
        match press {
            _ if self.is_wanted || self.was_covered => self.is_held |= self.is_wanted,
            Some(at) => {
                let is_inside = ui.max_rect().contains(at);
                (self.was_just_lost, self.is_held) = (self.is_held && !is_inside, is_inside);
            }
            None => self.is_held &= elsewhere.is_none() || ui.ctx().text_edit_focused(),
        }
        if std::mem::take(&mut self.is_wanted) && !is_covered(ui.ctx()) {
            elsewhere.into_iter().for_each(|id| ui.memory_mut(|memory| memory.surrender_focus(id)));
        }
    }

    /// Gives the canvas the keyboard, so that neither the game nor a button acts on the editor's keys.
    pub(crate) fn keep(&self, canvas: &Response) {
        if self.has_keys(&canvas.ctx) && !is_covered(&canvas.ctx) && !canvas.has_focus() {
            canvas.request_focus();
        }
        canvas.ctx.memory_mut(|memory| memory.set_focus_lock_filter(canvas.id, KEEP_EVERY_KEY));
    }
}
