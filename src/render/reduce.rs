//! Smaller copies of a picture, for when it is drawn small.
//!
//! A back end reads only the four pixels nearest to each place. In a picture shrunk much, that skips most of them,
//! and fine detail turns into bands. So both back ends are given a copy of about the size that is wanted, in which every
//! pixel has counted.

use std::collections::HashMap;
use std::rc::Rc;

use tiny_skia::{IntSize, Pixmap};
use wide::f32x4;

use super::{Area, Picture, Sprite};

/// From one size of copy to the next: four of these make a half.
const STEP: f32 = 0.840_896_4;
/// The copies of a picture may take this many times what it takes. All those of one zoom fit.
const MOST_TIMES: usize = 3;
/// In bytes, for the keeping of one copy.
const OVERHEAD: usize = 200;

/// By the part that was copied, and the size of the copy.
#[derive(Debug, Default)]
pub struct Copies {
    pictures: HashMap<([u16; 4], [u16; 2]), Rc<Picture>>,
    bytes: usize,
}

/// The smallest length of a copy that is not under `wanted`.
fn length_for(whole: u16, wanted: f32) -> u16 {
    let mut length = f32::from(whole);
    while length * STEP >= wanted.max(1.0) {
        length *= STEP;
    }
    length.ceil() as u16
}

/// How much a pixel counts at a distance: Mitchell and Netravali's cubic, which is sharp and leaves no pattern.
fn weight(distance: f32) -> f32 {
    match distance.abs() {
        near @ ..1.0 => (21.0 * near - 36.0) * near * near + 16.0,
        far @ ..2.0 => ((36.0 - 7.0 * far) * far - 60.0) * far + 32.0,
        _ => 0.0,
    }
}

/// For each pixel of a shorter line, the first pixel of the longer one that counts, and the share of each from there.
fn shares(from: usize, to: usize) -> Vec<(usize, Vec<f32>)> {
    if from == to {
        return (0..to).map(|index| (index, vec![1.0])).collect();
    }
    let pace = from as f32 / to as f32;
    let of_pixel = |index: usize| {
        let middle = (index as f32 + 0.5) * pace;
        let first = (middle - 2.0 * pace + 0.5).max(0.0) as usize;
        let end = ((middle + 2.0 * pace + 0.5) as usize).min(from);
        let weights = (first..end).map(|place| weight((place as f32 + 0.5 - middle) / pace));
        let total: f32 = weights.clone().sum();
        (first, weights.map(|weight| weight / total).collect())
    };
    (0..to).map(of_pixel).collect()
}

fn reduced(picture: &Pixmap, source: [u16; 4], [width, height]: [u16; 2]) -> Option<Pixmap> {
    let [left, top, source_width, source_height] = source.map(usize::from);
    let across = shares(source_width, width.into());
    let mut bytes = Vec::with_capacity(4 * usize::from(width) * usize::from(height));
    // One row of the copy, still as wide as the source.
    let mut sums = vec![0.0; 4 * source_width];
    for (first, shares) in shares(source_height, height.into()) {
        sums.fill(0.0);
        for (row, share) in (top + first..).zip(shares) {
            let channels = &picture.data()[4 * (row * picture.width() as usize + left)..];
            sums.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += f32::from(*channel) * share);
        }
        for (first, shares) in &across {
            let pixels = sums.as_chunks::<4>().0[*first..].iter().zip(shares);
            let sum =
                pixels.fold(f32x4::splat(0.5), |sum, (pixel, share)| sum + f32x4::from(*pixel) * *share);
            // The cubic overshoots, and no channel may be over the opacity.
            let pixel = sum.to_array().map(|channel| channel as u8);
            bytes.extend(pixel.map(|channel| channel.min(pixel[3])));
        }
    }
    Pixmap::from_vec(bytes, IntSize::from_wh(width.into(), height.into())?)
}

impl Copies {
    fn get(&mut self, picture: &Picture, source: [u16; 4], size: [u16; 2]) -> Option<Rc<Picture>> {
        if let Some(known) = self.pictures.get(&(source, size)) {
            return Some(known.clone());
        }
        if self.bytes > MOST_TIMES * picture.bytes_decoded() + 100 * OVERHEAD {
            *self = Copies::default();
        }
        let copy = Rc::new(picture.derive(reduced(&picture.pixels(), source, size)?));
        self.bytes += OVERHEAD + copy.bytes_decoded();
        self.pictures.insert((source, size), copy.clone());
        Some(copy)
    }
}

impl Sprite {
    /// Whether it is shrunk enough to be drawn from a smaller copy of its picture. `area` is in pixels.
    #[inline(always)]
    pub fn needs_reducing(&self, area: Area) -> bool {
        let [.., width, height] = self.source;
        !self.crisp && (area.width < STEP * f32::from(width) || area.height < STEP * f32::from(height))
    }

    /// The same from such a copy, if it needs one.
    #[inline]
    pub fn reduced(&self, area: Area) -> Option<Sprite> {
        if !self.needs_reducing(area) {
            return None;
        }
        let [.., width, height] = self.source;
        let size = [length_for(width, area.width), length_for(height, area.height)];
        let picture = self.picture.copies().get(&self.picture, self.source, size)?;
        Some(Sprite { picture, source: [0, 0, size[0], size[1]], ..*self })
    }
}
