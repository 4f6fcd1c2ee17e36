//! Rows for every other feature, small and large, with the awkward cases.

use std::io::Cursor;

use image::{DynamicImage, ImageFormat};
use tiny_skia::IntRect;

use super::frames::tile_frames;
use super::{Alpha, CANVAS, Placing, images, pixel};
use crate::{Effect, Op, Paint, Shape, Source, Workload};

/// Ends the name of a row that has ten times the work of the row before it.
pub const GROWN: &str = "-x10";

const MIDDLE: [f64; 2] = [408.0, 312.0];

/// All the feature rows.
pub fn features() -> Vec<Workload> {
    let groups = [
        paths, strokes, texts, paints, clips, composites, effects, sources, pixels, growth,
    ];
    groups.iter().flat_map(|group| group()).collect()
}

fn filled(name: &str, shape: Shape, side: f64) -> Workload {
    Workload::new(name).shape(shape, [side; 2], Op::Fill)
}

fn stroked(name: &str, shape: Shape, side: f64, width: f64) -> Workload {
    let row = Workload::new(name).with(|row| row.state.line_width = width);
    row.shape(shape, [side + width; 2], Op::Stroke)
}

fn sprites(name: &str) -> Workload {
    images(name, 32, Alpha::Soft, Placing::Whole)
}

fn rect([x, y]: [i32; 2], [width, height]: [u32; 2]) -> IntRect {
    IntRect::from_xywh(x, y, width, height).expect("a rectangle with an area")
}

fn paths() -> Vec<Workload> {
    vec![
        Workload::new("fill/rect-3").squares(3.0, 0.0),
        Workload::new("fill/rect-fractional-20")
            .spread([21.0; 2], |[x, y], _| [Op::FillRect([x, y, 20.3, 20.6])]),
        Workload::new("fill/rect-600-translucent")
            .with(|row| row.state.alpha = 0.3)
            .squares(600.0, 0.0),
        filled("fill/triangle-24", Shape::star(3, 12.0, 12.0), 24.0),
        filled("fill/circle-6", Shape::Circle(3.0), 6.0),
        filled("fill/circle-60", Shape::Circle(30.0), 60.0),
        filled("fill/circle-560", Shape::Circle(280.0), 560.0),
        filled("fill/star-10", Shape::star(10, 20.0, 50.0), 100.0),
        filled("fill/star-200", Shape::star(200, 120.0, 280.0), 560.0),
        filled("fill/scribble-40", Shape::scribble(40, 250.0), 250.0),
        filled("fill/curves-20", Shape::curves(20, 250.0), 250.0),
        filled("fill/cells-50", Shape::cells(10, 200.0), 200.0),
        filled("fill/cells-2000", Shape::cells(64, 576.0), 576.0),
        filled(
            "fill/dots-30",
            Shape::Circle(12.0).scattered(30, 150.0),
            174.0,
        ),
        filled(
            "fill/dots-2000",
            Shape::Circle(3.0).scattered(2000, 570.0),
            576.0,
        ),
    ]
}

fn strokes() -> Vec<Workload> {
    let round = |row: &mut Workload| row.state.round = true;
    let dashed = |row: &mut Workload| row.state.dash = Some([6.0, 4.0]);
    let chart = || Shape::chart(400, 580.0, 500.0);
    vec![
        stroked("stroke/line", Shape::scribble(2, 100.0), 100.0, 1.0),
        stroked("stroke/circle-40", Shape::Circle(20.0), 40.0, 2.0),
        stroked("stroke/circle-560", Shape::Circle(280.0), 560.0, 12.0),
        stroked("stroke/star-10", Shape::star(10, 20.0, 40.0), 90.0, 3.0),
        stroked("stroke/chart-400", chart(), 580.0, 1.5).with(round),
        stroked("stroke/scribble-40", Shape::scribble(40, 250.0), 250.0, 6.0).with(round),
        stroked("stroke/curves-20", Shape::curves(20, 250.0), 250.0, 3.0).with(round),
        stroked("stroke/grid-10", Shape::grid(20.0, 200.0), 200.0, 1.0),
        stroked("stroke/grid-70", Shape::grid(8.0, 560.0), 560.0, 1.0),
        stroked("stroke/cells-200", Shape::cells(20, 560.0), 560.0, 2.0),
        stroked("dash/rect-100", Shape::Rect(100.0, 100.0), 100.0, 2.0).with(dashed),
        stroked("dash/scribble-40", Shape::scribble(40, 560.0), 560.0, 2.0).with(dashed),
    ]
}

fn texts() -> Vec<Workload> {
    // These strings have no kerning pairs, so peers that do not shape draw the same picture.
    let line = "some common words in one long line under a sign composed in basic sans";
    let scores = (0..60_000).map(|n| format!("Score {:07}", without_ones(n * 79)));
    vec![
        Workload::new("text/line-14").text(14.0, vec![line.into()]),
        Workload::new("text/changing-16")
            .always_new()
            .text(16.0, scores.collect()),
        Workload::new("text/title-48").text(48.0, vec!["Game ended".into()]),
        Workload::new("text/huge-300").text(300.0, vec!["Go".into()]),
    ]
}

/// A different number for each `number`, with no 1 among its digits.
fn without_ones(number: u32) -> u32 {
    let digit = |place: u32| [0, 2, 3, 4, 5, 6, 7, 8, 9][(number / 9u32.pow(place) % 9) as usize];
    (0..7).map(|place| digit(place) * 10u32.pow(place)).sum()
}

fn paints() -> Vec<Workload> {
    let paints = [
        ("linear", Paint::Linear([50.0, 20.0], [760.0, 600.0])),
        ("vertical", Paint::Linear([0.0, 0.0], [0.0, 624.0])),
        ("radial", Paint::Radial(MIDDLE, 400.0)),
        ("conic", Paint::Conic(MIDDLE)),
        ("pattern", Paint::Pattern(1.0)),
        ("pattern-1.5x", Paint::Pattern(1.5)),
    ];
    let rows = paints.into_iter().flat_map(|(name, paint)| {
        let row = |size| {
            let row = Workload::new(&format!("paint/{name}-{size}"));
            row.art([48; 2], &[Alpha::Opaque])
                .with(|row| row.state.paint = paint)
        };
        [
            row("circle-40").shape(Shape::Circle(20.0), [40.0; 2], Op::Fill),
            row("rect-600").squares(600.0, 0.0),
        ]
    });
    let small = |name, paint, tile, side| {
        let row = Workload::new(name).art([tile; 2], &[Alpha::Opaque]);
        row.with(|row| row.state.paint = paint).squares(side, 0.0)
    };
    let others = [
        small("paint/linear-rect-20", paints[0].1, 48, 20.0),
        small("paint/pattern-rect-20", Paint::Pattern(1.0), 48, 20.0),
        small("paint/pattern-of-4-rect-300", Paint::Pattern(1.0), 4, 300.0),
    ];
    rows.chain(others).collect()
}

fn clips() -> Vec<Workload> {
    let once = |name, shape| {
        let mut row = sprites(name).with(|row| row.shapes = vec![shape]);
        for batch in &mut row.batches {
            batch.insert(0, Op::Clip(0, MIDDLE));
            batch.push(Op::Unclip);
        }
        row
    };
    let each = |name, shape| {
        let row = Workload::new(name).art([64; 2], &[Alpha::Opaque]);
        row.with(|row| row.shapes = vec![shape])
            .spread([64.0; 2], |corner, _| {
                let middle = corner.map(|edge| edge.floor() + 32.0);
                [Op::Clip(0, middle), Op::Blit(0, pixel(corner)), Op::Unclip]
            })
    };
    vec![
        once("clip/sprites-in-rect", Shape::Rect(700.0, 500.0)),
        once("clip/sprites-in-circle", Shape::Circle(300.0)),
        each("clip/rect-each-draw", Shape::Rect(50.0, 40.0)),
        each("clip/circle-each-draw", Shape::Circle(30.0)),
    ]
}

fn composites() -> Vec<Workload> {
    let modes = [
        "lighter",
        "multiply",
        "destination-out",
        "source-atop",
        "overlay",
        "color-dodge",
        "hue",
    ];
    let rows = modes.into_iter().flat_map(|mode| {
        [
            sprites(&format!("composite/{mode}-sprite")),
            filled(
                &format!("composite/{mode}-circle"),
                Shape::Circle(140.0),
                280.0,
            ),
        ]
        .map(|row| row.with(|row| row.state.composite = Some(mode)))
    });
    let under = |mode, row: Workload| row.with(|row| row.state.composite = Some(mode));
    let others = [
        under(
            "lighter",
            images(
                "composite/lighter-layer-400",
                400,
                Alpha::Soft,
                Placing::Whole,
            ),
        ),
        under(
            "lighter",
            Workload::new("composite/lighter-rect-4").squares(4.0, 0.0),
        ),
        under(
            "multiply",
            Workload::new("composite/multiply-rect-600").squares(600.0, 0.0),
        ),
    ];
    rows.chain(others).collect()
}

fn effects() -> Vec<Workload> {
    let image = |name, side: u32, effect| {
        let row = Workload::new(name).art([side; 2], &[Alpha::Soft]);
        let row = row.with(|row| row.state.effect = Some(effect));
        row.spread([f64::from(side) + 48.0; 2], |[x, y], _| {
            [Op::Blit(0, pixel([x + 24.0, y + 24.0]))]
        })
    };
    let shadowed =
        |name, blur| Workload::new(name).with(|row| row.state.effect = Some(Effect::Shadow(blur)));
    let colors = Effect::Filter("hue-rotate(90deg) brightness(1.2)");
    vec![
        shadowed("shadow/hard-rect-60", 0.0).squares(60.0, 4.0),
        shadowed("shadow/rect-60", 10.0).squares(60.0, 20.0),
        shadowed("shadow/rect-400", 50.0).squares(400.0, 80.0),
        shadowed("shadow/circle-20", 8.0).shape(Shape::Circle(10.0), [52.0; 2], Op::Fill),
        shadowed("shadow/text-32", 6.0).text(32.0, vec!["Game ended".into()]),
        image("shadow/sprite-32", 32, Effect::Shadow(8.0)),
        image("filter/blur-32", 32, Effect::Blur(2.0)),
        image("filter/blur-500", 500, Effect::Blur(8.0)),
        image("filter/colors-32", 32, colors),
        image("filter/colors-500", 500, colors),
    ]
}

fn sources() -> Vec<Workload> {
    let canvas = |name, size, alpha| {
        let row = Workload::new(name).art(size, &[alpha]);
        row.with(|row| row.source = Source::Canvas)
    };
    let changing = |name, size, alpha, draw| {
        canvas(name, size, alpha).frames(8, |frame, random| {
            let corner = pixel([200.0; 2].map(|room| random.unit() * room));
            let color = [frame as u8 * 30, 255, 0, 255];
            vec![Op::Repaint(rect(corner, [40; 2]), color), draw]
        })
    };
    let cropped = |name, side: f64| {
        let mut cells = Vec::new();
        let row = Workload::new(name)
            .always_new()
            .art([512; 2], &[Alpha::Soft]);
        let row = row.spread([side; 2], |corner, random| {
            let from = pixel([480.0; 2].map(|room| random.unit() * room));
            cells.push(rect(from, [32; 2]));
            let [x, y] = corner.map(f64::floor);
            [match side {
                32.0 => Op::Blit(cells.len() - 1, pixel(corner)),
                _ => Op::Stretch(cells.len() - 1, [x, y, side, side]),
            }]
        });
        row.with(|row| (row.cells, row.source) = (cells, Source::Cropped))
    };
    let (whole, full) = (
        Op::Blit(0, [0, 0]),
        Op::Stretch(0, [0.0, 0.0, 816.0, 624.0]),
    );
    vec![
        images("source/sprite-3", 3, Alpha::Opaque, Placing::Whole),
        images("source/sprite-512", 512, Alpha::Soft, Placing::Whole),
        images("source/canvas-sprites", 32, Alpha::Soft, Placing::Whole)
            .with(|row| row.source = Source::Canvas),
        changing("source/changing-layer", CANVAS, Alpha::Soft, whole),
        changing("source/changing-2x", [408, 312], Alpha::Opaque, full),
        changing(
            "source/changing-2x-nearest",
            [408, 312],
            Alpha::Opaque,
            full,
        )
        .with(|row| row.state.smooth = false),
        canvas("source/canvas-0.64x", [1280, 960], Alpha::Opaque).frames(4, |_, _| vec![full]),
        cropped("source/new-crop-32", 32.0),
        cropped("source/new-crop-1.5x", 48.0),
        images("source/reduce-0.25x", 256, Alpha::Soft, Placing::Scaled(64)),
        images(
            "source/enlarge-4x",
            128,
            Alpha::Opaque,
            Placing::Scaled(512),
        ),
        images("source/rotated-256", 256, Alpha::Soft, Placing::Rotated),
        images(
            "source/rotated-nearest-32",
            32,
            Alpha::Soft,
            Placing::Rotated,
        )
        .with(|row| row.state.smooth = false),
    ]
}

fn pixels() -> Vec<Workload> {
    let read = |name, size: [u32; 2], drawn: u32| {
        let row = Workload::new(name).art([32; 2], &[Alpha::Soft]);
        row.spread([f64::from(drawn); 2], |corner, _| {
            let at = if size == CANVAS {
                [0; 2]
            } else {
                pixel(corner)
            };
            [Op::Blit(0, pixel(corner)), Op::Read(rect(at, size))]
        })
    };
    let write = |name, side: u32| {
        let row = Workload::new(name).art([side; 2], &[Alpha::Soft]);
        row.spread([f64::from(side); 2], |corner, _| [Op::Write(pixel(corner))])
    };
    let decode = |name, side, format| {
        let mut row = Workload::new(name).art([side; 2], &[Alpha::Soft]);
        let mut image = DynamicImage::from(onionskin::to_rgba_image(&row.sheet));
        if format == ImageFormat::Jpeg {
            image = image.to_rgb8().into();
        }
        let encoded = image.write_to(Cursor::new(&mut row.file), format);
        encoded.expect("an image in memory encodes");
        row.frames(2, |_, _| vec![Op::Decode])
    };
    vec![
        read("data/get-1-between-draws", [1; 2], 32),
        read("data/get-32-between-draws", [32; 2], 32),
        read("data/get-canvas", CANVAS, 600),
        write("data/put-16", 16),
        write("data/put-600", 600),
        decode("decode/png-32", 32, ImageFormat::Png),
        decode("decode/png-600", 600, ImageFormat::Png),
        decode("decode/jpeg-600", 600, ImageFormat::Jpeg),
    ]
}

fn growth() -> Vec<Workload> {
    type Maker = fn(&str, usize) -> Workload;
    let makers: [(&str, Maker); 6] = [
        ("sprites", |name, n| {
            tile_frames(name, CANVAS, 2000 * n, false)
        }),
        ("circles", |name, n| {
            let row = Workload::new(name).with(|row| row.shapes = vec![Shape::Circle(2.0)]);
            row.frames(2, |_, random| {
                let at = |_| Op::Fill(0, MIDDLE.map(|half| random.unit() * half * 2.0));
                (0..1000 * n).map(at).collect()
            })
        }),
        ("fill-segments", |name, n| {
            filled(name, Shape::star(1000 * n, 270.0, 280.0), 560.0)
        }),
        ("crossing-segments", |name, n| {
            filled(name, Shape::scribble(100 * n, 560.0), 560.0)
        }),
        ("stroke-segments", |name, n| {
            let row = stroked(name, Shape::chart(500 * n, 580.0, 500.0), 580.0, 2.0);
            row.with(|row| row.state.round = true)
        }),
        ("area", |name, n| {
            let size = CANVAS.map(|side| (f64::from(side) * (n as f64).sqrt()) as u32);
            tile_frames(name, size, 1, true)
        }),
    ];
    let rows = makers.into_iter().flat_map(|(name, make)| {
        [
            make(&format!("growth/{name}"), 1),
            make(&format!("growth/{name}{GROWN}"), 10),
        ]
    });
    rows.collect()
}
