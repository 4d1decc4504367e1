//! Types, attributes and enums, and their interfaces.

mod parts;
mod recursive;

use opweave::schema::{Enumeration, Flags};
use opweave::text::Parameter;

use super::*;

#[track_caller]
fn reprinted(text: &str) -> String {
    read(&format!(r#""x.op"() {{a = {text}}} : () -> ()"#));
    CTX.show(Attr::parse(&CTX, text).unwrap()).to_string()
}

#[track_caller]
fn error_of(text: &str) -> String {
    Attr::parse(&CTX, text).unwrap_err().error().text.clone()
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.token")]
struct Token;

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.record", alias = "record")]
struct Record {
    name: String,
    packed: bool,
    members: Vec<Type>,
}

#[derive(Type, Clone, Debug, PartialEq, Eq, Hash)]
#[ty(name = "t.pointer", format = "`<` $pointee (`,` $space^)? (`align` $align^ `mod` $offset)? `>`")]
struct Pointer {
    pointee: Type,
    space: Option<Space>,
    #[param(default = 1)]
    align: u32,
    offset: u32,
}

#[test]
fn types_are_interned_and_printed() {
    let record = Record { name: "r".into(), packed: true, members: vec![Type::I1, CTX.ty(Token)] };
    let ty = CTX.ty(record.clone());
    assert_eq!(CTX.show(ty).to_string(), r#"!t.record<"r", true, i1, !t.token>"#);
    assert_eq!(Type::parse(&CTX, r#"!t.record<"r", true, i1, !t.token>"#).unwrap(), ty);
    assert_eq!((ty.get::<Record>(&CTX), ty.get::<Token>(&CTX)), (Some(&record), None));
    assert!(error_of("!t.tokn").contains("t.tokn"));
}

#[test]
fn optional_parameters_are_left_out() {
    for text in ["!t.pointer<i8>", "!t.pointer<i8, shared align 4 mod 2>", "!t.pointer<i8 align 1 mod 2>"] {
        assert_eq!(reprinted(text), text);
    }
    assert_eq!(reprinted("!t.pointer<i8 align 1 mod 0>"), "!t.pointer<i8>");
    assert!(error_of("!t.pointer<i8 align -1 mod 0>").contains("range"));
}

#[test]
fn aliases_are_found_inside_parameters() {
    let ir = read(r#""x.op"() : () -> !t.pointer<!t.record<"outer", false, !t.record<"inner", false, i1>>>"#);
    let text = ir.to_string();
    let aliases =
        "!record = !t.record<\"inner\", false, i1>\n!record1 = !t.record<\"outer\", false, !record>\n";
    assert!(text.starts_with(aliases) && text.contains("!t.pointer<!record1>"), "{text}");
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.range", format = "`<` struct(params) `>`", verify = is_ordered)]
struct Range {
    #[param(default)]
    low: i8,
    #[param(name = "upTo")]
    high: i8,
    note: Option<String>,
    #[param(default)]
    access: Flags<Access>,
    #[param(default)]
    holes: Vec<Vec<i8>>,
}

fn is_ordered(range: &Range, _: &Context) -> Result<(), String> {
    if range.low <= range.high { Ok(()) } else { Err("the range is empty".into()) }
}

#[test]
fn a_struct_is_read_in_any_order() {
    assert_eq!(reprinted("#t.range<upTo = 3, low = 0>"), "#t.range<upTo = 3>");
    assert_eq!(
        reprinted(r#"#t.range<access = write|read, note = "n", upTo = 3, low = -1>"#),
        r#"#t.range<low = -1, upTo = 3, note = "n", access = both>"#
    );
    assert_eq!(
        reprinted("#t.range<holes = [[1, 2], []], upTo = 3>"),
        "#t.range<upTo = 3, holes = [[1, 2], []]>"
    );
    assert_eq!(error_of("#t.range<low = 1>"), "the parameter `upTo` is missing");
    assert_eq!(error_of("#t.range<upTo = 1, upTo = 1>"), "`upTo` is given twice");
    assert_eq!(error_of("#t.range<high = 1>"), "there is no parameter `high`");
    assert_eq!(error_of("#t.range<upTo = -1>"), "the range is empty");
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.zero", format = "`<` $lanes `>` (`:` qualified($ty)^)?")]
struct Zero {
    lanes: u8,
    ty: Option<Type>,
}

#[test]
fn what_follows_a_bracket_is_read_each_time() {
    let text = "[#t.zero<1>, #t.zero<1> : i32, #t.zero<1>, #x.a<1>, #x.a<1> : i32]";
    assert_eq!(reprinted(text), "[#t.zero<1>, #t<zero<1> : i32>, #t.zero<1>, #x.a<1>, #x.a<1> : i32]");
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.tiling", format = "`<` $order oilist(`unroll` $unroll | `pad` `[` $padding `]`) `>`")]
struct Tiling {
    order: AffineMap,
    #[param(default = 1)]
    unroll: u8,
    padding: Vec<u8>,
}

#[test]
fn a_map_is_written_bare_and_clauses_come_in_any_order() {
    assert_eq!(
        reprinted("#t.tiling<(i, j)[n] -> (j + n, i) pad [1, 2] unroll 4>"),
        "#t.tiling<(d0, d1)[s0] -> (d1 + s0, d0) unroll 4 pad[1, 2]>"
    );
    assert_eq!(reprinted("#t.tiling<() -> () unroll 1>"), "#t.tiling<() -> ()>");
    assert_eq!(error_of("#t.tiling<() -> () unroll 2 unroll 2>"), "the clause `unroll` is given twice");
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.label", alias = Self::alias)]
struct Label {
    stem: String,
    number: u8,
}

impl Label {
    fn alias(&self, _: &Context) -> Option<String> {
        (self.number > 0).then(|| self.stem.clone())
    }
}

#[test]
fn an_alias_may_depend_on_the_value() {
    let labels = [("a", 0), ("a", 1), ("a", 2), ("a1", 1), ("a1", 2), ("2 b.c", 1), ("", 1), ("map", 1)];
    let labels = labels.map(|(stem, number)| format!("#t.label<{stem:?}, {number}>")).join(", ");
    let text = read(&format!(r#""x.op"() {{a = [{labels}, affine_map<() -> ()>]}} : () -> ()"#)).to_string();
    let uses = r#"[#t.label<"a", 0>, #a, #a1, #a1_1, #a1_2, #_2_b2Ec, #t.label<"", 1>, #map, #map1]"#;
    assert!(text.contains(uses), "{text}");
}

#[derive(Attr, Clone, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.version", syntax)]
struct Version {
    major: u8,
}

impl Parameter for Version {
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self> {
        p.enclosed("<", ">", |p| p.expect("+").and_then(|()| p.integer())).map(|major| Self { major })
    }

    fn print(&self, p: &mut Printer<'_>) {
        p.text("<+").integer(self.major).text(">");
    }
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.space", bare)]
enum Space {
    Shared,
    ThreadLocal,
    #[attr(name = "read only")]
    ReadOnly,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(integer = 8)]
enum Order {
    Relaxed = 2,
    Strict = 200,
    #[attr(name = "acquire-release")]
    Both = 3,
}

#[derive(Enum, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[attr(name = "t.access", flags = "|")]
enum Access {
    None = 0,
    Read = 1,
    Write = 2,
    Run = 8,
    Both = 3,
}

#[derive(Op, Default)]
#[op(
    name = "t.fence",
    format = "($order^)? oilist(`in` $space | `access` `` $access | `range` `` $range | `since` `` $version) attr-dict"
)]
struct Fence {
    #[attr]
    order: Option<Order>,
    #[attr]
    space: Option<Space>,
    #[attr(default)]
    access: Flags<Access>,
    #[attr]
    range: Option<Range>,
    #[attr]
    version: Option<Version>,
}

#[test]
fn a_format_drops_the_names_of_attributes() {
    let text = "t.fence strict in thread_local access<read|run> range<upTo = 1> since<+2>";
    assert_stable(text);
    let ir = read(text);
    let op = first::<FenceRef<'_>>(&ir);
    assert_eq!((op.order(), op.space()), (Some(Order::Strict), Some(Space::ThreadLocal)));
    assert_eq!((op.access(), op.version()), (Access::Read | Access::Run, Some(&Version { major: 2 })));
    let properties = "access = #t.access<read|run>, order = -56 : i8, range = #t.range<upTo = 1>, \
                      space = #t<space thread_local>, version = #t.version<+2>";
    assert!(generic_text_of(&ir).contains(properties), "{}", generic_text_of(&ir));
    assert_prints("t.fence range #t.range<upTo = 1>", "t.fence range<upTo = 1>");
}

#[test]
fn a_case_that_is_no_keyword_is_quoted() {
    assert_stable(r#"t.fence "acquire-release" in "read only""#);
}

#[test]
fn unknown_cases_are_refused() {
    assert_refused("t.fence in local", "`local` is none of `shared`, `thread_local`, `read only`");
    assert_refused(r#""t.fence"() <{order = 4 : i8}> : () -> ()"#, "stands for one of `relaxed`");
    assert_refused(r#""t.fence"() <{order = 2 : i16}> : () -> ()"#, "an `i8`");
}

#[test]
fn bit_enums_are_sets() {
    let flags = Access::Read | Access::Write | Access::Run;
    assert!(flags.contains(Access::Both) && !Flags::from(Access::Read).contains(Access::Both));
    assert_eq!(((flags & Access::Run).bits(), Flags::<Access>::from_bits(4)), (8, None));
    assert_eq!(CTX.show(flags.to_attr(&CTX)).to_string(), "#t.access<both|run>");
    assert_eq!(reprinted("#t.access<none>"), "#t.access<none>");
    assert_eq!(
        (Order::from_number(200), Space::from_name("shared")),
        (Some(Order::Strict), Some(Space::Shared))
    );
}

#[type_interface]
trait Layout {
    fn bytes(&self, ctx: &Context) -> u64;

    fn is_small(&self, ctx: &Context) -> bool {
        self.bytes(ctx) <= 8
    }
}

#[type_interface]
impl Layout for Pointer {
    fn bytes(&self, _: &Context) -> u64 {
        8
    }
}

#[type_interface]
impl Layout for VectorType {
    fn bytes(&self, _: &Context) -> u64 {
        Dim::product(&self.dims).unwrap() as u64 * u64::from(self.element.bit_width().unwrap() / 8)
    }
}

#[attr_interface]
trait Bounded {
    fn limit(&self) -> i64;
}

#[attr_interface]
impl Bounded for Range {
    fn limit(&self) -> i64 {
        self.high.into()
    }
}

#[test]
fn types_and_attributes_have_interfaces() {
    let is_small = |text| Some(Type::parse(&CTX, text).unwrap().cast::<dyn Layout>(&CTX)?.is_small(&CTX));
    let answers = ["!t.pointer<i1>", "vector<4xf32>", "!t.token", "i32"].map(is_small);
    assert_eq!(answers, [Some(true), Some(false), None, None]);
    let limit = |text| Some(Attr::parse(&CTX, text).unwrap().cast::<dyn Bounded>(&CTX)?.limit());
    assert_eq!(["#t.range<upTo = 5>", "5"].map(limit), [Some(5), None]);
}
