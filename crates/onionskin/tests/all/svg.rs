//! SVG images. The pages `fixtures/cases/svg-*` hold their pictures to Chromium's.

use onionskin::{Context, Image};

use crate::color_fonts::assert_frames_replay;

fn svg(root: &str, body: &str) -> Vec<u8> {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>"#).into_bytes()
}

fn small(body: &str) -> Vec<u8> {
    svg(r#"width="4" height="4""#, body)
}

#[test]
fn an_edge_is_one_pixel_wide_at_any_scale() {
    let image = Image::decode(&small(r#"<rect width="1" height="4"/>"#)).unwrap();
    for scale in [1, 10, 1_000, 100_000] {
        let mut ctx = Context::new(4, 1).unwrap();
        ctx.draw_image(&image, (2.5 - f64::from(scale), -1, 4 * scale, 4 * scale));
        let alphas: Vec<_> = ctx.to_rgba_image().pixels().map(|pixel| pixel[3]).collect();
        assert!(matches!(alphas[2..], [127..=128, 0]), "{scale}: {alphas:?}");
    }
}

#[test]
fn the_size_is_what_is_stated_or_else_the_view_box() {
    for (root, own, within) in [
        (r#"width="1in" height="7.6""#, (96, 8), None),
        (
            r#"width="30" height="100%" viewBox="0 0 3 2""#,
            (30, 20),
            None,
        ),
        (r#"viewBox="0 0 24 12""#, (24, 12), Some((100, 50))),
        (
            r#"viewBox="0 0 100000 50000""#,
            (2048, 1024),
            Some((100, 50)),
        ),
        (r#"height="9""#, (300, 9), Some((100, 9))),
    ] {
        let size = |image: &Image| (image.width(), image.height());
        let image = Image::decode(&svg(root, "")).unwrap();
        let fitted = image.fitted_within(100, 80).unwrap();
        assert_eq!(
            (size(&image), fitted.as_ref().map(size)),
            (own, within),
            "{root}"
        );
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = String::from_utf8(small("<!-- \u{e9} --><circle r='3' fill='teal'/>")).unwrap();
    let marked = format!("\u{feff}<?xml version='1.0'?>\r\n<!DOCTYPE svg PUBLIC 'a' 'b'>{text}");
    let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = text.chars().map(|character| character as u8).collect();
    let plain = Image::decode(text.as_bytes()).unwrap();
    assert_eq!(plain.to_rgba_image()[(0, 0)].0, [0, 128, 128, 255]);
    for file in [marked.into_bytes(), wide, latin] {
        assert!(Image::decode(&file).unwrap().pixmap() == plain.pixmap());
    }
}

#[test]
fn a_color_keyword_changes_nothing_else_in_the_file() {
    let (yellow, teal) = ([255, 255, 0, 255], [0, 128, 128, 255]);
    for (body, color) in [
        ("<marker/><circle r='3' fill='mark'/>", yellow),
        (
            "<style>.mark { fill : mark }</style><circle r='3' class='mark'/>",
            yellow,
        ),
        (
            "<circle fill='canvas'/><circle r='3' style='fill:canvastext'/>",
            [0, 0, 0, 255],
        ),
        ("<circle r='3' color='teal' fill='currentcolor'/>", teal),
    ] {
        let image = Image::decode(&small(body)).unwrap();
        assert_eq!(image.to_rgba_image()[(0, 0)].0, color, "{body}");
    }
}

#[test]
fn what_cannot_be_drawn_is_refused_by_name() {
    let filtered = |step| {
        format!("<filter id='f'>{step}</filter><rect width='2' height='2' filter='url(#f)'/>")
    };
    let beside = format!(
        "<image href='{}/../../fixtures/cases/images/alpha.png'/>",
        env!("CARGO_MANIFEST_DIR")
    );
    for (body, name) in [
        (&*filtered("<feTurbulence/>"), "<feTurbulence>"),
        (
            &filtered("<feGaussianBlur stdDeviation='1 0'/>"),
            "two deviations",
        ),
        ("<foreignObject/>", "<foreignObject>"),
        ("<rect><animate/></rect>", "<animate>"),
        ("<style>@keyframes spin {}</style>", "@keyframes"),
        ("<style>rect:nth-child(2) { fill: red }</style>", ":nth"),
        ("<rect style='fill: var(--ink)'/>", "var(--ink)"),
        ("<rect style='transform: rotate(1turn)'/>", "rotate(1turn)"),
        (
            "<path vector-effect='non-scaling-stroke'/>",
            "vector-effect",
        ),
        ("<text>\u{6f22}</text>", "'\u{6f22}'"),
        (&beside, "the outside file"),
        ("<image href='data:image/avif,x'/>", "image/avif"),
    ] {
        let error = Image::decode(&small(body)).unwrap_err().to_string();
        assert!(
            error.contains(name) && error.contains("cannot draw"),
            "{error}"
        );
    }
    let (image, lacks) = Image::decode_partly(&small(&beside)).unwrap();
    assert!(lacks.len() == 1 && image.pixmap().data() == [0; 64]);
}

#[test]
fn a_file_that_is_damaged_or_past_a_limit_is_an_error() {
    let nested = "<g opacity='.9'>".repeat(50_000) + &"</g>".repeat(50_000);
    let mask = |level| {
        format!(
            "<mask id='m{level}'>{}</mask>",
            format!("<rect width='4' height='4' mask='url(#m{})'/>", level + 1).repeat(4)
        )
    };
    let masks =
        (0..8).map(mask).collect::<String>() + "<rect width='4' height='4' mask='url(#m0)'/>";
    for (file, cause) in [
        (small("<g>"), "it is damaged"),
        (b"<svg/>".to_vec(), "xmlns="),
        (svg("width='40000' height='1'", ""), "too large"),
        (small(&nested), "nested more than 128"),
        (small(&masks), "layers"),
    ] {
        let error = Image::decode(&file).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_svg_is_compared_and_replayed() {
    let image = |color| {
        Image::decode(&svg(
            "viewBox='0 0 9 9'",
            &format!("<circle cx='4' cy='4' r='5' fill='{color}'/>"),
        ))
        .unwrap()
    };
    let images = ["red", "blue"].map(image);
    assert_frames_replay(
        || Context::new(200, 60).unwrap(),
        |ctx, step| {
            ctx.draw_image(&images[0], (2, 2));
            ctx.draw_image(
                &images[step as usize / 3],
                (20.0 + 0.1 * f64::from(step.min(1)), 2, 50, 50),
            );
            ctx.draw_image(&images[0], (0, 0, 5 + step.min(2) / 2, 5, 100, 2, 50, 50));
        },
    );
}
