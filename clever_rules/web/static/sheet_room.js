// The room that a packed sheet has. table.css gives it to an unseen element, so that no banner or dock can change it.

import { byId } from "./dom.js";

const RESIZE_PAUSE_MS = 100;

const room = byId("room");
let lastTold = null;

/** Its pixels, as part of a `Look`. On a desktop there are none. */
export function tellSheetRoom() {
  lastTold = { room_width: room.offsetWidth, room_height: room.offsetHeight };
  return lastTold;
}

/** Calls `onChange` when the room is no longer what the server was told, as after turning the phone. */
export function watchSheetRoom(onChange) {
  let timer;
  const compare = () => {
    if (!room.isConnected) return; // a dead link has taken the table off the page
    if (room.offsetWidth !== lastTold.room_width || room.offsetHeight !== lastTold.room_height) onChange();
  };
  new ResizeObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(compare, RESIZE_PAUSE_MS);
  }).observe(room);
}
