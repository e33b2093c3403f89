//! Korean text in the shell. egui's own fonts have no Hangul.

use std::path::Path;

use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{FontData, FontFamily};
use lanthorn_assets::files;

const FONT_LIMIT: u64 = 64 << 20;

/// Where each system keeps a font that has it, the smallest first.
const HANGUL_FONTS: [&str; 8] = [
    "/usr/share/fonts/truetype/nanum/NanumGothic.ttf",
    "/usr/share/fonts/opentype/unifont/unifont.otf",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-vf-fonts/NotoSansCJK-VF.ttc",
    "/System/Library/Fonts/AppleSDGothicNeo.ttc",
    "C:/Windows/Fonts/malgun.ttf",
];

/// Adds the first such font that is installed, as a last resort for both families.
pub(super) fn add_hangul(ctx: &egui::Context) {
    let Some(bytes) = HANGUL_FONTS.iter().find_map(|path| files::read(Path::new(path), FONT_LIMIT).ok()) else {
        return;
    };
    let families = [FontFamily::Proportional, FontFamily::Monospace]
        .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    ctx.add_font(FontInsert::new("hangul", FontData::from_owned(bytes), families.into()));
}
