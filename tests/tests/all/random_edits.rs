//! Random edits keep use lists and segments consistent, and what they leave prints and reads back the same.
//!
//! Beside each op is a model of its operand fields, made of plain lists, which gets the same edits.

use std::collections::HashMap;

use fastrand::Rng;
use opweave::ir::Mapping;
use opweave::prelude::*;
use opweave::testing::reads_back;

use crate::derive::keyed::{Clauses, ClausesRef, Key, Side};
use crate::derive::operands::{Nested, NestedRef, Segmented, SegmentedRef};
use crate::derive::{block, read};

/// A list of operands, with what tells it from the op's other lists.
#[derive(Clone, Debug, PartialEq)]
struct Part {
    field: &'static str,
    key: Option<Key>,
    values: Vec<Value>,
}

/// The parts of an op, as its typed accessors show them.
fn parts_of(op: OpRef<'_>) -> Vec<Part> {
    let plain = |field, values| Part { field, key: None, values };
    let keyed = |field, key, values| Part { field, key: Some(key), values };
    if let Some(op) = op.cast::<SegmentedRef<'_>>() {
        let maybe = plain("maybe", Vec::from_iter(op.maybe()));
        return vec![
            plain("one", vec![op.one()]),
            maybe,
            plain("many", op.many().to_vec()),
            plain("more", op.more().to_vec()),
        ];
    }
    if let Some(op) = op.cast::<NestedRef<'_>>() {
        let lists = op.lists().iter().map(|list| plain("lists", list.to_vec()));
        return [plain("one", vec![op.head()])].into_iter().chain(lists).collect();
    }
    let op = op.cast::<ClausesRef<'_>>().unwrap();
    let list = op.list().iter().map(|(key, values)| keyed("list", key, values.to_vec()));
    let each = op.each().iter().map(|(key, tagged)| keyed("each", key, tagged.values().to_vec()));
    let whole = op.whole().iter().map(|(key, tagged)| keyed("whole", key, tagged.value.to_vec()));
    list.chain(each).chain(whole).collect()
}

struct Editor {
    rng: Rng,
    ir: Ir<'static>,
    values: Vec<Value>,
    /// The ops of the block, in order.
    model: Vec<(Op, Vec<Part>)>,
}

impl Editor {
    fn value(&mut self) -> Value {
        self.values[self.rng.usize(..self.values.len())]
    }

    fn list(&mut self, least: usize) -> Vec<Value> {
        (0..self.rng.usize(least..4)).map(|_| self.value()).collect()
    }

    fn keyed<V>(&mut self, entry: fn(Vec<Value>) -> V) -> Keyed<Key, V> {
        let keys: Vec<_> = (0..self.rng.usize(..3)).map(|_| self.key()).collect();
        keys.into_iter().map(|key| (key, entry(self.list(1)))).collect()
    }

    fn key(&mut self) -> Key {
        [Key::Any, Key::A, Key::B][self.rng.usize(..3)]
    }

    fn create(&mut self) -> Op {
        let (one, at) = (self.value(), Location::UNKNOWN);
        match self.rng.u8(..3) {
            0 => {
                let maybe = self.rng.bool().then(|| self.value());
                let op = Segmented { one, maybe, many: self.list(0), more: self.list(0) };
                self.ir.create(op, at).into()
            }
            1 => {
                let lists = (0..self.rng.usize(..4)).map(|_| self.list(0)).collect();
                self.ir.create(Nested { head: one, lists }, at).into()
            }
            _ => {
                let op = Clauses {
                    list: self.keyed(|values| values),
                    each: self
                        .keyed(|all| all.into_iter().map(|value| Tagged { tag: Side::Low, value }).collect()),
                    whole: self.keyed(|value| Tagged { tag: Side::High, value }),
                    ..Clauses::default()
                };
                self.ir.create(op, at).into()
            }
        }
    }

    /// Puts an op at a random place.
    fn place(&mut self, op: Op, parts: Vec<Part>) {
        let position = self.rng.usize(..=self.model.len());
        match self.model.get(position) {
            Some(&(next, _)) => self.ir.move_before(op, next),
            None => self.ir.move_to_end(op, block(&self.ir).id()),
        }
        self.model.insert(position, (op, parts));
    }

    fn edit(&mut self) {
        if self.model.len() < 3 {
            let op = self.create();
            return self.place(op, parts_of(self.ir.op(op)));
        }
        let chosen = self.rng.usize(..self.model.len());
        let op = self.model[chosen].0;
        match self.rng.u8(..13) {
            0 | 1 => self.ir.erase(self.model.remove(chosen).0),
            2 => {
                let (_, parts) = self.model.remove(chosen);
                self.place(op, parts);
            }
            3 => {
                let copy = self.ir.clone_op(op, &mut Mapping::default());
                self.place(copy, self.model[chosen].1.clone());
            }
            4 => {
                let (old, new) = (self.value(), self.value());
                self.ir.replace_all_uses(old, new);
                let parts = self.model.iter_mut().flat_map(|(_, parts)| parts);
                parts
                    .flat_map(|part| &mut part.values)
                    .filter(|value| **value == old)
                    .for_each(|value| *value = new);
            }
            5 | 6 => self.set_field(chosen),
            7 => self.compact(),
            _ => self.edit_operand(chosen),
        }
    }

    fn compact(&mut self) {
        let users = |ir: &Ir<'_>, value| ir.value(value).users().map(OpRef::id).collect::<Vec<_>>();
        let before = users(&self.ir, self.values[0]);
        let moved = self.ir.compact();
        let operands = self.model.iter_mut().flat_map(|(_, parts)| parts).flat_map(|part| &mut part.values);
        operands.chain(&mut self.values).for_each(|value| *value = moved.value(*value).unwrap());
        self.model.iter_mut().for_each(|(op, _)| *op = moved.op(*op).unwrap());
        assert_eq!(
            users(&self.ir, self.values[0]),
            Vec::from_iter(before.into_iter().flat_map(|op| moved.op(op)))
        );
        assert!(self.ir.op_capacity() <= self.ir.root().walk().count() + 1);
    }

    fn set_field(&mut self, chosen: usize) {
        let (values, key) = (self.list(1), self.key());
        let (op, parts) = &mut self.model[chosen];
        let op = self.ir.op(*op);
        if let Some(op) = op.cast::<SegmentedRef<'_>>().map(SegmentedRef::id) {
            self.ir.set(op, Segmented::MANY, values.clone());
            parts[2].values = values;
        } else if let Some(op) = op.cast::<NestedRef<'_>>().map(NestedRef::id) {
            self.ir.update(op, Nested::LISTS, |lists| lists.insert(0, values.clone()));
            parts.insert(1, Part { field: "lists", key: None, values });
        } else if let Some(op) = op.cast::<ClausesRef<'_>>().map(ClausesRef::id) {
            self.ir.remove_key(op, Clauses::EACH, key);
            parts.retain(|part| (part.field, part.key) != ("each", Some(key)));
        }
    }

    fn edit_operand(&mut self, chosen: usize) {
        let value = self.value();
        let (op, parts) = &mut self.model[chosen];
        let places = parts
            .iter()
            .enumerate()
            .flat_map(|(part, list)| (0..list.values.len()).map(move |at| (part, at)));
        let Some((index, (part, at))) = self.rng.choice(places.enumerate().collect::<Vec<_>>()) else {
            return;
        };
        let Part { field, values, .. } = &mut parts[part];
        match (self.rng.u8(..3), *field) {
            (0, _) | (_, "one") => {
                self.ir.set_operand(*op, index, value);
                values[at] = value;
            }
            (1, _) | (_, "maybe") => {
                self.ir.remove_operand(*op, index);
                values.remove(at);
            }
            _ => {
                self.ir.insert_operand_after(*op, index, value);
                values.insert(at + 1, value);
            }
        }
        parts.retain(|part| part.key.is_none() || !part.values.is_empty());
    }

    fn check(&self) {
        let ops = block(&self.ir).ops();
        assert_eq!(ops.clone().map(|op| (op.id(), parts_of(op))).collect::<Vec<_>>(), self.model);
        assert!(ops.clone().zip(ops.skip(1)).all(|(a, b)| a.is_before(b) && b.previous() == Some(a)));
        let mut uses = HashMap::<_, Vec<_>>::new();
        for (op, parts) in &self.model {
            for (index, &value) in parts.iter().flat_map(|part| &part.values).enumerate() {
                uses.entry(value).or_default().push((*op, index));
            }
        }
        for &value in &self.values {
            let mut found: Vec<_> = self.ir.value(value).uses().map(|at| (at.user.id(), at.index)).collect();
            let mut wanted = uses.remove(&value).unwrap_or_default();
            found.sort();
            wanted.sort();
            assert_eq!(found, wanted);
        }
        self.ir.verify().unwrap();
    }
}

#[test]
fn the_ir_agrees_with_its_model_after_every_edit() {
    for seed in 0..60 {
        println!("seed {seed}");
        let mut ir = read("");
        let block = block(&ir).id();
        let values = (0..5).map(|_| ir.add_argument(block, Type::I32, Location::UNKNOWN)).collect();
        let mut editor = Editor { rng: Rng::with_seed(seed), ir, values, model: Vec::new() };
        for step in 0..100 {
            editor.edit();
            editor.check();
            if step % 20 == 19 {
                reads_back(&editor.ir).unwrap_or_else(|why| panic!("{why}"));
            }
        }
    }
}
