//! The game with no tools around it: at a whole multiple of its size, or on the whole screen.

use egui::{Context, Vec2, ViewportCommand};
use lanthorn_core::geometry::Size;
use lanthorn_panels::Command;

/// The title bar and the desktop's own bars, in points.
const DECORATIONS: Vec2 = egui::vec2(0.0, 70.0);
const HINT_SECONDS: f64 = 3.0;
/// How long a desktop may take to give the window the size that it was asked for.
pub(super) const SETTLING_SECONDS: f64 = 1.0;

/// How large the game is while the tools are hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bare {
    /// So many of the screen's pixels to each of the game's.
    Times(u32),
    FullScreen,
}

impl Bare {
    /// The size after `now`: each multiple that the window can take, then the whole screen, then the tools again.
    pub(super) fn after(now: Option<Self>, picture: Size, ctx: &Context) -> Option<Self> {
        let first = match now {
            None => 1,
            Some(Self::Times(times)) => times + 1,
            Some(Self::FullScreen) => return None,
        };
        let room = ctx.input(|input| input.viewport().monitor_size).unwrap_or_default() - DECORATIONS;
        let size = |times| in_points(picture, times, ctx);
        let mut fitting = (first..).take_while(|times| size(*times).x <= room.x && size(*times).y <= room.y);
        let smallest = super::launch::SMALLEST / ctx.zoom_factor();
        Some(fitting.find(|times| size(*times).x >= smallest.x).map_or(Self::FullScreen, Self::Times))
    }

    /// Gives the window the shape for `bare`, or else `usual_size`.
    pub(super) fn shape_window(bare: Option<Self>, picture: Size, usual_size: Vec2, ctx: &Context) {
        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(bare == Some(Self::FullScreen)));
        match bare {
            Some(Self::Times(times)) => {
                ctx.send_viewport_cmd(ViewportCommand::Maximized(false));
                ctx.send_viewport_cmd(ViewportCommand::InnerSize(in_points(picture, times, ctx)));
            }
            Some(Self::FullScreen) => {}
            None => ctx.send_viewport_cmd(ViewportCommand::InnerSize(usual_size / ctx.zoom_factor())),
        }
    }
}

/// Says how to get back, for a moment after `since`. If no key leads back, a button stays. Returns its click.
pub(super) fn hint(ctx: &Context, since: f64) -> Option<Command> {
    let area = egui::Area::new(egui::Id::unique("bare")).anchor(egui::Align2::CENTER_TOP, [0.0, 12.0]);
    let Some(way_back) = Command::FullScreen.keys(ctx) else {
        return area.show(ctx, |ui| ui.button("Show Tools")).inner.clicked().then_some(Command::FullScreen);
    };
    if ctx.input(|input| input.time) - since <= HINT_SECONDS {
        let sizes = Command::NextSize.keys(ctx).map(|keys| format!("{keys} changes the size. ")).unwrap_or_default();
        let words = egui::Label::new(format!("{sizes}{way_back} brings the tools back.")).extend();
        area.interactable(false).show(ctx, |ui| egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(words)));
        ctx.request_repaint_after_secs(0.25);
    }
    None
}

fn in_points(picture: Size, times: u32, ctx: &Context) -> Vec2 {
    egui::vec2(picture.width as f32, picture.height as f32) * times as f32 / ctx.pixels_per_point()
}
