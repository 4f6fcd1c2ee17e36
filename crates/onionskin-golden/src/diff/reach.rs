//! Where a draw lands in the picture, through any offscreen canvases, and how many of the
//! differing pixels lie there.

use onionskin::call::{Call, Method, Operand, Player};
use onionskin::{Area, Matrix};

use super::draw::{Draw, Figure};
use crate::calls::matrix_numbers;
use crate::difference::Errors;

/// After replaying this many calls to find their areas, a draw is taken to cover its canvas.
const MOST_WORK: usize = 2_000_000;

/// Counts the differing pixels in any rectangle.
pub(super) struct Mask {
    pub area: Area,
    /// For each corner between pixels, how many above and left of it differ.
    sums: Vec<u32>,
    pub total: u32,
}

impl Mask {
    pub fn new(errors: &Errors) -> Self {
        let (width, height) = (errors.width, errors.levels.len() / errors.width);
        let mut sums = vec![0; (width + 1) * (height + 1)];
        for (y, levels) in errors.levels.chunks(width).enumerate() {
            let (above, row) = sums[y * (width + 1)..].split_at_mut(width + 1);
            let mut in_row = 0;
            for ((sum, above), &level) in row[1..].iter_mut().zip(&above[1..]).zip(levels) {
                in_row += u32::from(level > 0);
                *sum = above + in_row;
            }
        }
        Self {
            area: Area::of_size(width as u32, height as u32),
            total: sums[sums.len() - 1],
            sums,
        }
    }

    pub fn count(&self, area: Area) -> u32 {
        let area = area.intersect(self.area);
        if area.is_empty() {
            return 0;
        }
        let sum = |x: i32, y: i32| self.sums[y as usize * (self.area.width() + 1) + x as usize];
        let column = |x: i32| sum(x, area.bottom) - sum(x, area.top);
        column(area.right) - column(area.left)
    }
}

/// One way in which a canvas shows in the picture.
#[derive(Clone, Copy)]
pub(super) struct View {
    /// The part of the canvas that shows.
    window: Area,
    /// From the canvas to the picture; `None` for a pattern, any of which may be anywhere.
    to_picture: Option<Matrix>,
    /// Where in the picture.
    pub within: Area,
}

impl View {
    /// That of the canvas which is the picture.
    pub fn whole(area: Area) -> Self {
        Self {
            window: area,
            to_picture: Some(Matrix::IDENTITY),
            within: area,
        }
    }

    /// Where `area` of the canvas lands in the picture.
    pub fn project(&self, area: Area) -> Area {
        let area = area.intersect(self.window);
        match self.to_picture {
            _ if area.is_empty() => Area::default(),
            Some(matrix) => bounding(edges(area), matrix).intersect(self.within),
            None => self.within,
        }
    }

    /// The view of the canvas that `draw`, which covers `area` of this one, draws or is filled with.
    pub fn through(&self, draw: &Draw, area: Area) -> Self {
        let within = self.project(area);
        let (Method::DrawImage, &[sx, sy, sw, sh, x, y, w, h]) =
            (draw.call().method, draw.call().numbers())
        else {
            return Self {
                window: Area::of_size(i32::MAX as u32, i32::MAX as u32),
                to_picture: None,
                within,
            };
        };
        let placed = draw.figure.matrix
            * Matrix::translation(x + w.min(0.0), y + h.min(0.0))
            * Matrix::scaling((w / sw).abs(), (h / sh).abs())
            * Matrix::translation(-sx - sw.min(0.0), -sy - sh.min(0.0));
        // A blur or a shadow carries the source's pixels away from their places.
        let spreads =
            [Method::SetFilter, Method::SetShadowColor].map(|it| draw.setting(it).is_some());
        Self {
            window: bounding([sx, sy, sx + sw, sy + sh], Matrix::IDENTITY),
            to_picture: self
                .to_picture
                .filter(|_| spreads == [false; 2])
                .map(|outer| outer * placed),
            within,
        }
    }
}

fn edges(area: Area) -> [f64; 4] {
    [area.left, area.top, area.right, area.bottom].map(f64::from)
}

fn bounding([left, top, right, bottom]: [f64; 4], matrix: Matrix) -> Area {
    let corners = [[left, top], [right, top], [left, bottom], [right, bottom]];
    let corners = corners.map(|corner| matrix.apply(corner));
    let side = |axis: usize, pick: fn(f64, f64) -> f64| {
        let values = corners.iter().map(|corner| corner[axis]);
        values.fold(f64::NAN, pick).clamp(-1e9, 1e9)
    };
    let [left, top] = [0, 1].map(|axis| side(axis, f64::min).floor() as i32);
    let [right, bottom] = [0, 1].map(|axis| side(axis, f64::max).ceil() as i32);
    Area::new(left, top, right, bottom)
}

/// Finds the area of a draw by making it again, on a canvas whose pixels are never asked for.
#[derive(Default)]
pub(super) struct Ruler {
    player: Player,
    work: usize,
}

impl Ruler {
    /// Counts work that is done on a path's steps. False once there has been too much.
    pub fn can_afford(&mut self, steps: usize) -> bool {
        self.work += steps;
        self.work < MOST_WORK
    }

    /// The pixels that `draw` may change on a canvas of this size.
    pub fn area(&mut self, draw: &Draw, size: (u32, u32)) -> Area {
        let (canvas, call) = (Area::of_size(size.0, size.1), draw.call());
        let rectangle = match (call.method, call.numbers(), &call.operand) {
            (Method::NewCanvas | Method::Resize | Method::Reset | Method::SetOpaque, ..) => {
                return canvas;
            }
            (Method::PutImageData, &[x, y], Operand::List(size)) if size.len() == 2 => {
                Some([x, y, size[0], size[1]])
            }
            (Method::DrawImage | Method::FillRect | Method::ClearRect, &[.., x, y, w, h], _) => {
                Some([x, y, w, h])
            }
            _ => None,
        };
        let spreads = |step: &super::draw::Step| {
            use Method as M;
            matches!(
                step.call.method,
                M::SetFilter | M::SetShadowColor | M::SetGlobalCompositeOperation
            )
        };
        if let Some([x, y, w, h]) = rectangle
            && draw.state.clips.len == 0
            && !draw.settings().any(spreads)
        {
            return bounding([x, y, x + w, y + h], draw.figure.matrix).intersect(canvas);
        }
        let figures = draw.state.clips.latest_first().chain([&draw.figure]);
        let steps: usize = figures.map(|figure| 20 + figure.path.steps.len).sum();
        let is_forgotten = draw.figure.path.steps.len == 0 && draw.figure.path.start.is_some();
        if is_forgotten || !self.can_afford(steps) {
            return canvas;
        }
        self.replay(draw, rectangle, size).unwrap_or(canvas)
    }

    fn replay(
        &mut self,
        draw: &Draw,
        rectangle: Option<[f64; 4]>,
        (width, height): (u32, u32),
    ) -> Option<Area> {
        if self.player.canvas(0).is_none() {
            self.make(Method::NewCanvas, &[1.0, 1.0], Operand::None)?;
        }
        self.make(
            Method::Resize,
            &[width.into(), height.into()],
            Operand::None,
        )?;
        self.player.canvas(0)?.start_log();
        for clip in draw.state.clips.latest_first() {
            self.lay_out(clip)?;
            self.make_again(&clip.step.call)?;
        }
        // What it is painted with makes no difference to where it is.
        let is_paint = |method| {
            matches!(
                method,
                Method::SetFillStyle | Method::SetStrokeStyle | Method::SetGlobalAlpha
            )
        };
        for setting in draw
            .settings()
            .filter(|setting| !is_paint(setting.call.method))
        {
            self.make_again(&setting.call)?;
        }
        self.lay_out(&draw.figure)?;
        self.player.canvas(0)?.take_log();
        match rectangle {
            Some(numbers) => self.make(Method::FillRect, &numbers, Operand::None)?,
            None => self.make_again(draw.call())?,
        }
        let log = self.player.canvas(0)?.take_log();
        Some(
            log.iter()
                .fold(Area::default(), |all, call| all.union(call.area)),
        )
    }

    /// Sets up the path and the transform of `figure`.
    fn lay_out(&mut self, figure: &Figure) -> Option<()> {
        self.make(Method::BeginPath, &[], Operand::None)?;
        for (step, matrix) in figure.path.steps.in_order() {
            self.make(
                Method::SetTransform,
                &matrix_numbers(*matrix),
                Operand::None,
            )?;
            self.make_again(&step.call)?;
        }
        self.make(
            Method::SetTransform,
            &matrix_numbers(figure.matrix),
            Operand::None,
        )
    }

    fn make_again(&mut self, call: &Call) -> Option<()> {
        self.make(call.method, call.numbers(), call.operand.clone())
    }

    fn make(&mut self, method: Method, numbers: &[f64], operand: Operand) -> Option<()> {
        self.player
            .play(&Call::new(0, method, numbers, operand))
            .ok()
    }
}
