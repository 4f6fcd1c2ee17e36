//! `frames.txt`: the format, the settings and a hash of every frame.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use onionskin::output::MANIFEST_TITLE;
use onionskin::tiny_skia::Pixmap;
use onionskin::{InputScript, PIXEL_REVISION, Settings};
use twox_hash::XxHash3_64;

use crate::Error;
use crate::difference::counted;

/// The format that this version writes, and the newest that it reads.
pub(crate) const FORMAT: u32 = 1;

/// What is known of one frame without its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Print {
    pub frame: u32,
    pub size: (u32, u32),
    /// XXH3-64 of the premultiplied RGBA bytes, row by row.
    pub hash: u64,
}

impl Print {
    pub fn of(frame: u32, picture: &Pixmap) -> Self {
        Self {
            frame,
            size: (picture.width(), picture.height()),
            hash: XxHash3_64::oneshot(picture.data()),
        }
    }
}

/// Whether the golden holds every frame's picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequence {
    Stored,
    /// It came to more than this many bytes.
    Over(u64),
    /// Every frame is a key frame, or the pictures were not to be had.
    None,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Manifest {
    pub revision: u32,
    pub fps: f64,
    pub seed: u64,
    pub length: u32,
    pub input: String,
    pub sequence: Sequence,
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
            revision: PIXEL_REVISION,
            fps: settings.fps,
            seed: settings.seed,
            length: prints.last().map_or(0, |print| print.frame + 1),
            input: describe(&settings.input),
            sequence: Sequence::None,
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

    pub fn is_key(&self, frame: u32) -> bool {
        self.keys.binary_search(&frame).is_ok()
    }

    /// Each of `settings` that is not as recorded, in words. A partial run has no length.
    pub fn changes(&self, settings: &Settings) -> Vec<String> {
        let length = if settings.only.is_some() {
            self.length
        } else {
            settings.frames
        };
        let pairs = [
            (
                "frame rate",
                format!("{} fps", self.fps),
                format!("{} fps", settings.fps),
            ),
            ("seed", self.seed.to_string(), settings.seed.to_string()),
            (
                "length",
                format!("{} frames", self.length),
                format!("{length} frames"),
            ),
            ("input", self.input.clone(), describe(&settings.input)),
        ];
        let changed = pairs.iter().filter(|(_, recorded, now)| recorded != now);
        changed
            .map(|(name, recorded, now)| format!("the {name} was {recorded} and is now {now}"))
            .collect()
    }

    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let lines = (1..).zip(
            text.trim_start_matches('\u{feff}')
                .lines()
                .flat_map(|line| line.split('\r'))
                .map(str::trim),
        );
        if let Some((line, _)) = lines
            .clone()
            .find(|(_, text)| text.starts_with("<<<<<<<") || text.starts_with(">>>>>>>"))
        {
            return Err(Error::MergeConflict {
                path: path.to_owned(),
                line,
            });
        }
        let mut reader = Reader {
            lines: lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')),
            path,
        };
        let format = reader.field("format", number)?;
        if format > FORMAT {
            return Err(Error::NewerFormat {
                path: path.to_owned(),
                format,
            });
        }
        let revision = reader.field("revision", number)?;
        let size = reader.field("size", |words| parse_size(&words.concat()))?;
        let mut manifest = Self {
            revision,
            fps: reader.field("fps", number)?,
            seed: reader.field("seed", number)?,
            length: reader.field("frames", number)?,
            input: reader.field("input", |words| Some(words.join(" ")))?,
            sequence: reader.field("sequence", |words| match words {
                ["stored"] => Some(Sequence::Stored),
                ["over", bytes] => bytes.parse().ok().map(Sequence::Over),
                ["none"] => Some(Sequence::None),
                _ => None,
            })?,
            prints: Vec::new(),
            keys: Vec::new(),
        };
        for (line, text) in reader.lines {
            manifest.push_line(text, size).ok_or_else(|| {
                Error::damaged(
                    path,
                    format!("line {line} should be a later frame's number and its 16-digit hash"),
                )
            })?;
        }
        if manifest
            .prints
            .last()
            .is_none_or(|last| last.frame + 1 != manifest.length)
        {
            return Err(Error::damaged(
                path,
                format!("it ends before the last of its {} frames", manifest.length),
            ));
        }
        Ok(manifest)
    }

    fn push_line(&mut self, text: &str, usual_size: (u32, u32)) -> Option<()> {
        let mut words = text.split_whitespace();
        let frame: u32 = words.next()?.parse().ok()?;
        let hash = u64::from_str_radix(words.next().filter(|hash| hash.len() == 16)?, 16).ok()?;
        if frame >= self.length || self.prints.last().is_some_and(|last| last.frame >= frame) {
            return None;
        }
        let mut print = Print {
            frame,
            size: usual_size,
            hash,
        };
        for word in words {
            match word {
                "key" => self.keys.push(frame),
                size => print.size = parse_size(size)?,
            }
        }
        self.prints.push(print);
        Some(())
    }
}

/// Reads the header, whose lines come in a fixed order.
struct Reader<'a, I> {
    lines: I,
    path: &'a Path,
}

impl<'a, I: Iterator<Item = (usize, &'a str)>> Reader<'_, I> {
    fn field<T>(&mut self, name: &str, parse: impl Fn(&[&str]) -> Option<T>) -> Result<T, Error> {
        let (line, text) = self.lines.next().ok_or_else(|| {
            Error::damaged(self.path, format!("it ends before its `{name}` line"))
        })?;
        let words: Vec<_> = text.split_whitespace().collect();
        let value = words.strip_prefix(&[name]).and_then(parse);
        value.ok_or_else(|| {
            Error::damaged(
                self.path,
                format!("line {line} should be `{name}` and its value"),
            )
        })
    }
}

fn number<T: FromStr>(words: &[&str]) -> Option<T> {
    words.join(" ").parse().ok()
}

fn parse_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once('x')?;
    width.parse().ok().zip(height.parse().ok())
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
        match self.sequence {
            Sequence::Stored => writeln!(f, "sequence stored")?,
            Sequence::Over(bytes) => writeln!(f, "sequence over {bytes}")?,
            Sequence::None => writeln!(f, "sequence none")?,
        }
        for &Print { frame, size, hash } in &self.prints {
            write!(f, "{frame:05} {hash:016x}")?;
            if size != usual {
                write!(f, " {}x{}", size.0, size.1)?;
            }
            writeln!(f, "{}", if self.is_key(frame) { " key" } else { "" })?;
        }
        Ok(())
    }
}
