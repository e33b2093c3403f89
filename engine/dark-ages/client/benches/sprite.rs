//! From a pencil stroke to the game's next frame, in CPU time and with the CPU painter.
//!
//! A round is what the window does when the pointer moves: draw the drag again, lay the result over the store, build
//! the scene and paint it. Each checks that the frame has changed.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../../tests/figure.rs"]
mod figure;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../src/scene/tests/studio.rs"]
mod studio;

use std::path::Path;
use std::rc::Rc;

use cpu_time::ThreadTime;
use dark_ages_client::{ARCHIVES, DarkAgesSprites, Scenes, World};
use dark_ages_formats::spf::{Spf, SpfFrame, SpfPixels};
use dark_ages_protocol::server::Look;
use dark_ages_protocol::types::{Direction, RestPosition};
use lanthorn_assets::catalogue::Key;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_edit::sprite::shapes::{self, Brush};
use lanthorn_edit::sprite::{Clip, Ink, SpriteDocument, SpriteGame};
use lanthorn_paint::CpuPainter;

use self::studio::{HERO, SAMPLE, Studio, plain_look, sample_map};

const ROUNDS: i32 = 100;
const SCREEN: Size = Size::new(640, 480);
/// Where documents would be saved. None is.
const HOME: &str = "overrides";

fn village(look: Look) -> (Studio, Point) {
    let (mut studio, map) = (Studio::new(&SAMPLE.join("data")), sample_map(1));
    let middle = Point::new(map.size().width as i32 / 2, map.size().height as i32 / 2);
    studio.enter(1, &map, 0, middle).player(HERO, middle, Direction::Down, look);
    (studio, middle)
}

fn game(studio: &Studio) -> Rc<dyn SpriteGame> {
    Rc::new(DarkAgesSprites::new(Rc::clone(&studio.assets)))
}

fn open(studio: &Studio, key: &Key) -> SpriteDocument {
    SpriteDocument::open(game(studio), Path::new(HOME), key).unwrap()
}

/// Makes `frame` a picture of the village that is as large as the screen.
fn enlarged(mut document: SpriteDocument, frame: usize, picture: &Image) -> SpriteDocument {
    document.edit("Fill", |sprite| {
        sprite.set_canvas(Rect::at(Point::new(-290, -200), SCREEN)).unwrap();
        sprite.paste(frame, &Clip::from_image(picture, Point::ZERO));
    });
    document
}

fn measure(name: &str, studio: &Studio, mut document: SpriteDocument, frame: usize) {
    let (bounds, mut painter) = (document.sprite().frames[frame].rect, CpuPainter::default());
    let (middle, mut path) =
        (Point::new(bounds.left.midpoint(bounds.right), bounds.top.midpoint(bounds.bottom)), Vec::new());
    document.show();
    let mut last = CpuPainter::render(&studio.scene());
    document.begin();
    let timed = |round: i32| {
        let (start, ink) = (ThreadTime::now(), Ink::Color(if round % 2 == 0 { Rgba::WHITE } else { Rgba::BLACK }));
        path.push(middle + Point::new(round * 5 % 17 - 8, round * 3 % 13 - 6));
        document.restart();
        document.edit("Pencil", |sprite| {
            sprite.paint(frame, &shapes::stroke(&path, Brush { size: 3, is_round: true }, true), ink)
        });
        document.show();
        let scene = studio.scene();
        painter.paint(&scene);
        let (taken, shown) = (start.elapsed(), CpuPainter::render(&scene));
        assert!(std::mem::replace(&mut last, shown) != last, "{name}: the stroke did not show");
        taken.as_secs_f64() * 1000.0
    };
    let mut times = Vec::from_iter((0..ROUNDS).map(timed));
    times.sort_by(f64::total_cmp);
    figure::at_most(format!("{name} (slowest {:.2})", times[times.len() - 1]), times[times.len() / 2], 16.0, "ms");
}

fn main() {
    let (mut studio, middle) = village(plain_look());
    let picture = CpuPainter::render(&studio.scene());
    measure("Hair (EPF)", &studio, open(&studio, &Key::new("khanmeh.dat/mh00101.epf")), 5);
    let ground = usize::from(sample_map(1).cell(middle + Point::new(1, 1)).unwrap().ground);
    measure(
        "A ground tile",
        &studio,
        open(&studio, &Key { frame: Some(ground - 1), ..Key::new("seo.dat/tilea.bmp") }),
        0,
    );

    let mut creature = SpriteDocument::create(game(&studio), Path::new(HOME), "Creature", 900).unwrap();
    creature.edit("Stand still", |sprite| sprite.animations.retain(|animation| animation.name == "walk"));
    studio.creature(2, middle + Point::new(1, 1), Direction::Up, 900);
    measure("640x480, indexed (MPF)", &studio, enlarged(creature, 0, &picture), 0);

    let (studio, _) = village(Look { rest_position: RestPosition::Kneel, ..plain_look() });
    let key = Key::new("khanmad.dat/m_r_001.spf");
    let blank = Spf::new(None, vec![SpfFrame::new(Rect::default(), None, SpfPixels::Colors(Vec::new())); 2]);
    let resting = SpriteDocument::with_files(
        game(&studio),
        Path::new(HOME),
        &key,
        vec![(key.path.clone(), blank.write().unwrap())],
    );
    measure("640x480, 16-bit (SPF)", &studio, enlarged(resting.unwrap(), 1, &picture), 1);

    let (mut studio, _) = village(plain_look());
    let effect = SpriteDocument::create(game(&studio), Path::new(HOME), "Effect", 900).unwrap();
    studio.effect(HERO, 900);
    measure("640x480, compressed (EFA)", &studio, enlarged(effect, 0, &picture), 0);
}
