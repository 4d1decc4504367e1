//! Cuts a file into parts for `--split-input-file`.

use bstr::ByteSlice;

use crate::diagnostic::Source;

/// The parts between markers. Each keeps its lines and columns in the whole file.
pub(crate) fn at_markers<'a>(whole: Source<'a>, marker: &str) -> Vec<Source<'a>> {
    let (mut parts, mut start, mut position) = (Vec::new(), 0, whole.start);
    for found in whole.text.find_iter(marker).chain([whole.text.len()]) {
        if found < start {
            continue;
        }
        parts.push(Source { text: &whole.text[start..found], start: position, ..whole });
        // The rest of the marker's line is a comment too, such as more dashes.
        let line_end =
            whole.text[found..].find_byteset(b"\r\n").map_or(whole.text.len(), |length| found + length);
        let line_start = whole.text[..found].rfind_byte(b'\n').map_or(0, |newline| newline + 1);
        position = (
            position.0 + whole.text[start..found].find_iter("\n").count() as u32,
            (line_end - line_start) as u32 + 1,
        );
        start = line_end;
    }
    parts
}
