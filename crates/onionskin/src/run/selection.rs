//! Sets of frame numbers, written as `0,59,100..110`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::RunError;

/// A set of frame numbers. Ranges read as Rust's do: `100..110` stops before 110, `100..=110` after.
///
/// ```
/// let frames: onionskin::run::Selection = "59, 0, 100..103".parse()?;
/// assert_eq!(frames.iter().collect::<Vec<_>>(), [0, 59, 100, 101, 102]);
/// assert_eq!(frames.to_string(), "0,59,100..=102");
/// # Ok::<(), onionskin::run::RunError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// Sorted, none empty, no two touching.
    ranges: Vec<Range<u32>>,
}

impl Selection {
    /// Whether `frame` is in the set.
    pub fn contains(&self, frame: u32) -> bool {
        let index = self.ranges.partition_point(|range| range.end <= frame);
        self.ranges
            .get(index)
            .is_some_and(|range| range.start <= frame)
    }

    /// How many frames the set holds.
    pub fn count(&self) -> u32 {
        self.ranges
            .iter()
            .map(|range| range.end - range.start)
            .sum()
    }

    /// One more than the last frame: how many frames must be stepped to reach them all.
    pub fn end(&self) -> u32 {
        self.ranges.last().map_or(0, |range| range.end)
    }

    /// The frames, in rising order.
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        self.ranges().flatten()
    }

    /// The unbroken runs of frames, in rising order.
    pub fn ranges(&self) -> impl Iterator<Item = Range<u32>> {
        self.ranges.iter().cloned()
    }

    /// The first frame of the set that comes after `frame`.
    pub fn after(&self, frame: u32) -> Option<u32> {
        let next = frame.checked_add(1)?;
        let index = self.ranges.partition_point(|range| range.end <= next);
        self.ranges.get(index).map(|range| range.start.max(next))
    }

    /// At most `most` of the frames, evenly spread from the first to the last.
    pub fn spread(&self, most: u32) -> Self {
        let (gaps, last) = (
            u64::from(most.max(2) - 1),
            u64::from(self.count().max(1) - 1),
        );
        let places: Self = (0..u64::from(most))
            .map(|step| (step * last / gaps) as u32)
            .collect();
        self.iter()
            .zip(0..)
            .filter(|&(_, place)| places.contains(place))
            .map(|(frame, _)| frame)
            .collect()
    }

    fn merged(mut parts: Vec<Range<u32>>) -> Self {
        parts.retain(|part| !part.is_empty());
        parts.sort_by_key(|part| part.start);
        let mut ranges: Vec<Range<u32>> = Vec::new();
        for part in parts {
            match ranges.last_mut() {
                Some(last) if part.start <= last.end => last.end = last.end.max(part.end),
                _ => ranges.push(part),
            }
        }
        Self { ranges }
    }
}

fn parse_part(part: &str) -> Option<Range<u32>> {
    let number = |text: &str| text.trim().parse::<u32>().ok();
    let (first, last) = match part.split_once("..") {
        None => (number(part)?, number(part)?),
        Some((first, rest)) => match rest.strip_prefix('=') {
            Some(last) => (number(first)?, number(last)?),
            None => (number(first)?, number(rest)?.checked_sub(1)?),
        },
    };
    (first <= last).then_some(first..last.checked_add(1)?)
}

impl FromStr for Selection {
    type Err = RunError;

    fn from_str(text: &str) -> Result<Self, RunError> {
        let parts = text.split(',').map(|part| {
            parse_part(part).ok_or_else(|| {
                RunError::Setting(format!(
                    "`{part}` names no frames; write them like 0,59,100..110 (which stops before 110) or 100..=110"
                ))
            })
        });
        parts.collect::<Result<_, _>>().map(Self::merged)
    }
}

impl From<Range<u32>> for Selection {
    fn from(range: Range<u32>) -> Self {
        Self::merged(vec![range])
    }
}

impl FromIterator<u32> for Selection {
    fn from_iter<I: IntoIterator<Item = u32>>(frames: I) -> Self {
        Self::merged(
            frames
                .into_iter()
                .map(|frame| frame..frame.saturating_add(1))
                .collect(),
        )
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, range) in self.ranges.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, range.start)?;
            if range.len() > 1 {
                write!(f, "..={}", range.end - 1)?;
            }
        }
        Ok(())
    }
}
