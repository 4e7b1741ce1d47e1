// Giving the faces of real dice.

import { face } from "./dice.js";
import { h } from "./dom.js";
import { things } from "./words.js";

/** `given` maps dice to faces, in the order in which they were first tapped. */
export function faceRows(roll, given, onFace) {
  const row = ({ name, faces, lots }) => {
    const lot = (drawn) =>
      h("button.chip", { "data-key": drawn, "aria-pressed": given.get(name) === drawn, onclick: () => onFace(name, drawn) }, lots[drawn - 1]);
    if (lots.length > 0) return h("div.chips", {}, faces.map(lot));
    const die = things.die[name];
    const button = (shown) =>
      h(
        "button",
        {
          "data-key": `${name} ${shown}`,
          "aria-label": `${die.title} ${shown}`,
          "aria-pressed": given.get(name) === shown,
          onclick: () => onFace(name, shown),
        },
        face(die, shown),
      );
    return h("div.faces", { "data-is-given": given.has(name) }, h("span.name", {}, die.title), h("div", {}, faces.map(button)));
  };
  return h("div.rolling", {}, roll.map(row));
}
