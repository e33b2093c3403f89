//! What the keys do while the editor has the focus.

use egui::{Event, Key, Ui};
use lanthorn_core::geometry::Point;

use super::tool::Tool;
use super::{Desk, SpriteCommand};
use crate::command::Scope;
use crate::{Command, Shortcuts};

/// Each doubles the zoom of the one before.
const ZOOM_KEYS: [Key; 6] = [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6];
const ARROWS: [(Key, Point); 4] = [
    (Key::ArrowLeft, Point::new(-1, 0)),
    (Key::ArrowRight, Point::new(1, 0)),
    (Key::ArrowUp, Point::new(0, -1)),
    (Key::ArrowDown, Point::new(0, 1)),
];

pub(crate) fn command_of(shortcuts: &Shortcuts, event: &Event) -> Option<SpriteCommand> {
    match event {
        Event::Copy => Some(SpriteCommand::Copy),
        Event::Cut => Some(SpriteCommand::Cut),
        _ => match shortcuts.struck(Scope::Sprite, event)? {
            Command::Sprite(command) => Some(command),
            _ => None,
        },
    }
}

impl Desk<'_> {
    pub(super) fn take_key(&mut self, ui: &Ui, event: &Event) {
        if let Some(command) = command_of(&Shortcuts::of(ui.ctx()), event) {
            // egui has shortcuts of its own, such as Ctrl+0.
            ui.input_mut(|input| input.events.retain(|other| other != event));
            return self.run(ui, command);
        }
        let (key, modifiers) = match event {
            Event::PasteImage(picture) => return self.paste(picture),
            Event::Paste(_) => return self.say("the clipboard holds text, not a picture"),
            Event::Key { key, modifiers, pressed: true, .. } if !modifiers.command && !modifiers.alt => {
                (*key, *modifiers)
            }
            _ => return,
        };
        if let Some(tool) = Tool::struck(key, modifiers) {
            self.choose(tool);
        } else if let Some((_, way)) = ARROWS.into_iter().find(|(arrow, _)| *arrow == key) {
            self.nudge(ui, way, if modifiers.shift { 8 } else { 1 });
        } else if let (Some(place), Some(camera)) = (ZOOM_KEYS.iter().position(|it| *it == key), &mut self.view.camera)
        {
            camera.zoom_to(f32::from(1_u8 << place), self.tab.canvas.aim);
        } else {
            match key {
                Key::Plus | Key::Equals => self.tab.hand.grow_brush(1),
                Key::Minus => self.tab.hand.grow_brush(-1),
                Key::Backspace => self.run(ui, SpriteCommand::Delete),
                Key::Escape => self.run(ui, SpriteCommand::Deselect),
                _ => {}
            }
        }
        ui.ctx().request_repaint();
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        (self.tab.hand.tool, self.tab.canvas.remark) = (tool, None);
    }

    /// With nothing to move, Left and Right go through the frames.
    fn nudge(&mut self, ui: &Ui, way: Point, pixels: i32) {
        let (tool, by) = (self.tab.hand.tool, Point::new(way.x * pixels, way.y * pixels));
        if tool == Tool::Anchor {
            if self.can_move_anchors() {
                self.move_anchors(Point::ZERO - by);
            }
        } else if tool == Tool::Move || tool.selects() && !self.view.selection.is_empty() {
            self.change_floating("Move", |floating| floating.offset = floating.offset + by);
        } else if way.x != 0 {
            self.run(ui, if way.x < 0 { SpriteCommand::PreviousFrame } else { SpriteCommand::NextFrame });
        }
    }
}
