//! What an image file says about its colours.

/// A statement that samples may be something other than sRGB.
#[cfg_attr(
    not(feature = "color-management"),
    expect(dead_code, reason = "only the conversion reads the fields")
)]
pub(super) enum ColorTag {
    /// An ICC profile.
    Icc(Vec<u8>),
    /// Code points of ITU-T H.273.
    Cicp { primaries: u8, transfer: u8 },
    /// The power that light was raised to, with x and y of white, red, green and blue if given.
    Gamma {
        gamma: f32,
        primaries: Option<[[f32; 2]; 4]>,
    },
}

#[cfg(not(feature = "color-management"))]
impl ColorTag {
    /// Refuses the picture, which would otherwise differ from that of a build with the feature.
    pub fn convert(&self, _: &mut image::RgbaImage) -> Result<(), crate::Error> {
        Err(super::needs_feature(
            "files with a colour profile",
            "color-management",
        ))
    }
}
