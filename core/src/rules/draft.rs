//! An op that a rule, or the check of one, is about to build.

use smallvec::{SmallVec, smallvec};

use super::field_types::FieldTypes;
use crate::attrs::Attr;
use crate::ir::{Builder, Op, Value};
use crate::schema::{Arity, Field, Groups, Layout, OpSchema, TypeList};
use crate::types::Type;

pub(super) type ValueList = SmallVec<[Value; 2]>;

/// The fields of an op that does not exist yet, which may be given in any order.
pub(super) struct Draft {
    layout: &'static Layout,
    operands: SmallVec<[ValueList; 3]>,
    pub(super) results: SmallVec<[TypeList; 1]>,
    pub(super) properties: SmallVec<[Option<Attr>; 4]>,
    pub(super) types: FieldTypes,
}

impl Draft {
    /// The first results have these types, and the others are inferred. If `are_all`, there are no others.
    pub(super) fn new(layout: &'static Layout, result_types: &[Type], are_all: bool) -> Self {
        let arities = &layout.results.arities;
        let mut draft = Self {
            layout,
            operands: smallvec![ValueList::new(); layout.operands.fields.len()],
            results: smallvec![TypeList::new(); arities.len()],
            properties: smallvec![None; layout.properties.len()],
            types: FieldTypes::new(layout),
        };
        let fixed = arities.iter().filter(|&&arity| arity == Arity::One).count();
        let mut types = result_types.iter().copied().chain(std::iter::repeat(Type::PENDING));
        let sizes = Groups::share(arities, if are_all { result_types.len() } else { fixed });
        for (size, group) in sizes.zip(0..) {
            draft.set_results(group, types.by_ref().take(size).collect());
        }
        draft
    }

    fn record(&mut self, field: Field, first: Option<Type>) {
        first.into_iter().for_each(|ty| self.types.record(field, ty));
    }

    pub(super) fn set_operands(&mut self, b: &Builder<'_, '_>, group: u8, values: ValueList) {
        self.record(
            self.layout.operands.fields[usize::from(group)],
            values.first().map(|&value| b.type_of(value)),
        );
        self.operands[usize::from(group)] = values;
    }

    pub(super) fn set_results(&mut self, group: u8, types: TypeList) {
        self.record(self.layout.results.fields[usize::from(group)], types.first().copied());
        self.results[usize::from(group)] = types;
    }

    /// Whether each field for one operand has one.
    pub(super) fn has_single_operands(&self) -> bool {
        let mut fields = self.operands.iter().zip(&self.layout.operands.arities);
        fields.all(|(values, &arity)| arity != Arity::One || values.len() == 1)
    }

    pub(super) fn insert(&self, b: &mut Builder<'_, '_>, schema: &'static OpSchema) -> Op {
        let location = b.location;
        let mut state = b.take_scratch(schema, location);
        for values in &self.operands {
            state.operands.extend_from_slice(values);
            state.end_operand_group();
        }
        for types in &self.results {
            state.result_types.extend_from_slice(types);
            state.end_result_group();
        }
        state.properties.extend_from_slice(&self.properties);
        let op = b.create_from_scratch(state);
        b.move_here(op);
        op
    }
}
