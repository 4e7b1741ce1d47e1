// The dice on the table, in a tray for each place: the pool, the die fields, the platter and so on.

import { drawFace, faceTitle, namedFace } from "./dice.js";
import { animate, byId, html, renderIfChanged } from "./dom.js";
import { legend } from "./legend.js";

const SLIDE_MS = 260;
const TUMBLE_MS = 320;
const TUMBLE_STAGGER_MS = 30; // each die tumbles a little longer than the one on its left
const TUMBLE_DEGREES = 200;

/** The buttons of all dice, from the left. */
export function allDice() {
  return [...byId("trays").querySelectorAll("[data-die]")];
}

export function showTrays({ trays, prompt }, onTap) {
  const positionsBefore = new Map(allDice().map((button) => [button.dataset.die, leftEdge(button)]));
  const build = () => trayElements(trays, prompt, onTap);
  const wasRebuilt = renderIfChanged(byId("trays"), [trays, prompt?.dice, prompt?.lost_dice, legend.die], build);
  if (wasRebuilt) slideDiceFrom(positionsBefore);
}

/** Spins the dice that were just rolled. */
export function tumbleDice(names) {
  for (const [index, button] of allDice().entries()) {
    if (!names.includes(button.dataset.die)) continue;
    const degrees = index % 2 === 0 ? TUMBLE_DEGREES : -TUMBLE_DEGREES;
    const keyframes = { rotate: [`${degrees}deg`, "0deg"], scale: [0.5, 1] };
    animate(button.querySelector(".face"), keyframes, TUMBLE_MS + TUMBLE_STAGGER_MS * index);
  }
}

function leftEdge(element) {
  return element.getBoundingClientRect().x;
}

function slideDiceFrom(positionsBefore) {
  for (const button of allDice()) {
    if (!positionsBefore.has(button.dataset.die)) continue;
    const shift = positionsBefore.get(button.dataset.die) - leftEdge(button);
    if (Math.abs(shift) > 1) animate(button, { translate: [`${shift}px 0`, "0 0"] }, SLIDE_MS);
  }
}

/** Without a prompt, the dice are only shown. */
function trayElements(trays, prompt, onTap) {
  return trays.map(({ name, title, has_caption, dice }) => {
    return html(
      "div.tray",
      { "data-tray": name, role: "group", "aria-label": title, "--dice": dice.length },
      dice.map((die) => dieButton(die, prompt, onTap)),
      has_caption && html("span.caption", { "aria-hidden": true }, title),
    );
  });
}

/** While the player is asked, a die has a state of prompt.py, or else is "idle". A tap on an idle one tells why. */
function dieButton({ name, face, is_flagged, is_kept }, prompt, onTap) {
  const die = legend.die[name];
  const state = prompt ? (prompt.dice[name] ?? "idle") : null;
  const isLost = Boolean(prompt?.lost_dice.includes(name));
  let label = `${die.title} ${face == null ? "not rolled" : faceTitle(die, face)}`;
  if (is_flagged) label += ", flagged";
  if (state === "idle") label += ", not available";
  if (state === "kept") label += ", held";
  else if (is_kept) label += ", kept";
  if (isLost) label += ", would be lost";
  return html(
    "button.die",
    {
      "data-die": name,
      "data-key": name,
      "data-state": state,
      "data-is-lost": isLost,
      "aria-label": label,
      "aria-pressed": ["held", "named", "kept"].includes(state),
      disabled: !prompt,
      onclick: (event) => onTap({ die: name }, event),
    },
    drawFace(die, face),
    state === "named" && html("span.badge", {}, "✓"),
    isLost && html("span.badge", {}, "✕"),
    is_flagged && html("span.flag", {}, "⚑"),
    html("span.name", {}, captionOf(die, face, state, is_kept)),
  );
}

function captionOf(die, face, state, isKept) {
  if (state === "kept") return "held";
  if (isKept && state === "idle") return "kept";
  return namedFace(die, face)?.title ?? (die.is_nameless ? null : die.kind);
}
