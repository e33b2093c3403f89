//! What the keys do while the editor has the focus.

use egui::{Event, Key, Ui};

use super::pages::Page;
use super::tool::Tool;
use super::{MapCommand, MapTab};
use crate::command::Scope;
use crate::{Command, Request, Shortcuts};

pub(crate) fn command_of(shortcuts: &Shortcuts, event: &Event) -> Option<MapCommand> {
    match event {
        Event::Copy => Some(MapCommand::Copy),
        Event::Cut => Some(MapCommand::Cut),
        Event::Paste(_) => Some(MapCommand::Paste),
        _ => match shortcuts.struck(Scope::Map, event)? {
            Command::Map(command) => Some(command),
            _ => None,
        },
    }
}

impl MapTab {
    pub(super) fn take_keys(&mut self, ui: &Ui, requests: &mut Vec<Request>) {
        if !self.focus.has_keys(ui.ctx()) {
            return;
        }
        let shortcuts = Shortcuts::of(ui.ctx());
        for event in ui.input(|input| input.events.clone()) {
            match (command_of(&shortcuts, &event), event) {
                // It is the extension's to delete what it has selected.
                (Some(MapCommand::Delete), _) if self.hand.extra.is_some() => {}
                (Some(command), _) => requests.push(Request::Run(Command::Map(command))),
                (_, Event::Key { key, modifiers, pressed: true, repeat: false, .. }) if modifiers.is_none() => {
                    self.take_key(key);
                }
                _ => {}
            }
        }
    }

    fn take_key(&mut self, key: Key) {
        if let Some(tool) = Tool::ALL.into_iter().find(|tool| tool.look().key == key) {
            self.choose(tool);
        } else if let Some(tool) = self.extra_tools().into_iter().find(|tool| tool.key == Some(key)) {
            self.choose_extra(tool.name);
        } else if key == Key::D {
            self.hand.is_random ^= true;
        } else if let Some((_, is_on)) = self.overlays.switches().into_iter().find(|(look, _)| look.key == key) {
            *is_on ^= true;
        }
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        self.hand.choose(tool);
        self.page = match self.page {
            _ if tool == Tool::Terrain => Page::Terrain,
            Page::Terrain | Page::Extension(_) if tool.needs_brush() => Page::Tiles,
            page => page,
        };
    }
}
