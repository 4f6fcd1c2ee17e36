//! The plain executor: each draw in order, a pixel at a time, with no short cuts.
//!
//! It paints layers and masks too, and resolves every figure, whole. Only an outline's coverage comes
//! from the rasterizer, from its scalar level and in one piece; that is checked against exact areas
//! elsewhere. Blurs and colour matrices run on the scalar level.

mod blend;
mod paint;

use onionskin_raster::{
    Area, Blend, Draw, DrawList, Engine, Figures, FineRect, Level, Mask, Pixel, Settings, Shape,
    Slab,
};
use tiny_skia::Pixmap;

/// Paints `list` on `pixmap`, which stands for `canvas`.
pub fn run(list: &DrawList, figures: Option<&dyn Figures>, pixmap: &mut Pixmap, canvas: Area) {
    for draw in &list.draws {
        if let Shape::Figure(figure) = draw.shape {
            let mut own = DrawList::default();
            figures
                .unwrap()
                .resolve(&[figure], &mut own, &mut Vec::new());
            run(&own, None, pixmap, canvas);
            continue;
        }
        let (mask, pixels) = (
            coverage(list, (draw.area, draw.shape)),
            pixmap.data_mut().as_chunks_mut().0,
        );
        for y in draw.area.top..draw.area.bottom {
            for x in draw.area.left..draw.area.right {
                let pixel = &mut pixels[canvas.index(x, y)];
                *pixel = paint_pixel(list, draw, [x, y], mask.from(x, y)[0], *pixel);
            }
        }
    }
}

/// The coverage of a shape over `area`.
pub fn coverage(list: &DrawList, (area, shape): (Area, Shape)) -> Mask {
    if let Shape::Outline(_) = shape {
        let scalar = Settings {
            level: Level::available()[0],
            ..Settings::default()
        };
        return Engine::new(scalar).coverage(list, (area, shape));
    }
    let mut mask = Mask::new(area);
    for (y, row) in (area.top..).zip(mask.rows_mut()) {
        for (x, byte) in (area.left..).zip(row) {
            *byte = match shape {
                Shape::Frame(index) => {
                    let frame = list.frames[index as usize];
                    to_coverage(overlap(frame.outer, x, y) - overlap(frame.inner, x, y))
                }
                Shape::Tilted(index) => {
                    let share =
                        |slab: &Slab| ((slab.reach - slab.at(x, y).abs()) >> 8).clamp(0, 256);
                    to_coverage(
                        list.tilted[index as usize]
                            .slabs
                            .iter()
                            .map(share)
                            .product(),
                    )
                }
                Shape::Mask(index) => {
                    let mask = list.masks[index as usize];
                    list.coverage[mask.start + mask.area.index(x, y)]
                }
                _ => 255,
            };
        }
    }
    mask
}

fn paint_pixel(
    list: &DrawList,
    draw: &Draw,
    [x, y]: [i32; 2],
    mut coverage: u8,
    below: Pixel,
) -> Pixel {
    if let Some(clip) = draw.clip.map(|index| &list.clips[index as usize]) {
        coverage = fade(coverage, to_coverage(overlap(clip.rect(), x, y)));
        coverage = fade(coverage, clip.mask().map_or(255, |mask| mask.from(x, y)[0]));
    }
    let source = paint::color(list, draw.paint, x, y).map(|channel| fade(channel, draw.alpha));
    if draw.blend == Blend::SourceOver {
        let source = source.map(|channel| fade(channel, coverage));
        return std::array::from_fn(|i| source[i].saturating_add(fade(below[i], 255 - source[3])));
    }
    let (blended, share) = (blend::blend(draw.blend, source, below), u32::from(coverage));
    std::array::from_fn(|i| {
        blend::over_255(u32::from(blended[i]) * share + u32::from(below[i]) * (255 - share))
    })
}

fn fade(channel: u8, by: u8) -> u8 {
    (u32::from(channel) * (u32::from(by) + 1) / 256) as u8
}

/// The 65,536ths of a pixel that are in `rect`.
fn overlap(rect: FineRect, x: i32, y: i32) -> i32 {
    rect.0
        .intersect(FineRect::from(Area::new(x, y, x + 1, y + 1)).0)
        .len() as i32
}

fn to_coverage(overlap: i32) -> u8 {
    ((overlap - overlap / 256 + 128) / 256) as u8
}

/// The nearest premultiplied pixel.
fn nearest_pixel(channels: [f32; 4]) -> Pixel {
    let alpha = channels[3].clamp(0.0, 255.0);
    channels.map(|channel| (channel.clamp(0.0, alpha) + 0.5) as u8)
}
