#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use dark_ages_formats::meta::Metafile;
use dark_ages_protocol::client::{MapDataRequest, MetaDataRequest};
use dark_ages_protocol::link::LinkHandle;
use dark_ages_protocol::lobby::ServerTable;
use dark_ages_protocol::server::{MapInfo, MetaData, MetafileCheckSum};
use dark_ages_protocol::types::MetaDataRequestType;
use dark_ages_protocol::{ClientPacket, ServerPacket};
use lanthorn_assets::cache::Assets;
use lanthorn_assets::files;
use lanthorn_core::journal::{EventKind, Packet};
use lanthorn_core::problem::{Problem, Problems};

use super::Outlet;
use crate::world::{Download, MOST_METAFILES, MapKey, map_path, metafile_path};

/// Several times the largest map.
const FILE_LIMIT: u64 = 4 << 20;

/// Sees to it that each map and metafile gets into the journal: from a folder if the checksum is the server's,
/// or else from the server, and then into the cache.
///
/// It runs on the network's thread, so they arrive while the window is hidden.
pub(super) struct Downloads {
    /// The last wins.
    folders: Vec<PathBuf>,
    cache: Option<PathBuf>,
    problems: Problems,
    in_journal: BTreeSet<MapKey>,
    awaited: Option<Download>,
    has_asked_for_checksums: bool,
    /// The checksum of each metafile that is in the journal or on its way, by the name that the server lists.
    metafiles: BTreeMap<String, u32>,
}

impl Downloads {
    pub(super) fn new(assets: &Assets, cache: Option<PathBuf>) -> Self {
        Self {
            folders: cache.iter().cloned().chain(assets.store().roots().map(Path::to_owned)).collect(),
            cache,
            problems: assets.problems().clone(),
            in_journal: BTreeSet::new(),
            awaited: None,
            has_asked_for_checksums: false,
            metafiles: BTreeMap::new(),
        }
    }

    pub(super) fn respond(&mut self, packet: &ServerPacket, link: &dyn Outlet) {
        match packet {
            // What was on its way does not come on the next connection, which may also be to another server.
            ServerPacket::Redirect(_) => {
                (self.awaited, self.has_asked_for_checksums) = (None, false);
                self.metafiles.clear();
            }
            ServerPacket::MapInfo(info) => {
                if !std::mem::replace(&mut self.has_asked_for_checksums, true) {
                    link.send(
                        MetaDataRequest { meta_data_request_type: MetaDataRequestType::AllCheckSums, name: None }
                            .into(),
                    );
                }
                self.find_map(info, link);
            }
            ServerPacket::MapData(row) => {
                if let Some((key, map)) = self.awaited.as_mut().and_then(|it| Some((it.key, it.add(row)?))) {
                    self.awaited = None;
                    self.in_journal.insert(key);
                    self.keep(&map_path(key.id), &map.write());
                }
            }
            ServerPacket::ServerTableResponse(response) => {
                let warning = ServerTable::read(response).ok().and_then(|(_, warning)| warning);
                warning.into_iter().for_each(|warning| self.problems.report(warning));
            }
            ServerPacket::MetaData(metadata) => self.take_metadata(metadata, link),
            _ => {}
        }
    }

    fn find_map(&mut self, info: &MapInfo, link: &dyn Outlet) {
        let key = MapKey::of(info);
        self.awaited.take_if(|other| other.key != key);
        // Every refresh announces the map again.
        if self.awaited.is_some() || self.in_journal.contains(&key) {
            return;
        }
        if self.record_stored(&map_path(key.id), link, |bytes| key.read(bytes).is_some()) {
            self.in_journal.insert(key);
        } else {
            self.awaited = Some(Download::new(key));
            link.send(MapDataRequest { width: info.width, height: info.height, check_sum: 0 }.into());
        }
    }

    fn take_metadata(&mut self, metadata: &MetaData, link: &dyn Outlet) {
        metadata.meta_data_collection.iter().for_each(|listed| self.find_metafile(listed, link));
        let Some(file) = metadata.meta_data_info.as_ref().filter(|it| self.metafiles.contains_key(&it.name)) else {
            return;
        };
        let about =
            |problem: Problem| problem.about(format_args!("the server's metafile `{}`", file.name.escape_debug()));
        let path =
            metafile_path(&file.name).ok_or_else(|| Problem::warning("is not cached, as no file can have that name"));
        if let Some(path) = self.problems.ok(Metafile::read(&file.data).and(path).map_err(about)) {
            self.keep(&path, &file.data);
        }
    }

    fn find_metafile(&mut self, MetafileCheckSum { name, check_sum }: &MetafileCheckSum, link: &dyn Outlet) {
        let known = self.metafiles.get(name);
        if known == Some(check_sum) {
            return;
        }
        if known.is_none() && self.metafiles.len() == MOST_METAFILES {
            let cause = format!("the server lists more than {MOST_METAFILES} metafiles, and the rest are left out");
            return self.problems.report(Problem::warning(cause));
        }
        self.metafiles.insert(name.clone(), *check_sum);
        let is_current = |bytes: &[u8]| Metafile::read(bytes).and_then(|it| it.checksum()) == Ok(*check_sum);
        if !metafile_path(name).is_some_and(|path| self.record_stored(&path, link, is_current)) {
            let name = Some(name.clone());
            link.send(MetaDataRequest { meta_data_request_type: MetaDataRequestType::DataByName, name }.into());
        }
    }

    /// Puts a current copy of `path` into the journal, and returns whether any folder has one.
    fn record_stored(&self, path: &str, link: &dyn Outlet, is_current: impl Fn(&[u8]) -> bool) -> bool {
        let copies = self.folders.iter().rev().map(|folder| files::join_any_case(folder, path));
        let found = copies.filter_map(|copy| files::read(&copy, FILE_LIMIT).ok()).find(|bytes| is_current(bytes));
        found.map(|bytes| link.record(EventKind::Cached { name: path.into(), bytes: bytes.into() })).is_some()
    }

    /// The file is replaced in one step, so clients can share a cache.
    fn keep(&self, path: &str, bytes: &[u8]) {
        if let Some(cache) = &self.cache {
            self.problems.ok(files::write(&files::join_any_case(cache, path), bytes));
        }
    }
}

impl Outlet for LinkHandle {
    fn send(&self, packet: ClientPacket) {
        Self::send(self, packet);
    }

    fn send_bytes(&self, packet: Packet) {
        Self::send_bytes(self, packet);
    }

    fn record(&self, kind: EventKind) {
        Self::record(self, kind);
    }
}
