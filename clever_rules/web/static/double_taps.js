// Keeps the second half of a double tap from answering whatever the first half has brought up.
//
// An unseen shield lies on the spot that was tapped, until the new screen has been in view for a moment.
// Taps anywhere else go through, so quick play is not held up.

import { html, setProperties } from "./dom.js";

export const DOUBLE_TAP_MS = 450;

const RADIUS_ON_SHEET = 14; // pixels; the middle of the next cell stays free
const RADIUS_ON_BUTTON = 34;

const shield = html("div", { id: "shield", hidden: true, onclick: (event) => event.stopPropagation() });
document.body.append(shield);

let timer;
let tapsUnderWay = 0;
let isKeyboardPaused = false;

/** Covers the spot of a click while `work` runs, and for a moment after. */
export async function shielding(event, work) {
  if (event?.detail > 0) coverSpot(event); // for a pointer, `detail` counts the clicks
  clearTimeout(timer);
  tapsUnderWay += 1;
  try {
    await work();
  } finally {
    tapsUnderWay -= 1;
    if (tapsUnderWay === 0) timer = setTimeout(lift, DOUBLE_TAP_MS);
  }
}

/** For work that is `shielding`, once it makes a move: Enter then waits as long as the shield would. */
export function pauseKeyboard() {
  isKeyboardPaused = true;
  setProperties(document.body, { "data-is-pausing": true });
}

export function isEnterPaused() {
  return isKeyboardPaused;
}

function coverSpot({ clientX, clientY, target }) {
  const radius = target.closest("button") ? RADIUS_ON_BUTTON : RADIUS_ON_SHEET;
  setProperties(shield, { hidden: false, "--x": `${clientX}px`, "--y": `${clientY}px`, "--radius": `${radius}px` });
}

function lift() {
  isKeyboardPaused = false;
  setProperties(document.body, { "data-is-pausing": false });
  setProperties(shield, { hidden: true });
}
