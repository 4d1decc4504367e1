//! Writes a program as text, and beside it as closures that say what it prints.
//!
//! The closures use Rust's own arithmetic and nothing of the library, so they are a second opinion.

use std::collections::HashMap;
use std::fmt::{self, Display, Write};

use super::variables::Variable;

/// The number of `i32` in `%memory`.
pub const CELLS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Element {
    Int(u32),
    Index,
    F32,
    F64,
}

impl Element {
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::F32 => 32,
            Self::Index | Self::F64 => 64,
        }
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    pub fn wrap(self, value: i128) -> u64 {
        value as u64 & (u64::MAX >> (64 - self.width()))
    }

    pub fn signed(self, bits: u64) -> i128 {
        ((bits << (64 - self.width())) as i64 >> (64 - self.width())).into()
    }

    pub fn float(self, bits: u64) -> f64 {
        if self == Self::F32 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }

    pub fn round(self, value: f64) -> u64 {
        if self == Self::F32 { (value as f32).to_bits().into() } else { value.to_bits() }
    }

    pub fn of(self, shape: &'static [usize]) -> Ty {
        Ty { element: self, shape }
    }
}

/// A scalar, or a vector if it has a shape.
#[derive(Clone, Copy, PartialEq)]
pub struct Ty {
    pub element: Element,
    pub shape: &'static [usize],
}

impl Ty {
    pub fn lanes(self) -> usize {
        self.shape.iter().product()
    }

    pub fn with(self, element: Element) -> Self {
        element.of(self.shape)
    }
}

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let element = match self.element {
            Element::Index => "index".into(),
            element => format!("{}{}", if element.is_float() { 'f' } else { 'i' }, element.width()),
        };
        let dims: String = self.shape.iter().map(|size| format!("{size}x")).collect();
        if dims.is_empty() { f.write_str(&element) } else { write!(f, "vector<{dims}{element}>") }
    }
}

#[derive(Clone, Copy)]
pub struct Val {
    pub id: usize,
    pub ty: Ty,
}

impl Display for Val {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.id)
    }
}

/// The bits of each lane.
pub type Lanes = Vec<u64>;
pub type Memory = [u64; CELLS];
pub type Step = Box<dyn Fn(&mut Machine)>;

#[derive(Default)]
pub struct Machine {
    values: HashMap<usize, Lanes>,
    memory: Memory,
    pub printed: Vec<Lanes>,
}

impl Machine {
    pub fn get(&self, value: Val) -> Lanes {
        self.values[&value.id].clone()
    }

    pub fn set(&mut self, value: Val, lanes: Lanes) {
        self.values.insert(value.id, lanes);
    }

    pub fn run(&mut self, steps: &[Step]) {
        steps.iter().for_each(|step| step(self));
    }
}

pub struct Program {
    pub rng: fastrand::Rng,
    /// The function that is being written, and those that are done.
    pub text: String,
    pub functions: String,
    pub steps: Vec<Step>,
    /// The values that may be used here.
    pub pool: Vec<Val>,
    pub variables: Vec<Variable>,
    /// Whether some values are hidden from the compiler.
    pub has_unknowns: bool,
    count: usize,
}

impl Program {
    pub fn new(seed: u64, has_unknowns: bool) -> Self {
        let (text, functions, steps, pool, variables) = Default::default();
        Self {
            rng: fastrand::Rng::with_seed(seed),
            text,
            functions,
            steps,
            pool,
            variables,
            has_unknowns,
            count: 0,
        }
    }

    pub fn choose<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())]
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.rng.usize(..odds) == 0
    }

    pub fn line(&mut self, text: impl Display) {
        writeln!(self.text, "{text}").unwrap();
    }

    pub fn number(&mut self) -> usize {
        self.count += 1;
        self.count
    }

    pub fn fresh(&mut self, ty: Ty) -> Val {
        Val { id: self.number(), ty }
    }

    /// Adds an op without a result.
    pub fn effect<const N: usize>(
        &mut self,
        text: String,
        inputs: [Val; N],
        run: impl Fn([Lanes; N], &mut Memory) + 'static,
    ) {
        self.line(text);
        self.steps.push(Box::new(move |m| run(inputs.map(|input| m.get(input)), &mut m.memory)));
    }

    /// Adds an op with one result.
    pub fn define<const N: usize>(
        &mut self,
        ty: Ty,
        text: String,
        inputs: [Val; N],
        compute: impl Fn([Lanes; N], &Memory) -> Lanes + 'static,
    ) -> Val {
        let result = self.fresh(ty);
        self.line(format_args!("{result} = {text}"));
        self.steps
            .push(Box::new(move |m| m.set(result, compute(inputs.map(|input| m.get(input)), &m.memory))));
        self.pool.push(result);
        result
    }

    /// Adds an op that works lane by lane.
    pub fn lanewise<const N: usize>(
        &mut self,
        ty: Ty,
        text: String,
        inputs: [Val; N],
        compute: impl Fn([u64; N]) -> u64 + 'static,
    ) -> Val {
        self.define(ty, text, inputs, move |inputs, _| {
            (0..ty.lanes())
                .map(|lane| compute(inputs.each_ref().map(|input| input[lane % input.len()])))
                .collect()
        })
    }

    /// A constant from one lane or from all.
    pub fn constant(&mut self, ty: Ty, lanes: &[u64]) -> Val {
        let show = |&bits: &u64| match ty.element {
            Element::Int(1) => (bits == 1).to_string(),
            element if element.is_float() => format!("0x{bits:X}"),
            element => element.signed(bits).to_string(),
        };
        let mut items: Vec<_> = lanes.iter().map(show).collect();
        for &size in ty.shape.iter().rev().filter(|_| lanes.len() > 1) {
            items = items.chunks(size).map(|row| format!("[{}]", row.join(", "))).collect();
        }
        let text = match (ty.shape, ty.element) {
            ([], Element::Int(1)) => items[0].clone(),
            ([], _) => format!("{} : {ty}", items[0]),
            _ => format!("dense<{}> : {ty}", items[0]),
        };
        let lanes: Lanes = lanes.iter().copied().cycle().take(ty.lanes()).collect();
        self.define(ty, format!("arith.constant {text}"), [], move |[], _| lanes.clone())
    }

    pub fn int(&mut self, ty: Ty, value: i128) -> Val {
        self.constant(ty, &[ty.element.wrap(value)])
    }

    /// Runs `write`, and gives the steps that it added. Its values are out of scope afterwards.
    pub fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<Step>, T) {
        let (steps, pool) = (std::mem::take(&mut self.steps), self.pool.clone());
        let (declared, outcome) = (self.variables.len(), write(self));
        self.variables.truncate(declared);
        self.pool = pool;
        (std::mem::replace(&mut self.steps, steps), outcome)
    }
}
