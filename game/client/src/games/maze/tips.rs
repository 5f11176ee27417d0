//! What a newcomer is told, and when.

use peercade_rules::maze::{Maze, Mode, Phase, Role};
use peercade_ui::{Ui, Vec2};

use super::look::{self, UNIT};
use crate::games::Frame;

/// How near to the player a thing must be for its tip.
const NEAR: f32 = 7.0 * UNIT;

/// Call it in the units of the drawn maze.
pub fn offer(ui: &Ui, frame: &Frame<Maze>) {
    let Some(seat) = frame.local_seats().first().copied() else { return };
    let maze = frame.state;
    let own = look::place(maze.body_of(seat));
    let tip_near = |places: &mut dyn Iterator<Item = Vec2>, text| {
        let nearest = places.min_by(|a, b| a.distance(own).total_cmp(&b.distance(own)));
        nearest
            .filter(|at| at.distance(own) < NEAR)
            .into_iter()
            .for_each(|at| frame.tip(ui, at, text));
    };
    let ghosts = |blue| {
        let out = maze.ghosts.iter().filter(move |it| it.is_solid() && it.blue == blue);
        out.map(|ghost| look::place(ghost.body))
    };
    match (maze.players[seat.index()].role, maze.phase) {
        (Role::Haunting, _) if maze.ghosts[seat.index()].blue => {
            frame.tip(ui, own, "While you are blue, she can eat you. Run!");
        }
        (Role::Haunting, _) => {
            frame.tip(ui, own, "This ghost is you. Catch Pip to take her place.")
        }
        (Role::Running, Phase::Ready(_)) => frame.tip(ui, own, "This is you. Eat every dot."),
        (Role::Running, Phase::Playing) => {
            tip_near(&mut ghosts(true), "Blue ghosts can be eaten, until they stop flashing.");
            tip_near(
                &mut ghosts(false),
                match maze.mode {
                    Mode::Coop => "A ghost's touch costs a life.",
                    Mode::Hunt { .. } => "You score only until a ghost catches you.",
                },
            );
            let large = maze.board().large_dots.iter().filter(|&tile| maze.dots.contains(tile));
            tip_near(&mut large.map(look::centre), "A large dot turns the ghosts blue.");
        }
        _ => {}
    }
}
