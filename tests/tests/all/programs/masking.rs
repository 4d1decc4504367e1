//! Every maskable op, under constant and unknown masks.

use super::arithmetic::compute;
use super::program::Element::{self, *};
use super::program::{CELLS, Lanes, Program, Ty, Val};

/// The kind of a reduction, and the `arith` op that it applies.
type Kind = (&'static str, &'static str);

const INT_KINDS: &[Kind] = &[
    ("add", "addi"),
    ("mul", "muli"),
    ("and", "andi"),
    ("or", "ori"),
    ("xor", "xori"),
    ("minsi", "minsi"),
    ("maxsi", "maxsi"),
    ("minui", "minui"),
    ("maxui", "maxui"),
];
const FLOAT_KINDS: &[Kind] = &[
    ("add", "addf"),
    ("mul", "mulf"),
    ("minnumf", "minnumf"),
    ("maxnumf", "maxnumf"),
    ("minimumf", "minimumf"),
    ("maximumf", "maximumf"),
];
const MEMORY: &str = "memref<8xi32>";

fn kinds(element: Element) -> &'static [Kind] {
    if element.is_float() { FLOAT_KINDS } else { INT_KINDS }
}

fn neutral(op: &str, element: Element) -> u64 {
    let top = 1 << (element.width() - 1);
    match op {
        "muli" => 1,
        "andi" | "minui" => element.wrap(-1),
        "minsi" => element.wrap(top - 1),
        "maxsi" => element.wrap(top),
        "mulf" => element.round(1.0),
        "minnumf" | "maxnumf" => element.round(f64::NAN),
        "minimumf" => element.round(f64::INFINITY),
        "maximumf" => element.round(f64::NEG_INFINITY),
        _ => 0,
    }
}

/// `op` under `mask`, with a result of type `ty`.
fn masked(mask: Val, passthru: Option<Val>, op: String, ty: Ty) -> String {
    let passthru = passthru.map(|value| format!(", {value}")).unwrap_or_default();
    format!("vector.mask {mask}{passthru} {{ {op} }} : {} -> {ty}", mask.ty)
}

impl Program {
    fn mask(&mut self, shape: &'static [usize]) -> Val {
        let (ty, style) = (Int(1).of(shape), self.rng.usize(..6));
        if style >= 3 {
            let lanes: Lanes = (0..ty.lanes()).map(|_| self.rng.u64(..2)).collect();
            return if style == 3 { self.constant(ty, &lanes[..1]) } else { self.given(ty, &lanes) };
        }
        let mut sizes: Vec<_> = shape.iter().map(|&size| self.rng.usize(..=size)).collect();
        let text = if style == 0 {
            if sizes.contains(&0) {
                sizes.fill(0);
            }
            format!("vector.constant_mask {sizes:?} : {ty}")
        } else {
            let bounds: Vec<_> =
                sizes.iter().map(|&size| self.given(Index.of(&[]), &[size as u64]).to_string()).collect();
            format!("vector.create_mask {} : {ty}", bounds.join(", "))
        };
        let is_on = move |lane: usize| {
            (0..shape.len())
                .all(|dim| lane / shape[dim + 1..].iter().product::<usize>() % shape[dim] < sizes[dim])
        };
        self.define(ty, text, [], move |[], _| (0..ty.lanes()).map(|lane| is_on(lane).into()).collect())
    }

    /// Floats are small whole numbers, whose sums and products are exact in any order.
    fn summand(&mut self, ty: Ty) -> Val {
        if !ty.element.is_float() {
            return self.operand(ty);
        }
        let lanes: Lanes = (0..ty.lanes())
            .map(|_| ty.element.round(self.choose(&[-9.0, -3.0, -1.0, 1.0, 2.0, 5.0])))
            .collect();
        self.given(ty, &lanes)
    }

    fn reduction(&mut self, element: Element, (kind, op): Kind) -> Val {
        let ty = element.of(self.choose(&[&[1][..], &[3], &[4]]));
        let (mask, source, start) = (self.mask(ty.shape), self.summand(ty), self.summand(element.of(&[])));
        let (has_start, is_masked) = (self.rng.bool(), !self.one_in(5));
        let tail = if has_start { format!(", {start}") } else { String::new() };
        let plain = format!("vector.reduction <{kind}>, {source}{tail} : {ty} into {}", start.ty);
        // The same op without the mask, which must not be merged with it.
        let mut reduce = |is_masked: bool| {
            let text = if is_masked { masked(mask, None, plain.clone(), start.ty) } else { plain.clone() };
            self.define(start.ty, text, [mask, source, start], move |[mask, source, start], _| {
                let on = source.into_iter().zip(mask).filter(|&(_, bit)| bit == 1 || !is_masked);
                vec![on.fold(if has_start { start[0] } else { neutral(op, element) }, |sum, (lane, _)| {
                    compute(op, element, sum, lane)
                })]
            })
        };
        let (twin, result) = (reduce(!is_masked), reduce(is_masked));
        self.print_exact(twin);
        result
    }

    fn multi_reduction(&mut self, element: Element, (kind, op): Kind) -> Val {
        let (dims, kept, target): (&str, &[usize], fn(usize) -> usize) = self.choose(&[
            ("0", &[3][..], (|lane| lane % 3) as fn(usize) -> usize),
            ("1", &[2], |lane| lane / 3),
            ("0, 1", &[], |_| 0),
        ]);
        let (mask, source, start) =
            (self.mask(&[2, 3]), self.summand(element.of(&[2, 3])), self.summand(element.of(kept)));
        let plain = format!(
            "vector.multi_reduction <{kind}>, {source}, {start} [{dims}] : {} to {}",
            source.ty, start.ty
        );
        self.define(
            start.ty,
            masked(mask, None, plain, start.ty),
            [mask, source, start],
            move |[mask, source, mut sums], _| {
                for lane in (0..6).filter(|&lane| mask[lane] == 1) {
                    sums[target(lane)] = compute(op, element, sums[target(lane)], source[lane]);
                }
                sums
            },
        )
    }

    /// A dot product, a matrix times a vector, or a product of matrices. LLVM runs only those that sum.
    fn contraction(&mut self, element: Element) -> Val {
        let (dims, maps, [space, lhs, rhs, sum]): (_, _, [&[usize]; 4]) = self.choose(&[
            ("k", ["k", "k", ""], [&[3][..], &[3], &[3], &[]]),
            ("i, k", ["i, k", "k", "i"], [&[2, 3], &[2, 3], &[3], &[2]]),
            ("i, j, k", ["i, k", "k, j", "i, j"], [&[2, 2, 3], &[2, 3], &[3, 2], &[2, 2]]),
        ]);
        let (mask, [a, b, start]) =
            (self.mask(space), [lhs, rhs, sum].map(|shape| self.summand(element.of(shape))));
        let maps = maps.map(|results| format!("affine_map<({dims}) -> ({results})>")).join(", ");
        let iterators = format!("{}\"reduction\"", "\"parallel\", ".repeat(sum.len()));
        let plain = format!(
            "vector.contract {{indexing_maps = [{maps}], iterator_types = [{iterators}]}} {a}, {b}, {start} : {}, {} into {}",
            a.ty, b.ty, start.ty
        );
        let (columns, [add, multiply]) = (b.ty.lanes() / 3, [0, 1].map(|kind| kinds(element)[kind].1));
        self.define(
            start.ty,
            masked(mask, None, plain, start.ty),
            [mask, a, b, start],
            move |[mask, a, b, mut sums], _| {
                for (cell, k) in
                    (0..mask.len()).filter(|&lane| mask[lane] == 1).map(|lane| (lane / 3, lane % 3))
                {
                    let product = compute(
                        multiply,
                        element,
                        a[cell / columns * 3 + k],
                        b[k * columns + cell % columns],
                    );
                    sums[cell] = compute(add, element, sums[cell], product);
                }
                sums
            },
        )
    }

    fn outer_product(&mut self, element: Element, (kind, op): Kind) -> Val {
        let (rhs, shape): (&[usize], &[usize]) = self.choose(&[(&[3][..], &[2, 3][..]), (&[], &[2])]);
        let (mask, [a, b, start]) =
            (self.mask(shape), [&[2], rhs, shape].map(|shape| self.summand(element.of(shape))));
        let plain = format!(
            "vector.outerproduct {a}, {b}, {start} {{kind = #vector.kind<{kind}>}} : {}, {}",
            a.ty, b.ty
        );
        self.define(
            start.ty,
            masked(mask, None, plain, start.ty),
            [mask, a, b, start],
            move |[mask, a, b, mut sums], _| {
                for lane in (0..mask.len()).filter(|&lane| mask[lane] == 1) {
                    let product = compute(kinds(element)[1].1, element, a[lane / b.len()], b[lane % b.len()]);
                    sums[lane] = compute(op, element, sums[lane], product);
                }
                sums
            },
        )
    }

    /// A mask for the op itself and its text, or else a mask of ones and no text.
    fn own_mask(&mut self) -> (Val, String) {
        if self.rng.bool() {
            return (self.int(Int(1).of(&[4]), 1), String::new());
        }
        let mask = self.mask(&[4]);
        (mask, format!(", {mask}"))
    }

    /// Where a transfer starts. It may run past the end.
    fn offset(&mut self) -> Val {
        let offset = self.rng.u64(..CELLS as u64);
        self.given(Index.of(&[]), &[offset])
    }

    pub fn masked_write(&mut self) {
        let (mask, (own, own_text), at, data) =
            (self.mask(&[4]), self.own_mask(), self.offset(), self.operand(Int(32).of(&[4])));
        let text = format!(
            "vector.mask {mask} {{ vector.transfer_write {data}, %memory[{at}]{own_text} : {}, {MEMORY} }} : {}",
            data.ty, mask.ty
        );
        self.effect(text, [mask, own, at, data], |[mask, own, at, data], memory| {
            for (lane, cell) in memory[at[0] as usize..].iter_mut().take(4).enumerate() {
                *cell = if mask[lane] & own[lane] == 1 { data[lane] } else { *cell };
            }
        });
    }

    fn masked_read(&mut self) -> Val {
        let (ty, mask, (own, own_text), at) =
            (Int(32).of(&[4]), self.mask(&[4]), self.own_mask(), self.offset());
        let (padding, passthru, has_passthru) =
            (self.operand(Int(32).of(&[])), self.operand(ty), self.rng.bool());
        let plain = format!("vector.transfer_read %memory[{at}], {padding}{own_text} : {MEMORY}, {ty}");
        let text = masked(mask, has_passthru.then_some(passthru), plain, ty);
        self.define(
            ty,
            text,
            [mask, own, at, padding, passthru],
            move |[mask, own, at, padding, passthru], memory| {
                let lane = |lane: usize| match memory.get(at[0] as usize + lane) {
                    _ if mask[lane] == 0 && has_passthru => passthru[lane],
                    Some(&cell) if mask[lane] & own[lane] == 1 => cell,
                    _ => padding[0],
                };
                (0..4).map(lane).collect()
            },
        )
    }

    fn gather(&mut self) -> Val {
        let (ty, mask, own, zero) =
            (Int(32).of(&[4]), self.mask(&[4]), self.mask(&[4]), self.int(Index.of(&[]), 0));
        let cells: Lanes = if self.one_in(3) {
            vec![0, 1, 2, 3]
        } else {
            (0..4).map(|_| self.rng.u64(..CELLS as u64)).collect()
        };
        let (at, inner, outer) = (self.given(ty, &cells), self.operand(ty), self.operand(ty));
        let plain = format!(
            "vector.gather %memory[{zero}] [{at}], {own}, {inner} : {MEMORY}, {ty}, {}, {ty} into {ty}",
            own.ty
        );
        let gathered =
            self.define(ty, masked(mask, None, plain, ty), [own, at, inner], |[own, at, inner], memory| {
                (0..4)
                    .map(|lane| if own[lane] == 1 { memory[at[lane] as usize] } else { inner[lane] })
                    .collect()
            });
        // The lanes that the outer mask switches off may hold anything.
        self.select(mask, gathered, outer)
    }

    /// The sign of a sum that is zero depends on where the sum starts.
    fn print_exact(&mut self, value: Val) {
        let value = if value.ty.element.is_float() { self.without_negative_zero(value) } else { value };
        self.print(value);
    }

    /// Adds a masked op, and prints its result.
    pub fn masked_op(&mut self) {
        let (element, pool) = (self.choose(&[Int(8), Int(32), Int(64), F32, F64]), self.pool.clone());
        let kind = self.choose(kinds(element));
        let result = match self.rng.usize(..6) {
            0 => self.reduction(element, kind),
            1 => self.multi_reduction(element, kind),
            2 => self.contraction(element),
            3 => self.outer_product(element, kind),
            4 => self.masked_read(),
            _ => self.gather(),
        };
        self.print_exact(result);
        self.pool = pool;
        self.pool.extend(Some(result).filter(|_| !element.is_float()));
    }
}
