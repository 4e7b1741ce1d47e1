// Dice, and the trays in which they lie.

import { animate, byId, drawn, h, show } from "./dom.js";
import { paint, things } from "./words.js";

const PIPS = ["4", "26", "246", "0268", "02468", "023568"]; // places in a grid of three by three

/** A die shows pips where they serve for all of its faces. */
export function face(die, shown) {
  const sign = die.signs?.[shown];
  const pips = sign ? null : PIPS[shown - 1];
  const spot = (place) => drawn("circle", { cx: 9 + 9 * (place % 3), cy: 9 + 9 * Math.floor(place / 3), r: 3.3 });
  const marks = pips ? [...pips].map(spot) : shown != null && drawn("text", { x: 18, y: 25.5 }, sign ?? String(shown));
  return drawn("svg", { class: "face", viewBox: "0 0 36 36", "aria-hidden": true, ...paint(die) }, marks);
}

export function showTrays({ trays, prompt }, onTap) {
  const tray = ({ name, title, dice }) =>
    h(
      "div.tray",
      { "data-tray": name, role: "group", "aria-label": title, "--dice": dice.length },
      h("div.held", {}, dice.map((die) => button(die, prompt, onTap))),
      trays.length > 1 && h("span.caption", { "aria-hidden": true }, title),
    );
  const before = new Map([...allDice()].map((die) => [die.dataset.die, [die.parentNode.parentNode.dataset.tray, die.getBoundingClientRect()]]));
  if (!show(byId("trays"), [trays, prompt?.dice, things.die], () => trays.map(tray))) return;
  for (const die of allDice()) {
    const [tray, from] = before.get(die.dataset.die) ?? [];
    const to = tray && die.getBoundingClientRect();
    if (to && Math.abs(from.x - to.x) > 1) {
      animate(die, { translate: [`${from.x - to.x}px 0`, "0 0"] }, { duration: 260, easing: "ease-out" });
    }
  }
}

export const allDice = () => byId("trays").querySelectorAll("[data-die]");

export function tumble(names) {
  for (const [place, die] of [...allDice()].entries()) {
    const frames = { rotate: [`${place % 2 ? -200 : 200}deg`, "0deg"], scale: [0.5, 1] };
    if (names.includes(die.dataset.die)) animate(die.firstChild, frames, { duration: 320 + 30 * place, easing: "ease-out" });
  }
}

function button({ name, face: shown, is_flagged }, prompt, onTap) {
  const die = things.die[name];
  const state = prompt?.dice[name];
  const told = `${die.title} ${die.signs?.[shown] ?? shown ?? "not rolled"}${is_flagged ? ", flagged" : ""}`;
  return h(
    "button.die",
    {
      "data-die": name,
      "data-key": name,
      "data-state": state ?? (prompt && "idle"),
      "aria-label": told + (prompt && !state ? ", not available" : ""),
      "aria-pressed": state === "held" || state === "named",
      disabled: !prompt,
      onclick: (event) => onTap({ die: name }, event),
    },
    face(die, shown),
    state === "named" && h("span.badge", {}, "✓"),
    is_flagged && h("span.flag", {}, "⚑"),
    !die.is_nameless && h("span.name", {}, die.title),
  );
}
