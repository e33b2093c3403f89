use std::sync::Arc;

use dark_ages_protocol::ServerPacket;
use dark_ages_protocol::server::{GroupBox, SelfProfile, WorldList};
use lanthorn_core::state::{Occasion, Traced};

use super::desk::Desk;
use super::panel::Panel;
use super::popups::Shown;

/// What is known of other players and of the hero's group, whether or not a panel shows it.
#[derive(Clone, Default)]
pub(crate) struct Social {
    /// Who was on when the server last said.
    pub roster: Shown<WorldList>,
    /// The hero's own group box, as the server last showed it.
    pub group_box: Option<Traced<GroupBox>>,
}

impl Social {
    /// Gives the packet back if it is to open a popup.
    pub(super) fn receive(
        &mut self,
        packet: ServerPacket,
        hero: &str,
        desk: &mut Desk,
        now: Occasion,
    ) -> Option<ServerPacket> {
        match &packet {
            ServerPacket::WorldList(list) => {
                self.roster = Some(now.set(Arc::new(list.clone())));
                let is_for_friends = desk.is_open(Panel::FRIENDS) && !desk.is_open(Panel::WHO);
                (!is_for_friends).then_some(packet)
            }
            ServerPacket::DisplayGroupInvite(shown) if desk.has_input && is_same_name(&shown.source_name, hero) => {
                self.group_box = Some(now.set(shown.group_box_info.clone()?));
                desk.hide(Panel::GROUP);
                desk.show(Panel::RECRUITING);
                None
            }
            _ => Some(packet),
        }
    }
}

/// Someone in the hero's group.
pub(crate) struct Member<'a> {
    pub name: &'a str,
    pub is_leader: bool,
}

impl<'a> Member<'a> {
    /// The profile lists a group as a heading, a name on each line with a star before the leader's, and a total.
    pub(crate) fn all_in(profile: &'a SelfProfile) -> impl Iterator<Item = Self> {
        let mut lines = profile.group_string.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_group = lines.next().is_some_and(|heading| heading.to_lowercase().starts_with("group members"));
        let names = lines.filter(move |line| is_group && !line.to_lowercase().starts_with("total "));
        names.map(|line| Self { name: line.trim_start_matches(['*', ' ']), is_leader: line.starts_with('*') })
    }
}

/// Servers ignore the case of a name, and write its spaces as underscores in a list of members.
pub(crate) fn is_same_name(one: &str, other: &str) -> bool {
    let plain = |letter: char| {
        if letter == '_' { ' ' } else { letter.to_ascii_lowercase() }
    };
    one.chars().map(plain).eq(other.chars().map(plain))
}
