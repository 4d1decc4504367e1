//! Executes each of the 32 kinds of intrinsic call, from WGSL, and compares its values with those of the CPU.
//!
//! `mistakes` then puts each mistake that `spirv-val` lets through into a binary, and demands that it is caught.

mod arithmetic;
mod atomics;
mod binary;
mod mistakes;
mod scene;
mod textures;

use std::collections::HashSet;
use std::fmt::Write;

use opweave::prelude::*;
use opweave_spirv::LowerToSpvIntrinsics;
use opweave_vulkan::{Device, validate};
use spirv::Op as Opcode;

use crate::binary::Binary;

/// A shader that computes some expressions.
struct Check {
    /// The instructions that it is about, which its binary must have.
    kinds: &'static [Opcode],
    /// Whether it runs in the fragment stage, where `pixel` is the centre of the pixel.
    is_fragment: bool,
    statements: String,
    /// Each expression, with the lanes that it must have. A scalar fills all four.
    expected: Vec<(String, [f32; 4])>,
}

impl Check {
    fn compute(kinds: &'static [Opcode]) -> Self {
        Self { kinds, is_fragment: false, statements: String::new(), expected: Vec::new() }
    }

    fn fragment(kinds: &'static [Opcode]) -> Self {
        Self { is_fragment: true, ..Self::compute(kinds) }
    }

    fn run(&mut self, statement: impl std::fmt::Display) {
        writeln!(self.statements, "{statement};").unwrap();
    }

    /// Demands that a scalar or a vector of any type has these lanes.
    fn expect(&mut self, expression: impl Into<String>, lanes: &[f32]) {
        let (expression, number) = (expression.into(), self.expected.len());
        let padded = match lanes.len() {
            1 => format!("vec4f(f32({expression}))"),
            count => format!("vec4f(vec{count}f({expression}){})", ", 0".repeat(4 - count)),
        };
        self.run(format_args!("let value{number} = {padded}"));
        let lane = |lane| lanes.get(if lanes.len() == 1 { 0 } else { lane }).copied().unwrap_or(0.0);
        self.expected.push((expression, std::array::from_fn(lane)));
    }

    fn source(&self) -> String {
        let stores: String =
            (0..self.expected.len()).map(|n| format!("results[{n}] = value{n};\n")).collect();
        let (statements, [x, y]) = (&self.statements, scene::PIXEL);
        let entry = match self.is_fragment {
            false => format!("@compute @workgroup_size(1) fn main() {{\n{statements}{stores}}}"),
            true => format!(
                "@fragment fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {{
                let pixel = position.xy;\n{statements}if all(pixel == vec2f({x}, {y})) {{\n{stores}}}
                return vec4f();\n}}"
            ),
        };
        format!("{}\n{entry}", scene::DECLARATIONS)
    }

    /// If `is_optimized`, the IR goes through text, `--canonicalize` and `--cse` before and after it is lowered.
    fn compile(&self, is_optimized: bool) -> Binary {
        let (ctx, source) = (Context::new(&[&opweave_spirv::DIALECT]), self.source());
        let optimize = |ir: &mut Ir<'_>| match is_optimized {
            true => Pipeline::parse(ir.ctx(), "builtin.module(canonicalize, cse)")?
                .run(ir)
                .and_then(|()| Ir::parse(ir.ctx(), &ir.to_string()))
                .map(|read| *ir = read),
            false => Ok(()),
        };
        let compile = || -> Result<_, Diagnostics> {
            let mut ir = opweave_wgsl::Shader::parse("check.wgsl", &source)?.import(&ctx)?;
            optimize(&mut ir)?;
            Pipeline::new().then(LowerToSpvIntrinsics {}).run(&mut ir)?;
            optimize(&mut ir)?;
            opweave_spirv::emit::emit(&ir)
        };
        Binary::new(&compile().unwrap_or_else(|errors| panic!("{errors}\n{source}")))
    }

    /// What is wrong with a binary of this shader, by our own rules or by running it.
    ///
    /// # Panics
    /// If it keeps our rules, but `spirv-val` refuses it.
    fn fault(&self, binary: &Binary) -> Option<String> {
        // A binary that breaks a rule may crash the driver. Only some versions of `spirv-val` know these rules.
        if let Some(rule) = binary.broken_rule() {
            return Some(rule.into());
        }
        validate(&binary.words()).unwrap_or_else(|why| panic!("{why}"));
        let device = Device::open().unwrap_or_else(|why| panic!("{why}"));
        let values = scene::run(&device, &binary.words(), self.is_fragment, self.expected.len()).unwrap();
        let wrong = self.expected.iter().zip(values).filter(|((_, lanes), got)| lanes != got);
        let lines: String = wrong
            .map(|((expression, lanes), got)| format!("`{expression}` is {got:?}, not {lanes:?}\n"))
            .collect();
        Some(lines).filter(|lines| !lines.is_empty())
    }
}

macro_rules! checks {
    ($($module:ident::$name:ident)*) => {
        $(
            #[test]
            #[ignore = "needs a Vulkan driver and spirv-val"]
            fn $name() {
                let check = $module::$name();
                for is_optimized in [false, true] {
                    if let Some(fault) = check.fault(&check.compile(is_optimized)) {
                        panic!("{fault}(optimized: {is_optimized})");
                    }
                }
            }
        )*

        #[test]
        fn the_checks_hold_all_32_kinds() {
            let mut kinds = HashSet::new();
            for check in [$($module::$name()),*] {
                let binary = check.compile(false);
                for &kind in check.kinds {
                    assert!(binary.all(kind).next().is_some(), "{kind:?} is not in {}", check.statements);
                    kinds.insert(kind);
                }
            }
            assert_eq!(kinds.len(), 32);
        }
    };
}

checks! {
    arithmetic::array_lengths
    arithmetic::dot_products
    arithmetic::selects
    arithmetic::square_matrices
    arithmetic::oblong_matrices
    atomics::updates
    atomics::extremes
    atomics::compare_exchanges
    textures::fetches
    textures::writes
    textures::sizes
    textures::explicit_levels
    textures::implicit_levels
    textures::comparisons
    textures::gathers
    textures::cube_arrays
}
