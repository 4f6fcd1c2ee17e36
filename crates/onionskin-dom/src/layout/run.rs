//! A run of inline content as measured pieces, with its white space collapsed and the places
//! marked where a line may break.

use std::rc::Rc;

use super::Key;
use crate::css::{Property as P, Style};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Item {
    /// Letters, then spaces that count for nothing at the end of a line.
    Text {
        width: f32,
        spaces: f32,
    },
    /// The start of an inline element.
    Open(Key),
    Close(Key),
    /// A box that stands on the line whole.
    Atom(Key),
    /// Where a positioned box would have been.
    Positioned(Key),
    /// Where a float was written. It is placed as if it came before the first line.
    Float,
    /// A forced end of the line.
    Break,
}

/// Whether a line may break.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Break {
    Never,
    /// Only where a word is too long for a line of its own.
    IfStuck,
    Freely,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub item: Item,
    pub before: Break,
}

enum Source {
    Text(Rc<Style>),
    /// With whether a line may break after it.
    Other(Item, bool),
}

/// A run that is being gathered.
#[derive(Default)]
pub(super) struct Run {
    /// The first thing in it.
    pub start: Option<Key>,
    text: String,
    /// Each with where it starts in the text.
    sources: Vec<(usize, Source)>,
}

pub(super) fn wraps(style: &Style) -> bool {
    !matches!(style.word(P::WhiteSpace), "nowrap" | "pre") && !style.is(P::TextWrap, "nowrap")
}

impl Run {
    pub fn add_text(&mut self, key: Key, text: &str, style: &Rc<Style>) {
        let mode = style.word(P::WhiteSpace);
        let (keeps_spaces, keeps_lines) = (
            matches!(mode, "pre" | "pre-wrap" | "break-spaces"),
            !matches!(mode, "normal" | "nowrap"),
        );
        for (at, line) in text
            .split(|letter| keeps_lines && letter == '\n')
            .enumerate()
        {
            if at > 0 {
                self.add(key, Item::Break, style);
            }
            let start = self.text.len();
            for letter in line.chars() {
                let starts_word = self.text.is_empty() || self.text.ends_with([' ', '\n']);
                match (letter, style.word(P::TextTransform)) {
                    ('\t', _) if keeps_spaces => {
                        let column = self
                            .text
                            .chars()
                            .rev()
                            .take_while(|&letter| letter != '\n')
                            .take(1024)
                            .count();
                        self.text.extend([' '; 8].iter().skip(column % 8));
                    }
                    (' ' | '\t' | '\n' | '\r', _) => self
                        .text
                        .extend((keeps_spaces || !starts_word).then_some(' ')),
                    (_, "uppercase") => self.text.extend(letter.to_uppercase()),
                    (_, "capitalize") if starts_word => self.text.extend(letter.to_uppercase()),
                    (_, "lowercase") => self.text.extend(letter.to_lowercase()),
                    _ => self.text.push(letter),
                }
            }
            if self.text.len() > start {
                self.start.get_or_insert(key);
                self.sources.push((start, Source::Text(style.clone())));
            }
        }
    }

    /// `around` is the style of the element that the item is in.
    pub fn add(&mut self, key: Key, item: Item, around: &Style) {
        self.start.get_or_insert(key);
        self.sources
            .push((self.text.len(), Source::Other(item, wraps(around))));
        match item {
            Item::Atom(_) => self.text.push('\u{fffc}'),
            Item::Break => self.text.push('\n'),
            _ => {}
        }
    }

    pub fn finish(self) -> Rc<[Piece]> {
        let text = &*self.text;
        let mut allowed = vec![false; text.len() + 1];
        for (at, _) in unicode_linebreak::linebreaks(text).filter(|&(at, _)| at < text.len()) {
            // Between ASCII letters Chromium has a shorter list than Unicode's.
            let (before, after) = (text.as_bytes()[at - 1], text.as_bytes()[at]);
            allowed[at] = !(before.is_ascii_graphic() && after.is_ascii_graphic())
                || matches!(before, b'-' | b'?');
        }
        let (mut pieces, mut may_wrap) = (Vec::new(), false);
        let ends = self
            .sources
            .iter()
            .skip(1)
            .map(|source| source.0)
            .chain([text.len()]);
        for (&(start, ref source), end) in self.sources.iter().zip(ends) {
            // An element ends on the line of its last letter, so the break goes to what follows.
            let is_trailing = matches!(
                source,
                Source::Other(
                    Item::Close(_) | Item::Positioned(_) | Item::Float | Item::Break,
                    _
                )
            );
            let breaks = !is_trailing && std::mem::take(&mut allowed[start]) && may_wrap;
            let before = if breaks { Break::Freely } else { Break::Never };
            match source {
                Source::Text(style) => {
                    measure(
                        &text[start..end],
                        &allowed[start..end],
                        before,
                        style,
                        &mut pieces,
                    );
                    may_wrap = wraps(style);
                }
                &Source::Other(item, wraps) => {
                    pieces.push(Piece { item, before });
                    may_wrap = if matches!(item, Item::Atom(_)) {
                        wraps
                    } else {
                        may_wrap
                    };
                }
            }
        }
        pieces.into()
    }
}

/// Adds a piece for each stretch of `text` between two places where it may break.
fn measure(text: &str, allowed: &[bool], first: Break, style: &Style, pieces: &mut Vec<Piece>) {
    let (between_letters, between_words) = (
        style.length(P::LetterSpacing, style.font.size),
        style.length(P::WordSpacing, style.font.size),
    );
    let within_words = match (style.word(P::WordBreak), style.word(P::OverflowWrap)) {
        ("break-all", _) => Break::Freely,
        ("break-word", _) | (_, "break-word" | "anywhere") => Break::IfStuck,
        _ => Break::Never,
    };
    let (may_wrap, spaces_hang) = (
        wraps(style),
        !matches!(style.word(P::WhiteSpace), "pre" | "break-spaces"),
    );
    let mut previous = None;
    for (at, letter) in text.char_indices() {
        let before = match at {
            0 => first,
            _ if !may_wrap || letter == ' ' => Break::Never,
            _ if allowed[at] => Break::Freely,
            _ => within_words,
        };
        let kerning = style.font.advance(previous, letter) - style.font.advance(None, letter);
        if let Some(Piece {
            item: Item::Text { width, spaces },
            ..
        }) = pieces.last_mut()
        {
            *if spaces_hang && (previous == Some(' ') || letter == ' ') {
                spaces
            } else {
                width
            } += kerning;
        }
        if at == 0 || before != Break::Never {
            pieces.push(Piece {
                item: Item::Text {
                    width: 0.0,
                    spaces: 0.0,
                },
                before,
            });
        }
        let advance = style.font.advance(None, letter)
            + between_letters
            + if letter == ' ' { between_words } else { 0.0 };
        if let Some(Piece {
            item: Item::Text { width, spaces },
            ..
        }) = pieces.last_mut()
        {
            match letter == ' ' && spaces_hang {
                true => *spaces += advance,
                false => *width += std::mem::take(spaces) + advance,
            }
        }
        previous = Some(letter);
    }
}
