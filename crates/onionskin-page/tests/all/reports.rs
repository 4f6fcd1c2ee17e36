//! A run is never silently wrong.

use onionskin::Settings;
use onionskin::run::Animation;

use crate::harness::{Run, Site};

#[test]
fn an_uncaught_exception_names_file_line_and_frame_and_the_page_goes_on() {
    let site = Site::new();
    site.write(
        "game/js/game.js",
        "setTimeout(() => {\n  null.x;\n}, 40);\nsetTimeout(() => ctx.fillRect(0, 0, 4, 4), 41);",
    );
    let run = Run::of(site.script("</script><script src=js/game.js>"), 4);
    assert_eq!(
        run.problems,
        ["error: frame 2: js/game.js:2: uncaught TypeError: cannot read property 'x' of null"]
    );
    assert_eq!((run.frames.len(), run.pixel(3, 3)), (4, [0, 0, 0, 255]));
}

#[test]
fn each_way_of_failing_is_one_error_at_its_line() {
    let cases = [
        (
            "</script><script>let x = ;",
            "index.html:2: uncaught SyntaxError",
        ),
        ("\nthrow 'text';", "index.html:1: uncaught text"),
        (
            "\nPromise.reject(new Error('lost'));",
            "index.html:3: uncaught (in promise) Error: lost",
        ),
        (
            "\n\nctx.arc(0, 0, -1, 0, 1);",
            "index.html:4: uncaught IndexSizeError",
        ),
        (
            "new Image().src = 'art/hero.png';",
            "index.html:2: art/hero.png: no such file",
        ),
        (
            "new Image().src = 'index.html';",
            "index.html:2: index.html: cannot decode",
        ),
        (
            "</script>\n<script src=absent.js>",
            "index.html:3: absent.js: no such file",
        ),
        (
            "</script><script type=module>\nnope();",
            "index.html:3: uncaught ReferenceError",
        ),
        (
            "</script><script type=module>import './absent.js';",
            "absent.js: no such file (imported by index.html)",
        ),
        (
            "</script><script type=module src=broken.js>",
            "broken.js:2: uncaught ReferenceError",
        ),
        (
            "const other = new OffscreenCanvas(1e6, 1e6).getContext('2d');",
            "index.html:2: the canvas draws nothing",
        ),
        ("(function again() { again(); })();", "raise --max-stack"),
    ];
    let site = Site::new();
    site.write("game/broken.js", "\nnope();");
    for (source, expected) in cases {
        let run = Run::of(site.script(source), 2);
        let is_expected =
            |problem: &str| problem.starts_with("error: ") && problem.contains(expected);
        assert!(
            matches!(&run.problems[..], [problem] if is_expected(problem)),
            "{source}: {:?}",
            run.problems
        );
        assert_eq!(run.frames.len(), 2, "{source}");
    }
}

#[test]
fn an_exception_shows_the_calls_that_led_to_it() {
    let source = "function hit(foe) { foe.health--; }\nfunction update() { [null].forEach(hit); }\nupdate();";
    let problems = Run::of(Site::new().script(source), 1).problems;
    let calls: Vec<_> = problems[0].lines().skip(1).map(str::trim).collect();
    assert_eq!(
        calls,
        [
            "at hit (index.html:2)",
            "at update (index.html:3)",
            "at index.html:4"
        ]
    );
}

#[test]
fn a_long_line_is_logged_whole() {
    let run = Run::of(Site::new().script("console.log('x'.repeat(5000));"), 1);
    assert_eq!(run.console, ["x".repeat(5000)]);
}

#[test]
fn a_rejection_that_is_handled_in_the_same_task_is_no_error() {
    let run = Run::of(
        Site::new().script("const p = Promise.reject(1); queueMicrotask(() => p.catch(() => {}));"),
        1,
    );
    assert_eq!(run.problems, [""; 0]);
}

#[test]
fn the_console_cannot_command_the_terminal() {
    let run = Run::of(
        Site::new().script("console.log('%c%d\\x1b[2J', 'color: red', 5.5, { a: [1, 'b'] })"),
        1,
    );
    assert_eq!(run.console, ["5\u{fffd}[2J {a: [1, \"b\"]}"]);
}

#[test]
fn the_draw_log_names_the_pages_own_lines() {
    let site = Site::new();
    site.write("game/game.js", "requestAnimationFrame(() => {\n  ctx.fillRect(1, 1, 2, 2);\n  ctx.putImageData(new ImageData(1, 1), 0, 0);\n});");
    let settings = Settings::default();
    let mut playback = site
        .script("</script><script src=game.js?v=2>")
        .start(&settings, true)
        .unwrap();
    playback.advance(settings.frame(0)).unwrap();
    let sites: Vec<_> = playback
        .take_log()
        .iter()
        .map(|call| call.site.to_string())
        .collect();
    assert_eq!(
        sites,
        ["index.html:1", "index.html:1", "game.js:2", "game.js:3"]
    );
}

#[test]
fn a_call_of_what_is_no_function_shows_the_code() {
    let site = Site::new();
    let padding = "0;".repeat(99);
    site.write(
        "game/min.js",
        format!("'é';{padding}navigator.absent(1);{padding}"),
    );
    let run = Run::of(
        site.script("</script><script src=min.js></script><script>\nctx.absent();"),
        1,
    );
    let errors: Vec<_> = (run.problems.iter().filter(|line| line.starts_with("error"))).collect();
    assert!(
        errors[0].contains("navigator.absent(1)") && errors[0].len() < 150,
        "{errors:?}"
    );
    assert_eq!(
        errors[1],
        "error: index.html:3: uncaught TypeError: not a function, near `ctx.absent();`"
    );
}
