//! The `onionskin` command, from a game's folder to a failing test.

#[path = "cli/pages.rs"]
mod pages;
#[cfg(all(feature = "window", target_os = "linux"))]
#[path = "cli/window.rs"]
mod window;

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const GAME: &str = "const ctx = document.querySelector('canvas').getContext('2d');
let x = 0;
onkeydown = () => { x += 2; };
setInterval(() => ctx.fillRect(x, 0, 2, 2), 10);
";

struct Game(TempDir);

impl Game {
    fn new(script: &str) -> Self {
        let game = Self(TempDir::new().unwrap());
        game.write(
            "index.html",
            "<canvas width=8 height=4></canvas><script src=game.js></script>",
        );
        game.write("play.txt", "2 keydown Space\n");
        game.write("game.js", script);
        game
    }

    /// A page whose script is written in it, from line 2, with `ctx` at hand.
    fn inline(script: &str) -> Self {
        let game = Self(TempDir::new().unwrap());
        let opening = "<canvas width=8 height=4></canvas><script>const ctx = document.querySelector('canvas').getContext('2d');";
        game.write("index.html", &format!("{opening}\n{script}</script>"));
        game
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_onionskin"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env_remove("ONIONSKIN_UPDATE");
        command
    }

    /// Checks the exit status, and returns what was printed: standard error, then standard output.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let output = self.command(arguments).output().unwrap();
        let printed = String::from_utf8([output.stderr, output.stdout].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{printed}");
        printed
    }
}

#[test]
fn a_recorded_game_passes_until_a_line_changes_and_then_that_line_is_named() {
    const TEST: &str = "test index.html --frames 4 --input play.txt --golden golden";
    let game = Game::new(GAME);
    game.run(&format!("{TEST} --update"), 0);
    game.run(TEST, 0);
    game.write("game.js", &GAME.replace("+= 2", "+= 3"));
    let printed = game.run(TEST, 1);
    assert!(
        printed.contains("frame 2") && printed.contains("game.js:4"),
        "{printed}"
    );
}

#[test]
fn an_exception_gives_status_2_with_the_frames_written_and_no_golden() {
    let game = Game::new(&format!("{GAME}console.log('hello'); nope();"));
    let printed = game.run("render index.html --frames 3 --out out", 2);
    assert!(
        printed.contains("hello") && printed.contains("game.js:5"),
        "{printed}"
    );
    assert!(game.has("out/00002.png"));
    game.run("test index.html --frames 3 --golden golden --update", 2);
    assert!(!game.has("golden/frames.txt"));
}

#[test]
fn page_flags_reach_the_page() {
    let game = Game::new(
        "console.log(innerWidth, document.querySelector('canvas').clientHeight); for (;;);",
    );
    let printed = game.run(
        "render index.html --out out --window 640x480 --canvas-size 30x20 --max-steps 1",
        2,
    );
    assert!(
        printed.contains("640 20") && printed.contains("1 million steps"),
        "{printed}"
    );
}

#[test]
fn a_bad_argument_is_named() {
    let game = Game::new(GAME);
    game.write("bad.txt", "1 keydown Space\n\n2 keydown Spaec\n");
    for (flags, expected) in [
        ("--window 640", "800x600"),
        ("--background rde", "rde"),
        ("--canvas ##", "--canvas"),
        ("--input bad.txt", "bad.txt, line 3:"),
    ] {
        let printed = game.run(&format!("render index.html --out out {flags}"), 2);
        assert!(printed.contains(expected), "{printed}");
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(
        Game::new("")
            .run("completions bash", 0)
            .contains("--canvas-size")
    );
}

#[test]
fn goldens_are_shown_and_compared_after_the_game_has_gone() {
    let game = Game::new(GAME);
    game.run(
        "test index.html --frames 4 --input play.txt --golden old --update",
        0,
    );
    game.write("game.js", &GAME.replace("+= 2", "+= 3"));
    game.run(
        "test index.html --frames 4 --input play.txt --golden new --update",
        0,
    );
    game.write("game.js", "");
    game.run("show old --out out --only 1..3", 0);
    assert!(game.has("out/00001.png") && game.has("out/00002.png") && !game.has("out/00003.png"));
    game.run("show old --out out --format apng", 0);
    assert!(game.has("out/old.apng"));
    game.run("diff old old", 0);
    assert!(game.run("diff old new", 1).contains("x 2 -> 3"));
    assert!(game.has("target/onionskin/report.html"));
}

#[test]
fn a_failure_skips_libraries_and_an_exception_goes_through_a_source_map() {
    const TEST: &str = "test index.html --frames 2 --golden boxes";
    const ENGINE: &str = "function box(c, x) { c.fillRect(x, 0, 2, 2); }";
    // Its lines are lines 11 and 21 of src/game.ts.
    const BUNDLE: &str = "const ctx = document.querySelector('canvas').getContext('2d');
box(ctx, 1);
//# sourceMappingURL=game.js.map";
    let game = Game::new(BUNDLE);
    game.write(
        "game.js.map",
        r#"{"version":3,"sources":["src/game.ts"],"names":[],"mappings":"AAUA;AAUA"}"#,
    );
    game.write("engine.min.js", ENGINE);
    game.write(
        "index.html",
        "<canvas width=8 height=4></canvas><script src=engine.min.js></script><script src=game.js></script>",
    );
    game.run(&format!("{TEST} --update"), 0);
    game.write("game.js", &BUNDLE.replace("ctx, 1", "ctx, 3"));
    let printed = game.run(TEST, 1);
    assert!(
        printed.contains("\n  src/game.ts:21  fill_rect(3, 0, 2, 2)"),
        "{printed}"
    );

    game.write("game.js", &BUNDLE.replace("box(", "nope("));
    assert!(game.run(TEST, 2).contains("src/game.ts:21"));
    let report = fs::read_to_string(game.0.path().join("target/onionskin/report.html")).unwrap();
    assert!(report.contains(r#""name":"boxes""#) && report.contains("nope is not defined"));
}

#[test]
fn a_script_in_a_blob_goes_by_the_name_of_its_file() {
    let game = Game::new(
        "fetch('level.js').then((file) => file.blob()).then((blob) => {
            document.body.append(Object.assign(document.createElement('script'), { src: URL.createObjectURL(blob) }));
        });",
    );
    game.write("level.js", "\nnope();");
    let printed = game.run("render index.html --frames 4 --out out", 2);
    assert!(printed.contains("level.js:2"), "{printed}");
}
