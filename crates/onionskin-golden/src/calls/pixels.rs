//! Pictures that no file holds, such as pushed pixels and another renderer's frames.
//!
//! One is stored as a PNG of its bytes as they are, premultiplied or not. If most are those of the
//! last picture of its size, only the rectangle that changed is, with the rest of that cleared.

use std::io::Cursor;

use image::{ImageFormat, ImageReader, RgbaImage};
use onionskin::Image;
use onionskin::call::Operand;
use onionskin::output::encode_rgba_png;

use super::Fault;
use super::bytes::{Column, put_bytes, put_varint};
use super::shelf::Shelf;

type Pixel = [u8; 4];

/// The most pixels in a picture that calls may use: 8,192 squared.
pub(super) const MOST_PIXELS: u64 = 1 << 26;

pub(super) fn pixels_of(operand: &Operand) -> Option<((u32, u32), &[u8])> {
    match operand {
        Operand::Image(image) => Some(((image.width(), image.height()), image.pixmap().data())),
        Operand::Pixels(pixels) => Some((pixels.dimensions(), pixels.as_raw())),
        _ => None,
    }
}

pub(super) fn check_size((width, height): (u32, u32)) -> Result<(), Fault> {
    onionskin::limits::check_size(width, height)?;
    match u64::from(width) * u64::from(height) {
        1..=MOST_PIXELS => Ok(()),
        _ => {
            Err(format!("a picture of {width}x{height} is outside the limit of 2^26 pixels").into())
        }
    }
}

/// Decodes an image file, refusing a huge one by its header where that can be read.
pub(super) fn decode_file(file: &[u8]) -> Result<Image, Fault> {
    let header = ImageReader::new(Cursor::new(file)).with_guessed_format()?;
    header.into_dimensions().ok().map_or(Ok(()), check_size)?;
    let image = Image::decode_partly(file)?.0;
    check_size((image.width(), image.height())).map(|()| image)
}

/// Exchanges `old` and the clear pixel. Done twice it changes nothing.
fn swap_with_clear(pixel: Pixel, old: Pixel) -> Pixel {
    match pixel {
        _ if pixel == old => [0; 4],
        [0, 0, 0, 0] => old,
        _ => pixel,
    }
}

/// The left, top, right and bottom of what differs, unless that is over a quarter of the pixels in it.
fn sparse_change(old: &[Pixel], new: &[Pixel], width: usize) -> Option<[usize; 4]> {
    let (mut bounds, mut changed) = (None::<[usize; 4]>, 0);
    for (y, (old, new)) in old.chunks(width).zip(new.chunks(width)).enumerate() {
        if old != new {
            let differs = |x: &usize| old[*x] != new[*x];
            let (left, right) = ((0..width).find(differs)?, (0..width).rfind(differs)? + 1);
            changed += (left..right).filter(differs).count();
            let all = bounds.unwrap_or([left, y, right, y]);
            bounds = Some([all[0].min(left), all[1], all[2].max(right), y + 1]);
        }
    }
    (changed * 4 <= new.len()).then_some(bounds.unwrap_or([0, 0, 1, 1]))
}

pub(super) fn write(
    out: &mut Vec<u8>,
    size: (u32, u32),
    bytes: &[u8],
    shelf: &Shelf,
) -> Result<(), Fault> {
    check_size(size)?;
    let (new, width) = (bytes.as_chunks::<4>().0, size.0 as usize);
    let old = shelf.like(size).map(|old| old.as_chunks().0);
    let change = old.and_then(|old| Some((old, sparse_change(old, new, width)?)));
    let (corner, picture) = match change {
        Some((old, [left, top, right, bottom])) => {
            let patch = RgbaImage::from_fn((right - left) as u32, (bottom - top) as u32, |x, y| {
                let at = (top + y as usize) * width + left + x as usize;
                swap_with_clear(new[at], old[at]).into()
            });
            (top * width + left + 1, Some(patch))
        }
        None => (0, RgbaImage::from_raw(size.0, size.1, bytes.to_vec())),
    };
    for number in [size.0.into(), size.1.into(), corner as u64] {
        put_varint(out, number);
    }
    let png = picture.as_ref().and_then(encode_rgba_png);
    put_bytes(out, &png.ok_or("a picture has no pixels")?);
    Ok(())
}

pub(super) fn read(from: &mut Column, shelf: &Shelf) -> Result<RgbaImage, Fault> {
    let size = (from.varint()?.try_into()?, from.varint()?.try_into()?);
    check_size(size)?;
    let (corner, png) = (from.count(MOST_PIXELS as usize)?, from.bytes()?);
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(size.0), Some(size.1));
    reader.limits(limits);
    let patch = reader.decode()?.into_rgba8();
    let Some(corner) = corner.checked_sub(1) else {
        let whole = Some(patch).filter(|patch| patch.dimensions() == size);
        return Ok(whole.ok_or("a picture is not of its stated size")?);
    };
    let old = shelf.like(size).map(<[u8]>::to_vec);
    let mut picture = old
        .and_then(|old| RgbaImage::from_raw(size.0, size.1, old))
        .ok_or("a picture changes one that is not there")?;
    let (left, top) = (corner as u32 % size.0, corner as u32 / size.0);
    for (x, y, change) in patch.enumerate_pixels() {
        let pixel = picture.get_pixel_mut_checked(left + x, top + y);
        let pixel = pixel.ok_or("a change lies outside its picture")?;
        pixel.0 = swap_with_clear(change.0, pixel.0);
    }
    Ok(picture)
}
