//! The native half of the npm package `onionskin-canvas`. Its other half is in `package/`.
//!
//! It gives V8 the host functions of onionskin-page, and passes goldens to onionskin-golden. It has
//! no drawing rule and no conversion of its own.

pub mod canvases;
mod engine;
pub mod film;
pub mod golden;
pub mod page;

use std::fmt::Display;

use napi_derive::napi;

/// The version of the package that this was built for.
#[napi]
pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

fn failure(cause: impl Display) -> napi::Error {
    napi::Error::from_reason(cause.to_string())
}

/// Reads options that the package has written as the command's flags.
fn parse<T: clap::Args>(flags: &[String]) -> napi::Result<T> {
    let command = clap::Command::new("onionskin")
        .no_binary_name(true)
        .disable_help_flag(true);
    let command = T::augment_args(
        command
            .args_override_self(true)
            .color(clap::ColorChoice::Never),
    );
    let parsed =
        (command.try_get_matches_from(flags)).and_then(|flags| T::from_arg_matches(&flags));
    parsed.map_err(|error| {
        // The rest is about a command line.
        let is_kept = |line: &&str| !line.is_empty() && !line.contains("as a value");
        let text = error.to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with(['U', 'F']));
        let kept: Vec<_> = lines.filter(is_kept).collect();
        failure(kept.join("\n").trim_start_matches("error: "))
    })
}
