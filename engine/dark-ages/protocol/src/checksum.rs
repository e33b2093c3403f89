//! The two checksums of the protocol.

const CRC16_TABLE: [u16; 256] = {
    let mut table = [0; 256];
    let mut index = 0;
    while index < 256 {
        let (mut entry, mut bit) = ((index as u16) << 8, 0);
        while bit < 8 {
            entry = entry << 1 ^ if entry & 0x8000 == 0 { 0 } else { 0x1021 };
            bit += 1;
        }
        table[index] = entry;
        index += 1;
    }
    table
};

/// The checksum of maps, dialog answers and logins.
///
/// It has XMODEM's polynomial, but each byte enters after the table look-up, so no library's CRC gives the same.
pub fn crc16(bytes: &[u8]) -> u16 {
    bytes.iter().fold(0, |crc, &byte| CRC16_TABLE[usize::from(crc >> 8)] ^ crc << 8 ^ u16::from(byte))
}

/// The checksum of metafiles, the notice and the server table, which covers their inflated bytes.
pub fn crc32(bytes: &[u8]) -> u32 {
    crc32fast::hash(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_check_values_are_the_known_ones() {
        assert_eq!((crc16(b"123456789"), crc32(b"123456789")), (0xBEEF, 0xCBF4_3926));
    }
}
