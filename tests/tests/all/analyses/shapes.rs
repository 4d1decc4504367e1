//! Functions on which an analysis invites quadratic time. The benchmark of scaling times every pass on each.

/// A name, the maker of the text for a size, and a size that may be multiplied by ten.
pub type Shape = (&'static str, fn(usize) -> String, usize);

pub const SHAPES: [Shape; 12] = [
    ("chain", chain, 5000),
    ("chain of casts", casts, 5000),
    ("chain of calls", calls, 2000),
    ("diamonds", diamonds, 2000),
    ("common exit", common_exit, 2000),
    ("wide switch", wide_switch, 5000),
    ("wide structured switch", wide_structured_switch, 5000),
    ("wide loop", wide_loop, 5000),
    ("nest of loops", |depth| nest(depth, "scf.for %i = %start to %n step %one"), 190),
    ("nest of branches", |depth| nest(depth, "scf.if %c"), 190),
    ("nest of blocks", nest_of_blocks, 5000),
    ("irreducible graph", irreducible, 2000),
];

pub const PASSES: [&str; 10] = [
    "sccp",
    "mem2reg",
    "sroa",
    "loop-invariant-code-motion",
    "int-range-optimizations",
    "remove-dead-values",
    "control-flow-sink",
    "symbol-privatize",
    "strip-debuginfo",
    "reconcile-unrealized-casts",
];

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|i| line(i) + "\n").collect()
}

/// `%m0` and so on are `variables` variables, and the function returns the first.
fn function(variables: usize, body: &str) -> String {
    let variables = lines(variables, |i| format!("%m{i} = memref.alloca() : memref<i32>"));
    format!(
        "func.func @f(%x: i32, %c: i1, %n: index, %out: memref<i32>) -> i32 {{
%start = arith.constant 0 : index\n%one = arith.constant 1 : index\n%v0 = arith.constant 1 : i32
{variables}{body}\n%result = memref.load %m0[] : memref<i32>\nreturn %result : i32\n}}\n"
    )
}

/// Adds `value` to a variable. `tag` makes the names unique.
fn add_to(variable: usize, value: &str, tag: impl std::fmt::Display) -> String {
    format!(
        "%old{tag} = memref.load %m{variable}[] : memref<i32>\n%new{tag} = arith.addi %old{tag}, {value} : i32
memref.store %new{tag}, %m{variable}[] : memref<i32>"
    )
}

/// Constants, invariants and the elements of an array, in a loop.
fn chain(length: usize) -> String {
    let link = |i: usize| {
        format!(
            "%v{next} = arith.addi %v{i}, %v0 : i32\n%w{next} = arith.muli %w{i}, %v{next} : i32
%at{i} = arith.constant {i} : index\n%e{i} = memref.load %array[%at{i}] : memref<{length}xi32>
memref.store %e{i}, %out[] : memref<i32>",
            next = i + 1
        )
    };
    let body = format!(
        "%array = memref.alloca() : memref<{length}xi32>\n%w0 = arith.muli %x, %x : i32
scf.for %i = %start to %n step %one {{\n{}scf.if %c {{\n{}\n}}\n}}",
        lines(length, link),
        add_to(0, &format!("%w{length}"), "")
    );
    function(1, &body)
}

/// Out through ever new types, and back.
fn casts(length: usize) -> String {
    let width = |step: usize| 32 + step.min(2 * length - step);
    let cast = |i: usize| {
        format!("%v{} = builtin.unrealized_conversion_cast %v{i} : i{} to i{}", i + 1, width(i), width(i + 1))
    };
    function(1, &(lines(2 * length, cast) + &add_to(0, &format!("%v{}", 2 * length), "")))
}

/// Each function hands a constant and a dead value to the one before it.
fn calls(length: usize) -> String {
    let callee = |i: usize| {
        let body = match i {
            0 => "%0 = arith.addi %a, %a : i32".into(),
            _ => format!("%0 = call @g{}(%a, %dead) : (i32, i32) -> i32", i - 1),
        };
        format!("func.func private @g{i}(%a: i32, %dead: i32) -> i32 {{\n{body}\nreturn %0 : i32\n}}")
    };
    let call = format!("%0 = call @g{}(%v0, %x) : (i32, i32) -> i32\n{}", length - 1, add_to(0, "%0", ""));
    lines(length, callee) + &function(1, &call)
}

/// Each diamond, all in one loop, sets a variable of its own.
fn diamonds(count: usize) -> String {
    let diamond = |i: usize| {
        format!(
            "^top{i}:\nmemref.store %x, %m{own}[] : memref<i32>\ncf.cond_br %c, ^side{i}, ^join{i}
^side{i}:\n{}\ncf.br ^join{i}\n^join{i}:\n%own{i} = memref.load %m{own}[] : memref<i32>\n{}\ncf.br ^top{own}",
            add_to(i + 1, "%v0", format_args!("s{i}")),
            add_to(0, &format!("%own{i}"), i),
            own = i + 1
        )
    };
    function(
        count + 1,
        &format!("cf.br ^top0\n{}^top{count}:\ncf.cond_br %c, ^top0, ^end\n^end:", lines(count, diamond)),
    )
}

/// Each block may leave, and each variable is read only at the far end.
fn common_exit(count: usize) -> String {
    let block = |i: usize| format!("^b{i}:\n{}\ncf.cond_br %c, ^b{}, ^end", add_to(i + 1, "%x", i), i + 1);
    let reads = lines(count, |i| {
        format!("%r{i} = memref.load %m{}[] : memref<i32>\nmemref.store %r{i}, %out[] : memref<i32>", i + 1)
    });
    function(count + 1, &format!("cf.br ^b0\n{}^b{count}:\n{reads}cf.br ^end\n^end:", lines(count, block)))
}

/// The loop of an interpreter, whose state takes a new constant in each case.
fn wide_switch(cases: usize) -> String {
    let labels: String = (0..cases).map(|i| format!(", {i}: ^case{i}(%state : i32)")).collect();
    let case = |i: usize| {
        let add = add_to(0, &format!("%p{i}"), i);
        format!(
            "^case{i}(%p{i}: i32):\n{add}\n%k{i} = arith.constant {} : i32\ncf.br ^head(%k{i} : i32)",
            i + 1
        )
    };
    let head = format!(
        "cf.br ^head(%v0 : i32)\n^head(%state: i32):\ncf.switch %state : i32, [default: ^end{labels}]"
    );
    function(1, &format!("{head}\n{}^end:", lines(cases, case)))
}

fn wide_structured_switch(cases: usize) -> String {
    let inputs = lines(cases, |i| format!("%w{i} = arith.muli %x, %x : i32"));
    let case = |i: usize| format!("case {i} {{\n{}\nscf.yield\n}}", add_to(0, &format!("%w{i}"), i));
    function(1, &format!("{inputs}scf.index_switch %n\n{}default {{\n}}", lines(cases, case)))
}

/// Each value that it carries changes only once the one before has, and it has as many variables.
fn wide_loop(width: usize) -> String {
    let list = |item: &dyn Fn(usize) -> String| (0..width).map(item).collect::<Vec<_>>().join(", ");
    let (inits, types) = (list(&|i| format!("%a{i} = %v0")), list(&|_| "i32".into()));
    let yields = list(&|i| if i == 0 { "%x".into() } else { format!("%a{}", i - 1) });
    let body = lines(width, |i| add_to(i, &format!("%a{i}"), i));
    let header = format!("%r:{width} = scf.for %i = %start to %n step %one iter_args({inits}) -> ({types})");
    function(width, &format!("{header} {{\n{body}scf.yield {yields} : {types}\n}}"))
}

/// Each level has an invariant and a load, and the innermost uses a value for each level.
fn nest(depth: usize, header: &str) -> String {
    let outer = lines(depth, |i| format!("%w{i} = arith.muli %x, %x : i32"));
    let level = |i: usize| {
        let header = header.replace("%i ", &format!("%i{i} "));
        let invariant = format!("%u{i} = arith.xori %x, %v0 : i32\n%l{i} = memref.load %m1[] : memref<i32>");
        format!("{header} {{\n{invariant}\n{}", add_to(0, &format!("%u{i}"), i))
    };
    let innermost = lines(depth, |i| format!("memref.store %w{i}, %out[] : memref<i32>"));
    function(2, &format!("{outer}{}{innermost}{}", lines(depth, level), "}\n".repeat(depth)))
}

/// Loops inside each other, in which the dominance frontiers together are quadratic.
fn nest_of_blocks(depth: usize) -> String {
    let head = |i: usize| {
        format!(
            "^head{i}(%p{i}: i32):\n%q{i} = arith.addi %p{i}, %v0 : i32\ncf.br ^head{}(%q{i} : i32)",
            i + 1
        )
    };
    let latch = |outwards: usize| {
        let i = depth - 1 - outwards;
        format!(
            "{}\ncf.cond_br %c, ^head{i}(%q{i} : i32), ^latch{i}\n^latch{i}:",
            add_to(0, &format!("%q{i}"), i)
        )
    };
    let (heads, latches) = (lines(depth, head), lines(depth, latch));
    function(1, &format!("cf.br ^head0(%v0 : i32)\n{heads}^head{depth}(%last: i32):\n{latches}"))
}

/// Each block jumps a little back or ahead, and has a variable of its own.
fn irreducible(count: usize) -> String {
    let block = |i: usize| {
        let other = (i + i * i % 13).saturating_sub(7).min(count);
        format!(
            "^b{i}(%p{i}: i32):\nmemref.store %p{i}, %m{next}[] : memref<i32>\ncf.br ^c{i}\n^c{i}:\n{}\n{}
%sum{i} = arith.addi %p{i}, %v0 : i32\nscf.if %c {{ memref.store %sum{i}, %out[] : memref<i32> }}
cf.cond_br %c, ^b{next}(%sum{i} : i32), ^b{other}(%p{i} : i32)",
            add_to(i + 1, "%x", format_args!("own{i}")),
            add_to(0, &format!("%newown{i}"), i),
            next = i + 1
        )
    };
    function(count + 1, &format!("cf.br ^b0(%v0 : i32)\n{}^b{count}(%last: i32):", lines(count, block)))
}
