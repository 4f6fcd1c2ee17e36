//! Conversion of tagged pictures to sRGB.
//!
//! `moxcms` reads the profile and supplies the curves and the matrix. Its own pixel loops round
//! differently on each instruction set, so its tables are applied here in integers.

use std::sync::LazyLock;

use image::RgbaImage;
use moxcms::{
    Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, DataColorSpace, MatrixCoefficients,
    ToneReprCurve, XyY,
};

use super::ColorTag;
use crate::Error;

/// Full intensity in linear light, and 1 in the matrix.
const ONE: i64 = 1 << 16;

/// The sRGB byte for each level of linear light.
static ENCODE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let curve = ColorProfile::new_srgb()
        .red_trc
        .and_then(|curve| curve.make_gamma_evaluator().ok());
    let curve = curve.expect("sRGB has a curve");
    (0..=ONE)
        .map(|light| (curve.evaluate_value(light as f32 / ONE as f32) * 255.0).round() as u8)
        .collect()
});

impl ColorTag {
    /// Converts `pixels` to sRGB. As in a browser, a tag that makes no sense is ignored.
    pub fn convert(&self, pixels: &mut RgbaImage) -> Result<(), Error> {
        let Some((decode, matrix)) = self.profile().as_ref().and_then(tables) else {
            return Ok(());
        };
        let encode = &ENCODE[..];
        for pixel in pixels.pixels_mut() {
            let light = [0, 1, 2].map(|channel| decode[channel][usize::from(pixel[channel])]);
            for (sample, [r, g, b]) in pixel.0.iter_mut().zip(matrix) {
                let mixed = (r * light[0] + g * light[1] + b * light[2] + ONE / 2) / ONE;
                *sample = encode[mixed.clamp(0, ONE) as usize];
            }
        }
        Ok(())
    }

    /// The tag as three curves and three primaries.
    fn profile(&self) -> Option<ColorProfile> {
        let with_curve = |curve: ToneReprCurve| {
            let mut profile = ColorProfile::new_srgb();
            (profile.red_trc, profile.green_trc, profile.blue_trc) =
                (Some(curve.clone()), Some(curve.clone()), Some(curve));
            profile
        };
        match *self {
            Self::Icc(ref bytes) => match ColorProfile::new_from_slice(bytes).ok()? {
                grey if grey.color_space == DataColorSpace::Gray => grey.gray_trc.map(with_curve),
                profile => Some(profile).filter(ColorProfile::is_matrix_shaper),
            },
            Self::Cicp {
                primaries,
                transfer,
            } => Some(ColorProfile::new_from_cicp(CicpProfile {
                color_primaries: primaries.try_into().ok()?,
                transfer_characteristics: transfer.try_into().ok()?,
                matrix_coefficients: MatrixCoefficients::Identity,
                full_range: true,
            })),
            Self::Gamma { gamma, primaries } => {
                let mut profile = with_curve(ToneReprCurve::Parametric(vec![1.0 / gamma]));
                if let Some([white, red, green, blue]) =
                    primaries.map(|all| all.map(|[x, y]| Chromaticity::new(x, y)))
                {
                    let white = XyY::new(white.x.into(), white.y.into(), 1.0);
                    profile.update_rgb_colorimetry(white, ColorPrimaries { red, green, blue });
                }
                Some(profile)
            }
        }
    }
}

/// Each channel's linear light for each byte, and the matrix that takes it to sRGB's primaries.
type Tables = ([[i64; 256]; 3], [[i64; 3]; 3]);

fn tables(profile: &ColorProfile) -> Option<Tables> {
    let fixed = |value: f64| (value * ONE as f64).round() as i64;
    let decode = |curve: &Option<ToneReprCurve>| {
        let curve = curve.as_ref()?.make_linear_evaluator().ok()?;
        Some(std::array::from_fn(|byte| {
            fixed(curve.evaluate_value(byte as f32 / 255.0).into()).clamp(0, ONE)
        }))
    };
    let matrix = profile.transform_matrix(&ColorProfile::new_srgb()).v;
    matrix
        .as_flattened()
        .iter()
        .all(|entry| entry.abs() < 1000.0)
        .then_some(())?;
    let curves = [
        decode(&profile.red_trc)?,
        decode(&profile.green_trc)?,
        decode(&profile.blue_trc)?,
    ];
    Some((curves, matrix.map(|row| row.map(fixed))))
}
