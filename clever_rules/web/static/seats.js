// The players, each a tab for their sheet.

import { byId, h, show } from "./dom.js";
import { figure } from "./words.js";

export function showSeats({ seats, sheet, player }, onSeat) {
  const tab = ({ name, total, is_active, is_asked, is_winner }, place) => {
    const states = [is_active && "active", is_asked && "to move", is_winner && "the winner"].filter(Boolean);
    return h(
      "button.seat",
      {
        "data-key": place,
        "aria-pressed": place === sheet,
        "aria-label": [name, `${total} points`, ...states].join(", "),
        title: states.join(", ") || null,
        onclick: () => onSeat(place),
      },
      seats.length > 1 && (is_winner ? h("span.sign", {}, "★") : is_active && h("span.sign", {}, "▶")),
      h("bdi", {}, name),
      seats.length > 1 && is_asked && h("span.asked", {}, "✎"),
      h("b", {}, figure(total)),
    );
  };
  show(byId("seats"), [seats, sheet], () => seats.map(tab));
  const other = player != null && sheet !== player && seats[sheet].name;
  show(byId("whose"), [other, player], () => other && [
    h("span", {}, "This is the sheet of ", h("b", {}, h("bdi", {}, other)), "."),
    h("button", { onclick: () => onSeat(player) }, "Back to mine"),
  ]);
}
