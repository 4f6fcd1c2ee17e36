//! `Golden`: the options of one golden test, and the calls that run it.

use std::cell::Cell;
use std::io::{self, Write};
use std::panic::Location;
use std::path::PathBuf;

use image::RgbaImage;
use onionskin::call::Recorder;
use onionskin::run::{Animation, Monitor, Problem, RunError, Selection, Severity};
use onionskin::{Area, Context, InputScript, Settings};

use crate::difference::Leeway;
use crate::drawing::Drawing;
use crate::job::{Job, Source, Summary, Verdict};
use crate::{Error, Pixels, Still, check, claim, foreign, names, places, record, report};

/// One golden, and how to check it.
///
/// ```no_run
/// # use onionskin::{Context, Scene};
/// # #[derive(Default)] struct Game;
/// # impl Scene for Game { const SIZE: (u32, u32) = (64, 64); fn draw(&self, _: &mut Context) {} }
/// onionskin_golden::Golden::new("game-seed-7").seed(7).frames(120).assert_scene(Game::default);
/// ```
#[derive(Clone, Debug)]
#[must_use = "nothing is checked until an assert_ or check_ method is called"]
pub struct Golden {
    name: String,
    root: PathBuf,
    /// The golden's own folder, if that was given instead of a name.
    folder: Option<PathBuf>,
    reports: Option<PathBuf>,
    command: Option<String>,
    fps: Option<f64>,
    frames: Option<u32>,
    seed: Option<u64>,
    input: Option<InputScript>,
    only: Option<Selection>,
    keys: Option<Selection>,
    leeway: Leeway,
    budget_kb: Option<u32>,
    allow_blank: bool,
    fatal: Severity,
    update: bool,
    prune: bool,
}

impl Golden {
    /// The golden in `golden/<name>/` of the crate under test, compared exactly. The name may
    /// nest, as `levels/boss` does.
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            root: places::crate_folder().join("golden"),
            folder: None,
            reports: None,
            command: None,
            fps: None,
            frames: None,
            seed: None,
            input: None,
            only: None,
            keys: None,
            leeway: Leeway::default(),
            budget_kb: None,
            allow_blank: false,
            fatal: Severity::Mistake,
            update: places::is_on("ONIONSKIN_UPDATE"),
            prune: places::is_on("ONIONSKIN_PRUNE"),
        }
    }

    /// The golden in `folder`, wherever that is.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let named = Self::new(&places::name_of(&folder));
        Self {
            folder: Some(folder),
            ..named
        }
    }

    /// Keeps the golden in `<root>/<name>/`. A relative `root` starts at the crate's folder.
    pub fn root(self, root: impl Into<PathBuf>) -> Self {
        Self {
            root: places::crate_folder().join(root.into()),
            ..self
        }
    }

    /// Runs at this frame rate instead of the scene's own.
    pub fn fps(self, fps: f64) -> Self {
        Self {
            fps: Some(fps),
            ..self
        }
    }

    /// Runs this many frames instead of the scene's own length.
    pub fn frames(self, frames: u32) -> Self {
        Self {
            frames: Some(frames),
            ..self
        }
    }

    /// Seeds the random numbers with this instead of 0.
    pub fn seed(self, seed: u64) -> Self {
        Self {
            seed: Some(seed),
            ..self
        }
    }

    /// Plays this input instead of the scene's own.
    pub fn input(self, input: InputScript) -> Self {
        Self {
            input: Some(input),
            ..self
        }
    }

    /// Checks or records only these frames, and leaves the rest of the golden as it is.
    pub fn only(self, frames: impl IntoIterator<Item = u32>) -> Self {
        Self {
            only: Some(frames.into_iter().collect()),
            ..self
        }
    }

    /// Takes every setting from `settings`.
    pub fn settings(self, settings: Settings) -> Self {
        let Settings {
            fps,
            frames,
            seed,
            input,
            only,
            ..
        } = settings;
        Self { only, ..self }
            .fps(fps)
            .frames(frames)
            .seed(seed)
            .input(input)
    }

    /// When recording, stores these frames as PNGs instead of the first, middle and last. The
    /// golden remembers them.
    pub fn key_frames(self, frames: impl IntoIterator<Item = u32>) -> Self {
        Self {
            keys: Some(frames.into_iter().collect()),
            ..self
        }
    }

    /// When recording, lets the calls and the files that they use take this many kilobytes, instead
    /// of 16,384. Frames past it have only a hash. The golden remembers this.
    pub fn budget_kb(self, budget_kb: u32) -> Self {
        Self {
            budget_kb: Some(budget_kb),
            ..self
        }
    }

    /// Lets each channel be off by `levels`, and `pixels` pixels of a frame by more.
    pub fn tolerance(mut self, levels: u8, pixels: u32) -> Self {
        (self.leeway.levels, self.leeway.pixels) = (levels, pixels);
        self
    }

    /// Leaves a rectangle out of the comparison. May be given many times.
    pub fn ignore(mut self, x: u32, y: u32, width: u32, height: u32) -> Self {
        let edges = [x, y, x.saturating_add(width), y.saturating_add(height)];
        let [left, top, right, bottom] = edges.map(|edge| edge.try_into().unwrap_or(i32::MAX));
        self.leeway
            .ignored
            .push(Area::new(left, top, right, bottom));
        self
    }

    /// Reports a mistyped colour, a missing font and the like without failing.
    pub fn allow_warnings(self) -> Self {
        Self {
            fatal: Severity::Error,
            ..self
        }
    }

    /// Records a run even though nothing is drawn in it.
    pub fn allow_blank(self) -> Self {
        Self {
            allow_blank: true,
            ..self
        }
    }

    /// Records if `update`, and checks if not, whatever `ONIONSKIN_UPDATE` says.
    pub fn update(self, update: bool) -> Self {
        Self { update, ..self }
    }

    /// Removes pictures in the golden's folder that it does not list, whatever `ONIONSKIN_PRUNE` says.
    pub fn prune(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// Writes a failure's pictures and the report here instead of in `target/onionskin/`.
    pub fn report_dir(self, folder: impl Into<PathBuf>) -> Self {
        Self {
            reports: Some(folder.into()),
            ..self
        }
    }

    /// Has failures offer this command for recording, instead of one that runs the test again.
    pub fn accept_command(self, command: impl Into<String>) -> Self {
        Self {
            command: Some(command.into()),
            ..self
        }
    }

    /// As [`assert_scene`](crate::assert_scene), with these options.
    #[track_caller]
    pub fn assert_scene(&self, scene: impl Animation) {
        self.assert(Source::Repeatable(&scene), None);
    }

    /// As [`assert_still`](crate::assert_still), with these options.
    #[track_caller]
    pub fn assert_still<'a>(&self, picture: impl Into<Still<'a>>) {
        let still = picture.into();
        self.assert(Source::once(still.playback(), 1), still.straight());
    }

    /// As [`assert_drawing`](crate::assert_drawing), with these options.
    #[track_caller]
    pub fn assert_drawing(&self, size: (u32, u32), draw: impl Fn(&mut Context)) {
        self.assert_scene(Drawing { size, draw });
    }

    /// As [`assert_frames`](crate::assert_frames), with these options.
    #[track_caller]
    pub fn assert_frames<P: Into<Pixels>>(
        &self,
        size: (u32, u32),
        count: u32,
        render: impl FnMut(u32) -> P,
    ) {
        self.assert(
            Source::once(foreign::rendered_by(size, render), count),
            None,
        );
    }

    /// Checks or records a scene or page without panicking, printing or claiming the name.
    /// `monitor` hears of progress and warnings; pass `&mut ()` for neither.
    pub fn check_scene(
        &self,
        scene: &dyn Animation,
        monitor: &mut dyn Monitor,
    ) -> Result<Verdict, Error> {
        Ok(self.summarize(scene, &[], monitor)?.verdict)
    }

    /// `hashes` are those of the frames from 0 on, if the caller has already drawn them.
    pub(crate) fn summarize(
        &self,
        scene: &dyn Animation,
        hashes: &[u64],
        monitor: &mut dyn Monitor,
    ) -> Result<Summary, Error> {
        let job = Job {
            hashes,
            ..self.job(Source::Repeatable(scene), None)?
        };
        self.run(&job, monitor)
    }

    /// As [`check_scene`](Self::check_scene), for a still.
    pub fn check_still<'a>(&self, picture: impl Into<Still<'a>>) -> Result<Verdict, Error> {
        let still = picture.into();
        self.run(
            &self.job(Source::once(still.playback(), 1), still.straight())?,
            &mut (),
        )
        .map(|summary| summary.verdict)
    }

    /// As [`check_scene`](Self::check_scene), for [another renderer's frames](crate::assert_frames).
    pub fn check_frames<P: Into<Pixels>>(
        &self,
        size: (u32, u32),
        count: u32,
        render: impl FnMut(u32) -> P,
        monitor: &mut dyn Monitor,
    ) -> Result<Verdict, Error> {
        let source = Source::once(foreign::rendered_by(size, render), count);
        Ok(self.run(&self.job(source, None)?, monitor)?.verdict)
    }

    #[track_caller]
    fn assert<'a>(&'a self, source: Source<'a>, straight: Option<&'a RgbaImage>) {
        let caller = Location::caller();
        let verdict = self.job(source, straight).and_then(|job| {
            claim::claim(&job, caller)?;
            self.run(&job, &mut Uncaptured(self))
        });
        match verdict {
            Ok(Summary {
                verdict: Verdict::Matches { .. },
                ..
            }) => {}
            Ok(recorded) => Uncaptured(self).say(&recorded),
            Err(error) => panic!("{}: {error}", self.name),
        }
    }

    fn run(&self, job: &Job<'_>, monitor: &mut dyn Monitor) -> Result<Summary, Error> {
        // What is played from here on is no part of any tape that the caller has entered.
        let _apart = Recorder::new().enter();
        let verdict = if self.update {
            record::record(job, monitor)
        } else {
            check::check(job, monitor)
        };
        match &verdict {
            Ok(_) => report::withdraw(&job.listing()),
            Err(Error::Differs(_) | Error::Run(RunError::Interrupted)) => {}
            Err(error) => report::publish_error(&job.listing(), error),
        }
        Ok(Summary {
            verdict: verdict?,
            distinct: job.distinct.get(),
        })
    }

    fn job<'a>(
        &'a self,
        source: Source<'a>,
        straight: Option<&'a RgbaImage>,
    ) -> Result<Job<'a>, Error> {
        let folder = match &self.folder {
            Some(folder) => names::check_portable(folder).map(|()| folder.clone())?,
            None => names::folder_of(&self.root, &self.name)?,
        };
        let (mut settings, allows_blank) = match &source {
            Source::Repeatable(animation) => (animation.settings()?, animation.allows("blank")),
            Source::Once(_, frames) => (Settings::default().with_frames(*frames), false),
        };
        settings.fps = self.fps.unwrap_or(settings.fps);
        settings.frames = self.frames.unwrap_or(settings.frames);
        settings.seed = self.seed.unwrap_or(settings.seed);
        settings.input = self.input.clone().unwrap_or(settings.input);
        settings.only = self.only.clone().or(settings.only);
        settings.check()?;
        Ok(Job {
            folder,
            reports: self.reports.clone().unwrap_or_else(places::report_folder),
            command: self.command.clone().unwrap_or_else(places::test_command),
            name: &self.name,
            source,
            straight,
            hashes: &[],
            settings,
            leeway: &self.leeway,
            keys: self.keys.as_ref(),
            budget_kb: self.budget_kb,
            allow_blank: self.allow_blank || allows_blank,
            distinct: Cell::new(0),
            prune: self.prune,
            fatal: self.fatal,
        })
    }
}

/// Prints past the test harness, which would hide what a passing test says.
struct Uncaptured<'a>(&'a Golden);

impl Uncaptured<'_> {
    fn say(&self, message: &dyn std::fmt::Display) {
        let _ = io::stderr().write_all(format!("{}: {message}\n", self.0.name).as_bytes());
    }
}

impl Monitor for Uncaptured<'_> {
    fn problem(&mut self, problem: &Problem) {
        if problem.severity < self.0.fatal {
            self.say(problem);
        }
    }
}
