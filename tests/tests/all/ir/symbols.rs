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
