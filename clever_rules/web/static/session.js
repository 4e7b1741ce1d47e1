// One browser's conversation with its table. Requests for a screen go one at a time, so each builds on the last answer.

import { createClient } from "./api.js";
import { tellSheetRoom } from "./sheet_room.js";
import { knownStory } from "./story.js";

const wideScreen = matchMedia("(min-width: 900px) and (min-height: 540px)");

export class Session {
  /** The server's last answer, as screen.py builds it. */
  screen = null;
  /** The seat to move for, and the seat whose sheet to show. Null leaves that to the server. */
  wanted = { player: null, sheet: null };

  #onScreen;
  #digests = {}; // of the fragments that the page has
  #queue = Promise.resolve();
  #queueLength = 0;

  /** `onScreen` gets each screen, and the one before it. */
  constructor(tableName, secret, onScreen) {
    this.post = createClient(`/api/tables/${tableName}`, secret);
    this.#onScreen = onScreen;
  }

  /** Gets a new screen. A tap is dropped if the decision that it was meant for has passed before it can be sent. */
  look(tap = null) {
    const decisionAtTap = this.screen?.prompt?.decision;
    return this.#enqueue(() => {
      const isSameDecision = decisionAtTap === this.screen?.prompt?.decision;
      return this.#fetchScreen("look", this.#lookMessage(isSameDecision ? tap : null));
    });
  }

  /** Gets a new screen, unless an earlier request has brought this version already. */
  catchUp(version) {
    return this.#enqueue(async () => {
      if (version !== this.screen?.version) await this.#fetchScreen("look", this.#lookMessage(null));
    });
  }

  /** The SVG of each panel of the sheet on show, by its key. A screen with a packed sheet does not hold them. */
  async fetchPanels() {
    const { pieces } = await this.post("look", { player: this.screen.player, sheet: this.screen.sheet });
    return new Map(pieces.map(({ key, text }) => [key, text]));
  }

  /** Sends a change of the game, if `isStillMeant(screen)` holds when its turn comes. */
  change(route, message, isStillMeant) {
    return this.#enqueue(async () => {
      if (!isStillMeant(this.screen)) return;
      this.wanted.sheet = null;
      const look = { ...this.#lookMessage(null), chosen: {} };
      await this.#fetchScreen(route, { ...message, look });
    });
  }

  /** A `Look` of messages.py. */
  #lookMessage(tap) {
    const prompt = this.screen?.prompt;
    return {
      ...this.wanted,
      ...knownStory(),
      decision: prompt?.decision,
      chosen: prompt?.chosen,
      tap,
      is_wide: wideScreen.matches,
      ...tellSheetRoom(),
      pieces: this.#digests,
    };
  }

  async #fetchScreen(route, message) {
    const screen = await this.post(route, message);
    const previous = this.screen;
    this.screen = screen;
    this.wanted.player = screen.player;
    this.#digests = Object.fromEntries(screen.pieces.map(({ key, digest }) => [key, digest]));
    this.#onScreen(screen, previous);
  }

  /** Runs `request` once all earlier ones are done. One that fails holds up no later one. */
  #enqueue(request) {
    this.#changeQueueLength(+1);
    const done = this.#queue.then(request).finally(() => this.#changeQueueLength(-1));
    this.#queue = done.catch(() => {});
    return done;
  }

  #changeQueueLength(change) {
    this.#queueLength += change;
    document.body.setAttribute("aria-busy", this.#queueLength > 0);
  }
}
