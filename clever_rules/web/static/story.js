// The game so far, in sentences: the log of a wide screen, the latest lines on a phone, and a dialog with all of it.

import { openDialog } from "./dialog.js";
import { byId, html, renderIfChanged } from "./dom.js";
import { paintedSentence } from "./sentences.js";

const LATEST_LINES = 2;
const NEAR_THE_END = 40; // pixels from its end, within which the log follows new lines

const log = byId("log");

let steps = [];
let storyId = ""; // by which the server tells how many of these steps still hold, as after an undo
let isFollowing = true; // until the player scrolls back in the log
let logAtItsEnd = { top: 0, height: 0 }; // as it was when it last followed

// The log's end goes out of view when the window shrinks, or when an icon loads and makes its line wrap.
const resizing = new ResizeObserver(followStory);
resizing.observe(log);
resizing.observe(byId("story"));
log.addEventListener("scroll", onLogScroll);

/** The fields of a look that tell the server which steps it need not send again. */
export function knownStory() {
  return { telling: storyId };
}

/** Takes in a screen's `story`. Returns the steps that have just happened, which are none if it begins anew. */
export function showStory({ telling, first, told: newSteps }) {
  const goesOn = storyId !== "" && first === steps.length;
  storyId = telling;
  steps = [...steps.slice(0, first), ...newSteps];

  if (goesOn) {
    byId("story").append(...linesOf(newSteps));
  } else {
    byId("story").replaceChildren(...linesOf(steps));
  }
  if (!goesOn) isFollowing = true;
  followStory();

  showLatestLines();
  return goesOn || first > 0 ? newSteps : [];
}

function followStory() {
  if (!isFollowing) return;
  log.scrollTop = log.scrollHeight;
  logAtItsEnd = { top: log.scrollTop, height: log.clientHeight };
}

/** The browser also scrolls the log when its height changes, and only the player's own scrolling may stop it. */
function onLogScroll() {
  if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END) {
    isFollowing = true;
  } else if (log.scrollTop < logAtItsEnd.top && log.clientHeight === logAtItsEnd.height) {
    isFollowing = false;
  }
}

export async function openStory() {
  const body = await openDialog("story", "The game so far", html("ol.story", {}, linesOf(steps)));
  body.scrollTop = body.scrollHeight;
}

/** Rolls and rounds are on the table anyway, so they are left out here. The newest line is first. */
function showLatestLines() {
  const deeds = sentencesOf(steps).filter(({ tone }) => tone === "deed");
  const latest = deeds.slice(-LATEST_LINES);
  renderIfChanged(byId("latest"), latest, () => html("ol.story", {}, latest.map(storyLine).reverse()));
}

function sentencesOf(someSteps) {
  return someSteps.flatMap((step) => step.sentences);
}

function linesOf(someSteps) {
  return sentencesOf(someSteps).map(storyLine);
}

function storyLine(sentence) {
  return html(`li.${sentence.tone}`, {}, paintedSentence(sentence));
}
