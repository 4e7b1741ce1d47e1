// Arranges the panels on a wide screen, in as many columns as make the sheet largest with all of it in view.

import { set } from "./dom.js";

const GAP = 12; // pixels, as in the style sheet
const [SMALLEST, LARGEST] = [0.76, 1.6]; // below that, it scrolls instead

export function fit(sheet) {
  const boxes = [...sheet.querySelectorAll(".panel > svg")].map((svg) => svg.viewBox.baseVal);
  if (boxes.length === 0) return;
  const unit = Math.min(...boxes.map(({ width }) => width));
  const heights = boxes.map(({ width, height }) => (height * unit) / width + GAP);
  const frame = sheet.parentNode;
  const [across, down] = [frame.offsetWidth - 44, frame.clientHeight - 24];
  const widest = (columns) => Math.min(LARGEST, (across - GAP * (columns - 1)) / columns / unit);
  const ways = [1, 2, 3, 4, 5].map((columns) => [columns, Math.min(widest(columns), down / tallest(heights, columns))]);
  let [columns, scale] = ways.reduce((best, way) => (way[1] > best[1] + 0.02 ? way : best));
  if (scale < SMALLEST) {
    columns = Math.max(1, Math.floor((across + GAP) / (unit * SMALLEST + GAP)));
    scale = Math.min(1, widest(columns));
  }
  set(sheet, { "--columns": columns, "--width": `${columns * (unit * scale + GAP) - GAP}px` });
}

/** The least height in which panels fit in their order. */
function tallest(heights, columns) {
  for (let limit = Math.max(...heights); ; limit += 5) {
    let [used, filled] = [1, 0];
    for (const height of heights) [used, filled] = filled + height > limit ? [used + 1, height] : [used, filled + height];
    if (used <= columns) return limit;
  }
}
