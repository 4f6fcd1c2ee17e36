//! What canvases paint with in this crate's own tests: the real engine, or the plain executor.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};

use onionskin_raster::{
    self as raster, Area, DrawList, Figures, Fingerprint, Level, Mask, Pixels, Remembering, Shape,
};
use tiny_skia::Pixmap;

use super::plain;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settings {
    pub plain: bool,
    pub level: Level,
    pub threads: Option<NonZero<usize>>,
    pub remembering: Remembering,
}

thread_local! {
    /// Those of the canvases that this thread makes.
    pub(super) static SETTINGS: Cell<Settings> = Cell::new(Settings::fast(Level::default(), 0, Remembering::WhenItPays));
    /// How many figures its canvases have had resolved.
    pub(super) static RESOLVED: Cell<usize> = const { Cell::new(0) };
}

impl Settings {
    pub fn plain() -> Self {
        Self {
            plain: true,
            ..Self::fast(Level::available()[0], 1, Remembering::Never)
        }
    }

    pub fn fast(level: Level, threads: usize, remembering: Remembering) -> Self {
        Self {
            plain: false,
            level,
            threads: NonZero::new(threads),
            remembering,
        }
    }
}

pub(crate) struct Engine {
    pub settings: Settings,
    fast: raster::Engine,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new(SETTINGS.get())
    }
}

impl Engine {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            fast: raster::Engine::default(),
        }
    }

    pub fn run(&mut self, list: &DrawList, figures: &dyn Figures, pixels: &mut Pixels) {
        let counted = Counted(figures, AtomicUsize::new(0));
        match self.fast() {
            Some(engine) => engine.run(list, &counted, pixels),
            None => {
                let all = pixels.bitmap().area();
                plain::run(list, Some(figures), pixels.write(all), all);
            }
        }
        RESOLVED.set(RESOLVED.get() + counted.1.into_inner());
    }

    pub fn render(&mut self, list: &DrawList, area: Area) -> Option<Pixmap> {
        if let Some(engine) = self.fast() {
            return engine.render(list, area);
        }
        let mut pixmap = Pixmap::new(area.width() as u32, area.height() as u32)?;
        plain::run(list, None, &mut pixmap, area);
        Some(pixmap)
    }

    pub fn coverage(&mut self, list: &DrawList, shape: (Area, Shape)) -> Mask {
        match self.fast() {
            Some(engine) => engine.coverage(list, shape),
            None => plain::coverage(list, shape),
        }
    }

    fn fast(&mut self) -> Option<&mut raster::Engine> {
        let Settings {
            plain,
            level,
            threads,
            remembering,
        } = self.settings;
        self.fast.settings = raster::Settings {
            level,
            threads,
            remembering,
        };
        (!plain).then_some(&mut self.fast)
    }
}

struct Counted<'a>(&'a dyn Figures, AtomicUsize);

impl Figures for Counted<'_> {
    fn fingerprint(&self, figure: u32) -> Fingerprint {
        self.0.fingerprint(figure)
    }

    fn resolve(&self, figures: &[u32], list: &mut DrawList, ends: &mut Vec<usize>) {
        self.1.fetch_add(figures.len(), Ordering::Relaxed);
        self.0.resolve(figures, list, ends);
    }
}
