//! Text in a protocol's encoding, both ways without loss.

use std::borrow::Cow;

use encoding_rs::{DecoderResult, EncoderResult, Encoding};

/// A byte that is not valid text becomes this private-use character plus its value, and is written back as it was.
const STRAY_BYTES: u32 = 0xF700;

/// Reads `bytes` as text. A byte that is not valid in `encoding` becomes a character from U+F700 to U+F7FF.
#[inline]
pub fn decode<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) if text.is_ascii() => Cow::Borrowed(text),
        _ => Cow::Owned(decode_foreign(encoding, bytes)),
    }
}

fn decode_foreign(encoding: &'static Encoding, bytes: &[u8]) -> String {
    let mut decoder = encoding.new_decoder_without_bom_handling();
    let (mut text, mut at) = (String::new(), 0);
    loop {
        text.reserve(3 * (bytes.len() - at) + 4);
        let (result, read) = decoder.decode_to_string_without_replacement(&bytes[at..], &mut text, true);
        at += read;
        match result {
            DecoderResult::InputEmpty => return text,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(length, after) => {
                let end = at - usize::from(after);
                let strays = &bytes[end - usize::from(length)..end];
                text.extend(strays.iter().filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))));
            }
        }
    }
}

/// Writes `text` in `encoding`. Characters that it lacks become `?`, and the first of them is returned too.
pub fn encode(encoding: &'static Encoding, text: &str) -> (Vec<u8>, Option<char>) {
    let mut encoder = encoding.new_encoder();
    let (mut bytes, mut rest, mut lacking) = (Vec::new(), text, None);
    loop {
        bytes.reserve(2 * rest.len() + 8);
        let (result, read) = encoder.encode_from_utf8_to_vec_without_replacement(rest, &mut bytes, true);
        rest = &rest[read..];
        match result {
            EncoderResult::InputEmpty => return (bytes, lacking),
            EncoderResult::OutputFull => {}
            EncoderResult::Unmappable(character) => {
                let stray = u8::try_from(u32::from(character).wrapping_sub(STRAY_BYTES));
                bytes.push(stray.unwrap_or(b'?'));
                lacking = lacking.or(stray.is_err().then_some(character));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::EUC_KR;

    use super::*;

    #[test]
    fn any_two_bytes_survive_being_read_as_text() {
        for pair in (0..=u16::MAX).step_by(7).map(u16::to_be_bytes) {
            assert_eq!(encode(EUC_KR, &decode(EUC_KR, &pair)), (pair.to_vec(), None));
        }
    }

    #[test]
    fn a_character_that_the_encoding_lacks_is_named() {
        assert_eq!(encode(EUC_KR, "똠🙂"), (vec![0x8c, 0x63, b'?'], Some('🙂')));
    }
}
