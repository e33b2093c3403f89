//! What the keys and the commands do.

use std::path::PathBuf;

use egui::{Event, Key, Ui};
use lanthorn_assets::catalogue;
use lanthorn_assets::interchange::PictureFormat;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_edit::arrange;

use super::{Bench, DesignCommand, DesignerTab};
use crate::{FileRequest, Request, Shortcut, Shortcuts};

const NEW_CONTROL: Size = Size::new(64, 16);
const LONG_NUDGE: i32 = 10;

impl DesignerTab {
    pub(super) fn take_keys(&mut self, ui: &Ui, bench: &mut Bench<'_>) {
        if !self.focus.is_held() || self.focus.was_covered {
            return;
        }
        let shortcuts = Shortcuts::of(ui.ctx());
        // These are the document's even while a text is typed in, which would otherwise undo by itself.
        let is_documents = |event: &Event| {
            let command = DesignCommand::of(&shortcuts, event);
            matches!(command, Some(DesignCommand::Save | DesignCommand::Undo | DesignCommand::Redo))
                && !Shortcut::of(event).is_some_and(Shortcut::is_typing)
        };
        let (events, has_keys) = (ui.input(|input| input.events.clone()), self.focus.has_keys(ui.ctx()));
        ui.input_mut(|input| input.events.retain(|event| !is_documents(event)));
        for event in events.into_iter().filter(|event| has_keys || is_documents(event)) {
            if let Event::Paste(text) = &event {
                self.clipboard.clone_from(text);
            }
            match (DesignCommand::of(&shortcuts, &event), event) {
                (Some(command), _) => self.obey(ui, command, bench),
                (None, Event::Key { key, modifiers, pressed: true, .. }) if !modifiers.alt => {
                    self.take_key(key, modifiers, bench)
                }
                _ => {}
            }
        }
    }

    fn take_key(&mut self, key: Key, modifiers: egui::Modifiers, bench: &mut Bench<'_>) {
        let length = if modifiers.shift { LONG_NUDGE } else { 1 };
        let by = match key {
            Key::ArrowLeft => Point::new(-length, 0),
            Key::ArrowRight => Point::new(length, 0),
            Key::ArrowUp => Point::new(0, -length),
            Key::ArrowDown => Point::new(0, length),
            Key::Escape if self.drag.is_some() => return self.cancel_drag(bench),
            Key::Escape => return bench.sheet.chosen.clear(),
            _ => return,
        };
        let grown =
            |it: Rect| Rect { right: (it.right + by.x).max(it.left), bottom: (it.bottom + by.y).max(it.top), ..it };
        match modifiers.command {
            true => self.reframe("Resize", &bench.sheet.chosen.clone(), bench, |all| {
                all.iter_mut().for_each(|it| *it = grown(*it))
            }),
            false => {
                self.reframe("Nudge", &bench.movable(), bench, |all| all.iter_mut().for_each(|it| *it = it.moved(by)))
            }
        }
    }

    fn reframe(&mut self, step: &str, indexes: &[usize], bench: &mut Bench<'_>, change: impl FnOnce(&mut [Rect])) {
        let all = bench.document.frames();
        let mut frames = Vec::from_iter(indexes.iter().map(|index| all[*index]));
        change(&mut frames);
        self.heed(bench.document.set_frames(bench.assets, step, &Vec::from_iter(indexes.iter().copied().zip(frames))));
    }

    /// Whether `command` would do anything now.
    pub(super) fn can(&self, command: DesignCommand, bench: &Bench<'_>) -> bool {
        let (files, movable) = (bench.document.files(), bench.movable().len());
        match command {
            DesignCommand::Save => files.is_dirty(),
            DesignCommand::Undo => files.done() > 0,
            DesignCommand::Redo => files.done() < files.steps().count(),
            DesignCommand::Paste => !self.clipboard.is_empty(),
            other => movable >= controls_needed(other),
        }
    }

    pub(super) fn obey(&mut self, ui: &Ui, command: DesignCommand, bench: &mut Bench<'_>) {
        let (assets, chosen, frames) = (bench.assets, bench.movable(), bench.document.frames());
        let (panel, done) = (frames.first().copied().unwrap_or_default(), bench.document.files().done());
        self.complaint = None;
        if chosen.len() < controls_needed(command) {
            let cause = if controls_needed(command) == 1 {
                "select a control first"
            } else {
                "select three or more controls first"
            };
            return self.complaint = Some(Problem::warning(cause));
        }
        bench.end_step();
        match command {
            DesignCommand::Pick | DesignCommand::New | DesignCommand::Save | DesignCommand::Close => {
                bench.requests.push(Request::Run(command.into()));
            }
            DesignCommand::Export => {
                bench
                    .requests
                    .push(Request::File(FileRequest::Export(catalogue::Key::new(bench.document.files().path()))));
            }
            DesignCommand::Undo => bench.document.with_files(assets, |files| files.go_to(done.saturating_sub(1))),
            DesignCommand::Redo => bench.document.with_files(assets, |files| files.go_to(done + 1)),
            DesignCommand::Copy | DesignCommand::Cut => {
                self.clipboard = bench.document.copy(&chosen);
                ui.ctx().copy_text(self.clipboard.clone());
                if command == DesignCommand::Cut {
                    self.obey(ui, DesignCommand::Delete, bench);
                }
            }
            DesignCommand::Paste => self.choose(bench.document.paste(assets, &self.clipboard), bench),
            DesignCommand::Duplicate => self.choose(bench.document.paste(assets, &bench.document.copy(&chosen)), bench),
            DesignCommand::Delete => self.choose(bench.document.delete(assets, &chosen).map(|()| Vec::new()), bench),
            DesignCommand::Restack(stacking) => self.choose(bench.document.restack(assets, &chosen, stacking), bench),
            DesignCommand::Add => {
                let mut rect = [Rect::from(NEW_CONTROL)];
                for axis in [arrange::Axis::Across, arrange::Axis::Down] {
                    arrange::align(&mut rect, panel, axis, arrange::Side::Middle);
                }
                self.choose(bench.document.add(assets, "Control", rect[0]).map(|index| vec![index]), bench);
            }
            DesignCommand::SelectAll => {
                bench.sheet.chosen = (1..frames.len()).filter(|it| !bench.is_hidden(*it)).collect()
            }
            DesignCommand::Align(axis, side) => {
                let together = chosen.iter().map(|index| frames[*index]).fold(Rect::default(), Rect::union);
                let target = if chosen.len() == 1 { panel } else { together };
                self.reframe("Align", &chosen, bench, |frames| arrange::align(frames, target, axis, side));
            }
            DesignCommand::Distribute(axis) => {
                self.reframe("Distribute", &chosen, bench, |it| arrange::distribute(it, axis))
            }
            DesignCommand::Fit => bench.sheet.camera = None,
        }
        bench.drop_lost_choices();
    }

    fn choose(&mut self, outcome: Result<Vec<usize>, Problem>, bench: &mut Bench<'_>) {
        if let Some(chosen) = self.heed(outcome) {
            bench.sheet.chosen = chosen;
        }
    }

    /// They are taken out of the frame's input, or the window would open them as assets.
    pub(super) fn take_dropped_pictures(&mut self, ui: &Ui, bench: &mut Bench<'_>) {
        let mut pictures = Vec::from_iter(ui.input_mut(|input| {
            let dropped =
                input.raw.dropped_files.extract_if(.., |it| PictureFormat::of(&it.path().to_string_lossy()).is_some());
            Vec::from_iter(dropped.map(|file| file.path().to_owned()))
        }));
        pictures.sort();
        if !pictures.is_empty() {
            self.import(&pictures, bench);
        }
    }

    /// Into the selected control, or else a new one. Returns whether that was done.
    pub(super) fn import(&mut self, pictures: &[PathBuf], bench: &mut Bench<'_>) -> bool {
        let imported = bench.document.import(bench.assets, pictures, bench.sheet.chosen.last().copied());
        let Some((index, loss)) = self.heed(imported) else { return false };
        (bench.sheet.chosen, self.complaint) = (vec![index], loss);
        true
    }
}

fn controls_needed(command: DesignCommand) -> usize {
    use DesignCommand::{Align, Copy, Cut, Delete, Distribute, Duplicate, Restack};
    match command {
        Distribute(_) => 3,
        Cut | Copy | Duplicate | Delete | Align(..) | Restack(_) => 1,
        _ => 0,
    }
}
