// Playing by keyboard.

import { openKind } from "./dialog.js";
import { allDice } from "./dice.js";
import { byId } from "./dom.js";
import { allCells, litCells } from "./sheet.js";

export const KEYS = [
  ["1 to 9", "A die, from the left. With real dice, the next face."],
  ["Tab", "The next die, button or lit cell"],
  ["Arrows", "From cell to cell"],
  ["Enter", "Choose, and then confirm"],
  ["Esc", "Choose anew"],
  ["H", "Hint"],
  ["U", "Undo"],
  ["R", "Rules"],
];

const BUTTONS = { h: "hint", u: "undo", r: "rules", "?": "more" };
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listenToKeys({ onEscape, onDigit }) {
  document.addEventListener("keydown", (event) => {
    if (openKind() || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key, target } = event;
    const cell = target.closest("[data-part=cell]");
    if (key in ARROWS && target.id !== "log") (cell ? neighbor(cell, ARROWS[key]) : (litCells()[0] ?? allCells()[0]))?.focus();
    else if (event.repeat && key !== "Tab") event.preventDefault();
    else if (cell && (key === "Enter" || key === " ")) cell.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    else if (key === "Enter" && !target.closest("button:enabled, a, summary")) byId("confirm").click();
    else if (key === "Escape") onEscape();
    else if (/^[1-9]$/.test(key)) onDigit(Number(key)) || allDice()[key - 1]?.click();
    else if (key.toLowerCase() in BUTTONS) byId(BUTTONS[key.toLowerCase()]).click();
    else return;
    event.preventDefault();
  });
}

/** The nearest cell in a direction, where straying sideways counts for more than distance. */
function neighbor(cell, [across, down]) {
  const from = cell.firstElementChild.getBoundingClientRect();
  const distance = (other) => {
    const { x, y } = other.firstElementChild.getBoundingClientRect();
    const ahead = (x - from.x) * across + (y - from.y) * down;
    return ahead > 4 ? ahead + 3 * Math.abs((x - from.x) * down + (y - from.y) * across) : Infinity;
  };
  const ranked = allCells().map((other) => [distance(other), other]).sort(([one], [other]) => one - other);
  return ranked[0][0] < Infinity ? ranked[0][1] : null;
}

/** After a key has chosen something, the focus goes to whatever is to be chosen next. */
export function focusNext({ prompt }) {
  if (!prompt) return;
  const open = byId("options").querySelector("[data-is-open] .chip");
  const lit = prompt.chosen.source && (litCells().find((cell) => cell.dataset.lit !== "costly") ?? litCells()[0]);
  if (prompt.move && !prompt.move.is_unasked) byId("confirm").focus();
  else (open || lit || null)?.focus();
}
