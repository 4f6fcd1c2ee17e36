//! Catches two tests that use one golden, whether they share a process or not.
//!
//! A test leaves its name in a file under the report folder. Another test's claim counts if it was
//! made in the same run of the test runner by a program that has not been rebuilt since.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::panic::Location;
use std::path::Path;
use std::{env, process};

use crate::job::Job;
use crate::{Error, places};

pub(crate) fn claim(job: &Job<'_>, caller: &Location<'_>) -> Result<(), Error> {
    let second = format!(
        "`{}` at {}:{}",
        places::test_name().unwrap_or_default(),
        caller.file(),
        caller.line()
    );
    let file = job.reports.join(".claims").join(job.listing().label());
    // With nowhere to write, the goldens can still be checked.
    match rival(&file, &second) {
        Ok(Some(first)) => Err(Error::Claimed {
            folder: job.folder.clone(),
            first,
            second,
        }),
        Ok(None) | Err(_) => Ok(()),
    }
}

/// The other test that holds `path`; if there is none, `test` now does.
fn rival(path: &Path, test: &str) -> io::Result<Option<String>> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut file = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;
    file.lock()?;
    let mut earlier = String::new();
    file.read_to_string(&mut earlier)?;
    if let [run, program, built, holder] = earlier.lines().collect::<Vec<_>>()[..]
        && holder != test
        && run == run_id()
        && build_time(Path::new(program)).is_ok_and(|time| time == built)
    {
        return Ok(Some(holder.to_owned()));
    }
    let program = env::current_exe()?;
    file.rewind()?;
    file.set_len(0)?;
    write!(
        file,
        "{}\n{}\n{}\n{test}",
        run_id(),
        program.display(),
        build_time(&program)?
    )?;
    Ok(None)
}

fn build_time(program: &Path) -> io::Result<String> {
    Ok(format!("{:?}", program.metadata()?.modified()?))
}

/// The same for every test of one `cargo test` or `cargo nextest run`.
fn run_id() -> String {
    env::var("NEXTEST_RUN_ID").unwrap_or_else(|_| {
        #[cfg(unix)]
        if env::var_os("CARGO").is_some() {
            return std::os::unix::process::parent_id().to_string();
        }
        process::id().to_string()
    })
}
