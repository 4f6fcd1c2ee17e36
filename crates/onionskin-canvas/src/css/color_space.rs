//! Conversion between the colour spaces of CSS Color 4, with that standard's constants.
//!
//! The colour crates switch to the platform's maths as soon as anything in a build enables their
//! `std` feature, so the conversions are written here on `libm`.

use libm::{atan2, cbrt, hypot, pow, sincos};

pub(super) type Channels = [f64; 3];
type Matrix3 = [Channels; 3];

/// A colour space. Each but `XyzD65` is defined on top of another, its `base`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u64)]
pub(super) enum Space {
    /// sRGB from 0 to 255, as `rgb()` writes it.
    Rgb,
    Hsl,
    Hwb,
    Lab,
    Lch,
    Oklab,
    Oklch,
    Srgb,
    SrgbLinear,
    DisplayP3,
    A98Rgb,
    ProphotoRgb,
    Rec2020,
    XyzD50,
    XyzD65,
}

use Space::*;

const SRGB_TO_XYZ: Matrix3 = [
    [506752.0 / 1228815.0, 87881.0 / 245763.0, 12673.0 / 70218.0],
    [87098.0 / 409605.0, 175762.0 / 245763.0, 12673.0 / 175545.0],
    [7918.0 / 409605.0, 87881.0 / 737289.0, 1001167.0 / 1053270.0],
];
const P3_TO_XYZ: Matrix3 = [
    [0.4865709486, 0.2656676932, 0.1982172852],
    [0.2289745641, 0.6917385218, 0.0792869141],
    [0.0, 0.0451133819, 1.0439443689],
];
const A98_TO_XYZ: Matrix3 = [
    [0.5766690429, 0.1855582379, 0.1882286462],
    [0.2973449753, 0.6273635663, 0.0752914585],
    [0.0270313614, 0.0706888525, 0.9913375368],
];
const PROPHOTO_TO_XYZ_D50: Matrix3 = [
    [0.7977666449, 0.1351812974, 0.0313477341],
    [0.2880748288, 0.7118352342, 0.0000899369],
    [0.0, 0.0, 0.8251046025],
];
const REC2020_TO_XYZ: Matrix3 = [
    [0.6369580483, 0.1446169036, 0.1688809752],
    [0.2627002120, 0.6779980715, 0.0593017165],
    [0.0, 0.0280726930, 1.0609850577],
];
const D50_TO_D65: Matrix3 = [
    [0.9554734215, -0.0230984549, 0.0632592432],
    [-0.0283697093, 1.0099953981, 0.0210414412],
    [0.0123140149, -0.0205076493, 1.3303659262],
];
const OKLAB_TO_LMS: Matrix3 = [
    [1.0, 0.3963377774, 0.2158037573],
    [1.0, -0.1055613458, -0.0638541728],
    [1.0, -0.0894841775, -1.2914855480],
];
const LMS_TO_XYZ: Matrix3 = [
    [1.2268798758, -0.5578149945, 0.2813910457],
    [-0.0405757452, 1.1122868033, -0.0717110581],
    [-0.0763729367, -0.4214933324, 1.5869240198],
];
const D50_WHITE: Channels = [0.3457 / 0.3585, 1.0, (1.0 - 0.3457 - 0.3585) / 0.3585];
const LAB_KAPPA: f64 = 24389.0 / 27.0;
const LAB_EPSILON: f64 = 216.0 / 24389.0;

/// A transfer curve: a line up to `knee`, then a power. Odd, so that it extends below zero.
#[derive(Clone, Copy)]
pub(crate) struct Curve {
    knee: f64,
    slope: f64,
    offset: f64,
    gamma: f64,
}

impl Curve {
    const LINEAR: Self = Self::new(f64::INFINITY, 1.0, 0.0, 1.0);
    pub const SRGB: Self = Self::new(0.04045, 12.92, 0.055, 2.4);
    const A98: Self = Self::new(0.0, 1.0, 0.0, 563.0 / 256.0);
    const PROPHOTO: Self = Self::new(1.0 / 32.0, 16.0, 0.0, 1.8);
    const REC2020: Self = Self::new(0.0812428583, 4.5, 0.0992968268, 1.0 / 0.45);

    const fn new(knee: f64, slope: f64, offset: f64, gamma: f64) -> Self {
        Self {
            knee,
            slope,
            offset,
            gamma,
        }
    }

    pub fn decode(self, x: f64) -> f64 {
        if x.abs() <= self.knee {
            return x / self.slope;
        }
        pow((x.abs() + self.offset) / (1.0 + self.offset), self.gamma).copysign(x)
    }

    pub fn encode(self, x: f64) -> f64 {
        if x.abs() <= self.knee / self.slope {
            return x * self.slope;
        }
        ((1.0 + self.offset) * pow(x.abs(), 1.0 / self.gamma) - self.offset).copysign(x)
    }
}

fn apply(matrix: &Matrix3, [x, y, z]: Channels) -> Channels {
    matrix.map(|[a, b, c]| a * x + b * y + c * z)
}

/// Undoes [`apply`], by Cramer's rule.
fn solve(matrix: &Matrix3, result: Channels) -> Channels {
    let determinant = |[[a, b, c], [d, e, f], [g, h, i]]: Matrix3| {
        a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g)
    };
    [0, 1, 2].map(|column| {
        let mut replaced = *matrix;
        for (row, value) in replaced.iter_mut().zip(result) {
            row[column] = value;
        }
        determinant(replaced) / determinant(*matrix)
    })
}

/// In `f32`, as in Chromium: round numbers often land on a tie between two bytes, and this breaks it alike.
fn hsl_to_srgb([hue, saturation, lightness]: Channels) -> Channels {
    let lightness = (lightness / 100.0) as f32;
    let reach = (saturation / 100.0) as f32 * lightness.min(1.0 - lightness);
    [0.0, 8.0, 4.0].map(|n: f32| {
        let k = (n + hue as f32 / 30.0).rem_euclid(12.0);
        f64::from(lightness - reach * (k - 3.0).min(9.0 - k).clamp(-1.0, 1.0))
    })
}

/// The hue of an sRGB colour, with its least and greatest channel.
fn hue_and_range([r, g, b]: Channels) -> Channels {
    let (least, most) = (r.min(g).min(b), r.max(g).max(b));
    let sixths = match most - least {
        ..1e-9 => 0.0,
        range if most == r => (g - b) / range,
        range if most == g => (b - r) / range + 2.0,
        range => (r - g) / range + 4.0,
    };
    [(sixths * 60.0).rem_euclid(360.0), least, most]
}

impl Space {
    /// Converts `channels` from this space to `target`.
    pub fn convert(self, channels: Channels, target: Self) -> Channels {
        if self == target {
            channels
        } else if self.depth() >= target.depth() {
            self.base().convert(self.lower(channels), target)
        } else {
            target.lift(self.convert(channels, target.base()))
        }
    }

    /// Which channel is a hue, if any.
    pub fn hue_channel(self) -> Option<usize> {
        match self {
            Hsl | Hwb => Some(0),
            Lch | Oklch => Some(2),
            _ => None,
        }
    }

    /// Whether the colour is a grey, whose hue means nothing.
    pub fn is_hueless(self, [_, second, third]: Channels) -> bool {
        match self {
            Hsl => second < 0.001,
            Hwb => second + third > 99.999,
            Lch => second < 0.0015,
            Oklch => second < 0.000_004,
            _ => false,
        }
    }

    fn base(self) -> Self {
        match self {
            Rgb | Hsl | Hwb => Srgb,
            Lch => Lab,
            Oklch => Oklab,
            Lab | ProphotoRgb => XyzD50,
            _ => XyzD65,
        }
    }

    fn depth(self) -> u8 {
        if self == XyzD65 {
            0
        } else {
            self.base().depth() + 1
        }
    }

    /// The curve and matrix that lead to the base, for a space that is no more than those.
    fn primaries(self) -> (Curve, &'static Matrix3) {
        match self {
            Srgb => (Curve::SRGB, &SRGB_TO_XYZ),
            SrgbLinear => (Curve::LINEAR, &SRGB_TO_XYZ),
            DisplayP3 => (Curve::SRGB, &P3_TO_XYZ),
            A98Rgb => (Curve::A98, &A98_TO_XYZ),
            ProphotoRgb => (Curve::PROPHOTO, &PROPHOTO_TO_XYZ_D50),
            Rec2020 => (Curve::REC2020, &REC2020_TO_XYZ),
            _ => (Curve::LINEAR, &D50_TO_D65),
        }
    }

    /// From this space to its base.
    fn lower(self, channels @ [a, b, c]: Channels) -> Channels {
        match self {
            Rgb => channels.map(|x| x / 255.0),
            Hsl => hsl_to_srgb(channels),
            Hwb if b + c >= 100.0 => [b / (b + c); 3],
            Hwb => hsl_to_srgb([a, 100.0, 50.0]).map(|x| (x * (100.0 - b - c) + b) / 100.0),
            Lch | Oklch => {
                let (sin, cos) = sincos(c.to_radians());
                [a, b * cos, b * sin]
            }
            Lab => {
                let y = (a + 16.0) / 116.0;
                let relative = [y + b / 500.0, y, y - c / 200.0].map(|f| match f * f * f {
                    cube if cube > LAB_EPSILON => cube,
                    _ => (116.0 * f - 16.0) / LAB_KAPPA,
                });
                [0, 1, 2].map(|i| relative[i] * D50_WHITE[i])
            }
            Oklab => apply(
                &LMS_TO_XYZ,
                apply(&OKLAB_TO_LMS, channels).map(|x| x * x * x),
            ),
            _ => {
                let (curve, matrix) = self.primaries();
                apply(matrix, channels.map(|x| curve.decode(x)))
            }
        }
    }

    /// From this space's base to it.
    fn lift(self, channels @ [a, b, c]: Channels) -> Channels {
        match self {
            Rgb => channels.map(|x| x * 255.0),
            Hsl => {
                let [hue, least, most] = hue_and_range(channels);
                let lightness = (least + most) / 2.0;
                let room = lightness.min(1.0 - lightness);
                let saturation = if room == 0.0 {
                    0.0
                } else {
                    (most - lightness) / room
                };
                [hue, saturation * 100.0, lightness * 100.0]
            }
            Hwb => {
                let [hue, least, most] = hue_and_range(channels);
                [hue, least * 100.0, (1.0 - most) * 100.0]
            }
            Lch | Oklch => [a, hypot(b, c), atan2(c, b).to_degrees().rem_euclid(360.0)],
            Lab => {
                let [x, y, z] = [0, 1, 2].map(|i| match channels[i] / D50_WHITE[i] {
                    relative if relative > LAB_EPSILON => cbrt(relative),
                    relative => (LAB_KAPPA * relative + 16.0) / 116.0,
                });
                [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
            }
            Oklab => solve(&OKLAB_TO_LMS, solve(&LMS_TO_XYZ, channels).map(cbrt)),
            _ => {
                let (curve, matrix) = self.primaries();
                solve(matrix, channels).map(|x| curve.encode(x))
            }
        }
    }
}
