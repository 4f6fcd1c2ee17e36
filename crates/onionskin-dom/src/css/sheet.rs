//! Style sheets as trees of text: rules, at-rules and declarations, with nothing yet interpreted.

use std::cell::OnceCell;

use cssparser::{
    AtRuleParser, CowRcStr, DeclarationParser, ParseError, Parser, ParserState,
    QualifiedRuleParser, RuleBodyItemParser, RuleBodyParser, StyleSheetParser,
};

use super::syntax::{function, join, rest, unquote, words};

/// One `name: value`.
#[derive(Clone, Debug)]
pub struct Declaration {
    /// In lower case, unless it is a custom property.
    pub name: String,
    /// As written.
    pub value: String,
    /// Whether it is `!important`.
    pub important: bool,
    /// Its longhands in left-to-right text, once they have been needed.
    pub(crate) expanded: OnceCell<Vec<(String, String)>>,
}

impl Declaration {
    pub(crate) fn new(name: &str, value: &str, important: bool) -> Self {
        Self {
            name: if name.starts_with("--") {
                name.to_owned()
            } else {
                name.to_ascii_lowercase()
            },
            value: value.trim().to_owned(),
            important,
            expanded: OnceCell::new(),
        }
    }
}

/// A rule, or an at-rule.
#[derive(Debug, Default)]
pub struct Rule {
    /// The name of an at-rule, in lower case; empty for a style rule.
    pub keyword: String,
    /// What comes before the braces.
    pub prelude: String,
    /// What is between them, if it has any.
    pub body: Option<String>,
}

/// What a block holds.
pub(crate) enum Item {
    Declaration(Declaration),
    Rule(Rule),
}

/// The outermost rules of a sheet.
pub fn rules(css: &str) -> Vec<Rule> {
    let rule = |item| match item {
        Item::Rule(rule) => Some(rule),
        Item::Declaration(_) => None,
    };
    StyleSheetParser::new(&mut Parser::new(css), &mut Reader)
        .flatten()
        .filter_map(rule)
        .collect()
}

/// What is directly inside a style rule.
pub(crate) fn items(body: &str) -> Vec<Item> {
    RuleBodyParser::new(&mut Parser::new(body), &mut Reader)
        .flatten()
        .collect()
}

/// The declarations of a block or of a `style` attribute.
pub fn declarations(body: &str) -> Vec<Declaration> {
    let declaration = |item| match item {
        Item::Declaration(declaration) => Some(declaration),
        Item::Rule(_) => None,
    };
    items(body).into_iter().filter_map(declaration).collect()
}

impl Rule {
    /// For an `@import`: its URL, and the at-rules to put around that sheet, outermost first.
    pub fn import(&self) -> Option<(String, Vec<String>)> {
        let words = words(&self.prelude);
        let (url, mut conditions) = words.split_first().filter(|_| self.keyword == "import")?;
        let mut wrappers = Vec::new();
        while let Some((word, others)) = conditions.split_first() {
            wrappers.push(match function(word) {
                None if *word == "layer" => "@layer".to_owned(),
                Some((name, inside)) if name == "layer" => format!("@layer {inside}"),
                Some((name, inside)) if name == "supports" => format!("@supports ({inside})"),
                _ => break,
            });
            conditions = others;
        }
        wrappers.extend((!conditions.is_empty()).then(|| format!("@media {}", join(conditions))));
        Some((unquote(url)?, wrappers))
    }
}

struct Reader;

type Read<T> = Result<T, ParseError<()>>;

impl<'i> DeclarationParser<'i> for Reader {
    type Declaration = Item;
    type Error = ();

    fn parse_value(
        &mut self,
        name: CowRcStr<'i>,
        parser: &mut Parser<'i>,
        _: &ParserState,
    ) -> Read<Item> {
        let text = rest(parser);
        let words = words(text);
        // `a:hover { ... }` starts as a declaration does.
        if !name.starts_with("--") && words.iter().any(|word| word.starts_with('{')) {
            return Err(ParseError::unexpected_token());
        }
        let (value, important) = match &words[..] {
            [value @ .., "!", last] if last.eq_ignore_ascii_case("important") => (value, true),
            value => (value, false),
        };
        // From the first word to the last, which leaves out the comments around them.
        let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
        let span = value
            .first()
            .zip(value.last())
            .map(|(first, last)| offset(first)..offset(last) + last.len());
        Ok(Item::Declaration(Declaration::new(
            &name,
            &text[span.unwrap_or(0..0)],
            important,
        )))
    }
}

impl<'i> AtRuleParser<'i> for Reader {
    type Prelude = Rule;
    type AtRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, name: CowRcStr<'i>, parser: &mut Parser<'i>) -> Read<Rule> {
        Ok(Rule {
            keyword: name.to_ascii_lowercase(),
            ..QualifiedRuleParser::parse_prelude(self, parser)?
        })
    }

    fn rule_without_block(&mut self, rule: Rule, _: &ParserState) -> Result<Item, ()> {
        Ok(Item::Rule(rule))
    }

    fn parse_block(
        &mut self,
        rule: Rule,
        start: &ParserState,
        parser: &mut Parser<'i>,
    ) -> Read<Item> {
        QualifiedRuleParser::parse_block(self, rule, start, parser)
    }
}

impl<'i> QualifiedRuleParser<'i> for Reader {
    type Prelude = Rule;
    type QualifiedRule = Item;
    type Error = ();

    fn parse_prelude(&mut self, parser: &mut Parser<'i>) -> Read<Rule> {
        Ok(Rule {
            prelude: rest(parser).to_owned(),
            ..Rule::default()
        })
    }

    fn parse_block(&mut self, rule: Rule, _: &ParserState, parser: &mut Parser<'i>) -> Read<Item> {
        Ok(Item::Rule(Rule {
            body: Some(rest(parser).to_owned()),
            ..rule
        }))
    }
}

impl RuleBodyItemParser<'_, Item, ()> for Reader {
    fn parse_declarations(&self) -> bool {
        true
    }

    fn parse_qualified(&self) -> bool {
        true
    }
}
