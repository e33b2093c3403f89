//! The text files: what they mean, and that edits leave the other lines alone.

use lanthorn_core::color::Rgba;
use lanthorn_core::geometry::Rect;
use lanthorn_core::problem::{Place, Problem};

use crate::table::*;

pub(super) const PALETTES: &str = "; hats\n5 9 1\n007 2\n7 3 -2\n8 4";
pub(super) const DYES: &str = "2\n0\n1,2,3\n4,5,6\n18\n491,0,0\n7,8,9\n";
pub(super) const GROUND: &str = "/* [ water ] */\n[ set_attr : [ ATTR_gnd_paint : ( 1, 2, 3, 4 ), 20 ]\n\
    apply_to : 5 (7, 9 ) ]\n[ set_attr : [ ATTR_gnd_paint : (0,0,0,0), 1 ] apply_to : 8 ]";
pub(super) const PREFAB: &str = "<CONTROL>\n<NAME> \"Pane\"\n<TYPE> 0\n<RECT> 0 0 64 32\n<ENDCONTROL>\n\n\
    <CONTROL>\n<NAME> \"OK\"\n<TYPE> 7\n<RECT> 1 2 3 4\n<SOUND>\n12\n<IMAGE>\n\"a.spf\" 0\n\"a.spf\" 4\n<ENDCONTROL>\n";

/// The same text as a careless editor might leave it.
fn untidy(text: &str) -> Vec<u8> {
    let text = text.replace(' ', " \t").replace('\n', " \r\n").replace("CONTROL", "Control").replace("set_", "SET_");
    format!("\u{feff}{text}\u{1a}").into_bytes()
}

fn reads_like_a_clean_file<R: Row + std::fmt::Debug>(text: &str) {
    let table = Table::<R>::read(&untidy(text)).unwrap();
    assert_eq!(table.rows(), Table::<R>::read(text.as_bytes()).unwrap().rows());
    assert_eq!(table.warnings(), []);
    assert_eq!(table.write().unwrap(), untidy(text));
}

#[test]
fn untidy_files_read_like_clean_ones() {
    reads_like_a_clean_file::<PaletteRule>(PALETTES);
    reads_like_a_clean_file::<Dye>(DYES);
    reads_like_a_clean_file::<GroundRule>(GROUND);
    reads_like_a_clean_file::<Control>(PREFAB);
}

#[test]
fn later_and_narrower_palette_rules_win() -> Result<(), Problem> {
    let table = PaletteTable::read(PALETTES.as_bytes())?;
    assert_eq!([4, 5, 7, 8].map(|id| table.palette_for(id, Some(Sex::Male))), [0, 1, 2, 4]);
    assert_eq!(table.palette_for(7, Some(Sex::Female)), 3);
    Ok(())
}

#[test]
fn an_edit_touches_only_its_own_lines() -> Result<(), Problem> {
    let mut table = PaletteTable::read(PALETTES.as_bytes())?;
    table.remove(0);
    table.set(1, PaletteRule { ids: 1..=2, palette: 6, sex: None });
    table.push(PaletteRule { ids: 9..=9, palette: 1, sex: Some(Sex::Male) });
    assert_eq!(table.write()?, b"; hats\n007 2\n1 2 6\n8 4\n9 1 -1\n");
    Ok(())
}

#[test]
fn a_row_that_cannot_be_spelled_is_refused() {
    let table = TileAnimationTable::new([TileAnimation { tiles: vec![1, 2], interval_ms: 150 }]);
    assert!(table.write().unwrap_err().cause.starts_with("row 0"));
    let prefab = Prefab::new([Control { name: "🏮".into(), ..Control::default() }]);
    assert_eq!(prefab.write().unwrap_err().cause, "code page 949 has no `🏮`");
}

#[test]
fn errors_and_warnings_name_the_line() -> Result<(), Problem> {
    let problem = PaletteTable::read(b"1 2\n1 2000000000 3\n").unwrap_err();
    assert_eq!(problem.to_string(), "line 2: 2000000000 is beyond the limit of 999999");
    assert_eq!(CycleTable::read(b"1 2 3\n\n1 300 3\n")?.warnings()[0].place, Some(Place::Line(3)));
    assert_eq!(CycleTable::read(b"some prose").unwrap_err().place, Some(Place::Line(1)));
    let problem = Prefab::read(PREFAB.replace("1 2 3 4", "1 2 3").as_bytes()).unwrap_err();
    assert_eq!(problem.place, Some(Place::Line(10)));
    Ok(())
}

#[test]
fn dyes_wrap_their_channels_and_keep_the_header_on_top() -> Result<(), Problem> {
    let mut table = DyeTable::read(DYES.as_bytes())?;
    let mut colors = [Rgba::BLACK; 256];
    table.dye(18).unwrap().apply(&mut colors);
    assert_eq!(colors[97..101], [Rgba::BLACK, Rgba::rgb(235, 0, 0), Rgba::rgb(7, 8, 9), Rgba::BLACK]);
    table.insert(0, Dye { id: 3, colors: vec![Rgba::WHITE; 2] });
    assert!(table.write()?.starts_with(b"2\n3\n255,255,255\n255,255,255\n0\n"));
    Ok(())
}

#[test]
fn ground_rules_add_up() -> Result<(), Problem> {
    let table = GroundTable::new(GroundTable::read(GROUND.as_bytes())?.rows().to_vec());
    let table = GroundTable::read(&table.write()?)?;
    let wet = GroundAttributes { color: Rgba::new(1, 2, 3, 4), paint_height: 20, deep_water: true, shore: false };
    assert_eq!([table.attributes(6), table.attributes(8)], [None, Some(wet)]);
    Ok(())
}

#[test]
fn a_moved_control_keeps_its_unknown_tags_and_its_list_of_images() -> Result<(), Problem> {
    let mut prefab = Prefab::read(PREFAB.as_bytes())?;
    let moved = Control { rect: Rect::new(5, 6, 7, 8), name: "확인".into(), ..prefab.control("ok").unwrap().clone() };
    assert_eq!((moved.images.len(), &moved.other_lines[..]), (2, &["<SOUND>".to_owned(), "12".to_owned()][..]));
    prefab.set(1, moved.clone());
    let written = prefab.write()?;
    assert_eq!(written[..60], PREFAB.as_bytes()[..60]);
    assert_eq!(Prefab::read(&written)?.rows()[1], moved);
    Ok(())
}

#[test]
fn blank_effects_keep_their_numbers_and_the_count_follows_edits() -> Result<(), Problem> {
    let mut table = EffectTable::read(b"3\n0 1 \n\n2")?;
    assert_eq!(Vec::from_iter(table.rows().iter().map(|row| row.frames.len())), [2, 0, 1]);
    table.push(EffectSequence { frames: vec![4, 5] });
    assert_eq!(table.write()?, b"4\n0 1 \n\n2\n4 5\n");
    assert_eq!(EffectTable::new([EffectSequence::default()]).write()?, b"1\r\n\r\n");
    Ok(())
}

#[test]
fn blank_lines_after_the_last_effect_are_no_effects() -> Result<(), Problem> {
    let mut table = EffectTable::read(b"2\n0 1\n\n \n\n")?;
    assert_eq!((table.rows().len(), table.write()?), (2, b"2\n0 1\n\n \n\n".into()));
    table.push(EffectSequence { frames: vec![4] });
    assert_eq!(EffectTable::read(&table.write()?)?.rows()[2].frames, [4]);
    Ok(())
}

#[test]
fn a_table_or_prefab_that_was_saved_as_utf_16_is_refused_for_that() {
    for (name, text) in [("_nlogin.txt", PREFAB), ("palh.tbl", PALETTES)] {
        let bytes = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
        assert!(crate::any::AnyFile::read(name, &bytes).unwrap_err().cause.contains("UTF-16"), "{name}");
    }
}

#[test]
fn a_table_or_prefab_whose_lines_end_in_cr_alone_is_refused_for_that() {
    for (name, text) in [("_nlogin.txt", PREFAB), ("palh.tbl", PALETTES)] {
        let text = text.replace("\r\n", "\n").replace('\n', "\r");
        assert!(crate::any::AnyFile::read(name, text.as_bytes()).unwrap_err().cause.contains("CR alone"), "{name}");
    }
}
