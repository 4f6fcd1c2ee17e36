//! The throughput of `draw_image` in its three forms, in pixels a second, beside tiny-skia's painter,
//! and that of `draw_sprite`.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use onionskin::{Context, Grid, Image, Pose, SpriteSheet};
use onionskin_benches::rows::{Alpha, Placing, images};
use onionskin_benches::{Op, Ours, Player, TinySkia, Workload};

const SIDES: [u32; 4] = [8, 32, 128, 512];

/// The short forms draw a whole image, so each cell of the atlas becomes an image of its own.
struct ShortForms {
    ctx: Context,
    images: Vec<Image>,
}

impl ShortForms {
    fn new(work: &Workload) -> Self {
        let image = |sprite| Image::from_pixmap(sprite).expect("a small sprite");
        Self {
            ctx: Context::new(work.size[0], work.size[1]).expect("a small canvas"),
            images: work.sprites().images.into_iter().map(image).collect(),
        }
    }

    fn play(&mut self, batch: &[Op]) {
        for &op in batch {
            match op {
                Op::Blit(cell, [x, y]) => self
                    .ctx
                    .draw_image(&self.images[cell], (f64::from(x), f64::from(y))),
                Op::Stretch(cell, [x, y, w, h]) => {
                    self.ctx.draw_image(&self.images[cell], (x, y, w, h))
                }
                _ => unreachable!("{op:?} has no short form"),
            }
        }
        black_box(self.ctx.pixmap());
    }
}

fn draw_image(criterion: &mut Criterion) {
    onionskin::set_threads(1);
    for side in SIDES {
        let kinds = [
            ("opaque", Alpha::Opaque, Placing::Whole, Some("3-argument")),
            ("cut-out", Alpha::CutOut, Placing::Whole, Some("3-argument")),
            (
                "translucent",
                Alpha::Translucent,
                Placing::Whole,
                Some("3-argument"),
            ),
            (
                "fractional",
                Alpha::Soft,
                Placing::Fractional,
                Some("5-argument"),
            ),
            (
                "scaled",
                Alpha::Soft,
                Placing::Scaled(side * 3 / 2),
                Some("5-argument"),
            ),
            ("rotated", Alpha::Soft, Placing::Rotated, None),
        ];
        for (kind, alpha, placing, short_form) in kinds {
            let work = images(kind, side, alpha, placing);
            let drawn = if let Placing::Scaled(drawn) = placing {
                drawn
            } else {
                side
            };
            let mut group = criterion.benchmark_group(format!("draw_image/{kind}"));
            group.throughput(Throughput::Elements(
                u64::from(drawn * drawn) * work.units as u64,
            ));
            let mut bench = |name: &str, play: &mut dyn FnMut(&[Op])| {
                group.bench_function(BenchmarkId::new(name, side), |bencher| {
                    bencher.iter(|| work.batches.iter().for_each(|batch| play(batch)));
                });
            };
            if let Some(name) = short_form {
                let mut player = ShortForms::new(&work);
                bench(name, &mut |batch| player.play(batch));
            }
            let mut player = Ours::new(&work);
            bench("9-argument", &mut |batch| player.play(batch));
            if let Some(mut player) = TinySkia::new(&work) {
                bench("tiny-skia", &mut |batch| player.play(batch));
            }
        }
    }
}

/// The cells of the `cut-out` group, by their numbers in a sheet.
fn draw_sprite(criterion: &mut Criterion) {
    type Posing = fn(Pose) -> Pose;
    let poses: [(&str, Posing); 3] = [
        ("plain", |pose| pose),
        ("flipped", |pose| pose.flip_x(true)),
        ("turned", |pose| pose.rotate(0.3)),
    ];
    for side in SIDES {
        let work = images("cut-out", side, Alpha::CutOut, Placing::Whole);
        let image = Image::from_pixmap(work.sheet.clone()).expect("a small sheet");
        let sheet = SpriteSheet::grid(&image, Grid::new(side, side)).expect("whole cells");
        let mut ctx = Context::new(work.size[0], work.size[1]).expect("a small canvas");
        let mut group = criterion.benchmark_group("draw_sprite");
        group.throughput(Throughput::Elements(
            u64::from(side * side) * work.units as u64,
        ));
        for (name, posing) in poses {
            let mut play = |batch: &Vec<Op>| {
                for &op in batch {
                    let Op::Blit(cell, corner) = op else {
                        unreachable!("{op:?} is not a blit");
                    };
                    let middle = corner.map(|edge| edge + side as i32 / 2);
                    ctx.draw_sprite(&sheet, cell, posing(Pose::at(middle).pivot([side / 2; 2])));
                }
                black_box(ctx.pixmap());
            };
            group.bench_function(BenchmarkId::new(name, side), |bencher| {
                bencher.iter(|| work.batches.iter().for_each(&mut play));
            });
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(900))
        .nresamples(10_000);
    targets = draw_image, draw_sprite
}
criterion_main!(benches);
