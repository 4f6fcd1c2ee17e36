//! `render-frames` as a process: its words, its exit statuses, and what it leaves when things go wrong.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use onionskin::image;
use tempfile::tempdir;

fn render_frames(args: &str, out: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command
        .arg("render-frames")
        .args(args.split(' '))
        .arg("--out")
        .arg(out);
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[track_caller]
fn assert_fails_saying(output: &Output, words: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && said.contains(words) && !said.contains("panicked"),
        "{}: {said}",
        output.status
    );
}

#[test]
fn it_ends_with_the_rate_and_the_folder() {
    let out = tempdir().unwrap();
    let output = render_frames("character --frames 3", out.path())
        .output()
        .unwrap();
    let (said, folder) = (
        String::from_utf8(output.stdout).unwrap(),
        out.path().join("character"),
    );
    assert!(
        output.status.success()
            && said.contains("frames a second")
            && said.contains(folder.to_str().unwrap()),
        "{said}"
    );
    assert_eq!(fs::read_dir(folder).unwrap().count(), 3);
}

#[test]
fn a_wrong_name_lists_the_scenes() {
    let output = render_frames("tilemop", tempdir().unwrap().path())
        .output()
        .unwrap();
    for (name, _) in scenes::all() {
        assert_fails_saying(&output, name);
    }
}

#[test]
fn raw_frames_are_the_pixels_of_the_pngs_on_any_number_of_threads() {
    let out = tempdir().unwrap();
    render_frames("character --only 2,9 --threads 3", out.path())
        .output()
        .unwrap();
    let raw = render_frames("character --only 2,9 --threads 1 --format raw", out.path())
        .output()
        .unwrap()
        .stdout;
    let pixels = |name| {
        image::open(out.path().join("character").join(name))
            .unwrap()
            .into_rgba8()
            .into_raw()
    };
    assert!(raw == [pixels("00002.png"), pixels("00009.png")].concat());
}

#[test]
fn a_closed_pipe_gives_a_plain_message() {
    let mut child = render_frames("tilemap --format raw", Path::new("unused"))
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 16])
        .unwrap();
    assert_fails_saying(
        &child.wait_with_output().unwrap(),
        "cannot write to standard output",
    );
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = render_frames("character", file.path()).output().unwrap();
    assert_fails_saying(&output, &format!("cannot write {}", file.path().display()));
}

/// A limit on file size stands in for a full disk: writes fail part of the way through.
#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_half_written_file() {
    let out = tempdir().unwrap();
    for format in ["png", "apng", "gif", "sheet"] {
        let command = render_frames(
            &format!("overworld --frames 3 --format {format}"),
            out.path(),
        );
        let mut limited = Command::new("sh");
        limited
            .args(["-c", "trap '' XFSZ; ulimit -f 8; exec \"$@\"", "sh"])
            .arg(command.get_program())
            .args(command.get_args());
        assert_fails_saying(&limited.output().unwrap(), "cannot write");
    }
    let count = |folder: &Path| fs::read_dir(folder).unwrap().count();
    assert_eq!(
        (count(out.path()), count(&out.path().join("overworld"))),
        (1, 0)
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_a_plain_message_and_leaves_only_whole_frames() {
    let out = tempdir().unwrap();
    let folder = out.path().join("character");
    let mut child = render_frames("character --frames 100000", out.path())
        .spawn()
        .unwrap();
    while !folder.join("00002.png").exists() && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    Command::new("sh")
        .args(["-c", &format!("kill -INT {}", child.id())])
        .status()
        .unwrap();
    assert_fails_saying(&child.wait_with_output().unwrap(), "interrupted");
    for entry in fs::read_dir(folder).unwrap() {
        assert_eq!(image::open(entry.unwrap().path()).unwrap().width(), 490);
    }
}
