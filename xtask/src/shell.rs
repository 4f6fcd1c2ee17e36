//! Running other programs from the root of the checkout.

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use onionskin::cli::Status;
use onionskin::internal::say;

/// Reports the error, if a command ended in one.
pub fn exit(result: Result<Status>) -> ExitCode {
    let status = result.unwrap_or_else(|error| {
        // The text of an onionskin error already ends with that of its source.
        let text = error.chain().fold(String::from("error"), |text, cause| {
            match cause.to_string() {
                cause if text.contains(&cause) => text,
                cause => format!("{text}: {cause}"),
            }
        });
        say(text);
        Status::Failed
    });
    status.into()
}

/// A program with its first arguments, to be run at the root.
pub fn command(program: impl AsRef<std::ffi::OsStr>, arguments: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments).current_dir(scenes::project());
    command
}

/// The cargo that started this program.
pub fn cargo(arguments: &[&str]) -> Command {
    command(
        env::var_os("CARGO").unwrap_or_else(|| "cargo".into()),
        arguments,
    )
}

/// Runs a command, showing its output.
pub fn run(command: &mut Command) -> Result<()> {
    read(command.stdout(Stdio::inherit())).map(drop)
}

/// Runs a command and returns its standard output.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed ({})",
        output.status
    );
    Ok(String::from_utf8(output.stdout)?)
}

/// Whether a command exists and succeeds.
pub fn works(program: &str, arguments: &[&str]) -> bool {
    command(program, arguments)
        .output()
        .is_ok_and(|output| output.status.success())
}

/// Whether Rust's standard library is installed for `target`.
pub fn has_target(target: &str) -> bool {
    let mut rustc = command("rustc", &["--print", "target-libdir", "--target", target]);
    read(&mut rustc).is_ok_and(|folder| Path::new(folder.trim()).exists())
}

/// Writes a file, making its folder.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    fs::create_dir_all(path.parent().expect("a file has a folder"))?;
    fs::write(path, contents).with_context(|| format!("cannot write {}", path.display()))
}
