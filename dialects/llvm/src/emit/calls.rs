//! Calls of functions, of assembly and of intrinsics.

use opweave::effects::CallLikeRef;
use opweave::ir::Segments;
use opweave::prelude::*;
use opweave::schema::Enumeration;

use super::attributes::{convention, dictionary_at};
use super::function::Body;
use super::instructions::fastmath;
use super::put;
use super::spelling::{address_space, commas, identifier, put_float, put_int, quoted, when};
use crate::llvm::intr::*;
use crate::llvm::*;

fn tail(kind: TailCall) -> &'static str {
    match kind {
        TailCall::None => "",
        TailCall::Tail => "tail ",
        TailCall::Musttail => "musttail ",
        TailCall::Notail => "notail ",
    }
}

impl<'ir> Body<'_, 'ir> {
    fn argument(&self, value: Value, attributes: &str) -> String {
        format!("{}{attributes} {}", self.type_of(value), self.value(value))
    }

    fn arguments(&self, op: OpRef<'ir>, values: Values<'_>) -> Vec<String> {
        let attributes = |index| self.module.parameter_attrs(dictionary_at(op, "arg_attrs", index));
        values.iter().enumerate().map(|(index, value)| self.argument(value, &attributes(index))).collect()
    }

    /// The attributes and the type of the result, each after a space.
    fn result(&self, op: OpRef<'ir>) -> String {
        let attributes = self.module.parameter_attrs(dictionary_at(op, "res_attrs", 0));
        format!("{attributes} {}", self.module.types.of_result(op.results().types().next()))
    }

    fn bundles(&self, out: &mut String, op: OpRef<'ir>, lists: Segments<'_>) {
        let tags = op.attr("op_bundle_tags").and_then(|tags| ArrayOf::<String>::view(op.ctx(), tags));
        let bundle = |(tag, values): (&opweave::attrs::BStr, Values<'_>)| {
            format!("{}({})", quoted(tag), commas(values.iter().map(|value| self.typed(value))))
        };
        let bundles: Vec<_> =
            tags.into_iter().flat_map(|tags| tags.iter()).zip(lists.iter()).map(bundle).collect();
        if !bundles.is_empty() {
            put!(out, " [ {} ]", commas(&bundles));
        }
    }

    pub(super) fn call(&self, out: &mut String, op: OpRef<'ir>) -> Option<()> {
        if let Some(call) = op.cast::<CallRef<'_>>() {
            put!(out, "{}call{}{}", tail(call.tail()), fastmath(op), convention(call.convention()));
            self.callee_and_arguments(out, op, call.callee(), call.variadic_type())?;
            self.bundles(out, op, call.bundles());
        } else if let Some(invoke) = op.cast::<InvokeRef<'_>>() {
            put!(out, "invoke{}", convention(invoke.convention()));
            self.callee_and_arguments(out, op, invoke.callee(), invoke.variadic_type())?;
            self.bundles(out, op, invoke.bundles());
            put!(out, " to {} unwind {}", self.target(op, 0), self.target(op, 1));
        } else if let Some(call) = op.cast::<CallIntrinsicRef<'_>>() {
            let name = identifier(op.ctx(), '@', Name::new(op.ctx(), call.intrinsic()));
            put!(
                out,
                "call{}{} {name}({})",
                fastmath(op),
                self.result(op),
                commas(&self.arguments(op, call.arguments()))
            );
            self.bundles(out, op, call.bundles());
        } else {
            self.assembly(out, op.cast()?);
        }
        Some(())
    }

    fn callee_and_arguments(
        &self,
        out: &mut String,
        op: OpRef<'ir>,
        name: Option<Name>,
        variadic: Option<Type>,
    ) -> Option<()> {
        let (module, pointer) = (self.module, op.operands().first().filter(|_| name.is_none()));
        let space = pointer.map_or(0, |pointer| op.type_as::<PointerType>(pointer).address_space);
        let ty = module.types.of_result(variadic.or_else(|| op.results().types().next()));
        put!(
            out,
            "{}{} {ty} ",
            module.parameter_attrs(dictionary_at(op, "res_attrs", 0)),
            address_space(space)
        );
        match name {
            Some(name) => module
                .symbol::<GlobalValueRef<'_>>(name)
                .map(|_| put!(out, "{}", identifier(op.ctx(), '@', name)))?,
            None => put!(out, "{}", self.value(pointer?)),
        }
        let mut arguments = self.arguments(op, op.cast::<CallLikeRef<'_>>()?.call_arguments());
        // Such a call passes on what its function was given.
        let is_musttail = op.cast::<CallRef<'_>>().is_some_and(|call| call.tail() == TailCall::Musttail);
        arguments
            .extend((is_musttail && function_around(op)?.signature_type().is_variadic).then(|| "...".into()));
        put!(out, "({})", commas(&arguments));
        module.shared_attrs(out, op);
        Some(())
    }

    fn assembly(&self, out: &mut String, op: InlineAsmRef<'ir>) {
        let ctx = op.ctx();
        let argument = |(index, value)| {
            let element = || {
                Type::view(
                    ctx,
                    op.operand_attrs()?.get(index)?.get::<DictionaryAttr>(ctx)?.get(ctx, "elementtype")?,
                )
            };
            self.argument(
                value,
                &element().map_or(String::new(), |ty| format!(" elementtype({})", self.module.types.of(ty))),
            )
        };
        let arguments: Vec<_> = op.arguments().iter().enumerate().map(argument).collect();
        put!(
            out,
            "{}call{} asm{}",
            tail(op.tail()),
            self.result(*op),
            when(op.has_side_effects(), " sideeffect")
        );
        put!(
            out,
            "{}{}",
            when(op.is_align_stack(), " alignstack"),
            when(op.asm_dialect() == Some(AsmDialect::Intel), " inteldialect")
        );
        put!(out, " {}, {}({})", quoted(op.text()), quoted(op.constraints()), commas(&arguments));
    }

    /// The operands and the numbers of an op, in the order of its fields.
    fn declared_arguments(&self, op: OpRef<'ir>) -> Vec<String> {
        let (ctx, mut operands, mut arguments) =
            (op.ctx(), self.arguments(op, op.operands()).into_iter(), Vec::new());
        for (field, schema) in op.schema().fields() {
            if matches!(schema.kind, opweave::schema::FieldKind::Operand(_)) {
                arguments.extend(operands.by_ref().take(op.field_values(field).len()));
            }
            let Some(attr) = op.field_attr(field) else { continue };
            let mut text = attr
                .ty(ctx)
                .filter(|ty| ty.is_number())
                .map_or(String::new(), |ty| format!("{} ", self.module.types.of(ty)));
            match (schema.name, attr.get::<IntegerAttr>(ctx), attr.get::<FloatAttr>(ctx)) {
                ("rounding", ..) => text = metadata("round", RoundingMode::view(ctx, attr)),
                ("exceptions", ..) => text = metadata("fpexcept", ExceptionBehavior::view(ctx, attr)),
                (_, Some(int), _) => put_int(&mut text, &int.value),
                (_, _, Some(float)) => put_float(&mut text, float.0),
                _ => continue,
            }
            arguments.push(text);
        }
        arguments
    }

    /// A masked access says its alignment on its address, and always has the lanes that are off.
    fn masked_arguments(&self, op: OpRef<'ir>, alignment: i64) -> Vec<String> {
        let (result, aligned) = (op.results().first(), format!(" align {}", alignment.max(1)));
        let address = usize::from(result.is_none());
        let operands = op.operands().iter().enumerate();
        let mut arguments: Vec<_> =
            operands.map(|(index, value)| self.argument(value, when(index == address, &aligned))).collect();
        arguments.extend(
            result.filter(|_| arguments.len() == 2).map(|result| format!("{} poison", self.type_of(result))),
        );
        arguments
    }

    pub(super) fn intrinsic(&self, out: &mut String, op: OpRef<'ir>, name: &str) -> Option<()> {
        let (name, arguments) = match name {
            "assume" => (name, vec![self.argument(op.operands().at(0), "")]),
            "masked.load" | "masked.store" | "masked.gather" | "masked.scatter" => {
                (name, self.masked_arguments(op, op.attr("alignment")?.to_i64(op.ctx())?))
            }
            "vastart" => ("va_start", self.declared_arguments(op)),
            "vaend" => ("va_end", self.declared_arguments(op)),
            "vacopy" => ("va_copy", self.declared_arguments(op)),
            _ => (name, self.declared_arguments(op)),
        };
        put!(out, "call{}{} @llvm.{name}({})", fastmath(op), self.result(op), commas(&arguments));
        out.push_str(when(name.starts_with("experimental.constrained."), " strictfp"));
        op.cast::<AssumeRef<'_>>().inspect(|assume| self.bundles(out, op, assume.bundles()));
        Some(())
    }
}

fn metadata(prefix: &str, case: Option<impl Enumeration>) -> String {
    format!("metadata !\"{prefix}.{}\"", case.map_or("", Enumeration::name))
}
