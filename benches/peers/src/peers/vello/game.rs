//! Games on vello_cpu. It blends a scene only with itself, so it can neither clear part of a canvas
//! nor use another operator.

use std::rc::Rc;

use onionskin::call::GradientShape;
use onionskin::{LineCap, LineJoin};

use super::*;
use crate::games::play::Surface;
use crate::games::steps::{Clip, Draw, Form, Paint, bytes, numbers, stretch};

pub struct Canvas {
    pixmap: Arc<Pixmap>,
    scene: Option<Box<Scene>>,
}

struct Scene {
    ctx: RenderContext,
    resources: Resources,
    clip: Option<Rc<Clip>>,
    /// There is something to render, and whether it starts by clearing.
    waiting: Option<bool>,
}

fn rule(even_odd: bool) -> peniko::Fill {
    if even_odd {
        peniko::Fill::EvenOdd
    } else {
        peniko::Fill::NonZero
    }
}

impl Scene {
    fn unclip(&mut self) {
        let count = self.clip.take().map_or(0, |clip| 1 + clip.paths.len());
        (0..count).for_each(|_| self.ctx.pop_clip());
    }

    fn set_clip(&mut self, draw: &Draw) {
        if !draw.changes_clip(&mut self.clip.clone()) {
            return;
        }
        self.unclip();
        self.clip.clone_from(&draw.clip);
        let Some(clip) = &draw.clip else { return };
        self.ctx.set_transform(Affine::IDENTITY);
        self.ctx
            .push_clip_path(&kurbo::Shape::to_path(&rect(clip.rect), 0.1));
        for (segments, even_odd) in &clip.paths {
            self.ctx.set_fill_rule(rule(*even_odd));
            self.ctx.push_clip_path(&path(segments));
        }
    }

    fn set_paint(&mut self, paint: &Paint, draw: &Draw, source: Option<&Canvas>) -> Option<()> {
        let (ctx, alpha) = (&mut self.ctx, draw.alpha as f32);
        ctx.set_paint_transform(Affine::IDENTITY);
        match paint {
            Paint::Color(rgba) => ctx.set_paint(color(*rgba).multiply_alpha(alpha)),
            Paint::Gradient(data) => {
                let gradient = match data.shape {
                    GradientShape::Linear([x0, y0, x1, y1]) => {
                        Gradient::new_linear((x0, y0), (x1, y1))
                    }
                    GradientShape::Radial([x0, y0, r0, x1, y1, r1]) => {
                        Gradient::new_two_point_radial((x0, y0), r0 as f32, (x1, y1), r1 as f32)
                    }
                    GradientShape::Conic(_) => return None,
                };
                let stop = |&(at, rgba)| (at as f32, color(bytes(rgba)).multiply_alpha(alpha));
                ctx.set_paint(
                    gradient.with_stops(&data.stops.iter().map(stop).collect::<Vec<_>>()[..]),
                );
            }
            Paint::Pattern(_, placing, repeats) => {
                self.set_picture(source?, **placing, *repeats, draw)
            }
        }
        Some(())
    }

    fn set_picture(
        &mut self,
        source: &Canvas,
        placing: onionskin::Matrix,
        repeats: bool,
        draw: &Draw,
    ) {
        let extend = if repeats { Extend::Repeat } else { Extend::Pad };
        self.ctx.set_paint(
            image(source.pixmap.clone(), extend, draw.smooth).with_alpha(draw.alpha as f32),
        );
        self.ctx.set_paint_transform(Affine::new(numbers(placing)));
    }
}

impl Surface for Canvas {
    fn image(picture: &tiny_skia::Pixmap) -> Option<Self> {
        Some(Self {
            pixmap: upload(picture),
            scene: None,
        })
    }

    fn canvas(size: [u32; 2], avx2: bool) -> Option<Self> {
        let [width, height] = size.map(|side| side as u16);
        let ctx = RenderContext::new_with(
            width,
            height,
            RenderSettings {
                level: level(avx2)?,
                num_threads: 0,
            },
        );
        let scene = Scene {
            ctx,
            resources: Resources::new(),
            clip: None,
            waiting: None,
        };
        Some(Self {
            pixmap: Arc::new(Pixmap::new(width, height)),
            scene: Some(Box::new(scene)),
        })
    }

    fn draw(&mut self, draw: &Draw, source: Option<&Self>) -> Option<()> {
        let scene = self.scene.as_mut().filter(|_| draw.composite().is_none())?;
        scene.set_clip(draw);
        scene.ctx.set_transform(Affine::new(draw.matrix()));
        scene.waiting.get_or_insert(false);
        match &draw.form {
            Form::Clear(area) => {
                let all = rect([
                    0.0,
                    0.0,
                    self.pixmap.width().into(),
                    self.pixmap.height().into(),
                ]);
                (draw.transform.is_none() && draw.clip.is_none() && rect(*area).contains_rect(all))
                    .then(|| scene.ctx.reset())?;
                scene.waiting = Some(true);
            }
            Form::Rect(area, paint) => scene
                .set_paint(paint, draw, source)
                .map(|()| scene.ctx.fill_rect(&rect(*area)))?,
            Form::Image(_, cell, to) => {
                scene.set_picture(source?, stretch(cell.map(f64::from), *to), false, draw);
                scene.ctx.fill_rect(&rect(*to));
            }
            Form::Fill(segments, even_odd, paint) => {
                scene.set_paint(paint, draw, source)?;
                scene.ctx.set_fill_rule(rule(*even_odd));
                scene.ctx.fill_path(&path(segments));
            }
            Form::Stroke(segments, pen, paint) => {
                scene.set_paint(paint, draw, source)?;
                let cap = match pen.cap {
                    LineCap::Butt => kurbo::Cap::Butt,
                    LineCap::Round => kurbo::Cap::Round,
                    LineCap::Square => kurbo::Cap::Square,
                };
                let join = match pen.join {
                    LineJoin::Miter => kurbo::Join::Miter,
                    LineJoin::Round => kurbo::Join::Round,
                    LineJoin::Bevel => kurbo::Join::Bevel,
                };
                let stroke = kurbo::Stroke::new(pen.width)
                    .with_caps(cap)
                    .with_join(join)
                    .with_miter_limit(pen.miter_limit);
                scene
                    .ctx
                    .set_stroke(stroke.with_dashes(pen.dash_offset, &pen.dashes));
                scene.ctx.stroke_path(&path(segments));
            }
        }
        Some(())
    }

    fn flush(&mut self) {
        let Some(scene) = &mut self.scene else { return };
        let Some(clears) = scene.waiting.take() else {
            return;
        };
        scene.unclip();
        render(
            &mut scene.ctx,
            Arc::make_mut(&mut self.pixmap),
            &mut scene.resources,
            clears,
        );
        scene.ctx.reset();
    }

    fn pixels(&mut self) -> Vec<u8> {
        self.pixmap.data_as_u8_slice().to_vec()
    }
}
