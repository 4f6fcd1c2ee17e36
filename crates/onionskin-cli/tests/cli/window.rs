//! `onionskin play`, on an X server of the test's own, with real key and mouse events.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::Game;

/// Shown at twice its size, so that input positions are not its pixels.
const PAGE: &str = "<canvas width=32 height=16 style='width: 64px'></canvas><script>
const canvas = document.querySelector('canvas'), ctx = canvas.getContext('2d');
let held = 0, down = false, frame = 0, mark = [0, 0];
onkeydown = onkeyup = (event) => { down = event.type === 'keydown' && event.code === 'ArrowRight'; };
canvas.onmousedown = (event) => { mark = [event.offsetX / 2, event.offsetY / 2]; };
requestAnimationFrame(function draw() {
  held += down;
  ctx.fillStyle = `rgb(${frame++ % 256} ${Math.random() * 255} ${held % 256})`;
  ctx.fillRect(0, 0, 32, 16);
  ctx.fillStyle = 'white';
  ctx.fillRect(...mark, 2, 2);
  requestAnimationFrame(draw);
});
</script>";

/// Ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let pause = || sleep(Duration::from_millis(20));
    let mut looks = (0..3000).map(|_| look().ok_or_else(pause));
    looks.find_map(Result::ok).expect("it never happened")
}

/// The colour at a point of the X window dump that Xvfb keeps its screen in.
fn screen_pixel(dump: &[u8], x: u32, y: u32) -> [u8; 4] {
    let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]);
    let at = (field(0) + field(19) * 12 + y * field(12) + x * 4) as usize;
    [dump[at + 2], dump[at + 1], dump[at], 255]
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn what_is_played_in_a_window_replays_to_the_same_pixels() {
    let game = Game::new("");
    game.write("index.html", PAGE);
    let start = |program: &str, arguments: &str, display: &str| {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).current_dir(&game.0);
        command.env("DISPLAY", display).stdout(Stdio::piped());
        command.spawn().unwrap()
    };
    let arguments = "-displayfd 1 -nolisten tcp -nocursor -noreset -screen 0 320x200x24 -fbdir .";
    let mut server = Process(start("Xvfb", arguments, ""));
    let mut lines = BufReader::new(server.0.stdout.as_mut().unwrap()).lines();
    let display = format!(":{}", lines.next().unwrap().unwrap());
    let xdotool = |arguments: &str| {
        let output = start("xdotool", arguments, &display).wait_with_output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    };

    let arguments = "play index.html --record walk.input --scale 3 --seed 4";
    let mut player = Process(start(env!("CARGO_BIN_EXE_onionskin"), arguments, &display));
    let window: u32 = eventually(|| xdotool("search --name ^index$").trim().parse().ok());
    let paused_at = || {
        let title = xdotool(&format!("getwindowname {window}"));
        title.split(' ').find_map(|word| word.parse::<u32>().ok())
    };
    xdotool(&format!(
        "windowfocus --sync {window} keydown Right sleep 0.2 key F8"
    ));
    let paused = eventually(paused_at);
    xdotool("key F10");
    eventually(|| paused_at().filter(|&frame| frame == paused + 1));
    xdotool("keyup Right mousemove 30 15 click 1 key F10");
    let last = eventually(|| paused_at().filter(|&frame| frame == paused + 2));
    let screen = fs::read(game.0.path().join("Xvfb_screen0")).unwrap();
    xdotool(&format!("windowclose {window}"));
    assert!(eventually(|| player.0.try_wait().unwrap()).success());

    let script = fs::read_to_string(game.0.path().join("walk.input")).unwrap();
    assert_eq!(script.matches("keydown").count(), 1, "{script}");
    assert!(
        script.contains(&format!("{last} keyup ArrowRight")),
        "{script}"
    );
    assert!(
        script.contains(&format!("{last} mousedown 20 10")),
        "{script}"
    );
    game.run(
        &format!("render index.html --input walk.input --seed 4 --only {last} --out out"),
        0,
    );
    let replayed = onionskin::Image::open(game.0.path().join(format!("out/{last:05}.png")));
    let replayed = replayed.unwrap().to_rgba_image();
    assert_eq!(replayed[(10, 5)].0, [255; 4]);
    for (x, y) in (0..96).flat_map(|x| (0..48).map(move |y| (x, y))) {
        assert_eq!(screen_pixel(&screen, x, y), replayed[(x / 3, y / 3)].0);
    }
}

#[test]
fn a_script_that_was_typed_is_not_recorded_over() {
    let printed = Game::new("").run("play index.html --record play.txt", 2);
    assert!(printed.contains("play.txt is not a recording"), "{printed}");
}
