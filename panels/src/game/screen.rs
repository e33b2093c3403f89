use std::cell::Cell;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::mutex::Mutex;
use egui::{PaintCallback, Rect, Ui, Vec2};
use glow::HasContext as _;
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;
use lanthorn_paint::{AtlasPage, CpuPainter, GlPainter};

/// The most pixels of a picture that takes its size from its tab: where GL is software, and on a GPU.
const MOST_PIXELS: [f32; 2] = [800.0 * 540.0, 3840.0 * 2160.0];

/// Which painter draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PainterKind {
    /// On the GPU, from atlases.
    Gl,
    /// On the CPU. The finished picture is then shown with GL.
    Cpu,
}

impl PainterKind {
    fn best(is_software: bool, has_meshes: bool) -> Self {
        if is_software && !has_meshes { Self::Cpu } else { Self::Gl }
    }
}

/// Puts scenes in the window.
pub struct Screen {
    choice: Option<PainterKind>,
    is_software: bool,
    /// That of the last scene.
    kind: Cell<PainterKind>,
    painters: Arc<Mutex<(GlPainter, CpuPainter)>>,
    atlases: Arc<Mutex<Option<Vec<AtlasPage>>>>,
    paint_time: Arc<Mutex<Duration>>,
}

impl Screen {
    /// Without a choice, the CPU paints all but meshes where GL is software, since there it is over ten times faster.
    pub fn new(gl: &glow::Context, choice: Option<PainterKind>) -> Result<Self, Problem> {
        let is_software = lanthorn_paint::is_software(gl);
        let painters = (GlPainter::new(gl)?, CpuPainter::default());
        Ok(Self {
            choice,
            is_software,
            kind: choice.unwrap_or(PainterKind::best(is_software, false)).into(),
            painters: Arc::new(Mutex::new(painters)),
            atlases: Arc::default(),
            paint_time: Arc::default(),
        })
    }

    /// The painter in use.
    pub fn kind(&self) -> PainterKind {
        self.kind.get()
    }

    /// The size for a picture that may have any, in a tab of this many pixels.
    pub(crate) fn room_for_picture(screen: Option<&Self>, tab: Vec2) -> Size {
        let most = MOST_PIXELS[usize::from(screen.is_some_and(|screen| !screen.is_software))];
        let size = (tab * (most / (tab.x * tab.y)).sqrt().min(1.0)).round();
        Size::new(size.x as u32, size.y as u32)
    }

    /// Has the GL painter's atlases read back when this frame is painted, for [`Self::take_atlases`].
    pub(crate) fn read_atlases(&self, ui: &Ui) {
        let (painters, atlases) = (Arc::clone(&self.painters), Arc::clone(&self.atlases));
        let callback =
            egui_glow::CallbackFn::new(move |_, shell| *atlases.lock() = Some(painters.lock().0.atlases(shell.gl())));
        ui.painter().add(PaintCallback { rect: ui.max_rect(), callback: Arc::new(callback) });
        ui.ctx().request_repaint();
    }

    pub(crate) fn take_atlases(&self) -> Option<Vec<AtlasPage>> {
        self.atlases.lock().take()
    }

    /// The time spent painting scenes since the last call.
    pub(crate) fn take_paint_time(&self) -> Duration {
        std::mem::take(&mut self.paint_time.lock())
    }

    pub(crate) fn show(&self, ui: &Ui, rect: Rect, scene: Scene) {
        self.kind.set(self.choice.unwrap_or(PainterKind::best(self.is_software, scene.needs_gl())));
        let (kind, painters, paint_time) = (self.kind(), Arc::clone(&self.painters), Arc::clone(&self.paint_time));
        let callback = egui_glow::CallbackFn::new(move |info, shell| {
            let (gl, (on_gl, on_cpu)) = (shell.gl(), &mut *painters.lock());
            let started = Instant::now();
            match kind {
                PainterKind::Gl => _ = on_gl.paint(gl, &scene),
                PainterKind::Cpu => {
                    on_cpu.paint(&scene);
                    on_gl.upload(gl, on_cpu);
                }
            }
            *paint_time.lock() += started.elapsed();
            // egui's own viewport is cut to the window, which would squash a picture that hangs over its edge.
            let place = info.viewport * info.pixels_per_point;
            let bottom = info.screen_size_px[1] as f32 - place.bottom();
            let viewport = [place.left(), bottom, place.width(), place.height()].map(|value| value.round() as i32);
            restore_clipping(gl);
            on_gl.show(gl, shell.intermediate_fbo(), viewport);
        });
        ui.painter().add(PaintCallback { rect, callback: Arc::new(callback) });
    }
}

/// The GL painter switches off the scissor test, with which egui keeps the picture inside its tab.
#[expect(unsafe_code, reason = "every GL call is unsafe")]
fn restore_clipping(gl: &glow::Context) {
    // SAFETY: egui runs paint callbacks with this context current.
    unsafe { gl.enable(glow::SCISSOR_TEST) };
}
