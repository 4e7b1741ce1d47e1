// Shares a browser's connections among its windows. It opens at most six to a server, and a wait for news holds one.
// So only the windows that were shown or touched last may wait. The others ask for news now and then.

const MOST_WAITING_WINDOWS = 3;

const channel = window.BroadcastChannel ? new BroadcastChannel("windows") : null;
const thisWindow = Math.random();
const laterWindows = new Set(); // those in view that were shown or touched after this one
const changes = new EventTarget();

/** Whether this window may keep a request open until there is news. */
export function mayWaitForNews() {
  return channel !== null && laterWindows.size < MOST_WAITING_WINDOWS;
}

/** Calls `listener` when this window has to give up its connection. */
export function onCrowdedOut(listener) {
  changes.addEventListener("crowded-out", listener);
}

function hearFromOtherWindow({ data: { sender, isInView } }) {
  const couldWait = mayWaitForNews();
  if (isInView) {
    laterWindows.add(sender);
  } else {
    laterWindows.delete(sender);
  }
  if (couldWait && !mayWaitForNews()) changes.dispatchEvent(new Event("crowded-out"));
}

function tellOtherWindows(isInView) {
  laterWindows.clear();
  channel.postMessage({ sender: thisWindow, isInView });
}

if (channel) {
  channel.onmessage = hearFromOtherWindow;
  for (const type of ["pageshow", "visibilitychange", "pointerdown", "keydown"]) {
    addEventListener(type, () => tellOtherWindows(!document.hidden), { capture: true });
  }
  addEventListener("pagehide", () => tellOtherWindows(false));
  tellOtherWindows(!document.hidden);
}
