//! Whole frames, in frames a second: the reference scenes, and tile frames beside tiny-skia.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use onionskin::run::play;
use onionskin_benches::{Ours, Player, TinySkia, rows};

/// How much of each scene is played, loading included.
const FRAMES: u32 = 120;

fn scenes(criterion: &mut Criterion) {
    onionskin::set_threads(1);
    let mut group = criterion.benchmark_group("scene");
    group.throughput(Throughput::Elements(FRAMES.into()));
    for (name, scene) in scenes::all() {
        let settings = scene
            .settings()
            .expect("valid settings")
            .with_frames(FRAMES);
        let keep = |_, picture: &_| {
            black_box(picture);
            Ok(())
        };
        group.bench_function(name, |bencher| {
            bencher.iter(|| play(&*scene, &settings, &mut (), keep).expect("the scene runs"));
        });
    }
}

fn tile_frames(criterion: &mut Criterion) {
    onionskin::set_threads(1);
    for work in rows::headline()
        .iter()
        .filter(|row| row.name.starts_with("frame/"))
    {
        let mut group = criterion.benchmark_group(&work.name);
        group.throughput(Throughput::Elements(work.units as u64));
        let mut bench = |name: &str, player: &mut dyn Player| {
            group.bench_function(name, |bencher| {
                bencher.iter(|| work.batches.iter().for_each(|batch| player.play(batch)));
            });
        };
        bench("onionskin", &mut Ours::new(work));
        // It has no text.
        if let Some(mut player) = TinySkia::new(work) {
            bench("tiny-skia", &mut player);
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(2));
    targets = scenes, tile_frames
}
criterion_main!(benches);
