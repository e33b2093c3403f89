//! The one place where the shell's colours, sizes and icons are chosen.

use egui::{Color32, CornerRadius, FontId, Stroke, TextStyle, Ui, Visuals, vec2};
use lanthorn_core::color::Rgba;

/// The height of a row in a table or tree.
pub const ROW_HEIGHT: f32 = 19.0;

/// Marks over the game's picture, which is the same in both themes.
pub(crate) const ON_PICTURE: Color32 = DARK.accent;

/// Marks over a map, which is the same in both themes.
pub(crate) mod on_map {
    use super::{Color32, DARK};

    pub(crate) const BLOCKED: Color32 = super::hex(0xf0483e);
    pub(crate) const CHANGED: Color32 = DARK.series[3];
    pub(crate) const CUT_OFF: Color32 = DARK.warning;
    pub(crate) const GRID: Color32 = Color32::from_rgba_premultiplied(70, 70, 70, 120);
    pub(crate) const SELECTION: Color32 = DARK.link;
}

/// Marks around a sprite, which is the same in both themes.
pub(crate) mod on_sprite {
    use super::{Color32, DARK, hex};

    pub(crate) const BACKDROP: Color32 = Color32::from_rgba_premultiplied(150, 150, 150, 150);
    pub(crate) const CHECKER: [Color32; 2] = [hex(0x62666e), hex(0x70747c)];
    pub(crate) const CYCLE: Color32 = DARK.series[4];
    pub(crate) const DYE: Color32 = DARK.accent;
    pub(crate) const EARLIER: Color32 = hex(0xff6a5e);
    pub(crate) const GRID: Color32 = Color32::from_black_alpha(70);
    pub(crate) const LATER: Color32 = hex(0x6aa8ff);
}

/// From none to many, for counts that are drawn in place of the game's picture.
pub(crate) const HEAT: [Rgba; 8] = [
    Rgba::BLACK,
    Rgba::hex(0x1d2b63),
    Rgba::hex(0x2a6fae),
    Rgba::hex(0x2fa88a),
    Rgba::hex(0xa9d145),
    Rgba::hex(0xf5b53a),
    Rgba::hex(0xe8502f),
    Rgba::WHITE,
];

/// Glyphs of egui's own icon font, by meaning.
#[expect(missing_docs, reason = "each is what its name says")]
pub mod icon {
    pub(crate) const ADD: &str = "➕";
    pub const ANCHOR: &str = "⚓";
    pub(crate) const ARRANGE: &str = "☝";
    pub(crate) const ASSETS: &str = "🖼";
    pub const BACK: &str = "⬅";
    pub(crate) const BEFORE: &str = "⏴";
    pub const BOOKMARK: &str = "★";
    pub(crate) const BRUSH: &str = "✏";
    pub(crate) const BYTES: &str = "🖭";
    pub(crate) const CACHE: &str = "🗄";
    pub const CLEAR: &str = "✖";
    pub const CLOSED: &str = "⏵";
    pub(crate) const CONSOLE: &str = "🖮";
    pub(crate) const DESIGNER: &str = "📐";
    pub(crate) const DRESSING_ROOM: &str = "👕";
    pub(crate) const ELLIPSE: &str = "⭕";
    pub const EMPTY: &str = "☐";
    pub(crate) const ERASER: &str = "⊗";
    pub(crate) const ERROR: &str = "⛔";
    pub(crate) const EYEDROPPER: &str = "💧";
    pub const FAST_FORWARD: &str = "⏩";
    pub const FILL: &str = "🌊";
    pub const FINE: &str = "✔";
    pub(crate) const FLIP_ACROSS: &str = "↔";
    pub(crate) const FLIP_DOWN: &str = "↕";
    pub const FOLDER: &str = "🗁";
    pub const FORWARD: &str = "➡";
    pub const FRAME: &str = "🗐";
    pub(crate) const GAME: &str = "🎮";
    pub(crate) const GRID: &str = "⊞";
    pub const HIDDEN: &str = "➖";
    pub const HISTORY: &str = "🕓";
    pub(crate) const INTERCEPT: &str = "✋";
    pub(crate) const LASSO: &str = "➰";
    pub const LIGHTS: &str = "💡";
    pub(crate) const LINE: &str = "📏";
    pub(crate) const LINK: &str = "🔗";
    pub(crate) const LOCKED: &str = "🔒";
    pub const MAP: &str = "🗺";
    pub(crate) const MOVE: &str = "✊";
    pub const MERCHANT: &str = "👤";
    pub const NEXT: &str = "⏭";
    pub(crate) const ONION: &str = "👻";
    pub const OPEN: &str = "⏷";
    pub const PACKETS: &str = "🖧";
    pub(crate) const PAUSE: &str = "⏸";
    pub const PICK: &str = "🔍";
    pub const PIN: &str = "📌";
    pub(crate) const PLAY: &str = "▶";
    pub const PREFABS: &str = "🗖";
    pub(crate) const PREVIOUS: &str = "⏮";
    pub(crate) const RANDOM: &str = "🎲";
    pub const RATES: &str = "📈";
    pub const REACH: &str = "👣";
    pub const RECORD: &str = "⏺";
    pub(crate) const RECTANGLE: &str = "⬛";
    pub(crate) const REDO: &str = "⟳";
    pub(crate) const RESET: &str = "⟲";
    pub const REWIND: &str = "⏪";
    pub(crate) const SANDBOX: &str = "🏰";
    pub const SAVE: &str = "💾";
    pub(crate) const SELECT: &str = "⛶";
    pub(crate) const SELECT_SAME: &str = "✨";
    pub(crate) const SEND: &str = "📤";
    pub const SETTINGS: &str = "⚙";
    pub const SHADE: &str = "🌓";
    pub(crate) const SPAWN: &str = "🐾";
    pub(crate) const SPRITE: &str = "🎨";
    pub(crate) const STOP: &str = "⏹";
    pub const TABLE: &str = "☰";
    pub(crate) const TERRAIN: &str = "🗻";
    pub const TEXT: &str = "🖹";
    pub(crate) const TILED: &str = "💠";
    pub(crate) const TIMELINE: &str = "🎞";
    pub const TRASH: &str = "🗑";
    pub(crate) const UNLOCKED: &str = "🔓";
    pub(crate) const UP: &str = "⏶";
    pub(crate) const VISIBLE: &str = "👁";
    pub const WARNING: &str = "⚠";
    pub(crate) const WARP: &str = "🚪";
    pub(crate) const WELCOME: &str = "🏠";
    pub const WORLD: &str = "🌐";
}

/// The colours of one theme, by role.
pub struct Colors {
    /// Behind the dock: menus, tab bars, gaps.
    pub chrome: Color32,
    /// Behind a tab's contents.
    pub panel: Color32,
    /// Behind the game's picture, and dark text fields.
    pub well: Color32,
    /// Buttons, and every other row of a table.
    pub raised: Color32,
    /// Rules and outlines.
    pub line: Color32,
    /// Ordinary text.
    pub text: Color32,
    /// Headings and what is active.
    pub strong: Color32,
    /// Labels and hints.
    pub weak: Color32,
    /// Lantern light: focus and the primary action.
    pub accent: Color32,
    /// Behind what is selected.
    pub selection: Color32,
    /// Links.
    pub link: Color32,
    /// Numbers in data.
    pub number: Color32,
    /// Strings in data, and what is well.
    pub string: Color32,
    /// Something odd.
    pub warning: Color32,
    /// Something wrong.
    pub error: Color32,
    series: [Color32; 8],
}

const fn hex(rgb: u32) -> Color32 {
    let [_, r, g, b] = rgb.to_be_bytes();
    Color32::from_rgb(r, g, b)
}

const DARK: Colors = Colors {
    chrome: hex(0x121418),
    panel: hex(0x1b1e24),
    well: hex(0x0d0f12),
    raised: hex(0x292d36),
    line: hex(0x30353f),
    text: hex(0xcfd3db),
    strong: hex(0xf4f5f7),
    weak: hex(0x8a919e),
    accent: hex(0xf2b14c),
    selection: hex(0x4a3d24),
    link: hex(0x7fb4f5),
    number: hex(0x8fd0e0),
    string: hex(0xa5d68a),
    warning: hex(0xf0c05a),
    error: hex(0xf2817a),
    series: [
        hex(0x6fa8f0),
        hex(0xe89a5a),
        hex(0x7fca8a),
        hex(0xd98ad6),
        hex(0x5fcfcf),
        hex(0xd9cb62),
        hex(0xa596f2),
        hex(0xe88a9a),
    ],
};

const LIGHT: Colors = Colors {
    chrome: hex(0xe6e4df),
    panel: hex(0xf8f7f4),
    well: hex(0xffffff),
    raised: hex(0xd9d6ce),
    line: hex(0xc6c3ba),
    text: hex(0x24272d),
    strong: hex(0x08090b),
    weak: hex(0x646a74),
    accent: hex(0xa8620a),
    selection: hex(0xf6dfae),
    link: hex(0x1c5fc0),
    number: hex(0x0b6c85),
    string: hex(0x2c7318),
    warning: hex(0x96630a),
    error: hex(0xbf2f26),
    series: [
        hex(0x2368c4),
        hex(0xb85c10),
        hex(0x25853a),
        hex(0xa638a2),
        hex(0x0f8585),
        hex(0x857610),
        hex(0x6350cc),
        hex(0xbd3a54),
    ],
};

impl Colors {
    /// For marks over the game's art, which is the same in both themes.
    pub(crate) const ON_PICTURE: &'static Self = &DARK;

    /// The colours in use in `ui`.
    pub fn of(ui: &Ui) -> &'static Self {
        if ui.visuals().dark_mode { &DARK } else { &LIGHT }
    }

    /// One of a set of colours that are easy to tell apart.
    pub fn series(&self, number: usize) -> Color32 {
        self.series[number % self.series.len()]
    }

    fn apply_to(&self, visuals: &mut Visuals) {
        visuals.panel_fill = self.panel;
        visuals.window_fill = self.panel;
        visuals.window_stroke = Stroke::new(1.0, self.line);
        visuals.extreme_bg_color = self.well;
        // White would not show against a light panel.
        visuals.text_edit_bg_color = (!visuals.dark_mode).then(|| self.panel.lerp_to_gamma(self.raised, 0.45));
        visuals.faint_bg_color = self.raised.gamma_multiply(0.35);
        visuals.weak_text_color = Some(self.weak);
        visuals.hyperlink_color = self.link;
        visuals.warn_fg_color = self.warning;
        visuals.error_fg_color = self.error;
        visuals.selection.bg_fill = self.selection;
        visuals.selection.stroke = Stroke::new(1.0, self.accent);
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, self.line);
        for (widget, fill, text) in [
            (&mut widgets.noninteractive, self.panel, self.text),
            (&mut widgets.inactive, self.raised, self.text),
            (&mut widgets.hovered, self.line, self.strong),
            (&mut widgets.active, self.line, self.strong),
            (&mut widgets.open, self.raised, self.strong),
        ] {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, text);
            (widget.corner_radius, widget.expansion) = (CornerRadius::same(3), 0.0);
        }
        // The fill of a check box, which is too small to be seen in a button's.
        widgets.inactive.bg_fill = self.line.lerp_to_gamma(self.weak, 0.2);
    }
}

/// Gives `ctx` both themes.
pub fn install(ctx: &egui::Context) {
    for (theme, colors) in [(egui::Theme::Dark, &DARK), (egui::Theme::Light, &LIGHT)] {
        ctx.style_mut_of(theme, |style| {
            colors.apply_to(&mut style.visuals);
            style.text_styles.extend([
                (TextStyle::Small, FontId::proportional(11.0)),
                (TextStyle::Body, FontId::proportional(13.0)),
                (TextStyle::Button, FontId::proportional(13.0)),
                (TextStyle::Heading, FontId::proportional(17.0)),
                (TextStyle::Monospace, FontId::monospace(12.0)),
            ]);
            style.spacing.item_spacing = vec2(7.0, 4.0);
            style.spacing.button_padding = vec2(7.0, 2.0);
            // Without a bar that always shows, nothing tells that there is more below.
            (style.spacing.scroll.floating_width, style.spacing.scroll.dormant_handle_opacity) = (3.0, 0.35);
            style.interaction.selectable_labels = false;
        });
    }
}
