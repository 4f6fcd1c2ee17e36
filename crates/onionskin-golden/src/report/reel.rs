//! The frames of one failure that the report carries: as many as fit a budget, each a line of JSON.

use std::rc::Rc;

use image::RgbaImage;
use onionskin::run::Selection;
use onionskin::{Area, LoggedCall};
use serde_json::{Value, json};

use super::pack::{Base, pack, pack_picture};
use super::rectangle;
use crate::Explanation;
use crate::blame::PaintMap;

/// The report has an unbroken run of the first frames that differ, to play, and a sample of the rest.
const RUN_FRAMES: usize = 64;
const SAMPLED_FRAMES: u32 = 24;
const BUDGET_BYTES: usize = 20 << 20;
/// Very large frames are slow to compare, however well they pack.
const BUDGET_PIXELS: usize = 200_000_000;

/// All that is known of one frame.
pub(crate) struct View<'a> {
    pub frame: u32,
    /// Whether the page has it however little room there is.
    pub is_essential: bool,
    pub expected: Option<RgbaImage>,
    pub actual: &'a RgbaImage,
    pub explanation: Option<&'a Explanation>,
    pub paint: Option<Paint<'a>>,
}

/// What painted a frame's pixels.
pub(crate) enum Paint<'a> {
    Map(&'a PaintMap<'a>),
    /// Only the frame's calls, in order.
    Boxes(&'a [LoggedCall]),
}

pub(crate) struct Reel {
    run: Selection,
    sample: Selection,
    bytes: usize,
    pixels: usize,
    /// The pictures of the latest frame, and of the latest essential one.
    latest: Vec<Base>,
    latest_essential: Vec<Base>,
    /// A frame may be packed against any that comes before it in these, taken as one list.
    pub(super) essential: Vec<String>,
    pub(super) optional: Vec<String>,
}

impl Reel {
    pub fn new(differing: &Selection) -> Self {
        let rest: Selection = differing.iter().skip(RUN_FRAMES).collect();
        Self {
            run: differing.iter().take(RUN_FRAMES).collect(),
            sample: rest.spread(SAMPLED_FRAMES),
            bytes: 0,
            pixels: 0,
            latest: Vec::new(),
            latest_essential: Vec::new(),
            essential: Vec::new(),
            optional: Vec::new(),
        }
    }

    /// The share of the budget that is gone.
    fn spent(&self) -> f64 {
        (self.bytes as f64 / BUDGET_BYTES as f64).max(self.pixels as f64 / BUDGET_PIXELS as f64)
    }

    pub fn wants(&self, frame: u32) -> bool {
        let for_the_run = if self.sample.count() == 0 { 1.0 } else { 0.75 };
        self.run.contains(frame) && self.spent() < for_the_run
            || self.sample.contains(frame) && self.spent() < 1.0
    }

    /// One more than the last frame that it may yet want.
    pub fn end(&self) -> u32 {
        if self.spent() < 1.0 {
            self.run.end().max(self.sample.end())
        } else {
            0
        }
    }

    pub fn add(&mut self, view: View<'_>) {
        let earlier = if view.is_essential {
            &self.latest_essential
        } else {
            &self.latest
        };
        let base = |side, picture| Base {
            frame: view.frame,
            side,
            picture: Rc::new(picture),
        };
        let (actual, expected) = (
            base("actual", view.actual.clone()),
            view.expected.map(|it| base("expected", it)),
        );
        let packed_expected = expected.as_ref().map(|expected| {
            let bases: Vec<_> = earlier.last().into_iter().chain([&actual]).collect();
            pack_picture(&expected.picture, &bases)
        });
        let line = json!({
            "frame": view.frame,
            "actual": pack_picture(view.actual, &Vec::from_iter(earlier.first())),
            "expected": packed_expected,
            "explanation": view.explanation.map(pack_explanation),
            "paint": view.paint.map(|paint| pack_paint(&paint, view.frame)),
        })
        .to_string();
        self.bytes += line.len();
        self.pixels += view.actual.len() / 4;
        self.latest = [actual].into_iter().chain(expected).collect();
        if view.is_essential {
            self.latest_essential = self.latest.clone();
            self.essential.push(line);
        } else {
            self.optional.push(line);
        }
    }
}

fn pack_explanation(explanation: &Explanation) -> Value {
    let findings = explanation.findings.iter().map(|finding| {
        json!({
            "kind": format!("{:?}", finding.kind).to_lowercase(),
            "site": finding.place,
            "call": finding.call,
            "change": finding.change,
            "details": finding.details,
            "before": finding.before.map(rectangle),
            "after": finding.after.map(rectangle),
        })
    });
    let suspects = explanation
        .suspects
        .iter()
        .filter(|_| explanation.findings.is_empty());
    let suspects = suspects.map(|suspect| {
        json!({ "site": suspect.site.to_string(), "call": suspect.call, "remark": suspect.evidence() })
    });
    json!({
        "summary": explanation.difference.to_string(),
        "worst": explanation.difference.worst,
        "bounds": rectangle(explanation.difference.bounds),
        "findings": findings.collect::<Value>(),
        "suspects": suspects.collect::<Value>(),
    })
}

fn pack_paint(paint: &Paint<'_>, frame: u32) -> Value {
    let words = |words: &mut dyn Iterator<Item = u32>| {
        pack(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>())
    };
    let calls = |calls: &mut dyn Iterator<Item = (u32, &LoggedCall)>| {
        let described = calls.map(|(frame, call)| {
            let Area {
                left,
                top,
                right,
                bottom,
            } = call.area;
            json!([
                call.site.to_string(),
                call.text,
                frame,
                left,
                top,
                right,
                bottom
            ])
        });
        pack(described.collect::<Value>().to_string().as_bytes())
    };
    match paint {
        Paint::Boxes(log) => {
            json!({ "calls": calls(&mut log.iter().rev().map(|call| (frame, call))) })
        }
        Paint::Map(map) => json!({
            "calls": calls(&mut map.calls.iter().copied()),
            "layers": words(&mut map.layers.iter().flat_map(|layer| [layer.above, layer.call * 2 + u32::from(layer.hidden)])),
            "lowest": words(&mut map.lowest.iter().copied()),
        }),
    }
}
