//! Every macro, in a crate that renames `opweave`, shadows common names and allows no warning.

#![deny(warnings, missing_docs, unreachable_pub, unused_qualifications, unused_results, rust_2018_idioms)]
#![deny(clippy::all, clippy::pedantic)]
#![forbid(unsafe_code)]

/// The dialect.
pub mod hostile {
    use ::loom_ir::prelude as ir;
    use ::std::{option, vec};

    macro_rules! shadow {
        ($($name:ident)*) => {$(
            #[allow(dead_code, non_camel_case_types)]
            struct $name;
        )*};
    }

    shadow!(Option Some None Result Ok Err Vec Box String Default Clone Copy Debug From Into Fn FnMut Deref);
    shadow!(Context Type Attr Value Op OpRef Id Parser Printer bool str u8 u32 u64 usize core std opweave);

    /// A key.
    #[derive(ir::Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[attr(name = "h.key")]
    pub enum Key {
        /// Named like a case of `Option`.
        #[default]
        None,
        /// Named like a case of `Result`.
        Err,
    }

    /// A bit enum.
    #[derive(ir::Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[attr(integer = 8, flags = "|")]
    pub enum Bits {
        /// No bit.
        Empty = 0,
        /// Named like an associated type of `BitOr`.
        Output = 1,
    }

    /// A type whose fields are named like the variables of generated code.
    #[derive(ir::Type, Clone, Debug, PartialEq, Eq, Hash)]
    #[ty(name = "h.cell", format = "`<` $p (`,` $value^)? `>`")]
    pub struct Cell {
        /// A type.
        pub p: ir::Type,
        /// A number.
        pub value: option::Option<i64>,
    }

    /// An attribute.
    #[derive(ir::Attr, Clone, Debug, PartialEq, Eq, Hash)]
    #[attr(name = "h.note", format = "`<` struct(params) `>`", verify = accept)]
    pub struct Note {
        /// A number.
        #[param(default = 1)]
        pub index: i64,
        /// A key.
        pub r#type: Key,
    }

    fn accept(note: &Note, _: &ir::Context) -> ::std::result::Result<(), ::std::string::String> {
        (note.index > 0).then_some(()).ok_or_else(::std::string::String::new)
    }

    ir::constraint! {
        /// Cells.
        pub AnyCell: ir::Type = "a cell", |ctx, ty| ty.is::<Cell>(ctx);
    }

    /// A group.
    #[derive(ir::Group)]
    pub struct Extras {
        /// Keyed operands.
        #[operand]
        pub view: ir::Keyed<Key, vec::Vec<ir::Value>>,
        /// A flag.
        #[attr(unit)]
        pub at: ::std::primitive::bool,
    }

    /// An op whose fields are named like the variables and methods of generated code.
    #[derive(ir::Op)]
    #[op(
        name = "h.use",
        traits(pure),
        verify,
        format = "$op oilist(`view` `(` $view `)` | `at` $at | `state` $state | `build` $build) attr-dict `:` type($op)"
    )]
    pub struct Use {
        /// An operand.
        #[operand(AnyCell)]
        pub op: ir::Value,
        /// A group.
        #[group]
        pub ctx: Extras,
        /// An attribute.
        #[attr(default)]
        pub state: option::Option<Note>,
        /// An attribute with a default.
        #[attr(default = 7)]
        pub build: i64,
        /// A result.
        #[result(from(op, ir::bool_like))]
        pub schema: ir::Inferred,
    }

    impl ir::Verify for UseRef<'_> {
        fn verify(self) -> ir::VerifyResult {
            ir::ensure!(self, self.build() > 0, "needs a positive number");
            ::std::result::Result::Ok(())
        }
    }

    /// A directive.
    #[derive(ir::Directive)]
    pub struct Twice {
        /// A number.
        pub fields: ir::AttrField<i64>,
        /// A keyword.
        pub run: &'static ::std::primitive::str,
    }

    impl ir::DirectiveSyntax for Twice {
        fn parse(&self, p: &mut ir::OpParser<'_, '_>) -> ir::ParseResult {
            p.expect(self.run)?;
            p.field(self.fields)
        }

        fn print(&self, p: &mut ir::Printer<'_>, op: ir::OpRef<'_>) {
            _ = p.text(self.run).text(" ").integer(op.get(self.fields));
        }
    }

    /// An op with properties and a directive.
    #[derive(ir::Op)]
    #[op(name = "h.twice", format = "custom<Twice>($fields, `run`) prop-dict attr-dict `:` type($cell)")]
    pub struct Repeat {
        /// A property.
        #[prop]
        pub fields: i64,
        /// An enum as a property.
        #[prop(integer = 8, default)]
        pub schema: Key,
        /// Of a derived type.
        #[result(Cell)]
        pub cell: ir::Type,
    }

    /// A function.
    #[derive(ir::Op)]
    #[op(name = "h.func", function)]
    pub struct Signature {
        /// Its fields.
        #[group]
        pub function: ::loom_ir::function::Function,
    }

    /// An interface.
    #[ir::op_interface(verify = always)]
    pub trait Base<'ir> {
        /// Reads.
        fn base(self, op: i64) -> i64 {
            op
        }
    }

    #[allow(clippy::unnecessary_wraps)]
    fn always(_: BaseRef<'_>) -> ir::VerifyResult {
        ::std::result::Result::Ok(())
    }

    /// An interface on top of another.
    #[ir::op_interface]
    pub trait Derived<'ir>: Base<'ir> {
        /// Changes the IR.
        fn methods(op: ir::Id<Self::Def>, ir: &mut ir::Ir<'_>);
    }

    #[ir::op_interface]
    impl<'ir> Base<'ir> for UseRef<'ir> {}

    #[ir::op_interface]
    impl<'ir> Derived<'ir> for UseRef<'ir> {
        fn methods(op: ir::Id<Use>, ir: &mut ir::Ir<'_>) {
            ir.set(op, Use::BUILD, 8);
        }
    }

    /// An interface of types.
    #[ir::type_interface]
    pub trait Holder {
        /// What it holds.
        fn held(&self) -> ir::Type;
    }

    #[ir::type_interface]
    impl Holder for Cell {
        fn held(&self) -> ir::Type {
            self.p
        }
    }

    /// A pass.
    #[derive(ir::Pass, Default)]
    #[pass(name = "h-nothing", dialect = "h")]
    pub struct Nothing {
        /// An option.
        pub text: i64,
    }

    impl ir::Pass for Nothing {
        fn run(&self, _: &mut ir::Ir<'_>, _: ir::Op) -> ir::PassResult {
            ::std::result::Result::Ok(())
        }
    }
}

#[test]
fn the_dialect_works() {
    use loom_ir::prelude::*;

    let ctx = Context::new(&[&Dialect::new("h")]).allow_unregistered(true);
    let text = r#"%0 = "x.make"() : () -> !h.cell<i8, 2>
                  %1 = h.use %0 state <type = err> at : !h.cell<i8, 2>"#;
    let mut ir = Ir::parse(&ctx, text).unwrap();
    let op = ir.body().last_op().unwrap().cast::<hostile::DerivedRef<'_>>().unwrap();
    assert_eq!(op.base(3), 3);
    assert_eq!(op.type_of(op.operands().at(0)).cast::<dyn hostile::Holder>(&ctx).unwrap().held(), Type::I8);
    op.id().methods(&mut ir);
    assert!(ir.to_string().contains("h.use %0 at state <type = err> build 8 : !h.cell<i8, 2>"), "{ir}");
}
