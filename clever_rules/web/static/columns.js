// Arranges the sheet's panels on a wide screen, in as many columns as make the sheet largest with all of it in view.

import { isInView } from "./cells.js";
import { prefersReducedMotion, setProperties } from "./dom.js";

// In pixels. These three follow table.css.
const GAP = 12;
const HORIZONTAL_PADDING = 44; // with room for a scroll bar
const VERTICAL_PADDING = 24;

const MOST_COLUMNS = 5;
const SMALLEST_SCALE = 0.76; // a sheet that would have to be smaller scrolls instead
const LARGEST_SCALE = 1.6;
const SCALE_WORTH_A_COLUMN = 0.02; // more columns must make the sheet at least this much larger
const HEIGHT_STEP = 5;

export function arrangeColumns(sheet) {
  const boxes = [...sheet.querySelectorAll(".panel > svg")].map((picture) => picture.viewBox.baseVal);
  if (boxes.length === 0) return;

  // At a scale of 1, all panels are as wide as the narrowest.
  const panelWidth = Math.min(...boxes.map(({ width }) => width));
  const panelHeights = boxes.map(({ width, height }) => (height * panelWidth) / width + GAP);
  const frame = sheet.parentNode;
  const space = { width: frame.offsetWidth - HORIZONTAL_PADDING, height: frame.clientHeight - VERTICAL_PADDING };

  let arrangement = largestInView(panelWidth, panelHeights, space);
  if (arrangement.scale < SMALLEST_SCALE) arrangement = scrollingArrangement(panelWidth, space);
  const { columns, scale } = arrangement;
  const styleBefore = sheet.style.cssText;
  setProperties(sheet, { "--columns": columns, "--width": `${columns * (panelWidth * scale + GAP) - GAP}px` });
  if (sheet.style.cssText !== styleBefore) balanceAnew(sheet);
}

/**
 * Safari balances the columns by the panels' earlier sizes, and leaves the last one empty. A change of `display` makes
 * it start afresh, and this one looks the same.
 */
function balanceAnew(sheet) {
  sheet.style.display = "flow-root";
  sheet.getBoundingClientRect(); // makes the browser lay the sheet out
  sheet.style.removeProperty("display");
}

function largestInView(panelWidth, panelHeights, space) {
  let best = null;
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const scaleForHeight = space.height / leastHeight(panelHeights, columns);
    const scale = Math.min(scaleForWidth(columns, panelWidth, space), scaleForHeight);
    if (best === null || scale > best.scale + SCALE_WORTH_A_COLUMN) best = { columns, scale };
  }
  return best;
}

/** As many columns as fit side by side at the smallest scale. */
function scrollingArrangement(panelWidth, space) {
  const fitting = Math.floor((space.width + GAP) / (panelWidth * SMALLEST_SCALE + GAP));
  const columns = Math.max(1, fitting);
  return { columns, scale: Math.min(1, scaleForWidth(columns, panelWidth, space)) };
}

function scaleForWidth(columns, panelWidth, space) {
  const columnWidth = (space.width - GAP * (columns - 1)) / columns;
  return Math.min(LARGEST_SCALE, columnWidth / panelWidth);
}

/** The least height at which the panels fit into some columns, in their order. */
function leastHeight(panelHeights, columns) {
  let height = Math.max(...panelHeights);
  while (columnsNeeded(panelHeights, height) > columns) height += HEIGHT_STEP;
  return height;
}

function columnsNeeded(panelHeights, columnHeight) {
  let columns = 1;
  let filled = 0;
  for (const height of panelHeights) {
    if (filled + height > columnHeight) {
      columns += 1;
      filled = 0;
    }
    filled += height;
  }
  return columns;
}

/** Scrolls a frame to some cells, unless they are in view. Of cells in several panels, one in view is enough. */
export function scrollToCells(cells, frame) {
  if (cells.length === 0) return;
  const panel = cells[0].closest(".panel");
  const areInOnePanel = cells.every((cell) => panel.contains(cell));
  const isShown = (cell) => isInView(cell, frame);
  if (areInOnePanel ? cells.every(isShown) : cells.some(isShown)) return;
  const behavior = prefersReducedMotion() ? "instant" : "smooth";
  if (panel.offsetHeight < frame.clientHeight) {
    panel.scrollIntoView({ block: "nearest", behavior });
  } else {
    cells[0].scrollIntoView({ block: "center", behavior });
  }
}
