use std::fs;
use std::sync::Arc;

use lanthorn_core::color::{Palette, Rgba};
use lanthorn_core::geometry::{Point, Rect, Size};
use lanthorn_core::sprite::{Frame, Pixels};

use super::frames::{self, Layout};
use super::{PictureFormat, isoa, sheet};
use crate::art::{Animation, Art, ArtFrame, Loss, Swatches};
use crate::png;

const RED: Rgba = Rgba::hex(0xff0000);
const BLUE: Rgba = Rgba::hex(0x0000ff);
const SIZE: Size = Size::new(3, 2);
const INDEXES: [u8; 6] = [99, 0, 7, 8, 99, 8];
const PACK: &[u8] = include_bytes!("fixtures/version-1.isoa");

/// Red is there twice, and black is both the clear index and an opaque one.
fn palette() -> Arc<Palette> {
    let mut colors = [Rgba::WHITE; 256];
    [colors[0], colors[5], colors[7], colors[8], colors[99]] = [Rgba::CLEAR, RED, Rgba::BLACK, BLUE, RED];
    Arc::new(Palette::new(colors))
}

fn art() -> Art {
    let frame = |corner, anchor| ArtFrame {
        rect: Rect::at(corner, SIZE),
        anchor: Some(anchor),
        ..ArtFrame::new(Frame::indexed(SIZE, INDEXES.into())).in_palette(&palette())
    };
    let inverted = ArtFrame { rect: Rect::new(4, 4, -2, 1), ..ArtFrame::empty() };
    let frames = vec![frame(Point::new(-2, 5), Point::new(0, 9)), inverted, frame(Point::new(1, 6), Point::new(1, 8))];
    Art { animations: vec![Animation::of_all(3, 200)], ..Art::of(frames) }
}

fn matched(frame: &ArtFrame) -> Pixels {
    frame.swatches.as_ref().unwrap().matched(frame).frame.pixels().clone()
}

#[test]
fn frames_and_sheets_keep_rectangles_anchors_and_indexes() {
    for layout in [Layout::Frames, Layout::Sheet] {
        let folder = tempfile::tempdir().unwrap();
        frames::write(folder.path(), &art(), layout).unwrap();
        assert!(!folder.path().join("0001.png").exists());
        let read = frames::read(folder.path()).unwrap();
        let summary =
            |art: &Art| Vec::from_iter(art.frames.iter().map(|f| (f.rect, f.anchor, f.frame.pixels().clone())));
        assert_eq!((summary(&read), read.animations), (summary(&art()), art().animations));
    }
}

#[test]
fn a_frame_that_a_paint_program_saved_again_gets_its_indexes_back() {
    let mut reordered = [Rgba::WHITE; 256];
    reordered[..4].copy_from_slice(&[Rgba::BLACK, BLUE, RED.with_alpha(0), RED]);
    let reordered = ArtFrame {
        palette: Some(Arc::new(Palette::new(reordered))),
        ..ArtFrame::new(Frame::indexed(SIZE, vec![3, 2, 0, 1, 3, 1]))
    };
    let folder = tempfile::tempdir().unwrap();
    frames::write(folder.path(), &art(), Layout::Frames).unwrap();
    fs::remove_file(folder.path().join("0000.png")).unwrap();
    for saved in [
        &png::encode(&art().frames[0].recolored(|color| color)).unwrap()[..],
        &png::encode(&reordered).unwrap(),
        include_bytes!("fixtures/interlaced-16-bit.png"),
        include_bytes!("fixtures/interlaced-indexed.png"),
    ] {
        fs::write(folder.path().join("0000.PNG"), saved).unwrap();
        assert_eq!(matched(&frames::read(folder.path()).unwrap().frames[0]), Pixels::Indexed(INDEXES.into()));
    }
}

#[test]
fn a_manifest_that_does_not_fit_its_pictures_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    frames::write(folder.path(), &art(), Layout::Frames).unwrap();
    let refusal = |manifest: &str| {
        fs::write(folder.path().join("frames.json"), manifest).unwrap();
        frames::read(folder.path()).unwrap_err().to_string()
    };
    assert!(refusal("\u{feff}{\"frames\":\r\n[{\"rect\":[0,0,9,9]}]}").contains("0000.png is 3x2"));
    assert!(refusal("{\"frames\":\n[{\"rect\":[0]}]}").contains("frames.json: line 2"));
    assert!(refusal(r#"{"frames":[{"rect":[0,0,999999,999999]}]}"#).contains("beyond the limit"));
    assert!(refusal(r#"{"frames":[]}"#).contains("no row for 0000.png"));
}

#[test]
fn animations_and_sheets_hold_the_frames_in_register() {
    let expected = super::to_film(&art()).unwrap().0;
    let images = |art: &Art| Vec::from_iter(art.frames.iter().map(ArtFrame::image));
    assert_eq!(expected.frames[2].image().pixel(Point::new(2, 2)), RED);
    for format in [PictureFormat::Gif, PictureFormat::Apng] {
        let encoded = format.encode("", &art()).unwrap();
        let read = format.decode(&encoded.bytes).unwrap();
        assert!(encoded.loss.is_none());
        assert_eq!((images(&read), read.animations[0].interval_ms), (images(&expected), 200));
    }
    let whole = png::decode(&PictureFormat::Png.encode("", &art()).unwrap().bytes).unwrap();
    assert_eq!(images(&sheet::split(&whole, art().bounds().size()).unwrap()), images(&expected));
}

#[test]
fn too_many_colours_and_partial_alpha_are_counted() {
    let colors = (0..300).map(|n| Rgba::new(n as u8, (n / 256 * 200) as u8, 9, if n < 4 { 128 } else { 255 }));
    let art = Art::of(vec![ArtFrame::new(Frame::true_color(Size::new(300, 1), colors.collect()))]);
    let loss = Loss::between(&art.frames, &[Swatches::made_for(&art).matched(&art.frames[0])]);
    assert!(loss.colors >= 45 && loss.alpha_pixels == 4, "{loss}");
    assert_eq!(PictureFormat::Gif.encode("", &art).unwrap().loss, loss);
}

#[test]
fn the_kept_pack_reads_and_a_wrong_or_cut_one_is_refused() {
    let [(name, lamp)] = &isoa::sprites(PACK).unwrap()[..] else { panic!("one animation") };
    assert_eq!((name.as_str(), lamp.frames.len(), lamp.animations[0].interval_ms), ("lamp", 2, 200));
    assert_eq!(lamp.frames[0].anchor, Some(Point::new(1, -3)));
    assert_eq!(lamp.frames[0].image().pixels(), [RED, BLUE.with_alpha(128)]);

    let refusal = |bytes: &[u8]| isoa::sprites(bytes).unwrap_err().to_string();
    assert!(refusal(&[b"ISOB", &PACK[4..]].concat()).contains("offset 0: not an .isoa pack"));
    assert!(refusal(&[b"ISOA\x02", &PACK[5..]].concat()).contains("version 2"));
    (0..PACK.len()).for_each(|length| assert!(refusal(&PACK[..length]).contains("truncated"), "{length}"));

    let read = PictureFormat::Isoa.decode(&isoa::encode([("a", &art())]).unwrap()).unwrap();
    assert_eq!((read.frames[2].rect, read.frames[2].anchor), (art().frames[2].rect, art().frames[2].anchor));
    assert_eq!(read.frames[2].image(), art().frames[2].image());
}

/// One pixel in one frame: red on a layer, under blue on a layer whose group is hidden.
fn aseprite_file() -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let layer =
        |flags, kind, depth| sized([words(&[0x2004, flags, kind, depth, 0, 0, 0, 255, 0, 1]), b"x".into()].concat());
    let cel = |layer, opacity, Rgba { r, g, b, a }| {
        sized([words(&[0x2005, layer, 0, 0]), vec![opacity], vec![0; 9], words(&[1, 1]), vec![r, g, b, a]].concat())
    };
    let tag = sized([words(&[0x2018, 1]), vec![0; 25], words(&[4]), b"walk".into()].concat());
    let chunks = [layer(1, 0, 0), layer(0, 1, 0), layer(1, 0, 1), cel(0, 128, RED), cel(2, 255, BLUE), tag];
    let frame = sized([words(&[0xf1fa, 6, 150, 0, 6, 0]), chunks.concat()].concat());
    let mut header = words(&[0xa5e0, 1, 1, 1, 32, 1]);
    header.resize(124, 0);
    sized([header, frame].concat())
}

#[test]
fn an_aseprite_file_is_flattened_with_its_tags() {
    let art = PictureFormat::Aseprite.decode(&aseprite_file()).unwrap().animation("Walk").unwrap();
    assert_eq!(art.frames[0].image().pixels(), [RED.with_alpha(128)]);
    assert_eq!(art.animations[0].interval_ms, 150);
}

#[test]
fn a_half_written_picture_is_an_error() {
    use PictureFormat::{Apng, Aseprite, Gif, Png};
    let written = [Png, Apng, Gif].map(|format| (format, format.encode("", &art()).unwrap().bytes));
    for (format, bytes) in written.into_iter().chain([(Aseprite, aseprite_file())]) {
        // The last few bytes only mark the end.
        for length in 0..bytes.len() - 20 {
            assert!(format.decode(&bytes[..length]).is_err(), "{format:?} cut to {length}");
        }
    }
}

#[test]
fn a_pack_with_too_many_frames_or_pixels_is_refused_before_any_frame_is_read() {
    for (side, count) in [(0, 70_000), (1024, 129)] {
        let size = format!(r#""length":{},"width":{side},"height":{side}"#, 4 * side * side);
        let rows = vec![format!(r#"{{"offset":0,{size},"anchorX":0,"anchorY":0}}"#); count].join(",");
        let manifest = format!(r#"{{"animations":[{{"name":"a","frames":[{rows}]}}]}}"#);
        let pack = [&PACK[..8], &(manifest.len() as u32).to_le_bytes(), manifest.as_bytes()].concat();
        assert!(isoa::sprites(&pack).unwrap_err().cause.contains("beyond the limit"), "{count}");
    }
}
