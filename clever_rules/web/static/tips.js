// The line beneath the question. It has what the rules say of a step, an area, a bonus or an action, the first time
// that it comes up, and else where the figures of a pencilled move come from. No sentence is ever cut short.

import { byId, html, setChildren, showFirstThatFits } from "./dom.js";
import { shortenings } from "./sentences.js";
import { readStored, store } from "./storage.js";

const words = byId("words");
const message = byId("say");
const room = byId("tip");
const button = html("button");

let current = { moment: null, tip: null, wasSeen: false };
let workings = [];
let filledFor = "";

new ResizeObserver(fillRoom).observe(words);

/** A tip stays until its decision is made, or comes to an area. `onOpen` gets its whole text. */
export function showTip({ prompt, ruleset }, onOpen) {
  const moment = `${prompt?.decision} ${prompt?.tips[0]?.key}`;
  if (moment !== current.moment) {
    if (current.wasSeen) rememberShown(ruleset, current.tip.key);
    const shown = shownTips()[ruleset] ?? [];
    current = { moment, tip: prompt?.tips.find(({ key }) => !shown.includes(key)), wasSeen: false };
  }
  workings = prompt?.move?.workings ?? [];
  button.onclick = () => onOpen(current.tip.sentences.join(" "));
  fillRoom();
}

/** A tip for which there is no room at all comes up again later. */
function fillRoom() {
  const occasion = JSON.stringify([current.tip, workings, words.clientWidth, words.clientHeight, message.innerText]);
  if (occasion === filledFor) return; // or screen readers would read it out again
  filledFor = occasion;

  if (current.tip) {
    if (!button.isConnected) setChildren(room, button);
    if (showFirstThatFits(button, waysToShow(current.tip), room)) {
      current.wasSeen = true;
      return;
    }
  }
  const lines = shortenings(workings, null).map((content) => html("p.workings", {}, content));
  showFirstThatFits(room, [...lines, null], room);
}

/** From the longest to the shortest. */
function waysToShow({ topic, sentences }) {
  const offer = html("b.more", {}, `Read how ${topic} works`);
  const readOn = html("b.more", {}, "Read on");
  const asRule = shortenings(sentences, readOn).map((content) => [html("b", {}, "Rule: "), content]);
  return [...asRule, ...workings.slice(0, 1).map((working) => [working, " ", offer]), offer];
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
  current = { moment: null, tip: null, wasSeen: false };
  filledFor = "";
}

/** The keys of the tips that this browser has shown, by ruleset. */
function shownTips() {
  return Object.assign(Object.create(null), readStored("tips", {}));
}

function rememberShown(ruleset, key) {
  const shown = shownTips();
  store("tips", { ...shown, [ruleset]: [...(shown[ruleset] ?? []), key] });
}
