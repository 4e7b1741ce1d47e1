// What taps do on a score pad alone: a mark is corrected, and a circled action is spent.

import { cellAt } from "./cells.js";
import { closeDialog, openDialog } from "./dialog.js";
import { byId, html, setProperties } from "./dom.js";
import { shielding } from "./double_taps.js";
import { Correcting } from "./pad_correcting.js";
import { paintedSentence } from "./sentences.js";

export class PadTaps {
  #session;
  #attempt;
  #correcting;

  /** `attempt` runs requests for the player, and `showCells` lights the cells of the screen's prompt. */
  constructor(session, attempt, showCells) {
    this.#session = session;
    this.#attempt = (event, requests) => shielding(event, () => attempt(requests));
    this.#correcting = new Correcting(session, this.#attempt, showCells);
    byId("correct").onclick = () => this.#listSteps();
    byId("sheet").addEventListener("click", (event) => this.#onSheet(event), { capture: true });
  }

  /** To be called for each screen, once its sheet is shown. */
  show({ pad }) {
    setProperties(byId("correct"), { hidden: !pad, disabled: !pad?.is_begun });
    setProperties(byId("sheet"), { "data-is-pad": Boolean(pad) });
    this.#correcting.show();
  }

  /** Returns whether the tap was meant for a correction. A marked cell that can take a further mark takes that. */
  onCell(place, event) {
    const { pad } = this.#session.screen;
    const correcting = this.#correcting;
    if (!pad) return false;
    if (correcting.isOpen && correcting.onCell(place, event)) return true;
    const isMarked = pad.marked[place.area]?.includes(place.cell);
    if (isMarked && !cellAt(place).dataset.lit) {
      correcting.open(place, event);
      return true;
    }
    return correcting.isOpen;
  }

  /** Returns whether a correction was under way. */
  onEscape() {
    const wasOpen = this.#correcting.isOpen;
    if (wasOpen) this.#correcting.close();
    return wasOpen;
  }

  #onSheet(event) {
    const { pad } = this.#session.screen;
    const space = event.target.closest("[data-part=space]");
    const tally = event.target.closest("[data-part=tally]");
    if (pad && space) this.#onSpace(pad, space, event);
    if (pad && tally) this.#onTally(pad, tally, event);
  }

  /** A cross in a tally stands for the last time that its thing was taken by hand. */
  #onTally(pad, tally, event) {
    const step = pad.last_taken[tally.dataset.name];
    if (step === undefined) return;
    event.stopPropagation();
    this.#correcting.open({ step }, event);
  }

  #onSpace(pad, element, event) {
    const action = element.dataset.action;
    const space = Number(element.dataset.name);
    const state = pad.spaces.find((each) => each.action === action && each.space === space);
    if (!state) return;
    event.stopPropagation();
    if (state.move) {
      this.#spend(state.move, event);
    } else {
      this.#correcting.open({ action, space }, event);
    }
  }

  #spend(move, event) {
    const { player, prompt } = this.#session.screen;
    const message = { player, decision: prompt.decision, move };
    const isStillMeant = (latest) => latest.prompt?.decision === prompt.decision;
    this.#attempt(event, () => this.#session.change("play", message, isStillMeant));
  }

  #listSteps() {
    const list = this.#session.post("steps").then(({ steps }) => {
      const buttons = steps.map(({ step, sentence }) => {
        const onclick = (event) => {
          closeDialog();
          this.#correcting.open({ step }, event);
        };
        return html("button", { "data-step": step, onclick }, paintedSentence(sentence));
      });
      return [html("p.faint", {}, "You can also tap a mark on the sheet."), html("div.steps", {}, buttons)];
    });
    return openDialog("steps", "What do you want to correct?", list);
  }
}
