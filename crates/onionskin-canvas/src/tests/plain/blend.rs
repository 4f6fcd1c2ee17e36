//! Every operator but source-over, on one pixel.

use onionskin_raster::{Blend, Pixel};

use super::nearest_pixel;

pub fn over_255(product: u32) -> u8 {
    ((product + 127) / 255) as u8
}

pub fn blend(mode: Blend, source: Pixel, below: Pixel) -> Pixel {
    let (sa, da) = (u32::from(source[3]), u32::from(below[3]));
    std::array::from_fn(|i| {
        let (s, d) = (u32::from(source[i]), u32::from(below[i]));
        let porter_duff =
            |source_share: u32, below_share: u32| over_255(s * source_share + d * below_share);
        match mode {
            Blend::SourceIn => porter_duff(da, 0),
            Blend::SourceOut => porter_duff(255 - da, 0),
            Blend::SourceAtop => porter_duff(da, 255 - sa),
            Blend::DestinationOver => porter_duff(255 - da, 255),
            Blend::DestinationIn => porter_duff(0, sa),
            Blend::DestinationOut => porter_duff(0, 255 - sa),
            Blend::DestinationAtop => porter_duff(255 - da, sa),
            Blend::Lighter => source[i].saturating_add(below[i]),
            Blend::Copy => source[i],
            Blend::Clear => 0,
            Blend::Xor => porter_duff(255 - da, 255 - sa),
            Blend::Multiply => porter_duff(255 - da + d, 255 - sa),
            Blend::Overlay => blend(Blend::HardLight, below, source)[i],
            Blend::HardLight => {
                let mixed = if 2 * s <= sa {
                    2 * s * d
                } else {
                    sa * da - 2 * (sa - s) * (da - d)
                };
                over_255(mixed + s * (255 - da) + d * (255 - sa))
            }
            Blend::Screen => porter_duff(255, 255 - s),
            Blend::Darken => porter_duff(255, 255 - sa).min(porter_duff(255 - da, 255)),
            Blend::Lighten => porter_duff(255, 255 - sa).max(porter_duff(255 - da, 255)),
            _ => mix(mode, source.map(f32::from), below.map(f32::from))[i],
        }
    })
}

type Color = [f32; 3];

const TINY: f32 = 1e-12;

fn mix(mode: Blend, source: [f32; 4], below: [f32; 4]) -> Pixel {
    let [s, d] = [source, below].map(|pixel| [0, 1, 2].map(|i| pixel[i] / pixel[3].max(1.0)));
    let [red, green, blue] = match mode {
        Blend::Hue => set_luminosity(set_saturation(s, d), d),
        Blend::Saturation => set_luminosity(set_saturation(d, s), d),
        Blend::Color => set_luminosity(s, d),
        Blend::Luminosity => set_luminosity(d, s),
        _ => [0, 1, 2].map(|i| separable(mode, s[i], d[i])),
    };
    let [source_rest, below_rest] = [source, below].map(|pixel| (255.0 - pixel[3]) * (1.0 / 255.0));
    let (mixed, both) = (
        [red, green, blue, 1.0],
        source[3] * below[3] * (1.0 / 255.0),
    );
    nearest_pixel(std::array::from_fn(|i| {
        mixed[i] * both + (source[i] * below_rest + below[i] * source_rest)
    }))
}

fn separable(mode: Blend, s: f32, d: f32) -> f32 {
    match mode {
        Blend::ColorDodge => (d / (1.0 - s).max(TINY)).min(1.0),
        Blend::ColorBurn => 1.0 - ((1.0 - d) / s.max(TINY)).min(1.0),
        Blend::SoftLight if s <= 0.5 => d + (s * 2.0 - 1.0) * (d * (1.0 - d)),
        Blend::SoftLight if d <= 0.25 => {
            d + (s * 2.0 - 1.0) * (((d * 16.0 - 12.0) * d + 4.0) * d - d)
        }
        Blend::SoftLight => d + (s * 2.0 - 1.0) * (d.sqrt() - d),
        Blend::Difference => (s - d).abs(),
        Blend::Exclusion => s + d - s * d * 2.0,
        _ => unreachable!("{mode:?} is not separable"),
    }
}

fn extremes([red, green, blue]: Color) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn set_saturation(color: Color, like: Color) -> Color {
    let [(low, high), (like_low, like_high)] = [color, like].map(extremes);
    color.map(|channel| (channel - low) * ((like_high - like_low) / (high - low).max(TINY)))
}

fn set_luminosity(color: Color, like: Color) -> Color {
    let [own, wanted] =
        [color, like].map(|[red, green, blue]| red * 0.3 + green * 0.59 + blue * 0.11);
    let tint = color.map(|channel| channel - own);
    let (low, high) = extremes(tint);
    let kept = (wanted / (-low).max(TINY))
        .min((1.0 - wanted) / high.max(TINY))
        .clamp(0.0, 1.0);
    tint.map(|channel| channel * kept + wanted)
}
