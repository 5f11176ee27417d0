//! A failure is one plain line that names the cause.

use crate::failure;

#[test]
fn a_wrong_argument_is_named_with_what_is_allowed() {
    for (line, cause) in [
        ("sim --game chess", "there is no game \"chess\"; the games are: duel"),
        ("sim --game duel --bots easy", "Duel takes 2 players, not 1"),
        ("sim --game duel --bots easy,wizard", "easy, medium, hard"),
        ("sim --set fog", "KEY=VALUE"),
        ("sim --preset slow", "there is no preset \"slow\""),
        ("sim --seed many", "invalid value 'many' for '--seed <N>'"),
        ("sim --sed 1", "a similar argument exists"),
        ("arena --matches 0", "1..=1000000"),
        ("peer --local-players 5", "1..=4"),
    ] {
        let message = failure(line);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn an_unknown_setting_lists_the_known_ones() {
    for game in peercade_rules::GAMES {
        let message = failure(&format!("sim --game {} --set rain=on", game.info.id));
        assert!(
            game.info.settings.iter().all(|setting| message.contains(setting.key)),
            "{message}"
        );
    }
}

#[test]
fn typed_control_characters_never_reach_the_terminal() {
    assert!(!failure("sim --seed \u{1b}[2J\n\u{7}").contains(['\u{1b}', '\u{7}']));
}

#[test]
fn an_unknown_version_of_the_rules_is_refused_with_the_known_ones() {
    for command in ["sim", "arena", "synctest"] {
        let message = failure(&format!("{command} --game maze --rules 99"));
        assert!(message.contains("Maze has no rules 99; its versions are: 1"), "{message}");
    }
}
