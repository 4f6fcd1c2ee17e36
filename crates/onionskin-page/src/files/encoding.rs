//! Which encoding a page's text is in.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

/// Bytes as UTF-8, or as their byte order mark says.
pub(crate) fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    UTF_8.decode(bytes).0
}

/// By its byte order mark, or else its first `<meta>` that names one. A page that declares none is
/// UTF-8 if it can be, and otherwise what a browser in en-US takes it for.
pub(crate) fn encoding_of_page(bytes: &[u8]) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let undeclared = if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    };
    marked.or_else(|| declared(bytes)).unwrap_or(undeclared)
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let html = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    let mut rest = html.as_str();
    loop {
        rest = rest.split_once('<')?.1;
        let end = match rest {
            _ if rest.starts_with("!--") => "-->",
            _ if rest.starts_with("script") => "</script",
            _ => ">",
        };
        let tag;
        (tag, rest) = rest.split_once(end)?;
        if let Some(encoding) = tag.strip_prefix("meta").and_then(charset_in) {
            // Markup that could be read this far is not UTF-16, whatever it says.
            return Some(encoding.output_encoding());
        }
    }
}

/// Reads both `charset=x` and `content="text/html; charset=x"`.
fn charset_in(attributes: &str) -> Option<&'static Encoding> {
    let value = attributes
        .split_once("charset")?
        .1
        .trim_start()
        .strip_prefix('=')?;
    let is_boundary = |c: char| c.is_whitespace() || "\"';/".contains(c);
    let label = value.split(is_boundary).find(|word| !word.is_empty())?;
    Encoding::for_label(label.as_bytes())
}
