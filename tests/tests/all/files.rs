//! A long file is read and written piece by piece, with the result of its whole text.

use std::fs::{self, File};
use std::io::Write;

use opweave::prelude::*;

fn context() -> Context {
    Context::new(&[&opweave_standard::DIALECT]).allow_unregistered(true)
}

/// Over a megabyte of functions, with `extra` far into them.
fn functions(extra: &str) -> String {
    let function = |number| {
        let body = format!("  %0 = arith.constant {number} : i32 loc(#late)\n  return %0 : i32\n");
        format!(
            "func.func @a_function_with_the_number_{number}(%m: memref<4xf32, #map>) -> i32 {{\n{body}}}\n"
        )
    };
    let [before, after] = [0..6000, 6000..8000].map(|numbers| numbers.map(function).collect::<String>());
    format!(
        "#map = affine_map<(i) -> (i + 1)>\nmodule {{\n{before}{extra}\n{after}}}\n#late = loc(\"late.c\":1:2)\n"
    )
}

/// The output or the errors, which must be those of the text in memory.
#[track_caller]
fn read(text: &str) -> Result<String, String> {
    let (ctx, file) = (context(), tempfile::NamedTempFile::new().unwrap());
    fs::write(&file, text).unwrap();
    let options = PrintOptions { locations: true, assume_verified: true, ..PrintOptions::default() };
    let [from_file, from_memory] =
        [Ir::read(&ctx, &file), Ir::parse(&ctx, Source::new(file.path().to_str().unwrap(), text))]
            .map(|ir| ir.map(|ir| ir.to_text(options)).map_err(|errors| errors.to_string()));
    assert!(from_file == from_memory, "the file reads otherwise: {:?}", from_file.err());
    from_file
}

#[test]
fn a_file_reads_as_its_text_does() {
    let text = format!("\u{FEFF}{}", functions("").replace('\n', "\r\n"));
    assert_eq!(read(&text).unwrap().matches("func.func").count(), 8000);
    assert!(read(&functions(r#"%top = "x.def"() : () -> i8"#)).unwrap().contains("x.def"));
    assert!(read(&functions("func.func @g(")).unwrap_err().contains(":24003:"));
}

#[test]
fn a_missing_file_is_named() {
    assert!(
        Ir::read(&context(), "no/such.mlir").unwrap_err().to_string().contains("cannot read `no/such.mlir`")
    );
}

#[test]
fn a_file_gets_the_same_text_however_late_an_alias_appears() {
    let another_map = r#""x.op"() {map = affine_map<(i) -> (i + 2)>, id = distinct[0]<>} : () -> ()"#;
    let taken_name = r#""x.op"() {a = #x.y<#loc, #late>} : () -> ()"#;
    for extra in ["", another_map, taken_name] {
        let (ctx, path) = (context(), tempfile::NamedTempFile::new().unwrap().into_temp_path());
        let (ir, mut file) = (Ir::parse(&ctx, &functions(extra)).unwrap(), File::create(&path).unwrap());
        file.write_all(b"// first\n").unwrap();
        ir.print_to_file(&file, PrintOptions::default()).unwrap();
        let text = fs::read_to_string(&path).unwrap();
        assert!(text == format!("// first\n{ir}"));
        assert_eq!(text.contains("#map1 = "), extra == another_map);
    }
}

#[test]
fn bytes_that_are_no_utf_8_are_not_lost() {
    let (ctx, mut printed) = (context(), Vec::new());
    let ir = Ir::parse(&ctx, Source::new("raw", b"\"x.op\"() : () -> !x.t<\"\xFF\">")).unwrap();
    ir.print(&mut printed, PrintOptions::default()).unwrap();
    assert!(printed.contains(&0xFF) && ir.to_string().contains(r#"!x.t<"\FF">"#));
}

#[test]
fn lines_may_be_longer_than_the_head_of_a_file() {
    let global = |number: u8| {
        let digits = format!("{number:02X}00").repeat(100_000);
        format!("memref.global @w{number} : memref<200000xi8> = dense<\"0x{digits}\">\n")
    };
    let text: String = (1..=16).map(global).collect();
    assert_eq!(read(&text).unwrap().matches("memref.global").count(), 16);
    assert!(read(&(text + "memref.global @w3 : memref<1xi8>")).unwrap_err().contains(":17:"));
}

#[test]
fn aliases_may_fill_the_head_of_a_file() {
    let aliases: String =
        (0..12_000).map(|line| format!("#at{line} = loc(\"early.c\":{line}:1)\n")).collect();
    let op = |number| format!("\"x.op\"() {{note = \"{number:0200}\"}} : () -> () loc(#at{number})\n");
    let text = aliases + &(0..12_000).map(op).collect::<String>();
    let printed = read(&text).unwrap();
    assert_eq!(printed.matches("early.c").count(), 12_000);
    assert!(printed.ends_with("#loc12000 = loc(\"early.c\":11999:1)\n"));
    assert!(read(&(text + &op(12_000))).unwrap_err().contains(":24001:"));
}

#[test]
fn resource_groups_of_one_name_are_joined() {
    let text = "{-# external_resources: { a: { x: true }, b: { y: true } } #-} {-# external_resources: { a: { z: false } } #-}";
    let ctx = context();
    let groups = Ir::parse(&ctx, text).unwrap().resources.external.clone();
    assert_eq!(
        Vec::from_iter(groups.iter().map(|(name, entries)| (&**name, entries.len()))),
        [("a", 2), ("b", 1)]
    );
}

#[test]
fn a_location_shares_its_alias_with_the_attribute_that_spells_it() {
    let text = r#""x.a"() : () -> () loc("a.c":1:2)
        "x.b"() {at = loc("a.c":1:2), none = loc(unknown)} : () -> () loc(unknown)"#;
    let printed = read(text).unwrap();
    assert_eq!(printed.matches("\"a.c\":1:2").count(), 1, "{printed}");
    assert_eq!(printed.matches("loc(unknown)").count(), 1, "{printed}");
    assert!(printed.starts_with("#loc1 = loc(\"a.c\":1:2)\n#loc2 = loc(unknown)\n"), "{printed}");
}

#[test]
fn a_word_is_not_taken_for_the_alias_that_ends_in_it() {
    let printed = read("#an_abcdefgh = 1\n\"x.op\"() {a = #x.y<abcdefgh, #an_abcdefgh>} : () -> ()").unwrap();
    assert!(printed.contains("#x.y<abcdefgh, #an_abcdefgh>"), "{printed}");
}
