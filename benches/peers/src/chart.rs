//! Draws `peers.tsv` as a bar chart in SVG.

use std::fmt::Write;

use anyhow::{Context, Result};

const WIDTH: f64 = 760.0;
const LEFT: f64 = 190.0;
const TOP: f64 = 58.0;
const PITCH: f64 = 21.0;
/// The room to the right of the longest bar, for its label.
const LABEL: f64 = 130.0;

/// One bar a row, as long as the ratio to the fastest peer.
pub fn svg(tsv: &str) -> Result<String> {
    let parse = |line| match str::split(line, '\t').collect::<Vec<_>>()[..] {
        [row, _, peer, _, ratio] => Some((row, peer, ratio.parse::<f64>().ok()?)),
        _ => None,
    };
    let rows: Option<Vec<_>> = tsv.lines().skip(1).map(parse).collect();
    let rows = rows.context("peers.tsv has a malformed line")?;
    let longest = rows.iter().map(|row| row.2).fold(2.0, f64::max);
    let scale = (WIDTH - LEFT - LABEL) / longest;
    let bottom = TOP + PITCH * rows.len() as f64;
    let height = bottom + 14.0;
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Arial, sans-serif" font-size="13" fill="#24292f">
<rect width="100%" height="100%" fill="#fff"/>
<text x="16" y="24" font-size="15" font-weight="bold">onionskin's speed as a multiple of the fastest peer of each row, on one thread</text>
"##
    );
    for tick in (1..=longest as usize).step_by((longest / 10.0).ceil() as usize) {
        let (x, y) = (LEFT + scale * tick as f64, TOP - 4.0);
        let stroke = if tick == 1 { "#57606a" } else { "#e1e4e8" };
        writeln!(svg, r#"<path d="M{x:.1} {y}V{bottom}" stroke="{stroke}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{x:.1}" y="{}" text-anchor="middle">{tick}x</text>"#,
            y - 5.0
        )?;
    }
    for (index, (row, peer, ratio)) in rows.into_iter().enumerate() {
        let (y, length) = (TOP + PITCH * index as f64, scale * ratio);
        let (baseline, fill) = (y + 12.0, if ratio < 1.0 { "#d1751d" } else { "#2f7fc1" });
        writeln!(
            svg,
            r#"<text x="{}" y="{baseline}" text-anchor="end">{row}</text>"#,
            LEFT - 8.0
        )?;
        writeln!(
            svg,
            r#"<rect x="{LEFT}" y="{y}" width="{length:.1}" height="15" fill="{fill}"/>"#
        )?;
        let x = LEFT + length.max(scale) + 6.0;
        writeln!(
            svg,
            r#"<text x="{x:.1}" y="{baseline}">{ratio:.2}x {peer}</text>"#
        )?;
    }
    Ok(svg + "</svg>\n")
}
