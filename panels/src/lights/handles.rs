//! The sources, marked over the game's picture while the Lights tab is showing.

use egui::{Color32, CursorIcon, Rect, Role, Sense, Shape, Stroke, Ui, Vec2, WidgetInfo};
use lanthorn_core::geometry::Point;
use lanthorn_core::light::{LightId, LightSource, Lighting, TrialLight};

use super::LightsTab;
use crate::Subject;
use crate::game::Placement;
use crate::theme::ON_PICTURE;

const RADIUS: f32 = 6.0;

impl LightsTab {
    pub(crate) fn over_game(&mut self, ui: &Ui, placement: Placement, subject: &Subject<'_>) {
        let lighting = self.was_shown.then(|| subject.scenes.lighting(subject.world, subject.view)).flatten();
        let Some(lighting) = lighting else { return };
        for source in lighting.sources.iter().filter(|source| source.tile.is_some()) {
            self.handle(ui, placement, source, &lighting);
        }
        let Some(shape) = self.placing else { return };
        let picture = ui.interact(placement.rect, ui.scope_id().with("place light"), Sense::click());
        crate::widgets::name_canvas(&picture, "Place for the new light");
        let clicked_at = picture.interact_pointer_pos().filter(|_| picture.clicked());
        if let Some(point) = clicked_at.and_then(|at| placement.scene_point(at)) {
            (self.selected, self.placing) = (Some(LightId::Trial(self.trial.lights.len())), None);
            self.trial.lights.push(TrialLight { map: lighting.map, position: lighting.camera + point, shape });
        }
        picture.on_hover_cursor(CursorIcon::Crosshair);
    }

    fn handle(&mut self, ui: &Ui, placement: Placement, source: &LightSource, lighting: &Lighting) {
        let far_corner = Point::new(source.bounds.right, source.bounds.bottom);
        let reach = Rect::from_two_pos(placement.on_screen(source.bounds.corner()), placement.on_screen(far_corner));
        let place = Rect::from_center_size(reach.center(), Vec2::splat(3.0 * RADIUS)).intersect(placement.rect);
        if !place.is_positive() {
            return;
        }
        let trial = if let LightId::Trial(place) = source.id { self.trial.lights.get_mut(place) } else { None };
        let sense = if trial.is_some() { Sense::click_and_drag() } else { Sense::click() };
        let response = ui.interact(place, ui.scope_id().with(format!("{:?}", source.id)), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Light of {}", source.owner)));
        let dragged_to = response.interact_pointer_pos().filter(|_| response.dragged());
        let cursor = if trial.is_some() { CursorIcon::Grab } else { CursorIcon::PointingHand };
        if let Some((light, point)) = trial.zip(dragged_to.and_then(|at| placement.scene_point(at))) {
            light.position = lighting.camera + point;
        }
        if response.clicked() || response.drag_started() {
            (self.selected, self.scroll_to_selected) = (Some(source.id), true);
        }

        let (painter, is_selected) = (ui.painter_at(placement.rect), self.selected == Some(source.id));
        let color = if source.unlit_because.is_some() { Color32::GRAY } else { ON_PICTURE };
        if is_selected {
            painter.add(Shape::ellipse_stroke(reach.center(), reach.size() / 2.0, Stroke::new(1.0, color)));
        }
        let fill = if is_selected || response.hovered() { color } else { Color32::from_black_alpha(110) };
        painter.circle(reach.center(), RADIUS - 1.5, fill, Stroke::new(1.5, color));
        response.on_hover_cursor(cursor).on_hover_text(format!("{}: {}", source.owner, source.shape));
    }
}
