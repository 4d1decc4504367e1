//! Where the output goes. A file changes only once all of the new text is there.
//!
//! A new file takes the place of the old one where nobody could tell the difference, since that is atomic. A file
//! with several names, or one whose owner or folder we cannot act for, is written over instead.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::Ir;
use crate::text::PrintOptions;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Output {
    sink: Sink,
    /// As the user named it.
    name: PathBuf,
}

enum Sink {
    Stream(Box<dyn Write>),
    /// A new file, and the path that it is to take.
    Replacement(NamedTempFile, PathBuf),
    /// The new text, and the file that is to get it.
    Overwrite(Vec<u8>, File),
}

impl Output {
    pub(super) fn create(path: &Path) -> io::Result<Self> {
        let sink = Sink::open(path).map_err(|error| explain(path, error))?;
        Ok(Self { sink, name: path.into() })
    }

    /// Gives a file its new text if the run succeeded, and otherwise leaves it as it was.
    pub(super) fn finish(mut self, succeeded: bool) -> io::Result<()> {
        self.flush()?;
        let outcome = match self.sink {
            Sink::Replacement(file, path) if succeeded => {
                file.persist(path).map(drop).map_err(|error| error.error)
            }
            Sink::Overwrite(text, file) if succeeded => overwrite(file, &text),
            _ => Ok(()),
        };
        outcome.map_err(|error| explain(&self.name, error))
    }

    pub(super) fn print(&mut self, ir: &Ir<'_>, options: PrintOptions) -> io::Result<()> {
        let outcome = match &mut self.sink {
            Sink::Replacement(file, _) => ir.print_to_file(file.as_file(), options),
            _ => ir.print(self.writer(), options),
        };
        outcome.map_err(|error| explain(&self.name, error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::Stream(stream) => stream,
            Sink::Replacement(file, _) => file.as_file_mut(),
            Sink::Overwrite(text, _) => text,
        }
    }
}

impl Sink {
    fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::Stream(Box::new(io::stdout().lock())));
        }
        let target = follow_links(path)?;
        if is_descriptor(&target) {
            // Whoever has opened it has chosen whether it keeps what it held.
            return Ok(Self::Stream(match target.file_name().and_then(|number| number.to_str()) {
                Some("1") => Box::new(io::stdout().lock()),
                Some("2") => Box::new(io::stderr()),
                _ => Box::new(File::options().append(true).open(path)?),
            }));
        }
        let old = match File::options().write(true).open(&target) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Self::Replacement(create_beside(&target)?, target));
            }
            old => old?,
        };
        let status = old.metadata()?;
        if !status.is_file() {
            return Ok(Self::Stream(Box::new(old)));
        }
        Ok(match twin_of(&target, &status) {
            Some(twin) => Self::Replacement(twin, target),
            None => Self::Overwrite(Vec::new(), old),
        })
    }
}

/// The end of a chain of symbolic links, which need not exist. The chain ends early at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut target = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        match fs::read_link(&target) {
            Ok(next) if !is_descriptor(&target) => target = target.parent().unwrap_or(&target).join(next),
            _ => break,
        }
    }
    Ok(target)
}

fn is_descriptor(path: &Path) -> bool {
    path.parent().is_some_and(|folder| ["/dev/fd", "/proc/self/fd"].map(Path::new).contains(&folder))
}

fn create_beside(target: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().make_in(target.parent().unwrap_or(target), |path| File::create_new(path))
}

/// An empty file that could take the place of `target` unnoticed.
fn twin_of(target: &Path, status: &Metadata) -> Option<NamedTempFile> {
    let twin = create_beside(target).ok()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // A file that is mounted by itself lies on another device than its folder.
        if status.nlink() != 1 || twin.as_file().metadata().ok()?.dev() != status.dev() {
            return None;
        }
        fchown(twin.as_file(), Some(status.uid()), Some(status.gid())).ok()?;
    }
    twin.as_file().set_permissions(status.permissions()).ok()?;
    Some(twin)
}

/// What lies beyond the old end is written first, so that a full disk shows before any old byte is lost.
fn overwrite(mut file: File, text: &[u8]) -> io::Result<()> {
    let old_length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = text.split_at(old_length.min(text.len() as u64) as usize);
    file.write_all(tail).or_else(|error| file.set_len(old_length).and(Err(error)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(text.len() as u64)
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
