//! Builds the tree from tokens, by recursive descent.

mod expression;
mod scope;
mod statement;

use self::scope::Scope;
use super::lexer::Token;
use super::lexer::{Result, SyntaxError};
use super::syntax::{Block, Chunk, Expr, Function, Variable, VariableId};

/// The deepest nesting of blocks and operators, which bounds every walk of the tree.
const MAX_DEPTH: usize = 200;

pub(super) fn chunk(tokens: Vec<(Token, u32)>) -> Result<Chunk> {
    Parser::whole(tokens, |parser| {
        let (body, parameters, captures) = (parser.block()?, Vec::new(), Vec::new());
        let function = Function { parameters, has_varargs: true, captures, body, line: 1 };
        Ok(Chunk { function, variables: std::mem::take(&mut parser.variables) })
    })
}

pub(super) fn lone_expression(tokens: Vec<(Token, u32)>) -> Result<Expr> {
    Parser::whole(tokens, Parser::expression)
}

struct Parser {
    /// The tokens still to come, last first.
    tokens: Vec<(Token, u32)>,
    /// The line of the latest token taken.
    last_line: u32,
    depth: usize,
    scope: Scope,
    /// The scopes of the functions around this one, outermost first.
    outer_scopes: Vec<Scope>,
    variables: Vec<Variable>,
}

impl Parser {
    fn whole<T>(mut tokens: Vec<(Token, u32)>, read: fn(&mut Self) -> Result<T>) -> Result<T> {
        tokens.reverse();
        let scope = Scope { has_varargs: true, ..Scope::default() };
        let (outer_scopes, variables) = Default::default();
        let mut parser = Self { tokens, last_line: 1, depth: 0, scope, outer_scopes, variables };
        let tree = read(&mut parser)?;
        if *parser.peek() == Token::End { Ok(tree) } else { parser.expected("the end of the file") }
    }

    fn peek(&self) -> &Token {
        self.tokens.last().map_or(&Token::End, |(token, _)| token)
    }

    /// The next token's text if it is a keyword or punctuation, and otherwise nothing.
    fn symbol(&self) -> &'static str {
        if let Token::Symbol(symbol) = self.peek() { symbol } else { "" }
    }

    fn line(&self) -> u32 {
        self.tokens.last().map_or(self.last_line, |&(_, line)| line)
    }

    fn take(&mut self) -> Token {
        self.last_line = self.line();
        self.tokens.pop().map_or(Token::End, |(token, _)| token)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.symbol() == symbol;
        if found {
            self.take();
        }
        found
    }

    fn expect(&mut self, symbol: &str) -> Result<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("'{symbol}'")) }
    }

    /// Expects the symbol that ends what began on `line`.
    fn close(&mut self, symbol: &str, line: u32) -> Result<()> {
        if self.eat(symbol) {
            return Ok(());
        }
        self.expected(&format!("'{symbol}' to close what line {line} opens"))
    }

    fn name(&mut self) -> Result<String> {
        let Token::Name(name) = self.peek().clone() else { return self.expected("a name") };
        self.take();
        Ok(name)
    }

    /// One or more of something, between commas.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Reads something that lies one level further down the tree.
    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.descend()?;
        let tree = read(self);
        self.depth = depth;
        tree
    }

    fn descend(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return self.fail(format!("blocks and operators nest more than {MAX_DEPTH} deep"));
        }
        Ok(())
    }

    fn expected<T>(&self, what: &str) -> Result<T> {
        self.fail(format!("expected {what}, but found {}", self.peek()))
    }

    fn fail<T>(&self, message: impl Into<String>) -> Result<T> {
        Err(SyntaxError { line: self.line(), message: message.into() })
    }
}
