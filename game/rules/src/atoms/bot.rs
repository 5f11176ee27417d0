//! Bots. Each tick one picks a place to be, sidesteps neutrons on the way, and fires at what is
//! overhead. Nothing is remembered, so every choice is built to come out the same on the next tick.

use peercade_sim::{Input, Level, Seat};

use super::tuning::*;
use super::{Atom, Atoms, Field, Fx, LEFT, Mode, Neutron, RIGHT, Ship, Weapon};
use crate::absence::STAND_IN_BUTTON;
use crate::skill::{Skill, mistakes};

/// A lapse lasts this long.
const MOMENT_TICKS: u32 = 30;
/// How far from a neutron's path a bot stops.
const CLEARANCE: i32 = SHIP_RADIUS + NEUTRON_RADIUS + 6;
const STRIDE: i32 = SHIP_SPEED.to_bits() >> Fx::FRAC_NBITS;
/// How far its form takes it from its level.
const FORM_PERCENT: i32 = 200;

/// What a bot's skill comes to.
struct Style {
    /// It overlooks atoms above this line.
    sees_from_y: i32,
    /// How many ticks ahead it sees a neutron's hit.
    foresight_ticks: i32,
    /// The share of moments in which it hesitates. Never 0, or rivals would play as one and tie.
    idle_permille: i32,
    /// The share of moments in which it reaches for the wrong weapon.
    muddled_permille: i32,
    /// The share of moments in which it fires on though enough shots are in the air.
    hasty_permille: i32,
    /// It goes for a noble gas when it has less health than this.
    thirst: i32,
}

impl Style {
    fn of(skill: Skill) -> Style {
        Style {
            sees_from_y: skill.pick([200, 150, 105, 55, 0]),
            foresight_ticks: skill.pick([7, 8, 10, 16, 36]),
            idle_permille: skill.pick([400, 330, 250, 150, 20]),
            muddled_permille: skill.pick([180, 130, 80, 35, 0]),
            hasty_permille: skill.pick([1000, 700, 350, 100, 0]),
            thirst: skill.pick([40, 60, 80, 90, MAX_HEALTH.into()]),
        }
    }
}

struct Bot<'a> {
    field: &'a Field,
    ship: &'a Ship,
    x: i32,
    width: i32,
    style: Style,
    counts_shots: bool,
}

pub(super) fn play(state: &Atoms, seat: Seat, level: Level) -> Input {
    steer(state, seat, Skill::in_match(level, state.bot_seed.into(), seat, FORM_PERCENT))
}

/// In versus it keeps the lead in health that its player left.
pub(super) fn stand_in(state: &Atoms, seat: Seat) -> Input {
    let level = match state.mode {
        Mode::Coop => Level::Medium,
        Mode::Versus if state.absences.has_gained(seat, state.lead(seat)) => Level::Novice,
        Mode::Versus => Level::Hard,
    };
    Input::held(steer(state, seat, Skill::usual(level)).buttons | STAND_IN_BUTTON)
}

fn steer(state: &Atoms, seat: Seat, skill: Skill) -> Input {
    let Some((field, ship)) = state.find(seat).filter(|(_, ship)| ship.stands()) else {
        return Input::NONE;
    };
    let style = Style::of(skill);
    let mut dice = mistakes(state.bot_seed.into(), seat, state.clock / MOMENT_TICKS);
    let mood = dice.between(0, 999);
    if mood < style.idle_permille {
        return Input::NONE;
    }
    let muddled = mood < style.idle_permille + style.muddled_permille;
    let counts_shots = dice.between(0, 999) >= style.hasty_permille;
    let bot = Bot { field, ship, x: ship.x.to_num(), width: state.width, style, counts_shots };
    let trigger = bot.weapon().map_or(0, |weapon| match weapon {
        Weapon::Ioniser if muddled => Weapon::ElectronGun.button(),
        Weapon::ElectronGun if muddled => Weapon::Ioniser.button(),
        weapon => weapon.button(),
    });
    let steering = match bot.safe_place(bot.goal()) - bot.x {
        STRIDE.. => RIGHT,
        way if way <= -STRIDE => LEFT,
        _ => 0,
    };
    Input::held(steering | trigger)
}

impl Bot<'_> {
    /// Where it wants to be: under the most pressing atom, or beside a fallen friend.
    fn goal(&self) -> i32 {
        let atoms = self.field.atoms.iter().filter(|atom| atom.y >= self.style.sees_from_y);
        let errands = atoms.filter_map(|atom| self.errand(atom));
        let fallen = self.field.ships.iter().filter(|ship| !ship.stands() && !ship.surrendered);
        let rescues = fallen.map(|ship| (60, self.nearest_to(ship.x, REVIVE_REACH - 2 * STRIDE)));
        let cost = |&(ticks, x): &(i32, i32)| ticks + (x - self.x).abs() * 2 / 3 + self.leave_it(x);
        errands.chain(rescues).min_by_key(cost).map_or(self.x, |(_, x)| x)
    }

    /// How many ticks the atom can wait, and from where to deal with it.
    fn errand(&self, atom: &Atom) -> Option<(i32, i32)> {
        let ticks_left = ((Fx::from_num(MUZZLE_Y) - atom.bottom()) / atom.speed).to_num::<i32>();
        let x = self.nearest_to(atom.x, i32::from(atom.size) - STRIDE);
        let travel = (x - self.x).abs() / STRIDE;
        let Some(weapon) = atom.element.weapon() else {
            let worth_it =
                i32::from(self.ship.health) < self.style.thirst && ticks_left < travel + 20;
            return worth_it.then_some((-100, x));
        };
        let needed = self.shots_needed(atom);
        let armed = weapon == Weapon::Ioniser || self.ship.ammo >= needed;
        let work = travel + i32::from(needed.saturating_sub(1)) * i32::from(RELOAD_TICKS);
        let in_time = work <= ticks_left + 20;
        let refills = weapon == Weapon::Ioniser && self.ship.ammo < LOW_AMMO;
        let first = self.overhead(x).is_none_or(|lowest| lowest.id == atom.id);
        let ticks = ticks_left - if refills { 120 } else { 0 } + if first { 0 } else { 90 };
        (needed > 0 && armed && in_time).then_some((ticks, x))
    }

    /// A cost for going where a friend is nearer. Of two in one place, the lower seat goes.
    fn leave_it(&self, x: i32) -> i32 {
        let claim = |ship: &Ship| ((ship.x.to_num::<i32>() - x).abs(), ship.seat);
        let mut friends = self.field.ships.iter().filter(|ship| ship.stands());
        if friends.any(|friend| claim(friend) < claim(self.ship)) { 400 } else { 0 }
    }

    fn nearest_to(&self, centre: Fx, reach: i32) -> i32 {
        let centre = centre.to_num::<i32>();
        self.x.clamp(centre - reach, centre + reach)
    }

    /// The hits that an atom needs beyond those on their way to it.
    fn shots_needed(&self, atom: &Atom) -> u8 {
        let on_course = self.field.shots.iter().filter(|shot| {
            shot.x.dist(atom.x) < i32::from(atom.size) + SHOT_RADIUS
                && shot.y > atom.y
                && atom.element.weapon() == Some(shot.weapon)
        });
        let counted = if self.counts_shots { on_course.count() as u8 } else { 0 };
        atom.hits_left().saturating_sub(counted)
    }

    /// The atom that a shot fired at `x` would meet.
    fn overhead(&self, x: i32) -> Option<&Atom> {
        let in_line = self.field.atoms.iter().filter(|atom| {
            atom.x.dist(Fx::from_num(x)) < i32::from(atom.size) + SHOT_RADIUS / 2
                && self.shots_needed(atom) > 0
        });
        in_line.max_by_key(|atom| atom.bottom())
    }

    fn weapon(&self) -> Option<Weapon> {
        let atom = self.overhead(self.x).filter(|atom| atom.y >= self.style.sees_from_y)?;
        atom.element.weapon().filter(|&weapon| weapon == Weapon::Ioniser || self.ship.ammo > 0)
    }

    /// The place nearest to `goal` that it can reach unharmed.
    fn safe_place(&self, goal: i32) -> i32 {
        let threats = self.field.neutrons.iter().filter(|neutron| {
            neutron.y + neutron.dy * self.style.foresight_ticks > SHIP_Y - CLEARANCE
        });
        let hits = |place| threats.clone().filter(|neutron| self.meets(neutron, place)).count();
        if hits(goal) == 0 {
            return goal;
        }
        let beside = threats.clone().flat_map(|neutron| {
            let ticks = (Fx::from_num(SHIP_Y) - neutron.y) / neutron.dy;
            let crossing = (neutron.x + neutron.dx * ticks).to_num::<i32>();
            [-1, 1].map(|side| crossing + side * (CLEARANCE + 2 * STRIDE))
        });
        let places = beside.chain([self.x]).map(|x| x.clamp(SHIP_RADIUS, self.width - SHIP_RADIUS));
        let cost = |&x: &i32| (hits(x), (x - goal).abs() + (x - self.x).abs() / 2);
        places.min_by_key(cost).unwrap_or(goal)
    }

    /// Whether going straight to `place` and waiting there runs into the neutron.
    fn meets(&self, neutron: &Neutron, place: i32) -> bool {
        let ticks_to = |y: i32| ((Fx::from_num(y) - neutron.y) / neutron.dy).to_num::<i32>();
        let passing = ticks_to(SHIP_Y - CLEARANCE).max(1)..=ticks_to(FLOOR);
        passing.step_by(2).any(|ticks| {
            let x = place.clamp(self.x - STRIDE * ticks, self.x + STRIDE * ticks);
            let across = (neutron.x + neutron.dx * ticks).to_num::<i32>() - x;
            let down = (neutron.y + neutron.dy * ticks).to_num::<i32>() - SHIP_Y;
            across * across + down * down < CLEARANCE * CLEARANCE
        })
    }
}
