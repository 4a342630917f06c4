//! Reads a table key by key, for scene files and glTF extras alike.

use toml::{Table, Value};

use crate::error::unknown;

/// Keys, and the other name that each goes by.
const ALIASES: [(&str, &str); 12] = [
    ("enabled", "Enabled"),
    ("contrast", "Contrast"),
    ("sun_light_blend_weight", "SunLightBlendWeight"),
    ("sun_shadow_blend_weight", "SunShadowBlendWeight"),
    ("rim_light_color", "RimLightColor"),
    ("character_sun_light_color", "CharacterSunLightColor"),
    ("birth_tiling_size", "mBirthTilingSize"),
    ("cutoff", "mCutoff"),
    ("max_added_per_frame", "mMaxAddedPerFrame"),
    ("mode", "mMode"),
    ("smoothing_mode", "mSmoothingMode"),
    ("constant_value", "constantValue"),
];

/// A wrong value is quoted up to this many characters.
const LONGEST_QUOTE: usize = 60;

/// What a value means or, if it is wrong, a phrase for what it should have been.
pub(super) type Parsed<T> = Result<T, String>;

/// A mistake, and the keys and list positions that lead to it.
#[derive(Debug)]
pub(super) struct Fault {
    pub trail: Vec<String>,
    pub cause: String,
}

/// A table that is being read. It keeps the first mistake and reads on, to learn every key that it could have.
pub(super) struct Fields<'a> {
    table: &'a Table,
    known: Vec<&'static str>,
    fault: Option<Fault>,
}

impl<'a> Fields<'a> {
    pub(super) fn new(table: &'a Table) -> Self {
        Self { table, known: Vec::new(), fault: None }
    }

    /// Reads a whole table. A key that `read` never asks for is the mistake to name, as it may explain the others.
    pub(super) fn read<T>(table: &'a Table, read: impl FnOnce(&mut Self) -> T) -> Result<T, Fault> {
        let mut fields = Self::new(table);
        let value = read(&mut fields);
        if let Some(key) = fields.unread().next() {
            return Err(Fault { trail: vec![key.into()], cause: unknown("key", key, fields.known.iter().copied()) });
        }
        fields.fault.map_or(Ok(value), Err)
    }

    /// The keys that nothing has asked for.
    pub(super) fn unread(&self) -> impl Iterator<Item = &'a str> {
        self.table.keys().map(String::as_str).filter(|key| !self.known.contains(key))
    }

    pub(super) fn take_fault(&mut self) -> Option<Fault> {
        self.fault.take()
    }

    pub(super) fn has(&mut self, key: &'static str) -> bool {
        self.find(key).is_some()
    }

    pub(super) fn get<T>(&mut self, key: &'static str, parse: impl FnOnce(&Value) -> Parsed<T>) -> Option<T> {
        let (key, value) = self.find(key)?;
        parse(value).map_err(|wanted| self.refuse(key, format!("{key} takes {wanted}, not {}", quote(value)))).ok()
    }

    pub(super) fn require<T>(&mut self, key: &'static str, parse: impl FnOnce(&Value) -> Parsed<T>) -> Option<T> {
        if !self.has(key) {
            self.refuse(key, format!("the key \"{key}\" is missing"));
        }
        self.get(key, parse)
    }

    /// Overwrites `target` if the key is there.
    pub(super) fn set<T>(&mut self, key: &'static str, target: &mut T, parse: impl FnOnce(&Value) -> Parsed<T>) {
        if let Some(value) = self.get(key, parse) {
            *target = value;
        }
    }

    /// Reads `[key]`.
    pub(super) fn table<T>(&mut self, key: &'static str, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.get(key, |value| value.as_table().map(drop).ok_or(format!("a table, which starts with [{key}]")))?;
        let (key, value) = self.find(key)?;
        self.nested(&[key], value.as_table()?, read)
    }

    /// Reads each `[[key]]`. A lone `[key]` is a list of one.
    pub(super) fn tables<T>(&mut self, key: &'static str, mut read: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let items = match self.find(key) {
            None => return Vec::new(),
            Some((_, Value::Array(items))) => items.as_slice(),
            Some((_, lone)) => std::slice::from_ref(lone),
        };
        if !items.iter().all(Value::is_table) {
            self.refuse(key, format!("{key} takes tables, each of which starts with [[{key}]]"));
        }
        let tables = items.iter().filter_map(Value::as_table).enumerate();
        tables.filter_map(|(index, table)| self.nested(&[key, &index.to_string()], table, &mut read)).collect()
    }

    /// Notes a mistake at a key.
    pub(super) fn refuse(&mut self, key: &str, cause: impl Into<String>) {
        self.fault.get_or_insert_with(|| Fault { trail: vec![key.into()], cause: cause.into() });
    }

    fn nested<T>(&mut self, trail: &[&str], table: &'a Table, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let keep = |mut fault: Fault| {
            fault.trail.splice(..0, trail.iter().map(ToString::to_string));
            self.fault.get_or_insert(fault);
        };
        Self::read(table, read).map_err(keep).ok()
    }

    /// The key as it is spelt here, and its value.
    fn find(&mut self, key: &'static str) -> Option<(&'static str, &'a Value)> {
        let table = self.table;
        let names = [key].into_iter().chain(ALIASES.iter().filter(|pair| pair.0 == key).map(|pair| pair.1));
        if !self.known.contains(&key) {
            self.known.extend(names.clone());
        }
        let mut found = names.filter_map(|name| Some((name, table.get(name)?)));
        let first = found.next();
        if let Some((alias, _)) = found.next() {
            self.refuse(alias, format!("{alias} is another name for {key}, which is given too"));
        }
        first
    }
}

fn quote(value: &Value) -> String {
    let text = match value {
        Value::String(text) => format!("{text:?}"),
        Value::Float(number) => format!("{number:?}"),
        other => other.to_string(),
    };
    text.char_indices().nth(LONGEST_QUOTE).map_or(text.clone(), |(end, _)| format!("{}...", &text[..end]))
}
