//! A fill covers each pixel by the area of it that is inside.

use std::f64::consts::{PI, TAU};

use super::{assert_near, canvas, ink, row};
use crate::{Context, FillRule, Path2D};
use onionskin::Random;

const SIDE: usize = 24;

/// The area inside each pixel, from exact crossings along 512 lines a row.
fn true_areas(polygons: &[Vec<[f64; 2]>], rule: FillRule) -> Vec<f64> {
    const LINES: usize = 512;
    let mut areas = vec![0.0; SIDE * SIDE];
    let edges: Vec<_> = polygons
        .iter()
        .flat_map(|corners| corners.iter().zip(corners.iter().cycle().skip(1)))
        .filter(|(a, b)| a[1] != b[1])
        .collect();
    for line in 0..SIDE * LINES {
        let y = (line as f64 + 0.5) / LINES as f64;
        let mut crossings: Vec<(f64, i32)> = edges
            .iter()
            .filter(|(a, b)| (a[1] < y) != (b[1] < y))
            .map(|(a, b)| {
                (
                    a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1]),
                    if a[1] < b[1] { 1 } else { -1 },
                )
            })
            .collect();
        crossings.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut winding = 0;
        for [(from, turn), (to, _)] in crossings.array_windows() {
            winding += turn;
            if if rule == FillRule::NonZero {
                winding != 0
            } else {
                winding % 2 != 0
            } {
                let row = areas[line / LINES * SIDE..][..SIDE].iter_mut().enumerate();
                for (x, area) in row.take(*to as usize + 1).skip(*from as usize) {
                    *area += (to.min(x as f64 + 1.0) - from.max(x as f64)).max(0.0) / LINES as f64;
                }
            }
        }
    }
    areas
}

/// The largest error of any pixel, in levels.
fn worst_error(polygons: &[Vec<[f64; 2]>], rule: FillRule) -> f64 {
    let mut ctx = canvas(SIDE as u32, SIDE as u32);
    for corners in polygons {
        ctx.move_to(corners[0][0], corners[0][1]);
        corners[1..].iter().for_each(|&[x, y]| ctx.line_to(x, y));
    }
    ctx.fill_with(rule);
    let pixels = ctx.pixmap().pixels().iter().zip(true_areas(polygons, rule));
    pixels
        .map(|(pixel, area)| (f64::from(pixel.alpha()) - area * 255.0).abs())
        .fold(0.0, f64::max)
}

fn point(random: &mut Random) -> [f64; 2] {
    [(); 2].map(|()| (random.between(-6.0, 30.0) * 256.0).round() / 256.0)
}

fn rectangle([x, y]: [f64; 2], [right, bottom]: [f64; 2]) -> Vec<[f64; 2]> {
    vec![[x, y], [right, y], [right, bottom], [x, bottom]]
}

#[test]
fn crossing_polygons_cover_their_true_area_by_both_rules() {
    for seed in 0..120 {
        let mut random = Random::new(seed);
        let mut polygon = |number| match (seed + number) % 4 {
            0 => rectangle(point(&mut random), point(&mut random)),
            kind => (0..2 + kind * kind).map(|_| point(&mut random)).collect(),
        };
        let polygons: Vec<_> = (0..=seed % 3).map(&mut polygon).collect();
        assert_exact(&polygons, seed);
    }
}

fn assert_exact(polygons: &[Vec<[f64; 2]>], seed: u64) {
    for rule in [FillRule::NonZero, FillRule::EvenOdd] {
        let error = worst_error(polygons, rule);
        assert!(error <= 3.0, "seed {seed}, {rule}: {error} levels");
    }
}

#[test]
fn edges_that_lie_on_each_other_and_share_corners_cover_their_true_area() {
    for seed in 0..200 {
        let mut random = Random::new(seed);
        let mut corner = || point(&mut random).map(|at| (at / 6.0).round() * 5.75 + 0.375);
        let mut polygon = |number| match (seed + number) % 3 {
            0 => rectangle(corner(), corner()),
            kind => (0..4 * kind).map(|_| corner()).collect(),
        };
        let polygons: Vec<_> = (0..=seed % 7).map(&mut polygon).collect();
        assert_exact(&polygons, seed);
    }
}

#[test]
fn rectangles_cover_their_true_area_however_often_they_cross() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        // The more there are, the fewer different coordinates they have.
        let (count, pitch) = [(2, 0.0625), (9, 0.25), (400, 1.3125)][seed as usize % 3];
        let mut corner = || point(&mut random).map(|at| (at / pitch).round() * pitch);
        let polygons: Vec<_> = (0..count).map(|_| rectangle(corner(), corner())).collect();
        assert_exact(&polygons, seed);
    }
}

#[test]
fn hundreds_of_short_edges_in_many_polygons_cover_their_true_area() {
    for seed in 0..12 {
        let mut random = Random::new(seed);
        let mut walk = |_| {
            let mut here = point(&mut random);
            let mut step = |_| {
                let way = point(&mut random);
                here = [0, 1].map(|axis| here[axis] + ((way[axis] - 12.0) * 32.0).round() / 256.0);
                here
            };
            (0..600 / (1 + seed * seed)).map(&mut step).collect()
        };
        let polygons: Vec<_> = (0..=seed * seed).map(&mut walk).collect();
        assert_exact(&polygons, seed);
    }
}

#[test]
fn a_polygon_traced_many_times_keeps_its_edges() {
    for seed in 0..8 {
        let mut random = Random::new(seed);
        let triangle: Vec<_> = (0..3).map(|_| point(&mut random)).collect();
        assert_exact(&vec![triangle.clone(); 21], seed);
        // So many are sampled, at 32 points a pixel.
        let error = worst_error(&vec![triangle; 201], FillRule::NonZero);
        assert!(error <= 24.0, "seed {seed}: {error} levels");
    }
}

#[test]
fn hundreds_of_overlapping_rectangles_stay_within_a_sixteenth_of_their_true_area() {
    let mut random = Random::new(1);
    let mut rect = |_| {
        let [x, y] = point(&mut random).map(|at| 4.0 + at / 4.0);
        rectangle([x, y], [x + 10.0, y + 10.0])
    };
    let polygons: Vec<_> = (0..300).map(&mut rect).collect();
    let error = worst_error(&polygons, FillRule::NonZero);
    assert!(error <= 16.0, "{error} levels");
}

#[test]
fn an_edge_traced_twice_is_no_darker() {
    let mut ctx = canvas(4, 3);
    for _ in 0..256 {
        ctx.rect(0.5, 0.0, 2.25, 3.0);
    }
    ctx.fill();
    assert_eq!(row(&ctx, 1, 3), [128, 255, 191, 0]);
}

#[test]
fn a_shallow_edge_has_every_level() {
    let mut ctx = canvas(512, 1);
    ctx.line_to(0.0, 0.0);
    ctx.line_to(512.0, 1.0);
    ctx.line_to(512.0, 0.0);
    ctx.fill();
    let mut levels = row(&ctx, 0, 3);
    levels.dedup();
    assert_eq!(levels, (0..=255).collect::<Vec<u8>>());
}

fn filled(trace: impl Fn(&mut Context)) -> f64 {
    let mut ctx = canvas(200, 200);
    trace(&mut ctx);
    ctx.fill();
    ink(&ctx)
}

#[test]
fn curves_enclose_the_area_that_geometry_gives() {
    assert_near(
        filled(|ctx| ctx.arc(100.3, 99.1, 80.0, 0.0, TAU, false)),
        PI * 6400.0,
        20.0,
    );
    assert_near(
        filled(|ctx| ctx.ellipse(100.0, 100.0, 90.0, 20.0, 0.7, 1.0, 1.0 + TAU, true)),
        PI * 1800.0,
        12.0,
    );
    assert_near(
        filled(|ctx| ctx.bezier_ellipse(100.0, 100.0, 160.0, 100.0)),
        0.6 * 16000.0,
        12.0,
    );
    assert_near(
        filled(|ctx| ctx.round_rect(150.0, 10.0, -100.0, 80.0, &[20.0])),
        8000.0 - (4.0 - PI) * 400.0,
        5.0,
    );
    let quarter = |ctx: &mut Context| {
        ctx.move_to(0.0, 0.0);
        ctx.arc_to(100.0, 0.0, 100.0, 100.0, 100.0);
        ctx.line_to(0.0, 100.0);
    };
    assert_near(filled(quarter), PI * 2500.0, 6.0);
}

#[test]
fn svg_arcs_take_the_side_and_the_size_that_their_flags_name() {
    let area = |flags: &str| {
        let mut ctx = canvas(200, 200);
        ctx.fill_path(
            &Path2D::from_svg(&format!("M100 100 h40 a40 40 0 {flags} -40 40 z oops")),
            FillRule::NonZero,
        );
        ink(&ctx)
    };
    assert_near(area("0 1"), PI * 400.0, 3.0);
    assert_near(area("1 0"), PI * 1200.0, 8.0);
    assert_near(area("0 0"), 1600.0 - PI * 400.0, 3.0);
    assert_near(area("1 1"), 1600.0 + PI * 1200.0, 8.0);
}

#[test]
fn a_vast_shape_keeps_its_edge_where_it_crosses_the_canvas() {
    assert_near(
        filled(|ctx| ctx.arc(100.0, 1e9 + 150.0, 1e9, 0.0, TAU, false)),
        200.0 * 50.0,
        10.0,
    );
    assert_near(
        filled(|ctx| ctx.arc(0.0, 0.0, 1e30, 0.0, TAU, false)),
        200.0 * 200.0,
        0.0,
    );
}

#[test]
fn a_point_on_the_edge_is_in_the_path() {
    let mut ctx = canvas(8, 8);
    ctx.rect(0.0, 0.0, 20.0, 20.0);
    ctx.rect(5.0, 5.0, 10.0, 10.0);
    let hits = |rule| {
        [[20.0, 20.0], [20.01, 10.0], [10.0, 10.0], [2.0, 10.0]]
            .map(|[x, y]| ctx.is_point_in_path(x, y, rule))
    };
    assert_eq!(hits(FillRule::NonZero), [true, false, true, true]);
    assert_eq!(hits(FillRule::EvenOdd), [true, false, false, true]);
    assert!(ctx.is_point_in_stroke(20.4, 10.0) && !ctx.is_point_in_stroke(20.6, 10.0));
}
