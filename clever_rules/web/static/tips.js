// The sentence from the rules that explains a step, a bonus or an action the first time that it comes up.

import { byId, html, renderIfChanged } from "./dom.js";
import { readStored, store } from "./storage.js";

let current = { moment: null, tip: null };

/** A tip stays until its decision is made, or comes to an area. `onOpen` gets its text, in case the dock cuts it short. */
export function showTip({ prompt, ruleset }, onOpen) {
  const moment = `${prompt?.decision} ${prompt?.tips[0]?.key}`;
  if (moment !== current.moment) {
    if (current.tip) rememberShown(ruleset, current.tip.key);
    const shown = shownTips()[ruleset] ?? [];
    current = { moment, tip: prompt?.tips.find(({ key }) => !shown.includes(key)) };
  }
  const { tip } = current;
  renderIfChanged(byId("tip"), tip ?? null, () => {
    return tip && html("button", { onclick: () => onOpen(tip.text) }, html("b", {}, "Rule: "), tip.text);
  });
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
