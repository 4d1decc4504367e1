//! What ops are equal to although not all their operands are constants, and canonical forms.

use opweave::prelude::*;

use crate::llvm::*;

/// How many insertions an extraction looks past, so that long chains of them take linear time.
const LONGEST_CHAIN: usize = 64;
/// A constant index of an address has at most this many bits, as in MLIR.
const INDEX_BITS: u32 = 29;

macro_rules! folders {
    ($($($view:ident)* => |$op:ident| $body:expr;)*) => {$($(
        #[op_interface]
        impl<'ir> Fold<'ir> for $view<'ir> {
            fn fold(self) -> Option<Folded> {
                let $op = self;
                $body
            }
        }
    )*)*};
}

folders! {
    AddRef ShlRef AShrRef LShrRef => |op| left_if(*op, ApInt::is_zero);
    SDivRef UDivRef => |op| left_if(*op, ApInt::is_one);
    SubRef XOrRef => |op| left_if(*op, ApInt::is_zero).or_else(|| (op.lhs() == op.rhs()).then(|| filled(*op, 0))?);
    MulRef => |op| left_if(*op, ApInt::is_one).or_else(|| right_if(*op, ApInt::is_zero));
    AndRef => |op| left_if(*op, ApInt::is_all_ones).or_else(|| right_if(*op, ApInt::is_zero)).or_else(|| same(*op));
    OrRef => |op| left_if(*op, ApInt::is_zero).or_else(|| right_if(*op, ApInt::is_all_ones)).or_else(|| same(*op));
    ICmpRef => |op| filled(*op, known_outcome(op)?.into());
    SelectRef => |op| match op.splat_of::<ApInt>(op.condition()) {
        Some(bit) => Some(if bit.is_zero() { op.if_false() } else { op.if_true() }.into()),
        None => (op.if_true() == op.if_false()).then(|| op.if_true().into()),
    };
    BitcastRef AddrSpaceCastRef => |op| uncast(*op);
    GepRef => |op| {
        let stays = op.type_of(op.base()) == op.type_of(op.result()) && op.indices().all(|index| constant_index(*op, index) == Some(0));
        stays.then(|| op.base().into())
    };
    ShuffleVectorRef => |op| {
        let len = lanes_of(op.ctx(), op.type_of(op.first()))?.0.fixed()?;
        let takes_all_from = |start| op.mask().iter().copied().eq(start..start + len);
        takes_all_from(0).then_some(op.first()).or(takes_all_from(len).then_some(op.second())).map(Folded::from)
    };
    ExtractValueRef => |op| {
        let (container, position) = source_of(op);
        if position.is_empty() { Some(container.into()) } else { constant_member(op, container, position) }
    };
}

canonical_forms!(take_constant_indices, extract_from_source);

fn left_if(op: OpRef<'_>, is_neutral: fn(&ApInt) -> bool) -> Option<Folded> {
    is_neutral(&op.splat_of(op.operands().at(1))?).then(|| op.operands().at(0).into())
}

fn right_if(op: OpRef<'_>, absorbs: fn(&ApInt) -> bool) -> Option<Folded> {
    absorbs(&op.splat_of(op.operands().at(1))?).then(|| op.operands().at(1).into())
}

fn same(op: OpRef<'_>) -> Option<Folded> {
    (op.operands().at(0) == op.operands().at(1)).then(|| op.operands().at(0).into())
}

/// The integer `value`, in each lane of the result.
fn filled(op: OpRef<'_>, value: i64) -> Option<Folded> {
    let (ctx, ty) = (op.ctx(), op.type_of(op.results().at(0)));
    let lane = ApInt::new(ty.element(ctx).int_width()?, value);
    opweave::semantics::Datum::Int(lane).to_attr(ctx, ty).map(Folded::from)
}

fn known_outcome(op: ICmpRef<'_>) -> Option<bool> {
    let [low, high] = [0, 1].map(|value| ApInt::new(2, value));
    if op.lhs() == op.rhs() {
        return Some(op.predicate().holds(&low, &low));
    }
    // In other address spaces, a variable may lie at zero.
    let is_variable = |value| {
        op.defined_by::<AllocaRef<'_>>(value).is_some() && DefaultPointer.accepts(op.ctx(), op.type_of(value))
    };
    let is_null = |value| op.defined_by::<ZeroRef<'_>>(value).is_some();
    let differ = is_variable(op.lhs()) && is_null(op.rhs()) || is_null(op.lhs()) && is_variable(op.rhs());
    (differ && matches!(op.predicate(), IntPredicate::Eq | IntPredicate::Ne))
        .then(|| op.predicate().holds(&low, &high))
}

/// The operand, or that of an earlier cast of the same kind, if it has the type of the result.
fn uncast(op: OpRef<'_>) -> Option<Folded> {
    let input = op.operands().at(0);
    let earlier = op.ir().value(input).defining_op().filter(|earlier| earlier.name() == op.name());
    let mut sources = [input].into_iter().chain(earlier.map(|earlier| earlier.operands().at(0)));
    sources.find(|&source| op.type_of(source) == ends_of(op).1).map(Folded::from)
}

pub(super) fn constant_index(op: OpRef<'_>, index: Mixed) -> Option<i64> {
    match index {
        Mixed::Static(index) => Some(index),
        Mixed::Dynamic(value) => op.int_of(value),
    }
}

fn take_constant_indices(op: Id<Gep>, b: &mut Builder<'_, '_>) -> Rewrite {
    let gep = b.get(op);
    let small =
        |index| constant_index(*gep, index).filter(|number| matches!(number >> (INDEX_BITS - 1), 0 | -1));
    require(gep.dynamic_indices().iter().any(|value| small(Mixed::Dynamic(value)).is_some()))?;
    let (constants, values) =
        split_indices(gep.indices().map(|index| small(index).map_or(index, Mixed::Static)));
    b.set(op, Gep::CONSTANT_INDICES, constants);
    b.set(op, Gep::DYNAMIC_INDICES, values);
    Some(Changed)
}

/// The earliest aggregate that holds the same member, and where it does.
fn source_of(op: ExtractValueRef<'_>) -> (Value, &[i64]) {
    let (mut container, mut position) = (op.container(), op.position());
    for _ in 0..LONGEST_CHAIN {
        let Some(insert) = op.defined_by::<InsertValueRef<'_>>(container) else { break };
        match position.strip_prefix(insert.position()) {
            Some(rest) => (container, position) = (insert.value(), rest),
            None if insert.position().starts_with(position) => break,
            None => container = insert.container(),
        }
    }
    (container, position)
}

fn constant_member(op: ExtractValueRef<'_>, container: Value, position: &[i64]) -> Option<Folded> {
    let ctx = op.ctx();
    if op.is_poison(container) {
        return Some(Folded::Poison);
    }
    let (value, &[index]) = (op.defined_by::<ConstantRef<'_>>(container)?.value(), position) else {
        return None;
    };
    let member = match value.get::<ArrayAttr>(ctx) {
        Some(members) => *members.0.get(index as usize)?,
        None => value.get::<DenseElements>(ctx)?.element(ctx, index as u64)?,
    };
    let ty = op.type_of(op.result());
    (ty.is_number() && member.ty(ctx) == Some(ty)).then_some(member.into())
}

fn extract_from_source(op: Id<ExtractValue>, b: &mut Builder<'_, '_>) -> Rewrite {
    let extract = b.get(op);
    let (ty, (container, position)) = (b.type_of(extract.result()), source_of(extract));
    let source = b.value(container).defining_op();
    if source.is_some_and(OpRef::is::<Undef>) {
        b.replace_with(op, Undef::new(ty));
    } else if source.is_some_and(OpRef::is::<Zero>) && !ty.is::<TargetType>(b.ctx()) {
        b.replace_with(op, Zero::new(ty));
    } else {
        let (container, position) = match source.and_then(OpRef::cast::<ExtractValueRef<'_>>) {
            Some(outer) => (outer.container(), [outer.position(), position].concat()),
            None => (container, position.to_vec()),
        };
        require(container != extract.container() && !position.is_empty())?;
        b.set(op, ExtractValue::CONTAINER, container);
        b.set(op, ExtractValue::POSITION, position);
    }
    Some(Changed)
}
