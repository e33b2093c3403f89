//! The editors' seams for a game that has no tile maps or no sprites. They open nothing, and say why.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use lanthorn_assets::cache::{Assets, Preview};
use lanthorn_assets::catalogue::{Catalogue, Key};
use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;
use lanthorn_edit::sprite::{AssetFile, Sheet, SpriteGame, SpritePalette, Template};
use lanthorn_edit::{Layer, LightFile, MapGame, MapModel, MapView, Stamp, TileId};

pub(super) struct NoMaps;

pub(super) struct NoSprites(pub Rc<Assets>, pub &'static dyn Catalogue);

pub(super) fn no<T>(things: &str) -> Result<T, Problem> {
    Err(Problem::error(format!("this game has no {things}")))
}

impl MapGame for NoMaps {
    fn layers(&self) -> &'static [Layer] {
        &[]
    }

    fn tile_sets(&self) -> &'static [&'static str] {
        &[]
    }

    fn extension(&self) -> &'static str {
        ""
    }

    fn largest(&self) -> Size {
        Size::default()
    }

    fn number_of(&self, _: &Path) -> Option<u32> {
        None
    }

    fn likely_sizes(&self, _: &[u8]) -> Vec<Size> {
        vec![Size::default()]
    }

    fn read(&self, _: &[u8], _: Size) -> Result<MapModel, Problem> {
        no("tile maps")
    }

    fn write(&self, _: &MapModel) -> Result<Vec<u8>, Problem> {
        no("tile maps")
    }

    fn import_stamps(&self, _: &Path) -> Result<Vec<Stamp>, Problem> {
        no("tile maps")
    }

    fn corners_of(&self, cell: Point) -> [Point; 4] {
        [cell; 4]
    }

    fn cell_at(&self, pixel: Point) -> Point {
        pixel
    }

    fn headroom(&self) -> i32 {
        0
    }

    fn scene(&self, _: &MapModel, view: &MapView) -> Scene {
        Scene::new(view.area.size(), Rgba::CLEAR)
    }

    fn tiles(&self, _: usize) -> Vec<TileId> {
        Vec::new()
    }

    fn tile_picture(&self, _: usize, _: TileId) -> Option<Preview> {
        None
    }

    fn has_tile(&self, _: usize, _: TileId) -> bool {
        false
    }

    fn blocks(&self, _: &MapModel, _: Point) -> bool {
        false
    }

    fn art_revision(&self) -> u64 {
        0
    }

    fn full_light(&self) -> u8 {
        u8::MAX
    }

    fn light_file(&self, _: u32) -> Option<LightFile> {
        None
    }

    fn stored_light(&self, _: &LightFile, _: Size) -> Result<Vec<u8>, Problem> {
        no("painted light")
    }

    fn repaint_light(&self, _: &[u8], _: Size, _: Rect, _: &dyn Fn(&mut [u8])) -> Result<Vec<u8>, Problem> {
        no("painted light")
    }

    fn show_unsaved(&self, _: &str, _: Option<Arc<[u8]>>) {}
}

impl SpriteGame for NoSprites {
    fn assets(&self) -> &Assets {
        &self.0
    }

    fn catalogue(&self) -> &dyn Catalogue {
        self.1
    }

    fn can_edit(&self, _: &str) -> bool {
        false
    }

    fn open(&self, _: &Key, _: &Path) -> Result<Vec<Sheet>, Problem> {
        no("sprites")
    }

    fn read(&self, _: &str, _: &[u8]) -> Result<Sheet, Problem> {
        no("sprites")
    }

    fn read_palette(&self, _: &str) -> Result<SpritePalette, Problem> {
        no("palettes")
    }

    fn write_palette(&self, _: &str, _: &Palette) -> Result<Vec<u8>, Problem> {
        no("palettes")
    }

    fn templates(&self) -> &'static [Template] {
        &[]
    }

    fn create(&self, _: &Template, _: u32, _: &Path) -> Result<(Key, Vec<AssetFile>), Problem> {
        no("sprites")
    }
}
