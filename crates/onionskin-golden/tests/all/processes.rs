//! Rules that take a second process. Each test runs itself again, with `ROOT` set, as that process.

use std::env;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::support::{Scratch, golden_in, slide, sound};

const ROOT: &str = "ONIONSKIN_TEST_CHILD_ROOT";

fn child_root() -> Option<PathBuf> {
    env::var_os(ROOT).map(PathBuf::from)
}

fn this_test_again(scratch: &Scratch) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args([
            "--exact",
            std::thread::current().name().unwrap(),
            "--nocapture",
        ])
        .env(ROOT, scratch.root());
    command
}

#[test]
fn a_killed_recording_leaves_the_golden_wholly_old_or_wholly_new() {
    if let Some(root) = child_root() {
        for faulty in [0..10, 0..0].into_iter().cycle() {
            golden_in(&root, "slide")
                .update(true)
                .check_scene(&slide(faulty), &mut ())
                .unwrap();
            println!("recorded");
        }
    }
    let (scratch, other) = (Scratch::recorded(), Scratch::new());
    other.record(&slide(0..10));
    let whole = [scratch.files(), other.files()];
    for round in 0..40 {
        // The later rounds take the journal, as a folder with a folder in it is not swapped.
        if round == 20 {
            std::fs::create_dir(scratch.file("notes")).unwrap();
        }
        let mut child = this_test_again(&scratch)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines
            .find(|line| line.as_ref().unwrap().ends_with("recorded"))
            .unwrap()
            .unwrap();
        // Where the kill lands varies; what must hold afterwards does not.
        std::thread::sleep(std::time::Duration::from_micros(round % 20 * 170));
        child.kill().unwrap();
        child.wait().unwrap();
        let passes = [0..0, 0..10].map(|faulty| scratch.check(&slide(faulty)).is_ok());
        assert!(
            passes[0] != passes[1] && whole.contains(&scratch.files()),
            "round {round}"
        );
    }
}

#[test]
fn a_claim_holds_across_the_processes_of_one_run_only() {
    if let Some(root) = child_root() {
        match env::var("PLACE").unwrap().as_str() {
            "here" => golden_in(&root, "slide").assert_scene(sound()),
            _ => golden_in(&root, "slide").assert_scene(slide(10..11)),
        }
        return;
    }
    let scratch = Scratch::recorded();
    let run = |id, place| {
        this_test_again(&scratch)
            .env("NEXTEST_RUN_ID", id)
            .env("PLACE", place)
            .output()
            .unwrap()
    };
    assert!(run("first", "here").status.success() && run("first", "here").status.success());
    assert!(
        String::from_utf8(run("first", "there").stderr)
            .unwrap()
            .contains("two tests claim")
    );
    assert!(run("second", "there").status.success());
}
