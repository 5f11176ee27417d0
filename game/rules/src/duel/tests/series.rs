//! A best of three.

use super::*;

fn series() -> Duel {
    Duel::new(&setup(3, &[("best_of_three", "on")]))
}

impl Duel {
    /// Has `seat` fell her rival, and waits for what comes next.
    fn win_game(&mut self, seat: Seat) {
        (self.position.phase, self.position.actor) = (Phase::Fighting { turns: 0 }, seat);
        self.position.duellists[rival_of(seat).index()].life = 1;
        self.act(Act::Attack);
        self.idle(BREAK_TICKS);
    }
}

#[test]
fn the_second_game_is_the_first_with_places_and_the_first_move_swapped() {
    let mut duel = series();
    let first = duel.position;
    duel.win_game(FAIRY);
    let second = duel.position;
    assert_eq!(
        (second.board, second.pickups, duel.lives()),
        (first.board, first.pickups, [100; 2])
    );
    assert_eq!((second.actor, second.acting().tile), (rival_of(first.actor), first.acting().tile));
    assert_eq!((duel.winners(), duel.series().unwrap().game()), (None, 2));
}

#[test]
fn two_games_win_it_and_a_third_is_on_a_new_island() {
    let mut duel = series();
    let first = duel.position.board;
    [FAIRY, WITCH].into_iter().for_each(|seat| duel.win_game(seat));
    assert!(duel.position.board != first && duel.winners().is_none());
    duel.win_game(WITCH);
    assert_eq!((duel.winners(), duel.scores()), (Some(vec![WITCH]), vec![1, 2]));
}

#[test]
fn a_surrender_gives_up_all_three() {
    let mut duel = series();
    duel.win_game(FAIRY);
    duel.surrender(FAIRY, &mut Vec::new());
    assert_eq!(duel.winners(), Some(vec![WITCH]));
}
