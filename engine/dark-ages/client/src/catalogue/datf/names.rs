//! What the entries of each type of pack are called, and which assets they stand for.

use lanthorn_assets::catalogue::Key;

use crate::catalogue::meaning::{ICONS_PER_SHEET, Meaning};

pub(super) const UI_SPRITES: &str = "ui_sprite_overrides";
/// Types that Brigid reads, but that stand for no file of the game.
pub(super) const OTHER_TYPES: [&str; 5] =
    ["ambient_sounds", "creature_sprites", "npc_portraits", "town_maps", "ui_theme"];
const SOUND_EXTENSIONS: [&str; 5] = ["mp3", "mus", "ogg", "wav", "flac"];

/// Entries called a prefix and a padded id.
pub(super) struct Series {
    pub content_type: &'static str,
    prefix: &'static str,
    digits: usize,
    target: Target,
}

/// The asset for an id. In a path, `{}` stands for a number padded to the given width.
enum Target {
    /// A frame of one file, which has this id first.
    Frame(&'static str, usize),
    /// A frame of numbered sheets.
    Sheets(&'static str),
    /// The first frame of a numbered file.
    Picture(&'static str, usize),
    /// A numbered file.
    Sound(&'static str),
}

const fn series(content_type: &'static str, prefix: &'static str, digits: usize, target: Target) -> Series {
    Series { content_type, prefix, digits, target }
}

pub(super) const SERIES: [Series; 10] = [
    series("ability_icons", "skill", 4, Target::Sheets("setoa.dat/skill{}.epf")),
    series("ability_icons", "spell", 4, Target::Sheets("setoa.dat/spell{}.epf")),
    series("item_icons", "item", 5, Target::Sheets("legend.dat/item{}.epf")),
    series("nation_badges", "nation", 4, Target::Frame("setoa.dat/_nui_nat.spf", 1)),
    series("legend_mark_icons", "legend", 4, Target::Frame("setoa.dat/legends.epf", 0)),
    series("static_tiles", "floor", 5, Target::Frame("seo.dat/tilea.bmp", 1)),
    series("static_tiles", "wall", 5, Target::Picture("ia.dat/stc{}.hpf", 5)),
    series("world_maps", "field", 3, Target::Picture("setoa.dat/field{}.epf", 3)),
    series("sound_effects", "sfx_", 1, Target::Sound("legend.dat/{}.mp3")),
    series("music", "music_", 1, Target::Sound("music/{}.mus")),
];

impl Series {
    fn key(&self, id: usize) -> Option<Key> {
        let numbered = |path: &str, number: usize, width: usize| path.replace("{}", &format!("{number:0width$}"));
        let (path, frame) = match self.target {
            Target::Frame(path, first) => (path.to_owned(), Some(id.checked_sub(first)?)),
            Target::Sheets(path) => {
                let place = id.checked_sub(1)?;
                (numbered(path, place / ICONS_PER_SHEET + 1, 3), Some(place % ICONS_PER_SHEET))
            }
            Target::Picture(path, width) => (numbered(path, id, width), Some(0)),
            Target::Sound(path) => (numbered(path, id, 1), None),
        };
        Some(Key { frame, ..Key::new(&path) })
    }

    fn id(&self, key: &Key) -> Option<usize> {
        let digits = key.path.rsplit_once('.')?.0.rsplit(|letter: char| !letter.is_ascii_digit()).next()?;
        let in_name = digits.parse::<u16>().ok().map(usize::from);
        let id = match self.target {
            Target::Frame(_, first) => key.frame? + first,
            Target::Sheets(_) => in_name?.checked_sub(1)? * ICONS_PER_SHEET + key.frame? + 1,
            Target::Picture(..) | Target::Sound(_) => in_name?,
        };
        (self.key(id).as_ref() == Some(key)).then_some(id)
    }

    fn entry(&self, id: usize, extension: &str) -> String {
        format!("{}{id:0digits$}.{extension}", self.prefix, digits = self.digits)
    }

    fn extensions(&self) -> &'static [&'static str] {
        if matches!(self.target, Target::Sound(_)) { &SOUND_EXTENSIONS } else { &["png"] }
    }
}

/// The asset that the entry `name` stands for, and the only name that Brigid finds it by.
pub(super) fn asset_of(content_type: &str, name: &str) -> Option<(Key, String)> {
    let (stem, extension) = name.rsplit_once('.')?;
    if content_type == UI_SPRITES {
        let (file, frame) = stem.split_once('/').filter(|(file, _)| extension == "png" && file.contains('.'))?;
        let frame = frame.parse::<u16>().ok()?.into();
        return Some((
            Key { frame: Some(frame), ..Key::new(&format!("setoa.dat/{file}")) },
            format!("{file}/{frame:04}.png"),
        ));
    }
    SERIES.iter().filter(|series| series.content_type == content_type).find_map(|series| {
        let id = stem.strip_prefix(series.prefix)?.parse::<u16>().ok()?.into();
        series.extensions().contains(&extension).then_some((series.key(id)?, series.entry(id, extension)))
    })
}

/// The type of pack and the entry that stand for an asset.
pub(super) fn entry_of(key: &Key) -> Option<(&'static str, String)> {
    let typed = SERIES
        .iter()
        .find_map(|series| Some((series.content_type, series.entry(series.id(key)?, series.extensions()[0]))));
    let is_ui = Meaning::of(&key.path) == Meaning::Ui;
    typed.or_else(|| {
        Some((UI_SPRITES, format!("{}/{:04}.png", key.path.strip_prefix("setoa.dat/").filter(|_| is_ui)?, key.frame?)))
    })
}
