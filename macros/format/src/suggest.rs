//! Hints for names that do not exist.

/// Ends a message about an unknown `name`: with the one that was probably meant, or else with all.
pub fn alternatives(name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    alternatives_among(name, &mut known.into_iter().map(|other| other.as_ref().to_owned()))
}

/// Not generic, so that it is compiled once.
fn alternatives_among(name: &str, known: &mut dyn Iterator<Item = String>) -> String {
    let known: Vec<_> = known.collect();
    let nearest = known.iter().map(|other| (strsim::damerau_levenshtein(name, other), other)).min();
    match nearest {
        Some((distance, other)) if distance <= (name.len() / 3).max(1) => {
            format!("; did you mean `{other}`?")
        }
        Some(_) => format!("; write one of `{}`", known.join("`, `")),
        None => String::new(),
    }
}
