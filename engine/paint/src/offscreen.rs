//! Pictures for files and previews, by whichever painter a scene needs.

use std::sync::{LazyLock, mpsc};

use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;

use crate::{CpuPainter, HeadlessGl};

type Order = (Scene, mpsc::Sender<Result<Image, Problem>>);

/// A context belongs to one thread, and the caller's may hold the window's.
static GL_THREAD: LazyLock<mpsc::Sender<Order>> = LazyLock::new(|| {
    let (sender, orders) = mpsc::channel::<Order>();
    std::thread::spawn(move || {
        let mut gl = HeadlessGl::new();
        for (scene, reply) in orders {
            reply.send(gl.as_mut().map_err(|problem| problem.clone()).and_then(|gl| gl.render(&scene))).ok();
        }
    });
    sender
});

/// Draws `scene` on the CPU, or with a [`HeadlessGl`] if it has meshes. Any thread may call it.
pub fn render(scene: &Scene) -> Result<Image, Problem> {
    if !scene.needs_gl() {
        return Ok(CpuPainter::render(scene));
    }
    let (reply, answer) = mpsc::channel();
    GL_THREAD.send((scene.clone(), reply)).ok();
    let picture = answer.recv().unwrap_or_else(|_| Err(Problem::error("the driver stopped").about("OpenGL")));
    picture.map_err(|it| Problem { cause: format!("{}; a world in three dimensions needs it", it.cause), ..it })
}
