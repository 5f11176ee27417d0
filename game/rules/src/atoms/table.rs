//! Reads the element table, and refuses a row that a chemist would.

use super::facts::{Facts, Shell};

const HEADER: &str = "number,symbol,name,period,group,mass,radius,oxidation,valence";
const ELEMENTS: usize = 118;
/// The electrons of helium to oganesson: the counts that fill an outer shell.
const NOBLE_GASES: [u8; 7] = [2, 10, 18, 36, 54, 86, 118];

/// What is wrong with the table, and where.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub(super) struct TableError {
    line: usize,
    cause: String,
}

/// Every element, in order of atomic number.
pub(super) fn parse(text: &str) -> Result<Vec<Facts>, TableError> {
    let mut rows = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines().map(str::trim))
        .filter(|(_, row)| !row.is_empty() && !row.starts_with('#'));
    let (mut last_line, header) = rows.next().unwrap_or((1, ""));
    if !header.replace(' ', "").eq_ignore_ascii_case(HEADER) {
        return Err(TableError { line: last_line, cause: format!("the header must be {HEADER}") });
    }
    let mut table = Vec::new();
    for (line, row) in rows {
        table.push(parse_row(row, &table).map_err(|cause| TableError { line, cause })?);
        last_line = line;
    }
    if table.len() != ELEMENTS {
        let cause = format!("the table ends after {} elements, not {ELEMENTS}", table.len());
        return Err(TableError { line: last_line, cause });
    }
    Ok(table)
}

fn parse_row(row: &str, earlier: &[Facts]) -> Result<Facts, String> {
    let cells: Vec<_> = row.split(',').map(str::trim).collect();
    let [number, symbol, name, period, group, mass, radius, oxidation, valence] = cells[..] else {
        return Err(format!("there are {} columns, not 9", cells.len()));
    };
    let shell = match (cell("oxidation", oxidation, -4, 4)?, cell("valence", valence, 1, 8)?) {
        (Some(oxidation), Some(valence)) => Some(Shell { oxidation, valence }),
        (None, None) => None,
        _ => return Err("oxidation and valence must both be given, or both be blank".into()),
    };
    let facts = Facts {
        number: cell("number", number, 1, 118)?.ok_or("number is blank")?,
        symbol: symbol.into(),
        name: name.into(),
        period: cell("period", period, 1, 7)?.ok_or("period is blank")?,
        group: cell("group", group, 1, 18)?,
        mass_milli_u: cell("mass", mass, 1_000, 300_000)?.ok_or("mass is blank")?,
        radius_pm: cell("radius", radius, 25, 260)?,
        shell,
    };
    check_place(&facts, earlier)?;
    shell.map_or(Ok(()), |shell| check_shell(&facts, shell))?;
    Ok(facts)
}

fn cell<T>(column: &str, text: &str, min: T, max: T) -> Result<Option<T>, String>
where
    T: std::str::FromStr + std::fmt::Display + PartialOrd,
{
    match text.parse() {
        _ if text.is_empty() => Ok(None),
        Ok(value) if min <= value && value <= max => Ok(Some(value)),
        _ => Err(format!("{column} is {text:?}, not a whole number from {min} to {max}")),
    }
}

fn check_place(facts: &Facts, earlier: &[Facts]) -> Result<(), String> {
    let Facts { number, symbol, name, period, group, .. } = facts;
    let is_word = |text: &str| {
        let mut letters = text.chars();
        letters.next().is_some_and(|first| first.is_ascii_uppercase())
            && letters.all(|letter| letter.is_ascii_lowercase())
    };
    let true_period = 1 + NOBLE_GASES.iter().filter(|&gas| gas < number).count();
    let clashes = |other: &&Facts| {
        other.symbol == *symbol
            || group.is_some() && (other.period, other.group) == (*period, *group)
    };
    if usize::from(*number) != earlier.len() + 1 {
        Err(format!("element {} must come next, not {number}", earlier.len() + 1))
    } else if symbol.len() > 2 || !is_word(symbol) || !is_word(name) {
        Err(format!("{symbol:?} and {name:?} are not a symbol and a name"))
    } else if usize::from(*period) != true_period {
        Err(format!("{symbol} is in period {true_period}, not {period}"))
    } else if group.is_none() != matches!(number, 57..=71 | 89..=103) {
        Err("group must be blank for elements 57 to 71 and 89 to 103, and only for those".into())
    } else if let Some(other) = earlier.iter().find(clashes) {
        Err(format!("{} already has this symbol or place", other.name))
    } else {
        Ok(())
    }
}

/// The game's one law: the hits leave exactly the electrons of a noble gas.
fn check_shell(facts: &Facts, Shell { oxidation, valence }: Shell) -> Result<(), String> {
    let symbol = &facts.symbol;
    let electrons = facts.number.saturating_add_signed(-oxidation);
    let true_valence = match oxidation {
        1.. => oxidation.unsigned_abs(),
        _ => facts.full_shell() - oxidation.unsigned_abs().min(facts.full_shell()),
    };
    if !NOBLE_GASES.contains(&electrons) {
        Err(format!("{symbol} at {oxidation:+} has {electrons} electrons, which no noble gas has"))
    } else if valence != true_valence {
        Err(format!("{symbol} has {true_valence} valence electrons, not {valence}"))
    } else if facts.radius_pm.is_none() {
        Err(format!("{symbol} falls, so it needs a radius"))
    } else {
        Ok(())
    }
}
