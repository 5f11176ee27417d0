//! `sim`, `arena` and `synctest`.

use serde_json::{Value, json};

use crate::{every_mode, json, json_lines, text};

#[test]
fn every_mode_plays_the_same_in_sim_and_under_rollback() {
    for (game, mode) in every_mode() {
        let flags = format!("{mode} --seed 7 --max-ticks {}", 20 * game.info.ticks_per_second);
        let (sim, synctest) = (json(&format!("sim {flags}")), json(&format!("synctest {flags}")));
        assert_eq!((&sim["game"], &sim["seed"]), (&json!(game.info.id), &json!(7)));
        assert_eq!(synctest["mismatches"], 0, "{mode}");
        assert_eq!((&synctest["ticks"], &synctest["hash"]), (&sim["ticks"], &sim["hash"]));
        assert!(synctest["reloads"].as_u64().unwrap() > 0, "{mode}");
    }
}

#[test]
fn every_game_ends_by_its_rules_and_reports_its_stats() {
    for game in peercade_rules::GAMES {
        let bots = vec!["easy"; usize::from(*game.seats(&Default::default()).start())];
        let result = json(&format!("sim --game {} --bots {}", game.info.id, bots.join(",")));
        assert_eq!(result["finished"], true, "{result}");
        assert_eq!(result["scores"].as_array().unwrap().len(), bots.len());
        let promised: &[&str] = match game.info.id {
            "maze" => &["level"],
            "conquest" => &["rounds", "ended_by"],
            _ => &[],
        };
        assert!(promised.iter().all(|name| !result["stats"][name].is_null()), "{result}");
    }
}

#[test]
fn max_ticks_leaves_a_match_unfinished() {
    let result = json("sim --game duel --max-ticks 5");
    assert_eq!((&result["ticks"], &result["finished"]), (&json!(5), &json!(false)));
    assert_eq!(result["winners"], json!([]));
    assert_eq!(json("arena --game duel --max-ticks 5 --matches 3")["unfinished"], 3);
}

#[test]
fn names_forgive_their_letter_case() {
    assert_eq!(json("sim --game DUEL --bots Easy,MEDIUM"), json("sim --bots easy,medium"));
}

#[test]
fn the_arena_rotates_seeds_and_seats_and_credits_the_bot() {
    let mut lines = json_lines("arena --game duel --bots medium,easy --seed 3 --matches 5 --each");
    let report = lines.pop().unwrap();
    let (mut wins, mut wins_by_seat) = ([0; 2], [0; 2]);
    for (round, result) in lines.iter().enumerate() {
        let bots = ["medium,easy", "easy,medium"][round % 2];
        assert_eq!(result, &json(&format!("sim --game duel --bots {bots} --seed {}", 3 + round)));
        for seat in result["winners"].as_array().unwrap().iter().filter_map(Value::as_u64) {
            wins[(seat as usize + round) % 2] += 1;
            wins_by_seat[seat as usize] += 1;
        }
    }
    assert_eq!(report["matches"], 5);
    assert_eq!((&report["wins"], &report["wins_by_seat"]), (&json!(wins), &json!(wins_by_seat)));
    let longest = lines.iter().filter_map(|result| result["ticks"].as_u64()).max();
    assert_eq!(report["ticks"]["max"].as_u64(), longest);
}

#[test]
fn the_arena_counts_wins_by_place_in_the_turn_order_where_there_is_one() {
    let report = json("arena --game duel --bots easy,easy --matches 30");
    let won_by = &report["stats"]["won_by"];
    assert_eq!(report["wins_by_order"], json!([won_by["first_mover"], won_by["second_mover"]]));
    assert!(json("arena --game atoms --matches 1 --max-ticks 9")["wins_by_order"].is_null());
}

#[test]
fn the_tables_have_the_arenas_figures() {
    let (flags, arena) = ("--game duel --matches 12", |bots| {
        json(&format!("arena --game duel --matches 12 --bots {bots}"))
    });
    let [fairness, ladder] = ["fairness", "ladder"].map(|it| json_lines(&format!("{it} {flags}")));
    assert_eq!((fairness.len(), ladder.len()), (5, 4));
    assert_eq!(fairness[1]["wins_by_order"], arena("easy,easy")["wins_by_order"]);
    assert_eq!(ladder[1]["wins"], arena("medium,easy")["wins"][0]);
    assert!(crate::failure("ladder --bots easy,easy").contains("leave --bots out"));
}

#[test]
fn away_gives_the_first_bots_seat_to_the_stand_in_for_a_while() {
    let ticks =
        |away| json(&format!("arena --game duel --matches 1{away}"))["ticks"]["max"].as_u64();
    assert!(ticks(" --away 0-999") > ticks(""));
    assert!(crate::failure("arena --away 9").contains("such as 30-90"));
}

/// The hash is that of two hard bots in the first release.
#[test]
fn the_yardstick_hard_1_plays_as_the_hard_bot_of_version_1_did() {
    let played = json("sim --game conquest --rules 1 --bots hard-1,hard-1 --seed 1 --set fog=on");
    assert_eq!(played["hash"], "562caea79e596bf2");
}

#[test]
fn every_yardstick_takes_a_seat() {
    for game in peercade_rules::GAMES {
        for name in game.yardsticks() {
            let bots = vec![name; usize::from(*game.seats(&Default::default()).start())];
            let flags = format!("--game {} --bots {}", game.info.id, bots.join(","));
            assert_eq!(
                json(&format!("arena {flags} --matches 1 --max-ticks 200"))["bots"][0],
                name
            );
        }
    }
}

#[test]
fn without_json_the_commands_print_for_a_person() {
    assert!(text("sim --game duel --bots easy,easy").starts_with("duel, seed 0: "));
    assert!(text("arena --game duel --bots easy,easy --matches 2").contains("wins by seat"));
    assert!(text("synctest --game duel --max-ticks 50").contains("0 mismatches"));
}
