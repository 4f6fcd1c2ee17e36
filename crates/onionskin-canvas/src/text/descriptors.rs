//! How a font file is to be used.

/// How a font file is to be used, mostly in the words of `@font-face`.
///
/// A descriptor left empty is read from the file. End with `..Default::default()`, as more may come.
///
/// ```no_run
/// # let ctx = onionskin::Context::new(100, 100)?;
/// let crisp = onionskin::FontDescriptors { crisp: true, ..Default::default() };
/// ctx.fonts().open_with("Pixel", "art/pixel.ttf", crisp)?;
/// # Ok::<(), onionskin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct FontDescriptors<'a> {
    /// Such as `"bold"`, `"300"` or `"100 900"`.
    pub weight: &'a str,
    /// `"normal"`, `"italic"` or `"oblique"`.
    pub style: &'a str,
    /// Such as `"condensed"` or `"75% 125%"`.
    pub stretch: &'a str,
    /// Such as `"U+0-7F, U+4??"`.
    pub unicode_range: &'a str,
    /// Such as `"110%"`, to draw it larger than the size that is asked for.
    pub size_adjust: &'a str,
    /// The ascent as a share of the size, such as `"90%"`.
    pub ascent_override: &'a str,
    /// The same for the descent.
    pub descent_override: &'a str,
    /// The same for the gap between lines.
    pub line_gap_override: &'a str,
    /// OpenType features, such as `r#""tnum", "liga" off"#`.
    pub feature_settings: &'a str,
    /// The axes of a variable font, such as `r#""MONO" 1, "opsz" 14"#`.
    pub variation_settings: &'a str,
    /// Which face of a collection (TTC): its full or PostScript name, or its number from `"0"`.
    /// Empty for the first.
    pub face: &'a str,
    /// For pixel fonts: glyphs stand on whole pixels and have no smoothing, wherever they are drawn.
    pub crisp: bool,
}

impl<'a> FontDescriptors<'a> {
    /// Its texts in the order that kept calls have them, before `crisp`. Goldens store that order.
    fn texts(&mut self) -> [&mut &'a str; 11] {
        [
            &mut self.weight,
            &mut self.style,
            &mut self.stretch,
            &mut self.unicode_range,
            &mut self.size_adjust,
            &mut self.ascent_override,
            &mut self.descent_override,
            &mut self.line_gap_override,
            &mut self.feature_settings,
            &mut self.variation_settings,
            &mut self.face,
        ]
    }

    pub(super) fn to_kept(mut self) -> Vec<String> {
        let crisp = if self.crisp { "crisp" } else { "" };
        let texts = self.texts().map(|text| *text);
        texts
            .into_iter()
            .chain([crisp])
            .map(str::to_owned)
            .collect()
    }

    /// The descriptors that a [`FontChange`](super::FontChange) lists.
    pub(crate) fn from_kept(kept: &'a [String]) -> Self {
        let (mut descriptors, mut kept) = (Self::default(), kept.iter());
        for (text, value) in descriptors.texts().into_iter().zip(&mut kept) {
            *text = value;
        }
        descriptors.crisp = kept.next().is_some_and(|crisp| !crisp.is_empty());
        descriptors
    }
}
