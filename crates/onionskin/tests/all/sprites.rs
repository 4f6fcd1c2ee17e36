//! Sprite sheets.

use onionskin::image::{Rgba, RgbaImage};
use onionskin::{Context, Grid, Image, Matrix, Mistake, Pose, SpriteId, SpriteSheet};

/// 20x14, each pixel's red and green being its column and row.
pub fn image() -> Image {
    Image::from_rgba(&RgbaImage::from_fn(20, 14, |x, y| {
        Rgba([x as u8, y as u8, 0, 255])
    }))
    .unwrap()
}

/// The first and last pixel of the image that the sprite shows.
pub fn corners(sheet: &SpriteSheet, sprite: impl SpriteId) -> [[u8; 2]; 2] {
    let mut ctx = Context::new(30, 30).unwrap();
    ctx.draw_sprite(sheet, sprite, (3, 2));
    let picture = ctx.to_rgba_image();
    let drawn: Vec<_> = picture.pixels().filter(|pixel| pixel[3] > 0).collect();
    assert_eq!(drawn[0], &picture[(3, 2)]);
    [drawn[0], drawn[drawn.len() - 1]].map(|pixel| [pixel[0], pixel[1]])
}

#[test]
fn cells_count_row_by_row_past_margin_and_spacing() {
    let grid = Grid::new(4, 5).margin(1).spacing(2);
    let sheet = SpriteSheet::grid(&image(), grid).unwrap();
    assert_eq!(sheet.cell_count(), 6);
    assert_eq!(corners(&sheet, 0), [[1, 1], [4, 5]]);
    assert_eq!(corners(&sheet, 5), [[13, 8], [16, 12]]);
    assert_eq!(
        corners(&SpriteSheet::grid(&image(), grid.columns(2)).unwrap(), 2),
        [[1, 8], [4, 12]]
    );
}

#[test]
fn a_region_may_reach_the_edge_but_not_pass_it() {
    let with = |region| SpriteSheet::new(&image()).with_region("door", region);
    assert_eq!(
        corners(&with((17, 4, 3, 10)).unwrap(), "door"),
        [[17, 4], [19, 13]]
    );
    let error = with((17, 4, 4, 10)).unwrap_err().to_string();
    assert_eq!(
        error,
        "the region \"door\", 4x10 at 17, 4, does not fit in the sprite sheet of 20x14"
    );
    assert!(with((u32::MAX, 0, 2, 2)).is_err() && with((0, 0, 0, 2)).is_err());
}

#[test]
fn a_grid_that_does_not_fit_is_an_error() {
    let cell = Grid::new(4, 4);
    for grid in [
        Grid::new(0, 4),
        Grid::new(4, 15),
        cell.columns(6),
        cell.columns(0),
        cell.margin(u32::MAX),
    ] {
        assert!(SpriteSheet::grid(&image(), grid).is_err(), "{grid:?}");
    }
}

#[test]
fn a_missing_sprite_draws_nothing_and_blames_the_caller() {
    let (sheet, mut ctx) = (
        SpriteSheet::grid(&image(), Grid::new(10, 7)).unwrap(),
        Context::new(9, 9).unwrap(),
    );
    ctx.draw_sprite(&sheet, 4, (0, 0));
    ctx.draw_sprite(&sheet, "door", (0, 0));
    let warnings = ctx.take_warnings();
    assert_eq!(
        warnings[0].mistake,
        Mistake::MissingCell { index: 4, count: 4 }
    );
    assert_eq!(warnings[1].site.file, file!());
    assert!(ctx.pixmap().data().iter().all(|&byte| byte == 0));
}

/// The red and green of each pixel that `draw` paints, row by row, and where the first one is.
pub fn painted(draw: impl FnOnce(&mut Context)) -> ((u32, u32), Vec<[u8; 2]>) {
    let mut ctx = Context::new(30, 30).unwrap();
    draw(&mut ctx);
    assert_eq!(ctx.take_warnings(), []);
    assert_eq!(ctx.get_transform(), Matrix::IDENTITY);
    let picture = ctx.to_rgba_image();
    let drawn: Vec<_> = picture
        .enumerate_pixels()
        .filter(|it| it.2[3] > 0)
        .collect();
    assert!(drawn.iter().all(|it| it.2[3] == 255));
    let colors = drawn.iter().map(|(_, _, pixel)| [pixel[0], pixel[1]]);
    ((drawn[0].0, drawn[0].1), colors.collect())
}

#[test]
fn any_integer_or_text_picks_a_sprite() {
    let sheet = SpriteSheet::grid(&image(), Grid::new(10, 7)).unwrap();
    let sheet = sheet.with_region("b", (10, 0, 10, 7)).unwrap();
    let name = String::from("b");
    let found = [
        corners(&sheet, 1_u32),
        corners(&sheet, 1_u8),
        corners(&sheet, 1_usize),
        corners(&sheet, &name),
        corners(&sheet, name),
    ];
    assert_eq!(found, [[[10, 0], [19, 6]]; 5]);
    assert_eq!((-1).locate(&sheet), Err(Mistake::NegativeCell(-1)));
}

#[test]
fn a_source_rectangle_is_cut_to_its_sprite() {
    let sheet = SpriteSheet::grid(&image(), Grid::new(2, 1)).unwrap();
    let drawn = painted(|ctx| ctx.draw_sprite(&sheet, 1, [-1, 0, 4, 3, 5, 5, 4, 3]));
    assert_eq!(drawn, ((6, 5), vec![[2, 0], [3, 0]]));
}

#[test]
fn a_pose_flips_and_turns_about_its_pivot() {
    let sheet = SpriteSheet::grid(&image(), Grid::new(2, 2)).unwrap();
    let posed = |pose| painted(|ctx| ctx.draw_sprite(&sheet, 0, pose));
    let (at, [a, b, c, d]) = (Pose::at([10.0_f32; 2]), [[0, 0], [1, 0], [0, 1], [1, 1]]);
    assert_eq!(posed(at), ((9, 9), vec![a, b, c, d]));
    let corner = at.pivot((0, 0.0_f32));
    assert_eq!(posed(corner.flip_x(true)), ((8, 10), vec![b, a, d, c]));
    assert_eq!(posed(corner.flip_y(true)), ((10, 8), vec![c, d, a, b]));
    let turned = corner.rotate(std::f32::consts::FRAC_PI_2);
    assert_eq!(posed(turned), ((8, 10), vec![c, a, d, b]));
    assert_eq!(posed(turned.flip_y(true)), ((10, 10), vec![a, c, b, d]));

    let mut ctx = Context::new(9, 9).unwrap();
    ctx.draw_image(&image(), at.rotate(f64::NAN));
    assert_eq!(ctx.take_warnings()[0].mistake, Mistake::Pose);
    assert!(ctx.pixmap().data().iter().all(|&byte| byte == 0));
}
