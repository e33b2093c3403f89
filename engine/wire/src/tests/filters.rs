use lanthorn_core::journal::{Events, Packet, Sender, Tampering};

use super::toy;
use crate::filter::{self, Filter};

fn events() -> Events {
    let injected = Packet { tampering: Some(Tampering::Injected), ..toy::walk(13) };
    let cut = Packet::new(Sender::Server, 3, [12, 0]);
    toy::session(0, [toy::hello(), toy::ping(), toy::walk(12), injected, toy::trade(), cut]).collect()
}

fn select(text: &str) -> Vec<usize> {
    Filter::parse(text, &toy::protocol()).unwrap().select(&events(), 0..usize::MAX).collect()
}

#[test]
fn filters_pick_what_they_say() {
    let cases: &[(&str, &[usize])] = &[
        ("", &[0, 1, 2, 3, 4, 5]),
        (r#"name == "Order" && unit_id == 12 || text ~ "NOW""#, &[2, 4, 5]),
        (r#"name == order and (unit_id == 0x0C or text ~ "now") and not problem"#, &[2, 4]),
        (r#"fields.name == "Ann""#, &[0]),
        (r#"fields.name == "Gold""#, &[]),
        (r#"wares.name ~ "CAFÉ" && price < 5"#, &[4]),
        ("any_text ~ 'gold' || any_text == Ann", &[0, 4]),
        ("x == -2 && unit_id != 12", &[3]),
        ("verb in [Trade, 9]", &[4]),
        ("unit_id & 0x100", &[4]),
        ("urgent", &[4]),
        ("urgent == false", &[2, 3]),
        ("goal", &[2, 3]),
        ("dir == client && !heartbeat", &[0]),
        ("injected || status == truncated", &[3, 5]),
        (r#"body ~ "FE 05" && index > 2 && time_ms <= 4 && conn == 0 && opcode == 3 && length == 7"#, &[3]),
    ];
    for (text, expected) in cases {
        assert_eq!(select(text), *expected, "{text}");
    }
}

#[test]
fn errors_point_at_the_place() {
    let cases = [
        ("unti_id == 1", "unti_id", "no packet has a field `unti_id` (did you mean `unit_id`?)"),
        ("name == Ordr", "Ordr", "`name` is never `Ordr` (did you mean `Order`?)"),
        ("verb == Fly", "Fly", "`verb` is never `Fly`"),
        ("price ~ 'é'", "'é'", "`price` is a number, and `~` looks in text and bytes"),
        ("goal == 1", "1", "`goal` has fields; compare one of those"),
        ("price = 1", "=", "compare with `==`"),
        ("price == 1 urgent", "urgent", "expected `&&`, `||` or the end"),
        ("(price == 1 ", "", "expected `)`"),
        ("text ~ \"open", "\"open", "this text has no closing quote"),
        ("price > 99999999999999999999", "99999999999999999999", "`99999999999999999999` is not a whole number"),
        (&"(".repeat(10_000), "(", "this is nested too deeply"),
    ];
    for (text, place, cause) in cases {
        let error = Filter::parse(text, &toy::protocol()).unwrap_err();
        assert_eq!((&text[error.range], &*error.cause), (place, cause));
    }
    let error = Filter::parse("text ~ 'é' && nope", &toy::protocol()).unwrap_err();
    assert!(error.pointing_into("text ~ 'é' && nope").ends_with("\n  text ~ 'é' && nope\n                ^^^^"));
}

#[test]
fn the_term_for_any_field_picks_its_own_packet() {
    let protocol = toy::protocol();
    for (index, _, packet) in events().packets_from(0) {
        for field in protocol.schemas().decode(packet).all_fields() {
            let term = filter::term_for(field);
            assert!(select(&term).contains(&index), "{term}");
        }
    }
}

#[test]
fn completion_offers_subjects_and_values_and_survives_any_cursor() {
    let protocol = toy::protocol();
    let completed = |text: &str| {
        let completions = filter::complete(text, text.len(), protocol.schemas());
        let kept = &text[..completions.range.start];
        completions.suggestions.iter().map(|suggestion| format!("{kept}{}", suggestion.text)).collect::<Vec<_>>()
    };
    assert_eq!(completed("urgent && pri"), ["urgent && wares.price"]);
    assert_eq!(completed("name == \"or"), ["name == \"Order\""]);
    assert_eq!(completed("verb in [Walk, "), ["verb in [Walk, Trade", "verb in [Walk, Walk"]);
    assert_eq!(completed("nam"), ["name", "fields.name", "wares.name"]);

    let text = "!(wares.name ~ \"é\\\" 한\" || -x >= 0x) && [=";
    for cut in (0..=text.len()).filter(|cut| text.is_char_boundary(*cut)) {
        assert!(Filter::parse(&text[cut..], &protocol).is_err() || cut == text.len());
        let ranges = (0..=cut + 1).map(|cursor| filter::complete(&text[..cut], cursor, protocol.schemas()).range);
        ranges.for_each(|range| assert!(text[..cut].get(range).is_some()));
    }
}
