use std::ops::Range;

/// What is picked out within some bytes. The field tree and the hex view both show it and both set it.
#[derive(Default)]
pub(crate) struct Selection {
    pub bytes: Range<usize>,
    /// The field that `bytes` are, or begin in.
    pub field: Option<usize>,
    /// The bytes under the pointer in the last frame, in either view.
    pub hovered: Range<usize>,
    /// The same for this frame.
    pub next_hovered: Range<usize>,
    /// Where a drag in the hex view began.
    pub drag_start: Option<usize>,
    pub scroll_to_field: bool,
    pub scroll_to_bytes: bool,
}

impl Selection {
    pub(crate) fn end_frame(&mut self, ctx: &egui::Context) {
        if self.hovered != self.next_hovered {
            ctx.request_repaint();
        }
        self.hovered = std::mem::take(&mut self.next_hovered);
    }
}
