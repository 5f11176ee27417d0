//! Conquest on the screen.

mod about;
mod board;
mod chart;
mod desk;
mod guides;
mod hand;
mod hud;
mod lens;
mod outbox;
mod pieces;
mod plot;
mod roster;
mod scene;
mod sounds;
mod words;

use peercade_rules::conquest::{Conquest, TerritoryId};
use peercade_sim::{Seat, Simulation};
use peercade_ui::{Rect, Ui, Vec2, theme};

use super::{Card, GameView, Hint, Section};
use board::{Board, DEEP_SEA};
use chart::Chart;
use desk::Desk;
use hud::Layout;
use lens::Lens;
use scene::Scene;

type Frame<'a> = super::Frame<'a, Conquest>;

#[derive(Default)]
pub struct ConquestView {
    chart: Chart,
    lens: Lens,
    scene: Scene,
    desk: Desk,
}

impl GameView for ConquestView {
    type Rules = Conquest;

    const CARD: Card = about::CARD;
    const RULES: &'static [Section] = about::RULES;
    const CONTROLS: &'static [Hint] = about::CONTROLS;
    const RESULT_HEIGHT: f32 = plot::HEIGHT;

    fn draw(&mut self, ui: &mut Ui, frame: &Frame) {
        let layout = Layout::new(frame);
        self.unroll(frame, layout.map);
        let played = self.desk.playing();
        self.desk.follow(ui, frame);
        self.desk.steer(ui, frame, &self.chart);
        self.scene.update(ui, frame, self.desk.eyes(frame));
        self.aim_lens(ui, frame, layout.map, played);
        self.map(ui, frame, layout.map);
        if !frame.demo {
            self.surroundings(ui, frame, &layout);
            self.publish(frame);
        }
        self.desk.dispatch(ui, frame);

        let beckons = self.desk.playing().is_some() && !self.desk.practised && frame.running;
        if self.scene.is_still(ui.time()) && self.lens.is_still() && !beckons {
            frame.rest();
        }
    }

    fn hides(state: &Conquest) -> bool {
        state.rules().fog
    }

    fn headline(&self, frame: &Frame) -> Option<String> {
        let [winner] = frame.confirmed.winners()?[..] else { return None };
        let deed = words::deed(frame.confirmed.ending()?, &frame.confirmed.scores())?;
        Some(format!("{} {deed}!", frame.name(winner)))
    }

    fn result(&mut self, ui: &mut Ui, frame: &Frame) {
        plot::draw(ui, frame.confirmed, frame.area);
    }
}

impl ConquestView {
    /// Draws the chart up at first, and again when the screen is turned.
    fn unroll(&mut self, frame: &Frame, area: Rect) {
        let turned = Chart::should_turn(frame.state.map(), area);
        if self.chart.is_blank() || self.chart.turned != turned {
            self.chart = Chart::new(frame.state.map(), turned);
            let own = frame.local_seats().first().or(frame.limited_to.first()).copied();
            let seat = own.unwrap_or(frame.state.turn().seat);
            if !frame.demo {
                self.lens = Lens::new(&self.chart, area, self.heartland(frame.state, seat));
            }
        }
    }

    /// The seat's territory that is nearest to the middle of them all.
    fn heartland(&self, state: &Conquest, seat: Seat) -> Vec2 {
        let own = state.map().ids().filter(|&id| state.land(id).owner == Some(seat));
        let centres: Vec<_> = own.map(|id| self.chart.centre(id)).collect();
        let middle = centres.iter().sum::<Vec2>() / centres.len() as f32;
        let nearest =
            centres.into_iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        nearest.unwrap_or(self.chart.size / 2.0)
    }

    /// Keeps in view the cursor, the others' attacks, and a player's land as their turn begins.
    fn aim_lens(&mut self, ui: &mut Ui, frame: &Frame, area: Rect, played: Option<Seat>) {
        let chart = &self.chart;
        let stepped = self.desk.by_keys && !frame.any_controls().steps.is_empty();
        if let Some(seat) = self.desk.playing().filter(|&seat| played != Some(seat)) {
            self.lens.bring(ui, chart, area, self.heartland(frame.state, seat), true);
        } else if let Some(id) = self.desk.focus.filter(|_| stepped).or(self.scene.action) {
            self.lens.bring(ui, chart, area, chart.centre(id), stepped);
        }
        self.lens.glide(ui, chart, area);
    }

    fn map(&mut self, ui: &mut Ui, frame: &Frame, area: Rect) {
        let ConquestView { chart, lens, scene, desk } = self;
        let (state, on_screen) = (frame.state, ui.pointer().position);
        ui.round_rect(area, if frame.demo { 0.0 } else { theme::RADIUS }, DEEP_SEA);
        let area = area.inset(if frame.demo { 0.0 } else { 4.0 });
        // The camera moves as it is shown, so what is in view is known only afterwards.
        lens.camera.show(ui, area, chart.size, |_| ());
        let (scale, view) =
            (lens.camera.scale(area, chart.size), lens.camera.visible(area, chart.size));
        ui.scope(|ui| {
            ui.clip(area);
            // On a whole pixel, so that kept text stays crisp.
            let origin = lens.camera.project(area, chart.size, Vec2::ZERO);
            ui.translate((origin / ui.pixel()).round() * ui.pixel());
            ui.scale(scale);
            desk.point(ui, frame, chart, on_screen);
            let board = Board { chart, scene, view };
            board.paint(ui);
            board.highlights(ui, state, desk);
            board.pieces(ui, state, scale);
            board.advice(ui, state, desk, scale);
            board.effects(ui, scale);
            for (id, region) in board.regions() {
                ui.mark(
                    &format!("territory-{}", id.0),
                    Rect::around(region.centre, Vec2::splat(chart.unit * 0.3)),
                );
            }
        });
    }

    fn surroundings(&mut self, ui: &mut Ui, frame: &Frame, layout: &Layout) {
        let ConquestView { chart, lens, scene, desk } = self;
        lens.controls(ui, chart, scene, layout.map.inset(4.0));
        hud::status(ui, frame, layout.status);
        roster::draw(ui, frame, desk.eyes(frame), layout.roster);
        hud::legend(ui, frame.state, layout.legend);
        hud::tools(ui, frame, desk, layout.tools);
        if std::mem::take(&mut desk.zooms) {
            lens.switch();
        }

        let tone = if desk.playing().is_some() { theme::GOLD } else { theme::TEXT };
        let (headline, tone) = match desk.complaint(ui.time()) {
            Some(why) => (why.to_string(), theme::BAD),
            None => (words::prompt(frame, desk, chart), tone),
        };
        let is_new = desk.playing().is_some() && !desk.practised;
        let detail = words::preview(frame.state, desk, chart, scene)
            .or_else(|| hud::first_tip(ui, desk.hand).filter(|_| is_new).map(str::to_owned))
            .or_else(|| scene.report.clone());
        hud::prompt(ui, layout.prompt, (&headline, tone), &detail.unwrap_or_default());
        if let Some(banner) = &scene.banner {
            hud::banner(ui, banner, layout.map);
        }
    }

    /// What a test needs in order to play by clicking.
    fn publish(&self, frame: &Frame) {
        let (state, hand) = (frame.state, self.desk.hand);
        let lit = self.desk.playing().map(|_| hand.lit(state)).unwrap_or_default();
        let lit: Vec<_> = (0_u8..).zip(lit).filter_map(|(id, lit)| lit.then_some(id)).collect();
        let shown = |id: TerritoryId| self.scene.look(id).land.map(|it| (it.owner, it.troops));
        frame.publish("turn", state.turn());
        frame.publish("lands", state.map().ids().map(shown).collect::<Vec<_>>());
        frame.publish("selected", hand.source());
        frame.publish("lit", lit);
    }
}

#[cfg(test)]
mod tests {
    use peercade_sim::{Setting, Settings, Setup};

    use super::*;

    pub fn start(values: &[(&str, i32)]) -> Conquest {
        let mut settings = Settings::default();
        for &(key, value) in values {
            settings.set(Setting::find(Conquest::INFO.settings, key).unwrap(), value).unwrap();
        }
        Conquest::new(&Setup { seed: 7, seats: 2, settings })
    }
}
