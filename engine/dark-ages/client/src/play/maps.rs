use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use dark_ages_protocol::ServerPacket;
use dark_ages_protocol::client::MapDataRequest;
use dark_ages_protocol::link::LinkHandle;
use lanthorn_assets::files;
use lanthorn_assets::store::Store;
use lanthorn_core::journal::EventKind;

use crate::world::{MapKey, map_path};

/// Several times the largest map.
const MAP_LIMIT: u64 = 4 << 20;

/// Sees to it that each map gets into the journal, from a data folder or from the server.
///
/// It runs on the network's thread, so maps arrive while the window is hidden.
pub(super) struct MapSource {
    folders: Vec<PathBuf>,
    in_journal: BTreeSet<MapKey>,
    /// The map being downloaded, and the rows still to come.
    awaited: Option<(MapKey, u32)>,
}

impl MapSource {
    pub(super) fn new(store: &Store) -> Self {
        Self { folders: store.roots().map(Path::to_owned).collect(), in_journal: BTreeSet::new(), awaited: None }
    }

    pub(super) fn respond(&mut self, packet: &ServerPacket, link: &LinkHandle) {
        match (packet, &mut self.awaited) {
            (ServerPacket::MapInfo(info), awaited) => {
                let key = MapKey::of(info);
                awaited.take_if(|(other, _)| *other != key);
                // Every refresh announces the map again.
                if awaited.is_some() || self.in_journal.contains(&key) {
                    return;
                }
                if let Some(bytes) = self.stored(key) {
                    self.in_journal.insert(key);
                    link.record(EventKind::Cached { name: map_path(key.id).into(), bytes: bytes.into() });
                } else {
                    self.awaited = Some((key, key.size().height));
                    link.send(MapDataRequest { width: info.width, height: info.height, check_sum: 0 });
                }
            }
            (ServerPacket::MapData(_), Some((_, rows))) if *rows > 1 => *rows -= 1,
            (ServerPacket::MapData(_), awaited) => self.in_journal.extend(awaited.take().map(|(key, _)| key)),
            _ => {}
        }
    }

    fn stored(&self, key: MapKey) -> Option<Vec<u8>> {
        let copies = self.folders.iter().rev().map(|folder| files::join_any_case(folder, &map_path(key.id)));
        copies.filter_map(|path| files::read(&path, MAP_LIMIT).ok()).find(|bytes| key.read(bytes).is_some())
    }
}
