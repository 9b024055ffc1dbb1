//! The two encodings beside UTF-8. A library for all would add a third to the WebAssembly package.

/// Bytes 0x80 to 0x9F, in which Windows-1252 differs from Latin-1.
const WINDOWS_OWN: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8D}Ž\u{8F}\u{90}‘’“”•–—˜™š›œ\u{9D}žŸ";

pub(super) fn from_windows_1252(bytes: &[u8]) -> String {
    let own = |byte: u8| WINDOWS_OWN.chars().nth(byte.checked_sub(0x80)?.into());
    bytes.iter().map(|&byte| own(byte).unwrap_or(byte.into())).collect()
}

pub(super) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// The beginning of a character whose end has not arrived.
    pending: Vec<u8>,
}

impl Utf16 {
    pub fn new(unit: fn([u8; 2]) -> u16) -> Self {
        Self { unit, pending: Vec::new() }
    }

    pub fn decode(&mut self, bytes: &[u8]) -> String {
        self.pending.extend(bytes);
        let mut units: Vec<u16> =
            self.pending.as_chunks().0.iter().map(|&pair| (self.unit)(pair)).collect();
        units.pop_if(|last| (0xD800..0xDC00).contains(last));
        self.pending.drain(..2 * units.len());
        String::from_utf16_lossy(&units)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_is_as_the_encoding_standard_says() {
        let bytes: Vec<u8> = (0..=255).collect();
        assert_eq!(
            from_windows_1252(&bytes),
            encoding_rs::WINDOWS_1252.decode_without_bom_handling(&bytes).0
        );
    }

    #[test]
    fn utf_16_may_arrive_in_any_pieces() {
        let text = "A曹🚗é🚗";
        let bytes: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for size in 1..=bytes.len() {
            let mut decoder = Utf16::new(u16::from_be_bytes);
            assert_eq!(
                bytes.chunks(size).map(|piece| decoder.decode(piece)).collect::<String>(),
                text
            );
        }
    }
}
