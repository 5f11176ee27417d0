//! Duel: the island, a close-up of the fight, and the panels beside them.
//!
//! What is drawn always follows the state. Events only start [`effects`], so a rollback can never
//! leave the picture wrong.

mod about;
mod cards;
mod effects;
mod figures;
mod input;
mod island;
mod layout;
mod look;
mod phone;
mod pose;
mod prompt;
mod sounds;
mod speech;
#[cfg(test)]
mod tests;
mod tips;

use peercade_rules::duel::{Duel, Event, Phase, Series, rival_of};
use peercade_sim::Seat;
use peercade_ui::{Color, Sprite, Text, Ui, theme};

use super::{Card, Frame, GameView, Hint, Section};
use effects::Effects;
use figures::Figures;
use input::ActInput;
use layout::{Grid, Layout};

/// How long things sway after the last decision. Then the screen rests, to spare the battery.
const LIVELY_SECONDS: f32 = 6.0;

/// The view of one match of Duel.
#[derive(Default)]
pub struct DuelView {
    input: ActInput,
    effects: Effects,
    figures: Figures,
    /// Which game of three they belong to.
    game: Option<u8>,
}

impl GameView for DuelView {
    type Rules = Duel;

    const CARD: Card = Card {
        tagline: "Fairy against witch, turn by turn",
        color: Color::hex(0xc77dff),
        icon: "duel/cindra",
        demo_seats: 2,
        demo_settings: &[("shrink_round", "4")],
    };
    const RULES: &'static [Section] = about::RULES;
    const CONTROLS: &'static [Hint] = about::CONTROLS;
    const LENGTH: &'static str = "3 min";
    const CUP_AIM: &'static str = "Find a stronger weapon before the island crumbles. Then stop beside \
        your rival to strike first, and fight to the end.";
    const RESULT_HEIGHT: f32 = 96.0;

    fn draw(&mut self, ui: &mut Ui, frame: &Frame<Duel>) {
        let (position, game) = (frame.state.position(), frame.state.series().map(Series::game));
        if game != self.game {
            *self = DuelView { game, ..DuelView::default() };
        }
        let layout = (!frame.demo).then(|| Layout::of(frame.area));
        let field = layout.as_ref().map_or(frame.area, |layout| layout.field);
        let grid = Grid::fit(field, position.board.size());

        self.input.follow(ui, frame);
        self.effects.follow(ui, frame.events);
        self.figures.follow(ui, frame, &self.effects);
        let lively = (LIVELY_SECONDS - self.input.waited()).clamp(0.0, 1.0);
        let sway = if ui.prefs.reduced_motion { 0.0 } else { lively };
        let close_up = self.figures.close_up();

        if !frame.demo {
            speech::follow(ui, frame, field);
        }
        island::draw_sky(ui, frame.area);
        ui.scope(|ui| {
            ui.translate(self.effects.shake(ui) * grid.tile);
            ui.scope(|ui| {
                ui.fade(1.0 - close_up);
                if close_up < 1.0 {
                    island::draw(ui, position, grid, &self.effects, sway);
                }
                self.input.offer_moves(ui, frame, grid);
            });
            if close_up > 0.0 {
                ui.sprite(Sprite::within("duel/glade", field).alpha(close_up));
            }
            let poses = self.figures.draw(ui, frame, field, grid, &self.effects, sway);
            self.effects.draw(ui, position, field, poses);
        });
        if let Some(layout) = layout {
            if frame.wants_tips {
                tips::offer(ui, frame, grid, field);
            }
            cards::draw(ui, frame, layout.cards, self.figures.lives());
            prompt::draw(ui, frame, layout.prompt, &mut self.input);
            phone::offer(frame, self.input.aim());
        }
        if lively == 0.0 || (sway == 0.0 && self.effects.is_idle() && self.figures.is_still()) {
            frame.rest();
        }
    }

    fn hit(event: &Event) -> Option<Seat> {
        match *event {
            Event::Struck { by, .. } => Some(rival_of(by)),
            Event::Blown(seat, _) => Some(seat),
            _ => None,
        }
    }

    fn result(&mut self, ui: &mut Ui, frame: &Frame<Duel>) {
        let position = frame.confirmed.position();
        let Phase::Won(seat) = position.phase else { return };
        let [winner, loser] = [seat, rival_of(seat)].map(|it| position.duellists[it.index()]);
        let mut room = frame.area.at_most(340.0, frame.area.h);
        let portrait = room.cut_left(room.h);
        ui.glow(portrait.center(), portrait.h * 0.6, look::magic(winner.character).alpha(0.5));
        ui.art(look::portrait(winner.character), portrait);
        room = room.pad(theme::GAP, theme::GAP);
        ui.label(winner.character.name(), room.cut_top(28.0), Text::HEADING);
        let how = match loser.life {
            0 => format!("felled {} with the {}", loser.character.name(), winner.weapon.name()),
            _ => format!("accepts the surrender of {}", loser.character.name()),
        };
        ui.label(&format!("The {} {how}.", winner.character.title()), room, Text::SMALL);
    }
}
