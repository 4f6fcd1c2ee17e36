//! From `usvg`'s tree to art.

use std::sync::Arc;

use onionskin_raster::{Bitmap, Blend, Rule};
use rustc_hash::FxHashMap;
use usvg::filtra_types::{Filter, Primitive};
use usvg::tiny_skia_path::{PathSegment, Point, Transform};
use usvg::{ImageKind, ImageRendering, Node, Paint};

use super::Lacks;
use crate::art::{Brush, ColorLine, Group, Item, Mark, Mask, Rect, Spread, rect_path};
use crate::call::GradientShape;
use crate::limits::{MAX_AREA, MAX_FILTERS, MAX_SVG_DEPTH, MAX_SVG_LAYERS, MAX_SVG_PIECES};
use crate::path::{LineStyle, Path};
use crate::style::Ink;
use crate::{CompositeOperation, Error, Image, LineCap, LineJoin, Matrix};

pub(super) fn convert(tree: &usvg::Tree, lacks: &Lacks) -> Result<Group, Error> {
    let mut converter = Converter {
        lacks,
        pieces: 0,
        layers: 0,
        depth: 0,
        pictures: FxHashMap::default(),
        pixels: 0,
    };
    converter.group(tree.root())
}

pub(super) fn too_intricate() -> Error {
    let cause = format!(
        "it is nested more than {MAX_SVG_DEPTH} deep, or comes to more than {MAX_SVG_PIECES} shapes and segments or {MAX_SVG_LAYERS} layers of masks, patterns and filters"
    );
    Error::Image(cause.into())
}

struct Converter<'a> {
    lacks: &'a Lacks,
    /// What is referred to counts each time, since it is painted each time.
    pieces: usize,
    layers: usize,
    depth: u32,
    /// By their files.
    pictures: FxHashMap<Arc<Vec<u8>>, Arc<Bitmap>>,
    pixels: u64,
}

impl Converter<'_> {
    /// Does `work` one level deeper, having counted `pieces` more.
    fn within_limits<T>(
        &mut self,
        pieces: usize,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        (self.pieces, self.depth) = (self.pieces + pieces, self.depth + 1);
        if self.pieces > MAX_SVG_PIECES
            || self.layers > MAX_SVG_LAYERS
            || self.depth > MAX_SVG_DEPTH
        {
            return Err(too_intricate());
        }
        let result = work(self);
        self.depth -= 1;
        result
    }

    fn group(&mut self, from: &usvg::Group) -> Result<Group, Error> {
        self.within_limits(1 + from.children().len(), |this| {
            let mut group = Group::new(matrix(from.transform()), Vec::new());
            for child in from.children() {
                this.node(child, &mut group.items)?;
            }
            group.opacity = from.opacity().get().into();
            group.isolated = from.isolate();
            group.blend = match from.blend_mode() {
                usvg::BlendMode::PlusLighter => Blend::Lighter,
                mode => mode
                    .to_string()
                    .parse::<CompositeOperation>()
                    .unwrap_or_default()
                    .blend(),
            };
            group.filters = from
                .filters()
                .iter()
                .filter_map(|filter| this.filter(filter))
                .collect();
            if let Some(clip) = from.clip_path() {
                this.clip(clip, &mut group)?;
            }
            for mask in std::iter::successors(from.mask(), |mask| mask.mask()) {
                let luminance = mask.kind() == usvg::MaskType::Luminance;
                if luminance && mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
                    this.lacks.add("a mask with color-interpolation: linearRGB");
                }
                let (mut art, rect) = (this.group(mask.root())?, mask.rect());
                let rect = [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
                art = Group::new(Matrix::IDENTITY, vec![Item::Group(art.into())]);
                art.clip = Some((rect_path(rect, Matrix::IDENTITY), Rule::NonZero));
                group.masks.push(Mask { art, luminance });
            }
            this.layers += group.masks.len();
            Ok(group)
        })
    }

    fn node(&mut self, node: &Node, items: &mut Vec<Item>) -> Result<(), Error> {
        match node {
            Node::Group(group) => items.push(Item::Group(self.group(group)?.into())),
            Node::Text(text) => items.push(Item::Group(self.group(text.flattened())?.into())),
            Node::Path(path) if path.is_visible() => {
                items.extend(self.within_limits(path.data().len(), |this| this.marks(path))?);
            }
            Node::Image(image) if image.is_visible() => items.extend(self.image(image)?),
            _ => {}
        }
        Ok(())
    }

    fn marks(&mut self, from: &usvg::Path) -> Result<Vec<Item>, Error> {
        let path = Arc::new(path_of(from.data()));
        let fill = from
            .fill()
            .map(|fill| (fill.paint(), fill.opacity(), fill.rule(), None));
        let stroke = from.stroke().map(|stroke| {
            (
                stroke.paint(),
                stroke.opacity(),
                usvg::FillRule::NonZero,
                Some(pen(stroke)),
            )
        });
        let order = match from.paint_order() {
            usvg::PaintOrder::FillAndStroke => [fill, stroke],
            usvg::PaintOrder::StrokeAndFill => [stroke, fill],
        };
        let mut items = Vec::new();
        for (paint, opacity, rule, pen) in order.into_iter().flatten() {
            let mut mark = Mark {
                rule: if rule == usvg::FillRule::EvenOdd {
                    Rule::EvenOdd
                } else {
                    Rule::NonZero
                },
                pen,
                opacity: opacity.get().into(),
                hard: !from.rendering_mode().use_shape_antialiasing(),
                ..Mark::fill(Arc::clone(&path), Ink::Nothing)
            };
            mark.brush = self.brush(paint, mark.bounds())?;
            items.push(Item::Mark(mark));
        }
        Ok(items)
    }

    fn brush(&mut self, paint: &Paint, bounds: Rect) -> Result<Brush, Error> {
        let (gradient, shape): (&usvg::BaseGradient, _) = match paint {
            Paint::Color(color) => return Ok(Brush::Ink(Ink::Color(components(*color, 1.0)))),
            Paint::Pattern(pattern) => {
                self.layers += 1;
                let rect = pattern.rect();
                let corner = Matrix::translation(rect.x().into(), rect.y().into());
                let size = [rect.width(), rect.height()].map(f64::from);
                return Ok(Brush::Tile(
                    self.group(pattern.root())?.into(),
                    size,
                    matrix(pattern.transform()) * corner,
                ));
            }
            Paint::LinearGradient(it) => (
                it,
                GradientShape::Linear([it.x1(), it.y1(), it.x2(), it.y2()].map(f64::from)),
            ),
            Paint::RadialGradient(it) => {
                let circles = [
                    it.fx(),
                    it.fy(),
                    it.fr().get(),
                    it.cx(),
                    it.cy(),
                    it.r().get(),
                ];
                (it, GradientShape::Radial(circles.map(f64::from)))
            }
        };
        if gradient.color_interpolation() == usvg::ColorInterpolation::LinearRGB {
            self.lacks
                .add("a gradient with color-interpolation: linearRGB");
        }
        let stop = |stop: &usvg::Stop| {
            (
                stop.offset().get().into(),
                components(stop.color(), stop.opacity().get()),
            )
        };
        let line = ColorLine {
            stops: gradient.stops().iter().map(stop).collect(),
            spread: match gradient.spread_method() {
                usvg::SpreadMethod::Pad => Spread::Pad,
                usvg::SpreadMethod::Reflect => Spread::Reflect,
                usvg::SpreadMethod::Repeat => Spread::Repeat,
            },
        };
        self.pieces += line.stops.len();
        Ok(Brush::Ink(line.ink(
            shape,
            matrix(gradient.transform()),
            bounds,
        )))
    }

    /// Cuts `group` to `clip`: by its outline if it is one shape, and otherwise by a mask.
    fn clip(&mut self, clip: &usvg::ClipPath, group: &mut Group) -> Result<(), Error> {
        for clip in std::iter::successors(Some(clip), |clip| clip.clip_path()) {
            let art = Group::new(
                matrix(clip.transform()),
                vec![Item::Group(self.group(clip.root())?.into())],
            );
            match sole_outline(&art, Matrix::IDENTITY).filter(|_| group.clip.is_none()) {
                Some(outline) => group.clip = Some(outline),
                None => group.masks.push(Mask {
                    art,
                    luminance: false,
                }),
            }
        }
        Ok(())
    }

    fn image(&mut self, image: &usvg::Image) -> Result<Option<Item>, Error> {
        let size = [image.size().width(), image.size().height()].map(f64::from);
        let file = match image.kind() {
            ImageKind::JPEG(file)
            | ImageKind::PNG(file)
            | ImageKind::GIF(file)
            | ImageKind::WEBP(file) => file,
            ImageKind::SVG(tree) => {
                let mut group = Group::new(
                    Matrix::IDENTITY,
                    vec![Item::Group(self.group(tree.root())?.into())],
                );
                group.clip = Some((
                    rect_path([0.0, 0.0, size[0], size[1]], Matrix::IDENTITY),
                    Rule::NonZero,
                ));
                return Ok(Some(Item::Group(group.into())));
            }
        };
        if !self.pictures.contains_key(file) {
            let bitmap = match Image::decode_pixels(file) {
                Ok(picture) => picture.bitmap,
                Err(error) => {
                    self.lacks.add(format!("an <image> that fails ({error})"));
                    return Ok(None);
                }
            };
            self.pixels += bitmap.area().len() as u64;
            if self.pixels > MAX_AREA {
                return Err(Error::Image(
                    format!("its images come to more than {MAX_AREA} pixels").into(),
                ));
            }
            self.pictures.insert(Arc::clone(file), bitmap);
        }
        let bitmap = Arc::clone(&self.pictures[file]);
        let area = bitmap.area();
        let fit = Matrix::scaling(
            size[0] / f64::from(area.right),
            size[1] / f64::from(area.bottom),
        );
        let is_smooth = !matches!(
            image.rendering_mode(),
            ImageRendering::OptimizeSpeed | ImageRendering::CrispEdges | ImageRendering::Pixelated
        );
        Ok(Some(Item::Group(
            Group::new(fit, vec![Item::Picture(bitmap, is_smooth)]).into(),
        )))
    }

    /// `None` if it is left out, so that what it applies to shows as it is.
    fn filter(&mut self, filter: &usvg::filter::Filter) -> Option<Filter<()>> {
        let is_uneven = |x: f32, y: f32| (x - y).abs() > 0.05 * x.max(y);
        let lack = |primitive: &Primitive<usvg::Group>| match primitive {
            Primitive::ConvolveMatrix(_) => Some("<feConvolveMatrix>"),
            Primitive::DiffuseLighting(_) => Some("<feDiffuseLighting>"),
            Primitive::DisplacementMap(_) => Some("<feDisplacementMap>"),
            Primitive::Image(_) => Some("<feImage>"),
            Primitive::SpecularLighting(_) => Some("<feSpecularLighting>"),
            Primitive::Tile(_) => Some("<feTile>"),
            Primitive::Turbulence(_) => Some("<feTurbulence>"),
            Primitive::GaussianBlur(it) if is_uneven(it.std_dev_x, it.std_dev_y) => {
                Some("<feGaussianBlur> with two deviations")
            }
            Primitive::DropShadow(it) if is_uneven(it.std_dev_x, it.std_dev_y) => {
                Some("<feDropShadow> with two deviations")
            }
            _ => None,
        };
        let nodes = filter.nodes();
        self.layers += nodes.len();
        if nodes.len() > 2 * MAX_FILTERS {
            self.lacks
                .add(format!("a filter of more than {} steps", 2 * MAX_FILTERS));
            return None;
        }
        let lacks: Vec<_> = nodes
            .iter()
            .filter_map(|node| lack(&node.primitive))
            .collect();
        lacks.iter().for_each(|&lack| self.lacks.add(lack));
        let own = Filter::as_ref(filter).try_map_images(|_| Err(()));
        own.ok().filter(|_| lacks.is_empty())
    }
}

/// The outline of the one shape that `group` holds, if that is all there is to it.
fn sole_outline(group: &Group, outer: Matrix) -> Option<(Arc<Path>, Rule)> {
    let transform = outer * group.transform;
    match &group.items[..] {
        _ if group.needs_layer() || group.clip.is_some() => None,
        [Item::Group(inner)] => sole_outline(inner, transform),
        [Item::Mark(mark)] => {
            let mut path = Path::default();
            path.pen(transform).append(&mark.path);
            Some((Arc::new(path), mark.rule))
        }
        _ => None,
    }
}

fn path_of(from: &usvg::tiny_skia_path::Path) -> Path {
    let mut path = Path::default();
    let (mut pen, at) = (path.pen(Matrix::IDENTITY), |point: Point| {
        [point.x, point.y].map(f64::from)
    });
    for segment in from.segments() {
        match segment {
            PathSegment::MoveTo(point) => pen.move_to(at(point)),
            PathSegment::LineTo(point) => pen.line_to(at(point)),
            PathSegment::QuadTo(control, end) => pen.quadratic_to(at(control), at(end)),
            PathSegment::CubicTo(first, second, end) => {
                pen.cubic_to(at(first), at(second), at(end))
            }
            PathSegment::Close => pen.close(),
        }
    }
    path
}

fn pen(stroke: &usvg::Stroke) -> LineStyle {
    LineStyle {
        width: stroke.width().get().into(),
        cap: match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Butt,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        },
        join: match stroke.linejoin() {
            usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => LineJoin::Miter,
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
        },
        miter_limit: stroke.miterlimit().get().into(),
        dashes: stroke
            .dasharray()
            .map(|lengths| lengths.iter().copied().map(f64::from).collect()),
        dash_offset: stroke.dashoffset().into(),
    }
}

fn components(usvg::Color { red, green, blue }: usvg::Color, alpha: f32) -> [f32; 4] {
    let [red, green, blue] = [red, green, blue].map(|byte| f32::from(byte) / 255.0);
    [red, green, blue, alpha]
}

fn matrix(
    Transform {
        sx,
        ky,
        kx,
        sy,
        tx,
        ty,
    }: Transform,
) -> Matrix {
    let [a, b, c, d, e, f] = [sx, ky, kx, sy, tx, ty].map(f64::from);
    Matrix::new(a, b, c, d, e, f)
}
