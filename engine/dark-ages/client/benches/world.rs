//! What a crowded frame costs, what the size of the map adds, and what changing maps does to memory.
//!
//! With `LANTHORN_CORPUS` set, the crowd is measured on the corpus's art too.
#![expect(clippy::unwrap_used, reason = "in a benchmark, as in a test, a failure is a panic")]

#[path = "../../../../tests/figure.rs"]
mod figure;
#[path = "../src/scene/tests/studio.rs"]
mod studio;

use std::alloc::{GlobalAlloc, Layout, System};
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::Duration;

use cpu_time::ThreadTime;
use dark_ages_client::{ARCHIVES, Scenes, World};
use dark_ages_formats::map::Map;
use dark_ages_protocol::server::{CreatureWalk, Look};
use dark_ages_protocol::types::{BodySprite, Direction, LanternSize};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::preference::Choice;
use lanthorn_paint::{CpuPainter, HeadlessGl};

use self::studio::{HERO, SAMPLE, Studio, plain_look, sample_map};

const CHARACTERS: u32 = 300;
const LIGHTS: u32 = 50;
const FRAMES: usize = 1800;
const FRAMES_A_TURN: usize = 30;
const DARK: u8 = 3;

/// Everyone on screen, each on a tile of their own and in clothes of their own. Ten are seen through.
struct Crowd {
    studio: Studio,
    tiles: Vec<Point>,
}

impl Crowd {
    fn new(data: &Path, map_id: u16, map: &Map, centre: Point) -> Self {
        let (mut studio, mut rng) = (Studio::new(data), fastrand::Rng::with_seed(1));
        let is_on_screen = |tile: &Point| (tile.x - tile.y).abs() <= 10 && (-15..=15).contains(&(tile.x + tile.y));
        let mut tiles = Vec::from_iter(Rect::new(-20, -20, 20, 20).points().filter(is_on_screen).map(|it| it + centre));
        rng.shuffle(&mut tiles);
        studio.enter(map_id, map, DARK, centre).player(HERO, centre, Direction::Down, plain_look());
        for (number, tile) in (0..CHARACTERS).zip(&tiles) {
            let armor = rng.u16(1..=3);
            let look = Look {
                body_sprite: if rng.bool() { BodySprite::Male } else { BodySprite::Female },
                head_sprite: rng.u16(1..=3),
                head_color: rng.u8(..14).into(),
                body_color: rng.u8(..6).into(),
                pants_color: Some(rng.u8(1..14).into()),
                armor_sprite1: armor,
                armor_sprite2: armor,
                weapon_sprite: rng.u16(1..=3),
                shield_sprite: rng.u8(..2),
                lantern_size: if number < LIGHTS { LanternSize::from(1 + number as u8 % 2) } else { LanternSize::None },
                is_transparent: number % 30 == 0,
                ..plain_look()
            };
            studio.player(2 + number, *tile, Direction::ALL[rng.usize(..4)], look);
        }
        Self { studio, tiles }
    }

    /// Keeps a third of them walking, and a few effects playing.
    fn stir(&mut self, frame: usize) {
        for number in (0..4).map(|nth| (frame * 4 + nth) % CHARACTERS as usize) {
            let direction = Direction::ALL[number % 4];
            let old_point = self.tiles[number] - direction.step();
            self.studio.server(CreatureWalk { source_id: 2 + number as u32, old_point, direction });
        }
        if frame.is_multiple_of(10) {
            self.studio.effect(2 + frame as u32 % CHARACTERS, 1 + frame as u16 / 10 % 8);
        }
        self.studio.wait(16);
    }
}

fn timed<T>(times: &mut Vec<Duration>, work: impl FnOnce() -> T) -> T {
    let (start, result) = (ThreadTime::now(), work());
    times.push(start.elapsed());
    result
}

/// The median frame, and that of the quietest turn. Where other machines share the processor, the two are far apart.
fn report(what: &str, times: &mut [Duration], target: f64) {
    let median = |times: &mut [Duration]| times.select_nth_unstable(times.len() / 2).1.as_secs_f64() * 1000.0;
    let quietest = times.chunks_mut(FRAMES_A_TURN).map(median).fold(f64::INFINITY, f64::min);
    figure::at_most(format!("{what} (quietest {quietest:.2})"), median(times), target, "ms");
}

/// The crowds take turns of half a second, so that the machine's noise falls on all alike.
fn measure(mut crowds: Vec<(&str, Crowd)>) {
    let (mut painter, mut times) = (CpuPainter::default(), vec![[Vec::new(), Vec::new()]; crowds.len()]);
    for turn in (0..FRAMES).step_by(FRAMES_A_TURN) {
        for ((_, crowd), [building, painting]) in crowds.iter_mut().zip(&mut times) {
            for frame in turn..turn + FRAMES_A_TURN {
                crowd.stir(frame);
                let scene = timed(building, || crowd.studio.scene());
                timed(painting, || painter.paint(&scene));
            }
        }
    }
    for ((name, crowd), [mut building, mut painting]) in crowds.into_iter().zip(times) {
        let scene = crowd.studio.scene();
        report(&format!("{name}, scene of {} quads", scene.quads().count()), &mut building, 1.0);
        report(&format!("{name}, CPU painter"), &mut painting, 4.0);
        if let Ok(mut gl) = HeadlessGl::new() {
            figure::at_most(format!("{name}, GL painter"), gl.count_draw_calls(&scene) as f64, 16.0, "calls");
        }
    }
}

/// `map` repeated up to the largest size that there is.
fn largest(map: &Map) -> Map {
    let (mut large, Size { width, height }) = (Map::new(Size::new(255, 255)).unwrap(), map.size());
    for tile in Rect::from(large.size()).points() {
        *large.cell_mut(tile).unwrap() = map.cell(Point::new(tile.x % width as i32, tile.y % height as i32)).unwrap();
    }
    large
}

/// The system's allocator, counting. Resident memory would only show what generating the sample once took.
struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
static IS_COUNTING: AtomicBool = AtomicBool::new(true);
static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if IS_COUNTING.load(Relaxed) {
            ALLOCATED.fetch_add(layout.size(), Relaxed);
        }
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        if IS_COUNTING.load(Relaxed) {
            ALLOCATED.fetch_sub(layout.size(), Relaxed);
        }
        // SAFETY: the caller's promises are the ones that this needs.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn change_maps() {
    let (mut studio, mut painter) = (Studio::new(&SAMPLE.join("data")), CpuPainter::default());
    let maps = [1, 2, 3, 4].map(|id| (id, sample_map(id)));
    for (change, (id, map)) in (1..=200).zip(maps.iter().cycle()) {
        let tile = Point::new(map.size().width as i32 / 2, map.size().height as i32 / 2);
        if change <= maps.len() {
            studio.enter(*id, map, DARK, tile)
        } else {
            studio.revisit(*id, map, DARK, tile)
        };
        studio.player(HERO, tile, Direction::Down, Look { lantern_size: LanternSize::Large, ..plain_look() });
        painter.paint(&studio.creature(1 + change as u32, tile, Direction::Up, 10).wait(100).scene());
        if [20, 200].contains(&change) {
            let [cache, heap] = [studio.assets.bytes(), ALLOCATED.load(Relaxed)].map(|bytes| bytes / 1024);
            println!("after {change} changes of map: cache {cache} KiB, all allocations {heap} KiB");
        }
    }
}

fn main() {
    change_maps();
    IS_COUNTING.store(false, Relaxed);
    let (data, village, centre) = (SAMPLE.join("data"), sample_map(1), Point::new(22, 22));
    let mut crowds = vec![
        ("sample village", Crowd::new(&data, 1, &village, centre)),
        ("the same, 255x255", Crowd::new(&data, 1, &largest(&village), centre)),
    ];
    crowds.push(("the village under the HUD", Crowd::new(&data, 1, &village, centre)));
    crowds[2].1.studio.set("interface", Choice::Switch(true));
    if let Some(corpus) = std::env::var_os("LANTHORN_CORPUS") {
        let data = Path::new(&corpus).join("dark-ages/install/data");
        let town = Map::read(&std::fs::read(data.join("maps/lod500.map")).unwrap(), Size::new(100, 100)).unwrap();
        crowds.push(("corpus map 500", Crowd::new(&data, 500, &town, Point::new(50, 50))));
    }
    measure(crowds);
}
