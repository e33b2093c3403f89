//! Stretched quads, as the two triangles that GL draws and by GL's rules.

use lanthorn_core::geometry::{Point, Rect, Size};

/// Calls `visit` with each pixel of `area` whose centre the quad covers, and the index of the texel there.
pub(super) fn sample_quad(corners: [Point; 4], frame: Size, area: Rect, mut visit: impl FnMut(Point, usize)) {
    let (width, height) = (i64::from(frame.width), i64::from(frame.height));
    let texels = [(0, 0), (width, 0), (width, height), (0, height)];
    let vertex = |n: usize| Vertex { at: doubled(corners[n]), texel: texels[n] };

    for [a, mut b, mut c] in [[0, 1, 2], [0, 2, 3]].map(|triangle| triangle.map(vertex)) {
        if cross(a.at, b.at, c.at) < 0 {
            std::mem::swap(&mut b, &mut c);
        }
        let whole = cross(a.at, b.at, c.at);
        if whole == 0 {
            continue;
        }
        for point in area.points() {
            let centre = (i64::from(point.x) * 2 + 1, i64::from(point.y) * 2 + 1);
            let (Some(at_a), Some(at_b), Some(at_c)) =
                (weight(b, c, centre), weight(c, a, centre), weight(a, b, centre))
            else {
                continue;
            };
            let u = (at_a * a.texel.0 + at_b * b.texel.0 + at_c * c.texel.0) / whole;
            let v = (at_a * a.texel.1 + at_b * b.texel.1 + at_c * c.texel.1) / whole;
            visit(point, (v.min(height - 1) * width + u.min(width - 1)) as usize);
        }
    }
}

/// Positions are doubled, so that pixel centres are whole numbers.
type Position = (i64, i64);

#[derive(Clone, Copy)]
struct Vertex {
    at: Position,
    texel: (i64, i64),
}

fn doubled(point: Point) -> Position {
    (i64::from(point.x) * 2, i64::from(point.y) * 2)
}

fn cross(a: Position, b: Position, c: Position) -> i64 {
    (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0)
}

/// How far inside an edge `centre` is. A centre on the edge belongs to one of the two triangles that share it.
fn weight(from: Vertex, to: Vertex, centre: Position) -> Option<i64> {
    let inside = cross(from.at, to.at, centre);
    (inside > 0 || inside == 0 && to.at.1 < from.at.1).then_some(inside)
}
