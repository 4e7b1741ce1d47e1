// The table's menu: the lobby, the story, the save, earlier games, starting again, clearing the table, and the list of keys.

import { closeDialog, openDialog } from "./dialog.js";
import { html } from "./dom.js";
import { KEY_HELP } from "./keys.js";
import { openStory } from "./story.js";

const DOWNLOAD_MS = 60_000; // for which the browser may still be reading a file that it was given

export function openMenu({ is_host }, { fetchSave, showEarlierGames, showTipsAgain, startAgain, clearTable }) {
  const items = [
    menuItem("All games", "This one is kept, and is listed there.", () => location.assign("/")),
    menuItem("The game so far", "Every roll and move.", openStory),
    menuItem("Download the save", "It opens in the terminal too.", () => downloadSave(fetchSave)),
    menuItem("Earlier games", "From before a new game or an edit of the rules.", showEarlierGames),
    menuItem("Show the tips again", "A sentence from the rules, when a step or a bonus comes up.", showTipsAgain),
  ];
  if (is_host) {
    items.push(
      itemThatAsksFirst("Start again", "A new game for the same seats. This one is kept on the server.", startAgain),
      itemThatAsksFirst("Clear the table", "Its links stop working. Its save stays on the server.", clearTable),
    );
  }
  return openDialog("menu", "This table", [
    html("div.menu", {}, items),
    html("h3.keys", {}, "Keys"),
    html("dl.keys", {}, KEY_HELP.map(keyDefinition)),
  ]);
}

/** Without `onclick` it is only shown. */
export function menuItem(title, note, onclick) {
  return html("button", { onclick, disabled: !onclick }, html("b", {}, title), html("small", {}, note));
}

function itemThatAsksFirst(title, note, onConfirm) {
  return menuItem(title, note, () => askFirst(title, note, onConfirm));
}

export function askFirst(title, note, onConfirm) {
  const cancelButton = html("button", { onclick: closeDialog }, "Cancel");
  const confirmButton = html("button.primary", { onclick: onConfirm }, title);
  openDialog("sure", `${title}?`, [html("p", {}, note), html("div.buttons", {}, cancelButton, confirmButton)]);
}

function keyDefinition([key, meaning]) {
  return [html("dt", {}, html("kbd", {}, key)), html("dd", {}, meaning)];
}

async function downloadSave(fetchSave) {
  const save = await fetchSave().catch(() => null); // the page's banner tells of a server that is out of reach
  if (!save) return;
  const url = URL.createObjectURL(new Blob([save.text], { type: "application/json" }));
  html("a", { href: url, download: save.name }).click();
  setTimeout(() => URL.revokeObjectURL(url), DOWNLOAD_MS);
}
