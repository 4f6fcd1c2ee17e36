//! The clock, timers and input of a running scene, and the text forms of its settings.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::run::Selection;
use crate::{
    Button, Context, FixedStep, FrameMeter, InputEvent, InputScript, Key, Scene, Settings, Stage,
    Stepper, TimerId,
};

/// Notes everything that happens to it.
struct Diary {
    set_up: fn(&mut Self, &mut Stage<Self>),
    lines: Vec<String>,
    timer: Option<TimerId>,
}

impl Diary {
    fn note(&mut self, what: &str, stage: &Stage<Self>) {
        self.lines.push(format!(
            "frame {} at {}: {what}",
            stage.frame(),
            stage.now()
        ));
    }

    fn of(frames: u32, input: &str, set_up: fn(&mut Self, &mut Stage<Self>)) -> String {
        let settings = Settings {
            fps: 50.0,
            input: input.parse().unwrap(),
            ..Settings::default()
        };
        let mut stepper = Stepper::with_settings(
            Self {
                set_up,
                lines: Vec::new(),
                timer: None,
            },
            settings,
        )
        .unwrap();
        for _ in 0..frames {
            stepper.step();
        }
        stepper.scene().lines.join("\n")
    }
}

impl Scene for Diary {
    const SIZE: (u32, u32) = (1, 1);

    fn start(&mut self, stage: &mut Stage<Self>) {
        (self.set_up)(self, stage);
    }

    fn input(&mut self, event: InputEvent, stage: &mut Stage<Self>) {
        let state = format!(
            "A held {}, pointer {:?} down {}",
            stage.is_down(Key::KeyA),
            stage.pointer(),
            stage.is_pointer_down()
        );
        self.note(&format!("{event} ({state})"), stage);
    }

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.note(&format!("update after {} s", stage.elapsed()), stage);
    }

    fn draw(&self, _: &mut Context) {}
}

#[test]
fn a_frame_runs_input_then_timers_by_due_time_and_arming_then_update() {
    let diary = Diary::of(
        2,
        "1 keydown KeyA\n1 mousedown 3 4\n1 keyup KeyA",
        |_, stage| {
            stage.set_timeout(20.0, |diary, stage| diary.note("timeout of 20", stage));
            stage.set_interval(10.9, |diary, stage| diary.note("interval of 10.9", stage));
            stage.set_timeout(10.0, |diary, stage| diary.note("timeout of 10", stage));
            stage.set_timeout(f64::NAN, |diary, stage| diary.note("timeout of NaN", stage));
        },
    );
    insta::assert_snapshot!(diary, @r"
    frame 0 at 0: timeout of NaN
    frame 0 at 10: interval of 10.9
    frame 0 at 10: timeout of 10
    frame 0 at 20: timeout of 20
    frame 0 at 20: interval of 10.9
    frame 0 at 20: update after 0.02 s
    frame 1 at 20: keydown KeyA (A held true, pointer None down false)
    frame 1 at 20: mousedown 3 4 (A held true, pointer Some((3.0, 4.0)) down true)
    frame 1 at 20: keyup KeyA (A held false, pointer Some((3.0, 4.0)) down true)
    frame 1 at 30: interval of 10.9
    frame 1 at 40: interval of 10.9
    frame 1 at 40: update after 0.02 s
    ");
}

#[test]
fn timers_are_set_and_cleared_from_inside_each_other() {
    let diary = Diary::of(1, "", |diary, stage| {
        let doomed = stage.set_timeout(7.0, |diary, stage| diary.note("never", stage));
        diary.timer = Some(stage.set_interval(5.0, move |diary, stage| {
            diary.note("interval", stage);
            stage.clear_timer(doomed);
            stage.clear_timer(diary.timer.unwrap());
            stage.set_timeout(3.0, |diary, stage| diary.note("its timeout", stage));
        }));
    });
    insta::assert_snapshot!(diary, @r"
    frame 0 at 5: interval
    frame 0 at 8: its timeout
    frame 0 at 20: update after 0.02 s
    ");
}

#[test]
fn past_five_nested_timers_the_least_delay_is_four_milliseconds() {
    let diary = Diary::of(1, "", |_, stage| {
        stage.set_interval(0.0, |diary, stage| {
            diary.lines.push(stage.now().to_string())
        });
    });
    assert!(
        diary.starts_with("0\n0\n0\n0\n0\n0\n4\n8\n12\n16\n20\nframe"),
        "{diary}"
    );
}

#[test]
fn events_sent_from_code_arrive_on_the_next_frame_only() {
    let mut stepper = Stepper::new(Diary {
        set_up: |_, _| {},
        lines: Vec::new(),
        timer: None,
    })
    .unwrap();
    stepper.step();
    stepper.send(InputEvent::Click(1.0, 2.0));
    stepper.step();
    stepper.step();
    let clicks: Vec<_> = stepper
        .scene()
        .lines
        .iter()
        .filter(|line| line.contains("click 1 2"))
        .collect();
    assert!(
        clicks.len() == 1 && clicks[0].starts_with("frame 1 "),
        "{clicks:?}"
    );
}

#[test]
fn a_fixed_step_never_loses_or_gains_a_step_to_rounding() {
    for (fps, hertz) in [(60_u32, 60), (30, 60), (144, 60), (50, 120)] {
        let settings = Settings {
            fps: fps.into(),
            ..Settings::default()
        };
        let (mut clock, mut taken) = (FixedStep::new(hertz as f64), 0);
        for frame in 0..2_000_000 {
            taken += clock.steps_due(settings.frame(frame).end_ms);
            assert_eq!(
                taken,
                u64::from(frame + 1) * hertz / u64::from(fps),
                "frame {frame} at {fps} fps"
            );
        }
    }
}

#[test]
fn the_meter_forgets_what_is_over_a_second_old() {
    let mut meter = FrameMeter::default();
    assert_eq!(meter.fps(), 0.0);
    (1..=100).for_each(|tick| meter.tick(f64::from(tick) * 10.0));
    assert_eq!(meter.fps(), 100.0);
    (1..=30).for_each(|tick| meter.tick(1000.0 + f64::from(tick) * 50.0));
    assert_eq!(meter.fps(), 20.0);
}

#[test]
fn scripts_read_the_same_however_they_were_saved() {
    let clean: InputScript = "2 keydown KeyA\n10 click 4 5.5\n".parse().unwrap();
    for saved in [
        "\u{feff}2 keydown KeyA\r\n10 click 4 5.5\r\n",
        "# notes\r2 keydown KeyA\r10 click 4 5.5",
        "\n\t10\tclick  4\u{a0}5.5 # out of order\n\n002 keydown KeyA  ",
    ] {
        assert_eq!(saved.parse::<InputScript>().unwrap(), clean, "{saved:?}");
    }
}

#[test]
fn scripts_in_utf_16_are_read() {
    let (text, file) = (
        "\u{feff}2 type é\r\n",
        tempfile::NamedTempFile::new().unwrap(),
    );
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        std::fs::write(
            &file,
            text.encode_utf16().flat_map(bytes).collect::<Vec<_>>(),
        )
        .unwrap();
        assert_eq!(
            InputScript::open(&file).unwrap().events_at(2),
            [InputEvent::Type('é')]
        );
    }
}

#[test]
fn each_action_stands_for_its_events_and_reads_back() {
    for (written, events) in [
        ("1 press KeyA#go", "1 keydown KeyA|2 keyup KeyA"),
        (
            "4 press KeyA\n1 hold KeyA 3",
            "1 keydown KeyA|4 keyup KeyA|4 keydown KeyA|5 keyup KeyA",
        ),
        (
            "1 type a #1 # note",
            r##"1 type "a"|1 type " "|1 type "#"|1 type "1""##,
        ),
        (
            r##"1 type "# \"\n" #note"##,
            r##"1 type "#"|1 type " "|1 type "\""|1 type "\n""##,
        ),
        ("1 click #menu > #go # note", "1 click #menu > #go"),
        ("1 tap '.big button'", "1 tap .big button"),
        ("1 dblclick .5 -2 #note", "1 dblclick 0.5 -2"),
        (
            "1 rightclick 3 4",
            "1 mousedown 3 4 right|1 mouseup 3 4 right",
        ),
        ("1 mousedown 3 4 middle", "1 mousedown 3 4 middle"),
        ("1 wheel 3 4 -100", "1 wheel 3 4 0 -100"),
        (
            "1 tap 3 4\n2 touchmove 5 6 1",
            "1 touchstart 3 4 0|1 touchend 3 4 0|2 touchmove 5 6 1",
        ),
        (
            "1 resize 800x600\n2 resize 30 20",
            "1 resize 800 600|2 resize 30 20",
        ),
    ] {
        let script: InputScript = written.parse().unwrap();
        assert_eq!(script.to_string().trim_end().replace('\n', "|"), events);
        assert_eq!(script.to_string().parse::<InputScript>().unwrap(), script);
    }
}

#[test]
fn a_scene_polls_buttons_and_fingers_and_refuses_selectors() {
    let polled = "0 mousedown 1 2 right\n0 touchstart 3 4 7\n0 touchmove 5 6 7\n0 tap 8 9";
    let diary = Diary::of(1, polled, |_, stage| {
        stage.set_timeout(0.0, |diary, stage| {
            let held = [Button::Right, Button::Middle].map(|button| stage.is_button_down(button));
            diary.lines.push(format!("{held:?} {:?}", stage.touches()));
        });
    });
    assert!(diary.contains("[true, false] [(7, 5.0, 6.0)]"), "{diary}");
    let settings = Settings {
        input: "3 click #go".parse().unwrap(),
        ..Settings::default()
    };
    let scene = Diary {
        set_up: |_, _| {},
        lines: Vec::new(),
        timer: None,
    };
    let refusal = Stepper::with_settings(scene, settings)
        .err()
        .unwrap()
        .to_string();
    assert!(
        refusal.contains("`3 click #go` names an element"),
        "{refusal}"
    );
}

#[test]
fn bad_settings_say_what_to_write_instead() {
    let scripts = [
        "\n\nten keydown KeyA",
        "1 keydown a",
        "1 keyup",
        "1 push KeyA",
        "1 hold KeyA 0",
        "1 type \"open",
        "1 wheel 0 100",
        "1 resize 0 100",
        "1 mousedown 1 2 back",
        "1 click 4",
        "1 click 4 inf",
        "7",
    ];
    let mut errors: Vec<_> = scripts
        .map(|script| script.parse::<InputScript>().unwrap_err())
        .into();
    errors.extend(["5..5", "1,,2", "3-7"].map(|only| only.parse::<Selection>().unwrap_err()));
    errors.extend([0.0, f64::NAN].map(|fps| {
        Settings {
            fps,
            ..Settings::default()
        }
        .check()
        .unwrap_err()
    }));
    errors.extend([0, u32::MAX].map(|frames| {
        Settings {
            frames,
            ..Settings::default()
        }
        .check()
        .unwrap_err()
    }));
    insta::assert_snapshot!(
        errors
            .iter()
            .map(|error| format!("{error}\n"))
            .collect::<String>()
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_selection_is_the_set_of_its_frames(frames in prop::collection::btree_set(0..60_u32, 1..40), most in 2..9_u32) {
        let selection: Selection = frames.iter().rev().copied().collect();
        prop_assert_eq!(&selection.to_string().parse::<Selection>().unwrap(), &selection);
        prop_assert!(selection.iter().eq(frames.iter().copied()));
        for frame in 0..62 {
            prop_assert_eq!(selection.contains(frame), frames.contains(&frame));
            prop_assert_eq!(selection.after(frame), frames.range(frame + 1..).next().copied());
        }
        let spread = selection.spread(most);
        prop_assert_eq!(spread.count(), most.min(frames.len() as u32));
        prop_assert_eq!((spread.iter().next(), spread.end()), (frames.first().copied(), selection.end()));
    }
}
