//! Every output form, read back by the `image` crate's decoders.

use std::fs;
use std::io::Cursor;
use std::path::Path;

use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, Rgba, RgbaImage};
use tempfile::tempdir;

use super::{Format, encode_rgba_png, write_frames};
use crate::run::{Monitor, RunError, play};
use crate::{Context, Random, Scene, Settings, Stage, to_rgba_image};

/// A red square that moves ten pixels every second frame, on white or on nothing.
struct Hop {
    x: f64,
    opaque: bool,
}

fn hop() -> Hop {
    Hop {
        x: 0.0,
        opaque: true,
    }
}

impl Scene for Hop {
    const SIZE: (u32, u32) = (120, 10);

    fn update(&mut self, stage: &mut Stage<Self>) {
        self.x = f64::from(stage.frame() / 2 * 10);
        if stage.frame() == 30 {
            stage.context().resize(60, 10).unwrap();
        }
    }

    fn draw(&self, ctx: &mut Context) {
        ctx.clear_rect(0.0, 0.0, 120.0, 10.0);
        ctx.set_fill_style(if self.opaque { "white" } else { "#00f4" });
        ctx.fill_rect(0.0, 0.0, 120.0, 8.0);
        ctx.set_fill_style("red");
        ctx.fill_rect(self.x, 2.0, 4.0, 4.0);
        // Two far corners change together, so most of the changed rectangle stays as it was.
        ctx.fill_rect(119.0, self.x / 10.0 % 2.0, 1.0, 1.0);
    }
}

fn only(frames: &str) -> Settings {
    Settings {
        fps: 20.0,
        only: Some(frames.parse().unwrap()),
        ..Settings::default()
    }
}

fn write(frames: &str, format: Format, path: &Path) -> Result<(), RunError> {
    write_frames(&hop, &only(frames), format, path, &mut ()).map(drop)
}

fn drawn(scene: fn() -> Hop, frames: &str) -> Vec<RgbaImage> {
    let mut pictures = Vec::new();
    let keep = |_, picture: &_| {
        pictures.push(to_rgba_image(picture));
        Ok(())
    };
    play(&scene, &only(frames), &mut (), keep).unwrap();
    pictures
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn a_png_holds_its_pixels_exactly_in_the_smallest_colour_type() {
    const COLOUR_TYPE_AT: usize = 25;
    let mut random = Random::new(3);
    let mut noise = |_, _| Rgba([(); 4].map(|()| (random.next_f64() * 256.0) as u8));
    let cases = [
        (RgbaImage::from_pixel(1, 1, Rgba([9, 8, 7, 0])), 3),
        (
            RgbaImage::from_fn(256, 5, |x, _| Rgba([x as u8, 0, 0, 255 - x as u8])),
            3,
        ),
        (
            RgbaImage::from_fn(257, 3, |x, _| Rgba([x as u8, (x / 256) as u8, 0, 255])),
            2,
        ),
        (
            RgbaImage::from_fn(99, 150, |x, y| {
                Rgba([(x * 2) as u8, y as u8, (x * y / 60) as u8, 255])
            }),
            2,
        ),
        (
            RgbaImage::from_fn(70, 70, |x, y| {
                Rgba([(x * 3) as u8, (y / 2) as u8, 0, (x + y / 2) as u8])
            }),
            6,
        ),
        (RgbaImage::from_fn(1, 400, &mut noise), 6),
    ];
    for (picture, colour_type) in cases {
        let png = encode_rgba_png(&picture).unwrap();
        assert_eq!(png[COLOUR_TYPE_AT], colour_type);
        assert!(
            image::load_from_memory(&png).unwrap().into_rgba8() == picture,
            "{:?}",
            picture.dimensions()
        );
    }
    assert_eq!(encode_rgba_png(&RgbaImage::new(0, 4)), None);
}

#[test]
fn a_partial_run_writes_the_bytes_of_the_full_one() {
    let (full, part) = (tempdir().unwrap(), tempdir().unwrap());
    write("0..12", Format::Png, full.path()).unwrap();
    write("3,7..9", Format::Png, part.path()).unwrap();
    assert_eq!(names(part.path()), ["00003.png", "00007.png", "00008.png"]);
    for name in names(part.path()) {
        assert_eq!(
            fs::read(part.path().join(&name)).unwrap(),
            fs::read(full.path().join(&name)).unwrap()
        );
    }
    let read = names(full.path())
        .into_iter()
        .map(|name| image::open(full.path().join(name)).unwrap().into_rgba8());
    assert!(read.eq(drawn(hop, "0..12")));
}

#[test]
fn a_shorter_run_removes_its_own_stale_frames_and_nothing_else() {
    let out = tempdir().unwrap();
    write("0..6", Format::Png, out.path()).unwrap();
    fs::copy(out.path().join("00005.png"), out.path().join("keep.png")).unwrap();
    RgbaImage::new(2, 2)
        .save(out.path().join("00004.png"))
        .unwrap();
    write("0..2", Format::Png, out.path()).unwrap();
    assert_eq!(
        names(out.path()),
        ["00000.png", "00001.png", "00004.png", "keep.png"]
    );

    let error = write("0..6", Format::Png, out.path())
        .unwrap_err()
        .to_string();
    assert!(
        error.contains("00004.png") && error.contains("did not write"),
        "{error}"
    );
    assert_eq!(names(out.path()).len(), 4);
}

#[test]
fn a_single_file_replaces_only_one_that_an_earlier_run_wrote() {
    let out = tempdir().unwrap();
    let formats = [
        Format::Apng,
        #[cfg(feature = "gif-output")]
        Format::Gif,
        Format::Sheet,
        Format::Onion,
    ];
    for format in formats {
        let path = out.path().join("art.png");
        fs::write(&path, "mine").unwrap();
        let error = write("0..2", format, &path).unwrap_err().to_string();
        assert!(error.contains("did not write"), "{error}");
        assert_eq!(fs::read(&path).unwrap(), b"mine");

        // An empty file, as mktemp leaves, holds nothing to lose.
        fs::write(&path, "").unwrap();
        write("0..2", format, &path).unwrap();
        let first = fs::read(&path).unwrap();
        write("4..8", format, &path).unwrap();
        assert_ne!(fs::read(&path).unwrap(), first);

        write("0..2", Format::Png, out.path()).unwrap();
        write("0..2", format, &out.path().join("00001.png")).unwrap_err();
    }
}

#[test]
fn an_interrupted_run_leaves_whole_frames_and_no_part_of_a_movie() {
    struct StopAtThree;
    impl Monitor for StopAtThree {
        fn progress(&mut self, done: u32, _: u32) -> Result<(), RunError> {
            if done == 3 {
                Err(RunError::Interrupted)
            } else {
                Ok(())
            }
        }
    }
    let out = tempdir().unwrap();
    for (format, path) in [
        (Format::Png, out.path().to_owned()),
        (Format::Apng, out.path().join("a.png")),
    ] {
        let outcome = write_frames(&hop, &only("0..9"), format, &path, &mut StopAtThree);
        assert!(matches!(outcome, Err(RunError::Interrupted)));
    }
    assert_eq!(names(out.path()), ["00000.png", "00001.png", "00002.png"]);
}

#[test]
fn an_apng_plays_every_frame_exactly_and_keeps_the_pace_of_a_partial_run() {
    let path = tempdir().unwrap();
    let path = path.path().join("hop.png");
    for scene in [hop, || Hop {
        x: 0.0,
        opaque: false,
    }] {
        write_frames(&scene, &only("0..5,8"), Format::Apng, &path, &mut ()).unwrap();
        let decoder = PngDecoder::new(Cursor::new(fs::read(&path).unwrap())).unwrap();
        let frames = decoder
            .apng()
            .unwrap()
            .into_frames()
            .collect_frames()
            .unwrap();
        let delays: Vec<_> = frames
            .iter()
            .map(|frame| frame.delay().numer_denom_ms())
            .map(|(n, d)| n / d)
            .collect();
        assert_eq!(delays, [50, 50, 50, 50, 200, 50]);
        assert!(
            frames
                .into_iter()
                .map(image::Frame::into_buffer)
                .eq(drawn(scene, "0..5,8"))
        );
    }
}

#[test]
fn a_movie_refuses_a_canvas_that_changes_size() {
    let out = tempdir().unwrap();
    let error = write("28..32", Format::Apng, &out.path().join("a.png"))
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with("frame 30: the canvas went from 120x10 to 60x10"),
        "{error}"
    );
    assert!(names(out.path()).is_empty());
}

#[cfg(all(feature = "gif", feature = "gif-output"))]
#[test]
fn a_gif_of_few_colours_is_the_frames_on_white() {
    let path = tempdir().unwrap();
    let path = path.path().join("hop.gif");
    write("0..6", Format::Gif, &path).unwrap();
    let decoder =
        image::codecs::gif::GifDecoder::new(Cursor::new(fs::read(&path).unwrap())).unwrap();
    let mut expected = drawn(hop, "0..6");
    for pixel in expected
        .iter_mut()
        .flat_map(|picture| picture.pixels_mut())
        .filter(|pixel| pixel[3] == 0)
    {
        *pixel = Rgba([255; 4]);
    }
    assert!(
        decoder
            .into_frames()
            .map(|frame| frame.unwrap().into_buffer())
            .eq(expected)
    );
}

#[test]
fn an_onion_skin_shows_the_last_frame_solid_and_earlier_ones_ever_fainter() {
    let path = tempdir().unwrap();
    let path = path.path().join("onion.png");
    write("0,2,4,6", Format::Onion, &path).unwrap();
    let picture = image::open(&path).unwrap().into_rgba8();
    let greens = [50, 1, 11, 21, 31].map(|x| picture.get_pixel(x, 3)[1]);
    assert!(
        greens[0] == 255 && greens[4] == 0 && greens.is_sorted_by(|a, b| a > b),
        "{greens:?}"
    );
}

#[test]
fn a_contact_sheet_shows_each_frame_once() {
    let path = tempdir().unwrap();
    let path = path.path().join("sheet.png");
    write("0..7", Format::Sheet, &path).unwrap();
    let picture = image::open(&path).unwrap().into_rgba8();
    assert_eq!(
        picture
            .pixels()
            .filter(|pixel| pixel.0 == [255, 0, 0, 255])
            .count(),
        7 * (16 + 1)
    );
}
