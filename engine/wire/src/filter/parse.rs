//! The grammar of filters. `!` binds tightest, then `&&`, then `||`.

use std::iter::Peekable;
use std::ops::Range;

use super::FilterError;
use super::check::{Comparison, Literal};
use super::term::Term;
use super::token::{Kind, Operator, Token, tokens};
use crate::schema::Schemas;

/// Deeper than anyone writes, and shallow enough for the stack.
const DEEPEST: usize = 64;

#[derive(Debug)]
pub(super) enum Expression {
    All(Vec<Expression>),
    Any(Vec<Expression>),
    Not(Box<Expression>),
    Term(Term),
}

pub(super) fn parse(text: &str, schemas: &Schemas) -> Result<Expression, FilterError> {
    let tokens = tokens(text).collect::<Result<Vec<_>, _>>()?.into_iter().peekable();
    let mut parser = Parser { tokens, end: text.trim_end().len(), schemas };
    if parser.tokens.peek().is_none() {
        return Ok(Expression::All(Vec::new()));
    }
    let expression = parser.any(0)?;
    if parser.tokens.peek().is_some() { Err(parser.expected("`&&`, `||` or the end")) } else { Ok(expression) }
}

struct Parser<'a> {
    tokens: Peekable<std::vec::IntoIter<Token>>,
    end: usize,
    schemas: &'a Schemas,
}

impl Parser<'_> {
    fn any(&mut self, depth: usize) -> Result<Expression, FilterError> {
        self.separated(&Kind::Or, |parser| parser.all(depth)).map(|parts| joined(parts, Expression::Any))
    }

    fn all(&mut self, depth: usize) -> Result<Expression, FilterError> {
        self.separated(&Kind::And, |parser| parser.operand(depth)).map(|parts| joined(parts, Expression::All))
    }

    fn operand(&mut self, depth: usize) -> Result<Expression, FilterError> {
        if depth == DEEPEST {
            return Err(FilterError { range: self.here(), cause: "this is nested too deeply".into() });
        }
        if self.take(&Kind::Not) {
            return Ok(Expression::Not(Box::new(self.operand(depth + 1)?)));
        }
        if self.take(&Kind::Open) {
            let inner = self.any(depth + 1)?;
            return if self.take(&Kind::Close) { Ok(inner) } else { Err(self.expected("`)`")) };
        }
        match self.tokens.next_if(|token| matches!(token.kind, Kind::Word(_))) {
            Some(Token { kind: Kind::Word(subject), range }) => self.term(&subject, &range),
            _ => Err(self.expected("the name of a field")),
        }
    }

    fn term(&mut self, subject: &str, range: &Range<usize>) -> Result<Expression, FilterError> {
        let schemas = self.schemas;
        let term = |comparison| Term::new(subject, range, comparison, schemas).map(Expression::Term);
        if self.take(&Kind::In) {
            if !self.take(&Kind::OpenList) {
                return Err(self.expected("a list such as `[1, 2]`"));
            }
            let options = self.separated(&Kind::Comma, |parser| term(Some(parser.comparison(Operator::Equal)?)))?;
            return if self.take(&Kind::CloseList) { Ok(Expression::Any(options)) } else { Err(self.expected("`]`")) };
        }
        match self.tokens.next_if(|token| matches!(token.kind, Kind::Compare(_))) {
            Some(Token { kind: Kind::Compare(operator), .. }) => term(Some(self.comparison(operator)?)),
            _ => term(None),
        }
    }

    fn comparison(&mut self, operator: Operator) -> Result<Comparison, FilterError> {
        let range = self.here();
        let literal = match self.tokens.peek().map(|token| &token.kind) {
            Some(Kind::Number(number)) => Literal::Number(*number),
            Some(Kind::Word(word)) if word == "true" || word == "false" => Literal::Truth(word == "true"),
            Some(Kind::Word(text) | Kind::Text(text)) => Literal::Text(text.clone()),
            _ => return Err(self.expected("a value")),
        };
        self.tokens.next();
        Ok(Comparison { operator, literal, range })
    }

    fn separated(
        &mut self,
        separator: &Kind,
        part: impl Fn(&mut Self) -> Result<Expression, FilterError>,
    ) -> Result<Vec<Expression>, FilterError> {
        let mut parts = vec![part(self)?];
        while self.take(separator) {
            parts.push(part(self)?);
        }
        Ok(parts)
    }

    fn take(&mut self, kind: &Kind) -> bool {
        self.tokens.next_if(|token| token.kind == *kind).is_some()
    }

    fn here(&mut self) -> Range<usize> {
        self.tokens.peek().map_or(self.end..self.end, |token| token.range.clone())
    }

    fn expected(&mut self, what: &str) -> FilterError {
        FilterError { range: self.here(), cause: format!("expected {what}") }
    }
}

fn joined(parts: Vec<Expression>, join: fn(Vec<Expression>) -> Expression) -> Expression {
    <[_; 1]>::try_from(parts).map_or_else(join, |[only]| only)
}
