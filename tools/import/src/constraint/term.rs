//! A constraint as a tree, and its Rust.

/// The longest tuple that `OneOf` and `EachOf` take.
const LONGEST_TUPLE: usize = 8;

/// The constraints that allow one type, and need no `Exactly`.
pub(super) const SCALARS: [&str; 10] =
    ["I1", "I8", "I16", "I32", "I64", "F16", "BF16", "F32", "F64", "Index"];

/// The constraints that allow only builtin types with a shape.
const CONTAINERS: [&str; 10] = [
    "AnyShaped",
    "AnyVector",
    "FixedVector",
    "ScalableVector",
    "AnyTensor",
    "RankedTensor",
    "UnrankedTensor",
    "AnyMemRef",
    "RankedMemRef",
    "UnrankedMemRef",
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    /// A constraint of opweave, by its name.
    Leaf(&'static str),
    /// Any other Rust.
    Code(String),
    /// The Rust for one type or attribute, and the name of that if it is a dialect's.
    Exact(String, Option<String>),
    /// The Rust for all of a dialect's types or attributes with one name, and that name.
    Named(String, String),
    /// A constraint such as `Rank`, with its numbers.
    Numbers(&'static str, Numbers),
    /// A constraint on a part. The text is what comes before that constraint, such as `Elements(`.
    Part(String, Box<Self>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// C++ that has no counterpart.
    Unknown(String),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Numbers {
    /// From the first to the second. The least and the greatest `i64` stand for no limit.
    Range(i64, i64),
    List(Vec<i64>),
}

impl Numbers {
    fn code(&self) -> String {
        match *self {
            Self::List(ref list) if list.len() == 1 => list[0].to_string(),
            Self::List(ref list) => format!("{list:?}"),
            Self::Range(min, i64::MAX) => format!("{min}.."),
            Self::Range(i64::MIN, max) => format!("..={max}"),
            Self::Range(min, max) => format!("{min}..={max}"),
        }
    }
}

impl Term {
    /// What allows anything.
    pub(crate) const ANY: Self = Self::All(Vec::new());

    pub(crate) fn part(constraint: &str, inner: Self) -> Self {
        Self::Part(format!("{constraint}("), inner.into())
    }

    fn children(&self) -> &[Self] {
        match self {
            Self::Part(_, inner) | Self::Not(inner) => std::slice::from_ref(inner),
            Self::All(items) | Self::Any(items) => items,
            _ => &[],
        }
    }

    fn map(self, mut change: impl FnMut(Self) -> Self) -> Self {
        match self {
            Self::Part(text, inner) => Self::Part(text, change(*inner).into()),
            Self::Not(inner) => Self::Not(change(*inner).into()),
            Self::All(items) => Self::All(items.into_iter().map(change).collect()),
            Self::Any(items) => Self::Any(items.into_iter().map(change).collect()),
            leaf => leaf,
        }
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown(_)) && self.children().iter().all(Self::is_known)
    }

    /// Whether it allows only one type, so that a format need not show that.
    pub(crate) fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(..))
    }

    /// The name that all of its members have.
    pub(crate) fn entity_name(&self) -> Option<&str> {
        match self {
            Self::Exact(_, name) => name.as_deref(),
            Self::Named(_, name) => Some(name),
            Self::All(items) => items.iter().find_map(Self::entity_name),
            _ => None,
        }
    }

    /// Whether it says that tensors are allowed.
    pub(crate) fn mentions_tensors(&self) -> bool {
        self.code().contains("Tensor") || self.code().contains("AnyShaped")
    }

    fn implies_builtin_shape(&self) -> bool {
        match self {
            Self::Leaf(name) => CONTAINERS.contains(name),
            Self::All(items) => items.iter().any(Self::implies_builtin_shape),
            Self::Any(items) => items.iter().all(Self::implies_builtin_shape),
            _ => false,
        }
    }

    /// Makes unknown what asks about the shape of a type that may be a dialect's, since only C++ knows that shape.
    pub(super) fn guarded(self, is_builtin: bool) -> Self {
        let asks_shape = match &self {
            Self::Leaf(name) => matches!(*name, "Ranked" | "StaticShape"),
            Self::Numbers(name, _) => matches!(*name, "Rank" | "ElementCount"),
            Self::Part(text, _) => text == "Elements(",
            _ => false,
        };
        match &self {
            _ if asks_shape && !is_builtin => Self::Unknown(self.code()),
            // The type of an attribute with elements is a builtin one.
            Self::Part(text, _) => {
                let is_builtin = text == "OfType(";
                self.map(|inner| inner.guarded(is_builtin))
            }
            _ => {
                let is_builtin = is_builtin || self.implies_builtin_shape();
                self.map(|inner| inner.guarded(is_builtin))
            }
        }
    }

    /// The narrowest term that is known and allows all that this one does.
    pub(super) fn without_unknown(self, lost: &mut Vec<String>) -> Self {
        match self {
            Self::Unknown(code) => {
                lost.push(code);
                Self::ANY
            }
            Self::Not(inner) if !inner.is_known() => {
                inner.without_unknown(lost);
                Self::ANY
            }
            other => other.map(|inner| inner.without_unknown(lost)),
        }
    }

    /// The same without the parts that are among `implied`, which the Rust type of an attribute sees to.
    pub(crate) fn without(self, implied: &Self) -> Self {
        let conjuncts =
            |term: &Self| if let Self::All(items) = term { items.clone() } else { vec![term.clone()] };
        let implied = conjuncts(implied);
        let remaining = conjuncts(&self).into_iter().filter(|item| !implied.contains(item)).map(|item| {
            let Self::Part(text, inner) = item else { return item };
            let same = implied.iter().find(|other| matches!(other, Self::Part(other, _) if *other == text));
            Self::Part(
                text,
                inner.without(same.map_or(&Self::All(Vec::new()), |same| &same.children()[0])).into(),
            )
        });
        Self::All(remaining.collect()).simplified()
    }

    pub(crate) fn simplified(self) -> Self {
        match self.map(Self::simplified) {
            Self::Part(_, inner) if *inner == Self::ANY => Self::ANY,
            Self::Any(items) if items.contains(&Self::ANY) => Self::ANY,
            Self::Any(items) => {
                let items = items
                    .into_iter()
                    .flat_map(|item| if let Self::Any(inner) = item { inner } else { vec![item] });
                merged(items, Self::or, Self::Any)
            }
            Self::All(items) => {
                let items = items
                    .into_iter()
                    .flat_map(|item| if let Self::All(inner) = item { inner } else { vec![item] });
                merged(items, Self::and, Self::All)
            }
            other => other,
        }
    }

    /// One term for either of two, if there is one.
    fn or(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Numbers(name, Numbers::List(a)), Self::Numbers(same, Numbers::List(b)))
                if name == same =>
            {
                let new = b.iter().filter(|number| !a.contains(number));
                Some(Self::Numbers(name, Numbers::List(a.iter().chain(new).copied().collect())))
            }
            (Self::Leaf("RankedTensor"), Self::Leaf("UnrankedTensor")) => Some(Self::Leaf("AnyTensor")),
            (Self::Leaf("RankedMemRef"), Self::Leaf("UnrankedMemRef")) => Some(Self::Leaf("AnyMemRef")),
            _ => None,
        }
    }

    /// One term for both of two, if there is one.
    fn and(&self, other: &Self) -> Option<Self> {
        match (self, other) {
            (Self::Numbers(name, Numbers::Range(a, b)), Self::Numbers(same, Numbers::Range(c, d)))
                if name == same =>
            {
                let (min, max) = (*a.max(c), *b.min(d));
                (min < max).then_some(Self::Numbers(name, Numbers::Range(min, max)))
            }
            (Self::Numbers(name, Numbers::Range(min, max)), Self::Numbers(same, Numbers::List(list)))
                if name == same =>
            {
                list.iter().all(|number| (min..=max).contains(&number)).then(|| other.clone())
            }
            (Self::Leaf(container), Self::Part(text, element)) if text == "Elements(" => match *container {
                "AnyVector" => Some(Self::part("VectorOf", *element.clone())),
                "AnyTensor" => Some(Self::part("TensorOf", *element.clone())),
                "AnyMemRef" => Some(Self::part("MemRefOf", *element.clone())),
                "AnyShaped" => Some(other.clone()),
                _ => None,
            },
            (Self::Leaf("AnyVector"), Self::Part(text, _)) if text == "VectorOf(" => Some(other.clone()),
            (Self::Leaf("AnyTensor"), Self::Part(text, _)) if text == "TensorOf(" => Some(other.clone()),
            (Self::Leaf("IntOrIndex"), Self::Exact(code, _))
                if code.starts_with('I') && SCALARS.contains(&&**code) =>
            {
                Some(other.clone())
            }
            (Self::Part(text, a), Self::Part(same, b)) if text == same => {
                Some(Self::Part(text.clone(), Self::All(vec![*a.clone(), *b.clone()]).simplified().into()))
            }
            (Self::Leaf("AnyComplex"), Self::Part(text, _)) if text == "ComplexOf(" => Some(other.clone()),
            (
                Self::Leaf("Ranked"),
                Self::Numbers("Rank", _) | Self::Leaf("StaticShape" | "RankedTensor" | "RankedMemRef"),
            ) => Some(other.clone()),
            (Self::Named(_, name), Self::Exact(_, Some(same))) if name == same => Some(other.clone()),
            _ => None,
        }
    }

    pub(super) fn code(&self) -> String {
        self.code_with(&mut Self::code)
    }

    /// Its Rust, given that of its parts.
    pub(super) fn code_with(&self, part: &mut dyn FnMut(&Self) -> String) -> String {
        match self {
            Self::Leaf(name) => (*name).into(),
            Self::Code(code) | Self::Exact(code, _) | Self::Named(code, _) | Self::Unknown(code) => {
                code.clone()
            }
            Self::Numbers("Within", Numbers::Range(0, i64::MAX)) => "NonNegative".into(),
            Self::Numbers(name, numbers) => format!("{name}({})", numbers.code()),
            Self::Part(text, inner) => format!("{text}{})", part(inner)),
            Self::Not(inner) => format!("Not({})", part(inner)),
            Self::All(items) => combined(items.iter().map(part).collect(), ["AnyType", "AllOf", "EachOf"]),
            Self::Any(items) => {
                combined(items.iter().map(part).collect(), ["Not(AnyType)", "AnyOf", "OneOf"])
            }
        }
    }
}

/// Combines `items`, after joining those that `join` can, in either order.
fn merged(
    items: impl Iterator<Item = Term>,
    join: fn(&Term, &Term) -> Option<Term>,
    combine: fn(Vec<Term>) -> Term,
) -> Term {
    let mut kept: Vec<Term> = Vec::new();
    for item in items {
        let joined = |other: &Term| {
            (*other == item)
                .then(|| item.clone())
                .or_else(|| join(other, &item))
                .or_else(|| join(&item, other))
        };
        match kept.iter_mut().find_map(|other| Some((joined(other)?, other))) {
            Some((joined, other)) => *other = joined,
            None => kept.push(item),
        }
    }
    if kept.len() == 1 { kept.remove(0) } else { combine(kept) }
}

/// The Rust for a combination, given what stands for none, for two and for more.
fn combined(items: Vec<String>, names @ [none, two, more]: [&str; 3]) -> String {
    match &items[..] {
        [] => none.into(),
        [only] => only.clone(),
        [a, b] => format!("{two}({a}, {b})"),
        _ if items.len() <= LONGEST_TUPLE => format!("{more}(({}))", items.join(", ")),
        _ => {
            combined(items.chunks(LONGEST_TUPLE).map(|chunk| combined(chunk.into(), names)).collect(), names)
        }
    }
}
