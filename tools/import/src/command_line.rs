//! The command line of `opweave-import`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgAction, ArgMatches, Command, arg, value_parser};

use crate::{Error, Options, Records, import};

fn command() -> Command {
    let path = || value_parser!(PathBuf);
    Command::new("opweave-import")
        .version(env!("CARGO_PKG_VERSION"))
        .about("Turns a dialect in MLIR's TableGen into a crate for opweave")
        .arg(
            arg!(<FILE> "The `.td` file with the ops, or what `llvm-tblgen --dump-json` prints for it")
                .value_parser(path()),
        )
        .arg(
            arg!(include: -I <DIR> "A folder in which to look for included files")
                .value_parser(path())
                .action(ArgAction::Append),
        )
        .arg(arg!(--dialect <NAME> "The dialect to import, if the file has ops of several"))
        .arg(arg!(--opweave <CHECKOUT> "Take opweave's crates from this checkout").value_parser(path()))
        .arg(arg!(--"no-docs" "Leave out summaries and descriptions"))
        .arg(arg!(--force "Overwrite files that exist"))
        .arg(arg!(output: -o <FOLDER> "The folder of the new crate").value_parser(path()).required(true))
}

/// Runs `opweave-import` on the arguments of the process.
pub fn main() -> ExitCode {
    let (report, code) = match run(&command().get_matches()) {
        Ok(report) => (report, ExitCode::SUCCESS),
        Err(error) => (format!("error: {error}\n"), ExitCode::FAILURE),
    };
    // The outcome does not depend on whether anyone reads about it.
    _ = if code == ExitCode::SUCCESS {
        io::stdout().write_all(report.as_bytes())
    } else {
        io::stderr().write_all(report.as_bytes())
    };
    code
}

fn run(flags: &ArgMatches) -> Result<String, Error> {
    let required = |name| flags.get_one::<PathBuf>(name).expect("the argument is required");
    let (file, folder) = (required("FILE"), required("output"));
    let includes: Vec<_> = flags.get_many("include").unwrap_or_default().cloned().collect();
    let options = Options {
        dialect: flags.get_one("dialect").cloned(),
        checkout: flags.get_one::<PathBuf>("opweave").map(|path| checkout(path)).transpose()?,
        omits_docs: flags.get_flag("no-docs"),
    };
    let mut package = import(&Records::read(file, &includes)?, &options)?;
    let is_formatted = package.format();
    package.write(folder, flags.get_flag("force"))?;
    let hint = if is_formatted { "" } else { "`rustfmt` did not run, so run `cargo fmt` there.\n" };
    Ok(format!("Wrote {} to `{}`.\n{hint}{}", package.contents, folder.display(), package.remaining))
}

fn checkout(path: &Path) -> Result<PathBuf, Error> {
    if !path.join("core/Cargo.toml").is_file() {
        return Err(Error::NoCheckout(path.into()));
    }
    path.canonicalize().map_err(|error| Error::Io(path.into(), error))
}
