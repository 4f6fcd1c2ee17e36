//! Looking at goldens without their games.

use std::path::{Path, PathBuf};

use onionskin::output::{Format, write_frames};
use onionskin::run::Animation;
use onionskin::{Context, FillRule, Gradient, Image, Path2D, Pattern, Repetition, Scene, Stage};
use onionskin_golden::{Error, FindingKind, Verdict, diff, show};

use crate::level::{Fault, level};
use crate::support::{Scratch, files_in, mismatch, sound};

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests")
        .join(name)
}

/// Whether `golden` shows the very files that rendering `scene` writes.
fn shows_as(golden: &Path, scene: &dyn Animation) -> bool {
    let scratch = Scratch::new();
    let [shown, rendered] = ["shown", "rendered"].map(|name| scratch.root().join(name));
    show(golden, None, Format::Png, &shown, &mut ()).unwrap();
    write_frames(
        scene,
        &scene.settings().unwrap(),
        Format::Png,
        &rendered,
        &mut (),
    )
    .unwrap();
    files_in(&shown) == files_in(&rendered)
}

#[test]
fn a_golden_shows_every_frame_without_its_game_or_art() {
    let scratch = Scratch::new();
    scratch.record(&level(Fault::None));
    assert!(shows_as(&scratch.file(""), &level(Fault::None)));
    assert!(shows_as(&fixture("format-1"), &sound()));
}

#[test]
fn a_frame_with_only_a_hash_is_not_shown() {
    let scratch = Scratch::only_hashed();
    let (only, out) = ((4..6).into(), scratch.root().join("out"));
    let result = show(&scratch.file(""), Some(&only), Format::Png, &out, &mut ());
    assert!(
        matches!(result, Err(Error::NoPicture { frame: 5, .. })),
        "{result:?}"
    );
}

#[test]
fn two_goldens_are_compared_by_their_calls() {
    let (old, new) = (Scratch::new(), Scratch::new());
    old.record(&level(Fault::None));
    new.record(&level(Fault::HeroTooHigh));
    let compare = |new: &Scratch| {
        diff(
            &old.file(""),
            &new.file(""),
            &old.root().join("report"),
            &mut (),
        )
    };
    assert!(compare(&old).unwrap().mismatch.is_none());
    let mismatch = compare(&new).unwrap().mismatch.unwrap();
    assert_eq!(mismatch.frames.to_string(), "12..=39");
    assert!(mismatch.report.unwrap().exists());
    let finding = &mismatch.explanation.unwrap().findings[0];
    assert!(
        finding.kind == FindingKind::Moved && finding.change.contains("y 40 -> 38"),
        "{finding}"
    );
}

#[test]
fn an_upgraded_golden_is_the_same_as_it_was() {
    let scratch = Scratch::copy_of(&fixture("format-1"));
    let golden = scratch.golden().fps(29.97).seed(7);
    let golden = golden.input("2 keydown KeyA\n5 click 1.5 2".parse().unwrap());
    golden.check_scene(&sound(), &mut ()).unwrap();
    assert_eq!(scratch.files(), files_in(&fixture("format-1")));
    // A share that upgrades it must keep the pictures of the other frames.
    for golden in [golden.clone().only(2..4), golden] {
        golden.update(true).check_scene(&sound(), &mut ()).unwrap();
        assert!(scratch.file("calls.bin").exists() && !scratch.file("sequence.png").exists());
        assert!(shows_as(&scratch.file(""), &sound()));
        let comparison = diff(
            &fixture("format-1"),
            &scratch.file(""),
            scratch.root(),
            &mut (),
        )
        .unwrap();
        assert!(comparison.frames == 10 && comparison.mismatch.is_none());
    }
}

/// Uses every kind of argument that calls can have. Those whose pixels a later renderer might change
/// are covered up.
struct Sampler {
    frame: u32,
    shift: f64,
    art: Image,
}

fn sampler(shift: f64) -> impl Animation {
    let art = || {
        Image::open(fixture("format-1/00004.png"))
            .unwrap()
            .with_name("art.png")
    };
    move || Sampler {
        frame: 0,
        shift,
        art: art(),
    }
}

impl Scene for Sampler {
    const SIZE: (u32, u32) = (48, 32);
    const FRAMES: u32 = 6;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.frame = stage.frame();
    }

    fn draw(&self, ctx: &mut Context) {
        let (x, mut path) = (f64::from(self.frame), Path2D::new());
        path.move_to(1.0, 1.0);
        path.line_to(20.0, 3.5);
        path.arc(9.0, 9.0, 4.0, 0.0, 3.0, false);
        path.close_path();
        let gradient = Gradient::radial(1.0, 2.0, 3.0, 4.0, 5.0, 16.5).unwrap();
        gradient
            .add_color_stop(0.25, "color(srgb 0.1234 0.5 0.9)")
            .unwrap();
        ctx.save();
        ctx.clip_path(&path, FillRule::EvenOdd);
        ctx.set_stroke_style(&gradient);
        ctx.set_line_dash(&[2.0, 0.1 + x]);
        ctx.stroke_path(&path);
        ctx.fill_text("Größe", 0.5, 9.0);
        ctx.restore();

        let mut layer = Context::new(8, 8).unwrap();
        let pushed = image::RgbaImage::from_fn(8, 8, |at, _| {
            [u8::from(at == self.frame) * 200, 9, 99, 255].into()
        });
        layer.put_image_data(&pushed, 0, 0);
        ctx.set_fill_style(Pattern::new(&layer, Repetition::Repeat));
        ctx.fill_rect(0.0, 0.0, 48.0, 32.0);
        ctx.draw_image(&Image::from_rgba(&pushed).unwrap(), (37.0, 20.0));
        ctx.draw_image(&self.art, (x + self.shift, 2.0));
    }
}

/// `tests/format-2/` is never recorded again: users have folders like it.
#[test]
fn a_format_2_golden_still_opens() {
    let scratch = Scratch::copy_of(&fixture("format-2"));
    assert_eq!(
        scratch.check(&sampler(0.0)).unwrap(),
        Verdict::Matches { frames: 6 }
    );
    assert!(shows_as(&scratch.file(""), &sampler(0.0)));
    let failure = mismatch(
        scratch
            .golden()
            .only(3..4)
            .check_scene(&sampler(1.0), &mut ()),
    );
    assert!(failure.to_string().contains("x 3 -> 4"), "{failure}");
}

/// Draws with very many calls, and perhaps makes a canvas that replaying would refuse.
struct Crowd {
    frame: u32,
    outsize: Option<Context>,
}

impl Scene for Crowd {
    const SIZE: (u32, u32) = (16, 16);
    const FRAMES: u32 = 8;

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.frame = stage.frame();
        if let Some(canvas) = self.outsize.as_mut().filter(|_| self.frame == 2) {
            canvas.resize(8200, 8200).unwrap();
        }
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.set_global_alpha(0.01);
        for at in 0..5000 + self.frame {
            ctx.fill_rect(at % 16, at / 400, 1, 1 + self.frame);
        }
    }
}

#[test]
fn frames_come_back_however_many_their_calls_and_as_pixels_if_those_cannot_be_played() {
    for is_outsize in [false, true] {
        let outsize = move || is_outsize.then(|| Context::new(1, 1).unwrap());
        let (scratch, crowd) = (Scratch::new(), move || Crowd {
            frame: 0,
            outsize: outsize(),
        });
        scratch.record(&crowd);
        assert!(shows_as(&scratch.file(""), &crowd));
    }
}
