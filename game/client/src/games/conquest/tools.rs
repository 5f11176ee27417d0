//! The buttons beside the map and on it.

use peercade_rules::conquest::{Conquest, PowerUp};
use peercade_ui::{Button, Key, Rect, Response, Sprite, Text, Ui, theme};

use super::hud::{GAP, Layout};
use super::input::OrderInput;
use super::{Frame, prompt, words};

/// One of those buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Switches between the whole map and a close look. Only a gamepad needs it.
    Zoom,
    Move,
    PowerUp(PowerUp),
    EndTurn,
    Cancel,
    Fewer,
    More,
    Send,
    /// Lifts the fog for the next player at a shared screen.
    Reveal,
    /// Takes back the last order that was given ahead.
    Undo,
    /// Lets a player who was done with simultaneous orders change them.
    Reopen,
    /// Agrees to end a match that is decided.
    Agree,
}

/// Draws them all. `frame` has the state that orders are given in.
pub fn draw(ui: &mut Ui, frame: &Frame, input: &OrderInput, layout: &Layout) -> Option<Tool> {
    if layout.tools.is_empty() {
        return None;
    }
    let (tools, mut pressed) = (input.tools(frame.state), None);
    let floating = tools.iter().take_while(|it| matches!(it, Tool::Undo | Tool::Agree)).count();
    let corners = tools[..floating].iter().map(|&tool| {
        let mut foot = layout.map.inset(2.0 * GAP).cut_bottom(theme::ROW);
        if tool == Tool::Undo { foot.cut_left(96.0) } else { foot.cut_right(128.0) }
    });
    let cells = corners.chain(cells(&tools[floating..], layout.tools));
    for ((at, &tool), cell) in tools.iter().enumerate().zip(cells) {
        ui.scope(|ui| {
            if at < floating {
                ui.set_floating();
            }
            pressed = button(ui, frame, input, tool, cell).then_some(tool).or(pressed);
        });
        let focused = input.tool_focus.map(|focus| focus.min(tools.len() - 1)) == Some(at);
        ui.focus_ring(cell, 11.0, Response { focused, ..Response::default() });
    }
    pressed
}

/// The places of the buttons beside the map, of which the last is the main one.
fn cells(tools: &[Tool], mut rect: Rect) -> impl Iterator<Item = Rect> + use<> {
    let minor = tools.len() - 1;
    rect.cut_top(GAP);
    let main = match rect.h > 2.0 * theme::ROW {
        true => rect.cut_bottom(theme::ROW),
        false if minor == 0 => rect,
        false => rect.cut_right(rect.w * 0.38),
    };
    let mut row =
        Rect { h: theme::ROW, w: rect.w + if main.y > rect.y { GAP } else { 0.0 }, ..rect };
    let mut cells = vec![main];
    for (at, tool) in tools[..minor].iter().enumerate().rev() {
        let width = if matches!(tool, Tool::PowerUp(_) | Tool::Zoom) {
            theme::ROW + GAP
        } else if tools[0] == Tool::Zoom {
            row.w - theme::ROW - GAP
        } else {
            row.w / (at + 1) as f32
        };
        let cell = row.cut_right(width);
        cells.push(Rect { w: cell.w - GAP, ..cell });
    }
    cells.into_iter().rev()
}

/// Its id and its label.
pub fn name(state: &Conquest, tool: Tool) -> (&'static str, &'static str) {
    match tool {
        Tool::Zoom => ("zoom", "Zoom"),
        Tool::Move => ("move", "Move troops"),
        Tool::PowerUp(kind) => {
            let words::Feature { art, name, .. } = words::power_up(kind);
            (art.trim_start_matches("conquest/"), name)
        }
        Tool::EndTurn => ("end-turn", if state.rules().simultaneous { "Done" } else { "End turn" }),
        Tool::Cancel => ("cancel", "Cancel"),
        Tool::Fewer => ("fewer", "Less"),
        Tool::More => ("more", "More"),
        Tool::Send => ("send", "Send"),
        Tool::Reveal => ("show-my-map", "Show my map"),
        Tool::Undo => ("undo", "Undo"),
        Tool::Reopen => ("change-orders", "Change orders"),
        Tool::Agree => ("agree", "End match"),
    }
}

fn button(ui: &mut Ui, frame: &Frame, input: &OrderInput, tool: Tool, cell: Rect) -> bool {
    let state = frame.state;
    let moves = match input.playing() {
        Some(_) if cell.w > 150.0 => format!("Move troops ({})", state.turn().moves_left),
        Some(_) => format!("Move {}", state.turn().moves_left),
        None => "Move".to_owned(),
    };
    let (id, label) = name(state, tool);
    let plain = Button::new(label).id(id).selected(input.is_using(tool));
    let end_turn = || Button::new(label).id(id).key(Key::Char('e')).irreversible();
    let button = match tool {
        Tool::Move => Button::new(&moves).id(id).key(Key::Char('m')).selected(input.is_using(tool)),
        // It turns gold once there is little else to do.
        Tool::EndTurn if input.is_enabled(frame, tool) && !prompt::has_good_attack(state) => {
            end_turn().color(theme::GOLD)
        }
        Tool::EndTurn => end_turn(),
        Tool::Undo => plain.icon("ui/again").key(Key::Char('u')),
        Tool::Reopen => plain.key(Key::Char('u')),
        Tool::Agree => plain.icon("ui/flag").irreversible(),
        Tool::PowerUp(kind) => Button::new("")
            .spoken(label)
            .id(id)
            .key(Key::Char(char::from(b'1' + kind as u8)))
            .selected(input.is_using(tool)),
        Tool::Zoom => Button::symbol(id, "conquest/fit", label),
        Tool::Cancel => Button::symbol(id, "ui/close", label),
        Tool::Fewer | Tool::More => plain,
        Tool::Send | Tool::Reveal => plain.color(theme::GOLD),
    };
    let pressed = ui.button(cell, button.enabled(input.is_enabled(frame, tool)));
    if let Tool::PowerUp(kind) = tool {
        ui.sprite(Sprite::new(words::power_up(kind).art, cell.at(0.5, 0.47), cell.w - 4.0));
        let held = input.playing().map_or(1, |seat| state.player(seat).holds(kind));
        if held > 1 {
            ui.text(
                &held.to_string(),
                cell.at(0.82, 0.8),
                Text::new(14.0).bold().center().outlined(),
            );
        }
    }
    pressed
}
