//! Makes and reads the files that tests need: sounds, pictures, zips and replays.

use std::io::{Cursor, Read, Write};
use std::path::Path;

/// A WAV file of one channel.
pub fn wav(rate: u32, samples: &[i16]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, format).unwrap();
    for sample in samples {
        writer.write_sample(*sample).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// A clear square, as a PNG file.
pub fn png(side: u32) -> Vec<u8> {
    engine::render::png(&tiny_skia::Pixmap::new(side, side).unwrap()).unwrap()
}

/// A PNG file of 2 by 2 pixels, in one colour.
pub fn plain_png(color: [u8; 3]) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = image::RgbImage::from_pixel(2, 2, image::Rgb(color));
    picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner()
}

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let files: Vec<_> = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    zipped_bytes("", &files)
}

/// Each path in the zip starts with `start`.
pub fn zipped_bytes(start: &str, files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        archive.start_file(format!("{start}{path}"), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// All that a folder holds, as a file manager would zip it. Each path starts with `start`.
pub fn zipped_folder(folder: &Path, start: &str) -> Vec<u8> {
    let mut files = Vec::new();
    let mut todo = vec![folder.to_owned()];
    while let Some(path) = todo.pop() {
        todo.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        if path.is_file() {
            let inside = path.strip_prefix(folder).unwrap().to_str().unwrap().replace('\\', "/");
            files.push((inside, std::fs::read(&path).unwrap()));
        }
    }
    zipped_bytes(start, &files)
}

/// The paths and the texts of the files in a zip. There are none if the bytes are something else.
pub fn unzipped(bytes: &[u8]) -> Vec<(String, String)> {
    let Ok(mut zip) = zip::ZipArchive::new(Cursor::new(bytes)) else { return Vec::new() };
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index(index).unwrap();
        let path = entry.name().unwrap().into_owned();
        files.push((path, std::io::read_to_string(entry).unwrap()));
    }
    files
}

/// The text of a replay.
pub fn unpacked(bytes: &[u8]) -> String {
    let mut text = String::new();
    flate2::read::MultiGzDecoder::new(bytes).read_to_string(&mut text).unwrap();
    text
}

/// The replay that has this text.
pub fn packed(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_ref()).unwrap();
    encoder.finish().unwrap()
}
