//! Plays a [`Script`] on any peer's surfaces.

use onionskin::tiny_skia::Pixmap;

use super::steps::{Draw, Script, Step};

/// A rasterizer that has been set up for one game.
pub trait Contender {
    /// Makes the next frame and leaves its pixels in memory. `None` if it cannot draw it.
    fn play(&mut self, frame: usize) -> Option<()>;

    /// A copy of the frame that was made last, as premultiplied RGBA.
    fn picture(&mut self, frame: usize) -> Vec<u8>;
}

/// A peer's canvas or image.
pub trait Surface: Sized {
    fn image(picture: &Pixmap) -> Option<Self>;

    /// A transparent canvas, which may be held to AVX2.
    fn canvas(size: [u32; 2], avx2: bool) -> Option<Self>;

    /// `None` if the peer cannot do it.
    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()>;

    fn flush(&mut self) {}

    /// A copy of the pixels, as premultiplied RGBA.
    fn pixels(&mut self) -> Vec<u8>;
}

struct Scripted<'a, S> {
    script: &'a Script,
    surfaces: Vec<Option<S>>,
    avx2: bool,
}

/// Sets a peer up for a script, and says whether to keep it to AVX2.
pub type Start = for<'a> fn(&'a Script, bool) -> Box<dyn Contender + 'a>;

pub fn start<S: Surface + 'static>(script: &Script, avx2: bool) -> Box<dyn Contender + '_> {
    let surfaces = script
        .surfaces
        .iter()
        .map(|picture| S::image(picture.as_ref()?));
    Box::new(Scripted {
        script,
        surfaces: surfaces.collect(),
        avx2,
    })
}

impl<S: Surface> Contender for Scripted<'_, S> {
    fn play(&mut self, frame: usize) -> Option<()> {
        let surfaces = &mut self.surfaces;
        for step in &self.script.frames[frame].0 {
            match *step {
                Step::Blank(at, size) => surfaces[at] = Some(S::canvas(size, self.avx2)?),
                Step::Drop(at) => surfaces[at] = None,
                Step::Flush(at) => surfaces[at].as_mut()?.flush(),
                Step::Draw(at, ref draw) => match draw.source() {
                    Some(source) => {
                        let [canvas, source] = surfaces.get_disjoint_mut([at, source]).ok()?;
                        canvas.as_mut()?.draw(draw, source.as_ref())?;
                    }
                    None => surfaces[at].as_mut()?.draw(draw, None)?,
                },
            }
        }
        Some(())
    }

    fn picture(&mut self, frame: usize) -> Vec<u8> {
        self.surfaces[self.script.frames[frame].1]
            .as_mut()
            .map_or(Vec::new(), S::pixels)
    }
}
