//! What the targets need of each game.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use camelot::protocol::OpenDaoc;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_core::game::{Game, SceneBuilder};
use lanthorn_core::journal::{Event, EventIndex, Packet, Sender};
use lanthorn_core::problem::Problems;
use lanthorn_wire::capture::{self, Secrets};
use lanthorn_wire::{Protocol, parse_hex};

use crate::seeds::Specimen;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Title {
    DarkAges,
    Ultima,
    Camelot,
}

impl Title {
    pub const ALL: [Self; 3] = [Self::DarkAges, Self::Ultima, Self::Camelot];

    fn name(self) -> &'static str {
        match self {
            Self::DarkAges => "dark-ages",
            Self::Ultima => "ultima",
            Self::Camelot => "camelot",
        }
    }

    /// The lowest bit of `dialect` chooses.
    pub fn protocol(self, dialect: u8) -> Arc<dyn Protocol> {
        static BY_TITLE: LazyLock<Vec<[Arc<dyn Protocol>; 2]>> = LazyLock::new(|| {
            vec![
                dark_ages_protocol::Dialect::ALL.map(|dialect| dialect.protocol()),
                ultima::protocol::Dialect::ALL.map(|dialect| dialect.protocol()),
                [Arc::new(OpenDaoc), Arc::new(OpenDaoc)],
            ]
        });
        Arc::clone(&BY_TITLE[self as usize][usize::from(dialect & 1)])
    }

    /// A path in its sample project.
    pub fn sample(self, path: &str) -> PathBuf {
        crate::workplace("samples").join(self.name()).join(path)
    }

    /// The sample's.
    pub fn assets(self) -> Rc<Assets> {
        let archives = match self {
            Self::DarkAges => dark_ages_client::ARCHIVES,
            Self::Ultima => ultima::formats::ARCHIVES,
            Self::Camelot => camelot::formats::ARCHIVES,
        };
        let (data, problems) = (Folder { root: self.sample("data"), access: Access::Mapped }, Problems::default());
        Rc::new(Assets::new(Store::open(&[data], archives, &problems).unwrap(), Assets::DEFAULT_BUDGET, &problems))
    }

    pub fn rules_and_scenes(self, assets: Rc<Assets>) -> (Box<dyn Game>, Box<dyn SceneBuilder>) {
        match self {
            Self::DarkAges => {
                (Box::new(dark_ages_client::Rules(Default::default())), Box::new(dark_ages_client::Scenes::new(assets)))
            }
            Self::Ultima => {
                let rules = ultima::client::Rules::new(Default::default(), None);
                rules.follow(&assets);
                (Box::new(rules), Box::new(ultima::client::Scenes::new(assets)))
            }
            Self::Camelot => {
                let rules = camelot::client::Rules::default();
                let zones = camelot::formats::zones::Zones::read(&assets.store().read("zones.csv").unwrap());
                rules.set_zones(zones.unwrap().value.into());
                (Box::new(rules), Box::new(camelot::client::Scenes::new(assets)))
            }
        }
    }

    /// A bot's visit to the sample world.
    pub fn played(self) -> Vec<Event> {
        let path = self.sample("played.lrec");
        self.events_in(&Specimen { bytes: std::fs::read(&path).unwrap(), path })
    }

    /// Nothing unless it is a capture of this game.
    pub fn events_in(self, file: &Specimen) -> Vec<Event> {
        let read = self.owns(file).then(|| capture::read(&file.bytes, &*self.protocol(0), Secrets::Keep).ok());
        let events = read.flatten().unwrap_or_default().events;
        events.copies_from(EventIndex(0)).map(|(_, event)| event).collect()
    }

    /// One of each kind and length that a capture or a list of rows holds. A recording adds a blank of every kind.
    pub fn packets_in(self, file: &Specimen) -> Vec<Packet> {
        let mut packets = Vec::from_iter(self.events_in(file).iter().filter_map(Event::packet).cloned());
        if self.owns(file) && file.name().ends_with(".jsonl") {
            packets.extend(String::from_utf8_lossy(&file.bytes).lines().filter_map(packet_of_row));
        }
        if file.path == self.sample("played.lrec") {
            packets.extend(self.protocol(0).schemas().iter().map(|schema| schema.blank()));
        }
        let kind = |packet: &Packet| {
            (packet.sender, packet.opcode, packet.body.len() / 8, packet.body.first().map(|it| it % 4))
        };
        packets.sort_by_key(kind);
        packets.dedup_by_key(|packet| kind(packet));
        packets
    }

    fn owns(self, file: &Specimen) -> bool {
        file.path.iter().any(|part| part == self.name())
    }
}

fn packet_of_row(line: &str) -> Option<Packet> {
    let row: serde_json::Value = serde_json::from_str(line).ok()?;
    let sender = if row["dir"] == "client" { Sender::Client } else { Sender::Server };
    Some(Packet::new(sender, row["opcode"].as_u64()?.try_into().ok()?, parse_hex(row["body"].as_str()?).ok()?))
}
