//! What a run says of a scene's mistakes, and of itself.

use crate::run::{Severity, play};
use crate::{Context, Scene, Settings, Stage};

#[test]
fn a_mistyped_colour_is_reported_once_with_its_line_and_first_frame() {
    struct Typo;
    const LINE: u32 = line!() + 4;
    impl Scene for Typo {
        const SIZE: (u32, u32) = (1, 1);
        fn draw(&self, ctx: &mut Context) {
            ctx.set_fill_style("cyna");
        }
    }
    let problems = play(&|| Typo, &Settings::default(), &mut (), |_, _| Ok(()))
        .unwrap()
        .problems;
    let [typo, blank] = &problems[..] else {
        panic!("{problems:?}")
    };
    assert_eq!((typo.severity, typo.frame), (Severity::Mistake, Some(0)));
    assert!(
        typo.message.contains("cyna") && typo.message.contains(&format!("tests.rs:{LINE}")),
        "{typo}"
    );
    assert!(blank.message.contains("blank"), "{blank}");
}

#[test]
fn saves_that_pile_up_are_reported_with_their_line() {
    struct Saver(bool);
    const LINE: u32 = line!() + 7;
    impl Scene for Saver {
        const SIZE: (u32, u32) = (1, 1);
        fn start(&mut self, stage: &mut Stage<Self>) {
            stage.context().save();
        }
        fn draw(&self, ctx: &mut Context) {
            ctx.save();
            ctx.fill_rect(0.0, 0.0, 1.0, 1.0);
            if self.0 {
                ctx.restore();
            }
        }
    }
    let problems = |restores| {
        let outcome = play(
            &|| Saver(restores),
            &Settings::default(),
            &mut (),
            |_, _| Ok(()),
        );
        outcome.unwrap().problems
    };
    assert_eq!(problems(true), []);
    let [pile] = &problems(false)[..] else {
        panic!("not one problem")
    };
    assert!(
        pile.message
            .contains(&format!("tests.rs:{LINE}: this save() is never")),
        "{pile}"
    );
}

#[test]
fn a_panic_ends_the_run_and_names_its_frame() {
    struct Fragile;
    impl Scene for Fragile {
        const SIZE: (u32, u32) = (1, 1);
        fn update(&mut self, stage: &mut Stage<Self>) {
            assert!(stage.frame() < 17, "out of {}", "lives");
        }
        fn draw(&self, _: &mut Context) {}
    }
    let error = play(&|| Fragile, &Settings::default(), &mut (), |_, _| Ok(())).unwrap_err();
    assert_eq!(
        error.to_string(),
        "frame 17: the scene panicked: out of lives"
    );
}

#[test]
fn a_run_counts_its_distinct_frames_and_names_input_past_its_end() {
    struct Blinker(u32);
    impl Scene for Blinker {
        const SIZE: (u32, u32) = (70, 40);
        fn update(&mut self, stage: &mut Stage<Self>) {
            self.0 = stage.frame() % 3;
        }
        fn draw(&self, ctx: &mut Context) {
            ctx.reset();
            ctx.fill_rect(f64::from(self.0 * 32), 39.0, 1.0, 1.0);
        }
    }
    let run = |frames, only: Option<&str>| {
        let settings = Settings {
            frames,
            only: only.map(|only| only.parse().unwrap()),
            input: "9 click 1 1\n10 click 1 1\n40 click 1 1".parse().unwrap(),
            ..Settings::default()
        };
        play(&|| Blinker(0), &settings, &mut (), |_, _| Ok(())).unwrap()
    };
    let short = run(10, None);
    assert_eq!((short.frames, short.distinct), (10, 3));
    assert_eq!(
        short.problems[0].message,
        "2 input events lie past the end of the run: its last frame is 9, and the input goes on to frame 40; --frames 41 plays it all"
    );
    assert!(run(41, None).problems.is_empty() && run(10, Some("2")).problems.is_empty());
}
