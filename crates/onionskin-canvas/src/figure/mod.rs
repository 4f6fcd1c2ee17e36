//! Draws that stay unresolved until the engine knows that it needs them.
//!
//! Flattening, stroking, glyphs, clip masks, shadows and layers all wait here as plain data, with an
//! area that is sure to hold them. Nothing in this folder but [`Resolver`] paints.

mod clip;
mod estimate;
mod fingerprint;
mod recording;

use std::ops::Range;
use std::sync::Arc;

use onionskin_raster::{Bitmap, DrawList, Point, Rule};

pub(crate) use clip::Region;
pub(crate) use recording::{Recording, Resolver, Workshops};

use crate::Matrix;
use crate::art::{Art, Rect};
use crate::paint::{Caster, Effects, Look, Painter, Scratch};
use crate::path::{KeptPath, LineStyle, Segment};
use crate::picture::Reductions;
use crate::style::Ink;
use crate::text::Line;

/// Something to draw, with all of the state that bears on it.
#[derive(Clone)]
pub(crate) struct Figure {
    pub form: Form,
    pub look: Look,
    pub clip: Region,
    pub effects: Option<Box<Effects>>,
}

/// Rectangles are left, top, right and bottom, in user space.
#[derive(Clone)]
pub(crate) enum Form {
    Clear([f64; 4]),
    FillRect([f64; 4], Ink),
    StrokeRect([f64; 4], Ink, LineStyle),
    Fill(Trace, Ink, Rule),
    Stroke(Trace, Ink, LineStyle),
    /// From the start of its baseline. It is filled unless it has a line style.
    Text(Arc<Line>, Point, Ink, Option<LineStyle>),
    /// With the eight numbers of `draw_image`.
    Image(Arc<Bitmap>, [f64; 8], Option<Arc<Reductions>>),
    /// The part of it that shows, and what takes it to user space.
    #[cfg_attr(
        not(feature = "svg"),
        expect(dead_code, reason = "only an SVG is drawn so")
    )]
    Art(Arc<Art>, Rect, Matrix),
}

/// The path of a figure.
#[derive(Clone)]
pub(crate) enum Trace {
    /// The canvas's own, in device space: these of its recording's segments, once it is recorded.
    Current(Range<usize>),
    /// A `Path2D`, in user space.
    Kept(Arc<KeptPath>),
}

impl Trace {
    pub const CURRENT: Self = Self::Current(0..0);

    #[inline]
    fn segments<'a>(&'a self, recorded: &'a [Segment]) -> &'a [Segment] {
        match self {
            Self::Current(range) => &recorded[range.clone()],
            Self::Kept(path) => path.segments(),
        }
    }

    /// What places it on the canvas, under this transform.
    #[inline]
    fn to_device(&self, transform: Matrix) -> Matrix {
        match self {
            Self::Current(_) => Matrix::IDENTITY,
            Self::Kept(_) => transform,
        }
    }
}

impl Form {
    fn caster(&self) -> Caster {
        match self {
            Self::Image(..) | Self::Art(..) => Caster::Picture,
            Self::Text(text, ..) if text.has_art => Caster::Picture,
            _ if self.source().is_some() => Caster::Picture,
            _ => Caster::Shape,
        }
    }

    /// The picture that it reads.
    #[inline]
    fn source(&self) -> Option<&Arc<Bitmap>> {
        match self {
            Self::Clear(_) | Self::Art(..) => None,
            Self::Image(bitmap, ..) => Some(bitmap),
            Self::FillRect(_, ink)
            | Self::StrokeRect(_, ink, _)
            | Self::Fill(_, ink, _)
            | Self::Stroke(_, ink, _)
            | Self::Text(_, _, ink, _) => ink.bitmap(),
        }
    }
}

impl Figure {
    /// Adds its draws to `list`. `recorded` are the segments of its recording.
    fn resolve(&self, recorded: &[Segment], scratch: &mut Scratch, list: &mut DrawList) {
        let clip = self.clip.resolve(scratch);
        let mut painter = Painter::new(list, self.look, &clip);
        let paint = |painter: &mut Painter<'_>, scratch: &mut Scratch| {
            self.paint(recorded, painter, scratch)
        };
        match &self.effects {
            Some(effects) => painter.with_effects(scratch, effects, self.form.caster(), &paint),
            None => paint(&mut painter, scratch),
        }
    }

    fn paint(&self, recorded: &[Segment], painter: &mut Painter<'_>, scratch: &mut Scratch) {
        let transform = self.look.transform;
        match &self.form {
            Form::Clear(rect) => painter.clear_rect(scratch, *rect),
            Form::FillRect(rect, ink) => painter.fill_rect(scratch, *rect, ink),
            Form::StrokeRect(rect, ink, line) => painter.stroke_rect(scratch, *rect, ink, line),
            Form::Fill(trace, ink, rule) => {
                let path = (trace.segments(recorded), trace.to_device(transform));
                painter.fill_path(scratch, path, ink, *rule);
            }
            Form::Stroke(trace, ink, line) => {
                let to_user = match trace {
                    Trace::Current(_) => transform.inverse(),
                    Trace::Kept(_) => Some(Matrix::IDENTITY),
                };
                if let Some(to_user) = to_user {
                    painter.stroke_path(scratch, (trace.segments(recorded), to_user), ink, line);
                }
            }
            Form::Text(text, origin, ink, line) => {
                painter.text(scratch, text, *origin, ink, line.as_ref())
            }
            Form::Image(bitmap, numbers, reductions) => {
                painter.image(scratch, bitmap, *numbers, reductions.as_deref());
            }
            Form::Art(art, window, to_user) => painter.art(scratch, art, *window, *to_user),
        }
    }
}
