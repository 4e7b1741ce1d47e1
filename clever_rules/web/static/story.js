// The game so far, in sentences.

import { byId, h, show } from "./dom.js";
import { sentence } from "./words.js";

const LATEST = 2;
let steps = [];
let telling = "";

/** What the server need not tell again. */
export const heard = () => ({ telling, told: steps.length });

const line = (said) => h(`li.${said.tone}`, {}, sentence(said));

export const lines = () => steps.flatMap((step) => step.sentences).map(line);

/** Returns the steps that have just happened, which are none when the story begins anew. */
export function showStory(story) {
  const goesOn = story.telling === telling;
  const [log, list] = [byId("log"), byId("story")];
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  steps = [...steps.slice(0, story.first), ...story.told];
  telling = story.telling;
  if (goesOn) list.append(...story.told.flatMap((step) => step.sentences).map(line));
  else list.replaceChildren(...lines());
  if (isAtEnd || !goesOn) log.scrollTop = log.scrollHeight;
  const latest = steps.flatMap((step) => step.sentences).filter(({ tone }) => tone !== "aside").slice(-LATEST);
  show(byId("latest"), latest, () => h("ol.story", {}, latest.map(line)));
  return goesOn ? story.told : [];
}
