//! The one decoder that every text file goes through.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Reads UTF-8, UTF-16 with a byte order mark, or else Windows-1252. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = if Encoding::utf8_valid_up_to(bytes) == bytes.len() { UTF_8 } else { WINDOWS_1252 };
    // A byte order mark overrides the guess, and is dropped.
    let (text, _, _) = encoding.decode(bytes);
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.into_owned() }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_way_of_saving_a_text_reads_the_same() {
        let utf16 =
            |to: fn(u16) -> [u8; 2]| "\u{feff}é€\r\nb".encode_utf16().flat_map(to).collect::<Vec<_>>();
        for bytes in [
            "é€\nb".as_bytes(),
            "\u{feff}é€\r\nb".as_bytes(),
            b"\xe9\x80\rb",
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
        ] {
            assert_eq!(decode(bytes), "é€\nb");
        }
    }
}
