//! The controller page, as one file.

use peercade_ui::theme;

use crate::{assets, emotes};

pub fn html() -> String {
    let svg = |name: &str| assets::text(&format!("{name}.svg"));
    let button = |it: &emotes::Emote| {
        format!(r#"<button aria-label="{}">{}</button>"#, it.name, svg(it.art))
    };
    assets::text("controller/page.html")
        .replace("{{STYLE}}", assets::text("controller/page.css"))
        .replace("{{EMOTES}}", &String::from_iter(emotes::ALL.iter().map(button)))
        .replace("{{EMBLEMS}}", &theme::EMBLEMS.map(svg).concat())
        .replace("{{SCRIPT}}", assets::text("controller/page.js"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_is_whole_and_under_100_kb() {
        let html = super::html();
        assert!(html.contains("new WebSocket") && html.contains("#stick") && !html.contains("{{"));
        assert_eq!(html.matches("<svg").count(), 6 + 8);
        assert!(html.len() < 100_000, "{} bytes", html.len());
    }
}
