//! The files of a converted world behind the workbench's asset seam.

mod kind;
mod portrait;
mod tables;

use std::path::PathBuf;
use std::sync::Arc;

use lanthorn_assets::art::{Art, ArtFrame, Swatches};
use lanthorn_assets::cache::{Assets, Loader};
use lanthorn_assets::catalogue::{
    self, Catalogue, Description, Document, Formats, Item, Key, Listing, LoadDocument, Opened, Shipment, TableEdit, Use,
};
use lanthorn_assets::interchange::Encoded;
use lanthorn_assets::png;
use lanthorn_assets::store::{Bytes, Store};
use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::problem::{Problem, Problems};
use lanthorn_core::sprite::{Frame, Pixels};
use serde_json::json;

use self::kind::Kind;
use super::land::Body;
use crate::formats::mask::Mask;
use crate::formats::{Partial, figures, fixtures, glb, picture};

/// The assets of a converted Camelot world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CamelotCatalogue;

fn kind_of(path: &str) -> Result<Kind, Problem> {
    Kind::of(path).ok_or_else(|| Problem::error("not a file of a Camelot world"))
}

impl Formats for CamelotCatalogue {
    fn format_of(&self, path: &str, _: &[u8]) -> Option<&'static str> {
        self.format_named(path)
    }

    /// A picture file is no format of this game's own.
    fn format_named(&self, path: &str) -> Option<&'static str> {
        Kind::of(path).filter(|kind| *kind != Kind::Texture).map(Kind::name)
    }

    fn can_repaint(&self, _: &str) -> bool {
        false
    }

    fn is_sound(&self, _: &str) -> bool {
        false
    }

    fn home_of(&self, path: &str) -> String {
        let parts = Vec::from_iter(path.rsplit(['/', '\\']).take(2).map(str::to_lowercase));
        match (Kind::of(path), &parts[..]) {
            (Some(Kind::Model), [name, ..]) => format!("models/{name}"),
            (Some(Kind::Texture), [name, ..]) => format!("textures/{name}"),
            (Some(Kind::Terrain | Kind::Fixtures | Kind::Mask), [name, folder]) => format!("zones/{folder}/{name}"),
            _ => parts.into_iter().next().unwrap_or_default(),
        }
    }

    fn describe(&self, path: &str, bytes: &[u8]) -> Result<Description, Problem> {
        let kind = kind_of(path)?;
        let sized =
            |size: lanthorn_core::geometry::Size| (json!({"width": size.width, "height": size.height}), Vec::new());
        let (details, warnings) = match kind {
            Kind::Model | Kind::Terrain => {
                let Partial { value: model, mut problems } = glb::read(bytes)?;
                let pictures = model.surfaces.iter().filter_map(|it| Some((&it.texture_name, it.picture.as_ref()?)));
                let pictures = std::collections::BTreeMap::from_iter(pictures);
                let broken =
                    pictures.iter().filter_map(|(name, bytes)| Some((name, picture::read(bytes).err()?.cause)));
                problems.extend(
                    broken.map(|(name, cause)| Problem::error(format!("its texture `{name}` is broken: {cause}"))),
                );
                let details = json!({
                    "vertices": model.vertices.len(),
                    "triangles": model.surfaces.iter().map(|it| it.triangles.len()).sum::<usize>(),
                    "textures": Vec::from_iter(pictures.keys()),
                    "joints": model.poses.joints,
                    "animations": Vec::from_iter(model.clips.iter().map(|clip| &clip.name)),
                });
                (details, problems)
            }
            Kind::Mask => sized(Mask::read(bytes)?.size()),
            Kind::Texture => sized(picture::read(bytes)?.size()),
            Kind::Fixtures | Kind::Zones | Kind::Figures => {
                let Partial { value: rows, problems } = tables::check(kind, bytes)?;
                (json!({"rows": rows}), problems)
            }
        };
        Ok(Description { format: kind.name(), details, warnings })
    }

    /// A file holds much that is not read, so one that can be read is kept as it is.
    fn rewrite(&self, path: &str, bytes: &[u8]) -> Result<Vec<u8>, Problem> {
        self.describe(path, bytes).map(|_| bytes.to_vec())
    }

    fn decode(&self, loader: &mut Loader<'_>, path: &str, bytes: &Bytes) -> Result<Document, Problem> {
        let still = |frame: ArtFrame| Document::Art(Art::of(vec![frame]));
        Ok(match Kind::of(path) {
            Some(Kind::Model) => {
                Document::Art(portrait::all_round(&Body::dress(loader, path, glb::read(bytes)?, false)))
            }
            Some(Kind::Terrain) => still(portrait::from_above(&Body::dress(loader, path, glb::read(bytes)?, true))),
            Some(Kind::Mask) => {
                let (mask, greys) = (
                    Mask::read(bytes)?,
                    Arc::new(Palette::new(std::array::from_fn(|it| Rgba::rgb(it as u8, it as u8, it as u8)))),
                );
                let frame = ArtFrame::new(Frame::indexed(mask.size(), mask.values().to_vec()));
                still(ArtFrame { swatches: Some(Swatches::new(&greys)), palette: Some(greys), ..frame })
            }
            Some(Kind::Texture) => {
                let image = picture::read(bytes)?;
                still(ArtFrame::new(Frame::true_color(image.size(), image.pixels().to_vec())))
            }
            Some(kind) => Document::Table(tables::table_of(kind, bytes)?),
            None => Document::Bytes(bytes.clone()),
        })
    }

    fn encode(&self, _: &mut Loader<'_>, path: &str, art: &Art, _: Option<&[u8]>) -> Result<Encoded, Problem> {
        let [frame] = &art.frames[..] else { return Err(Problem::error("takes exactly one picture")) };
        let bytes = match (kind_of(path)?, frame.frame.pixels()) {
            (Kind::Mask, Pixels::Indexed(values)) => Mask::new(frame.frame.size(), values.clone()).write()?,
            (Kind::Mask, Pixels::TrueColor(colors)) => {
                Mask::new(frame.frame.size(), colors.iter().map(|it| it.g).collect()).write()?
            }
            (Kind::Texture, _) if path.to_lowercase().ends_with(".png") => png::encode(frame)?,
            _ => return Err(Problem::error("cannot be made from a picture; only a mask or a PNG texture can")),
        };
        Ok(Encoded { bytes, loss: Default::default(), palette_file: None })
    }

    fn edit_table(&self, path: &str, bytes: &[u8], edit: &TableEdit) -> Result<Vec<u8>, Problem> {
        tables::edit(kind_of(path)?, bytes, edit)
    }
}

impl Catalogue for CamelotCatalogue {
    fn list(&self, store: &Store) -> Listing {
        let holdings = store.holdings();
        let items = holdings.chunk_by(|a, b| a.path == b.path).map(|versions| Item {
            key: Key::new(&versions[0].path),
            group: Kind::of(&versions[0].path).map_or("other", Kind::group),
            id: None,
            size: versions[versions.len() - 1].size,
            layers: versions.iter().map(|version| version.layer).collect(),
        });
        Listing { groups: Kind::GROUPS, items: items.collect() }
    }

    fn open(&self, assets: &Assets, key: &Key) -> Option<Arc<Document>> {
        assets.get(&Opened(*self, key.clone()))
    }

    fn uses(&self, store: &Store, key: &Key) -> Vec<Use> {
        let stem = |path: &str| {
            path.rsplit(['/', '\\']).next().unwrap_or(path).split('.').next().unwrap_or(path).to_lowercase()
        };
        let (wanted, kind) = (stem(&key.path), Kind::of(&key.path));
        let used_in = |Item { key: Key { path, .. }, .. }: Item| {
            let detail = match (kind?, Kind::of(&path)?) {
                (Kind::Model, Kind::Fixtures) => {
                    let listed = fixtures::read(&store.read(&path).ok()?).ok()?.value;
                    let count = listed.iter().filter(|it| stem(&it.fixture.model) == wanted).count();
                    (count > 0).then(|| format!("{count} fixtures"))?
                }
                (Kind::Model, Kind::Figures) => {
                    let listed = figures::read(&store.read(&path).ok()?).ok()?.value;
                    let ids = Vec::from_iter(
                        listed.iter().filter(|it| stem(&it.model) == wanted).map(|it| it.id.to_string()),
                    );
                    (!ids.is_empty()).then(|| ids.join(", "))?
                }
                (Kind::Texture, Kind::Model | Kind::Terrain) => {
                    let surfaces = glb::read(&store.read(&path).ok()?).ok()?.value.surfaces;
                    format!("mesh {}", surfaces.into_iter().find(|it| it.texture_name == wanted)?.mesh)
                }
                _ => return None,
            };
            Some(Use { path, detail })
        };
        self.list(store).items.into_iter().filter_map(used_in).collect()
    }

    /// The game has no packs of its own.
    fn check_packs(&self, _: &[PathBuf], _: &Problems) {}

    fn targets(&self) -> &'static [&'static str] {
        &["folder"]
    }

    /// The files that differ, laid out as an override layer.
    fn ship(&self, assets: &Assets, target: &str, _: &str) -> Result<Shipment, Problem> {
        if !self.targets().contains(&target) {
            return Err(Problem::error(format!("`{target}` is none of {}", self.targets().join(", "))));
        }
        let (store, mut shipment) = (assets.store(), Shipment::default());
        for change in catalogue::changes(&store) {
            match change.is_removed {
                true => {
                    shipment.left_out.push(Problem::warning("a folder of files cannot remove one").about(change.path))
                }
                false => shipment.files.push((change.path.clone(), store.read(&change.path)?.to_vec())),
            }
        }
        Ok(shipment)
    }
}

impl LoadDocument for CamelotCatalogue {
    fn load_document(self, loader: &mut Loader<'_>, key: &Key) -> Result<Document, Problem> {
        let Key { path, top_layer, .. } = key;
        let bytes = loader.read_below(path, 0..u64::MAX, *top_layer)?;
        CamelotCatalogue.decode(loader, path, &bytes).map_err(|problem| problem.about(path))
    }
}
