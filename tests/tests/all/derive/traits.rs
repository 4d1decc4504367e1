//! Traits, effects and an op's own rules.

use opweave::effects::Effects;

use super::*;

#[derive(Op)]
#[op(
    name = "t.library",
    traits(symbol, symbol_table, isolated, graph_region, no_terminator),
    default_dialect = "t",
    format = "$sym_name $body attr-dict"
)]
struct Library {
    #[attr]
    sym_name: SymbolName,
    #[region(blocks = 1)]
    body: Region,
}

#[derive(Op)]
#[op(name = "t.import", verify, checks(has_no_notes), format = "$library attr-dict")]
struct Import {
    #[attr]
    library: SymbolRef,
}

fn has_no_notes(op: OpRef<'_>) -> VerifyResult {
    ensure!(op, op.discardable_attrs().is_empty(), "takes no notes");
    Ok(())
}

impl Verify for ImportRef<'_> {
    fn verify(self) -> VerifyResult {
        ensure!(self, self.library().nested.len() < 2, "looks too deep");
        Ok(())
    }
}

#[op_interface]
impl<'ir> SymbolUser<'ir> for ImportRef<'ir> {
    fn verify_symbols(self, symbols: &mut SymbolTables) -> VerifyResult {
        symbols.expect::<LibraryRef<'_>>(*self, self.library(), "a library").map(drop)
    }
}

#[test]
fn a_symbol_table_has_its_own_scope_and_default_dialect() {
    assert_stable("t.library @a {\n  import @b::@c\n  library @b {\n    library @c {\n    }\n  }\n}");
    assert_refused("t.library @a { library @b {} library @b {} }", "a second time");
    assert_refused("t.library @a { import @a }", "which is not defined");
    assert_refused("t.library @a { import @f func.func private @f() }", "which is not a library");
}

#[test]
fn own_and_shared_rules_run() {
    assert_refused("t.import @a::@b::@c", "`t.import` looks too deep");
    assert_refused("t.import @a {x.y}", "`t.import` takes no notes");
}

#[test]
fn a_graph_region_allows_cycles_and_an_isolated_one_no_captures() {
    assert_stable("t.library @a {\n  %0 = negate %0 : f32\n}");
    assert_refused("t.library @a { %0 = negate %arg2 : f32 }", "");
    assert_refused("func.func @f() { %0 = t.negate %0 : f32\n return }", "");
}

#[test]
fn independent_errors_come_together() {
    let errors = Ir::parse(&CTX, "t.settings\nt.results ints() rest()\nt.settings").unwrap_err();
    let lines: Vec<_> = errors.iter().map(|error| error.error().place.as_ref().unwrap().line).collect();
    assert_eq!(lines, [1, 3]);
}

#[derive(Op)]
#[op(name = "t.copy", effects(allocate))]
struct Transfer {
    #[operand(effects(read))]
    from: Value,
    #[operand(effects(write, free))]
    to: Value,
}

#[test]
fn effects_name_their_values() {
    let ir =
        read(r#""t.copy"(%arg0, %arg1) : (i32, i32) -> ()  %0 = t.negate %arg2 : f32  t.repeat 1 * %arg0"#);
    let ([a, b, ..], mut seen) = (arguments(&ir), Vec::new());
    first::<TransferRef<'_>>(&ir).own_effects(|effects, value| seen.push((effects, value)));
    let written = Effects::WRITE | Effects::FREE;
    assert_eq!(seen, [(Effects::READ, Some(a)), (written, Some(b)), (Effects::ALLOCATE, None)]);
    assert!(block(&ir).ops().skip(1).map(OpRef::effects).eq([Effects::empty(), Effects::all()]));
}
