//! Starting and ending what writes to the live journal.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use lanthorn_core::clock::Clock;
use lanthorn_core::problem::Problem;
use lanthorn_core::terrain::Atlas;
use lanthorn_panels::Seat;
use lanthorn_wire::intercept::Interceptor;
use lanthorn_wire::proxy::Proxy;

use super::seats::MOST_CLIENTS;
use super::{Live, Session, Source, live};
use crate::games::{ClientMeans, Login, RunningSandbox};
use crate::profiles::Profile;

/// The character that enters the sandbox from each seat.
const TRAVELLERS: [&str; MOST_CLIENTS] =
    ["Wayfarer", "Rambler", "Pilgrim", "Drifter", "Nomad", "Rover", "Voyager", "Strider"];

/// How a client gets into the sandbox.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entrance {
    /// As its seat's traveller.
    Straight,
    /// Through the game's own login screens.
    Screens,
}

impl Session {
    /// Starts a new journal, with one client.
    pub(crate) fn connect(&mut self, login: Login) -> Result<(), Problem> {
        let mut live = self.fresh_live(&login.profile.dialect)?;
        live.source = Source::Server(login.profile.clone());
        self.go_live(live);
        self.add_client(login)
    }

    /// Logs one more client in to the server that the others are on.
    pub(crate) fn add_client(&mut self, login: Login) -> Result<(), Problem> {
        let (seat, home) = (self.vacancy()?, &self.around.home);
        let (cache, characters) = match &self.live.source {
            Source::Server(server) => (Some(home.downloads(&server.address())), home.characters(&server.address())),
            Source::Sandbox(_) => (None, home.characters("sandbox")),
            Source::None | Source::Proxy(..) => return Err(Problem::error("no client is connected any more")),
        };
        let seed = self.around.seed.wrapping_add(seat.0.into());
        let means = ClientMeans { assets: Rc::clone(&self.assets), cache, characters, is_headless: false, seed };
        let mut client = self.project.game().kit().connect(&self.live.journal, login, means)?;
        client.player.set_preferences(&self.preferences);
        client.navigator.set_atlas(self.atlas());
        self.live.seats.fill(seat, client);
        self.client_number += 1;
        Ok(())
    }

    /// Logs the next traveller in to the sandbox.
    pub(crate) fn add_traveller(&mut self) -> Result<(), Problem> {
        self.visit_sandbox(Entrance::Straight)
    }

    pub(crate) fn start_proxy(&mut self, listen: &str, upstream: &str, dialect: &str) -> Result<(), Problem> {
        // An earlier proxy may hold the same port.
        if let Source::Proxy(..) = self.live.source {
            self.disconnect();
        }
        let mut live = self.fresh_live(dialect)?;
        let interceptor = Interceptor::new(live.journal.clone(), Arc::clone(live.feed.protocol()), self.around.seed);
        live.source =
            Source::Proxy(Proxy::start(listen, upstream, interceptor, self.around.seed)?, upstream.to_owned());
        self.go_live(live);
        Ok(())
    }

    pub(crate) fn disconnect(&mut self) {
        self.live.disconnect();
    }

    pub(super) fn enter(&mut self, sandbox: RunningSandbox, entrance: Entrance) -> Result<(), Problem> {
        let mut live = self.fresh_live(&self.around.dialect)?;
        live.source = Source::Sandbox(sandbox);
        self.go_live(live);
        self.visit_sandbox(entrance)
    }

    fn visit_sandbox(&mut self, entrance: Entrance) -> Result<(), Problem> {
        let Source::Sandbox(sandbox) = &self.live.source else { return Err(Problem::error("the sandbox has stopped")) };
        let (character, password) = match entrance {
            Entrance::Straight => (TRAVELLERS[usize::from(self.vacancy()?.0)], "sandbox"),
            Entrance::Screens => ("", ""),
        };
        let profile = Profile {
            host: sandbox.address.ip().to_string(),
            port: sandbox.address.port(),
            dialect: self.around.dialect.clone(),
            character: character.into(),
            ..self.project.game().kit().local_profile()
        };
        self.add_client(Login { profile, password: password.into(), is_new: false })
    }

    /// That of the sandbox, or for any other server, of the project's content. The clients of a journal share it.
    pub(super) fn atlas(&mut self) -> Arc<Atlas> {
        let content = match &self.live.source {
            Source::Sandbox(sandbox) => Some(&sandbox.content),
            _ => self.project.content.as_ref(),
        };
        let read = || content.map(|content| self.project.game().kit().atlas(content, &self.assets.store()));
        Arc::clone(self.live.atlas.get_or_insert_with(|| Arc::new(read().unwrap_or_default())))
    }

    fn vacancy(&self) -> Result<Seat, Problem> {
        self.live
            .seats
            .vacancy()
            .ok_or_else(|| Problem::error(format!("a window holds at most {MOST_CLIENTS} clients")))
    }

    fn fresh_live(&self, dialect: &str) -> Result<Live, Problem> {
        let (live, wake) = (Live::new(self.rules(dialect)?, self.fresh_clock()), Arc::clone(&self.around.wake));
        let is_resting = Arc::clone(&self.is_resting);
        live.journal.on_record(move || {
            if !is_resting.load(Ordering::Relaxed) {
                wake();
            }
        });
        Ok(live)
    }

    pub(super) fn fresh_clock(&self) -> Clock {
        self.around.clock.clone().unwrap_or_else(Clock::real)
    }

    fn go_live(&mut self, live: Live) {
        self.live = live;
        self.speaker.change_journal();
        self.around.problems.retain(|problem| problem.subject != live::LIVE);
        self.show_capture(None);
    }
}
