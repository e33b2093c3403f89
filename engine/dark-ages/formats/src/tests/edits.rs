//! New binary files read back as they were built, and an edit changes nothing else.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::problem::Problem;

use super::samples;
use crate::archive::{Archive, Entry};
use crate::efa::{Efa, EfaBlend};
use crate::epf::{Epf, EpfFrame};
use crate::font::Script;
use crate::hea::Hea;
use crate::hpf::Hpf;
use crate::lft::{Lft, LftGlyph};
use crate::map::{Map, crc16, likely_sizes};
use crate::meta::Metafile;
use crate::mpf::Mpf;
use crate::palette::{Pal, Rgb565};
use crate::sotp::{Sotp, WallFlags};
use crate::spf::{Spf, SpfPixels};
use crate::tile_bank::tile_range;

#[test]
fn an_edited_epf_keeps_its_unknown_bytes_and_gets_a_fresh_mask() -> Result<(), Problem> {
    let row = |start: u8, end: u8| [0, 0, 0, 0, 1, 0, 2, 0, start, 0, 0, 0, end, 0, 0, 0];
    let (header, data) = ([2, 0, 2, 0, 1, 0, 0xaa, 0xbb, 9, 0, 0, 0], [5, 5, 0x82, 0, 6, 0, 0x81, 0x02, 0]);
    let trailer = [0, 0, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 1, 2, 3, 4];
    let mut epf = Epf::read(&[&header[..], &data, &row(0, 2), &row(4, 6), &trailer].concat())?;
    epf.frames[0].pixels[0] = 0;

    let written = epf.write()?;
    assert_eq!(written[6..8], [0xaa, 0xbb]);
    assert_eq!(written[12..22], [0, 5, 0x01, 0x81, 0, 6, 0, 0x81, 0x02, 0]);
    let read = Epf::read(&written)?;
    assert_eq!(read.trailer()[8..], [10, 0, 0, 0, 1, 2, 3, 4]);
    assert_eq!([&read.frames[0].pixels, &read.frames[1].pixels], [&[0, 5], &[6, 0]]);
    Ok(())
}

#[test]
fn frames_that_do_not_fit_are_not_written() {
    let write = |rect, pixels| Epf::new(Size::default(), vec![EpfFrame::new(rect, pixels)]).write().unwrap_err().cause;
    assert_eq!(write(Rect::new(0, 0, 2, 2), vec![1]), "frame 0 is 2x2 but has 1 pixels");
    assert!(write(Rect::new(40_000, 0, 40_001, 1), vec![1]).contains("40000"));
}

#[test]
fn an_mpf_keeps_a_long_header_while_frames_are_reordered() -> Result<(), Problem> {
    let long_header = [0xff, 0xff, 0xff, 0xff, 6, 0, 0, 0, 1, 0, 0, 0, 9, 8, 7, 6];
    let mut mpf = Mpf::read(&[&long_header[..], &samples::mpf().write()?].concat())?;
    mpf.frames.reverse();
    let read = Mpf::read(&mpf.write()?)?;
    assert_eq!(read.header_extra(), &long_header[4..]);
    assert_eq!((read.palette, read.animations), (Some(12), samples::mpf().animations));
    for (read, built) in read.frames.iter().rev().zip(&samples::mpf().frames) {
        assert_eq!((read.rect, read.anchor, &read.pixels), (built.rect, built.anchor, &built.pixels));
    }
    assert_eq!(read.to_sprite().cels[2].offset, Point::new(-3, 9));
    Ok(())
}

#[test]
fn one_changed_spf_pixel_is_the_only_change() -> Result<(), Problem> {
    for built in [samples::palettized_spf(), samples::colorized_spf()] {
        let mut spf = Spf::read(&built.write()?)?;
        match &mut spf.frames[2].pixels {
            SpfPixels::Indexed(indexes) => indexes[1] = 99,
            SpfPixels::Colors(colors) => colors[1] = Rgb565(0xf800),
        }
        let read = Spf::read(&spf.write()?)?;
        assert_eq!(read.palette, built.palette);
        assert_eq!(read.frames[0].pixels, built.frames[0].pixels);
        assert_eq!((&read.frames[2].pixels, read.frames[2].anchor), (&spf.frames[2].pixels, built.frames[2].anchor));
    }
    Ok(())
}

#[test]
fn walls_of_any_content_survive_compression() -> Result<(), Problem> {
    let mut random = fastrand::Rng::with_seed(1);
    let runs = (0..200).flat_map(|_| vec![random.u8(..4); random.usize(1..150)]).collect();
    let noise = (0..5600).map(|_| random.u8(..)).collect();
    // Rising runs push the bytes seen long ago ever deeper into the tree.
    let deep = (0..=255).chain(0..=255).flat_map(|byte| [byte; 9]).collect();
    for pixels in [Vec::new(), runs, noise, deep] {
        assert_eq!(Hpf::read(&Hpf::new(pixels.clone()).write()?)?.pixels, pixels);
    }
    Ok(())
}

#[test]
fn replacing_an_entry_keeps_order_duplicates_junk_and_trailer() -> Result<(), Problem> {
    let mut archive = samples::archive();
    archive.entries.push(Entry::new("A.TXT", b"again"));
    let mut bytes = [&archive.write()?[..], b"trailer!"].concat();
    bytes[4 + 4 + 8] = b'?';

    let mut archive = Archive::read(&bytes)?;
    archive.put("B.PAL", b"longer than before");
    let written = archive.write()?;
    assert!(written.ends_with(b"firstlonger than beforeagaintrailer!") && written[16] == b'?');
    let read = Archive::read(&written)?;
    assert!(read.entries.iter().map(|entry| &entry.name).eq(["a.txt", "b.pal", "C.EPF", "A.TXT"]));
    assert_eq!(*read.find("A.txt").unwrap().data, *b"first");

    archive.put("thirteen.byte", b"");
    assert!(archive.write().unwrap_err().cause.contains("thirteen.byte"));
    Ok(())
}

#[test]
fn an_oversize_palette_keeps_its_surplus() -> Result<(), Problem> {
    let mut pal = Pal::read(&[9; 800])?;
    pal.colors[1] = Rgba::rgb(1, 2, 3);
    assert_eq!(pal.write(), [&[9, 9, 9, 1, 2, 3][..], &[9; 794]].concat());
    assert_eq!(pal.to_palette().colors()[0], Rgba::CLEAR);
    Ok(())
}

#[test]
fn a_long_map_keeps_its_surplus_and_leaves_it_out_of_the_checksum() -> Result<(), Problem> {
    assert_eq!(crc16(b"123456789"), 0xbeef);
    let mut map = Map::read(b"abcdefghijklmore", Size::new(1, 2))?;
    map.cell_mut(Point::new(0, 1)).unwrap().left_wall = 0xfffe;
    assert_eq!(map.write(), b"abcdefgh\xfe\xffklmore");
    assert_eq!(map.checksum(), crc16(b"abcdefgh\xfe\xffkl"));
    Ok(())
}

#[test]
fn a_maps_content_outweighs_squareness() -> Result<(), Problem> {
    let mut map = Map::new(Size::new(25, 16))?;
    let mut random = fastrand::Rng::with_seed(3);
    for tile in Rect::from(map.size()).points() {
        let above = map.cell(tile - Point::new(0, 1)).filter(|_| random.u8(..10) > 0);
        map.cell_mut(tile).unwrap().ground = above.map_or_else(|| random.u16(..50), |above| above.ground);
    }
    assert_eq!(likely_sizes(&map.write())[0], map.size());
    assert_eq!(likely_sizes(&[0; 7]), []);
    Ok(())
}

#[test]
fn ids_count_from_one() {
    assert_eq!([tile_range(0), tile_range(2)], [None, Some(1512..3024)]);
    let mut sotp = Sotp::default();
    sotp.set(3, WallFlags::SOLID);
    assert_eq!(sotp.write(), [0, 0, 0x0f]);
    assert_eq!([0, 2, 3, 4].map(|id| sotp.get(id).blocks()), [false, false, true, false]);
}

#[test]
fn syllables_come_before_jamo() {
    let indexes = ['가', '힝', 'ㄱ', '똠', 'A'].map(|character| Script::Hangul.glyph_index(character));
    assert_eq!(indexes, [Some(0), Some(2349), Some(2350), None, None]);
    for script in [Script::Latin, Script::Hangul] {
        assert!(script.characters().iter().enumerate().all(|(index, &it)| script.glyph_index(it) == Some(index)));
    }
}

#[test]
fn one_changed_efa_pixel_is_the_only_change() -> Result<(), Problem> {
    for blend in [EfaBlend::SeparateAlpha, EfaBlend::PerChannelAlpha] {
        let mut efa = Efa::read(&samples::efa(blend).write()?)?;
        let [first, last] = [0, 2].map(|number| efa.frames[number].rect());
        let mut colors = samples::colors(first);
        colors[5] = Rgba::new(255, 0, 255, 16);
        efa.frames[0].set_colors(first, &colors, blend)?;
        let read = Efa::read(&efa.write()?)?;
        assert_eq!([0, 2].map(|number| read.frames[number].colors(blend)), [colors, samples::colors(last)]);
    }
    Ok(())
}

#[test]
fn a_light_mask_decodes_any_view_and_keeps_its_unknown_bits() -> Result<(), Problem> {
    let mut hea = Hea::read(&samples::hea_bytes())?;
    let mut view = [99; 10];
    hea.decode(Rect::new(2, -1, 7, 1), &mut view);
    assert_eq!(view, [0, 0, 0, 0, 0, 9, 5, 5, 0, 0]);
    hea.set_levels(&[1, 1, 1, 6, 6, 7, 7, 7, 0, 0])?;
    assert!(Hea::read(&hea.write())?.write().ends_with(&[1, 3, 0x46, 2, 7, 3, 0, 2]));
    assert!(Hea::read(&samples::hea_bytes()[..70]).unwrap_err().cause.contains("past the end"));

    let new = Hea::read(&Hea::new(Size::new(3, 2))?.write())?;
    assert_eq!(
        (new.size(), new.origin(), new.band_starts()),
        (Size::new(1420, 1030), Point::new(696, 480), &[0, 1000][..])
    );
    Ok(())
}

#[test]
fn an_edited_metafile_keeps_text_that_is_not_valid() -> Result<(), Problem> {
    let mut meta = Metafile::read(&samples::metafile().write()?)?;
    let checksum = meta.checksum()?;
    meta.groups[0].name.0.push(b's');
    let read = Metafile::read(&meta.write()?)?;
    assert!(read.groups == meta.groups && read.checksum()? != checksum);
    assert_eq!(Vec::from_iter(read.groups[0].values.iter().map(|value| value.to_str())), [Some("똠".into()), None]);
    Ok(())
}

#[test]
fn a_new_retail_font_holds_its_glyphs_and_is_refused_when_cut() -> Result<(), Problem> {
    let glyph = LftGlyph { advance: 12, rect: Rect::new(1, 2, 11, 4), pixels: (0..20).map(|n| n % 3 % 2).collect() };
    let (mut font, code) = (Lft::new(Size::new(12, 12)), Lft::code_of('가').unwrap());
    font.set_glyph(code, &glyph)?;
    let bytes = font.write()?;
    assert_eq!([0xb0a1, 0xb0a2].map(|code| Lft::read(&bytes).unwrap().glyph(code)), [Some(glyph), None]);
    assert!(Lft::read(&bytes[..bytes.len() - 1]).unwrap_err().cause.contains("0xb0a1"));
    Ok(())
}

#[test]
fn an_mpf_header_with_a_list_of_any_length_is_read_past_and_kept() -> Result<(), Problem> {
    let plain = Mpf::read(&samples::mpf().write()?)?;
    for (flags, count) in [4, 6].into_iter().flat_map(|flags| [0, 1, 3].map(|count| (flags, count))) {
        let header = [-1, flags, count].into_iter().chain(0..count).flat_map(i32::to_le_bytes);
        let bytes = Vec::from_iter(header.chain(plain.write()?));
        let read = Mpf::read(&bytes)?;
        assert_eq!((&read.frames, read.write()?), (&plain.frames, bytes), "flags {flags}, count {count}");
    }
    Ok(())
}

#[test]
fn an_mpf_frame_may_start_like_the_palette_row_once_that_has_gone_by() -> Result<(), Problem> {
    let header = [2, 1, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let palette = [[0xff; 4], [0; 4], [0; 4], [7, 0, 0, 0]].concat();
    let frame = [[0xff; 4], [0; 4], [0; 4], [0; 4]].concat();
    let bytes = [&header[..], &palette, &frame, &[5]].concat();
    let mut mpf = Mpf::read(&bytes)?;
    assert_eq!((mpf.palette, &mpf.frames[0].pixels[..], mpf.write()?), (Some(7), &[5][..], bytes));
    mpf.palette = None;
    assert!(mpf.write().unwrap_err().cause.contains("marks the palette row"));
    Ok(())
}
