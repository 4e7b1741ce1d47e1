// Talking to the server.

import { byId } from "./dom.js";

const RETRY = 1000;
const PATIENCE = 40_000; // longer than the server holds a request for news

export class Refused extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
  }
}

/** A function that posts to the routes under a path. It throws `Refused`, with the code "offline" for no answer. */
export function client(path, secret) {
  const headers = { "content-type": "application/json", ...(secret && { authorization: `Bearer ${secret}` }) };
  return async (route, message = {}, signal = AbortSignal.timeout(PATIENCE)) => {
    let response, answer;
    try {
      response = await fetch(`${path}/${route}`, { method: "POST", headers, body: JSON.stringify(message), signal });
      answer = await response.json();
    } catch {
      const message = response ? `The server has failed with status ${response.status}.` : "The server does not answer.";
      throw new Refused({ code: "offline", message });
    }
    if (!response.ok) throw new Refused(answer);
    return answer;
  };
}

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

/** Calls `refresh` whenever the server's version is not `version()`. A hidden page holds no connection. */
export async function follow(post, version, refresh) {
  let waiting;
  const interrupt = () => waiting?.abort("interrupted");
  document.addEventListener("visibilitychange", interrupt);
  addEventListener("online", interrupt);
  for (let isLost = false; ; ) {
    while (document.hidden) await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    waiting = new AbortController();
    const timer = setTimeout(interrupt, PATIENCE);
    try {
      const news = await post("news", { version: isLost ? "" : version() }, waiting.signal);
      if (isLost || news.version !== version()) await refresh(news.version);
      isLost = false;
    } catch (error) {
      if (!(error instanceof Refused) || error.code === "not_found") throw error;
      isLost ||= waiting.signal.reason !== "interrupted";
      byId("offline").textContent = `${error.message} Trying again…`;
    } finally {
      clearTimeout(timer);
    }
    byId("offline").hidden = !isLost;
    if (isLost) await pause(RETRY);
  }
}
