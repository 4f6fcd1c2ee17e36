//! Aseprite's tags.
//!
//! A tag counts frames from the start of its own sprite. In a sheet of several sprites, or one that
//! leaves frames out, that is not the start of the file, and only the frames' names can tell.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::{Animation, Frame, Json, bad, timed};
use crate::Error;

/// A frame's name in parts. By default it is `TITLE (LAYER) #TAG NUMBER.aseprite`.
struct Name<'a> {
    /// All before the number.
    stem: &'a str,
    number: Option<usize>,
    /// The sprite's, if the name ends as a default one does.
    title: Option<&'a str>,
}

impl<'a> Name<'a> {
    fn of(frame: &Frame<'a>) -> Self {
        let whole = frame.name.unwrap_or_default();
        let bare = whole
            .strip_suffix(".aseprite")
            .or(whole.strip_suffix(".ase"));
        let name = bare.or(whole.strip_suffix(".png")).unwrap_or(whole);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        // A sprite of one frame has no number, and its title may end in a digit.
        let titled = stem.strip_suffix(' ').unwrap_or(name);
        let end = titled.find(" (").or(titled.find(" #"));
        Self {
            stem: stem.trim_end_matches([' ', '-', '_', ':', '/']),
            number: name[titled.len()..].trim().parse().ok(),
            title: bare.map(|_| &titled[..end.unwrap_or(titled.len())]),
        }
    }
}

/// What the names of a sheet's frames say of where its tags are.
pub(super) struct Timeline<'a> {
    names: Vec<Name<'a>>,
    /// The frames that have each stem or, if it has one, each `#TAG`.
    series: BTreeMap<&'a str, Range<usize>>,
    /// The frames of each sprite, by its title.
    sprites: BTreeMap<&'a str, Range<usize>>,
    /// Whether the frames that are named after some tag are not where it says.
    is_shifted: bool,
}

impl<'a> Timeline<'a> {
    pub fn new(frames: &[Frame<'a>], tags: &Json) -> Self {
        let names: Vec<_> = frames.iter().map(Name::of).collect();
        let tag_names: BTreeSet<_> = tags.values().map(name_of).collect();
        let mut sprites = runs(&names, |name| name.title);
        sprites.retain(|title, frames| {
            !tag_names.contains(title) && names[frames.start].number.unwrap_or(0) == 0
        });
        let mut timeline = Self {
            series: runs(&names, |name| name.stem.rsplit('#').next()),
            sprites,
            names,
            is_shifted: false,
        };
        let is_shifted = |tag| {
            timeline
                .named_after(tag)
                .is_some_and(|it| Some(it) != range_of(tag))
        };
        timeline.is_shifted = tags.values().any(is_shifted);
        timeline
    }

    pub fn is_of_one_sprite(&self) -> bool {
        self.sprites.len() < 2 && !self.is_shifted
    }

    /// The name of `tag`, and what it plays.
    pub fn animation<'t>(
        &self,
        tag: &'t Json,
        frames: &[Frame<'_>],
    ) -> Result<(&'t str, Animation), Error> {
        let (name, mut frames) = (name_of(tag), timed(&frames[self.frames_of(tag)?]));
        let (reverse, ping_pong) = match tag.get("direction").text().unwrap_or("forward") {
            "forward" => (false, false),
            "reverse" => (true, false),
            "pingpong" => (false, true),
            "pingpong_reverse" => (true, true),
            other => {
                return Err(bad(format!(
                    "the tag {name:?} has the unknown direction {other:?}"
                )));
            }
        };
        if reverse {
            frames.reverse();
        }
        let passes = tag.get("repeat").whole().filter(|&passes| passes > 0);
        Ok((
            name,
            Animation::new(name, frames)?.repeating(passes, ping_pong),
        ))
    }

    fn named_after(&self, tag: &Json) -> Option<Range<usize>> {
        let (frames, own) = (self.series.get(name_of(tag))?, range_of(tag)?);
        (frames.len() == own.len()).then(|| frames.clone())
    }

    fn frames_of(&self, tag: &Json) -> Result<Range<usize>, Error> {
        if let Some(frames) = self.named_after(tag) {
            return Ok(frames);
        }
        let name = name_of(tag);
        let sprite = self.sprite_of(name).ok_or_else(|| {
            bad(format!(
                "nothing says which of its sprites the tag {name:?} belongs to; export it with `--tagname-format '{{title}}-{{tag}}'`, or export each sprite by itself"
            ))
        })?;
        let names = &self.names[sprite.clone()];
        // A frame that was left out leaves a gap in the numbers.
        let is_in_place = |last: usize| match (&names[0], &names[last]) {
            (first, name) if first.title.is_some() && first.stem == name.stem => {
                (first.number.zip(name.number))
                    .is_none_or(|(first, its)| its.wrapping_sub(first) == last)
            }
            _ => true,
        };
        match range_of(tag) {
            Some(own) if own.end <= names.len() && is_in_place(own.end - 1) => {
                Ok(sprite.start + own.start..sprite.start + own.end)
            }
            _ => Err(bad(format!(
                "the tag {name:?} is not within the {} frames; export them all, without `Ignore Empty`",
                names.len()
            ))),
        }
    }

    /// The frames of the only sprite, or of that with the longest title that `tag` begins with.
    fn sprite_of(&self, tag: &str) -> Option<Range<usize>> {
        if self.is_of_one_sprite() {
            return Some(0..self.names.len());
        }
        let mut starts = tag.char_indices().rev().map(|(end, _)| &tag[..end]);
        starts.find_map(|title| self.sprites.get(title).cloned())
    }
}

fn name_of(tag: &Json) -> &str {
    tag.get("name").text().unwrap_or_default()
}

/// Its frames within its sprite; never empty.
fn range_of(tag: &Json) -> Option<Range<usize>> {
    let [from, to] = tag.each(["from", "to"], Json::whole)?;
    (from <= to).then_some(from as usize..to.checked_add(1)? as usize)
}

/// The first unbroken run of the frames that have each key.
fn runs<'a>(
    names: &[Name<'a>],
    key: impl Fn(&Name<'a>) -> Option<&'a str>,
) -> BTreeMap<&'a str, Range<usize>> {
    let (mut runs, mut start) = (BTreeMap::new(), 0);
    for run in names.chunk_by(|a, b| key(a) == key(b)) {
        if let Some(key) = key(&run[0]) {
            runs.entry(key).or_insert(start..start + run.len());
        }
        start += run.len();
    }
    runs
}
