//! Works out from the draw log which calls painted each pixel.

use std::collections::{HashMap, VecDeque};

use onionskin::LoggedCall;

/// A canvas keeps its pixels, so calls of earlier frames still show. This many frames that drew
/// anything are remembered, or fewer if they hold more than `MOST_CALLS`.
const MOST_FRAMES: usize = 64;
const MOST_CALLS: usize = 100_000;
/// How many calls are followed down through one pixel.
const MOST_LAYERS: u8 = 8;
/// Tracing one frame stops after looking at this many times its pixels.
const MOST_OVERDRAW: usize = 256;

/// The calls of the latest frames, oldest first.
#[derive(Default)]
pub(crate) struct History {
    frames: VecDeque<(u32, Vec<LoggedCall>)>,
    calls: usize,
}

impl History {
    /// The calls of `frame`, if it is the latest to have any.
    pub fn latest(&self, frame: u32) -> Option<&[LoggedCall]> {
        let (_, calls) = self.frames.back().filter(|latest| latest.0 == frame)?;
        Some(calls)
    }

    pub fn push(&mut self, frame: u32, calls: Vec<LoggedCall>) {
        if calls.is_empty() {
            return;
        }
        self.calls += calls.len();
        self.frames.push_back((frame, calls));
        while self.frames.len() > MOST_FRAMES || (self.calls > MOST_CALLS && self.frames.len() > 1)
        {
            self.calls -= self.frames.pop_front().map_or(0, |(_, calls)| calls.len());
        }
    }
}

/// One call's part in a pixel. Pixels painted by the same calls share their layers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Layer {
    /// The layer painted next after this one; 0 if there is none.
    pub above: u32,
    /// An index into [`PaintMap::calls`].
    pub call: u32,
    /// Whether a later call covers this one completely.
    pub hidden: bool,
    /// Whether nothing below this shows.
    closed: bool,
    depth: u8,
}

/// For each pixel, the stack of calls that painted it.
pub(crate) struct PaintMap<'a> {
    /// Each call with its frame, the latest first.
    pub calls: Vec<(u32, &'a LoggedCall)>,
    /// Layer 0 stands for no call. A layer comes after the one above it.
    pub layers: Vec<Layer>,
    /// Each pixel's lowest layer, row by row.
    pub lowest: Vec<u32>,
    pub width: usize,
}

impl<'a> PaintMap<'a> {
    /// Follows the calls from the last to the first. Those of the latest frame are kept even where
    /// they are covered, since a draw made too early is a common fault.
    pub fn trace(history: &'a History, (width, height): (u32, u32)) -> Option<Self> {
        let (latest, _) = history.frames.back()?;
        let pixels = width as usize * height as usize;
        let mut map = Self {
            calls: Vec::new(),
            layers: vec![Layer::default()],
            lowest: vec![0; pixels],
            width: width as usize,
        };
        let mut work = 0;
        for (frame, calls) in history.frames.iter().rev() {
            for call in calls.iter().rev() {
                work += map.add(*frame, call, frame == latest);
                if work > pixels * MOST_OVERDRAW {
                    return Some(map);
                }
            }
            if !map.lowest.iter().any(|&layer| map.takes_more(layer, false)) {
                break;
            }
        }
        Some(map)
    }

    fn takes_more(&self, layer: u32, even_hidden: bool) -> bool {
        let layer = self.layers[layer as usize];
        layer.depth < MOST_LAYERS && (even_hidden || !layer.closed)
    }

    /// Slides `call` under the layers so far, and returns how many pixels that looked at.
    fn add(&mut self, frame: u32, call: &'a LoggedCall, even_hidden: bool) -> usize {
        let (area, width, height) = (call.area, self.width, self.lowest.len() / self.width);
        let within = |from: i32, to: i32, size: usize| {
            from.clamp(0, size as i32) as usize..to.clamp(0, size as i32) as usize
        };
        let (columns, rows) = (
            within(area.left, area.right, width),
            within(area.top, area.bottom, height),
        );
        let places = rows
            .clone()
            .flat_map(|y| columns.clone().map(move |x| (x, y)));
        if places
            .clone()
            .any(|(x, y)| self.takes_more(self.lowest[y * width + x], even_hidden))
        {
            let (footprint, stride) = (call.footprint(), (area.right - area.left) as usize);
            let mut made: HashMap<(u32, bool), u32> = HashMap::new();
            let mut last = None;
            for (x, y) in places {
                let cover = footprint
                    [(y as i32 - area.top) as usize * stride + (x as i32 - area.left) as usize];
                let key = (self.lowest[y * width + x], cover == 255);
                if cover == 0 || !self.takes_more(key.0, even_hidden) {
                    continue;
                }
                let layer = match last {
                    Some((known, layer)) if known == key => layer,
                    _ => *made
                        .entry(key)
                        .or_insert_with(|| self.new_layer(key.0, key.1)),
                };
                last = Some((key, layer));
                self.lowest[y * width + x] = layer;
            }
            self.calls.extend(last.map(|_| (frame, call)));
        }
        columns.len() * rows.len()
    }

    fn new_layer(&mut self, above: u32, covers: bool) -> u32 {
        let Layer { closed, depth, .. } = self.layers[above as usize];
        let call = self.calls.len() as u32;
        self.layers.push(Layer {
            above,
            call,
            hidden: closed,
            closed: closed || covers,
            depth: depth + 1,
        });
        self.layers.len() as u32 - 1
    }
}
