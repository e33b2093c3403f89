//! Small pictures of models, drawn without GL so that the Assets tab and the command line have them everywhere.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Vec2, Vec3, Vec4};
use lanthorn_assets::art::{Animation, Art, ArtFrame};
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::space::{Camera, Finish, Material, Vertex};
use lanthorn_core::sprite::Frame;

use crate::client::land::Body;

const SIDES: usize = 8;
/// Triangles that each cover the picture would take minutes, so drawing stops after this many pixels.
const MOST_PIXELS: usize = 1 << 24;

/// From each side in turn, starting a little left of its front.
pub(super) fn all_round(body: &Body) -> Art {
    let frames = (0..SIDES).map(|side| draw(body, PI + 0.5 + TAU * side as f32 / SIDES as f32, -0.35, 192));
    let turn = Animation { name: "turn".into(), ..Animation::of_all(SIDES, 350) };
    Art { animations: vec![turn], ..Art::of(frames.collect()) }
}

/// With north at the top.
pub(super) fn from_above(body: &Body) -> ArtFrame {
    draw(body, PI, -FRAC_PI_2, 512)
}

fn draw(body: &Body, yaw: f32, pitch: f32, side: u32) -> ArtFrame {
    let (mesh, size) = (&body.mesh, Size::new(side, side));
    let view_from_model = Camera { eye: Vec3::ZERO, yaw, pitch, field_of_view: 1.0 }.axes().transpose();
    let (centre, corners) = (mesh.bounds().centre(), mesh.bounds().corners());
    let reach = match pitch <= -FRAC_PI_2 {
        true => (corners[7] - centre).with_y(0.0).max_element(),
        false => (corners[7] - centre).length() * 0.92,
    };
    let place = |vertex: &Vertex| {
        (view_from_model * (Vec3::from(vertex.position) - centre) / reach.max(1e-6) + 1.0) * side as f32 / 2.0
    };
    let (mut pixels, mut depths, mut budget) =
        (vec![Rgba::CLEAR; size.area()], vec![f32::MAX; size.area()], MOST_PIXELS);
    for (part, triangle) in
        mesh.parts().iter().flat_map(|part| mesh.triangles()[part.triangles.clone()].iter().map(move |it| (part, it)))
    {
        let vertices = triangle.map(|index| &mesh.vertices()[index as usize]);
        let [a, b, c] = vertices.map(place);
        let (least, most) = (a.min(b).min(c).max(Vec3::ZERO), a.max(b).max(c).min(Vec3::splat(side as f32 - 1.0)));
        let (covered, area) =
            (Rect::new(least.x as i32, least.y as i32, most.x as i32 + 1, most.y as i32 + 1), (b - a).cross(c - a).z);
        budget = budget.saturating_sub(covered.size().area());
        for point in covered.points().filter(|_| budget > 0) {
            let at = Vec2::new(point.x as f32 + 0.5, point.y as f32 + 0.5);
            let shares = Vec3::from(
                [(b, c), (c, a), (a, b)].map(|(from, to)| (to - from).truncate().perp_dot(at - from.truncate())),
            ) / area;
            let (depth, Some(index)) = (shares.dot(Vec3::new(a.z, b.z, c.z)), size.index_of(point)) else { continue };
            if shares.cmpge(Vec3::ZERO).all() && depth < depths[index] {
                let Some(color) = shade(&part.material, vertices, shares, -view_from_model.row(2)) else { continue };
                (pixels[index], depths[index]) = (color, depth);
            }
        }
    }
    ArtFrame::new(Frame::true_color(size, pixels))
}

fn shade(material: &Material, vertices: [&Vertex; 3], shares: Vec3, to_eye: Vec3) -> Option<Rgba> {
    let channels = |Rgba { r, g, b, a }| Vec4::from([r, g, b, a].map(f32::from)) / 255.0;
    let blend = |of: &dyn Fn(&Vertex) -> Vec4| (0..3).map(|n| of(vertices[n]) * shares[n]).sum::<Vec4>();
    let uv = blend(&|it| Vec4::new(it.uv[0], it.uv[1], 0.0, 0.0));
    let picture = material.texture.as_ref().and_then(|it| it.layers().get(vertices[0].layer as usize));
    let texel = picture.map_or(Rgba::WHITE, |image| {
        let within = |at: f32, side: u32| {
            (if material.is_clamped { at.clamp(0.0, 0.9999) } else { at.rem_euclid(1.0) % 1.0 } * side as f32) as i32
        };
        image.pixel(Point::new(within(uv.x, image.size().width), within(uv.y, image.size().height)))
    });
    let color = channels(texel) * blend(&|it| channels(it.color));
    let normal = blend(&|it| Vec3::from(it.normal).extend(0.0)).truncate().normalize_or(Vec3::Y);
    let light = 0.62 + 0.45 * normal.dot((to_eye + Vec3::new(-0.3, 0.9, 0.0)).normalize()).abs();
    let [r, g, b] = (color.truncate() * light * 255.0).to_array().map(|channel| channel as u8);
    (material.finish == Finish::Solid || color.w >= 0.4).then_some(Rgba::rgb(r, g, b))
}
