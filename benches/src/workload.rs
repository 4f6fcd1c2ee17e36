//! The description of a piece of drawing work, which every rasterizer interprets.

use tiny_skia::{IntRect, Pixmap};

use crate::Shape;

/// A straight-alpha colour.
pub type Rgba = [u8; 4];
/// Left, top, width and height.
pub type Rect = [f64; 4];
/// An x and a y.
pub type Point = [f64; 2];

/// What every canvas holds before the first batch.
pub const BACKGROUND: Rgba = [40, 60, 90, 255];
/// The stops of every gradient.
pub const STOPS: [(f64, Rgba); 3] = [
    (0.0, [255, 80, 0, 255]),
    (0.4, [250, 240, 90, 255]),
    (1.0, [20, 200, 255, 255]),
];
/// The colour of every shadow.
pub const SHADOW_COLOR: Rgba = [255, 255, 255, 200];
/// How far every shadow falls, to the right and down.
pub const SHADOW_OFFSET: f64 = 4.0;

/// One call. A `usize` is an index into the workload's `cells`, `shapes` or `texts`.
#[derive(Clone, Copy, Debug)]
pub enum Op {
    /// Makes the whole canvas transparent.
    Clear,
    /// Draws a cell unscaled, at whole pixels.
    Blit(usize, [i32; 2]),
    /// Draws a cell into a rectangle.
    Stretch(usize, Rect),
    /// Draws a cell with its middle on a point, turned by an angle.
    Rotate(usize, Point, f64),
    /// Fills a rectangle.
    FillRect(Rect),
    /// Strokes a rectangle.
    StrokeRect(Rect),
    /// Fills a shape, moved to a point.
    Fill(usize, Point),
    /// Strokes a shape, moved to a point.
    Stroke(usize, Point),
    /// Fills a text from a point on its baseline.
    Text(usize, Point),
    /// Clips to a shape, moved to a point.
    Clip(usize, Point),
    /// Ends the last clip.
    Unclip,
    /// Paints a rectangle of the source canvas in an opaque colour.
    Repaint(IntRect, Rgba),
    /// Reads a rectangle as straight RGBA.
    Read(IntRect),
    /// Replaces pixels with the sheet, given as straight RGBA.
    Write([i32; 2]),
    /// Decodes the workload's file and draws it at the origin.
    Decode,
}

/// What shapes and text are painted with. Gradients use [`STOPS`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// One colour.
    Solid(Rgba),
    /// A gradient between two points.
    Linear(Point, Point),
    /// A gradient from a centre out to a radius.
    Radial(Point, f64),
    /// A gradient round a centre.
    Conic(Point),
    /// The sheet, repeated, at a scale.
    Pattern(f64),
}

/// What is done to each draw before it is composited.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// A shadow with this `shadowBlur`.
    Shadow(f64),
    /// A blur with this standard deviation.
    Blur(f64),
    /// Any other CSS filter.
    Filter(&'static str),
}

/// The drawing state, which holds for a whole workload.
#[derive(Clone, Copy, Debug)]
pub struct State {
    /// The fill and stroke style.
    pub paint: Paint,
    /// The global alpha.
    pub alpha: f64,
    /// Bilinear or nearest sampling.
    pub smooth: bool,
    /// The composite operation as canvas spells it, if it is not source-over.
    pub composite: Option<&'static str>,
    /// The line width.
    pub line_width: f64,
    /// Round caps and joins, or butt caps and mitres.
    pub round: bool,
    /// The lengths of a dash and a gap.
    pub dash: Option<[f64; 2]>,
    /// The size of Liberation Sans, in pixels.
    pub font_size: f64,
    /// A shadow or a filter.
    pub effect: Option<Effect>,
}

impl Default for State {
    fn default() -> Self {
        Self {
            paint: Paint::Solid([240, 200, 60, 255]),
            alpha: 1.0,
            smooth: true,
            composite: None,
            line_width: 1.0,
            round: false,
            dash: None,
            font_size: 10.0,
            effect: None,
        }
    }
}

/// What kind of source the sheet is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// An image whose cells are known beforehand, so that a peer may cut them out.
    Atlas,
    /// An image that is cropped differently on every call.
    Cropped,
    /// Another canvas.
    Canvas,
}

/// One row of a table.
#[derive(Clone, Debug)]
pub struct Workload {
    /// The row's name, such as `image/tile-32`.
    pub name: String,
    /// How many times as fast as the fastest peer onionskin should be.
    pub target: f64,
    /// The canvas's width and height.
    pub size: [u32; 2],
    /// The drawing state.
    pub state: State,
    /// The source of every image and pattern.
    pub sheet: Pixmap,
    /// What kind of source the sheet is.
    pub source: Source,
    /// Source rectangles in the sheet.
    pub cells: Vec<IntRect>,
    /// The paths.
    pub shapes: Vec<Shape>,
    /// The strings.
    pub texts: Vec<String>,
    /// An encoded image.
    pub file: Vec<u8>,
    /// The calls. Pixels are read after each batch.
    pub batches: Vec<Vec<Op>>,
    /// How many draws or frames the batches of one round are counted as.
    pub units: usize,
    /// The batches are this many rounds' worth. A row whose draws must be new has so many that no
    /// cache holds them from one turn to the next.
    pub rounds: usize,
}

/// A workload's sources in the form that suits a peer best.
#[derive(Debug)]
pub struct Sprites {
    /// The images to upload.
    pub images: Vec<Pixmap>,
    /// For each cell, its image and its place in that image.
    pub cells: Vec<(usize, IntRect)>,
}

impl Workload {
    /// Every call of every batch.
    pub fn ops(&self) -> impl Iterator<Item = &Op> {
        self.batches.iter().flatten()
    }

    /// A batch to warm up with, and the batches to time, in the round with this number.
    pub fn round(&self, number: u32) -> (&[Op], &[Vec<Op>]) {
        let each = self.batches.len() / self.rounds;
        let batches = &self.batches[number as usize % self.rounds * each..][..each];
        match batches.split_first() {
            Some((first, rest)) if self.rounds > 1 => (first, rest),
            _ => (&batches[each - 1], batches),
        }
    }

    /// The cells as separate images where they are known beforehand, or else the sheet.
    pub fn sprites(&self) -> Sprites {
        if self.source != Source::Atlas {
            return Sprites {
                images: vec![self.sheet.clone()],
                cells: self.cells.iter().map(|&cell| (0, cell)).collect(),
            };
        }
        let cut = |&cell| self.sheet.clone_rect(cell).expect("a cell of the sheet");
        let at_origin = |cell: &IntRect| cell.size().to_int_rect(0, 0);
        Sprites {
            images: self.cells.iter().map(cut).collect(),
            cells: self.cells.iter().map(at_origin).enumerate().collect(),
        }
    }
}

/// Whether a peer may be told that an image has no transparency.
pub fn is_opaque(image: &Pixmap) -> bool {
    image.pixels().iter().all(|pixel| pixel.is_opaque())
}

/// The rectangle as whole pixels, if it lies on them.
pub fn whole(rect: Rect) -> Option<[i32; 4]> {
    let rounded = rect.map(|value| value as i32);
    (rounded.map(f64::from) == rect).then_some(rounded)
}

/// Left, top, width and height.
pub fn xywh(rect: IntRect) -> [i32; 4] {
    [
        rect.x(),
        rect.y(),
        rect.width() as i32,
        rect.height() as i32,
    ]
}

/// For a call that draws a cell, the cell and the matrix from its own pixels to the canvas.
pub fn placement(op: Op, cells: &[(usize, IntRect)]) -> Option<(usize, IntRect, [f64; 6])> {
    let (Op::Blit(index, _) | Op::Stretch(index, _) | Op::Rotate(index, ..)) = op else {
        return None;
    };
    let (image, cell) = cells[index];
    let [_, _, width, height] = xywh(cell).map(f64::from);
    let matrix = match op {
        Op::Blit(_, [x, y]) => [1.0, 0.0, 0.0, 1.0, x.into(), y.into()],
        Op::Stretch(_, [x, y, w, h]) => [w / width, 0.0, 0.0, h / height, x, y],
        Op::Rotate(_, [x, y], angle) => {
            let (sin, cos) = libm::sincos(angle);
            let (dx, dy) = (width / 2.0, height / 2.0);
            [
                cos,
                sin,
                -sin,
                cos,
                x - cos * dx + sin * dy,
                y - sin * dx - cos * dy,
            ]
        }
        _ => return None,
    };
    Some((image, cell, matrix))
}

/// Carries out [`Op::Repaint`] on rows of four-byte pixels.
pub fn repaint(data: &mut [u8], width: u32, rect: IntRect, color: Rgba) {
    let rows = data.as_chunks_mut().0.chunks_mut(width as usize);
    for row in rows.take(rect.bottom() as usize).skip(rect.y() as usize) {
        row[rect.x() as usize..rect.right() as usize].fill(color);
    }
}
