//! Whole frames of a tile game.

use std::f64::consts::TAU;

use super::{Alpha, CANVAS, pixel};
use crate::{Op, Shape, Workload};

const SIDE: u32 = 32;
const TILES: usize = 8;
const SPRITES: usize = 8;
const FRAMES: usize = 4;

/// Frames that clear the canvas, cover it with tiles and scatter sprites on top.
pub(super) fn tile_frames(name: &str, size: [u32; 2], sprites: usize, scroll: bool) -> Workload {
    let alphas = [[Alpha::Opaque; TILES], [Alpha::Soft; SPRITES]].concat();
    let row = Workload::new(name).art([SIDE; 2], &alphas);
    row.with(|row| row.size = size)
        .frames(FRAMES, |frame, random| {
            let camera = [7, 5].map(|speed| u32::from(scroll) * speed * (frame as u32 + 1));
            let [columns, rows] = [0, 1].map(|i| (size[i] + camera[i]).div_ceil(SIDE));
            let mut ops = vec![Op::Clear];
            for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |c| (row, c))) {
                let tile = (column * 5 + row * 3 + column * row / 3) as usize % TILES;
                let at = |index: u32, camera: u32| (index * SIDE) as i32 - camera as i32;
                ops.push(Op::Blit(tile, [at(column, camera[0]), at(row, camera[1])]));
            }
            ops.extend((0..sprites).map(|_| {
                let corner = size.map(|length| random.unit() * f64::from(length - SIDE));
                Op::Blit(TILES + random.below(SPRITES), pixel(corner))
            }));
            ops
        })
}

/// Tile frames in which a third of the sprites are enlarged and a third are turned.
fn heavy_frames(name: &str, size: [u32; 2], sprites: usize) -> Workload {
    let mut row = tile_frames(name, size, sprites, true);
    for batch in &mut row.batches {
        for (index, op) in batch.iter_mut().rev().take(sprites).enumerate() {
            let Op::Blit(cell, corner) = *op else {
                continue;
            };
            let [x, y] = corner.map(f64::from);
            *op = match index % 3 {
                0 => Op::Stretch(cell, [x, y, 48.0, 48.0]),
                1 => Op::Rotate(cell, [x, y], index as f64 % TAU),
                _ => *op,
            };
        }
    }
    row
}

/// Frames with a little of everything, seen by a camera that is between pixels.
pub(super) fn mixed_frames(name: &str) -> Workload {
    let mut row = heavy_frames(name, CANVAS, 150);
    row.shapes = vec![
        Shape::Circle(7.0),
        Shape::star(10, 9.0, 20.0),
        Shape::Rect(40.0, 5.0),
    ];
    row.texts = ["Score 0042300", "Lives 3", "Gold found"]
        .map(String::from)
        .into();
    (row.state.font_size, row.state.line_width) = (16.0, 2.0);
    let mut random = crate::art::Random::new();
    for (frame, batch) in row.batches.iter_mut().enumerate() {
        let camera = 0.3 + 0.15 * frame as f64;
        for op in batch.iter_mut() {
            if let Op::Blit(cell, corner) = *op {
                let [x, y] = corner.map(|edge| f64::from(edge) - camera);
                *op = Op::Stretch(cell, [x, y, SIDE.into(), SIDE.into()]);
            }
        }
        let mut place = || CANVAS.map(|side| 30.0 + random.unit() * f64::from(side - 150));
        batch.extend((0..60).map(|index| Op::Fill(index % 3, place())));
        batch.extend((0..20).map(|index| Op::Stroke(index % 2, place())));
        batch.extend((0..9).map(|index| Op::Text(index % 3, place().map(f64::floor))));
    }
    row
}

/// Frames in which everything moves, so that comparing them with the last saves nothing.
pub fn moving() -> Vec<Workload> {
    vec![
        tile_frames("816x624, tiles and a sprite", CANVAS, 1, true),
        tile_frames("816x624, tiles and 2,000 sprites", CANVAS, 2000, true),
        tile_frames("320x240, tiles and 20 sprites", [320, 240], 20, true),
        tile_frames("1080p, tiles and a sprite", [1920, 1080], 1, true),
        mixed_frames("816x624, mixed content"),
    ]
}

/// The frames on which threads are measured. A target is the speed-up on two cores.
pub fn threaded() -> Vec<Workload> {
    vec![
        heavy_frames("1080p, tiles and 5,000 mixed sprites", [1920, 1080], 5000).target(1.6),
        heavy_frames("4K, tiles and 20,000 mixed sprites", [3840, 2160], 20_000).target(1.6),
        tile_frames(
            "4K, tiles and 20,000 plain sprites",
            [3840, 2160],
            20_000,
            true,
        )
        .target(1.6),
        tile_frames("1080p, tiles and a sprite", [1920, 1080], 1, true).target(1.0),
        tile_frames("816x624, tiles and 2,200 sprites", CANVAS, 2200, true).target(1.0),
        tile_frames("816x624, tiles and a sprite", CANVAS, 1, true).target(1.0),
        tile_frames("320x240, tiles and 20 sprites", [320, 240], 20, true).target(1.0),
    ]
}
