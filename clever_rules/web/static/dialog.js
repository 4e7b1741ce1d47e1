// The page's one dialog.

import { byId, fill, h, set } from "./dom.js";

const dialog = byId("dialog");

dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());

export const openKind = () => dialog.open && dialog.dataset.kind;
export const closeDialog = () => dialog.close();

/** Shows content, or a promise of it. `tools` stand beside the title. Returns the element that holds it. */
export async function openDialog(kind, title, content, tools) {
  const body = h("div.body", { tabindex: -1, autofocus: true }, h("p.waiting", {}, "One moment."));
  const close = h("button.close", { "aria-label": "Close", onclick: closeDialog }, "✕");
  fill(set(dialog, { "data-kind": kind }), h("div.top", {}, h("h2", { id: "dialog-title" }, title), tools, close), body);
  if (!dialog.open) dialog.showModal();
  body.focus();
  return fillWith(body, content);
}

export async function fillWith(element, content) {
  try {
    return fill(element, await content);
  } catch (error) {
    return fill(element, h("p.refusal", {}, error.message));
  }
}
