// The page for a link that the server does not know. The browser keeps such a link until the player says otherwise,
// since the server may just have been started on another folder.

import { html, setChildren } from "./dom.js";
import { forgetGame, rememberedGames } from "./storage.js";

const RETRY_MS = 2000;

/** Shows the server's reason, and opens the table again as soon as `post` reaches it. */
export function showDeadLink(link, reason, post) {
  const isRemembered = rememberedGames().some((game) => game.link === link);
  const forget = () => {
    forgetGame(link);
    location.assign("/");
  };
  const card = html(
    "div.card.lost",
    { role: "alert" },
    html("p", {}, reason),
    isRemembered && html("p", {}, html("button", { onclick: forget }, "Forget this game")),
    html("a", { href: "/" }, "All games"),
  );
  setChildren(document.body, card);
  retryLater(post);
}

function retryLater(post) {
  setTimeout(async () => {
    try {
      await post("news", { version: "" });
      location.reload();
    } catch {
      retryLater(post);
    }
  }, RETRY_MS);
}
