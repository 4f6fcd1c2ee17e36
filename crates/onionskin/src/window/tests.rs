//! Pacing, recording and scaling, with no window. The command's tests open one.

use tiny_skia::Pixmap;

use super::fit::Fit;
use super::recording::Recording;
use super::session::Session;
use crate::InputEvent::{KeyDown, KeyUp, MouseMove};
use crate::run::{Pass, Run};
use crate::{Context, InputEvent, InputScript, Key, Scene, Settings, Stage};

#[derive(Default)]
struct Fragile;

impl Scene for Fragile {
    fn input(&mut self, event: InputEvent, _: &mut Stage<Self>) {
        assert_ne!(event, KeyDown(Key::KeyX));
    }

    fn draw(&self, _: &mut Context) {}
}

/// At 50 fps, with the first frame made and the real clock started at 0.
fn with_session(test: impl FnOnce(Session<'_>)) {
    let (settings, mut monitor) = (Settings::default(), ());
    let run = Run::start(&Fragile::default, &settings, Pass::First, &mut monitor).unwrap();
    let mut session = Session::start(run, 50.0).unwrap();
    session.advance(0.0).unwrap();
    test(session);
}

fn frames_by(session: &mut Session<'_>, now_ms: f64) -> u32 {
    session.advance(now_ms).unwrap();
    session.frames()
}

#[test]
fn frames_keep_real_time_but_a_stall_is_not_made_up_for() {
    with_session(|mut session| {
        let counts = [21.0, 39.0, 61.0, 100.0, 9000.0].map(|ms| frames_by(&mut session, ms));
        assert_eq!(counts, [2, 3, 4, 6, 10]);
    });
}

#[test]
fn a_pause_stops_the_clock_and_a_step_makes_one_frame() {
    with_session(|mut session| {
        for event in [KeyDown(Key::F8), KeyDown(Key::F8), KeyUp(Key::F8)] {
            session.send(event);
        }
        assert_eq!(
            (frames_by(&mut session, 500.0), session.due_ms()),
            (1, None)
        );
        session.send(KeyDown(Key::F10));
        assert_eq!(frames_by(&mut session, 600.0), 2);
        session.send(KeyDown(Key::F8));
        session.send(KeyUp(Key::F8));
        let counts = [700.0, 720.0].map(|ms| frames_by(&mut session, ms));
        assert_eq!((counts, session.take_script()), ([2, 3], String::new()));
    });
}

#[test]
fn the_script_has_what_was_delivered_even_to_a_frame_that_failed() {
    with_session(|mut session| {
        let (a, moves) = (
            KeyDown(Key::KeyA),
            [MouseMove(1.0, 1.0), MouseMove(2.0, 3.0)],
        );
        for event in [KeyUp(Key::KeyB), a, a, moves[0], moves[1]] {
            session.send(event);
        }
        session.advance(40.0).unwrap();
        session.send(moves[1]);
        session.release_keys();
        session.send(KeyDown(Key::KeyX));
        assert!(session.advance(60.0).is_err());
        assert_eq!(
            session.take_script(),
            "1 keydown KeyA\n1 mousemove 2 3\n3 keyup KeyA\n3 keydown KeyX\n"
        );
    });
}

#[test]
fn a_recording_keeps_the_script_that_it_adds_to_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/walk.input");
    Recording::check(&path).unwrap();
    let settings = Settings::default().with_input("9 keyup KeyA".parse().unwrap());
    let mut recording = Recording::start(&path, &settings).unwrap();
    recording.add("4 keydown KeyA\n").unwrap();
    let script = InputScript::open(&path).unwrap();
    assert_eq!(script.to_string(), "4 keydown KeyA\n9 keyup KeyA\n");
    Recording::check(&path).unwrap();
    std::fs::write(&path, "4 keydown KeyA\n").unwrap();
    assert!(Recording::check(&path).is_err());
}

#[test]
fn a_picture_is_centred_on_black_at_a_whole_scale_or_cut() {
    const RED: u32 = 0xff0000;
    const WHITE: u32 = 0xffffff;
    let mut picture = Pixmap::new(2, 1).unwrap();
    picture.data_mut()[..4].copy_from_slice(&[255, 0, 0, 255]);
    let painted = |window: [u32; 2]| {
        let mut pixels = vec![7; (window[0] * window[1]) as usize];
        Fit::new([2, 1], window).paint(&picture, &mut pixels);
        pixels
    };
    let row = [RED, RED, WHITE, WHITE, 0];
    assert_eq!(painted([5, 5]), [[0; 5], row, row, [0; 5], [0; 5]].concat());
    assert_eq!(painted([1, 1]), [RED]);

    let fit = Fit::new([2, 1], [10, 3]);
    assert_eq!(fit.position([1.0, 2.0], None), [-1.0, 0.0]);
    assert_eq!(
        fit.position([5.0, 2.0], Some([1.0, 0.0, 12.0, 6.0])),
        [7.0, 4.0]
    );
}
