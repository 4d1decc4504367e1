//! Copies that run beside the program.
//!
//! MLIR gives these two ops one list of operands, which the maps among their discardable attributes divide.

use opweave::prelude::*;
use opweave::text::AffineOperands;

use super::access::check_place;
use super::scope::{Role, index_rules};

/// Begins to copy elements from one memref to another. A tag in a third tells when that is done.
///
/// ```mlir
/// func.func @f(%from: memref<64xf32>, %to: memref<16xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
///   affine.dma_start %from[%i * 16], %to[0], %tag[0], %n : memref<64xf32>, memref<16xf32, 1>, memref<1xi32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "affine.dma_start", syntax, verify)]
pub struct DmaStart {
    /// The source, the target and the tag, each with the operands of its map: `src_map`, `dst_map` and `tag_map`. Then
    /// the number of elements, and perhaps a stride and the number of elements at each.
    #[operand]
    pub values: Vec<Value>,
}

/// Waits until the copy with a tag is done.
///
/// ```mlir
/// func.func @f(%tag: memref<1xi32>, %n: index) {
///   affine.dma_wait %tag[0], %n : memref<1xi32>
///   return
/// }
/// ```
#[derive(Op)]
#[op(name = "affine.dma_wait", syntax, verify)]
pub struct DmaWait {
    /// The tag with the operands of `tag_map`, and then the number of elements.
    #[operand]
    pub values: Vec<Value>,
}

const START_MAPS: &[&str] = &["src_map", "dst_map", "tag_map"];
const WAIT_MAPS: &[&str] = &["tag_map"];

/// A memref, its map and the operands of that.
type Access<'ir> = (Value, &'ir AffineMap, Values<'ir>);

/// The access of each map, and the operands after those.
fn divide<'ir>(op: OpRef<'ir>, maps: &[&str]) -> Result<(Vec<Access<'ir>>, Values<'ir>), Diagnostic> {
    let (mut accesses, mut rest) = (Vec::new(), op.operands());
    for name in maps {
        let map = op.attr(name).and_then(|map| map.get::<AffineMap>(op.ctx()));
        let map = map.ok_or_else(|| op.error(format_args!("needs the attribute `{name}`: an affine map")))?;
        let end = 1 + map.dims as usize + map.symbols as usize;
        ensure!(op, rest.len() >= end, "needs a memref and its indices for `{name}`");
        accesses.push((rest.at(0), map, rest.slice(1..end)));
        rest = rest.slice(end..);
    }
    Ok((accesses, rest))
}

fn check(op: OpRef<'_>, maps: &[&str], counts: &[usize]) -> VerifyResult {
    let (accesses, rest) = divide(op, maps)?;
    for (memref, map, indices) in accesses {
        ensure!(
            op,
            RankedMemRef.accepts(op.ctx(), op.type_of(memref)),
            "needs a ranked memref before its indices"
        );
        check_place(op, memref, map, indices)?;
    }
    ensure!(op, counts.contains(&rest.len()), "has the wrong number of operands after its indices");
    ensure!(op, rest.types().all(|ty| ty == Type::INDEX), "needs its number of elements as an `index`");
    Ok(())
}

fn role(op: OpRef<'_>, maps: &[&str], index: usize) -> Option<Role> {
    let is_before_counts = index + divide(op, maps).ok()?.1.len() < op.operands().len();
    (is_before_counts && op.type_of(op.operands().at(index)) == Type::INDEX).then_some(Role::Dim)
}

fn parse(p: &mut OpParser<'_, '_>, field: Field, maps: &[&str]) -> ParseResult {
    let (ctx, mut accesses, mut counts) = (p.ctx(), Vec::new(), Vec::new());
    for _ in maps {
        let (memref, mut operands) = (p.operand_name()?, AffineOperands::default());
        let results = p.list("[", "]", |p| operands.parse_expr(p))?;
        accesses.push((memref, operands, results));
        p.expect(",")?;
    }
    p.each_comma(|p| p.operand_name().map(|name| counts.push(name)))?;
    for (position, (memref, operands, results)) in accesses.into_iter().enumerate() {
        p.expect(if position == 0 { ":" } else { "," })?;
        p.push_operand(field, memref);
        p.field_type(field)?;
        let map = operands.into_map(p, field, results);
        p.distribute_attrs([(Name::new(ctx, maps[position]), ctx.attr(map))])?;
    }
    p.push_types(field, counts.iter().map(|_| Type::INDEX));
    counts.into_iter().for_each(|count| p.push_operand(field, count));
    Ok(())
}

fn print(op: OpRef<'_>, p: &mut Printer<'_>, maps: &[&str]) {
    let Ok((accesses, counts)) = divide(op, maps) else { return };
    for &(memref, map, indices) in &accesses {
        p.text(" ")
            .value(memref)
            .text("[")
            .list(&map.results, |p, result| p.affine_expr(result, map.dims, indices))
            .text("],");
    }
    p.text(" ").values(counts).text(" : ").types(accesses.iter().map(|&(memref, ..)| op.type_of(memref)));
}

macro_rules! transfers {
    ($($op:ident $view:ident: $maps:expr, $counts:expr;)*) => {$(
        impl Verify for $view<'_> {
            fn verify(self) -> VerifyResult {
                check(*self, $maps, $counts)
            }
        }

        impl OpSyntax for $op {
            fn parse(p: &mut OpParser<'_, '_>) -> ParseResult {
                parse(p, Self::VALUES.into(), $maps)
            }

            fn print(op: $view<'_>, p: &mut Printer<'_>) {
                print(*op, p, $maps);
            }

            fn can_print(op: $view<'_>) -> bool {
                op.discardable_attrs().len() == $maps.len()
            }
        }

        index_rules!($view => |op, index| role(*op, $maps, index););
    )*};
}

transfers! {
    DmaStart DmaStartRef: START_MAPS, &[1, 3];
    DmaWait DmaWaitRef: WAIT_MAPS, &[1];
}
