//! Where the output goes. A file is replaced only once all of the new text is written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Ir;
use crate::text::PrintOptions;

pub(super) struct Output {
    sink: Sink,
    /// As the user named it.
    name: PathBuf,
}

enum Sink {
    Stream(Box<dyn Write>),
    /// A new file, and the path that it is to take.
    Replacement(NamedTempFile, PathBuf),
}

impl Output {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let sink = Sink::open(path).map_err(|error| explain(path, error))?;
        Ok(Self { sink, name: path.into() })
    }

    /// Puts a file in its place if the run succeeded, and otherwise leaves the old one as it was.
    pub(super) fn finish(mut self, succeeded: bool) -> io::Result<()> {
        self.flush()?;
        match self.sink {
            Sink::Replacement(file, path) if succeeded => {
                file.persist(path).map(drop).map_err(|error| explain(&self.name, error.error))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn print(&mut self, ir: &Ir<'_>, options: PrintOptions) -> io::Result<()> {
        let outcome = match &mut self.sink {
            Sink::Stream(stream) => ir.print(stream, options),
            Sink::Replacement(file, _) => ir.print_to_file(file.as_file(), options),
        };
        outcome.map_err(|error| explain(&self.name, error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Replacement(file, _) => file.as_file_mut(),
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") || path == Path::new("/dev/stdout") {
            return Ok(Self::Stream(Box::new(io::stdout().lock())));
        }
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) || path.starts_with("/dev/fd") {
            return Ok(Self::Stream(Box::new(File::create(path)?)));
        }
        // A link stays a link, and its target gets the text.
        let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let file = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        if let Some(existing) = existing {
            File::options().append(true).open(&target)?;
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::Replacement(file, target))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(|error| explain(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(|error| explain(&self.name, error))
    }
}

fn explain(path: &Path, error: io::Error) -> io::Error {
    let name = if path == Path::new("-") { "the output".into() } else { format!("`{}`", path.display()) };
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
