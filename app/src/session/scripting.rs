//! The scripts that play the window's clients.

use std::collections::BTreeMap;
use std::path::Path;

use lanthorn_core::game::Status;
use lanthorn_core::problem::{Place, Problem};
use lanthorn_panels::{RunStatus, ScriptCommand, ScriptRequest, ScriptRun, Scripts, Seat};
use lanthorn_script::host::{Body, Level, Line, Mirror, Report, Script, Setting, Source};

use super::{Feed, Session};
use crate::games::Client;

const LINES_KEPT: usize = 5000;

/// The JavaScript of each seat of one live journal.
#[derive(Default)]
pub(crate) struct Cast {
    roles: BTreeMap<Seat, Role>,
    /// What the console's code has come to, or the error.
    answers: Vec<Result<String, String>>,
}

impl Cast {
    pub(super) fn is_performing(&self) -> bool {
        self.roles.values().any(|role| role.script.is_some() || role.console.is_some())
    }
}

#[derive(Default)]
struct Role {
    script: Option<Script>,
    run: Option<ScriptRun>,
    console: Option<Script>,
}

impl Role {
    fn log(&mut self, line: Line) {
        let Some(ScriptRun { log, .. }) = &mut self.run else { return };
        log.drain(..log.len().saturating_sub(LINES_KEPT - 1));
        log.push_back(line);
    }

    fn end(&mut self, status: RunStatus) {
        if let Some((_, run)) = self.script.take().zip(self.run.as_mut()) {
            (run.status, run.behaviour) = (status, None);
        }
    }
}

/// `None` unless the client is in the world.
pub(super) fn body_of<'a>(client: &'a mut Client, feed: &'a Feed) -> Option<Body<'a>> {
    let conn = client.player.conn().filter(|_| client.player.status() == Status::Playing)?;
    let (avatar, navigator) = (client.player.avatar()?, &mut client.navigator);
    Some(Body { avatar, navigator, world: feed.latest_world(), events: feed.events(), conn })
}

impl Session {
    pub(crate) fn scripts(&self) -> Scripts<'_> {
        let run = self.live.cast.roles.get(&self.live.seats.active().seat).and_then(|role| role.run.as_ref());
        Scripts { files: &self.script_files.files, front: self.script_files.front(), run }
    }

    pub(crate) fn take_script_answers(&mut self) -> Vec<Result<String, String>> {
        std::mem::take(&mut self.live.cast.answers)
    }

    pub(crate) fn grant_script(&mut self, request: ScriptRequest) -> Result<(), Problem> {
        let seat = self.live.seats.active().seat;
        match request {
            ScriptRequest::Open(path) => self.script_files.show(path),
            ScriptRequest::Edit(path, text) => self.script_files.edit(&path, text),
            ScriptRequest::Create(name) => self.script_files.create(&name)?,
            ScriptRequest::Run(name) => {
                self.script_files.open(&name)?;
                self.run_script_command(ScriptCommand::Run)?;
            }
            ScriptRequest::Evaluate(code) => {
                let setting = self.setting_of(seat)?;
                self.role(seat).console.get_or_insert_with(|| Script::console(setting)).evaluate(code);
            }
        }
        Ok(())
    }

    /// All but the one that asks for a name.
    pub(crate) fn run_script_command(&mut self, command: ScriptCommand) -> Result<(), Problem> {
        let (seat, front) = (self.live.seats.active().seat, self.script_files.front().map(|file| file.path.clone()));
        match (command, front) {
            (ScriptCommand::Run, Some(path)) => self.start_script(seat, &path)?,
            (ScriptCommand::Save, Some(path)) => {
                self.script_files.save(&path)?;
                self.restart_script(&path);
                self.announce_save(Some(vec![path]));
            }
            (ScriptCommand::Revert, Some(path)) => self.script_files.revert(&path),
            (ScriptCommand::Stop, _) => self.stop_script(),
            (ScriptCommand::PauseOrResume, _) => self.with_role(seat, |role, body| {
                role.script.iter_mut().for_each(|script| script.set_paused(!script.is_paused(), body.navigator));
            }),
            (ScriptCommand::ClearLog, _) => self.role(seat).run.iter_mut().for_each(|run| run.log.clear()),
            _ => {}
        }
        Ok(())
    }

    /// Also ends whatever the console's code still waits for.
    pub(crate) fn stop_script(&mut self) {
        self.with_role(self.live.seats.active().seat, |role, body| {
            role.script.iter_mut().chain(&mut role.console.take()).for_each(|script| script.stop(body));
            role.end(RunStatus::Stopped);
        });
    }

    /// Once a frame, after the navigators.
    pub(super) fn update_scripts(&mut self) {
        self.script_files.poll().iter().for_each(|path| self.restart_script(path));
        let mut seats = Vec::from_iter(self.live.seats.places().iter().map(|place| place.seat));
        self.live.cast.roles.retain(|seat, _| seats.contains(seat));
        seats.drain(..).for_each(|seat| self.update_role(seat));
    }

    fn update_role(&mut self, seat: Seat) {
        let client = self.live.seats.client_mut(seat);
        let notices = client.map(|client| std::mem::take(&mut client.notices)).unwrap_or_default();
        let mut reports = None;
        self.with_role(seat, |role, body| {
            let mut update = |script: &mut Option<Script>| script.as_mut().map(|it| it.update(body, &notices));
            reports = Some([update(&mut role.script), update(&mut role.console)].map(Option::unwrap_or_default));
        });
        let Some([own, typed]) = reports else {
            self.role(seat).console = None;
            return self.fail_script(seat, Problem::error("stopped: its client is no longer in the world"));
        };
        for report in own {
            let line = self.line_of(seat, report);
            self.role(seat).log(line);
        }
        for report in typed {
            let Line { level, text, .. } = self.line_of(seat, report);
            self.answer(if level == Level::Error { Err(text) } else { Ok(text) });
        }
        if let Some(ended) = self.role(seat).console.take_if(|console| console.ending().is_some()) {
            ended.ending().and_then(|it| it.as_ref().err()).into_iter().for_each(|it| self.answer(Err(it.to_string())));
        }

        let role = self.role(seat);
        let Some((script, run)) = role.script.as_ref().zip(role.run.as_mut()) else { return };
        (run.behaviour, run.tally) = (script.behaviour().map(str::to_owned), script.tally());
        match script.ending().cloned() {
            None => run.status = if script.is_paused() { RunStatus::Paused } else { RunStatus::Running },
            Some(Ok(())) => role.end(RunStatus::Finished),
            Some(Err(problem)) => self.fail_script(seat, problem),
        }
    }

    fn answer(&mut self, answer: Result<String, String>) {
        let answers = &mut self.live.cast.answers;
        answers.extend((answers.len() < LINES_KEPT).then_some(answer));
    }

    fn line_of(&self, seat: Seat, report: Report) -> Line {
        let name = match report {
            Report::Line(line) => return line,
            Report::Screenshot(name) => name,
        };
        let (live, home) = (&self.live, &self.around.home);
        let named = name.map(|name| home.own("screenshots").join(format!("{name}.png")));
        let path = named.unwrap_or_else(|| home.next_file("screenshots", "png"));
        let conn = live.seats.places().iter().find(|place| place.seat == seat).and_then(|place| place.conn);
        let time = live.journal.clock().now();
        let view = lanthorn_core::game::View { conn: conn.unwrap_or_default(), time, pointer: None };
        let picture = lanthorn_paint::render(&self.scenes.scene(live.feed.latest_world(), view));
        let (level, text) = match picture.and_then(|picture| lanthorn_assets::png::save(&path, &picture)) {
            Ok(()) => (Level::Info, format!("Saved {}", path.display())),
            Err(problem) => (Level::Error, problem.to_string()),
        };
        Line { time, level, text, source_line: None }
    }

    fn fail_script(&mut self, seat: Seat, problem: Problem) {
        let (time, role) = (self.live.journal.clock().now(), self.role(seat));
        if role.script.is_some() {
            let source_line = if let Some(Place::Line(line)) = problem.place { Some(line) } else { None };
            role.log(Line { time, level: Level::Error, text: problem.cause, source_line });
            role.end(RunStatus::Failed);
        }
    }

    fn start_script(&mut self, seat: Seat, path: &Path) -> Result<(), Problem> {
        let Some(file) = self.script_files.get(path) else { return Ok(()) };
        let script = Script::spawn(Source { name: file.name.clone(), text: file.text.clone() }, self.setting_of(seat)?);
        self.with_role(seat, |role, body| {
            role.script.replace(script).into_iter().for_each(|mut earlier| earlier.stop(body));
            role.run = Some(ScriptRun { path: path.to_owned(), ..ScriptRun::default() });
        });
        Ok(())
    }

    /// Starts it afresh wherever it is running or has failed.
    fn restart_script(&mut self, path: &Path) {
        let is_its =
            |run: &ScriptRun| run.path == path && !matches!(run.status, RunStatus::Stopped | RunStatus::Finished);
        let runs = self.live.cast.roles.iter().filter_map(|(seat, role)| Some((*seat, role.run.as_ref()?)));
        for (seat, status) in Vec::from_iter(runs.filter(|(_, run)| is_its(run)).map(|(seat, run)| (seat, run.status)))
        {
            if self.start_script(seat, path).is_ok() && status == RunStatus::Paused {
                self.with_role(seat, |role, body| {
                    role.script.iter_mut().for_each(|it| it.set_paused(true, body.navigator))
                });
            }
        }
    }

    fn setting_of(&self, seat: Seat) -> Result<Setting, Problem> {
        let (live, places) = (&self.live, self.live.seats.places());
        let playing = places.iter().find(|place| place.seat == seat && place.status() == Some(Status::Playing));
        let Some(client) = playing.and_then(|place| place.client.as_ref()) else {
            return Err(Problem::error("a script needs a client that is in the world; play on the sandbox or connect"));
        };
        Ok(Setting {
            interceptor: client.interceptor.clone(),
            mirror: Mirror::new(live.journal.clone(), live.feed.rewinder().head().clone()),
            atlas: client.navigator.atlas().clone(),
            seed: self.around.seed.wrapping_add(live.journal.clock().now().micros()),
            client: seat.0.into(),
            clients: places.len(),
        })
    }

    fn role(&mut self, seat: Seat) -> &mut Role {
        self.live.cast.roles.entry(seat).or_default()
    }

    /// Does nothing unless the seat's client is in the world.
    fn with_role(&mut self, seat: Seat, work: impl FnOnce(&mut Role, &mut Body<'_>)) {
        let super::Live { seats, feed, cast, journal, .. } = &mut self.live;
        feed.catch_up(journal.events(), &self.around.problems);
        if let Some(mut body) = seats.client_mut(seat).and_then(|client| body_of(client, feed)) {
            work(cast.roles.entry(seat).or_default(), &mut body);
        }
    }
}
