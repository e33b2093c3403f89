//! A player's figure, as one quad for each layer. Nothing is composited, so no cache key can be incomplete.

use dark_ages_formats::table::Sex;
use dark_ages_protocol::server::Look;
use dark_ages_protocol::types::{BodySprite, DisplayColor};
use lanthorn_assets::placeholder::Shape;
use lanthorn_core::geometry::{Point, Size};
use lanthorn_core::scene::Quad;

use super::entity::Pose;
use super::stage::{Stage, standing_on};
use crate::art::{FigureLayer, LayerColors};

/// Where the feet are on a layer's canvas. Weapons and accessories have a wider canvas.
const FEET: Point = Point::new(28, 70);
const FEET_ON_WIDE_CANVAS: Point = Point::new(55, 70);
/// Each facing has a standing frame and then four of walking.
const FRAMES_A_FACING: usize = 5;
/// Armour numbers from this one are overcoats, which have files of their own.
const FIRST_OVERCOAT: u16 = 1000;

/// The layers by their letters in file names, back to front. `u` and `a` also stand for an overcoat's `i` and `j`.
const FACING_US: &str = "bfgmnolhuaewpsc";
const FACING_AWAY: &str = "bgsmonluaehfwpc";

pub(super) fn draw(stage: Stage<'_>, look: &Look, pose: Pose) -> Vec<Quad> {
    let walking = pose.stride.map_or(0, |progress| 1 + (progress * (FRAMES_A_FACING - 1) as f32) as usize);
    let (order, frame) = if pose.faces_us() { (FACING_US, FRAMES_A_FACING + walking) } else { (FACING_AWAY, walking) };

    let (mut quads, mut missing) = (Vec::new(), Vec::new());
    for layer in order.chars().flat_map(|letter| layers(look, letter)) {
        let Some(art) = stage.assets.get(&layer) else {
            missing.push(format!("{}{}", layer.letter, layer.number));
            continue;
        };
        let Some((cel, palette)) =
            art.as_ref().as_ref().and_then(|(sprite, palette)| Some((sprite.cels.get(frame)?, palette)))
        else {
            continue;
        };
        let feet = if matches!(layer.letter, 'w' | 'p' | 'c' | 'g') { FEET_ON_WIDE_CANVAS } else { FEET };
        let corner = pose.feet - feet + cel.offset;
        quads.push(pose.turned(Quad::upright(
            &cel.frame,
            Some(palette),
            corner,
            pose.origin(layer_name(layer.letter)),
        )));
    }
    if !missing.is_empty() {
        // A figure that is mostly there wears a tag at its side. One that is not is all placeholder.
        let tag = Size::new(24, 6 * missing.len() as u32 + 5);
        let (feet, size) = if quads.is_empty() {
            (pose.feet, Size::new(26, tag.height.max(54)))
        } else {
            (pose.feet + Point::new(24, -20), tag)
        };
        quads.extend(stage.placeholder(
            Shape::Box,
            standing_on(feet, size),
            missing.join(" "),
            pose.origin("missing layers"),
        ));
    }
    quads
}

/// What `look` wears in the layer `letter`: nothing, one thing, or up to three accessories.
fn layers(look: &Look, letter: char) -> impl Iterator<Item = FigureLayer> {
    use BodySprite as Body;
    let is_female = matches!(
        look.body_sprite,
        Body::Female | Body::FemaleGhost | Body::FemaleInvis | Body::FemaleHead | Body::BlankFemale
    );
    let sex = if is_female { Sex::Female } else { Sex::Male };
    let body = match look.body_sprite {
        Body::MaleGhost | Body::FemaleGhost => 2,
        Body::MaleInvis | Body::FemaleInvis => 3,
        Body::MaleJester => 4,
        _ => 1,
    };
    let (plain, skin) = (LayerColors::Dye(0), LayerColors::Skin(look.body_color.number()));
    let dye = |color: DisplayColor| LayerColors::Dye(color.number());
    let (armor, armor_colors) = match look.overcoat_sprite {
        0 => (look.armor_sprite1, plain),
        overcoat => (overcoat, dye(look.overcoat_color)),
    };
    let one = |letter, number, colors| [(letter, number, colors), (letter, 0, plain), (letter, 0, plain)];
    let worn = match letter {
        'b' => one(letter, body, plain),
        'm' => one(letter, (body == 1).into(), skin),
        'o' => one(letter, look.face_sprite.into(), skin),
        'n' => one(letter, look.pants_color.is_some().into(), dye(look.pants_color.unwrap_or_default())),
        'l' => one(letter, look.boots_sprite.into(), dye(look.boots_color)),
        'h' | 'e' | 'f' => one(letter, look.head_sprite, dye(look.head_color)),
        'u' | 'a' if armor >= FIRST_OVERCOAT => {
            one(if letter == 'u' { 'i' } else { 'j' }, armor - FIRST_OVERCOAT, armor_colors)
        }
        'u' | 'a' => one(letter, armor, armor_colors),
        'w' | 'p' => one(letter, look.weapon_sprite, plain),
        // Retail sends 255 for no shield.
        's' => one(letter, if look.shield_sprite == u8::MAX { 0 } else { look.shield_sprite.into() }, plain),
        _ => [
            (letter, look.accessory_sprite1, dye(look.accessory_color1)),
            (letter, look.accessory_sprite2, dye(look.accessory_color2)),
            (letter, look.accessory_sprite3, dye(look.accessory_color3)),
        ],
    };
    worn.into_iter().filter(|(_, number, _)| *number != 0).map(move |(letter, number, colors)| FigureLayer {
        sex,
        letter,
        number,
        colors,
    })
}

fn layer_name(letter: char) -> &'static str {
    match letter {
        'b' => "body",
        'm' => "skin",
        'o' => "face",
        'n' => "pants",
        'l' => "boots",
        'h' | 'e' | 'f' => "head",
        'u' | 'i' => "armour",
        'a' | 'j' => "sleeves",
        'w' | 'p' => "weapon",
        's' => "shield",
        _ => "accessory",
    }
}
