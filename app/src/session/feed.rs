use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use lanthorn_assets::cache::Assets;
use lanthorn_core::clock::Time;
use lanthorn_core::game::{Game, Playhead, View, World};
use lanthorn_core::journal::{ConnId, Event, EventIndex, EventKind, Events, Packet};
use lanthorn_core::problem::{Place, Problem, Problems};
use lanthorn_core::timeline::{Moment, Motion, Overview, Rewinder, Transport};
use lanthorn_panels::Timeline;
use lanthorn_wire::Protocol;
use lanthorn_wire::capture::{Capture, Secrets};
use lanthorn_wire::decode::Decoded;

use crate::games::{GameId, Rules};
use crate::report::{Dossier, Report, is_report};

/// Beyond this many, odd packets are found with the filter `problem` and not listed as problems.
const ODD_PACKETS_LISTED: usize = 200;
/// Each such stretch is read from a clone of its own, which then lets go of it.
const CHECKED_AT_ONCE: usize = 50_000;

/// A journal's events, and the world at one moment of them.
pub(crate) struct Feed {
    /// What problems call it.
    name: String,
    rules: Rules,
    events: Events,
    started: Option<SystemTime>,
    /// What a live journal's clock shows.
    present: Time,
    rewinder: Rewinder,
    overview: Overview,
    transport: Transport,
    /// The world at the transport's moment, while it has one.
    past: Option<Playhead>,
    pub stretch: Option<Range<Time>>,
    pub dossier: Dossier,
    /// How many times a packet has been changed to make this copy.
    pub edition: usize,
    watched: Option<ConnId>,
    packets_checked: usize,
    odd_packets: Vec<Problem>,
}

impl Feed {
    pub(crate) fn new(name: impl Into<String>, rules: Rules, events: Events) -> Self {
        let mut feed = Self {
            name: name.into(),
            rewinder: Rewinder::new(rules.game.world(&events)),
            rules,
            events,
            started: Some(SystemTime::now()),
            present: Time::ZERO,
            overview: Overview::default(),
            transport: Transport::default(),
            past: None,
            stretch: None,
            dossier: Dossier::default(),
            edition: 0,
            watched: None,
            packets_checked: 0,
            odd_packets: Vec::new(),
        };
        feed.fold();
        feed
    }

    /// A capture, at its end and without its secrets, or a report, at its mark.
    pub(crate) fn of_capture(path: &Path, rules: Rules, problems: &Problems) -> Result<Self, Problem> {
        if is_report(path) {
            let mut report = Report::open(path)?;
            if report.rules.surveyor.is_some() {
                let (game, dialect) = (&report.manifest.game, &report.manifest.dialect);
                let cause = format!("is a report of another game; open it with --game {game} --dialect {dialect}");
                let is_alike = report.rules.protocol.name() == rules.protocol.name();
                report.rules = is_alike.then_some(rules).ok_or_else(|| Problem::with_file(path, cause))?;
            }
            report.capture.problems.iter().for_each(|problem| problems.report(problem.clone()));
            return Ok(Self::of_report(path, report));
        }
        let Capture { events, started, problems: found } =
            GameId::open_capture(path, rules.protocol.as_ref(), Secrets::Remove)?;
        found.into_iter().for_each(|problem| problems.report(problem.about(path.display())));
        Ok(Self { started, ..Self::new(path.display().to_string(), rules, events) })
    }

    pub(crate) fn of_report(path: &Path, report: Report) -> Self {
        let (rules, mark) = (report.rules.clone(), report.manifest.mark);
        let (Capture { events, started, .. }, dossier) = report.into_marked();
        let watched = Some(mark.conn);
        let mut feed = Self { started, dossier, watched, ..Self::new(path.display().to_string(), rules, events) };
        feed.go(Motion::To(mark.moment()));
        feed
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn events(&self) -> &Events {
        &self.events
    }

    pub(crate) fn protocol(&self) -> &Arc<dyn Protocol> {
        &self.rules.protocol
    }

    pub(crate) fn game(&self) -> &dyn Game {
        self.rules.game.as_ref()
    }

    pub(crate) fn rewinder(&self) -> &Rewinder {
        &self.rewinder
    }

    /// The world at the moment shown.
    pub(crate) fn world(&self) -> &dyn World {
        self.past.as_ref().unwrap_or(self.rewinder.head()).world()
    }

    /// The world after every event, which is the one that is played in.
    pub(crate) fn latest_world(&self) -> &dyn World {
        self.rewinder.head().world()
    }

    /// The moment shown.
    pub(crate) fn moment(&self) -> Moment {
        self.transport.moment().unwrap_or_else(|| self.end())
    }

    pub(crate) fn is_in_past(&self) -> bool {
        self.past.is_some()
    }

    pub(crate) fn timeline(&self) -> Timeline<'_> {
        let Self { transport, rewinder, overview, stretch, .. } = self;
        Timeline {
            moment: self.moment(),
            end: self.end(),
            transport: *transport,
            rewinder,
            overview,
            stretch: stretch.clone(),
        }
    }

    /// The client that was asked for, or else the first that entered the world, at the moment shown.
    pub(crate) fn view(&self) -> View {
        let first = || self.world().clients().into_iter().find(|client| client.entered_world).map(|it| it.conns[0]);
        self.view_of(self.watched.or_else(first).unwrap_or_default())
    }

    /// What the client of `conn` saw at the moment shown, which may have been on an earlier connection.
    pub(crate) fn view_of(&self, conn: ConnId) -> View {
        let earlier = self.past.as_ref().and_then(|past| {
            let own = self.latest_world().clients().into_iter().find(|client| client.conns.contains(&conn))?.conns;
            let open = past.world().clients().into_iter().flat_map(|client| client.conns);
            open.filter(|other| own.contains(other) && *other <= conn).max()
        });
        View { conn: earlier.unwrap_or(conn), time: self.moment().time, pointer: None }
    }

    pub(crate) fn watch(&mut self, conn: ConnId) {
        self.watched = Some(conn);
    }

    pub(crate) fn go(&mut self, motion: Motion) {
        let end = self.end();
        self.transport.apply(motion, &self.events, end);
        self.follow_transport();
    }

    /// Lets time pass for a past that is being played.
    pub(crate) fn play_on(&mut self, elapsed: Duration) {
        let end = self.end();
        self.transport.tick(elapsed, &self.events, end);
        self.follow_transport();
        self.events.release();
    }

    /// Moves to just before the event at `end`, at that event's time.
    pub(crate) fn seek(&mut self, end: EventIndex) {
        let time = self.events.get(end).map(|event| event.time);
        self.go(time.map_or(Motion::Live, |time| Motion::To(Moment { position: end, time })));
    }

    /// Moves to just after a packet, and says whose it is.
    pub(crate) fn seek_past_packet(&mut self, index: usize) -> Option<ConnId> {
        self.go(Motion::To(Moment::after_packet(&self.events, index)?));
        self.events.packet(index).map(|(event, _)| event.conn)
    }

    pub(crate) fn set_present(&mut self, now: Time) {
        self.present = now;
    }

    /// Takes a later state of the same journal, and reports the odd packets among what is new.
    pub(crate) fn catch_up(&mut self, events: Events, problems: &Problems) {
        self.events = events;
        self.fold();
        let count = self.events.packet_count();
        for start in (std::mem::replace(&mut self.packets_checked, count)..count).step_by(CHECKED_AT_ONCE) {
            self.check(&self.events.clone(), start, problems);
        }
    }

    /// Takes the packets that `assets` declare. When those have changed, it looks again for the odd ones.
    pub(crate) fn follow_packets(&mut self, assets: &Assets, problems: &Problems) {
        let before = self.protocol().revision();
        lanthorn_wire::custom::follow(self.protocol(), assets);
        if self.protocol().revision() != before {
            self.withdraw_odd_packets(problems);
            (self.packets_checked, self.odd_packets) = (0, Vec::new());
            self.catch_up(self.events.clone(), problems);
        }
    }

    pub(crate) fn withdraw_odd_packets(&self, problems: &Problems) {
        problems.retain(|problem| !self.odd_packets.contains(problem));
    }

    fn check(&mut self, events: &Events, start: usize, problems: &Problems) {
        let mut decoded = Decoded::default();
        for (index, _, packet) in events.packets_from(start).take(CHECKED_AT_ONCE) {
            self.rules.protocol.schemas().decode_into(packet, &mut decoded);
            if let Some(cause) = decoded.problem().filter(|_| self.odd_packets.len() <= ODD_PACKETS_LISTED) {
                let problem = match self.odd_packets.len() {
                    ODD_PACKETS_LISTED => Problem::warning("more packets are odd; the filter `problem` lists them all"),
                    _ => Problem::warning(format!("{} is {cause}", decoded.name().unwrap_or("the packet"))),
                };
                let problem = problem.at(Place::Packet(index)).about(&self.name);
                problems.report(problem.clone());
                self.odd_packets.push(problem);
            }
        }
    }

    /// Adds an event at the end of a capture.
    pub(crate) fn append(&mut self, conn: ConnId, kind: EventKind) {
        self.events.push(Event { time: self.events.end_time(), conn, kind });
        self.fold();
    }

    /// A copy called `name` with `packet` in place of the one at `index`, as its client saw things just after that.
    pub(crate) fn with_packet(&self, name: &str, index: usize, packet: &Packet) -> Self {
        let target = self.events.event_of_packet(index);
        let kind = EventKind::Packet(self.protocol().schemas().without_secrets(packet));
        let replaced = |(at, event)| if Some(at) == target { Event { kind: kind.clone(), ..event } } else { event };
        let events = self.events.copies_from(EventIndex(0)).map(replaced).collect();
        let mut copy = Self {
            started: self.started,
            stretch: self.stretch.clone(),
            ..Self::new(name, self.rules.clone(), events)
        };
        (copy.dossier, copy.edition) = (self.dossier.clone(), self.edition + 1);
        copy.watched = copy.seek_past_packet(index);
        copy
    }

    pub(crate) fn to_capture(&self) -> Capture {
        Capture { events: self.events.clone(), started: self.started, problems: Vec::new() }
    }

    fn end(&self) -> Moment {
        Moment { position: EventIndex(self.events.len()), time: self.events.end_time().max(self.present) }
    }

    fn fold(&mut self) {
        self.rewinder.catch_up(&self.events);
        self.overview.catch_up(&self.events, self.rules.game.as_ref());
    }

    fn follow_transport(&mut self) {
        self.past = self.transport.moment().map(|Moment { position, .. }| match self.past.take() {
            Some(mut past) => {
                self.rewinder.seek(&mut past, &self.events, position);
                past
            }
            None => self.rewinder.at(&self.events, position),
        });
    }
}
