// Correcting a pad. A card takes the dock's place, asks what is to happen to one mark, and shows what that would undo.
// The server keeps nothing, so each request holds all that is chosen. Its answers are made in pad_correcting.py.

import { cellAt, lightCells } from "./cells.js";
import { byId, html, setChildren, setProperties } from "./dom.js";
import { paintedSentence } from "./sentences.js";

const card = html("section.card", { id: "correction", "aria-label": "Correct a mark", tabindex: -1, hidden: true });
byId("dock").after(card);

export class Correcting {
  #session;
  #attempt;
  #onClose;
  #request = null; // a `Correcting` of pad_correcting.py
  #answer = null;

  /** `attempt` runs requests for the player, and `onClose` shows the pad as it was. */
  constructor(session, attempt, onClose) {
    this.#session = session;
    this.#attempt = attempt;
    this.#onClose = onClose;
  }

  get isOpen() {
    return this.#answer !== null;
  }

  /** `wrong` is a `Wrong` of pad_correcting.py. */
  open(wrong, event) {
    this.#ask({ version: this.#session.screen.version, wrong, is_removed: false, chosen: {} }, event);
  }

  close() {
    this.#request = null;
    this.#answer = null;
    this.show();
    this.#onClose();
  }

  /** A lit cell is where the mark is to go. */
  onCell(place, event) {
    const isLit = this.#answer.cells.some(({ area, cell }) => area === place.area && cell === place.cell);
    if (isLit) this.#choose({ chosen: place }, event);
    return isLit;
  }

  /** Shows the card, and its cells on the sheet. It closes once the pad has changed. */
  show() {
    if (this.#request?.version !== this.#session.screen.version) this.#answer = null;
    const answer = this.#answer;
    const hadFocus = card.contains(document.activeElement);
    setProperties(card, { hidden: !answer });
    setProperties(byId("dock"), { inert: answer ? "" : null });
    for (const cell of document.querySelectorAll("[data-is-taken]")) setProperties(cell, { "data-is-taken": null });
    if (!answer) {
      setChildren(card);
      if (hadFocus) byId("correct").focus();
      return;
    }
    setChildren(card, answer.proposal ? this.#proposal(answer.proposal) : this.#question(answer));
    if (hadFocus) card.focus();
    lightCells(answer.cells);
    for (const cell of (answer.proposal?.takes ?? []).map(cellAt)) {
      if (cell) setProperties(cell, { "data-is-taken": true });
    }
  }

  #choose(changes, event) {
    this.#ask({ ...this.#request, is_removed: false, chosen: {}, ...changes }, event);
  }

  #ask(request, event) {
    this.#attempt(event, async () => {
      this.#request = request;
      const answer = await this.#session.post("correction", request).catch((error) => {
        this.close();
        throw error;
      });
      if (this.#request !== request) return; // a later tap has overtaken it
      this.#answer = answer;
      this.show();
      card.focus({ preventScroll: true });
    });
  }

  #question({ title, advice, question }) {
    const remove = (event) => this.#choose({ is_removed: true }, event);
    const heading = html(
      "div.heading",
      {},
      html("p.title", {}, paintedSentence(title)),
      html("button", { id: "remove", onclick: remove }, "Remove"),
      this.#cancelButton(),
    );
    const answers = question?.options.map((option) => this.#answerButton(question.part, option));
    return [heading, html("p.advice", {}, advice), question && html("div.answers", { role: "group" }, answers)];
  }

  #answerButton(part, { value, label, summary }) {
    const onclick = (event) => this.#choose({ chosen: { ...this.#request.chosen, [part]: value } }, event);
    const outcome = summary?.text && html("small", {}, paintedSentence(summary));
    return html("button", { "data-part": part, "data-value": value, onclick }, paintedSentence(label), outcome);
  }

  #proposal({ heading, sentences, is_only_choice }) {
    const consequences = sentences.map((sentence) => html("li", {}, paintedSentence(sentence)));
    const back = (event) => (is_only_choice ? this.close() : this.#choose({}, event));
    return [
      html("p.title", {}, paintedSentence(heading)),
      html("ul.consequences", { tabindex: 0, "aria-label": "What this does" }, consequences),
      html(
        "div.buttons",
        {},
        html("button", { id: "keep", onclick: back }, is_only_choice ? "Cancel" : "Back"),
        html("button.primary", { id: "apply", onclick: (event) => this.#apply(event) }, "Confirm"),
      ),
    ];
  }

  #cancelButton() {
    return html("button.cancel", { "aria-label": "Cancel", onclick: () => this.close() }, "✕");
  }

  #apply(event) {
    const request = this.#request;
    this.#attempt(event, () => this.#session.change("correct", request, ({ version }) => version === request.version));
  }
}
