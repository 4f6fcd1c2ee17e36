//! The `[SCENE...]` argument, and running a command on each scene that it names.

use clap::builder::PossibleValuesParser;
use onionskin::cli::{Status, interrupted};
use onionskin::run::Animation;

#[derive(clap::Args)]
pub struct SceneNames {
    /// Which scenes [default: all]
    #[arg(value_name = "SCENE", value_parser = PossibleValuesParser::new(all()))]
    names: Vec<String>,
}

pub fn all() -> Vec<&'static str> {
    scenes::all().into_iter().map(|(name, _)| name).collect()
}

impl SceneNames {
    /// Whether exactly one scene was named.
    pub fn is_one(&self) -> bool {
        self.names.len() == 1
    }

    /// Runs `command` on each scene until Ctrl-C, and gives the worst status.
    pub fn for_each(&self, command: impl Fn(&str, &dyn Animation) -> Status) -> Status {
        let is_named =
            |name: &str| self.names.is_empty() || self.names.iter().any(|named| named == name);
        let chosen = scenes::all().into_iter().filter(|(name, _)| is_named(name));
        let statuses = chosen
            .take_while(|_| !interrupted())
            .map(|(name, scene)| command(name, scene.as_ref()));
        let worst = statuses.fold(Status::Fine, Status::max);
        if interrupted() { Status::Failed } else { worst }
    }
}
