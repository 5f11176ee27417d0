// What the game asks of the page. Its other half is game/client/src/platform/browser.rs.

import { keepAwake } from "./awake.js";
import { report, silently } from "./events.js";
import { chooseFile } from "./files.js";
import { askForFrame } from "./frames.js";
import { setCanGoBack, showFragment } from "./history.js";
import { keepRelease } from "./releases.js";
import { reload, setNewPage } from "./reload.js";
import { soundWhileHidden } from "./sound.js";
import { mayBeCleared } from "./store.js";
import "./text.js";
import { setTakesGestures, zoom } from "./zoom.js";

const lessMotion = matchMedia("(prefers-reduced-motion: reduce)");
// A page always opens in its window.
let leftFullScreen = true;

// Says whether the page came from a Peercade server, which can introduce players.
let site;

export async function readSite() {
  const response = await fetch("site.json");
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  site = await response.json();
}

if (matchMedia("(pointer: coarse)").matches) report({ kind: "touch_screen" });

// A name is taken out of the address, which the player may go on to share.
const options = new URLSearchParams(location.search);
if (options.has("name")) {
  const address = new URL(location.href);
  address.searchParams.delete("name");
  history.replaceState(history.state, "", address);
}

window.peercadePage = {
  address: () => location.href,
  option: (name) => options.get(name) ?? undefined,
  show_title: (title) => (document.title = title),
  is_hidden: () => document.hidden,
  sound_while_hidden: soundWhileHidden,
  publish: (json) => (window.peercadeProbe = json),

  has_server: () => site.server === true,
  show_fragment: showFragment,
  zoom,
  reduces_motion: () => lessMotion.matches,
  may_clear_storage: mayBeCleared,
  reload,
  set_new_page: setNewPage,
  can_share: () => "share" in navigator,

  share(url) {
    const copyInstead = (error) => error.name === "AbortError" || peercadePage.copy(url);
    navigator.share({ title: "Play Peercade with me", url }).catch(copyInstead);
  },

  set_activity(inRoom, watching, takesGestures, canGoBack) {
    keepRelease(inRoom);
    keepAwake(watching);
    setTakesGestures(takesGestures);
    setCanGoBack(canGoBack);
  },

  // A plain-HTTP page has no `navigator.clipboard`, and this way works on every page.
  copy(text) {
    const focused = document.activeElement;
    const holder = document.body.appendChild(document.createElement("textarea"));
    Object.assign(holder, { value: text, readOnly: true, className: "field" });
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    silently(() => focused.focus({ preventScroll: true }));
    return copied;
  },

  take_left_full_screen() {
    const left = leftFullScreen;
    leftFullScreen = false;
    return left;
  },
};

lessMotion.addEventListener("change", askForFrame);
addEventListener("fullscreenchange", () => {
  leftFullScreen = !document.fullscreenElement;
  askForFrame();
});
// A browser would leave the page to show the file.
addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  chooseFile(file);
  report({ kind: "dropped" });
});
