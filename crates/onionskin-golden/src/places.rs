//! What a test learns from its surroundings: where goldens and reports go, and how it is run again.

use std::env;
use std::path::{Path, PathBuf};

/// Whether an environment variable is set to 1.
pub(crate) fn is_on(variable: &str) -> bool {
    env::var_os(variable).is_some_and(|value| value == "1")
}

/// The folder of the crate under test; Cargo and nextest both say which that is.
pub(crate) fn crate_folder() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR")
        .map(PathBuf::from)
        .unwrap_or_default()
}

/// `onionskin/` in the target folder that this program was built into.
pub(crate) fn report_folder() -> PathBuf {
    let program = env::current_exe().unwrap_or_default();
    let target = target_folder(&program).map(Path::to_owned);
    let target = target.or_else(|| env::var_os("CARGO_TARGET_DIR").map(PathBuf::from));
    target
        .unwrap_or_else(|| crate_folder().join("target"))
        .join("onionskin")
}

/// One spelling of `path`, with links followed as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_default();
    let real = path.ancestors().find_map(|start| {
        Some(
            start
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(start).ok()?),
        )
    });
    real.unwrap_or(path).components().collect()
}

/// What messages and the report call the golden in `folder`.
pub(crate) fn name_of(folder: &Path) -> String {
    let path = real_path(folder);
    path.file_name().unwrap_or_default().display().to_string()
}

/// `path` from the current folder, if it is in that.
pub(crate) fn shown_path(path: &Path) -> String {
    let (path, here) = (real_path(path), real_path(Path::new(".")));
    path.strip_prefix(here)
        .unwrap_or(&path)
        .display()
        .to_string()
}

/// Cargo tags the folder as a cache only if it made the folder itself, so its other mark counts too.
fn target_folder(program: &Path) -> Option<&Path> {
    let marks = ["CACHEDIR.TAG", ".rustc_info.json"];
    program
        .ancestors()
        .find(|folder| marks.iter().any(|mark| folder.join(mark).is_file()))
}

/// The name of the running test: the harness gives it to the test's thread.
pub(crate) fn test_name() -> Option<String> {
    std::thread::current()
        .name()
        .filter(|&name| name != "main")
        .map(str::to_owned)
}

/// The command that runs the current test again, recording.
pub(crate) fn test_command() -> String {
    let mut words = vec!["cargo".to_owned(), "test".to_owned()];
    words.extend(
        env::var("CARGO_PKG_NAME")
            .into_iter()
            .flat_map(|package| ["-p".to_owned(), package]),
    );
    words.extend(
        test_name()
            .into_iter()
            .flat_map(|test| ["--".to_owned(), "--exact".to_owned(), test]),
    );
    format!("ONIONSKIN_UPDATE=1 {}", shell_line(&words))
}

/// Joins words so that a POSIX shell reads each back as it is.
pub(crate) fn shell_line(words: &[String]) -> String {
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_folder_that_cargo_did_not_make_is_found() {
        let target = tempfile::tempdir().unwrap();
        std::fs::write(target.path().join(".rustc_info.json"), "{}").unwrap();
        let program = target.path().join("debug/deps/tests-0123");
        assert_eq!(target_folder(&program), Some(target.path()));
    }
}
