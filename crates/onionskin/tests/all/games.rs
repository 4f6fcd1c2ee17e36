//! What the API offers to games: any number, layers, results in `draw`, and set-up.

use std::error::Error as _;
use std::io;

use onionskin::run::RunError;
use onionskin::{
    AnyError, Assets, Context, Gradient, Image, Mistake, Pattern, Repetition, Scene, Stage, Stepper,
};

fn drawn(draw: impl FnOnce(&mut Context)) -> Context {
    let mut ctx = Context::new(8, 8).unwrap();
    draw(&mut ctx);
    ctx
}

fn pixel(ctx: &Context, x: u32, y: u32) -> [u8; 4] {
    ctx.to_rgba_image()[(x, y)].0
}

#[test]
fn a_canvas_can_be_sent_and_shared() {
    fn check<T: Send + Sync + 'static>() {}
    check::<(Context, Image, Gradient, onionskin::SpriteSheet)>();
    check::<(onionskin::Path2D, onionskin::Error)>();
}

#[test]
fn numbers_of_any_type_draw_what_their_f64_does() {
    let mixed = drawn(|ctx| {
        ctx.translate(1_usize, -0.5_f32);
        ctx.round_rect(0_u8, 1_i64, 6, 5.25_f32, &[2]);
        ctx.fill();
    });
    let plain = drawn(|ctx| {
        ctx.round_rect(1.0, 0.5, 6.0, 5.25, &[2.0]);
        ctx.fill();
    });
    assert_eq!(mixed.pixmap(), plain.pixmap());
}

#[test]
fn a_layer_is_drawn_as_one_image_and_starts_clear_each_time() {
    let mut ctx = drawn(|ctx| {
        ctx.translate(2, 0);
        ctx.set_global_alpha(0.2);
        ctx.draw_layer(|layer| {
            layer.fill_rect(0, 0, 2, 1);
            layer.fill_rect(1, 0, 2, 1);
            layer.set_fill_style("reed");
        });
        ctx.draw_layer(|layer| layer.fill_rect(0, 1, 1, 1));
        ctx.draw_offscreen((1, 1), (0, 2, 4, 1), |layer| layer.fill_rect(0, 0, 1, 1));
    });
    let row = |y| (0..7).map(|x| pixel(&ctx, x, y)[3]).collect::<Vec<_>>();
    assert_eq!(row(0), [0, 0, 51, 51, 51, 0, 0]);
    assert_eq!(row(1), [0, 0, 51, 0, 0, 0, 0]);
    assert_eq!(row(2), [0, 0, 51, 51, 51, 51, 0]);
    assert_eq!(
        ctx.take_warnings()[0].mistake,
        Mistake::Color("reed".into())
    );
    ctx.draw_layer(|_| {});
    assert_eq!(ctx.take_warnings(), []);
}

#[test]
fn a_result_is_drawn_or_else_is_a_warning_at_its_line() {
    let assets = Assets::load("", [""; 0]).unwrap();
    let mut ctx = drawn(|ctx| {
        ctx.set_fill_style(Gradient::between((0, 0.5), [8, 0], [(0, "lime")]));
        ctx.set_fill_style(Gradient::around([0, 0], -1, [(0.0, "red")]));
        ctx.set_fill_style(Pattern::new(&assets.image("wall.png"), Repetition::Repeat));
        ctx.fill_rect(0, 0, 8, 8);
        ctx.draw_image(&assets.image("hero.png"), [0, 0]);
        ctx.draw_offscreen((0, 4), [0, 0], |_| unreachable!());
    });
    assert_eq!(pixel(&ctx, 4, 4), [0, 255, 0, 255]);
    let warnings = ctx.take_warnings();
    assert_eq!(warnings.len(), 4);
    for (warning, cause) in warnings
        .iter()
        .zip(["radius is -1", "wall.png", "hero.png", "0x4"])
    {
        let text = warning.to_string();
        assert!(text.starts_with(file!()) && text.contains(cause), "{text}");
    }
}

#[test]
fn errors_keep_their_source() {
    let missing = Image::open("no-such.png").unwrap_err();
    let source = missing.source().unwrap().downcast_ref::<io::Error>();
    assert_eq!(source.unwrap().kind(), io::ErrorKind::NotFound);

    let damaged = Image::decode(&drawn(|_| {}).to_png()[..20]).unwrap_err();
    let mut chain = std::iter::successors(damaged.source(), |&error| error.source());
    assert!(chain.any(|error| error.is::<png::DecodingError>()));

    let there_and_back = RunError::from(onionskin::Error::from(RunError::Interrupted));
    assert!(matches!(there_and_back, RunError::Interrupted));
}

struct Level {
    columns: u32,
    font: Option<&'static str>,
}

impl Scene for Level {
    fn size(&self) -> (u32, u32) {
        (self.columns * 16, 16)
    }

    fn set_up(&mut self, stage: &mut Stage<Self>) -> Result<(), AnyError> {
        if let Some(file) = self.font {
            stage.context().fonts().open("Pixel", file)?;
        }
        Ok(())
    }

    fn draw(&self, _: &mut Context) {}
}

#[test]
fn a_scene_chooses_its_size_and_may_fail_to_set_up() {
    let start = |font| Stepper::new(Level { columns: 3, font });
    assert_eq!(start(None).unwrap().step().width(), 48);
    let error = start(Some("pixel.ttf")).err().unwrap();
    assert_eq!(error.to_string(), "pixel.ttf: no such file");
}
