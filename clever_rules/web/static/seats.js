// The players, each as a tab that shows their sheet.

import { byId, html, renderIfChanged, setProperties } from "./dom.js";
import { countedPoints, formatPoints } from "./sentences.js";

const MOST_SEATS_WITH_WHOLE_NAMES = 4; // on a phone

/** `onSeat` gets the index of the seat that was tapped. */
export function showSeats(screen, onSeat) {
  const { seats, sheet } = screen;
  setProperties(byId("seats"), { "data-is-crowded": seats.length > MOST_SEATS_WITH_WHOLE_NAMES });
  renderIfChanged(byId("seats"), [seats, sheet], () => seats.map((_, index) => seatTab(screen, index, onSeat)));
  showWhoseSheet(screen, onSeat);
}

function seatTab({ seats, sheet }, index, onSeat) {
  const seat = seats[index];
  const states = statesOf(seat);
  const hasSigns = seats.length > 1;
  return html(
    "button.seat",
    {
      "data-key": index,
      "data-is-active": hasSigns && seat.is_active,
      "data-is-asked": hasSigns && seat.is_asked,
      "aria-pressed": index === sheet,
      "aria-label": [seat.name, countedPoints(seat.total), ...states].join(", "),
      title: [seat.name, ...states].join(", "),
      onclick: () => onSeat(index),
    },
    html("bdi.whole", {}, seat.name),
    html("bdi.short", {}, seat.short_name),
    html(
      "span.total",
      {},
      hasSigns && signBeforeTotal(seat),
      html("b", {}, formatPoints(seat.total)),
      hasSigns && seat.is_asked && html("span.asked", {}, "✎"),
    ),
  );
}

function statesOf(seat) {
  const states = [];
  if (seat.is_active) states.push("active");
  if (seat.is_asked) states.push("to move");
  if (seat.is_winner) states.push("the winner");
  return states;
}

function signBeforeTotal(seat) {
  if (seat.is_winner) return html("span.sign", {}, "★");
  if (seat.is_active) return html("span.sign", {}, "▶");
  return null;
}

/** A banner above a sheet that is not the player's own. */
function showWhoseSheet({ seats, sheet, player }, onSeat) {
  const isOthersSheet = player != null && sheet !== player;
  const owner = isOthersSheet ? seats[sheet].name : null;
  renderIfChanged(byId("whose"), [owner, player], () => {
    if (!owner) return null;
    return [
      html("span", {}, "This is the sheet of ", html("b", {}, html("bdi", {}, owner)), "."),
      html("button", { onclick: () => onSeat(player) }, "Back to mine"),
    ];
  });
}
