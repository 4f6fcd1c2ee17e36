//! Packs a picture for the page, as what it has that an earlier picture lacks.
//!
//! The browser inflates these itself: a PNG drawn to a canvas would round translucent pixels.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::RgbaImage;
use serde_json::{Value, json};

type Pixel = [u8; 4];

/// Fewer pixels than this in a row are not worth taking from the other picture.
const SHORTEST_RUN: usize = 12;
/// How far a picture may have scrolled, and how many patches of it are looked for.
const FURTHEST: isize = 24;
const PROBES: usize = 96;
const PROBE_LENGTH: usize = 16;

/// A picture that the page already has.
#[derive(Clone)]
pub(super) struct Base {
    pub frame: u32,
    pub side: &'static str,
    pub picture: std::rc::Rc<RgbaImage>,
}

pub(super) fn pack(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(3));
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail"))
}

pub(super) fn pack_picture(picture: &RgbaImage, bases: &[&Base]) -> Value {
    let (pixels, width) = (picture.as_chunks::<4>().0, picture.width() as isize);
    let usable = bases
        .iter()
        .filter(|base| base.picture.dimensions() == picture.dimensions());
    let best = usable
        .map(|base| (best_shift(pixels, base.picture.as_chunks().0, width), base))
        .max_by_key(|((matches, _), _)| *matches);
    let (like, [dx, dy]) = best.map_or((&[][..], [0, 0]), |((_, shift), base)| {
        (base.picture.as_chunks().0, shift)
    });
    json!({
        "width": picture.width(),
        "height": picture.height(),
        "base": best.map(|(_, base)| json!([base.frame, base.side])),
        "shift": [dx, dy],
        "data": pack(runs(pixels, like, dy * width + dx).as_flattened()),
    })
}

/// The step at which most patches of `pixels` are found in `like`, and how many are.
fn best_shift(pixels: &[Pixel], like: &[Pixel], width: isize) -> (usize, [isize; 2]) {
    fn patch(pixels: &[Pixel], at: isize) -> Option<&[Pixel]> {
        pixels.get(usize::try_from(at).ok()?..)?.get(..PROBE_LENGTH)
    }
    // A flat patch is found at any step. The golden ratio spreads the others evenly.
    let places = (0..PROBES * 32)
        .map(|n| ((n as f64 * 0.618_033_988_749_895).fract() * pixels.len() as f64) as isize);
    let busy = places.filter_map(|at| {
        Some((
            at,
            patch(pixels, at).filter(|it| it[0] != it[PROBE_LENGTH / 2])?,
        ))
    });
    let probes: Vec<_> = busy.take(PROBES).collect();
    let matches = |[dx, dy]: [isize; 2]| {
        let is_found = |&&(at, wanted): &&(isize, &[Pixel])| {
            patch(like, at + dy * width + dx).is_some_and(|it| it[0] == wanted[0] && it == wanted)
        };
        (probes.iter().filter(is_found).count(), [dx, dy])
    };
    let unmoved = matches([0, 0]);
    if unmoved.0 * 2 >= probes.len() {
        return unmoved;
    }
    let steps =
        (-FURTHEST..=FURTHEST).flat_map(|dy| (-FURTHEST..=FURTHEST).map(move |dx| [dx, dy]));
    steps.map(matches).fold(
        unmoved,
        |best, next| if next.0 > best.0 { next } else { best },
    )
}

/// The number of runs; for each, how many pixels come from `like` at `offset` and how many of its
/// own follow; and then all of those.
fn runs(pixels: &[Pixel], like: &[Pixel], offset: isize) -> Vec<[u8; 4]> {
    let (mut counts, mut own) = (vec![[0, 0]], Vec::new());
    let mut at = 0;
    while at < pixels.len() {
        let other = at
            .checked_add_signed(offset)
            .and_then(|from| like.get(from..));
        let same = same_length(&pixels[at..], other.unwrap_or_default());
        if same >= SHORTEST_RUN {
            counts.push([same, 0]);
            at += same;
        } else {
            let taken = &pixels[at..pixels.len().min(at + SHORTEST_RUN)];
            own.extend_from_slice(taken);
            counts
                .last_mut()
                .into_iter()
                .for_each(|run| run[1] += taken.len());
            at += taken.len();
        }
    }
    let words = [counts.len()].into_iter().chain(counts.into_flattened());
    words
        .map(|word| (word as u32).to_le_bytes())
        .chain(own)
        .collect()
}

fn same_length(a: &[Pixel], b: &[Pixel]) -> usize {
    let blocks = a.as_chunks::<8>().0.iter().zip(b.as_chunks::<8>().0);
    let whole = blocks.take_while(|(a, b)| a == b).count() * 8;
    whole
        + a[whole..]
            .iter()
            .zip(&b[whole..])
            .take_while(|(a, b)| a == b)
            .count()
}
