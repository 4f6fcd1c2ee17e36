//! Every frame of every scene is as recorded in `golden/`.

use std::fs;
use std::path::Path;

use scenes::{
    BouncingBox, Character, Overworld, Platformer, RandomWalk, ScrollingGround, StraightWalk,
    Tilemap, TimedGround, Wake, golden,
};

#[test]
fn tilemap() {
    golden("tilemap").assert_scene(Tilemap::load);
}

#[test]
fn scrolling_ground() {
    golden("scrolling-ground").assert_scene(ScrollingGround::load);
}

#[test]
fn scrolling_ground_timed() {
    golden("scrolling-ground-timed").assert_scene(TimedGround::load);
}

#[test]
fn bouncing_box() {
    golden("bouncing-box").assert_scene(BouncingBox::default);
}

#[test]
fn character() {
    golden("character").assert_scene(Character::load);
}

#[test]
fn random_walk() {
    golden("random-walk").assert_scene(|| RandomWalk::new(Wake::None));
}

#[test]
fn random_walk_trail() {
    golden("random-walk-trail").assert_scene(|| RandomWalk::new(Wake::Pixels));
}

#[test]
fn random_walk_path() {
    golden("random-walk-path").assert_scene(|| RandomWalk::new(Wake::Path));
}

#[test]
fn straight_walk() {
    golden("straight-walk").assert_scene(StraightWalk::default);
}

#[test]
fn overworld() {
    golden("overworld").assert_scene(Overworld::load);
}

#[test]
fn platformer() {
    golden("platformer").assert_scene(Platformer::load);
}

#[test]
fn the_goldens_have_no_orphans_and_stay_under_five_megabytes() {
    fn bytes(path: &Path) -> u64 {
        match fs::read_dir(path) {
            Ok(entries) => entries.flatten().map(|entry| bytes(&entry.path())).sum(),
            Err(_) => fs::metadata(path).map_or(0, |metadata| metadata.len()),
        }
    }
    let names: Vec<_> = scenes::all().into_iter().map(|(name, _)| name).collect();
    let orphans = onionskin_golden::orphans(&scenes::goldens(), &names).unwrap();
    assert!(
        orphans.is_empty(),
        "run `cargo xtask bless --prune` to remove {orphans:?}"
    );
    assert!(bytes(&scenes::goldens()) < 5_000_000);
}
