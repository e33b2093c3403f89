//! A generated install of 60,000 entries: opening it, reading all of it, and the time from a save to a changed pixel.

#[path = "../../../../tests/figure.rs"]
mod figure;

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use dark_ages_client::{ARCHIVES, DarkAgesCatalogue, map_scene};
use dark_ages_formats::archive::{Archive, Entry};
use dark_ages_formats::epf::{Epf, EpfFrame};
use dark_ages_formats::hpf::Hpf;
use dark_ages_formats::map::Map;
use dark_ages_formats::palette::Pal;
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_assets::cache::Assets;
use lanthorn_assets::catalogue::Catalogue as _;
use lanthorn_assets::store::{Access, Folder, Store};
use lanthorn_assets::{files, png};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Size;
use lanthorn_core::image::Image;
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_paint::CpuPainter;

const WALLS: u32 = 24_000;
const LAYERS: u32 = 36_000;
const GROUND_TILES: usize = 20_000;
/// The thumbnails that one frame of a browser might decode.
const PAGE: usize = 100;
const FRAME: Duration = Duration::from_millis(16);

fn write_install(root: &Path) -> Result<(), Problem> {
    let pal = Pal::new(std::array::from_fn(|index| Rgba::rgb(index as u8, 90, 40))).write();
    let pixels = |count: usize| Vec::from_iter((0..count).map(|place| (place % 23) as u8));
    let (wall, size) = (Hpf::new(pixels(28 * 90)).write()?, Size::new(20, 30));
    let layer = Epf::new(size, vec![EpfFrame::new(size.into(), pixels(size.area())); 10]).write()?;
    let bank = pixels(GROUND_TILES * TILE_SIZE.area());
    let walls = (0..WALLS).map(|id| Entry::new(format!("stc{id:05}.hpf"), &wall));
    let layers = (0..LAYERS).map(|n| Entry::new(format!("mu{:03}{:02}.epf", n % 1000, n / 1000), &layer));
    let colors = |palette: &str, table: &str| vec![Entry::new(palette, &pal), Entry::new(table, &b""[..])];
    for (name, entries) in [
        ("ia.dat", walls.chain(colors("stc0000.pal", "stcpal.tbl")).collect()),
        ("khanmtz.dat", layers.collect()),
        ("khanpal.dat", colors("palu000.pal", "palu.tbl")),
        ("seo.dat", [colors("mpt0000.pal", "mptpal.tbl"), vec![Entry::new("tilea.bmp", &bank)]].concat()),
    ] {
        files::write(&root.join(name), &Archive::new(entries).write()?)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let temp = tempfile::tempdir()?;
    let (install, overrides) = (temp.path().join("install"), temp.path().join("overrides"));
    write_install(&install)?;
    std::fs::create_dir_all(overrides.join("seo/tilea.bmp"))?;

    let (start, problems) = (Instant::now(), Problems::default());
    let layers = [&install, &overrides].map(|root| Folder { root: root.clone(), access: Access::Watched });
    let assets = Assets::new(Store::open(&layers, ARCHIVES, &problems)?, Assets::DEFAULT_BUDGET, &problems);
    let listing = DarkAgesCatalogue.list(&assets.store());
    let (opened, found) = (start.elapsed(), listing.search("walls 12345").count());
    let (items, searched) = (listing.items.len(), start.elapsed() - opened);
    figure::within(
        format!("open and list {items} items, and find {found} in {searched:.1?}"),
        opened + searched,
        1000.0,
    );

    let (start, mut peak) = (Instant::now(), 0);
    for page in listing.items.chunks(PAGE) {
        for item in page {
            DarkAgesCatalogue.open(&assets, &item.key).ok_or_else(|| format!("{} did not open", item.key))?;
        }
        assets.end_frame();
        peak = peak.max(assets.bytes());
    }
    let [peak, budget] = [peak, assets.budget()].map(|bytes| bytes as f64 / f64::from(1 << 20));
    figure::at_most(format!("the cache's peak, to decode them all in {:.1?}", start.elapsed()), peak, budget, "MiB");

    let map = Map::read(&[1, 0, 0, 0, 0, 0].repeat(144), Size::new(12, 12))?;
    let mut times = Vec::new();
    for level in 1..=20 {
        let color = Rgba::rgb(0, 255, level);
        let tile = Image::new(TILE_SIZE, vec![color; TILE_SIZE.area()]);
        png::save(&overrides.join("seo/tilea.bmp/0000.png"), &tile)?;
        let start = Instant::now();
        while !CpuPainter::render(&map_scene(&assets, &map)).pixels().contains(&color) {
            if start.elapsed() > Duration::from_secs(10) {
                return Err("the save never showed".into());
            }
            std::thread::sleep(FRAME);
            assets.end_frame();
        }
        times.push(start.elapsed());
    }
    times.sort();
    figure::within(
        format!("save to changed pixel (worst {:.0?})", times[times.len() - 1]),
        times[times.len() / 2],
        250.0,
    );
    Ok(())
}
