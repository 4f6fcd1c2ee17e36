//! A project as it really is: with a query, files on a CDN, an old encoding, or no build yet.

use onionskin_page::Page;

use crate::harness::{Run, Site};

fn errors(run: &Run) -> Vec<&String> {
    run.problems
        .iter()
        .filter(|line| line.starts_with("error"))
        .collect()
}

#[test]
fn a_query_and_a_fragment_may_follow_a_file_that_has_those_marks_itself() {
    let site = Site::new();
    site.write("c# games/a.html", "<canvas></canvas><script>console.log(location.href, new URLSearchParams(location.search).get('to'))</script>");
    let run = Run::of(Page::new(site.path("c# games/a.html?to=a/b#x")), 1);
    assert_eq!(run.console, ["http://localhost/a.html?to=a/b#x a/b"]);
}

#[test]
fn a_mapped_folder_serves_a_modules_own_imports_and_nothing_beside_it() {
    let site = Site::new();
    site.write(
        "vendor/lib/main.js",
        "export { name } from './parts/name.js';",
    );
    site.write(
        "vendor/lib/parts/name.js",
        "export const name = import.meta.url;",
    );
    site.write("vendor/notes.txt", "");
    let page = site.script(
        "import('//cdn.invalid/lib@2/main.js').then(({ name }) => console.log(name));
        fetch('https://cdn.invalid/lib@2/..%2fnotes.txt').then((answer) => console.log(answer.status));",
    );
    let run = Run::of(
        page.map("https://cdn.invalid/lib@2", site.path("vendor/lib")),
        1,
    );
    assert_eq!(
        run.console,
        ["http://cdn.invalid/lib@2/parts/name.js", "404"]
    );
}

#[test]
fn a_mapping_or_a_first_script_that_is_not_there_is_named_before_the_run() {
    let site = Site::new();
    let (page, absent) = (site.script(""), site.path("absent.js"));
    for page in [
        page.clone().map("https://cdn.invalid/a.js", &absent),
        page.init(&absent),
    ] {
        let stopped = Run::of(page, 1).stopped.unwrap();
        assert!(
            stopped.ends_with("absent.js: no such file or folder"),
            "{stopped}"
        );
    }
}

#[test]
fn a_source_that_needs_a_build_says_so() {
    let site = Site::new();
    site.write("game/src/main.ts", "const lives: number = 3;");
    site.write("game/src/app.js", "const app = <Game />;");
    site.write("game/src/style.css", "canvas { margin: 0 }");
    for markup in [
        "<script type=module src=/src/main.ts>",
        "<script src=src/main.ts>",
        "<script type=module src=src/app.js>",
        "<script type=module>import './src/main.ts';",
        "<script type=module>import './src/main';",
        "<script type=module>import './src/style.css';",
        "<script type=module>import 'phaser';",
    ] {
        let run = Run::of(site.script(&format!("</script>{markup}")), 1);
        assert!(
            matches!(errors(&run)[..], [error] if error.contains("build the project first")),
            "{markup}: {:?}",
            run.problems
        );
    }
    let stopped = Run::of(Page::new(site.path("game/src/main.ts")), 1)
        .stopped
        .unwrap();
    assert!(stopped.contains("name the HTML file"), "{stopped}");
}

#[test]
fn a_page_and_its_classic_scripts_are_read_in_the_encoding_that_it_declares() {
    let site = Site::new();
    let cases: [(&str, &[u8], &str); 5] = [
        ("<meta charset='windows-1252'>", b"\xe9\x80", "é€"),
        (
            "<META HTTP-EQUIV=Content-Type CONTENT='text/html; charset=Shift_JIS'>",
            b"\x93\xfa",
            "日",
        ),
        (
            "<!-- <meta charset=koi8-r> --><meta charset = utf-8 />",
            "é".as_bytes(),
            "é",
        ),
        ("<meta charset=utf-16>", "é".as_bytes(), "é"),
        ("", b"\xe9", "é"),
    ];
    for (head, bytes, text) in cases {
        let log = [b"console.log('", bytes, b"');"].concat();
        site.write("old.js", &log);
        let html = [
            head.as_bytes(),
            b"<canvas></canvas><script src=old.js></script><script>",
            &log,
            b"</script>",
        ]
        .concat();
        assert_eq!(
            Run::of(Page::new(site.write("old.html", html)), 1).console,
            [text; 2],
            "{head}"
        );
    }
}

#[test]
fn each_data_or_blob_url_is_a_module_of_its_own() {
    let source = "const blob = URL.createObjectURL(new Blob(['export default 3'], { type: 'text/javascript' }));
        Promise.all(['data:text/javascript,export default 1', 'data:text/javascript,export default 2', blob].map((url) => import(url)))
            .then((modules) => console.log(modules.map((module) => module.default).join()));";
    assert_eq!(Run::of(Site::new().script(source), 1).console, ["1,2,3"]);
}

#[test]
fn a_page_that_waits_for_its_service_worker_goes_on() {
    let source = "navigator.serviceWorker.register('sw.js').then(() => navigator.serviceWorker.ready).then(({ scope }) => console.log(scope));";
    let run = Run::of(Site::new().script(source), 1);
    assert_eq!(errors(&run), [""; 0]);
    assert_eq!(run.console, ["http://localhost/"]);
}

#[test]
fn an_import_map_matches_urls_however_they_are_spelt_and_by_scope() {
    let site = Site::new();
    site.write("game/lib/state.js", "console.log(import.meta.url);");
    site.write("game/lib/user.js", "import './state.js'; import 'engine';");
    for name in ["old", "new"] {
        site.write(
            &format!("game/{name}.js"),
            format!("console.log('{name}');"),
        );
    }
    let map = r#"{"imports": {"./lib/state.js": "./lib/state.js?v=2", "engine": "./new.js"}, "scopes": {"./lib/": {"engine": "./old.js"}}}"#;
    let module = "import './lib/state.js'; import './lib/user.js'; import 'engine';";
    let source =
        format!("</script><script type=importmap>{map}</script><script type=module>{module}");
    assert_eq!(
        Run::of(site.script(&source), 1).console,
        ["http://localhost/lib/state.js?v=2", "old", "new"]
    );
}

#[test]
fn the_browsers_classes_look_native_as_transpilers_expect() {
    let source = "console.log(`${EventTarget}`); console.log(`${(a) => a + 1}`);";
    assert_eq!(
        Run::of(Site::new().script(source), 1).console,
        ["function EventTarget() { [native code] }", "(a) => a + 1"]
    );
}

#[test]
fn a_font_that_is_given_supplies_emoji_and_stands_in_for_one_on_another_host() {
    let (site, fonts) = (Site::new(), scenes::fixtures().join("cases/fonts"));
    let source = "</script><style>@font-face { font-family: Blocks; src: url(https://cdn.invalid/blocks.woff2) }
        @font-face { font-family: Larger; src: local(Blocks); size-adjust: 150% }</style><script>
        ctx.font = '40px serif';
        ctx.fillText('\\u{1f3b2}', 0, 4);
        for (const family of ['Blocks', 'Larger']) {
            ctx.font = `10px ${family}`;
            ctx.fillText('A', 9, 0);
            console.log(ctx.measureText('A').width);
        }";
    let page = site.script(source).font(fonts.join("colors-colr.ttf"));
    let run = Run::of(page.font(fonts.join("blocks.ttf")), 1);
    assert_eq!(
        (run.pixel(2, 2), &run.problems[..]),
        ([255, 0, 0, 255], &[][..])
    );
    assert_eq!(run.console, ["8", "12"]);

    let stopped = Run::of(site.script("").font(fonts.join("make.py")), 1)
        .stopped
        .unwrap();
    assert!(
        stopped.contains("make.py: cannot add the font: it is damaged"),
        "{stopped}"
    );
}
