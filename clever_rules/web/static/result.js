// The final scores, and the review of the game.

import { fillWith, openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { figure, sentence, signed, word } from "./words.js";

const row = (title, figures) => h("tr", {}, h("th", { scope: "row" }, title), figures.map((points) => h("td", {}, figure(points))));

function table(seats, rows, totals) {
  const name = (seat) => h("th", { scope: "col" }, seat.is_winner && seats.length > 1 && "★ ", h("bdi", {}, seat.name));
  const head = h("thead", {}, h("tr", {}, h("td"), seats.map(name)));
  return h("div.scrolling", {}, h("table.scores", {}, head, h("tbody", {}, rows), h("tfoot", {}, row("Total", totals))));
}

export function openResult({ result, seats, is_host, has_hints }, { review, again }) {
  const rows = result.rows.map(({ kind, name, title, points }) => row(word({ text: title, kind, name }), points));
  const place = h("div.review", { "aria-live": "polite" });
  const onReview = async ({ target }) => {
    target.hidden = true;
    place.replaceChildren(h("p.waiting", {}, "Going through the game."));
    await fillWith(place, review().then((found) => reviewed(found, seats)));
    place.scrollIntoView({ block: "start" });
  };
  return openDialog("result", "Final scores", [
    h("p.headline", {}, result.headline),
    result.rating && h("p.rating", {}, result.rating),
    table(seats, rows, seats.map(({ total }) => total)),
    place,
    h(
      "div.buttons",
      {},
      has_hints && h("button", { onclick: onReview }, "Review the game"),
      is_host && h("button.primary", { onclick: again }, "Play again"),
    ),
  ]);
}

function reviewed({ players, remark }, seats) {
  const rows = [
    row("To expect at the start", players.map(({ opening }) => opening)),
    row("Luck of the dice", players.map(({ luck }) => signed(luck))),
    row("Choices", players.map(({ skill }) => signed(skill))),
  ];
  const mistake = ({ round, move, better, cost }) =>
    h("li", {}, h("b", {}, signed(-cost)), h("div", {}, `Round ${round}: `, sentence(move), h("br"), "Better: ", sentence(better)));
  const costliest = ({ mistakes }, player) =>
    mistakes.length > 0 && [h("h4", {}, "Costliest moves: ", h("bdi", {}, seats[player].name)), h("ul", {}, mistakes.map(mistake))];
  return [h("h3", {}, "Review"), table(seats, rows, players.map(({ total }) => total)), h("p.faint", {}, remark), players.map(costliest)];
}
