//! A player's ship: moving, firing, health and score.

use super::event::Event;
use peercade_sim::Seat;
use serde::{Deserialize, Serialize};

use super::tuning::*;
use super::{Compound, ELECTRON_GUN, Element, Fx, IONISER, LEFT, RIGHT, Shot, Weapon};

/// One player on a field.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ship {
    /// Who steers it.
    pub seat: Seat,
    /// Its centre.
    pub x: Fx,
    /// How far it moved in the last tick.
    pub dx: Fx,
    /// At 0 it has fallen.
    pub health: u8,
    /// The rounds in its electron gun.
    pub ammo: u8,
    /// Its points.
    pub score: u32,
    /// The atoms that it has neutralised.
    pub neutralised: u32,
    /// The atoms that it has neutralised since it was last harmed.
    pub streak: u8,
    /// The ticks for which neutrons still pass through it.
    pub shield: u8,
    /// The ticks until it can fire.
    pub reload: u8,
    /// The ticks that a friend has spent reviving it.
    pub reviving: u16,
    /// How often it has been revived.
    pub revivals: u8,
    /// Whether its player gave up, and so cannot be revived.
    pub surrendered: bool,
    /// The last element that it neutralised, and the ticks left to form a compound with it.
    pub unpaired: Option<(Element, u16)>,
    pub(super) held: u8,
    /// A press made while reloading, so that no tap is lost.
    pub(super) queued: Option<Weapon>,
    pub(super) pulls: u8,
}

impl Ship {
    pub(super) fn new(seat: Seat, x: Fx) -> Ship {
        Ship {
            seat,
            x,
            dx: Fx::ZERO,
            health: MAX_HEALTH,
            ammo: MAX_AMMO,
            score: 0,
            neutralised: 0,
            streak: 0,
            shield: 0,
            reload: 0,
            reviving: 0,
            revivals: 0,
            surrendered: false,
            unpaired: None,
            held: 0,
            queued: None,
            pulls: 0,
        }
    }

    /// Whether it is still in play.
    pub fn stands(&self) -> bool {
        self.health > 0
    }

    /// What its points are multiplied by.
    pub fn multiplier(&self) -> u8 {
        (1 + self.streak / STREAK_STEP).min(MAX_MULTIPLIER)
    }

    /// Whether it is near enough to revive `fallen`.
    pub fn tends(&self, fallen: &Ship) -> bool {
        self.stands() && self.x.dist(fallen.x) <= REVIVE_REACH
    }

    /// Moves and fires as the buttons say.
    pub(super) fn obey(
        &mut self,
        buttons: u8,
        width: i32,
        events: &mut Vec<Event>,
    ) -> Option<Shot> {
        let pressed = buttons & !self.held;
        self.held = buttons;
        self.shield = self.shield.saturating_sub(1);
        self.reload = self.reload.saturating_sub(1);
        self.unpaired = self.unpaired.and_then(|(last, ticks)| Some((last, ticks.checked_sub(1)?)));

        let way = i32::from(buttons & RIGHT != 0) - i32::from(buttons & LEFT != 0);
        let (left, right) = (Fx::from_num(SHIP_RADIUS), Fx::from_num(width - SHIP_RADIUS));
        self.dx = (self.x + SHIP_SPEED * way).clamp(left, right) - self.x;
        self.x += self.dx;

        self.queued = trigger(pressed).or(self.queued);
        if self.reload > 0 {
            return None;
        }
        let weapon = self.queued.take().or(trigger(buttons))?;
        self.fire(weapon, events)
    }

    fn fire(&mut self, weapon: Weapon, events: &mut Vec<Event>) -> Option<Shot> {
        self.reload = RELOAD_TICKS;
        self.pulls = self.pulls.wrapping_add(1);
        let (seat, pull) = (self.seat, self.pulls);
        if weapon == Weapon::ElectronGun {
            let Some(left) = self.ammo.checked_sub(1) else {
                events.push(Event::Empty { seat, pull });
                return None;
            };
            self.ammo = left;
        }
        events.push(Event::Fired { seat, weapon, pull });
        Some(Shot { seat, weapon, pull, x: self.x, y: Fx::from_num(MUZZLE_Y) })
    }

    /// Scores a neutralised atom, and returns the points and the compound that it formed.
    pub(super) fn credit(&mut self, element: Element) -> (u32, Option<Compound>) {
        let compound = self.unpaired.and_then(|(last, _)| Compound::of(last, element));
        self.unpaired = compound.is_none().then_some((element, COMPOUND_TICKS));
        let bonus = if compound.is_some() { COMPOUND_POINTS } else { 0 };
        let points =
            (POINTS_PER_HIT * u32::from(element.hits()) + bonus) * u32::from(self.multiplier());
        self.score = self.score.saturating_add(points);
        self.neutralised = self.neutralised.saturating_add(1);
        self.streak = self.streak.saturating_add(1);
        (points, compound)
    }

    pub(super) fn harm(&mut self, damage: u8, events: &mut Vec<Event>) {
        if !self.stands() {
            return;
        }
        self.health = self.health.saturating_sub(damage);
        self.streak = 0;
        if !self.stands() {
            (self.dx, self.queued, self.unpaired) = (Fx::ZERO, None, None);
            events.push(Event::Fell(self.seat));
        }
    }

    /// One tick of lying fallen. Progress drains while no friend is near.
    pub(super) fn wait_for_help(&mut self, tended: bool, events: &mut Vec<Event>) {
        self.reviving = self.reviving.saturating_add_signed(if tended { 1 } else { -1 });
        if self.reviving >= revive_ticks(self.revivals) {
            (self.health, self.shield, self.reviving) = (REVIVED_HEALTH, SHIELD_TICKS, 0);
            self.revivals = self.revivals.saturating_add(1);
            events.push(Event::Revived(self.seat));
        }
    }
}

/// With both triggers down the ioniser fires, since that wastes nothing.
fn trigger(buttons: u8) -> Option<Weapon> {
    [Weapon::Ioniser, Weapon::ElectronGun].into_iter().find(|weapon| buttons & weapon.button() != 0)
}

impl Weapon {
    /// The button that fires it.
    pub const fn button(self) -> u8 {
        match self {
            Weapon::Ioniser => IONISER,
            Weapon::ElectronGun => ELECTRON_GUN,
        }
    }
}
