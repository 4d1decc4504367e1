//! An imported crate, and how it gets onto the disk.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use super::item::WIDTH;
use crate::{Error, Remaining};

/// The crate for one dialect.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Package {
    /// The text of each file, by its path in the crate.
    pub files: BTreeMap<String, String>,
    /// What it declares, in words.
    pub contents: String,
    /// What it lacks.
    pub remaining: Remaining,
}

impl Package {
    /// Has `rustfmt` lay out the source, and says whether it did. The crate builds either way.
    pub fn format(&mut self) -> bool {
        let mut sources = self.files.iter_mut().filter(|(path, _)| path.ends_with(".rs"));
        sources.all(|(_, source)| formatted(source).map(|text| *source = text).is_some())
    }

    /// Writes the files into `folder`. Unless it may `overwrite`, nothing is written if one of them exists.
    pub fn write(&self, folder: &Path, overwrite: bool) -> Result<(), Error> {
        let paths = self.files.keys().map(|path| folder.join(path));
        if let Some(existing) = paths.clone().find(|path| !overwrite && path.symlink_metadata().is_ok()) {
            return Err(Error::Exists(existing));
        }
        for (path, text) in paths.zip(self.files.values()) {
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
            written.map_err(|error| Error::Io(path, error))?;
        }
        Ok(())
    }
}

fn formatted(source: &str) -> Option<String> {
    let settings = format!("max_width={WIDTH},use_small_heuristics=Max");
    let mut command = Command::new("rustfmt");
    command.args(["--edition", "2024", "--config", &settings]);
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().ok()?;
    // It reads all before it writes anything.
    let is_sent = child.stdin.take().is_some_and(|mut input| input.write_all(source.as_bytes()).is_ok());
    let output = child.wait_with_output().ok().filter(|output| is_sent && output.status.success())?;
    String::from_utf8(output.stdout).ok()
}
