// The bubble, which floats at the cell or die that it is about, or else beside the dock. It holds one thing at a time:
// a question with its answers, the hints, an explanation, or the faces of real dice.

import { outcomeOf } from "./dock.js";
import { byId, html, renderIfChanged, setProperties } from "./dom.js";
import { legend } from "./legend.js";
import { paintedSentence, paintedWord } from "./sentences.js";

const GAP = 9; // pixels between the bubble and what it points at
const MARGIN = 6; // and between it and the window's edge
const MOST_ANSWERS_WITH_OUTCOMES = 12;

const bubble = byId("options");

addEventListener("resize", placeBubble);
addEventListener("scroll", placeBubble, { capture: true });

/** Shows what `build` makes of some data. If that is nothing, the bubble is gone. */
export function showBubble(data, build) {
  renderIfChanged(bubble, data, build);
  placeBubble();
}

/** The detail to ask for, if any. Away from the sheet it stays when it is answered, so that one can think again. */
export function askedDetail(prompt) {
  const detail = prompt?.rows.at(-1);
  const isAtCell = prompt?.cells.some(({ is_chosen }) => is_chosen);
  return detail && !(prompt.move && isAtCell) ? detail : null;
}

export function detailQuestion({ part, question, options }, onTap, onClose) {
  const hasOutcomes = options.length <= MOST_ANSWERS_WITH_OUTCOMES;
  const isOpen = !options.some(({ is_chosen }) => is_chosen);
  const groups = groupsOf(options).map(({ title, answers }) => [
    title?.text && html("p.group", {}, paintedSentence(title)),
    html("div.chips", {}, answers.map((option) => answerButton(part, option, hasOutcomes, onTap))),
  ]);
  const properties = { role: "group", "aria-labelledby": "bubble-title", "data-is-open": isOpen, "data-asks": part };
  return [heading(question, onClose), html("div.answers", properties, groups)];
}

/** Answers that follow each other with the same `group` stand under that heading. */
function groupsOf(options) {
  const groups = [];
  for (const option of options) {
    const goesOn = groups.length > 0 && groups.at(-1).title?.text === option.group?.text;
    if (!goesOn) groups.push({ title: option.group, answers: [] });
    groups.at(-1).answers.push(option);
  }
  return groups;
}

function answerButton(part, option, hasOutcome, onTap) {
  const { value, label, summary, is_chosen } = option;
  const properties = {
    "data-key": `${part} ${value}`,
    "data-part": part,
    "data-value": value,
    "aria-pressed": is_chosen,
    "aria-description": option.group?.text,
    title: summary?.text || null,
    onclick: (event) => onTap({ part, value }, event),
  };
  const isBareNumber = part === "number" && label.text === `as ${value}`;
  const text = isBareNumber ? value : paintedSentence(label);
  const outcome = hasOutcome && (summary?.text || option.cost) && html("small", {}, outcomeOf(option));
  const rule = option.writes && html("small.workings", {}, option.writes);
  return html("button.chip", properties, html("span", {}, text), rule, outcome);
}

/** The best moves, each a button that pencils it in. */
export function hintList({ moves, meaning }, onTap, onClose) {
  const buttons = moves.map((move) => hintButton(move, onTap));
  const isTied = moves.length > 1 && moves[0].score === moves[1].score;
  const note = isTied ? `${meaning} Where it is equal, take any.` : meaning;
  return [heading("Best moves", onClose), html("div.hints", {}, buttons, html("p.faint", {}, note))];
}

function hintButton({ notation, label, summary, score }, onTap) {
  return html(
    "button.hint",
    { "data-key": notation, onclick: (event) => onTap({ move: notation }, event) },
    html("span", {}, paintedSentence(label), summary.text && html("small", {}, paintedSentence(summary))),
    html("b", {}, score),
  );
}

/** The rule in brief for an area or a gift, or else a `text` that the dock has no room for. */
export function explanation({ kind, name, lead, title, text }, onClose) {
  if (text) return [heading(title, onClose), html("p.about", {}, text)];
  const thing = legend[kind][name];
  if (!thing) return null;
  const paintedTitle = paintedWord({ text: thing.title, kind, name });
  return [heading(paintedTitle, onClose), html("p.about", {}, lead && html("b", {}, lead, " "), thing.summary.join(" "))];
}

function heading(title, onClose) {
  const closeButton = html("button.dismiss", { "aria-label": "Dismiss", onclick: onClose }, "✕");
  return html("div.heading", {}, html("p", { id: "bubble-title" }, title), closeButton);
}

// Where it stands

/** A question points at the chosen cell, or else at the last die that was named. */
function anchorOfQuestion() {
  if (!bubble.querySelector("[data-asks]")) return null;
  const cell = document.querySelector("[data-part=cell][data-lit=chosen]");
  return cell?.firstElementChild ?? [...byId("trays").querySelectorAll("[data-state=named]")].at(-1);
}

/** Above its anchor if there is room, or else below it, or else to its left. */
function placeBubble() {
  if (!bubble.firstChild) return;
  const pointedAt = anchorOfQuestion();
  const anchor = (pointedAt ?? byId("dock")).getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const middle = anchor.left + anchor.width / 2;

  let side = "above";
  let left = middle - width / 2;
  let top = anchor.top - GAP - height;
  if (top < MARGIN && anchor.bottom + GAP + height <= innerHeight - MARGIN) {
    side = "below";
    top = anchor.bottom + GAP;
  } else if (top < MARGIN) {
    side = "beside";
    top = anchor.top + anchor.height / 2 - height / 2;
    left = anchor.left - GAP - width >= MARGIN ? anchor.left - GAP - width : anchor.right + GAP;
  }
  left = within(left, MARGIN, innerWidth - MARGIN - width);
  top = within(top, MARGIN, innerHeight - MARGIN - height);
  setProperties(bubble, {
    "data-side": pointedAt ? side : null,
    "--left": `${left}px`,
    "--top": `${top}px`,
    "--point": `${middle - left}px`,
  });
}

function within(value, least, most) {
  return Math.max(least, Math.min(value, most));
}
