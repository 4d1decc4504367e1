//! The flags. As with LLVM's tools, a long one may have one dash or two.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::text::PrintOptions;

pub(super) struct Flags {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
    pub(super) split_marker: Option<String>,
    pub(super) verify_diagnostics: bool,
    pub(super) allow_unregistered: bool,
    pub(super) threaded: bool,
    pub(super) show_dialects: bool,
    pub(super) list_ops: bool,
    pub(super) print: PrintOptions,
}

/// A flag that may also be written `--flag=true` or `--flag=false`.
fn switch(name: &'static str, help: &'static str) -> Arg {
    optional_value(name, help, "true")
        .value_name("BOOL")
        .value_parser(clap::builder::BoolishValueParser::new())
        .hide_possible_values(true)
}

fn optional_value(name: &'static str, help: &'static str, implied: &'static str) -> Arg {
    Arg::new(name)
        .long(name)
        .help(help)
        .action(ArgAction::Set)
        .num_args(0..=1)
        .require_equals(true)
        .default_missing_value(implied)
}

fn command() -> Command {
    let path = |name, help| {
        Arg::new(name).help(help).value_name("FILE").value_parser(value_parser!(PathBuf)).default_value("-")
    };
    Command::new("opt")
        .about("Reads, verifies and prints MLIR")
        .version(env!("CARGO_PKG_VERSION"))
        .args_override_self(true)
        .args([
            path("input", "The file to read; `-` is standard input"),
            path("output", "The file to write; `-` is standard output").short('o').long("o"),
            switch("allow-unregistered-dialect", "Accept ops, types and attributes of unknown dialects"),
            optional_value("split-input-file", "Treat each part between markers as a file", "// -----")
                .value_name("MARKER"),
            switch(
                "verify-diagnostics",
                "Succeed only if the errors are those that `expected-error` comments name",
            ),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-disable-threading", "Use one thread"),
            switch("show-dialects", "List the dialects"),
            switch("list-ops", "List the ops, one on each line"),
        ])
}

impl Flags {
    pub(super) fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Self, clap::Error> {
        let matches = command().try_get_matches_from(with_two_dashes(arguments))?;
        let is_set = |name| matches.get_one::<bool>(name) == Some(&true);
        Ok(Self {
            input: path(&matches, "input"),
            output: path(&matches, "output"),
            split_marker: matches
                .get_one::<String>("split-input-file")
                .filter(|marker| !marker.is_empty())
                .cloned(),
            verify_diagnostics: is_set("verify-diagnostics"),
            allow_unregistered: is_set("allow-unregistered-dialect"),
            threaded: !is_set("mlir-disable-threading"),
            show_dialects: is_set("show-dialects"),
            list_ops: is_set("list-ops"),
            print: PrintOptions {
                generic: is_set("mlir-print-op-generic"),
                locations: is_set("mlir-print-debuginfo"),
                assume_verified: true,
            },
        })
    }
}

fn path(matches: &ArgMatches, name: &str) -> PathBuf {
    matches.get_one::<PathBuf>(name).cloned().unwrap_or_default()
}

fn with_two_dashes(arguments: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    arguments.scan(false, |is_past_flags, argument| {
        *is_past_flags |= argument == "--";
        let is_long = matches!(argument.as_encoded_bytes(), [b'-', b'a'..=b'z', _, ..]);
        Some(if is_long && !*is_past_flags { ["-".into(), argument].into_iter().collect() } else { argument })
    })
}
