//! The speed of Huffman decoding, on the server's packets in the corpus's capture. `docs/speed.md` has the figure.

#[path = "../../../tests/figure.rs"]
mod figure;

use std::error::Error;
use std::hint::black_box;
use std::path::PathBuf;

use cpu_time::ThreadTime;
use lanthorn_core::journal::Sender;
use lanthorn_wire::Protocol;
use lanthorn_wire::capture::{self, Secrets};
use ultima::protocol::{Dialect, huffman};

const ROUNDS: usize = 41;
const PASSES_A_ROUND: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let Some(corpus) = std::env::var_os("LANTHORN_CORPUS").map(PathBuf::from) else {
        println!("skipped: set LANTHORN_CORPUS");
        return Ok(());
    };
    let play = capture::open(&corpus.join("ultima/captures/playthrough.pcap"), &Dialect::RunUo, Secrets::Remove)?;
    let (mut codec, mut stream) = (Dialect::RunUo.codec(0), Vec::new());
    let from_server = play.events.packets_from(0).filter(|(.., packet)| packet.sender == Sender::Server);
    // A codec whose first packet is not the login server's compresses them all.
    for (.., packet) in from_server.skip_while(|(_, event, _)| event.conn.0 == 0) {
        codec.write(packet, &mut stream)?;
    }

    let mut rates = (0..ROUNDS).map(|_| megabytes_a_second(&stream)).collect::<Result<Vec<_>, _>>()?;
    rates.sort_by(f64::total_cmp);
    let (median, best) = (rates[ROUNDS / 2], rates[ROUNDS - 1]);
    figure::at_least(format!("Huffman decoding (best round {best:.0})"), median, 200.0, "MB/s");
    Ok(())
}

fn megabytes_a_second(stream: &[u8]) -> Result<f64, String> {
    let (started, mut packet, mut output) = (ThreadTime::now(), Vec::new(), 0);
    for _ in 0..PASSES_A_ROUND {
        let mut rest = black_box(stream);
        while !rest.is_empty() {
            rest = &rest[huffman::decompress(rest, &mut packet).map_err(|why| format!("{why:?}"))?..];
            output += black_box(&packet).len();
        }
    }
    Ok(output as f64 / 1e6 / started.elapsed().as_secs_f64())
}
