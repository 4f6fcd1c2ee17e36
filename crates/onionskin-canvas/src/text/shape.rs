//! Turns a string into a line of positioned glyphs, falling back from face to face.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use harfrust::{Buffer, Feature, Language, Script, ShapeOptions, ShapePlan, ShaperFont, Tag};
use onionskin_raster::Fingerprint;

use super::itemize::{self, Run};
use super::line::{Glyph, Line};
use super::typeface::{Heights, Typeface};
use super::{FontKerning, FontVariantCaps, Fonts, InheritedText, Lettering};
use crate::Mistake;

/// How many missing characters are reported for one lettering.
const MOST_MISSING: usize = 8;

/// Everything that a `Lettering` settles about shaping.
pub(super) struct Shaper {
    /// The faces to try in order, then the same again at the size that stands in for small capitals.
    typefaces: Arc<[Typeface]>,
    /// For each face, the features to shape with, and whether they give the capitals asked for.
    features: Vec<(Vec<Feature>, bool)>,
    /// The first face that is for spaces, which gives lines their heights and their missing-glyph box.
    primary: usize,
    heights: Heights,
    size: f64,
    /// Whether any face is a colour font.
    has_color: bool,
    caps: FontVariantCaps,
    rtl: bool,
    language: Option<Language>,
    letter_spacing: f64,
    word_spacing: f64,
    /// Each for a face, and the direction and script that it names.
    plans: Vec<(usize, ShapePlan)>,
    missing: Vec<char>,
    /// What was missing, until it is reported.
    pub mistakes: VecDeque<Mistake>,
}

/// A glyph as the font places it, in font units.
#[derive(Clone)]
struct Shaped {
    id: u32,
    cluster: usize,
    advance: i32,
    offset: [i32; 2],
}

enum Piece {
    /// Glyphs of the face with this index.
    Shaped(usize, Vec<Shaped>),
    /// Text that no face so far has had.
    Wanting(Range<usize>),
}

impl Shaper {
    pub fn new(style: &Lettering, inherited: &InheritedText, fonts: &Fonts) -> Self {
        let width = style.stretch.percent();
        let (faces, missing) = fonts.select(&style.font, width);
        let primary = faces.iter().position(|face| face.is_for(' ')).unwrap_or(0);
        let full: Vec<_> = faces
            .into_iter()
            .map(|face| Typeface::new(face, &style.font, width))
            .collect();
        let letter_spacing = style.letter_spacing.pixels(style.font.size.into());
        let mut off = Vec::new();
        off.extend((style.kerning == FontKerning::None).then_some(b"kern"));
        off.extend(
            [b"liga", b"clig", b"calt"]
                .into_iter()
                .filter(|_| letter_spacing != 0.0),
        );
        let features = |typeface: &Typeface| {
            let has_all =
                |tags: &&&[&[u8; 4]]| tags.iter().all(|tag| typeface.has_feature(Tag::new(tag)));
            let caps = style.caps.features().iter().find(has_all);
            let on = caps.into_iter().copied().flatten().map(|&tag| (tag, 1));
            let own = typeface
                .face
                .features
                .iter()
                .map(|(tag, value)| (tag, *value as u32));
            let all = own.chain(on).chain(off.iter().map(|&tag| (tag, 0)));
            (
                all.map(|(tag, value)| Feature::new(Tag::new(tag), value, ..))
                    .collect(),
                caps.is_some(),
            )
        };
        Self {
            typefaces: full
                .iter()
                .cloned()
                .chain(full.iter().map(Typeface::reduced))
                .collect(),
            features: full.iter().map(features).collect(),
            primary,
            heights: full.get(primary).map(Typeface::heights).unwrap_or_default(),
            size: full.iter().map(Typeface::size).fold(0.0, f64::max),
            has_color: full.iter().any(|typeface| typeface.face.colors.is_some()),
            caps: style.caps,
            rtl: style.is_rtl(inherited),
            language: Language::new(style.lang.as_deref().unwrap_or(&inherited.lang)),
            letter_spacing,
            word_spacing: style.word_spacing.pixels(style.font.size.into()),
            plans: Vec::new(),
            missing: Vec::new(),
            mistakes: match full.is_empty() {
                true => [Mistake::NoFont].into(),
                false => missing.into_iter().map(Mistake::MissingFamily).collect(),
            },
        }
    }

    pub fn shape(&mut self, text: &str) -> Line {
        let text = &text.replace(|c| matches!(c, '\t'..='\r' | '\u{2028}' | '\u{2029}'), " ");
        let mut line = Line {
            glyphs: Vec::with_capacity(text.len()),
            width: 0.0,
            typefaces: Arc::clone(&self.typefaces),
            size: self.size,
            has_special: false,
            has_art: false,
            heights: self.heights,
            rtl: self.rtl,
            fingerprint: Fingerprint::unique(),
            ink: OnceLock::new(),
        };
        if self.typefaces.is_empty() {
            return line;
        }
        for run in itemize::runs(text, self.rtl, |character| self.caps.reduces(character)) {
            let mut pieces = vec![Piece::Wanting(run.range.clone())];
            for face in 0..self.features.len() {
                for piece in std::mem::take(&mut pieces) {
                    match piece {
                        Piece::Wanting(range) => {
                            self.try_face(face, text, &Run { range, ..run }, &mut pieces)
                        }
                        shaped => pieces.push(shaped),
                    }
                }
            }
            for piece in pieces {
                let (face, glyphs) = match piece {
                    Piece::Shaped(face, glyphs) => (face, glyphs),
                    Piece::Wanting(range) => {
                        self.note_missing(&text[range.clone()]);
                        (
                            self.primary,
                            self.shape_run(self.primary, text, &Run { range, ..run }),
                        )
                    }
                };
                self.note_blank(face, &glyphs, text);
                self.append(&mut line, face, &glyphs, text, &run);
            }
        }
        line
    }

    fn note_missing(&mut self, text: &str) {
        for character in text.chars() {
            if !self.typefaces.iter().any(|it| it.face.has(character)) {
                self.note(character, Mistake::MissingGlyph(character));
            }
        }
    }

    /// Notes the clusters that take room in a colour font and have no ink.
    fn note_blank(&mut self, face: usize, glyphs: &[Shaped], text: &str) {
        if self.typefaces[face].face.colors.is_none() {
            return;
        }
        let typeface = self.typefaces[face].clone();
        let cause = match super::color::has_svg(&typeface.font)
            && typeface.font.color_glyphs().is_empty()
        {
            true => {
                "it has only OpenType SVG glyphs, which Chromium does not draw either; use its COLR, CBDT or sbix build"
            }
            false => "its glyph is empty, damaged, or a bitmap that is not a PNG",
        };
        let mut boxes = typeface.boxes();
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let first = text[cluster[0].cluster..].chars().next();
            if let Some(character) = first.filter(|first| !first.is_whitespace())
                && cluster.iter().any(|glyph| glyph.advance != 0)
                && cluster.iter().all(|glyph| boxes(glyph.id).is_none())
            {
                self.note(character, Mistake::BlankGlyph(character, cause));
            }
        }
    }

    fn note(&mut self, character: char, mistake: Mistake) {
        if self.missing.len() < MOST_MISSING && !self.missing.contains(&character) {
            self.missing.push(character);
            self.mistakes.push_back(mistake);
        }
    }

    /// Whether `cluster` has a selector that asks for colour or for none, and a face after this one
    /// can give that where this one cannot.
    fn is_better_later(&self, face: usize, cluster: &str) -> bool {
        let Some(selector) = cluster
            .chars()
            .find(|it| matches!(it, '\u{fe0e}' | '\u{fe0f}'))
        else {
            return false;
        };
        let suits = |it: &Typeface| it.face.colors.is_some() == (selector == '\u{fe0f}');
        let mut later = self.typefaces[face + 1..self.features.len()].iter();
        !suits(&self.typefaces[face])
            && later.any(|it| suits(it) && cluster.starts_with(|first| it.face.has(first)))
    }

    /// Whether `run` is in small capitals that the face lacks.
    fn reduces(&self, face: usize, run: &Run) -> bool {
        run.reduced && !self.features[face].1
    }

    /// Shapes `run` and adds it to `pieces`, with the clusters that the face lacks left wanting.
    fn try_face(&mut self, face: usize, text: &str, run: &Run, pieces: &mut Vec<Piece>) {
        // A web font may come as a hundred faces, each for a few characters.
        if !text[run.range.clone()].contains(|c| self.typefaces[face].face.is_for(c)) {
            return pieces.push(Piece::Wanting(run.range.clone()));
        }
        let mut glyphs = self.shape_run(face, text, run);
        // In reading order, a cluster's text ends where the next one's starts.
        if run.rtl {
            glyphs.reverse();
        }
        let source = &self.typefaces[face].face;
        let first = pieces.len();
        let mut clusters = glyphs.chunk_by(|a, b| a.cluster == b.cluster).peekable();
        while let Some(cluster) = clusters.next() {
            let range = cluster[0].cluster
                ..clusters
                    .peek()
                    .map_or(run.range.end, |next| next[0].cluster);
            let found = cluster.iter().all(|glyph| glyph.id != 0)
                && text[range.clone()].starts_with(|c| source.is_for(c))
                && !(self.has_color && self.is_better_later(face, &text[range.clone()]));
            match (found, pieces[first..].last_mut()) {
                (true, Some(Piece::Shaped(_, so_far))) => so_far.extend_from_slice(cluster),
                (true, _) => pieces.push(Piece::Shaped(face, cluster.to_vec())),
                (false, Some(Piece::Wanting(so_far))) => so_far.end = range.end,
                (false, _) => pieces.push(Piece::Wanting(range)),
            }
        }
        if run.rtl {
            pieces[first..].reverse();
            for piece in &mut pieces[first..] {
                if let Piece::Shaped(_, glyphs) = piece {
                    glyphs.reverse();
                }
            }
        }
    }

    /// The glyphs of `run` in one face, from left to right.
    fn shape_run(&mut self, face: usize, text: &str, run: &Run) -> Vec<Shaped> {
        let capitalize = self.reduces(face, run) && self.caps != FontVariantCaps::Unicase;
        let mut buffer = Buffer::new();
        for (offset, character) in text[run.range.clone()].char_indices() {
            let mut push =
                |character: char| buffer.push(character.into(), (run.range.start + offset) as u32);
            if capitalize {
                character.to_uppercase().for_each(push)
            } else {
                push(character)
            }
        }
        buffer.set_pre_context(&text[..run.range.start]);
        buffer.set_post_context(&text[run.range.end..]);
        let direction = if run.rtl {
            harfrust::Direction::RightToLeft
        } else {
            harfrust::Direction::LeftToRight
        };
        let script = run.script.or(Some(Script::LATIN));
        buffer.set_direction(direction);
        buffer.set_script(script);
        buffer.set_language(self.language.clone());

        let (font, features) = (&self.typefaces[face].font, &self.features[face].0);
        let fits = |(index, plan): &(usize, ShapePlan)| {
            (*index, plan.direction(), plan.script()) == (face, direction, script)
        };
        let plan = self.plans.iter().position(fits).unwrap_or_else(|| {
            self.plans.push((
                face,
                ShapePlan::new(font, direction, script, self.language.as_ref(), features),
            ));
            self.plans.len() - 1
        });
        let options = ShapeOptions::new()
            .plan(Some(&self.plans[plan].1))
            .features(features);
        if harfrust::shape(&ShaperFont::new(font), &mut buffer, options).is_err() {
            // A font that cannot shape the run lacks it.
            return vec![Shaped {
                id: 0,
                cluster: run.range.start,
                advance: 0,
                offset: [0; 2],
            }];
        }
        let glyphs = buffer.glyph_infos().iter().zip(buffer.glyph_positions());
        glyphs
            .map(|(info, position)| Shaped {
                id: info.glyph_id,
                cluster: info.cluster as usize,
                advance: position.x_advance,
                offset: [position.x_offset, position.y_offset],
            })
            .collect()
    }

    /// Sets `glyphs` at the right end of `line`, with spacing after each cluster.
    fn append(&self, line: &mut Line, face: usize, glyphs: &[Shaped], text: &str, run: &Run) {
        const CURSIVE: [Script; 4] = [
            Script::ARABIC,
            Script::SYRIAC,
            Script::NKO,
            Script::MONGOLIAN,
        ];
        let joined = run.script.is_some_and(|script| CURSIVE.contains(&script));
        let typeface = if self.reduces(face, run) {
            face + self.features.len()
        } else {
            face
        };
        let source = &self.typefaces[typeface];
        let scale = source.scale();
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let is_space = text[cluster[0].cluster..].starts_with([' ', '\u{a0}']);
            let spacing = match cluster.iter().any(|glyph| glyph.advance != 0) {
                _ if is_space => self.letter_spacing + self.word_spacing,
                true if !joined => self.letter_spacing,
                _ => 0.0,
            };
            for glyph in cluster {
                let [x, y] = glyph.offset.map(|units| f64::from(units) * scale);
                let is_art = source.art(glyph.id, source.size(), [0.0; 3]).is_some();
                let is_special = is_art || source.is_crisp();
                line.has_art |= is_art;
                line.has_special |= is_special;
                line.glyphs.push(Glyph {
                    is_special,
                    id: glyph.id,
                    typeface,
                    at: [line.width + x, -y],
                });
                let extra = if is_special && glyph.advance != 0 {
                    source.extra_advance(glyph.id)
                } else {
                    0.0
                };
                line.width += (f64::from(glyph.advance) + extra) * scale;
            }
            line.width += spacing;
        }
    }
}
