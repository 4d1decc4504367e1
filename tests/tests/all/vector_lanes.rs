//! Random chains of the ops that move lanes, against a model that numbers each lane.
//!
//! A chain is canonicalized while its inputs are unknown. Then it is inlined into a caller that passes constants and
//! extracts every lane, which must fold to the numbers of the model.

use std::fmt::Write;

use opweave::prelude::*;
use opweave_tests::context;

/// A value of the program. With no dimension it is a scalar.
#[derive(Clone)]
struct Model {
    name: String,
    dims: Vec<usize>,
    lanes: Vec<i64>,
}

fn positions(dims: &[usize]) -> Vec<Vec<usize>> {
    let extend = |all: Vec<Vec<usize>>, &size: &usize| {
        all.iter().flat_map(|start| (0..size).map(|index| [start, &[index][..]].concat())).collect()
    };
    dims.iter().fold(vec![Vec::new()], extend)
}

fn type_of(dims: &[usize]) -> String {
    let sizes: String = dims.iter().map(|size| format!("{size}x")).collect();
    if dims.is_empty() { "i32".into() } else { format!("vector<{sizes}i32>") }
}

impl Model {
    fn at(&self, position: &[usize]) -> i64 {
        self.lanes[self.dims.iter().zip(position).fold(0, |lane, (size, index)| lane * size + index)]
    }

    fn ty(&self) -> String {
        type_of(&self.dims)
    }
}

struct Program {
    rng: fastrand::Rng,
    body: String,
    values: Vec<Model>,
}

impl Program {
    fn push(&mut self, text: String, dims: Vec<usize>, lane: impl Fn(&[usize]) -> i64) -> Option<Model> {
        let lanes: Vec<_> = positions(&dims).iter().map(|position| lane(position)).collect();
        let model = Model { name: format!("%v{}", self.values.len()), dims, lanes };
        require(model.lanes.len() <= 36)?;
        writeln!(self.body, "{} = {}", model.name, text.replace("RESULT", &model.ty())).unwrap();
        self.values.push(model.clone());
        Some(model)
    }

    /// Prefers recent values, so that chains grow long.
    fn pick(&mut self, fits: impl Fn(&[usize]) -> bool) -> Option<Model> {
        let fitting: Vec<_> = self.values.iter().rev().filter(|value| fits(&value.dims)).collect();
        let reach = if self.rng.bool() { 1 } else { fitting.len().max(1) };
        fitting.get(self.rng.usize(..reach)).map(|&value| value.clone())
    }

    fn position(&mut self, dims: &[usize]) -> Vec<usize> {
        dims.iter().map(|&size| self.rng.usize(..size)).collect()
    }

    fn add_op(&mut self) -> Option<Model> {
        let a = self.pick(|dims| !dims.is_empty())?;
        let (name, ty, rank, last) = (&a.name, a.ty(), a.dims.len(), a.dims.len() - 1);
        match self.rng.u32(..11) {
            0 => {
                let depth = self.rng.usize(..=rank);
                let at = self.position(&a.dims[..depth]);
                let text = format!("vector.extract {name}{at:?} : RESULT from {ty}");
                self.push(text, a.dims[depth..].to_vec(), |rest| a.at(&[&at, rest].concat()))
            }
            1 => {
                let part = self.pick(|dims| a.dims.ends_with(dims))?;
                let at = self.position(&a.dims[..rank - part.dims.len()]);
                let text = format!("vector.insert {}, {name}{at:?} : {} into {ty}", part.name, part.ty());
                self.push(text, a.dims.clone(), |p| {
                    p.strip_prefix(&at[..]).map_or(a.at(p), |rest| part.at(rest))
                })
            }
            2 => {
                let a = self.pick(|dims| dims.len() < 3)?;
                let added = self.rng.usize(usize::from(a.dims.is_empty())..2);
                let sizes = std::iter::repeat_n(&1, added).chain(&a.dims);
                let dims = sizes.map(|&size| if size == 1 { self.rng.usize(1..4) } else { size }).collect();
                self.push(format!("vector.broadcast {} : {} to RESULT", a.name, a.ty()), dims, |p| {
                    a.at(&p[added..]
                        .iter()
                        .zip(&a.dims)
                        .map(|(index, size)| index % size)
                        .collect::<Vec<_>>())
                })
            }
            3 => {
                let count = a.lanes.len();
                let rows = (1..=self.rng.usize(1..=count)).rfind(|rows| count % rows == 0)?;
                let dims =
                    self.rng.choice([vec![count], vec![rows, count / rows], vec![rows, 1, count / rows]])?;
                let cast = Model { dims: dims.clone(), ..a.clone() };
                self.push(format!("vector.shape_cast {name} : {ty} to RESULT"), dims, |p| cast.at(p))
            }
            4 => {
                let mut order: Vec<_> = (0..rank).collect();
                self.rng.shuffle(&mut order);
                let text = format!("vector.transpose {name}, {order:?} : {ty} to RESULT");
                self.push(text, order.iter().map(|&dim| a.dims[dim]).collect(), |p| {
                    let index = |dim| p[order.iter().position(|&other| other == dim).unwrap()];
                    a.at(&(0..rank).map(index).collect::<Vec<_>>())
                })
            }
            5 => {
                let b = self.pick(|dims| dims.get(1..) == a.dims.get(1..))?;
                let (left, all) = (a.dims[0], a.dims[0] + b.dims[0]);
                let (start, step, length) =
                    (self.rng.usize(..all), self.rng.usize(..4), self.rng.usize(1..=all));
                let row =
                    |at: usize| if step == 3 { at / 2 + at % 2 * left } else { start + at * step } % all;
                let mask: Vec<_> = (0..length).map(row).collect();
                let text = format!("vector.shuffle {name}, {} {mask:?} : {ty}, {}", b.name, b.ty());
                let both = Model { lanes: [&a.lanes[..], &b.lanes].concat(), ..a.clone() };
                self.push(text, [&[length], &a.dims[1..]].concat(), |p| {
                    both.at(&[&[mask[p[0]]], &p[1..]].concat())
                })
            }
            6 => {
                let depth = self.rng.usize(1..=rank);
                let offsets = self.position(&a.dims[..depth]);
                let sizes: Vec<_> =
                    offsets.iter().zip(&a.dims).map(|(at, size)| self.rng.usize(1..=size - at)).collect();
                let attrs =
                    format!("offsets = {offsets:?}, sizes = {sizes:?}, strides = {:?}", vec![1; depth]);
                let text = format!("vector.extract_strided_slice {name} {{{attrs}}} : {ty} to RESULT");
                self.push(text, [&sizes, &a.dims[depth..]].concat(), |p| {
                    a.at(&(0..rank).map(|dim| p[dim] + offsets.get(dim).unwrap_or(&0)).collect::<Vec<_>>())
                })
            }
            7 => {
                let fits = |dims: &[usize]| {
                    dims.iter().rev().zip(a.dims.iter().rev()).all(|(part, all)| part <= all)
                };
                let part = self.pick(|dims| (1..=rank).contains(&dims.len()) && fits(dims))?;
                let padded = Model {
                    dims: [vec![1; rank - part.dims.len()], part.dims.clone()].concat(),
                    ..part.clone()
                };
                let room: Vec<_> =
                    a.dims.iter().zip(&padded.dims).map(|(all, part)| all - part + 1).collect();
                let offsets = self.position(&room);
                let attrs = format!("offsets = {offsets:?}, strides = {:?}", vec![1; part.dims.len()]);
                let text = format!(
                    "vector.insert_strided_slice {}, {name} {{{attrs}}} : {} into {ty}",
                    part.name,
                    part.ty()
                );
                self.push(text, a.dims.clone(), |p| {
                    let within =
                        |dim: usize| p[dim].checked_sub(offsets[dim]).filter(|&at| at < padded.dims[dim]);
                    (0..rank)
                        .map(within)
                        .collect::<Option<Vec<_>>>()
                        .map_or(a.at(p), |within| padded.at(&within))
                })
            }
            8 => {
                let b = self.pick(|dims| dims == a.dims)?;
                let text = format!("vector.interleave {name}, {} : {ty} -> RESULT", b.name);
                self.push(text, [&a.dims[..last], &[2 * a.dims[last]]].concat(), |p| {
                    [&a, &b][p[last] % 2].at(&[&p[..last], &[p[last] / 2]].concat())
                })
            }
            9 => {
                let mut dims = a.dims.clone();
                require(dims[last] % 2 == 0)?;
                dims[last] /= 2;
                let (halves, odd) = (format!("%h{}", self.values.len()), self.rng.usize(..2));
                writeln!(self.body, "{halves}:2 = vector.deinterleave {name} : {ty} -> {}", type_of(&dims))
                    .unwrap();
                let text = format!("vector.shape_cast {halves}#{odd} : RESULT to RESULT");
                self.push(text, dims, |p| a.at(&[&p[..last], &[2 * p[last] + odd]].concat()))
            }
            _ => {
                let lanes = (0..self.rng.usize(1..4))
                    .map(|_| self.pick(<[_]>::is_empty))
                    .collect::<Option<Vec<_>>>()?;
                let names: Vec<_> = lanes.iter().map(|lane| &lane.name[..]).collect();
                let text = format!("vector.from_elements {} : RESULT", names.join(", "));
                self.push(text, vec![lanes.len()], |p| lanes[p[0]].lanes[0])
            }
        }
    }
}

#[test]
fn canonical_forms_move_lanes_as_the_ops_do() {
    let ctx = context();
    let run = |text: &str, passes: &str| {
        let mut ir = Ir::parse(&ctx, text).unwrap_or_else(|errors| panic!("{errors}\n{text}"));
        Pipeline::parse(&ctx, &format!("builtin.module({passes})")).unwrap().run(&mut ir).unwrap();
        ir
    };
    for seed in 0..600 {
        let input = |name: &str, dims: &[usize], lanes: std::ops::Range<i64>| Model {
            name: name.into(),
            dims: dims.to_vec(),
            lanes: lanes.collect(),
        };
        let inputs = vec![input("%s", &[], 0..1), input("%a", &[4], 1..5), input("%b", &[2, 4], 5..13)];
        let mut program =
            Program { rng: fastrand::Rng::with_seed(seed), body: String::new(), values: inputs };
        program.push("arith.constant dense<77> : RESULT".into(), vec![4], |_| 77);
        program.push("arith.constant dense<[[20, 21], [22, 23]]> : RESULT".into(), vec![2, 2], |p| {
            (20 + 2 * p[0] + p[1]) as i64
        });
        program.rng.shuffle(&mut program.values);
        let last = (0..14).filter_map(|_| program.add_op()).last().unwrap();
        let (ty, types) = (last.ty(), "i32, vector<4xi32>, vector<2x4xi32>");
        let chain = format!(
            "func.func @chain(%s: i32, %a: vector<4xi32>, %b: vector<2x4xi32>) -> {ty} {{\n{}return {} : {ty}\n}}",
            program.body, last.name
        );

        let simplified = run(&chain, "canonicalize").body().first_op().unwrap().to_string();
        let mut caller = format!(
            "{simplified}\nfunc.func @main() {{
             %s = arith.constant 0 : i32
             %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
             %b = arith.constant dense<[[5, 6, 7, 8], [9, 10, 11, 12]]> : vector<2x4xi32>
             %r = call @chain(%s, %a, %b) : ({types}) -> {ty}
             %all = vector.broadcast %r : {ty} to {}\n",
            type_of(&[&[1], &last.dims[..]].concat())
        );
        let whole = [&[1], &last.dims[..]].concat();
        for (lane, at) in positions(&whole).iter().enumerate() {
            let extract = format!("vector.extract %all{at:?} : i32 from {}", type_of(&whole));
            writeln!(caller, "%{lane} = {extract}\nvector.print %{lane} : i32").unwrap();
        }
        let ir = run(&(caller + "return\n}"), "inline, canonicalize");
        let prints = ir.root().walk().filter(|op| op.is::<opweave_vector::Print>());
        let printed: Option<Vec<_>> = prints.map(|print| print.int_of(print.operands().at(0))).collect();
        assert_eq!(printed, Some(last.lanes), "seed {seed}:\n{chain}\n{ir}");
    }
}
