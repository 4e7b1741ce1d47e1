// Sentences from the server, with their dice, areas and gifts painted, and numbers of points.

import { html } from "./dom.js";
import { colorsOf, legend } from "./legend.js";

export function paintedSentence(sentence) {
  return sentence ? sentence.words.map(paintedWord) : [];
}

/** A word without a `kind` is plain text. */
export function paintedWord({ text, kind, name }) {
  if (!kind) return text;
  if (kind === "die") return html("span.word.of-die", colorsOf(lookOf(legend.die[name], text)), text);
  if (kind === "area") return html("span.word.of-area", colorsOf(legend.area[name]), text);
  if (kind === "gift") return html("span.word.of-gift", {}, giftIcon(name), text);
  return html("b", {}, html("bdi", {}, text)); // a player or points
}

/** A die that goes by the name of a colored face has that color. */
function lookOf(die, text) {
  const faces = Object.values(die?.named_faces ?? {});
  return faces.find(({ title, color }) => color && title.toLowerCase() === text.toLowerCase()) ?? die;
}

export function giftIcon(name) {
  const icon = legend.gift[name]?.icon;
  if (!icon) return null;
  return html("img.icon", { src: `data:image/svg+xml,${encodeURIComponent(icon)}`, alt: "" });
}

/** Ever shorter ways to show some sentences: all of them, and then the first few with an `offerOfTheRest`. */
export function shortenings(sentences, offerOfTheRest) {
  return sentences.map((_, leftOut) => {
    const shown = sentences.slice(0, sentences.length - leftOut).join(" ");
    return leftOut === 0 ? shown : [shown, " ", offerOfTheRest];
  });
}

/** With a real minus sign. */
export function formatPoints(points) {
  return String(points).replace("-", "−");
}

/** As in "1 point" or "3 points". It takes a number, or one as the sheet prints it, with a real minus sign. */
export function countedPoints(points) {
  const isOne = ["1", "−1"].includes(formatPoints(points));
  return isOne ? `${points} point` : `${points} points`;
}

/** As in "+3". */
export function formatGain(points) {
  return points > 0 ? `+${points}` : formatPoints(points);
}
