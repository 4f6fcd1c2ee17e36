//! Decoding, against Chromium's picture of the files in `fixtures/cases/images`.

use std::path::PathBuf;

use onionskin::{Assets, Error, Image};

fn cases() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/cases")
}

fn read(name: &str) -> Vec<u8> {
    std::fs::read(cases().join("images").join(name)).unwrap()
}

/// The files, in the order that the page draws them.
fn names() -> Vec<String> {
    let page = std::fs::read_to_string(cases().join("image-file-formats.html")).unwrap();
    page.split('`')
        .nth(1)
        .unwrap()
        .split_whitespace()
        .map(String::from)
        .collect()
}

#[test]
fn every_format_and_tag_decodes_within_two_levels_of_chromium() {
    let chromium = Image::open(cases().join("image-file-formats.png")).unwrap();
    let mut wrong = Vec::new();
    for (index, name) in (0..).zip(names()) {
        let ours = Image::decode(&read(&name)).unwrap();
        let bytes = |image: &Image, x, y| {
            let pixel = image.pixmap().pixel(x, y).filter(|_| x < image.width());
            pixel.map_or([0; 4], |p| [p.red(), p.green(), p.blue(), p.alpha()])
        };
        let errors = (0..20 * 20).flat_map(|at| {
            let (x, y) = (at % 20, at / 20);
            let theirs = bytes(&chromium, index % 6 * 20 + x, index / 6 * 20 + y);
            bytes(&ours, x, y)
                .into_iter()
                .zip(theirs)
                .map(|(a, b)| a.abs_diff(b))
        });
        wrong.extend(
            errors
                .max()
                .filter(|&error| error > 2)
                .map(|error| (name, error)),
        );
    }
    assert_eq!(wrong, []);
}

#[test]
fn a_small_file_that_declares_a_huge_picture_is_refused() {
    let patched = |name: &str, marker: &[u8], skip: usize, size: &[u8]| {
        let mut file = read(name);
        let at = file
            .windows(marker.len())
            .position(|window| window == marker)
            .unwrap()
            + skip;
        file[at..at + size.len()].copy_from_slice(size);
        file
    };
    let mut png = Vec::new();
    let mut writer = png::Encoder::new(&mut png, 30_000, 30_000)
        .write_header()
        .unwrap();
    writer.write_chunk(png::chunk::IDAT, &[0; 8]).unwrap();
    drop(writer);
    let side = 30_000_u32.to_le_bytes();
    for file in [
        png,
        patched("grey.jpg", b"\xff\xc0", 5, &[0xea; 4]),
        patched("animated.gif", b"GIF", 6, &[0xea; 4]),
        patched("plain.bmp", b"BM", 18, &[side, side].concat()),
        patched("lossy.webp", b"VP8X", 12, &[0, 0x70, 0, 0, 0x70, 0]),
    ] {
        let result = Image::decode(&file);
        assert!(matches!(result, Err(Error::TooLarge { .. })), "{result:?}");
    }
}

#[test]
fn a_file_cut_anywhere_is_an_error_or_keeps_its_size() {
    for name in names() {
        let file = read(&name);
        for length in (0..file.len()).step_by(7) {
            match Image::decode(&file[..length]) {
                Ok(image) => assert_eq!(image.width() * image.height(), 16 * 12, "{name}"),
                Err(error) => assert!(
                    error
                        .to_string()
                        .starts_with("cannot decode the image: it is"),
                    "{name}: {error}"
                ),
            }
        }
    }
}

#[test]
fn assets_name_what_is_missing_or_broken() {
    let load = |names: &[&str]| Assets::load(cases().join("images"), names);
    let message = |names: &[&str]| load(names).unwrap_err().to_string();
    assert!(message(&["alpha.png", "hero.png"]).ends_with("hero.png: no such file"));
    assert!(message(&["make.py"]).contains("make.py: cannot decode the image: it is not a PNG"));
    let assets = load(&["turned.png"]).unwrap();
    assert_eq!(assets.image("turned.png").unwrap().height(), 16);
    assert!(
        assets
            .image("hero.png")
            .unwrap_err()
            .to_string()
            .starts_with(r#""hero.png" is not among the assets ["turned.png"]"#)
    );
}

#[test]
fn a_canvas_is_written_as_jpeg_over_black_and_as_webp_without_loss() {
    let mut ctx = onionskin::Context::new(16, 16).unwrap();
    ctx.set_fill_style("rgb(200 100 0 / 50%)");
    ctx.fill_rect(0.0, 0.0, 16.0, 16.0);
    let jpeg = Image::decode(&ctx.to_jpeg(92).unwrap()).unwrap();
    let pixel = jpeg.to_rgba_image()[(8, 8)].0;
    let near = |(ours, wanted): (&u8, u8)| ours.abs_diff(wanted) <= 2;
    assert!(pixel.iter().zip([100, 50, 0, 255]).all(near), "{pixel:?}");
    let webp = Image::decode(&ctx.to_webp().unwrap()).unwrap();
    assert_eq!(webp.pixmap(), ctx.pixmap());

    let error = ctx.to_jpeg(0).unwrap_err().to_string();
    assert_eq!(error, "a JPEG's quality is 0, but must be from 1 to 100");
    ctx.resize(16_385, 1).unwrap();
    assert!(ctx.to_webp().unwrap_err().to_string().contains("16384"));
}

#[test]
fn a_file_that_git_lfs_has_not_fetched_is_named_as_such() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "version https://git-lfs.github.com/spec/v1\n").unwrap();
    let error = Image::open(&file).unwrap_err().to_string();
    assert!(error.contains("git lfs pull"), "{error}");
}
