//! Extreme input works or is refused, on the 2 MiB stack of an ordinary thread.

use opweave::ir::Mapping;
use opweave::limits::{MAX_DIGITS, MAX_NESTING};
use opweave::prelude::*;

const DEEP: usize = MAX_NESTING as usize - 10;
const TOO_DEEP: usize = 50 * MAX_NESTING as usize;

/// Reads, verifies, prints in each form, clones and erases. Gives the custom form, or the errors.
fn process(text: String) -> Result<String, String> {
    let work = move || {
        let ctx = Context::new(&[&opweave_standard::DIALECT]).allow_unregistered(true);
        let mut ir = Ir::parse(&ctx, &text).map_err(|errors| errors.render((&text).into(), false))?;
        let generic = ir.to_text(PrintOptions { generic: true, locations: true, ..PrintOptions::default() });
        assert_eq!(Ir::parse(&ctx, &generic).unwrap().root().walk().count(), ir.root().walk().count());
        let copy = ir.clone_op(ir.root().id(), &mut Mapping::default());
        ir.erase(copy);
        Ok(ir.to_string())
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(work).unwrap().join().unwrap()
}

fn with_attribute(attribute: &str) -> String {
    format!("\"x.op\"() {{a = {attribute}}} : () -> ()")
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

/// Aliases that each hold the one before, as `wrap` says.
fn alias_chain(first: &str, wrap: fn(&str) -> String, length: usize) -> String {
    let links: String =
        (0..length).map(|index| format!("#a{} = {}\n", index + 1, wrap(&format!("#a{index}")))).collect();
    format!("#a0 = {first}\n{links}{}", with_attribute(&format!("#a{length}")))
}

/// Each way to nest, at a depth.
const NESTINGS: &[fn(usize) -> String] = &[
    |depth| nest("\"x.op\"() ({", "", "}) : () -> ()", depth),
    |depth| nest("module {", "", "}", depth),
    |depth| with_attribute(&nest("[", "1", "]", depth)),
    |depth| with_attribute(&nest("{k = ", "1", "}", depth)),
    |depth| with_attribute(&nest("tuple<", "i1", ">", depth)),
    |depth| with_attribute(&nest("(", "i1", ") -> ()", depth)),
    |depth| with_attribute(&format!("loc({})", nest("\"n\"(", "unknown", ")", depth))),
    |depth| with_attribute(&format!("affine_map<(i)[s] -> ({})>", nest("(", "i", " floordiv s)", depth))),
    |depth| with_attribute(&format!("affine_map<(i)[s] -> (i{})>", " floordiv s".repeat(depth))),
    |depth| {
        with_attribute(&format!("dense<{}> : tensor<{}i8>", nest("[", "1", "]", depth), "1x".repeat(depth)))
    },
    |depth| alias_chain("1", |inner| format!("[{inner}]"), depth),
    |depth| alias_chain("1", |inner| format!("#x.wrap<{inner}>"), depth),
    |depth| alias_chain("loc(\"a\":1:1)", |inner| format!("loc(\"n\"({inner}))"), depth),
];

#[test]
fn deep_nesting_works() {
    for (index, nesting) in NESTINGS.iter().enumerate() {
        assert_eq!(process(nesting(DEEP)).err(), None, "nesting {index}");
    }
}

#[test]
fn deeper_nesting_is_refused() {
    for (index, nesting) in NESTINGS.iter().enumerate() {
        assert!(process(nesting(TOO_DEEP)).unwrap_err().contains("levels deep"), "nesting {index}");
    }
}

#[test]
fn a_small_file_cannot_grow_without_bound() {
    let long = format!("\"{}\"", "x".repeat(1 << 16));
    let bombs = [
        alias_chain("1", |inner| format!("[{inner}, {inner}]"), 64),
        alias_chain(&long, |inner| format!("[{inner}, {inner}]"), 11).replace("a = #a11", "")
            + "
#b = [#a11, 2] #c = [#a11, 3]
" + &with_attribute("#x.y<#a11, #b, #c>"),
        alias_chain(&long, |inner| format!("[{inner}, {inner}]"), 16),
        format!("#long = {long}\n") + &(with_attribute("#long") + "\n").repeat(5000),
        format!("!long = !x.t<{long}>\n") + &(with_attribute("tuple<!long>") + "\n").repeat(5000),
        with_attribute(&format!("dense<[{}1]> : tensor<5001xi16777215>", "0, ".repeat(5000))),
    ];
    for (index, bomb) in bombs.into_iter().enumerate() {
        assert!(process(bomb).is_err_and(|errors| errors.contains("longer than its text")), "bomb {index}");
    }
}

#[test]
fn unregistered_text_shares_its_parts_without_growing() {
    let text = alias_chain("1", |inner| format!("#x.pair<{inner}, {inner}>"), 64);
    assert!(process(text.clone()).unwrap().len() < 2 * text.len());
    let ctx = Context::new(&[]).allow_unregistered(true);
    let alone = Ir::parse(&ctx, &text).unwrap().root().to_string();
    assert!(alone.contains("<<alias>>") && alone.len() < 1 << 16);
}

#[test]
fn a_huge_splat_is_never_expanded() {
    let constant = "arith.constant dense<7> : tensor<1000000x1000000xi32>";
    assert!(process(format!("%0 = {constant}")).unwrap().contains(constant));
}

#[test]
fn huge_numbers_are_refused() {
    assert!(process(with_attribute(&"9".repeat(MAX_DIGITS + 1))).unwrap_err().contains("digits"));
    assert!(process("%x:4000000000 = \"x.op\"() : () -> i1".into()).unwrap_err().contains("1 result"));
    let shape = "dense<1> : tensor<4000000000x4000000000x4000000000xi8>";
    assert!(process(with_attribute(shape)).unwrap_err().contains("2^63 elements"));
}

#[test]
fn an_error_on_a_long_line_shows_an_excerpt() {
    let error = process(with_attribute(&format!("[{0}oops, {0}1]", "1, ".repeat(400_000)))).unwrap_err();
    assert!(error.contains("oops") && error.len() < 600, "{error}");
}
