//! What commands do.

use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;
use lanthorn_core::timeline::Motion;
use lanthorn_panels::{
    Command, DesignCommand, Link, LogLevel, MapCommand, Page, Preset, Probe, ScriptCommand, SpriteCommand, Tab,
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

    pub(super) fn run(&mut self, ctx: &egui::Context, command: Command) {
        let Err(problem) = self.try_to_run(ctx, command) else { return };
        self.refuse(problem.clone());
        if let Some(way_out) = way_out_of(command) {
            self.notice = Some(Notice::Unsaved(problem, way_out));
        }
    }

    fn try_to_run(&mut self, ctx: &egui::Context, command: Command) -> Result<(), Problem> {
        let leaves_project = matches!(command, Command::OpenDataFolder | Command::OpenSample(_) | Command::Quit);
        if leaves_project && self.asks_before(Next::Run(command)) {
            return Ok(());
        }
        if command != Command::Palette {
            self.log.note(LogLevel::Command, command.full_name());
        }
        let kit = self.session.project().game().kit();
        match command {
            Command::Map(command) => self.run_map_command(command)?,
            Command::Script(ScriptCommand::New) => {
                self.dock.reveal(Tab::Scripts.into());
                self.panels.ask_for_script_name();
            }
            Command::Script(command) => self.session.run_script_command(command)?,
            Command::Sprite(command) => self.run_sprite_command(command)?,
            Command::OpenDataFolder => self.dialog = Some(Dialog::data_folder(kit)),
            Command::Design(command) => self.run_design_command(command)?,
            Command::Zone(command) => self.run_zone_command(ctx, command)?,
            Command::ExportProject if self.asks_to_save_assets(command) => {}
            Command::NewProject => self.dialog = Some(Dialog::path(Purpose::NewProject)),
            Command::ExportProject => self.dialog = Some(Dialog::ship(self.session.catalogue().targets())),
            Command::CompareFolders => self.dialog = Some(Dialog::path(Purpose::Comparison)),
            Command::CutTiles => self.dialog = Some(Dialog::cut(&self.session, None)?),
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
                _ => self.session.add_traveller()?,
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
            Command::Screenshot => self.save_screenshot()?,
            Command::Theme(theme) => {
                ctx.set_theme(theme);
                self.change_settings(|settings| settings.theme = theme.into());
            }
        }
        Ok(())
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

    pub(super) fn hand_keyboard_to_game(&mut self, ctx: &egui::Context) {
        if ctx.text_edit_focused() {
            ctx.memory_mut(egui::Memory::stop_text_input);
        }
        self.panels.focus_game();
    }

    /// A request that changed nothing is no lasting problem, so it is only said.
    pub(super) fn refuse(&mut self, problem: Problem) {
        // What was done just before this, such as the first of several saves, is not to be told later and hide it.
        self.session.take_announcement().into_iter().for_each(|words| self.announce(words));
        self.log.note_problem(&problem);
        (self.notice, self.toast) = (Some(Notice::Failed(problem)), None);
    }

    fn stop_recording(&mut self) -> Result<(), Problem> {
        if let Some(recorder) = self.session.live.recorder.take() {
            let saved = format!("Saved {}", recorder.path().display());
            recorder.finish()?;
            self.announce(saved);
        }
        Ok(())
    }

    pub(super) fn go_to(&mut self, link: Option<Link>) {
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

/// What writes the same work somewhere else, when `save` has failed.
fn way_out_of(save: Command) -> Option<Command> {
    match save {
        Command::Map(MapCommand::Save | MapCommand::SaveAll) => Some(Command::Map(MapCommand::SaveAs)),
        Command::Sprite(SpriteCommand::Save | SpriteCommand::SaveAll) => Some(Command::Sprite(SpriteCommand::Export)),
        Command::Design(DesignCommand::Save) => Some(Command::Design(DesignCommand::Export)),
        _ => None,
    }
}
