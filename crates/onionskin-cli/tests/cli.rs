//! The `onionskin` command, from a game's folder to a failing test.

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

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    /// Checks the exit status, and returns all that was printed.
    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_onionskin"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env_remove("ONIONSKIN_UPDATE")
            .output()
            .unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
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
        ("--input bad.txt", "3"),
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
