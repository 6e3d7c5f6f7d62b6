//! Writes frames as an animated GIF.

use std::io::Write;

use super::{Frame, paint};

/// In pixels.
const LONGEST_SIDE: f32 = 640.0;
/// One step in three is kept, which is 5 hundredths of a second: GIF has no unit for a sixtieth.
const STEPS: u64 = 3;
const DELAY: u16 = 5;
/// How long the last picture stays before it starts again.
const REST: u16 = 100;

pub struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    size: (u16, u16),
    steps: u64,
    /// Its frames, and how long it has lasted so far.
    shown: Option<([Frame; 2], u16)>,
}

impl<W: Write> Film<W> {
    /// It has the proportions of the first frame.
    pub fn new(output: W, first: &Frame) -> Result<Film<W>, gif::EncodingError> {
        let scale = (LONGEST_SIDE / first.area().width.max(first.area().height)).min(1.0);
        let size = ((first.area().width * scale).ceil() as u16, (first.area().height * scale).ceil() as u16);
        let mut encoder = gif::Encoder::new(output, size.0, size.1, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Film { encoder, size, steps: 0, shown: None })
    }

    /// To be called at each step, with the game's frame and what lies over it.
    pub fn add(&mut self, layers: impl FnOnce() -> [Frame; 2]) -> Result<(), gif::EncodingError> {
        self.steps += 1;
        if self.steps % STEPS == 1 { self.show(layers(), DELAY) } else { Ok(()) }
    }

    fn show(&mut self, layers: [Frame; 2], delay: u16) -> Result<(), gif::EncodingError> {
        match &mut self.shown {
            Some((shown, lasted)) if *shown == layers => *lasted = lasted.saturating_add(delay),
            _ => {
                self.write()?;
                self.shown = Some((layers, delay));
            }
        }
        Ok(())
    }

    fn write(&mut self) -> Result<(), gif::EncodingError> {
        let Some(([game, over], delay)) = self.shown.take() else { return Ok(()) };
        let Some(mut pixels) = paint(&[&game, &over], self.size.0.into(), self.size.1.into()) else {
            return Ok(());
        };
        self.encoder.write_frame(&gif::Frame {
            delay,
            ..gif::Frame::from_rgba_speed(self.size.0, self.size.1, pixels.data_mut(), 20)
        })
    }

    pub fn finish(mut self, last: [Frame; 2]) -> Result<W, gif::EncodingError> {
        self.show(last, REST)?;
        self.write()?;
        self.encoder.into_inner()
    }
}
