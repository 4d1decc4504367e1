//! Looking symbols up.

use opweave::symbols::Visibility;

use super::*;

const NESTED: &str = r#"
func.func private @f()
module @inner {
  func.func nested @g()
  module @deep {
    func.func private @f(i1)
  }
  "x.user"() : () -> ()
}
"x.scope"() ({
  "x.global"() {sym_name = "h"} : () -> ()
  "x.client"() : () -> ()
}) : () -> ()
"#;

fn resolve<'ir>(ir: &'ir Ir<'_>, user: &str, path: &str) -> Option<OpRef<'ir>> {
    let path = Attr::parse(&CTX, path).unwrap().get::<SymbolRef>(&CTX).unwrap();
    SymbolTables::default().resolve(ir.op(named(ir, user)), path)
}

#[test]
fn only_the_nearest_table_is_searched() {
    let ir = parse(NESTED);
    assert_eq!(resolve(&ir, "x.user", "@g").unwrap().visibility(), Some(Visibility::Nested));
    assert_eq!(resolve(&ir, "x.user", "@f"), None);
}

#[test]
fn a_path_goes_through_tables_only() {
    let ir = parse(NESTED);
    let found = resolve(&ir, "x.scope", "@inner::@deep::@f").unwrap();
    assert_eq!(found.to_string(), "func.func private @f(i1)");
    assert_eq!(resolve(&ir, "x.scope", "@f::@f"), None);
}

#[test]
fn an_unregistered_op_may_be_a_table_or_not() {
    let ir = parse(NESTED);
    assert_eq!(resolve(&ir, "x.client", "@h").unwrap().name(), "x.global");
    assert_eq!(resolve(&ir, "x.client", "@f").unwrap().symbol_name(), Some(Name::new(&CTX, "f")));
}

fn symbol(ir: &Ir<'_>, name: &str) -> Op {
    ir.root().walk().find(|op| op.symbol_name() == Some(Name::new(&CTX, name))).unwrap().id()
}

/// `NAME` stands wherever the first symbol is meant, and `@f` where another is.
const TO_RENAME: &str = r#"
func.func @NAME(%a: tensor<1xi8, @NAME>) attributes {x.self = @NAME} {
  call @NAME(%a) : (tensor<1xi8, @NAME>) -> () loc(fused<@NAME>["here"])
  "x.maybe_table"() ({ "x.user"() <{deep = [{of = @NAME}]}> : () -> () }) : () -> ()
  return
}
module @inner attributes {x.outer = @NAME} {
  func.func private @f()
  "x.user"() {of = @f} : () -> ()
}
"x.user"() {of = @inner::@f, text = "@f"} : () -> ()
"#;

#[test]
fn renaming_changes_the_references_to_that_symbol_only() {
    let text = |ir: &Ir<'_>| ir.to_text(PrintOptions::default());
    let mut ir = parse(&TO_RENAME.replace("NAME", "f"));
    ir.rename_symbol(symbol(&ir, "f"), "new").unwrap();
    ir.verify().unwrap();
    assert_eq!(text(&ir), text(&parse(&TO_RENAME.replace("NAME", "new"))));
    assert_eq!(
        CTX.show(ir.op(named(&ir, "func.call")).location()).to_string(),
        r#"loc(fused<@new>["here"])"#
    );

    ir.rename_symbol(symbol(&ir, "f"), "g").unwrap();
    ir.rename_symbol(symbol(&ir, "inner"), "nest").unwrap();
    assert!(text(&ir).contains("{of = @g}") && text(&ir).contains(r#"{of = @nest::@g, text = "@f"}"#));
}

#[test]
fn a_renaming_that_would_lose_a_reference_changes_nothing() {
    let mut ir = parse(
        r#"func.func private @f()
           func.func private @g()
           "x.first"() {of = @f} : () -> ()
           "x.second"() {of = #x.callee<@f>} : () -> ()"#,
    );
    let before = ir.revision();
    for (op, name, why) in [
        (symbol(&ir, "g"), "f", "that name is taken"),
        (symbol(&ir, "f"), "h", "unregistered text may name it"),
        (named(&ir, "x.first"), "h", "it is no symbol"),
    ] {
        let error = ir.rename_symbol(op, name).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(ir.revision(), before);
}
