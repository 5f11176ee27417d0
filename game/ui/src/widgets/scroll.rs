//! Columns that are taller than their room.

use super::memory::Scroll;
use crate::{Key, Rect, Ui, theme};

/// Units for a notch of the wheel, or a press of an arrow key.
const STEP: f32 = 56.0;
/// The room left round the content for focus rings.
const BLEED: f32 = 4.0;
/// The room that the bar takes from the content, when there is one.
const GUTTER: f32 = 14.0;
const ENDLESS: f32 = 100_000.0;

impl Ui {
    /// A column that scrolls in `area`. `draw` takes its rows off the top of the rectangle that it is given.
    pub fn scroll(&mut self, id: &str, area: Rect, draw: impl FnOnce(&mut Ui, &mut Rect)) {
        self.scrolling(id, area, false, draw);
    }

    /// The same, but keeping to its end as it grows, as a chat does.
    pub fn log(&mut self, id: &str, area: Rect, draw: impl FnOnce(&mut Ui, &mut Rect)) {
        self.scrolling(id, area, true, draw);
    }

    fn scrolling(
        &mut self,
        id: &str,
        area: Rect,
        follows: bool,
        draw: impl FnOnce(&mut Ui, &mut Rect),
    ) {
        let mut scroll = self.memory.scrolls.get(id).copied().unwrap_or_default();
        let reach = |scroll: Scroll| (scroll.height - area.h).max(0.0);
        if self.listens() {
            self.steer(&mut scroll, area);
        }
        scroll.offset = scroll.offset.clamp(0.0, reach(scroll));
        let drawn = scroll;

        let gutter = if reach(scroll) > 0.0 { GUTTER } else { 0.0 };
        let mut column = Rect::new(area.x, area.y - scroll.offset, area.w - gutter, ENDLESS);
        self.scope(|ui| {
            ui.clip(area.inset(-BLEED));
            ui.scope.place.scroll = Some(area.bits());
            draw(ui, &mut column);
        });
        scroll.height = column.y + scroll.offset - area.y;
        if follows && drawn.offset >= reach(drawn) - 1.0 {
            scroll.offset = reach(scroll);
        }
        if (scroll.height - drawn.height).abs() > 0.5 || scroll.speed != 0.0 {
            self.animate();
        }
        if reach(scroll) > 0.5 {
            let length = (area.h * area.h / scroll.height).max(24.0);
            let top = area.y + (area.h - length) * (scroll.offset / reach(scroll)).min(1.0);
            self.round_rect(
                Rect::new(area.right() - 4.0, top, 4.0, length),
                2.0,
                theme::LINE.lighter(0.15),
            );
        }
        self.memory.scrolls.insert(id.to_owned(), scroll);
    }

    fn steer(&mut self, scroll: &mut Scroll, area: Rect) {
        let (frame, pixel, dt) = (self.to_pixels(area), self.pixel(), self.dt().max(0.004));
        if self.input.hover.is_some_and(|at| frame.contains(at)) {
            scroll.offset -= self.input.wheel * STEP;
        }
        if let Some(grip) = self.input.contacts.iter().find(|it| frame.contains(it.start)) {
            let moved = -grip.drag().y * pixel;
            scroll.offset += moved;
            scroll.speed =
                if grip.finger.is_some() { (scroll.speed + moved / dt) / 2.0 } else { 0.0 };
        } else {
            scroll.offset += scroll.speed * dt;
            scroll.speed *= if scroll.speed.abs() < 30.0 { 0.0 } else { (-5.0 * dt).exp() };
        }
        let inside = |rect: &Rect| (frame.x..frame.right()).contains(&rect.center().x);
        let content =
            frame.y - scroll.offset / pixel..frame.y + (scroll.height - scroll.offset) / pixel;
        match self.focus.moved_to.filter(|rect| inside(rect) && content.contains(&rect.center().y))
        {
            Some(to) => {
                let to = to.inset(-STEP / 2.0 / pixel);
                scroll.offset +=
                    ((to.bottom() - frame.bottom()).max(0.0) + (to.y - frame.y).min(0.0)) * pixel;
            }
            // Text with nothing to select in it is scrolled by the arrows themselves.
            None if self.scope.navigable && !self.has_stop_in(frame) => {
                let way = f32::from(self.input.key == Some(Key::Down))
                    - f32::from(self.input.key == Some(Key::Up));
                scroll.offset += way * STEP * 2.0;
            }
            None => {}
        }
    }
}
