// Where a move is made: what is asked, the options, and the button that confirms.

import { byId, h, set, show } from "./dom.js";
import { sentence, things, word } from "./words.js";

const SETTLE = 400; // ms for which a move that nobody chose cannot be confirmed, lest a double tap make it
let settling;

/** `aside` is a refusal, something explained or hints, and takes the place of the question until the next tap. */
export function showSay(screen, aside) {
  const { prompt, seats, player } = screen;
  const refusal = aside?.refusal ?? prompt?.refusal;
  const name = prompt && seats.filter((seat) => seat.is_mine).length > 1 && seats[player].name;
  const data = [aside, refusal, name, prompt?.question, prompt?.move, screen.status, screen.result, screen.roll];
  show(byId("say"), data, () => {
    if (refusal) return h("p.refusal", {}, refusal);
    if (aside?.about) return explained(...aside.about);
    if (screen.result) return h("p.question", {}, screen.result.headline);
    if (screen.roll) return h("p.question", {}, screen.roll[0].lots.length > 0 ? "Draw one, and tap it." : "Roll, and tap what the dice show.");
    if (!prompt) return h("p.waiting", {}, screen.status);
    const who = name && h("bdi.who", {}, name);
    if (!prompt.move || prompt.move.is_unasked) return h("p.question", {}, who, prompt.question);
    const { label, summary } = prompt.move;
    return h("p.proposal", {}, who, sentence(label), summary.text && [": ", sentence(summary)]);
  });
}

function explained(kind, name) {
  const thing = things[kind][name];
  return thing && h("p.about", {}, word({ text: thing.title, kind, name }), " ", thing.summary.join(" "));
}

export function options(prompt, onTap) {
  const proposed = prompt.move?.is_unasked && prompt.move.notation;
  const rows = [...prompt.rows, { part: "source", options: prompt.sources.filter(({ value }) => value !== proposed) }];
  const chip = (part, { value, label, summary, left, is_chosen }, hasRoom) =>
    h(
      "button.chip",
      {
        "data-key": `${part} ${value}`,
        "data-part": part,
        "data-value": value,
        "aria-pressed": is_chosen,
        title: summary?.text || null,
        onclick: (event) => onTap({ part, value }, event),
      },
      h("span", {}, part === "number" && value ? value : sentence(label), left > 0 && h("span.left", {}, ` ${left} left`)),
      hasRoom && summary?.text && h("small", {}, sentence(summary)),
    );
  return rows.map(({ part, options: all }, place) => {
    const hasRoom = place < prompt.rows.length && all.length <= 3;
    const state = { "data-is-open": !prompt.move && place === prompt.rows.length - 1 };
    return all.length > 0 && h("div.chips", { role: "group", ...state }, all.map((option) => chip(part, option, hasRoom)));
  });
}

export function hints({ moves, meaning }, onTap) {
  const hint = ({ notation, label, summary, score }) =>
    h(
      "button.hint",
      { "data-key": notation, onclick: (event) => onTap({ move: notation }, event) },
      h("span", {}, sentence(label), summary.text && h("small", {}, sentence(summary))),
      h("b", {}, score),
    );
  return h("div.hints", {}, moves.map(hint), h("p.faint", {}, meaning));
}

/** `action` is what the main button does now: {label, note, is_unasked, key}, or nothing. */
export function showButtons(screen, action) {
  set(byId("undo"), { disabled: !screen.can_undo });
  set(byId("hint"), { disabled: !screen.prompt, hidden: !screen.has_hints });
  const button = byId("confirm");
  const label = () => [h("span", {}, action?.label ?? "Confirm"), action?.note && h("small", {}, action.note)];
  if (!show(button, action ?? null, label)) return;
  clearTimeout(settling);
  set(button, { "data-is-ready": Boolean(action), disabled: !action || action.is_unasked });
  if (action?.is_unasked) settling = setTimeout(() => (button.disabled = false), SETTLE);
}
