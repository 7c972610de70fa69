//! Guesses what a misspelt name was meant to be.

/// The most names that a caller compares an unknown one with, since a file may have many of both.
pub const MOST_COMPARED: usize = 2_000;

/// The name in `known` that `name` is most likely a typo of, if any is close enough.
pub fn closest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    /// Bytes. Edit distance is quadratic, so longer names get no suggestion.
    const LONGEST: usize = 64;
    if name.len() > LONGEST {
        return None;
    }
    let name = name.to_lowercase();
    let most_slips = name.len().div_ceil(3);
    let is_alike = |other: &&&str| other.len().abs_diff(name.len()) <= most_slips;
    let slips = |&other: &&'a str| (strsim::osa_distance(&name, other), other);
    let (slips, nearest) = known.iter().filter(is_alike).map(slips).min()?;
    (slips <= most_slips && slips < name.len()).then_some(nearest)
}

/// How a message about the unknown `name` ends: with a guess, or else with the choices.
pub fn suggestion(name: &str, known: &[impl AsRef<str>]) -> String {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    match closest(name, &known) {
        Some(meant) if meant.eq_ignore_ascii_case(name) => {
            format!("it has to be in lower case: did you mean `{meant}`?")
        }
        Some(meant) => format!("did you mean `{meant}`?"),
        None if known.is_empty() => "there are none".into(),
        None if known.len() > MOST_LISTED => {
            format!("the choices begin {}", known[..MOST_LISTED].join(", "))
        }
        None => format!("the choices are {}", known.join(", ")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_near_miss_is_guessed_at() {
        let known = ["at", "crate", "grate", "yaw"];
        let guesses = ["craet", "YAW", "piano", "x"].map(|name| closest(name, &known));
        assert_eq!(guesses, [Some("crate"), Some("yaw"), None, None]);
    }
}
