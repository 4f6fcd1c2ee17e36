//! Writes the calls of a run as a take, for as many frames as fit a budget.

use std::collections::BTreeSet;
use std::sync::Arc;

use onionskin::Color;
use onionskin::call::{Call, FontChange, Method, Operand, Segment};
use onionskin_canvas::internal::ImageInternals;
use rustc_hash::FxHashMap;

use super::bytes::{pack_segment, put_bytes, put_varint};
use super::identity::{Digest, matrix_numbers, segment_numbers, shape_numbers};
use super::numbers::Numbers;
use super::shelf::Shelf;
use super::{
    Fault, Files, Identities, MOST_SEGMENT_BYTES, Source, Take, column, kind, pixels, step,
};

/// A segment ends with the frame that brings it to this many bytes, before deflating.
const SEGMENT_BYTES: u64 = 8 << 20;
/// Less than this is not worth a segment of its own, however little is left of the budget.
const LEAST_SEGMENT_BYTES: u64 = 16 << 10;
/// A file counts this many times less against the budget, as the repository has it already.
const FILE_DISCOUNT: u64 = 8;
/// An image's name is cut short here. It may be a whole `data:` URL.
const LONGEST_NAME: usize = 120;

pub(crate) struct Encoder {
    take: Take,
    files: Files,
    /// What is left of the budget, or `None` once a segment has not fitted.
    room: Option<u64>,
    /// How many frames and sources the take's segments cover.
    settled: (usize, usize),
    unsettled_file_bytes: u64,
    columns: Vec<Vec<u8>>,
    numbers: Numbers,
    /// By a method's place in `Method::ALL`, its place among those named so far.
    methods: Vec<Option<u8>>,
    canvas: Option<u32>,
    /// A canvas takes the lowest number that is free, so that frames which are alike read alike.
    slots: FxHashMap<u32, u32>,
    free_slots: BTreeSet<u32>,
    identities: Identities,
    shelf: Shelf,
    shelved: FxHashMap<u64, usize>,
}

impl Encoder {
    pub fn new(budget: u64) -> Self {
        Self {
            take: Take::default(),
            files: Files::new(),
            room: Some(budget),
            settled: (0, 0),
            unsettled_file_bytes: 0,
            columns: vec![Vec::new(); column::COUNT],
            numbers: Numbers::default(),
            methods: vec![None; Method::ALL.len()],
            canvas: None,
            slots: FxHashMap::default(),
            free_slots: BTreeSet::new(),
            identities: Identities::default(),
            shelf: Shelf::default(),
            shelved: FxHashMap::default(),
        }
    }

    /// Whether the budget is spent, so that no more frames are taken.
    pub fn is_full(&self) -> bool {
        self.room.is_none()
    }

    /// Adds some of a frame's calls. After an error the take ends with its last whole segment.
    pub fn add_calls(&mut self, calls: &[Call]) -> Result<(), Fault> {
        let Some(room) = self.room.take() else {
            return Ok(());
        };
        calls.iter().try_for_each(|call| self.call(call))?;
        self.unsettled_bytes()?;
        self.room = Some(room);
        Ok(())
    }

    /// Adds the rest of a frame's calls, the canvas or image that it shows, and that picture's hash.
    pub fn add_frame(&mut self, calls: &[Call], shows: &Operand, hash: u64) -> Result<(), Fault> {
        self.add_calls(calls)?;
        let Some(room) = self.room.take() else {
            return Ok(());
        };
        self.columns[column::STEPS].push(step::END_FRAME);
        self.operand(column::CONTROL, shows)?;
        self.identities.end_frame();
        self.take.marks.push(hash as u32);
        let bytes = self.unsettled_bytes()?;
        self.room = Some(room);
        let left = room.saturating_sub(self.unsettled_file_bytes);
        if left == 0 || bytes as u64 >= (left / 2).clamp(LEAST_SEGMENT_BYTES, SEGMENT_BYTES) {
            self.settle();
        }
        Ok(())
    }

    /// The take, and the files of its sources.
    pub fn finish(mut self) -> (Take, Files) {
        self.settle();
        self.take.marks.truncate(self.settled.0);
        for unused in self.take.sources.drain(self.settled.1..) {
            self.files.remove(&unused.name());
        }
        (self.take, self.files)
    }

    fn unsettled_bytes(&self) -> Result<usize, Fault> {
        let bytes = Some(self.columns.iter().map(Vec::len).sum());
        Ok(bytes
            .filter(|&bytes| bytes <= MOST_SEGMENT_BYTES)
            .ok_or("its calls are too many")?)
    }

    /// Makes a segment of the frames since the last, if it fits.
    fn settle(&mut self) {
        let frames = self.take.marks.len() - self.settled.0;
        let Some(room) = self.room.filter(|_| frames > 0) else {
            return;
        };
        let segment = pack_segment(&mut self.columns);
        let cost =
            (segment.len() + frames * 4) as u64 + std::mem::take(&mut self.unsettled_file_bytes);
        self.room = room.checked_sub(cost);
        if self.room.is_some() {
            self.take.segments.push(segment);
            self.settled = (self.take.marks.len(), self.take.sources.len());
        }
    }

    #[inline]
    fn call(&mut self, call: &Call) -> Result<(), Fault> {
        if call.method == Method::GetImageData {
            return Ok(());
        }
        if self.canvas.replace(call.canvas) != Some(call.canvas) {
            let slot = self.slot(call.canvas);
            self.columns[column::STEPS].push(step::CANVAS);
            put_varint(&mut self.columns[column::CONTROL], slot.into());
        }
        let method = self.methods[call.method as usize].unwrap_or_else(|| self.name(call.method));
        self.columns[column::STEPS].push(step::FIRST_METHOD + method);
        let first = column::of_method(method.into());
        for (column, &number) in (first + 1..).zip(call.numbers()) {
            self.numbers.write(&mut self.columns, column, number);
        }
        if call.method == Method::Release {
            self.free_slots.extend(self.slots.remove(&call.canvas));
        }
        self.operand(first, &call.operand)
    }

    fn slot(&mut self, canvas: u32) -> u32 {
        let next = self.slots.len() as u32;
        let entry = self.slots.entry(canvas);
        *entry.or_insert_with(|| self.free_slots.pop_first().unwrap_or(next))
    }

    #[cold]
    fn name(&mut self, method: Method) -> u8 {
        self.columns[column::STEPS].push(step::NAME_METHOD);
        put_bytes(&mut self.columns[column::CONTROL], method.name().as_bytes());
        let place = self.methods.iter().flatten().count() as u8;
        *self.methods[method as usize].insert(place)
    }

    fn inner_numbers(&mut self, numbers: &[f64]) {
        for &number in numbers {
            self.numbers
                .write(&mut self.columns, column::NUMBERS, number);
        }
    }

    fn begin(&mut self, column: usize, kind: u8, count: usize) {
        self.columns[column].push(kind);
        put_varint(&mut self.columns[column], count as u64);
    }

    fn text(&mut self, column: usize, text: &str) {
        put_bytes(&mut self.columns[column], text.as_bytes());
    }

    fn operand(&mut self, column: usize, operand: &Operand) -> Result<(), Fault> {
        match operand {
            Operand::None => self.columns[column].push(kind::NONE),
            Operand::Text(text) => {
                self.columns[column].push(kind::TEXT);
                self.text(column, text);
            }
            Operand::List(numbers) => {
                self.begin(column, kind::LIST, numbers.len());
                self.inner_numbers(numbers);
            }
            Operand::Color(color) => write_color(&mut self.columns[column], *color),
            Operand::Gradient(gradient) => {
                let shape = shape_numbers(&gradient.shape);
                self.begin(column, kind::GRADIENT, shape.len());
                self.inner_numbers(shape);
                put_varint(&mut self.columns[column], gradient.stops.len() as u64);
                for &(offset, color) in &gradient.stops {
                    self.inner_numbers(&[offset]);
                    write_color(&mut self.columns[column], color);
                }
            }
            Operand::Pattern(pattern) => {
                self.columns[column].push(kind::PATTERN);
                self.text(column, pattern.repetition.as_str());
                self.inner_numbers(&matrix_numbers(pattern.transform));
                self.operand(column, &pattern.source)?;
            }
            Operand::Canvas(canvas) => {
                let slot = self.slot(*canvas);
                self.begin(column, kind::CANVAS, slot as usize);
            }
            Operand::Image(image) => {
                let pixels = self.identities.image(image);
                let key = Digest::of((pixels, image.name(), image.averages_reductions()));
                self.large(column, operand, key)?;
            }
            Operand::Path(_) | Operand::Pixels(_) | Operand::Fonts(_) => {
                let key = self.identities.operand(operand);
                self.large(column, operand, key)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn large(&mut self, column: usize, operand: &Operand, key: u64) -> Result<(), Fault> {
        match self.shelved.get(&key) {
            Some(&number) if self.shelf.get(number).is_some() => {
                self.begin(column, kind::SHELVED, number);
            }
            _ => {
                self.spell_out(column, operand)?;
                self.shelved
                    .insert(key, self.shelf.put_lightly(operand.clone()));
            }
        }
        Ok(())
    }

    fn spell_out(&mut self, column: usize, operand: &Operand) -> Result<(), Fault> {
        let mut generated = pixels::pixels_of(operand);
        match operand {
            Operand::Path(path) => {
                self.begin(column, kind::PATH, path.len());
                for segment in path.segments() {
                    self.columns[column].push(match segment {
                        Segment::Move(_) => b'M',
                        Segment::Line(_) => b'L',
                        Segment::Curve(..) => b'C',
                        Segment::Close => b'Z',
                    });
                    let (numbers, count) = segment_numbers(segment);
                    self.inner_numbers(&numbers[..count]);
                }
            }
            Operand::Image(image) => {
                pixels::check_size((image.width(), image.height()))?;
                let hash = self.identities.image(image);
                match image
                    .file()
                    .map(|file| (file, Source::of_image(file, hash)))
                {
                    Some((file, Some(source))) => {
                        let place = self.source(source, || file.clone());
                        self.begin(column, kind::IMAGE_FILE, place);
                    }
                    Some((file, None)) => {
                        self.columns[column].push(kind::IMAGE_TEXT);
                        put_bytes(&mut self.columns[column], file);
                    }
                    None => self.columns[column].push(kind::IMAGE),
                }
                generated.take_if(|_| image.file().is_some());
                let name = image.name().unwrap_or_default();
                self.text(column, &name[..name.floor_char_boundary(LONGEST_NAME)]);
                self.columns[column].push(image.averages_reductions().into());
            }
            Operand::Fonts(changes) => {
                self.begin(column, kind::FONTS, changes.len());
                changes
                    .iter()
                    .for_each(|change| self.font_change(column, change));
            }
            _ => self.columns[column].push(kind::PIXELS),
        }
        generated.map_or(Ok(()), |(size, bytes)| {
            pixels::write(
                &mut self.columns[column::PICTURES],
                size,
                bytes,
                &self.shelf,
            )
        })
    }

    /// 0 for an alias, or one more than the source's place; then a list of words: two names, or a
    /// family and its descriptors.
    fn font_change(&mut self, column: usize, change: &FontChange) {
        let (place, words) = match change {
            FontChange::Alias { name, family } => (0, vec![name, family]),
            FontChange::Add {
                family,
                file,
                descriptors,
            } => {
                let source = Source::of_font(file, self.identities.font(file));
                let place = self.source(source, || file.as_slice().into());
                (place + 1, [family].into_iter().chain(descriptors).collect())
            }
        };
        put_varint(&mut self.columns[column], place as u64);
        put_varint(&mut self.columns[column], words.len() as u64);
        words.iter().for_each(|word| self.text(column, word));
    }

    /// The place of `source` among the take's.
    fn source(&mut self, source: Source, file: impl FnOnce() -> Arc<[u8]>) -> usize {
        let sources = &mut self.take.sources;
        let known = sources
            .iter()
            .position(|known| known.content == source.content);
        known.unwrap_or_else(|| {
            let file = file();
            self.unsettled_file_bytes += (file.len() as u64).div_ceil(FILE_DISCOUNT);
            self.files.insert(source.name(), file);
            sources.push(source);
            sources.len() - 1
        })
    }
}

fn write_color(out: &mut Vec<u8>, color: Color) {
    let components = color.components();
    let bytes = components.map(|share| (share * 255.0 + 0.5) as u8);
    if bytes.map(|byte| f32::from(byte) / 255.0) == components {
        out.push(kind::BYTE_COLOR);
        out.extend(bytes);
    } else {
        out.push(kind::FLOAT_COLOR);
        out.extend(components.map(f32::to_le_bytes).as_flattened());
    }
}
