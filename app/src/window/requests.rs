//! What the tabs, the game and dropped files ask for.

use lanthorn_core::game::Wish;
use lanthorn_core::journal::Packet;
use lanthorn_core::problem::Problem;
use lanthorn_core::timeline::{Moment, Motion};
use lanthorn_panels::{Command, FileRequest, Request, Shortcuts, Tab};

use super::Workbench;
use super::dialog::Dialog;
use super::own_layouts::OwnLayouts;
use super::question::Next;
use crate::project::Project;

impl Workbench {
    pub(super) fn grant(&mut self, ctx: &egui::Context, request: Request) {
        // Input comes every frame, and what it changes asks for its own repaint.
        if !matches!(request, Request::Input(..)) {
            ctx.request_repaint();
        }
        self.try_to_grant(ctx, request).unwrap_or_else(|problem| self.refuse(problem));
    }

    fn try_to_grant(&mut self, ctx: &egui::Context, request: Request) -> Result<(), Problem> {
        match request {
            Request::Run(command) if self.is_enabled(command) => self.run(ctx, command),
            Request::Run(_) => {}
            Request::Input(seat, input) => self.session.input(seat, &input),
            Request::Choose(seat) => {
                self.session.choose(seat);
                self.hand_keyboard_to_game(ctx);
            }
            Request::CloseSeat(seat) => {
                self.session.live.seats.remove(seat);
                self.panels.focus_game();
            }
            Request::Leave(link) => self.history.visit(link),
            Request::Follow(link) => {
                self.history.visit(link.clone());
                self.go_to(Some(link));
            }
            Request::Watch(conn) => self.session.watch(conn),
            Request::Seek(index) => self.session.seek_past_packet(index),
            Request::Go(motion) => self.session.go(motion),
            Request::GoToTime(time) => self.session.go(Motion::To(Moment::at(self.session.feed().events(), time))),
            Request::Select(stretch) => self.session.select(stretch),
            Request::Mark(note) => self.session.mark(&note),
            Request::Replace(index, packet) => self.what_if(index, Some(packet)),
            Request::Drop(index) => self.what_if(index, None),
            Request::SaveFilter(saved) => self.change_settings(|settings| {
                settings.filters.retain(|other| other.name != saved.name);
                settings.filters.push(saved.clone());
            }),
            Request::ForgetFilter(name) => {
                self.change_settings(|settings| settings.filters.retain(|saved| saved.name != name))
            }
            Request::Tune(tunable, choice) => {
                self.settings.preferences.set(tunable, choice);
                self.session.set_preferences(&self.settings.preferences);
                self.unsaved_choices.push((tunable, choice));
            }
            Request::TryLight(trial) => self.session.scenes.set_light_trial(&trial),
            Request::SwitchLayer(layer, is_enabled) => self.session.assets.set_layer_enabled(layer, is_enabled),
            Request::Edit(edit) => self.session.edit(&edit)?,
            Request::Map(request) => self.grant_map(request)?,
            Request::Console(line) => {
                if let Some(wants_daylight) = self.session.enter_line(&line) {
                    let lighting = self.session.scenes.lighting(self.session.feed().world(), self.session.view());
                    self.panels.try_light_level(lighting.filter(|_| wants_daylight).map(|it| it.noon));
                }
            }
            Request::Script(request) => self.session.grant_script(request)?,
            Request::Sprite(request) => self.grant_sprite(request)?,
            Request::EditTable(path, edit) => self.session.edit_table(&path, &edit)?,
            Request::File(request) => match self.session.edit_folder() {
                Err(problem) if !matches!(request, FileRequest::Export(_)) => return Err(problem),
                _ => self.dialog = Some(Dialog::file(request, &self.session)),
            },
            Request::SavePictures(pictures) => self.dialog = Some(Dialog::pictures(pictures, &self.home)),
            Request::CutTiles(picture) => self.dialog = Some(Dialog::cut(&self.session, Some(picture))?),
            Request::Reload(paths) => {
                let entries = self.session.assets.entries().into_iter();
                let affected = entries.filter(|entry| entry.sources.iter().any(|path| paths.contains(path)));
                affected.for_each(|entry| self.session.assets.evict(entry.id));
            }
            Request::Pin(entry, is_pinned) => self.session.assets.pin(entry, is_pinned),
            Request::Evict(entry) => {
                self.session.assets.evict(entry);
                self.announce("Evicted: it is read from its files again when it is next needed".into());
            }
            Request::EvictAll => self.session.assets.evict_all(),
            Request::Expect(path) => self.expect(Some(path)),
            Request::ClearProblems => self.problems.retain(|_| false),
            Request::ClearLog => self.log.clear(),
            Request::Reopen(recent) if self.asks_before(Next::Reopen(recent.clone())) => {}
            Request::Reopen(recent) => self.session.reopen(&recent)?,
            Request::ForgetRecent(path) => self.session.forget(&path),
            Request::Bind(command, shortcut) => {
                self.change_settings(|settings| settings.shortcuts.set(command, shortcut));
                self.settings.shortcuts.install(ctx);
            }
            Request::ResetShortcuts => {
                self.change_settings(|settings| settings.shortcuts = Shortcuts::default());
                self.settings.shortcuts.install(ctx);
            }
            Request::UseLayout(name) => self.use_own_layout(ctx, &name)?,
            Request::DeleteLayout(name) => {
                OwnLayouts::of(&self.home).delete(&name)?;
                self.announce(format!("Deleted the layout {name}"));
            }
        }
        Ok(())
    }

    pub(super) fn fulfil(&mut self, ctx: &egui::Context, wish: Wish) {
        match wish {
            Wish::Copy(text) => ctx.copy_text(text),
            Wish::Screenshot => self.grant(ctx, Request::Run(Command::Screenshot)),
            Wish::Prefer(tunable, choice) => self.grant(ctx, Request::Tune(tunable, choice)),
        }
    }

    pub(super) fn open_dropped_file(&mut self, ctx: &egui::Context) {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        let Some(path) = dropped else { return };
        if self.drop_on_sprite_tab(&path) {
            return;
        }
        let is_map = path.extension().is_some_and(|end| end.eq_ignore_ascii_case(self.session.maps.game.extension()));
        let is_project = || matches!(Project::at(&path, self.session.project().game()), Ok(Some(_)));
        if is_map && self.dock.is_showing(Tab::Map) {
            self.session.open_map(&path, None).unwrap_or_else(|problem| self.refuse(problem));
        } else if !(is_project() && self.asks_before(Next::Open(path.clone())))
            && let Err(problem) = self.session.open_path(&path)
        {
            self.fail(problem);
        }
    }

    fn use_own_layout(&mut self, ctx: &egui::Context, name: &str) -> Result<(), Problem> {
        let layout = OwnLayouts::of(&self.home).load(name)?;
        self.set_bare(ctx, None);
        self.dock.use_layout(layout).into_iter().for_each(|warning| self.refuse(warning.about(name)));
        self.hand_keyboard_to_game(ctx);
        Ok(())
    }

    fn what_if(&mut self, index: usize, packet: Option<Packet>) {
        self.session.what_if(index, packet);
        self.panels.reread_journal();
    }
}
