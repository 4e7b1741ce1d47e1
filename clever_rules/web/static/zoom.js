// A packed sheet whose cells are too small for a finger zooms to those that are lit, and a button shows all of it again.

import { allCells, cellBox, isInView, mostWantedCells } from "./cells.js";
import { byId, setProperties } from "./dom.js";

// The sides of a cell, in pixels
const SMALLEST_TO_TAP = 20; // with the help of the nearest lit cell
const LARGE_ENOUGH = 24;
const ZOOMED = 25;
const LARGEST = 32;

const NARROWEST_SHAPE = 22 / 24; // the cells of a long row are narrower than high
const MARGIN = 1; // around the lit cells, in cells

const sheet = byId("sheet");
const button = byId("zoom");
let zoom = 1;
let wantsWholeSheet = false; // the player's last word

button.onclick = () => {
  wantsWholeSheet = zoom > 1;
  if (wantsWholeSheet) {
    setZoom(1);
  } else {
    zoomIn(mostWantedCells());
  }
};

/** Applies the zoom to a picture that is new. */
export function keepZoom() {
  const isNeeded = needsZoom();
  setProperties(button, { hidden: !isNeeded });
  setZoom(isNeeded ? zoom : 1);
}

/** Zooms to some cells. Where they can be tapped as they are, it never hides one, nor goes against the player's wish. */
export function zoomToCells(cells) {
  if (!needsZoom() || cells.length === 0) return;
  if (zoom > 1 && cells.every((cell) => isInView(cell, sheet))) return;
  const canBeTapped = cellSide() >= SMALLEST_TO_TAP;
  if (canBeTapped && (wantsWholeSheet || sideToFit(cells) < ZOOMED)) {
    setZoom(1);
  } else {
    zoomIn(cells);
  }
}

function packedPicture() {
  return sheet.querySelector("[data-panel=packed] > svg");
}

/** The side of the smallest cell, without any zoom. */
function cellSide() {
  const boxes = allCells().map(cellBox);
  const sides = boxes.map(({ width, height }) => Math.min(width.baseVal.value / NARROWEST_SHAPE, height.baseVal.value));
  const scale = packedPicture().firstElementChild.transform.baseVal.getItem(0).matrix.a;
  return Math.min(...sides) * scale;
}

function needsZoom() {
  return packedPicture() !== null && cellSide() < LARGE_ENOUGH;
}

/** The side that the smallest cell has when some cells just fill the view. */
function sideToFit(cells) {
  const side = cellSide() * zoom;
  const { width, height } = boundsOf(cells);
  return Math.min(sheet.clientWidth / (width / side + 2 * MARGIN), sheet.clientHeight / (height / side + 2 * MARGIN));
}

/** As far as keeps all of the cells in view. If they would still be too small, the player has to scroll among them. */
function zoomIn(cells) {
  const fittingSide = cells.length > 0 ? sideToFit(cells) : 0;
  setZoom(Math.min(Math.max(fittingSide, ZOOMED), LARGEST) / cellSide());
  if (cells.length > 0) scrollToMiddleOf(boundsOf(fittingSide >= ZOOMED ? cells : [cells[0]]));
}

function setZoom(newZoom) {
  zoom = newZoom;
  const picture = packedPicture();
  const label = zoom > 1 ? "Whole sheet" : "Zoom in";
  setProperties(button, { "data-is-zoomed": zoom > 1, "aria-label": label, title: label });
  setProperties(sheet, { "data-is-zoomed": zoom > 1 });
  if (picture) setProperties(sheet, { "--zoomed-width": `${picture.viewBox.baseVal.width * zoom}px` });
}

function boundsOf(cells) {
  const boxes = cells.map((cell) => cellBox(cell).getBoundingClientRect());
  const left = Math.min(...boxes.map((box) => box.left));
  const top = Math.min(...boxes.map((box) => box.top));
  const right = Math.max(...boxes.map((box) => box.right));
  const bottom = Math.max(...boxes.map((box) => box.bottom));
  return new DOMRect(left, top, right - left, bottom - top);
}

function scrollToMiddleOf(bounds) {
  const view = sheet.getBoundingClientRect();
  sheet.scrollBy(
    bounds.x + bounds.width / 2 - (view.x + view.width / 2),
    bounds.y + bounds.height / 2 - (view.y + view.height / 2),
  );
}
