//! The JSON of Aseprite and TexturePacker.

use std::fs;

use onionskin::{Error, Playing, Pose, SpriteId, SpriteSheet};

use crate::sprites::{corners, image, painted};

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
    fs::write(folder.path().join("packed.png"), png).unwrap();
    fs::write(folder.path().join("packed.json"), PACKED).unwrap();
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

#[test]
fn aseprites_inner_padding_is_no_part_of_a_frame() {
    let json = r#"{"frames": [{"frame": {"x": 2, "y": 3, "w": 6, "h": 5}, "duration": 100,
        "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 3}, "sourceSize": {"w": 4, "h": 3}}]}"#;
    let sheet = SpriteSheet::from_json(&image(), json).unwrap();
    assert_eq!(corners(&sheet, 0), [[3, 4], [6, 6]]);
}

#[test]
fn a_slice_is_a_region_even_where_its_frame_was_trimmed() {
    let json = r#"{"frames": [{"frame": {"x": 10, "y": 5, "w": 4, "h": 4},
        "spriteSourceSize": {"x": 2, "y": 2, "w": 4, "h": 4}, "sourceSize": {"w": 8, "h": 8}}],
        "meta": {"slices": [{"name": "door", "keys": [{"frame": 0, "bounds": {"x": -1, "y": 5, "w": 5, "h": 3}}]}]}}"#;
    let sheet = SpriteSheet::from_json(&image(), json).unwrap();
    assert_eq!("door".locate(&sheet).unwrap().size(), (5, 3));
    let drawn = painted(|ctx| ctx.draw_sprite(&sheet, "door", (0, 0)));
    assert_eq!(drawn, ((3, 0), vec![[10, 8], [11, 8]]));
}

/// The column at which the last of `tags` starts, in a row of frames that have these names.
fn start_of_tag(names: &str, tags: &[(&str, u32, u32)]) -> Result<u8, String> {
    let frames = names.split(',').enumerate().map(|(x, name)| {
        format!(r#"{{"filename": "{name}", "frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#)
    });
    let listed = (tags.iter())
        .map(|(name, from, to)| format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#));
    let [frames, listed] = [Vec::from_iter(frames), listed.collect()].map(|all| all.join(","));
    let json = format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": [{listed}]}}}}"#);
    let sheet = SpriteSheet::from_json(&image(), &json).map_err(|error| error.to_string())?;
    Ok(corners(&sheet, Playing::new(tags[tags.len() - 1].0, 0))[0][0])
}

#[test]
fn a_tag_counts_from_the_start_of_its_own_sprite() {
    let two = "bat 0.aseprite,bat 1.aseprite,rat 0.aseprite,rat 1.aseprite";
    assert_eq!(start_of_tag(two, &[("rat-run", 1, 1)]), Ok(3));
    let by_tag = "bat_fly:0,rat_sit:0,rat_run:0,rat_run:1";
    assert_eq!(start_of_tag(by_tag, &[("rat_run", 1, 2)]), Ok(2));
    let split = "rat #sit 0.ase,rat #run 0.ase,rat #run 1.ase";
    assert_eq!(start_of_tag(split, &[("run", 4, 5)]), Ok(1));
    let nested = "sit 0.ase,run 0.ase,run 1.ase";
    assert_eq!(
        start_of_tag(nested, &[("sit", 0, 0), ("run", 1, 2), ("most", 1, 2)]),
        Ok(1)
    );
    let layers = "rat (fur) 0.ase,rat (fur) 1.ase,rat (hat) 0.ase,rat (hat) 1.ase";
    assert_eq!(start_of_tag(layers, &[("run", 1, 1)]), Ok(1));

    let unsure = start_of_tag(two, &[("run", 1, 1)]).unwrap_err();
    assert!(unsure.contains("--tagname-format"), "{unsure}");
    let gapped = start_of_tag("rat 0.ase,rat 2.ase,rat 3.ase", &[("run", 1, 2)]).unwrap_err();
    assert!(gapped.contains("Ignore Empty"), "{gapped}");
}

#[test]
fn packs_are_joined_and_a_renamed_image_is_found() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, bytes: &[u8]| fs::write(folder.path().join(name), bytes).unwrap();
    let png = onionskin::output::encode_png(image().pixmap());
    write("first.png", &png);
    write("packed.png", &png);
    write("second.json", PACKED.as_bytes());
    let first = r#"{"frames": {"c": {"frame": {"x": 7, "y": 7, "w": 1, "h": 1}}}, "animations": {"all": ["c", "a"]},
        "meta": {"image": "old-name.png", "related_multi_packs": ["second.json"]}}"#;
    let utf16: Vec<_> = format!("\u{feff}{first}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    write("first.json", &utf16);
    let sheet = SpriteSheet::open(folder.path().join("first.json")).unwrap();
    let at = |ms| painted(|ctx| ctx.draw_sprite(&sheet, Playing::new("all", ms), (0, 0))).1[0];
    assert_eq!([at(0), at(100)], [[7, 7], [4, 1]]);
}

#[test]
fn polygons_load_unless_their_rectangles_overlap() {
    let with_second_at = |x| {
        let frame = |x| {
            format!(
                r#"{{"frame": {{"x": {x}, "y": 0, "w": 4, "h": 4}}, "triangles": [[0, 1, 2]]}}"#
            )
        };
        SpriteSheet::from_json(
            &image(),
            &format!(r#"{{"frames": [{}, {}]}}"#, frame(0), frame(x)),
        )
    };
    assert!(with_second_at(0).is_ok() && with_second_at(4).is_ok());
    assert!(
        with_second_at(3)
            .unwrap_err()
            .to_string()
            .contains("polygons")
    );
}
