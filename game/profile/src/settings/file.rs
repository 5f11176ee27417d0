//! `settings.toml`, which a person may edit.

use std::collections::BTreeSet;

use toml::de::{DeTable, DeValue};
use toml_edit::{DocumentMut, Item, Value};

use super::Preferences;
use super::spelling::plain;

const VERSION: u32 = 1;

/// What is wrong on one line.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    line: usize,
    cause: String,
}

impl Fault {
    fn new(text: &str, offset: usize, cause: String) -> Fault {
        Fault { line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(), cause }
    }
}

/// A whole file, with a comment before each group.
pub fn write(settings: &Preferences) -> String {
    let mut text = format!("# Peercade's settings, read when it starts.\nversion = {VERSION}\n");
    for (key, value) in settings.entries() {
        text += match key.as_str() {
            "name" => "\n# Left empty, the name is made up and the server is the built-in one.\n",
            "ice" => "# STUN and TURN servers, for relays or a server that names none.\n",
            "relays" => {
                "# For rooms on the internet: Nostr relays, and the page that links open.\n"
            }
            "internet" => {
                "# Whether new rooms are for the internet, and whether you agree to relays.\n"
            }
            "music_volume" => "\n# From 0 to 100.\n",
            "keys1_up" => "\n# Four players at one keyboard. Keys are named as on a US keyboard.\n",
            "pad_up" => "\n# South, East, West and North are the four buttons on the right.\n",
            "full_screen" | "keys2_up" | "keys3_up" | "keys4_up" => "\n",
            _ => "",
        };
        text += &format!("{key} = {value}\n");
    }
    text
}

/// The settings in `text`. One that is wrong keeps its default and is named with its line.
pub fn read(text: &str) -> (Preferences, Vec<Fault>) {
    let mut settings = Preferences::default();
    let (table, errors) = DeTable::parse_recoverable(text);
    if let Err(newer) = check_version(text, table.get_ref()) {
        return (settings, vec![newer]);
    }
    let mut faults: Vec<_> = errors.iter().map(|error| syntax(text, error)).collect();
    let (mut fields, mut seen) = (settings.fields(), BTreeSet::new());
    for (key, value) in table.get_ref() {
        let (name, typed) = (plain(key.get_ref()), scalar(value.get_ref()));
        let here = |cause| Fault::new(text, key.span().start, cause);
        let unparsed = faults.iter().any(|fault| fault.line == here(String::new()).line);
        let fault = match fields.iter_mut().find(|(known, _)| plain(known) == name) {
            _ if unparsed || name == "version" => None,
            None => Some(format!("there is no setting {:?}", key.get_ref())),
            Some((key, _)) if !seen.insert(name) => Some(format!("{key} is set twice")),
            Some((key, field)) => {
                let set = typed.ok_or("a single value").and_then(|typed| field.set(&typed));
                let written = text.get(value.span()).unwrap_or_default();
                set.err().map(|allowed| format!("{key} must be {allowed}, not {written}"))
            }
        };
        faults.extend(fault.map(here));
    }
    faults.sort_by_key(|fault| fault.line);
    faults.dedup_by_key(|fault| fault.line);
    (settings, faults)
}

/// `text` with these keys set to these values, and all else as it was.
pub fn edit(text: &str, changes: &[(String, Value)]) -> Result<String, Fault> {
    let table = DeTable::parse(text).map_err(|error| syntax(text, &error))?.into_inner();
    check_version(text, &table)?;
    if let Some((key, _)) = table.iter().find(|(_, value)| scalar(value.get_ref()).is_none()) {
        let cause = format!("{} must be a single value", key.get_ref());
        return Err(Fault::new(text, key.span().start, cause));
    }
    let parsed = text.parse::<DocumentMut>();
    let mut document = parsed.map_err(|error| Fault::new(text, 0, error.message().to_owned()))?;
    for (key, value) in changes {
        let written =
            document.iter().map(|(written, _)| written).find(|it| plain(it) == plain(key));
        let (key, mut value) = (written.unwrap_or(key).to_owned(), value.clone());
        if let Some(old) = document.get(&key).and_then(Item::as_value) {
            value.decor_mut().clone_from(old.decor());
        }
        document[&key] = value.into();
    }
    // toml_edit drops a byte order mark, and ends every line with LF.
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok(document.to_string().lines().fold(mark.to_owned(), |text, line| text + line + line_end))
}

fn check_version(text: &str, table: &DeTable) -> Result<(), Fault> {
    let stated = table.iter().find(|(key, _)| plain(key.get_ref()) == "version");
    let Some((key, value)) = stated else { return Ok(()) };
    let cause = match scalar(value.get_ref()).and_then(|version| version.parse().ok()) {
        Some(..=VERSION) => return Ok(()),
        Some(newer) => format!("it has format {newer}, which needs a newer Peercade"),
        None => format!("version must be {VERSION}"),
    };
    Err(Fault::new(text, key.span().start, cause))
}

fn syntax(text: &str, error: &toml::de::Error) -> Fault {
    Fault::new(text, error.span().map_or(0, |span| span.start), error.message().to_owned())
}

fn scalar(value: &DeValue) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.as_str().trim_end_matches(".0").to_owned()),
        DeValue::Boolean(on) => Some(on.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}
