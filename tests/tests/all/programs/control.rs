//! Loops, branches, calls and memory.

use super::program::Element::*;
use super::program::{CELLS, Program, Step, Ty, Val};

/// Where statements are being written.
#[derive(Clone, Copy)]
pub struct Place {
    /// How much deeper they may nest.
    pub depth: u32,
    /// Whether the region may have several blocks.
    pub has_blocks: bool,
}

/// Some statements, and the value that they end with.
type Arm = (Vec<Step>, Val);

impl Program {
    pub fn statements(&mut self, count: usize, place: Place) {
        for _ in 0..count {
            let inner = Place { depth: place.depth.saturating_sub(1), ..place };
            let result = match self.rng.usize(..if place.depth == 0 { 24 } else { 36 }) {
                0 => self.store(),
                1 => self.load(),
                2 => {
                    self.masked_write();
                    self.load()
                }
                3..=4 => {
                    self.masked_op();
                    continue;
                }
                5 => {
                    self.declare();
                    self.read()
                }
                6..=8 => {
                    self.assign();
                    continue;
                }
                9..=11 => self.read(),
                12 if self.one_in(2) => {
                    self.idle_loop();
                    continue;
                }
                12 => {
                    self.guarded_division();
                    continue;
                }
                24 => self.structured_if(inner),
                25..=26 => self.counted_loop(inner),
                27 => self.call(inner),
                28..=29 if place.has_blocks => self.branch(inner),
                30 if place.has_blocks => self.loop_of_blocks(inner),
                31..=32 => self.if_without_else(inner),
                33 => self.while_loop(inner),
                34 => self.irreducible_loop(inner),
                _ => self.arithmetic(),
            };
            self.pool.push(result);
            if !self.one_in(3) {
                self.print(result);
            }
        }
    }

    /// An index below `bound`.
    pub fn index_below(&mut self, bound: usize) -> Val {
        let any = self.operand(Index.of(&[]));
        self.with_int("remui", any, bound as i128)
    }

    fn store(&mut self) -> Val {
        let (at, data) = (self.index_below(CELLS), self.operand(Int(32).of(&[])));
        let text = format!("memref.store {data}, %memory[{at}] : memref<{CELLS}xi32>");
        let before = self.load_at(at);
        self.effect(text, [at, data], |[at, data], memory| memory[at[0] as usize] = data[0]);
        let after = self.load_at(at);
        self.binary("subi", after, before)
    }

    fn load(&mut self) -> Val {
        let at = self.index_below(CELLS);
        self.load_at(at)
    }

    fn load_at(&mut self, at: Val) -> Val {
        let text = format!("memref.load %memory[{at}] : memref<{CELLS}xi32>");
        self.define(Int(32).of(&[]), text, [at], |[at], memory| vec![memory[at[0] as usize]])
    }

    /// Writes a few statements that may use `arguments`, and then the line that `end` gives for a value of `ty`.
    fn arm(&mut self, ty: Ty, arguments: &[Val], place: Place, end: impl FnOnce(Val) -> String) -> Arm {
        self.scoped(|p| {
            p.pool.extend(arguments);
            let count = p.rng.usize(..4);
            p.statements(count, place);
            let value = p.operand(ty);
            p.line(end(value));
            value
        })
    }

    fn yielding(&mut self, ty: Ty, arguments: &[Val], place: Place) -> Arm {
        self.arm(ty, arguments, Place { has_blocks: false, ..place }, |value| {
            format!("scf.yield {value} : {ty}")
        })
    }

    /// Runs the arm at the position that `selector` holds, or else the last.
    fn one_of(&mut self, selector: Val, arms: Vec<Arm>, result: Val) -> Val {
        self.steps.push(Box::new(move |m| {
            let (steps, value) = &arms[(m.get(selector)[0] as usize).min(arms.len() - 1)];
            m.run(steps);
            m.set(result, m.get(*value));
        }));
        result
    }

    /// Runs `body` for each `counter` from `start` that is below `end`.
    fn repeat(
        &mut self,
        [start, end, counter]: [Val; 3],
        stride: usize,
        [first, carried, result]: [Val; 3],
        body: Arm,
    ) -> Val {
        self.steps.push(Box::new(move |m| {
            let mut lanes = m.get(first);
            for count in (m.get(start)[0]..m.get(end)[0]).step_by(stride) {
                m.set(counter, vec![count]);
                m.set(carried, lanes);
                m.run(&body.0);
                lanes = m.get(body.1);
            }
            m.set(result, lanes);
        }));
        result
    }

    fn structured_if(&mut self, place: Place) -> Val {
        let (ty, condition) = (self.any_type(), self.operand(Int(1).of(&[])));
        let result = self.fresh(ty);
        self.line(format_args!("{result} = scf.if {condition} -> ({ty}) {{"));
        let if_true = self.yielding(ty, &[], place);
        self.line("} else {");
        let if_false = self.yielding(ty, &[], place);
        self.line("}");
        self.one_of(condition, vec![if_false, if_true], result)
    }

    fn counted_loop(&mut self, place: Place) -> Val {
        let (ty, start, end, stride) =
            (self.any_type(), self.index_below(2), self.index_below(5), self.rng.usize(1..4));
        let (first, step) = (self.operand(ty), self.int(start.ty, stride as i128));
        let [counter, carried, result] = [start.ty, ty, ty].map(|ty| self.fresh(ty));
        self.line(format_args!("{result} = scf.for {counter} = {start} to {end} step {step} iter_args({carried} = {first}) -> ({ty}) {{"));
        let body = self.yielding(ty, &[counter, carried], place);
        self.line("}");
        self.repeat([start, end, counter], stride, [first, carried, result], body)
    }

    /// A conditional branch or a switch, whose ways meet again.
    fn branch(&mut self, place: Place) -> Val {
        let (ty, label, ways) = (self.any_type(), self.number(), self.rng.usize(2..4));
        let (selector, result) = (self.operand(Int(if ways == 2 { 1 } else { 8 }).of(&[])), self.fresh(ty));
        self.line(match ways {
            2 => format!("cf.cond_br {selector}, ^way{label}_1, ^way{label}_0"),
            _ => format!(
                "cf.switch {selector} : i8, [default: ^way{label}_2, 0: ^way{label}_0, 1: ^way{label}_1]"
            ),
        });
        let arm = |way| {
            self.line(format_args!("^way{label}_{way}:"));
            self.arm(ty, &[], place, |value| format!("cf.br ^join{label}({value} : {ty})"))
        };
        let arms = (0..ways).map(arm).collect();
        self.line(format_args!("^join{label}({result}: {ty}):"));
        self.one_of(selector, arms, result)
    }

    fn loop_of_blocks(&mut self, place: Place) -> Val {
        let (ty, label, start, end) =
            (self.any_type(), self.number(), self.index_below(2), self.index_below(4));
        let (first, one) = (self.operand(ty), self.int(start.ty, 1));
        let [counter, carried, result] = [start.ty, ty, ty].map(|ty| self.fresh(ty));
        self.line(format_args!(
            "cf.br ^head{label}({start}, {first} : index, {ty})
             ^head{label}({counter}: index, {carried}: {ty}):
             %more{label} = arith.cmpi ult, {counter}, {end} : index
             cf.cond_br %more{label}, ^body{label}, ^done{label}({carried} : {ty})
             ^body{label}:
             %next{label} = arith.addi {counter}, {one} : index"
        ));
        let body = self.arm(ty, &[counter, carried], place, |value| {
            format!("cf.br ^head{label}(%next{label}, {value} : index, {ty})")
        });
        self.line(format_args!("^done{label}({result}: {ty}):"));
        self.repeat([start, end, counter], 1, [first, carried, result], body)
    }

    /// Writes a private function, and calls it once or twice.
    fn call(&mut self, place: Place) -> Val {
        let (ty, label) = (self.any_type().element.of(&[]), self.number());
        let (parameter, memory) = (self.fresh(ty), format!("memref<{CELLS}xi32>"));
        let (caller, pool) = (std::mem::take(&mut self.text), std::mem::take(&mut self.pool));
        let variables = std::mem::take(&mut self.variables);
        self.line(format_args!(
            "func.func private @f{label}(%memory: {memory}, {parameter}: {ty}) -> {ty} {{"
        ));
        let body = self.arm(ty, &[parameter], Place { has_blocks: true, ..place }, |value| {
            format!("return {value} : {ty}\n}}")
        });
        let (body, function) = (std::rc::Rc::new(body), std::mem::replace(&mut self.text, caller));
        self.functions.push_str(&function);
        (self.pool, self.variables) = (pool, variables);
        let mut value = self.operand(ty);
        for _ in 0..self.rng.usize(1..3) {
            let (argument, result, body) = (value, self.fresh(ty), body.clone());
            self.line(format_args!(
                "{result} = func.call @f{label}(%memory, {argument}) : ({memory}, {ty}) -> {ty}"
            ));
            self.steps.push(Box::new(move |m| {
                m.set(parameter, m.get(argument));
                m.run(&body.0);
                m.set(result, m.get(body.1));
            }));
            value = result;
        }
        value
    }
}
