//! Events that follow a sound visit, folded and then drawn.

use std::time::Duration;

use lanthorn_core::game::{Game, SceneBuilder, View, World};
use lanthorn_core::journal::codec::{Cursor, put_counted};
use lanthorn_core::journal::{Event, EventIndex, EventKind, Events};

use crate::Target;
use crate::games::Title;
use crate::seeds::Specimen;

/// How much of the visit comes first: enough to be in the world.
const PRELUDE: usize = 150;

/// Events as a recording has them, each after a byte of waiting. An input that begins with 255 has no prelude.
pub struct Fold {
    title: Title,
    rules: Box<dyn Game>,
    scenes: Box<dyn SceneBuilder>,
    entered: Box<dyn World>,
    last: Event,
}

impl Fold {
    pub fn new(title: Title) -> Self {
        let (rules, scenes) = title.rules_and_scenes(title.assets());
        let (entered, last) = entered_world(title, &*rules);
        Self { title, rules, scenes, entered, last }
    }
}

/// The world soon after the bot has entered it, and its last event.
pub fn entered_world(title: Title, rules: &dyn Game) -> (Box<dyn World>, Event) {
    let mut prelude = title.played();
    prelude.truncate(PRELUDE.min(prelude.iter().rposition(|event| event.packet().is_some()).unwrap()));
    let mut world = rules.world(&journal_of(&prelude));
    prelude.iter().enumerate().for_each(|(index, event)| world.apply(EventIndex(index), event));
    assert!(world.clients()[0].entered_world);
    (world, prelude.pop().unwrap())
}

fn journal_of(events: &[Event]) -> Events {
    let mut journal = Events::default();
    events.iter().for_each(|event| _ = journal.push(event.clone()));
    journal
}

fn input_of<'a>(kinds: impl IntoIterator<Item = &'a EventKind>) -> Vec<u8> {
    let mut input = Vec::new();
    for kind in kinds {
        let mut bytes = Vec::new();
        kind.encode(&mut bytes);
        input.push(3);
        put_counted(&mut input, &bytes);
    }
    input
}

impl Target for Fold {
    fn seeds(&self, file: &Specimen) -> Vec<Vec<u8>> {
        let (packets, events) = (self.title.packets_in(file), self.title.events_in(file));
        let alone = packets.into_iter().map(|packet| input_of([&EventKind::Packet(packet)]));
        alone.chain(events.chunks(12).take(60).map(|run| input_of(run.iter().map(|event| &event.kind)))).collect()
    }

    fn feed(&self, input: &[u8]) {
        let (Event { mut time, conn, .. }, mut rest, mut events) = (self.last.clone(), Cursor(input), Vec::new());
        while let Some(wait) = rest.byte() {
            time = time + Duration::from_millis(u64::from(wait).pow(2));
            let bytes = rest.counted().unwrap_or_else(|| std::mem::take(&mut rest.0));
            events.extend(EventKind::decode(bytes).map(|kind| Event { time, conn, kind }));
        }
        let is_alone = input.starts_with(&[255]);
        let mut world = if is_alone { self.rules.world(&journal_of(&events)) } else { self.entered.snapshot() };
        for (index, event) in events.iter().enumerate() {
            world.apply(EventIndex(PRELUDE + index), event);
            self.rules.map_entered(event);
            self.rules.disclosure(event);
        }
        let time = time + Duration::from_millis(100);
        world.state_at(conn, time);
        world.sounds(conn);
        if crate::gets_slow_step(input) {
            self.scenes.scene(&*world, View { conn, time, pointer: None });
        }
    }
}
