//! Recognises the sources of a project that has not been built, which no browser runs either.

/// What to do about them.
pub(crate) const ADVICE: &str =
    "build the project first, with `npm run build` or the like, and run the page that it writes";

/// Why the file `name` cannot be run as a script, if its extension says.
pub(crate) fn refusal(name: &str) -> Option<String> {
    let path = name.split_once('?').map_or(name, |(path, _query)| path);
    let what = match path.rsplit_once('.')?.1.to_ascii_lowercase().as_str() {
        "ts" | "mts" | "tsx" => "TypeScript",
        "jsx" => "JSX",
        "vue" | "svelte" => "a component's source",
        "css" | "scss" | "png" | "jpg" | "svg" | "glsl" | "mp3" => {
            "no script, and only a bundler imports it"
        }
        _ => return None,
    };
    Some(format!("{name} is {what}; {ADVICE}"))
}

/// Whether an exception is what an engine throws at the first tag of JSX.
pub(crate) fn is_jsx(exception: &str) -> bool {
    exception.starts_with("SyntaxError") && exception.contains("'<'")
}
