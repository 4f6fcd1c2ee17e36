//! The flags that say how a page is run, and how a run ends.

use super::Game;

const RECORD: &str = "test index.html --frames 2 --golden golden --update";

#[test]
fn an_error_of_a_kind_records_nothing_until_its_flag_is_added() {
    let game = Game::inline(
        "ctx.fillRect(0, 0, 1, 1); new OffscreenCanvas(1, 1).getContext('webgl'); console.error('no');",
    );
    let printed = game.run("render index.html --frames 2 --out out", 2);
    assert!(
        printed.contains("--allow webgl") && printed.contains("tints"),
        "{printed}"
    );
    assert!(game.has("out/00001.png"));
    game.run(&format!("{RECORD} --allow webgl"), 2);
    assert!(!game.has("golden/frames.txt"));
    game.run(&format!("{RECORD} --allow webgl,console-error"), 0);
    game.run(&format!("{RECORD} --allow all"), 0);
    assert!(
        game.run(&format!("{RECORD} --allow wbgl"), 2)
            .contains("webgl")
    );
}

#[test]
fn a_blank_run_is_not_recorded_whatever_is_behind_it() {
    for script in [
        "",
        "document.body.innerHTML = '<canvas></canvas>'; document.querySelector('canvas').getContext('2d', { alpha: false });",
    ] {
        let game = Game::inline(script);
        let printed = game.run(&format!("{RECORD} --background white"), 2);
        assert!(printed.contains("--allow blank"), "{printed}");
        game.run(&format!("{RECORD} --background white --allow blank"), 0);
    }
}

#[test]
fn a_query_a_first_script_and_a_mapped_url_reach_the_page() {
    let game = Game::inline(
        "</script><script src='https://cdn.invalid/engine.js?v=2'></script><script>console.log(location.search, localStorage.best, engine);",
    );
    game.write("saved.js", "localStorage.best = 9;");
    game.write("vendor/engine.js", "var engine = 'ready';");
    let command = "render index.html?level=2.5 --frames 1 --format gif --out out --init saved.js";
    assert!(
        game.run(command, 2)
            .contains("--map 'https://cdn.invalid/engine.js?v=2=FILE'")
    );
    let printed = game.run(
        &format!("{command} --map https://cdn.invalid/engine.js?v=2=vendor/engine.js"),
        0,
    );
    assert!(printed.starts_with("?level=2.5 9 ready\n"), "{printed}");
    assert!(game.has("out/index.gif"));
}

#[test]
fn a_date_does_not_depend_on_the_machines_zone() {
    let game = Game::inline(
        "console.log(+new Date('Mar 5 2020 10:20 (UTC)'), new Date(2020, 2, 5).getTime());",
    );
    let mut command = game.command("render index.html --frames 1 --out out");
    let printed = command.env("TZ", "JST-9").output().unwrap().stderr;
    assert!(printed.starts_with(b"1583403600000 1583366400000\n"));
}

/// A search that takes minutes, in one call that the engine does not poll in.
const ONE_SLOW_CALL: &str = "'a'.repeat(2e6).includes('a'.repeat(1e6) + 'b');";

#[test]
fn a_timeout_ends_even_a_call_that_cannot_be_stopped() {
    let printed = Game::inline(ONE_SLOW_CALL).run("render index.html --out out --timeout 0.1", 2);
    assert!(printed.contains("0.1 s of processor time"), "{printed}");
}

#[cfg(unix)]
#[test]
fn one_signal_ends_a_run_in_the_middle_of_a_frame() {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};

    for (signal, work) in [("-INT", "for (;;);"), ("-TERM", ONE_SLOW_CALL)] {
        let game = Game::inline(&format!("console.log('started'); {work}"));
        let mut child = game.command(RECORD).stderr(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(child.stderr.take().unwrap())
            .lines()
            .map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "started");
        let script = format!("kill {signal} {}", child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
        // Nothing else is printed, so it did not last until the notice at three seconds.
        let rest: Vec<_> = lines.collect();
        assert!(
            matches!(&rest[..], [line] if line.ends_with("interrupted")),
            "{rest:?}"
        );
        assert_eq!(child.wait().unwrap().code(), Some(2));
        assert!(!game.has("golden/frames.txt"));
    }
}
