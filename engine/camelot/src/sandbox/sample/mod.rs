//! The sample data: an original vale and the moor beside it, written as a converted world is.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::path::Path;

use glam::{Vec2, Vec3};
use lanthorn_artwork::parallel;
use lanthorn_artwork::vale::{self, Piece, Stuff, Vale};
use lanthorn_assets::art::ArtFrame;
use lanthorn_assets::{files, png};
use lanthorn_core::geometry::{Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Finish, Vertex};
use lanthorn_core::sprite::Frame;

use crate::formats::glb::{self, Draft, DraftPiece};
use crate::formats::mask::{self, Mask};
use crate::formats::zones::{self, ZONE_SIDE};
use crate::formats::{figures, fixtures};
use crate::place::{EnginePoint, METRES_PER_UNIT, RegionPoint};

/// Changes whenever the sample does.
pub const VERSION: u32 = 1;

pub(super) const CONTENT: &str = include_str!("../../../../../sample-config/camelot/content/sandbox.ron");
const FIGURES: &str = include_str!("../../../../../sample-config/camelot/figures.csv");
/// No real region has this number, so a real capture is never shown on the sample's ground.
const REGION: u16 = 600;
/// West to east. Their ids need the ninth bit.
const ZONES: [(u16, &str); 2] = [(500, "Lantern Vale"), (501, "Harrow Moor")];
const CORNER: Vec2 = Vec2::splat(524_288.0);
const TILES_A_SIDE: u32 = 4;
const MASK_SIZE: Size = Size::new(512, 512);

/// Writes `data` and `content` into `folder`. `progress` runs from 0 to 1.
pub fn write(folder: &Path, progress: &(dyn Fn(f32) + Sync)) -> Result<(), Problem> {
    files::write(&folder.join("content").join(lanthorn_wire::host::CONTENT_FILE), CONTENT.as_bytes())?;
    let write = |path: &str, bytes: &[u8]| files::write(&folder.join("data").join(path), bytes);
    write(figures::FILE, FIGURES.as_bytes())?;
    models()?.into_iter().try_for_each(|(name, bytes)| write(&format!("models/{name}{}", glb::EXTENSION), &bytes))?;
    let (vale, mut list) = (Vale::new(), zones::COLUMNS.join(",") + "\n");
    for (place, (id, name)) in (0_u8..).zip(ZONES) {
        progress(0.2 + 0.5 * f32::from(place));
        let (origin, corner) =
            (Vec2::X * Vale::ZONE * f32::from(place), CORNER + Vec2::X * ZONE_SIDE * f32::from(place));
        let write = |file: &str, bytes: &[u8]| write(&format!("zones/zone{id}/{file}"), bytes);
        _ = writeln!(list, "{id},{REGION},{name},{},{},{ZONE_SIDE},{ZONE_SIDE}", corner.x, corner.y);
        write(glb::TERRAIN_FILE, &terrain(&vale, origin)?)?;
        write(fixtures::FILE, fixture_list(&vale, origin).as_bytes())?;
        let cells = Rect::from(MASK_SIZE).points().map(|it| Vec2::new(it.x as f32 + 0.5, it.y as f32 + 0.5));
        let (density, groups) = cells
            .map(|cell| vale.plants_at(origin + cell * Vale::ZONE / MASK_SIZE.width as f32))
            .map(|(density, group)| (density, 10 * group))
            .unzip();
        write(mask::DENSITY_FILE, &Mask::new(MASK_SIZE, density).write()?)?;
        write(mask::GROUP_FILE, &Mask::new(MASK_SIZE, groups).write()?)?;
    }
    write(zones::FILE, list.as_bytes())
}

fn encoded(image: &Image) -> Result<Vec<u8>, Problem> {
    png::encode(&ArtFrame::new(Frame::true_color(image.size(), image.pixels().to_vec())))
}

fn draft_of<'a>(name: &str, piece: &'a Piece, picture: Option<&'a [u8]>, finish: Finish) -> DraftPiece<'a> {
    let (vertices, triangles, is_two_sided) = (&piece.vertices[..], &piece.triangles[..], finish != Finish::Solid);
    DraftPiece {
        name: name.to_owned(),
        picture,
        finish,
        is_two_sided,
        is_clamped: name.starts_with("tex"),
        vertices,
        triangles,
    }
}

fn models() -> Result<Vec<(&'static str, Vec<u8>)>, Problem> {
    let pictures = parallel::map(&Stuff::ALL, |stuff| Ok((*stuff, encoded(&stuff.picture())?)));
    let pictures: BTreeMap<_, _> = pictures.into_iter().collect::<Result<_, Problem>>()?;
    let file = |(name, model): (&'static str, vale::Model)| {
        // With one finish for all of it, a tree is one draw call.
        let finish = if model.pieces.contains_key(&Stuff::Leaves) || model.pieces.contains_key(&Stuff::Needles) {
            Finish::Cutout
        } else {
            Finish::Solid
        };
        let pieces =
            model.pieces.iter().map(|(stuff, piece)| draft_of(stuff.name(), piece, Some(&pictures[stuff]), finish));
        (name, glb::write(&Draft { pieces: pieces.collect(), joints: &model.joints, motions: &model.motions }))
    };
    Ok(vale::models().into_iter().map(file).collect())
}

/// The art has its origin at the first zone's corner, and the file has it at the region's.
fn in_region(metres: Vec3) -> EnginePoint {
    EnginePoint(RegionPoint::over(CORNER, 0.0).to_engine().0 + metres)
}

fn terrain(vale: &Vale, origin: Vec2) -> Result<Vec<u8>, Problem> {
    let moved = |mut piece: Piece| {
        piece.vertices.iter_mut().for_each(|it: &mut Vertex| it.position = in_region(it.position.into()).0.into());
        piece
    };
    let places = Vec::from_iter(Rect::from(Size::new(TILES_A_SIDE, TILES_A_SIDE)).points());
    let tiles = parallel::map(&places, |place| {
        let side = Vale::ZONE / TILES_A_SIDE as f32;
        let (piece, picture) = vale.tile(origin + Vec2::new(place.x as f32, place.y as f32) * side, side);
        Ok((format!("tex{:02}-{:02}", place.x, place.y), moved(piece), encoded(&picture)?))
    });
    let (tiles, water) = (tiles.into_iter().collect::<Result<Vec<_>, Problem>>()?, moved(vale.river()));
    let mut pieces =
        Vec::from_iter(tiles.iter().map(|(name, piece, png)| draft_of(name, piece, Some(png), Finish::Solid)));
    pieces.extend((origin.x == 0.0).then(|| draft_of("water", &water, None, Finish::Water)));
    Ok(glb::write(&Draft { pieces, ..Draft::default() }))
}

fn fixture_list(vale: &Vale, origin: Vec2) -> String {
    let mut text = fixtures::COLUMNS.join(",") + "\n";
    for it in
        vale.fixtures().into_iter().filter(|it| (origin.x..origin.x + Vale::ZONE - METRES_PER_UNIT).contains(&it.at.x))
    {
        let RegionPoint { x, y, z } = in_region(it.at).to_region();
        let scale = (it.scale * 100.0).round() / 100.0;
        _ = writeln!(
            text,
            "{}{},{x:.0},{y:.0},{z:.0},{:.0},{scale}",
            it.model,
            glb::EXTENSION,
            it.angle.rem_euclid(360.0)
        );
    }
    text
}
