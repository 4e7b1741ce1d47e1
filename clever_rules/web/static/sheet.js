// The sheet that the server has drawn, and taps on it. A phone gets it packed into one picture, and a desktop as panels.

import { CELL, cellAt, lightCells, mostWantedCells, nearestLitCell, placeOf, prepareCell } from "./cells.js";
import { arrangeColumns, scrollToCells } from "./columns.js";
import { byId, focusInPlace, html, parseHtml, renderIfChanged, setProperties } from "./dom.js";
import { OPENS_DETAILS, prepareDetailButtons } from "./sheet_details.js";
import { keepZoom, zoomToCells } from "./zoom.js";

const PACKED = "packed"; // the key of that fragment
const GIFT = "[data-part=icon], [data-part=action]";

// How far a finger may miss a lit cell, in pixels. It is less where the finger is on something that can be meant itself.
const REACH = 24;
const SHORT_REACH = 5;

const sheet = byId("sheet");
const panels = new Map(); // elements, by the keys of their fragments
let wasLastTouchedByFinger = false;
let lastPassedOver = null; // the place of the cell that the last tap was on, if a lit one was guessed instead

new ResizeObserver(() => isPacked() || arrangeColumns(sheet)).observe(sheet.parentNode);

function isPacked() {
  return "isPacked" in sheet.dataset;
}

// Taps

/**
 * `onCell` gets the place of a cell that was tapped, the event, and whether that cell is only a guess.
 * `onExplain` gets the { kind, name } of a gift or an area.
 * On a packed sheet, `onDetails` gets the name of an area, or nothing for the rest of the sheet.
 */
export function listenToSheet(onCell, onExplain, onDetails) {
  sheet.addEventListener("pointerdown", (event) => {
    wasLastTouchedByFinger = event.pointerType !== "mouse";
  });
  sheet.addEventListener("click", (event) => {
    const cell = meantCell(event);
    const gift = event.target.closest(GIFT);
    const panel = event.target.closest("[data-part=panel]");
    const isGuess = Boolean(cell) && isFarFrom(cell, event);
    const touched = event.target.closest(CELL);
    lastPassedOver = isGuess && touched ? placeOf(touched) : null;
    if (cell) {
      onCell(placeOf(cell), event, isGuess);
    } else if (gift) {
      onExplain({ kind: "gift", name: gift.dataset.name });
    } else if (panel && isPacked()) {
      onDetails(panel.dataset.area);
    } else if (panel?.dataset.area) {
      onExplain({ kind: "area", name: panel.dataset.area });
    }
  });
  sheet.addEventListener("keydown", (event) => {
    if (!event.target.matches(OPENS_DETAILS) || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    event.stopPropagation();
    onDetails(event.target.closest("[data-part=panel]").dataset.area);
  });
}

/** A finger goes to the nearest lit cell, unless it taps twice. A mouse and a key mean just what they are on. */
function meantCell(event) {
  const { target, clientX, clientY } = event;
  const touched = target.closest(CELL);
  const isByFinger = wasLastTouchedByFinger && event.detail > 0;
  const insists = touched && lastPassedOver && touched === cellAt(lastPassedOver);
  if (!isByFinger || insists || touched?.dataset.lit) return touched;
  const isMarked = touched?.querySelector("[data-part=mark]");
  const canBeMeantItself = isMarked || target.closest(`${OPENS_DETAILS}, [data-part=action]`);
  return nearestLitCell(clientX, clientY, canBeMeantItself ? SHORT_REACH : REACH) ?? touched;
}

/** Whether a finger missed the cell that it is taken to mean by more than a slip. */
function isFarFrom(cell, { target, clientX, clientY }) {
  return target.closest(CELL) !== cell && nearestLitCell(clientX, clientY, SHORT_REACH) !== cell;
}

// Showing

/** Shows the sheet's fragments, with the cells of a prompt lit. The focus stays on what is redrawn. */
export function showSheet(fragments, offeredCells) {
  const focused = document.activeElement.closest?.(`${CELL}, ${OPENS_DETAILS}`);
  showPanels(fragments);
  lightCells(offeredCells);
  keepZoom();
  if (focused) focusInPlace(redrawn(focused));
}

/** The cell or the button that has taken the place of one in an earlier picture. */
function redrawn(element) {
  if (element.matches(CELL)) return cellAt(placeOf(element));
  return [...sheet.querySelectorAll(OPENS_DETAILS)].find(({ dataset }) => dataset.name === element.dataset.name);
}

/** A fragment without text has not changed. */
function showPanels(fragments) {
  for (const { key, text } of fragments) {
    if (!panels.has(key)) panels.set(key, html("div.panel", { "data-panel": key }));
    if (text) panels.get(key).replaceChildren(panelPicture(text, key === PACKED));
  }
  const keys = fragments.map(({ key }) => key);
  setProperties(sheet, { "data-is-packed": keys.includes(PACKED) });
  renderIfChanged(sheet, keys, () => keys.map((key) => panels.get(key)));
  if (!isPacked() && fragments.some(({ text }) => text)) arrangeColumns(sheet);
}

function panelPicture(svgText, hasDetails) {
  const picture = parseHtml(svgText).firstElementChild;
  picture.querySelector(":scope > title")?.remove(); // it would be a tooltip everywhere
  picture.setAttribute("role", "group");
  for (const cell of picture.querySelectorAll(CELL)) prepareCell(cell);
  if (hasDetails) prepareDetailButtons(picture);
  return picture;
}

/** Brings the chosen cell into view, or else the lit ones, on a sheet that is too large to be seen at once. */
export function scrollToLitCells() {
  if (isPacked()) {
    zoomToCells(mostWantedCells());
  } else {
    scrollToCells(mostWantedCells(), sheet.parentNode);
  }
}
