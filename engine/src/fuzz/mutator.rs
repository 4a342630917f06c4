//! Ways to damage bytes, text and JSON.

use serde_json::{Value, json};

use crate::geometry::Random;

const NUMBERS: [&str; 22] = [
    "0",
    "-0.0",
    "1",
    "-1",
    "2",
    "3",
    "0.5",
    "7",
    "90",
    "180",
    "255",
    "360",
    "65536",
    "1e-9",
    "1e-38",
    "1e9",
    "-1e9",
    "3e38",
    "4294967296",
    "nan",
    "inf",
    "1,5",
];
const SCRAPS: [&str; 20] = [
    "", " ", "\n", "\r", "\t", "\"", "'", "\\", "=", "[", "]", "[[", "{}", "[]", ",", "true", "é", "\u{130}", "\u{1b}",
    "../",
];

pub(crate) struct Mutator(Random);

impl Mutator {
    pub(super) fn new(seed: u64) -> Self {
        Self(Random::new(seed))
    }

    /// A number under `count`.
    pub(crate) fn below(&mut self, count: usize) -> usize {
        self.0.bits() as usize % count.max(1)
    }

    pub(crate) fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Overwrites a byte or a word, or seldom cuts a stretch out or repeats it.
    pub(crate) fn bytes(&mut self, bytes: &mut Vec<u8>) {
        // Counts and lengths lie mostly at the start.
        let reach = *self.pick(&[64, bytes.len(), bytes.len()]);
        let at = self.below(bytes.len().min(reach));
        let end = bytes.len().min(at + self.below(64));
        match self.below(12) {
            0 => drop(bytes.drain(at..end)),
            1 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
            _ => self.overwrite(&mut bytes[at..]),
        }
    }

    /// Changes the first byte or word.
    pub(crate) fn overwrite(&mut self, bytes: &mut [u8]) {
        let floats = [f32::NAN, f32::INFINITY, f32::MAX, -1.0, 1e-30, 1e9].map(f32::to_bits);
        let word = [*self.pick(&floats), 1 << self.below(32), u32::MAX, 0, self.0.bits() as u32];
        let (word, length) = (self.pick(&word).to_le_bytes(), *self.pick(&[1, 4]));
        bytes.iter_mut().zip(&word[..length]).for_each(|(byte, new)| *byte = *new);
    }

    /// Swaps a number for an odd one or a word for another of the text's, moves a line, or adds a scrap.
    pub(crate) fn text(&mut self, text: &str) -> String {
        let is_word = |letter: char| letter.is_alphanumeric() || "_.-".contains(letter);
        let mut parts = Vec::new();
        for part in text.split_inclusive(|letter| !is_word(letter)) {
            let word = part.trim_end_matches(|letter| !is_word(letter));
            parts.extend([word, &part[word.len()..]].into_iter().filter(|part| !part.is_empty()));
        }
        parts.push("");
        let numbers = Vec::from_iter((0..parts.len()).filter(|&index| parts[index].parse::<f64>().is_ok()));
        let (any, other) = (self.below(parts.len()), *self.pick(&parts));
        match self.below(10) {
            0 => parts[any] = other,
            1 => parts.insert(any, *self.pick(&SCRAPS)),
            2..=4 => {
                let mut lines = Vec::from_iter(text.split('\n'));
                let line = lines.remove(self.below(lines.len()));
                (0..self.below(2)).for_each(|_| lines.insert(self.below(lines.len()), line));
                return lines.join("\n");
            }
            _ => parts[numbers.get(self.below(numbers.len())).copied().unwrap_or(any)] = *self.pick(&NUMBERS),
        }
        parts.concat()
    }

    /// Gives a leaf an odd value, or seldom drops a branch or copies one over another.
    pub(crate) fn json(&mut self, root: &mut Value) {
        let number = self.pick(&NUMBERS).parse().unwrap_or_default();
        let odd = [json!(5120 + self.below(7)), json!(1_u64 << self.below(64)), json!(-3e38), Value::Null, number];
        let (new, depth) = match self.below(10) {
            0 => (self.descend(root, 3).clone(), 3),
            1 => (self.pick(&[json!([]), json!({}), json!("")]).clone(), 1 + self.below(4)),
            2..=5 => (self.pick(&odd).clone(), usize::MAX),
            _ => (self.below(8).into(), usize::MAX),
        };
        *self.descend(root, depth) = new;
    }

    fn descend<'a>(&mut self, value: &'a mut Value, depth: usize) -> &'a mut Value {
        let count = value.as_array().map(Vec::len).or(value.as_object().map(|object| object.len())).unwrap_or(0);
        let index = self.below(count);
        match (count.min(depth), value) {
            (1.., Value::Array(values)) => self.descend(&mut values[index], depth - 1),
            (1.., Value::Object(values)) => self.descend(values.values_mut().nth(index).unwrap(), depth - 1),
            (_, leaf) => leaf,
        }
    }
}
