// The list of a table's earlier games. Anyone can see a finished one's scores, and the host can go on with another.

import { openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { askFirst, menuItem } from "./menu.js";

const GO_ON_NOTE = "It goes on under the rules that it was played by. The present game is kept on the server.";

/** `answer` is a promise of the server's list. `reopen` is null for a guest. */
export function openEarlierGames(answer, actions) {
  const content = answer.then(({ games }) => {
    if (games.length === 0) return html("p", {}, "This table has no earlier games.");
    return html("div.menu", {}, games.map((game) => gameItem(game, actions)));
  });
  return openDialog("earlier", "Earlier games", content);
}

function gameItem({ id, file, fault, title, moves, result }, { showResult, reopen }) {
  if (fault) return menuItem(file, fault, null);
  if (result) return menuItem(`${title}: ${result.headline}`, file, () => showResult(result));
  const goOn = () => askFirst("Go on with this game", GO_ON_NOTE, () => reopen(id));
  return menuItem(`${title}: unfinished, after ${moves === 1 ? "1 move" : `${moves} moves`}`, file, reopen && goOn);
}
