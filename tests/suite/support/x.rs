//! An X server with no screen, and its pictures. The benchmarks use it too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use image::RgbImage;

pub struct Server {
    process: Child,
    pub display: String,
}

impl Server {
    /// `screen` is such as `800x600`.
    pub fn start(screen: &str) -> Server {
        let mut process = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                &format!("{screen}x24"),
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut number = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Server { process, display: format!(":{}", number.trim()) }
    }

    pub fn stop(&mut self) {
        if self.process.try_wait().is_ok_and(|status| status.is_some()) {
            return;
        }
        // Asked politely, Xvfb removes its socket.
        let asked = Command::new("kill").arg(self.process.id().to_string()).status();
        let _ = asked.map(drop).or_else(|_| self.process.kill());
        let _ = self.process.wait();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

/// Reads what `xwd` wrote.
pub fn from_xwd(dump: &[u8]) -> RgbImage {
    let Some(header) = dump.get(..100) else { return RgbImage::new(0, 0) };
    let field = |index: usize| u32::from_be_bytes(header[4 * index..][..4].try_into().unwrap());
    let (pixels, depth, stride) = (&dump[(field(0) + 12 * field(19)) as usize..], field(11) / 8, field(12));
    RgbImage::from_fn(field(4), field(5), |x, y| {
        let pixel = &pixels[(y * stride + x * depth) as usize..];
        image::Rgb([pixel[2], pixel[1], pixel[0]])
    })
}
