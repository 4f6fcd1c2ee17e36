//! The headline rows, in none of which onionskin should be behind.

use std::f64::consts::{SQRT_2, TAU};

use super::frames::{mixed_frames, tile_frames};
use super::{Alpha, CANVAS, pixel};
use crate::{Op, Paint, Shape, Workload};

/// How sprites are put on the canvas.
#[derive(Clone, Copy, Debug)]
pub enum Placing {
    /// Unscaled, at whole pixels.
    Whole,
    /// Unscaled, between pixels.
    Fractional,
    /// At whole pixels, scaled to this side.
    Scaled(u32),
    /// Unscaled, at any angle.
    Rotated,
}

/// Square sprites from an atlas, spread over the canvas.
pub fn images(name: &str, side: u32, alpha: Alpha, placing: Placing) -> Workload {
    let count = if side < 128 { 8 } else { 4 };
    let extent = match placing {
        Placing::Whole | Placing::Fractional => f64::from(side),
        Placing::Scaled(side) => f64::from(side),
        Placing::Rotated => f64::from(side) * SQRT_2,
    };
    // The last cell is never drawn: it gives even an atlas of opaque tiles an alpha channel.
    let mut alphas = vec![alpha; count];
    alphas.push(Alpha::Soft);
    let mut row = Workload::new(name).art([side; 2], &alphas);
    row.size = CANVAS.map(|length| length.max(extent as u32 + 16));
    row.spread([extent; 2], |[x, y], random| {
        let cell = random.below(count);
        let middle = [x + extent / 2.0, y + extent / 2.0];
        [match placing {
            Placing::Whole => Op::Blit(cell, pixel([x, y])),
            Placing::Fractional => Op::Stretch(cell, [x, y, extent, extent]),
            Placing::Scaled(_) => Op::Stretch(cell, [x.floor(), y.floor(), extent, extent]),
            Placing::Rotated => Op::Rotate(cell, middle, random.unit() * TAU),
        }]
    })
}

/// The `image/`, `shape/` and `frame/` rows.
pub fn headline() -> Vec<Workload> {
    use Alpha::{CutOut, Opaque, Soft, Translucent};
    use Placing::{Fractional, Rotated, Scaled, Whole};
    let row = Workload::new;
    let oval = |name, w, h| row(name).shape(Shape::oval(w, h), [w, h], Op::Fill);
    let rows = [
        images("image/tile-32", 32, Opaque, Whole),
        images("image/sprite-8", 8, CutOut, Whole),
        images("image/sprite-16", 16, CutOut, Whole),
        images("image/sprite-32", 32, Soft, Whole),
        images("image/sprite-128", 128, Soft, Whole),
        images("image/translucent-64", 64, Translucent, Whole),
        images("image/alpha-32", 32, Soft, Whole).with(|row| row.state.alpha = 0.5),
        images("image/fractional-32", 32, Soft, Fractional),
        images("image/nearest-3x", 32, Soft, Scaled(96)).with(|row| row.state.smooth = false),
        images("image/bilinear-1.5x", 32, Soft, Scaled(48)),
        images("image/bilinear-0.6x", 128, Soft, Scaled(77)),
        images("image/rotated-32", 32, Soft, Rotated),
        row("shape/fill-64").squares(64.0, 0.0),
        row("shape/fill-64-translucent")
            .with(|row| row.state.paint = Paint::Solid([240, 200, 60, 128]))
            .squares(64.0, 0.0),
        row("shape/stroke-rect").spread([52.0, 42.0], |[x, y], _| {
            [Op::StrokeRect([x + 1.0, y + 1.0, 50.0, 40.0])]
        }),
        oval("shape/ellipse-8x14", 8.0, 14.0),
        oval("shape/ellipse-160x6", 160.0, 6.0),
        row("shape/text").text(10.0, vec!["Hello World!".into()]),
        tile_frames("frame/tiles", CANVAS, 1, false),
        tile_frames("frame/scrolling", CANVAS, 1, true),
        tile_frames("frame/sprites-200", CANVAS, 200, false),
        tile_frames("frame/sprites-5000", CANVAS, 5000, false),
    ];
    let rows = rows.into_iter().map(|row| row.target(1.0));
    rows.chain([mixed_frames("frame/mixed").target(2.0)])
        .collect()
}
