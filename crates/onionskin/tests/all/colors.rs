//! CSS colours against Chromium 156. Each row of `colors.tsv` is a text, what `fillStyle` then
//! reads as, and the pixel that it paints over white.

use onionskin::Color;

fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    include_str!("colors.tsv")
        .lines()
        .map(|row| row.split('\t').collect())
}

#[test]
fn colours_parse_and_serialise_as_in_chromium() {
    for row in rows() {
        let ours = row[0]
            .parse()
            .map_or("invalid".into(), |color: Color| color.to_string());
        // Chromium converts between spaces in f32, so only the form and the first digits agree.
        let converted = row[0].contains("from") || row[0].contains("mix");
        let words = |text: &str| -> Vec<String> {
            let round = |word: &str| match word.parse::<f64>() {
                Ok(number) if converted => format!("{:.1}", number.abs()),
                _ => word.to_owned(),
            };
            text.split(['(', ' ', ')']).map(round).collect()
        };
        assert_eq!(words(&ours), words(row[1]), "{}", row[0]);
    }
}

#[test]
fn every_colour_space_converts_to_chromiums_srgb() {
    for row in rows().filter(|row| row[1] != "invalid") {
        let [r, g, b, alpha] = row[0].parse::<Color>().unwrap().components();
        for (ours, theirs) in [r, g, b].into_iter().zip(row[2].split(' ')) {
            let over_white = 255.0 * (ours * alpha + 1.0 - alpha);
            let error = (over_white - theirs.parse::<f32>().unwrap()).abs();
            assert!(error <= 1.01, "{}: {over_white} against {theirs}", row[0]);
        }
    }
}

#[test]
fn deep_nesting_is_invalid_and_does_not_overflow_the_stack() {
    for opening in ["rgb(from ", "rgb(calc((", "color-mix(in srgb, "] {
        assert!(opening.repeat(100_000).parse::<Color>().is_err());
    }
}
