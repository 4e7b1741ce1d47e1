// The links of the seats, for the host to hand out.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

export function openInvitations(answer) {
  const content = answer.then(({ seats, is_shared }) => [
    h("p", {}, "Each player scans their code, or opens their link. Whoever has a link moves for that seat."),
    !is_shared && h("p.faint", {}, "These open only on this computer. For phones, start the server with ", h("code", {}, "--host 0.0.0.0"), "."),
    h("div.invitations", {}, seats.map(invitation)),
  ]);
  return openDialog("invitations", "Invite the players", content);
}

function invitation({ name, link, code }) {
  const field = h("input", { readonly: true, value: link, "aria-label": `The link of ${name}`, onfocus: () => field.select() });
  const copy = async ({ target }) => {
    field.select();
    // A page that is served over plain HTTP to another device has no navigator.clipboard.
    const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
    if (isCopied || document.execCommand("copy")) target.textContent = "Copied";
  };
  return h(
    "section",
    {},
    h("h3", {}, h("bdi", {}, name)),
    h("img", { src: code, alt: `The link of ${name} as a QR code` }),
    h("div", {}, field, h("button", { onclick: copy }, "Copy")),
  );
}
