//! The CSS values that canvas attributes take: colours, filters and fonts.
//!
//! `cssparser` cuts the text into tokens; the grammars are here. Each returns `None` for invalid text.

mod color;
mod color_space;
mod color_syntax;
pub(crate) mod filter;
pub(crate) mod font;
mod value;

use cssparser::{ParseError, Parser};

pub use color::{Color, ParseColorError};
#[cfg(feature = "svg")]
pub(crate) use color_space::Curve;

/// Parses the whole of `text`.
fn entire<'i, T>(text: &'i str, parse: impl FnOnce(&mut Parser<'i>) -> Option<T>) -> Option<T> {
    let mut parser = Parser::new(text);
    parse(&mut parser).filter(|_| parser.is_exhausted())
}

/// Parses an optional part: on failure nothing is consumed.
fn attempt<'i, T>(
    parser: &mut Parser<'i>,
    parse: impl FnOnce(&mut Parser<'i>) -> Option<T>,
) -> Option<T> {
    parser.try_parse(|parser| parse(parser).ok_or(())).ok()
}

/// Parses all the arguments of the function or bracket that has just opened.
fn arguments<'i, T>(
    parser: &mut Parser<'i>,
    parse: impl FnOnce(&mut Parser<'i>) -> Option<T>,
) -> Option<T> {
    parser
        .parse_nested_block(|parser| parse(parser).ok_or(ParseError::<()>::unexpected_token()))
        .ok()
}

/// Consumes `word` if it comes next.
fn eat_word(parser: &mut Parser, word: &str) -> bool {
    parser.try_parse(|p| p.expect_ident_matching(word)).is_ok()
}

/// Consumes a comma if one comes next.
fn eat_comma(parser: &mut Parser) -> bool {
    parser.try_parse(Parser::expect_comma).is_ok()
}

/// Consumes `sign` if it comes next.
fn eat_sign(parser: &mut Parser, sign: char) -> bool {
    parser.try_parse(|p| p.expect_delim(sign)).is_ok()
}

/// Finds `name` in a table; CSS ignores ASCII case.
fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    let entry = table.iter().find(|(key, _)| key.eq_ignore_ascii_case(name));
    entry.map(|&(_, value)| value)
}

/// Consumes the next word if `table` has it.
fn keyword<T: Copy>(parser: &mut Parser, table: &[(&str, T)]) -> Option<T> {
    attempt(parser, |parser| look_up(table, parser.expect_ident().ok()?))
}

/// A number as CSS serialises it: six significant digits at most.
struct Decimal(f64);

impl std::fmt::Display for Decimal {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Adding zero turns -0 into 0.
        cssparser::ToCss::to_css(&(self.0 as f32 + 0.0), f)
    }
}
