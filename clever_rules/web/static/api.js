// Posting to the server, and waiting for its news.

import { byId } from "./dom.js";
import { mayWaitForNews, onCrowdedOut } from "./windows.js";

const RETRY_MS = 1000;
const ASK_AGAIN_MS = 500; // in a window that may not wait for news
const TIMEOUT_MS = 40_000; // longer than the server holds a request for news
const PROXY_STATUSES = [502, 503, 504]; // with which a proxy says that it cannot reach the server

const answers = new EventTarget();

/** A request that failed. Its `code` is the server's, or "offline" if no answer could be read. */
export class RequestError extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** If an error says that the server is out of reach, calls `listener` as soon as that is no longer true. */
export function whenServerIsBack(error, listener) {
  if (error.code === "offline") answers.addEventListener("answer", listener, { once: true });
}

/**
 * A function `post(route, message, request)` for the routes under a path. It returns the answer, or throws
 * `RequestError`. `request` is an AbortController, for a caller that may want to give up early.
 */
export function createClient(path, secret) {
  const headers = { "content-type": "application/json" };
  if (secret) headers.authorization = `Bearer ${secret}`;

  return async function post(route, message = {}, request = new AbortController()) {
    const options = { method: "POST", headers, body: JSON.stringify(message), signal: request.signal };
    const timer = setTimeout(() => request.abort(), TIMEOUT_MS);
    let response;
    let answer;
    try {
      response = await fetch(`${path}/${route}`, options);
      answer = await response.json();
    } catch {
      throw new RequestError({ code: "offline", message: reasonForNoAnswer(response) });
    } finally {
      clearTimeout(timer);
    }
    answers.dispatchEvent(new Event("answer"));
    if (!response.ok) throw new RequestError(answer);
    return answer;
  };
}

function reasonForNoAnswer(response) {
  if (!response || response.ok || PROXY_STATUSES.includes(response.status)) return "The server does not answer.";
  return `The server has failed with status ${response.status}.`;
}

/**
 * Calls `refresh(version)` whenever the server's version differs from `shownVersion()`, and shows a banner while the
 * server is out of reach. A hidden page holds no connection. It ends only by throwing, as when the table is gone.
 */
export async function followNews(post, shownVersion, refresh) {
  let request = null;
  let wasInterrupted = false;
  let isOffline = false;
  const interrupt = () => {
    wasInterrupted = true;
    request?.abort();
  };
  document.addEventListener("visibilitychange", interrupt);
  addEventListener("online", interrupt);
  onCrowdedOut(interrupt);

  while (true) {
    while (document.hidden) await nextVisibilityChange();
    request = new AbortController();
    wasInterrupted = false;
    try {
      // No version is empty, so the server answers that at once.
      const waits = mayWaitForNews() && !isOffline;
      const news = await post("news", { version: waits ? shownVersion() : "" }, request);
      if (isOffline || news.version !== shownVersion()) await refresh(news.version);
      isOffline = false;
    } catch (error) {
      if (!(error instanceof RequestError) || error.code === "not_found") throw error;
      if (wasInterrupted) continue;
      isOffline = true;
      byId("offline").textContent = `${error.message} Trying again…`;
    }
    byId("offline").hidden = !isOffline;
    if (isOffline) {
      await sleep(RETRY_MS);
    } else if (!mayWaitForNews()) {
      await sleep(ASK_AGAIN_MS);
    }
  }
}

function nextVisibilityChange() {
  return new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
}

function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
