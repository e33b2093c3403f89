use std::any::Any;

use lanthorn_core::image::Image;
use lanthorn_core::problem::Problem;
use lanthorn_core::scene::Scene;

use super::GlPainter;
use super::texture::largest_side;

/// The GL painter on a context of its own, with no window or display. It needs Linux and EGL.
///
/// The context is current on the thread that made it, so keep one a thread.
pub struct HeadlessGl {
    gl: glow::Context,
    painter: GlPainter,
    _context: Box<dyn Any>,
}

impl HeadlessGl {
    /// Opens the first device that works.
    pub fn new() -> Result<Self, Problem> {
        let (gl, _context) = open_context()
            .map_err(|cause| Problem::error(format!("no context without a display: {cause}")).about("OpenGL"))?;
        Ok(Self { painter: GlPainter::new(&gl)?, gl, _context })
    }

    /// The draw calls that `scene` takes, given what the atlases hold already.
    pub fn count_draw_calls(&mut self, scene: &Scene) -> usize {
        self.painter.paint(&self.gl, scene)
    }

    /// Draws `scene` and reads it back. It fails if the scene is larger than a texture can be.
    pub fn render(&mut self, scene: &Scene) -> Result<Image, Problem> {
        let limit = largest_side(&self.gl);
        if scene.size.width.max(scene.size.height) > limit {
            let cause =
                format!("a picture of {} is beyond its limit of {limit} a side; use the CPU painter", scene.size);
            return Err(Problem::error(cause).about("OpenGL"));
        }
        self.painter.paint(&self.gl, scene);
        self.painter.mesh_problem().cloned().map_or_else(|| Ok(self.painter.image(&self.gl)), Err)
    }

    /// The last picture as a window of `size` would show it, bottom row first.
    #[cfg(test)]
    pub(crate) fn shown(&self, size: lanthorn_core::geometry::Size) -> Vec<[u8; 4]> {
        let mut window = super::Target::new(&self.gl).unwrap();
        window.begin(&self.gl, size, super::Premultiplied::CLEAR);
        self.painter.show(&self.gl, Some(window.framebuffer), [0, 0, size.width as i32, size.height as i32]);
        window.texture.read(&self.gl, size)
    }
}

type Opened = Result<(glow::Context, Box<dyn Any>), Box<dyn std::error::Error>>;

#[cfg(target_os = "linux")]
fn open_context() -> Opened {
    use glutin::api::egl::device::Device;
    use glutin::api::egl::display::Display;
    use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glutin::context::ContextAttributesBuilder;
    use glutin::display::GlDisplay as _;

    let open = |device: &Device| -> Opened {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        // SAFETY: no native display or window is passed in, and the context is current before GL is loaded.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display.find_configs(template)?.next().ok_or("the device has no configuration")?;
            let context = display.create_context(&config, &ContextAttributesBuilder::new().build(None))?;
            let context = context.make_current_surfaceless()?;
            Ok((glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)), Box::new(context)))
        }
    };
    let mut opened = Err("EGL lists no device".into());
    for device in Device::query_devices()? {
        opened = opened.or_else(|_| open(&device));
    }
    opened
}

#[cfg(not(target_os = "linux"))]
fn open_context() -> Opened {
    Err("this system has no EGL".into())
}
