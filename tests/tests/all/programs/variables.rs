//! Variables on the stack, the control flow that assigns to them, and code that must not run early.

use super::control::Place;
use super::program::Element::*;
use super::program::{CELLS, Program, Step, Ty, Val};

/// A scalar or an array on the stack. The machine keeps each element as a value.
#[derive(Clone)]
pub struct Variable {
    name: usize,
    cells: Vec<Val>,
}

impl Variable {
    fn ty(&self) -> Ty {
        self.cells[0].ty
    }

    fn memref(&self) -> String {
        let shape = if self.cells.len() == 1 { String::new() } else { format!("{}x", self.cells.len()) };
        format!("memref<{shape}{}>", self.ty())
    }
}

impl Program {
    pub fn declare(&mut self) {
        let (ty, length) = (self.any_type(), self.choose(&[1, 1, 1, 3]));
        let variable = Variable { name: self.number(), cells: (0..length).map(|_| self.fresh(ty)).collect() };
        self.line(format_args!("%var{} = memref.alloca() : {}", variable.name, variable.memref()));
        for position in 0..length {
            let (index, value) = (self.int(Index.of(&[]), position), self.operand(ty));
            self.assign_at(&variable, index, value);
        }
        self.variables.push(variable);
    }

    /// One of the variables in scope, and an index into it that is mostly constant.
    fn any_cell(&mut self) -> (Variable, Val) {
        if self.variables.is_empty() {
            self.declare();
        }
        let variable = self.variables[self.rng.usize(..self.variables.len())].clone();
        let position = self.rng.usize(..variable.cells.len());
        let index = match self.one_in(12) {
            true => self.index_below(variable.cells.len()),
            false => self.int(Index.of(&[]), position as i128),
        };
        (variable, index)
    }

    fn place_of(variable: &Variable, index: Val) -> String {
        let index = if variable.cells.len() == 1 { String::new() } else { index.to_string() };
        format!("%var{}[{index}] : {}", variable.name, variable.memref())
    }

    fn assign_at(&mut self, variable: &Variable, index: Val, value: Val) {
        self.line(format_args!("memref.store {value}, {}", Self::place_of(variable, index)));
        let cells = variable.cells.clone();
        self.steps.push(Box::new(move |m| m.set(cells[m.get(index)[0] as usize], m.get(value))));
    }

    fn read_at(&mut self, variable: &Variable, index: Val) -> Val {
        let (result, cells) = (self.fresh(variable.ty()), variable.cells.clone());
        self.line(format_args!("{result} = memref.load {}", Self::place_of(variable, index)));
        self.steps.push(Box::new(move |m| m.set(result, m.get(cells[m.get(index)[0] as usize]))));
        result
    }

    /// Gives a variable a new value, which often depends on the old one.
    pub fn assign(&mut self) {
        let (variable, index) = self.any_cell();
        let mut value = self.operand(variable.ty());
        if !variable.ty().element.is_float() && self.one_in(2) {
            let old = self.read_at(&variable, index);
            value = self.binary("addi", old, value);
        }
        self.assign_at(&variable, index, value);
    }

    pub fn read(&mut self) -> Val {
        let (variable, index) = self.any_cell();
        self.read_at(&variable, index)
    }

    /// A few statements that yield nothing, with an assignment among them.
    fn block_of_effects(&mut self, place: Place) -> Vec<Step> {
        let write = |p: &mut Self| {
            let count = p.rng.usize(..3);
            p.statements(count, place);
            p.assign();
        };
        self.scoped(write).0
    }

    pub fn if_without_else(&mut self, place: Place) -> Val {
        let condition = self.operand(Int(1).of(&[]));
        self.line(format_args!("scf.if {condition} {{"));
        let body = self.block_of_effects(Place { has_blocks: false, ..place });
        self.line("}");
        self.steps.push(Box::new(move |m| m.run(if m.get(condition)[0] == 1 { &body } else { &[] })));
        self.read()
    }

    /// A variable that counts down, and the steps of taking one off it and testing what it was.
    fn countdown(&mut self) -> impl Fn(&mut Self) -> (Vec<Step>, Val) + use<> {
        let (ty, start) = (Index.of(&[]), self.index_below(4));
        let (counter, zero) =
            (Variable { name: self.number(), cells: vec![self.fresh(ty)] }, self.int(ty, 0));
        self.line(format_args!("%var{} = memref.alloca() : memref<index>", counter.name));
        self.assign_at(&counter, zero, start);
        move |p| {
            p.scoped(|p| {
                let left = p.read_at(&counter, zero);
                let less = p.with_int("subi", left, 1);
                p.assign_at(&counter, zero, less);
                p.compare("sgt", left, zero)
            })
        }
    }

    pub fn while_loop(&mut self, place: Place) -> Val {
        let (tick, place) = (self.countdown(), Place { has_blocks: false, ..place });
        self.line("scf.while : () -> () {");
        let (before, (test, goes_on)) = (self.block_of_effects(place), tick(self));
        self.line(format_args!("scf.condition({goes_on})\n}} do {{"));
        let after = self.block_of_effects(place);
        self.line("scf.yield\n}");
        self.steps.push(Box::new(move |m| {
            loop {
                m.run(&before);
                m.run(&test);
                if m.get(goes_on)[0] == 0 {
                    break;
                }
                m.run(&after);
            }
        }));
        self.read()
    }

    /// A loop of two halves that control may enter at either, inside a region.
    pub fn irreducible_loop(&mut self, place: Place) -> Val {
        let (tick, label, first) = (self.countdown(), self.number(), self.operand(Int(1).of(&[])));
        self.line(format_args!("scf.execute_region {{\ncf.cond_br {first}, ^half{label}_1, ^half{label}_0"));
        let halves = [0, 1].map(|half| {
            self.line(format_args!("^half{label}_{half}:"));
            let (body, (test, goes_on)) =
                (self.block_of_effects(Place { has_blocks: true, ..place }), tick(self));
            self.line(format_args!("cf.cond_br {goes_on}, ^half{label}_{}, ^out{label}", 1 - half));
            (body, test, goes_on)
        });
        self.line(format_args!("^out{label}:\nscf.yield\n}}"));
        self.steps.push(Box::new(move |m| {
            for (body, test, goes_on) in halves.iter().cycle().skip(m.get(first)[0] as usize) {
                m.run(body);
                m.run(test);
                if m.get(*goes_on)[0] == 0 {
                    break;
                }
            }
        }));
        self.read()
    }

    /// A loop that never runs, full of invariants that would end the program.
    pub fn idle_loop(&mut self) {
        let (index, int, label) = (Index.of(&[]), Int(32).of(&[]), self.number());
        let [bound, same, far] = [3, 3, 1 << 44].map(|value| self.given(index, &[value]));
        let [zero, least] = [0, 1 << 31].map(|value| self.given(int, &[value]));
        let (one, minus_one) = (self.int(index, 1), self.int(int, -1));
        let trap = match self.rng.usize(..4) {
            0 => format!("memref.load %memory[{far}] : memref<{CELLS}xi32>"),
            1 => format!("arith.{} {least}, {minus_one} : i32", self.choose(&["divsi", "remsi"])),
            _ => {
                let name = self.choose(&["divsi", "divui", "remsi", "remui", "ceildivsi", "floordivsi"]);
                format!("arith.{name} {least}, {zero} : i32")
            }
        };
        self.line(format_args!(
            "scf.for %idle{label} = {bound} to {same} step {one} {{\n%trap{label} = {trap}\nvector.print %trap{label} : i32\n}}"
        ));
    }

    /// A loop that is certain to run, and divides by an invariant only if that is positive.
    pub fn guarded_division(&mut self) {
        let (ty, label) = (self.choose(&[Int(8), Int(32), Int(64)]).of(&[]), self.number());
        let (divisor, name) = (self.choose(&[0, 0, 3]), self.choose(&["divsi", "divui", "remsi", "remui"]));
        let (dividend, divisor, zero) = (self.operand(ty), self.given(ty, &[divisor]), self.int(ty, 0));
        let [start, end, step] = [0, 2, 1].map(|value| self.int(Index.of(&[]), value));
        self.line(format_args!("scf.for %twice{label} = {start} to {end} step {step} {{"));
        let (test, is_positive) = self.scoped(|p| p.compare("sgt", divisor, zero));
        self.line(format_args!("scf.if {is_positive} {{"));
        let (divide, ()) = self.scoped(|p| {
            let quotient = p.binary(name, dividend, divisor);
            p.print(quotient);
        });
        self.line("}\n}");
        self.steps.push(Box::new(move |m| {
            for _ in 0..2 {
                m.run(&test);
                m.run(if m.get(is_positive)[0] == 1 { &divide } else { &[] });
            }
        }));
    }
}
