use std::io::Write as _;
use std::net::{Shutdown, TcpListener, TcpStream};
use std::time::Instant;

use lanthorn_core::clock::Clock;
use lanthorn_core::game::Status;
use lanthorn_core::journal::{Packet, Sender};
use lanthorn_wire::Protocol as _;

use super::*;

/// Why a link ends whose server does no more than `serve`, and how many packets that has cost.
fn ending(patience: Duration, serve: impl FnOnce(&mut TcpStream)) -> (String, usize) {
    let (listener, journal) = (TcpListener::bind("127.0.0.1:0").unwrap(), Journal::new(Clock::stepped()));
    let (port, account, password) = (listener.local_addr().unwrap().port(), "ann".into(), "sesame".into());
    let link = connect(journal.clone(), LinkOptions { port, account, password, patience, ..LinkOptions::default() });
    let (mut stream, started) = (listener.accept().unwrap().0, Instant::now());
    serve(&mut stream);
    loop {
        match link.status() {
            Status::Closed(problem) => return (problem.cause, journal.events().packet_count()),
            status => assert!(started.elapsed() < Duration::from_secs(60), "{status:?}"),
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_server_that_stalls_floods_or_drops_mid_packet_costs_a_message() {
    let (mut frame, long) = (Vec::new(), Duration::from_secs(60));
    OpenDaoc.codec(0).write(&Packet::new(Sender::Server, 0xFF, [1, 2, 3, 4]), &mut frame).unwrap();

    let (stalled, _) = ending(Duration::from_millis(50), |_| {});
    assert!(stalled.starts_with("the server does not answer"), "{stalled}");

    let (dropped, _) = ending(long, |stream| {
        stream.write_all(&frame[..frame.len() - 1]).unwrap();
        stream.shutdown(Shutdown::Write).unwrap();
    });
    assert!(dropped.starts_with("the server closed the connection in the middle of a packet"), "{dropped}");

    let (flooded, packets) = ending(long, |stream| _ = stream.write_all(&frame.repeat(110_000)));
    assert!(flooded.starts_with("the server floods the connection") && packets < 101_000, "{flooded}: {packets}");
}
