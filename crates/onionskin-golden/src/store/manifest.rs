//! `frames.txt`: the format, the settings and a hash of every frame.

use std::fmt;

use onionskin::internal::{MANIFEST_TITLE, Shot};
use onionskin::run::Selection;
use onionskin::tiny_skia::Pixmap;
use onionskin::{InputScript, PIXEL_REVISION, Settings};
use twox_hash::XxHash3_64;

use crate::FORMAT;
use crate::calls::Take;
use crate::wording::counted;

/// What is known of one frame without its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Print {
    pub frame: u32,
    pub size: (u32, u32),
    pub hash: u64,
    /// Whether the hash is format 1's, the XXH3-64 of all the bytes, and not a `frame_hash`.
    pub is_whole: bool,
}

impl Print {
    pub fn new(frame: u32, picture: &Pixmap, hash: u64) -> Self {
        Self {
            frame,
            size: (picture.width(), picture.height()),
            hash,
            is_whole: false,
        }
    }

    pub fn of(shot: Shot<'_>) -> Self {
        Self::new(shot.frame, shot.picture, shot.hash)
    }

    pub fn whole(frame: u32, picture: &Pixmap) -> Self {
        Self {
            is_whole: true,
            ..Self::new(frame, picture, XxHash3_64::oneshot(picture.data()))
        }
    }

    /// Whether one of `takes` draws this frame.
    pub fn is_in(&self, takes: &[Take]) -> bool {
        takes.iter().any(|take| take.has(self.frame, self.hash))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manifest {
    pub format: u32,
    pub revision: u32,
    pub fps: f64,
    pub seed: u64,
    pub length: u32,
    pub input: String,
    /// The budget and the key frames that were asked for, which later recordings keep to.
    pub budget_kb: Option<u32>,
    pub chosen_keys: Option<Selection>,
    /// The frames that the calls, or format 1's sequence, give back.
    pub pictures: Selection,
    /// In order of frame. Never empty; has gaps if only partial runs recorded it.
    pub prints: Vec<Print>,
    /// The frames stored as PNGs, in order.
    pub keys: Vec<u32>,
}

fn describe(input: &InputScript) -> String {
    match input.iter().count() {
        0 => "none".to_owned(),
        events => format!(
            "{} {:016x}",
            counted(events, "event"),
            XxHash3_64::oneshot(input.to_string().as_bytes())
        ),
    }
}

impl Manifest {
    pub fn new(settings: &Settings, prints: Vec<Print>, keys: Vec<u32>) -> Self {
        Self {
            format: FORMAT,
            revision: PIXEL_REVISION,
            fps: settings.fps,
            seed: settings.seed,
            length: prints.last().map_or(0, |print| print.frame + 1),
            input: describe(&settings.input),
            budget_kb: None,
            chosen_keys: None,
            pictures: Selection::default(),
            prints,
            keys,
        }
    }

    /// Where `frame` stands among the prints, and so in the sequence.
    pub fn place(&self, frame: u32) -> Option<usize> {
        self.prints
            .binary_search_by_key(&frame, |print| print.frame)
            .ok()
    }

    pub fn print(&self, frame: u32) -> Option<Print> {
        self.place(frame).map(|place| self.prints[place])
    }

    /// The print of `shot`, hashed in the way that its recorded frame was.
    pub fn print_of(&self, shot: Shot<'_>) -> Print {
        match self.print(shot.frame) {
            Some(Print { is_whole: true, .. }) => Print::whole(shot.frame, shot.picture),
            _ => Print::of(shot),
        }
    }

    pub fn frames(&self) -> Selection {
        self.prints.iter().map(|print| print.frame).collect()
    }

    pub fn is_key(&self, frame: u32) -> bool {
        self.keys.binary_search(&frame).is_ok()
    }

    /// Each of `settings` that is not as recorded, in words. A partial run has no length.
    pub fn changes(&self, settings: &Settings) -> Vec<String> {
        self.changes_to(&Self {
            length: settings
                .only
                .as_ref()
                .map_or(settings.frames, |_| self.length),
            ..Self::new(settings, Vec::new(), Vec::new())
        })
    }

    /// The same, for the settings of another golden.
    pub fn changes_to(&self, now: &Self) -> Vec<String> {
        let pair = |name, words: fn(&Self) -> String| (name, words(self), words(now));
        let pairs = [
            pair("frame rate", |it| format!("{} fps", it.fps)),
            pair("seed", |it| it.seed.to_string()),
            pair("length", |it| format!("{} frames", it.length)),
            pair("input", |it| it.input.clone()),
        ];
        let changed = pairs.iter().filter(|(_, recorded, now)| recorded != now);
        changed
            .map(|(name, recorded, now)| format!("the {name} was {recorded} and is now {now}"))
            .collect()
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let usual = self.prints.first().map_or((0, 0), |print| print.size);
        writeln!(
            f,
            "{MANIFEST_TITLE}: the settings, then a hash of each frame's pixels."
        )?;
        writeln!(
            f,
            "format {FORMAT}\nrevision {}\nsize {}x{}",
            self.revision, usual.0, usual.1
        )?;
        writeln!(
            f,
            "fps {}\nseed {}\nframes {}\ninput {}",
            self.fps, self.seed, self.length, self.input
        )?;
        let list = |frames: &Selection| match frames.count() {
            0 => "none".to_owned(),
            _ => frames.to_string(),
        };
        let budget = self.budget_kb.map(|kb| kb.to_string());
        let [budget, keys] = [budget, self.chosen_keys.as_ref().map(list)]
            .map(|choice| choice.unwrap_or_else(|| "default".to_owned()));
        writeln!(
            f,
            "budget {budget}\nkeys {keys}\npictures {}",
            list(&self.pictures)
        )?;
        for &Print {
            frame,
            size,
            hash,
            is_whole,
        } in &self.prints
        {
            write!(
                f,
                "{frame:05} {hash:016x}{}",
                if is_whole { " whole" } else { "" }
            )?;
            if size != usual {
                write!(f, " {}x{}", size.0, size.1)?;
            }
            writeln!(f, "{}", if self.is_key(frame) { " key" } else { "" })?;
        }
        Ok(())
    }
}
