//! The compression of metafiles, the notice and the server table.

use std::io::Read;

use flate2::Compression;
use flate2::read::{DeflateDecoder, ZlibDecoder, ZlibEncoder};
use lanthorn_core::problem::Problem;

/// More than any real file inflates to. A packet's 64 KB could otherwise ask for a thousand times that.
const LIMIT: u64 = 16 << 20;

/// Bytes that were compressed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Inflated {
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Says so where the stream's own checksum was wrong, as it is in Hybrasyl's server table.
    pub warning: Option<Problem>,
}

/// Compresses `bytes`.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    read_all(ZlibEncoder::new(bytes, Compression::default()), u64::MAX).expect("compressing from memory cannot fail")
}

/// Decompresses `stream`, even if its Adler-32 is wrong.
pub fn inflate(stream: &[u8]) -> Result<Inflated, Problem> {
    if let Ok(bytes) = read_all(ZlibDecoder::new(stream), LIMIT) {
        return Ok(Inflated { bytes, warning: None });
    }
    let bytes = read_all(DeflateDecoder::new(stream.get(2..).unwrap_or_default()), LIMIT)?;
    Ok(Inflated { bytes, warning: Some(Problem::warning("the zlib stream's header or Adler-32 is wrong")) })
}

fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    match source.take(limit).read_to_end(&mut bytes) {
        Ok(length) if (length as u64) < limit => Ok(bytes),
        Ok(_) => Err(Problem::error(format!("the zlib stream inflates to more than {} MB", limit >> 20))),
        Err(cause) => Err(Problem::error(format!("the zlib stream is damaged: {cause}"))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_adler_is_a_warning_and_a_damaged_or_huge_stream_an_error() {
        let mut stream = deflate(b"Mileth");
        assert_eq!(inflate(&stream), Ok(Inflated { bytes: b"Mileth".to_vec(), warning: None }));

        let length = stream.len();
        stream[length - 4..].copy_from_slice(&[0, 0, 0, 1]);
        let inflated = inflate(&stream).unwrap();
        assert_eq!((&inflated.bytes[..], inflated.warning.is_some()), (&b"Mileth"[..], true));

        assert!(inflate(&stream[..4]).is_err());
        assert!(inflate(&deflate(&vec![0; LIMIT as usize])).unwrap_err().cause.contains("16 MB"));
    }
}
