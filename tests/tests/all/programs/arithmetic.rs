//! Random arithmetic on edge values. Guards keep every op defined.

use super::program::Element::{self, *};
use super::program::{Program, Ty, Val};

const INTEGERS: &[Element] = &[Int(1), Int(8), Int(16), Int(32), Int(32), Int(64), Index];
const INT_OPS: &[&str] = &[
    "addi",
    "addi",
    "addi",
    "subi",
    "subi",
    "subi",
    "muli",
    "muli",
    "andi",
    "ori",
    "xori",
    "xori",
    "maxsi",
    "minsi",
    "maxui",
    "minui",
    "divsi",
    "remsi",
    "ceildivsi",
    "floordivsi",
    "divui",
    "remui",
    "ceildivui",
    "shli",
    "shrsi",
    "shrui",
];
const FLOAT_OPS: &[&str] =
    &["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf", "maxnumf", "minnumf"];
const FLOATS: &[f64] = &[
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.1,
    -2.5,
    3e38,
    1e-44,
    5e-324,
    1e300,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
];

/// What the `arith` op with this name gives for one lane.
pub fn compute(name: &str, element: Element, a: u64, b: u64) -> u64 {
    if element.is_float() {
        let (a, b) = (element.float(a), element.float(b));
        return element.round(match name {
            "addf" => a + b,
            "subf" => a - b,
            "mulf" => a * b,
            "divf" => a / b,
            "remf" => a % b,
            "maximumf" | "minimumf" if a.is_nan() || b.is_nan() => f64::NAN,
            "maximumf" | "maxnumf" => a.max(b),
            "minimumf" | "minnumf" => a.min(b),
            _ => unreachable!("{name}"),
        });
    }
    let (x, y, p, q) = (element.signed(a), element.signed(b), i128::from(a), i128::from(b));
    let floor = |x: i128| (x * y.signum()).div_euclid(y.abs());
    element.wrap(match name {
        "addi" => x + y,
        "subi" => x - y,
        "muli" => x * y,
        "andi" => x & y,
        "ori" => x | y,
        "xori" => x ^ y,
        "maxsi" => x.max(y),
        "minsi" => x.min(y),
        "maxui" => p.max(q),
        "minui" => p.min(q),
        "divsi" => x / y,
        "remsi" => x % y,
        "floordivsi" => floor(x),
        "ceildivsi" => -floor(-x),
        "divui" => p / q,
        "remui" => p % q,
        "ceildivui" => (p + q - 1) / q,
        "shli" => x << q,
        "shrsi" => x >> q,
        "shrui" => p >> q,
        _ => unreachable!("{name}"),
    })
}

impl Program {
    pub fn any_type(&mut self) -> Ty {
        if let Some(recent) =
            self.pool.last().map(|value| value.ty).filter(|ty| ty.shape.len() < 2).filter(|_| !self.one_in(3))
        {
            return recent;
        }
        let element = if self.one_in(4) { self.choose(&[F32, F64]) } else { self.choose(INTEGERS) };
        match self.rng.usize(..8) {
            0 => self.choose(&[Int(7), Int(33)]).of(&[]),
            1 | 2 => element.of(&[4]),
            _ => element.of(&[]),
        }
    }

    fn edge_value(&mut self, element: Element) -> u64 {
        if element.is_float() {
            return element.round(self.choose(FLOATS));
        }
        let (top, random) = (1 << (element.width() - 1), self.rng.i64(..).into());
        element.wrap(self.choose(&[0, 0, 1, 1, -1, -1, 2, -3, 7, top, top - 1, top + 1, random, random]))
    }

    /// A value with these lanes, which the compiler cannot know.
    pub fn unknown(&mut self, ty: Ty, lanes: &[u64]) -> Val {
        let scalar = |&bits: &u64| {
            let known = self.constant(Int(64).of(&[]), &[bits]);
            let hidden = self.lanewise(
                known.ty,
                format!("func.call @hide({known}) : (i64) -> i64"),
                [known],
                |[bits]| bits,
            );
            if !ty.element.is_float() {
                return self.resize(hidden, ty.element, false);
            }
            let (bits, float) = (self.resize(hidden, Int(ty.element.width()), false), ty.element.of(&[]));
            self.lanewise(
                float,
                format!("arith.bitcast {bits} : {} to {float}", bits.ty),
                [bits],
                |[bits]| bits,
            )
        };
        let scalars: Vec<_> = lanes.iter().map(scalar).collect();
        if ty.shape.is_empty() {
            return scalars[0];
        }
        let (names, lanes) =
            (scalars.iter().map(Val::to_string).collect::<Vec<_>>().join(", "), lanes.to_vec());
        self.define(ty, format!("vector.from_elements {names} : {ty}"), [], move |[], _| lanes.clone())
    }

    /// A value with these lanes, known to the compiler or not.
    pub fn given(&mut self, ty: Ty, lanes: &[u64]) -> Val {
        if self.has_unknowns && self.rng.bool() { self.unknown(ty, lanes) } else { self.constant(ty, lanes) }
    }

    /// Mostly one of the latest values of a type, so that ops form the shapes that rules look for.
    pub fn operand(&mut self, ty: Ty) -> Val {
        let recent: Vec<_> = self.pool.iter().rev().copied().filter(|value| value.ty == ty).take(4).collect();
        if !recent.is_empty() && !self.one_in(3) {
            return self.choose(&recent);
        }
        let lanes: Vec<_> = (0..ty.lanes()).map(|_| self.edge_value(ty.element)).collect();
        if self.one_in(3) { self.constant(ty, &lanes[..1]) } else { self.given(ty, &lanes) }
    }

    pub fn binary(&mut self, name: &'static str, a: Val, b: Val) -> Val {
        self.lanewise(a.ty, format!("arith.{name} {a}, {b} : {}", a.ty), [a, b], move |[x, y]| {
            compute(name, a.ty.element, x, y)
        })
    }

    pub fn with_int(&mut self, name: &'static str, a: Val, value: i128) -> Val {
        let b = self.int(a.ty, value);
        self.binary(name, a, b)
    }

    /// Turns `-0.0` into `0.0`.
    pub fn without_negative_zero(&mut self, value: Val) -> Val {
        self.with_int("addf", value, 0)
    }

    pub fn compare(&mut self, predicate: &'static str, a: Val, b: Val) -> Val {
        let (element, relation) = (a.ty.element, &predicate[predicate.len() - 2..]);
        let text = format!(
            "arith.cmp{} {predicate}, {a}, {b} : {}",
            if element.is_float() { 'f' } else { 'i' },
            a.ty
        );
        self.lanewise(a.ty.with(Int(1)), text, [a, b], move |[x, y]| {
            let order = match predicate.starts_with('s') {
                _ if element.is_float() => element.float(x).partial_cmp(&element.float(y)),
                true => Some(element.signed(x).cmp(&element.signed(y))),
                false => Some(x.cmp(&y)),
            };
            u64::from(order.map_or(predicate.starts_with('u'), |order| match relation {
                "eq" => order.is_eq(),
                "ne" => order.is_ne(),
                "lt" => order.is_lt(),
                "le" => order.is_le(),
                "gt" => order.is_gt(),
                "ge" => order.is_ge(),
                _ => predicate == "ord",
            }))
        })
    }

    pub fn select(&mut self, condition: Val, a: Val, b: Val) -> Val {
        let text = format!("arith.select {condition}, {a}, {b} : {}, {}", condition.ty, a.ty);
        self.lanewise(a.ty, text, [condition, a, b], |[bit, x, y]| if bit == 1 { x } else { y })
    }

    /// An integer or index at another width.
    pub fn resize(&mut self, value: Val, to: Element, is_signed: bool) -> Val {
        let (from, ty) = (value.ty.element, value.ty.with(to));
        let name = match (from == Index || to == Index, is_signed) {
            _ if from == to => return value,
            (true, true) => "index_cast",
            (true, false) => "index_castui",
            _ if to.width() < from.width() => "trunci",
            (_, true) => "extsi",
            (_, false) => "extui",
        };
        let text = format!("arith.{name} {value} : {} to {ty}", value.ty);
        self.lanewise(ty, text, [value], move |[bits]| {
            to.wrap(if is_signed { from.signed(bits) } else { bits.into() })
        })
    }

    pub fn convert_to_float(&mut self, value: Val, to: Element, is_signed: bool) -> Val {
        let (from, ty) = (value.ty.element, value.ty.with(to));
        let text = format!("arith.{}itofp {value} : {} to {ty}", if is_signed { 's' } else { 'u' }, value.ty);
        self.lanewise(ty, text, [value], move |[bits]| {
            let exact = if is_signed { from.signed(bits) } else { bits.into() };
            to.round(if to == F32 { (exact as f32).into() } else { exact as f64 })
        })
    }

    fn integer_op(&mut self, a: Val, b: Val) -> Val {
        let (name, ty) = (self.choose(if a.ty.element == Int(1) { &INT_OPS[..16] } else { INT_OPS }), a.ty);
        let b = match name {
            "divui" | "remui" | "ceildivui" => self.with_int("maxui", b, 1),
            "shli" | "shrsi" | "shrui" => self.with_int("remui", b, ty.element.width().into()),
            "divsi" | "remsi" | "ceildivsi" | "floordivsi" => {
                let (next, one) = (self.with_int("addi", b, 1), self.int(ty, 1));
                let is_unsafe = self.compare("ule", next, one);
                self.select(is_unsafe, one, b)
            }
            _ => b,
        };
        self.binary(name, a, b)
    }

    fn float_op(&mut self, a: Val, b: Val) -> Val {
        let (name, element) = (self.choose(FLOAT_OPS), a.ty.element);
        if self.one_in(5) {
            return self.lanewise(a.ty, format!("arith.negf {a} : {}", a.ty), [a], move |[bits]| {
                element.round(-element.float(bits))
            });
        }
        // LLVM's code does not order the two zeros.
        let [a, b] = [a, b].map(|value| {
            if FLOAT_OPS[5..].contains(&name) { self.without_negative_zero(value) } else { value }
        });
        self.binary(name, a, b)
    }

    fn extended_op(&mut self, a: Val, b: Val) -> Val {
        let (name, ty) = (self.choose(&["addui", "mulsi", "mului"]), a.ty);
        let (low, high) = (self.fresh(ty), self.fresh(if name == "addui" { ty.with(Int(1)) } else { ty }));
        let carry = if name == "addui" { format!(", {}", high.ty) } else { String::new() };
        self.line(format_args!("{low}, {high} = arith.{name}_extended {a}, {b} : {ty}{carry}"));
        self.steps.push(Box::new(move |m| {
            let wide = |(x, y): (u64, u64)| match name {
                "addui" => i128::from(x) + i128::from(y),
                "mulsi" => ty.element.signed(x) * ty.element.signed(y),
                _ => (u128::from(x) * u128::from(y)) as i128,
            };
            let all: Vec<_> = m.get(a).into_iter().zip(m.get(b)).map(wide).collect();
            m.set(low, all.iter().map(|&value| ty.element.wrap(value)).collect());
            m.set(high, all.iter().map(|&value| high.ty.element.wrap(value >> ty.element.width())).collect());
        }));
        self.choose(&[low, high])
    }

    fn cast(&mut self, value: Val) -> Val {
        let (from, is_signed) = (value.ty.element, self.rng.bool());
        if !from.is_float() {
            let (int, float) = (self.choose(INTEGERS), self.choose(&[F32, F64]));
            let becomes_float = from != Index && self.one_in(4);
            return if becomes_float {
                self.convert_to_float(value, float, is_signed)
            } else {
                self.resize(value, int, is_signed)
            };
        }
        if self.rng.bool() {
            let (name, to) = if from == F32 { ("extf", F64) } else { ("truncf", F32) };
            let text = format!("arith.{name} {value} : {} to {}", value.ty, value.ty.with(to));
            return self.lanewise(value.ty.with(to), text, [value], move |[bits]| to.round(from.float(bits)));
        }
        let [low, high] = [-30000.5, 30000.5].map(|bound| self.constant(value.ty, &[from.round(bound)]));
        let raised = self.binary("maxnumf", value, low);
        let (clamped, ty) = (self.binary("minnumf", raised, high), value.ty.with(Int(16)));
        let text = format!("arith.fptosi {clamped} : {} to {ty}", value.ty);
        self.lanewise(ty, text, [clamped], move |[bits]| Int(16).wrap(from.float(bits) as i128))
    }

    /// Adds a random op, and gives its result.
    pub fn arithmetic(&mut self) -> Val {
        let ty = self.any_type();
        let (a, b) = (self.operand(ty), self.operand(ty));
        match self.rng.usize(..12) {
            0..=1 => self.cast(a),
            2..=3 => {
                let predicate = match ty.element.is_float() {
                    true => self.choose(&[
                        "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "ueq", "ugt", "uge", "ult", "ule",
                        "une", "uno",
                    ]),
                    false => {
                        self.choose(&["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"])
                    }
                };
                let test = self.compare(predicate, a, b);
                if self.one_in(3) { self.select(test, a, b) } else { test }
            }
            4 => {
                let shape = self.choose(&[ty.shape, &[]]);
                let condition = self.operand(Int(1).of(shape));
                self.select(condition, a, b)
            }
            _ if ty.element.is_float() => self.float_op(a, b),
            5 if ty.element != Index && ty.element != Int(1) => self.extended_op(a, b),
            _ => self.integer_op(a, b),
        }
    }

    /// Prints the bits of a value as `i64`, with one pattern for all NaNs.
    pub fn print(&mut self, mut value: Val) {
        let pool = self.pool.clone();
        if value.ty.element.is_float() {
            let ty = value.ty.with(Int(value.ty.element.width()));
            let bits = self.lanewise(
                ty,
                format!("arith.bitcast {value} : {} to {ty}", value.ty),
                [value],
                |[bits]| bits,
            );
            let (is_nan, mark) = (self.compare("uno", value, value), self.int(ty, -1));
            value = self.select(is_nan, mark, bits);
        }
        let wide = self.resize(value, Int(64), false);
        self.line(format_args!("vector.print {wide} : {}", wide.ty));
        self.steps.push(Box::new(move |m| m.printed.push(m.get(wide))));
        self.pool = pool;
    }
}
