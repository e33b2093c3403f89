//! What the project keeps about a sheet that its file cannot hold.

use std::path::{Path, PathBuf};

use lanthorn_assets::art::{Animation, COORDINATE_LIMIT};
use lanthorn_assets::files::{self, Versioned};
use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Problem;
use serde::{Deserialize, Serialize};

use super::links::Link;
use super::saving::Output;
use super::{Origin, opening};
use crate::sprite::{AnchorRule, AnimationRule, Import, Sheet, Sprite};

/// The store passes over names that start with a dot.
const FOLDER: &str = ".sprites";

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Notes {
    version: u32,
    sprite: Origin,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    animations: Option<Vec<Animation>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    link: Option<StoredLink>,
}

impl Versioned for Notes {
    const VERSION: u32 = 1;
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredLink {
    /// From the folder around the overrides, if it is in that, so that the project can move.
    source: PathBuf,
    import: Import,
    checksum: u32,
    /// Where the anchors were dragged to, for a format that stores that by moving the frames.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    anchors: Vec<(i32, i32)>,
}

/// The sprites that follow a file, by the notes in the folder `home`.
pub fn linked(home: &Path) -> Vec<Origin> {
    let notes = files::list(&home.join(FOLDER)).into_iter().flatten().filter_map(|file| Notes::load(&file).ok());
    notes.filter(|notes| notes.link.is_some()).map(|notes| notes.sprite).collect()
}

/// Gives `sprite` what the notes on `sheet` say, and returns its link. `work` is read in place of the files.
pub(super) fn take(
    home: &Path,
    origin: &Origin,
    sheet: &Sheet,
    work: &[Output],
    sprite: &mut Sprite,
) -> Result<Option<Link>, Problem> {
    let path = path_of(home, origin, sheet);
    let notes = match work.iter().find(|output| output.path == path).map(|output| &output.contents) {
        Some(Some(bytes)) => {
            files::text_of(bytes).and_then(|text| Notes::from_ron(&text)).map_err(|it| it.about(path.display()))?
        }
        None if path.exists() => Notes::load(&path)?,
        _ => return Ok(None),
    };
    if let Some(mut animations) = notes.animations.filter(|_| sprite.limits.animations == AnimationRule::Notes) {
        animations.iter_mut().for_each(|animation| animation.frames.retain(|number| *number < sprite.frames.len()));
        sprite.animations = animations;
    }
    let Some(StoredLink { source, import, checksum, anchors }) = notes.link else { return Ok(None) };
    let coordinates = anchors.iter().copied().chain(import.corner.map(|at| (at.x, at.y))).flat_map(|(x, y)| [x, y]);
    if coordinates.map(i32::unsigned_abs).any(|value| value > COORDINATE_LIMIT.unsigned_abs()) {
        return Err(Problem::with_file(&path, format!("has a coordinate beyond the limit of {COORDINATE_LIMIT}")));
    }
    for (frame, (x, y)) in sprite.frames.iter_mut().zip(anchors) {
        (frame.rect, frame.anchor) = (frame.rect_around(Point::new(x, y)), Point::new(x, y));
    }
    Ok(Some(Link { source: project_of(home).join(source), import, checksum }))
}

/// The notes on `sheet`, which are no file if there is nothing to say.
pub(super) fn output(
    home: &Path,
    origin: &Origin,
    sheet: &Sheet,
    sprite: &Sprite,
    link: Option<&Link>,
) -> Result<Output, Problem> {
    let is_usual = sprite.animations == sheet.sprite.animations
        || sprite.animations == [Animation::of_all(sprite.frames.len(), 0)];
    let animations = (sprite.limits.animations == AnimationRule::Notes && !is_usual).then(|| sprite.animations.clone());
    let is_dragged =
        matches!(sprite.limits.anchors, AnchorRule::Fixed(at) if sprite.frames.iter().any(|it| it.anchor != at));
    let link = link.map(|Link { source, import, checksum }| StoredLink {
        source: source.strip_prefix(project_of(home)).unwrap_or(source).to_owned(),
        import: import.clone(),
        checksum: *checksum,
        anchors: sprite.frames.iter().filter(|_| is_dragged).map(|frame| (frame.anchor.x, frame.anchor.y)).collect(),
    });
    let path = path_of(home, origin, sheet);
    if animations.is_none() && link.is_none() {
        return Ok(Output { path, asset: None, contents: None });
    }
    let sprite = if let Origin::File(_) = origin { origin.clone() } else { Origin::of(&sheet.key) };
    let notes = Notes { version: Notes::VERSION, sprite, animations, link };
    let text = ron::ser::to_string_pretty(&notes, ron::ser::PrettyConfig::new().compact_arrays(true));
    let text = text.map_err(|error| Problem::with_file(&path, error))? + "\n";
    Ok(Output { path, asset: None, contents: Some(text.into_bytes().into()) })
}

fn path_of(home: &Path, origin: &Origin, sheet: &Sheet) -> PathBuf {
    let name = match origin {
        Origin::Asset { .. } => sheet.key.to_string().replace(['/', '\\', ':'], "-"),
        Origin::File(file) => format!("{}-{:08x}", origin.name(), crc32fast::hash(file.as_os_str().as_encoded_bytes())),
    };
    home.join(FOLDER).join(name + ".ron")
}

fn project_of(home: &Path) -> PathBuf {
    opening::absolute(home.parent().unwrap_or(home))
}
