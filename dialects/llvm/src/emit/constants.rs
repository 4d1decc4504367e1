//! Constants, and the ops that compute one for a global.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};
use opweave::prelude::*;
use opweave::semantics::{self, Datum};

use super::elements::Numbers;
use super::instructions::no_wrap;
use super::spelling::{identifier, put_float, put_int, quoted};
use super::{Emitted, Module, put};
use crate::llvm::*;

/// No aggregate with more members is written out one by one.
const MOST_MEMBERS: u64 = 1 << 28;
/// An expression repeats what it uses twice, so its text could grow exponentially.
const LONGEST_EXPRESSION: usize = 1 << 20;

/// A constant whose type is known from elsewhere.
#[derive(Clone)]
pub(super) enum Const<'ir> {
    /// An integer or a float, or one for each lane.
    Number(Datum),
    /// A word that stands for every member too: `zeroinitializer`, `undef` or `poison`.
    Filled(&'static str),
    /// An address, or an expression on addresses.
    Text(Rc<str>),
    /// Numbers from some position on.
    Numbers(Rc<Numbers<'ir>>, u64),
    Members(Rc<Vec<Const<'ir>>>),
}

const ZERO: &str = "zeroinitializer";

/// The number of members, elements or lanes.
fn len_of(ctx: &Context, ty: Type) -> Option<u64> {
    match (ty.get::<ArrayType>(ctx), lanes_of(ctx, ty)) {
        (Some(array), _) => Some(array.len),
        (_, Some((lanes, _))) => lanes.size().try_into().ok(),
        _ => Some(ty.get::<StructType>(ctx)?.members()?.types.len() as u64),
    }
}

fn part_type(ctx: &Context, ty: Type, index: usize) -> Option<Type> {
    lanes_of(ctx, ty).map(|(_, lane)| lane).or_else(|| member_type(ctx, ty, index as i64))
}

/// How many numbers a value holds. Only a struct of numbers holds any.
fn numbers_in(ctx: &Context, ty: Type) -> Option<u64> {
    match (ty.get::<ArrayType>(ctx), ty.get::<StructType>(ctx)) {
        (Some(array), _) => array.len.checked_mul(numbers_in(ctx, array.element.0)?),
        (_, Some(record)) => {
            record.types().iter().all(|ty| ty.is_number()).then(|| record.types().len() as u64)
        }
        _ => len_of(ctx, ty).or(ty.is_number().then_some(1)),
    }
}

/// A number of the type `from` at the type `to`. A float may stand for its bits.
fn convert(number: Datum, from: Type, to: Type) -> Option<Datum> {
    match (number, to.int_width()) {
        (Datum::Int(int), Some(width)) => Some(resized(&int, from, width).into()),
        (Datum::Float(float), Some(width)) => {
            (width == float.format().width()).then(|| float.to_bit_pattern().into())
        }
        (number @ Datum::Float(_), None) if from == to => Some(number),
        (Datum::Float(float), None) => Some(float.to_format(to.float_format()?).into()),
        _ => None,
    }
}

impl<'ir> Module<'ir> {
    pub(super) fn const_of_attr(&self, attr: Attr, ty: Type) -> Option<Const<'ir>> {
        let ctx = self.ctx;
        if attr.is::<IntegerAttr>(ctx) || attr.is::<FloatAttr>(ctx) {
            return convert(Datum::of(ctx, attr), attr.ty(ctx)?, ty.element(ctx)).map(Const::Number);
        }
        if let Some(ArrayAttr(items)) = attr.get(ctx) {
            require(len_of(ctx, ty) == Some(items.len() as u64))?;
            let members = items
                .iter()
                .enumerate()
                .map(|(index, &item)| self.const_of_attr(item, part_type(ctx, ty, index)?));
            return Some(Const::Members(Rc::new(members.collect::<Option<_>>()?)));
        }
        if let Some(name) = FlatSymbolRef::view(ctx, attr) {
            return Some(self.address("", name));
        }
        if let Some(equivalent) = attr.get::<DsoLocalEquivalentAttr>(ctx) {
            return Some(
                self.address("dso_local_equivalent ", FlatSymbolRef::view(ctx, equivalent.function.attr())?),
            );
        }
        let fillings = [
            (attr.is::<ZeroAttr>(ctx), ZERO),
            (attr.is::<UndefAttr>(ctx), "undef"),
            (attr.is::<PoisonAttr>(ctx), "poison"),
        ];
        if let Some(&(_, word)) = fillings.iter().find(|(is_it, _)| *is_it) {
            return Some(Const::Filled(word));
        }
        let numbers = Numbers::of(self.ir, attr)?;
        require(numbers.is_splat() || Some(numbers.len) == numbers_in(ctx, ty))?;
        self.numbers_at(Rc::new(numbers), 0, ty)
    }

    fn numbers_at(&self, numbers: Rc<Numbers<'ir>>, start: u64, ty: Type) -> Option<Const<'ir>> {
        match ty.is_number() || numbers.is_splat() && ty.is::<VectorType>(self.ctx) {
            true => convert(numbers.get(start)?, numbers.ty, ty.element(self.ctx)).map(Const::Number),
            false => Some(Const::Numbers(numbers, start)),
        }
    }

    fn address(&self, prefix: &str, name: Name) -> Const<'ir> {
        Const::Text(format!("{prefix}{}", identifier(self.ctx, '@', name)).into())
    }

    /// The result of an op that is a constant by itself. It is an error if LLVM IR has no text for that.
    pub(super) fn leaf(&self, op: OpRef<'ir>) -> Option<Emitted<Const<'ir>>> {
        require(op.operands().is_empty())?;
        let constant = match op.name().strip_prefix(b"llvm.")? {
            b"mlir.constant" => op
                .cast::<ConstantRef<'_>>()
                .and_then(|op| self.const_of_attr(op.value(), op.type_of(op.result()))),
            b"mlir.addressof" => Some(self.address("", op.cast::<AddressOfRef<'_>>()?.global())),
            b"dso_local_equivalent" => Some(
                self.address("dso_local_equivalent ", op.cast::<DsoLocalEquivalentRef<'_>>()?.function()),
            ),
            b"blockaddress" => self.block_address(op.cast()?),
            b"mlir.zero" => Some(Const::Filled(ZERO)),
            b"mlir.undef" => Some(Const::Filled("undef")),
            b"mlir.poison" => Some(Const::Filled("poison")),
            b"mlir.none" => Some(Const::Text("none".into())),
            _ => return None,
        };
        Some(constant.ok_or_else(|| unwritable(op)))
    }

    fn block_address(&self, op: BlockAddressRef<'ir>) -> Option<Const<'ir>> {
        let function = self.symbol::<FuncRef<'_>>(op.function().root)?;
        let block = op.tag_in(function)?.block()?;
        let position = function.body().blocks().position(|other| other == block)?;
        Some(Const::Text(
            format!("blockaddress({}, %b{position})", identifier(self.ctx, '@', function.sym_name())).into(),
        ))
    }

    /// The text of a value that ops without effects compute from constants.
    pub(super) fn computed(&self, value: Value, user: OpRef<'ir>) -> Emitted<String> {
        let (mut known, mut entered) = (HashMap::default(), HashSet::default());
        let mut pending = vec![(value, false)];
        while let Some((value, has_operands)) = pending.pop() {
            let op = self.ir.value(value).defining_op().ok_or_else(|| user.error("needs a constant here"))?;
            if has_operands {
                let constant = self.leaf(op).or_else(|| self.compute(op, &mut known).map(Ok));
                known.insert(
                    value,
                    constant
                        .unwrap_or_else(|| Err(op.error("gives no constant that LLVM IR can express")))?,
                );
            } else if entered.insert(value) {
                pending.push((value, true));
                pending.extend(op.operands().iter().map(|operand| (operand, false)));
            }
        }
        let text = known.get(&value).and_then(|constant| self.const_text(constant, self.ir.type_of(value)));
        text.ok_or_else(|| unwritable(user))
    }

    fn compute(&self, op: OpRef<'ir>, known: &mut HashMap<Value, Const<'ir>>) -> Option<Const<'ir>> {
        // What is used once is moved, so that a chain of insertions changes one list.
        let take = |value| {
            if self.ir.value(value).has_one_use() { known.remove(&value) } else { known.get(&value).cloned() }
        };
        let mut operands: Vec<_> = op.operands().iter().map(take).collect::<Option<_>>()?;
        let (ty, lane) = (op.operands().types().next()?, |index: &Const<'_>| {
            self.datum(index, Type::I64)?.as_int()?.to_i64()
        });
        let position = match op.name().strip_prefix(b"llvm.")? {
            b"extractvalue" | b"insertvalue" => Vec::<i64>::view(self.ctx, op.attr("position")?)?.to_vec(),
            b"extractelement" | b"insertelement" => vec![lane(&operands.pop()?)?],
            _ => return self.fold(op, &operands).or_else(|| self.expression(op, &operands)),
        };
        let (new, mut whole) = (operands.split_off(1).pop(), operands.pop()?);
        let member = self.member(&mut whole, ty, &position)?;
        match new {
            Some(new) => *member = new,
            None => return Some(member.clone()),
        }
        Some(whole)
    }

    fn datum(&self, constant: &Const<'_>, ty: Type) -> Option<Datum> {
        match constant {
            Const::Number(number) => Some(number.clone()),
            Const::Filled(ZERO) => Some(ApInt::new(ty.element(self.ctx).int_width()?, 0).into()),
            _ => None,
        }
    }

    fn fold(&self, op: OpRef<'_>, operands: &[Const<'_>]) -> Option<Const<'ir>> {
        let data = operands.iter().zip(op.operands().types()).map(|(operand, ty)| self.datum(operand, ty));
        let result = semantics::fold(op, &data.collect::<Option<Vec<_>>>()?).pop()?;
        matches!(result, Datum::Int(_) | Datum::Float(_)).then_some(Const::Number(result))
    }

    /// One of the few operations that LLVM leaves to the linker.
    fn expression(&self, op: OpRef<'_>, operands: &[Const<'ir>]) -> Option<Const<'ir>> {
        let typed = |(operand, ty)| Some(format!("{} {}", self.types.of(ty), self.const_text(operand, ty)?));
        let mut operands =
            operands.iter().zip(op.operands().types()).map(typed).collect::<Option<Vec<_>>>()?.into_iter();
        let (name, first) = (str::from_utf8(op.name()).ok()?.strip_prefix("llvm.")?, operands.next()?);
        let text = match name {
            "add" | "sub" | "xor" => format!("{name} ({first}, {})", operands.next()?),
            "addrspacecast" | "bitcast" | "inttoptr" | "ptrtoint" | "trunc" => {
                format!("{name} ({first} to {})", self.types.of(ends_of(op).1))
            }
            _ => {
                let gep = op.cast::<GepRef<'_>>()?;
                let mut text = format!("{name}{} ({}, {first}", no_wrap(gep), self.types.of(gep.element()));
                for index in gep.indices() {
                    match index {
                        Mixed::Static(index) => put!(&mut text, ", i32 {index}"),
                        Mixed::Dynamic(_) => put!(&mut text, ", {}", operands.next()?),
                    }
                }
                text + ")"
            }
        };
        (text.len() <= LONGEST_EXPRESSION).then(|| Const::Text(text.into()))
    }

    fn member<'k>(
        &self,
        whole: &'k mut Const<'ir>,
        ty: Type,
        position: &[i64],
    ) -> Option<&'k mut Const<'ir>> {
        let Some((&first, rest)) = position.split_first() else { return Some(whole) };
        if !matches!(whole, Const::Members(_)) {
            let members = self.parts(whole, ty)?.collect::<Option<_>>()?;
            *whole = Const::Members(Rc::new(members));
        }
        let (Const::Members(members), index) = (whole, usize::try_from(first).ok()?) else { return None };
        self.member(Rc::make_mut(members).get_mut(index)?, part_type(self.ctx, ty, index)?, rest)
    }

    fn parts(&self, whole: &Const<'ir>, ty: Type) -> Option<impl Iterator<Item = Option<Const<'ir>>>> {
        let len = len_of(self.ctx, ty).filter(|&len| len <= MOST_MEMBERS)?;
        let step = part_type(self.ctx, ty, 0).and_then(|first| numbers_in(self.ctx, first));
        Some((0..len as usize).map(move |index| match whole {
            Const::Number(_) | Const::Filled(_) => Some(whole.clone()),
            Const::Text(_) => None,
            Const::Members(members) => members.get(index).cloned(),
            Const::Numbers(numbers, start) => self.numbers_at(
                numbers.clone(),
                start.wrapping_add(step?.wrapping_mul(index as u64)),
                part_type(self.ctx, ty, index)?,
            ),
        }))
    }

    pub(super) fn const_text(&self, constant: &Const<'ir>, ty: Type) -> Option<String> {
        let mut text = String::new();
        self.put_const(&mut text, constant, ty).map(|()| text)
    }

    fn put_const(&self, out: &mut String, constant: &Const<'ir>, ty: Type) -> Option<()> {
        let ctx = self.ctx;
        let is_string = ty.get::<ArrayType>(ctx).is_some_and(|array| array.element.0 == Type::I8);
        match constant {
            Const::Number(_) if ty.is::<VectorType>(ctx) => {
                put!(out, "splat ({} ", self.types.of(ty.element(ctx)));
                self.put_const(out, constant, ty.element(ctx))?;
                out.push(')');
            }
            Const::Number(Datum::Int(int)) => put_int(out, int),
            Const::Number(number) => put_float(out, number.as_float()?),
            Const::Filled(ZERO) if ty.is::<PointerType>(ctx) => out.push_str("null"),
            Const::Filled(word) => out.push_str(word),
            Const::Text(text) => out.push_str(text),
            Const::Numbers(numbers, start) if numbers.are_zero(*start, numbers_in(ctx, ty)?) => {
                out.push_str(ZERO)
            }
            Const::Numbers(numbers, start) if is_string && numbers.ty == Type::I8 && !numbers.is_splat() => {
                put!(out, "c{}", quoted(numbers.slice(*start, len_of(ctx, ty)?)?));
            }
            _ => self.put_members(out, constant, ty)?,
        }
        Some(())
    }

    fn put_members(&self, out: &mut String, constant: &Const<'ir>, ty: Type) -> Option<()> {
        let (open, close) = match ty.get::<StructType>(self.ctx).and_then(StructType::members) {
            Some(Members { is_packed: true, .. }) => ("<{ ", " }>"),
            Some(_) => ("{ ", " }"),
            None if ty.is::<ArrayType>(self.ctx) => ("[", "]"),
            None => ("<", ">"),
        };
        out.push_str(open);
        for (index, part) in self.parts(constant, ty)?.enumerate() {
            let ty = part_type(self.ctx, ty, index)?;
            put!(out, "{}{} ", if index == 0 { "" } else { ", " }, self.types.of(ty));
            self.put_const(out, &part?, ty)?;
        }
        out.push_str(close);
        Some(())
    }
}

pub(super) fn unwritable(op: OpRef<'_>) -> Diagnostic {
    op.error("has a constant that does not fit its type, lacks its data, or is too large to write")
}
