//! Facts about fields, which a macro may not know but a constant can work out.

/// Something that is true or false of the fields of an op.
#[derive(Clone)]
pub enum Condition {
    /// It is decided.
    Known(bool),
    /// A field, and a case of `opweave::__private::Is`.
    Is(String, &'static str),
    /// The constraint of this field allows only one type.
    Exact(String),
    /// This result is `Inferred`, but has nothing to be inferred from.
    LacksType(String),
    /// A format that shows these fields, and the types of those, covers this group.
    Covers(usize, Vec<String>, Vec<String>),
    /// That does not hold.
    Not(Box<Self>),
    /// Both hold.
    And(Box<[Self; 2]>),
}

impl Condition {
    /// That `field` is `what`.
    pub fn is(field: &str, what: &'static str) -> Self {
        Self::Is(field.into(), what)
    }

    /// That both hold.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Known(false), _) | (_, Self::Known(false)) => Self::Known(false),
            (Self::Known(true), other) | (other, Self::Known(true)) => other,
            (a, b) => Self::And(Box::new([a, b])),
        }
    }

    /// That either holds.
    pub fn or(self, other: Self) -> Self {
        !(!self).and(!other)
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Known(value) => Self::Known(!value),
            Self::Not(inner) => *inner,
            other => Self::Not(Box::new(other)),
        }
    }
}
