//! Random programs that call every method of a canvas. The `calls` fuzz target shares this file.

use image::RgbaImage;
use tiny_skia::Pixmap;

use crate::{Color, Context, FillRule, Gradient, Image, Matrix, Path2D, Pattern, Style};
use onionskin::Random;

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    /// On and around the canvas: whole, halves and any fraction.
    Ordinary,
    /// Now and then not finite, huge, tiny or negative.
    Wild,
}

pub struct Program {
    dice: Dice,
    ctx: Context,
    images: Vec<Image>,
}

struct Dice {
    /// Numbers from 0 up to 1.
    source: Box<dyn FnMut() -> f64>,
    numbers: Numbers,
}

impl Dice {
    fn unit(&mut self) -> f64 {
        (self.source)()
    }

    fn below(&mut self, count: u32) -> u32 {
        (self.unit() * f64::from(count)) as u32
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len() as u32) as usize].clone()
    }

    fn keyword<T: std::str::FromStr<Err = crate::Error>>(&mut self) -> T {
        let Err(crate::Error::Keyword { choices, .. }) = "".parse::<T>() else {
            unreachable!()
        };
        self.pick(choices).parse().unwrap()
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        if self.numbers == Numbers::Wild && self.below(8) == 0 {
            let size = self.pick(&[
                f64::NAN,
                f64::INFINITY,
                f64::MAX,
                1e30,
                3e9,
                70_000.0,
                1e-9,
                1e-300,
                0.0,
            ]);
            return size * self.pick(&[1.0, -1.0]);
        }
        let (any, grid) = (
            low + self.unit() * (high - low),
            self.pick(&[1.0, 1.0, 2.0, 1e9]),
        );
        if high - low > 10.0 {
            (any * grid).round() / grid
        } else {
            any
        }
    }

    fn places<const N: usize>(&mut self) -> [f64; N] {
        [(); N].map(|()| self.between(-20.0, 100.0))
    }

    fn color(&mut self) -> Color {
        let ([red, green, blue], any) = ([(); 3].map(|()| self.below(256) as u8), self.unit());
        Color::rgba(red, green, blue, self.pick(&[1.0, any]))
    }

    fn image(&mut self, kind: usize) -> Image {
        let (width, height) = (1 + self.below(70), 1 + self.below(70));
        self.noise(width, height, kind)
    }

    /// Noise that is opaque, cut out in patches, or translucent.
    fn noise(&mut self, width: u32, height: u32, kind: usize) -> Image {
        let mut noise = Random::new(self.below(256).into());
        let pixels = RgbaImage::from_fn(width, height, |x, y| {
            let [red, green, blue, any] = [(); 4].map(|()| (noise.next_f64() * 256.0) as u8);
            [
                red,
                green,
                blue,
                [255, [0, 255, 255, any][(x / 11 + y / 7) as usize % 4], any][kind],
            ]
            .into()
        });
        Image::from_rgba(&pixels).unwrap()
    }
}

impl Program {
    pub fn new(seed: u64, numbers: Numbers) -> Self {
        let mut random = Random::new(seed);
        Self::choosing_by(Box::new(move || random.next_f64()), numbers)
    }

    pub fn choosing_by(source: Box<dyn FnMut() -> f64>, numbers: Numbers) -> Self {
        let mut dice = Dice { source, numbers };
        let ctx = Context::new(1 + dice.below(180), 1 + dice.below(110)).unwrap();
        let images = (0..3).map(|kind| dice.image(kind)).collect();
        Self { dice, ctx, images }
    }

    pub fn logging(mut self, log: bool) -> Self {
        if log {
            self.ctx.start_log();
        }
        self
    }

    pub fn any_calls(self) -> Pixmap {
        self.only_calls(40).into_pixmap()
    }

    /// Makes this many steps, and leaves them unpainted.
    pub fn only_calls(mut self, count: usize) -> Context {
        for _ in 0..count {
            match self.dice.below(5) {
                0 | 1 => self.change_state(),
                2 | 3 => self.draw(),
                _ => self.rarer_call(),
            }
        }
        self.ctx
    }

    /// Layers of sprites, as in a game, with a little of everything else between them.
    pub fn crowded_frames(mut self) -> Pixmap {
        for _ in 0..3 {
            self.tiles();
            for _ in 0..40 {
                let (image, ctx, dice) =
                    (self.dice.pick(&self.images), &mut self.ctx, &mut self.dice);
                let [x, y, width, height] = dice.places().map(f64::round);
                let [left, top] = [image.width(), image.height()]
                    .map(|side| f64::from(dice.below(2) * (side / 3)));
                let (columns, rows) = (
                    f64::from(image.width()) - left,
                    f64::from(image.height()) - top,
                );
                ctx.set_global_alpha(dice.pick(&[1.0, 1.0, 1.0, 0.6]));
                ctx.set_image_smoothing_enabled(dice.below(4) > 0);
                let operation = dice.keyword();
                ctx.set_global_composite_operation(if dice.below(8) == 0 {
                    operation
                } else {
                    Default::default()
                });
                match dice.below(12) {
                    0 => self.draw(),
                    1 => ctx.draw_image(&image, (x, y, width, height)),
                    2 => ctx.draw_image(&image, (x + 0.3, y)),
                    _ => ctx.draw_image(&image, (left, top, columns, rows, x, y, columns, rows)),
                }
            }
            self.ctx.pixmap();
        }
        self.ctx.into_pixmap()
    }

    /// A backdrop under a grid of opaque tiles, with a few missing or faded.
    fn tiles(&mut self) {
        let (ctx, dice) = (&mut self.ctx, &mut self.dice);
        let side = dice.pick(&[16, 16, 21, 32]);
        let sheet = dice.noise(4 * side, side, 0);
        let [left, top] = [(); 2].map(|()| f64::from(dice.below(24)) - 16.0);
        ctx.set_global_composite_operation(Default::default());
        ctx.fill_rect(0.0, 0.0, 200.0, 200.0);
        let (flaws, by_columns) = (dice.pick(&[20, 1000]), dice.below(3) == 0);
        let [along, across] = [(); 2].map(|()| dice.pick(&[3, 13, 13]));
        for index in 0..along * across {
            let place = [index % along, index / along].map(|count| f64::from(count * side));
            let [x, y] = if by_columns {
                [place[1], place[0]]
            } else {
                place
            };
            let faded = dice.pick(&[0.0, 0.5]);
            ctx.set_global_alpha(if dice.below(flaws) == 0 { faded } else { 1.0 });
            let from = side * dice.below(4);
            ctx.draw_image(&sheet, (from, 0, side, side, left + x, top + y, side, side));
        }
    }

    fn style(&mut self) -> Style {
        let dice = &mut self.dice;
        let [x0, y0, x1, y1, r0, r1] = dice.places();
        let gradient = match dice.below(8) {
            0 => Gradient::linear(x0, y0, x1, y1),
            1 => Gradient::radial(x0, y0, r0.abs(), x1, y1, r1.abs()),
            2 => Gradient::radial(x0, y0, r0.abs(), x0, y0, r1.abs()),
            3 => Gradient::conic(r0, x0, y0),
            4 | 5 => {
                let pattern = Pattern::new(&dice.pick(&self.images), dice.keyword());
                let scale = dice.between(0.2, 3.0);
                pattern.set_transform(dice.pick(&[
                    Matrix::IDENTITY,
                    Matrix::new(scale, 0.0, 0.0, scale, x0, y0),
                    Matrix::rotation(r0),
                ]));
                return Style::Pattern(pattern);
            }
            _ => return Style::Color(dice.color()),
        };
        let Ok(gradient) = gradient else {
            return Style::Color(dice.color());
        };
        for _ in 0..dice.below(6) {
            let any = dice.unit();
            gradient
                .add_color_stop(dice.pick(&[0.0, 0.5, 1.0, any, any]), dice.color())
                .unwrap();
        }
        Style::Gradient(gradient)
    }

    fn change_state(&mut self) {
        let style = self.style();
        let (ctx, dice) = (&mut self.ctx, &mut self.dice);
        match dice.below(20) {
            0..=2 => ctx.set_fill_style(style),
            3 => ctx.set_stroke_style(style),
            4 => ctx.set_global_alpha(dice.between(0.2, 1.5).min(1.0)),
            5 | 6 => ctx.set_global_composite_operation(dice.keyword()),
            7 => ctx.set_image_smoothing_enabled(dice.below(2) == 0),
            8 => ctx.set_image_smoothing_quality(dice.keyword()),
            9 => ctx.translate(dice.between(-15.0, 15.0), dice.between(-15.0, 15.0)),
            10 => ctx.scale(dice.between(-0.5, 2.0), dice.between(-0.5, 2.0)),
            11 => ctx.rotate(dice.between(-0.6, 0.6)),
            12 => ctx.set_line_width(dice.between(0.0, 12.0)),
            13 => {
                ctx.set_line_cap(dice.keyword());
                ctx.set_line_join(dice.keyword());
                ctx.set_line_dash(
                    &[(); 3].map(|()| dice.between(0.0, 12.0))[..dice.below(4) as usize],
                );
            }
            14 => {
                ctx.save();
                self.trace();
                self.ctx.clip();
            }
            15 => {
                ctx.set_shadow_color(dice.color());
                ctx.set_shadow_blur(dice.between(0.0, 5.0).min(40.0));
                ctx.set_shadow_offset_x(dice.between(-9.0, 9.0));
            }
            16 => ctx.set_filter(dice.pick(&[
                "none",
                "none",
                "blur(1px) sepia(1)",
                "drop-shadow(2px 3px red)",
            ])),
            17 => ctx.save(),
            _ => ctx.restore(),
        }
    }

    fn rarer_call(&mut self) {
        let (ctx, dice) = (&mut self.ctx, &mut self.dice);
        let (text, [a, b, c, d, e, f]) = (
            dice.pick(&["Hi", "fi Wo\u{301}\tא1", "中", ""]),
            dice.places(),
        );
        let [p, q, r, s] = [1.0, 0.0, 0.0, 1.0].map(|usual| dice.between(usual - 0.6, usual + 0.6));
        let mut path =
            Path2D::from_svg(&format!("M{a:e} 9a{b:e} {c:e} {d:e} 1 0 20 {e:e}t9 {f:e}z"));
        path.add_path(&path.clone(), Matrix::new(p, q, r, s, a, b));
        match dice.below(24) {
            0 | 1 => ctx.fill_text(text, a, b),
            2 => ctx.stroke_text(text, a, b),
            3 => ctx.fill_text_within(text, a, b, c),
            4 => ctx.stroke_text_within(text, a, b, c),
            5 => ctx.set_font(&format!(
                "{} {:e}px serif",
                dice.pick(&["bold", "small-caps"]),
                a * s * s
            )),
            6 => {
                ctx.set_letter_spacing(&format!("{q:e}em"));
                ctx.set_word_spacing(&format!("{a:e}px"));
                ctx.set_text_align(dice.keyword());
                ctx.set_text_baseline(dice.keyword());
                ctx.set_direction(dice.keyword());
                ctx.set_font_kerning(dice.keyword());
                ctx.set_font_stretch(dice.keyword());
                ctx.set_font_variant_caps(dice.keyword());
                assert!(ctx.measure_text(text).width.is_finite());
            }
            7 => ctx.transform(p, q, r, s, a / 4.0, b / 4.0),
            8 => ctx.set_transform(p, q, r, s, a / 4.0, b / 4.0),
            9 => ctx.reset_transform(),
            10 => {
                ctx.set_miter_limit(a);
                ctx.set_line_dash_offset(b);
                ctx.set_shadow_offset_y(c / 9.0);
            }
            11 => ctx.fill_path(&path, dice.keyword()),
            12 => ctx.stroke_path(&path),
            13 => {
                ctx.save();
                ctx.clip_path(&path, dice.keyword());
            }
            14 => {
                let hits = [
                    ctx.is_point_in_path(c, d, dice.keyword()),
                    ctx.is_point_in_path_of(&path, c, d, dice.keyword()),
                    ctx.is_point_in_stroke(c, d),
                    ctx.is_point_in_stroke_of(&path, c, d),
                ];
                assert!((c.is_finite() && d.is_finite()) || hits == [false; 4]);
            }
            15 | 16 => {
                ctx.move_to(e, f);
                ctx.arc(a, b, c, d, e, p < s);
                ctx.bezier_ellipse(f, e, d, c);
                ctx.stroke();
            }
            17 => {
                let data = dice.pick(&self.images).to_rgba_image();
                ctx.put_image_data_dirty(
                    &data,
                    a as i32,
                    b as i32,
                    (c as i32, d as i32, e as i32, f as i32),
                );
            }
            // Sizes past the limits are refused; those between would only be slow.
            18 | 19 => {
                let [width, height] = [c, d].map(|side| {
                    if (200.0..4e4).contains(&side.abs()) {
                        1.0
                    } else {
                        side
                    }
                });
                let read = ctx.get_image_data(a as i32, b as i32, width as i32, height as i32);
                assert!(read.is_err() || width.abs().max(height.abs()) < 200.0);
                if dice.below(4) == 0 && ctx.resize(width as u32, height as u32).is_ok() {
                    ctx.set_opaque(p < q + 0.7);
                }
            }
            20 => ctx.set_filter(&format!(
                "hue-rotate({a:e}deg) contrast({p:e}) drop-shadow({:e}px 1.5px)",
                b % 20.0
            )),
            21 if dice.below(4) == 0 => ctx.reset(),
            _ => {
                let image = dice.pick(&self.images);
                ctx.draw_image(&image, (a / 4.0, b / 4.0, c, d, e, f, c * p, d * s));
            }
        }
    }

    fn trace(&mut self) {
        self.ctx.begin_path();
        for _ in 0..=self.dice.below(5) {
            let (ctx, [a, b, c, d, e, f]) = (&mut self.ctx, self.dice.places());
            match self.dice.below(9) {
                0 | 1 => ctx.rect(a, b, c, d),
                2 => ctx.line_to(a, b),
                3 => ctx.bezier_curve_to(a, b, c, d, e, f),
                4 => ctx.quadratic_curve_to(a, b, c, d),
                5 => ctx.ellipse(a, b, c.abs(), d.abs(), e, f, e * f, e < f),
                6 => ctx.arc_to(a, b, c, d, e.abs()),
                7 => ctx.round_rect(a, b, c, d, &[e.abs(), f.abs()]),
                _ => ctx.close_path(),
            }
        }
    }

    fn draw(&mut self) {
        self.trace();
        let (ctx, dice) = (&mut self.ctx, &mut self.dice);
        let (image, [x, y, width, height, left, top]) = (dice.pick(&self.images), dice.places());
        match dice.below(14) {
            0 | 1 => ctx.fill_rect(x, y, width, height),
            2 => ctx.stroke_rect(x, y, width, height),
            3 => ctx.clear_rect(x, y, width / 2.0, height),
            4 | 5 => ctx.fill_with(dice.keyword::<FillRule>()),
            6 => ctx.stroke(),
            7 | 8 => ctx.draw_image(&image, (x, y)),
            9 | 10 => ctx.draw_image(&image, (x, y, width, height)),
            11 => ctx.draw_image(&image, (left / 4.0, top / 4.0, 20, 20, x, y, width, height)),
            12 => ctx.draw_image(&ctx.to_image(), (x / 4.0, y / 4.0)),
            _ => {
                if let Ok(data) = ctx.get_image_data(left as i32, top as i32, 19, 13) {
                    ctx.put_image_data(&data, x as i32, y as i32);
                }
            }
        }
    }
}
