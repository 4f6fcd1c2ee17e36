//! The comparison with another rasterizer, on pictures whose figures can be worked out by hand.

use image::{Rgba, RgbaImage};
use onionskin_golden::likeness::{Mode, compare};

/// Black on the left and white on the right, with `seam` as the grey of column 10.
fn edge(seam: u8) -> RgbaImage {
    RgbaImage::from_fn(20, 20, |x, _| {
        let grey = [0, seam, 255][(x.cmp(&10) as i32 + 1) as usize];
        Rgba([grey, grey, grey, 255])
    })
}

#[test]
fn an_edge_may_be_off_by_three_percent_of_its_contrast() {
    // Three columns see the edge, with contrasts of 128, 255 and 127: 510 a row.
    let near = compare(&edge(128), &edge(143), Mode::Like);
    assert_eq!(
        (near.alike, near.to_string().as_str()),
        (
            true,
            "0 pixels off (2 allowed), edge error 2.9%, largest 15"
        )
    );
    assert!(!compare(&edge(128), &edge(144), Mode::Like).alike);
    assert!(compare(&edge(128), &edge(144), Mode::Loose).alike);
    assert_eq!(
        compare(&edge(128), &edge(129), Mode::Exact).to_string(),
        "20 pixels differ"
    );
}

#[test]
fn a_flat_area_may_be_off_by_three_levels_and_no_more() {
    let flat = |grey| RgbaImage::from_pixel(8, 8, Rgba([grey, 0, 0, 255]));
    for mode in [Mode::Like, Mode::Loose] {
        assert!(
            compare(&flat(50), &flat(53), mode).alike && !compare(&flat(50), &flat(54), mode).alike
        );
    }
}

#[test]
fn colour_under_no_alpha_does_not_count_and_size_does() {
    let clear = |side, red| RgbaImage::from_pixel(side, 1, Rgba([red, 0, 0, 0]));
    assert!(compare(&clear(2, 0), &clear(2, 255), Mode::Exact).alike);
    assert_eq!(
        compare(&clear(2, 0), &clear(3, 0), Mode::Loose).to_string(),
        "size 3x1, expected 2x1"
    );
}
