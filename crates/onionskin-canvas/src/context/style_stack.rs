//! The larger part of the drawing state, which `save` copies only once something changes it.

use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use crate::paint::{Filters, Shadow};
use crate::path::LineStyle;
use crate::text::TextStyle;
use crate::{Color, Style};

#[derive(Clone, Debug)]
pub(crate) struct Styles {
    pub fill: Style,
    pub stroke: Style,
    pub line: LineStyle,
    pub text: TextStyle,
    pub shadow: Shadow,
    pub filter: Option<Arc<Filters>>,
}

/// The current [`Styles`], and those at each `save`.
#[derive(Debug, Default)]
pub(crate) struct StyleStack {
    now: Styles,
    /// How many of the latest saves were of the styles as they still are.
    saves: usize,
    earlier: VecDeque<Earlier>,
    earlier_bytes: usize,
}

#[derive(Debug)]
struct Earlier {
    styles: Styles,
    /// At least one.
    saves: usize,
    /// The memory that it adds to those before it.
    bytes: usize,
}

impl Default for Styles {
    fn default() -> Self {
        Self {
            fill: Style::Color(Color::BLACK),
            stroke: Style::Color(Color::BLACK),
            line: LineStyle::default(),
            text: TextStyle::default(),
            shadow: Shadow {
                color: Color::TRANSPARENT,
                blur: 0.0,
                offset: [0.0; 2],
            },
            filter: None,
        }
    }
}

impl StyleStack {
    #[inline]
    pub(super) fn save(&mut self) {
        self.saves += 1;
    }

    /// Goes back to the latest save, of which there is one.
    #[inline]
    pub(super) fn restore(&mut self) {
        if self.saves == 0
            && let Some(latest) = self.earlier.pop_back()
        {
            (self.now, self.saves) = (latest.styles, latest.saves);
            self.earlier_bytes -= latest.bytes;
        }
        self.saves -= 1;
    }

    /// Drops the oldest save, of which there is one.
    pub(super) fn forget_oldest(&mut self) {
        let Some(oldest) = self.earlier.front_mut() else {
            return self.saves -= 1;
        };
        oldest.saves -= 1;
        if oldest.saves == 0 {
            self.earlier_bytes -= oldest.bytes;
            self.earlier.pop_front();
        }
    }

    /// The memory that it keeps alive.
    pub(super) fn bytes(&self) -> usize {
        self.earlier_bytes + self.own_bytes()
    }

    /// What the current styles add to the earlier ones.
    #[inline]
    fn own_bytes(&self) -> usize {
        let before = self.earlier.back().map(|latest| &latest.styles);
        size_of::<Earlier>()
            + self.fill.bytes_beyond(before.map(|styles| &styles.fill))
            + self
                .stroke
                .bytes_beyond(before.map(|styles| &styles.stroke))
    }

    #[inline(never)]
    fn copy(&mut self) {
        let bytes = self.own_bytes();
        self.earlier_bytes += bytes;
        self.earlier.push_back(Earlier {
            styles: self.now.clone(),
            saves: std::mem::take(&mut self.saves),
            bytes,
        });
    }
}

impl Deref for StyleStack {
    type Target = Styles;

    #[inline(always)]
    fn deref(&self) -> &Styles {
        &self.now
    }
}

impl DerefMut for StyleStack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Styles {
        if self.saves > 0 {
            self.copy();
        }
        &mut self.now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_restores_what_a_copy_at_each_save_would() {
        // Every program of eight steps.
        for program in 0..1 << 16 {
            let (mut stack, mut copies, mut width) = (StyleStack::default(), VecDeque::new(), 1.0);
            for step in 0..8 {
                match program >> (2 * step) & 3 {
                    0 => {
                        stack.save();
                        copies.push_back(width);
                    }
                    1 => {
                        width = f64::from(step + 2);
                        stack.line.width = width;
                    }
                    2 if !copies.is_empty() => {
                        stack.restore();
                        width = copies.pop_back().unwrap();
                    }
                    3 if copies.pop_front().is_some() => stack.forget_oldest(),
                    _ => {}
                }
                assert_eq!(stack.line.width, width, "program {program}");
            }
            assert!(stack.earlier.len() <= copies.len());
        }
    }
}
