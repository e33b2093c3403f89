//! The user's own clients in the live journal.

use std::time::Duration;

use lanthorn_core::game::{Player, Status};
use lanthorn_core::journal::ConnId;
use lanthorn_core::problem::{Problem, Problems, Severity};
use lanthorn_panels::Seat;

use crate::games::Client;

/// As many as there are colours to tell them apart by.
pub(super) const MOST_CLIENTS: usize = 8;
/// Longer than any server's gap between heartbeats.
const LONGEST_SILENCE: Duration = Duration::from_secs(90);

/// A seat, and whoever is or was in it.
#[derive(Default)]
pub(crate) struct Place {
    pub seat: Seat,
    pub client: Option<Client>,
    /// Its latest connection, whose world stays on show after the client has gone.
    pub conn: Option<ConnId>,
    /// Why there is nothing to play.
    pub failure: Option<Problem>,
    /// Whether the client's connection is known to be broken, so that this is reported once.
    is_lost: bool,
    /// The warning that stands while the server sends nothing.
    stall: Option<Problem>,
}

impl Place {
    pub(crate) fn status(&self) -> Option<Status> {
        self.client.as_ref().map(|client| client.player.status())
    }

    /// Keeps up with the client's connection, and reports its end.
    fn check(&mut self, problems: &Problems) {
        self.check_silence(problems);
        let Some(Client { player, .. }) = &self.client else { return };
        self.conn = player.conn().or(self.conn);
        let was_lost = std::mem::take(&mut self.is_lost);
        match player.status() {
            Status::Lost(_) if was_lost => self.is_lost = true,
            Status::Lost(problem) => {
                self.is_lost = true;
                problems.report(problem);
            }
            // The user has left the game.
            Status::Closed(problem) if problem.severity == Severity::Warning => self.client = None,
            Status::Closed(problem) => {
                problems.report(problem.clone());
                (self.client, self.failure) = (None, Some(problem));
            }
            Status::Connecting | Status::Waiting | Status::Playing => {}
        }
    }

    /// A silent server is not hung up on, since its author may have it stopped in a debugger.
    fn check_silence(&mut self, problems: &Problems) {
        let playing = self.client.as_ref().filter(|client| client.player.status() == Status::Playing);
        let is_stalled =
            |conn: &ConnId| playing.and_then(|it| it.interceptor.silence_of(*conn)) >= Some(LONGEST_SILENCE);
        match (self.conn.filter(is_stalled), &self.stall) {
            (Some(conn), None) => {
                let cause = format!("the server has sent nothing for {} s", LONGEST_SILENCE.as_secs());
                problems.report(self.stall.insert(Problem::warning(cause).about(format!("connection {conn}"))).clone());
            }
            (None, Some(stall)) => {
                problems.retain(|problem| problem != stall);
                self.stall = None;
            }
            _ => {}
        }
    }
}

/// There is always at least one, and one of them is active.
pub(crate) struct Seats {
    places: Vec<Place>,
    active: usize,
}

impl Default for Seats {
    fn default() -> Self {
        Self { places: vec![Place::default()], active: 0 }
    }
}

impl Seats {
    pub(crate) fn places(&self) -> &[Place] {
        &self.places
    }

    pub(crate) fn active(&self) -> &Place {
        &self.places[self.active]
    }

    pub(crate) fn active_mut(&mut self) -> &mut Place {
        &mut self.places[self.active]
    }

    pub(crate) fn clients(&self) -> impl Iterator<Item = &Client> {
        self.places.iter().filter_map(|place| place.client.as_ref())
    }

    pub(crate) fn clients_mut(&mut self) -> impl Iterator<Item = &mut Client> {
        self.places.iter_mut().filter_map(|place| place.client.as_mut())
    }

    pub(super) fn players(&mut self) -> impl Iterator<Item = (Seat, &mut Box<dyn Player>)> {
        self.places.iter_mut().filter_map(|place| Some((place.seat, &mut place.client.as_mut()?.player)))
    }

    pub(super) fn client_mut(&mut self, seat: Seat) -> Option<&mut Client> {
        self.places.iter_mut().find(|place| place.seat == seat)?.client.as_mut()
    }

    /// Where the next client goes: an empty seat, the active one first, or else a new one.
    pub(crate) fn vacancy(&self) -> Option<Seat> {
        let empty = [self.active()].into_iter().chain(&self.places).find(|place| place.client.is_none());
        let unused = || (0..MOST_CLIENTS as u8).map(Seat).find(|seat| self.position_of(*seat).is_none());
        empty.map(|place| place.seat).or_else(unused)
    }

    /// Puts `client` in `seat`, and makes that the active one.
    pub(super) fn fill(&mut self, seat: Seat, client: Client) {
        self.active = self.position_of(seat).unwrap_or_else(|| {
            self.places.push(Place::default());
            self.places.len() - 1
        });
        *self.active_mut() = Place { seat, client: Some(client), ..Place::default() };
    }

    pub(crate) fn choose(&mut self, seat: Seat) {
        self.active = self.position_of(seat).unwrap_or(self.active);
    }

    /// Makes the next seat with a client in it the active one.
    pub(crate) fn choose_next(&mut self) {
        let mut others = (1..self.places.len()).map(|step| (self.active + step) % self.places.len());
        self.active = others.find(|other| self.places[*other].client.is_some()).unwrap_or(self.active);
    }

    /// Disconnects the active client. Its seat stays.
    pub(super) fn vacate(&mut self) {
        let place = self.active_mut();
        (place.client, place.failure) = (None, None);
        self.choose_next();
    }

    /// Takes `seat` away with its client, unless it is the only one.
    pub(crate) fn remove(&mut self, seat: Seat) {
        let Some(position) = self.position_of(seat).filter(|_| self.places.len() > 1) else { return };
        if position == self.active {
            self.choose_next();
        }
        let active = self.active().seat;
        self.places.remove(position);
        self.active = self.position_of(active).unwrap_or(0);
    }

    pub(super) fn check(&mut self, problems: &Problems) {
        let was_occupied = self.active().client.is_some();
        self.places.iter_mut().for_each(|place| place.check(problems));
        if was_occupied && self.active().client.is_none() {
            self.choose_next();
        }
    }

    fn position_of(&self, seat: Seat) -> Option<usize> {
        self.places.iter().position(|place| place.seat == seat)
    }
}
