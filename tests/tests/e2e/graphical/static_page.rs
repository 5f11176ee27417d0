//! The page on a static host: inside a frame, offline, and when a new release comes.

use std::fs;

use peercade_tests::{Browser, Page, Player, Site, isolated, wait_for};
use serde_json::json;

#[test]
fn a_page_in_another_sites_frame_makes_a_room_on_the_relays_of_its_settings() {
    isolated(|host| {
        let (relay, _stun) = (host.relay(7000), host.coturn(&["--stun-only"]));
        let (site, other) = (host.site("http", 8000), host.site("http", 8001));
        let style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0";
        let frame = format!("<iframe style='{style}' src='{}?probe&fps=15'></iframe>", site.page);
        fs::write(other.folder.join("frame.html"), frame).unwrap();
        let mut ann = host.chromium("Ann");
        // Both sites are on one host, so the frame has the storage of the page by itself. There a
        // write that a closed page left unfinished is taken up by the next.
        let settings = json!(format!("relays = {:?}\nice = {:?}", relay.url, host.stun_url()));
        ann.open(&format!("{}icon.svg", site.page));
        ann.eval(&format!("localStorage.setItem('peercade-journal/settings.toml', {settings})"));
        ann.open(&format!("{}frame.html", other.page));
        ann.enter_frame();
        ann.click("create");
        ann.wait_text(&host.address.to_string());
        ann.click("agree");
        let link = ann.wait_screen("lobby")["link"].as_str().unwrap().to_owned();
        assert!(link.starts_with(&site.page) && link.contains(&relay.url), "{link}");
        host.neighbour().peer_by_link("Bob", &link, "").expect("joined");
    });
}

/// Marks the files of `site` as a new release.
fn release(site: &Site, name: &str) {
    for (file, from, to) in [
        ("index.html", "<head>", format!("<head><meta name=release content={name}>")),
        ("service-worker.js", r#"BUILD = ""#, format!(r#"BUILD = "{name}"#)),
    ] {
        let path = site.folder.join(file);
        let text = fs::read_to_string(&path).unwrap();
        assert!(text.contains(from));
        fs::write(&path, text.replace(from, &to)).unwrap();
    }
}

fn running_release(page: &mut Browser) -> Option<String> {
    let name = page.eval("document.querySelector('meta[name=release]')?.content");
    name.as_str().map(str::to_owned)
}

#[test]
fn over_https_the_page_can_be_installed_plays_offline_and_is_replaced_only_outside_a_room() {
    isolated(|host| {
        let (site, mut ann) = (host.site("https", 8443), host.chromium("Ann"));
        // Only there does Chromium install a page whose certificate nobody has signed.
        ann.open(&site.page.replace(&host.address.to_string(), "localhost"));
        ann.wait_screen("home");
        ann.eval("navigator.serviceWorker.ready.then(() => true)");
        assert_eq!(
            ann.cdp("Page.getInstallabilityErrors", json!({}))["installabilityErrors"],
            json!([])
        );

        drop(site);
        ann.cdp("Network.clearBrowserCache", json!({}));
        ann.reload();
        ann.click("play-maze");
        ann.click("start");
        ann.wait("play", &|probe| probe["tick"].as_u64() > Some(30));
        ann.screenshot("offline");

        let site = host.site("https", 8443);
        release(&site, "second");
        ann.eval("navigator.serviceWorker.ready.then((it) => it.update()).then(() => true)");
        wait_for("the new release to be fetched", || {
            ann.eval("navigator.serviceWorker.ready.then((it) => it.waiting?.state)")
                .as_str()
                .map(drop)
        });
        ann.reload();
        ann.wait_screen("home");
        assert_eq!(running_release(&mut ann), None, "a tab that was in a match keeps its release");

        ann.reload();
        ann.wait_screen("home");
        assert_eq!(running_release(&mut ann).as_deref(), Some("second"));
        assert_eq!(ann.eval("caches.keys().then((names) => names.length)"), 1);

        // This one is found as the page loads.
        release(&site, "third");
        ann.reload();
        ann.wait_screen("home");
        assert_eq!(running_release(&mut ann).as_deref(), Some("third"));
    });
}
