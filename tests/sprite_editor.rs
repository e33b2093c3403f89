//! The sprite editor, worked by mouse and keys.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use egui::{ColorImage, Event, Key, Modifiers, OutputCommand, Pos2, vec2};
use lanthorn_assets::png;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::scene::{Origin, Quad};
use lanthorn_core::sprite::Pixels;
use lanthorn_edit::sprite::{Ink, Sprite, SpriteDocument};
use tempfile::tempdir;

use crate::support::{Window, still_project};

const SECOND: Duration = Duration::from_secs(1);
/// Of each cell of a hat's sheet.
const CROWN: Rect = Rect::new(22, 4, 35, 12);
const BAND: Rect = Rect::new(22, 12, 35, 14);

impl Window {
    fn in_sprite_project(folder: &Path) -> Self {
        let project = folder.join("project");
        if !project.exists() {
            still_project(&project);
        }
        let mut window = Self::start(folder, |launch| launch.path = Some(project));
        window.wait_for_world();
        window
    }

    fn document<T>(&self, read: impl FnOnce(&SpriteDocument) -> T) -> T {
        self.harness.state().subject().sprites.with_front(|document| read(document)).unwrap()
    }

    fn sprite(&self) -> Sprite {
        self.document(|document| document.sprite().clone())
    }

    pub(crate) fn new_sprite(&mut self, template: &str) {
        self.menu("Sprite", "New Sprite…");
        self.click(template);
        self.click("Create");
    }

    fn sprite_dialog(&mut self, command: &str, path: &Path) {
        self.menu("Sprite", command);
        self.fill("Path", path.to_str().unwrap());
    }

    /// From the middle of the canvas, in points.
    fn on_easel(&self, x: f32, y: f32) -> Pos2 {
        self.find("Sprite canvas").rect().center() + vec2(x, y)
    }

    pub(crate) fn draw_a_streak(&mut self) {
        self.drag(self.on_easel(-30.0, 0.0), self.on_easel(30.0, 0.0));
    }

    fn ctrl(&mut self, key: Key) {
        self.strike(Modifiers::COMMAND, key, "");
    }

    /// Whatever someone in the game shows that has exactly `count` pixels of `index`.
    fn worn(&self, index: u8, count: usize) -> Option<Quad> {
        let has_them = |quad: &&Quad| match quad.frame.pixels() {
            Pixels::Indexed(indexes) => indexes.iter().filter(|it| **it == index).count() == count,
            Pixels::TrueColor(_) => false,
        };
        self.scene().quads().filter(|quad| matches!(quad.origin, Origin::Entity { .. })).find(has_them).cloned()
    }
}

/// A hat in every frame of `sprite`, with a black band. Its crown lacks its first `notch` pixels.
fn hat_sheet(sprite: &Sprite, crown: Rgba, notch: i32) -> Image {
    let size = Size::new(sprite.canvas.width * sprite.frames.len() as u32, sprite.canvas.height);
    let color = |at: Point| match Point::new(at.x % sprite.canvas.width as i32, at.y) {
        at if CROWN.contains(at) && (at.y > CROWN.top || at.x >= CROWN.left + notch) => crown,
        at if BAND.contains(at) => Rgba::BLACK,
        _ => Rgba::CLEAR,
    };
    Image::new(size, Rect::from(size).points().map(color).collect())
}

fn placed_indexes(sprite: &Sprite) -> Vec<Vec<(Point, Ink)>> {
    let of_frame = |frame: &lanthorn_edit::sprite::SpriteFrame| {
        frame.drawn_bounds().points().map(|at| (at - frame.anchor, frame.ink_at(at))).collect()
    };
    sprite.frames.iter().map(of_frame).collect()
}

#[test]
fn c2_a_linked_sheet_becomes_a_dyeable_hat_that_follows_every_save() {
    let folder = tempdir().unwrap();
    let (mut window, sheet) = (Window::in_sprite_project(folder.path()), folder.path().join("hat.png"));
    window.new_sprite("Hat");
    let blank = window.sprite();
    let palette = blank.frames[0].palette.clone().unwrap();
    let dyed = palette.dye.clone().unwrap().nth(2).unwrap();
    let (crown, whole) = (palette.colors.colors()[usize::from(dyed)], CROWN.size().area());

    // What the format cannot hold is said before anything changes.
    for (name, color, warning) in [("faint", crown.with_alpha(200), "alpha"), ("odd", Rgba::hex(0x13f7c1), "colour")] {
        let lossy = folder.path().join(format!("{name}.png"));
        png::save(&lossy, &hat_sheet(&blank, color, 0)).unwrap();
        window.sprite_dialog("Import…", &lossy);
        window.press(Key::Enter);
        assert!(
            window.texts().iter().any(|text| text.contains(name) && text.contains(warning)),
            "{:#?}",
            window.texts()
        );
        assert!(window.shows("Import Anyway") && window.sprite() == blank);
        window.click("Cancel");
    }

    png::save(&sheet, &hat_sheet(&blank, crown, 0)).unwrap();
    window.sprite_dialog("Import…", &sheet);
    window.click("Copy to every pose");
    window.click(if window.shows("Import Anyway") { "Import Anyway" } else { "Import" });
    assert_eq!(window.sprite().frames[0].color_at(BAND.corner()).a, u8::MAX);
    window.click("Try On");
    window.click("Wear It");
    window.until("the hat is worn", |window| window.worn(dyed, whole).is_some());

    for notch in 1..=5 {
        let bytes = png::encode_small(&hat_sheet(&blank, crown, notch)).unwrap();
        if notch % 2 == 0 {
            fs::write(&sheet, bytes).unwrap();
        } else {
            fs::write(sheet.with_extension("tmp"), bytes).unwrap();
            fs::rename(sheet.with_extension("tmp"), &sheet).unwrap();
        }
        window.run_for(SECOND);
        assert!(window.worn(dyed, whole - notch as usize).is_some(), "save {notch} does not show");
    }
    let good = fs::read(&sheet).unwrap();
    fs::write(&sheet, &good[..good.len() / 2]).unwrap();
    window.run_for(SECOND);
    assert!(window.worn(dyed, whole - 5).is_some());
    let is_blamed = |window: &Window| window.problems().iter().any(|it| it.contains("hat.png") && it.contains("PNG"));
    assert!(is_blamed(&window), "{:#?}", window.problems());
    fs::write(&sheet, good).unwrap();
    window.run_for(SECOND);
    assert!(!is_blamed(&window));

    // The anchors of all the frames are dragged at once, and the hat moves on its wearer.
    let (before, place) = (window.sprite(), window.worn(dyed, whole - 5).unwrap().bounds());
    window.click("Anchor");
    window.click("Onion Skin");
    window.click("Choose All Frames");
    window.drag(window.on_easel(40.0, -60.0), window.on_easel(40.0, -30.0));
    let moved = window.sprite();
    let drop = before.frames[0].anchor.y - moved.frames[0].anchor.y;
    assert!(drop > 0 && before.frames.iter().zip(&moved.frames).all(|(old, new)| old.anchor.y - new.anchor.y == drop));
    assert_eq!(window.worn(dyed, whole - 5).unwrap().bounds(), place.moved(Point::new(0, drop)));

    let frames = folder.path().join("frames");
    window.sprite_dialog("Export…", &frames);
    window.click("Export");
    window.ctrl(Key::S);
    assert!(!window.document(SpriteDocument::is_dirty));
    std::mem::drop(window);

    // It is linked, so it opens with the project.
    let mut window = Window::in_sprite_project(folder.path());
    assert_eq!(placed_indexes(&window.sprite()), placed_indexes(&moved));
    window.new_sprite("Hat");
    window.sprite_dialog("Import…", &frames.join("frames.json"));
    window.click("Import");
    assert_eq!(placed_indexes(&window.sprite()), placed_indexes(&moved));
}

#[test]
fn a_stroke_on_a_picked_pixel_shows_in_the_game_and_undo_takes_it_back() {
    let folder = tempdir().unwrap();
    let mut window = Window::playing(folder.path());
    let (tile, origin) = (window.tile("player") + Point::new(1, 1), |tile| Origin::Tile { tile, layer: "ground" });
    let ground =
        |window: &Window| window.scene().quads().find(|it| it.origin == origin(tile)).unwrap().frame.pixels().clone();
    let before = ground(&window);
    window.menu("View", "Pick");
    window.click_in_game(window.ground_of(tile));
    window.click("Edit Sprite");
    let corner = window.find("Swatches").rect().right_bottom() - vec2(3.0, 3.0);
    window.drag(corner, corner);
    window.draw_a_streak();
    assert!(ground(&window) != before && ground(&window) == *window.sprite().frames[0].pixels.pixels());
    assert_eq!(window.document(SpriteDocument::done), 1);
    window.ctrl(Key::Z);
    assert!(ground(&window) == before);

    // The sample is never written.
    window.ctrl(Key::Y);
    let drawn = ground(&window);
    window.ctrl(Key::S);
    window.fill("Path", folder.path().join("mine").to_str().unwrap());
    window.press(Key::Enter);
    window.wait_for_text("Saved the sprites in");
    assert!(!window.document(SpriteDocument::is_dirty) && *window.sprite().frames[0].pixels.pixels() == drawn);
}

#[test]
fn floating_pixels_give_back_what_they_covered_and_cross_the_clipboard() {
    let folder = tempdir().unwrap();
    let (mut window, file) = (Window::playing(folder.path()), folder.path().join("dots.png"));
    let (red, blue) = (Rgba::hex(0xff0000), Rgba::hex(0x0000ff));
    png::save(&file, &Image::new(Size::new(4, 1), vec![red, blue])).unwrap();
    window.sprite_dialog("Open Sprite…", &file);
    window.press(Key::Enter);
    let row = |window: &Window| [0, 1, 2, 3].map(|x| window.sprite().frames[0].color_at(Point::new(x, 0)));
    window.tap("W");
    window.drag(window.on_easel(-36.0, 0.0), window.on_easel(-36.0, 0.0));
    window.press(Key::ArrowRight);
    assert_eq!(row(&window), [Rgba::CLEAR, red, Rgba::CLEAR, Rgba::CLEAR]);
    window.press(Key::ArrowRight);
    assert_eq!(row(&window), [Rgba::CLEAR, blue, red, Rgba::CLEAR]);

    window.harness.event(Event::Copy);
    window.step();
    let copied =
        |command: &OutputCommand| matches!(command, OutputCommand::CopyImage(it) if it.pixels == [egui::Color32::RED]);
    assert!(window.harness.output().platform_output.commands.iter().any(copied));
    window.harness.event(Event::PasteImage(Arc::new(ColorImage::filled([1, 1], egui::Color32::BLACK))));
    (0..2).for_each(|_| window.press(Key::ArrowRight));
    window.ctrl(Key::S);
    assert_eq!(png::load(&file).unwrap().pixels(), [Rgba::CLEAR, blue, red, Rgba::BLACK]);

    window.press(Key::Delete);
    png::save(&file, &Image::new(Size::new(4, 1), vec![blue; 4])).unwrap();
    window.wait_for_text("Changed by Another Program");
    window.click("Load Theirs");
    assert_eq!(row(&window), [blue; 4]);
}

#[test]
fn an_unsaved_sprite_is_linted_recovered_and_asked_about_before_quitting() {
    let folder = tempdir().unwrap();
    let mut window = Window::in_sprite_project(folder.path());
    window.new_sprite("Creature");
    let is_blank = |window: &Window| window.problems().iter().any(|it| it.contains("nothing is drawn yet"));
    window.run_for(SECOND);
    assert!(is_blank(&window));
    window.draw_a_streak();
    window.strike(Modifiers::ALT, Key::N, "");
    window.run_for(SECOND);
    let drawn = placed_indexes(&window.sprite());
    assert!(!is_blank(&window) && !drawn[0].is_empty() && drawn[0] == drawn[1]);
    drop(window);

    let elsewhere = Window::playing(folder.path());
    assert!(!elsewhere.shows("Recover Unsaved Work"), "it waits for its own project");
    drop(elsewhere);
    let mut window = Window::in_sprite_project(folder.path());
    window.click("Recover");
    assert_eq!(placed_indexes(&window.sprite()), drawn);
    window.menu("File", "Quit");
    window.click("Save");
    assert!(!window.document(SpriteDocument::is_dirty));
    assert!(folder.path().join("project/overrides/hades").join(window.document(SpriteDocument::name)).is_file());
}
