//! From TCP segments, which may be reordered, split, repeated or missing, to the two streams of each connection.

use std::collections::{BTreeMap, HashMap};
use std::net::SocketAddr;
use std::ops::Range;

use super::segments::Segment;

/// How far data may lie from a SYN that comes after it in the file, and still be of that connection.
const REORDERING: u32 = 1 << 16;

/// One TCP connection. Segments are named by their position among all of the file's.
#[derive(Debug)]
pub(super) struct Connection {
    pub(super) ends: [End; 2],
    /// The end that connected, if that was captured.
    pub(super) caller: Option<usize>,
    pub(super) first: usize,
    /// The first segment that closes it, and the end that sent that.
    pub(super) closing: Option<(usize, usize)>,
}

/// What one end of a connection sent.
#[derive(Debug)]
pub(super) struct End {
    pub(super) address: SocketAddr,
    /// The sequence number of its first byte, if its SYN was captured.
    origin: Option<u32>,
    /// Its segments that have data.
    segments: Vec<usize>,
}

/// A stretch of a stream in which no byte is missing.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) bytes: Vec<u8>,
    /// How many bytes are missing before it. Nobody knows for the first run of a stream whose start was not captured.
    pub(super) missing_before: Option<u64>,
}

/// A run grows, because a segment has come that continues it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) segment: usize,
    pub(super) run: usize,
    /// The run's length now.
    pub(super) length: usize,
    /// The sequence number after the last byte.
    sequence: u32,
    /// How much of the other stream the sender had when it sent that byte.
    acknowledges: Option<u32>,
}

/// The bytes that one end sent, and when they became readable.
#[derive(Debug, Default)]
pub(super) struct Stream {
    pub(super) runs: Vec<Run>,
    arrivals: Vec<Arrival>,
}

/// The connections in `segments`, in order of opening.
pub(super) fn connections(segments: &[Segment]) -> Vec<Connection> {
    let (mut all, mut latest) = (Vec::<Connection>::new(), HashMap::<_, usize>::new());
    for (index, segment) in segments.iter().enumerate() {
        let addresses = [segment.from.min(segment.to), segment.from.max(segment.to)];
        let end = usize::from(segment.from == addresses[1]);
        let known =
            latest.get(&addresses).copied().filter(|&known| !all[known].ends[end].is_reused_by(segment, segments));
        let number = known.unwrap_or_else(|| {
            let ends = addresses.map(|address| End { address, origin: None, segments: Vec::new() });
            all.push(Connection { ends, caller: None, first: index, closing: None });
            latest.insert(addresses, all.len() - 1);
            all.len() - 1
        });
        let connection = &mut all[number];
        if segment.opens {
            connection.ends[end].origin = Some(segment.sequence.wrapping_add(1));
            connection.caller = Some(if segment.acknowledges.is_none() { end } else { 1 - end });
        }
        if !segment.payload.is_empty() {
            connection.ends[end].segments.push(index);
        }
        connection.closing = connection.closing.or(segment.closes.then_some((index, end)));
    }
    all
}

impl End {
    /// Whether `segment` opens another connection between the same ports.
    fn is_reused_by(&self, segment: &Segment, segments: &[Segment]) -> bool {
        let origin = segment.sequence.wrapping_add(1);
        segment.opens
            && match (self.origin, self.segments.first()) {
                (Some(known), _) => known != origin,
                (None, Some(&first)) => segments[first].sequence.wrapping_sub(origin) > REORDERING,
                (None, None) => false,
            }
    }

    pub(super) fn stream(&self, segments: &[Segment]) -> Stream {
        let pieces = self.pieces(segments);
        let spans = covered(pieces.iter().map(|piece| piece.span.clone()).collect());
        let mut stream = Stream::default();
        let mut end_before = self.origin.map(|_| 0);
        for span in &spans {
            let missing_before = end_before.replace(span.end).map(|end| span.start.abs_diff(end));
            stream.runs.push(Run { bytes: Vec::new(), missing_before });
        }
        // Pieces that have come before those in front of them, for each run.
        let mut early = vec![BTreeMap::<(i64, usize), &Piece>::new(); spans.len()];
        for piece in &pieces {
            let run = spans.partition_point(|span| span.end < piece.span.end);
            let bytes = &mut stream.runs[run].bytes;
            early[run].insert((piece.span.start, piece.segment), piece);
            while let Some(next) =
                early[run].first_entry().filter(|next| next.key().0 <= spans[run].start + bytes.len() as i64)
            {
                let next = next.remove();
                let Segment { payload, sequence, acknowledges, opens, .. } = &segments[next.segment];
                let Ok(fresh @ 1..) = usize::try_from(next.span.end - spans[run].start - bytes.len() as i64) else {
                    continue;
                };
                bytes.extend(&payload[payload.len() - fresh..]);
                let sequence = sequence.wrapping_add(payload.len() as u32 + u32::from(*opens));
                stream.arrivals.push(Arrival {
                    segment: piece.segment,
                    run,
                    length: bytes.len(),
                    sequence,
                    acknowledges: *acknowledges,
                });
            }
        }
        stream.arrivals.sort_by_key(|arrival| arrival.run);
        stream
    }

    /// Where each segment lies in the stream. Sequence numbers wrap, so each is counted from the one before.
    fn pieces(&self, segments: &[Segment]) -> Vec<Piece> {
        let mut previous = self.origin.map(|origin| (origin, 0));
        let floor = if self.origin.is_some() { 0 } else { i64::MIN };
        let piece = |&index: &usize| {
            let Segment { sequence, opens, payload, .. } = &segments[index];
            let sequence = sequence.wrapping_add((*opens).into());
            let start = previous.map_or(0, |(before, offset)| offset + i64::from(sequence.wrapping_sub(before) as i32));
            previous = Some((sequence, start));
            Piece { segment: index, span: start.max(floor)..start + payload.len() as i64 }
        };
        self.segments.iter().map(piece).filter(|piece| !piece.span.is_empty()).collect()
    }
}

struct Piece {
    segment: usize,
    span: Range<i64>,
}

/// The stretches that `spans` cover, in order.
fn covered(mut spans: Vec<Range<i64>>) -> Vec<Range<i64>> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, merged| {
        let touches = next.start <= merged.end;
        merged.end = if touches { merged.end.max(next.end) } else { merged.end };
        touches
    });
    spans
}

/// The arrivals of both streams, each with its end: in the order of the file, except that no answer comes before
/// what it acknowledges.
pub(super) fn interleave(streams: &[Stream; 2]) -> Vec<(usize, Arrival)> {
    let mut queues = streams.each_ref().map(|stream| &stream.arrivals[..]);
    let is_answer =
        |a: &Arrival, b: &Arrival| a.acknowledges.is_some_and(|had| had.wrapping_sub(b.sequence) < REORDERING);
    let (mut order, mut latest) = (Vec::new(), 0);
    loop {
        let end = match queues.map(<[_]>::first) {
            [None, None] => return order,
            [Some(a), Some(b)] if is_answer(a, b) != is_answer(b, a) => usize::from(is_answer(a, b)),
            [Some(a), Some(b)] => usize::from(b.segment < a.segment),
            [first, _] => usize::from(first.is_none()),
        };
        let earliest = queues.iter().filter_map(|queue| queue.first()).map(|arrival| arrival.segment).min();
        latest = latest.max(earliest.unwrap_or(latest));
        order.extend(queues[end].split_off_first().map(|arrival| (end, Arrival { segment: latest, ..*arrival })));
    }
}
