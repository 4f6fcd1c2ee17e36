//! Keeps the calls and the key frames of a run.

use onionskin::Image;
use onionskin::call::{Call, Operand, Recorder};
use onionskin::run::{Animation, FrameHasher, Monitor, Pass, Run, RunError, Shot};
use onionskin::tiny_skia::Pixmap;

use super::Plan;
use crate::Error;
use crate::calls::{Encoder, Fault, Files, Replayer, Take};
use crate::job::{Job, notify};
use crate::store::Print;

/// All that a run has to store.
pub(super) struct Film {
    pub prints: Vec<Print>,
    /// Each key frame and its file.
    pub keys: Vec<(u32, Vec<u8>)>,
    pub take: Take,
    pub files: Files,
}

/// Stores each frame as its calls if they draw it again exactly, and otherwise as its pixels.
pub(super) struct Camera<'a, 'b> {
    job: &'a Job<'b>,
    plan: &'a Plan,
    encoder: Encoder,
    /// `None` once calls have proved to be of no use.
    replayer: Option<Replayer>,
    hasher: FrameHasher,
    keys: Vec<(u32, Vec<u8>)>,
    frames: u32,
    trouble: Option<String>,
}

impl<'a, 'b> Camera<'a, 'b> {
    pub fn new(job: &'a Job<'b>, plan: &'a Plan) -> Self {
        Self {
            job,
            plan,
            encoder: Encoder::new(plan.budget()),
            replayer: Some(Replayer::default()),
            hasher: FrameHasher::default(),
            keys: Vec::new(),
            frames: 0,
            trouble: None,
        }
    }

    /// Runs the job again. `prints` are the first run's.
    pub fn run_again(
        &mut self,
        animation: &dyn Animation,
        prints: &mut [Print],
        monitor: &mut dyn Monitor,
    ) -> Result<(), Error> {
        let (job, recorder, mut quiet) = (self.job, Recorder::new(), ());
        let mut run =
            recorder.during(|| Run::start(animation, &job.settings, Pass::Repeat, &mut quiet))?;
        let (mut earlier, end) = (prints.iter_mut(), job.settings.selection().end());
        while let Some(frame) = recorder.during(|| run.step())? {
            let print = run.is_kept().then(|| earlier.next()).flatten();
            let shot = match recorder.during(|| run.shot()) {
                Err(RunError::Stopped { .. }) if print.is_none() => None,
                shot => Some(shot?),
            };
            if let Some((print, shot)) = print.zip(shot)
                && std::mem::replace(print, Print::of(shot)) != *print
                && job.leeway.is_exact()
            {
                return Err(Error::NotRepeatable(frame));
            }
            let canvas = shot.and_then(|shot| recorder.canvas_of(shot.image));
            self.add(&recorder.take(), shot, canvas)?;
            monitor.progress(frame + 1, end)?;
        }
        Ok(())
    }

    /// Adds a finished picture. The frames since the last have none.
    pub fn add_pixels(&mut self, shot: Shot<'_>) -> Result<(), Error> {
        (self.frames..shot.frame).try_for_each(|_| self.add(&[], None, None))?;
        self.add(&[], Some(shot), None)
    }

    pub fn finish(self, prints: Vec<Print>, monitor: &mut dyn Monitor) -> Film {
        self.trouble
            .into_iter()
            .for_each(|trouble| notify(monitor, trouble));
        let (take, files) = self.encoder.finish();
        Film {
            prints,
            keys: self.keys,
            take,
            files,
        }
    }

    fn add(
        &mut self,
        calls: &[Call],
        shot: Option<Shot<'_>>,
        canvas: Option<u32>,
    ) -> Result<(), Error> {
        let frame = self.frames;
        self.frames += 1;
        if let Some(shot) = shot.filter(|_| self.plan.keys.contains(frame)) {
            check_premultiplied(frame, shot.picture)?;
            self.keys.push((frame, self.job.png(shot.picture)));
        }
        if !self.encoder.is_full()
            && let Err(fault) = self.encode(calls, shot, canvas)
        {
            self.trouble = Some(format!("frame {frame} cannot be stored: {fault}"));
        }
        Ok(())
    }

    fn encode(
        &mut self,
        calls: &[Call],
        shot: Option<Shot<'_>>,
        canvas: Option<u32>,
    ) -> Result<(), Fault> {
        self.replayer.take_if(|replayer| {
            shot.is_some() && canvas.is_none()
                || calls.iter().any(|call| replayer.play(call).is_err())
        });
        let calls = if self.replayer.is_some() { calls } else { &[] };
        let Some(shot) = shot else {
            return self.encoder.add_frame(calls, &Operand::None, 0);
        };
        let shows = canvas.map(Operand::Canvas).filter(|canvas| {
            let redrawn = self.replayer.as_mut().and_then(|it| it.picture(canvas));
            redrawn.is_some_and(|image| self.hasher.hash(image) == shot.hash)
        });
        match shows {
            Some(canvas) => self.encoder.add_frame(calls, &canvas, shot.hash),
            None if self.plan.all_are_keys => self.encoder.add_frame(calls, &Operand::None, 0),
            None => {
                let pixels = Operand::Image(Image::from_pixmap(shot.picture.clone())?);
                self.encoder.add_frame(calls, &pixels, shot.hash)
            }
        }
    }
}

/// A PNG holds straight alpha, from which only valid premultiplied colours come back.
fn check_premultiplied(frame: u32, picture: &Pixmap) -> Result<(), Error> {
    let is_wrong = |&[r, g, b, a]: &[u8; 4]| r.max(g).max(b) > a;
    let rows = picture
        .data()
        .as_chunks()
        .0
        .chunks(picture.width() as usize);
    for (row, y) in rows.zip(0..) {
        // With no way out part of the way along, the test of a row is vectorised.
        if row.iter().fold(false, |any, pixel| any | is_wrong(pixel))
            && let Some((&pixel, x)) = row.iter().zip(0..).find(|(pixel, _)| is_wrong(pixel))
        {
            return Err(Error::NotPremultiplied { frame, x, y, pixel });
        }
    }
    Ok(())
}
