//! `lanthorn map`.

use std::path::PathBuf;

use lanthorn_assets::png;
use lanthorn_core::geometry::Size;
use lanthorn_core::problem::Problem;

use super::{Context, check_distinct};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Draw a whole map at time zero, unlit, on a clear background
    Render {
        /// The map file
        map: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "PNG")]
        out: PathBuf,
        /// Its size in tiles [default: from the server's template nearby, or else the shape that fits best]
        #[arg(long, value_name = "WxH")]
        size: Option<Size>,
    },
}

pub(super) fn run(Command::Render { map, out, size }: Command, context: &Context) -> Result<(), Problem> {
    check_distinct(&map, &out)?;
    let mut project = context.project()?;
    let kit = project.game().kit();
    if project.data.is_empty() {
        // A map that lies in a data folder is drawn with that folder's art.
        project.data = kit.project_of_file(&map).unwrap_or_default().data;
    }
    let image = context.paint(&kit.map_scene(&map, size, &context.assets(&project)?, &context.problems)?)?;
    let drawn = image.drawn_bounds();
    png::save(&out, &if drawn.is_empty() { image } else { image.cropped(drawn) })
}
