// One browser's conversation with its table. Requests go one at a time, so each builds on the answer before it.

import { client } from "./api.js";
import { heard } from "./story.js";

export const wide = matchMedia("(min-width: 900px)");

export class Session {
  screen = null;
  wanted = { player: null, sheet: null };
  #digests = {};
  #last = Promise.resolve();
  #pending = 0;

  /** `onScreen` gets each screen, and the one before it. */
  constructor(name, secret, onScreen) {
    this.post = client(`/api/tables/${name}`, secret);
    this.onScreen = onScreen;
  }

  look(tap = null) {
    const decision = this.screen?.prompt?.decision; // a tap is meant for what was shown when it was made
    return this.#inTurn(() => this.#ask("look", this.#look(decision === this.screen?.prompt?.decision ? tap : null)));
  }

  catchUp(version) {
    return this.#inTurn(() => version === this.screen?.version || this.#ask("look", this.#look(null)));
  }

  /** Sends a change of the game, unless the screen has moved on before its turn comes. */
  change(route, message, isStillMeant) {
    return this.#inTurn(async () => {
      if (!isStillMeant(this.screen)) return;
      this.wanted.sheet = null;
      await this.#ask(route, { ...message, look: { ...this.#look(null), chosen: {} } });
    });
  }

  #look(tap) {
    const { decision, chosen } = this.screen?.prompt ?? {};
    return { ...this.wanted, ...heard(), decision, chosen, tap, is_wide: wide.matches, pieces: this.#digests };
  }

  async #ask(route, message) {
    const [before, screen] = [this.screen, await this.post(route, message)];
    this.#digests = Object.fromEntries(screen.pieces.map(({ key, digest }) => [key, digest]));
    this.wanted.player = screen.player;
    this.onScreen((this.screen = screen), before);
  }

  #inTurn(work) {
    this.#count(1);
    const done = this.#last.then(work).finally(() => this.#count(-1));
    this.#last = done.catch(() => {});
    return done;
  }

  #count(change) {
    this.#pending += change;
    document.body.setAttribute("aria-busy", this.#pending > 0);
  }
}
