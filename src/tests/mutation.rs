//! Damaged files are refused or loaded, and what loads can be played, all with no panic.

use crate::fuzzing::{SAMPLES, play, read};
use crate::testing::TestRng;

const ODD_WORDS: [&str; 11] = [
    "",
    "-1",
    "0",
    "nan",
    "1e-30",
    "1e308",
    "9999999",
    "-9999999",
    "2147483647",
    "é\0",
    "\n\n",
];

fn pick(count: usize, rng: &mut TestRng) -> usize {
    rng.between(0.0, count as f64 - 0.5) as usize
}

/// Replaces, repeats or cuts off a few words.
fn damaged_text(text: &str, rng: &mut TestRng) -> String {
    let words = text.split_inclusive([' ', '\n', ',', '[', ']', '=', '/', ':', '}']);
    let mut words: Vec<String> = words.map(String::from).collect();
    for _ in 0..=pick(2, rng) {
        let place = pick(words.len(), rng);
        let separator = words[place].chars().last().unwrap_or(' ');
        match pick(12, rng) {
            0 => words.truncate(place + 1),
            1 => words[place] = words[pick(words.len(), rng)].clone(),
            _ => words[place] = format!("{}{separator}", ODD_WORDS[pick(ODD_WORDS.len(), rng)]),
        }
    }
    words.concat()
}

/// Changes a few bytes, most often near the start, where a header is.
fn damaged_bytes(bytes: &[u8], rng: &mut TestRng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..=pick(3, rng) {
        let reach = [48, bytes.len(), bytes.len()][pick(3, rng)];
        bytes[pick(reach, rng)] = pick(256, rng) as u8;
    }
    bytes
}

#[test]
fn no_damage_to_any_file_causes_a_panic() {
    const ROUNDS: usize = 120;
    let mut rng = TestRng::new(1);
    for (name, sample) in SAMPLES.iter() {
        assert!(read(name, sample) && play(name, sample).is_some(), "{name}");
        let mut taken = 0;
        for _ in 0..ROUNDS {
            let bytes = match str::from_utf8(sample) {
                Ok(text) => damaged_text(text, &mut rng).into_bytes(),
                Err(_) => damaged_bytes(sample, &mut rng),
            };
            if read(name, &bytes) {
                taken += 1;
                play(name, &bytes);
            }
        }
        assert!(
            (1..ROUNDS).contains(&taken),
            "{name}: some should be refused, and {taken} were not"
        );
    }
}
