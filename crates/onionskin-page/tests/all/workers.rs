//! Workers take turns with the page, on its clock.

use crate::harness::{Run, Site};

#[test]
fn a_worker_animates_the_pages_canvas_until_it_is_terminated() {
    let site = Site::new();
    site.write(
        "game/paint.js",
        "onmessage = ({ data }) => {
            const ctx = data.getContext('2d');
            let x = 0;
            requestAnimationFrame(function step() { ctx.fillRect(x++, 0, 1, 1); requestAnimationFrame(step); });
            setInterval(() => console.log(performance.now()), 20);
        };",
    );
    let page = site.page(
        "<canvas width=8 height=1></canvas><script>
        const worker = new Worker('paint.js'), canvas = document.querySelector('canvas').transferControlToOffscreen();
        worker.postMessage(canvas, [canvas]);
        setTimeout(() => { for (let handle = 3; handle < 99; handle++) clearTimeout(handle) ?? cancelAnimationFrame(handle); });
        setTimeout(() => worker.terminate(), 55);</script>",
    );
    let run = Run::of(page, 8);
    assert_eq!([2, 3].map(|x| run.pixel(x, 0)[3]), [255, 0]);
    assert_eq!(
        (run.console, run.problems),
        (vec!["20".into(), "40".into()], vec![])
    );
}

#[test]
fn threads_that_answer_each_other_for_ever_make_one_exchange_a_frame() {
    let site = Site::new();
    site.write(
        "game/echo.js",
        "onmessage = ({ data }) => postMessage(data + 1);",
    );
    let source = "const worker = new Worker('echo.js');
        let count = 0;
        worker.onmessage = ({ data }) => worker.postMessage(count = data);
        worker.postMessage(0);
        requestAnimationFrame(function step() { console.log(count); requestAnimationFrame(step); });";
    assert_eq!(
        Run::of(site.script(source), 3).console,
        ["101", "102", "103"]
    );
}

#[test]
fn a_worker_that_fails_is_an_error_at_its_line_and_its_creator_hears() {
    let site = Site::new();
    site.write(
        "game/broken.js",
        "Promise.reject(new Error('lost'));\ndocument.title;",
    );
    let source = "new Worker('broken.js').onerror = (event) => console.log(event.lineno); new Worker('absent.js');";
    let run = Run::of(site.script(source), 1);
    assert_eq!(run.console, ["2"]);
    let first_lines: Vec<_> = run
        .problems
        .iter()
        .filter_map(|problem| problem.lines().next())
        .collect();
    assert_eq!(
        first_lines,
        [
            "error: broken.js:2: uncaught ReferenceError: document is not defined",
            "error: broken.js:1: uncaught (in promise) Error: lost",
            "error: index.html:2: absent.js: no such file [missing-file]",
        ]
    );
}

#[test]
fn a_workers_random_numbers_leave_the_pages_alone() {
    let site = Site::new();
    site.write("game/dice.js", "postMessage(typeof Math.random());");
    let alone = Run::of(site.script("console.log('number', Math.random());"), 1).console;
    let after = "new Worker('dice.js').onmessage = ({ data }) => console.log(data, Math.random());";
    assert_eq!(alone.len(), 1);
    assert_eq!(Run::of(site.script(after), 1).console, alone);
}

#[test]
fn workers_that_have_ended_are_freed() {
    let site = Site::new();
    site.write(
        "game/job.js",
        "self.table = new Uint8Array(4e6); postMessage(table.length);",
    );
    let source = "setInterval(() => { const worker = new Worker('job.js'); worker.onmessage = ({ data }) => { console.log(data); worker.terminate(); }; }, 16);";
    let limits = onionskin_page::Limits::DEFAULT.with_memory_mib(48);
    let run = Run::of(site.script(source).limits(limits), 20);
    assert_eq!((run.stopped, run.problems), (None, vec![]));
    assert_eq!(run.console, ["4000000"; 19]);
}
