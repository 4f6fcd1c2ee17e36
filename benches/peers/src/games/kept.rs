//! The kept calls of a scene or a page, and onionskin playing them.

use std::collections::{HashMap, HashSet};
use std::hint::black_box;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use onionskin::Image;
use onionskin::call::{Call, Method, Operand, Player, Role};
use onionskin_canvas::internal::{ContextInternals, ImageInternals};

use super::play::Contender;

pub struct Kept {
    /// The calls of each frame, and the canvas that shows it. The first has those of loading too.
    pub frames: Vec<(Vec<Call>, u32)>,
    /// Shadows or filters were taken out, as no peer has them.
    pub without_effects: bool,
}

impl Kept {
    pub fn in_golden(folder: &Path) -> Result<Self> {
        let shown = |(calls, shows)| match shows {
            Operand::Canvas(canvas) => Ok((calls, canvas)),
            _ => Err(anyhow!("a frame is a picture, and not made of calls")),
        };
        let frames = onionskin_golden::internal::calls(folder)?
            .into_iter()
            .map(shown);
        let frames = frames.collect::<Result<_>>()?;
        let mut kept = Self {
            frames,
            without_effects: false,
        };
        kept.renumber();
        kept.leave_out_effects();
        kept.leave_out_captures();
        Ok(kept)
    }

    fn calls(&self) -> impl Iterator<Item = &Call> {
        self.frames.iter().flat_map(|(calls, _)| calls)
    }

    pub fn draws_a_frame(&self) -> usize {
        self.calls()
            .filter(|call| call.method.role() == Role::Draw)
            .count()
            .div_ceil(self.frames.len())
    }

    /// A golden gives a number out again once it is free. Here each canvas has its own.
    fn renumber(&mut self) {
        let (mut numbers, mut count) = (HashMap::new(), 0);
        for (calls, shown) in &mut self.frames {
            for call in calls {
                if let Operand::Canvas(number) = source_in(&mut call.operand) {
                    *number = numbers[number];
                }
                if let Method::NewCanvas | Method::Snapshot = call.method {
                    numbers.insert(call.canvas, count);
                    count += 1;
                }
                call.canvas = numbers[&call.canvas];
            }
            *shown = numbers[shown];
        }
    }

    /// Puts copies in place of the images, so that nothing learned of them in one round helps the next.
    pub fn renew_images(&mut self) {
        // The old ones are held to the end, so that no copy takes the address of one.
        let mut copies = HashMap::new();
        for call in self.frames.iter_mut().flat_map(|(calls, _)| calls) {
            if let Operand::Image(image) = source_in(&mut call.operand) {
                let key = (image.pixmap().data().as_ptr(), image.averages_reductions());
                let entry = copies
                    .entry(key)
                    .or_insert_with(|| (copy_of(image), image.clone()));
                *image = entry.0.clone();
            }
        }
    }

    fn leave_out_effects(&mut self) {
        let is_effect = |call: &Call| match (call.method, &call.operand) {
            (Method::SetShadowColor, Operand::Color(color)) => color.components()[3] > 0.0,
            (Method::SetFilter, Operand::Text(text)) => &**text != "none",
            _ => false,
        };
        let any = self.calls().any(is_effect);
        self.without_effects = any;
        self.frames
            .iter_mut()
            .for_each(|(calls, _)| calls.retain(|call| !is_effect(call)));
    }

    /// A snapshot that nothing draws was taken to capture a frame. Its canvas shows that frame.
    fn leave_out_captures(&mut self) {
        let sources = self.calls().filter(|call| call.method != Method::Snapshot);
        let drawn: HashSet<_> = sources
            .filter_map(|call| canvas_in(&call.operand))
            .collect();
        let captures: HashMap<_, _> = self
            .calls()
            .filter(|call| call.method == Method::Snapshot && !drawn.contains(&call.canvas))
            .filter_map(|call| Some((call.canvas, canvas_in(&call.operand)?)))
            .collect();
        for (calls, shown) in &mut self.frames {
            calls.retain(|call| !captures.contains_key(&call.canvas));
            *shown = *captures.get(shown).unwrap_or(shown);
        }
    }
}

fn canvas_in(operand: &Operand) -> Option<u32> {
    match operand {
        Operand::Canvas(number) => Some(*number),
        Operand::Pattern(pattern) => canvas_in(&pattern.source),
        _ => None,
    }
}

fn source_in(operand: &mut Operand) -> &mut Operand {
    match operand {
        Operand::Pattern(pattern) => &mut Arc::make_mut(pattern).source,
        _ => operand,
    }
}

fn copy_of(image: &Image) -> Image {
    let copy = Image::from_pixmap(image.pixmap().clone()).expect("an image's own size");
    match image.averages_reductions() {
        true => copy.with_averaged_reductions(),
        false => copy,
    }
}

/// onionskin, through the public `Context`.
pub struct Ours<'a> {
    frames: &'a [(Vec<Call>, u32)],
    player: Player,
    remembering: bool,
}

impl<'a> Ours<'a> {
    pub fn new(kept: &'a Kept, remembering: bool) -> Self {
        Self {
            frames: &kept.frames,
            player: Player::default(),
            remembering,
        }
    }

    #[inline]
    pub fn try_play(&mut self, frame: usize) -> Result<()> {
        for call in &self.frames[frame].0 {
            self.player.play(call)?;
            if !self.remembering && call.method == Method::NewCanvas {
                self.player
                    .canvas(call.canvas)
                    .into_iter()
                    .for_each(|ctx| ctx.set_remembering(false));
            }
        }
        black_box(self.image(frame)?.pixmap());
        Ok(())
    }

    pub fn image(&self, frame: usize) -> Result<&Image> {
        self.player
            .picture(self.frames[frame].1)
            .context("a frame has no picture")
    }
}

impl Contender for Ours<'_> {
    fn play(&mut self, frame: usize) -> Option<()> {
        self.try_play(frame).ok()
    }

    fn picture(&mut self, frame: usize) -> Vec<u8> {
        self.image(frame)
            .map_or(Vec::new(), |image| image.pixmap().data().to_vec())
    }
}
