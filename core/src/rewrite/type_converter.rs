//! Converts types, and bridges between values of old and new types while a conversion is under way.

use crate::attrs::TypeAttr;
use crate::builtin::{UnrealizedConversionCast, UnrealizedConversionCastRef};
use crate::limits::with_stack;
use crate::prelude::*;

type Rule<'a> = dyn Fn(&Context, Type) -> Option<Type> + Send + Sync + 'a;
type Bridge<'a> = dyn Fn(&mut Builder<'_, '_>, Value, Type) -> Option<Value> + Send + Sync + 'a;

/// Says which type takes the place of each type.
///
/// Where a value of one type meets a use of the other, it puts a `builtin.unrealized_conversion_cast`, so patterns
/// may run in any order. [`Conversion`](super::Conversion) removes those that cancel.
#[derive(Default)]
pub struct TypeConverter<'a> {
    rules: Vec<Box<Rule<'a>>>,
    pub(super) bridges: Vec<Box<Bridge<'a>>>,
}

impl<'a> TypeConverter<'a> {
    /// A converter that keeps every type.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a rule, which gives `None` for the types that it does not know. The first that knows a type decides.
    pub fn with(mut self, rule: impl Fn(&Context, Type) -> Option<Type> + Send + Sync + 'a) -> Self {
        self.rules.push(Box::new(rule));
        self
    }

    /// Adds a way to turn a value into one of another type with real ops, for the casts that do not cancel.
    pub fn with_bridge(
        mut self,
        bridge: impl Fn(&mut Builder<'_, '_>, Value, Type) -> Option<Value> + Send + Sync + 'a,
    ) -> Self {
        self.bridges.push(Box::new(bridge));
        self
    }

    /// The type that takes the place of `ty`. A function type that no rule knows has its parts converted.
    pub fn convert(&self, ctx: &Context, ty: Type) -> Type {
        with_stack(ctx.interner.summary(ty.into()).depth, || self.convert_nested(ctx, ty))
    }

    fn convert_nested(&self, ctx: &Context, ty: Type) -> Type {
        let of_parts = || {
            let function = ty.get::<FunctionType>(ctx)?;
            let all = |types: &[Type]| types.iter().map(|&part| self.convert_nested(ctx, part)).collect();
            Some(ctx.ty(FunctionType { inputs: all(&function.inputs), results: all(&function.results) }))
        };
        self.rules.iter().find_map(|rule| rule(ctx, ty)).or_else(of_parts).unwrap_or(ty)
    }

    /// Whether the op's operands, results, block arguments and signature all have their final types.
    pub fn is_legal(&self, op: OpRef<'_>) -> bool {
        let arguments =
            op.regions().iter().flat_map(RegionRef::blocks).flat_map(|block| block.arguments().types());
        let mut types = op
            .operands()
            .types()
            .chain(op.results().types())
            .chain(arguments)
            .chain(type_properties(op).map(|(_, ty)| ty));
        types.all(|ty| self.convert(op.ctx(), ty) == ty)
    }

    /// `value` in its new type.
    pub fn value(&self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        let ty = self.convert(b.ctx(), b.type_of(value));
        cast(b, value, ty)
    }

    /// All operands of `op` in their new types.
    pub fn operands(&self, b: &mut Builder<'_, '_>, op: impl Into<Op>) -> Vec<Value> {
        b.op(op).operands().to_vec().into_iter().map(|value| self.value(b, value)).collect()
    }

    /// Replaces `op` by values whose types may differ from those of its results.
    ///
    /// # Panics
    /// If there is not one value for each result.
    pub fn replace_op(&self, b: &mut Builder<'_, '_>, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        let types: Vec<_> = b.op(op).results().types().collect();
        assert_eq!(types.len(), values.len(), "each result of the operation needs a value");
        let values: Vec<_> = values.iter().zip(types).map(|(&value, ty)| cast(b, value, ty)).collect();
        b.replace_op(op, &values);
    }

    /// Gives the arguments of a block their new types. The branches to it must be converted too.
    pub fn convert_block(&self, b: &mut Builder<'_, '_>, block: Block) {
        let arguments = b.block(block).arguments().to_vec();
        let location = b.location;
        let mut b = Builder::at_end(b, block);
        b.location = location;
        b.go_to_start(block);
        arguments.into_iter().for_each(|argument| self.retype_value(&mut b, argument));
    }

    /// A pattern for ops that mean the same at any type, such as functions, calls, branches and loops. It converts
    /// the operands, the results, the arguments of all blocks, and each property that is a type.
    pub fn retype(&self, op: Op, b: &mut Builder<'_, '_>) -> Rewrite {
        require(!self.is_legal(b.op(op)))?;
        for (index, value) in self.operands(b, op).into_iter().enumerate() {
            b.set_operand(op, index, value);
        }
        for (name, ty) in type_properties(b.op(op)).collect::<Vec<_>>() {
            let converted = b.ctx().attr(TypeAttr(self.convert(b.ctx(), ty)));
            b.set_attr(op, name, Some(converted));
        }
        for block in
            b.op(op).regions().iter().flat_map(RegionRef::blocks).map(BlockRef::id).collect::<Vec<_>>()
        {
            self.convert_block(b, block);
        }
        b.go_after(op);
        b.op(op).results().to_vec().into_iter().for_each(|result| self.retype_value(b, result));
        Some(Changed)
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

fn type_properties(op: OpRef<'_>) -> impl Iterator<Item = (&'static str, Type)> {
    let properties =
        op.schema().layout().properties.iter().enumerate().filter(|(_, info)| !info.name.is_empty());
    properties
        .filter_map(move |(slot, info)| Some((&*info.name, op.property(slot)?.get::<TypeAttr>(op.ctx())?.0)))
}

/// The value that a cast of one value to one value converts.
pub(super) fn cast_source(ir: &Ir<'_>, value: Value) -> Option<Value> {
    let cast = ir.defined_by::<UnrealizedConversionCastRef<'_>>(value)?;
    (cast.inputs().len() == 1 && cast.outputs().len() == 1).then(|| cast.inputs().at(0))
}

fn cast(b: &mut Builder<'_, '_>, value: Value, ty: Type) -> Value {
    let known =
        [Some(value), cast_source(b, value)].into_iter().flatten().find(|&value| b.type_of(value) == ty);
    known.unwrap_or_else(|| b.emit(UnrealizedConversionCast { inputs: vec![value], outputs: vec![ty] }))
}

/// Casts that change nothing, or that undo the one before them, cancel.
#[op_interface]
impl<'ir> Fold<'ir> for UnrealizedConversionCastRef<'ir> {
    fn fold(self) -> Option<Folded> {
        let earlier = self.inputs().first().and_then(|input| self.defined_by::<Self>(input));
        let undone = earlier.filter(|earlier| earlier.outputs() == self.inputs()).map(Self::inputs);
        let mut candidates = [Some(self.inputs()), undone].into_iter().flatten();
        candidates.find(|values| values.types().eq(self.outputs().types())).map(Folded::from_iter)
    }
}
