//! Whatever is built prints as text that reads back as the same thing.

use fastrand::Rng;
use opweave::attrs::{AffineExpr, AffineOp, LocationAttr};
use opweave::ir::OpState;
use opweave::prelude::*;
use opweave::testing::{CaseFile, reads_back};
use opweave::types::{Signedness, TupleType};

const FLOATS: &str = "f16 bf16 tf32 f32 f64 f128 f8E5M2 f8E4M3 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ f8E4M3B11FNUZ \
                      f8E3M4 f8E8M0FNU f6E2M3FN f6E3M2FN f4E2M1FN";

struct Random<'c> {
    rng: Rng,
    ctx: &'c Context,
}

impl Random<'_> {
    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.rng.usize(..=most)).map(|_| make(self)).collect()
    }

    fn name(&mut self) -> Name {
        let pieces: [&[u8]; 8] = [b"a", b"1", b".", b" ", b"\"", b"\\", b"\n", b"\xFF"];
        let text = self.some(3, |r| pieces[r.rng.usize(..8)]).concat();
        Name::new(self.ctx, if text.is_empty() { b"z".into() } else { text })
    }

    fn scalar(&mut self) -> Type {
        if self.rng.bool() {
            let formats: Vec<_> = FLOATS.split_whitespace().collect();
            return Type::parse(self.ctx, self.rng.choice(formats).unwrap()).unwrap();
        }
        let signedness = self.rng.choice([Signedness::Signless, Signedness::Signed, Signedness::Unsigned]);
        Type::integer(self.rng.choice([1, 2, 8, 31, 64, 65, 200]).unwrap(), signedness.unwrap())
    }

    fn ty(&mut self, depth: u32) -> Type {
        let (ctx, sizes, scalar) = (self.ctx, self.some(3, |r| r.rng.i64(1..4)), self.scalar());
        match self.rng.u8(..if depth == 0 { 4 } else { 6 }) {
            0 => scalar,
            1 => Type::vector(ctx, &sizes, scalar),
            2 => Type::tensor(ctx, &sizes, scalar),
            3 => Type::memref(ctx, &sizes, scalar),
            4 => ctx.ty(TupleType(self.types(depth - 1))),
            _ => ctx.ty(FunctionType { inputs: self.types(depth - 1), results: self.types(depth - 1) }),
        }
    }

    fn types(&mut self, depth: u32) -> Vec<Type> {
        self.some(2, |r| r.ty(depth))
    }

    /// Elements with any bits, so NaNs and subnormals too.
    fn dense(&mut self, sizes: &[i64]) -> DenseElements {
        let scalar = self.scalar();
        let size = scalar.bit_width().unwrap().div_ceil(8) as i64 * sizes.iter().product::<i64>();
        let bytes = (0..size).map(|_| self.rng.u8(..)).collect();
        DenseElements::from_bytes(self.ctx, Type::tensor(self.ctx, sizes, scalar), bytes).unwrap()
    }

    fn affine(&mut self, depth: u32) -> AffineExpr {
        let constant = AffineExpr::Constant(self.rng.i64(-4..9));
        match self.rng.u8(..if depth == 0 { 3 } else { 6 }) {
            0 => constant,
            1 => AffineExpr::Dim(self.rng.u32(..2)),
            2 => AffineExpr::Symbol(0),
            3 => self.affine(depth - 1).apply(AffineOp::Add, &self.affine(depth - 1)),
            _ => {
                let op =
                    self.rng.choice([AffineOp::Mul, AffineOp::Mod, AffineOp::FloorDiv, AffineOp::CeilDiv]);
                self.affine(depth - 1).apply(op.unwrap(), &constant)
            }
        }
    }

    fn location(&mut self, depth: u32) -> Location {
        let ctx = self.ctx;
        match self.rng.u8(..if depth == 0 { 2 } else { 4 }) {
            0 => Location::UNKNOWN,
            1 => Location::in_file(
                ctx,
                self.name(),
                self.rng.u32(..) >> self.rng.u32(..32),
                self.rng.u32(..99),
            ),
            2 => Location::new(ctx, LocationAttr::Named(self.name(), self.location(depth - 1))),
            _ => Location::fused(ctx, self.some(3, |r| r.location(depth - 1)), None),
        }
    }

    fn attr(&mut self, depth: u32) -> Attr {
        let ctx = self.ctx;
        match self.rng.u8(..if depth == 0 { 9 } else { 11 }) {
            0 | 1 => self.dense(&[]).element(ctx, 0).unwrap(),
            2 => {
                let sizes = self.some(3, |r| r.rng.i64(0..7));
                ctx.attr(self.dense(&sizes))
            }
            3 => self.name().attr(),
            4 => ctx.attr(SymbolRef { root: self.name(), nested: self.some(2, Self::name).into() }),
            5 => self.ty(1).to_attr(ctx),
            6 => self.location(2).to_attr(ctx),
            7 => self.some(3, |r| r.rng.i64(..)).to_attr(ctx),
            8 => ctx.attr(AffineMap { dims: 2, symbols: 1, results: self.some(2, |r| r.affine(1)) }),
            9 => Attr::array(ctx, self.some(3, |r| r.attr(depth - 1))),
            _ => ctx.attr(DictionaryAttr(self.some(1, |r| (r.name(), r.attr(depth - 1))))),
        }
    }

    /// Adds unregistered ops that use only what comes before them.
    fn fill(&mut self, b: &mut Builder<'_, '_>, mut visible: Vec<Value>, depth: u32) {
        for _ in 0..self.rng.usize(1..4) {
            let mut state = OpState::unregistered(self.ctx, "x.op");
            state.location = self.location(1);
            state.operands =
                self.some(3, |r| r.rng.choice(&visible).copied()).into_iter().flatten().collect();
            state.result_types = self.types(1);
            state.attributes = self.ctx.attr(DictionaryAttr(self.some(1, |r| (r.name(), r.attr(1)))));
            state.regions = self.some(depth as usize, |r| {
                b.build_region(&r.types(0), |b, arguments| {
                    r.fill(b, [&visible, arguments].concat(), depth - 1)
                })
            });
            let op = b.insert_op(&state);
            visible.extend(b.op(op).results());
        }
    }
}

#[test]
fn attributes_and_types_read_back_as_the_same_handle() {
    let ctx = &Context::new(&[]);
    let mut random = Random { rng: Rng::with_seed(1), ctx };
    for _ in 0..3000 {
        let attr = random.attr(2);
        let text = ctx.show(attr).to_string();
        let again = Attr::parse(ctx, &text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        assert!(again == attr, "{text}\n{}", ctx.show(again));
    }
}

#[test]
fn modules_read_back_as_the_same_text() {
    let ctx = &Context::new(&[]).allow_unregistered(true);
    for seed in 0..100 {
        let mut ir = Ir::new(ctx);
        Random { rng: Rng::with_seed(seed), ctx }.fill(&mut ir.builder(), Vec::new(), 2);
        ir.verify().unwrap();
        reads_back(&ir).unwrap_or_else(|why| panic!("seed {seed}: {why}"));
    }
}

#[test]
fn a_cut_file_reads_back_or_is_refused_at_one_of_its_lines() {
    let (ctx, mut rng) = (opweave_tests::context(), Rng::with_seed(1));
    for file in CaseFile::find("cases/builtin") {
        for text in file.cases().iter().flat_map(|case| [case.source.text; 10]) {
            let text = [&text[..rng.usize(..text.len())], b"\n"].concat();
            let lines = text.iter().filter(|&&byte| byte == b'\n').count() as u32;
            match Ir::parse(&ctx, Source::new("cut", &text)) {
                Ok(ir) => reads_back(&ir).unwrap(),
                Err(errors) => assert!(errors[0].error().place.as_ref().unwrap().line <= lines, "{errors}"),
            }
        }
    }
}
