//! Where the parts of an online lobby go.

use peercade_ui::{Rect, theme};

/// From this width the three panels stand side by side.
const WIDE: f32 = 740.0;

/// The least width in which a long name fits beside its buttons.
const PEOPLE: f32 = 256.0;

#[derive(Default)]
pub struct Layout {
    pub is_wide: bool,
    pub head: Rect,
    pub game: Rect,
    /// None where all panels show.
    pub tabs: Option<Rect>,
    pub invitation: Option<Rect>,
    /// Those of the players, the options and the chat that show.
    pub panels: [Option<Rect>; 3],
    pub status: Rect,
    pub button: Rect,
}

impl Layout {
    /// For a window that shows the panel `tab` if it has room for only one.
    pub fn new(screen: Rect, tab: usize, hosting: bool) -> Layout {
        let roomy = screen.size().min_element() >= 500.0;
        let mut body = screen.inset(if roomy { 20.0 } else { 10.0 }).at_most(1240.0, 900.0);
        let mut layout =
            Layout { is_wide: body.w >= WIDE, head: body.row(theme::ROW), ..Layout::default() };
        if layout.is_wide {
            let mut foot = body.cut_bottom(if roomy { 52.0 } else { theme::ROW });
            body.cut_bottom(theme::GAP);
            layout.button = foot.cut_right(foot.w * 0.31);
            layout.status = foot.pad(12.0, 0.0);
            let side = body.w * 0.31;
            let (people, mut talk) = (body.cut_left(side.max(PEOPLE)), body.cut_right(side));
            let mut options = body.pad(theme::GAP, 0.0);
            layout.game = options.row(if roomy { 64.0 } else { 56.0 });
            layout.invitation = (body.h > 400.0).then(|| talk.row(180.0));
            layout.panels = [people, options, talk].map(Some);
            return layout;
        }
        // Held sideways, the panel gets all of the height, and the rest stands beside it.
        let mut side = None;
        if !body.is_upright() {
            side = Some(body.cut_left((body.w * 0.42).max(236.0)));
            body.cut_left(theme::GAP);
        }
        let rest = side.as_mut().unwrap_or(&mut body);
        (layout.game, layout.tabs) = (rest.row(56.0), Some(rest.row(theme::ROW)));
        layout.button = rest.cut_bottom(50.0);
        layout.status = rest.cut_bottom(if rest.w < 290.0 { 56.0 } else { 42.0 }).pad(0.0, 3.0);
        layout.invitation = (tab == 0 && hosting && body.h > 400.0).then(|| body.row(160.0));
        layout.panels[tab] = Some(body);
        layout
    }
}
