// What lies beside the dice: the actions in hand with their counts, and the buttons of a pad.

import { byId, html, renderIfChanged } from "./dom.js";
import { legend } from "./legend.js";
import { giftIcon, paintedSentence } from "./sentences.js";

const MOST_WITH_NONE_LEFT = 3; // in a game with more actions, only those that the player holds are shown

/** A tap on an action that cannot be used now explains it. */
export function showHand({ hand, prompt, sheet, player }, onTap, onExplain) {
  const states = prompt && sheet === player ? prompt.actions : {};
  const actions = hand.filter(({ count }) => count !== 0 || hand.length <= MOST_WITH_NONE_LEFT);
  renderIfChanged(byId("hand"), [actions, states, legend.gift], () => {
    return actions.map((action) => actionButton(action, states[action.name], onTap, onExplain));
  });

  const sources = prompt?.sources.filter(({ place }) => place === "tray") ?? [];
  renderIfChanged(byId("sources"), sources, () => sources.map((source) => sourceButton(source, onTap)));
}

/** Its `state` is "lit", "chosen", or undefined. One that is paid for with each use has no `count`. */
function actionButton({ name, count, is_price }, state, onTap, onExplain) {
  const title = legend.gift[name]?.title ?? name;
  const lead = is_price ? "You need not tap this: a move that needs it spends it." : "You cannot use it just now.";
  return html(
    "button.action",
    {
      "data-key": name,
      "data-action": name,
      "data-state": state ?? (is_price ? "price" : "idle"),
      "data-count": count,
      "aria-label": `${title}${count === null ? "" : `, ${count} left`}${state || is_price ? "" : ", not available"}`,
      "aria-pressed": state === "chosen",
      onclick: (event) => (state ? onTap({ action: name }, event) : onExplain({ kind: "gift", name, lead })),
    },
    giftIcon(name),
    count !== null && html("b.count", {}, count),
    html("span.name", {}, title),
  );
}

function sourceButton({ value, label, summary, is_chosen }, onTap) {
  const properties = {
    "data-key": value,
    "data-part": "source",
    "data-value": value,
    "aria-pressed": is_chosen,
    title: summary?.text || null,
    onclick: (event) => onTap({ part: "source", value }, event),
  };
  return html("button.chip", properties, html("span", {}, paintedSentence(label)));
}
