//! What a newcomer is told, and when.

use peercade_rules::conquest::Phase;
use peercade_ui::{Device, Ui};

use super::Frames;
use super::board::Board;
use super::input::OrderInput;
use super::selection::{self, Selection};

impl Board<'_> {
    pub fn offer_tips(self, ui: &Ui, frames: Frames, input: &OrderInput) {
        let tip = |id, text| frames.real.tip(ui, self.geometry.centre(id), text);
        let (real, state) = (frames.real.state, frames.ordering.state);
        if let Some(round) = real.round().filter(|it| it.phase != Phase::Ordering) {
            let own = round.next_orders().into_iter().find(|it| frames.real.is_local(it.0));
            if let Some([from, _]) = own.and_then(|(_, order)| order.places()) {
                tip(from, "Now everyone's first order is carried out, then everyone's second.");
            }
        }
        let Some(seat) = input.playing() else { return };
        let own = state.map().ids().filter(|&id| state.land(id).owner == Some(seat));
        let idle = own.filter(|&id| selection::targets(state, id).next().is_none());
        let reserve = idle.max_by_key(|&id| selection::spare(state, id));
        let last = frames.plan.and_then(|plan| plan.orders().last()?.places());
        match (input.selection, selection::likeliest_attacker(state)) {
            (Selection::Attacker(from), _) => {
                if let Some((_, to)) = selection::best_target(state, from) {
                    tip(to, "Pick a neighbour to attack it. Each shows your chance to win.");
                }
            }
            (Selection::Empty, Some((_, from))) if input.is_queueing() => {
                tip(from, "While you wait, pick your land to see the odds and to queue orders.");
            }
            (Selection::Empty, Some((_, from))) if !input.practised => match ui.device() {
                Device::Mouse | Device::Touch => {
                    tip(
                        from,
                        "This land is yours, and the number is its troops. Pick it to attack.",
                    );
                }
                Device::Keys | Device::Pad => {
                    tip(
                        from,
                        "Steer the cursor to your land and confirm. The other button leads to the buttons.",
                    );
                }
            },
            _ => {}
        }
        if let Some([_, to]) = last.filter(|_| real.rules().simultaneous) {
            tip(to, "Your orders stay secret until all are done. Add more, as if this one wins.");
        }
        let has_moves = state.turn().moves_left > 0 && input.selection == Selection::Empty;
        if let Some(id) = reserve.filter(|&id| selection::spare(state, id) > 1)
            && has_moves
            && input.practised
        {
            tip(id, "Troops back here do nothing. Pick them, then where they should go.");
        }
    }
}
