//! What `asset info` says of each format.

use dark_ages_formats::any::AnyFile;
use dark_ages_formats::map::{self, CELL_BYTES};
use dark_ages_formats::meta::MetaText;
use dark_ages_formats::mpf::{FrameRun, Mpf};
use dark_ages_formats::table::{Control, PaletteRule, Sex};
use dark_ages_formats::text;
use dark_ages_formats::tile_bank::TILE_SIZE;
use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect};
use lanthorn_core::problem::Problem;
use serde_json::{Value, json};

pub(super) fn details(file: &AnyFile<'_>, bytes: &[u8]) -> Result<Value, Problem> {
    Ok(match file {
        AnyFile::Archive(archive) => json!({
            "entry_count": archive.entries.len(),
            "entries": list(&archive.entries, |entry| json!({"name": entry.name, "size": entry.data.len()})),
        }),
        AnyFile::Pal(pal) => json!({"riff": pal.is_riff(), "colors": list(&pal.colors, rgb)}),
        AnyFile::TileBank(bank) => {
            json!({"width": TILE_SIZE.width, "height": TILE_SIZE.height, "frame_count": bank.tiles.len()})
        }
        AnyFile::Hpf(hpf) => {
            json!({"width": hpf.size().width, "height": hpf.size().height, "compressed": hpf.compressed})
        }
        // Signed, so that a junk size such as 0xCCCC shows as the nonsense that it is.
        AnyFile::Epf(epf) => json!({
            "width": epf.size.width as i16, "height": epf.size.height as i16, "trailer_bytes": epf.trailer().len(),
            "frame_count": epf.frames.len(), "frames": list(&epf.frames, |frame| json!({"rect": edges(frame.rect)})),
        }),
        AnyFile::Mpf(mpf) => creature(mpf),
        AnyFile::Spf(spf) => json!({
            "mode": if spf.palette.is_some() { "palettized" } else { "colorized" }, "frame_count": spf.frames.len(),
            "frames": list(&spf.frames, |frame| json!({"rect": edges(frame.rect), "anchor": frame.anchor.map(pair)})),
        }),
        AnyFile::Efa(efa) => json!({
            "blend": efa.blend as u8, "interval_ms": efa.interval_ms, "frame_count": efa.frames.len(),
            "frames": list(&efa.frames, |frame| json!({
                "rect": edges(frame.rect()), "anchor": pair(frame.anchor),
                "canvas": [frame.canvas.width, frame.canvas.height],
            })),
        }),
        AnyFile::Hea(hea) => json!({
            "map_width": hea.map_size().width, "map_height": hea.map_size().height,
            "width": hea.size().width, "height": hea.size().height, "band_starts": hea.band_starts(),
        }),
        AnyFile::Font(font) => {
            let size = font.script.glyph_size();
            json!({"width": size.width, "height": size.height, "glyph_count": font.glyphs.len()})
        }
        AnyFile::Lft(font) => json!({
            "width": font.cell.width, "height": font.cell.height,
            "glyph_count": (0..=u16::MAX).filter_map(|code| font.glyph(code)).count(),
        }),
        AnyFile::Map(_) => json!({
            "cell_count": bytes.len() / CELL_BYTES, "crc16": map::crc16(bytes),
            "likely_size": map::likely_sizes(bytes).first().map(|size| [size.width, size.height]),
        }),
        AnyFile::Sotp(sotp) => json!({"wall_count": sotp.last_id()}),
        AnyFile::Metafile(meta) => json!({
            "crc32": meta.checksum()?, "group_count": meta.groups.len(),
            "groups": list(&meta.groups, |group| json!({"name": words(&group.name), "values": list(&group.values, words)})),
        }),
        AnyFile::Anchors(anchors) => json!({"points": list(&anchors.points, |&point| json!(pair(point)))}),
        AnyFile::Palettes(table) => json!({"rules": list(table.rows(), palette_rule)}),
        AnyFile::Cycles(table) => {
            json!({"cycles": list(table.rows(), |row| json!([row.indexes.start(), row.indexes.end(), row.period]))})
        }
        AnyFile::TileAnimations(table) => {
            json!({"groups": list(table.rows(), |row| json!({"tiles": row.tiles, "interval_ms": row.interval_ms}))})
        }
        AnyFile::Dyes(table) => {
            json!({"dyes": list(table.rows(), |dye| json!({"index": dye.id, "colors": list(&dye.colors, rgb)}))})
        }
        AnyFile::Ground(table) => json!({"rules": list(table.rows(), |rule| json!({
            "color": [rule.color.r, rule.color.g, rule.color.b, rule.color.a], "height": rule.height,
            "tiles": list(&rule.tiles, |tiles| json!([tiles.start(), tiles.end()])),
        }))}),
        AnyFile::Effects(table) => json!({"sequences": list(table.rows(), |row| json!(row.frames))}),
        AnyFile::Prefab(prefab) => json!({"controls": list(prefab.rows(), control)}),
        AnyFile::Text(bytes) => json!({"line_count": text::decode(bytes).lines().count()}),
        AnyFile::Mp3(_) => json!({}),
    })
}

fn creature(mpf: &Mpf) -> Value {
    let (animations, run) = (mpf.animations, |run: FrameRun| [run.first, run.count]);
    json!({
        "width": mpf.size.width, "height": mpf.size.height, "palette_number": mpf.palette.unwrap_or(0),
        "multi_attack": mpf.has_three_attacks(), "walk": run(animations.walk), "stand": run(animations.stand),
        "attacks": animations.attacks.map(run), "optional_count": animations.optional_count,
        "idle_interval_ms": animations.idle().interval_ms, "optional_probability": animations.idle().optional_percent,
        "frame_count": mpf.frames.len(),
        "frames": list(&mpf.frames, |frame| json!({"rect": edges(frame.rect), "anchor": pair(frame.anchor)})),
    })
}

fn control(Control { name, kind, rect, images, values, colors, .. }: &Control) -> Value {
    let images = list(images, |image| json!([image.file, image.frame]));
    json!({"name": name, "type": kind, "rect": edges(*rect), "images": images, "values": values, "colors": colors})
}

fn palette_rule(PaletteRule { ids, palette, sex }: &PaletteRule) -> Value {
    let sex = sex.map(|sex| if sex == Sex::Male { "male" } else { "female" });
    json!({"first": ids.start(), "last": ids.end(), "palette": palette, "sex": sex})
}

/// Bytes that are not valid text are given as hex.
fn words(text: &MetaText) -> Value {
    let hex = || json!({"hex": String::from_iter(text.0.iter().map(|byte| format!("{byte:02x}")))});
    text.to_str().map_or_else(hex, Value::from)
}

fn list<T>(items: &[T], value: impl FnMut(&T) -> Value) -> Value {
    items.iter().map(value).collect()
}

fn rgb(color: &Rgba) -> Value {
    json!([color.r, color.g, color.b])
}

fn pair(point: Point) -> [i32; 2] {
    [point.x, point.y]
}

fn edges(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom]
}
