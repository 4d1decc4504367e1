//! The flags. As with LLVM's tools, a long one may have one dash or two.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};

use super::passes;
use crate::Context;
use crate::Format;
use crate::pass::Pipeline;
use crate::text::PrintOptions;

pub(super) struct Flags {
    pub(super) input: PathBuf,
    pub(super) output: PathBuf,
    pub(super) split_marker: Option<String>,
    pub(super) verify_diagnostics: bool,
    pub(super) allow_unregistered: bool,
    pub(super) target: Option<String>,
    pub(super) threaded: bool,
    pub(super) show_dialects: bool,
    pub(super) list_ops: bool,
    pub(super) check_rules: bool,
    /// The dialect to write a reference of, or nothing for all.
    pub(super) emit_docs: Option<String>,
    pub(super) emit_dot: bool,
    pub(super) format: Option<Format>,
    pub(super) print: PrintOptions,
    pub(super) pipeline: Pipeline,
    pub(super) print_after_all: bool,
    pub(super) timing: bool,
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

fn command(ctx: &Context) -> Command {
    let path = |name, help| {
        Arg::new(name).help(help).value_name("FILE").value_parser(value_parser!(PathBuf)).default_value("-")
    };
    Command::new("opt")
        .about("Reads, verifies, transforms and prints MLIR")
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
                "Succeed only if the diagnostics are those that `expected-error` comments and their kin name",
            ),
            switch("mlir-print-op-generic", "Print every op in generic form"),
            switch("mlir-print-debuginfo", "Print locations"),
            switch("mlir-disable-threading", "Use one thread"),
            Arg::new("target")
                .long("target")
                .value_name("NAME[,+feature,-feature]")
                .help("Allow only the ops and patterns that this hardware has"),
            switch("show-dialects", "List the dialects"),
            switch("list-ops", "List the ops, one on each line"),
            switch("check-rules", "Evaluate both sides of each rewrite rule, and report those that differ"),
            optional_value("emit-docs", "Write a reference in Markdown of one dialect, or of all", "")
                .value_name("DIALECT"),
            switch("emit-dot", "Draw the data and control flow for Graphviz, instead of printing MLIR"),
            Arg::new("pass-pipeline")
                .long("pass-pipeline")
                .short('p')
                .value_name("PIPELINE")
                .help("Run passes, as in `builtin.module(inline, func.func(canonicalize, cse))`"),
            switch("verify-each", "Verify after each pass; on by default"),
            switch("mlir-print-ir-after-all", "Print the IR to standard error after each pass"),
            switch("mlir-timing", "Report to standard error where the time went"),
        ])
        .args(ctx.formats().map(|format| switch(format.flag, format.help)))
        .group(ArgGroup::new("format").arg("emit-dot").args(ctx.formats().map(|format| format.flag)))
        .args(ctx.passes().into_iter().map(passes::flag))
}

impl Flags {
    #[inline(never)]
    pub(super) fn parse(
        ctx: &Context,
        arguments: impl Iterator<Item = OsString>,
    ) -> Result<Self, clap::Error> {
        let matches = command(ctx).try_get_matches_from(with_two_dashes(arguments))?;
        let is_set = |name| matches.get_one::<bool>(name) == Some(&true);
        let pipeline = passes::pipeline(ctx, &matches).map_err(|error| {
            let text = error.to_string();
            clap::Error::raw(
                clap::error::ErrorKind::InvalidValue,
                format!("{}\n", text.trim_start_matches("error: ")),
            )
        })?;
        Ok(Self {
            pipeline: pipeline.verify_each(matches.get_one("verify-each") != Some(&false)),
            print_after_all: is_set("mlir-print-ir-after-all"),
            timing: is_set("mlir-timing"),
            input: path(&matches, "input"),
            output: path(&matches, "output"),
            split_marker: matches
                .get_one::<String>("split-input-file")
                .filter(|marker| !marker.is_empty())
                .cloned(),
            verify_diagnostics: is_set("verify-diagnostics"),
            allow_unregistered: is_set("allow-unregistered-dialect"),
            target: matches.get_one::<String>("target").cloned(),
            threaded: !is_set("mlir-disable-threading"),
            show_dialects: is_set("show-dialects"),
            check_rules: is_set("check-rules"),
            list_ops: is_set("list-ops"),
            emit_docs: matches.get_one::<String>("emit-docs").cloned(),
            emit_dot: is_set("emit-dot"),
            format: ctx.formats().copied().find(|format| is_set(format.flag)),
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
        let is_long = matches!(argument.as_encoded_bytes(), [b'-', b'a'..=b'z', next, ..] if *next != b'=');
        Some(if is_long && !*is_past_flags { ["-".into(), argument].into_iter().collect() } else { argument })
    })
}
