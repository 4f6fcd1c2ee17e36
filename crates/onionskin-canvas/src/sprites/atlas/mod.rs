//! Reads the JSON that Aseprite and TexturePacker write beside a sheet. They share one layout.

mod json;
mod slices;
mod tags;

use std::path::{Path, PathBuf};

use super::animation::{Animation, frames_of};
use super::{Sprite, SpriteSheet, check_region};
use crate::{Error, Image, file, limits};
use json::Json;
use tags::Timeline;

/// How long a frame shows if the file does not say. It is Aseprite's default.
const DEFAULT_MS: f64 = 100.0;

/// # Atlases
impl SpriteSheet {
    /// Reads an atlas's JSON and the images that it names, which are looked for beside it, as are
    /// the other packs of a PixiJS multipack. If its one image is not there, the PNG that has the
    /// JSON's own name is taken. See [`from_json`](Self::from_json).
    ///
    /// # Errors
    /// If a file cannot be read or is not what it should be. The error names it.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let first = Pack::open(path)?;
        let related = first.json.get("meta").get("related_multi_packs").values();
        let related = related.filter_map(Json::text);
        let related = related.map(|name| Pack::open(&beside(path, name)));
        let mut packs: Vec<_> = related.collect::<Result<_, _>>()?;
        packs.insert(0, first);
        read(&packs).map_err(file::blaming(path))
    }

    /// Cuts `image` as the JSON of Aseprite or TexturePacker says, in its hash or its array form.
    ///
    /// Frames are cells in the order of the file, and regions by their names, as Aseprite's slices
    /// are. They may be trimmed or turned, and may have a pivot: TexturePacker's, or that of a
    /// slice. Tags, with their durations, directions and repeats, and PixiJS's `animations` are for
    /// [`Playing`](super::Playing).
    ///
    /// # Errors
    /// If the text is not such JSON, a frame is outside the image, or a tag's frames cannot be told.
    pub fn from_json(image: &Image, json: &str) -> Result<Self, Error> {
        let (json, images) = (Json::parse(json)?, vec![image.clone()]);
        match textures(&json)?.len() {
            1 => read(&[Pack { json, images }]),
            count => Err(bad(format!(
                "the atlas has {count} images; load it with `SpriteSheet::open`"
            ))),
        }
    }
}

/// One file of JSON, and an image for each of its [`textures`].
struct Pack {
    json: Json,
    images: Vec<Image>,
}

impl Pack {
    fn open(path: &Path) -> Result<Self, Error> {
        file::read(path, |bytes| {
            let json = Json::parse(&file::text_of(&bytes))?;
            let textures = textures(&json)?;
            let open = |texture: &&Json| {
                let name = texture.get("image").text();
                let name = name.or(json.get("meta").get("image").text());
                let named = name.map(|name| beside(path, name));
                // The two files are often renamed together, which leaves the old name in the JSON.
                let namesake = Some(path.with_extension("png")).filter(|namesake| {
                    textures.len() == 1
                        && namesake.exists()
                        && !named.as_deref().is_some_and(Path::exists)
                });
                let found = namesake.or(named);
                Image::open(found.ok_or_else(|| bad("it names no image in `meta.image`"))?)
            };
            let images = textures.iter().map(open).collect::<Result<_, _>>()?;
            Ok(Self { json, images })
        })
    }
}

/// The file that the one at `path` calls `name`. Some exports have the whole path on the artist's machine.
fn beside(path: &Path, name: &str) -> PathBuf {
    let (folder, name) = (path.parent().unwrap_or(path), name.replace('\\', "/"));
    let written = Some(folder.join(&name)).filter(|path| path.exists());
    written.unwrap_or_else(|| folder.join(name.rsplit('/').next().unwrap_or_default()))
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

struct Frame<'a> {
    name: Option<&'a str>,
    sprite: Sprite,
    ms: f64,
}

fn read(packs: &[Pack]) -> Result<SpriteSheet, Error> {
    let (mut pages, mut frames) = (Vec::new(), Vec::new());
    for Pack { json, images } in packs {
        for (texture, image) in textures(json)?.into_iter().zip(images) {
            read_texture(texture.get("frames"), image, &mut pages, &mut frames)?;
        }
    }
    let meta = packs[0].json.get("meta");
    let mut sheet = SpriteSheet::new(&pages[0]);
    sheet.pages = pages;
    let timeline = Timeline::new(&frames, meta.get("frameTags"));
    // Nothing says which of several sprites a slice belongs to.
    if timeline.is_of_one_sprite() {
        slices::set_pivots(&mut frames, meta.get("slices"));
        (sheet.regions).extend(slices::regions(&frames, meta.get("slices")));
    }
    for Frame { name, sprite, .. } in &frames {
        sheet.frames.push(*sprite);
        (sheet.regions).extend(name.map(|name| (name.to_owned(), *sprite)));
    }

    let all = Animation::new("", timed(&frames)).ok();
    sheet.animations.extend(all.map(|all| (String::new(), all)));
    for (name, listed) in packs
        .iter()
        .flat_map(|it| it.json.get("animations").members())
    {
        let (name, listed) = (name.unwrap_or_default(), listed.values());
        let listed = listed.map(|frame| frame.text().unwrap_or_default());
        let animation = Animation::new(name, frames_of(&sheet, name, listed, DEFAULT_MS)?)?;
        sheet.animations.insert(name.to_owned(), animation);
    }
    // Of two tags with one name, the first stands.
    let tags: Vec<_> = meta.get("frameTags").values().collect();
    for tag in tags.into_iter().rev() {
        let (name, animation) = timeline.animation(tag, &frames)?;
        sheet.animations.insert(name.to_owned(), animation);
    }
    Ok(sheet)
}

fn timed(frames: &[Frame<'_>]) -> Vec<(Sprite, f64)> {
    frames.iter().map(|it| (it.sprite, it.ms)).collect()
}

/// Adds `image` to `pages`, with a copy for its turned frames, and those `listed` to `frames`.
fn read_texture<'a>(
    listed: &'a Json,
    image: &Image,
    pages: &mut Vec<Image>,
    frames: &mut Vec<Frame<'a>>,
) -> Result<(), Error> {
    let (page, mut polygons) = (pages.len(), Vec::new());
    pages.push(image.clone());
    for (key, frame) in listed.members() {
        let name = key.or(frame.get("filename").text());
        let label = name.map_or_else(|| frames.len().to_string(), str::to_owned);
        let mut sprite = sprite(frame, &label)?;
        let [x, y, width, height] = sprite.stored;
        let is_turned = matches!(frame.get("rotated"), Json::Bool(true));
        let place = if is_turned {
            [x, y, height, width]
        } else {
            sprite.stored
        };
        check_region(image, &label, place)?;
        polygons.extend(frame.get("triangles").values().next().map(|_| place));
        sprite.page = page as u32 + u32::from(is_turned);
        if is_turned {
            if pages.len() == page + 1 {
                pages.push(turned_back(image)?);
            }
            sprite.stored = [y, image.width() - x - height, width, height];
        }
        let ms = frame.get("duration").number();
        let ms = ms.map_or(DEFAULT_MS, |ms| ms.max(0.0));
        frames.push(Frame { name, sprite, ms });
    }
    check_apart(polygons)
}

fn sprite(frame: &Json, name: &str) -> Result<Sprite, Error> {
    let rectangle = |key| frame.get(key).each(["x", "y", "w", "h"], Json::whole);
    let mut stored = rectangle("frame").ok_or_else(|| {
        bad(format!(
            "the frame {name:?} needs a `frame` with whole numbers for x, y, w and h"
        ))
    })?;
    // Aseprite, whose frames have durations, counts its inner padding in `frame` and nowhere else.
    if let Some([.., width, height]) = rectangle("spriteSourceSize")
        && frame.get("duration").number().is_some()
        && let Some(both_sides) = stored[2].checked_sub(width)
        && stored[3].checked_sub(height) == Some(both_sides)
    {
        let [x, y] = [stored[0], stored[1]].map(|at| at.saturating_add(both_sides / 2));
        stored = [x, y, width, height];
    }
    let mut sprite = Sprite::whole(stored);
    if let Some(size) = frame.get("sourceSize").each(["w", "h"], Json::whole) {
        let trimmed = frame.get("spriteSourceSize").each(["x", "y"], Json::whole);
        (sprite.size, sprite.trimmed) = (size, trimmed.unwrap_or_default());
    }
    let share = |key| frame.get(key).each(["x", "y"], Json::number);
    let [width, height] = sprite.size.map(f64::from);
    sprite.pivot = (share("pivot").or(share("anchor"))).map(|[x, y]| [x * width, y * height]);
    Ok(sprite)
}

/// Frames are drawn as rectangles, so those of polygons must not reach into each other's.
fn check_apart(mut places: Vec<[u32; 4]>) -> Result<(), Error> {
    places.sort_unstable();
    places.dedup();
    let is_overlapped = |(index, &[x, y, width, height]): (usize, &[u32; 4])| {
        let mut across = places[index + 1..]
            .iter()
            .take_while(|it| it[0] < x + width);
        across.any(|it| it[1] < y + height && y < it[1] + it[3])
    };
    if places.iter().enumerate().any(is_overlapped) {
        return Err(bad(
            "its frames are polygons that are packed into each other's corners; export it with the algorithm MaxRects",
        ));
    }
    Ok(())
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
