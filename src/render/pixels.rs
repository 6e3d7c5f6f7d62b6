//! Arithmetic on pixels, four at a time: red in the lowest byte, premultiplied.

use bytemuck::cast;
use wide::{u8x16, u16x8, u32x4};

use super::Color;

pub type Four = u32x4;

pub fn premultiplied(Color([r, g, b, a]): Color) -> Four {
    scaled(Four::splat(u32::from_le_bytes([r, g, b, 255])), Four::splat(a.into()))
}

#[inline(always)]
pub fn with_red_and_blue_swapped(pixels: Four) -> Four {
    let red_and_blue = pixels & Four::splat(0x00ff_00ff);
    (pixels ^ red_and_blue) | red_and_blue << 16_u32 | red_and_blue >> 16_u32
}

/// Red and blue, then green and alpha, each with room for a product.
#[inline(always)]
fn apart(pixels: Four) -> [u16x8; 2] {
    [cast::<_, u16x8>(pixels) & u16x8::splat(255), cast::<_, u16x8>(pixels) >> 8_u16]
}

/// To the nearest. Both ways give the same result, and the first is one instruction on x86 alone.
#[inline(always)]
fn divided_by_255(products: u16x8) -> u16x8 {
    let raised = products + u16x8::splat(128);
    if cfg!(target_arch = "x86_64") {
        raised.mul_keep_high(u16x8::splat(257))
    } else {
        (raised + (raised >> 8_u16)) >> 8_u16
    }
}

/// The reverse of `apart`, for channels that were multiplied by up to 255.
#[inline(always)]
fn together([low, high]: [u16x8; 2]) -> Four {
    cast(divided_by_255(low) | divided_by_255(high) << 8_u16)
}

#[inline(always)]
fn doubled(shares: Four) -> u16x8 {
    cast(shares | shares << 16_u32)
}

/// Each pixel times its share, out of 255.
#[inline(always)]
pub fn scaled(pixels: Four, shares: Four) -> Four {
    let ([low, high], shares) = (apart(pixels), doubled(shares));
    together([low * shares, high * shares])
}

#[inline(always)]
pub fn over(above: Four, below: Four) -> Four {
    above + erased(above, below)
}

#[inline(always)]
pub fn erased(above: Four, below: Four) -> Four {
    scaled(below, !above >> 24_u32)
}

#[inline(always)]
pub fn added(above: Four, below: Four) -> Four {
    cast(cast::<_, u8x16>(above).saturating_add(cast(below)))
}

/// Where `above` is see-through, it counts as white.
#[inline(always)]
pub fn multiplied(above: Four, below: Four) -> Four {
    tinted(below, over(above, Four::splat(u32::MAX)))
}

#[inline(always)]
pub fn between(from: Four, to: Four, shares: Four) -> Four {
    let from = apart(from);
    let to = apart(to);
    let shares = doubled(shares);
    let rest = u16x8::splat(255) - shares;
    together([from[0] * rest + to[0] * shares, from[1] * rest + to[1] * shares])
}

#[inline(always)]
pub fn tinted(pixels: Four, tint: Four) -> Four {
    let pixels = apart(pixels);
    let tint = apart(tint);
    together([pixels[0] * tint[0], pixels[1] * tint[1]])
}

#[cfg(test)]
mod tests {
    use super::{Four, scaled};

    #[test]
    fn scaling_rounds_each_channel_to_the_nearest() {
        for (value, share) in (0..256).flat_map(|value| (0..256).map(move |share| (value, share))) {
            let exact = Four::splat((value * share + 127) / 255 * 0x0101_0101);
            assert_eq!(scaled(Four::splat(value * 0x0101_0101), Four::splat(share)), exact);
        }
    }
}
