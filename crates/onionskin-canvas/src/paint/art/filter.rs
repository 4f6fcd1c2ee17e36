//! The filters of SVG. `picture::svg` refuses the primitives that are not here.

use std::sync::{Arc, LazyLock};

use onionskin_raster::effect::{premultiply, unpremultiply};
use onionskin_raster::{Area, Bitmap, Blend, Clip, DrawList, Pixel};
use usvg::filtra_types::{
    self as svg, ColorInterpolation, ColorMatrix, CompositeOperator, Input, MorphologyOperator,
    Primitive, TransferFunction,
};

use super::{Layer, touched};
use crate::art::{Group, edges_of};
use crate::css::Curve;
use crate::css::filter::Filter;
use crate::matrix::edges;
use crate::number::to_byte;
use crate::paint::filter::{FARTHEST, apply_one};
use crate::paint::{Look, Painter, Scratch};
use crate::{Color, CompositeOperation, Matrix};

/// A filter of more pixels than this, and than four views, runs at a lower resolution.
const MOST_PIXELS: u64 = 1 << 23;
/// The largest radius of `feMorphology`, in pixels, as in Chromium.
const WIDEST: f64 = 256.0;

type Table = [u8; 256];

/// From sRGB to linear light, and back.
static CURVES: LazyLock<[Table; 2]> = LazyLock::new(|| {
    [Curve::decode, Curve::encode].map(|way| table(|level| way(Curve::SRGB, level)))
});

impl Painter<'_> {
    /// The items of `group` through its filters.
    pub(super) fn filtered(&self, scratch: &mut Scratch, group: &Group) -> Option<Layer> {
        let (transform, view) = (self.look.transform, self.area());
        // Filters run upright and at one scale. Any other transform comes after them.
        let is_plain =
            transform.is_upright() && (transform.a.abs() / transform.d.abs() - 1.0).abs() < 1e-3;
        let scale = transform.scale();
        let mut space = if is_plain {
            transform
        } else {
            Matrix::scaling(scale, scale)
        };
        let nodes = group.filters.iter().flat_map(|filter| filter.nodes());
        let reach: f64 = nodes.map(|node| reach(&node.primitive)).sum();
        let regions = group.filters.iter().map(|filter| edges_of(filter.region));
        let region = regions.reduce(crate::art::union)?;
        let seen = transform.inverse()?.bounds(edges(view));
        let area = loop {
            let margin = (reach * space.scale() + 2.0).min(FARTHEST.into()) as i32;
            let area = touched(space.bounds(seen))
                .grown(margin)
                .intersect(touched(space.bounds(region)));
            if area.width() as u64 * area.height() as u64 <= MOST_PIXELS.max(4 * view.len() as u64)
            {
                break area;
            }
            space = Matrix::scaling(0.5, 0.5) * space;
        };

        let mut list = DrawList::default();
        Painter::new(&mut list, Look::of_art(space), &Clip::new(area)).items(scratch, &group.items);
        let source = Layer {
            area,
            pixmap: scratch.engine.render(&list, area)?,
        };
        let mut bench = Bench {
            scratch,
            space,
            area,
        };
        let result = group
            .filters
            .iter()
            .try_fold(source, |source, filter| bench.run(filter, source))?;
        if space == transform {
            return Some(result);
        }
        let mut list = DrawList::default();
        place(
            scratch,
            &mut list,
            result,
            Look::of_art(transform * space.inverse()?),
            view,
        );
        Layer::of(scratch, &list, 0, view)
    }
}

/// How far a primitive moves a pixel, in user units.
fn reach(primitive: &Primitive<()>) -> f64 {
    f64::from(match primitive {
        Primitive::GaussianBlur(blur) => 3.0 * blur.std_dev_x,
        Primitive::DropShadow(shadow) => {
            3.0 * shadow.std_dev_x + shadow.dx.abs().max(shadow.dy.abs())
        }
        Primitive::Offset(offset) => offset.dx.abs().max(offset.dy.abs()),
        Primitive::Morphology(morphology) => morphology.radius_x.max(morphology.radius_y),
        _ => 0.0,
    })
    .max(0.0)
}

/// Adds the draw of `layer` with `look`, within `area`.
fn place(scratch: &mut Scratch, list: &mut DrawList, layer: Layer, look: Look, area: Area) {
    let [left, top, right, bottom] = edges(layer.area);
    let (width, height) = (right - left, bottom - top);
    let numbers = [0.0, 0.0, width, height, left, top, width, height];
    let bitmap = Arc::new(Bitmap::new(layer.pixmap));
    Painter::new(list, look, &Clip::new(area)).image(scratch, &bitmap, numbers, None);
}

/// Where filters run. Every picture spans `area`.
struct Bench<'a> {
    scratch: &'a mut Scratch,
    /// From user space to its pixels.
    space: Matrix,
    area: Area,
}

impl Bench<'_> {
    fn run(&mut self, filter: &svg::Filter<()>, source: Layer) -> Option<Layer> {
        let (space, area) = (self.space, self.area);
        let pixels_of = |rect| touched(space.bounds(edges_of(rect))).intersect(area);
        // Each with whether it is in linear light.
        let mut results: Vec<(Layer, bool)> = Vec::new();
        for (node, subregion) in filter.nodes().iter().zip(filter.subregions()) {
            let has = |input: &Input| match *input {
                Input::Result(index) => (&results[index].0, results[index].1),
                _ => (&source, false),
            };
            let linear = match node.primitive {
                Primitive::Flood(_) => false,
                Primitive::Offset(_) => has(node.inputs.first()?).1,
                _ => node.color_interpolation == ColorInterpolation::LinearRgb,
            };
            let inputs = node.inputs.iter().map(|input| {
                let (layer, is_linear) = has(input);
                let mut layer = Layer {
                    area,
                    pixmap: layer.pixmap.clone(),
                };
                if *input == Input::SourceAlpha {
                    pixels(&mut layer)
                        .iter_mut()
                        .for_each(|pixel| *pixel = [0, 0, 0, pixel[3]]);
                } else if is_linear != linear {
                    convert(&mut layer, linear);
                }
                layer
            });
            let mut result = self.apply(&node.primitive, inputs.collect(), linear)?;
            crop(
                &mut result,
                pixels_of(subregion).intersect(pixels_of(filter.region)),
            );
            results.push((result, linear));
        }
        let (mut last, linear) = results.pop()?;
        if linear {
            convert(&mut last, false);
        }
        Some(last)
    }

    fn apply(
        &mut self,
        primitive: &Primitive<()>,
        mut inputs: Vec<Layer>,
        linear: bool,
    ) -> Option<Layer> {
        let Matrix {
            a: across, d: down, ..
        } = self.space;
        let length = |units: f32| (f64::from(units) * across.abs()).max(0.0);
        let css = match primitive {
            Primitive::GaussianBlur(blur) => Filter::Blur(length(blur.std_dev_x)),
            Primitive::DropShadow(shadow) => Filter::DropShadow {
                dx: f64::from(shadow.dx) * across,
                dy: f64::from(shadow.dy) * down,
                blur: length(shadow.std_dev_x),
                color: Color::from_components(components(
                    shadow.color.with_opacity(shadow.opacity),
                    linear,
                )),
            },
            Primitive::ColorMatrix(ColorMatrix::Saturate(amount)) => {
                Filter::Saturate((*amount).into())
            }
            Primitive::ColorMatrix(ColorMatrix::HueRotate(degrees)) => {
                Filter::HueRotate(f64::from(*degrees).to_radians())
            }
            Primitive::Merge(_) => return self.stack(inputs, Blend::SourceOver, Matrix::IDENTITY),
            Primitive::Offset(offset) => {
                let moved =
                    Matrix::translation(f64::from(offset.dx) * across, f64::from(offset.dy) * down);
                return self.stack(inputs, Blend::SourceOver, moved);
            }
            Primitive::Blend(blend) => {
                let operation = blend.mode.keyword().parse::<CompositeOperation>();
                inputs.reverse();
                return self.stack(
                    inputs,
                    operation.unwrap_or_default().blend(),
                    Matrix::IDENTITY,
                );
            }
            Primitive::Composite(composite) => return self.composite(composite.operator, inputs),
            Primitive::Flood(flood) => {
                let mut layer = self.stack(Vec::new(), Blend::SourceOver, Matrix::IDENTITY)?;
                let color = components(flood.color.with_opacity(flood.opacity), false);
                pixels(&mut layer).fill(crate::paint::premultiplied(color, 1.0));
                return Some(layer);
            }
            _ => {
                let mut layer = inputs.pop()?;
                in_place(&mut layer, primitive, length);
                return Some(layer);
            }
        };
        apply_one(self.scratch, inputs.pop()?, &css)
    }

    /// `layers` under `transform`, bottom first, with those after the first under `blend`.
    fn stack(&mut self, layers: Vec<Layer>, blend: Blend, transform: Matrix) -> Option<Layer> {
        let (mut list, mut look, area) = (DrawList::default(), Look::of_art(transform), self.area);
        for layer in layers {
            place(self.scratch, &mut list, layer, look, area);
            look.blend = blend;
        }
        Some(Layer {
            area,
            pixmap: self.scratch.engine.render(&list, area)?,
        })
    }

    fn composite(&mut self, operator: CompositeOperator, inputs: Vec<Layer>) -> Option<Layer> {
        let [mut top, mut bottom] = <[Layer; 2]>::try_from(inputs).ok()?;
        let blend = match operator {
            CompositeOperator::Over => Blend::SourceOver,
            CompositeOperator::In => Blend::SourceIn,
            CompositeOperator::Out => Blend::SourceOut,
            CompositeOperator::Atop => Blend::SourceAtop,
            CompositeOperator::Xor => Blend::Xor,
            CompositeOperator::Lighter => Blend::Lighter,
            CompositeOperator::Arithmetic { k1, k2, k3, k4 } => {
                for (pixel, below) in pixels(&mut top).iter_mut().zip(pixels(&mut bottom)) {
                    let sum: Pixel = std::array::from_fn(|channel| {
                        let [a, b] = [pixel[channel], below[channel]].map(f32::from);
                        (k1 * a * b / 255.0 + k2 * a + k3 * b + k4 * 255.0 + 0.5) as u8
                    });
                    *pixel = sum.map(|channel| channel.min(sum[3]));
                }
                return Some(top);
            }
        };
        self.stack(vec![bottom, top], blend, Matrix::IDENTITY)
    }
}

/// Applies a primitive that has one input and needs no painter.
fn in_place(layer: &mut Layer, primitive: &Primitive<()>, length: impl Fn(f32) -> f64) {
    match primitive {
        Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)) => straight(layer, |pixel| {
            let [red, green, blue, alpha] = pixel.map(f32::from);
            std::array::from_fn(|channel| {
                let row = &matrix[5 * channel..][..5];
                (row[0] * red
                    + row[1] * green
                    + row[2] * blue
                    + row[3] * alpha
                    + row[4] * 255.0
                    + 0.5) as u8
            })
        }),
        Primitive::ColorMatrix(ColorMatrix::LuminanceToAlpha) => {
            straight(layer, |pixel| [0, 0, 0, super::luminance(pixel)]);
        }
        Primitive::ComponentTransfer(each) => {
            let tables = [&each.red, &each.green, &each.blue, &each.alpha]
                .map(|function| table(|level| transfer(function, level)));
            straight(layer, |pixel| {
                std::array::from_fn(|channel| tables[channel][usize::from(pixel[channel])])
            });
        }
        Primitive::Morphology(morphology) => {
            let (width, height) = (layer.area.width(), layer.area.height());
            let pick = match morphology.operator {
                MorphologyOperator::Erode => u8::min,
                MorphologyOperator::Dilate => u8::max,
            };
            let [across, down] = [morphology.radius_x, morphology.radius_y]
                .map(|radius| length(radius).round().min(WIDEST) as usize);
            for row in pixels(layer).chunks_mut(width) {
                widen(row.as_flattened_mut(), 4, across.min(width), pick);
            }
            widen(layer.pixmap.data_mut(), 4 * width, down.min(height), pick);
        }
        _ => {}
    }
}

/// Makes each byte the `pick` of those up to `radius` times `step` from it. Outside, all are 0.
fn widen(bytes: &mut [u8], step: usize, radius: usize, pick: fn(u8, u8) -> u8) {
    let mut reached = 0;
    while reached < radius {
        // Three windows of what is reached so far make one that is up to three times as wide.
        let more = (radius - reached).min(reached + 1);
        let (before, gap) = (bytes.to_vec(), more * step);
        for (index, byte) in bytes.iter_mut().enumerate() {
            let near = [index.wrapping_sub(gap), index + gap]
                .map(|at| before.get(at).copied().unwrap_or(0));
            *byte = near.into_iter().fold(*byte, pick);
        }
        reached += more;
    }
}

fn transfer(function: &TransferFunction, level: f64) -> f64 {
    let value = |values: &[f32], at: f64| f64::from(values[(at as usize).min(values.len() - 1)]);
    match function {
        TransferFunction::Table(values) if !values.is_empty() => {
            let at = level * (values.len() - 1) as f64;
            value(values, at) + (value(values, at + 1.0) - value(values, at)) * at.fract()
        }
        TransferFunction::Discrete(values) if !values.is_empty() => {
            value(values, level * values.len() as f64)
        }
        &TransferFunction::Linear { slope, intercept } => {
            level * f64::from(slope) + f64::from(intercept)
        }
        &TransferFunction::Gamma {
            amplitude,
            exponent,
            offset,
        } => f64::from(amplitude) * libm::pow(level, exponent.into()) + f64::from(offset),
        _ => level,
    }
}

fn table(function: impl Fn(f64) -> f64) -> Table {
    std::array::from_fn(|byte| to_byte(function(byte as f64 / 255.0)))
}

fn components(svg::Color { r, g, b, a }: svg::Color, linear: bool) -> [f32; 4] {
    let [r, g, b] = [r, g, b].map(|level| match linear {
        true => f32::from(CURVES[0][usize::from(to_byte(level.into()))]) / 255.0,
        false => level,
    });
    [r, g, b, a]
}

fn pixels(layer: &mut Layer) -> &mut [Pixel] {
    layer.pixmap.data_mut().as_chunks_mut().0
}

/// Changes each pixel as it is with straight alpha.
fn straight(layer: &mut Layer, change: impl Fn(Pixel) -> Pixel) {
    let mut plain = vec![[0; 4]; layer.area.len()];
    unpremultiply(pixels(layer), &mut plain);
    plain.iter_mut().for_each(|pixel| *pixel = change(*pixel));
    premultiply(&plain, pixels(layer));
}

fn convert(layer: &mut Layer, to_linear: bool) {
    let curve = &CURVES[usize::from(!to_linear)];
    straight(layer, |[red, green, blue, alpha]| {
        let [red, green, blue] = [red, green, blue].map(|level| curve[usize::from(level)]);
        [red, green, blue, alpha]
    });
}

/// Clears what is outside `kept`.
fn crop(layer: &mut Layer, kept: Area) {
    let area = layer.area;
    for (y, row) in (area.top..).zip(pixels(layer).chunks_mut(area.width())) {
        if kept.is_empty() || !(kept.top..kept.bottom).contains(&y) {
            row.fill([0; 4]);
        } else {
            row[..(kept.left - area.left) as usize].fill([0; 4]);
            row[(kept.right - area.left) as usize..].fill([0; 4]);
        }
    }
}
