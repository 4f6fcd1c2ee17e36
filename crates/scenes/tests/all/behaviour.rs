//! What the scenes do over time, and the calls that they make.

use onionskin::{InputEvent, Key, Scene, Settings, Stepper};
use scenes::{BouncingBox, Character, Overworld, ScrollingGround, StraightWalk, TimedGround};

/// A stepper that has made `frames` frames.
fn after<S: Scene>(scene: S, fps: f64, frames: u32) -> Stepper<S> {
    let mut stepper = Stepper::with_settings(scene, Settings::default().with_fps(fps)).unwrap();
    for _ in 0..frames {
        stepper.step().pixmap();
    }
    stepper
}

fn log_of<S: Scene>(scene: S, frame: u32) -> String {
    let mut stepper = after(scene, S::FPS, frame);
    stepper.context().start_log();
    stepper.step();
    stepper
        .context()
        .take_log()
        .iter()
        .map(|call| format!("{}\n", call.text))
        .collect()
}

#[test]
fn the_timed_ground_is_at_the_same_place_at_the_same_time_at_any_frame_rate() {
    let mut steppers = [30.0, 60.0, 120.0].map(|fps| after(TimedGround::load().unwrap(), fps, 0));
    // 120 pixels a second is what the other ground does at 60 fps.
    let mut by_frames = after(ScrollingGround::load().unwrap(), 60.0, 0);
    for thirtieth in 1..=100 {
        by_frames.step();
        let expected = by_frames.step().pixmap();
        for (stepper, frames) in steppers.iter_mut().zip([1, 2, 4]) {
            for _ in 0..frames {
                stepper.step();
            }
            assert!(
                stepper.context().pixmap() == expected,
                "{thirtieth}/30 s at {} fps",
                frames * 30
            );
        }
    }
}

#[test]
fn the_straight_walk_keeps_its_heading_to_a_border_then_takes_another_from_the_centre() {
    let mut stepper = Stepper::new(StraightWalk::default()).unwrap();
    let places = (0..StraightWalk::FRAMES).map(|_| {
        stepper.step();
        stepper.scene().at
    });
    let places: Vec<_> = places.collect();
    let legs: Vec<_> = places.split(|&at| at == (395.0, 295.0)).collect();
    assert!(legs.len() >= 4);
    let step = |leg: &[(f64, f64)]| (leg[0].0 - 395.0, leg[0].1 - 295.0);
    for pair in legs.windows(2) {
        let ((dx, dy), leg) = (step(pair[0]), pair[0]);
        assert!(
            leg.windows(2).all(|two| (two[1].0 - two[0].0 - dx).abs()
                + (two[1].1 - two[0].1 - dy).abs()
                < 1e-9)
        );
        let (x, y) = leg[leg.len() - 1];
        assert!(!(0.0..=790.0).contains(&(x + dx)) || !(0.0..=590.0).contains(&(y + dy)));
        assert_ne!((dx, dy), step(pair[1]));
    }
}

#[test]
fn the_hero_walks_as_far_in_a_second_at_any_frame_rate_and_stops_at_a_tree() {
    let hero_after = |fps: u32, seconds: u32, key| {
        let mut stepper = after(Overworld::load().unwrap(), fps.into(), 0);
        stepper.send(InputEvent::KeyDown(key));
        for _ in 0..fps * seconds {
            stepper.step();
        }
        stepper.scene().hero_position()
    };
    // He starts in the middle of tile (5, 5), takes 60 steps of 2 pixels, and has a cherry tree at (9, 5).
    for fps in [20, 60, 144] {
        assert_eq!(hero_after(fps, 1, Key::ArrowDown), (176, 176 + 120));
    }
    assert_eq!(hero_after(10, 3, Key::ArrowRight), (8 * 32 + 16, 176));
}

#[test]
fn draw_logs() {
    insta::assert_snapshot!("box_at_the_floor", log_of(BouncingBox::default(), 263));
    insta::assert_snapshot!(
        "ground_before_it_wraps",
        log_of(ScrollingGround::load().unwrap(), 174)
    );
    insta::assert_snapshot!(
        "character_mid_blink",
        log_of(Character::load().unwrap(), 122)
    );
}

#[test]
fn the_fox_lights_the_beacon_with_every_gem() {
    let mut stepper = Stepper::new(scenes::Platformer::load().unwrap()).unwrap();
    assert!(!stepper.scene().is_won());
    for _ in 0..660 {
        stepper.step();
    }
    assert_eq!(
        (stepper.scene().gems(), stepper.scene().is_won()),
        ((6, 6), true)
    );
}
