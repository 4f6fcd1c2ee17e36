//! Strokes, against geometry and against tiny-skia's stroker and dasher.

use std::f64::consts::{PI, TAU};

use tiny_skia::{Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::{assert_near, canvas, ink, pixel, row};
use crate::{Context, LineCap, LineJoin};
use onionskin::Random;

fn stroked(width: f64, trace: impl Fn(&mut Context)) -> Context {
    let mut ctx = canvas(100, 100);
    ctx.set_line_width(width);
    trace(&mut ctx);
    ctx.stroke();
    ctx
}

#[test]
fn polylines_agree_with_tiny_skia() {
    use tiny_skia::{LineCap as Cap, LineJoin as Join};
    for seed in 0..90 {
        let mut random = Random::new(seed);
        let corners: Vec<_> = (0..4)
            .map(|_| [(); 2].map(|()| random.between(-10.0, 110.0)))
            .collect();
        let (width, closed) = (random.between(2.0, 12.0), seed % 2 == 0);
        let caps = [
            (LineCap::Butt, Cap::Butt),
            (LineCap::Round, Cap::Round),
            (LineCap::Square, Cap::Square),
        ];
        let joins = [
            (LineJoin::Miter, Join::Miter),
            (LineJoin::Round, Join::Round),
            (LineJoin::Bevel, Join::Bevel),
        ];
        let (cap, join) = (caps[seed as usize % 3], joins[seed as usize / 3 % 3]);
        let dashes = if seed % 5 < 2 {
            vec![random.between(9.0, 40.0), random.between(2.0, 20.0)]
        } else {
            vec![]
        };
        let ours = stroked(width, |ctx| {
            ctx.set_line_cap(cap.0);
            ctx.set_line_join(join.0);
            ctx.set_line_dash(&dashes);
            ctx.set_line_dash_offset(-3.0);
            corners.iter().for_each(|&[x, y]| ctx.line_to(x, y));
            if closed {
                ctx.close_path();
            }
        });

        let mut path = PathBuilder::new();
        path.move_to(corners[0][0] as f32, corners[0][1] as f32);
        corners[1..]
            .iter()
            .for_each(|&[x, y]| path.line_to(x as f32, y as f32));
        if closed {
            path.close();
        }
        let dash = StrokeDash::new(dashes.iter().map(|&length| length as f32).collect(), -3.0);
        let stroke = Stroke {
            width: width as f32,
            miter_limit: 10.0,
            line_cap: cap.1,
            line_join: join.1,
            dash,
        };
        let mut theirs = Pixmap::new(100, 100).unwrap();
        theirs.stroke_path(
            &path.finish().unwrap(),
            &Paint::default(),
            &stroke,
            Transform::identity(),
            None,
        );

        // tiny-skia samples four lines a row, and cuts round parts more coarsely.
        let pairs = ours.pixmap().pixels().iter().zip(theirs.pixels());
        let worst = pairs
            .map(|(a, b)| a.alpha().abs_diff(b.alpha()))
            .max()
            .unwrap();
        assert!(worst <= 96, "seed {seed}: {worst} levels");
    }
}

#[test]
fn a_thin_line_has_its_true_area() {
    let ctx = stroked(0.25, |ctx| {
        ctx.move_to(10.0, 10.0);
        ctx.line_to(70.0, 90.0);
    });
    assert_near(ink(&ctx), 25.0, 0.3);
}

#[test]
fn a_stroked_circle_is_a_ring() {
    assert_near(
        ink(&stroked(10.0, |ctx| {
            ctx.arc(50.0, 50.0, 30.0, 0.0, TAU, false)
        })),
        TAU * 300.0,
        5.0,
    );
}

#[test]
fn a_pen_wider_than_its_circle_leaves_no_hole() {
    let ctx = stroked(60.0, |ctx| ctx.arc(50.0, 50.0, 5.0, 0.0, TAU, false));
    assert_eq!(pixel(&ctx, 50, 50)[3], 255);
    assert_near(ink(&ctx), PI * 35.0 * 35.0, 10.0);
}

#[test]
fn the_butt_end_of_a_curve_is_square_to_its_tangent() {
    let ctx = stroked(40.0, |ctx| ctx.arc(50.0, 50.0, 25.0, 0.0, PI, false));
    assert_eq!(row(&ctx, 49, 3), [0; 100]);
    assert_eq!(row(&ctx, 50, 3)[57..94], [255; 37]);
}

#[test]
fn the_width_follows_the_transform_at_the_stroke() {
    let ctx = stroked(2.0, |ctx| {
        ctx.move_to(50.0, 0.0);
        ctx.line_to(50.0, 100.0);
        ctx.scale(4.0, 1.0);
    });
    assert_eq!(ink(&ctx), 800.0);
}

#[test]
fn dashes_keep_their_phase_across_millions_of_unseen_pixels() {
    let ctx = stroked(2.0, |ctx| {
        ctx.set_line_dash(&[3.0]);
        ctx.move_to(-6e7 - 1.0, 1.0);
        ctx.line_to(1e9, 1.0);
    });
    assert_eq!(row(&ctx, 0, 3)[..9], [255, 255, 0, 0, 0, 255, 255, 255, 0]);
}

#[test]
fn dashes_too_fine_to_see_give_their_mean() {
    let ctx = stroked(2.0, |ctx| {
        ctx.set_line_dash(&[1e-9, 3e-9]);
        ctx.move_to(0.0, 1.0);
        ctx.line_to(1e9, 1.0);
    });
    assert_eq!(row(&ctx, 0, 3), [64; 100]);
}

#[test]
fn stroke_rect_is_the_stroke_of_a_rect() {
    for (width, [x, y, w, h]) in [
        (1.0, [10.3, 20.6, 50.0, 40.0]),
        (7.5, [80.0, 70.2, -60.1, 30.0]),
        (30.0, [40.0, 40.0, 9.0, 20.0]),
    ] {
        let mut direct = canvas(100, 100);
        direct.set_line_width(width);
        direct.stroke_rect(x, y, w, h);
        assert_eq!(
            direct.pixmap(),
            stroked(width, |ctx| ctx.rect(x, y, w, h)).pixmap()
        );
    }
}
