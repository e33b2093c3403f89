//! What is drawn over the picture: the picked thing's box, the misplaced things, and the brush.

use camelot::client::Picked;
use camelot::place::RegionPoint;
use egui::{Align2, Color32, FontId, Pos2, Response, Ui, vec2};
use glam::{Vec2, Vec3};

use super::sources::Stage;
use super::{SourcesTab, ZoneTool};
use crate::game::Placement;
use crate::theme::{ON_PICTURE, icon, on_map};

const MOST_MARKS: usize = 40;

impl SourcesTab {
    pub(super) fn mark(&self, ui: &Ui, picture: &Response, placement: Placement, stage: Stage<'_>) {
        let Some((camera, size)) = stage.scenes.camera(stage.subject.world, stage.view) else { return };
        let (painter, scale) =
            (ui.painter_at(placement.rect), placement.rect.size() / vec2(size.width as f32, size.height as f32));
        let on_screen =
            |point: Vec3| camera.project(point, size).map(|it| placement.rect.min + vec2(it.x, it.y) * scale);
        let corners_of = |picked: &Picked| stage.scenes.corners_of(stage.subject.world, stage.view, picked);
        let draw = |lines: &[[Option<Pos2>; 2]]| {
            for stroke in [(3.0, Color32::BLACK.gamma_multiply(0.6)), (1.3, ON_PICTURE)] {
                lines
                    .iter()
                    .filter_map(|[from, to]| from.zip(*to))
                    .for_each(|ends| _ = painter.line_segment(ends.into(), stroke));
            }
        };
        let is_inspecting = self.was_shown || self.tool != ZoneTool::Pick;
        if let Some(corners) = self.picked.as_ref().filter(|_| is_inspecting).and_then(corners_of) {
            let edges =
                (0..8).flat_map(|corner| [1, 2, 4].map(|axis| [corner, corner | axis])).filter(|[from, to]| from != to);
            draw(&Vec::from_iter(edges.map(|ends| ends.map(|corner| on_screen(corners[corner])))));
        }
        for misplaced in self.misplaced.iter().take(MOST_MARKS).filter(|_| self.was_shown) {
            let Some(at) = corners_of(&misplaced.picked).and_then(|it| on_screen(it[0].midpoint(it[7]))) else {
                continue;
            };
            painter.circle_filled(at, 11.0, Color32::BLACK.gamma_multiply(0.7));
            painter.text(at, Align2::CENTER_CENTER, icon::WARNING, FontId::proportional(14.0), on_map::CUT_OFF);
        }
        let pointer = picture.hover_pos().filter(|_| self.tool == ZoneTool::Grass);
        if let Some(centre) = pointer.and_then(|at| stage.ground_under(placement, at)) {
            let (land, turn) =
                (stage.land(), |step: u8| Vec2::from_angle(f32::from(step) * std::f32::consts::TAU / 40.0));
            let rim = |step| {
                let map = centre.on_map() + turn(step) * self.brush.radius;
                on_screen(RegionPoint::over(map, land.height(map).unwrap_or(centre.z)).to_engine().0)
            };
            draw(&Vec::from_iter((0..40).map(|step| [rim(step), rim(step + 1)])));
        }
    }
}
