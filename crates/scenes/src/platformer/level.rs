//! Draws a map of the Tiled editor, as the `tiled` crate reads it.

use std::f32::consts::FRAC_PI_2;
use std::io;
use std::path::Path;

use onionskin::{AnyError, Context, Grid, Image, Pose, SpriteSheet};
use tiled::{LayerTile, LayerType, Loader, Map, Tileset};

pub const TILE: f32 = 16.0;

pub struct Level {
    map: Map,
    /// One for each of the map's tile sets.
    sheets: Vec<SpriteSheet>,
    /// One for each of its layers.
    images: Vec<Option<Image>>,
}

/// With files on disk, `Loader::new()` and `Image::open` do instead of this.
fn file(path: &Path) -> io::Result<&'static [u8]> {
    Ok(match path.to_str() {
        Some("level.tmx") => art!("level.tmx"),
        Some("tiles.png") => art!("tiles.png"),
        Some("mountains.png") => art!("mountains.png"),
        Some("forest.png") => art!("forest.png"),
        Some("pines.png") => art!("pines.png"),
        _ => {
            return Err(io::Error::other(format!(
                "{} is not compiled in",
                path.display()
            )));
        }
    })
}

fn image(image: &tiled::Image) -> Result<Image, AnyError> {
    Ok(Image::decode(file(&image.source)?)?.with_name(&image.source.to_string_lossy()))
}

fn sheet(set: &Tileset) -> Result<SpriteSheet, AnyError> {
    let source = set.image.as_ref().ok_or("a tile set must be one image")?;
    let grid = Grid::new(set.tile_width, set.tile_height);
    let grid = grid.margin(set.margin).spacing(set.spacing);
    Ok(SpriteSheet::grid(&image(source)?, grid)?)
}

impl Level {
    pub fn load() -> Result<Self, AnyError> {
        let map = Loader::with_reader(file).load_tmx_map("level.tmx")?;
        let sheets = map.tilesets().iter().map(|set| sheet(set));
        let images = map.layers().map(|layer| {
            let source = layer.as_image_layer().and_then(|it| it.image.clone());
            source.as_ref().map(image).transpose()
        });
        Ok(Self {
            sheets: sheets.collect::<Result<_, _>>()?,
            images: images.collect::<Result<_, _>>()?,
            map,
        })
    }

    /// In pixels.
    pub fn size(&self) -> (u32, u32) {
        let map = &self.map;
        (map.width * map.tile_width, map.height * map.tile_height)
    }

    /// The class and the position of each object.
    pub fn objects(&self) -> impl Iterator<Item = (String, [f32; 2])> {
        let layers = self.map.layers().filter_map(|it| it.as_object_layer());
        let objects = layers.flat_map(|layer| layer.objects());
        objects.map(|object| (object.user_type.clone(), [object.x, object.y]))
    }

    /// Whether the layer called `name` has a tile at a point.
    pub fn has(&self, name: &str, [x, y]: [f32; 2]) -> bool {
        let layer = self.map.layers().find(|layer| layer.name == name);
        let [column, row] = [x, y].map(|pixels| (pixels / TILE).floor() as i32);
        let tiles = layer.and_then(|layer| layer.as_tile_layer());
        tiles.is_some_and(|tiles| tiles.get_tile(column, row).is_some())
    }

    /// Draws what is in view from `left`.
    pub fn draw(&self, ctx: &mut Context, left: f32) {
        let right = left + ctx.width() as f32;
        for (layer, image) in self.map.layers().zip(&self.images) {
            if let Some(image) = image {
                let (width, moved) = (image.width() as f32, (left * layer.parallax_x).round());
                ctx.draw_image(image, [left - moved % width, 0.0]);
                ctx.draw_image(image, [left - moved % width + width, 0.0]);
            } else if let LayerType::Tiles(tiles) = layer.layer_type() {
                for row in 0..self.map.height as i32 {
                    for column in (left / TILE) as i32..=(right / TILE) as i32 {
                        if let Some(tile) = tiles.get_tile(column, row) {
                            let centre = [column, row].map(|it| (it as f32 + 0.5) * TILE);
                            let sheet = &self.sheets[tile.tileset_index()];
                            ctx.draw_sprite(sheet, tile.id(), pose(&tile, centre));
                        }
                    }
                }
            }
        }
    }
}

/// Tiled swaps the axes first, and then flips. The swap is a flip and a quarter turn.
fn pose(tile: &LayerTile<'_>, centre: [f32; 2]) -> Pose {
    let pose = Pose::at(centre);
    if tile.flip_d {
        pose.flip_x(tile.flip_v)
            .flip_y(!tile.flip_h)
            .rotate(FRAC_PI_2)
    } else {
        pose.flip_x(tile.flip_h).flip_y(tile.flip_v)
    }
}
