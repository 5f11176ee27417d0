use super::super::element::TABLE_TEXT;
use super::super::table::parse;
use super::*;

#[test]
fn the_table_holds_all_118_elements() {
    let table = parse(TABLE_TEXT).unwrap_or_else(|error| panic!("elements.csv, {error}"));
    assert_eq!((table.len(), table[117].name.as_str()), (118, "Oganesson"));
}

#[test]
fn a_faulty_row_is_refused_with_its_line_and_the_cause() {
    for (number, row, cause) in [
        (11, "11,Na,Sodium,3,1,22990,166,+1", "there are 8 columns, not 9"),
        (11, "11,Na,Sodium,3,1,22.99,166,+1,1", "mass is \"22.99\", not a whole number"),
        (11, "12,Na,Sodium,3,1,22990,166,+1,1", "element 11 must come next, not 12"),
        (11, "11,NA,Sodium,3,1,22990,166,+1,1", "\"NA\" and \"Sodium\" are not a symbol"),
        (11, "11,Li,Sodium,3,1,22990,166,+1,1", "Lithium already has this symbol or place"),
        (11, "11,Na,Sodium,4,1,22990,166,+1,1", "Na is in period 3, not 4"),
        (11, "11,Na,Sodium,3,,22990,166,+1,1", "group must be blank for elements 57"),
        (11, "11,Na,Sodium,3,1,22990,,+1,1", "Na falls, so it needs a radius"),
        (11, "11,Na,Sodium,3,1,22990,166,+1,2", "Na has 1 valence electrons, not 2"),
        (11, "11,Na,Sodium,3,1,22990,166,+1,", "oxidation and valence must both be given"),
        (82, "82,Pb,Lead,6,14,207200,146,+2,4", "Pb at +2 has 80 electrons, which no noble gas"),
        (118, "", "the table ends after 117 elements"),
    ] {
        let mut lines: Vec<_> = TABLE_TEXT.lines().collect();
        let at = lines.iter().position(|line| line.starts_with(&format!("{number},"))).unwrap();
        lines[at] = row;
        let line = if row.is_empty() { at } else { at + 1 };
        let error = parse(&lines.join("\n")).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line {line}: {cause}")), "{error}");
    }
}

#[test]
fn a_table_saved_by_a_spreadsheet_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n", TABLE_TEXT.replace('\n', "\r\n").replace(',', ", "));
    assert_eq!(parse(&saved), parse(TABLE_TEXT));
}

#[test]
fn at_least_25_elements_from_periods_1_to_6_can_be_shot() {
    assert!(targets().count() >= 25);
    let mut periods: Vec<_> = targets().map(|element| element.facts().period).collect();
    periods.dedup();
    assert_eq!(periods, [1, 2, 3, 4, 5, 6]);
    assert!(["Tl", "Pb", "Bi"].iter().all(|symbol| !element(symbol).falls()));
}

#[test]
fn a_snapshot_cannot_name_an_unknown_element() {
    let decode = |number: u8| peercade_sim::codec::decode::<Element, 8>(&[number]).ok();
    assert_eq!([decode(0), decode(11), decode(119)], [None, Some(element("Na")), None]);
}
