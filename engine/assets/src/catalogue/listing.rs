use super::Key;

/// One row of a [`Listing`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// For [`super::Catalogue::open`].
    pub key: Key,
    /// What it is to the game, such as `walls`.
    pub group: &'static str,
    /// The number that maps and packets call it by.
    pub id: Option<u32>,
    /// The bytes of the file that wins.
    pub size: u64,
    /// The layers that have it, bottom first. The last one wins.
    pub layers: Vec<usize>,
}

impl Item {
    /// The archive or folder that it is in, which is empty at the top of a data folder.
    pub fn folder(&self) -> &str {
        self.key.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The name of its file.
    pub fn name(&self) -> &str {
        self.key.path.rsplit('/').next().unwrap_or_default()
    }
}

/// Every asset, sorted by key. A file whose frames have ids of their own has an item for each, after its own.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    /// The game's groups, in the order in which to show them.
    pub groups: &'static [&'static str],
    /// The assets.
    pub items: Vec<Item>,
}

impl Listing {
    /// The items that every word of `query` fits. A number is an id; any other word is part of a path or a group.
    pub fn search(&self, query: &str) -> impl Iterator<Item = &Item> + use<'_> {
        let words = Vec::from_iter(query.split_whitespace().map(|word| (word.to_lowercase(), word.parse().ok())));
        self.items.iter().filter(move |item| {
            words.iter().all(|(word, number)| match (*number, item.id) {
                (Some::<u32>(number), Some(id)) => number == id,
                _ => item.key.path.contains(word) || item.group.contains(word),
            })
        })
    }
}
