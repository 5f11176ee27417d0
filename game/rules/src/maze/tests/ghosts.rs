use super::*;
use crate::maze::ghost::Personality;
use crate::maze::pace::Pace;

const HER: Tile = tile(6, 4);

fn aim(personality: Personality, own: Tile, facing: Dir) -> (i32, i32) {
    personality.aim(Board::of_level(1, 1), own, Body::at(HER, facing), tile(3, 7))
}

#[test]
fn the_chaser_aims_at_her_tile() {
    assert_eq!(aim(Personality::Chaser, tile(1, 1), Dir::Left), (6, 4));
}

#[test]
fn the_ambusher_aims_four_tiles_ahead_of_her() {
    let aims = Dir::ALL.map(|facing| aim(Personality::Ambusher, tile(1, 1), facing));
    assert_eq!(aims, [(6, 0), (2, 4), (6, 8), (10, 4)]);
}

#[test]
fn the_flanker_mirrors_the_chaser_about_the_tile_two_ahead_of_her() {
    assert_eq!(aim(Personality::Flanker, tile(1, 1), Dir::Right), (13, 1));
    assert_eq!(aim(Personality::Flanker, tile(1, 1), Dir::Up), (9, -3));
}

#[test]
fn the_shy_one_chases_only_from_more_than_eight_tiles_away() {
    assert_eq!(aim(Personality::Shy, tile(15, 4), Dir::Up), (6, 4));
    assert_eq!(
        aim(Personality::Shy, tile(14, 4), Dir::Up),
        Personality::Shy.corner(Board::of_level(1, 1))
    );
}

#[test]
fn a_ghost_turns_to_its_corner_while_scattering_and_to_her_while_chasing() {
    for (wave_ticks, heading) in [(0, Dir::Right), (8 * SECOND, Dir::Left)] {
        let mut maze = quiet(1);
        maze.wave_ticks = wave_ticks;
        maze.place(tile(1, 1), Dir::Up);
        maze.loose(0, Body::at(tile(11, 4), Dir::Up));
        maze.wait(1);
        assert_eq!(maze.ghosts[0].body.dir, heading);
    }
}

#[test]
fn ghosts_leave_the_pen_one_after_another() {
    let mut maze = playing(COOP, 1);
    maze.place(tile(12, 1), Dir::Up);
    for next in 0..4 {
        maze.wait_until(|maze| maze.ghosts[next].state == GhostState::Roaming);
        assert!(maze.ghosts[next + 1..].iter().all(|g| matches!(g.state, GhostState::Waiting(_))));
        maze.ghosts[next].state = GhostState::Away;
    }
}

#[test]
fn ghosts_scatter_for_7_s_and_chase_for_20_s_and_turn_round_at_each_change() {
    let mut maze = quiet(1);
    for (scattering, seconds) in [(true, 7), (false, 20), (true, 7)] {
        maze.wait(seconds * SECOND - 1);
        assert_eq!(maze.is_scattering(), scattering);
        maze.loose(0, Body { x: 9 * TILE + 400, y: 4 * TILE, dir: Dir::Right });
        maze.wait(1);
        assert_eq!((maze.is_scattering(), maze.ghosts[0].body.dir), (!scattering, Dir::Left));
        maze.banish_ghosts();
    }
}

#[test]
fn ghosts_start_at_94_percent_of_her_speed_blue_at_63_and_in_a_tunnel_at_50() {
    for (row, blue, speed) in [(4, false, 94), (4, true, 63), (12, false, 50)] {
        let mut maze = quiet(1);
        maze.loose(0, Body::at(tile(2, row), Dir::Right));
        maze.ghosts[0].blue = blue;
        maze.wait(1);
        assert_eq!(maze.ghosts[0].body.x - 2 * TILE, speed);
    }
}

#[test]
fn a_large_dot_turns_ghosts_blue_for_6_s_and_they_flash_before_it_ends() {
    let mut maze = playing(COOP, 1);
    maze.ghosts.iter_mut().for_each(|ghost| ghost.state = GhostState::Waiting(u16::MAX));
    maze.eat_large_dot();
    assert!(maze.ghosts.iter().all(|ghost| ghost.blue));
    let steady = maze.wait_until(Maze::is_flashing);
    let flashing = maze.wait_until(|maze| maze.ghosts.iter().all(|ghost| !ghost.blue));
    assert_eq!((steady, flashing), (4 * SECOND, 2 * SECOND));
}

#[test]
fn an_eaten_ghost_becomes_harmless_eyes_and_revives_dangerous() {
    let mut maze = quiet(1);
    maze.loose(0, Body::at(tile(20, 23), Dir::Left));
    maze.eat_large_dot();
    maze.touch(0, FIRST);
    assert_eq!(maze.ghosts[0].state, GhostState::Eyes);
    maze.wait_until(|maze| maze.ghosts[0].state == GhostState::Roaming);
    assert!(maze.blue_ticks > 0 && maze.ghosts[0].is_dangerous());
    assert_eq!(maze.players[0].lives, LIVES);
}

#[test]
fn eyes_get_home_from_every_tile_of_every_maze() {
    for board in (1..=8).map(|nth| Board::of_level(nth, nth.into())) {
        for tile in Tile::all(board.rows).filter(|&tile| board.cell(tile) != Cell::Wall) {
            for dir in Dir::ALL {
                let mut eyes = Ghost::new(board, Dice::new(0, 0));
                (eyes.body, eyes.state) = (Body::at(tile, dir), GhostState::Eyes);
                let home = (0..4 * SECOND).any(|_| {
                    eyes.step(board, 0, None, |_| (0, 0));
                    eyes.state != GhostState::Eyes
                });
                assert!(home && eyes.body.is_at(board.pen()), "{} {tile:?}", board.name);
            }
        }
    }
}

#[test]
fn each_level_up_to_the_cap_is_faster_and_more_aggressive_than_the_last() {
    const { assert!(HARDEST_LEVEL >= 10) };
    let chase_share = |pace: Pace| {
        1000 * u32::from(pace.chase_ticks) / u32::from(pace.chase_ticks + pace.scatter_ticks)
    };
    let against_her = |pace: Pace| 1000 * pace.ghost_speed / pace.heroine_speed;
    for level in 2..=HARDEST_LEVEL {
        let (last, this) = (Pace::of_level(level - 1), Pace::of_level(level));
        assert!(this.ghost_speed > last.ghost_speed && against_her(this) > against_her(last));
        assert!(chase_share(this) > chase_share(last));
        assert!(this.release_ticks < last.release_ticks && this.blue_ticks < last.blue_ticks);
    }
    assert_eq!(Pace::of_level(LAST_LEVEL), Pace::of_level(HARDEST_LEVEL));
}
