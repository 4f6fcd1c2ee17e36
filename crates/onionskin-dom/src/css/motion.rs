//! CSS animations and transitions. No value is interpolated: each is known only by when it starts
//! and ends, and by what it changes.

use super::cascade::{Cascade, Keyframes};
use super::properties::{ALL, Property as P, Takes};
use super::sheet::Declaration;
use super::shorthands::longhands;
use super::style::Style;
use super::syntax::{is_among, unquote};
use super::value::Value;

/// One animation or transition of an element.
#[derive(Clone, Debug, PartialEq)]
pub struct Motion {
    /// The name of the keyframes, or of the property.
    pub name: String,
    /// Whether it is a transition.
    pub is_transition: bool,
    /// Milliseconds before it starts.
    pub delay: f64,
    /// Milliseconds that one pass takes.
    pub duration: f64,
    /// How many passes it makes; may be infinite.
    pub passes: f64,
    /// When it was set off.
    pub since: f64,
    /// When its delay began, moved on by the length of each pause that is over.
    pub start: f64,
    /// When it was paused, while it is.
    pub paused_at: Option<f64>,
    pub(crate) properties: Vec<P>,
    /// Whether it does more to a transform than move it.
    pub(crate) reshapes: bool,
}

impl Motion {
    /// Infinite while it is paused.
    pub(crate) fn end(&self) -> f64 {
        match self.paused_at {
            Some(_) => f64::INFINITY,
            None if self.duration > 0.0 => self.start + self.delay + self.duration * self.passes,
            None => self.start + self.delay,
        }
    }

    /// What a message calls it.
    pub(crate) fn describe(&self) -> String {
        let kind = match (self.is_transition, self.paused_at) {
            (true, _) => "running transition of",
            (false, None) => "running animation",
            (false, Some(_)) => "paused animation",
        };
        format!("the {kind} `{}`", self.name)
    }
}

/// The entry at `at` of a list that repeats as far as it is needed.
fn entry(style: &Style, property: P, at: usize) -> &str {
    style
        .word(property)
        .split(',')
        .cycle()
        .nth(at)
        .unwrap_or("")
        .trim()
}

fn milliseconds(style: &Style, property: P, at: usize) -> f64 {
    (entry(style, property, at)
        .trim_end_matches('s')
        .parse()
        .unwrap_or(0.0)
        * 1e6_f64)
        .round()
        / 1e3
}

fn keyframes<'a>(
    style: &'a Style,
    cascade: &'a Cascade,
) -> impl Iterator<Item = (usize, String, &'a Keyframes)> {
    let names = style
        .word(P::AnimationName)
        .split(',')
        .enumerate()
        .filter(|(_, name)| !is_among(name.trim(), "none") && !style.is_hidden);
    names.filter_map(|(at, name)| {
        let name = unquote(name).unwrap_or_else(|| name.trim().to_owned());
        cascade
            .keyframes
            .get(&name)
            .map(|keyframes| (at, name, keyframes))
    })
}

fn reshapes(property: P, value: &str) -> bool {
    matches!(property, P::Rotate | P::Scale)
        || ["scale", "rotate", "skew", "matrix"]
            .iter()
            .any(|kind| value.contains(kind))
}

/// The animation at `at` in a style that applies from `now`. One that is `known` keeps the time that it has run.
fn animation(
    style: &Style,
    (at, name, keyframes): (usize, String, &Keyframes),
    known: &[Motion],
    now: f64,
) -> Motion {
    let known = known
        .iter()
        .find(|one| one.name == name && !one.is_transition);
    let mut motion = Motion {
        name,
        is_transition: false,
        delay: milliseconds(style, P::AnimationDelay, at),
        duration: milliseconds(style, P::AnimationDuration, at),
        passes: entry(style, P::AnimationIterationCount, at)
            .parse()
            .unwrap_or(f64::INFINITY),
        since: known.map_or(now, |known| known.since),
        start: known.map_or(now, |known| known.start),
        paused_at: None,
        properties: Vec::new(),
        reshapes: false,
    };
    let stopped = known.and_then(|known| known.paused_at).unwrap_or(now);
    if is_among(entry(style, P::AnimationPlayState, at), "paused") && motion.end() > stopped {
        motion.paused_at = Some(stopped);
    } else {
        motion.start += now - stopped;
    }
    // One that has never run shows its first frame, and nothing of the others.
    let is_at_first = motion.paused_at == Some(motion.start)
        && motion.delay >= 0.0
        && !entry(style, P::AnimationDirection, at).ends_with("reverse");
    for one in if is_at_first {
        &keyframes.first
    } else {
        &keyframes.all
    } {
        for property in longhands(&one.name, false)
            .iter()
            .filter_map(|name| P::named(name))
        {
            motion.properties.push(property);
            motion.reshapes |= reshapes(property, &one.value);
        }
    }
    motion
}

/// The motions of an element whose style went from `old` to `new` at the time `since`.
pub(crate) fn motions(
    old: Option<&Style>,
    new: &Style,
    known: &[Motion],
    since: f64,
    cascade: &Cascade,
) -> Vec<Motion> {
    let mut motions: Vec<_> = keyframes(new, cascade)
        .map(|named| animation(new, named, known, since))
        .collect();
    let Some(old) =
        old.filter(|old| !old.is_hidden && !new.is_hidden && !new.is(P::TransitionDuration, "0s"))
    else {
        return motions;
    };
    let listed: Vec<_> = new
        .word(P::Transitioned)
        .split(',')
        .map(str::trim)
        .collect();
    for &property in ALL {
        let name = property.definition().name;
        if old[property] == new[property] {
            motions.extend(
                known
                    .iter()
                    .find(|one| one.is_transition && one.name == name)
                    .cloned(),
            );
            continue;
        }
        let can_blend = match (&old[property], &new[property]) {
            (Value::Length(_), Value::Length(_))
            | (Value::Number(_), Value::Number(_))
            | (Value::Integer(_), Value::Integer(_)) => true,
            _ => {
                property.transforms()
                    || property.definition().takes == Takes::Color
                    || is_among(name, "visibility filter box-shadow text-shadow")
            }
        };
        let covers = |listed: &&str| {
            *listed == "all" || longhands(listed, false).iter().any(|part| part == name)
        };
        motions.extend(
            listed
                .iter()
                .rposition(covers)
                .filter(|_| can_blend)
                .map(|at| Motion {
                    name: name.to_owned(),
                    is_transition: true,
                    delay: milliseconds(new, P::TransitionDelay, at),
                    duration: milliseconds(new, P::TransitionDuration, at),
                    passes: 1.0,
                    since,
                    start: since,
                    paused_at: None,
                    properties: vec![property],
                    reshapes: [old, new]
                        .iter()
                        .any(|style| reshapes(property, style.word(property))),
                })
                .filter(|motion| motion.end() > since),
        );
    }
    motions
}

/// What the animations that keep their last frame leave behind, each with the time at which it does.
pub(crate) fn remains<'a>(
    style: &'a Style,
    motions: &[Motion],
    cascade: &'a Cascade,
) -> Vec<(f64, &'a [Declaration])> {
    let kept = keyframes(style, cascade)
        .filter(|(at, ..)| is_among(entry(style, P::AnimationFillMode, *at), "forwards both"));
    let remain = |(at, name, keyframes): (usize, String, &'a Keyframes)| {
        let motion = motions
            .iter()
            .find(|one| one.name == name && one.end().is_finite())?;
        let direction = entry(style, P::AnimationDirection, at);
        let ends_at_start = direction.ends_with("reverse")
            != (direction.starts_with("alternate") && motion.passes % 2.0 == 0.0);
        Some((
            motion.end(),
            if ends_at_start {
                &keyframes.first[..]
            } else {
                &keyframes.last[..]
            },
        ))
    };
    kept.filter_map(remain).collect()
}
