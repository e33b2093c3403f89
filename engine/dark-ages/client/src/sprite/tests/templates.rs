use dark_ages_formats::table::{EffectTable, Sex};
use lanthorn_assets::catalogue::lore::Lore as _;
use lanthorn_assets::files;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Point;
use lanthorn_core::problem::Severity;
use lanthorn_edit::sprite::{Ink, SpriteDocument};

use super::{Desk, dot, names};
use crate::DarkAgesCatalogue;
use crate::art::{FigureLayer, LayerColors, Moves};

#[test]
fn every_template_shows_before_saving_what_it_shows_after_a_restart() {
    let desk = Desk::new();
    for template in desk.game().templates() {
        let id = DarkAgesCatalogue.free_id(&desk.assets.store(), &template.like()).unwrap();
        let mut document = desk.create(template.name, id);
        let (key, frame) = (DarkAgesCatalogue.with_id(&template.like(), id).unwrap(), document.first_frame());
        assert!(document.is_dirty() && document.lint().iter().all(|it| it.problem.severity == Severity::Warning));
        dot(&mut document, frame, Point::new(20, 13), Ink::Color(Rgba::BLACK));
        let shown = desk.drawn(&key);
        assert_eq!(shown.concat().len(), 1, "{}: opaque black stays opaque", template.name);

        document.save(&desk.rules()).unwrap();
        let later = desk.restarted();
        assert_eq!(later.drawn(&key), shown, "{}", template.name);
        assert_eq!(later.open(&key).sprite(), document.sprite(), "{}", template.name);
        let again = SpriteDocument::create(later.game(), &desk.path("overrides"), template.name, id);
        assert!(again.err().unwrap().cause.contains("is taken by"), "{}", template.name);
    }
}

#[test]
fn a_hat_that_is_drawn_twice_follows_the_head_in_every_motion_and_takes_dyes() {
    let desk = Desk::new();
    files::write(&desk.path("overrides/khanpal/palh000.pal"), &[60; 768]).unwrap();
    let desk = desk.restarted();
    let mut hat = desk.create("Hat", 50);
    assert_eq!((hat.sheets().count(), names(&hat).len()), (16, 18), "with a palette that takes dyes, and its row");
    let dye = *hat.sprite().frames[0].palette.as_ref().unwrap().dye.as_ref().unwrap().start();
    for frame in [0, 5] {
        dot(&mut hat, frame, Point::new(28, 12), Ink::Index(dye));
        assert_eq!(hat.spread(frame), 133);
    }
    hat.show();
    assert_eq!(hat.lint(), []);

    let worn = |number, dye| {
        let layer =
            FigureLayer { sex: Sex::Female, letter: 'h', number, colors: LayerColors::Dye(dye), moves: Moves::Warrior };
        (*desk.assets.get(&layer).unwrap()).clone().unwrap()
    };
    let tops = |number| Vec::from_iter(worn(number, 0).sprite.cels[8..11].iter().map(|cel| cel.offset.y));
    let (ours, hair) = (tops(50), tops(1));
    assert!(
        hair[0] != hair[1] && (0..3).all(|frame| ours[frame] - hair[frame] == ours[0] - hair[0]),
        "it jumps with her"
    );
    assert_ne!(worn(50, 2).palette.colors()[usize::from(dye)], worn(50, 3).palette.colors()[usize::from(dye)]);
}

#[test]
fn a_creature_is_told_of_the_direction_that_it_lacks() {
    let mut creature = Desk::new().create("Creature", 90);
    dot(&mut creature, 0, Point::new(30, 70), Ink::Index(9));
    creature.spread(0);
    creature.edit("Add", |sprite| sprite.add_frame(15, false)).unwrap();
    let causes = Vec::from_iter(creature.lint().into_iter().map(|finding| finding.problem.cause));
    assert!(
        causes.contains(&"`attack` has 5 frames, and needs 6: as many facing away as facing us".to_owned()),
        "{causes:?}"
    );
    assert!(causes[0].starts_with("a direction is missing"), "{causes:?}");
}

#[test]
fn new_effects_that_are_saved_together_each_get_their_row() {
    let desk = Desk::new();
    let mut effects = [60, 62].map(|id| desk.create("Effect", id));
    effects.iter_mut().for_each(|effect| dot(effect, 0, Point::new(9, 9), Ink::Color(Rgba::WHITE)));
    effects.iter_mut().for_each(|effect| _ = effect.save(&desk.rules()).unwrap());
    let table = EffectTable::read(&std::fs::read(desk.path("overrides/roh/effect.tbl")).unwrap()).unwrap();
    assert_eq!(Vec::from_iter(table.rows()[59..].iter().map(|row| row.frames.len())), [1, 0, 1]);
}
