//! `offload`: compiles a function with OpenACC constructs, runs it on Vulkan, and prints its memref arguments.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg, value_parser};
use opweave::pass::OptionValue;
use opweave::prelude::*;
use opweave::text::Print;
use opweave_acc::DeviceType;
use opweave_offload::{DIALECT, Program, fix_workgroup_sizes};
use opweave_vulkan::Device;

fn command() -> Command {
    let device_type =
        |text: &str| <DeviceType as OptionValue>::parse(text).map_err(|why| format!("expected {why}"));
    Command::new("offload").about("Runs a function with OpenACC constructs on Vulkan, and prints its memrefs").args([
        arg!(<FILE> "The MLIR to read"),
        arg!([ARG]... "An attribute for each argument: `3 : index`, or for a memref `dense<[1, 2]> : tensor<2xi32>`"),
        arg!(--entry <NAME> "The function to call").required(true),
        arg!(--"device-type" <X> "The device type whose clauses count, such as `nvidia`")
            .value_parser(device_type)
            .default_value("star"),
        arg!(--"print-ir" "Print the IR after each stage, to standard error"),
        arg!(--"print-launches" "Print the device and the shape of each launch, to standard error"),
        arg!(--"save-spirv" <PATH> "Write the SPIR-V of all kernels").value_parser(value_parser!(PathBuf)),
    ])
}

fn main() -> ExitCode {
    // A space keeps a negative number from being taken for a flag.
    let words = std::env::args_os().map(|word| match word.to_str() {
        Some(text) if matches!(text.as_bytes(), [b'-', b'0'..=b'9', ..]) => format!(" {text}").into(),
        _ => word,
    });
    let flags = command().get_matches_from(words);
    let path = flags.get_one::<String>("FILE").expect("it is required");
    let errors = match std::fs::read(path) {
        Ok(text) => run(&flags, Source::new(path, &text))
            .map_err(|errors| errors.render(Source::new(path, &text), false)),
        Err(why) => Err(format!("error: cannot read `{path}`: {why}")),
    };
    errors
        .inspect_err(|errors| eprintln!("{}", errors.trim_end()))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// A dense tensor in decimal, where the usual text of a long one is a string of its bytes.
struct Literal(Attr);

impl Print for Literal {
    fn print(&self, p: &mut Printer<'_>) {
        match self.0.get::<DenseElements>(p.ctx()).filter(|dense| !dense.is_splat() && !dense.is_empty()) {
            Some(dense) => {
                dense.print_nested(p.text("dense<"));
                p.text("> : ").ty(dense.ty())
            }
            None => p.attr(self.0),
        };
    }
}

fn error(text: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::at(None, text)
}

fn run(flags: &ArgMatches, source: Source<'_>) -> Result<(), Diagnostics> {
    let ctx = Context::new(&[&DIALECT]);
    let mut ir = Ir::parse(&ctx, source)?;
    let arguments =
        flags.get_many::<String>("ARG").into_iter().flatten().enumerate().map(|(position, text)| {
            Attr::parse(&ctx, text).map_err(|why| {
                error(format_args!("cannot read argument {}: {}", position + 1, why.error().text))
            })
        });
    let arguments = arguments.collect::<Result<Vec<_>, _>>()?;
    let entry = flags.get_one::<String>("entry").expect("it is required");
    fix_workgroup_sizes(&mut ir, entry, &arguments);
    // Compiling needs no driver, so the stages and the binary can be seen without one.
    let device = Device::open();
    let device_type = *flags.get_one("device-type").expect("it has a default");
    let program = Program::compile(ir, device_type, device.as_ref().ok(), |stage, ir| {
        if flags.get_flag("print-ir") {
            eprintln!("// after {stage}\n{ir}");
        }
    })?;
    if let Some(path) = flags.get_one::<PathBuf>("save-spirv") {
        let words =
            program.binary().ok_or_else(|| error("there is no compute construct, and so no SPIR-V"))?;
        std::fs::write(path, opweave_spirv::emit::to_bytes(words))
            .map_err(|why| error(format_args!("cannot write `{}`: {why}", path.display())))?;
    }
    let device = device.map_err(error)?;
    let outcome = program.run(&device, entry, &arguments)?;
    if flags.get_flag("print-launches") {
        eprintln!("on {}", device.name());
        outcome.dispatches.iter().for_each(|dispatch| eprintln!("{dispatch}"));
    }
    let lines: String =
        outcome.memrefs.iter().map(|&memref| format!("{}\n", ctx.show(Literal(memref)))).collect();
    match io::stdout().write_all(lines.as_bytes()) {
        Err(why) if why.kind() != io::ErrorKind::BrokenPipe => {
            Err(error(format_args!("cannot write the output: {why}")).into())
        }
        _ => Ok(()),
    }
}
