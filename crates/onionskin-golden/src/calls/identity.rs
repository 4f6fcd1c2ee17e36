//! Hashes of what operands hold, so that one image is known again wherever it comes from.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use onionskin::Image;
use onionskin::call::{FontChange, GradientShape, Operand, Segment};
use onionskin::run::frame_hash;
use rustc_hash::FxHashMap;
use twox_hash::XxHash3_64;

/// Past this many bytes, images that a frame did not use are let go; past the most, all are.
const USUALLY_HELD: usize = 32 << 20;
const MOST_HELD: usize = 256 << 20;

/// Hashes each image and font once. It holds them, so that no other takes their address.
#[derive(Default)]
pub(crate) struct Identities {
    /// Each with its hash, and whether this frame has used it.
    images: FxHashMap<usize, (Image, u64, bool)>,
    held: usize,
    fonts: FxHashMap<usize, (Arc<Vec<u8>>, u64)>,
}

impl Identities {
    /// The hash of an image's size and pixels.
    #[inline]
    pub fn image(&mut self, image: &Image) -> u64 {
        let pixels = image.pixmap().data();
        if let Some((_, hash, is_used)) = self.images.get_mut(&pixels.as_ptr().addr()) {
            *is_used = true;
            return *hash;
        }
        if self.held > MOST_HELD {
            (self.images, self.held) = Default::default();
        }
        let hash = frame_hash(image.pixmap());
        self.held += pixels.len();
        self.images
            .insert(pixels.as_ptr().addr(), (image.clone(), hash, true));
        hash
    }

    pub fn end_frame(&mut self) {
        if self.held > USUALLY_HELD {
            self.images
                .retain(|_, (.., is_used)| std::mem::take(is_used));
            self.held = self
                .images
                .values()
                .map(|held| held.0.pixmap().data().len())
                .sum();
        }
    }

    pub(super) fn font(&mut self, file: &Arc<Vec<u8>>) -> u64 {
        let entry = self.fonts.entry(Arc::as_ptr(file).addr());
        entry
            .or_insert_with(|| (file.clone(), XxHash3_64::oneshot(file)))
            .1
    }

    /// The hash of what `operand` holds. A canvas counts for nothing, as its number says nothing of that.
    pub fn operand(&mut self, operand: &Operand) -> u64 {
        let mut digest = Digest::default();
        std::mem::discriminant(operand).hash(&mut digest);
        match operand {
            Operand::None | Operand::Canvas(_) => {}
            Operand::Text(text) => text.hash(&mut digest),
            Operand::List(numbers) => digest.numbers(numbers),
            Operand::Color(color) => digest.numbers(&color.components().map(f64::from)),
            Operand::Gradient(gradient) => {
                digest.numbers(shape_numbers(&gradient.shape));
                for (offset, color) in &gradient.stops {
                    digest.numbers(&[*offset]);
                    digest.numbers(&color.components().map(f64::from));
                }
            }
            Operand::Pattern(pattern) => {
                (self.operand(&pattern.source), pattern.repetition.as_str()).hash(&mut digest);
                digest.numbers(&matrix_numbers(pattern.transform));
            }
            Operand::Path(path) => {
                for segment in path.segments() {
                    let (numbers, count) = segment_numbers(segment);
                    std::mem::discriminant(segment).hash(&mut digest);
                    digest.numbers(&numbers[..count]);
                }
            }
            Operand::Image(image) => self.image(image).hash(&mut digest),
            Operand::Pixels(pixels) => (pixels.width(), pixels.as_raw()).hash(&mut digest),
            Operand::Fonts(changes) => {
                for change in changes.iter() {
                    match change {
                        FontChange::Add {
                            family,
                            file,
                            descriptors,
                        } => {
                            (family, self.font(file), descriptors).hash(&mut digest);
                        }
                        FontChange::Alias { name, family } => (name, family).hash(&mut digest),
                    }
                }
            }
        }
        digest.finish()
    }
}

pub(crate) fn shape_numbers(shape: &GradientShape) -> &[f64] {
    match shape {
        GradientShape::Linear(numbers) => numbers,
        GradientShape::Radial(numbers) => numbers,
        GradientShape::Conic(numbers) => numbers,
    }
}

pub(crate) fn matrix_numbers(
    onionskin::Matrix { a, b, c, d, e, f }: onionskin::Matrix,
) -> [f64; 6] {
    [a, b, c, d, e, f]
}

/// A segment's numbers, and how many it has.
pub(super) fn segment_numbers(segment: &Segment) -> ([f64; 7], usize) {
    match *segment {
        Segment::Move([x, y]) | Segment::Line([x, y]) => ([x, y, 0.0, 0.0, 0.0, 0.0, 0.0], 2),
        Segment::Curve([[a, b], [c, d], [e, f]], weight) => ([a, b, c, d, e, f, weight], 7),
        Segment::Close => ([0.0; 7], 0),
    }
}

/// A quick hash of many small parts, good enough to stand for them. It is never stored.
#[derive(Clone, Copy, Default)]
pub(crate) struct Digest(u64);

impl Digest {
    pub fn of(value: impl Hash) -> u64 {
        let mut digest = Self::default();
        value.hash(&mut digest);
        digest.0
    }

    /// Adds numbers, of which 0 and -0 are one.
    #[inline]
    pub fn numbers(&mut self, numbers: &[f64]) {
        for number in numbers {
            self.write_u64((number + 0.0).to_bits());
        }
    }
}

impl Hasher for Digest {
    #[inline]
    fn write_u64(&mut self, word: u64) {
        // SplitMix64's mixing, which loses nothing of either part.
        let mut mixed = (self.0.rotate_left(23) ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15);
        mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        self.0 = mixed ^ mixed >> 31;
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.write_u64(XxHash3_64::oneshot(bytes));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
