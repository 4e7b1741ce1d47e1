// Playing by keyboard.

import { CELL, allCells, cellBox, litCells } from "./cells.js";
import { openDialogKind } from "./dialog.js";
import { byId } from "./dom.js";
import { isEnterPaused } from "./double_taps.js";
import { allDice } from "./trays.js";

/** Each key with its meaning, for the menu. */
export const KEY_HELP = [
  ["1 to 9", "A die, from the left. With real dice, the next face."],
  ["Tab", "The next die, button or lit cell"],
  ["Arrows", "From cell to cell"],
  ["Enter", "Choose, and then confirm"],
  ["Esc", "Choose anew"],
  ["P", "Pass, or roll the dice that are not held"],
  ["H", "Hint"],
  ["U", "Undo"],
  ["R", "Rules"],
];

const BUTTON_IDS = { p: "side", h: "hint", u: "undo", r: "rules", "?": "more" };
const DIRECTIONS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const LEAST_STEP = 4; // pixels by which a cell must lie ahead to count as being in a direction
const SIDEWAYS_WEIGHT = 3;

/** `onDigit(number)` returns whether it has used the digit. If it has not, the digit taps a die. */
export function listenToKeys(handlers) {
  document.addEventListener("keydown", (event) => {
    if (openDialogKind() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (handleKey(event, handlers)) event.preventDefault();
  });
}

/** Returns whether the key is dealt with, so that the browser must not act on it too. */
function handleKey({ key, target, repeat }, { onEscape, onDigit }) {
  const focusedCell = target.closest(CELL);
  const buttonId = BUTTON_IDS[key.toLowerCase()];

  if (key in DIRECTIONS && target.id !== "log") {
    moveFocus(focusedCell, DIRECTIONS[key]);
    return true;
  }
  if (repeat && key !== "Tab") return true; // a key that is held down must not make move after move
  if (isEnterPaused() && ["Enter", " ", "p"].includes(key)) return true; // nor may one that is pressed twice

  if (focusedCell && (key === "Enter" || key === " ")) {
    focusedCell.dispatchEvent(new MouseEvent("click", { bubbles: true })); // an SVG element has no click()
  } else if (key === "Enter" && !target.closest("button:enabled, a, summary")) {
    buttonThatMakesTheMove().click();
  } else if (key === "Escape") {
    onEscape();
  } else if (/^[1-9]$/.test(key)) {
    const digit = Number(key);
    if (!onDigit(digit)) allDice()[digit - 1]?.click();
  } else if (buttonId) {
    byId(buttonId).click();
  } else {
    return false;
  }
  return true;
}

/** Confirm, or else Pass if that is all that the player can do. */
function buttonThatMakesTheMove() {
  return document.querySelector("#side[data-is-forced]") ?? byId("confirm");
}

function moveFocus(focusedCell, direction) {
  if (focusedCell) {
    nearestCell(focusedCell, direction)?.focus();
  } else {
    const firstCell = litCells()[0] ?? allCells()[0];
    firstCell?.focus();
  }
}

/** The nearest cell in a direction, or null. Lying to the side counts for more than lying ahead. */
function nearestCell(cell, direction) {
  const from = cellBox(cell).getBoundingClientRect();
  let nearest = null;
  let leastDistance = Infinity;
  for (const other of allCells()) {
    const to = cellBox(other).getBoundingClientRect();
    const offset = { x: to.x - from.x, y: to.y - from.y };
    const ahead = offset.x * direction.x + offset.y * direction.y;
    const sideways = Math.abs(offset.x * direction.y + offset.y * direction.x);
    const distance = ahead + SIDEWAYS_WEIGHT * sideways;
    if (ahead > LEAST_STEP && distance < leastDistance) {
      nearest = other;
      leastDistance = distance;
    }
  }
  return nearest;
}

/** After a key has made a `tap`, moves the focus to whatever is to be chosen next. */
export function focusNextChoice({ prompt }, tap) {
  if (!prompt || openDialogKind()) return;
  const openOption = byId("options").querySelector("[data-is-open] .chip");
  const hasLitCellsOfItsOwn = Boolean(prompt.chosen.source || tap.action);
  if (prompt.move) {
    buttonThatMakesTheMove().focus();
  } else if (openOption) {
    openOption.focus();
  } else if (hasLitCellsOfItsOwn) {
    const cell = litCells().find((lit) => lit.dataset.lit !== "costly") ?? litCells()[0];
    cell?.focus();
  }
}
