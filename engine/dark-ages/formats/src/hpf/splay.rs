//! HPF's compression: a prefix code whose tree is semi-splayed after every symbol (Jones, 1988).
//!
//! The tree is one array of links. Inner node `n` owns links `2n` and `2n + 1`, and a link holds twice the number of
//! the node that it leads to, so a step down is one load. Splaying swaps every second link of the path, counting from
//! the leaf, with its parent's sibling. The path is known from the way down, so decoding needs no links upwards.

/// Links of this value or more lead to leaves.
const FIRST_LEAF: usize = 512;
/// The symbol after the last byte.
const END: usize = 256;
/// The links, and spare ones to make the length a power of two, which lets a mask stand in for bounds checks.
const LINKS: usize = 1024;

fn first_tree() -> [u16; LINKS] {
    std::array::from_fn(|link| 2 * (link as u16 + 1))
}

/// What follows the end symbol.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Leftover {
    /// The unused bits of the last byte, shifted down.
    bits: u8,
    bytes: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Error {
    NoEnd,
    TooLong { offset: usize },
}

/// At least 57 bits from bit `position` on, lowest first, with zeros past the end.
fn peek(stream: &[u8], position: usize) -> u64 {
    let rest = stream.get(position / 8..).unwrap_or_default();
    let word = rest.first_chunk().copied().unwrap_or_else(|| std::array::from_fn(|n| *rest.get(n).unwrap_or(&0)));
    u64::from_le_bytes(word) >> (position % 8)
}

pub(super) fn decode(stream: &[u8], max_bytes: usize) -> Result<(Vec<u8>, Leftover), Error> {
    /// The swaps made whatever the depth. A branch on the depth is mispredicted so often that idle swaps are cheaper.
    const SURE_SWAPS: usize = 3;
    const TOP: usize = 2 * SURE_SWAPS;
    const PEEKED: usize = 56;

    let mut tree = first_tree();
    // The path starts at `TOP`. Above it are spare links, for idle swaps to act on.
    let mut path: [u16; 512] = std::array::from_fn(|step| (FIRST_LEAF + 2 * step) as u16 % LINKS as u16);
    let mut out = Vec::with_capacity(max_bytes.min(stream.len() * 4));
    let mut position = 0;
    loop {
        if position >= stream.len() * 8 {
            return Err(Error::NoEnd);
        }
        if out.len() > max_bytes {
            return Err(Error::TooLong { offset: position / 8 });
        }
        let mut bits = peek(stream, position);
        let mut link = bits as usize & 1;
        let mut node = usize::from(tree[link]);

        // A leaf just under the root stays there, so a run of its bit is a run of its byte.
        if (FIRST_LEAF..FIRST_LEAF + 2 * END).contains(&node) {
            let run = ((bits ^ (bits & 1).wrapping_neg()).trailing_zeros() as usize).min(PEEKED);
            let length = out.len();
            out.extend_from_slice(&[(node / 2) as u8; PEEKED]);
            out.truncate(length + run);
            position += run;
            continue;
        }

        let mut last = TOP;
        path[last] = link as u16;
        while node < FIRST_LEAF {
            last += 1;
            bits >>= 1;
            if last - TOP >= PEEKED {
                bits = peek(stream, position + last - TOP);
            }
            link = node | (bits as usize & 1);
            path[last % path.len()] = link as u16;
            node = usize::from(tree[link % LINKS]);
        }
        position += last - TOP + 1;
        if node == FIRST_LEAF + 2 * END {
            break;
        }
        out.push((node / 2) as u8);

        let mut swap = |step: usize| {
            // The root's own link has no parent's sibling.
            let step = if step == TOP { TOP - 1 } else { step };
            let (low, high) = (path[step % path.len()], path[step.wrapping_sub(1) % path.len()] ^ 1);
            tree.swap(usize::from(low) % LINKS, usize::from(high) % LINKS);
        };
        (0..SURE_SWAPS).for_each(|n| swap(last - 2 * n));
        last -= 2 * SURE_SWAPS;
        while last > TOP {
            swap(last);
            last -= 2;
        }
    }
    let bytes = stream.get(position.div_ceil(8)..).ok_or(Error::NoEnd)?.to_vec();
    let bits = if position % 8 == 0 { 0 } else { stream[position / 8] >> (position % 8) };
    Ok((out, Leftover { bits, bytes }))
}

pub(super) fn encode(plain: &[u8], leftover: &Leftover) -> Vec<u8> {
    let mut tree = first_tree();
    // For each node but the root, the link that leads to it.
    let mut link_to: [usize; FIRST_LEAF + 1] = std::array::from_fn(|node| node.saturating_sub(1));
    let (mut out, mut position) = (Vec::new(), 0);
    let mut path_up = Vec::new();
    for symbol in plain.iter().map(|&byte| usize::from(byte)).chain([END]) {
        path_up.clear();
        let mut node = FIRST_LEAF / 2 + symbol;
        while node != 0 {
            path_up.push(link_to[node]);
            node = link_to[node] / 2;
        }
        out.resize((position + path_up.len()).div_ceil(8), 0);
        for link in path_up.iter().rev() {
            out[position / 8] |= (*link as u8 & 1) << (position % 8);
            position += 1;
        }
        for &[low, parent] in path_up.as_chunks().0 {
            tree.swap(low, parent ^ 1);
            for link in [low, parent ^ 1] {
                link_to[usize::from(tree[link]) / 2] = link;
            }
        }
    }
    if position % 8 != 0 {
        out[position / 8] |= leftover.bits << (position % 8);
    }
    out.extend(&leftover.bytes);
    out
}
