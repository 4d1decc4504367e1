//! `gcn`: compiles `arith` to assembly for AMD GPUs, or lists the instructions of one.

use std::io::{self, Read, Write};
use std::process::ExitCode;

use clap::{ArgMatches, Command, arg};
use opweave::prelude::*;
use opweave_gcn::{DIALECT, Select, assemble, samples};

fn main() -> ExitCode {
    let flags = Command::new("gcn")
        .about("Compiles functions of `arith` ops to assembly for AMD GPUs")
        .args([
            arg!([FILE] "The MLIR to read; `-` is standard input").default_value("-"),
            arg!(--target <TARGET> "A processor, and changes to its features: gfx1100,+wavefrontsize64,-real-true16")
                .required_unless_present("list"),
            arg!(--list "Print a line for each instruction, or for each that the target has"),
            arg!(--"emit-mlir" "Print the selected instructions as MLIR"),
        ])
        .get_matches();
    let written = run(&flags).and_then(|text| match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("error: cannot write the output: {error}"))
        }
        _ => Ok(()),
    });
    written.map_or_else(
        |message| {
            eprintln!("{}", message.trim_end());
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Gives the output, or the errors.
fn run(flags: &ArgMatches) -> Result<String, String> {
    let mut ctx = Context::new(&[&DIALECT]);
    if let Some(target) = flags.get_one::<String>("target") {
        ctx = ctx.with_target(target).map_err(|error| error.to_string())?;
    }
    if flags.get_flag("list") {
        return Ok(samples(&ctx).into_iter().map(|line| line + "\n").collect());
    }
    let path = flags.get_one::<String>("FILE").expect("it has a default");
    let text = read(path).map_err(|error| format!("error: cannot read `{path}`: {error}"))?;
    let source = Source::new(if path == "-" { "<stdin>" } else { path }, &text);
    compile(&ctx, source, flags.get_flag("emit-mlir")).map_err(|errors| errors.render(source, false))
}

fn read(path: &str) -> io::Result<Vec<u8>> {
    let mut text = Vec::new();
    if path == "-" { io::stdin().read_to_end(&mut text).map(|_| text) } else { std::fs::read(path) }
}

fn compile(ctx: &Context, source: Source<'_>, as_mlir: bool) -> Result<String, Diagnostics> {
    let mut ir = Ir::parse(ctx, source)?;
    let root = ir.root().id();
    Select {}.run(&mut ir, root)?;
    ir.verify()?;
    Ok(if as_mlir { ir.to_string() } else { assemble(&ir)? })
}
