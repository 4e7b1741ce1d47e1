// The links of the seats, for the host to hand out.

import { fillWhenReady, openDialog } from "./dialog.js";
import { html } from "./dom.js";

/** `fetchLinks(message)` asks the server for the seats' links, at the message's `address` if it has one. */
export function openInvitations(fetchLinks) {
  const content = (message) => fetchLinks(message).then((answer) => invitationList(answer, onAddress));
  const onAddress = async ({ target: select }) => {
    const body = select.closest(".body");
    await fillWhenReady(body, content({ address: select.value }));
    body.querySelector("select")?.focus();
  };
  return openDialog("invitations", "Invite the players", content({}));
}

function invitationList({ seats, is_shared, address, addresses }, onAddress) {
  return [
    html("p", {}, "Each player scans their code, or opens their link. Whoever has a link moves for that seat."),
    !is_shared && onlyThisComputerNote(),
    html("div.invitations", {}, seats.map(invitation)),
    addresses.length > 1 && addressChoice(addresses, address, onAddress),
  ];
}

function onlyThisComputerNote() {
  return html(
    "p.faint",
    {},
    "These open only on this computer. For phones, start the server with ",
    html("code", {}, "--host 0.0.0.0"),
    ", or behind a proxy with ",
    html("code", {}, "--public"),
    ".",
  );
}

function addressChoice(addresses, chosenUrl, onchange) {
  const options = addresses.map(({ url, adapter }) => {
    return html("option", { value: url, selected: url === chosenUrl }, `${new URL(url).hostname} (${adapter})`);
  });
  const advice = html("span.faint", {}, "If a link does not open, try another address of this computer.");
  return html("label.address", {}, advice, html("select", { onchange }, options));
}

function invitation({ name, link, code: qrPicture }) {
  const field = html("input", { readonly: true, value: link, "aria-label": `The link of ${name}` });
  field.onfocus = () => field.select();
  const copyButton = html("button", {}, "Copy");
  copyButton.onclick = async () => {
    if (await copyToClipboard(field)) copyButton.textContent = "Copied";
  };
  return html(
    "section",
    {},
    html("h3", {}, html("bdi", {}, name)),
    html("img", { src: qrPicture, alt: `The link of ${name} as a QR code` }),
    html("div", {}, field, copyButton),
  );
}

/** Returns whether the field's text was copied. */
async function copyToClipboard(field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page that is served over plain HTTP to another device has no navigator.clipboard.
    return document.execCommand("copy");
  }
}
