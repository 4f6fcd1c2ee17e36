//! A page that a test steps, sends input to and asks questions of, as it goes.
//!
//! All that the test does is kept, so that a golden can run the page again like any other.

use onionskin::internal::FrameHasher;
use onionskin::output::encode_png;
use onionskin::run::{Animation, AnyError, Frame, Playback, Problem, RunError, Severity};
use onionskin::{Image, InputScript, LoggedCall, Settings};

use crate::script::shim;
use crate::session::{Session, Starter};
use crate::{Page, PageError};

/// A page that has loaded. As an [`Animation`] it is the frames that it has run so far.
pub struct Driven {
    page: Page,
    /// As they were when it loaded. The input has grown since.
    at_load: Settings,
    input: InputScript,
    starter: Box<Starter>,
    session: Session,
    frames: u32,
    /// Each script that was evaluated, after how many frames.
    scripts: Vec<(u32, u32)>,
    hasher: FrameHasher,
    /// Those of the frames, unless one had an error or no picture.
    hashes: Option<Vec<u64>>,
    failure: Option<String>,
}

fn evaluate(session: &Session, script: u32) -> Result<(), PageError> {
    session.enter(|ctx| shim(ctx, "evaluate", (script,)))
}

impl Driven {
    /// Loads the page, on an engine whose shim also exports `evaluate(number)`.
    pub fn open(page: Page, settings: Settings, starter: Box<Starter>) -> Result<Self, PageError> {
        let mut session = Session::start(&page, &settings, false, &starter)?;
        Ok(Self {
            failure: session.take_failure().map(|failure| failure.to_string()),
            input: settings.input.clone(),
            at_load: settings,
            frames: 0,
            scripts: Vec::new(),
            hasher: FrameHasher::default(),
            hashes: Some(Vec::new()),
            page,
            starter,
            session,
        })
    }

    /// How many frames have run.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The hash of each; none at all if the run has had an error, or a frame with no picture.
    pub fn hashes(&self) -> &[u64] {
        self.hashes.as_deref().unwrap_or_default()
    }

    /// What has ended the page, if anything has.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// What has gone wrong since this was last called.
    pub fn take_problems(&mut self) -> Vec<Problem> {
        let problems = self.session.take_problems();
        if self.failure.is_some() || problems.iter().any(|it| it.severity == Severity::Error) {
            self.hashes = None;
        }
        problems
    }

    /// Adds a line of an input script, without its frame: that is the next one.
    pub fn add_input(&mut self, action: &str) -> Result<(), String> {
        let more: InputScript = match format!("{} {action}", self.frames).parse() {
            Ok(more) => more,
            Err(RunError::Input { reason, .. }) => return Err(reason),
            Err(other) => return Err(other.to_string()),
        };
        self.input = self.input.iter().chain(more.iter()).collect();
        Ok(())
    }

    /// Runs the next frame.
    pub fn step(&mut self) {
        if self.failure.is_some() {
            return;
        }
        let (frame, events) = (self.frames, self.input.events_at(self.frames));
        if let Err(cause) = self.session.advance(Frame {
            events,
            ..self.at_load.frame(frame)
        }) {
            self.failure = Some(RunError::Stopped { frame, cause }.to_string());
        }
        self.frames += 1;
        // A page may make its canvas late, or never.
        match (self.session.picture(), &mut self.hashes) {
            (Ok(picture), Some(hashes)) => hashes.push(self.hasher.hash(picture)),
            _ => self.hashes = None,
        }
    }

    /// Has the shim evaluate the script of this number.
    pub fn evaluate(&mut self, script: u32) {
        if self.failure.is_none() {
            self.scripts.push((self.frames, script));
            self.failure = evaluate(&self.session, script)
                .err()
                .map(|error| error.to_string());
        }
    }

    /// The picture as it is now, as a PNG file.
    pub fn screenshot(&mut self) -> Result<Vec<u8>, AnyError> {
        Ok(encode_png(self.session.picture()?.pixmap()))
    }
}

impl Animation for Driven {
    fn settings(&self) -> Result<Settings, RunError> {
        let mut settings = self.at_load.clone();
        settings.frames = self.frames;
        settings.input = self
            .input
            .iter()
            .filter(|event| event.0 < self.frames)
            .collect();
        Ok(settings)
    }

    fn allows(&self, kind: &str) -> bool {
        self.page.accepts(kind)
    }

    fn start(&self, _: &Settings, logging: bool) -> Result<Box<dyn Playback>, AnyError> {
        let quiet = self.page.clone().console(|_| {});
        Ok(Box::new(Rerun {
            session: Session::start(&quiet, &self.at_load, logging, &self.starter)?,
            scripts: self.scripts.iter().copied().rev().collect(),
        }))
    }
}

struct Rerun {
    session: Session,
    /// Those that are still to come, the next one last.
    scripts: Vec<(u32, u32)>,
}

impl Playback for Rerun {
    fn advance(&mut self, frame: Frame<'_>) -> Result<(), AnyError> {
        while let Some((_, script)) = self.scripts.pop_if(|next| next.0 <= frame.index) {
            evaluate(&self.session, script)?;
        }
        self.session.advance(frame)
    }

    fn picture(&mut self) -> Result<&Image, AnyError> {
        self.session.picture()
    }

    fn is_blank(&mut self) -> Option<bool> {
        self.session.is_blank()
    }

    /// The test has had the warnings already.
    fn take_problems(&mut self) -> Vec<Problem> {
        let mut problems = self.session.take_problems();
        problems.retain(|problem| problem.severity == Severity::Error);
        problems
    }

    fn take_log(&mut self) -> Vec<LoggedCall> {
        self.session.take_log()
    }

    fn set_tracing(&mut self, on: bool) {
        self.session.set_tracing(on);
    }
}
