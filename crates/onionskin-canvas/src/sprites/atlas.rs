//! Reads the JSON that Aseprite and TexturePacker write beside a sheet. They share one layout.

use std::path::Path;

use super::animation::{Animation, lacks_frame};
use super::json::Json;
use super::{Sprite, SpriteId, SpriteSheet, check_region};
use crate::{Error, Image, file, limits};

/// How long a frame shows if the file does not say. It is Aseprite's default.
const DEFAULT_MS: f64 = 100.0;

/// # Atlases
impl SpriteSheet {
    /// Reads an atlas's JSON, and the images that it names, which are looked for beside it.
    /// See [`from_json`](Self::from_json).
    ///
    /// # Errors
    /// If a file cannot be read or is not what it should be. The error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        file::read(path, |bytes| {
            let json = Json::parse(&bytes)?;
            let open = |texture: &Json| {
                let name = texture.get("image").text();
                let name = name.or(json.get("meta").get("image").text());
                let name = name.ok_or_else(|| bad("it names no image in `meta.image`"))?;
                // Some exports have the whole path on the artist's machine.
                let beside = folder.join(name.rsplit(['/', '\\']).next().unwrap_or(name));
                let written = Some(folder.join(name.replace('\\', "/")));
                Image::open(written.filter(|path| path.exists()).unwrap_or(beside))
            };
            let pages = textures(&json)?.into_iter().map(open);
            read(&json, pages.collect::<Result<_, _>>()?)
        })
    }

    /// Cuts `image` as the JSON of Aseprite or TexturePacker says, in its hash or its array form.
    ///
    /// Frames are cells in the order of the file, and regions by their names. They may be trimmed
    /// or turned, and may have a pivot: TexturePacker's, or that of an Aseprite slice. Tags, with
    /// their durations, directions and repeats, and PixiJS's `animations` are for
    /// [`Playing`](super::Playing).
    ///
    /// # Errors
    /// If the text is not such JSON, or a frame is outside the image.
    pub fn from_json(image: &Image, json: &str) -> Result<Self, Error> {
        let json = Json::parse(json.as_bytes())?;
        match textures(&json)?.len() {
            1 => read(&json, vec![image.clone()]),
            count => Err(bad(format!(
                "the atlas has {count} images; load it with `SpriteSheet::open`"
            ))),
        }
    }
}

fn bad(reason: impl Into<String>) -> Error {
    Error::Sheet(reason.into().into())
}

/// What lists the frames of each image. The form for Phaser 3 may have several.
fn textures(json: &Json) -> Result<Vec<&Json>, Error> {
    let mut textures: Vec<_> = json.get("textures").values().collect();
    if textures.is_empty() {
        textures.push(json);
    }
    let has_frames = |texture: &&Json| texture.get("frames").values().next().is_some();
    if !textures.iter().any(has_frames) {
        return Err(bad(
            "it has no `frames`; export it from Aseprite or TexturePacker as a JSON hash or array",
        ));
    }
    Ok(textures)
}

fn read(json: &Json, images: Vec<Image>) -> Result<SpriteSheet, Error> {
    let mut sheet = SpriteSheet::new(&images[0]);
    sheet.pages.clone_from(&images);
    let (mut names, mut durations) = (Vec::new(), Vec::new());
    for (page, (texture, image)) in textures(json)?.into_iter().zip(&images).enumerate() {
        let mut turned_page = None;
        for (key, frame) in texture.get("frames").members() {
            let name = key.or(frame.get("filename").text());
            let label = name.map_or_else(|| durations.len().to_string(), str::to_owned);
            let mut sprite = sprite(frame, &label)?;
            let [x, y, width, height] = sprite.stored;
            if matches!(frame.get("rotated"), Json::Bool(true)) {
                check_region(image, &label, [x, y, height, width])?;
                sprite.page = *turned_page.get_or_insert(sheet.pages.len()) as u32;
                if sprite.page as usize == sheet.pages.len() {
                    sheet.pages.push(turned_back(image)?);
                }
                sprite.stored = [y, image.width() - x - height, width, height];
            } else {
                check_region(image, &label, sprite.stored)?;
                sprite.page = page as u32;
            }
            sheet.frames.push(sprite);
            names.push(name);
            let duration = frame.get("duration").number();
            durations.push(duration.map_or(DEFAULT_MS, |ms| ms.max(0.0)));
        }
    }
    set_pivots(&mut sheet.frames, json.get("meta").get("slices"));
    for (name, sprite) in names.into_iter().zip(&sheet.frames) {
        sheet
            .regions
            .extend(name.map(|it| (it.to_owned(), *sprite)));
    }
    let timed: Vec<_> = sheet.frames.iter().copied().zip(durations).collect();
    add_animations(&mut sheet, json, &timed)?;
    Ok(sheet)
}

fn sprite(frame: &Json, name: &str) -> Result<Sprite, Error> {
    let stored = frame.get("frame").each(["x", "y", "w", "h"], Json::whole);
    let mut sprite = Sprite::whole(stored.ok_or_else(|| {
        bad(format!(
            "the frame {name:?} needs a `frame` with whole numbers for x, y, w and h"
        ))
    })?);
    if let Some(size) = frame.get("sourceSize").each(["w", "h"], Json::whole) {
        let trimmed = frame.get("spriteSourceSize").each(["x", "y"], Json::whole);
        (sprite.size, sprite.trimmed) = (size, trimmed.unwrap_or_default());
    }
    let share = |key| frame.get(key).each(["x", "y"], Json::number);
    let [width, height] = sprite.size.map(f64::from);
    sprite.pivot = (share("pivot").or(share("anchor"))).map(|[x, y]| [x * width, y * height]);
    Ok(sprite)
}

/// A packer turns frames clockwise. Turning the page back once lets them be drawn as any other.
fn turned_back(image: &Image) -> Result<Image, Error> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut turned = limits::new_pixmap(image.height(), image.width())?;
    for (row, pixels) in turned.pixels_mut().chunks_mut(height).enumerate() {
        let column = image.pixmap().pixels()[width - 1 - row..].iter();
        for (pixel, from) in pixels.iter_mut().zip(column.step_by(width)) {
            *pixel = *from;
        }
    }
    let name = format!("{image:?} (turned)");
    Ok(Image::from_pixmap(turned)?.with_name(&name))
}

/// Takes pivots from the first slice that has any. A key holds from its frame until the next key.
fn set_pivots(frames: &mut [Sprite], slices: &Json) {
    let key = |key: &Json| {
        let [left, top] = key.get("bounds").each(["x", "y"], Json::number)?;
        let [x, y] = key.get("pivot").each(["x", "y"], Json::number)?;
        Some((key.get("frame").whole()? as usize, [left + x, top + y]))
    };
    let keys_of = |slice: &Json| slice.get("keys").values().filter_map(key).collect();
    let mut slices = slices.values().map(keys_of);
    let keys: Vec<_> = slices
        .find(|it: &Vec<_>| !it.is_empty())
        .unwrap_or_default();
    for (index, frame) in frames.iter_mut().enumerate() {
        let begun = &keys[..keys.partition_point(|&(from, _)| from <= index)];
        frame.pivot = begun.last().map(|&(_, pivot)| pivot).or(frame.pivot);
    }
}

fn add_animations(
    sheet: &mut SpriteSheet,
    json: &Json,
    timed: &[(Sprite, f64)],
) -> Result<(), Error> {
    let all = Animation::new("", timed.to_vec()).ok();
    sheet.animations.extend(all.map(|all| (String::new(), all)));
    for (name, frames) in json.get("animations").members() {
        let name = name.unwrap_or_default();
        let frame = |frame: &Json| match frame.text().unwrap_or_default().locate(sheet) {
            Ok(sprite) => Ok((sprite, DEFAULT_MS)),
            Err(_) => Err(lacks_frame(name)),
        };
        let frames = frames.values().map(frame).collect::<Result<_, _>>()?;
        let animation = Animation::new(name, frames)?;
        sheet.animations.insert(name.to_owned(), animation);
    }
    // Of two tags with one name, the first stands.
    let tags: Vec<_> = json.get("meta").get("frameTags").values().collect();
    for tag in tags.into_iter().rev() {
        let name = tag.get("name").text().unwrap_or_default();
        let animation = tagged(name, tag, timed)?;
        sheet.animations.insert(name.to_owned(), animation);
    }
    Ok(())
}

fn tagged(name: &str, tag: &Json, timed: &[(Sprite, f64)]) -> Result<Animation, Error> {
    let range = tag.each(["from", "to"], Json::whole);
    let frames = range.and_then(|[from, to]| timed.get(from as usize..=to as usize));
    let mut frames = frames.map(<[_]>::to_vec).ok_or_else(|| {
        bad(format!(
            "the tag {name:?} is not within the {} frames; export them all, without `Ignore Empty`",
            timed.len()
        ))
    })?;
    let (reverse, ping_pong) = match tag.get("direction").text().unwrap_or("forward") {
        "forward" => (false, false),
        "reverse" => (true, false),
        "pingpong" => (false, true),
        "pingpong_reverse" => (true, true),
        other => {
            return Err(bad(format!(
                "the tag {name:?} has the unknown direction {other:?}"
            )));
        }
    };
    if reverse {
        frames.reverse();
    }
    let passes = tag.get("repeat").whole().filter(|&passes| passes > 0);
    Ok(Animation::new(name, frames)?.repeating(passes, ping_pong))
}
