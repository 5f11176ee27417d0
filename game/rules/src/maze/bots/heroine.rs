//! The bot that plays a heroine.
//!
//! It tries every path of a few tiles that never turns round, as far as she would get before any
//! ghost could. A path earns what lies on it, the sooner the more, and pays for ending early.

use peercade_sim::{MAX_SEATS, Seat};

use super::danger::Danger;
use super::forecast::Forecast;
use super::{Way, moment, ways};
use crate::maze::play::TOUCH;
use crate::maze::{Board, Body, Dir, GhostState, Maze, Mode, TILE, Tile};
use crate::skill::Skill;

/// What a bot's skill comes to.
pub(super) struct Style {
    /// How far she looks ahead.
    pub horizon: i32,
    /// How many steps she goes out of her way for a blue ghost or a fruit.
    pub greed: u8,
    /// The share of the time in which she overlooks a ghost.
    pub overlook_percent: i32,
    /// The share of the time in which she is slow to react, and runs past her turn.
    pub late_percent: i32,
    /// Whether she knows each ghost's habits and keeps the large dots for when ghosts are near.
    /// Otherwise she fears every turn that a ghost could take, as she must in a hunt.
    pub expert: bool,
}

impl Style {
    pub fn of(skill: Skill, mode: Mode) -> Style {
        Style {
            horizon: skill.pick([4, 5, 5, 5, 7]) * TILE,
            greed: skill.pick([1, 5, 8, 11, 16]) as u8,
            overlook_percent: skill.pick([42, 27, 16, 7, 0]),
            late_percent: skill.pick([20, 12, 7, 3, 0]),
            expert: mode == Mode::Coop && skill.pick([0, 0, 0, 0, 2]) > 0,
        }
    }
}

/// The lead that she keeps on a ghost.
const MARGIN: i32 = TOUCH + TILE / 2;
/// What a dot under her nose is worth. The other worths and costs are on the same scale.
const DOT_WORTH: i32 = 100;
/// How far off a dot is worth half of that.
const HALF_WORTH: i32 = 3 * TILE;
const LARGE_DOT_WORTH: i32 = 300;
/// What a step towards the next dot is worth, and one towards a blue ghost or a fruit.
const DOT_PULL: i32 = 25;
const PREY_PULL: i32 = 300;
/// Without a cost on turning round, she would dither between two equal ways.
const TURN_ROUND_COST: i32 = 150;
/// The cost of a path that ends one tile short of the horizon. It grows with the square.
const FEAR: i32 = 200;
/// An expert keeps a large dot until two ghosts are within this many steps,
const AMBUSH_STEPS: u8 = 10;
/// or until no more than this many dots are left.
const LAST_DOTS: u32 = 12;

pub(super) fn choose(maze: &Maze, seat: Seat, style: &Style) -> Option<Dir> {
    let mut dice = moment(maze, seat);
    if dice.between(0, 99) < style.late_percent {
        return None;
    }
    let noticed = [(); MAX_SEATS as usize].map(|()| dice.between(0, 99) >= style.overlook_percent);
    let reach = Reach::new(maze, seat, style, &noticed);
    ways(reach.board, reach.her).max_by_key(|&way| reach.rate(way)).map(|way| way.button)
}

/// How a path stands at one of its tiles.
#[derive(Clone, Copy)]
struct Trail {
    tile: Tile,
    heading: Dir,
    distance: i32,
    earned: i32,
    /// The most that being near the goal was worth on any tile so far.
    pull: i32,
    /// Whether it has passed a large dot, after which no ghost can harm her.
    fearless: bool,
    forecast: Forecast,
}

struct Reach<'a> {
    maze: &'a Maze,
    board: &'static Board,
    style: &'a Style,
    her: Body,
    danger: Danger,
    forecast: Forecast,
    /// The steps from every tile to what she wants most, and what each step is worth.
    goal: (&'static [u8], i32),
    large_dot_worth: i32,
}

impl<'a> Reach<'a> {
    fn new(maze: &'a Maze, seat: Seat, style: &'a Style, noticed: &[bool]) -> Reach<'a> {
        let body = maze.players[seat.index()].body;
        let (board, her) = (maze.board(), body.tile());
        let near = maze.ghosts.iter().filter(|ghost| {
            ghost.is_dangerous() && board.distance(her, ghost.body.tile()) <= AMBUSH_STEPS
        });
        let spare = style.expert && near.count() < 2 && maze.dots.count() > LAST_DOTS;
        let goal = match prey(maze, her, style.greed) {
            Some(prey) => (prey, PREY_PULL),
            None => (next_dot(maze, seat, spare).unwrap_or(her), DOT_PULL),
        };
        let forecast = Forecast::new(maze, body, style.expert);
        Reach {
            forecast,
            maze,
            board,
            style,
            her: body,
            danger: Danger::of(maze, |ghost| noticed[ghost] && !forecast.covers(ghost)),
            goal: (board.distances(goal.0), goal.1),
            large_dot_worth: if spare { -LARGE_DOT_WORTH } else { LARGE_DOT_WORTH },
        }
    }

    fn rate(&self, way: Way) -> i32 {
        let (tile, distance) = self.her.ahead();
        let mut trail = Trail {
            tile,
            heading: self.her.dir,
            distance,
            earned: if way.turns_round { -TURN_ROUND_COST } else { 0 },
            pull: i32::MIN,
            fearless: false,
            forecast: self.forecast,
        };
        let passes_centre = !way.turns_round && distance > 0;
        if passes_centre && let Some(worth) = self.visit(&mut trail) {
            return worth;
        }
        self.follow(Trail { tile: way.tile, heading: way.button, distance: way.distance, ..trail })
    }

    /// What the best path that begins with `trail` is worth.
    fn follow(&self, mut trail: Trail) -> i32 {
        self.visit(&mut trail).unwrap_or_else(|| {
            let distance = trail.distance + TILE;
            let onward = self.board.onward(trail.tile, trail.heading).map(|heading| {
                self.follow(Trail { tile: trail.tile.next(heading), heading, distance, ..trail })
            });
            onward.max().unwrap_or(i32::MIN)
        })
    }

    /// Adds what lies on the trail's tile. If the path ends there, gives its worth.
    fn visit(&self, trail: &mut Trail) -> Option<i32> {
        let Trail { tile, distance, .. } = *trail;
        let (steps, worth) = self.goal;
        let pull = -(2 * i32::from(steps[tile.index()]) * TILE + distance) * worth / TILE;
        trail.pull = trail.pull.max(pull);
        if !trail.fearless {
            trail.forecast.forget_distant(self.maze, self.style.horizon + TILE, MARGIN);
            let foreseen =
                trail.forecast.advance(self.maze, Body::at(tile, trail.heading), distance);
            let lead = foreseen.min(self.danger.lead(tile, distance));
            if lead < MARGIN {
                let eighths = (self.style.horizon - distance + MARGIN - lead).max(0) * 8 / TILE;
                return Some(trail.earned + trail.pull - eighths * (eighths + 8) * FEAR / 128);
            }
        }
        if self.maze.dots.contains(tile) {
            let large = self.board.large_dots.contains(tile);
            let worth = if large { self.large_dot_worth } else { DOT_WORTH };
            trail.earned += worth * HALF_WORTH / (distance + HALF_WORTH);
            trail.fearless |= large;
        }
        (distance >= self.style.horizon).then_some(trail.earned + trail.pull)
    }
}

/// The nearest blue ghost or fruit within `greed` steps that she has the time to reach.
fn prey(maze: &Maze, her: Tile, greed: u8) -> Option<Tile> {
    let steps = |tile| maze.board().distance(her, tile);
    let blue = maze.ghosts.iter().filter(|ghost| ghost.blue && ghost.state == GhostState::Roaming);
    let blue = blue.map(|ghost| (ghost.body, maze.blue_ticks / 2));
    let fruits = maze.fruits.iter().flatten().map(|fruit| (fruit.body, fruit.ticks_left));
    let reachable = blue.chain(fruits).filter_map(|(body, ticks)| {
        let tile = body.ahead().0;
        let reach = i32::from(ticks) * maze.pace().heroine_speed / TILE;
        (i32::from(steps(tile)) <= reach.min(greed.into())).then_some(tile)
    });
    reachable.min_by_key(|&tile| steps(tile))
}

/// The nearest dot, of those that no friend is nearer to if there are any. That spreads bots out.
fn next_dot(maze: &Maze, seat: Seat, spare_large: bool) -> Option<Tile> {
    let board = maze.board();
    let steps = |seat: Seat| board.distances(maze.players[seat.index()].body.tile());
    let own = steps(seat);
    // Of two who are as near, the earlier has the dot.
    let is_taken = |at: usize| {
        let running = maze.seats_in_order().filter(|it| maze.players[it.index()].is_running());
        running.min_by_key(|&it| steps(it)[at]) != Some(seat)
    };
    let mut best = None::<((bool, u8), Tile)>;
    for tile in maze.dots.iter() {
        let near = own[tile.index()];
        let could_do = best.is_none_or(|(rank, _)| (false, near) < rank);
        if could_do && !(spare_large && board.large_dots.contains(tile)) {
            let rank = (is_taken(tile.index()), near);
            best = best.filter(|it| it.0 <= rank).or(Some((rank, tile)));
        }
    }
    best.map(|(_, tile)| tile)
}
