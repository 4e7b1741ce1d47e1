// A player's costliest moves in a review, each with the dice and the sheet as they were.

import { fillWhenReady } from "./dialog.js";
import { html, parseHtml, setProperties, svg } from "./dom.js";
import { formatGain, paintedSentence } from "./sentences.js";

const SIGNS = { played: "✕", better: "✓" };
const SIGN_RADIUS = 7;

/** The costliest is open from the start. `fetchPosition` gets a move's `step`, once that move is opened. */
export function costlyMoves(name, mistakes, fetchPosition) {
  if (mistakes.length === 0) return null;
  const items = mistakes.map((mistake, index) => costlyMove(mistake, index === 0, fetchPosition));
  return [html("h4", {}, "Costliest moves: ", html("bdi", {}, name)), items];
}

function costlyMove(mistake, isOpen, fetchPosition) {
  const { round, move, better, cost, step } = mistake;
  const position = html("div.position", {}, html("p.waiting", {}, "One moment."));
  const ontoggle = ({ target }) => {
    if (!target.open || position.querySelector("svg")) return;
    fillWhenReady(position, fetchPosition(step).then((pictures) => positionPictures(pictures, mistake)));
  };
  const summary = html(
    "summary",
    {},
    html("b.lost-points", {}, formatGain(-cost)),
    html("span.moves", {}, moveLine("played", `Round ${round}: `, move), moveLine("better", "Better: ", better)),
  );
  return html("details.costly", { open: isOpen, ontoggle }, summary, position);
}

function moveLine(kind, lead, sentence) {
  const sign = html(`span.move-sign.${kind}`, { "aria-hidden": true }, SIGNS[kind]);
  return html("span", {}, sign, lead, paintedSentence(sentence));
}

function positionPictures({ dice, sheet }, { move_cells, better_cells }) {
  const sheetPicture = parseHtml(sheet).firstElementChild;
  setProperties(sheetPicture, { role: "img", "aria-label": "The sheet before that move" });
  for (const place of move_cells) ringCell(sheetPicture, place, "played");
  for (const place of better_cells) ringCell(sheetPicture, place, "better");
  return [html("div.dice", {}, parseHtml(dice).firstElementChild), html("div.sheet", {}, sheetPicture)];
}

/** The two signs stand in different corners, since both moves may be in one cell. */
function ringCell(picture, { area, cell }, kind) {
  const selector = `[data-part=cell][data-area="${CSS.escape(area)}"][data-name="${CSS.escape(cell)}"]`;
  const element = picture.querySelector(selector);
  if (!element) return;
  const width = element.firstElementChild.width.baseVal.value;
  const height = element.firstElementChild.height.baseVal.value;
  const x = kind === "played" ? SIGN_RADIUS / 2 : width - SIGN_RADIUS / 2;
  const parts = [
    svg("rect", { class: "halo", width, height, rx: 4 }),
    svg("rect", { width, height, rx: 4 }),
    svg("circle", { cx: x, cy: 1, r: SIGN_RADIUS }),
    svg("text", { x, y: 4.5 }, SIGNS[kind]),
  ];
  element.append(svg("g", { class: `ringed ${kind}` }, parts));
}
