//! Finds files of cases and takes them apart.

use std::path::{Path, PathBuf};
use std::{env, fmt, fs, io};

use bstr::ByteSlice;

use crate::diagnostic::Source;
use crate::driver::split;

/// The line between two cases.
pub const MARKER: &str = "// -----";

/// A `.mlir` file of cases.
#[derive(Clone, Debug)]
pub struct CaseFile {
    /// Where it is. Locations name only the last part of this.
    pub path: PathBuf,
    /// What it holds.
    pub text: Vec<u8>,
}

impl CaseFile {
    /// The file at `path`, or all `.mlir` files in that folder and below, that `CASES` selects.
    ///
    /// # Panics
    /// If one cannot be read, or if there is none even without `CASES`.
    #[track_caller]
    pub fn find(path: impl AsRef<Path>) -> Vec<Self> {
        let (path, mut files) = (path.as_ref(), Vec::new());
        if let Err(error) = collect(path, &mut files) {
            panic!("cannot read the cases in `{}`: {error}", path.display());
        }
        assert!(!files.is_empty(), "there is no `.mlir` file in `{}`", path.display());
        let filter = env::var("CASES").unwrap_or_default();
        files.retain(|file| file.path.to_string_lossy().contains(&filter));
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    /// The words after `// flags:` in its first line. Quotes keep a word together, as in a shell.
    pub fn flags(&self) -> Vec<String> {
        let line = self.text.lines().next().and_then(|line| line.strip_prefix(b"// flags:"));
        let (line, mut quote) = (line.unwrap_or_default().to_str_lossy(), None);
        let separated: String = line
            .chars()
            .filter_map(|c| {
                match (quote, c) {
                    (None, '"' | '\'') => quote = Some(c),
                    (Some(open), _) if open == c => quote = None,
                    (None, ' ' | '\t') => return Some('\n'),
                    _ => return Some(c),
                }
                None
            })
            .collect();
        separated.lines().filter(|word| !word.is_empty()).map(String::from).collect()
    }

    /// Its cases, in order.
    pub fn cases(&self) -> Vec<Case<'_>> {
        let name = self.path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        split::at_markers(Source::new(name, &self.text), MARKER)
            .into_iter()
            .map(|source| Case { source })
            .collect()
    }
}

fn collect(path: &Path, files: &mut Vec<CaseFile>) -> io::Result<()> {
    if fs::metadata(path)?.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| collect(&entry?.path(), files))?;
    } else if path.extension().is_some_and(|extension| extension == "mlir") {
        files.push(CaseFile { path: path.into(), text: fs::read(path)? });
    }
    Ok(())
}

/// One part of a [`CaseFile`].
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// Its text, which knows its place in the file.
    pub source: Source<'a>,
}

impl<'a> Case<'a> {
    /// The `name` of its line `// case: name: what it shows`.
    pub fn name(self) -> &'a str {
        let title = self.source.text.lines().find_map(|line| line.strip_prefix(b"// case:")?.to_str().ok());
        title.and_then(|title| title.split(':').next()).map_or("unnamed", str::trim)
    }
}

impl fmt::Display for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "case `{}` from line {}", self.name(), self.source.start.0)
    }
}
