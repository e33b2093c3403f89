//! Models with their textures, and the box that stands for one that is missing.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use lanthorn_assets::art::ArtFrame;
use lanthorn_assets::cache::{Assets, Loader, Preview, Request};
use lanthorn_assets::placeholder::{self, Shape};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::space::{Bounds, Material, Mesh, Poses, Texture, Vertex};
use lanthorn_core::sprite::Frame;

use super::files::{Figures, about, folder_of, in_folder};
use crate::formats::figures::ModelId;
use crate::formats::glb::{self, Clip, Model, Surface};
use crate::formats::{Partial, picture};

/// How many pixels the textures of one model may have between them.
const MOST_TEXELS: usize = 1 << 27;

/// Surfaces that one call draws: their material, the layers of its texture, and their triangles.
type Group = (Material, Vec<Arc<Image>>, Vec<[u32; 3]>);

/// A model as it is drawn.
pub(crate) struct Body {
    /// Its file, or for a box the name that was wanted.
    pub path: Arc<str>,
    pub mesh: Arc<Mesh>,
    pub clips: Vec<Clip>,
    pub is_missing: bool,
    pub problems: Vec<Problem>,
}

impl Body {
    pub(crate) fn plain(path: &str, mesh: Mesh) -> Self {
        Self { path: path.into(), mesh: mesh.into(), clips: Vec::new(), is_missing: false, problems: Vec::new() }
    }

    /// The first animation that has one of `names` in its own, by the order of those.
    pub(crate) fn clip(&self, names: &[&str]) -> Option<&Clip> {
        names.iter().find_map(|name| self.clips.iter().find(|clip| clip.name.contains(name)))
    }

    pub(crate) fn bytes(&self) -> usize {
        let textures = self.mesh.parts().iter().flat_map(|part| &part.material.texture);
        self.mesh.bytes() + textures.flat_map(|it| it.layers()).map(|it| size_of_val(it.pixels())).sum::<usize>()
    }

    /// `keeps_apart` leaves each surface a part of its own, so that it can be culled.
    pub(crate) fn dress(loader: &mut Loader<'_>, path: &str, model: Partial<Model>, keeps_apart: bool) -> Self {
        let Partial { value: mut model, mut problems } = about(model, path);
        let (mut pictures, mut texels) = (BTreeMap::new(), 0);
        let mut groups: Vec<Group> = Vec::new();
        for surface in &model.surfaces {
            let key = (&surface.texture_name, surface.picture.as_ref().map(|it| it.as_ptr()));
            let image: Arc<Image> = Arc::clone(pictures.entry(key).or_insert_with(|| {
                let image = if texels < MOST_TEXELS { picture_of(loader, path, surface, &mut problems) } else { None };
                texels += image.as_ref().map_or(0, |image| image.size().area());
                Arc::new(image.unwrap_or_else(|| Image::new(Size::new(1, 1), vec![Rgba::WHITE])))
            }));
            let Surface { finish, is_two_sided, is_clamped, .. } = *surface;
            let fits = |(it, layers, _): &Group| {
                (it.finish, it.is_two_sided, it.is_clamped, layers[0].size())
                    == (finish, is_two_sided, is_clamped, image.size())
                    && layers.len() < Texture::MOST_LAYERS
                    && !keeps_apart
            };
            let place = groups.iter().position(fits).unwrap_or_else(|| {
                groups.push((
                    Material { finish, is_two_sided, is_clamped, ..Material::default() },
                    Vec::new(),
                    Vec::new(),
                ));
                groups.len() - 1
            });
            let (_, layers, triangles) = &mut groups[place];
            let layer = layers.iter().position(|known| Arc::ptr_eq(known, &image)).unwrap_or(layers.len());
            layers.extend((layer == layers.len()).then_some(image));
            model.vertices[surface.vertices.clone()].iter_mut().for_each(|vertex| vertex.layer = layer as f32);
            triangles.extend(&surface.triangles);
        }
        let surfaces = groups.into_iter().map(|(material, mut layers, triangles)| {
            (Material { texture: Some(Arc::new(Texture::new(layers.remove(0), layers))), ..material }, triangles)
        });
        let mesh = Mesh::new(model.vertices, surfaces.collect(), model.poses);
        Self { clips: model.clips, problems, ..Self::plain(path, mesh) }
    }
}

/// A file of the texture's name wins over the picture in the model.
fn picture_of(loader: &mut Loader<'_>, model: &str, surface: &Surface, problems: &mut Vec<Problem>) -> Option<Image> {
    let (folder, name) = (folder_of(model), &surface.texture_name);
    let folders = [folder.to_owned(), in_folder(folder, "textures"), String::new(), "textures".to_owned()];
    let paths = folders
        .iter()
        .flat_map(|it| picture::EXTENSIONS.map(|extension| in_folder(it, &format!("{name}.{extension}"))));
    let file = loader.topmost(paths).filter(|_| !name.is_empty());
    let beside = file.map(|path| loader.parse(&path, picture::read).map_err(|problem| problems.push(problem)));
    beside.and_then(Result::ok).or_else(|| {
        let cause = match surface.picture.as_deref().map(picture::read) {
            Some(Ok(image)) => return Some(image),
            Some(Err(problem)) => format!("its texture `{name}` is broken: {}", problem.cause),
            None if surface.wants_picture => format!("its texture `{name}` is not in any data folder"),
            None => return None,
        };
        problems.push(Problem::warning(cause).about(model));
        None
    })
}

/// The model in a file.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct OpenBody(pub String);

impl fmt::Display for OpenBody {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Request for OpenBody {
    type Asset = Body;
    const KIND: &'static str = "model";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Body, Problem> {
        let model = loader.parse(&self.0, glb::read)?;
        Ok(Body::dress(loader, &self.0, model, false))
    }

    fn bytes(body: &Body) -> usize {
        body.bytes()
    }

    fn preview(body: &Body) -> Option<Preview> {
        let image = body.mesh.parts().first()?.material.texture.as_ref()?.layers().first()?;
        Some(Preview { frame: Frame::true_color(image.size(), image.pixels().to_vec()).into(), palette: None })
    }
}

/// The model that a list in `folder` calls `name`, or else a box.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Named {
    pub folder: String,
    pub name: String,
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl Request for Named {
    type Asset = Arc<Body>;
    const KIND: &'static str = "model name";

    fn load(&self, loader: &mut Loader<'_>) -> Result<Arc<Body>, Problem> {
        let name = self.name.to_lowercase().replace('\\', "/");
        let stem = name.rsplit('/').next().unwrap_or_default().trim_end_matches(glb::EXTENSION);
        let folders = [self.folder.clone(), in_folder(&self.folder, "models"), "models".to_owned(), String::new()];
        let alike = folders.iter().map(|folder| in_folder(folder, &format!("{stem}{}", glb::EXTENSION)));
        let as_written =
            [in_folder(&self.folder, &name), name.clone()].into_iter().filter(|it| it.ends_with(glb::EXTENSION));
        let Some(path) = loader.topmost(as_written.chain(alike)) else {
            let problem = Problem::warning("not in any data folder, so a box stands for it").about(&self.name);
            return Ok(Arc::new(Body { problems: vec![problem], ..labelled_box(&self.name, stem) }));
        };
        Ok(loader.get(&OpenBody(path.clone())).unwrap_or_else(|_| labelled_box(&path, stem).into()))
    }

    fn bytes(body: &Arc<Body>) -> usize {
        if body.is_missing { body.bytes() } else { 0 }
    }
}

/// The model called `name`, as a list at the top of a data folder would name it.
pub(super) fn body_named(assets: &Assets, name: &str) -> Option<Arc<Body>> {
    assets.get(&Named { folder: String::new(), name: name.to_owned() }).map(|body| Arc::clone(&*body))
}

/// The model that packets call `id`, and its scale. Without a line in the list it is named as `character39.glb` is.
pub(crate) fn body_of(assets: &Assets, id: ModelId) -> Option<(Arc<Body>, f32)> {
    match assets.get(&Figures).unwrap_or_default().value.iter().rfind(|figure| figure.id == id) {
        Some(figure) => Some((body_named(assets, &figure.model)?, figure.scale)),
        None => Some((body_named(assets, &format!("{}{}", id.to_string().replace(' ', ""), glb::EXTENSION))?, 1.0)),
    }
}

fn labelled_box(path: &str, label: &str) -> Body {
    const LETTERS_A_LINE: usize = 9;
    const ZOOM: i32 = 4;
    let lines = Vec::from_iter(label.chars().take(5 * LETTERS_A_LINE))
        .chunks(LETTERS_A_LINE)
        .map(String::from_iter)
        .collect::<Vec<_>>();
    let small = ArtFrame::new(placeholder::labelled(Shape::Box, Size::new(42, 64), &lines.join(" "))).image();
    let size = Size::new(small.size().width * ZOOM as u32, small.size().height * ZOOM as u32);
    let image = Image::new(
        size,
        Rect::from(size).points().map(|at| small.pixel(Point::new(at.x / ZOOM, at.y / ZOOM))).collect(),
    );

    let corners = Bounds { min: Vec3::new(-0.6, 0.0, -0.6), max: Vec3::new(0.6, 1.8, 0.6) }.corners();
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for face in
        [[4, 5, 7, 6], [1, 0, 2, 3], [5, 1, 3, 7], [0, 4, 6, 2], [6, 7, 3, 2]].map(|face| face.map(|n| corners[n]))
    {
        let (first, normal) = (vertices.len() as u32, (face[1] - face[0]).cross(face[2] - face[0]).normalize());
        let uvs = [[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]];
        vertices.extend(face.into_iter().zip(uvs).map(|(corner, uv)| Vertex::new(corner, normal, uv)));
        triangles.extend([[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(|n| first + n)));
    }
    let material =
        Material { texture: Some(Texture::new(image.into(), []).into()), is_clamped: true, ..Material::default() };
    Body { is_missing: true, ..Body::plain(path, Mesh::new(vertices, vec![(material, triangles)], Poses::default())) }
}
