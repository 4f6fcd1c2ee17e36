//! What a layout had to guess, what a document costs, and input that cannot arrive.

use onionskin::Settings;
use onionskin_page::{Kind, Limits};

use crate::harness::{Run, Site};

fn run(body: &str, script: &str, input: &str) -> Run {
    let html = format!(
        "<!DOCTYPE html><body>{body}<script>c.getContext('2d').fillRect(0, 0, 1, 1); {script}</script>"
    );
    let settings = Settings::default()
        .with_frames(2)
        .with_input(input.parse().unwrap());
    Run::with(Site::new().page(&html), &settings)
}

#[test]
fn a_guess_is_an_error_only_when_an_answer_rests_on_it() {
    let growing = "<style>@keyframes grow { to { scale: 2 } }</style><div id=d style='animation: grow 1s'><canvas id=c></canvas></div>";
    let columns = "<div id=d style='columns: 2; width: 700px'><canvas id=c></canvas></div>";
    let captioned =
        "<div id=d><table><caption>Scores</caption></table><canvas id=c></canvas></div>";
    let cyclic = |columns| {
        format!(
            "<div style='display: flex'><div id=d style='display: grid; height: 200px; grid-template-columns: {columns}'><canvas id=c style='height: 100%'></canvas></div></div>"
        )
    };
    let floats = |width| {
        format!(
            "<div id=d style='width: {width}px'><canvas id=c></canvas><b style='float: right'>Lives</b></div>"
        )
    };
    for (body, guessed, sure, cause) in [
        (
            growing,
            "c.getBoundingClientRect().width",
            "c.clientWidth",
            "the running animation `grow` at div#d",
        ),
        (
            columns,
            "d.offsetHeight",
            "d.offsetWidth + c.offsetHeight",
            "columns of text at div#d",
        ),
        (
            captioned,
            "d.offsetHeight",
            "d.clientWidth + c.getBoundingClientRect().top",
            "caption",
        ),
        (
            &cyclic("auto"),
            "d.offsetWidth",
            "d.offsetHeight + c.offsetWidth",
            "a width that follows a height inside a grid at canvas#c",
        ),
        (
            "<div id=d style='display: table-cell; width: 50%'><canvas id=c></canvas></div>",
            "d.offsetWidth",
            "c.offsetWidth",
            "cell that is in no table",
        ),
        (&floats(310), "d.offsetHeight", "d.offsetWidth", "float"),
    ] {
        let problems = run(body, guessed, "").problems;
        assert!(
            matches!(&problems[..], [error] if error.starts_with("error: ") && error.contains(cause) && error.contains("--allow layout")),
            "{guessed}: {problems:?}"
        );
        assert_eq!(
            run(body, sure, "0 click 150 75").problems,
            [""; 0],
            "{sure}"
        );
    }
    assert_eq!(run(&cyclic("500px"), "d.offsetWidth", "").problems, [""; 0]);
    assert_eq!(run(&floats(600), "d.offsetHeight", "").problems, [""; 0]);
}

#[test]
fn input_that_no_player_could_give_is_an_error() {
    let body = "<canvas id=c></canvas><button id=gone hidden></button><button id=under>Go</button><p id=cover style='position: fixed; inset: 0; margin: 0'>";
    for (selector, reason) in [
        ("#absent", "no element matches"),
        ("#gone", "button#gone is not shown"),
        ("#under", "the pointer would land on p#cover"),
        ("a[", "neither two numbers nor a CSS selector"),
    ] {
        let run = run(
            body,
            "onclick = () => console.log('click');",
            &format!("1 click {selector}"),
        );
        assert!(
            matches!(&run.problems[..], [error] if error.contains(reason) && error.contains("--allow input")),
            "{run:?}"
        );
        assert_eq!(run.console, [""; 0]);
    }
}

#[test]
fn a_change_of_style_reaches_the_descendants_that_depend_on_it() {
    let tree = "<div id=d><p style='width: inherit'><canvas id=c style='display: block; width: inherit; height: var(--h, 1em)'></canvas></div>";
    let script = "for (const css of ['', 'width: 50px', 'font-size: 9px', '--h: 4px']) {
        d.style.cssText += css;
        console.log(c.offsetWidth, c.offsetHeight);
    }";
    assert_eq!(
        run(tree, script, "").console,
        ["32 16", "50 16", "50 9", "50 4"]
    );
    let selected =
        "<style>[style*=top] #c { width: 7px }</style><div id=d><canvas id=c></canvas></div>";
    let script = "console.log(c.offsetWidth); d.style.top = 0; console.log(c.offsetWidth);";
    assert_eq!(run(selected, script, "").console, ["300", "7"]);
}

#[test]
fn the_pixel_ratio_reaches_scripts_media_queries_and_observers() {
    let site = Site::new();
    let page = site.script(
        "console.log(devicePixelRatio, matchMedia('(min-resolution: 1.5dppx)').matches, innerWidth);
        new ResizeObserver(([entry]) => console.log(entry.devicePixelContentBoxSize[0].inlineSize)).observe(canvas);",
    );
    assert_eq!(Run::of(page.dpr(1.5), 1).console, ["1.5 true 1280", "6"]);
}

#[test]
fn boxes_that_are_kept_between_changes_are_those_of_a_fresh_layout() {
    let (site, script) = (Site::new(), include_str!("../pages/files/changes.js"));
    for doctype in ["<!DOCTYPE html>", ""] {
        let page = site.page(&format!(
            "{doctype}<canvas></canvas><script>{script}</script>"
        ));
        let run = Run::of(page.allow(&[Kind::Layout]), 1);
        assert_eq!(run.console, ["the same"], "{:?}", run.problems);
    }
}

#[test]
fn replaced_nodes_are_freed_and_those_that_a_script_holds_are_not() {
    let site = Site::new();
    let limits = Limits::DEFAULT.with_memory_mib(16);
    // Kept, either kind of replaced row would take over 30 MB.
    let page = site.script(
        "const list = document.body.appendChild(document.createElement('ul')), text = 'x'.repeat(4000);
        list.innerHTML = '<li><b>first</b></li>';
        const held = list.querySelector('b');
        for (let i = 0; i < 8000; i++) {
            list.innerHTML = `<li>${text}</li>`;
            list.replaceChildren(Object.assign(document.createElement('li'), { textContent: text }));
        }
        console.log(held.parentNode.outerHTML);",
    );
    let run = Run::of(page.limits(limits), 1);
    assert_eq!(
        (run.stopped, run.console),
        (None, vec!["<li><b>first</b></li>".into()])
    );
}

#[test]
fn an_animation_keeps_its_time_through_pauses_and_changes_of_duration() {
    let html = "<!DOCTYPE html><canvas></canvas><style>@keyframes spin { to { order: 7 } } p { animation: spin 400ms forwards }</style>
        <p id=paused></p><p id=longer></p><p id=shorter></p><p id=waiting style='animation-play-state: paused'></p>
        <p id=second style='animation-name: none, spin; animation-duration: 0s, 600ms'></p><p id=twice style='animation-iteration-count: 2'></p>
        <script>
        for (const type of ['start', 'iteration', 'end', 'cancel']) {
          addEventListener('animation' + type, ({ target }) => console.log(target.id, type, Math.round(performance.now() / 100)));
        }
        setTimeout(() => {
          paused.style.animationPlayState = twice.style.animationPlayState = 'paused';
          longer.style.animationDuration = '800ms';
          shorter.style.animationDuration = '100ms';
        }, 200);
        setTimeout(() => { for (const p of [paused, waiting, twice]) p.style.animationPlayState = 'running'; }, 500);
        </script>";
    let mut events = Run::of(Site::new().page(html), 72).console;
    events.sort();
    assert_eq!(
        events.join(", "),
        "longer end 8, longer start 0, paused end 7, paused start 0, second end 6, second start 0, \
         shorter end 2, shorter start 0, twice end 11, twice iteration 7, twice start 0, waiting end 9, waiting start 0"
    );
}

#[test]
fn a_pause_counts_though_nothing_listens_or_asks() {
    let html = "<!DOCTYPE html><canvas></canvas><style>@keyframes spin { to { order: 7 } }</style>
        <p id=p style='animation: spin 100ms forwards'></p><script>
        getComputedStyle(p).color;
        setTimeout(() => { p.style.animationPlayState = 'paused'; }, 50);
        setTimeout(() => { p.style.animationPlayState = 'running'; }, 150);
        setTimeout(() => console.log(p.getAnimations()[0].currentTime), 170);
        setTimeout(() => console.log(getComputedStyle(p).order), 210);</script>";
    assert_eq!(Run::of(Site::new().page(html), 15).console, ["70", "7"]);
}
