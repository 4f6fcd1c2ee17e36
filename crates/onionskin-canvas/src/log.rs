//! The draw log: each drawing call in words, with its place in the program and on the canvas.

use std::fmt;
use std::sync::Arc;

use onionskin_raster::{Area, Blend, Clip, Engine, Paint};

use crate::CallSite;
use crate::figure::Recording;

/// One drawing call, recorded after [`Context::start_log`](crate::Context::start_log).
#[derive(Clone)]
pub struct LoggedCall {
    /// Where the call was made.
    pub site: CallSite,
    /// The call, its arguments and the state that mattered to it.
    pub text: String,
    /// The pixels that it may have changed.
    pub area: Area,
    draws: Arc<Recording>,
}

impl LoggedCall {
    pub(crate) fn new(site: CallSite, text: String, draws: Recording) -> Self {
        Self {
            site,
            text,
            area: draws.list.bounds(),
            draws: Arc::new(draws),
        }
    }

    /// What the call did to each pixel of [`area`](Self::area), row by row: 0 if it left the pixel
    /// alone, 255 if it hid what was there, and something between otherwise.
    pub fn footprint(&self) -> Vec<u8> {
        let (mut list, clip) = (self.draws.resolved(), Clip::new(self.area));
        // This shows where the call acted, whatever its operator did there.
        for mut draw in std::mem::take(&mut list.draws) {
            match std::mem::replace(&mut draw.blend, Blend::SourceOver) {
                Blend::SourceOver => {}
                Blend::Clear => (draw.paint, draw.alpha) = (Paint::Solid([255; 4]), 255),
                blend if blend.erases() => (draw.paint, draw.alpha) = (Paint::Solid([128; 4]), 255),
                _ => draw.alpha = draw.alpha.min(254),
            }
            list.push(draw, &clip);
        }
        let picture = Engine::default().render(&list, self.area);
        picture.map_or_else(Vec::new, |picture| {
            picture.pixels().iter().map(|pixel| pixel.alpha()).collect()
        })
    }
}

impl fmt::Debug for LoggedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} within {:?}", self.area)
    }
}

impl fmt::Display for LoggedCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.site, self.text)
    }
}
