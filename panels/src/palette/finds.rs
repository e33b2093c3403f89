//! Everything that the palette can find.

use std::path::PathBuf;

use lanthorn_assets::catalogue::{Item, Listing};
use lanthorn_wire::schema::Schema;

use super::rank::{Fit, fit};
use crate::theme::icon;
use crate::{Command, Link, MapRequest, Recent, Request, Subject, map_name};

/// An install has a hundred thousand assets, of which the Assets tab can list the rest.
const MOST_ASSETS: usize = 50;

/// What only the application knows of.
pub struct Offers {
    /// Those that can run now.
    pub commands: Vec<Command>,
    /// The names of the user's own layouts.
    pub layouts: Vec<String>,
    /// The name and the file of each map that is served.
    pub maps: Vec<(String, PathBuf)>,
}

/// Of two finds that fit as well, the earlier kind comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Command,
    Layout,
    Recent,
    Map,
    Packet,
    Asset,
}

impl Kind {
    pub(super) fn name_and_icon(self) -> (&'static str, &'static str) {
        match self {
            Self::Command => ("command", icon::CLOSED),
            Self::Layout => ("layout", icon::GRID),
            Self::Recent => ("recent", icon::FOLDER),
            Self::Map => ("map", icon::MAP),
            Self::Packet => ("packet", icon::PACKETS),
            Self::Asset => ("asset", icon::ASSETS),
        }
    }
}

#[derive(Clone)]
pub(super) struct Find {
    pub kind: Kind,
    pub name: String,
    pub description: String,
    pub request: Request,
}

/// What there was to find when the palette opened.
pub(super) struct Index {
    named: Vec<Find>,
    assets: Listing,
}

impl Index {
    pub(super) fn new(offers: Offers, subject: &Subject<'_>) -> Self {
        let assets = subject.catalogue.list(&subject.assets.store());
        let is_map = |item: &&Item| {
            item.group == "maps"
                && item.name().rsplit_once('.').is_some_and(|(_, end)| end == subject.maps.game.extension())
        };
        let named = (offers.commands.into_iter().map(command))
            .chain(offers.layouts.into_iter().map(layout))
            .chain(subject.recent.iter().map(recent))
            .chain(offers.maps.into_iter().map(served_map))
            .chain(assets.items.iter().filter(is_map).map(map_asset))
            .chain(subject.protocol.schemas().iter().map(packet_kind));
        Self { named: named.collect(), assets }
    }

    /// The best first. With nothing typed, the commands.
    pub(super) fn search(&self, typed: &str, subject: &Subject<'_>) -> Vec<Find> {
        let typed = typed.trim().to_lowercase();
        if typed.is_empty() {
            return self.named.iter().filter(|find| find.kind <= Kind::Recent).cloned().collect();
        }
        if let Some(number) = typed.strip_prefix('#') {
            return Vec::from_iter(number.trim().parse().ok().and_then(|index| packet(index, subject)));
        }
        let fit_of =
            |find: &Find| fit(&typed, &find.name, &format!("{} {}", find.kind.name_and_icon().0, find.description));
        let mut found = Vec::from_iter(self.named.iter().filter_map(|find| Some((fit_of(find)?, find.clone()))));
        found.extend(self.assets_for(&typed));
        // Scattered letters fit nearly anything, so they count only where nothing fits better.
        if found.iter().any(|(fit, _)| *fit < Fit::Scattered) {
            found.retain(|(fit, _)| *fit < Fit::Scattered);
        }
        found.sort_by_key(|(fit, find)| (*fit, find.kind));
        found.into_iter().map(|(_, find)| find).collect()
    }

    fn assets_for(&self, typed: &str) -> impl Iterator<Item = (Fit, Find)> {
        let typed = typed.strip_prefix("asset ").unwrap_or(typed);
        let (mut items, is_named) =
            (Vec::from_iter(self.assets.search(typed)), move |item: &Item| item.name() == typed);
        items.sort_by_key(|item| (item.key.frame.is_some(), !is_named(item)));
        items.into_iter().take(MOST_ASSETS).map(move |item| {
            let fit = if is_named(item) && item.key.frame.is_none() { Fit::Whole } else { Fit::Described };
            (fit, asset(item))
        })
    }
}

fn command(command: Command) -> Find {
    let (name, description) = (command.full_name(), command.tooltip().into());
    Find { kind: Kind::Command, name, description, request: Request::Run(command) }
}

fn layout(name: String) -> Find {
    let description = "A layout of your own".into();
    Find { kind: Kind::Layout, request: Request::UseLayout(name.clone()), name, description }
}

fn recent(recent: &Recent) -> Find {
    let (name, description) = (map_name(&recent.path), recent.path.display().to_string());
    Find { kind: Kind::Recent, name, description, request: Request::Reopen(recent.clone()) }
}

fn served_map((name, path): (String, PathBuf)) -> Find {
    let description = format!("Edit {}", map_name(&path));
    Find { kind: Kind::Map, name, description, request: Request::Map(MapRequest::Open(path)) }
}

fn map_asset(item: &Item) -> Find {
    let (name, description) = (item.name().into(), format!("Edit {}", item.key));
    Find { kind: Kind::Map, name, description, request: Request::Map(MapRequest::OpenAsset(item.key.path.clone())) }
}

fn packet_kind(schema: &Schema) -> Find {
    let (name, sender) = (schema.name(), schema.sender());
    let description = format!("{:#04x} from the {sender}", schema.opcode());
    let link = Link::Packets(format!("dir == {sender} && name == \"{name}\""));
    Find { kind: Kind::Packet, name: name.into(), description, request: Request::Follow(link) }
}

fn packet(index: usize, subject: &Subject<'_>) -> Option<Find> {
    let (event, packet) = subject.events.packet(index)?;
    let name = format!("#{index} {}", subject.packet_name(index));
    let description = format!("From the {} at {}", packet.sender, event.time);
    Some(Find { kind: Kind::Packet, name, description, request: Request::Follow(Link::Packet(index)) })
}

fn asset(item: &Item) -> Find {
    let description = item.id.map_or_else(|| item.group.into(), |id| format!("{} {id}", item.group));
    let request = Request::Follow(Link::Asset(item.key.clone()));
    Find { kind: Kind::Asset, name: item.key.to_string(), description, request }
}
