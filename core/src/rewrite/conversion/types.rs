//! Says which types take the place of each type, and gives patterns their operands in those.

use smallvec::smallvec;

use super::casts::cast;
use crate::limits::with_stack;
use crate::prelude::*;
use crate::schema::TypeList;

type Rule<'a> = dyn Fn(&TypeConverter<'_>, &Context, Type) -> Option<TypeList> + Send + Sync + 'a;
type Bridge<'a> = dyn Fn(&mut Builder<'_, '_>, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync + 'a;

/// Says which types take the place of each type: usually one, but also several or none.
///
/// Where values of the new types meet a use of the old one, or the reverse, it puts a
/// `builtin.unrealized_conversion_cast`, so patterns may run in any order. [`Conversion`](super::Conversion) removes
/// those that cancel.
///
/// ```
/// use opweave::prelude::*;
/// use opweave::rewrite::TypeConverter;
/// use opweave::types::TupleType;
///
/// let ctx = Context::new(&[]);
/// let types = TypeConverter::new()
///     .with(|_, ty| (ty == Type::INDEX).then_some(Type::I64))
///     .with_expansion(|ctx, ty| Some(ty.get::<TupleType>(ctx)?.0.clone()));
/// let function = Type::parse(&ctx, "(tuple<i1, tuple<index>>, tuple<>) -> index")?;
/// assert_eq!(ctx.show(types.convert(&ctx, function)).to_string(), "(i1, i64) -> i64");
/// # Ok::<(), Diagnostic>(())
/// ```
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
        self.rules.push(Box::new(move |_, ctx, ty| rule(ctx, ty).map(|new| smallvec![new])));
        self
    }

    /// Adds a rule by which a type may become several, or none. A value of that type becomes one *part* for each.
    /// Parts that nest less deeply than the whole are converted in turn.
    pub fn with_expansion(
        mut self,
        rule: impl Fn(&Context, Type) -> Option<Vec<Type>> + Send + Sync + 'a,
    ) -> Self {
        self.rules.push(Box::new(move |this, ctx, whole| {
            let is_inner = |part| depth(ctx, part) < depth(ctx, whole);
            let converted =
                |part| if is_inner(part) { this.expand_nested(ctx, part) } else { smallvec![part] };
            Some(rule(ctx, whole)?.into_iter().flat_map(converted).collect())
        }));
        self
    }

    /// Adds a way to turn a value into one of another type with real ops, for the casts that do not cancel.
    pub fn with_bridge(
        self,
        bridge: impl Fn(&mut Builder<'_, '_>, Value, Type) -> Option<Value> + Send + Sync + 'a,
    ) -> Self {
        self.with_parts_bridge(move |b, values, types| match (values, types) {
            (&[value], &[ty]) => bridge(b, value, ty).map(|new| vec![new]),
            _ => None,
        })
    }

    /// Adds a bridge that may also take a value apart, or put its parts together. It gives a value for each type.
    pub fn with_parts_bridge(
        mut self,
        bridge: impl Fn(&mut Builder<'_, '_>, &[Value], &[Type]) -> Option<Vec<Value>> + Send + Sync + 'a,
    ) -> Self {
        self.bridges.push(Box::new(bridge));
        self
    }

    /// The types that take the place of `ty`. A function type that no rule knows has its parts converted.
    pub fn expand(&self, ctx: &Context, ty: Type) -> TypeList {
        with_stack(depth(ctx, ty), || self.expand_nested(ctx, ty))
    }

    fn expand_nested(&self, ctx: &Context, ty: Type) -> TypeList {
        self.rules.iter().find_map(|rule| rule(self, ctx, ty)).unwrap_or_else(|| {
            let all = |types: &[Type]| types.iter().flat_map(|&part| self.expand_nested(ctx, part)).collect();
            let function = ty.get::<FunctionType>(ctx);
            smallvec![function.map_or(ty, |old| {
                ctx.ty(FunctionType { inputs: all(&old.inputs), results: all(&old.results) })
            })]
        })
    }

    /// The one type that takes the place of `ty`.
    ///
    /// # Panics
    /// If it [expands](Self::expand) to several, or to none.
    pub fn convert(&self, ctx: &Context, ty: Type) -> Type {
        match self.expand(ctx, ty)[..] {
            [new] => new,
            ref parts => panic!("`{}` becomes {} types: use `expand` or `parts`", ctx.show(ty), parts.len()),
        }
    }

    /// Whether `ty` stays as it is.
    pub fn keeps(&self, ctx: &Context, ty: Type) -> bool {
        self.expand(ctx, ty)[..] == [ty]
    }

    /// `value` in its new type.
    ///
    /// # Panics
    /// If it has several [`parts`](Self::parts), or none.
    pub fn value(&self, b: &mut Builder<'_, '_>, value: Value) -> Value {
        let ty = self.convert(b.ctx(), b.type_of(value));
        cast(b, &[value], &[ty])[0]
    }

    /// The values that take the place of `value`.
    pub fn parts(&self, b: &mut Builder<'_, '_>, value: Value) -> Vec<Value> {
        let types = self.expand(b.ctx(), b.type_of(value));
        cast(b, &[value], &types).into_vec()
    }

    /// All operands of `op` in their new types, with the parts of each in its place.
    pub fn operands(&self, b: &mut Builder<'_, '_>, op: impl Into<Op>) -> Vec<Value> {
        b.op(op).operands().to_vec().into_iter().flat_map(|value| self.parts(b, value)).collect()
    }

    /// Replaces `op` by values whose types may differ from those of its results: the parts of each result in turn.
    ///
    /// # Panics
    /// If there is not one value for each part.
    pub fn replace_op(&self, b: &mut Builder<'_, '_>, op: impl Into<Op>, mut values: &[Value]) {
        const MISMATCH: &str = "each part of each result of the operation needs a value";
        let op = op.into();
        for result in b.op(op).results().to_vec() {
            let ty = b.type_of(result);
            let parts = values.split_off(..self.expand(b.ctx(), ty).len()).expect(MISMATCH);
            if !b.value(result).is_unused() {
                let whole = cast(b, parts, &[ty])[0];
                b.replace_all_uses(result, whole);
            }
        }
        assert!(values.is_empty(), "{MISMATCH}");
        b.erase(op);
    }
}

fn depth(ctx: &Context, ty: Type) -> u32 {
    ctx.interner.summary(ty.into()).depth
}
