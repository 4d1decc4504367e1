//! Seeded modules of about a given number of operations, shaped like compilers' output. `SEED` changes them.

use fastrand::Rng;

const PARAMETERS: &str = "%buf: memref<?xf32>, %n: index, %x: f32";

struct Writer {
    rng: Rng,
    lines: Vec<String>,
    values: usize,
}

impl Writer {
    fn new() -> Self {
        let seed = std::env::var("SEED").ok().and_then(|seed| seed.parse().ok()).unwrap_or(1);
        Self { rng: Rng::with_seed(seed), lines: Vec::new(), values: 0 }
    }

    fn line(&mut self, text: impl Into<String>) {
        self.lines.push(text.into());
    }

    fn value(&mut self, text: impl AsRef<str>) -> String {
        self.values += 1;
        self.line(format!("  %v{} = {}", self.values, text.as_ref()));
        format!("%v{}", self.values)
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.rng.usize(..items.len())].clone()
    }

    /// Operations that each use the one before, and another recent value.
    fn chain(&mut self, start: [&str; 2], names: &[&str], ty: &str, length: usize) -> String {
        let mut pool = start.map(String::from).to_vec();
        for last in 1..=length {
            let (name, other) = (self.pick(names), self.pick(&pool[last.saturating_sub(11)..last]));
            pool.push(self.value(format!("arith.{name} {}, {other} : {ty}", pool[last])));
        }
        pool.swap_remove(length + 1)
    }

    fn masked_ops(&mut self) -> String {
        let width = self.pick(&[4, 8, 16]);
        let (data, bits) = (format!("vector<{width}xf32>"), format!("vector<{width}xi1>"));
        let mask = self.value(format!("vector.create_mask %n : {bits}"));
        let masked = |op: String, result: &str| format!("vector.mask {mask} {{ {op} }} : {bits}{result}");
        let read = self.value(masked(
            format!("vector.transfer_read %buf[%n], %x : memref<?xf32>, {data}"),
            &format!(" -> {data}"),
        ));
        let splat = self.value(format!("vector.broadcast %x : f32 to {data}"));
        let lanes: Vec<_> = (0..width).map(|_| self.rng.usize(..2 * width)).collect();
        let mixed = self.value(format!("vector.shuffle {read}, {splat} {lanes:?} : {data}, {data}"));
        let steps = self.value(format!(
            "arith.constant dense<{:?}> : vector<{width}xindex>",
            (0..width).rev().collect::<Vec<_>>()
        ));
        let all = self.value(format!("vector.constant_mask [{width}] : {bits}"));
        let gather = format!(
            "vector.gather %buf[%n] [{steps}], {all}, {mixed} : memref<?xf32>, vector<{width}xindex>, {bits}, {data} into {data}"
        );
        let got = self.value(masked(gather, &format!(" -> {data}")));
        self.line(masked(format!("vector.transfer_write {got}, %buf[%n] : {data}, memref<?xf32>"), ""));
        let kind = self.pick(&["add", "mul", "maxnumf"]);
        self.value(masked(format!("vector.reduction <{kind}>, {got} : {data} into f32"), " -> f32"))
    }
}

/// Functions of one signature, until there are `ops` lines. `body` gets a function's number and gives its result.
fn functions(ops: usize, parameters: &str, ty: &str, body: impl Fn(&mut Writer, usize) -> String) -> String {
    let (mut w, mut number) = (Writer::new(), 0);
    while w.lines.len() < ops {
        w.values = 0;
        w.line(format!("func.func @f{number}({parameters}) -> {ty} {{"));
        let result = body(&mut w, number);
        w.line(format!("  return {result} : {ty}\n}}"));
        number += 1;
    }
    w.lines.join("\n")
}

/// What a simple front end writes: variables on the stack, tests of constants, and invariants in loops.
pub fn naive(ops: usize) -> String {
    functions(ops, "%a: i32, %b: i32, %n: index", "i32", |w, _| {
        let [zero, one] = [0, 1].map(|value| w.value(format!("arith.constant {value} : index")));
        let number = w.rng.usize(..9);
        let constant = w.value(format!("arith.constant {number} : i32"));
        let variables = ["%a", "%b", constant.as_str()].map(|start| {
            let variable = w.value("memref.alloca() : memref<i32>");
            w.line(format!("  memref.store {start}, {variable}[] : memref<i32>"));
            variable
        });
        for step in 0..4 {
            let [a, b, known] =
                variables.each_ref().map(|name| w.value(format!("memref.load {name}[] : memref<i32>")));
            let (tested, limit) = (w.pick(&[&a, &known]), w.value("arith.constant 5 : i32"));
            let test = w.value(format!("arith.cmpi slt, {tested}, {limit} : i32"));
            w.line(format!("  cf.cond_br {test}, ^then{step}, ^join{step}\n^then{step}:"));
            let total =
                w.value(format!("scf.for %i = {zero} to %n step {one} iter_args(%sum = {a}) -> (i32) {{"));
            let invariant = w.chain([&b, &known], &["addi", "muli", "xori"], "i32", 3);
            let (next, target) =
                (w.chain([&invariant, "%sum"], &["addi", "xori"], "i32", 2), w.pick(&variables[..2]));
            w.line(format!("  scf.yield {next} : i32\n  }}"));
            w.line(format!(
                "  memref.store {total}, {target}[] : memref<i32>\n  cf.br ^join{step}\n^join{step}:"
            ));
        }
        w.value(format!("memref.load {}[] : memref<i32>", variables[0]))
    })
}

/// Arithmetic, loops, memory, calls and masked vector ops.
pub fn mixed(ops: usize) -> String {
    functions(ops, PARAMETERS, "f32", |w, number| {
        let [zero, one] = [0, 1].map(|value| w.value(format!("arith.constant {value} : index")));
        let (constant, length) = (w.rng.f64(), w.rng.usize(8..30));
        let constant = w.value(format!("arith.constant {constant:.6} : f32"));
        let start = w.chain(["%x", &constant], &["addf", "mulf", "subf"], "f32", 10);
        let total =
            w.value(format!("scf.for %i = {zero} to %n step {one} iter_args(%sum = {start}) -> (f32) {{"));
        let item = w.value("memref.load %buf[%i] : memref<?xf32>");
        let last = w.chain(["%sum", &item], &["addf", "mulf", "maximumf"], "f32", length);
        let small = w.value(format!("arith.cmpf olt, {last}, %x : f32"));
        w.line(format!("  scf.if {small} {{\n  memref.store {last}, %buf[%i] : memref<?xf32>\n  }}"));
        w.line(format!("  scf.yield {last} : f32\n  }}"));
        let (reduced, callee) = (w.masked_ops(), w.rng.usize(..=number));
        let sum = w.value(format!("arith.addf {total}, {reduced} : f32"));
        w.value(format!("func.call @f{callee}(%buf, %n, {sum}) : (memref<?xf32>, index, f32) -> f32"))
    })
}

/// `vector.mask` around transfers, gathers and reductions.
pub fn masks(ops: usize) -> String {
    functions(ops, PARAMETERS, "f32", |w, _| {
        (0..4).fold("%x".into(), |sum, _| {
            let reduced = w.masked_ops();
            w.value(format!("arith.addf {sum}, {reduced} : f32"))
        })
    })
}

/// OpenACC constructs with clauses for several device types.
pub fn acc(ops: usize) -> String {
    functions(ops, PARAMETERS, "f32", |w, _| {
        let sizes = [8, 32, 128, 256].map(|size| w.value(format!("arith.constant {size} : i32")) + " : i32");
        let [zero, one] = [0, 1].map(|value| w.value(format!("arith.constant {value} : index")));
        for _ in 0..3 {
            let [first, second] = [["nvidia", "host"], ["radeon", "multicore"]]
                .map(|names| format!("[#acc.device_type<{}>]", w.pick(&names)));
            let ([a, b, c, d], copy) =
                ([0; 4].map(|_| w.pick(&sizes)), "{dataClause = #acc<data_clause acc_copy>, name = \"buf\"}");
            let data = w.value(format!("acc.copyin varPtr(%buf : memref<?xf32>) -> memref<?xf32> {copy}"));
            w.line(format!(
                "  acc.parallel dataOperands({data} : memref<?xf32>) async({a}) num_gangs({{{b}}}, {{{c}, {d}}} {first}) \
                 vector_length({a} {first}, {b} {second}) wait({{devnum: {c}, {d}}} {second}) {{"
            ));
            w.line(format!("  acc.loop gang({{static={a}}} {first}) vector control(%i : index) = ({zero} : index) to (%n : index) step ({one} : index) {{"));
            let item = w.value(format!("memref.load {data}[%i] : memref<?xf32>"));
            let last = w.chain(["%x", &item], &["addf", "mulf"], "f32", 3);
            w.line(format!("  memref.store {last}, {data}[%i] : memref<?xf32>"));
            w.line("  acc.yield\n  } attributes {independent = [#acc.device_type<none>]}\n  acc.yield\n  }");
            w.line(format!(
                "  acc.copyout accPtr({data} : memref<?xf32>) to varPtr(%buf : memref<?xf32>) {copy}"
            ));
        }
        "%x".into()
    })
}

/// Arithmetic that is constant, repeated or dead.
pub fn fold(ops: usize) -> String {
    functions(ops, "%a: i32, %b: i32", "i32", |w, _| {
        (0..12).fold("%a".into(), |live, _| {
            let [p, q] = [w.rng.u8(..50), w.rng.u8(..50)]
                .map(|value| w.value(format!("arith.constant {value} : i32")));
            let known = w.chain([&p, &q], &["addi", "muli", "xori"], "i32", 2);
            let [first, twin] = [0; 2].map(|_| w.value(format!("arith.muli {live}, %b : i32")));
            w.value(format!("arith.subi {first}, %a : i32"));
            let both = w.value(format!("arith.addi {first}, {twin} : i32"));
            w.value(format!("arith.xori {both}, {known} : i32"))
        })
    })
}

/// One function of one block.
pub fn flat(ops: usize) -> String {
    functions(1, "%a: i32, %b: i32", "i32", |w, _| w.chain(["%a", "%b"], &["addi", "muli"], "i32", ops))
}

/// One function of many blocks.
pub fn cfg(ops: usize) -> String {
    let blocks = ops / 4;
    functions(1, "%a: i32, %b: i32", "i32", |w, _| {
        w.line("  cf.br ^b0(%a : i32)");
        for block in 0..blocks {
            w.line(format!("^b{block}(%p{block}: i32):"));
            let last = w.chain(["%b", &format!("%p{block}")], &["addi", "muli"], "i32", 2);
            let test = w.value(format!("arith.cmpi slt, {last}, %a : i32"));
            let other = w.rng.usize(block.saturating_sub(8)..=blocks.min(block + 8));
            w.line(format!("  cf.cond_br {test}, ^b{}({last} : i32), ^b{other}(%p{block} : i32)", block + 1));
        }
        w.line(format!("^b{blocks}(%out: i32):"));
        "%out".into()
    })
}

/// Dense constants in decimal.
pub fn weights(elements: usize) -> String {
    let mut w = Writer::new();
    for number in 0..elements / 4096 {
        let values: Vec<_> = (0..4096).map(|_| format!("{:.6e}", w.rng.f64() * 2.0 - 1.0)).collect();
        w.line(format!(
            "memref.global \"private\" constant @w{number} : memref<4096xf32> = dense<[{}]>",
            values.join(", ")
        ));
    }
    w.lines.join("\n")
}
