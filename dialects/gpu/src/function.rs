//! Functions that run on a device.

use opweave::effects::Callable;
use opweave::function::check_signature_attributes;
use opweave::prelude::*;
use opweave::schema::ArrayView;
use opweave::text::{Argument, ParameterList, RegionStyle};

use crate::attributions::{parse_buffers, print_buffers};
use crate::{Attributions, Module};

constraint! {
    /// A size along each of `x`, `y` and `z`.
    pub ThreeSizes: Attr = "an `array<i32>` of three sizes", |ctx, attr| {
        Vec::<i32>::view(ctx, attr).is_some_and(|sizes| sizes.len() == 3)
    };
}

/// A function that runs on a device. A host may launch it if it is a `kernel`, which has no results.
///
/// Besides its parameters it may declare buffers that each `workgroup` shares, or that are `private` to each thread.
///
/// ```mlir
/// gpu.module @kernels {
///   gpu.func @scale(%data: memref<?xf32>) workgroup(%tile : memref<32xf32, #gpu.address_space<workgroup>>)
///       kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
///     gpu.return
///   }
/// }
/// ```
#[derive(Op)]
#[op(name = "gpu.func", traits(symbol, isolated, allocation_scope), parent(Module), syntax, verify)]
#[op(checks(check_signature_attributes))]
pub struct Func {
    /// Its name.
    #[attr(in_dictionary)]
    pub sym_name: SymbolName,
    /// Its parameters and results.
    #[attr]
    pub function_type: FunctionType,
    /// Whether a host may launch it.
    #[attr(unit, name = "gpu.kernel", in_dictionary)]
    pub is_kernel: bool,
    /// The attributes of each parameter.
    #[attr(default)]
    pub arg_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each result.
    #[attr(default)]
    pub res_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// How many of its buffers the workgroup shares.
    #[attr(default, in_dictionary)]
    pub workgroup_attributions: Option<i64>,
    /// The attributes of each of those.
    #[attr(default)]
    pub workgroup_attrib_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The attributes of each private buffer.
    #[attr(default)]
    pub private_attrib_attrs: Option<ArrayOf<DictionaryAttr>>,
    /// The threads of a block in every launch.
    #[attr(ThreeSizes, default)]
    pub known_block_size: Option<Vec<i32>>,
    /// The blocks of the grid in every launch.
    #[attr(ThreeSizes, default)]
    pub known_grid_size: Option<Vec<i32>>,
    /// The blocks of a cluster in every launch.
    #[attr(ThreeSizes, default)]
    pub known_cluster_size: Option<Vec<i32>>,
    /// The code. It takes the parameters, then the workgroup's buffers, then the private ones.
    #[region(min_blocks = 1)]
    pub body: Region,
}

impl<'ir> FuncRef<'ir> {
    /// The buffers that it declares.
    ///
    /// # Panics
    /// If its body has too few arguments, which the verifier refuses.
    pub fn attributions(self) -> Attributions<'ir> {
        self.checked_attributions().expect("the body lacks arguments: verify it first")
    }

    fn checked_attributions(self) -> Option<Attributions<'ir>> {
        Attributions::of(self.body(), self.function_type().inputs.len(), self.workgroup_attributions())
    }
}

impl Verify for FuncRef<'_> {
    fn verify(self) -> VerifyResult {
        let FunctionType { inputs, results } = self.function_type();
        ensure!(self, !self.is_kernel() || results.is_empty(), "is a kernel, so it cannot have results");
        Attributions::verify(*self, inputs.len(), self.workgroup_attributions())
    }
}

#[op_interface]
impl<'ir> Callable<'ir> for FuncRef<'ir> {
    fn callable_type(self) -> &'ir FunctionType {
        self.function_type()
    }

    fn callable_body(self) -> Option<RegionRef<'ir>> {
        Some(self.body())
    }

    fn has_local_arguments(self) -> bool {
        true
    }
}

fn parameters() -> ParameterList {
    ParameterList {
        ty: Func::FUNCTION_TYPE.into(),
        arg_attrs: Func::ARG_ATTRS.into(),
        res_attrs: Func::RES_ATTRS.into(),
    }
}

/// Reads one kind of buffers, and puts their attributes into `field` unless none has any.
fn parse_attributed<'a>(
    p: &mut OpParser<'a, '_>,
    keyword: &str,
    field: Field,
) -> ParseResult<Vec<Argument<'a>>> {
    let buffers = parse_buffers(p, keyword, true)?;
    if buffers.iter().any(|buffer| buffer.attributes != Attr::EMPTY_DICTIONARY) {
        p.set_attr(field, Attr::array(p.ctx(), buffers.iter().map(|buffer| buffer.attributes)));
    }
    Ok(buffers)
}

impl OpSyntax for Func {
    fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
        p.field(Self::SYM_NAME)?;
        let start = p.mark();
        let mut arguments = parameters().parse(p)?;
        let ty = p.attr_of(Self::FUNCTION_TYPE).and_then(|ty| FunctionType::view(p.ctx(), ty));
        if ty.is_some_and(|ty| ty.inputs.len() != arguments.len()) {
            return Err(p.error_at(start, "the parameters of a `gpu.func` need names"));
        }
        let workgroup = parse_attributed(p, "workgroup", Self::WORKGROUP_ATTRIB_ATTRS.into())?;
        p.set(Self::WORKGROUP_ATTRIBUTIONS, Some(workgroup.len() as i64));
        arguments.extend(workgroup);
        arguments.extend(parse_attributed(p, "private", Self::PRIVATE_ATTRIB_ATTRS.into())?);
        if p.eat("kernel") {
            p.set_attr(Self::IS_KERNEL, Attr::UNIT);
        }
        p.attr_dict_with_keyword()?;
        p.region(Self::BODY, &arguments).map(drop)
    }

    fn print(op: FuncRef<'_>, p: &mut Printer<'_>) {
        let Attributions { workgroup, private } = op.attributions();
        let arguments = op.body().arguments().slice(..op.function_type().inputs.len());
        parameters().print(p.text(" ").symbol(op.sym_name()), *op, Some(arguments));
        print_buffers(p, "workgroup", workgroup, op.workgroup_attrib_attrs().map_or(&[], ArrayView::attrs));
        print_buffers(p, "private", private, op.private_attrib_attrs().map_or(&[], ArrayView::attrs));
        p.text(if op.is_kernel() { " kernel" } else { "" });
        let shown = [
            Self::SYM_NAME.into(),
            Self::FUNCTION_TYPE.into(),
            Self::IS_KERNEL.into(),
            Self::ARG_ATTRS.into(),
            Self::RES_ATTRS.into(),
            Self::WORKGROUP_ATTRIBUTIONS.into(),
            Self::WORKGROUP_ATTRIB_ATTRS.into(),
            Self::PRIVATE_ATTRIB_ATTRS.into(),
        ];
        p.attr_dict_with_keyword(*op, &shown).text(" ").region(op.body(), RegionStyle::BODY);
    }

    fn can_print(op: FuncRef<'_>) -> bool {
        op.checked_attributions().is_some()
    }
}

/// Leaves a `gpu.func`, with its results.
///
/// ```mlir
/// gpu.module @library {
///   gpu.func @identity(%x: f32) -> f32 {
///     gpu.return %x : f32
///   }
/// }
/// ```
#[derive(Op, Default)]
#[op(
    name = "gpu.return",
    traits(pure, terminator, return_like),
    parent(Func),
    format = "attr-dict ($values^ `:` type($values))?"
)]
pub struct Return {
    /// The results.
    #[operand]
    pub values: Vec<Value>,
}

/// Prints numbers from a device, as C's `printf` does.
#[doc = crate::example!("%i: i32, %x: f32", r#"gpu.printf "%d: %f\0A", %i, %x : i32, f32"#)]
#[derive(Op)]
#[op(name = "gpu.printf", effects(write), format = "$format attr-dict (`,` $values^ `:` type($values))?")]
pub struct Printf {
    /// The text, with a placeholder for each number.
    #[attr]
    pub format: String,
    /// The numbers.
    #[operand(AnyOf(IntOrIndex, Float))]
    pub values: Vec<Value>,
}
