//! The glyphs of a `COLR` table, version 0 or 1, as art in font units with y down.

use std::sync::Arc;

use harfrust::GlyphId;
use harfrust::font::Font;
use harfrust::font::glyph::color::{
    Brush, Color, ColorGlyph, ColorStop, CompositeMode, Extend, PaintSink,
};
use onionskin_raster::{Blend, Rule};
use read_fonts::types::{self, BoundingBox};

use super::outline::Outline;
use crate::Matrix;
use crate::art::{ColorLine, Group, Item, Mark, Rect, Spread, rect_path};
use crate::call::GradientShape;
use crate::path::Path;
use crate::style::Ink;

const FLIP: Matrix = Matrix::scaling(1.0, -1.0);

/// The art of `glyph`, and whether it uses `foreground`. `None` if it is damaged.
pub(super) fn art(font: &Font, glyph: &ColorGlyph, foreground: [f32; 3]) -> Option<(Group, bool)> {
    let mut sink = Sink {
        font,
        palette: font
            .palettes()
            .get(0)
            .map_or(&[], |palette| palette.colors()),
        foreground,
        uses_foreground: false,
        transforms: Vec::new(),
        group: Group::new(Matrix::IDENTITY, Vec::new()),
        outer: Vec::new(),
    };
    glyph.paint(&mut sink).ok()?;
    Some((sink.group, sink.uses_foreground))
}

/// Groups have no transforms of their own: paths and gradients are placed as they are added.
struct Sink<'a> {
    font: &'a Font,
    palette: &'a [Color],
    foreground: [f32; 3],
    uses_foreground: bool,
    transforms: Vec<Matrix>,
    /// The clip or layer that is being added to, and those that it is in.
    group: Group,
    outer: Vec<Group>,
}

impl Sink<'_> {
    fn transform(&self) -> Matrix {
        self.transforms.last().copied().unwrap_or(FLIP)
    }

    fn outline(&self, glyph: GlyphId) -> Arc<Path> {
        Arc::new(Outline::of(self.font, glyph).to_path(self.transform()))
    }

    fn open(&mut self, set_up: impl FnOnce(&mut Group)) {
        let inner = Group::new(Matrix::IDENTITY, Vec::new());
        self.outer.push(std::mem::replace(&mut self.group, inner));
        set_up(&mut self.group);
    }

    fn close(&mut self) -> Option<Item> {
        Some(Item::Group(
            std::mem::replace(&mut self.group, self.outer.pop()?).into(),
        ))
    }

    fn paint(&mut self, path: Arc<Path>, brush: Brush<'_>, transform: Matrix) {
        let ink = self.ink(brush, transform, path.bounds());
        self.group.items.push(Item::Mark(Mark::fill(path, ink)));
    }

    fn ink(&mut self, brush: Brush<'_>, transform: Matrix, bounds: Rect) -> Ink {
        match brush {
            Brush::Solid {
                palette_index,
                alpha,
            } => Ink::Color(self.color(palette_index, alpha)),
            Brush::LinearGradient {
                p0,
                p1,
                color_stops,
                extend,
            } => {
                let shape = GradientShape::Linear([p0.x, p0.y, p1.x, p1.y].map(f64::from));
                self.line(color_stops, extend).ink(shape, transform, bounds)
            }
            Brush::RadialGradient {
                c0,
                r0,
                c1,
                r1,
                color_stops,
                extend,
            } => {
                let shape = GradientShape::Radial([c0.x, c0.y, r0, c1.x, c1.y, r1].map(f64::from));
                self.line(color_stops, extend).ink(shape, transform, bounds)
            }
            // Its angles are clockwise, with y up.
            Brush::SweepGradient {
                c0,
                start_angle,
                end_angle,
                color_stops,
                extend,
            } => {
                let turns = [start_angle, end_angle].map(|degrees| f64::from(degrees) / 360.0);
                self.line(color_stops, extend).sweep(
                    [c0.x, -c0.y].map(f64::from),
                    turns,
                    transform * FLIP,
                )
            }
        }
    }

    fn line(&mut self, stops: &[ColorStop], extend: Extend) -> ColorLine {
        let stop = |stop: &ColorStop| {
            (
                f64::from(stop.offset).clamp(0.0, 1.0),
                self.color(stop.palette_index, stop.alpha),
            )
        };
        ColorLine {
            stops: stops.iter().map(stop).collect(),
            spread: match extend {
                Extend::Repeat => Spread::Repeat,
                Extend::Reflect => Spread::Reflect,
                _ => Spread::Pad,
            },
        }
    }

    /// An index past the palette stands for the colour of the text.
    fn color(&mut self, index: u16, alpha: f32) -> [f32; 4] {
        let [red, green, blue, own] = match self.palette.get(usize::from(index)) {
            Some(it) => [it.red, it.green, it.blue, it.alpha].map(|byte| f32::from(byte) / 255.0),
            None => {
                self.uses_foreground = true;
                let [red, green, blue] = self.foreground;
                [red, green, blue, 1.0]
            }
        };
        [red, green, blue, own * alpha.clamp(0.0, 1.0)]
    }
}

impl PaintSink for Sink<'_> {
    fn push_transform(&mut self, transform: types::Matrix<f32>) {
        self.transforms.push(self.transform() * matrix(transform));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let path = self.outline(glyph);
        self.open(|group| group.clip = Some((path, Rule::NonZero)));
    }

    fn push_clip_box(&mut self, rect: BoundingBox<f32>) {
        let rect = [rect.x_min, rect.y_min, rect.x_max, rect.y_max].map(f64::from);
        let path = rect_path(rect, self.transform());
        self.open(|group| group.clip = Some((path, Rule::NonZero)));
    }

    fn pop_clip(&mut self) {
        let clipped = self.close();
        self.group.items.extend(clipped);
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let groups = self.outer.iter().chain([&self.group]);
        let clip = groups
            .rev()
            .find_map(|group| Some(group.clip.as_ref()?.0.bounds()));
        // A glyph that nothing bounds is not valid, and is not drawn.
        if let Some([left, top, right, bottom]) = clip {
            let margin = f64::from(self.font.units_per_em()) / 4.0;
            let all = [left - margin, top - margin, right + margin, bottom + margin];
            self.paint(rect_path(all, Matrix::IDENTITY), brush, self.transform());
        }
    }

    fn fill_glyph(
        &mut self,
        glyph: GlyphId,
        transform: Option<types::Matrix<f32>>,
        brush: Brush<'_>,
    ) {
        let transform = self.transform() * transform.map_or(Matrix::IDENTITY, matrix);
        self.paint(self.outline(glyph), brush, transform);
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open(|group| group.isolated = true);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        use CompositeMode as Mode;
        self.group.blend = match mode {
            Mode::DestOver => Blend::DestinationOver,
            Mode::SrcIn => Blend::SourceIn,
            Mode::DestIn => Blend::DestinationIn,
            Mode::SrcOut => Blend::SourceOut,
            Mode::DestOut => Blend::DestinationOut,
            Mode::SrcAtop => Blend::SourceAtop,
            Mode::DestAtop => Blend::DestinationAtop,
            Mode::Xor => Blend::Xor,
            Mode::Plus => Blend::Lighter,
            Mode::Screen => Blend::Screen,
            Mode::Overlay => Blend::Overlay,
            Mode::Darken => Blend::Darken,
            Mode::Lighten => Blend::Lighten,
            Mode::ColorDodge => Blend::ColorDodge,
            Mode::ColorBurn => Blend::ColorBurn,
            Mode::HardLight => Blend::HardLight,
            Mode::SoftLight => Blend::SoftLight,
            Mode::Difference => Blend::Difference,
            Mode::Exclusion => Blend::Exclusion,
            Mode::Multiply => Blend::Multiply,
            Mode::HslHue => Blend::Hue,
            Mode::HslSaturation => Blend::Saturation,
            Mode::HslColor => Blend::Color,
            Mode::HslLuminosity => Blend::Luminosity,
            _ => Blend::SourceOver,
        };
        let source = self.close();
        // The layer below holds just the backdrop.
        if matches!(mode, Mode::Clear | Mode::Src) {
            self.group.items.clear();
        }
        self.group
            .items
            .extend(source.filter(|_| !matches!(mode, Mode::Clear | Mode::Dest)));
    }
}

fn matrix(
    types::Matrix {
        xx,
        yx,
        xy,
        yy,
        dx,
        dy,
    }: types::Matrix<f32>,
) -> Matrix {
    let [a, b, c, d, e, f] = [xx, yx, xy, yy, dx, dy].map(f64::from);
    Matrix::new(a, b, c, d, e, f)
}
