//! Writes a small site to a temporary folder, runs a page, and keeps what came of it.

use std::fs;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use onionskin::Settings;
use onionskin::run::{Monitor, Problem, play};
use onionskin::tiny_skia::Pixmap;
use onionskin_page::Page;
use tempfile::TempDir;

/// Opens a page with a canvas and its context on line 1, so that a script after it starts on line 2.
const OPENING: &str = "<!DOCTYPE html><canvas width=4 height=4></canvas><script>const canvas = document.querySelector('canvas'), ctx = canvas.getContext('2d'); ctx.fillRect(0, 0, 1, 1);\n";

pub struct Site(TempDir);

impl Site {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }

    pub fn page(&self, html: &str) -> Page {
        Page::new(self.write("game/index.html", html))
    }

    pub fn script(&self, source: &str) -> Page {
        self.page(&format!("{OPENING}{source}</script>"))
    }
}

#[derive(Debug, Default)]
pub struct Run {
    pub console: Vec<String>,
    pub problems: Vec<String>,
    pub frames: Vec<Pixmap>,
    /// What ended the run early.
    pub stopped: Option<String>,
}

struct Problems(Vec<String>);

impl Monitor for Problems {
    fn problem(&mut self, problem: &Problem) {
        self.0.push(problem.to_string());
    }
}

impl Run {
    pub fn of(page: Page, frames: u32) -> Self {
        Self::with(page, &Settings::default().with_frames(frames))
    }

    pub fn with(page: Page, settings: &Settings) -> Self {
        let console = Arc::new(Mutex::new(Vec::new()));
        let lines = Arc::clone(&console);
        let page = page.console(move |line| lines.lock().unwrap().push(line.to_owned()));
        let (mut problems, mut frames) = (Problems(Vec::new()), Vec::new());
        let outcome = play(&page, settings, &mut problems, |_, picture| {
            frames.push(picture.clone());
            Ok(())
        });
        let console = console.lock().unwrap().clone();
        Self {
            console,
            problems: problems.0,
            frames,
            stopped: outcome.err().map(|error| error.to_string()),
        }
    }

    /// A pixel of the last frame, premultiplied.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let pixel = self.frames.last().unwrap().pixel(x, y).unwrap();
        [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()]
    }
}
