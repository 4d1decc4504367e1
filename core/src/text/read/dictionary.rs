//! Reads the entries of a dictionary.

use smallvec::SmallVec;

use super::parser::Entries;
use crate::attrs::Attr;
use crate::text::{ParseResult, Parser};

/// Longer texts are read afresh each time.
const LONGEST_CACHED: usize = 200;
/// Many dictionaries hold a name or a number of their own, and must not pile up.
const MOST_CACHED: usize = 1024;

impl Parser<'_> {
    /// Reads `{a = 1, b}`. A short text that ends at its first `}` is read only once.
    pub(crate) fn dictionary(&mut self) -> ParseResult<Entries> {
        let (start, text) = (self.mark(), self.line_up_to(b'}', LONGEST_CACHED));
        if let Some((entries, growth)) = self.dictionaries.get(text) {
            let (entries, growth) = (Entries::from_slice(entries), *growth);
            self.advance(text.len());
            return self.grow(growth).map(|()| entries);
        }
        let (growth, entries) = (self.growth, self.entries()?);
        if self.since(start).len() == text.len() {
            if self.dictionaries.len() == MOST_CACHED {
                self.dictionaries.clear();
            }
            self.dictionaries.insert(text, (Entries::from_slice(&entries), self.growth - growth));
        }
        Ok(entries)
    }

    fn entries(&mut self) -> ParseResult<Entries> {
        let (mut entries, mut starts) = (Entries::new(), SmallVec::<[_; 4]>::new());
        // Nearly all dictionaries are written in order, and then no key can repeat.
        let (mut last, mut is_sorted) = (None, true);
        self.list("{", "}", |p| {
            let start = p.mark();
            let text = p.keyword_or_string().map_err(|_| p.expected("the name of an attribute"))?;
            if text.is_empty() {
                return Err(p.error_at(start, "the name of an attribute cannot be empty"));
            }
            let key = p.intern(text);
            is_sorted &= last.replace(key.text(p.ctx())) < last;
            starts.push(start);
            entries.push((key, if p.eat("=") { p.attr()? } else { Attr::UNIT }));
            Ok(())
        })?;
        let mut seen = foldhash::HashSet::default();
        match entries.iter().zip(starts).find(|((key, _), _)| !is_sorted && !seen.insert(*key)) {
            Some(((key, _), at)) => {
                Err(self.error_at(at, format_args!("`{}` is given twice", key.text(self.ctx()))))
            }
            None => Ok(entries),
        }
    }
}
