//! Sprite sheets.

use onionskin::image::{Rgba, RgbaImage};
use onionskin::{
    Context, Error, Grid, Image, Matrix, Mistake, Playing, Pose, SpriteId, SpriteSheet,
};

/// 20x14, each pixel's red and green being its column and row.
fn image() -> Image {
    Image::from_rgba(&RgbaImage::from_fn(20, 14, |x, y| {
        Rgba([x as u8, y as u8, 0, 255])
    }))
    .unwrap()
}

/// The first and last pixel of the image that the sprite shows.
fn corners(sheet: &SpriteSheet, sprite: impl SpriteId) -> [[u8; 2]; 2] {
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
fn painted(draw: impl FnOnce(&mut Context)) -> ((u32, u32), Vec<[u8; 2]>) {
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
    let corner = at.pivot([0, 0]);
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

/// Aseprite's hash form: twelve frames of one pixel, whose names do not sort in their order.
fn aseprite(tags: &str) -> Result<SpriteSheet, Error> {
    let frame = |x| {
        let duration = if x == 1 { 200 } else { 100 };
        format!(
            r#""a {x}.ase": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {duration}}}"#
        )
    };
    let frames = (0..12).map(frame).collect::<Vec<_>>().join(",");
    let json =
        format!("\u{feff}{{\"frames\": {{{frames}}}, \"meta\": {{\"frameTags\": [{tags}]}}}}");
    SpriteSheet::from_json(&image(), &json)
}

#[test]
fn tags_play_by_their_durations_direction_and_repeats() {
    for (rest, once, expected, duration) in [
        (r#""forward""#, false, "0112301123011230", 500.0),
        (r#""forward""#, true, "0112333333333333", 500.0),
        (
            r#""reverse", "repeat": "2""#,
            false,
            "3211032110000000",
            1000.0,
        ),
        (r#""pingpong""#, false, "0112321101123211", 900.0),
        (r#""pingpong""#, true, "0112321100000000", 900.0),
        (
            r#""pingpong", "repeat": "3""#,
            false,
            "0112321101123333",
            1300.0,
        ),
        (r#""pingpong_reverse""#, false, "3211011232110112", 900.0),
    ] {
        let tag = format!(r#"{{"name": "a", "from": 0, "to": 3, "direction": {rest}}}"#);
        let sheet = aseprite(&tag).unwrap();
        // Each is a hair before its tenth of a second, as a difference of two times may be.
        let shown = (0..16).map(|tick| {
            let playing = Playing::new("a", f64::from(tick * 100) - 1e-10);
            corners(&sheet, if once { playing.once() } else { playing })[0][0].to_string()
        });
        assert_eq!(shown.collect::<String>(), expected, "{rest}");
        assert_eq!(sheet.duration("a"), Some(duration), "{rest}");
    }
    let sheet = aseprite("").unwrap();
    assert_eq!(corners(&sheet, 10)[0], [10, 0]);
    assert_eq!(corners(&sheet, Playing::new("", 1250))[0], [11, 0]);
}

/// TexturePacker's array form. "b" is 3x2, stored turned clockwise, within 7x6.
const PACKED: &str = r#"{"frames": [
    {"filename": "a", "frame": {"x": 4, "y": 1, "w": 2, "h": 1}, "rotated": false, "trimmed": true,
     "spriteSourceSize": {"x": 3, "y": 2, "w": 2, "h": 1}, "sourceSize": {"w": 8, "h": 4}, "pivot": {"x": 0.5, "y": 1}},
    {"filename": "b", "frame": {"x": 10, "y": 5, "w": 3, "h": 2}, "rotated": true, "trimmed": true,
     "spriteSourceSize": {"x": 1, "y": 2, "w": 3, "h": 2}, "sourceSize": {"w": 7, "h": 6}}],
    "animations": {"both": ["b", "a"]}, "meta": {"image": "C:\\art\\packed.png"}}"#;

#[test]
fn trimmed_and_turned_frames_are_drawn_as_if_whole() {
    let folder = tempfile::tempdir().unwrap();
    let png = onionskin::output::encode_png(image().pixmap());
    std::fs::write(folder.path().join("packed.png"), png).unwrap();
    std::fs::write(folder.path().join("packed.json"), PACKED).unwrap();
    let sheet = SpriteSheet::open(folder.path().join("packed.json")).unwrap();

    let a = painted(|ctx| ctx.draw_sprite(&sheet, Playing::new("both", 100), (10, 10)));
    assert_eq!(a, ((13, 12), vec![[4, 1], [5, 1]]));
    let flipped = painted(|ctx| ctx.draw_sprite(&sheet, "a", Pose::at([10, 10]).flip_x(true)));
    assert_eq!(flipped, ((9, 8), vec![[5, 1], [4, 1]]));
    let doubled = painted(|ctx| ctx.draw_sprite(&sheet, "a", (0, 0, 16, 8)));
    assert_eq!((doubled.0, doubled.1.len()), ((6, 4), 8));
    let b = vec![[11, 5], [11, 6], [11, 7], [10, 5], [10, 6], [10, 7]];
    assert_eq!(
        painted(|ctx| ctx.draw_sprite(&sheet, "b", (0, 0))),
        ((1, 2), b)
    );
}

#[test]
fn an_aseprite_slice_gives_the_pivot_from_its_key_on() {
    let json = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}, {"frame": {"x": 8, "y": 0, "w": 8, "h": 8}}],
        "meta": {"slices": [{"keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 5, "h": 5}, "pivot": {"x": 3, "y": 4}}]}]}}"#;
    let sheet = SpriteSheet::from_json(&image(), json).unwrap();
    let pivots = [0, 1].map(|cell| cell.locate(&sheet).unwrap().pivot());
    assert_eq!(pivots, [None, Some([4.0, 6.0])]);
}

#[test]
fn a_bad_atlas_says_what_is_wrong() {
    let from = |json: &str| SpriteSheet::from_json(&image(), json);
    for (result, expected) in [
        (from("<TextureAtlas/>"), "it is not JSON"),
        (from("{}"), "it has no `frames`"),
        (
            from(&PACKED.replace(r#""x": 4"#, r#""x": -4"#)),
            "the frame \"a\" needs",
        ),
        (
            from(&PACKED.replace(r#""y": 5"#, r#""y": 12"#)),
            "\"b\", 2x3 at 10, 12, does not fit",
        ),
        (
            from(&PACKED.replace(r#"["b""#, r#"["c""#)),
            "\"both\" has a frame that the sheet lacks",
        ),
        (
            aseprite(r#"{"name": "x", "from": 3, "to": 12}"#),
            "\"x\" is not within the 12 frames",
        ),
        (SpriteSheet::open("hero.json"), "hero.json: no such file"),
    ] {
        let error = result.unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}
