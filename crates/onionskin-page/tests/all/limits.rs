//! A page that runs away is stopped, by counts and not by a clock.

use onionskin_page::Limits;

use crate::harness::{Run, Site};

const SMALL: Limits = Limits {
    million_steps: 2,
    memory_mib: 16,
    stack_mib: 1,
};

fn run(source: &str, limits: Limits, frames: u32) -> Run {
    Run::of(Site::new().script(source).limits(limits), frames)
}

#[test]
fn endless_work_is_stopped_whatever_the_page_catches() {
    for source in [
        "for (;;);",
        "for (;;) try { for (;;); } catch {} finally { continue; }",
        "(function again() { Promise.resolve().then(again); })();",
        "(async () => { for (;;) await null; })();",
        "(function again() { try { again(); } catch { again(); } })();",
        "const bytes = new Uint8Array(1e6); for (;;) bytes.fill(1);",
        "/(a+)+b/.test('a'.repeat(64));",
        "canvas.width = canvas.height = 500; for (;;) ctx.fillRect(0, 0, 500, 500);",
        "canvas.width = canvas.height = 500; for (;;) ctx.drawImage(canvas, 1, 0);",
        "const image = new Image(); image.onerror = () => { image.src = 'absent.png'; }; image.onerror();",
        "(function twice() { setTimeout(twice); setTimeout(twice); setTimeout(twice); })();",
    ] {
        let stopped = run(
            source,
            Limits {
                memory_mib: 256,
                ..SMALL
            },
            60,
        )
        .stopped
        .unwrap_or_default();
        assert!(
            stopped.contains("2 million steps") && stopped.contains("--max-steps"),
            "{source}: {stopped}"
        );
    }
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
        "ctx.getImageData(0, 0, 20000, 20000)",
        "document.body.appendChild(document.createElement('p')).append('x'.repeat(9999))",
        "(kept.path ??= new Path2D('M0 0L1 1')).addPath(kept.path)",
    ] {
        let source = format!("const kept = []; for (;;) try {{ kept.push({making}); }} catch {{}}");
        let stopped = run(
            &source,
            Limits {
                million_steps: 100,
                ..SMALL
            },
            1,
        )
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
    let raised = Limits {
        million_steps: 20,
        memory_mib: 64,
        stack_mib: 256,
    };
    assert_eq!(run(source, raised, 1).console, ["20000 20000000"]);
}
