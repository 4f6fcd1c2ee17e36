//! The colour of a paint at one pixel.

use onionskin_raster::{
    Axis, Bitmap, DrawList, Filter, Geometry, Gradient, Paint, Pixel, Ramp, Sampling, Wrap,
};

use super::blend::over_255;
use super::nearest_pixel;

pub fn color(list: &DrawList, paint: Paint, x: i32, y: i32) -> Pixel {
    match paint {
        Paint::Solid(color) => color,
        Paint::Sprite { source, dx, dy } => {
            let source = &list.sources[source as usize];
            assert!(source.area().contains(x + dx, y + dy));
            source.pixels()[source.area().index(x + dx, y + dy)]
        }
        Paint::Image { source, sampling } => sample(
            &list.sources[source as usize],
            &list.samplings[sampling as usize],
            x,
            y,
        ),
        Paint::Gradient(index) => gradient(&list.gradients[index as usize], x as f32, y as f32),
    }
}

fn sample(source: &Bitmap, sampling: &Sampling, x: i32, y: i32) -> Pixel {
    let (u, v) = (sampling.u.at(x, y), sampling.v.at(x, y));
    let tap = |dx: i32, dy: i32| match (wrap(&sampling.u, u, dx), wrap(&sampling.v, v, dy)) {
        (Some(column), Some(row)) => source.pixels()[source.area().index(column, row)],
        _ => [0; 4],
    };
    let bilinear = |kept: u32, round: u32| {
        let [across, down] = [u, v].map(|position| (position as u32 >> 24) & kept);
        let both = across * down / 256;
        let corners = [
            (0, 0, 256 + both - across - down),
            (1, 0, across - both),
            (0, 1, down - both),
            (1, 1, both),
        ];
        std::array::from_fn(|i| {
            (corners.iter().fold(round, |sum, &(dx, dy, weight)| {
                sum + u32::from(tap(dx, dy)[i]) * weight
            }) / 256) as u8
        })
    };
    match sampling.filter {
        Filter::Nearest => tap(0, 0),
        Filter::Coarse => bilinear(0xf0, 0),
        Filter::Fine => bilinear(0xff, 128),
        Filter::Cubic => nearest_pixel(std::array::from_fn(|i| {
            let taps = (-1..3).flat_map(|dy| (-1..3).map(move |dx| (dx, dy)));
            taps.fold(0.0, |sum, (dx, dy)| {
                sum + f32::from(tap(dx, dy)[i]) * (mitchell(u, dx) * mitchell(v, dy))
            })
        })),
    }
}

fn wrap(axis: &Axis, position: i64, step: i32) -> Option<i32> {
    let index = ((position >> 32) as i32).wrapping_add(step);
    match axis.wrap {
        Wrap::Clamp => Some(index.clamp(axis.first, axis.last)),
        Wrap::Repeat => Some(
            index
                .clamp(-Wrap::REACH, Wrap::REACH)
                .rem_euclid(axis.last + 1),
        ),
        Wrap::Transparent => (axis.first..=axis.last).contains(&index).then_some(index),
    }
}

fn mitchell(position: i64, step: i32) -> f32 {
    let t = (position as u32 >> 16) as f32 / 65536.0;
    let eighteenths = match step {
        -1 => ((t * -7.0 + 15.0) * t - 9.0) * t + 1.0,
        0 => (t * 21.0 - 36.0) * t * t + 16.0,
        1 => ((t * -21.0 + 27.0) * t + 9.0) * t + 1.0,
        _ => (t * 7.0 - 6.0) * t * t,
    };
    eighteenths * (1.0 / 18.0)
}

fn gradient(gradient: &Gradient, column: f32, row: f32) -> Pixel {
    let [a, b, c, d, e, f] = gradient.map;
    let position = position(
        gradient.geometry,
        column * a + (c * row + e),
        column * b + (d * row + f),
    );
    if position.is_nan() {
        return [0; 4];
    }
    let position = position.clamp(Ramp::RANGE.0, Ramp::RANGE.1);
    let segment = gradient
        .ramp
        .segments()
        .iter()
        .rfind(|segment| segment.start <= position)
        .unwrap();
    let steps = ((position - segment.start) * segment.rate + 0.5) as u32;
    let [red, green, blue, alpha] = std::array::from_fn(|i| {
        (u32::from(segment.from[i]) * (256 - steps) + u32::from(segment.to[i]) * steps + 128) / 256
    });
    [red, green, blue, 255].map(|channel| over_255(channel * alpha))
}

fn position(geometry: Geometry, x: f32, y: f32) -> f32 {
    match geometry {
        Geometry::Linear => x,
        Geometry::Concentric { scale, offset } => (x * x + y * y).sqrt() * scale + offset,
        Geometry::Cone { radius, growth } => {
            let (a, b, c) = (
                1.0 - growth * growth,
                x + radius * growth,
                x * x + y * y - radius * radius,
            );
            let spread = (b * b - c * a).sqrt() * a.signum();
            let roots = if a == 0.0 {
                [c / (b + b); 2]
            } else {
                [b + spread, b - spread].map(|root| root * (1.0 / a))
            };
            roots
                .into_iter()
                .find(|root| root * growth + radius >= 0.0)
                .unwrap_or(f32::NAN)
        }
        Geometry::Conic => {
            let steep = y.abs() > x.abs();
            let (short, long) = if steep { (x, y) } else { (y, x) };
            let slope = short.abs() / (long.abs() + f32::MIN_POSITIVE);
            let eighth = slope
                * Geometry::ARCTANGENT
                    .iter()
                    .rfold(0.0, |sum, term| sum * (slope * slope) + term);
            let mirrors = [(steep, 0.25), (x < 0.0, 0.5), (y < 0.0, 1.0)];
            mirrors.into_iter().fold(
                eighth,
                |turns, (past, twice)| if past { twice - turns } else { turns },
            )
        }
    }
}
