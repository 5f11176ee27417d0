//! A player who has only the keyboard and what the browser's accessibility tree says.

use peercade_tests::{Browser, Key, Page, Player, isolated, wait_for};
use serde_json::{Value, json};

use crate::party::ROOM;

struct Node {
    role: String,
    name: String,
    /// The rest, as Chromium gives it.
    facts: Value,
}

impl Node {
    fn property(&self, name: &str) -> Value {
        let mut all = self.facts["properties"].as_array().into_iter().flatten();
        all.find(|it| it["name"] == name).map_or(Value::Null, |it| it["value"]["value"].clone())
    }
}

struct Reader(Browser);

impl Reader {
    fn tree(&mut self) -> Vec<Node> {
        let mut tree = self.0.cdp("Accessibility.getFullAXTree", json!({}));
        let nodes =
            tree["nodes"].as_array_mut().unwrap().drain(..).filter(|it| it["ignored"] == false);
        let word =
            |node: &Value, key: &str| node[key]["value"].as_str().unwrap_or_default().to_owned();
        nodes
            .map(|facts| Node { role: word(&facts, "role"), name: word(&facts, "name"), facts })
            .collect()
    }

    #[track_caller]
    fn find(&mut self, what: &str, wanted: impl Fn(&Node) -> bool) -> Node {
        wait_for(what, || self.tree().into_iter().find(&wanted))
    }

    fn focused(&mut self) -> Node {
        self.find("the focus", |it| it.role != "RootWebArea" && it.property("focused") == true)
    }

    #[track_caller]
    fn tab_to(&mut self, role: &str, name: &str) {
        let is_it = |node: &Node| node.role == role && node.name.starts_with(name);
        self.find(name, is_it);
        for _ in 0..50 {
            let from = self.focused();
            if is_it(&from) {
                return;
            }
            self.0.press(Key::Tab);
            wait_for("the next widget", || {
                (self.focused().facts["nodeId"] != from.facts["nodeId"]).then_some(())
            });
        }
        panic!("Tab does not lead to {name}");
    }

    #[track_caller]
    fn press(&mut self, role: &str, name: &str) {
        self.tab_to(role, name);
        self.0.press(Key::Enter);
    }

    /// All that the live region has been given.
    fn heard(&mut self) -> Vec<String> {
        serde_json::from_value(self.0.eval("heard")).unwrap()
    }

    #[track_caller]
    fn hear(&mut self, words: &str) {
        wait_for(words, || self.heard().iter().any(|it| it.contains(words)).then_some(()));
    }
}

const LISTEN: &str = "
    window.heard = [];
    new MutationObserver((changes) => {
      const live = changes.filter(({ target }) => target.closest?.('[aria-live]'));
      heard.push(...live.flatMap((change) => [...change.addedNodes]).map((node) => node.textContent));
    }).observe(document, { childList: true, subtree: true });";

#[test]
fn home_settings_lobby_chat_and_a_whole_duel_are_done_by_keyboard_and_screen_reader() {
    isolated(|host| {
        let server = host.server(&[]);
        let flags = "--host --humans 2 --level easy --seed 1 --game duel --set shrink_round=4";
        let mut ann = host.peer("Ann", &server.url(), ROOM, flags);
        ann.expect("joined");
        let mut bob = Reader(host.chromium("Bob"));
        bob.0.preload(LISTEN);
        bob.0.open(&server.page());
        bob.find("a game", |it| {
            it.role == "button" && it.name == "Duel, Fairy against witch, turn by turn"
        });
        assert_eq!(bob.find("the live region", |it| it.role == "log").property("live"), "polite");

        settings(&mut bob);
        bob.press("button", "Join a room");
        bob.find("the dialog", |it| it.role == "dialog" && it.name == "Join a room");
        bob.hear("Paste the link that a friend sent");
        bob.tab_to("textbox", "Room code or link");
        bob.0.type_text(ROOM);
        bob.0.press(Key::Enter);
        bob.hear("Press Ready to play");
        bob.find("the host", |it| it.role == "button" && it.name == "Mute Ann");
        bob.press("button", "Messages");
        bob.find("the tab", |it| it.name == "Messages" && it.property("pressed") == "true");
        bob.tab_to("textbox", "Say something");
        bob.0.type_text("good luck");
        bob.0.press(Key::Enter);
        bob.hear("Bob: good luck");
        bob.press("button", "Ready");

        duel(&mut bob);
        bob.find("the result", |it| it.role == "dialog" && it.name.ends_with(" wins!"));
        bob.find("the rematch", |it| it.name == "Rematch" && it.property("focused") == true);
        let heard = bob.heard().join("\n");
        println!("{heard}");
        for words in
            ["Your turn. Ann is ", "Ann moves.", "The fight begins.", "Bob strikes for", " wins!"]
        {
            assert!(heard.contains(words), "{words}");
        }
        assert!(!heard.contains("ran out of time"));
        assert_eq!(ann.finish()["finished"], true);
    });
}

fn settings(bob: &mut Reader) {
    bob.press("button", "Settings");
    bob.find("the title", |it| it.role == "heading" && it.name == "Settings");
    bob.tab_to("textbox", "Your name");
    bob.0.type_text("Bob");
    bob.press("switch", "Colour-blind palette");
    bob.find("it on", |it| it.name == "Colour-blind palette" && it.property("checked") == "true");
    bob.tab_to("slider", "Music");
    bob.0.press(Key::Left);
    bob.find("less music", |it| it.role == "slider" && it.facts["value"]["value"] == 40);
    // A screen reader that reads through the page clicks, and sends no key.
    bob.0.eval(
        "[...document.querySelectorAll('button')].find((it) => it.textContent === 'Back').click()",
    );
    bob.hear("Home");
}

/// Takes the move that starts the fight, or else the last that is offered.
fn duel(bob: &mut Reader) {
    loop {
        let is_open = |it: &Node| it.role == "button" && it.property("disabled") != true;
        let offer = wait_for("a decision or the end", || {
            let mut offers =
                Vec::from_iter(bob.tree().into_iter().filter(is_open).map(|it| it.name));
            offers.retain(|it| {
                ["Move ", "Attack ", "Swap", "Rematch"].iter().any(|start| it.starts_with(start))
            });
            offers.into_iter().max_by_key(|it| it.contains("Starts the fight"))
        });
        let said = bob.heard().len();
        match Vec::from_iter(offer.split([' ', '.']))[..] {
            ["Rematch"] => return,
            ["Move", tiles, way, ..] => {
                let keys = [
                    ("up", Key::Up),
                    ("down", Key::Down),
                    ("left", Key::Left),
                    ("right", Key::Right),
                ];
                let (_, key) = keys.into_iter().find(|(name, _)| *name == way).unwrap();
                (0..tiles.parse().unwrap()).for_each(|_: u8| bob.0.press(key));
                wait_for(&offer, || bob.heard()[said..].contains(&offer).then_some(()));
            }
            _ => {}
        }
        bob.0.press(Key::Space);
        let is_done = |it: &String| it.starts_with("Bob ") || it.starts_with("Ann ");
        wait_for("the act", || bob.heard()[said..].iter().any(is_done).then_some(()));
    }
}
