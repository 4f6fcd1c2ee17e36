//! Programs of many frames that differ slightly, as a game's do. A cell that is wrongly left alone
//! would make a golden test pass, so these hold remembering to painting everything afresh.

use onionskin::Random;
use onionskin_raster::{Level, Remembering};
use tiny_skia::Pixmap;

use super::engine::{SETTINGS, Settings};
use super::programs::{Numbers, Program};
use super::{assert_same, below};
use crate::call::{Call, Method, Operand, Player, Recorder, Role};
use crate::{Changes, Color, Image};

/// A sprite and a layer, each of which later ones draw, and the screen.
const SIZES: [[f64; 2]; 3] = [[24.0, 20.0], [130.0, 100.0], [150.0, 110.0]];
const SCREEN: u32 = 2;

/// What a frame does besides drawing over a cover.
#[derive(Clone, Copy, PartialEq)]
enum Habits {
    Tidy,
    /// It reads and writes pixels, draws a canvas on itself, resizes, and may never cover.
    Unruly,
}

struct Script {
    random: Random,
    habits: Habits,
    calls: Vec<Call>,
    /// Calls to take other operands from.
    pool: Vec<Call>,
    snapshots: u32,
}

impl Script {
    fn new(seed: u64, habits: Habits) -> Self {
        let (calls, pool) = Default::default();
        let mut script = Self {
            random: Random::new(seed),
            habits,
            calls,
            pool,
            snapshots: SCREEN,
        };
        script.pool = (0..3).flat_map(|_| script.random_calls(60)).collect();
        // The sprite is redrawn between its uses.
        for canvas in [0, 1, SCREEN, 0, SCREEN] {
            let again = script.calls.iter().any(|call| call.canvas == SCREEN);
            if !(again && canvas == SCREEN) {
                script.cover(canvas);
            }
            script.draw_canvases(canvas);
            for _ in 0..=canvas {
                script.add_run(canvas);
            }
        }
        script
    }

    fn below(&mut self, count: usize) -> usize {
        below(&mut self.random, count as u32) as usize
    }

    fn add(&mut self, canvas: u32, method: Method, numbers: &[f64], operand: Operand) {
        self.calls.push(Call::new(canvas, method, numbers, operand));
    }

    fn random_calls(&mut self, count: usize) -> Vec<Call> {
        let (recorder, seed) = (Recorder::new(), self.below(1 << 30) as u64);
        recorder.during(|| Program::new(seed, Numbers::Ordinary).only_calls(count));
        recorder.take()
    }

    fn cover(&mut self, canvas: u32) {
        let [width, height] = SIZES[canvas as usize];
        let kinds = if self.habits == Habits::Unruly { 7 } else { 5 };
        match self.below(kinds) {
            0 => self.add(canvas, Method::Reset, &[], Operand::None),
            1 => self.add(
                canvas,
                Method::ClearRect,
                &[0.0, 0.0, width, height],
                Operand::None,
            ),
            2 => self.add(canvas, Method::Resize, &[width, height], Operand::None),
            3 => self.add(
                canvas,
                Method::FillRect,
                &[0.0, 0.0, width, height],
                Operand::None,
            ),
            4 | 5 => {
                self.add(canvas, Method::Save, &[], Operand::None);
                self.add(
                    canvas,
                    Method::SetFillStyle,
                    &[],
                    Operand::Color(Color::rgb(9, 99, 50)),
                );
                for tile in 0..20 {
                    let [x, y] = [tile % 5, tile / 5].map(|place| f64::from(place * 35 - 9));
                    self.add(canvas, Method::FillRect, &[x, y, 35.0, 35.0], Operand::None);
                }
                self.add(canvas, Method::Restore, &[], Operand::None);
            }
            _ => {}
        }
    }

    /// Draws the earlier canvases, as they are or scaled.
    fn draw_canvases(&mut self, canvas: u32) {
        for source in (0..canvas).rev() {
            let [width, height] = SIZES[source as usize];
            let [x, y] = [(); 2].map(|()| self.below(30) as f64 - 9.0);
            let scale = [1.0, 1.0, 0.7, 1.6][self.below(4)];
            let numbers = [0.0, 0.0, width, height, x, y, width * scale, height * scale];
            self.add(canvas, Method::DrawImage, &numbers, Operand::Canvas(source));
        }
    }

    /// A few random calls, which leave the state as they found it.
    fn add_run(&mut self, canvas: u32) {
        self.add(canvas, Method::Save, &[], Operand::None);
        let mut depth = 1;
        for mut call in self.random_calls(9) {
            let unruly = matches!(
                call.method,
                Method::GetImageData
                    | Method::PutImageData
                    | Method::Resize
                    | Method::Reset
                    | Method::SetOpaque
            );
            match call.method {
                Method::NewCanvas | Method::Snapshot | Method::Release => continue,
                _ if unruly && self.habits == Habits::Tidy => continue,
                Method::Restore if depth == 1 => continue,
                Method::Restore => depth -= 1,
                Method::Save => depth += 1,
                Method::DrawImage if matches!(call.operand, Operand::Canvas(_)) => {
                    if self.habits == Habits::Tidy {
                        continue;
                    }
                    self.snapshots += 1;
                    self.add(
                        self.snapshots,
                        Method::Snapshot,
                        &[],
                        Operand::Canvas(canvas),
                    );
                    call.operand = Operand::Canvas(self.snapshots);
                }
                Method::DrawImage if canvas > 0 && self.below(2) == 0 => {
                    call.operand = Operand::Canvas(self.below(canvas as usize) as u32);
                }
                _ => {}
            }
            call.canvas = canvas;
            self.calls.push(call);
        }
        (0..depth).for_each(|_| self.add(canvas, Method::Restore, &[], Operand::None));
    }

    /// The call at `index` with each number nudged in turn, and with another operand.
    fn variants(&mut self, index: usize) -> Vec<Call> {
        let call = self.calls[index].clone();
        let mut variants = Vec::new();
        for (place, name) in call.method.parameters().iter().enumerate() {
            let mut numbers = call.numbers().to_vec();
            numbers[place] = match *name {
                "even_odd" | "anticlockwise" | "enabled" | "opaque" => 1.0 - numbers[place],
                "alpha" => numbers[place] / 2.0,
                _ => numbers[place] + [0.25, 1.0, 3.0][self.below(3)],
            };
            variants.push(Call::new(
                call.canvas,
                call.method,
                &numbers,
                call.operand.clone(),
            ));
        }
        let usable = |other: &&Call| {
            other.method == call.method
                && !matches!(other.operand, Operand::None | Operand::Canvas(_))
        };
        let others: Vec<_> = self.pool.iter().filter(usable).cloned().collect();
        if !others.is_empty() {
            let operand = others[self.below(others.len())].operand.clone();
            variants.push(Call::new(call.canvas, call.method, call.numbers(), operand));
        }
        variants
    }

    /// Changes, drops, repeats or moves a call, or does nothing.
    fn mutate(&mut self) {
        let index = self.below(self.calls.len() - 1);
        let movable = |call: &Call| !matches!(call.method.role(), Role::Canvas | Role::Stack);
        let draws: Vec<_> = (0..self.calls.len())
            .filter(|&at| self.calls[at].method.role() == Role::Draw)
            .collect();
        let drawn = draws[self.below(draws.len())];
        match self.below(6) {
            0 => {}
            1 if draws.len() > 4 => drop(self.calls.remove(drawn)),
            2 => self.calls.insert(drawn, self.calls[drawn].clone()),
            3 if self.calls[index..index + 2].iter().all(movable) => {
                self.calls.swap(index, index + 1)
            }
            _ => {
                let index = [index, drawn][self.below(2)];
                let mut variants = self.variants(index);
                if !variants.is_empty() {
                    self.calls[index] = variants.swap_remove(self.below(variants.len()));
                }
            }
        }
    }
}

/// Plays frames on canvases that last, and checks what `Changes` says of each.
struct Screen {
    settings: Settings,
    player: Player,
    changes: Changes,
    last: Option<Pixmap>,
    /// A frame that someone else still holds.
    held: Option<Image>,
    unchanged: usize,
}

impl Screen {
    fn new(settings: Settings) -> Self {
        SETTINGS.set(settings);
        let mut player = Player::default();
        for (canvas, size) in (0..).zip(SIZES) {
            player
                .play(&Call::new(canvas, Method::NewCanvas, &size, Operand::None))
                .unwrap();
        }
        Self {
            settings,
            player,
            changes: Changes::default(),
            last: None,
            held: None,
            unchanged: 0,
        }
    }

    fn play(&mut self, calls: &[Call]) {
        SETTINGS.set(self.settings);
        // A call that a change has spoilt is refused alike by every player.
        calls.iter().for_each(|call| drop(self.player.play(call)));
    }

    fn show(&mut self, calls: &[Call], hold: bool) -> &Pixmap {
        self.play(calls);
        let image = self.player.canvas(SCREEN).unwrap().to_image();
        let changed: Vec<_> = self.changes.since_last(&image).collect();
        let pixels = image.pixmap().pixels();
        for (index, before) in (0..)
            .zip(self.last.iter().flat_map(Pixmap::pixels))
            .take(pixels.len())
        {
            let [x, y] = [index % image.width(), index / image.width()].map(|at| at as i32);
            if pixels[index as usize] != *before {
                assert!(
                    changed.iter().any(|area| area.contains(x, y)),
                    "{x}, {y} changed unannounced"
                );
            }
        }
        self.unchanged += pixels.len() - changed.iter().map(|area| area.len()).sum::<usize>();
        if let Some((held, last)) = self.held.as_ref().zip(self.last.as_ref()) {
            assert_same(last, held.pixmap(), "a frame that was held");
        }
        self.held = hold.then(|| image.clone());
        self.last.insert(image.pixmap().clone())
    }
}

fn remembering(seed: u64) -> Screen {
    let levels = Level::available();
    let when = [
        Remembering::Always,
        Remembering::Always,
        Remembering::WhenItPays,
    ][seed as usize % 3];
    Screen::new(Settings::fast(
        levels[seed as usize % levels.len()],
        [1, 1, 1, 1, 3][seed as usize % 5],
        when,
    ))
}

#[test]
fn frames_that_differ_slightly_match_the_plain_executor() {
    let (mut unchanged, mut shown) = (0, 0);
    for seed in 0..70 {
        let mut script = Script::new(seed, [Habits::Tidy, Habits::Unruly][seed as usize % 2]);
        let mut screens = [Screen::new(Settings::plain()), remembering(seed)];
        for frame in 0..12 {
            script.mutate();
            if script.below(8) == 0 {
                screens
                    .iter_mut()
                    .for_each(|screen| screen.play(&script.calls));
                continue;
            }
            let hold = script.below(3) == 0;
            let [expected, actual] = screens
                .each_mut()
                .map(|screen| screen.show(&script.calls, hold));
            assert_same(expected, actual, &format!("seed {seed}, frame {frame}"));
            shown += actual.pixels().len();
        }
        unchanged += screens[1].unchanged;
    }
    assert!(
        unchanged > shown / 4,
        "only {unchanged} of {shown} pixels were left alone"
    );
}

#[test]
fn a_change_to_any_one_argument_is_painted() {
    for seed in 0..40 {
        let mut script = Script::new(seed, Habits::Tidy);
        let settings = |when| Settings::fast(Level::default(), 1, when);
        let mut screens =
            [Remembering::Never, Remembering::Always].map(|when| Screen::new(settings(when)));
        for index in 0..script.calls.len() {
            for variant in script.variants(index) {
                // Each frame keeps the changes before it, and so differs from the last by one.
                let was = std::mem::replace(&mut script.calls[index], variant);
                let [expected, actual] = screens.each_mut().map(|screen| {
                    screen.play(&script.calls);
                    screen.player.canvas(SCREEN).unwrap().pixmap()
                });
                assert_same(
                    expected,
                    actual,
                    &format!("seed {seed}, {was} to {}", script.calls[index]),
                );
            }
        }
    }
}

#[test]
fn a_frame_with_more_draws_than_a_list_holds_is_painted_whole() {
    let mut script = Script::new(5, Habits::Tidy);
    let first = script.calls.len();
    script.add(SCREEN, Method::SetGlobalAlpha, &[0.1], Operand::None);
    for dot in 0..70_000 {
        let place = [f64::from(dot % 97), f64::from(dot % 61), 1.0, 1.0];
        script.add(SCREEN, Method::FillRect, &place, Operand::None);
    }
    script.add(SCREEN, Method::SetGlobalAlpha, &[1.0], Operand::None);
    let mut screens = [Screen::new(Settings::plain()), remembering(0)];
    for moved in [1, 1, 69_000, 3] {
        script.calls[first + moved] = Call::new(
            SCREEN,
            Method::FillRect,
            &[120.0, moved as f64 % 90.0, 9.0, 9.0],
            Operand::None,
        );
        let [expected, actual] = screens
            .each_mut()
            .map(|screen| screen.show(&script.calls, false));
        assert_same(expected, actual, &format!("draw {moved}"));
    }
}
