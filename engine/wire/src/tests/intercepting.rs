use std::time::Duration;

use lanthorn_core::clock::Clock;
use lanthorn_core::journal::{ConnId, Journal, Packet, Sender, Tampering};

use super::toy;
use crate::filter::Filter;
use crate::intercept::{Interceptor, Lag, Line, Rule, RuleAction, Silence};

const CONN: ConnId = ConnId(0);

fn intercept(rules: &[(&str, RuleAction)]) -> (Interceptor, Line) {
    let interceptor = Interceptor::new(Journal::new(Clock::stepped()), toy::protocol(), 1);
    let rule = |(text, action): &(&str, RuleAction)| Rule {
        filter: Filter::parse(text, &toy::protocol()).unwrap(),
        action: action.clone(),
    };
    interceptor.set_rules(rules.iter().map(rule).collect());
    let line = interceptor.open("server");
    (interceptor, line)
}

fn drain(line: &mut Line) -> Vec<Packet> {
    std::iter::from_fn(|| line.next(Some(Duration::ZERO)).ok()).collect()
}

fn recorded(interceptor: &Interceptor) -> Vec<Packet> {
    interceptor.journal().events().packets_from(0).map(|(.., packet)| packet.clone()).collect()
}

fn marked(packet: Packet, tampering: Tampering) -> Packet {
    Packet { tampering: Some(tampering), ..packet }
}

#[test]
fn the_first_rule_that_matches_drops_or_changes_and_injection_goes_past_it() {
    let change = |json: &str| RuleAction::Change(json.parse().unwrap());
    let (interceptor, mut line) = intercept(&[
        ("unit_id == 1", RuleAction::Drop),
        ("unit_id < 3", change(r#"{"unit_id":9}"#)),
        ("goal", change(r#"{"speed":1}"#)),
    ]);
    (1..=3).for_each(|unit| interceptor.pass(CONN, toy::walk(unit)));
    interceptor.inject(CONN, toy::walk(1)).unwrap();

    let arrived = [marked(toy::walk(9), Tampering::Changed), toy::walk(3), marked(toy::walk(1), Tampering::Injected)];
    assert_eq!(drain(&mut line), arrived);
    assert_eq!(recorded(&interceptor), [&[marked(toy::walk(1), Tampering::Dropped)], &arrived[..]].concat());
    assert_eq!(interceptor.rule_problem().unwrap().cause, "Order: the packet has no field `speed`");

    assert!(interceptor.inject(CONN, Packet::new(Sender::Client, 1, [0; 256])).is_err());
    line.close("done");
    assert_eq!(interceptor.inject(CONN, toy::ping()).unwrap_err().cause, "connection 0 is not open");
}

#[test]
fn a_held_password_is_shown_to_nobody_and_still_arrives() {
    let (interceptor, mut line) = intercept(&[("!heartbeat", RuleAction::Hold)]);
    [toy::hello(), toy::walk(1), toy::walk(2), toy::ping()]
        .into_iter()
        .for_each(|packet| interceptor.pass(CONN, packet));
    assert_eq!(line.next(None), Ok(toy::ping()));

    let held = interceptor.held();
    assert_eq!(&*held[0].packet.body, b"Ann\0\0");
    interceptor.release(held[0].id, Some(held[0].packet.clone()));
    interceptor.release(held[2].id, Some(toy::walk(7)));
    interceptor.discard(held[1].id);

    let changed = marked(toy::walk(7), Tampering::Changed);
    assert_eq!(drain(&mut line), [toy::hello(), changed.clone()]);
    assert_eq!(
        recorded(&interceptor),
        [toy::ping(), held[0].packet.clone(), changed, marked(toy::walk(1), Tampering::Dropped)]
    );
}

#[test]
fn lag_keeps_the_order_and_a_delay_does_not() {
    let (interceptor, mut line) = intercept(&[("unit_id == 0", RuleAction::Delay(Duration::from_secs(1)))]);
    interceptor.set_lag(Lag { latency: Duration::from_millis(100), jitter: Duration::from_millis(50) });
    (0..20).for_each(|unit| interceptor.pass(CONN, toy::walk(unit)));
    interceptor.set_lag(Lag::default());
    interceptor.pass(CONN, toy::ping());

    let clock = interceptor.journal().clock();
    clock.advance(Duration::from_millis(99));
    assert_eq!((line.next(None), recorded(&interceptor)), (Ok(toy::ping()), vec![toy::ping()]));
    clock.advance(Duration::from_millis(51));
    (1..20).for_each(|unit| assert_eq!(line.next(None), Ok(toy::walk(unit))));
    clock.advance(Duration::from_secs(1));
    assert_eq!(drain(&mut line), [toy::walk(0)]);
}

#[test]
fn a_cut_ends_the_line_after_what_the_client_has_sent() {
    let (interceptor, mut line) = intercept(&[("name == Hello", RuleAction::Hold)]);
    [toy::hello(), toy::walk(1), toy::ping()].into_iter().for_each(|packet| interceptor.pass(CONN, packet));
    interceptor.cut(CONN, "enough");
    assert_eq!([line.next(None), line.next(None)], [Ok(toy::ping()), Err(Silence::Ended("enough".into()))]);
}
