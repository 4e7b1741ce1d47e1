// Draws one face of a die.

import { svg } from "./dom.js";
import { colorsOf } from "./legend.js";

// The pips of each face, as places in a grid of three by three that are numbered row by row from 0.
const PIP_PLACES = {
  1: [4],
  2: [2, 6],
  3: [2, 4, 6],
  4: [0, 2, 6, 8],
  5: [0, 2, 4, 6, 8],
  6: [0, 2, 3, 5, 6, 8],
};
const PIP_SPACING = 9;
const PIP_RADIUS = 3.3;
const SIZE = 4 * PIP_SPACING;
const TEXT_BASELINE = 25.5;
const SMALL_BASELINE = 23;
const DISC_RADIUS = 14;

/** A die of the legend that shows a face. It is blank for null. */
export function drawFace(die, face) {
  const properties = { class: "face", viewBox: `0 0 ${SIZE} ${SIZE}`, "aria-hidden": true, ...colorsOf(die) };
  return svg("svg", properties, faceContent(die, face));
}

/** What a player calls a face. */
export function faceTitle(die, face) {
  return namedFace(die, face)?.title ?? die.signs?.[face] ?? String(face);
}

/** The legend of a face that is no number, or undefined. */
export function namedFace(die, face) {
  return typeof face === "string" ? die.named_faces[face] : undefined;
}

/** Pips, unless the face has a name, or the die has a sign for it. */
function faceContent(die, face) {
  if (face == null) return null;
  const named = namedFace(die, face);
  if (named) return drawNamedFace(named);
  const sign = die.signs?.[face];
  if (!sign && face in PIP_PLACES) return PIP_PLACES[face].map(drawPip);
  return svg("text", { x: SIZE / 2, y: TEXT_BASELINE }, sign ?? String(face));
}

/** Its symbol, on a disc of its color if it has one. */
function drawNamedFace({ symbol, color, ink }) {
  const isSmall = Boolean(color) || [...symbol].length > 1;
  const middle = SIZE / 2;
  return [
    color && svg("circle", { class: "disc", cx: middle, cy: middle, r: DISC_RADIUS, fill: color }),
    svg("text", { class: isSmall ? "small" : null, x: middle, y: isSmall ? SMALL_BASELINE : TEXT_BASELINE, fill: ink }, symbol),
  ];
}

function drawPip(place) {
  const column = place % 3;
  const row = Math.floor(place / 3);
  return svg("circle", { cx: PIP_SPACING * (column + 1), cy: PIP_SPACING * (row + 1), r: PIP_RADIUS });
}
