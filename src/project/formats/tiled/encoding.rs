//! The numbers of a layer's tiles, however they are written: as a list, as CSV, or in base64, compressed or not.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use serde_json::Value;

use super::node::Node;
use crate::explain::{Result, unless_it_panics};

/// Stops one byte past `length`, so that a small file cannot fill the memory.
fn inflate(bytes: &[u8], compression: &str, length: usize) -> Option<Vec<u8>> {
    let decoder: Box<dyn Read> = match compression {
        "zlib" => Box::new(ZlibDecoder::new(bytes)),
        "gzip" => Box::new(GzDecoder::new(bytes)),
        "zstd" => Box::new(StreamingDecoder::new(bytes).ok()?),
        _ => Box::new(bytes),
    };
    let mut inflated = Vec::new();
    decoder.take(length as u64 + 1).read_to_end(&mut inflated).ok()?;
    Some(inflated)
}

fn from_base64(text: &str, compression: &str, count: usize) -> Option<Vec<u32>> {
    let bytes = BASE64_STANDARD.decode(text.split_ascii_whitespace().collect::<String>()).ok()?;
    let inflated = unless_it_panics(|| inflate(&bytes, compression, 4 * count))??;
    let (numbers, rest) = inflated.as_chunks();
    rest.is_empty().then(|| numbers.iter().map(|bytes| u32::from_le_bytes(*bytes)).collect())
}

fn from_csv(text: &str, count: usize) -> Option<Vec<u32>> {
    let numbers = text.trim().split_terminator(',');
    numbers.take(count + 1).map(|number| number.trim_ascii().parse().ok()).collect()
}

/// `holder` is the layer, or one of its chunks. `None` unless it has exactly `count` numbers.
pub fn numbers(layer: Node, holder: Node, count: usize) -> Result<Option<Vec<u32>>> {
    let encoding = layer.choice("encoding", &["csv", "base64"])?;
    let compression = layer.choice("compression", &["none", "zlib", "gzip", "zstd"])?;
    let numbers = match holder.get("data").0 {
        Value::Array(items) => items.iter().map(|item| u32::try_from(item.as_u64()?).ok()).collect(),
        Value::String(text) if encoding == "base64" => from_base64(text, compression, count),
        Value::String(text) => from_csv(text, count),
        _ => None,
    };
    Ok(numbers.filter(|numbers: &Vec<u32>| numbers.len() == count))
}
