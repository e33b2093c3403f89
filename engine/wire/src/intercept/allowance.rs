//! How fast one end of a connection may send. Beyond that it would fill the memory, and then the disk.

use std::time::Duration;

use lanthorn_core::clock::Time;
use lanthorn_core::journal::Packet;

const PACKETS_A_SECOND: u32 = 10_000;
const MEBIBYTES_A_SECOND: u32 = 4;
/// How far ahead of those rates it may get.
const BURST: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Allowance {
    /// When all that has come would have, at those rates.
    paid_until: Time,
}

impl Allowance {
    /// Counts `packet`. It fails, in words for the user, once the sender floods.
    pub(super) fn spend(&mut self, packet: &Packet, now: Time) -> Result<(), String> {
        let by_size = Duration::from_secs(packet.body.len() as u64) / (MEBIBYTES_A_SECOND << 20);
        self.paid_until = self.paid_until.max(now) + by_size.max(Duration::from_secs(1) / PACKETS_A_SECOND);
        if self.paid_until.since(now) <= BURST {
            return Ok(());
        }
        Err(format!(
            "the {} floods the connection, with over {PACKETS_A_SECOND} packets or {MEBIBYTES_A_SECOND} MiB a second",
            packet.sender
        ))
    }
}

#[cfg(test)]
mod tests {
    use lanthorn_core::journal::Sender;

    use super::*;

    /// How many packets of `length` bytes pass, one every `gap_micros`.
    fn passing(length: usize, gap_micros: u64) -> usize {
        let (mut allowance, packet) = (Allowance::default(), Packet::new(Sender::Server, 1, vec![0; length]));
        (0..1_000_000).take_while(|it| allowance.spend(&packet, Time::from_micros(it * gap_micros)).is_ok()).count()
    }

    #[test]
    fn a_burst_is_bounded_in_packets_and_in_bytes_and_the_steady_rate_is_not() {
        assert_eq!([passing(1, 0), passing(1 << 16, 0), passing(1, 100)], [100_000, 640, 1_000_000]);
    }
}
