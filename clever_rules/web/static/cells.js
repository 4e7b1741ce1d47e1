// The cells of the sheet: lighting those that can be marked, and describing each for screen readers.
// A cell's `place` is { area, cell }, by their names.

import { drawBadge } from "./badges.js";
import { animate, byId, setProperties, svg } from "./dom.js";
import { legend } from "./legend.js";

export const CELL = "[data-part=cell]";
const MARK = "[data-part=mark]";

const CROWD = 24; // more lit cells than this get thinner rings, and no badges
const FEW = 3; // this many lit cells get badges even if their points are all the same
const LEAST_HUE = 16; // between the red, green and blue of a color, out of 255
const NEW_MARK_MS = 280;

const sheet = byId("sheet");

export function allCells() {
  return [...sheet.querySelectorAll(CELL)];
}

/** Their `data-lit` is "chosen", "free", or "costly" for one that needs an action. */
export function litCells() {
  return [...sheet.querySelectorAll(`${CELL}[data-lit]`)];
}

/** The chosen cell, or else the lit ones that cost nothing, or else the other lit ones. */
export function mostWantedCells() {
  for (const kind of ["chosen", "free", "costly"]) {
    const cells = litCells().filter((cell) => cell.dataset.lit === kind);
    if (cells.length > 0) return cells;
  }
  return [];
}

/** The lit cell whose edge is nearest to a point of the window, or null if none is within some pixels. */
export function nearestLitCell(x, y, reach) {
  let nearest = null;
  let leastDistance = reach;
  for (const cell of litCells()) {
    const { left, right, top, bottom } = cellBox(cell).getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0));
    if (distance < leastDistance) {
      nearest = cell;
      leastDistance = distance;
    }
  }
  return nearest;
}

/** Whether all of a cell shows in an element that scrolls. */
export function isInView(cell, frame) {
  const box = cellBox(cell).getBoundingClientRect();
  const view = frame.getBoundingClientRect();
  return box.left >= view.left && box.right <= view.right && box.top >= view.top && box.bottom <= view.bottom;
}

export function cellAt({ area, cell }) {
  return sheet.querySelector(`${CELL}[data-area="${CSS.escape(area)}"][data-name="${CSS.escape(cell)}"]`);
}

export function placeOf(cell) {
  return { area: cell.dataset.area, cell: cell.dataset.name };
}

/** The rectangle that is a cell's background. */
export function cellBox(cell) {
  return cell.firstElementChild;
}

/** Makes a cell that the server has drawn into a button. */
export function prepareCell(cell) {
  const fill = cellBox(cell).getAttribute("fill");
  const isUntinted = fill === "#ffffff";
  setProperties(cell, { role: "button", "data-is-plain": isUntinted, "data-is-gray": !isUntinted && isGray(fill) });
  unlight(cell);
}

/** Whether a color such as "#c8c8c8" has next to no hue. */
function isGray(color) {
  const channels = color.match(/[0-9a-f]{2}/gi).map((digits) => parseInt(digits, 16));
  return Math.max(...channels) - Math.min(...channels) < LEAST_HUE;
}

/** Lights the `cells` of a prompt, and no others. */
export function lightCells(offers) {
  for (const oldLight of sheet.querySelectorAll(".light")) oldLight.remove();
  for (const cell of litCells()) unlight(cell);

  const isCrowded = offers.length > CROWD;
  const differentPoints = new Set(offers.map(({ points }) => points ?? 0));
  const hasBadges = !isCrowded && (differentPoints.size > 1 || offers.length <= FEW);
  setProperties(sheet, { "data-is-crowded": isCrowded, "data-has-lights": offers.length > 0 });
  for (const offer of offers) {
    const cell = cellAt(offer);
    if (cell) light(cell, offer, hasBadges);
  }
}

/** Draws the eye to the marks that were just made at some places. */
export function animateNewMarks(places) {
  for (const place of places) {
    const marks = [...(cellAt(place)?.querySelectorAll(MARK) ?? [])];
    animate(marks.at(-1), { scale: [2.2, 1], opacity: [0, 1] }, NEW_MARK_MS);
  }
}

function unlight(cell) {
  setProperties(cell, { "data-lit": null, tabindex: -1, "aria-label": describeCell(cell), "aria-pressed": null });
}

function light(cell, offer, hasBadge) {
  const label = `${describeCell(cell)}: ${describeOffer(offer)}`;
  const kind = lightKind(offer);
  setProperties(cell, { "data-lit": kind, tabindex: 0, "aria-label": label, "aria-pressed": offer.is_chosen });

  const width = cellBox(cell).width.baseVal.value;
  const height = cellBox(cell).height.baseVal.value;
  const look = offer.writes_zero && !offer.is_chosen ? "light for-nothing" : "light";
  cell.append(svg("g", { class: look }, svg("title", {}, label), ring(width, height)));
  const standsForRegion = (cell.dataset.region ?? cell.dataset.name) === cell.dataset.name;
  const hasPointsToTell = (hasBadge && offer.points) || offer.writes_zero;
  if (hasPointsToTell && standsForRegion && !offer.is_chosen) drawBadge(cell, cellBox(cell), offer.points);
}

function lightKind(offer) {
  if (offer.is_chosen) return "chosen";
  return offer.is_costly ? "costly" : "free";
}

function describeOffer(offer) {
  if (offer.is_costly) return "needs an action";
  return offer.summary || "can be marked";
}

/** A cell's area and place, what is printed or won in it, and its marks apart from one that is not confirmed yet. */
function describeCell(cell) {
  const area = legend.area[cell.dataset.area];
  const place = area.cells[cell.dataset.name];
  const phrases = [area.title, place];
  for (const text of cell.querySelectorAll("text, [data-part=icon] > title")) {
    const isPrinted = !text.closest(`${MARK}, .light, [data-part=corner], [data-part=icon] text`);
    if (isPrinted && text.textContent.toLowerCase() !== place.toLowerCase()) phrases.push(text.textContent);
  }
  if (cell.querySelector("[data-part=lost]")) phrases.push("lost");
  for (const mark of cell.querySelectorAll(MARK)) {
    if (!mark.closest("[data-part=draft]")) phrases.push(`marked ${mark.dataset.name}`);
  }
  return phrases.join(", ");
}

function ring(cellWidth, cellHeight) {
  const outline = { x: 1, y: 1, width: cellWidth - 2, height: cellHeight - 2, rx: 5 };
  return [svg("rect", { class: "glow", ...outline }), svg("rect", { class: "ring", ...outline })];
}
