//! Functions on which a pass invites quadratic time. The benchmark of scaling times them too.

/// A name, the maker of the text for a size, and the pass.
pub type Shape = (&'static str, fn(usize) -> String, &'static str);

pub const SHAPES: [Shape; 20] = [
    ("diamonds", diamonds, "canonicalize"),
    ("diamonds in a region", diamonds_in_a_region, "canonicalize"),
    ("diamonds that pass a value on", passed_value, "canonicalize"),
    ("dead diamonds", dead_diamonds, "canonicalize"),
    ("skipped loops", skipped_loops, "canonicalize"),
    ("one condition", one_condition, "canonicalize"),
    ("dying results of an if", dying_if_results, "canonicalize"),
    ("dying results of a switch", dying_switch_results, "canonicalize"),
    ("folding values of a for", folding_for, "canonicalize"),
    ("folding values of a while", folding_while, "canonicalize"),
    ("folding values through an if", folding_through_if, "canonicalize"),
    ("dying values through an if", dying_through_if, "canonicalize"),
    ("folding block arguments", folding_arguments, "canonicalize"),
    ("wide switch", wide_switch, "canonicalize"),
    ("common exit", common_exit, "canonicalize"),
    ("wide user", wide_user, "canonicalize"),
    ("unwritten tensors", unwritten_tensors, "canonicalize"),
    ("diamonds, inlined", diamonds, "inline"),
    ("calls of branching functions", branching_calls, "inline"),
    ("calls in many blocks", calls_in_blocks, "inline"),
];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

fn types(count: usize) -> String {
    list(count, |_| "i32".into())
}

fn call(result: &str, argument: &str) -> String {
    format!("{result} = func.call @g({argument}) : (i32) -> i32")
}

/// The body must end in a block without a terminator.
fn function(body: String) -> String {
    format!(
        "func.func private @g(i32) -> i32
func.func @f(%c: i1, %x: i32, %n: index) {{
%zero = arith.constant 0 : i32
%one = arith.constant 1 : i32
%start = arith.constant 0 : index
{body}
return
}}
"
    )
}

/// A chain of `count` pieces that each take `%a{i}` and branch to the next, and a use of the last value.
fn chain(count: usize, first: &str, piece: impl Fn(usize, usize) -> String) -> String {
    let pieces = lines(count, |i| format!("^j{i}(%a{i}: i32):\n{}", piece(i, i + 1)));
    format!("cf.br ^j0({first} : i32)\n{pieces}^j{count}(%last: i32):\n{}", call("%end", "%last"))
}

/// Two ways that each give `%{way}{i}` by `compute`.
fn diamond(i: usize, next: usize, condition: &str, compute: impl Fn(&str) -> String) -> String {
    let way = |way| format!("^{way}{i}:\n{}\ncf.br ^j{next}(%{way}{i} : i32)", compute(way));
    format!("cf.cond_br {condition}, ^g{i}, ^h{i}\n{}\n{}", way("g"), way("h"))
}

fn counting_diamond(i: usize, next: usize) -> String {
    diamond(i, next, "%c", |way| {
        format!("{}\n%{way}{i} = arith.addi %a{i}, %one : i32", call(&format!("%{way}.{i}"), "%x"))
    })
}

fn diamonds(count: usize) -> String {
    function(chain(count, "%zero", counting_diamond))
}

fn diamonds_in_a_region(count: usize) -> String {
    let body = chain(count, "%zero", counting_diamond);
    function(format!(
        "%r = scf.execute_region -> i32 no_inline {{\n{body}\nscf.yield %end : i32\n}}\n{}",
        call("%s", "%r")
    ))
}

/// Each argument turns out to be `%y`, which is neither a constant nor of the first block.
fn passed_value(count: usize) -> String {
    let piece = |i, next| {
        diamond(i, next, "%c", |way| {
            format!("{}\n%{way}{i} = arith.maxsi %a{i}, %y : i32", call(&format!("%{way}.{i}"), "%x"))
        })
    };
    function(format!(
        "cf.cond_br %c, ^work, ^out\n^out:\nreturn\n^work:\n{}\n{}",
        call("%y", "%x"),
        chain(count, "%y", piece)
    ))
}

/// Each is needed only for the condition of the next, and the last for nothing.
fn dead_diamonds(count: usize) -> String {
    let piece = |i, next| {
        let ways = diamond(i, next, &format!("%t{i}"), |way| {
            format!("%{way}{i} = arith.{} %x, %k{i} : i32", if way == "g" { "muli" } else { "addi" })
        });
        format!("{}\n%t{i} = arith.cmpi slt, %a{i}, %x : i32\n{ways}", call(&format!("%k{i}"), "%x"))
    };
    function(chain(count, "%x", piece).replace("@g(%last)", "@g(%x)"))
}

fn skipped_loops(count: usize) -> String {
    function(chain(count, "%zero", |i, next| {
        format!(
            "%t{i} = arith.cmpi eq, %a{i}, %zero : i32
cf.cond_br %t{i}, ^j{next}(%zero : i32), ^head{i}
^head{i}:
{}
cf.cond_br %c, ^latch{i}, ^j{next}(%y{i} : i32)
^latch{i}:
{}
cf.br ^head{i}",
            call(&format!("%y{i}"), "%x"),
            call(&format!("%z{i}"), "%x")
        )
    }))
}

fn one_condition(count: usize) -> String {
    let way = |argument: &str| format!("{{\n{}\nscf.yield %q : i32\n}}", call("%q", argument));
    let ifs = lines(count, |i| {
        let (first, second) = (way(&format!("%z{i}")), way("%x"));
        format!("%z{i} = arith.subi %x, %x : i32\n%r{i} = scf.if %c -> i32 {first} else {second}")
    });
    function(ifs + &lines(count, |i| call(&format!("%s{i}"), &format!("%r{i}"))))
}

/// A region that yields the results of `count` calls.
fn calling_region(count: usize) -> String {
    let calls = lines(count, |i| call(&format!("%q{i}"), "%x"));
    format!("{{\n{calls}scf.yield {} : {}\n}}", list(count, |i| format!("%q{i}")), types(count))
}

fn dead_users(count: usize) -> String {
    lines(count, |i| format!("%u{i} = arith.muli %r#{i}, %x : i32"))
}

fn dying_if_results(count: usize) -> String {
    let (region, types) = (calling_region(count), types(count));
    function(format!("%r:{count} = scf.if %c -> ({types}) {region} else {region}\n{}", dead_users(count)))
}

fn dying_switch_results(count: usize) -> String {
    let (region, types, users) = (calling_region(count), types(count), dead_users(count));
    function(format!("%r:{count} = scf.index_switch %n -> {types} case 1 {region} default {region}\n{users}"))
}

/// `%b{i}` is `%a{i}` once `%a{i - 1}` is known to be zero.
fn folding_sums(count: usize) -> String {
    let earlier = |i: usize| i.checked_sub(1).map_or("%zero".into(), |i| format!("%a{i}"));
    lines(count, |i| format!("%b{i} = arith.addi %a{i}, {} : i32", earlier(i)))
}

fn live_users(count: usize) -> String {
    lines(count, |i| call(&format!("%u{i}"), &format!("%r#{i}")))
}

fn for_loop(count: usize, init: &str, body: &str, yielded: impl Fn(usize) -> String) -> String {
    let (inits, yields, types) =
        (list(count, |i| format!("%a{i} = {init}")), list(count, yielded), types(count));
    format!(
        "%r:{count} = scf.for %i = %start to %n step %n iter_args({inits}) -> ({types}) {{
{body}
scf.yield {yields} : {types}
}}
"
    )
}

fn folding_for(count: usize) -> String {
    function(for_loop(count, "%zero", &folding_sums(count), |i| format!("%b{i}")) + &live_users(count))
}

fn folding_while(count: usize) -> String {
    let named = |pattern: &str| list(count, |i| pattern.replace('#', &i.to_string()));
    let (types, sums, users) = (types(count), folding_sums(count), live_users(count));
    function(format!(
        "%r:{count} = scf.while ({}) : ({types}) -> ({types}) {{
scf.condition(%c) {} : {types}
}} do {{
^body({}):
{sums}scf.yield {} : {types}
}}
{users}",
        named("%p# = %zero"),
        named("%p#"),
        named("%a#: i32"),
        named("%b#")
    ))
}

/// An `scf.if` whose first way yields each `%b{i}` of `work`, and whose second yields `other`.
fn wide_if(count: usize, work: &str, other: impl Fn(usize) -> String) -> String {
    let (types, first, second) = (types(count), list(count, |i| format!("%b{i}")), list(count, other));
    format!(
        "%w:{count} = scf.if %c -> ({types}) {{\n{work}scf.yield {first} : {types}\n}} else {{\nscf.yield {second} : {types}\n}}"
    )
}

fn folding_through_if(count: usize) -> String {
    let body = wide_if(count, &folding_sums(count), |i| format!("%a{i}"));
    function(for_loop(count, "%zero", &body, |i| format!("%w#{i}")) + &live_users(count))
}

/// Each is needed only by the next, and the last by nothing.
fn dying_through_if(count: usize) -> String {
    let earlier = |i: usize| i.checked_sub(1).map_or("%x".into(), |i| format!("%a{i}"));
    let products = lines(count, |i| format!("%b{i} = arith.muli {}, %x : i32", earlier(i)));
    let body = wide_if(count, &products, |_| "%one".into()) + "\n" + &call("%k", "%x");
    function(for_loop(count, "%x", &body, |i| format!("%w#{i}")))
}

fn folding_arguments(count: usize) -> String {
    let named = |pattern: &str| list(count, |i| pattern.replace('#', &i.to_string()));
    let (types, sums) = (types(count), folding_sums(count));
    let users = lines(count, |i| call(&format!("%u{i}"), &format!("%b{i}")));
    function(format!(
        "cf.br ^loop({} : {types})\n^loop({}):\n{sums}cf.cond_br %c, ^loop({} : {types}), ^out\n^out:\n{users}",
        named("%zero"),
        named("%a#: i32"),
        named("%b#")
    ))
}

/// Each case passes a value that folds, and every other one leads to a block that then only branches.
fn wide_switch(count: usize) -> String {
    let values = lines(count, |i| format!("%v{i} = arith.subi %x, %x : i32"));
    let cases = list(count, |i| format!("{i}: ^case{i}(%v{i} : i32)"));
    let blocks = lines(count, |i| {
        let work = if i % 2 == 0 { call(&format!("%u{i}"), &format!("%a{i}")) } else { String::new() };
        format!(
            "^case{i}(%a{i}: i32):\n{work}\n%b{i} = arith.addi %a{i}, %one : i32\ncf.br ^out(%b{i} : i32)"
        )
    });
    let end = call("%end", "%last");
    function(format!(
        "{values}cf.switch %x : i32, [default: ^out(%x : i32), {cases}]\n{blocks}^out(%last: i32):\n{end}"
    ))
}

/// Diamonds that may each leave to one block, with a value that turns out to be the same.
fn common_exit(count: usize) -> String {
    let piece = |i, next| {
        format!(
            "%e{i} = arith.minui %a{i}, %one : i32\n{}\n%t{i} = arith.trunci %k{i} : i32 to i1
cf.cond_br %t{i}, ^exit(%e{i} : i32), ^on{i}\n^on{i}:\n{}",
            call(&format!("%k{i}"), "%x"),
            counting_diamond(i, next)
        )
    };
    function(format!("{}\nreturn\n^exit(%e: i32):\n{}", chain(count, "%one", piece), call("%s", "%e")))
}

/// One call takes the value of each diamond.
fn wide_user(count: usize) -> String {
    let (values, types) = (list(count, |i| format!("%a{i}")), types(count));
    let body =
        format!("{}\nfunc.call @all({values}) : ({types}) -> ()", chain(count, "%zero", counting_diamond));
    function(body) + &format!("func.func private @all({types})\n")
}

fn unwritten_tensors(count: usize) -> String {
    let (outputs, types) = (list(count, |i| format!("%o{i} = %t")), list(count, |_| "tensor<4xi32>".into()));
    function(format!(
        "%t = arith.constant dense<0> : tensor<4xi32>
%r:{count} = scf.forall (%i) in (%n) shared_outs({outputs}) -> ({types}) {{\n{}\n}}",
        call("%k", "%x")
    ))
}

/// A function of one diamond.
fn branching_function() -> String {
    let body = counting_diamond(0, 1);
    format!(
        "func.func private @step(%c: i1, %x: i32, %a0: i32) -> i32 {{
%one = arith.constant 1 : i32\n{body}\n^j1(%r: i32):\nreturn %r : i32\n}}\n"
    )
}

fn step(result: &str, argument: &str) -> String {
    format!("{result} = func.call @step(%c, %x, {argument}) : (i1, i32, i32) -> i32")
}

fn branching_calls(count: usize) -> String {
    let calls = lines(count, |i| step(&format!("%a{}", i + 1), &format!("%a{i}")));
    let end = call("%end", &format!("%a{count}"));
    function(format!("%a0 = arith.constant 0 : i32\n{calls}{end}")) + &branching_function()
}

fn calls_in_blocks(count: usize) -> String {
    let piece = |i, next| diamond(i, next, "%c", |way| step(&format!("%{way}{i}"), &format!("%a{i}")));
    function(chain(count, "%zero", piece)) + &branching_function()
}
