//! Each line of the corpus's `expected.jsonl` holds, and each file is written back unchanged.

use std::collections::BTreeMap;
use std::path::PathBuf;

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;
use lanthorn_core::sprite::Pixels;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::anchors::Anchors;
use crate::archive::{Archive, Index};
use crate::efa::Efa;
use crate::epf::Epf;
use crate::font::{Font, Script};
use crate::hea::Hea;
use crate::hpf::Hpf;
use crate::lft::Lft;
use crate::map::{Map, likely_sizes};
use crate::meta::{MetaText, Metafile};
use crate::mpf::{FrameRun, Mpf};
use crate::palette::Pal;
use crate::sotp::Sotp;
use crate::spf::{Spf, SpfPixels};
use crate::table::*;
use crate::tile_bank::TileBank;

fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("LANTHORN_CORPUS").unwrap()).join("dark-ages").join(path)
}

fn file(path: &str) -> Vec<u8> {
    std::fs::read(corpus("formats").join(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn expected(format: &str) -> Vec<Value> {
    let text = String::from_utf8(file("expected.jsonl")).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let lines: Vec<_> = lines.filter(|line| line["format"] == format).collect();
    assert!(!lines.is_empty(), "the corpus has no {format}");
    lines
}

/// `read` gives the bytes written back and our values, each of which must be the line's.
fn check(format: &str, read: impl Fn(&[u8], &Value) -> Result<(Vec<u8>, Value), Problem>) {
    for line in expected(format) {
        let name = line["file"].as_str().unwrap();
        let bytes = file(name);
        let (written, values) = read(&bytes, &line).unwrap_or_else(|problem| panic!("{name}: {problem}"));
        assert!(written == bytes, "{name} is not written back unchanged");
        for (key, value) in values.as_object().unwrap() {
            assert_eq!(value, &line[key], "{name}: {key}");
        }
    }
}

fn hash(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

fn hash_colors<C: Into<Rgba> + Copy>(colors: &[C]) -> String {
    let channels = colors.iter().map(|&color| color.into()).flat_map(|Rgba { r, g, b, a }| [r, g, b, a]);
    hash(&channels.collect::<Vec<_>>())
}

fn edges(rect: Rect) -> [i32; 4] {
    [rect.left, rect.top, rect.right, rect.bottom]
}

fn list<T>(items: impl IntoIterator<Item = T>, value: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(value).collect()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap() as u32
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn archives() {
    check("dat", |bytes, line| {
        let (index, archive) = (Index::read(&mut std::io::Cursor::new(bytes))?, Archive::read(bytes)?);
        assert_eq!(index.trailer_bytes(), line["trailer_bytes"].as_u64().unwrap_or(0));
        let entries = list(
            index.entries().iter().zip(&archive.entries),
            |(row, entry)| json!({"name": row.name, "offset": row.offset, "size": row.size, "sha256": hash(&entry.data)}),
        );
        let layout = format!("{}-byte rows", index.layout().row_bytes());
        Ok((archive.write()?, json!({"entries": entries, "layout": layout})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn epf_and_mpf() {
    check("epf", |bytes, _| {
        let epf = Epf::read(bytes)?;
        let frames = list(&epf.frames, |frame| json!({"rect": edges(frame.rect), "sha256": hash(&frame.pixels)}));
        // The corpus gives a junk size as a negative one.
        let (width, height, trailer) = (epf.size.width as i16, epf.size.height as i16, epf.trailer().len());
        Ok((epf.write()?, json!({"width": width, "height": height, "frames": frames, "trailer_bytes": trailer})))
    });
    check("mpf", |bytes, _| {
        let mpf = Mpf::read(bytes)?;
        let (animations, run) = (mpf.animations, |run: FrameRun| [run.first, run.count]);
        let frames = list(&mpf.frames, |frame| {
            let Point { x, y } = frame.anchor;
            json!({"rect": edges(frame.rect), "anchor": [x, y], "sha256": hash(&frame.pixels)})
        });
        let values = json!({
            "width": mpf.size.width, "height": mpf.size.height, "frames": frames,
            "header_extra_hex": hex::encode(mpf.header_extra()), "multi_attack": mpf.has_three_attacks(),
            "palette_number": mpf.palette.unwrap_or(0), "walk": run(animations.walk), "stand": run(animations.stand),
            "attacks": animations.attacks.map(run), "optional_count": animations.optional_count,
            "idle_interval_ms": animations.idle().interval_ms,
            "optional_probability": animations.idle().optional_percent,
        });
        Ok((mpf.write()?, values))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn spf() {
    check("spf", |bytes, _| {
        let spf = Spf::read(bytes)?;
        let frames = list(&spf.frames, |frame| {
            let sha256 = match &frame.pixels {
                SpfPixels::Indexed(indexes) => hash(indexes),
                SpfPixels::Colors(colors) => hash_colors(colors),
            };
            json!({"rect": edges(frame.rect), "anchor": frame.anchor.map(|at| [at.x, at.y]), "sha256": sha256})
        });
        let values = json!({
            "frames": frames,
            "palette565_rgba_sha256": spf.palette.as_ref().map(|palette| hash_colors(&palette.rgb565)),
            "palette555_rgba_sha256": spf.palette.as_ref().map(|palette| hash_colors(&palette.rgb555)),
        });
        Ok((spf.write()?, values))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn walls_and_ground() {
    check("hpf", |bytes, line| {
        let hpf = Hpf::read(bytes)?;
        if let Some(palette) = line["palette_number"].as_u64() {
            let palette = Pal::read(&file(&format!("files/pal/ia/stc{palette:04}.pal")))?.to_palette();
            let colors: Vec<_> = hpf.pixels.iter().map(|&index| palette.colors()[usize::from(index)]).collect();
            assert_eq!(hash_colors(&colors), line["png_rgba_sha256"], "{}", line["file"]);
        }
        let values = json!({
            "height": hpf.size().height, "header_hex": hex::encode(hpf.header),
            "sha256": hash(&hpf.pixels), "compressed": hpf.compressed,
        });
        Ok((hpf.write()?, values))
    });
    check("tilebank", |bytes, _| {
        let bank = TileBank::read(bytes)?;
        Ok((bank.write(), json!({"frames": list(&bank.tiles, |tile| json!({"sha256": hash(tile)}))})))
    });
    check("sotp", |bytes, line| {
        let sotp = Sotp::read(bytes);
        let ids = line["flags_by_wall_id"].as_array().unwrap().iter().map(|pair| number(&pair[0]) as u16);
        Ok((sotp.write(), json!({"flags_by_wall_id": list(ids, |id| json!([id, sotp.get(id).0]))})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn palettes_and_fonts() {
    check("pal", |bytes, _| {
        let pal = Pal::read(bytes)?;
        // The corpus gives what other tools make of a RIFF palette, which is its header taken for colours.
        let values = if pal.is_riff() {
            assert_eq!(pal.colors[..2], [Rgba::BLACK, Rgba::hex(0x00ffff)]);
            json!({})
        } else {
            json!({"rgba_sha256": hash_colors(&pal.colors)})
        };
        Ok((pal.write(), values))
    });
    check("fnt", |bytes, line| {
        let font = Font::read(bytes, Script::of_file(line["file"].as_str().unwrap().rsplit('/').next().unwrap()))?;
        assert_eq!(font.glyphs.len(), font.script.characters().len());
        let pixels = font.glyphs.iter().flat_map(|glyph| match font.frame(glyph).pixels() {
            Pixels::Indexed(indexes) => indexes.clone(),
            Pixels::TrueColor(_) => panic!("glyphs are indexed"),
        });
        Ok((font.write(), json!({"sha256": hash(&pixels.collect::<Vec<_>>())})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn maps() {
    let size = |line: &Value| Size::new(number(&line["width"]), number(&line["height"]));
    check("map", |bytes, line| {
        let map = Map::read(bytes, size(line))?;
        let cells = list(line["cells"].as_array().unwrap(), |row| {
            let cell = map.cell(Point::new(number(&row[0]) as i32, number(&row[1]) as i32)).unwrap();
            json!([row[0], row[1], cell.ground, cell.left_wall, cell.right_wall])
        });
        Ok((map.write(), json!({"crc16": map.checksum(), "cells": cells})))
    });
    let lines = expected("map");
    let guessed = lines.iter().filter(|line| likely_sizes(&file(line["file"].as_str().unwrap()))[0] == size(line));
    let guessed = guessed.count();
    assert!(guessed * 10 >= lines.len() * 9, "the size of only {guessed} of {} maps was guessed", lines.len());
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn palette_tables() {
    check("tbl-palette", |bytes, _| {
        let table = PaletteTable::read(bytes)?;
        let last = table.rows().iter().map(|rule| *rule.ids.end()).max().unwrap_or(0);
        let palettes: Vec<_> = (0..=last).map(|id| (id, table.palette_for(id, None))).collect();
        let runs = palettes.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 != 0);
        let ranges = list(runs, |run| json!([run[0].0, run[run.len() - 1].0, run[0].1]));
        let overrides = |sex| {
            let ids = table.rows().iter().filter(|rule| rule.sex == sex).map(|rule| *rule.ids.start());
            Vec::from_iter(ids.map(|id| (id, table.palette_for(id, sex))).collect::<BTreeMap<_, _>>())
        };
        let (male, female) = (overrides(Some(Sex::Male)), overrides(Some(Sex::Female)));
        Ok((table.write()?, json!({"ranges": ranges, "male": male, "female": female})))
    });
    check("tbl-cycle", |bytes, _| {
        let table = CycleTable::read(bytes)?;
        let cycles = list(table.rows(), |row| json!([row.indexes.start(), row.indexes.end(), row.period]));
        Ok((table.write()?, json!({"cycles": cycles})))
    });
    check("tbl-dye", |bytes, _| {
        let table = DyeTable::read(bytes)?;
        let colors = |dye: &Dye| list(&dye.colors, |color| json!([color.r, color.g, color.b]));
        let dyes = list(table.rows(), |dye| json!({"index": dye.id, "colors": colors(dye)}));
        Ok((table.write()?, json!({"dyes": dyes})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn tile_tables_and_prefabs() {
    check("tbl-anim", |bytes, _| {
        let table = TileAnimationTable::read(bytes)?;
        let mut in_force: Vec<_> = (0..=u16::MAX).filter_map(|tile| Some(table.animation_of(tile)?.0)).collect();
        in_force.sort_by_key(|row| row.tiles.iter().min());
        in_force.dedup();
        let groups = list(in_force, |row| json!({"tiles": row.tiles, "interval_ms": row.interval_ms}));
        Ok((table.write()?, json!({"groups": groups})))
    });
    check("tbl-gndattr", |bytes, _| {
        let table = GroundTable::read(bytes)?;
        let tiles = list((0..65_536).filter_map(|id| Some((id, table.attributes(id)?))), |(id, ground)| {
            let Rgba { r, g, b, a } = ground.color;
            json!([id, r, g, b, a, ground.paint_height, u8::from(ground.deep_water), u8::from(ground.shore)])
        });
        Ok((table.write()?, json!({"tiles": tiles})))
    });
    check("control", |bytes, _| {
        let prefab = Prefab::read(bytes)?;
        let controls = list(prefab.rows(), |Control { name, kind, rect, images, values, colors, .. }| {
            let images = list(images, |image| json!([image.file, image.frame]));
            json!({
                "name": name, "type": kind, "rect": edges(*rect),
                "images": images, "values": values, "colors": colors,
            })
        });
        Ok((prefab.write()?, json!({"controls": controls})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn effects() {
    check("efa", |bytes, _| {
        let efa = Efa::read(bytes)?;
        let frames = list(&efa.frames, |frame| {
            let (planes, colors) = (frame.planes(), frame.colors(efa.blend));
            let mut repainted = frame.clone();
            repainted.set_colors(frame.rect(), &colors, efa.blend).unwrap();
            assert!(repainted == *frame, "painting the same colours changed a frame");
            json!({
                "rect": edges(frame.rect()), "canvas": [frame.canvas.width, frame.canvas.height],
                "anchor": [frame.anchor.x, frame.anchor.y], "pitch": planes.pitch,
                "second_plane_kind": planes.second_kind, "sha256": hash_colors(&colors),
                "plane1_sha256": hash(&planes.first), "plane2_sha256": hash(&planes.second),
            })
        });
        Ok((efa.write()?, json!({"blend": efa.blend as u8, "interval_ms": efa.interval_ms, "frames": frames})))
    });
    check("tbl-effect", |bytes, _| {
        let table = EffectTable::read(bytes)?;
        let sequences = list(table.rows(), |row| json!(row.frames));
        Ok((table.write()?, json!({"sequences": sequences, "declared_count": table.rows().len()})))
    });
    check("tbl-anchors", |bytes, _| {
        let anchors = Anchors::read(bytes)?;
        Ok((anchors.write()?, json!({"points": list(&anchors.points, |at| json!([at.x, at.y]))})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn light_masks_metafiles_and_the_retail_font() {
    check("hea", |bytes, _| {
        let hea = Hea::read(bytes)?;
        let mut levels = vec![0; hea.size().area()];
        hea.decode(hea.size().into(), &mut levels);
        let values = json!({
            "map_width": hea.map_size().width, "map_height": hea.map_size().height,
            "width": hea.size().width, "height": hea.size().height,
            "band_starts": hea.band_starts(), "sha256": hash(&levels),
        });
        Ok((hea.write(), values))
    });
    check("meta", |bytes, _| {
        let meta = Metafile::read(bytes)?;
        let text = |text: &MetaText| text.to_str().map_or_else(|| json!({"hex": hex::encode(&text.0)}), Value::from);
        let groups =
            list(&meta.groups, |group| json!({"name": text(&group.name), "values": list(&group.values, text)}));
        Ok((meta.write()?, json!({"crc32": meta.checksum()?, "groups": groups})))
    });
    check("lft", |bytes, _| {
        let font = Lft::read(bytes)?;
        let glyphs = list(
            (0..=u16::MAX).filter_map(|code| Some((code, font.glyph(code)?))),
            |(code, glyph)| json!({"key": code, "advance": glyph.advance, "rect": edges(glyph.rect), "sha256": hash(&glyph.pixels)}),
        );
        Ok((font.write()?, json!({"width": font.cell.width, "height": font.cell.height, "glyphs": glyphs})))
    });
}

#[test]
#[cfg_attr(not(corpus), ignore = "set LANTHORN_CORPUS")]
fn every_picture_and_prefab_of_the_install_is_written_back() {
    let mut checked = 0;
    for path in std::fs::read_dir(corpus("install/data")).unwrap().map(|entry| entry.unwrap().path()) {
        let Ok(bytes) = std::fs::read(&path) else { continue };
        let archive = Archive::read(&bytes).unwrap();
        assert!(archive.write().unwrap() == bytes, "{}", path.display());
        for entry in &archive.entries {
            let written = match entry.name.to_ascii_lowercase().rsplit('.').next().unwrap() {
                "epf" => Epf::read(&entry.data).and_then(|epf| epf.write()),
                "mpf" => Mpf::read(&entry.data).and_then(|mpf| mpf.write()),
                "spf" => Spf::read(&entry.data).and_then(|spf| spf.write()),
                "hpf" => Hpf::read(&entry.data).and_then(|hpf| hpf.write()),
                "efa" => Efa::read(&entry.data).and_then(|efa| efa.write()),
                "hea" => Hea::read(&entry.data).map(|hea| hea.write()),
                "pal" => Pal::read(&entry.data).map(|pal| pal.write()),
                "txt" if Prefab::is_prefab(&entry.data) => Prefab::read(&entry.data).and_then(|prefab| prefab.write()),
                _ => continue,
            };
            assert!(
                written.unwrap_or_else(|problem| panic!("{}: {problem}", entry.name)) == *entry.data,
                "{}",
                entry.name
            );
            checked += 1;
        }
    }
    assert!(checked > 2000, "only {checked} entries were found");
}
