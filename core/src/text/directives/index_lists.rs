//! Lists of sizes and indices, as MLIR's own library writes them.

use crate::Directive;
use crate::attrs::DenseArray;
use crate::ir::OpRef;
use crate::schema::Field;
use crate::text::{DirectiveSyntax, OpParser, ParseResult, Parser, Printer};
use crate::types::{DYNAMIC, Type};

/// `[%a, 4]`, for operands and the `array<i64>` that has a gap for each: `custom<DynamicIndexList>($values, $statics)`.
///
/// A `Vec<Mixed>` says the same in one field. This is for an array that is optional, or that another directive shares.
#[derive(Directive, Clone, Copy, Debug)]
pub struct DynamicIndexList {
    /// The operands.
    pub values: Field,
    /// The `array<i64>`.
    pub statics: Field,
}

/// The same with some items in brackets of their own, as `[%a, [4]]`:
/// `custom<ScalableIndexList>($values, $statics, $scalable)`.
#[derive(Directive, Clone, Copy, Debug)]
pub struct ScalableIndexList {
    /// The operands.
    pub values: Field,
    /// The `array<i64>`.
    pub statics: Field,
    /// The `array<i1>` that says which items are scalable.
    pub scalable: Field,
}

/// The same in any brackets: ``custom<DelimitedIndexList>($values, $statics, `(`, `)`)``.
#[derive(Directive, Clone, Copy, Debug)]
pub struct DelimitedIndexList {
    /// The operands.
    pub values: Field,
    /// The `array<i64>`.
    pub statics: Field,
    /// The opening bracket.
    pub open: &'static str,
    /// The closing bracket.
    pub close: &'static str,
}

/// The same with the type of each operand, as `[%a : i32, 4]`: `custom<TypedIndexList>($values, $statics, type($values))`.
#[derive(Directive, Clone, Copy, Debug)]
pub struct TypedIndexList {
    /// The operands.
    pub values: Field,
    /// The `array<i64>`.
    pub statics: Field,
}

/// `4x?x8`, or `[]` for no dimension: `custom<DimensionList>($sizes)`.
#[derive(Directive, Clone, Copy, Debug)]
pub struct DimensionList {
    /// The `array<i64>`.
    pub sizes: Field,
}

/// What all the lists of indices are.
struct IndexList {
    values: Field,
    statics: Field,
    scalable: Option<Field>,
    brackets: [&'static str; 2],
    has_types: bool,
}

fn array(op: OpRef<'_>, field: Field, element: Type) -> Option<&[i64]> {
    op.field_attr(field)?.get::<DenseArray>(op.ctx())?.ints(element)
}

impl IndexList {
    fn new(values: Field, statics: Field) -> Self {
        Self { values, statics, scalable: None, brackets: ["[", "]"], has_types: false }
    }
}

impl DirectiveSyntax for IndexList {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let (mut statics, mut flags) = (Vec::new(), Vec::new());
        p.each_in(self.brackets[0], self.brackets[1], |p| {
            let is_scalable = self.scalable.is_some() && p.eat("[");
            if p.at_operand() {
                p.operand(self.values)?;
                statics.push(DYNAMIC);
                if self.has_types {
                    p.expect(":")?;
                    p.field_type(self.values)?;
                }
            } else {
                statics.push(p.integer()?);
            }
            flags.push(-i64::from(is_scalable));
            if is_scalable { p.expect("]") } else { Ok(()) }
        })?;
        p.set_attr(self.statics, p.ctx().attr(DenseArray::new(Type::I64, statics)));
        if let Some(scalable) = self.scalable {
            p.set_attr(scalable, p.ctx().attr(DenseArray::new(Type::I1, flags)));
        }
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let statics = array(op, self.statics, Type::I64).unwrap_or_default();
        let flags = self.scalable.and_then(|flags| array(op, flags, Type::I1)).unwrap_or_default();
        let mut values = op.field_values(self.values).into_iter();
        p.text(self.brackets[0]).list(statics.iter().enumerate(), |p, (index, &number)| {
            let is_scalable = flags.get(index).is_some_and(|&flag| flag != 0);
            p.text(if is_scalable { "[" } else { "" });
            match (number == DYNAMIC).then(|| values.next()).flatten() {
                Some(value) if self.has_types => p.value(value).text(" : ").ty(op.type_of(value)),
                Some(value) => p.value(value),
                None => p.integer(number),
            };
            p.text(if is_scalable { "]" } else { "" })
        });
        p.text(self.brackets[1]);
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        p.peek(self.brackets[0])
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        let statics = array(op, self.statics, Type::I64).unwrap_or_default();
        let flags = self.scalable.and_then(|flags| array(op, flags, Type::I1)).unwrap_or_default();
        let gaps = statics.iter().filter(|&&number| number == DYNAMIC).count();
        gaps == op.field_values(self.values).len() && flags.len() <= statics.len()
    }
}

macro_rules! index_lists {
    ($($name:ident: |$this:ident| $list:expr;)*) => {$(
        impl $name {
            fn list(&self) -> IndexList {
                let $this = self;
                $list
            }
        }

        impl DirectiveSyntax for $name {
            fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
                self.list().parse(p)
            }

            fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
                self.list().print(p, op);
            }

            fn is_next(&self, p: &Parser<'_>) -> bool {
                self.list().is_next(p)
            }

            fn can_print(&self, op: OpRef<'_>) -> bool {
                self.list().can_print(op)
            }
        }
    )*};
}

index_lists! {
    DynamicIndexList: |list| IndexList::new(list.values, list.statics);
    ScalableIndexList: |list| IndexList { scalable: Some(list.scalable), ..IndexList::new(list.values, list.statics) };
    DelimitedIndexList: |list| IndexList { brackets: [list.open, list.close], ..IndexList::new(list.values, list.statics) };
    TypedIndexList: |list| IndexList { has_types: true, ..IndexList::new(list.values, list.statics) };
}

impl DirectiveSyntax for DimensionList {
    fn parse(&self, p: &mut OpParser<'_, '_>) -> ParseResult {
        let mut sizes = Vec::new();
        if p.eat("[") {
            p.expect("]")?;
        } else {
            loop {
                sizes.push(if p.eat("?") { DYNAMIC } else { p.dimension()? });
                if !p.rest().starts_with(b"x")
                    || !p.is_adjacent() && p.rest().get(1).is_some_and(u8::is_ascii_alphabetic)
                {
                    break;
                }
                p.dimension_separator()?;
            }
        }
        p.set_attr(self.sizes, p.ctx().attr(DenseArray::new(Type::I64, sizes)));
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let sizes = array(op, self.sizes, Type::I64).unwrap_or_default();
        p.text(if sizes.is_empty() { "[]" } else { "" });
        for (index, &size) in sizes.iter().enumerate() {
            p.text(if index > 0 { "x" } else { "" });
            _ = if size == DYNAMIC { p.text("?") } else { p.integer(size) };
        }
    }

    fn is_next(&self, p: &Parser<'_>) -> bool {
        p.at_digit() || p.peek("?") || p.peek("[")
    }

    fn can_print(&self, op: OpRef<'_>) -> bool {
        let sizes = array(op, self.sizes, Type::I64).unwrap_or_default();
        sizes.iter().all(|&size| size >= 0 || size == DYNAMIC)
    }
}
