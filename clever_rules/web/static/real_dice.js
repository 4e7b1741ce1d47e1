// The buttons with which a player gives the faces of real dice, or the lot that they drew.

import { drawFace, faceTitle } from "./dice.js";
import { html } from "./dom.js";
import { legend } from "./legend.js";

const ORDER_NOTE = "The order of your taps breaks ties: of equal faces, the die that you tap first counts as lower.";

/** A row for each die of a screen's roll. `givenFaces` maps dice to the faces tapped so far, and `onFace` gets both. */
export function faceRows({ roll, roll_prompt }, givenFaces, onFace) {
  const rows = roll.map((due) => {
    const buildRow = due.lots.length > 0 ? lotRow : dieRow;
    const rank = roll_prompt.has_order ? rankInTie(due.name, givenFaces) : null;
    return buildRow(due, givenFaces.get(due.name), (face) => onFace(due.name, face), rank);
  });
  return html("div.rolling", {}, roll_prompt.has_order && html("p.order", {}, ORDER_NOTE), rows);
}

/** How a die stands among those with the same face, in words. Null if it has no equal. */
function rankInTie(die, givenFaces) {
  const equals = [...givenFaces.keys()].filter((other) => givenFaces.get(other) === givenFaces.get(die));
  if (equals.length < 2) return null;
  const place = equals.indexOf(die);
  if (equals.length === 2) return place === 0 ? "lower" : "higher";
  return `tie: ${place + 1} of ${equals.length}`;
}

/** A die that is tapped again goes to the end of the order. */
export function giveFace(givenFaces, die, face) {
  givenFaces.delete(die);
  givenFaces.set(die, face);
}

/** For a screen after the game has changed. If a roll was taken back, its faces are there to be put right. */
export function keepUndoneFaces(screen, previous, givenFaces) {
  const steps = screen.story.first + screen.story.told.length;
  givenFaces.clear();
  if (!screen.roll || !previous.undo?.roll || steps !== previous.undo.steps_left) return;
  for (const [die, face] of previous.undo.roll) givenFaces.set(die, face);
}

/** A draw counts as a die whose faces, from 1, stand for its lots. */
function lotRow({ faces, lots }, givenFace, onFace) {
  const buttons = faces.map((face) => {
    const properties = { "data-key": face, "aria-pressed": face === givenFace, onclick: () => onFace(face) };
    return html("button.chip", properties, lots[face - 1]);
  });
  return html("div.chips", {}, buttons);
}

function dieRow({ name, faces }, givenFace, onFace, rank) {
  const die = legend.die[name];
  const buttons = faces.map((face) => {
    const properties = {
      "data-key": `${name} ${face}`,
      "aria-label": `${die.title} ${faceTitle(die, face)}`,
      "aria-pressed": face === givenFace,
      onclick: () => onFace(face),
    };
    return html("button", properties, drawFace(die, face));
  });
  return html(
    "div.faces",
    { "data-is-given": givenFace !== undefined },
    html("span.name", {}, die.title, rank && html("small", {}, rank)),
    html("div", {}, buttons),
  );
}

/** Forgets each tapped face that a roll has no place for, as after an edit of the rules. */
export function dropUnfitFaces(roll, givenFaces) {
  for (const [die, face] of givenFaces) {
    const fits = roll?.some(({ name, faces }) => name === die && faces.includes(face));
    if (!fits) givenFaces.delete(die);
  }
}
