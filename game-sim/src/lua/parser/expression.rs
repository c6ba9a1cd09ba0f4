//! Expressions, with the dialect's own order of operators.

use super::super::syntax::{Arithmetic, Comparison, Order, UnaryOp};
use super::{Expr, Parser, Result, Token};

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Compare(Comparison),
    Concat,
    Integer(Arithmetic),
}

/// Each operator, and how tightly it binds on its left and on its right.
const INFIX: [(&str, Infix, u8, u8); 20] = [
    ("or", Infix::Or, 1, 1),
    ("and", Infix::And, 2, 2),
    ("<", Infix::Compare(Comparison::Ordered(Order::Less)), 3, 3),
    (">", Infix::Compare(Comparison::Ordered(Order::Greater)), 3, 3),
    ("<=", Infix::Compare(Comparison::Ordered(Order::LessOrEqual)), 3, 3),
    (">=", Infix::Compare(Comparison::Ordered(Order::GreaterOrEqual)), 3, 3),
    ("==", Infix::Compare(Comparison::Equal), 3, 3),
    ("~=", Infix::Compare(Comparison::Unequal), 3, 3),
    ("..", Infix::Concat, 5, 4),
    ("+", Infix::Integer(Arithmetic::Add), 6, 6),
    ("-", Infix::Integer(Arithmetic::Subtract), 6, 6),
    ("&", Infix::Integer(Arithmetic::And), 6, 6),
    ("|", Infix::Integer(Arithmetic::Or), 6, 6),
    ("^^", Infix::Integer(Arithmetic::Xor), 6, 6),
    ("*", Infix::Integer(Arithmetic::Multiply), 7, 7),
    ("/", Infix::Integer(Arithmetic::Divide), 7, 7),
    ("%", Infix::Integer(Arithmetic::Remainder), 7, 7),
    ("<<", Infix::Integer(Arithmetic::ShiftLeft), 7, 7),
    (">>", Infix::Integer(Arithmetic::ShiftRight), 7, 7),
    ("^", Infix::Integer(Arithmetic::Power), 10, 9),
];
const UNARY_BINDING: u8 = 8;

impl Parser {
    pub(super) fn expression(&mut self) -> Result<Expr> {
        self.tighter_than(0)
    }

    fn tighter_than(&mut self, binding: u8) -> Result<Expr> {
        self.nested(|parser| {
            let mut left = parser.unary()?;
            while let Some(&(_, infix, _, right_binding)) =
                INFIX.iter().find(|row| row.0 == parser.symbol() && row.2 > binding)
            {
                parser.take();
                let line = parser.last_line;
                let sides = Box::new([left, parser.tighter_than(right_binding)?]);
                parser.descend()?;
                left = match infix {
                    Infix::Or => Expr::Or(sides),
                    Infix::And => Expr::And(sides),
                    Infix::Compare(comparison) => Expr::Compare(comparison, sides, line),
                    Infix::Concat => Expr::Concat(sides, line),
                    Infix::Integer(op) => {
                        fold(op, &sides).map_or(Expr::Arithmetic(op, sides, line), Expr::Number)
                    }
                };
            }
            Ok(left)
        })
    }

    fn unary(&mut self) -> Result<Expr> {
        let op = match self.symbol() {
            "not" => None,
            "-" => Some(UnaryOp::Negate),
            "~" | "!" => Some(UnaryOp::Invert),
            "#" => Some(UnaryOp::Length),
            _ => return self.simple(),
        };
        self.take();
        let line = self.last_line;
        Ok(match (op, self.tighter_than(UNARY_BINDING)?) {
            (Some(UnaryOp::Negate), Expr::Number(number)) => Expr::Number(number.wrapping_neg()),
            (Some(op), operand) => Expr::Unary(op, Box::new(operand), line),
            (None, operand) => Expr::Not(Box::new(operand)),
        })
    }

    fn simple(&mut self) -> Result<Expr> {
        let line = self.line();
        if self.eat("function") {
            return self.function(Vec::new(), line).map(Expr::Function);
        }
        if self.eat("do") {
            return self.function_body(Vec::new(), false, line).map(Expr::Function);
        }
        let literal = match self.peek() {
            Token::Number(number) => Expr::Number(*number),
            Token::String(bytes) => Expr::String(bytes.clone()),
            Token::Symbol("nil") => Expr::Nil,
            Token::Symbol("true") => Expr::Boolean(true),
            Token::Symbol("false") => Expr::Boolean(false),
            Token::Symbol("...") if self.scope.has_varargs => Expr::Varargs,
            Token::Symbol("...") => return self.fail("this function does not take '...'"),
            Token::Symbol("{") => return self.table(),
            _ => return self.suffixed(),
        };
        self.take();
        Ok(literal)
    }

    fn primary(&mut self) -> Result<Expr> {
        let line = self.line();
        match *self.peek() {
            Token::Name(_) => self.variable(),
            Token::Dollar(number) => {
                let index = number.checked_sub(1).unwrap_or(self.scope.value);
                if index >= self.scope.targets {
                    return self.fail("'$' stands for no target of an assignment here");
                }
                self.take();
                Ok(Expr::Target(index))
            }
            Token::Symbol("(") => {
                self.take();
                let inner = self.expression()?;
                self.close(")", line)?;
                Ok(Expr::Bracketed(Box::new(inner)))
            }
            _ => self.expected("a name or a value"),
        }
    }

    /// A name or bracket, with any fields and calls after it.
    pub(super) fn suffixed(&mut self) -> Result<Expr> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        loop {
            let line = self.line();
            expr = if self.eat(".") {
                Expr::Index(Box::new([expr, Expr::String(self.name()?.into())]), line)
            } else if self.symbol() == "[" {
                Expr::Index(Box::new([expr, self.key()?]), line)
            } else if [":", "(", "{"].contains(&self.symbol())
                || matches!(self.peek(), Token::String(_))
            {
                let method = if self.eat(":") { Some(self.name()?) } else { None };
                let line = self.last_line;
                Expr::Call { callee: Box::new(expr), method, arguments: self.arguments()?, line }
            } else {
                break;
            };
            self.descend()?;
        }
        self.depth = depth;
        Ok(match expr {
            Expr::Bracketed(inner) if matches!(*inner, Expr::Number(_)) => *inner,
            other => other,
        })
    }

    fn key(&mut self) -> Result<Expr> {
        self.expect("[")?;
        let key = self.expression()?;
        self.expect("]")?;
        Ok(key)
    }

    fn arguments(&mut self) -> Result<Vec<Expr>> {
        if matches!(self.peek(), Token::String(_) | Token::Symbol("{")) {
            return Ok(vec![self.simple()?]);
        }
        let line = self.last_line;
        self.expect("(")?;
        if self.last_line != line {
            return self.fail("a call's '(' must be on the same line as the function");
        }
        let arguments =
            if self.symbol() == ")" { Vec::new() } else { self.list(Self::expression)? };
        self.close(")", line)?;
        Ok(arguments)
    }

    fn table(&mut self) -> Result<Expr> {
        self.take();
        let (line, mut fields) = (self.last_line, Vec::new());
        while self.symbol() != "}" {
            let key = match &self.tokens[..] {
                [.., (Token::Symbol("["), _)] => Some(self.key()?),
                [.., (Token::Symbol("="), _), _] => Some(Expr::String(self.name()?.into())),
                _ => None,
            };
            if key.is_some() {
                self.expect("=")?;
            }
            fields.push((key, self.expression()?));
            if !self.eat(",") && !self.eat(";") {
                break;
            }
        }
        self.close("}", line)?;
        Ok(Expr::Table(fields))
    }
}

fn fold(op: Arithmetic, sides: &[Expr; 2]) -> Option<i32> {
    match sides {
        [Expr::Number(a), Expr::Number(b)] if op.folds() => op.apply(*a, *b),
        _ => None,
    }
}
