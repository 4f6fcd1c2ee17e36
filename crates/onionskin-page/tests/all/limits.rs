//! A page that runs away is stopped, and one that is only heavy is not.

use std::sync::Mutex;
use std::time::Duration;

use onionskin_page::{Limits, Supervisor};

use crate::harness::{Run, Site};

const SMALL: Limits = Limits::DEFAULT
    .with_million_steps(2)
    .with_memory_mib(16)
    .with_stack_mib(1);

fn run(source: &str, limits: Limits, frames: u32) -> Run {
    Run::of(Site::new().script(source).limits(limits), frames)
}

#[test]
fn endless_work_times_out_whatever_the_page_catches() {
    for source in [
        "for (;;);",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "(function again() { Promise.resolve().then(again); })();",
        "(async () => { for (;;) await null; })();",
        "(function again() { try { again(); } catch { again(); } })();",
        "const bytes = new Uint8Array(3e7); for (;;) bytes.fill(1);",
        "const list = []; for (;;) list.unshift(1);",
        "const list = Array.from({ length: 1000 }, (_, i) => i); while (list.indexOf(-1) < 0);",
        "/(a+)+b/.test('a'.repeat(64));",
        "canvas.width = canvas.height = 500; for (;;) ctx.fillRect(0, 0, 500, 500);",
        "canvas.width = canvas.height = 500; for (;;) ctx.drawImage(canvas, 1, 0);",
        "const image = new Image(); image.onerror = () => { image.src = 'absent.png'; }; image.onerror();",
        "(function twice() { setTimeout(twice); setTimeout(twice); setTimeout(twice); })();",
    ] {
        let site = Site::new();
        let page = site.script(source).timeout(Duration::from_millis(100));
        let stopped = Run::of(page, 60).stopped.unwrap_or_default();
        assert!(
            stopped.contains("0.1 s of processor time") && stopped.contains("--timeout"),
            "{source}: {stopped}"
        );
    }
}

#[test]
fn steps_count_a_scripts_calls_and_branches_and_no_native_work() {
    let stopped = run("for (;;);", SMALL, 1).stopped.unwrap();
    assert!(
        stopped.contains("2 million steps") && stopped.contains("--max-steps"),
        "{stopped}"
    );
    let source = "canvas.width = canvas.height = 720; const image = ctx.createImageData(720, 720);
        for (let y = 0; y < 720; y++) ctx.putImageData(image, 0, 0, 0, y, 720, 1);
        for (let i = 0; i < 10000; i++) console.log(i);";
    assert_eq!(run(source, SMALL, 1).stopped, None);
}

#[test]
fn a_slow_frame_is_noticed_at_its_line_and_can_be_interrupted() {
    static NOTICES: Mutex<Vec<String>> = Mutex::new(Vec::new());
    struct Impatient;
    impl Supervisor for Impatient {
        fn notice(&self, message: &str) {
            NOTICES.lock().unwrap().push(message.into());
        }

        fn interrupted(&self) -> bool {
            !NOTICES.lock().unwrap().is_empty()
        }
    }
    let site = Site::new();
    let page = site.script("setTimeout(() => {\nfor (;;) Math.sin(1);\n}, 40);");
    let run = Run::of(page.supervisor(Impatient), 9);
    assert_eq!(
        *NOTICES.lock().unwrap(),
        [
            "note: frame 2 is still running after 3 s, now at index.html:3; --timeout stops it at 30 s"
        ]
    );
    assert_eq!(run.stopped.unwrap(), "frame 2: index.html:3: interrupted");
}

#[test]
fn recursion_ends_at_one_depth_whatever_each_call_takes_of_the_native_stack() {
    let locals: String = (0..100).map(|index| format!("let v{index} = 0;")).collect();
    let source = format!(
        "let depth;
        function plain() {{ depth++; plain(); }}
        function wide() {{ {locals} depth++; wide(); }}
        function busy() {{ for (let i = 0; i < 9; i++); depth++; busy(); }}
        for (const down of [plain, wide, busy, plain]) try {{ depth = 0; down(); }} catch (error) {{ console.log(error.name, depth); }}"
    );
    let depths = |stack_mib| run(&source, Limits::DEFAULT.with_stack_mib(stack_mib), 1).console;
    let shallow = depths(1);
    let depth: u32 = shallow[0]
        .strip_prefix("RangeError ")
        .unwrap()
        .parse()
        .unwrap();
    // The rest are the calls that led to the script.
    assert!((2000..2048).contains(&depth), "{depth}");
    assert_eq!(shallow, vec![format!("RangeError {depth}"); 4]);
    assert_eq!(
        depths(6),
        vec![format!("RangeError {}", depth + 5 * 2048); 4]
    );
}

#[test]
fn a_stop_names_its_frame_and_line_and_keeps_the_earlier_frames() {
    let run = run(
        "setTimeout(() => {\nfor (;;) Math.sin(1);\n}, 40);",
        SMALL,
        9,
    );
    assert!(
        run.stopped
            .as_ref()
            .unwrap()
            .contains("frame 2: index.html:3: "),
        "{:?}",
        run.stopped
    );
    assert_eq!(run.frames.len(), 2);
}

#[test]
fn runaway_memory_is_stopped_whatever_holds_it() {
    for making in [
        "({ n: 1 })",
        "new ArrayBuffer(1 << 20)",
        "new OffscreenCanvas(512, 512).getContext('2d')",
        "(canvas.width = canvas.height = 512, ctx.createPattern(canvas, ''))",
        "(canvas.width < 512 && (canvas.width = canvas.height = 512), ctx.fillRect(0, 0, 1, 1), ctx.fillStyle = ctx.createPattern(canvas, ''), ctx.save())",
        "(canvas.width < 512 && (canvas.width = canvas.height = 512), ctx.save(), ctx.beginPath(), ctx.arc(256, 256, 250, 0, 7), ctx.clip(), ctx.fillRect(0, 0, 512, 512))",
        "ctx.lineTo(Math.random(), 1)",
        "ctx.getImageData(0, 0, 20000, 20000)",
        "document.body.appendChild(document.createElement('p')).append('x'.repeat(9999))",
        "(kept.path ??= new Path2D('M0 0L1 1')).addPath(kept.path)",
    ] {
        let source = format!("const kept = []; for (;;) try {{ kept.push({making}); }} catch {{}}");
        let stopped = run(&source, SMALL.with_million_steps(0), 1)
            .stopped
            .unwrap_or_default();
        assert!(
            stopped.contains("16 MiB") && stopped.contains("--max-memory"),
            "{making}: {stopped}"
        );
    }
}

#[test]
fn steps_are_counted_afresh_each_frame_and_discarded_canvases_are_freed() {
    let source = "setInterval(() => {
        for (let i = 0; i < 600000; i++);
        document.createElement('canvas').getContext('2d').canvas.height = 4000;
    }, 16);";
    let run = run(source, SMALL, 20);
    assert_eq!((run.stopped, run.problems), (None, vec![]));
}

#[test]
fn raising_a_limit_lets_a_heavy_page_through() {
    let source = "for (let i = 0; i < 8e6; i++); const down = (n) => n && down(n - 1) + 1; console.log(down(20000), new Uint8Array(2e7).length);";
    assert!(run(source, SMALL, 1).stopped.is_some());
    let raised = Limits::DEFAULT
        .with_million_steps(20)
        .with_memory_mib(64)
        .with_stack_mib(10);
    assert_eq!(run(source, raised, 1).console, ["20000 20000000"]);
}
