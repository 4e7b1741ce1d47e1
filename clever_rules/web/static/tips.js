// What the rules say of a step, an area, a bonus or an action, the first time that it comes up.

import { byId, html, renderIfChanged, setChildren } from "./dom.js";
import { readStored, store } from "./storage.js";

const room = byId("tip");

let current = { moment: null, tip: null };

new ResizeObserver(fitTip).observe(byId("words"));

/** A tip stays until its decision is made, or comes to an area. `onOpen` gets its whole text. */
export function showTip({ prompt, ruleset }, onOpen) {
  const moment = `${prompt?.decision} ${prompt?.tips[0]?.key}`;
  if (moment !== current.moment) {
    if (current.tip) rememberShown(ruleset, current.tip.key);
    const shown = shownTips()[ruleset] ?? [];
    current = { moment, tip: prompt?.tips.find(({ key }) => !shown.includes(key)) };
  }
  const { tip } = current;
  renderIfChanged(room, tip ?? null, () => tip && html("button", { onclick: () => onOpen(tip.sentences.join(" ")) }));
  fitTip();
}

/** Shows as many whole sentences as the dock has room for, and offers the rest. None is ever cut short. */
function fitTip() {
  const button = room.firstElementChild;
  if (!button) return;
  const { topic, sentences } = current.tip;
  for (let count = sentences.length; count > 0; count -= 1) {
    const offerOfMore = count < sentences.length && [" ", html("b.more", {}, "Read on")];
    setChildren(button, html("b", {}, "Rule: "), sentences.slice(0, count).join(" "), offerOfMore);
    if (room.scrollHeight <= room.clientHeight) return;
  }
  setChildren(button, html("b.more", {}, `Read how ${topic} works`));
}

/** Whether something has never come up in this game and browser. From now on it has. */
export function isFirstTime(ruleset, key) {
  if (shownTips()[ruleset]?.includes(key)) return false;
  rememberShown(ruleset, key);
  return true;
}

/** Lets each tip of a game come up once more. */
export function forgetTips(ruleset) {
  store("tips", { ...shownTips(), [ruleset]: [] });
  current = { moment: null, tip: null };
}

/** The keys of the tips that this browser has shown, by ruleset. */
function shownTips() {
  return Object.assign(Object.create(null), readStored("tips", {}));
}

function rememberShown(ruleset, key) {
  const shown = shownTips();
  store("tips", { ...shown, [ruleset]: [...(shown[ruleset] ?? []), key] });
}
