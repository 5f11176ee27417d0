use super::*;

const LANTERN: &str = board::SOURCES[0].1;

/// The first maze with `symbols` written over it from each tile rightwards.
fn edited(edits: &[(Tile, &str)]) -> String {
    let mut lines: Vec<_> = LANTERN.lines().map(str::to_owned).collect();
    for &(Tile { x, y }, symbols) in edits {
        let x = usize::from(x);
        lines[usize::from(y) + 1].replace_range(x..x + symbols.len(), symbols);
    }
    lines.join("\n")
}

fn fault(text: &str) -> String {
    text.parse::<Board>().err().expect("the maze is refused").to_string()
}

#[test]
fn every_maze_file_is_sound() {
    for (file, text) in board::SOURCES {
        let board = text.parse::<Board>().unwrap_or_else(|error| panic!("{file}: {error}"));
        assert_eq!(board.large_dots.count(), if board.rows > 25 { 8 } else { 4 }, "{file}");
    }
}

#[test]
fn four_mazes_rotate_with_the_level_and_four_larger_ones_for_more_than_four_players() {
    let names = |seats| [1, 2, 3, 4, 5].map(|level| Board::of_level(level, seats).name.as_str());
    assert_eq!(names(4), ["Lantern", "Orchard", "Harbour", "Citadel", "Lantern"]);
    assert_eq!(names(5), ["Carnival", "Meadow", "Bazaar", "Palace", "Carnival"]);
}

#[test]
fn a_maze_saved_by_any_editor_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n\r\n", LANTERN.replace('\n', "  \r\n"));
    assert_eq!(saved.parse::<Board>().unwrap().dots, Board::of_level(1, 1).dots);
}

#[test]
fn a_ragged_row_is_named() {
    let ragged = LANTERN.replacen("#o####", "#o###", 1);
    assert_eq!(fault(&ragged), "line 4: the row has 24 tiles, not 25");
}

#[test]
fn an_unreachable_dot_is_named() {
    assert_eq!(
        fault(&edited(&[(tile(1, 6), "."), (tile(1, 7), "##"), (tile(1, 8), "#")])),
        "line 8: the dot in column 2 cannot be reached from the start"
    );
}

#[test]
fn a_maze_without_a_pen_is_refused() {
    assert_eq!(fault(&LANTERN.replace(['P', '-'], "#")), "line 1: the maze has no pen");
}

#[test]
fn every_other_fault_has_its_line_and_cause() {
    let cases = [
        (String::new(), "line 1: the first line must be"),
        (LANTERN.replace("maze 1", "maze 2"), "line 1: the first line must be `maze 1: `"),
        (format!("{LANTERN}###"), "line 1: the maze has 26 rows"),
        (LANTERN.replacen('.', "é", 1), "line 3: 'é' in column 2 is not"),
        (LANTERN.replace('S', " "), "line 1: the maze has no start"),
        (edited(&[(tile(1, 23), "S")]), "line 25: column 2 has a second start"),
        (edited(&[(tile(12, 13), " ")]), "line 13: the pen must be"),
        (edited(&[(tile(12, 11), "#"), (tile(0, 24), "-")]), "line 26: the pen must be"),
        (edited(&[(tile(14, 17), "#")]), "line 19: the start needs 3 corridor tiles"),
        (edited(&[(tile(0, 4), ".")]), "line 6: column 1 opens the edge"),
        (edited(&[(tile(3, 1), "#")]), "line 3: column 3 is a dead end"),
        (edited(&[(tile(2, 2), ".")]), "line 3: the corridor is two tiles wide at column 2"),
    ];
    for (text, wanted) in cases {
        assert!(fault(&text).starts_with(wanted), "{} is not {wanted}", fault(&text));
    }
}
