//! Turns the tree of a script into instructions.
//!
//! Registers are used as a stack: a function's locals in order, and above them the values that
//! an expression is working on.

mod assignment;
mod condition;
mod expression;
mod statement;

use self::assignment::Target;
use super::code::{Address, Capture, Op, Origin, Program, Prototype, PrototypeId, Register, Site};
use super::heap::Heap;
use super::lexer::{Result, SyntaxError};
use super::syntax::{Chunk, Function, Variable, VariableId};

/// Adds a file to the program, and returns its main function.
pub(super) fn compile(
    chunk: &Chunk,
    file: &str,
    program: &mut Program,
    heap: &mut Heap,
) -> Result<PrototypeId> {
    program.files.push(file.to_owned());
    let (variables, scope) = (&chunk.variables, Scope::default());
    let mut compiler = Compiler { program, heap, variables, scope, line: 1, fault: None };
    let main = compiler.function(&chunk.function);
    compiler.fault.map_or(Ok(main), Err)
}

struct Compiler<'a> {
    program: &'a mut Program,
    heap: &'a mut Heap,
    variables: &'a [Variable],
    scope: Scope<'a>,
    /// The line that the next instruction is from.
    line: u32,
    /// The first limit that was passed. The rest is compiled, but never run.
    fault: Option<SyntaxError>,
}

/// The function being compiled.
#[derive(Default)]
struct Scope<'a> {
    captures: &'a [VariableId],
    locals: Vec<(VariableId, Register)>,
    /// The first register that is not in use.
    free: Register,
    /// The most that have been in use.
    registers: u8,
    /// The enclosing loops, innermost last.
    loops: Vec<Loop>,
    /// What each `$` stands for.
    targets: Vec<Target>,
}

#[derive(Default)]
struct Loop {
    breaks: Jumps,
    continues: Jumps,
}

/// Jumps whose target is not known yet.
type Jumps = Vec<Address>;

/// Where a variable is, for the function being compiled.
#[derive(Clone, Copy)]
enum Place {
    Register(Register),
    Cell(Register),
    Upvalue(u8),
    UpvalueCell(u8),
}

impl<'a> Compiler<'a> {
    /// A function's code stands inside that of the one around it, behind a jump.
    fn function(&mut self, function: &'a Function) -> PrototypeId {
        let captures = function.captures.iter().map(|&id| match self.place(id) {
            Place::Register(register) | Place::Cell(register) => Capture::Register(register),
            Place::Upvalue(index) | Place::UpvalueCell(index) => Capture::Upvalue(index),
        });
        let captures = captures.collect();
        self.line = function.line;
        let past = self.jump();
        let entry = self.here();

        let scope = Scope { captures: &function.captures, ..Scope::default() };
        let outer = std::mem::replace(&mut self.scope, scope);
        self.reserve(function.parameters.len());
        self.declare(&function.parameters, 0);
        self.block(&function.body);
        self.emit(Op::Return { first: 0, count: Some(0) });
        let Scope { registers, .. } = std::mem::replace(&mut self.scope, outer);
        self.land([past]);

        let (parameters, has_varargs) = (function.parameters.len() as u8, function.has_varargs);
        let prototypes = &mut self.program.prototypes;
        prototypes.push(Prototype { entry, parameters, has_varargs, registers, captures });
        PrototypeId(prototypes.len() as u32 - 1)
    }

    fn place(&self, id: VariableId) -> Place {
        let needs_cell = self.variables[id].needs_cell();
        if let Some(&(_, register)) = self.scope.locals.iter().rfind(|(local, _)| *local == id) {
            return if needs_cell { Place::Cell(register) } else { Place::Register(register) };
        }
        let index = self.scope.captures.iter().position(|&captured| captured == id);
        let index = index.expect("the parser has listed every capture") as u8;
        if needs_cell { Place::UpvalueCell(index) } else { Place::Upvalue(index) }
    }

    /// Makes locals of the values in the registers from `first` on.
    fn declare(&mut self, variables: &[VariableId], first: Register) {
        for (index, &id) in variables.iter().enumerate() {
            let at = first.wrapping_add(index as u8);
            self.scope.locals.push((id, at));
            if self.variables[id].needs_cell() {
                self.emit(Op::NewCell { at });
            }
        }
    }

    /// Takes the next `count` registers, and returns the first.
    fn reserve(&mut self, count: usize) -> Register {
        let first = self.scope.free;
        self.scope.free = u8::try_from(usize::from(first) + count).unwrap_or_else(|_| {
            let message = "this function or expression is too complex".to_owned();
            self.fault.get_or_insert(SyntaxError { line: self.line, message });
            u8::MAX
        });
        self.scope.registers = self.scope.registers.max(self.scope.free);
        first
    }

    /// Compiles something whose registers and locals end with it.
    fn scoped<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> T {
        let (free, locals) = (self.scope.free, self.scope.locals.len());
        let result = compile(self);
        self.scope.free = free;
        self.scope.locals.truncate(locals);
        result
    }

    fn here(&self) -> Address {
        self.program.code.len() as Address
    }

    fn emit(&mut self, op: Op) -> Address {
        self.emit_naming(op, &[])
    }

    /// Emits an instruction whose errors can name its operands.
    fn emit_naming(&mut self, op: Op, operands: &[Option<Origin>]) -> Address {
        let Program { code, sites, origins, files, .. } = self.program;
        let file = files.len() as u32 - 1;
        sites.push(Site { file, line: self.line, origins: origins.len() as u32 });
        origins.extend(operands);
        code.push(op);
        self.here() - 1
    }

    fn jump(&mut self) -> Address {
        self.emit(Op::Jump { target: 0 })
    }

    /// Makes jumps go to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = Address>) {
        let here = self.here();
        for jump in jumps {
            if let Some(target) = self.program.code[jump as usize].target_mut() {
                *target = here;
            }
        }
    }
}
