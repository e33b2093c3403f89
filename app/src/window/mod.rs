//! The window: a dock of tabs around a session.

mod asset_work;
mod bare;
mod bars;
mod commands;
mod dialog;
mod dock;
mod launch;
mod layout;
mod logging;
mod maps;
mod own_layouts;
mod palette;
mod prefabs;
mod question;
mod requests;
mod screen_reader;
mod seating;
mod sprites;
mod tending;
mod toast;
mod tour;
mod work;
mod zone;

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::Ui;
use lanthorn_audio::Mixer;
use lanthorn_core::preference::{Choice, Tunable};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_panels::{
    Activity, Command, History, Link, Log, LogLevel, Page, Palette, Panels, Request, Screen, Subject, Title, theme,
};

use self::bare::Bare;
use self::dialog::{Dialog, ReportWindows};
use self::dock::Dock;
pub use self::launch::Launch;
pub(crate) use self::launch::run;
use self::question::Question;
use self::tending::Tending;
use crate::home::Home;
use crate::session::{Session, Surroundings};
use crate::settings::Settings;

/// egui takes the time of one frame off every delay, so this gives the display's own rate, but at most about 120 Hz.
const FRAME: Duration = Duration::from_millis(25);
/// While waiting. Where GL is software, drawing faster would take the processor from the work that is waited for.
const SLOW_FRAME: Duration = Duration::from_millis(150);
/// As far as Ctrl+Minus and Ctrl+Plus go.
const ZOOMS: std::ops::RangeInclusive<f32> = 0.2..=5.0;

/// A line under the menus, until it is dismissed.
enum Notice {
    /// It goes with the capture that it is about.
    Foreword(String),
    Failed(Problem),
    /// A save has failed, and this command would put the work elsewhere.
    Unsaved(Problem, Command),
}

/// The whole application, for eframe or a test harness to run.
pub struct Workbench {
    home: Home,
    problems: Problems,
    settings: Settings,
    /// Changes that wait for the end of a drag to be saved.
    unsaved_choices: Vec<(&'static Tunable, Choice)>,
    session: Session,
    screen: Option<Screen>,
    dock: Dock,
    /// Set while the tools are hidden.
    bare: Option<Bare>,
    /// The second at which that last changed.
    reshaped_at: f64,
    panels: Panels,
    history: History,
    dialog: Option<Dialog>,
    palette: Option<Palette>,
    /// The place of the stop that the tour is at.
    tour: Option<usize>,
    log: Log,
    logged: logging::Logged,
    reports: ReportWindows,
    question: Option<Question>,
    tending: Tending,
    toast: Option<toast::Toast>,
    notice: Option<Notice>,
    /// The session's number for the journal that the panels last saw.
    journal_number: usize,
    /// The same for its clients.
    client_number: usize,
}

impl Workbench {
    /// Starts to open what `launch` names. Whatever is wrong with that is shown in the window.
    pub fn new(cc: &eframe::CreationContext<'_>, launch: Launch) -> Result<Self, Problem> {
        let (ctx, home, problems) = (cc.egui_ctx.clone(), launch.home.clone(), Problems::default());
        let settings: Settings = home.load(&problems).unwrap_or_default();
        theme::install(&ctx);
        ctx.set_theme(settings.theme);
        ctx.set_zoom_factor(if ZOOMS.contains(&settings.zoom) { settings.zoom } else { 1.0 });
        ctx.add_plugin(screen_reader::LibraryNames);
        settings.shortcuts.install(&ctx);
        let screen = cc.gl.as_ref().and_then(|gl| problems.ok(Screen::new(gl, launch.painter)));
        let dock = Dock::restore(&home, launch.greets && launch.path.is_none(), &problems);
        let notice = problems.list().pop().map(|reported| Notice::Failed(reported.problem));

        let (plan, recent_path) = (launch.plan(), launch.recent_path());
        let around = Surroundings {
            home: home.clone(),
            problems: problems.clone(),
            dialect: launch.dialect.unwrap_or_default(),
            clock: launch.clock,
            seed: launch.seed,
            wake: Arc::new(move || ctx.request_repaint_after(FRAME)),
        };
        let project = plan.as_ref().map_or(launch.overrides, |(project, _)| project.clone());
        let mut session = Session::new(project, around, launch.mixer.unwrap_or_else(Mixer::open))?;
        session.set_preferences(&settings.preferences);
        let (panels, history) = (Panels::default(), History::default());
        let mut workbench = Self {
            home,
            problems,
            settings,
            unsaved_choices: Vec::new(),
            session,
            screen,
            dock,
            bare: None,
            reshaped_at: f64::NEG_INFINITY,
            panels,
            history,
            dialog: None,
            palette: None,
            tour: None,
            log: Log::default(),
            logged: logging::Logged::default(),
            reports: ReportWindows::default(),
            question: None,
            tending: Tending::new(&cc.egui_ctx),
            toast: None,
            notice,
            journal_number: 0,
            client_number: 0,
        };
        workbench.log.note(LogLevel::Event, concat!("Lanthorn ", env!("CARGO_PKG_VERSION")));
        match plan {
            Ok((project, then)) => {
                workbench.session.open(project, then);
                recent_path.iter().for_each(|path| workbench.session.remember_once_open(path));
            }
            Err(problem) => workbench.fail(problem),
        }
        Ok(workbench)
    }

    /// Everything that the tabs show, as they were last shown it.
    pub fn subject(&self) -> Subject<'_> {
        subject(&self.session, &self.problems, self.screen.as_ref(), &self.settings, &self.log)
    }

    fn title(&self) -> Title {
        self.session.project().game().kit().title()
    }

    /// Shows `problem` where the user is looking: in the dialog that asked, in an empty Game tab, or under the menus.
    fn fail(&mut self, problem: Problem) {
        if let Some(dialog) = &mut self.dialog {
            self.log.note_problem(&problem);
            return dialog.fail(problem);
        }
        self.problems.report(problem.clone());
        match self.session.activity() {
            Activity::Idle | Activity::Failed(_) if self.dock.is_showing(lanthorn_panels::Tab::Game) => {
                self.session.live.seats.active_mut().failure = Some(problem)
            }
            _ => self.notice = Some(Notice::Failed(problem)),
        }
    }

    /// Takes a change to the settings, both here and in the file as another instance may have left it.
    fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        let saved = self.home.update(|stored: Option<Settings>| {
            let mut stored = stored.unwrap_or_default();
            change(&mut stored);
            stored
        });
        self.problems.ok(saved);
    }

    /// Saves as soon as a drag ends, so that a crash or a kill loses nothing.
    fn remember_shape(&mut self, ctx: &egui::Context) {
        if ctx.input(|input| input.pointer.any_down()) {
            return;
        }
        let choices = std::mem::take(&mut self.unsaved_choices);
        if !choices.is_empty() {
            self.change_settings(|all| choices.iter().for_each(|(tunable, it)| all.preferences.set(tunable, *it)));
        }
        let zoom = ctx.zoom_factor();
        if zoom != self.settings.zoom {
            self.change_settings(|settings| settings.zoom = zoom);
        }
        self.problems.ok(self.dock.save_if_changed(&self.home, ctx));
        let size = ctx.input(|input| {
            let window = input.viewport();
            window.inner_rect.filter(|_| window.maximized != Some(true) && window.fullscreen != Some(true))
        });
        let size = size.map(|rect| (rect.size() * ctx.zoom_factor()).round().into());
        let has_settled = ctx.input(|input| input.time) - self.reshaped_at > bare::SETTLING_SECONDS;
        let is_users = self.notice.is_none() && self.bare.is_none() && has_settled;
        if let Some(size) = size.filter(|size| *size != self.settings.window_size && is_users) {
            self.change_settings(|settings| settings.window_size = size);
        }
    }
}

fn subject<'a>(
    session: &'a Session,
    problems: &'a Problems,
    screen: Option<&'a Screen>,
    settings: &'a Settings,
    log: &'a Log,
) -> Subject<'a> {
    let feed = session.feed();
    Subject {
        title: session.project().game().kit().title(),
        events: feed.events(),
        protocol: feed.protocol(),
        game: feed.game(),
        world: feed.world(),
        view: session.view(),
        timeline: feed.timeline(),
        scenes: session.scenes.as_ref(),
        assets: &session.assets,
        catalogue: session.catalogue(),
        edit_layer: session.edit_layer(),
        comparison: session.comparison.as_ref(),
        maps: &session.maps,
        sprites: &session.sprites,
        prefabs: &session.prefabs,
        zone: &session.zone,
        scripts: session.scripts(),
        console: &session.console,
        problems,
        seats: session.seat_states(),
        interceptors: session.live.interceptors(),
        is_capture: session.capture.is_some(),
        screen,
        scale: settings.scale,
        filters: &settings.filters,
        preferences: &settings.preferences,
        mixer: &session.speaker.mixer,
        sandbox: session.live.sandbox().filter(|_| session.capture.is_none()),
        recent: &session.recent,
        log,
    }
}

impl eframe::App for Workbench {
    fn logic(&mut self, ctx: &egui::Context, frame: &mut eframe::Frame) {
        let started = Instant::now();
        // A window that was minimised may learn only now that it lost the focus, and must not take a step first.
        let has_left = |input: &egui::InputState| input.events.contains(&egui::Event::WindowFocused(false));
        if ctx.input(|input| !input.raw.focused || has_left(input) || input.viewport().minimized == Some(true)) {
            let mut requests = Vec::new();
            self.panels.let_go(&mut requests);
            requests.into_iter().for_each(|request| self.grant(ctx, request));
        }
        let (title, outcome) = (self.title(), self.session.update());
        if title != self.title() {
            self.panels.change_game();
        }
        match outcome {
            Some(Ok(())) if self.dialog.as_ref().is_some_and(Dialog::is_waiting) => self.close_dialog(),
            Some(Err(problem)) => self.fail(problem),
            Some(Ok(())) | None => {}
        }
        self.run_map_errands();
        self.run_sprite_errands();
        self.tend_documents(ctx);
        self.session.play_on(Duration::from_secs_f32(ctx.input(|input| input.stable_dt)));
        let last_frame = Duration::from_secs_f32(frame.info().cpu_usage.unwrap_or(0.0));
        self.panels.time_frame(started.elapsed(), last_frame, self.screen.as_ref());
        self.session.take_announcement().into_iter().for_each(|message| self.announce(message));
        self.keep_log();
        let is_resting = self.session.rest_if_paused();
        let next_frame = match self.session.activity() {
            _ if self.session.seat_states().iter().any(|seat| seat.activity == Activity::Playing) => Some(FRAME),
            Activity::Watching if !is_resting && !self.session.feed().events().is_empty() => Some(FRAME),
            Activity::Working { .. } => Some(SLOW_FRAME),
            _ => self.session.assets.store().is_changing().then_some(SLOW_FRAME),
        };
        next_frame.into_iter().for_each(|delay| ctx.request_repaint_after(delay));
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        if std::mem::replace(&mut self.journal_number, self.session.journal_number) != self.session.journal_number {
            self.panels.change_journal();
            self.panels.offer_focus_to_game();
            self.history = History::default();
            self.notice.take_if(|notice| matches!(notice, Notice::Foreword(_)));
            self.notice = self.session.foreword().map(Notice::Foreword).or(self.notice.take());
        }
        if std::mem::replace(&mut self.client_number, self.session.client_number) != self.session.client_number {
            self.panels.greet_client();
            self.panels.offer_focus_to_game();
        }
        let ctx = ui.ctx().clone();
        let pressed = (self.dialog.is_none() && self.palette.is_none() && self.question.is_none())
            .then(|| self.panels.pressed_command(&ctx, &self.subject()));
        let mut requests = Vec::from_iter(pressed.flatten().map(Request::Run));
        requests.extend(self.session.asset_to_show.take().map(|key| Request::Follow(Link::Asset(key))));
        if self.bare.is_none() {
            self.menu_bar(ui, &mut requests);
            self.status_bar(ui, &mut requests);
            self.tour_bar(ui, &mut requests);
        }
        self.notice_bar(ui, &mut requests);

        let subject = subject(&self.session, &self.problems, self.screen.as_ref(), &self.settings, &self.log);
        if self.bare.is_some() {
            let alone = egui::CentralPanel::no_frame().frame(egui::Frame::new().fill(egui::Color32::BLACK));
            let page = Page::game(self.session.live.seats.active().seat);
            alone.show(ui, |ui| self.panels.show(ui, page, &subject, &mut requests));
            requests.extend(bare::hint(&ctx, self.reshaped_at).map(Request::Run));
        } else {
            self.dock.show(ui, &mut self.panels, &subject, &mut requests);
        }
        self.panels.end_frame(&ctx, &subject, &mut requests);

        self.show_report_windows(&ctx);
        self.show_palette(&ctx, &mut requests);
        self.show_dialog(&ctx);
        self.show_question(&ctx);
        self.show_toast(&ctx);
        requests.into_iter().for_each(|request| self.grant(&ctx, request));
        self.session.live.take_wishes().into_iter().for_each(|wish| self.fulfil(&ctx, wish));
        self.open_dropped_file(&ctx);
        self.remember_shape(&ctx);
    }
}
