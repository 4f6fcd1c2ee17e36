//! Writes a workload as a page that draws one batch a frame.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use onionskin_benches::{
    BACKGROUND, Effect, Op, Paint, Rgba, SHADOW_COLOR, SHADOW_OFFSET, STOPS, Segment, Shape,
    Source, Workload, xywh,
};

/// Writes the page and its sheet into `folder`.
pub fn write_page(work: &Workload, folder: &Path) -> Result<PathBuf> {
    fs::create_dir_all(folder)?;
    onionskin::to_rgba_image(&work.sheet).save(folder.join("sheet.png"))?;
    let [width, height] = work.size;
    let mut batches = String::new();
    for batch in &work.batches {
        let calls: Vec<_> = batch.iter().map(|&op| call(work, op)).collect();
        writeln!(batches, "() => {{\n{}\n}},", calls.join("\n"))?;
    }
    let (background, setup) = (css(BACKGROUND), setup(work)?);
    let page = format!(
        r#"<!DOCTYPE html>
<canvas id="screen" width="{width}" height="{height}"></canvas>
<script>
const ctx = document.getElementById('screen').getContext('2d');
const image = new Image();
image.onload = () => {{
ctx.fillStyle = {background};
ctx.fillRect(0, 0, {width}, {height});
{setup}
const batches = [{batches}];
let count = 0;
requestAnimationFrame(function frame() {{
  batches[count++ % batches.length]();
  ctx.getImageData(0, 0, 1, 1);
  requestAnimationFrame(frame);
}});
}};
image.src = 'sheet.png';
</script>
"#
    );
    let path = folder.join("page.html");
    fs::write(&path, page)?;
    Ok(path)
}

fn css([red, green, blue, alpha]: Rgba) -> String {
    format!("'#{red:02x}{green:02x}{blue:02x}{alpha:02x}'")
}

fn list(numbers: impl IntoIterator<Item = impl ToString>) -> String {
    numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect::<Vec<_>>()
        .join(", ")
}

/// The calls that trace `shape` on `path`, moved by the variables `x` and `y`.
fn trace(shape: &Shape) -> String {
    let points =
        |points: &[[f64; 2]]| list(points.iter().map(|[x, y]| format!("x + {x}, y + {y}")));
    let step = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("path.moveTo({});", points(&[to])),
        Segment::Line(to) => format!("path.lineTo({});", points(&[to])),
        Segment::Cubic(curve) => format!("path.bezierCurveTo({});", points(&curve)),
        Segment::Close => "path.closePath();".to_owned(),
    };
    match shape {
        Shape::Circle(radius) => format!("path.arc(x, y, {radius}, 0, 2 * Math.PI);"),
        Shape::Rect(w, h) => format!("path.rect(x - {}, y - {}, {w}, {h});", w / 2.0, h / 2.0),
        Shape::Outline(segments) => segments.iter().map(step).collect(),
    }
}

fn setup(work: &Workload) -> Result<String> {
    let (state, width, height) = (work.state, work.sheet.width(), work.sheet.height());
    let sheet = if work.source == Source::Canvas {
        "layer.canvas"
    } else {
        "image"
    };
    let mut js = format!(
        "const other = Object.assign(document.createElement('canvas'), {{ width: {width}, height: {height} }});
const layer = other.getContext('2d');
layer.drawImage(image, 0, 0);
const sheet = {sheet};
const data = layer.getImageData(0, 0, {width}, {height});\n"
    );
    for (index, shape) in work.shapes.iter().enumerate() {
        writeln!(
            js,
            "const trace{index} = (path, x, y) => {{ {} }};",
            trace(shape)
        )?;
        writeln!(
            js,
            "const path{index} = new Path2D(); trace{index}(path{index}, 0, 0);"
        )?;
    }
    let paint = match state.paint {
        Paint::Solid(rgba) => css(rgba),
        Paint::Linear(from, to) => {
            format!("ctx.createLinearGradient({})", list([from, to].concat()))
        }
        Paint::Radial([x, y], r) => format!("ctx.createRadialGradient({x}, {y}, 0, {x}, {y}, {r})"),
        Paint::Conic([x, y]) => format!("ctx.createConicGradient(0, {x}, {y})"),
        Paint::Pattern(_) => "ctx.createPattern(image, 'repeat')".to_owned(),
    };
    writeln!(js, "const paint = {paint};")?;
    if let Paint::Pattern(scale) = state.paint {
        writeln!(
            js,
            "paint.setTransform(new DOMMatrix([{scale}, 0, 0, {scale}, 0, 0]));"
        )?;
    }
    for (offset, rgba) in STOPS {
        writeln!(js, "paint.addColorStop?.({offset}, {});", css(rgba))?;
    }
    writeln!(
        js,
        "ctx.fillStyle = paint; ctx.strokeStyle = paint; ctx.globalAlpha = {};",
        state.alpha
    )?;
    writeln!(
        js,
        "ctx.imageSmoothingEnabled = {}; ctx.lineWidth = {};",
        state.smooth, state.line_width
    )?;
    writeln!(
        js,
        "ctx.globalCompositeOperation = '{}';",
        state.composite.unwrap_or("source-over")
    )?;
    writeln!(
        js,
        "ctx.setLineDash([{}]);",
        list(state.dash.iter().flatten())
    )?;
    writeln!(
        js,
        "ctx.font = '{}px \"Liberation Sans\"';",
        state.font_size
    )?;
    if state.round {
        js += "ctx.lineCap = 'round'; ctx.lineJoin = 'round';\n";
    }
    match state.effect {
        Some(Effect::Shadow(blur)) => {
            writeln!(
                js,
                "ctx.shadowColor = {}; ctx.shadowBlur = {blur};",
                css(SHADOW_COLOR)
            )?;
            writeln!(
                js,
                "ctx.shadowOffsetX = ctx.shadowOffsetY = {SHADOW_OFFSET};"
            )?;
        }
        Some(Effect::Blur(deviation)) => writeln!(js, "ctx.filter = 'blur({deviation}px)';")?,
        Some(Effect::Filter(filter)) => writeln!(js, "ctx.filter = '{filter}';")?,
        None => {}
    }
    Ok(js)
}

fn call(work: &Workload, op: Op) -> String {
    let draw = |cell: usize, to: [f64; 4]| {
        format!(
            "ctx.drawImage(sheet, {}, {});",
            list(xywh(work.cells[cell])),
            list(to)
        )
    };
    let size = |cell: usize| [work.cells[cell].width(), work.cells[cell].height()].map(f64::from);
    let paint = |verb, shape: usize, [x, y]: [f64; 2]| match work.shapes[shape].is_long() {
        true => format!("ctx.translate({x}, {y}); ctx.{verb}(path{shape}); ctx.resetTransform();"),
        false => format!("ctx.beginPath(); trace{shape}(ctx, {x}, {y}); ctx.{verb}();"),
    };
    match op {
        Op::Clear => format!("ctx.clearRect(0, 0, {});", list(work.size)),
        Op::Blit(cell, [x, y]) => draw(cell, [x.into(), y.into(), size(cell)[0], size(cell)[1]]),
        Op::Stretch(cell, to) => draw(cell, to),
        Op::Rotate(cell, [x, y], angle) => {
            let [w, h] = size(cell);
            let draw = draw(cell, [-w / 2.0, -h / 2.0, w, h]);
            format!(
                "ctx.save(); ctx.translate({x}, {y}); ctx.rotate({angle}); {draw} ctx.restore();"
            )
        }
        Op::FillRect(area) => format!("ctx.fillRect({});", list(area)),
        Op::StrokeRect(area) => format!("ctx.strokeRect({});", list(area)),
        Op::Fill(shape, at) => paint("fill", shape, at),
        Op::Stroke(shape, at) => paint("stroke", shape, at),
        Op::Text(text, at) => format!("ctx.fillText({:?}, {});", work.texts[text], list(at)),
        Op::Clip(shape, at) => format!("ctx.save(); {}", paint("clip", shape, at)),
        Op::Unclip => "ctx.restore();".to_owned(),
        Op::Repaint(area, rgba) => {
            format!(
                "layer.fillStyle = {}; layer.fillRect({});",
                css(rgba),
                list(xywh(area))
            )
        }
        Op::Read(area) => format!("ctx.getImageData({});", list(xywh(area))),
        Op::Write(corner) => format!("ctx.putImageData(data, {});", list(corner)),
        Op::Decode => unreachable!("pages decode as they load"),
    }
}
