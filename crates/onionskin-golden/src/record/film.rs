//! Keeps the calls and the key frames of a run.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Weak};
use std::{panic, thread};

use onionskin::Image;
use onionskin::call::Recorder;
use onionskin::internal::{Pass, Run, Shot};
use onionskin::run::{Animation, Monitor, RunError};
use onionskin::tiny_skia::Pixmap;

use super::Plan;
use super::develop::{Batch, Developer, FrameEnd};
use crate::Error;
use crate::calls::{Files, Take};
use crate::job::Job;
use crate::store::Print;
use crate::wording::notify;

/// Calls are handed on at the end of each frame and after this many, and this many batches may wait.
const BATCH_CALLS: usize = 1 << 14;
const WAITING_BATCHES: usize = 8;

/// All that a run has to store.
pub(super) struct Film {
    pub prints: Vec<Print>,
    /// Each key frame and its file.
    pub keys: Vec<(u32, Vec<u8>)>,
    pub take: Take,
    pub files: Files,
}

pub(super) struct Camera<'a, 'b> {
    job: &'a Job<'b>,
    plan: &'a Plan,
    developer: Developer,
    keys: Vec<(u32, Vec<u8>)>,
    frames: u32,
}

impl<'a, 'b> Camera<'a, 'b> {
    pub fn new(job: &'a Job<'b>, plan: &'a Plan) -> Self {
        Self {
            job,
            plan,
            developer: Developer::new(plan),
            keys: Vec::new(),
            frames: 0,
        }
    }

    /// Runs the job again, while another thread plays and packs its calls. `prints` are the first run's.
    pub fn run_again(
        &mut self,
        animation: &dyn Animation,
        prints: &mut [Print],
        monitor: &mut dyn Monitor,
    ) -> Result<(), Error> {
        // Copying every frame is a waste, unless calls turn out not to draw one.
        for with_pixels in [false, true] {
            let (mut developer, (sender, batches)) = (
                Developer::new(self.plan),
                mpsc::sync_channel(WAITING_BATCHES),
            );
            self.keys.clear();
            let (ran, developed) = thread::scope(|scope| {
                let worker = scope.spawn(|| {
                    batches
                        .into_iter()
                        .try_for_each(|batch| developer.add(batch))
                });
                let ran = self.expose(animation, prints, sender, with_pixels, monitor);
                (
                    ran,
                    worker
                        .join()
                        .unwrap_or_else(|panic| panic::resume_unwind(panic)),
                )
            });
            self.developer = developer;
            if ran.is_err() || developed.is_ok() {
                return ran;
            }
        }
        unreachable!("the second time, every frame comes with its pixels")
    }

    /// Adds a finished picture. The frames since the last have none.
    pub fn add_pixels(&mut self, shot: Shot<'_>) -> Result<(), Error> {
        self.keep_if_key(shot)?;
        let skipped = (self.frames..shot.frame).map(|_| FrameEnd::NoPicture);
        for end in skipped.chain([picture_of(shot, None, true)]) {
            // It has its pixels.
            let _ = self.developer.add(Batch {
                calls: Vec::new(),
                end: Some(end),
            });
        }
        self.frames = shot.frame + 1;
        Ok(())
    }

    pub fn finish(self, prints: Vec<Print>, monitor: &mut dyn Monitor) -> Film {
        let Developer {
            encoder, trouble, ..
        } = self.developer;
        trouble
            .into_iter()
            .for_each(|trouble| notify(monitor, trouble));
        let (take, files) = encoder.finish();
        Film {
            prints,
            keys: self.keys,
            take,
            files,
        }
    }

    /// Sends the run's calls and frames, until it ends or nobody listens.
    fn expose(
        &mut self,
        animation: &dyn Animation,
        prints: &mut [Print],
        sender: SyncSender<Batch>,
        with_pixels: bool,
        monitor: &mut dyn Monitor,
    ) -> Result<(), Error> {
        let (job, recorder, mut quiet) = (self.job, spilling_into(sender.clone()), ());
        let mut run =
            recorder.during(|| Run::start(animation, &job.settings, Pass::Repeat, &mut quiet))?;
        let (mut earlier, end) = (prints.iter_mut(), job.settings.selection().end());
        while let Some(frame) = recorder.during(|| run.step())? {
            let print = run.is_kept().then(|| earlier.next()).flatten();
            let shot = match recorder.during(|| run.shot()) {
                Err(RunError::Stopped { .. }) if print.is_none() => None,
                shot => Some(shot?),
            };
            if let Some((print, shot)) = print.zip(shot) {
                if std::mem::replace(print, Print::of(shot)) != *print && job.leeway.is_exact() {
                    return Err(Error::NotRepeatable(frame));
                }
                self.keep_if_key(shot)?;
            }
            let picture =
                shot.map(|shot| picture_of(shot, recorder.canvas_of(shot.image), with_pixels));
            let batch = Batch {
                calls: recorder.take(),
                end: Some(picture.unwrap_or(FrameEnd::NoPicture)),
            };
            if sender.send(batch).is_err() {
                break;
            }
            monitor.progress(frame + 1, end)?;
        }
        Ok(())
    }

    fn keep_if_key(&mut self, shot: Shot<'_>) -> Result<(), Error> {
        if self.plan.keys.contains(shot.frame) {
            check_premultiplied(shot.frame, shot.picture)?;
            self.keys.push((shot.frame, self.job.png(shot.picture)));
        }
        Ok(())
    }
}

fn picture_of(shot: Shot<'_>, canvas: Option<u32>, with_pixels: bool) -> FrameEnd {
    let pixels = (with_pixels || canvas.is_none()).then(|| shot.picture.clone());
    FrameEnd::Picture {
        hash: shot.hash,
        canvas,
        pixels: pixels.map(|pixels| Image::from_pixmap(pixels).expect("it was an image already")),
    }
}

/// A recorder that sends its calls on as they pile up: a frame may have millions, and packed they
/// take a hundredth of the room.
fn spilling_into(sender: SyncSender<Batch>) -> Arc<Recorder> {
    Arc::new_cyclic(|recorder: &Weak<Recorder>| {
        let (recorder, count) = (recorder.clone(), AtomicUsize::new(0));
        Recorder::tagging(move |_, _| {
            if count.fetch_add(1, Ordering::Relaxed) % BATCH_CALLS == BATCH_CALLS - 1
                && let Some(recorder) = recorder.upgrade()
            {
                // The end of the frame finds out if nobody listens.
                let _ = sender.send(Batch {
                    calls: recorder.take(),
                    end: None,
                });
            }
            0
        })
    })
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
