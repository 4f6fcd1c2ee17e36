//! What can reach the pixels is an error of a kind, and what cannot is no error.

use onionskin_page::Kind;

use crate::harness::{Run, Site};

const GOOGLE_FONT: &str = "</script><link rel=stylesheet href='https://fonts.googleapis.com/css2?family=Press+Start+2P:wght@400'><script>";
const CDN_SHEET: &str =
    "</script><link rel=stylesheet href='https://cdn.invalid/grid.css'><script>";

#[test]
fn each_kind_is_an_error_that_names_its_flag_and_a_warning_once_allowed() {
    let in_web_font = format!(
        "{GOOGLE_FONT}ctx.font = '9px \"Press Start 2P\", monospace'; ctx.fillText('a', 0, 0);"
    );
    let measured = format!("{CDN_SHEET}canvas.clientWidth;");
    let cases = [
        (
            Kind::WebGl,
            "document.createElement('canvas').getContext('webgl');",
        ),
        (
            Kind::ColorSpace,
            "new OffscreenCanvas(1, 1).getContext('2d', { colorSpace: 'display-p3' });",
        ),
        (
            Kind::ColorSpace,
            "ctx.getImageData(0, 0, 1, 1, { pixelFormat: 'rgba-float16' });",
        ),
        (
            Kind::OutsideUrl,
            "</script><script src='https://cdn.invalid/engine.js' onerror=''>",
        ),
        (
            Kind::OutsideUrl,
            "Object.assign(new Image(), { onload() {} }).src = 'https://cdn.invalid/a.png';",
        ),
        (
            Kind::OutsideUrl,
            "fetch('https://cdn.invalid/level.json').catch(() => {});",
        ),
        (
            Kind::OutsideUrl,
            "import('https://cdn.invalid/engine.js').catch(() => {});",
        ),
        (Kind::OutsideUrl, &in_web_font),
        (Kind::OutsideUrl, &measured),
        (
            Kind::ConsoleError,
            "Promise.resolve().then(() => absent).catch(console.error);",
        ),
        (Kind::ConsoleError, "console.assert(1 > 2, 'sums');"),
        (
            Kind::Svg,
            "Object.assign(new Image(), { onload() { ctx.drawImage(this, 0, 0); } }).src = 'data:image/svg+xml,<svg xmlns=\"http://www.w3.org/2000/svg\"><foreignObject/></svg>';",
        ),
        (Kind::Glyph, "ctx.fillText('\\u6f22', 0, 0);"),
        (
            Kind::Video,
            "ctx.drawImage(document.createElement('video'), 0, 0);",
        ),
        (Kind::Intl, "(1).toLocaleString('de-DE');"),
        (
            Kind::Intl,
            "new Date().toLocaleString('en-US', { timeZone: 'Asia/Tokyo' });",
        ),
        (Kind::OutsideUrl, "new WebSocket('wss://play.invalid/');"),
        (Kind::Svg, "ctx.filter = 'url(#ripple)';"),
        (
            Kind::Api,
            "createImageBitmap(new Blob(['\\0\\0\\0\\x1cftypavif'.padEnd(999)])).catch(() => {});",
        ),
        (Kind::Dialog, "prompt('Name?');"),
        (Kind::Navigation, "location.reload();"),
        (Kind::MissingFile, "new Image().src = 'absent.png';"),
        (Kind::MissingFile, "fetch('/level.json');"),
        (Kind::MissingFile, "fetch('../level.json');"),
    ];
    let site = Site::new();
    for (kind, source) in cases {
        let run = Run::of(site.script(source), 2);
        let errors: Vec<_> = run
            .problems
            .iter()
            .filter(|line| line.starts_with("error: "))
            .collect();
        let advice = format!("--allow {kind}: {}", kind.cost());
        assert!(
            matches!(errors[..], [error] if error.contains("index.html") && error.ends_with(&advice)),
            "{source}: {:?}",
            run.problems
        );
        assert_eq!(run.frames.len(), 2, "{source}");
        let allowed = Run::of(site.script(source).allow(&[kind]), 2).problems;
        assert!(
            allowed.len() == run.problems.len()
                && allowed.iter().all(|line| line.starts_with("warning: ")),
            "{source}: {allowed:?}"
        );
    }
}

#[test]
fn what_is_lacking_is_found_by_a_test_named_on_use_and_absent_once_allowed() {
    let site = Site::new();
    for (kind, member) in [
        (Kind::Wasm, "WebAssembly?.instantiate"),
        (Kind::Storage, "indexedDB?.open"),
        (Kind::Intl, "Intl.ListFormat"),
        (Kind::Api, "crypto.subtle?.digest"),
        (Kind::Api, "ImageDecoder"),
    ] {
        let tested = Run::of(
            site.script(&format!("console.log(typeof window.{member});")),
            1,
        );
        assert_eq!(
            (tested.console, tested.problems),
            (vec!["function".into()], vec![])
        );
        let page = site.script(&format!(
            "if (window.{member}) try {{ {member}(); }} catch {{}} else console.log('fallback');"
        ));
        let problems = Run::of(page.clone(), 1).problems;
        let expected = format!(
            "error: index.html:2: {} is not supported",
            member.replace('?', "")
        );
        assert!(
            problems[0].starts_with(&expected) && problems[0].contains(&format!("--allow {kind}")),
            "{problems:?}"
        );
        assert_eq!(Run::of(page.allow(&[kind]), 1).console, ["fallback"]);
    }
}

#[test]
fn an_uncaught_exception_cannot_be_allowed() {
    let problems = Run::of(Site::new().script("absent();").allow(Kind::ALL), 1).problems;
    assert!(problems[0].starts_with("error: "), "{problems:?}");
}

#[test]
fn what_cannot_reach_the_pixels_or_fails_in_a_browser_too_is_a_warning() {
    let cases = [
        (
            "</script><img src='https://cdn.invalid/ribbon.png'><script>",
            "skipped https://cdn.invalid/ribbon.png",
        ),
        (
            "</script><script src='https://www.googletagmanager.com/gtag/js'>",
            "skipped https://www.googletagmanager.com",
        ),
        (CDN_SHEET, "skipped https://cdn.invalid/grid.css"),
        (
            "Object.assign(new Image(), { onerror() {} }).src = 'optional.png';",
            "optional.png: no such file",
        ),
        ("ctx.fillStyle = 'rde';", "\"rde\" is not a CSS colour"),
        (
            "ctx.font = '9px Arcade'; ctx.fillText('a', 0, 0);",
            "Arcade",
        ),
        (
            "</script><script src='http://localhost:35729/livereload.js?snipver=1'>",
            "skipped http://localhost:35729",
        ),
        ("alert('Game over');", "Game over"),
    ];
    let site = Site::new();
    for (source, expected) in cases {
        let problems = Run::of(site.script(source), 2).problems;
        assert!(
            matches!(&problems[..], [line] if line.starts_with("warning: index.html:2: ") && line.contains(expected)),
            "{source}: {problems:?}"
        );
    }
}

#[test]
fn an_encoding_that_is_left_to_the_server_is_mentioned_where_it_matters() {
    let site = Site::new();
    for (html, count) in [
        ("<script>const price = '5 €';</script>", 1),
        (
            "<meta charset=utf-8><script>const price = '5 €';</script>",
            0,
        ),
        ("\u{feff}<script>const price = '5 €';</script>", 0),
        ("<p>5 €<script>// © 2020\nconst price = 5;</script>", 0),
    ] {
        let problems = Run::of(site.page(&format!("{html}<canvas></canvas>")), 1).problems;
        let mentions = problems
            .iter()
            .filter(|line| line.contains("<meta charset"));
        assert_eq!(mentions.count(), count, "{html}");
    }
}

#[test]
fn what_is_not_used_is_not_mentioned() {
    let unused_font = format!("{GOOGLE_FONT}ctx.fillText('a', 0, 0); canvas.clientWidth;");
    let site = Site::new();
    for source in [
        "document.body.addEventListener('ended', () => {});",
        "console.assert(true); console.warn('careful');",
        "document.body.append(document.createElement('canvas'));",
        &unused_font,
    ] {
        assert_eq!(
            Run::of(site.script(source), 2).problems,
            [""; 0],
            "{source}"
        );
    }
}

#[test]
fn a_name_in_the_wrong_case_fails_and_names_the_file_beside_it() {
    let site = Site::new();
    site.write("game/Data/level.json", "{}");
    let run = Run::of(
        site.script("fetch('data/Level.json').then((answer) => console.log(answer.status));"),
        1,
    );
    assert_eq!(run.console, ["404"]);
    let expected =
        "error: index.html:2: data/Level.json: no such file, though there is Data/level.json";
    assert!(run.problems[0].starts_with(expected), "{:?}", run.problems);
}
