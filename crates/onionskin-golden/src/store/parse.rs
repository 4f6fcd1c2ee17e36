//! Reads `frames.txt`, in either format and however an editor or a checkout has saved it.

use std::path::Path;
use std::str::FromStr;

use onionskin::internal::MAX_FRAMES;
use onionskin::run::Selection;

use super::{Manifest, Print};
use crate::{Error, FORMAT};

impl Manifest {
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
            format: format.max(1),
            revision,
            fps: reader.field("fps", number)?,
            seed: reader.field("seed", number)?,
            length: reader.field("frames", |words| {
                number(words).filter(|&count| count <= MAX_FRAMES)
            })?,
            input: reader.field("input", |words| {
                Some(words.join(" ")).filter(|it| !it.contains(char::is_control))
            })?,
            budget_kb: None,
            chosen_keys: None,
            pictures: Selection::default(),
            prints: Vec::new(),
            keys: Vec::new(),
        };
        if manifest.format == 1 {
            (manifest.pictures, manifest.budget_kb) =
                reader.field("sequence", |words| match words {
                    ["stored"] => Some(((0..manifest.length).into(), None)),
                    ["over", bytes] => {
                        let kb = u32::try_from(bytes.parse::<u64>().ok()? / 1024).ok();
                        Some((Selection::default(), kb))
                    }
                    ["none"] => Some(Default::default()),
                    _ => None,
                })?;
        } else {
            manifest.budget_kb = reader.field("budget", |words| or_default(words, number))?;
            manifest.chosen_keys = reader.field("keys", |words| or_default(words, frames))?;
            manifest.pictures = reader.field("pictures", frames)?;
        }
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
            is_whole: self.format == 1,
        };
        for word in words {
            match word {
                "key" => self.keys.push(frame),
                "whole" => print.is_whole = true,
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

fn frames(words: &[&str]) -> Option<Selection> {
    match words {
        ["none"] => Some(Selection::default()),
        _ => number(words),
    }
}

fn or_default<T>(words: &[&str], parse: impl Fn(&[&str]) -> Option<T>) -> Option<Option<T>> {
    match words {
        ["default"] => Some(None),
        _ => parse(words).map(Some),
    }
}

fn parse_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once('x')?;
    width.parse().ok().zip(height.parse().ok())
}
