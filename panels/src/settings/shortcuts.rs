//! The workbench's own shortcuts, and giving a command another.

use egui::{Button, CollapsingHeader, Grid, Key, Response, Ui};

use crate::command::Scope;
use crate::game::KEEP_EVERY_KEY;
use crate::theme::{Colors, icon};
use crate::{Command, Request, Shortcut, Shortcuts, Title, widgets};

/// The commands of `title` that `search` leaves, under their menus' names.
pub(super) fn matching(ctx: &egui::Context, title: Title, search: &str) -> Vec<(&'static str, Command)> {
    let is_wanted = |(menu, command): &(&str, Command)| {
        let words = || format!("Shortcuts {menu} {} {}", command.full_name(), command.keys(ctx).unwrap_or_default());
        title.has(*command) && !command.is_clipboards() && (search.is_empty() || widgets::mentions(&words(), search))
    };
    Command::by_menu().filter(is_wanted).collect()
}

#[derive(Default)]
pub(crate) struct ShortcutEditor {
    /// The command that takes the next key.
    listening: Option<Command>,
    is_listener_shown: bool,
    /// The command that was changed last, and what else came of that.
    remark: Option<(Command, String)>,
}

impl ShortcutEditor {
    pub(crate) fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    /// Stops listening if the row has gone out of sight.
    pub(crate) fn end_frame(&mut self) {
        let was_shown = std::mem::take(&mut self.is_listener_shown);
        self.listening = self.listening.filter(|_| was_shown);
    }

    /// The groups are open where a search has left few enough to take in.
    pub(super) fn ui(&mut self, ui: &mut Ui, shown: &[(&'static str, Command)], requests: &mut Vec<Request>) {
        let (shortcuts, are_few) = (Shortcuts::of(ui.ctx()), shown.len() < 40);
        widgets::section(ui, "Workbench shortcuts");
        ui.weak("Click one and press the new keys. Those of an editor work while it has the focus.");
        for group in shown.chunk_by(|a, b| a.0 == b.0) {
            let (menu, _) = group[0];
            CollapsingHeader::new(format!("{menu} menu")).id_salt((menu, are_few)).default_open(are_few).show(
                ui,
                |ui| {
                    Grid::new(menu).min_col_width(170.0).show(ui, |ui| {
                        group.iter().for_each(|(_, command)| self.row(ui, *command, &shortcuts, requests));
                    });
                },
            );
        }
        if ui.add_enabled(*shortcuts != Shortcuts::default(), Button::new("Reset All Shortcuts")).clicked() {
            requests.push(Request::ResetShortcuts);
            self.remark = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, command: Command, shortcuts: &Shortcuts, requests: &mut Vec<Request>) {
        let (now, default, name) = (shortcuts.get(command), command.default_shortcut(), command.full_name());
        ui.label(command.label());
        ui.horizontal(|ui| {
            let is_listening = self.listening == Some(command);
            let words = if is_listening { Some("Press keys…".into()) } else { command.keys(ui.ctx()) };
            let words = words.map_or_else(|| egui::RichText::new("None").weak(), egui::RichText::new);
            let button = ui.add(Button::new(words).selected(is_listening).min_size(egui::vec2(110.0, 0.0)));
            let button = widgets::named(button, &format!("Shortcut for {name}")).on_hover_text(command.tooltip());
            let mut wanted = now;
            if is_listening {
                wanted = self.listen(ui, &button).or(now);
            } else if button.clicked() {
                (self.listening, self.is_listener_shown, self.remark) = (Some(command), true, None);
                button.request_focus();
            }
            if now.is_some() && widgets::icon_button(ui, icon::CLEAR, &format!("No shortcut for {name}")).clicked() {
                wanted = None;
            }
            if now != default && widgets::icon_button(ui, icon::RESET, &format!("Reset {name}")).clicked() {
                wanted = default;
            }
            if wanted != now {
                self.remark = rebind(command, wanted, shortcuts, requests).map(|remark| (command, remark));
            }
            if let Some((_, remark)) = self.remark.as_ref().filter(|(changed, _)| *changed == command) {
                ui.colored_label(Colors::of(ui).warning, remark);
            }
        });
        ui.end_row();
    }

    /// The keys that were struck. Escape, or a click anywhere, leaves the shortcut as it is.
    fn listen(&mut self, ui: &Ui, button: &Response) -> Option<Shortcut> {
        self.is_listener_shown = true;
        ui.memory_mut(|memory| memory.set_focus_lock_filter(button.id, KEEP_EVERY_KEY));
        let struck = ui.input(|input| input.events.iter().find_map(Shortcut::of));
        if struck.is_some() || button.clicked() || !button.has_focus() {
            self.listening = None;
            button.surrender_focus();
        }
        struck.filter(|shortcut| shortcut.0.logical_key != Key::Escape)
    }
}

/// Asks for the change, and swaps with the command that has those keys. Returns what the user should know.
fn rebind(command: Command, wanted: Option<Shortcut>, now: &Shortcuts, requests: &mut Vec<Request>) -> Option<String> {
    if command.scope() == Scope::Window && wanted.is_some_and(Shortcut::is_typing) {
        return Some("Hold Ctrl or Alt, or use an F key".into());
    }
    let other = wanted.and_then(|wanted| now.owner(command.scope(), wanted)).filter(|other| *other != command);
    if let Some(other) = other.filter(|other| other.is_clipboards()) {
        return Some(format!("That is always {}", other.label()));
    }
    requests.push(Request::Bind(command, wanted));
    let (other, freed) = (other?, now.get(command));
    requests.push(Request::Bind(other, freed));
    Some(match freed {
        Some(freed) => format!("{} is now {freed}", other.label()),
        None => format!("{} now has none", other.label()),
    })
}
