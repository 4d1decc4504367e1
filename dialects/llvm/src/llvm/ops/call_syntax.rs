//! The text of calls: `@f(%a) vararg(...) ["tag"(%b : i32)] {...} : (i32 {llvm.noundef}) -> f32`.

use opweave::prelude::*;
use opweave::schema::Enumeration;
use opweave::text::SignatureAttributes;

use super::branch::{parse_target, parse_typed_values, print_target};
use crate::llvm::*;

/// Reads the name of a case, if one comes next.
pub(super) fn eat_case<E: Enumeration>(p: &mut Parser<'_>) -> Option<E> {
    let case = E::from_name(p.peek_keyword()?)?;
    p.eat(case.name()).then_some(case)
}

/// Prints the name of a case and a space, unless it is the `default`.
pub(super) fn print_case<E: Enumeration>(p: &mut Printer<'_>, case: E, default: E) {
    if case != default {
        p.text(case.name()).text(" ");
    }
}

/// `["tag"(%a, %b : i32, f32), "other"()]`
#[derive(Directive)]
pub(crate) struct Bundles {
    values: OperandField<Vec<Vec<Value>>>,
    tags: AttrField<Option<ArrayOf<String>>>,
}

impl DirectiveSyntax for Bundles {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut tags = Vec::new();
        p.each_in("[", "]", |p| {
            tags.push(p.name()?.attr());
            parse_typed_values(p, self.values.into()).map(|()| p.end_segment(self.values))
        })?;
        if !tags.is_empty() {
            p.set_attr(self.tags, Attr::array(p.ctx(), tags));
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let tags = op.get(self.tags).into_iter().flat_map(|tags| tags.iter());
        p.text("[").list(tags.zip(op.get(self.values).iter()), |p, (tag, values)| {
            p.string(tag).text("(");
            if !values.is_empty() {
                p.values(values).text(" : ").types(values.types());
            }
            p.text(")")
        });
        p.text("]");
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        p.peek("[")
    }
}

/// The fields that all calls have.
struct CallFields {
    inputs: Field,
    result: Field,
    bundles: Bundles,
    attributes: SignatureAttributes,
}

macro_rules! fields_of {
    ($op:ident, $inputs:ident) => {
        CallFields {
            inputs: $op::$inputs.into(),
            result: $op::RESULT.into(),
            bundles: Bundles { values: $op::BUNDLES.into(), tags: $op::BUNDLE_TAGS.into() },
            attributes: SignatureAttributes {
                arg_attrs: $op::ARG_ATTRS.into(),
                res_attrs: $op::RES_ATTRS.into(),
            },
        }
    };
}

impl CallFields {
    /// Reads `@f(%a)` or `%f(%a)`, and says whether a pointer gives the function.
    fn parse_callee(&self, p: &mut OpParser<'_, '_>, callee: Field) -> ParseResult<bool> {
        let is_indirect = p.peek("%");
        if is_indirect {
            p.operand(self.inputs)?
        } else {
            p.field(callee)?
        }
        self.parse_arguments(p).map(|()| is_indirect)
    }

    fn parse_arguments(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        p.each_in("(", ")", |p| p.operand(self.inputs))
    }

    fn print_callee(&self, p: &mut Printer<'_>, op: OpRef<'_>, callee: Option<Name>) {
        let inputs = op.field_values(self.inputs);
        match callee {
            Some(name) => p.symbol(name).text("(").values(inputs),
            None => p.value(inputs.at(0)).text("(").values(inputs.slice(1..)),
        };
        p.text(")");
    }

    /// Reads the bundles, the attributes and the types.
    fn parse_end(&self, p: &mut OpParser<'_, '_>, is_indirect: bool) -> ParseResult {
        if p.peek("[") {
            self.bundles.parse(p)?;
        }
        p.attr_dict()?;
        p.expect(":")?;
        if is_indirect {
            p.field_type(self.inputs)?;
            p.expect(",")?;
        }
        let (start, inputs) = (p.mark(), self.attributes.parse_parameters(p, false)?);
        if !inputs.arguments.is_empty() {
            return Err(p.error_at(start, "the types of a call have no names"));
        }
        p.push_types(self.inputs, inputs.types);
        let results = self.attributes.parse_results(p)?;
        if results.len() > 1 || results.iter().any(|ty| ty.is::<VoidType>(p.ctx())) {
            return Err(p.error_at(start, "a call gives one value, or else `()`"));
        }
        p.push_types(self.result, results);
        Ok(())
    }

    fn print_end(&self, p: &mut Printer<'_>, op: OpRef<'_>, is_indirect: bool, shown: &[Field]) {
        if !op.get(self.bundles.values).is_empty() {
            self.bundles.print(p.text(" "), op);
        }
        let SignatureAttributes { arg_attrs, res_attrs } = self.attributes;
        let shared =
            [self.bundles.values.into(), self.bundles.tags.into(), arg_attrs.into(), res_attrs.into()];
        p.attr_dict(op, &[shown, &shared].concat()).text(" : ");
        let mut types = op.field_values(self.inputs).types();
        if let Some(pointer) = is_indirect.then(|| types.next()).flatten() {
            p.ty(pointer).text(", ");
        }
        self.attributes.print_parameters(p, op, types, None, false);
        match op.results().types().next() {
            Some(result) => self.attributes.print_results(p, op, &[result]),
            None => _ = p.text(" -> ()"),
        }
    }
}

fn parse_variadic_type(p: &mut OpParser<'_, '_>, field: Field) -> ParseResult {
    if p.eat("vararg") {
        p.expect("(").and_then(|()| p.field(field)).and_then(|()| p.expect(")"))
    } else {
        Ok(())
    }
}

fn print_variadic_type(p: &mut Printer<'_>, ty: Option<Type>) {
    if let Some(ty) = ty {
        p.text(" vararg(").ty(ty).text(")");
    }
}

impl OpSyntax for Call {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let fields = fields_of!(Call, INPUTS);
        eat_case(p).inspect(|&convention| p.set(Self::CONVENTION, convention));
        eat_case(p).inspect(|&tail| p.set(Self::TAIL, tail));
        let is_indirect = fields.parse_callee(p, Self::CALLEE.into())?;
        parse_variadic_type(p, Self::VARIADIC_TYPE.into())?;
        fields.parse_end(p, is_indirect)
    }

    fn print(op: CallRef<'_>, p: &mut Printer<'_>) {
        let fields = fields_of!(Call, INPUTS);
        print_case(p.text(" "), op.convention(), CallingConvention::C);
        print_case(p, op.tail(), TailCall::None);
        fields.print_callee(p, *op, op.callee());
        print_variadic_type(p, op.variadic_type());
        let shown =
            [Self::CALLEE.into(), Self::CONVENTION.into(), Self::TAIL.into(), Self::VARIADIC_TYPE.into()];
        fields.print_end(p, *op, op.callee().is_none(), &shown);
    }
}

impl OpSyntax for Invoke {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let fields = fields_of!(Invoke, INPUTS);
        eat_case(p).inspect(|&convention| p.set(Self::CONVENTION, convention));
        let is_indirect = fields.parse_callee(p, Self::CALLEE.into())?;
        p.expect("to")?;
        parse_target(p, Self::NORMAL.into(), Self::NORMAL_ARGUMENTS.into())?;
        p.expect("unwind")?;
        parse_target(p, Self::UNWIND.into(), Self::UNWIND_ARGUMENTS.into())?;
        parse_variadic_type(p, Self::VARIADIC_TYPE.into())?;
        fields.parse_end(p, is_indirect)
    }

    fn print(op: InvokeRef<'_>, p: &mut Printer<'_>) {
        let fields = fields_of!(Invoke, INPUTS);
        print_case(p.text(" "), op.convention(), CallingConvention::C);
        fields.print_callee(p, *op, op.callee());
        print_target(p.text(" to "), op.normal(), op.normal_arguments());
        print_target(p.text(" unwind "), op.unwind(), op.unwind_arguments());
        print_variadic_type(p, op.variadic_type());
        let shown = [Self::CALLEE.into(), Self::CONVENTION.into(), Self::VARIADIC_TYPE.into()];
        fields.print_end(p, *op, op.callee().is_none(), &shown);
    }
}

impl OpSyntax for CallIntrinsic {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        let fields = fields_of!(CallIntrinsic, ARGUMENTS);
        p.field(Self::INTRINSIC)?;
        fields.parse_arguments(p)?;
        fields.parse_end(p, false)
    }

    fn print(op: CallIntrinsicRef<'_>, p: &mut Printer<'_>) {
        p.text(" ").string(op.intrinsic()).text("(").values(op.arguments()).text(")");
        fields_of!(CallIntrinsic, ARGUMENTS).print_end(p, *op, false, &[Self::INTRINSIC.into()]);
    }
}
