//! Cuts CSS text into its parts, with cssparser. The parts stay text until they are needed.

use cssparser::{ParseError, Parser, Token};

/// Runs `read` on the inside of the bracket or function that has just opened.
pub(crate) fn inside<'i, T>(
    parser: &mut Parser<'i>,
    read: impl FnOnce(&mut Parser<'i>) -> Option<T>,
) -> Option<T> {
    parser
        .parse_nested_block(|parser| read(parser).ok_or(ParseError::<()>::unexpected_token()))
        .ok()
}

/// Consumes all that is left, and returns its text.
pub(crate) fn rest<'i>(parser: &mut Parser<'i>) -> &'i str {
    let start = parser.position();
    while parser.next().is_ok() {}
    parser.slice_from(start).trim()
}

pub(crate) fn opens(token: &Token) -> bool {
    matches!(
        token,
        Token::Function(_)
            | Token::ParenthesisBlock
            | Token::SquareBracketBlock
            | Token::CurlyBracketBlock
    )
}

/// The outermost tokens. A function or a bracket is one, with all that it holds.
pub(crate) fn words(text: &str) -> Vec<&str> {
    let (mut parser, mut words) = (Parser::new(text), Vec::new());
    loop {
        parser.skip_whitespace();
        let start = parser.position();
        match parser.next().map(opens) {
            Ok(true) => drop(inside(&mut parser, |parser| Some(rest(parser)))),
            Ok(false) => {}
            Err(_) => return words,
        }
        words.push(parser.slice_from(start));
    }
}

/// The parts of `text` between its outermost `separator`s, such as `,` or `/`.
pub fn split(text: &str, separator: &str) -> Vec<String> {
    words(text)
        .split(|word| *word == separator)
        .map(join)
        .collect()
}

/// Words as one text, with a space between each two but not before a comma.
pub(crate) fn join(words: &[&str]) -> String {
    let gap = |at: usize| if at == 0 || words[at] == "," { "" } else { " " };
    (0..words.len())
        .flat_map(|at| [gap(at), words[at]])
        .collect()
}

/// The lower-case name and the inside of a function, or an empty name and the inside of brackets.
pub(crate) fn function(word: &str) -> Option<(String, &str)> {
    let mut parser = Parser::new(word);
    let name = match parser.next().ok()? {
        Token::Function(name) => name.to_ascii_lowercase(),
        Token::ParenthesisBlock => String::new(),
        _ => return None,
    };
    Some((name, inside(&mut parser, |parser| Some(rest(parser)))?))
}

/// What a string or a `url()` says.
pub fn unquote(word: &str) -> Option<String> {
    Some(Parser::new(word).expect_url_or_string().ok()?.to_string())
}

/// Whether `word` is among `list`, which has a space between each two.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|known| known.eq_ignore_ascii_case(word) && !known.is_empty())
}

/// A number as CSS writes it: six significant digits at most.
pub(crate) fn decimal(number: f32) -> String {
    // Adding zero turns -0 into 0.
    cssparser::ToCss::to_css_string(&(number + 0.0))
}

/// Copies `text`, but with what `replace` gives for each word that it takes, at any depth.
/// It gives `Some(None)` for a word that makes the whole invalid.
pub(crate) fn rewrite(
    text: &str,
    replace: &mut dyn FnMut(&str) -> Option<Option<String>>,
) -> Option<String> {
    rewrite_within(text, replace, 0)
}

fn rewrite_within(
    text: &str,
    replace: &mut dyn FnMut(&str) -> Option<Option<String>>,
    depth: u32,
) -> Option<String> {
    const DEEPEST: u32 = 32;
    let mut one = |word: &str| match (replace(word), function(word)) {
        (Some(replaced), _) => replaced,
        (None, Some((name, inner))) if name != "url" && depth < DEEPEST => Some(format!(
            "{}({})",
            word.split('(').next()?,
            rewrite_within(inner, replace, depth + 1)?
        )),
        _ => Some(word.to_owned()),
    };
    let parts = words(text)
        .into_iter()
        .map(&mut one)
        .collect::<Option<Vec<_>>>()?;
    Some(join(
        &parts
            .iter()
            .map(String::as_str)
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>(),
    ))
}
