//! Converts the ops that mean the same at any type: functions, calls, branches and ops with regions.

use super::TypeConverter;
use super::casts::cast;
use crate::attrs::{DenseArray, TypeAttr};
use crate::builtin::UnrealizedConversionCast;
use crate::effects::{CallLikeRef, CallableRef};
use crate::prelude::*;
use crate::schema::{Arity, FieldKind};

impl TypeConverter<'_> {
    /// Whether the op's operands, results, block arguments and signature all have their final types.
    pub fn is_legal(&self, op: OpRef<'_>) -> bool {
        let arguments = blocks_of(op).flat_map(|block| block.arguments().types());
        let values = op.operands().types().chain(op.results().types()).chain(arguments);
        values.chain(type_properties(op).map(|(_, ty)| ty)).all(|ty| self.keeps(op.ctx(), ty))
    }

    /// Gives the arguments of a block their new types. The branches to it must be converted too.
    pub fn convert_block(&self, b: &mut Builder<'_, '_>, block: Block) {
        let (arguments, location) = (b.block(block).arguments().to_vec(), b.location);
        let keeps_count = self.keeps_count(b.ctx(), b.block(block).arguments());
        let mut b = Builder::at_end(b, block);
        b.location = location;
        b.go_to_start(block);
        if keeps_count {
            return arguments.into_iter().for_each(|argument| self.retype_value(&mut b, argument));
        }
        for &old in &arguments {
            let (ty, place) = (b.type_of(old), b.value(old).location());
            let types = self.expand(b.ctx(), ty);
            let parts: Vec<_> = types.into_iter().map(|part| b.add_argument(block, part, place)).collect();
            if !b.value(old).is_unused() {
                let whole = cast(&mut b, &parts, &[ty])[0];
                b.replace_all_uses(old, whole);
            }
        }
        b.retain_arguments(block, |position| position >= arguments.len());
    }

    /// A pattern for ops that mean the same at any type, such as functions, calls, branches and loops. It converts
    /// the operands, the results, the arguments of all blocks, and each property that is a type.
    ///
    /// Where a value has several parts or none, its field must be a list. Each part of a parameter or a result gets
    /// the attributes that `arg_attrs` or `res_attrs` had for the whole.
    pub fn retype(&self, op: Op, b: &mut Builder<'_, '_>) -> Rewrite {
        require(!self.is_legal(b.op(op)))?;
        self.check_room_for_parts(b.op(op))?;
        let mut properties = self.signature_attributes(b.op(op));
        let ctx = b.ctx();
        properties.extend(
            type_properties(b.op(op)).map(|(name, ty)| (name, ctx.attr(TypeAttr(self.convert(ctx, ty))))),
        );
        let new = if self.keeps_count(b.ctx(), b.op(op).operands())
            && self.keeps_count(b.ctx(), b.op(op).results())
        {
            self.retype_in_place(op, b)
        } else {
            self.rebuild(op, b)
        };
        properties.into_iter().for_each(|(name, value)| b.set_attr(new, name, Some(value)));
        for block in blocks_of(b.op(new)).map(BlockRef::id).collect::<Vec<_>>() {
            self.convert_block(b, block);
        }
        Some(Changed)
    }

    fn keeps_count(&self, ctx: &Context, values: Values<'_>) -> bool {
        values.types().all(|ty| self.expand(ctx, ty).len() == 1)
    }

    fn check_room_for_parts(&self, op: OpRef<'_>) -> Option<()> {
        let takes_any_number = |kind| {
            matches!(kind, FieldKind::Operand(Arity::Many | Arity::Nested) | FieldKind::Result(Arity::Many))
        };
        let fixed = op.schema().fields().filter(|(_, schema)| !takes_any_number(schema.kind));
        let values =
            fixed.flat_map(|(field, schema)| op.field_values(field).types().map(|ty| (schema.name, ty)));
        values.chain(type_properties(op)).try_for_each(|(name, ty)| {
            let parts = self.expand(op.ctx(), ty).len();
            op.ir().require(
                parts == 1,
                format_args!("`{name}` has no room for the {parts} parts of `{}`", op.show(ty)),
            )
        })
    }

    /// New `arg_attrs` and `res_attrs` for a function or a call.
    fn signature_attributes(&self, op: OpRef<'_>) -> Vec<(&'static str, Attr)> {
        let ctx = op.ctx();
        let signature = match (op.cast::<CallableRef<'_>>(), op.cast::<CallLikeRef<'_>>()) {
            (Some(function), _) => {
                [function.callable_type().inputs.clone(), function.callable_type().results.clone()]
            }
            (_, Some(call)) => [call.call_arguments(), op.results()].map(|values| values.types().collect()),
            _ => return Vec::new(),
        };
        let repeated = |(name, types): (&'static str, Vec<Type>)| {
            let old = op.attr(name)?.get::<ArrayAttr>(ctx).filter(|old| old.0.len() == types.len())?;
            let each = old
                .0
                .iter()
                .zip(types)
                .flat_map(|(&attr, ty)| std::iter::repeat_n(attr, self.expand(ctx, ty).len()));
            Some((name, Attr::array(ctx, each)))
        };
        ["arg_attrs", "res_attrs"].into_iter().zip(signature).filter_map(repeated).collect()
    }

    fn retype_in_place(&self, op: Op, b: &mut Builder<'_, '_>) -> Op {
        for (index, value) in self.operands(b, op).into_iter().enumerate() {
            b.set_operand(op, index, value);
        }
        b.go_after(op);
        b.op(op).results().to_vec().into_iter().for_each(|result| self.retype_value(b, result));
        op
    }

    /// Replaces `op` by one with other numbers of operands and results.
    fn rebuild(&self, op: Op, b: &mut Builder<'_, '_>) -> Op {
        let (ctx, view, layout) = (b.ctx(), b.op(op), b.op(op).schema().layout());
        let total = |values: Values<'_>| values.types().map(|ty| self.expand(ctx, ty).len()).sum::<usize>();
        let ends = |fields: &[Field]| {
            let sizes = fields.iter().map(|&field| total(view.field_values(field)) as u32);
            sizes.scan(0, |end, size| Some(*end + size).inspect(|&sum| *end = sum)).collect()
        };
        let (operand_ends, result_ends) = (ends(&layout.operands.fields), ends(&layout.results.fields));
        let nested =
            layout.fields.iter().filter(|info| matches!(info.schema.kind, FieldKind::Operand(Arity::Nested)));
        let sizes_of = |at| view.segments(at).iter().map(|list| total(list) as i64).collect::<Vec<_>>();
        let sizes: Vec<_> =
            nested.map(|info| (info.at.property, DenseArray::new(Type::I32, sizes_of(info.at)))).collect();
        let result_types = view.results().types().flat_map(|ty| self.expand(ctx, ty)).collect();

        let mut state = b.take_apart(op);
        (state.operands, state.result_types) = (self.operands(b, op), result_types);
        (state.operand_ends, state.result_ends) = (operand_ends, result_ends);
        sizes
            .into_iter()
            .for_each(|(slot, sizes)| state.properties[usize::from(slot)] = Some(ctx.attr(sizes)));
        let new = b.insert_op(&state);
        let results = b.op(new).results().to_vec();
        self.replace_op(b, op, &results);
        new
    }

    /// Changes the type of `value`, and gives its users a cast back.
    fn retype_value(&self, b: &mut Builder<'_, '_>, value: Value) {
        let (old, new) = (b.type_of(value), self.convert(b.ctx(), b.type_of(value)));
        if old != new {
            b.set_type(value, new);
            let back =
                Op::from(b.insert(UnrealizedConversionCast { inputs: vec![value], outputs: vec![old] }));
            let result = b.op(back).results().at(0);
            b.replace_uses_if(value, result, |operand| operand.user.id() != back);
        }
    }
}

fn blocks_of(op: OpRef<'_>) -> impl Iterator<Item = BlockRef<'_>> {
    op.regions().iter().flat_map(RegionRef::blocks)
}

fn type_properties(op: OpRef<'_>) -> impl Iterator<Item = (&'static str, Type)> {
    let properties =
        op.schema().layout().properties.iter().enumerate().filter(|(_, info)| !info.name.is_empty());
    properties
        .filter_map(move |(slot, info)| Some((&*info.name, op.property(slot)?.get::<TypeAttr>(op.ctx())?.0)))
}
