//! A golden's `frames.txt`: whatever it holds, a check ends in a verdict or an error.

#![no_main]

use std::sync::LazyLock;

use onionskin_golden::Golden;
use tempfile::TempDir;

static ROOT: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let folder = ROOT.path().join("still");
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("frames.txt"), bytes).unwrap();
    let golden = Golden::new("still")
        .root(ROOT.path())
        .report_dir(ROOT.path().join("report"));
    if let Err(error) = golden
        .update(false)
        .check_still(&tiny_skia::Pixmap::new(2, 2).unwrap())
    {
        assert!(!error.to_string().is_empty());
    }
});
