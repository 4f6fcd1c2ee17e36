//! The longhand properties that are computed: which are inherited, how each starts, and what it takes.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::syntax::is_among;

/// What a property takes beside its keywords.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Takes {
    Nothing,
    /// A length or a percentage.
    Offset,
    /// One that is not negative.
    Size,
    /// A border's width.
    Thickness,
    Number,
    /// A whole number, kept exactly.
    Integer,
    /// A number or a percentage, kept from 0 to 1.
    Fraction,
    /// A number, or a size.
    Multiple,
    Color,
    /// Any text, whose lengths and colours are computed.
    Measures,
    /// Any text, kept as it is.
    Names,
}

pub(crate) struct Definition {
    pub name: &'static str,
    pub inherited: bool,
    pub initial: &'static str,
    pub takes: Takes,
    pub keywords: &'static str,
}

const SIZES: &str =
    "auto min-content max-content fit-content stretch -webkit-fill-available -webkit-fit-content";
const LIMITS: &str = "none min-content max-content fit-content stretch -webkit-fill-available";
const LINES: &str = "none hidden solid dashed dotted double groove ridge inset outset";
const WIDTHS: &str = "thin medium thick";
const OVERFLOWS: &str = "visible hidden clip scroll auto overlay";
const DISPLAYS: &str = "none contents block inline inline-block flow-root list-item flex inline-flex grid inline-grid \
    table inline-table table-row-group table-header-group table-footer-group table-row table-cell table-caption \
    table-column table-column-group ruby ruby-text -webkit-box -webkit-inline-box -webkit-flex -webkit-inline-flex";
const ALIGNMENTS: &str = "auto normal stretch center start end flex-start flex-end self-start self-end left right \
    baseline space-between space-around space-evenly legacy anchor-center";
const FONT_SIZES: &str =
    "xx-small x-small small medium large x-large xx-large xxx-large smaller larger";
const OWN: bool = false;
const INHERITED: bool = true;

macro_rules! properties {
    ($($variant:ident $name:literal $inherited:ident $initial:literal $takes:ident $keywords:expr;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Property { $($variant),* }

        pub(crate) const ALL: &[Property] = &[$(Property::$variant),*];

        const DEFINITIONS: &[Definition] = &[$(Definition {
            name: $name, inherited: $inherited, initial: $initial, takes: Takes::$takes, keywords: $keywords,
        }),*];
    };
}

// The font and the colour come first, as the others are relative to them.
properties! {
    FontFamily "font-family" INHERITED "\"Times New Roman\"" Names "";
    FontStyle "font-style" INHERITED "normal" Nothing "normal italic oblique";
    FontWeight "font-weight" INHERITED "400" Number "normal bold bolder lighter";
    FontSize "font-size" INHERITED "16px" Size FONT_SIZES;
    Color "color" INHERITED "black" Color "";
    FontVariant "font-variant" INHERITED "normal" Names "";
    FontStretch "font-stretch" INHERITED "100%" Names "";
    LineHeight "line-height" INHERITED "normal" Multiple "normal";
    LetterSpacing "letter-spacing" INHERITED "normal" Offset "normal";
    WordSpacing "word-spacing" INHERITED "0" Offset "normal";
    TextAlign "text-align" INHERITED "start" Nothing "start end left right center justify -webkit-left -webkit-right -webkit-center";
    TextIndent "text-indent" INHERITED "0" Offset "";
    TextTransform "text-transform" INHERITED "none" Nothing "none uppercase lowercase capitalize";
    WhiteSpace "white-space" INHERITED "normal" Nothing "normal nowrap pre pre-wrap pre-line break-spaces";
    TextWrap "text-wrap" INHERITED "wrap" Nothing "wrap nowrap balance pretty stable";
    WordBreak "word-break" INHERITED "normal" Nothing "normal break-all keep-all break-word";
    OverflowWrap "overflow-wrap" INHERITED "normal" Nothing "normal break-word anywhere";
    Direction "direction" INHERITED "ltr" Nothing "ltr rtl";
    WritingMode "writing-mode" INHERITED "horizontal-tb" Nothing "horizontal-tb vertical-rl vertical-lr sideways-rl sideways-lr";
    Visibility "visibility" INHERITED "visible" Nothing "visible hidden collapse";
    PointerEvents "pointer-events" INHERITED "auto" Nothing "auto none all visible painted fill stroke";
    BorderCollapse "border-collapse" INHERITED "separate" Nothing "separate collapse";
    BorderSpacing "border-spacing" INHERITED "0px" Measures "";
    Display "display" OWN "inline" Nothing DISPLAYS;
    Position "position" OWN "static" Nothing "static relative absolute fixed sticky";
    Float "float" OWN "none" Nothing "none left right inline-start inline-end";
    Clear "clear" OWN "none" Nothing "none left right both inline-start inline-end";
    BoxSizing "box-sizing" OWN "content-box" Nothing "content-box border-box";
    Width "width" OWN "auto" Size SIZES;
    Height "height" OWN "auto" Size SIZES;
    MinWidth "min-width" OWN "auto" Size SIZES;
    MinHeight "min-height" OWN "auto" Size SIZES;
    MaxWidth "max-width" OWN "none" Size LIMITS;
    MaxHeight "max-height" OWN "none" Size LIMITS;
    AspectRatio "aspect-ratio" OWN "auto" Measures "";
    Top "top" OWN "auto" Offset "auto";
    Right "right" OWN "auto" Offset "auto";
    Bottom "bottom" OWN "auto" Offset "auto";
    Left "left" OWN "auto" Offset "auto";
    MarginTop "margin-top" OWN "0" Offset "auto";
    MarginRight "margin-right" OWN "0" Offset "auto";
    MarginBottom "margin-bottom" OWN "0" Offset "auto";
    MarginLeft "margin-left" OWN "0" Offset "auto";
    PaddingTop "padding-top" OWN "0" Size "";
    PaddingRight "padding-right" OWN "0" Size "";
    PaddingBottom "padding-bottom" OWN "0" Size "";
    PaddingLeft "padding-left" OWN "0" Size "";
    BorderTopWidth "border-top-width" OWN "medium" Thickness WIDTHS;
    BorderRightWidth "border-right-width" OWN "medium" Thickness WIDTHS;
    BorderBottomWidth "border-bottom-width" OWN "medium" Thickness WIDTHS;
    BorderLeftWidth "border-left-width" OWN "medium" Thickness WIDTHS;
    BorderTopStyle "border-top-style" OWN "none" Nothing LINES;
    BorderRightStyle "border-right-style" OWN "none" Nothing LINES;
    BorderBottomStyle "border-bottom-style" OWN "none" Nothing LINES;
    BorderLeftStyle "border-left-style" OWN "none" Nothing LINES;
    BorderTopColor "border-top-color" OWN "currentcolor" Color "";
    BorderRightColor "border-right-color" OWN "currentcolor" Color "";
    BorderBottomColor "border-bottom-color" OWN "currentcolor" Color "";
    BorderLeftColor "border-left-color" OWN "currentcolor" Color "";
    BorderTopLeftRadius "border-top-left-radius" OWN "0" Size "";
    BorderTopRightRadius "border-top-right-radius" OWN "0" Size "";
    BorderBottomRightRadius "border-bottom-right-radius" OWN "0" Size "";
    BorderBottomLeftRadius "border-bottom-left-radius" OWN "0" Size "";
    OverflowX "overflow-x" OWN "visible" Nothing OVERFLOWS;
    OverflowY "overflow-y" OWN "visible" Nothing OVERFLOWS;
    VerticalAlign "vertical-align" OWN "baseline" Offset "baseline top bottom middle sub super text-top text-bottom";
    ZIndex "z-index" OWN "auto" Integer "auto";
    Opacity "opacity" OWN "1" Fraction "";
    FlexDirection "flex-direction" OWN "row" Nothing "row row-reverse column column-reverse";
    FlexWrap "flex-wrap" OWN "nowrap" Nothing "nowrap wrap wrap-reverse";
    FlexGrow "flex-grow" OWN "0" Number "";
    FlexShrink "flex-shrink" OWN "1" Number "";
    FlexBasis "flex-basis" OWN "auto" Size "auto content min-content max-content fit-content";
    Order "order" OWN "0" Number "";
    AlignItems "align-items" OWN "normal" Nothing ALIGNMENTS;
    AlignSelf "align-self" OWN "auto" Nothing ALIGNMENTS;
    AlignContent "align-content" OWN "normal" Nothing ALIGNMENTS;
    JustifyItems "justify-items" OWN "normal" Nothing ALIGNMENTS;
    JustifySelf "justify-self" OWN "auto" Nothing ALIGNMENTS;
    JustifyContent "justify-content" OWN "normal" Nothing ALIGNMENTS;
    RowGap "row-gap" OWN "normal" Size "normal";
    ColumnGap "column-gap" OWN "normal" Size "normal";
    GridTemplateRows "grid-template-rows" OWN "none" Measures "";
    GridTemplateColumns "grid-template-columns" OWN "none" Measures "";
    GridTemplateAreas "grid-template-areas" OWN "none" Names "";
    GridAutoRows "grid-auto-rows" OWN "auto" Measures "";
    GridAutoColumns "grid-auto-columns" OWN "auto" Measures "";
    GridAutoFlow "grid-auto-flow" OWN "row" Names "";
    GridRowStart "grid-row-start" OWN "auto" Names "";
    GridRowEnd "grid-row-end" OWN "auto" Names "";
    GridColumnStart "grid-column-start" OWN "auto" Names "";
    GridColumnEnd "grid-column-end" OWN "auto" Names "";
    TableLayout "table-layout" OWN "auto" Nothing "auto fixed";
    ColumnCount "column-count" OWN "auto" Number "auto";
    ColumnWidth "column-width" OWN "auto" Size "auto";
    LineClamp "line-clamp" OWN "none" Number "none";
    Transform "transform" OWN "none" Measures "";
    TransformOrigin "transform-origin" OWN "50% 50%" Measures "";
    Translate "translate" OWN "none" Measures "";
    Rotate "rotate" OWN "none" Measures "";
    Scale "scale" OWN "none" Measures "";
    Perspective "perspective" OWN "none" Size "none";
    Zoom "zoom" OWN "1" Multiple "normal";
    Filter "filter" OWN "none" Measures "";
    BackdropFilter "backdrop-filter" OWN "none" Measures "";
    ClipPath "clip-path" OWN "none" Measures "";
    Contain "contain" OWN "none" Names "";
    ContainerType "container-type" OWN "normal" Nothing "normal size inline-size";
    Isolation "isolation" OWN "auto" Nothing "auto isolate";
    WillChange "will-change" OWN "auto" Names "";
    Appearance "appearance" OWN "auto" Names "";
    Content "content" OWN "normal" Names "";
    AnimationName "animation-name" OWN "none" Names "";
    AnimationDuration "animation-duration" OWN "0s" Measures "";
    AnimationDelay "animation-delay" OWN "0s" Measures "";
    AnimationIterationCount "animation-iteration-count" OWN "1" Measures "";
    AnimationFillMode "animation-fill-mode" OWN "none" Names "";
    AnimationDirection "animation-direction" OWN "normal" Names "";
    AnimationPlayState "animation-play-state" OWN "running" Names "";
    AnimationTimingFunction "animation-timing-function" OWN "ease" Names "";
    Transitioned "transition-property" OWN "all" Names "";
    TransitionDuration "transition-duration" OWN "0s" Measures "";
    TransitionDelay "transition-delay" OWN "0s" Measures "";
    TransitionTimingFunction "transition-timing-function" OWN "ease" Names "";
    BackgroundColor "background-color" OWN "transparent" Color "";
    BackgroundImage "background-image" OWN "none" Measures "";
    OutlineWidth "outline-width" OWN "medium" Thickness WIDTHS;
    OutlineStyle "outline-style" OWN "none" Nothing "auto none solid dashed dotted double groove ridge inset outset";
    OutlineColor "outline-color" OWN "currentcolor" Color "";
    BoxShadow "box-shadow" OWN "none" Measures "";
    ObjectFit "object-fit" OWN "fill" Nothing "fill contain cover none scale-down";
    ObjectPosition "object-position" OWN "50% 50%" Measures "";
    MixBlendMode "mix-blend-mode" OWN "normal" Names "";
    TouchAction "touch-action" OWN "auto" Names "";
    UserSelect "user-select" OWN "auto" Nothing "auto none text all";
    TextOverflow "text-overflow" OWN "clip" Nothing "clip ellipsis";
    TextShadow "text-shadow" INHERITED "none" Measures "";
    Cursor "cursor" INHERITED "auto" Names "";
    ImageRendering "image-rendering" INHERITED "auto" Nothing "auto pixelated crisp-edges optimizespeed optimizequality -webkit-optimize-contrast";
    ColorScheme "color-scheme" INHERITED "normal" Names "";
    Fill "fill" INHERITED "black" Color "none";
    Stroke "stroke" INHERITED "none" Color "none";
    StrokeWidth "stroke-width" INHERITED "1px" Multiple "";
}

/// Properties that change no box, by their initial value. An element reads back what was declared for it, and nothing is derived from them.
const UNCOMPUTED: &[(&str, &str)] = &[
    (
        "auto",
        "accent-color background-size clip font-kerning font-smoothing overscroll-behavior overscroll-behavior-x overscroll-behavior-y \
        quotes scroll-behavior scrollbar-color scrollbar-gutter scrollbar-width shape-rendering text-rendering text-size-adjust \
        text-underline-offset user-drag",
    ),
    (
        "none",
        "border-image container-name counter-increment counter-reset list-style-image mask mask-image resize scroll-snap-align \
        scroll-snap-type stroke-dasharray text-decoration text-decoration-line",
    ),
    (
        "normal",
        "background-blend-mode font-feature-settings font-variant-ligatures font-variant-numeric font-variation-settings \
        paint-order unicode-bidi",
    ),
    (
        "currentcolor",
        "caret-color text-decoration-color text-fill-color",
    ),
    ("visible", "backface-visibility content-visibility"),
    ("0%", "background-position-x background-position-y"),
    ("0px", "outline-offset stroke-dashoffset"),
    ("1", "fill-opacity stroke-opacity"),
    ("nonzero", "clip-rule fill-rule"),
    ("scroll", "background-attachment"),
    ("border-box", "background-clip"),
    ("padding-box", "background-origin"),
    ("0% 0%", "background-position"),
    ("repeat", "background-repeat"),
    ("horizontal", "box-orient"),
    ("top", "caption-side"),
    ("show", "empty-cells"),
    ("manual", "hyphens"),
    ("outside none disc", "list-style"),
    ("outside", "list-style-position"),
    ("disc", "list-style-type"),
    ("50% 50%", "perspective-origin"),
    ("rgb(0, 0, 0)", "stop-color"),
    ("butt", "stroke-linecap"),
    ("miter", "stroke-linejoin"),
    ("8", "tab-size"),
    ("rgba(0, 0, 0, 0.18)", "tap-highlight-color"),
    ("start", "text-anchor"),
    ("solid", "text-decoration-style"),
    ("0px currentcolor", "text-stroke"),
    ("view-box", "transform-box"),
    ("flat", "transform-style"),
];

/// The initial value of a property that is not computed; `None` for any other name.
pub(crate) fn uncomputed_initial(name: &str) -> Option<&'static str> {
    UNCOMPUTED
        .iter()
        .find(|row| is_among(name, row.1))
        .map(|row| row.0)
}

impl Property {
    pub fn named(name: &str) -> Option<Self> {
        static BY_NAME: LazyLock<FxHashMap<&str, Property>> = LazyLock::new(|| {
            ALL.iter()
                .map(|&property| (property.definition().name, property))
                .collect()
        });
        BY_NAME.get(name).copied()
    }

    pub fn definition(self) -> &'static Definition {
        &DEFINITIONS[self as usize]
    }

    /// It and the three after it: top, right, bottom and left.
    pub fn sides(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|side| ALL[self as usize + side])
    }

    /// Whether it can change a box's size or place, other than by a transform.
    pub fn moves_boxes(self) -> bool {
        let within =
            |first: Self, last: Self| (first as usize..=last as usize).contains(&(self as usize));
        within(Self::Width, Self::BorderLeftWidth)
            || within(Self::FlexGrow, Self::FlexBasis)
            || within(Self::RowGap, Self::GridTemplateColumns)
            || matches!(self, Self::FontSize | Self::LineHeight)
    }

    pub fn transforms(self) -> bool {
        matches!(
            self,
            Self::Transform | Self::Translate | Self::Rotate | Self::Scale
        )
    }
}
