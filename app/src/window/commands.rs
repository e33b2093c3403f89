//! What commands and the tabs' requests do.

use lanthorn_core::game::Wish;
use lanthorn_core::image::Image;
use lanthorn_core::journal::Packet;
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;
use lanthorn_core::timeline::{Moment, Motion};
use lanthorn_panels::{
    Command, FileRequest, Link, LogLevel, Page, Preset, Probe, Request, ScriptCommand, Shortcuts, Tab,
};

use super::bare::Bare;
use super::dialog::{Dialog, Purpose};
use super::own_layouts::OwnLayouts;
use super::question::Next;
use super::{Notice, Workbench};
use crate::games::GameId;
use crate::project::Project;
use crate::session::{Source, Then};

impl Workbench {
    pub(super) fn is_enabled(&self, command: Command) -> bool {
        let live = &self.session.live;
        match command {
            _ if !self.title().has(command) => false,
            Command::Disconnect => live.seats.active().client.is_some() || matches!(live.source, Source::Proxy(..)),
            Command::AddClient => {
                live.seats.clients().next().is_some()
                    && live.seats.vacancy().is_some()
                    && self.session.capture.is_none()
            }
            Command::NextClient => live.seats.clients().count() > 1 && self.session.capture.is_none(),
            Command::CloseCapture => self.session.capture.is_some(),
            Command::ExportCapture => self.session.feed().events().packet_count() > 0,
            Command::StartRecording => live.recorder.is_none() && !matches!(live.source, Source::None),
            Command::StopRecording => live.recorder.is_some(),
            Command::GoLive => self.session.feed().is_in_past(),
            Command::Screenshot | Command::Mark | Command::PlayOrPause => !self.session.feed().events().is_empty(),
            Command::ReportBug | Command::ExpectPicture | Command::ExportAnimation => {
                !self.session.feed().events().is_empty()
            }
            Command::ResetLight => self.panels.is_trying_light(),
            Command::Probe(Probe::Reset) => self.panels.is_altering_frame(),
            Command::Map(command) => self.can_do_to_map(command),
            Command::Sprite(command) => self.can_do_to_sprite(command),
            Command::Script(command) => self.session.scripts().can(command),
            Command::Design(command) => self.can_design(command),
            Command::Zone(command) => self.panels.can_in_zone(command, &self.subject()),
            Command::Back => self.history.has_back(),
            Command::Forward => self.history.has_forward(),
            _ => true,
        }
    }

    pub(super) fn is_chosen(&self, command: Command) -> bool {
        [Command::Scale(self.settings.scale), Command::Theme(self.settings.theme.into())].contains(&command)
    }

    pub(super) fn grant(&mut self, ctx: &egui::Context, request: Request) {
        // Input comes every frame, and what it changes asks for its own repaint.
        if !matches!(request, Request::Input(..)) {
            ctx.request_repaint();
        }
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
            Request::Edit(edit) => self.session.edit(&edit).unwrap_or_else(|problem| self.refuse(problem)),
            Request::Map(request) => self.grant_map(request).unwrap_or_else(|problem| self.refuse(problem)),
            Request::Console(line) => {
                if let Some(wants_daylight) = self.session.enter_line(&line) {
                    let lighting = self.session.scenes.lighting(self.session.feed().world(), self.session.view());
                    self.panels.try_light_level(lighting.filter(|_| wants_daylight).map(|it| it.noon));
                }
            }
            Request::Script(request) => {
                self.session.grant_script(request).unwrap_or_else(|problem| self.refuse(problem))
            }
            Request::Sprite(request) => self.grant_sprite(request).unwrap_or_else(|problem| self.refuse(problem)),
            Request::EditTable(path, edit) => {
                self.session.edit_table(&path, &edit).unwrap_or_else(|problem| self.refuse(problem))
            }
            Request::File(request) => match self.session.edit_folder() {
                Err(problem) if !matches!(request, FileRequest::Export(_)) => self.refuse(problem),
                _ => self.dialog = Some(Dialog::file(request)),
            },
            Request::SavePictures(pictures) => self.dialog = Some(Dialog::pictures(pictures, &self.home)),
            Request::CutTiles(picture) => self.cut(Some(picture)),
            Request::Reload(paths) => {
                let entries = self.session.assets.entries().into_iter();
                let affected = entries.filter(|entry| entry.sources.iter().any(|path| paths.contains(path)));
                affected.for_each(|entry| self.session.assets.evict(entry.id));
            }
            Request::Pin(entry, is_pinned) => self.session.assets.pin(entry, is_pinned),
            Request::Evict(entry) => self.session.assets.evict(entry),
            Request::EvictAll => self.session.assets.evict_all(),
            Request::Expect(path) => self.expect(Some(path)),
            Request::ClearProblems => self.problems.retain(|_| false),
            Request::ClearLog => self.log.clear(),
            Request::Reopen(recent) if self.asks_before(Next::Reopen(recent.clone())) => {}
            Request::Reopen(recent) => self.session.reopen(&recent).unwrap_or_else(|problem| self.refuse(problem)),
            Request::ForgetRecent(path) => self.session.forget(&path),
            Request::Bind(command, shortcut) => {
                self.change_settings(|settings| settings.shortcuts.set(command, shortcut));
                self.settings.shortcuts.install(ctx);
            }
            Request::ResetShortcuts => {
                self.change_settings(|settings| settings.shortcuts = Shortcuts::default());
                self.settings.shortcuts.install(ctx);
            }
            Request::UseLayout(name) => self.use_own_layout(ctx, &name).unwrap_or_else(|problem| self.refuse(problem)),
            Request::DeleteLayout(name) => match OwnLayouts::of(&self.home).delete(&name) {
                Ok(()) => self.announce(format!("Deleted the layout {name}")),
                Err(problem) => self.refuse(problem),
            },
        }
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

    fn run(&mut self, ctx: &egui::Context, command: Command) {
        let leaves_project = matches!(command, Command::OpenDataFolder | Command::OpenSample(_) | Command::Quit);
        if leaves_project && self.asks_before(Next::Run(command)) {
            return;
        }
        if command != Command::Palette {
            self.log.note(LogLevel::Command, command.full_name());
        }
        let kit = self.session.project().game().kit();
        match command {
            Command::Map(command) => self.run_map_command(command).unwrap_or_else(|problem| self.refuse(problem)),
            Command::Script(ScriptCommand::New) => {
                self.dock.reveal(Tab::Scripts.into());
                self.panels.ask_for_script_name();
            }
            Command::Script(command) => self.session.run_script_command(command).unwrap_or_else(|it| self.refuse(it)),
            Command::Sprite(command) => self.run_sprite_command(command).unwrap_or_else(|problem| self.refuse(problem)),
            Command::OpenDataFolder => self.dialog = Some(Dialog::data_folder(kit)),
            Command::Design(command) => self.run_design_command(command).unwrap_or_else(|problem| self.refuse(problem)),
            Command::Zone(command) => self.run_zone_command(ctx, command).unwrap_or_else(|it| self.refuse(it)),
            Command::ExportProject if self.asks_to_save_assets(command) => {}
            Command::NewProject => self.dialog = Some(Dialog::path(Purpose::NewProject)),
            Command::ExportProject => self.dialog = Some(Dialog::ship(self.session.catalogue().targets())),
            Command::CompareFolders => self.dialog = Some(Dialog::path(Purpose::Comparison)),
            Command::CutTiles => self.cut(None),
            Command::Dressing(command) => {
                self.dock.reveal(Tab::DressingRoom.into());
                self.panels.run_in_dressing_room(command);
            }
            Command::OpenCapture => self.dialog = Some(Dialog::path(Purpose::Capture)),
            Command::ExportCapture => self.dialog = Some(Dialog::path(Purpose::Export)),
            Command::StartRecording => self.dialog = Some(Dialog::path(Purpose::Recording)),
            Command::Connect => self.dialog = Some(Dialog::connect(kit, &self.home, &self.problems)),
            Command::StartProxy => self.dialog = Some(Dialog::proxy(kit)),
            Command::Controls => {
                self.dialog = Some(Dialog::controls(kit, self.session.scenes.tunables(), &self.settings.preferences))
            }
            Command::OpenSample(title) => self
                .session
                .open(Project { game: Some(GameId::titled(title)), ..Project::default() }, Then::EnterSandbox),
            Command::PlaySandbox => self.session.open(self.session.project().clone(), Then::EnterSandbox),
            Command::SandboxScreens => self.session.open(self.session.project().clone(), Then::ReachSandbox),
            Command::AddClient => match &self.session.live.source {
                Source::Server(server) => self.dialog = Some(Dialog::add_client(kit, server.clone())),
                _ => self.session.add_traveller().unwrap_or_else(|problem| self.refuse(problem)),
            },
            Command::NextClient => {
                self.session.live.seats.choose_next();
                self.dock.reveal(Page::game(self.session.live.seats.active().seat));
                self.hand_keyboard_to_game(ctx);
            }
            Command::Disconnect => {
                self.session.disconnect();
                self.panels.focus_game();
            }
            Command::PlayOrPause => self.session.go(Motion::PlayOrPause),
            Command::FrameBack => self.session.go(Motion::Frames(-1)),
            Command::FrameOn => self.session.go(Motion::Frames(1)),
            Command::PacketBack => self.session.go(Motion::Packets(-1)),
            Command::PacketOn => self.session.go(Motion::Packets(1)),
            Command::GoLive => {
                self.session.go(Motion::Live);
                self.hand_keyboard_to_game(ctx);
            }
            Command::Mark => {
                self.session.mark(&format!("Mark {}", self.session.feed().timeline().overview.marks().len() + 1))
            }
            Command::ResetLight => self.panels.reset_light(),
            Command::ReportBug => self.open_report_window(),
            Command::ExpectPicture => self.expect(None),
            Command::ExportAnimation => self.open_film_window(),
            Command::Probe(probe) => {
                if let Some(tab) = probe.tab() {
                    self.set_bare(ctx, None);
                    self.dock.reveal(tab.into());
                }
                self.panels.probe(probe);
            }
            Command::Cancel => self.session.cancel(),
            Command::CloseCapture => self.session.close_capture(),
            Command::StopRecording => self.stop_recording().unwrap_or_else(|problem| self.fail(problem)),
            Command::Quit => ctx.send_viewport_cmd(egui::ViewportCommand::Close),
            Command::Back => {
                let link = self.history.back();
                self.go_to(link);
            }
            Command::Forward => {
                let link = self.history.forward();
                self.go_to(link);
            }
            Command::Show(Tab::Game) => {
                self.dock.reveal(Page::game(self.session.live.seats.active().seat));
                self.hand_keyboard_to_game(ctx);
            }
            Command::Show(Tab::Map) => self.show_map_tab(),
            Command::Show(Tab::Sprite) => self.show_sprite_tab(),
            Command::Show(Tab::Designer) => self.show_designer(),
            Command::Show(Tab::Prefabs) => self.dock.reveal_editor(Preset::Ui, Tab::Prefabs),
            Command::Show(tab) => self.dock.reveal(tab.into()),
            Command::Layout(Preset::Sprites) => {
                self.set_bare(ctx, None);
                self.dock.use_preset(Preset::Sprites);
                self.panels.focus_sprite();
            }
            Command::Layout(preset) => {
                self.set_bare(ctx, None);
                self.dock.use_preset(preset);
                if preset == Preset::Maps { self.panels.focus_map() } else { self.hand_keyboard_to_game(ctx) }
            }
            Command::SaveLayout => {
                self.dialog = Some(Dialog::save_layout(self.dock.layout(ctx), OwnLayouts::of(&self.home)))
            }
            Command::Palette => self.open_palette(),
            Command::Tour => self.tour_to(ctx, 0),
            Command::EditShortcuts => {
                self.set_bare(ctx, None);
                self.dock.reveal(Tab::Settings.into());
                self.panels.show_shortcuts();
            }
            Command::Scale(scale) => self.change_settings(|settings| settings.scale = scale),
            Command::NextSize => self.set_bare(ctx, Bare::after(self.bare, self.scene().size, ctx)),
            Command::FullScreen => self.set_bare(ctx, self.bare.is_none().then_some(Bare::FullScreen)),
            Command::Screenshot => self.save_screenshot().unwrap_or_else(|problem| self.refuse(problem)),
            Command::Theme(theme) => {
                ctx.set_theme(theme);
                self.change_settings(|settings| settings.theme = theme.into());
            }
        }
    }

    fn use_own_layout(&mut self, ctx: &egui::Context, name: &str) -> Result<(), Problem> {
        let layout = OwnLayouts::of(&self.home).load(name)?;
        self.set_bare(ctx, None);
        self.dock.use_layout(layout).into_iter().for_each(|warning| self.refuse(warning.about(name)));
        self.hand_keyboard_to_game(ctx);
        Ok(())
    }

    fn cut(&mut self, picture: Option<Image>) {
        match Dialog::cut(&self.session, picture) {
            Ok(dialog) => self.dialog = Some(dialog),
            Err(problem) => self.refuse(problem),
        }
    }

    fn what_if(&mut self, index: usize, packet: Option<Packet>) {
        self.session.what_if(index, packet);
        self.panels.reread_journal();
    }

    fn scene(&self) -> Scene {
        self.session.scenes.scene(self.session.feed().world(), self.session.active_view())
    }

    pub(super) fn set_bare(&mut self, ctx: &egui::Context, bare: Option<Bare>) {
        if bare.is_some() || self.bare.is_some() {
            Bare::shape_window(bare, self.scene().size, self.settings.window_size.into(), ctx);
            (self.bare, self.reshaped_at) = (bare, ctx.input(|input| input.time));
            self.hand_keyboard_to_game(ctx);
        }
    }

    fn save_screenshot(&mut self) -> Result<(), Problem> {
        let path = self.home.next_file("screenshots", "png");
        lanthorn_assets::png::save(&path, &lanthorn_paint::render(&self.scene())?)?;
        self.announce(format!("Saved {}", path.display()));
        Ok(())
    }

    fn hand_keyboard_to_game(&mut self, ctx: &egui::Context) {
        if ctx.text_edit_focused() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        self.panels.focus_game();
    }

    /// A request that changed nothing is no lasting problem, so it is only said.
    pub(super) fn refuse(&mut self, problem: Problem) {
        self.log.note_problem(&problem);
        self.notice = Some(Notice::Failed(problem));
    }

    fn stop_recording(&mut self) -> Result<(), Problem> {
        if let Some(recorder) = self.session.live.recorder.take() {
            let saved = format!("Saved {}", recorder.path().display());
            recorder.finish()?;
            self.announce(saved);
        }
        Ok(())
    }

    fn go_to(&mut self, link: Option<Link>) {
        if let Some(link) = link {
            if link.tab() == Tab::Designer {
                self.show_designer()
            } else {
                self.dock.reveal(link.tab().into())
            }
            self.panels.go_to(link);
        }
    }
}
