//! The frame that is inspected, and ways to name its draws.

use lanthorn_core::color::Rgba;
use lanthorn_core::game::{Cause, View, World};
use lanthorn_core::scene::{Origin, PassKind, Quad, Scene};
use lanthorn_paint::DrawId;

use crate::Subject;

/// The active Game tab's scene, without what follows the pointer.
pub(crate) struct Shot {
    pub scene: Scene,
    view: View,
    /// Kept by a frame that is held, while the subject's moves on.
    world: Option<Box<dyn World>>,
}

impl Shot {
    /// `None` while there is nothing to see.
    pub(super) fn take(subject: &Subject<'_>) -> Option<Self> {
        let view = View { pointer: None, ..active_view(subject)? };
        let scene = subject.scenes.scene(subject.world, view);
        (!scene.passes.is_empty()).then_some(Self { scene, view, world: None })
    }

    pub(super) fn hold(subject: &Subject<'_>) -> Option<Self> {
        Some(Self { world: Some(subject.world.snapshot()), ..Self::take(subject)? })
    }

    pub(super) fn is_of_active_client(&self, subject: &Subject<'_>) -> bool {
        active_view(subject).is_some_and(|view| view.conn == self.view.conn)
    }

    pub(crate) fn causes(&self, subject: &Subject<'_>, draws: impl Iterator<Item = DrawId>) -> Vec<Cause> {
        let quads = Vec::from_iter(draws.map(|draw| {
            let pass = Origin::Control(self.scene.passes[draw.pass].name);
            draw.quad_in(&self.scene).cloned().unwrap_or_else(|| Quad::fill(self.scene.size.into(), Rgba::CLEAR, pass))
        }));
        subject.scenes.causes(self.world.as_deref().unwrap_or(subject.world), self.view, &Vec::from_iter(&quads))
    }

    /// A quad's place among all the scene's, from 1. For a pass, that of its last quad.
    pub(crate) fn number_of(&self, draw: DrawId) -> usize {
        let earlier: usize = self.scene.passes[..draw.pass].iter().map(|pass| pass.quads.len()).sum();
        earlier + draw.quad.map_or(self.scene.passes[draw.pass].quads.len(), |quad| quad + 1)
    }

    /// How a pass reaches the picture.
    pub(crate) fn kind_of(&self, pass: usize) -> String {
        if let Some(space) = &self.scene.passes[pass].space {
            let instances: usize = space.batches.iter().map(|batch| batch.instances.len()).sum();
            return format!("{instances} meshes in {} batches", space.batches.len());
        }
        match self.scene.passes[pass].kind {
            PassKind::Direct => "direct".to_owned(),
            PassKind::Group { opacity } => format!("group at {}%", (u32::from(opacity) * 100 + 127) / 255),
            PassKind::Shade { ambient, .. } => format!("shade, ambient {ambient}"),
        }
    }
}

fn active_view(subject: &Subject<'_>) -> Option<View> {
    subject.seats.iter().find(|seat| seat.is_active)?.view
}

/// Names a draw by what it shows, so that a selection follows it from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Handle {
    pass: &'static str,
    origin: Option<Origin>,
    /// How many draws before it have the same pass and origin.
    rank: usize,
}

impl Handle {
    pub(crate) fn of(scene: &Scene, draw: DrawId) -> Self {
        let (pass, origin) = (scene.passes[draw.pass].name, draw.quad_in(scene).map(|quad| quad.origin));
        let first = Self { pass, origin, rank: 0 };
        Self { rank: first.alike(scene).take_while(|other| *other != draw).count(), ..first }
    }

    pub(crate) fn find(self, scene: &Scene) -> Option<DrawId> {
        self.alike(scene).nth(self.rank)
    }

    fn alike(self, scene: &Scene) -> impl Iterator<Item = DrawId> {
        let passes = scene.passes.iter().enumerate().filter(move |(_, pass)| pass.name == self.pass);
        passes.flat_map(move |(pass, it)| {
            let quads = it.quads.iter().enumerate().map(|(place, quad)| (Some(place), Some(quad.origin)));
            let draws = quads.chain([(None, None)]).filter(move |(_, origin)| *origin == self.origin);
            draws.map(move |(quad, _)| DrawId { pass, quad })
        })
    }
}
