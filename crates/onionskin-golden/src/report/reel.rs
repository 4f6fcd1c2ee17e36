//! The frames of one failure that the report carries: as many as fit a budget, each a line of JSON.

use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::RgbaImage;
use onionskin::run::Selection;
use serde_json::{Value, json};

use crate::Explanation;
use crate::explain::PaintMap;

const BUDGET_BYTES: usize = 3 << 20;
const MOST_FRAMES: usize = 60;
/// Large frames are slow to trace, however well they pack.
const BUDGET_PIXELS: usize = 16_000_000;

/// All that is known of one frame.
pub(crate) struct View<'a> {
    pub frame: u32,
    pub expected: Option<&'a RgbaImage>,
    pub actual: &'a RgbaImage,
    pub explanation: Option<&'a Explanation>,
    pub paint: Option<&'a PaintMap<'a>>,
}

pub(crate) struct Reel {
    differing: Selection,
    /// Chosen once the first frame has shown what a frame costs.
    wanted: Selection,
    /// The first frame's actual picture, against which the others may be packed.
    base: Option<RgbaImage>,
    pub(super) lines: Vec<String>,
}

impl Reel {
    pub fn new(differing: Selection) -> Self {
        Self {
            differing,
            wanted: Selection::default(),
            base: None,
            lines: Vec::new(),
        }
    }

    pub fn wants(&self, frame: u32) -> bool {
        self.wanted.contains(frame)
            && self.lines.iter().map(String::len).sum::<usize>() < BUDGET_BYTES
    }

    pub fn add(&mut self, view: &View<'_>) {
        let explanation = view.explanation.map(|explanation| {
            let bounds = explanation.difference.bounds;
            json!({
                "summary": explanation.difference.to_string(),
                "worst": explanation.difference.worst,
                "bounds": [bounds.x, bounds.y, bounds.width, bounds.height],
                "suspects": explanation.suspects.iter().map(|suspect| json!({
                    "site": suspect.site.to_string(),
                    "call": suspect.call,
                    "remark": suspect.evidence(),
                })).collect::<Vec<_>>(),
            })
        });
        let line = json!({
            "frame": view.frame,
            "actual": pack_picture(view.actual, self.base.as_ref()),
            "expected": view.expected.map(|expected| pack_picture(expected, Some(view.actual))),
            "explanation": explanation,
            "paint": view.paint.map(pack_paint),
        })
        .to_string();
        if self.base.is_none() {
            let affordable =
                (BUDGET_BYTES / line.len()).min(BUDGET_PIXELS / (view.actual.len() / 4));
            let count = affordable.min(MOST_FRAMES) as u32;
            // An unbroken run to play, then a sample of the rest.
            let (run, sample) = (
                self.differing.iter().take((count - count / 3) as usize),
                self.differing.spread(count / 3),
            );
            self.wanted = run.chain(sample.iter()).collect();
            self.base = Some(view.actual.clone());
        }
        self.lines.push(line);
    }
}

/// The browser inflates these itself: a PNG drawn to a canvas would round translucent pixels.
fn pack(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(4));
    let packed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    BASE64_STANDARD.encode(packed.expect("writing to memory cannot fail"))
}

/// The pixels, or their XOR with `like` if most of them are the same.
fn pack_picture(picture: &RgbaImage, like: Option<&RgbaImage>) -> Value {
    let same = |like: &RgbaImage| {
        like.pixels()
            .zip(picture.pixels())
            .filter(|(a, b)| a == b)
            .count()
    };
    let like = like.filter(|like| {
        like.dimensions() == picture.dimensions() && same(like) * 4 > picture.len() * 3 / 4
    });
    let data = match like {
        Some(like) => pack(
            &picture
                .iter()
                .zip(like.iter())
                .map(|(a, b)| a ^ b)
                .collect::<Vec<_>>(),
        ),
        None => pack(picture),
    };
    json!({ "width": picture.width(), "height": picture.height(), "xor": like.is_some(), "data": data })
}

fn pack_paint(paint: &PaintMap<'_>) -> Value {
    let words = |words: &mut dyn Iterator<Item = u32>| {
        pack(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    };
    let calls = paint
        .calls
        .iter()
        .map(|(frame, call)| json!([call.site.to_string(), call.text, frame]));
    json!({
        "calls": pack(calls.collect::<Value>().to_string().as_bytes()),
        "layers": words(&mut paint.layers.iter().flat_map(|layer| [layer.above, layer.call * 2 + u32::from(layer.hidden)])),
        "lowest": words(&mut paint.lowest.iter().copied()),
    })
}
