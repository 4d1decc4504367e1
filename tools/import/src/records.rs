//! The records of TableGen. A field that is missing or of another kind reads as empty, so no input causes a panic.

use serde_json::{Map, Value};

use crate::{Error, cpp};

/// No chain of records that wrap each other is longer, unless it is a cycle.
pub(crate) const MAX_DEPTH: usize = 64;

/// All records of a file of TableGen, and of those that it includes.
#[derive(Debug)]
pub struct Records(Map<String, Value>);

#[derive(Clone, Copy)]
pub(crate) struct Record<'r> {
    all: &'r Records,
    fields: &'r Value,
}

/// One argument of a `dag`, such as `I32:$lhs` or `"int":$width`.
#[derive(Clone, Copy)]
pub(crate) struct Argument<'r> {
    /// Empty if it has none.
    pub(crate) name: &'r str,
    pub(crate) record: Option<Record<'r>>,
    /// Empty if it is a record.
    pub(crate) text: &'r str,
}

impl Records {
    /// Reads what `llvm-tblgen --dump-json` prints.
    pub fn from_json(json: &[u8]) -> Result<Self, Error> {
        let records: Map<_, _> =
            serde_json::from_slice(json).map_err(|error| Error::Json(error.to_string()))?;
        if !records.contains_key("!instanceof") {
            return Err(Error::Json("it has no `!instanceof`".into()));
        }
        Ok(Self(records))
    }

    fn named(&self, name: &Value) -> Option<Record<'_>> {
        Some(Record { all: self, fields: self.0.get(name.as_str()?)? })
    }

    /// The records of a class, in the order of their files and lines.
    pub(crate) fn of_class(&self, class: &str) -> Vec<Record<'_>> {
        let mut records: Vec<_> =
            items(&self.0["!instanceof"][class]).filter_map(|name| self.named(name)).collect();
        records.sort_by_cached_key(|record| record.place());
        records
    }
}

fn items(list: &Value) -> impl DoubleEndedIterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

impl<'r> Record<'r> {
    pub(crate) fn name(self) -> &'r str {
        self.text("!name")
    }

    pub(crate) fn is_anonymous(self) -> bool {
        self.fields["!anonymous"] == true
    }

    pub(crate) fn is(self, class: &str) -> bool {
        self.texts("!superclasses").any(|other| other == class)
    }

    /// Its own name, or that of its last class if it has none.
    pub(crate) fn title(self) -> &'r str {
        self.texts("!superclasses").next_back().filter(|_| self.is_anonymous()).unwrap_or(self.name())
    }

    /// The file and the line of its definition.
    pub(crate) fn place(self) -> (&'r str, u32) {
        let (file, line) =
            self.texts("!locs").next_back().and_then(|place| place.rsplit_once(':')).unwrap_or_default();
        (file, line.parse().unwrap_or_default())
    }

    pub(crate) fn text(self, field: &str) -> &'r str {
        self.fields[field].as_str().unwrap_or_default().trim()
    }

    /// The same with its indentation.
    pub(crate) fn raw_text(self, field: &str) -> &'r str {
        self.fields[field].as_str().unwrap_or_default()
    }

    /// A field of C++, in its normal form.
    pub(crate) fn cpp(self, field: &str) -> String {
        cpp::normalize(self.text(field))
    }

    pub(crate) fn texts(self, field: &str) -> impl DoubleEndedIterator<Item = &'r str> + use<'r> {
        items(&self.fields[field]).filter_map(Value::as_str)
    }

    pub(crate) fn int(self, field: &str) -> i64 {
        self.fields[field].as_i64().unwrap_or_default()
    }

    pub(crate) fn flag(self, field: &str) -> bool {
        self.int(field) != 0
    }

    /// Whether it has this flag, and that is off.
    pub(crate) fn is_unset(self, field: &str) -> bool {
        self.fields[field] == 0
    }

    pub(crate) fn record(self, field: &str) -> Option<Self> {
        self.all.named(&self.fields[field]["def"])
    }

    pub(crate) fn records(self, field: &str) -> impl DoubleEndedIterator<Item = Self> + use<'r> {
        items(&self.fields[field]).filter_map(move |item| self.all.named(&item["def"]))
    }

    /// Itself, the record in its `field`, the record in that one's `field`, and so on.
    pub(crate) fn chain(self, field: &'static str) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(Some(self), move |record| record.record(field)).take(MAX_DEPTH)
    }

    pub(crate) fn dag(self, field: &str) -> impl Iterator<Item = Argument<'r>> + use<'r> {
        items(&self.fields[field]["args"]).map(move |pair| Argument {
            name: pair[1].as_str().unwrap_or_default(),
            record: self.all.named(&pair[0]["def"]),
            text: pair[0].as_str().unwrap_or_default(),
        })
    }

    /// The traits of an op, a type or an attribute, with those of lists and those that others depend on.
    pub(crate) fn traits(self) -> Vec<Self> {
        let (mut pending, mut found): (Vec<_>, Vec<Self>) =
            (self.records("traits").rev().collect(), Vec::new());
        while let Some(next) = pending.pop() {
            if found.iter().all(|other| other.name() != next.name()) {
                pending.extend(next.records("traits").chain(next.records("dependentTraits")).rev());
                found.push(next);
            }
        }
        found.retain(|record| !record.is("TraitList"));
        found
    }
}
