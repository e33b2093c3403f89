//! Links between tabs, with back and forward.

use lanthorn_assets::catalogue::Key;
use lanthorn_core::geometry::Point;

use crate::Tab;

/// A thing that some tab can show.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Link {
    /// The packet with this index.
    Packet(usize),
    /// The packets that pass this filter.
    Packets(String),
    /// A copy of the packet with this index, to edit.
    Draft(usize),
    /// The piece of state at this path.
    State(String),
    /// The changes of the piece of state at this path.
    History(String),
    /// What is drawn at this pixel of the game's picture.
    Pixel(Point),
    /// This asset.
    Asset(Key),
    /// This asset, as it is worn, spawned or cast.
    TryOn(Key),
    /// This place in the prefab at this path, or in its bindings.
    Prefab(String, crate::PrefabSpot),
    /// The cache entries that match this text.
    Cache(String),
}

impl Link {
    /// The tab that shows it.
    pub fn tab(&self) -> Tab {
        match self {
            Self::Packet(_) | Self::Packets(_) => Tab::Packets,
            Self::Draft(_) => Tab::Send,
            Self::State(_) => Tab::World,
            Self::History(_) => Tab::Changes,
            Self::Pixel(_) => Tab::Pick,
            Self::Asset(_) => Tab::Assets,
            Self::TryOn(_) => Tab::DressingRoom,
            Self::Prefab(..) => Tab::Designer,
            Self::Cache(_) => Tab::Cache,
        }
    }
}

/// The places visited, as in a browser.
#[derive(Default)]
pub struct History {
    back: Vec<Link>,
    here: Option<Link>,
    forward: Vec<Link>,
}

impl History {
    /// Notes a visit to `link`.
    pub fn visit(&mut self, link: Link) {
        if self.here.as_ref() != Some(&link) {
            self.back.extend(self.here.replace(link));
            self.forward.clear();
        }
    }

    /// Whether there is anywhere to go back to.
    pub fn has_back(&self) -> bool {
        !self.back.is_empty()
    }

    /// Whether there is anywhere to go forward to.
    pub fn has_forward(&self) -> bool {
        !self.forward.is_empty()
    }

    /// Steps back, and says where to.
    pub fn back(&mut self) -> Option<Link> {
        self.forward.extend(self.here.replace(self.back.pop()?));
        self.here.clone()
    }

    /// Steps forward, and says where to.
    pub fn forward(&mut self) -> Option<Link> {
        self.back.extend(self.here.replace(self.forward.pop()?));
        self.here.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_visit_after_going_back_forgets_the_way_forward() {
        let mut history = History::default();
        [1, 2, 3].into_iter().for_each(|index| history.visit(Link::Packet(index)));
        assert_eq!(
            [history.back(), history.back(), history.back()],
            [Some(Link::Packet(2)), Some(Link::Packet(1)), None]
        );
        assert_eq!(history.forward(), Some(Link::Packet(2)));
        history.visit(Link::Packet(9));
        assert_eq!([history.forward(), history.back()], [None, Some(Link::Packet(2))]);
    }
}
