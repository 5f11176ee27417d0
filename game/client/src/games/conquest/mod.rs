//! Conquest on the screen.

mod about;
mod board;
mod camera;
mod frame;
mod geometry;
mod graph;
mod guides;
mod hud;
mod input;
mod names;
mod outbox;
mod phone;
mod pieces;
mod pings;
mod planner;
mod prompt;
mod roster;
mod scene;
mod selection;
mod sounds;
#[cfg(test)]
mod tests;
mod tips;
mod tools;
mod visibility;
mod words;

use peercade_rules::conquest::{self, Conquest, Event, EventKind, TerritoryId};
use peercade_sim::{Seat, Settings, Simulation};
use peercade_ui::{Rect, Ui, Vec2, theme};

use self::frame::{Frame, Frames};
use super::{Card, GameView, Hint, Section};
use board::{Board, DEEP_SEA};
use camera::MapCamera;
use geometry::MapGeometry;
use hud::Layout;
use input::OrderInput;
use scene::Scene;
use selection::Selection;

#[derive(Default)]
pub struct ConquestView {
    geometry: MapGeometry,
    camera: MapCamera,
    scene: Scene,
    input: OrderInput,
}

impl GameView for ConquestView {
    type Rules = Conquest;

    const CARD: Card = about::CARD;
    const RULES: &'static [Section] = about::RULES;
    const CONTROLS: &'static [Hint] = about::CONTROLS;
    const LENGTH: &'static str = "30 min";
    const CUP_AIM: &'static str = "Pick one of your territories and then a neighbour to attack. Whoever \
        holds the most land after five rounds wins.";
    const PINGS: bool = true;
    const RESULT_HEIGHT: f32 = graph::HEIGHT;

    fn draw(&mut self, ui: &mut Ui, frame: &Frame) {
        let layout = Layout::new(frame);
        self.prepare_map(ui, frame, layout.map);
        let played = self.input.playing().filter(|_| !self.input.is_queueing());
        let plan = self.input.follow(ui, frame);
        // A plan can be made while the clock stands.
        let ahead = plan.as_ref().map(|it| Frame { state: it.outlook(), running: true, ..*frame });
        let frames =
            Frames { real: frame, ordering: ahead.as_ref().unwrap_or(frame), plan: plan.as_ref() };
        self.input.steer(ui, frames.ordering, &self.geometry);
        self.scene.update(ui, frame, self.input.visibility(frame));
        self.aim_camera(ui, frame, layout.map, played);
        self.map(ui, frames, layout.map);
        if !frame.demo {
            self.surroundings(ui, frames, &layout);
            phone::offer(ui, frames, &mut self.input, &self.geometry);
            self.publish(frames);
        }
        self.input.dispatch(ui, frame);

        let beckons = self.input.beckons() && frame.running || !frame.pings.is_empty();
        if self.scene.is_still(ui.time()) && self.camera.is_still() && !beckons {
            frame.rest();
        }
    }

    fn hides(state: &Conquest) -> bool {
        state.rules().fog
    }

    fn shared_screen(settings: &Settings, online: bool) -> Option<&'static str> {
        let secret = settings.is_on(&conquest::FOG) || settings.is_on(&conquest::SIMULTANEOUS);
        secret.then_some(match online {
            true => "Players at one screen take it in turns, and the others look away. The clock runs on meanwhile.",
            false => "Players at one screen take it in turns, and the others look away.",
        })
    }

    fn hit(event: &Event) -> Option<Seat> {
        if let EventKind::Attacked { defender, .. } = event.what { defender } else { None }
    }

    fn headline(&self, frame: &Frame) -> Option<String> {
        let (state, winners) = (frame.confirmed, frame.confirmed.winners()?);
        let first = *winners.first()?;
        if !winners.iter().all(|&other| state.is_friend(first, Some(other))) {
            return None;
        }
        let Some(team) = state.team(first) else {
            let deed = words::headline(state.ending()?, &state.scores())?;
            return Some(format!("{} {deed}!", frame.name(first)));
        };
        Some(format!("{team} wins!"))
    }

    fn result(&mut self, ui: &mut Ui, frame: &Frame) {
        graph::draw(ui, frame.confirmed, frame.area);
    }
}

impl ConquestView {
    /// Draws the chart up at first, and again when the screen is turned.
    fn prepare_map(&mut self, ui: &Ui, frame: &Frame, area: Rect) {
        let turned = MapGeometry::should_turn(frame.state.map(), area);
        if self.geometry.is_blank() || self.geometry.turned != turned {
            self.geometry = MapGeometry::new(frame.state.map(), turned);
            let own = frame.local_seats().first().or(frame.limited_to.first()).copied();
            let seat = own.unwrap_or(frame.state.turn().seat);
            if !frame.demo {
                self.camera =
                    MapCamera::new(ui, &self.geometry, area, self.heartland(frame.state, seat));
            }
        }
    }

    /// The seat's territory that is nearest to the middle of them all.
    fn heartland(&self, state: &Conquest, seat: Seat) -> Vec2 {
        let own = state.map().ids().filter(|&id| state.land(id).owner == Some(seat));
        let centres: Vec<_> = own.map(|id| self.geometry.centre(id)).collect();
        let middle = centres.iter().sum::<Vec2>() / centres.len() as f32;
        let nearest =
            centres.into_iter().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        nearest.unwrap_or(self.geometry.size / 2.0)
    }

    /// Keeps in view the cursor, the others' attacks, and a player's land as their turn begins.
    fn aim_camera(&mut self, ui: &mut Ui, frame: &Frame, area: Rect, played: Option<Seat>) {
        let geometry = &self.geometry;
        let stepped = self.input.by_keys && !self.input.steps(frame).is_empty();
        let action = self.scene.action.filter(|_| self.input.selection == Selection::Empty);
        let playing = self.input.playing().filter(|_| !self.input.is_queueing());
        if let Some(seat) = playing.filter(|&seat| played != Some(seat)) {
            self.camera.bring(ui, geometry, area, self.heartland(frame.state, seat), true);
        } else if let Some(id) = self.input.focus.filter(|_| stepped).or(action) {
            self.camera.bring(ui, geometry, area, geometry.centre(id), stepped);
        }
        self.camera.glide(ui, geometry, area);
    }

    fn map(&mut self, ui: &mut Ui, frames: Frames, area: Rect) {
        let Frames { real: frame, ordering, plan } = frames;
        let ConquestView { geometry, camera, scene, input } = self;
        let (state, on_screen) = (frame.state, ui.pointer().position);
        ui.round_rect(area, if frame.demo { 0.0 } else { theme::RADIUS }, DEEP_SEA);
        let area = area.inset(if frame.demo { 0.0 } else { 4.0 });
        // The camera moves as it is shown, so what is in view is known only afterwards.
        camera.view.show(ui, area, geometry.size, |_| ());
        let (scale, view) =
            (camera.view.scale(area, geometry.size), camera.view.visible(area, geometry.size));
        ui.scope(|ui| {
            ui.clip(area);
            // On a whole pixel, so that kept text stays crisp.
            let origin = camera.view.project(area, geometry.size, Vec2::ZERO);
            ui.translate((origin / ui.pixel()).round() * ui.pixel());
            ui.scale(scale);
            input.point(ui, ordering, geometry, on_screen);
            let board = Board { geometry, scene, view, teams: state.rules().teams };
            board.paint(ui);
            board.highlights(ui, ordering.state, input);
            board.next_step(ui, state);
            board.pieces(ui, state, scale);
            board.names(ui, ordering.state, input.selection, plan, scale);
            plan.into_iter().for_each(|plan| board.plan(ui, plan, scale));
            board.odds(ui, ordering.state, input.selection, scale);
            if frame.wants_tips {
                board.offer_tips(ui, frames, input);
            }
            board.effects(ui, scale);
            board.pings(ui, frame.pings, scale);
            for (id, region) in board.regions() {
                ui.mark(
                    &format!("territory-{}", id.0),
                    Rect::around(region.centre, Vec2::splat(geometry.unit * 0.3)),
                );
            }
        });
    }

    fn surroundings(&mut self, ui: &mut Ui, frames: Frames, layout: &Layout) {
        let Frames { real: frame, ordering, .. } = frames;
        let ConquestView { geometry, camera, scene, input } = self;
        camera.controls(ui, geometry, scene, layout.map.inset(4.0), layout.navigation);
        hud::status(ui, frame, layout.status);
        roster::draw(ui, frame, input.visibility(frame), layout.roster);
        hud::legend(ui, frame.state, layout.legend);
        if let Some(tool) = tools::draw(ui, ordering, input, layout) {
            input.press(ui, ordering, tool);
        }
        if std::mem::take(&mut input.zooms) {
            camera.switch();
        }

        let tone = if input.playing().is_some() && !input.is_queueing() {
            theme::GOLD
        } else {
            theme::TEXT
        };
        let (headline, tone) = match input.complaint(ui.time()) {
            Some(why) => (why.to_string(), theme::BAD),
            None if frame.pinging.is_some() => ("Pick a territory to ping".into(), theme::INFO),
            None => (prompt::prompt(frames, input, geometry), tone),
        };
        let detail = prompt::preview(ordering.state, input, geometry, scene)
            .or_else(|| prompt::offer(frame))
            .or_else(|| scene.report.clone());
        match scene
            .banner
            .as_ref()
            .filter(|_| input.selection == Selection::Empty && tone != theme::BAD)
        {
            Some(banner) => hud::banner(ui, banner, layout.prompt),
            None => hud::prompt(ui, layout.prompt, (&headline, tone), &detail.unwrap_or_default()),
        }
    }

    /// What a test needs in order to play by clicking.
    fn publish(&self, Frames { real: frame, ordering, plan }: Frames) {
        let (state, selection) = (frame.state, self.input.selection);
        let playing = self.input.playing().filter(|_| !self.input.is_queueing());
        let lit = playing.map(|_| selection.lit(ordering.state)).unwrap_or_default();
        let lit: Vec<_> = (0_u8..).zip(lit).filter_map(|(id, lit)| lit.then_some(id)).collect();
        let shown = |id: TerritoryId| self.scene.look(id).land.map(|it| (it.owner, it.troops));
        frame.publish("turn", state.turn());
        frame.publish("lands", state.map().ids().map(shown).collect::<Vec<_>>());
        frame.publish("selected", selection.source());
        frame.publish("lit", lit);
        frame.publish("pings", Vec::from_iter(frame.pings.iter().map(|ping| ping.place)));
        frame.publish("phase", state.round().map(|round| round.phase));
        frame.publish("planned", plan.map(|plan| plan.orders().len()));
    }
}
