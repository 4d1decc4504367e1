//! Where a format prints spaces. As in MLIR, that depends only on the order of its elements.

pub(crate) struct Spacing {
    wants_space: bool,
    after_punctuation: bool,
}

impl Spacing {
    /// Just after the name.
    pub(crate) const START: Self = Self { wants_space: true, after_punctuation: false };

    /// Whether a space comes before a literal.
    pub(crate) fn literal(&mut self, token: &str) -> bool {
        let hugs = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
        let has_space = self.wants_space && !(token.len() == 1 && hugs.contains(token));
        self.wants_space = !(token.len() == 1 && "<({[".contains(token));
        self.after_punctuation = !token.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
        has_space
    }

    /// Whether a space comes before a field or a directive.
    pub(crate) fn value(&mut self) -> bool {
        let has_space = self.wants_space || !self.after_punctuation;
        *self = Self::START;
        has_space
    }

    pub(crate) fn whitespace(&mut self, text: &str) {
        *self = Self { wants_space: false, after_punctuation: text != " " };
    }

    /// A dictionary prints its own space.
    pub(crate) fn dictionary(&mut self) {
        self.after_punctuation = false;
    }
}
