//! Counting lanes, and printing them.

use opweave::prelude::*;

use crate::shapes::Row;

/// The factor by which the hardware scales each scalable dimension.
///
/// ```mlir
/// %vscale = vector.vscale
/// ```
#[derive(Op)]
#[op(name = "vector.vscale", traits(pure, speculatable), format = "attr-dict")]
pub struct VScale {
    /// The factor.
    #[result(Index, name = "vscale")]
    pub result: Inferred,
}

/// A vector whose lanes count up from zero.
///
/// ```mlir
/// %0 = vector.step : vector<[4]xindex>
/// ```
#[derive(Op)]
#[op(name = "vector.step", traits(pure, speculatable), format = "attr-dict `:` type($result)")]
pub struct Step {
    /// The vector.
    #[result(AllOf(Row, VectorOf(Index)))]
    pub result: Type,
}

/// What a [`Print`] writes after its value.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[attr(name = "vector.punctuation")]
pub enum Punctuation {
    /// Nothing.
    #[attr(name = "no_punctuation")]
    None,
    /// A line break.
    #[default]
    Newline,
    /// A comma.
    Comma,
    /// An opening parenthesis.
    Open,
    /// A closing parenthesis.
    Close,
}

/// Writes a value and punctuation, or else a string, to the standard output.
///
/// ```mlir
/// %a = vector.step : vector<4xindex>
/// vector.print str "lanes: "
/// vector.print %a : vector<4xindex> punctuation <comma>
/// ```
#[derive(Op, Default)]
#[op(
    name = "vector.print",
    effects(write),
    verify,
    format = "($source^ `:` type($source))? oilist(`str` qualified($text) | `punctuation` $punctuation)
              `` custom<LoneNewline>(ref($source)) attr-dict"
)]
pub struct Print {
    /// A scalar or a vector.
    #[operand]
    pub source: Option<Value>,
    /// What follows it.
    #[attr(default)]
    pub punctuation: Punctuation,
    /// What to write instead of those.
    #[attr(name = "stringLiteral", default)]
    pub text: Option<String>,
}

impl PrintRef<'_> {
    fn has_no_value_or_punctuation(self) -> bool {
        self.source().is_none() && self.punctuation() == Punctuation::Newline
    }
}

impl Verify for PrintRef<'_> {
    fn verify(self) -> VerifyResult {
        let is_valid = self.text().is_none() || self.has_no_value_or_punctuation();
        ensure!(self, is_valid, "takes neither a value nor punctuation with a string");
        Ok(())
    }
}

/// Spells out the default where the next op's result would otherwise be read as this one's operand.
#[derive(Directive)]
struct LoneNewline {
    source: OperandField<Option<Value>>,
}

impl DirectiveSyntax for LoneNewline {
    fn parse(&self, _: &mut OpParser<'_, '_>) -> ParseResult {
        Ok(())
    }

    fn print(&self, p: &mut Printer<'_>, op: OpRef<'_>) {
        let is_bare = op.get(self.source).is_none()
            && op.get(Print::PUNCTUATION) == Punctuation::Newline
            && op.get(Print::TEXT).is_none()
            && op.discardable_attrs().is_empty();
        if is_bare && op.next().is_some_and(|next| !next.results().is_empty()) {
            p.text(" punctuation <newline>");
        }
    }
}
