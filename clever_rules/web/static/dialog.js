// The page's one dialog, which shows the rules, the menu, the final scores and so on.

import { whenServerIsBack } from "./api.js";
import { addDialogEntry, closeOnBack } from "./back_button.js";
import { byId, html, setChildren } from "./dom.js";

const dialog = byId("dialog");

closeOnBack(dialog);

dialog.addEventListener("click", (event) => {
  const isOnBackdrop = event.target === dialog;
  if (isOnBackdrop) closeDialog();
});

/** The `kind` that the open dialog was given, or null if it is closed. */
export function openDialogKind() {
  return dialog.open ? dialog.dataset.kind : null;
}

export function closeDialog() {
  dialog.close();
}

/** Shows content, or a promise of it. `tools` stand beside the title. Returns the element that holds the content. */
export async function openDialog(kind, title, content, tools) {
  const heading = html("h2", { id: "dialog-title" }, title);
  const closeButton = html("button.close", { "aria-label": "Close", onclick: closeDialog }, "✕");
  const body = html("div.body", { tabindex: -1, autofocus: true }, html("p.waiting", {}, "One moment."));
  dialog.dataset.kind = kind;
  setChildren(dialog, html("div.top", {}, heading, tools, closeButton), body);
  if (!dialog.open) dialog.showModal();
  addDialogEntry();
  body.focus();
  await fillWhenReady(body, content);
  return body;
}

/** Fills an element with what a promise brings, or with its error. */
export async function fillWhenReady(element, content) {
  try {
    setChildren(element, await content);
  } catch (error) {
    const refusal = html("p.refusal", {}, error.message);
    setChildren(element, refusal);
    whenServerIsBack(error, () => refusal.replaceWith(html("p", {}, "The server is back. Close this, and try again.")));
  }
}
