//! Seeded canvas programs, as JavaScript. Each sets a few attributes and draws once or twice, so that
//! a difference points at its cause.
//!
//! Strokes stay wider than a pixel: Chromium's hairlines are a difference that is meant.

use onionskin::Random;

/// What every program may use, besides `canvas` and `ctx`: a picture with hard and soft edges.
pub const PRELUDE: &str = "const sheet = document.createElement('canvas');
sheet.width = 48;
sheet.height = 32;
const pen = sheet.getContext('2d');
['#d22', '#2a2', '#22d8', '#fd0', '#0000', '#0cc', '#fff', '#000'].forEach((colour, i) => {
  pen.fillStyle = colour;
  pen.fillRect((i % 4) * 12, (i >> 2) * 16, 12, 16);
});
pen.fillStyle = '#f0f';
pen.fillRect(5, 10, 38, 3);";

const OPERATIONS: &str = "source-in|source-out|source-atop|destination-over|destination-in|destination-out|\
    destination-atop|lighter|copy|xor|multiply|screen|overlay|darken|lighten|color-dodge|color-burn|hard-light|\
    soft-light|difference|exclusion|hue|saturation|color|luminosity";

/// Each rule's choices, between `|`. In a choice, `<rule>` is a choice of that rule and `<1..9>` is a number.
const GRAMMAR: &[(&str, &str)] = &[
    (
        "program",
        "<backdrop><setup><draw>|<backdrop><setup><setup><draw>|<backdrop><setup><setup><draw><setup><draw>",
    ),
    (
        "backdrop",
        "ctx.lineWidth = 4;\n|ctx.lineWidth = 4;\nctx.fillStyle = '<colour>';\nctx.fillRect(0, 30, 160, 60);\nctx.fillStyle = '<colour>';\n",
    ),
    (
        "setup",
        "<paint>|<paint>|<transform>|<transform>|<line>|<effect>|<effect>|<clip>|<sampling>",
    ),
    (
        "draw",
        "<rectangle>|<filled>|<filled>|<stroked>|<stroked>|<image>|<image>|<text>",
    ),
    ("x", "<-10..170>"),
    ("y", "<-10..130>"),
    ("point", "<x>, <y>"),
    ("inside", "<20..110>, <20..90>"),
    (
        "box",
        "<0..90>, <0..70>, <8..90>, <8..70>|<40..160>, <40..120>, <-70..70>, <-60..60>",
    ),
    ("angle", "<-7..7>"),
    ("flag", "true|false"),
    ("rule", "'nonzero'|'evenodd'"),
    (
        "colour",
        "rgb(<0..255> <0..255> <0..255>)|rgba(<0..255>, <0..255>, <0..255>, <0.2..1>)|hsl(<0..360> <20..100>% <20..80>%)",
    ),
    (
        "paint",
        "ctx.fillStyle = ctx.strokeStyle = '<colour>';\n|{ const paint = ctx.<gradient>;\n<stop><stop><stops><use>|<pattern><use>",
    ),
    ("use", "ctx.fillStyle = ctx.strokeStyle = paint; }\n"),
    (
        "gradient",
        "createLinearGradient(<point>, <point>)|createRadialGradient(<inside>, <0..30>, <inside>, <10..90>)|createConicGradient(<angle>, <inside>)",
    ),
    ("stop", "paint.addColorStop(<0..1>, '<colour>');\n"),
    ("stops", "|<stop>|<stop><stop>"),
    (
        "pattern",
        "{ const paint = ctx.createPattern(sheet, '<repetition>');\n<pattern-transform>",
    ),
    ("repetition", "repeat|repeat|repeat-x|repeat-y|no-repeat"),
    (
        "pattern-transform",
        "|paint.setTransform({ a: <0.5..3>, d: <0.5..3>, e: <x>, f: <y> });\n|paint.setTransform({ b: <-0.5..0.5>, c: <-0.5..0.5> });\n",
    ),
    (
        "transform",
        "ctx.translate(<-20..20>, <-20..20>);\n|ctx.scale(<0.7..2>, <0.7..2>);\n|ctx.setTransform(-1, 0, 0, 1, 160, 0);\n|\
         ctx.translate(80, 60);\nctx.rotate(<angle>);\nctx.translate(-80, -60);\n|ctx.transform(1, <-0.4..0.4>, <-0.4..0.4>, 1, 0, 0);\n",
    ),
    (
        "line",
        "ctx.lineWidth = <3..18>;\nctx.lineCap = '<cap>';\nctx.lineJoin = '<join>';\n|ctx.lineWidth = <3..12>;\nctx.miterLimit = <1..5>;\n|\
         ctx.setLineDash([<2..25>, <2..15>]);\nctx.lineDashOffset = <-30..30>;\nctx.lineCap = '<cap>';\n",
    ),
    ("cap", "butt|round|square"),
    ("join", "miter|round|bevel"),
    (
        "effect",
        "ctx.globalAlpha = <0.1..1>;\n|ctx.globalCompositeOperation = '<operation>';\n|ctx.filter = '<filter>';\n|\
         ctx.shadowColor = '<colour>';\nctx.shadowOffsetX = <-12..12>;\nctx.shadowOffsetY = <-12..12>;\n<blur>",
    ),
    ("operation", OPERATIONS),
    (
        "blur",
        "|ctx.shadowBlur = <0..5>;\n|ctx.shadowBlur = <0..30>;\n",
    ),
    ("filter", "<function>|<function> <function>"),
    (
        "function",
        "blur(<0..6>px)|brightness(<0..2>)|contrast(<0..2>)|grayscale(<0..1>)|hue-rotate(<0..360>deg)|invert(<0..1>)|\
         opacity(<0..1>)|saturate(<0..3>)|sepia(<0..1>)|drop-shadow(<-9..9>px <-9..9>px <0..4>px <colour>)",
    ),
    (
        "clip",
        "ctx.beginPath();\nctx.<closed>;\nctx.clip();\n|<path>ctx.clip(<rule>);\n",
    ),
    (
        "sampling",
        "ctx.imageSmoothingEnabled = false;\n|ctx.imageSmoothingQuality = '<quality>';\n",
    ),
    ("quality", "low|medium|high"),
    (
        "rectangle",
        "ctx.fillRect(<box>);\n|ctx.fillRect(<box>);\n|ctx.strokeRect(<box>);\n|ctx.clearRect(<box>);\n",
    ),
    ("filled", "<path>ctx.fill(<rule>);\n"),
    ("stroked", "<path>ctx.stroke();\n"),
    (
        "path",
        "ctx.beginPath();\nctx.<closed>;\n|ctx.beginPath();\nctx.moveTo(<point>);\nctx.<segment>;\nctx.<segment>;\n<ending>",
    ),
    (
        "ending",
        "|ctx.closePath();\n|ctx.<segment>;\n|ctx.<closed>;\n",
    ),
    (
        "closed",
        "rect(<box>)|roundRect(<box>, [<0..30>, <0..30>])|arc(<inside>, <5..50>, 0, 7)|<segment-of-ellipse>",
    ),
    (
        "segment",
        "lineTo(<point>)|lineTo(<point>)|quadraticCurveTo(<point>, <point>)|bezierCurveTo(<point>, <point>, <point>)|\
         arcTo(<point>, <point>, <0..40>)|arc(<inside>, <5..50>, <angle>, <angle>, <flag>)|<segment-of-ellipse>",
    ),
    (
        "segment-of-ellipse",
        "ellipse(<inside>, <5..60>, <5..40>, <angle>, <angle>, <angle>, <flag>)",
    ),
    (
        "image",
        "ctx.drawImage(sheet, <inside>);\n|ctx.drawImage(sheet, <box>);\n|ctx.drawImage(sheet, <-5..30>, <-5..20>, <4..40>, <4..30>, <box>);\n|\
         ctx.drawImage(canvas, <-30..30>, <-30..30>);\n",
    ),
    (
        "text",
        "ctx.font = '<style><12..48>px <family>';\n<lettering>ctx.<verb>Text('<words>', <inside><most>);\n",
    ),
    ("style", "||bold |italic |small-caps "),
    ("family", "sans-serif|serif|monospace"),
    (
        "lettering",
        "|ctx.textAlign = '<align>';\n|ctx.textBaseline = '<baseline>';\n|ctx.letterSpacing = '<-1..5>px';\n|ctx.direction = 'rtl';\n",
    ),
    ("align", "center|right|end"),
    ("baseline", "top|hanging|middle|ideographic|bottom"),
    ("verb", "fill|fill|stroke"),
    ("words", "Score: 1280|AVAST, Toyfish!|Größe ½ Ω Ж|to שלום 7"),
    ("most", "|||, <30..120>"),
];

/// The statements of the next program.
pub fn next(random: &mut Random) -> String {
    let mut text = String::new();
    expand("program", random, &mut text);
    text
}

fn expand(rule: &str, random: &mut Random, text: &mut String) {
    if let Some((low, high)) = rule.split_once("..") {
        let [low, high] = [low, high].map(|end| end.parse::<f64>().expect("ranges are numbers"));
        // Wide ranges are pixels, where whole numbers and halves have rules of their own.
        let steps = if high - low > 8.0 {
            pick(&[1.0, 1.0, 2.0, 100.0], random)
        } else {
            100.0
        };
        let number = low + random.next_f64() * (high - low);
        return text.push_str(&((number * steps).round() / steps).to_string());
    }
    let (_, choices) = GRAMMAR
        .iter()
        .find(|(name, _)| *name == rule)
        .expect("every rule is defined");
    // Literal text and rule names alternate.
    for (index, part) in pick(&choices.split('|').collect::<Vec<_>>(), random)
        .split(['<', '>'])
        .enumerate()
    {
        if index % 2 == 0 {
            text.push_str(part);
        } else {
            expand(part, random, text);
        }
    }
}

fn pick<T: Copy>(choices: &[T], random: &mut Random) -> T {
    choices[(random.next_f64() * choices.len() as f64) as usize]
}
