//! Where frames begin and end: `AA`, a big-endian length, the opcode, and data.

use lanthorn_core::journal::Sender;

use crate::Dialect;
use crate::cipher::{Mode, signature};

pub(crate) const START: u8 = 0xAA;
/// The start byte and the length.
pub(crate) const HEADER: usize = 3;
const LONGEST: usize = HEADER + u16::MAX as usize;

/// How many frames in a row make it unlikely that they are chance.
const CONVINCING_RUN: usize = 3;
/// How many frames are looked at to tell who sent a stream.
const SAMPLE: usize = 32;

/// The opcode and data of the frame that `stream` begins with, if all of it is there.
#[inline]
pub(crate) fn content(stream: &[u8]) -> Option<&[u8]> {
    let (&[START, high, low], rest) = stream.split_first_chunk()? else { return None };
    rest.get(..usize::from(u16::from_be_bytes([high, low]))).filter(|content| !content.is_empty())
}

/// The contents of the frames that follow one another from the start of `stream`.
fn run(mut stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let content = content(stream)?;
        stream = &stream[HEADER + content.len()..];
        Some(content)
    })
}

/// The offset of the first frame that others follow, or whose run ends exactly where the stream does.
pub(crate) fn find(stream: &[u8]) -> Option<usize> {
    memchr::memchr_iter(START, &stream[..stream.len().min(LONGEST)]).find(|&start| {
        let (count, end) = (run(&stream[start..]).take(CONVINCING_RUN))
            .fold((0, start), |(count, end), content| (count + 1, end + HEADER + content.len()));
        count == CONVINCING_RUN || end == stream.len()
    })
}

/// Whether a frame's content ends in a client's signature.
pub(crate) fn is_signed(content: &[u8]) -> bool {
    content
        .split_last_chunk::<7>()
        .is_some_and(|(signed, trailer)| signature(signed) == trailer[..4])
}

/// How many of the first frames in `stream` only `sender` would have sent.
pub(crate) fn likeness(sender: Sender, stream: &[u8], dialect: Dialect) -> usize {
    let score = |start: usize| {
        let is_theirs = |content: &&[u8]| {
            let schema = dialect.schemas().get(sender, content[0]);
            match (Mode::of(sender, content[0]), sender) {
                (Mode::Plain, _) => {
                    schema.is_some_and(|schema| schema.decode(&content[1..]).is_usable())
                }
                (_, Sender::Client) => is_signed(content),
                (_, Sender::Server) => {
                    schema.is_some() && content.len() >= 5 && !is_signed(content)
                }
            }
        };
        run(&stream[start..]).take(SAMPLE).filter(is_theirs).count()
    };
    score(0).max(find(stream).map_or(0, score))
}
