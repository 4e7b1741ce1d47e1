// On a phone the log is out of view. So what a player must not miss lies over the top of the sheet for a moment: what
// they have won, and what the others have done. Taps go through it.

import { cellBox, litCells } from "./cells.js";
import { byId, html, overlaps, setChildren, setProperties } from "./dom.js";
import { paintedSentence } from "./sentences.js";

const SHOWN_MS = 4500;
const MOST_LINES = 3;
const PLACES = ["top of the sheet", "corner of the sheet", "top bar"];

const news = byId("news");

let lines = [];
let timer;

document.addEventListener("pointerdown", clearNews, { capture: true });

/** `steps` are those of the story that have just happened, and `seat` is the one that the player moves for. */
export function showNews(steps, seat) {
  for (const { player, sentences } of steps) {
    const isOthers = player != null && player !== seat;
    for (const sentence of sentences) {
      const hasGift = sentence.words.some(({ kind }) => kind === "gift");
      const isWorthTelling = hasGift ? sentence.tone !== "aside" : isOthers && sentence.tone === "deed";
      if (isWorthTelling) addNews(paintedSentence(sentence));
    }
  }
  placeNews();
}

export function addNews(content) {
  lines = [html("p", {}, content), ...lines].slice(0, MOST_LINES);
  setChildren(news, lines);
  placeNews();
  clearTimeout(timer);
  timer = setTimeout(clearNews, SHOWN_MS);
}

/** It takes the first of its places in which it hides no lit cell. The top bar has none. */
function placeNews() {
  if (lines.length === 0) return;
  for (const place of PLACES) {
    setProperties(news, { "data-place": place });
    if (!litCells().some((cell) => overlaps(news, cellBox(cell)))) return;
  }
}

function clearNews() {
  lines = [];
  setChildren(news);
}
