//! A small scene with a fault to order, and a scratch folder for its golden.

use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use onionskin::run::{Animation, Monitor, Problem};
use onionskin::{Context, Scene, Stage};
use onionskin_golden::{Error, Golden, Mismatch, Verdict};
use tempfile::TempDir;

/// A square crosses a grey field in ten frames, whose key frames are 0, 4 and 9.
pub struct Slide {
    frame: u32,
    /// On these frames the pixel at (30, 12) is one level too blue.
    faulty: Range<u32>,
}

pub fn slide(faulty: Range<u32>) -> impl Animation {
    move || Slide {
        frame: 0,
        faulty: faulty.clone(),
    }
}

pub fn sound() -> impl Animation {
    slide(0..0)
}

impl Scene for Slide {
    const SIZE: (u32, u32) = (40, 16);
    const FRAMES: u32 = 10;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.frame = stage.frame();
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.set_fill_style("#808080");
        ctx.fill_rect(0.0, 0.0, 40.0, 16.0);
        ctx.set_fill_style("#ff0000");
        ctx.fill_rect(f64::from(self.frame % 18 * 2), 2.0, 4.0, 4.0);
        if self.faulty.contains(&self.frame) {
            ctx.set_fill_style("#808081");
            ctx.fill_rect(30.0, 12.0, 1.0, 1.0);
        }
    }
}

/// Collects a run's warnings.
#[derive(Default)]
pub struct Warnings(pub Vec<String>);

impl Monitor for Warnings {
    fn problem(&mut self, problem: &Problem) {
        self.0.push(problem.message.clone());
    }
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With the sound scene recorded.
    pub fn recorded() -> Self {
        let scratch = Self::new();
        scratch.record(&sound());
        scratch
    }

    /// The same, with no room for any picture but the key frames.
    pub fn only_hashed() -> Self {
        let scratch = Self::new();
        let golden = scratch.golden().budget_kb(0).update(true);
        golden.check_scene(&sound(), &mut ()).unwrap();
        scratch
    }

    /// With a copy of the golden in `folder`.
    pub fn copy_of(folder: &Path) -> Self {
        let scratch = Self::new();
        fs::create_dir(scratch.file("")).unwrap();
        for (name, bytes) in files_in(folder) {
            fs::write(scratch.file(&name), bytes).unwrap();
        }
        scratch
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn golden(&self) -> Golden {
        golden_in(self.root(), "slide")
    }

    pub fn record(&self, scene: &dyn Animation) -> Verdict {
        self.golden()
            .update(true)
            .check_scene(scene, &mut ())
            .unwrap()
    }

    pub fn check(&self, scene: &dyn Animation) -> Result<Verdict, Error> {
        self.golden().check_scene(scene, &mut ())
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.root().join("slide").join(name)
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        files_in(&self.root().join("slide"))
    }

    pub fn edit_manifest(&self, edit: impl Fn(String) -> String) {
        let path = self.file("frames.txt");
        fs::write(&path, edit(fs::read_to_string(&path).unwrap())).unwrap();
    }

    /// A message with this folder's path, and the hash of it, taken out.
    pub fn tidy(&self, message: impl ToString) -> String {
        let mut message = message
            .to_string()
            .replace(&self.root().display().to_string(), "ROOT")
            .replace('\\', "/");
        while let Some(at) = message.find("slide-") {
            message.replace_range(at..at + "slide-".len() + 6, "SLIDE");
        }
        message
    }
}

/// Ignores the environment, so that these tests mean the same under `ONIONSKIN_UPDATE=1`.
pub fn golden_in(root: &Path, name: &str) -> Golden {
    Golden::new(name)
        .root(root)
        .report_dir(root.join("report"))
        .update(false)
        .prune(false)
        .accept_command("COMMAND")
}

pub fn files_in(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file());
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).unwrap(),
            )
        })
        .collect()
}

#[track_caller]
pub fn mismatch(result: Result<Verdict, Error>) -> Mismatch {
    match result {
        Err(Error::Differs(mismatch)) => *mismatch,
        other => panic!("expected frames to differ, got {other:?}"),
    }
}

pub fn recorded(written: &[&str], removed: &[&str]) -> Verdict {
    let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
    Verdict::Recorded {
        written: owned(written),
        removed: owned(removed),
    }
}
