// The badge with the points that a lit cell brings. Its unit tells it from the figures that are printed on the sheet.

import { sharedSize, svg } from "./dom.js";
import { formatGain } from "./sentences.js";

const BADGE = { height: 11, overhang: 1, belowMiddle: 9, baseline: 8.4, padding: 2, characterWidth: 4.7 };
const BLANK_SHARE_OF_LINE = 0.18; // a line of text is higher than its figures by this much, both above and below

/** Draws it over everything else on the sheet. `box` is the rectangle that is the cell's background. */
export function drawBadge(cell, box, points) {
  const text = `${formatGain(points)} ${Math.abs(points) === 1 ? "pt" : "pts"}`;
  const width = BADGE.padding + BADGE.characterWidth * text.length;
  const middle = box.width.baseVal.value / 2;
  const left = middle - width / 2;
  const top = leastHidingTop(left, width, box.height.baseVal.value, printAround(cell, box));
  const look = points === 0 ? "gain none" : "gain";
  drawOnTop(cell, [
    svg("rect", { class: look, x: left, y: top, width, height: BADGE.height, rx: 4 }),
    svg("text", { x: middle, y: top + BADGE.baseline }, text),
  ]);
}

/** A badge stands on its cell's lower edge, unless it hides less of what is printed further up. */
function leastHidingTop(left, width, cellHeight, printed) {
  const lowest = Math.max(cellHeight + BADGE.overhang - BADGE.height, cellHeight / 2 + BADGE.belowMiddle);
  const highest = cellHeight - lowest - BADGE.height;
  let best = { top: lowest, hidden: Infinity };
  for (let top = lowest; top >= highest; top -= 0.5) {
    const badge = new DOMRect(left, top, width, BADGE.height);
    const hidden = printed.reduce((sum, thing) => sum + hiddenShare(thing, badge), 0);
    if (hidden < best.hidden) best = { top, hidden };
  }
  return best.top;
}

function hiddenShare(thing, badge) {
  const { width, height } = sharedSize(thing, badge);
  return width > 0 && height > 0 ? (width * height) / (thing.width * thing.height) : 0;
}

/** The bounds of the cell's own figures, and of its area's icons and pennants, in the cell's coordinates. */
function printAround(cell, box) {
  const frame = box.getBoundingClientRect();
  const scale = frame.height / box.height.baseVal.value;
  const boundsOf = (element, blankShare) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const blank = blankShare * height;
    const inPixels = [x - frame.x, y + blank - frame.y, width, height - 2 * blank];
    return new DOMRect(...inPixels.map((length) => length / scale));
  };
  const tokens = cell.closest("[data-part=panel]").querySelectorAll("[data-part=icon], [data-part=points]");
  return [
    ...[...cell.querySelectorAll("text")].map((text) => boundsOf(text, BLANK_SHARE_OF_LINE)),
    ...[...tokens].map((token) => boundsOf(token, 0)),
  ];
}

/** Parts in a cell's own coordinates, which nothing that is drawn after the cell can cover. */
function drawOnTop(cell, parts) {
  const transforms = [];
  for (let part = cell; part !== cell.ownerSVGElement; part = part.parentNode) {
    transforms.unshift(part.getAttribute("transform") ?? "");
  }
  const properties = { class: "light on-top", transform: transforms.join(" "), "aria-hidden": true };
  cell.ownerSVGElement.append(svg("g", properties, parts));
}
