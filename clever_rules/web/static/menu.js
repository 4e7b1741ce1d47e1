// What is needed less often.

import { closeDialog, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { KEYS } from "./keys.js";
import { lines } from "./story.js";

export async function openStory() {
  const body = await openDialog("story", "The game so far", h("ol.story", {}, lines()));
  body.scrollTop = body.scrollHeight;
}

export function openMenu({ is_host }, { save, again, clear }) {
  const item = (title, note, onclick) => h("button", { onclick }, h("b", {}, title), h("small", {}, note));
  const sure = (title, text, deed) => () =>
    openDialog("sure", `${title}?`, [
      h("p", {}, text),
      h("div.buttons", {}, h("button", { onclick: closeDialog }, "Cancel"), h("button.primary", { onclick: deed }, title)),
    ]);
  const grave = (title, text, deed) => is_host && item(title, text, sure(title, text, deed));
  return openDialog("menu", "This table", [
    h(
      "div.menu",
      {},
      item("The game so far", "Every roll and move.", openStory),
      item("Download the save", "It opens in the terminal too.", () => save().then(download, () => {})),
      grave("Start again", "A new game for the same seats. This one is kept on the server.", again),
      grave("Clear the table", "Its links stop working. Its save stays on the server.", clear),
    ),
    h("h3.keys", {}, "Keys"),
    h("dl.keys", {}, KEYS.map(([key, meaning]) => [h("dt", {}, h("kbd", {}, key)), h("dd", {}, meaning)])),
  ]);
}

function download({ name, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
