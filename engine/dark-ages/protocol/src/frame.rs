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
    content.split_last_chunk::<7>().is_some_and(|(signed, trailer)| signature(signed) == trailer[..4])
}

/// How many of the first frames in `stream` only `sender` would have sent.
pub(crate) fn likeness(sender: Sender, stream: &[u8], dialect: Dialect) -> usize {
    let fits = |opcode, body: &[u8]| {
        let decoded = dialect.schemas().get(sender, opcode).map(|schema| schema.decode(body));
        decoded.is_some_and(|decoded| decoded.is_usable() && decoded.unread().len() <= 2)
    };
    let score = |start: usize| {
        let mut expected = None;
        let is_theirs = |content: &&[u8]| match (Mode::of(sender, content[0]), sender, content.get(1)) {
            (Mode::Plain, ..) => fits(content[0], &content[1..]),
            (_, Sender::Client, _) => is_signed(content),
            // Nothing vouches for a server's frame but its place in the sequence, or its being all that there is.
            (_, Sender::Server, Some(&sequence)) => {
                let follows = expected.replace(sequence.wrapping_add(1)) == Some(sequence);
                (follows || HEADER + content.len() == stream.len()) && !is_signed(content)
            }
            (_, Sender::Server, None) => false,
        };
        run(&stream[start..]).take(SAMPLE).filter(is_theirs).count()
    };
    score(0).max(find(stream).map_or(0, score))
}
