// Reloading a page whose server has gone.
//
// Such a page came from a desktop's game. Once another desktop serves the room, the page is loaded
// from there, with a ticket to its seat: at that address it has another key. A browser's own Reload
// button cannot be led there, so that only gets a question.

let isGone = false;
let newPage;

export function setNewPage(gone, page) {
  [isGone, newPage] = [gone, page];
}

export function reload() {
  if (!newPage) return location.reload();
  const [link, ticket, name] = newPage;
  const url = new URL(link);
  url.search = location.search;
  url.searchParams.set("ticket", ticket);
  url.searchParams.set("name", name);
  removeEventListener("beforeunload", ask);
  location.replace(url);
}

function ask(event) {
  if (isGone) event.preventDefault();
}

addEventListener("beforeunload", ask);
addEventListener(
  "keydown",
  (event) => {
    const isReload = event.key === "F5" || (event.code === "KeyR" && (event.ctrlKey || event.metaKey));
    if (!isReload || !newPage) return;
    event.preventDefault();
    reload();
  },
  true,
);
