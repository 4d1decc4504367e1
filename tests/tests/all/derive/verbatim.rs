//! Types whose text is kept as it is.

use opweave::text::Verbatim;

use super::*;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.raw", format = "`` $text")]
struct Raw {
    text: Verbatim,
}

#[derive(Op)]
#[op(name = "t.make_raw", format = "attr-dict `:` unqualified(type($result))")]
struct MakeRaw {
    #[result(Raw)]
    result: Type,
}

fn printed(text: &str) -> String {
    CTX.show(Type::parse(&CTX, text).unwrap()).to_string()
}

#[test]
fn any_balanced_text_is_kept() {
    for text in ["!t.raw", "!t.raw<4x?xf32,  (a) -> \"b>\">", "!t<raw of [1]>", "!t.raw<a != b>"] {
        assert_eq!(printed(text), text);
    }
    assert_eq!(printed("!t.raw<{\n  a // b>\n}>"), "!t.raw<{ a }>");
    assert!(Type::parse(&CTX, "!t.raw<(a>").unwrap_err().to_string().contains("expected `)`"));
    assert!(Type::parse(&CTX, "!t<raw a").unwrap_err().to_string().contains("expected `>`"));
}

#[test]
fn the_attributes_inside_are_read() {
    assert_eq!(printed("!t.raw<#arith.fastmath< nnan , ninf >>"), "!t.raw<#arith.fastmath<nnan,ninf>>");
    let text = "#m = #arith.fastmath<fast>\n%0 = t.make_raw : <#m>\n\"x.use\"(%0) : (!t.raw<#arith.fastmath<fast>>) -> ()";
    Ir::parse(&CTX, text).unwrap();
}

#[test]
fn only_text_in_brackets_stands_without_the_name() {
    assert_stable("%0 = t.make_raw : <4>");
    assert_stable("%0 = t.make_raw : !t<raw of 4>");
}
