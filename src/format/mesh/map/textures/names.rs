//! What a texture's name says about the faces that have it.

use crate::vfs::bare_name;

/// Health a second, to a player who is in it.
const LAVA_DAMAGE: f64 = 100.0;
const SLIME_DAMAGE: f64 = 12.0;

/// Each mark that may start a name, with the word that stands for it in a file's name.
const MARKS: [(char, &str); 4] = [
    ('*', "star_"),
    ('+', "plus_"),
    ('{', "mask_"),
    ('-', "minu_"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Wall,
    CutOut,
    Sky,
    Liquid(Liquid),
    /// A brush that stops bodies, and is not drawn.
    Clip,
    /// One side that is not drawn, of a brush of any sort.
    Skip,
    /// A brush that gives an entity its box.
    Trigger,
    /// A brush that gives an entity its origin.
    Origin,
    /// A brush that is advice to a compiler.
    Hint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
    /// The shimmer of a teleporter, in which nobody swims.
    Portal,
}

impl Purpose {
    pub fn of(name: &str) -> Self {
        let name = with_mark(name);
        let name = bare_name(&name);
        let is_liquid = name.starts_with(['*', '!']);
        match name {
            "clip" | "playerclip" | "player_clip" | "weapclip" | "full_clip" => Self::Clip,
            "skip" | "hintskip" | "null" | "nodraw" | "caulk" | "bevel" => Self::Skip,
            "trigger" | "aaatrigger" => Self::Trigger,
            "origin" => Self::Origin,
            "hint" | "areaportal" | "clusterportal" | "botclip" => Self::Hint,
            _ if is_liquid && name.ends_with("skip") => Self::Skip,
            _ if is_liquid => Self::Liquid(Liquid::of(name)),
            _ if name.starts_with("sky") => Self::Sky,
            _ if name.starts_with('{') => Self::CutOut,
            _ => Self::Wall,
        }
    }

    pub fn is_drawn(self) -> bool {
        matches!(
            self,
            Self::Wall | Self::CutOut | Self::Sky | Self::Liquid(_)
        )
    }
}

impl Liquid {
    fn of(name: &str) -> Self {
        let has = |word: &str| name.contains(word);
        if has("lava") {
            Self::Lava
        } else if has("slime") || has("sludge") {
            Self::Slime
        } else if has("tele") {
            Self::Portal
        } else {
            Self::Water
        }
    }

    pub fn damage(self) -> f64 {
        match self {
            Self::Lava => LAVA_DAMAGE,
            Self::Slime => SLIME_DAMAGE,
            Self::Water | Self::Portal => 0.0,
        }
    }
}

/// A name's folders, with their last slash, and the rest.
fn split_folders(name: &str) -> (&str, &str) {
    name.split_at(name.len() - bare_name(name).len())
}

/// The name as a WAD has it: `star_water` becomes `*water`.
pub fn with_mark(name: &str) -> String {
    let (folders, bare) = split_folders(name);
    let marked = |(mark, word)| Some(format!("{folders}{mark}{}", bare.strip_prefix(word)?));
    let marked = MARKS.into_iter().find_map(marked);
    marked.unwrap_or_else(|| name.to_owned())
}

/// What its file may be called, without the extension. The usual spelling comes first.
pub fn file_stems(name: &str) -> Vec<String> {
    let name = with_mark(name);
    let (folders, bare) = split_folders(&name);
    let starts = |(mark, word)| Some((mark, word, bare.strip_prefix(mark)?));
    let Some((mark, word, rest)) = MARKS.into_iter().find_map(starts) else {
        return vec![name];
    };
    let mut stems = vec![format!("{folders}{word}{rest}"), name.clone()];
    match mark {
        // With no mark at all, any texture can serve as a liquid or a cut-out.
        '*' => stems.extend([format!("{folders}#{rest}"), format!("{folders}{rest}")]),
        '{' => stems.push(format!("{folders}{rest}")),
        _ => {}
    }
    stems
}

/// All that may be frames of the animation that `name` is in: `+0NAME` to `+9NAME`, or `+aNAME` to
/// `+jNAME`. Also gives its own place among them.
pub fn frames_of(name: &str) -> Option<(Vec<String>, usize)> {
    let name = with_mark(name);
    let (folders, bare) = split_folders(&name);
    let (own, rest) = bare.strip_prefix('+')?.split_at_checked(1)?;
    let with_place = |counters: &'static str| Some((counters, counters.find(own)?));
    let (counters, place) = with_place("0123456789").or(with_place("abcdefghij"))?;
    let frame = |counter| format!("{folders}+{counter}{rest}");
    Some((counters.chars().map(frame).collect(), place))
}
