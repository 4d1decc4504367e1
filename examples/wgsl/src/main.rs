//! `wgsl-to-spirv`: compiles a WGSL file to one SPIR-V binary with all its entry points.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use opweave::prelude::*;
use opweave_spirv::{LowerToSpvIntrinsics, emit};
use opweave_wgsl::Shader;

/// naga and the importer both recurse along a chain of `else if`.
const STACK_BYTES: usize = 1 << 29;

fn command() -> Command {
    let path = |name| Arg::new(name).value_name("FILE").value_parser(value_parser!(PathBuf));
    Command::new("wgsl-to-spirv").about("Compiles WGSL to SPIR-V").version(env!("CARGO_PKG_VERSION")).args([
        path("input").required(true).help("The shader"),
        path("output").short('o').required_unless_present("print").help("The binary to write"),
        Arg::new("print")
            .long("print")
            .value_name("STAGE")
            .value_parser(["imported", "optimized", "lowered"])
            .action(ArgAction::Append)
            .help("Print the IR after this stage"),
        Arg::new("optimize")
            .short('O')
            .action(ArgAction::SetTrue)
            .help("Canonicalize and merge equal ops before lowering"),
        Arg::new("override")
            .long("override")
            .value_name("NAME=VALUE")
            .value_parser(parse_override)
            .action(ArgAction::Append)
            .help("Give an `override` its value, by name or id"),
        Arg::new("target")
            .long("target")
            .value_name("NAME[,+feature,-feature]")
            .help("Use only what this version of Vulkan has, such as `vulkan1.1,+float16`"),
    ])
}

fn parse_override(text: &str) -> Result<(String, f64), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, `=` and a value")?;
    let number = value.parse::<bool>().map(f64::from).or_else(|_| value.parse());
    Ok((name.into(), number.map_err(|_| "the value is a number, `true` or `false`")?))
}

fn main() -> ExitCode {
    let flags = command().get_matches();
    let path: &PathBuf = flags.get_one("input").expect("the input is required");
    let (name, mut text) = (path.display().to_string(), String::new());
    let outcome = std::thread::scope(|scope| {
        let work = || {
            text = std::fs::read_to_string(path).map_err(|error| failure("read", path, &error))?;
            run(&flags, &name, &text)
        };
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread =
            thread.map_err(|error| Diagnostic::at(None, format_args!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    let Err(errors) = outcome else { return ExitCode::SUCCESS };
    // With standard error gone there is nobody left to tell.
    let _ = io::stderr().write_all(errors.render(Source::new(&name, &text), false).as_bytes());
    ExitCode::FAILURE
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::at(None, format_args!("cannot {verb} `{}`: {error}", path.display()))
}

fn run(flags: &ArgMatches, name: &str, text: &str) -> Result<(), Diagnostics> {
    let mut ctx = Context::new(&[&opweave_spirv::DIALECT]).threaded(false);
    if let Some(target) = flags.get_one::<String>("target") {
        ctx = ctx.with_target(target)?;
    }
    let mut shader = Shader::parse(name, text)?;
    for (key, value) in flags.get_many::<(String, f64)>("override").into_iter().flatten() {
        shader.set_override(key, *value)?;
    }
    let is_printed =
        |stage| flags.get_many::<String>("print").into_iter().flatten().any(|wanted| wanted == stage);
    let print = |stage, ir: &Ir<'_>| match is_printed(stage).then(|| writeln!(io::stdout(), "{ir}")) {
        Some(Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(failure("write", Path::new("-"), &error))
        }
        _ => Ok(()),
    };
    let mut ir = shader.import(&ctx)?;
    print("imported", &ir)?;
    if flags.get_flag("optimize") || is_printed("optimized") {
        Pipeline::parse(&ctx, "builtin.module(canonicalize, cse)")?.run(&mut ir)?;
        print("optimized", &ir)?;
    }
    let root = ir.root().id();
    LowerToSpvIntrinsics {}.run(&mut ir, root)?;
    print("lowered", &ir)?;
    let Some(output) = flags.get_one::<PathBuf>("output") else { return Ok(()) };
    let bytes = emit::to_bytes(&emit::emit(&ir)?);
    let written = if output.as_os_str() == "-" {
        io::stdout().write_all(&bytes)
    } else {
        std::fs::write(output, bytes)
    };
    Ok(written.map_err(|error| failure("write", output, &error))?)
}
