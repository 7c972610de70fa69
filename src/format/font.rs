//! Which characters the font has, and where each is on its two sheets.

use std::sync::LazyLock;

use glam::UVec2;
use serde::{Deserialize, Deserializer};
use unicode_normalization::UnicodeNormalization;

/// A grid of equal cells, read in rows from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    /// From the space onwards.
    Ascii,
    /// The upper half of Windows-1252, which is Latin-1 and common punctuation.
    Latin,
}

impl Sheet {
    /// Columns and rows.
    pub fn grid(self) -> UVec2 {
        match self {
            Self::Ascii => UVec2::new(16, 6),
            Self::Latin => UVec2::new(16, 8),
        }
    }
}

static LATIN: LazyLock<Vec<char>> = LazyLock::new(|| {
    let bytes = Vec::from_iter(0x80..=0xff);
    encoding_rs::WINDOWS_1252.decode(&bytes).0.chars().collect()
});

/// The sheet that `character` is on, with its column and row. `None` if it cannot be drawn.
pub fn cell_of(character: char) -> Option<(Sheet, UVec2)> {
    let (sheet, index) = match character {
        _ if character.is_control() => return None,
        ' '..='~' => (Sheet::Ascii, character as u32 - ' ' as u32),
        // Two hyphens and the minus sign.
        '\u{2010}' | '\u{2011}' | '\u{2212}' => return cell_of('-'),
        _ if character.is_whitespace() => return cell_of(' '),
        _ => (
            Sheet::Latin,
            LATIN.iter().position(|&own| own == character)? as u32,
        ),
    };
    let columns = sheet.grid().x;
    Some((sheet, UVec2::new(index % columns, index / columns)))
}

/// With each accent joined to its letter, as the font has them. macOS often stores the two apart.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// Reads a key whose text is for the screen. A name is not read so, since it has to match a file's.
pub(super) fn shown_text<'de, D: Deserializer<'de>, T: From<String>>(
    source: D,
) -> Result<T, D::Error> {
    Ok(composed(&String::deserialize(source)?).into())
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::format::image_file;
    use crate::vfs::Vfs;

    #[test]
    fn latin_1_and_common_punctuation_each_have_a_shape_of_their_own() {
        let file = Vfs::built_in().read("assets/ui/font_latin.png").unwrap();
        let sheet = image_file::decode(&file.bytes, "png").unwrap();
        let size = UVec2::from(sheet.dimensions()) / Sheet::Latin.grid();
        let mut shapes = HashMap::new();
        for character in ('¡'..='ÿ').chain("—–‘’“”„…•€™Œœ".chars()) {
            let (Sheet::Latin, cell) = cell_of(character).unwrap() else {
                panic!("{character} is on the wrong sheet");
            };
            let corner = cell * size;
            let glyph = image::imageops::crop_imm(&sheet, corner.x, corner.y, size.x, size.y);
            let ink = Vec::from_iter(glyph.to_image().pixels().map(|pixel| pixel[3] > 0));
            assert!(ink.contains(&true), "{character} is blank");
            assert_eq!(shapes.insert(ink, character), None, "{character}");
        }
        assert_eq!(['Ж', '→', '\u{81}', '\t'].map(cell_of), [None; 4]);
    }
}
