// The dock, where a move is made: one message, and the buttons Undo, Hint, a side button such as Pass, and Confirm.
//
// An `aside` stands in for the question until the next tap. It is null, or one of { refusal: text },
// { about: { kind, name } } for something that is explained, { hints }, and { isBubbleClosed: true }.

import { byId, html, renderIfChanged, setChildren, setProperties, showFirstThatFits } from "./dom.js";
import { paintedSentence, shortenings } from "./sentences.js";

/** Shows a refusal, the question, or the move that is pencilled in. `onOpen` gets a refusal to show whole. */
export function showMessage(screen, aside, onOpen) {
  const { prompt, status, result, roll_prompt: roll } = screen;
  const refusal = aside?.refusal ?? prompt?.refusal;
  const name = nameToAddress(screen);
  const activeName = screen.seats[prompt?.active]?.name;
  const asked = prompt && [prompt.question, prompt.move, prompt.price, name, activeName];
  const wasRebuilt = renderIfChanged(byId("say"), [refusal, asked, status, result, roll], () => {
    if (refusal) return html("p.refusal", { onclick: () => onOpen(refusal) });
    if (result) return html("p.question", {}, result.headline);
    if (roll) return html("p.question", {}, roll.who && html("bdi.who", {}, roll.who), roll.text);
    if (prompt) return promptMessage(prompt, name, activeName);
    return html("p.waiting", {}, status);
  });
  if (wasRebuilt && refusal) fitRefusal(refusal);
}

/** If not even its first sentence fits, all of it is there to be scrolled. */
function fitRefusal(refusal) {
  const sentences = refusal.replaceAll(/\. (?=\p{Lu})/gu, ".\n").split("\n");
  const contents = [...shortenings(sentences, html("button.more", {}, "Read on")), refusal];
  showFirstThatFits(byId("say").firstElementChild, contents, byId("say"));
}

/** The name of the player who is asked, where several share this screen. */
function nameToAddress({ prompt, seats, player }) {
  const isScreenShared = seats.filter((seat) => seat.is_mine).length > 1;
  return prompt && isScreenShared ? seats[player].name : null;
}

/** `activeName` is that of another player whose turn it is. */
function promptMessage({ question, move, price }, name, activeName) {
  const nameTag = name && html("bdi.who", {}, name);
  const whoseTurn = activeName && html("span.whose-turn", {}, "In ", html("bdi", {}, activeName), "'s turn: ");
  const asked = html("p.question", {}, nameTag, whoseTurn, question);
  if (!move) return [asked, price && keyToDashedCells(price)];
  const outcome = html("p.outcome", {}, outcomeOf(move));
  if (move.is_unasked || move.can_grow) return [asked, outcome];
  return [html("p.proposal", {}, nameTag, html("span", {}, paintedSentence(move.label))), outcome];
}

function keyToDashedCells(price) {
  return html("p.outcome", {}, html("span.dashed"), "A dashed cell spends ", paintedSentence(price));
}

/** What a move or a button brings, and what it costs. */
export function outcomeOf({ summary, cost }) {
  const brings = summary?.text && paintedSentence(summary);
  return [brings, brings && cost && ", ", cost && html("span.cost", {}, cost)];
}

/** `mainAction` is what the main button does now, as { label, note }, or null. */
export function showButtons(screen, mainAction, onTap) {
  const { undo, prompt, has_hints } = screen;
  const undoLabel = undo?.whose ? `Undo: ${undo.whose}` : "Undo";
  setProperties(byId("undo"), { disabled: !undo && !isChoiceBegun(prompt) });
  setChildren(byId("undo-label"), isChoiceBegun(prompt) ? "Cancel" : undoLabel);
  setProperties(byId("hint"), { disabled: !prompt, hidden: !has_hints });
  showSideButton(prompt, onTap);
  showLabel(byId("confirm"), mainAction?.label ?? "Confirm", mainAction?.note);
  setProperties(byId("confirm"), { "data-is-ready": Boolean(mainAction), disabled: !mainAction });
}

/** Whether the player has tapped something towards a move, other than dice to hold. Undo then only puts that back. */
export function isChoiceBegun(prompt) {
  return Object.keys(prompt?.chosen ?? {}).some((part) => part !== "held");
}

/** Whether a pass is all that the player can do. Its own button then makes it, and Confirm stays away. */
export function isForcedPass({ move }) {
  return Boolean(move?.is_unasked && move.notation === "pass");
}

/** It keeps its room while there is none, so that Confirm never moves. */
function showSideButton(prompt, onTap) {
  const source = prompt?.sources.find(({ place }) => place === "side");
  const isForced = Boolean(source) && isForcedPass(prompt);
  const button = byId("side");
  const note = [source?.summary?.text, source?.cost].filter(Boolean).join(", ");
  showLabel(button, source?.label.text ?? "Pass", note);
  button.classList.toggle("primary", isForced || Boolean(source?.is_outright && !prompt.move));
  setProperties(button, {
    "data-value": source?.value,
    "data-is-forced": isForced,
    "aria-pressed": (source?.is_chosen && !isForced) || null,
    disabled: !source?.is_usable,
    onclick: (event) => onTap({ part: "source", value: source.value }, event),
  });
}

function showLabel(button, label, note) {
  renderIfChanged(button, [label, note], () => [html("span", {}, label), note && html("small", {}, note)]);
}
