//! Reads the calls of a take, one at a time. Nothing in the bytes is trusted.

use std::sync::Arc;

use onionskin::call::{
    Call, FontChange, GradientData, GradientShape, Method, Operand, PatternData, Segment,
};
use onionskin::limits::MAX_PATH_SEGMENTS;
use onionskin::tiny_skia::{IntSize, Pixmap};
use onionskin::{Color, Image, Matrix, Path2D};
use rustc_hash::FxHashMap;

use super::bytes::{Column, unpack_segment};
use super::numbers::Numbers;
use super::shelf::Shelf;
use super::{Fault, Files, Take, column, kind, pixels, step};

/// The most dashes, colour stops or font changes in one operand.
const LONGEST_LIST: usize = 1 << 20;

pub(crate) enum Event {
    Call(Call),
    /// The frame is over, and shows this canvas or image, or nothing.
    Frame(Operand),
}

pub(crate) struct Decoder<'a> {
    take: &'a Take,
    files: &'a Files,
    segments_read: usize,
    columns: Vec<Column>,
    numbers: Numbers,
    methods: Vec<Method>,
    canvas: u32,
    shelf: Shelf,
    fonts: FxHashMap<String, Arc<Vec<u8>>>,
}

impl<'a> Decoder<'a> {
    pub fn new(take: &'a Take, files: &'a Files) -> Self {
        Self {
            take,
            files,
            segments_read: 0,
            columns: vec![Column::default()],
            numbers: Numbers::default(),
            methods: Vec::new(),
            canvas: 0,
            shelf: Shelf::default(),
            fonts: FxHashMap::default(),
        }
    }

    /// Goes up with each large operand, which may have been slow to read.
    pub fn things_shelved(&self) -> usize {
        self.shelf.count()
    }

    pub fn next(&mut self) -> Result<Event, Fault> {
        // Recording never changes canvas or names a method twice running.
        let (mut moved, mut named) = (false, false);
        if self.columns[column::STEPS].is_at_end() {
            let segment = self.take.segments.get(self.segments_read);
            self.columns = unpack_segment(segment.ok_or("its calls end too soon")?)?;
            self.segments_read += 1;
        }
        loop {
            match self.columns[column::STEPS].byte()? {
                step::END_FRAME => return self.operand(column::CONTROL).map(Event::Frame),
                step::CANVAS if !std::mem::replace(&mut moved, true) => {
                    self.canvas = self.columns[column::CONTROL].varint()?.try_into()?;
                }
                step::NAME_METHOD if !std::mem::replace(&mut named, true) => self.name_method()?,
                byte => {
                    return self
                        .call(byte.wrapping_sub(step::FIRST_METHOD).into())
                        .map(Event::Call);
                }
            }
        }
    }

    fn name_method(&mut self) -> Result<(), Fault> {
        let name = self.columns[column::CONTROL].text()?;
        let method = Method::ALL.iter().find(|method| method.name() == name);
        match method.filter(|method| !self.methods.contains(method)) {
            Some(&method) => self.methods.push(method),
            None => return Err(format!("it calls {name:.40?}, which this onionskin lacks").into()),
        }
        Ok(())
    }

    #[inline]
    fn call(&mut self, place: usize) -> Result<Call, Fault> {
        let method = *self.methods.get(place).ok_or("a call has no method")?;
        let first = column::of_method(place);
        let mut numbers = [0.0; Call::MOST_NUMBERS];
        for (column, number) in (first + 1..).zip(&mut numbers[..method.parameters().len()]) {
            *number = self.numbers.read(&mut self.columns, column)?;
        }
        Ok(Call::new(
            self.canvas,
            method,
            &numbers,
            self.operand(first)?,
        ))
    }

    fn inner_numbers<const N: usize>(&mut self) -> Result<[f64; N], Fault> {
        let mut numbers = [0.0; N];
        for number in &mut numbers {
            *number = self.numbers.read(&mut self.columns, column::NUMBERS)?;
        }
        Ok(numbers)
    }

    fn list<T>(
        &mut self,
        column: usize,
        most: usize,
        mut item: impl FnMut(&mut Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        (0..self.columns[column].count(most)?)
            .map(|_| item(self))
            .collect()
    }

    #[inline]
    fn operand(&mut self, column: usize) -> Result<Operand, Fault> {
        match self.columns[column].byte()? {
            kind::NONE => Ok(Operand::None),
            kind::PATTERN => {
                let repetition = self.columns[column].text()?.parse()?;
                let [a, b, c, d, e, f] = self.inner_numbers()?;
                let source = match self.columns[column].byte()? {
                    kind::NONE => Operand::None,
                    kind => self.plain_operand(column, kind)?,
                };
                Ok(Operand::Pattern(Arc::new(PatternData {
                    source,
                    repetition,
                    transform: Matrix::new(a, b, c, d, e, f),
                })))
            }
            kind => self.plain_operand(column, kind),
        }
    }

    /// An operand that holds no other.
    fn plain_operand(&mut self, column: usize, kind: u8) -> Result<Operand, Fault> {
        let from = &mut self.columns[column];
        Ok(match kind {
            kind::TEXT => Operand::Text(from.text()?.into()),
            kind::LIST => {
                let numbers = self.list(column, LONGEST_LIST, Self::inner_numbers::<1>)?;
                Operand::List(numbers.as_flattened().into())
            }
            kind::BYTE_COLOR | kind::FLOAT_COLOR => Operand::Color(read_color(from, kind)?),
            kind::GRADIENT => Operand::Gradient(Arc::new(self.gradient(column)?)),
            kind::CANVAS => Operand::Canvas(from.varint()?.try_into()?),
            kind::SHELVED => {
                let thing = self.shelf.get(from.varint()?.try_into()?);
                thing
                    .ok_or("a call uses something that is not there")?
                    .clone()
            }
            _ => {
                let thing = self.large(column, kind)?;
                self.shelf.put(thing.clone());
                thing
            }
        })
    }

    fn gradient(&mut self, column: usize) -> Result<GradientData, Fault> {
        let shape = match self.columns[column].byte()? {
            3 => GradientShape::Conic(self.inner_numbers()?),
            4 => GradientShape::Linear(self.inner_numbers()?),
            _ => GradientShape::Radial(self.inner_numbers()?),
        };
        let stops = self.list(column, LONGEST_LIST, |this| {
            let ([offset], kind) = (this.inner_numbers()?, this.columns[column].byte()?);
            Ok((offset, read_color(&mut this.columns[column], kind)?))
        })?;
        Ok(GradientData { shape, stops })
    }

    fn large(&mut self, column: usize, kind: u8) -> Result<Operand, Fault> {
        Ok(match kind {
            kind::PATH => {
                let segments = self.list(column, MAX_PATH_SEGMENTS, |this| this.segment(column))?;
                Operand::Path(Path2D::from_segments(segments))
            }
            kind::IMAGE_FILE => {
                let place = self.columns[column].varint()?;
                let image = pixels::decode_file(self.file(place)?.1)?;
                self.dress(column, image)?
            }
            kind::IMAGE_TEXT => {
                let image = pixels::decode_file(self.columns[column].bytes()?)?;
                self.dress(column, image)?
            }
            kind::IMAGE => {
                let picture = pixels::read(&mut self.columns[column::PICTURES], &self.shelf)?;
                let size = IntSize::from_wh(picture.width(), picture.height());
                let pixmap = size.and_then(|size| Pixmap::from_vec(picture.into_raw(), size));
                self.dress(
                    column,
                    Image::from_pixmap(pixmap.ok_or("a picture has no pixels")?)?,
                )?
            }
            kind::PIXELS => {
                let picture = pixels::read(&mut self.columns[column::PICTURES], &self.shelf)?;
                Operand::Pixels(Arc::new(picture))
            }
            kind::FONTS => {
                let changes = self.list(column, LONGEST_LIST, |this| this.font_change(column))?;
                Operand::Fonts(changes.into())
            }
            _ => return Err("an argument is of no known kind".into()),
        })
    }

    fn segment(&mut self, column: usize) -> Result<Segment, Fault> {
        Ok(match self.columns[column].byte()? {
            b'M' => Segment::Move(self.inner_numbers()?),
            b'L' => Segment::Line(self.inner_numbers()?),
            b'C' => {
                let [a, b, c, d, e, f, weight] = self.inner_numbers()?;
                Segment::Curve([[a, b], [c, d], [e, f]], weight)
            }
            _ => Segment::Close,
        })
    }

    /// Gives an image its name, and its way of being reduced.
    fn dress(&mut self, column: usize, mut image: Image) -> Result<Operand, Fault> {
        let from = &mut self.columns[column];
        if let name @ [_, ..] = from.bytes()? {
            let name = String::from_utf8_lossy(&name[..name.len().min(512)]);
            image = image.with_name(&name.replace(char::is_control, "?"));
        }
        if from.byte()? != 0 {
            image = image.with_averaged_reductions();
        }
        Ok(Operand::Image(image))
    }

    fn file(&self, place: u64) -> Result<(&'a String, &'a Arc<[u8]>), Fault> {
        let source = self.take.sources.get(usize::try_from(place)?);
        let name = source
            .ok_or("a call uses a file that is not listed")?
            .name();
        let file = self.files.get_key_value(&name);
        Ok(file.ok_or_else(|| format!("it needs {name}, which is not there"))?)
    }

    fn font_change(&mut self, column: usize) -> Result<FontChange, Fault> {
        let place = self.columns[column].varint()?.checked_sub(1);
        let file = place.map(|place| self.file(place)).transpose()?;
        let mut words = self.columns[column]
            .list(|from| Ok(from.text()?.to_owned()))?
            .into_iter();
        let mut word = || words.next().ok_or("a font has no name");
        let Some((name, file)) = file else {
            return Ok(FontChange::Alias {
                name: word()?,
                family: word()?,
            });
        };
        let (family, descriptors) = (word()?, words.collect());
        let shared = self.fonts.entry(name.clone());
        Ok(FontChange::Add {
            family,
            file: shared.or_insert_with(|| Arc::new(file.to_vec())).clone(),
            descriptors,
        })
    }
}

fn read_color(from: &mut Column, kind: u8) -> Result<Color, Fault> {
    if kind == kind::BYTE_COLOR {
        let [red, green, blue, alpha] = from.array()?;
        return Ok(Color::rgba(red, green, blue, f64::from(alpha) / 255.0));
    }
    let mut component = || from.array().map(f32::from_le_bytes);
    let components = [component()?, component()?, component()?, component()?];
    Ok(Color::from_components(components))
}
