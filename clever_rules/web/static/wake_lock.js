// Keeps a phone's screen on while others move. Browsers offer that only over HTTPS, or on the server's own computer.

let isWanted = false;
let lock = null;
let isAsking = false;

export function keepScreenOn(isToStayOn) {
  isWanted = isToStayOn;
  updateLock();
}

async function updateLock() {
  if (!navigator.wakeLock || isAsking) return;
  const isHeld = lock !== null && !lock.released;
  if (isWanted && !isHeld && !document.hidden) {
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null); // refused, as when the battery is low
    isAsking = false;
  }
  if (!isWanted) {
    lock?.release();
    lock = null;
  }
}

document.addEventListener("visibilitychange", updateLock); // a browser releases the lock of a hidden page
document.addEventListener("click", updateLock); // a browser may grant it only after a tap
