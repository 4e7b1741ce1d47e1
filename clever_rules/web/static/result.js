// The final scores, the best scores, and the review of the game.

import { costlyMoves } from "./costly_moves.js";
import { fillWhenReady, openDialog } from "./dialog.js";
import { html, setChildren, setProperties } from "./dom.js";
import { DOUBLE_TAP_MS } from "./double_taps.js";
import { formatGain, formatPoints, paintedWord } from "./sentences.js";

/** `startAgain` is null for a guest, and for an earlier game, which also has no `bestScores` to show. */
export function openResult(result, { post, startAgain, bestScores }) {
  const { seats } = result;
  const rows = result.rows.map(({ kind, name, title, points, counts }) => {
    const figures = points.map((each, seat) => [working(each, counts?.[seat]), formatPoints(each)]);
    return scoreRow(paintedWord({ text: title, kind, name }), figures);
  });
  const totals = seats.map(({ total }) => total);

  const reviewBox = html("div.review", { "aria-live": "polite" });
  const reviewButton = html("button", {}, "Review the game");
  reviewButton.onclick = async () => {
    reviewButton.hidden = true;
    setChildren(reviewBox, html("p.waiting", {}, "Going through the game."));
    const { game } = result;
    const fetchPosition = (step) => post("position", { game, step });
    const content = post("review", { game }).then((review) => reviewContent(review, seats, fetchPosition));
    await fillWhenReady(reviewBox, content);
    reviewBox.scrollIntoView({ block: "start" });
  };
  const againButton = html("button.primary", { onclick: startAgain, disabled: true }, "Play again");
  setTimeout(() => setProperties(againButton, { disabled: false }), DOUBLE_TAP_MS); // it may rise under the last tap

  return openDialog("result", "Final scores", [
    html("p.headline", {}, result.headline),
    result.rating && html("p.rating", {}, result.rating),
    result.ending && html("p.rating", {}, result.ending),
    scoreTable(seats, rows, totals),
    result.left_open && html("p.faint", {}, result.left_open),
    bestScores,
    reviewBox,
    html("div.buttons", {}, result.has_review && reviewButton, startAgain && againButton),
  ]);
}

/** As in "3 × 44 =", for a bonus of which a player has several. */
function working(points, count) {
  return count > 1 && html("span.working", {}, `${count} × ${formatPoints(points / count)} = `);
}

/** A table with a column for each seat. */
function scoreTable(seats, rows, totals) {
  const names = seats.map(({ name, is_winner }) => {
    const hasStar = is_winner && seats.length > 1;
    return html("th", { scope: "col" }, hasStar && "★ ", html("bdi", {}, name));
  });
  const table = html(
    "table.scores",
    {},
    html("thead", {}, html("tr", {}, html("td"), names)),
    html("tbody", {}, rows),
    html("tfoot", {}, scoreRow("Total", totals.map(formatPoints))),
  );
  return html("div.scrolling", {}, table);
}

function scoreRow(title, texts) {
  const cells = texts.map((text) => html("td", {}, text));
  return html("tr", {}, html("th", { scope: "row" }, title), cells);
}

function reviewContent({ players, remark }, seats, fetchPosition) {
  const rows = [
    scoreRow("To expect at the start", players.map(({ opening }) => formatPoints(opening))),
    scoreRow("Luck of the dice", players.map(({ luck }) => formatGain(luck))),
    scoreRow("Choices", players.map(({ skill }) => formatGain(skill))),
  ];
  const totals = players.map(({ total }) => total);
  return [
    html("h3", {}, "Review"),
    scoreTable(seats, rows, totals),
    html("p.faint", {}, remark),
    players.map(({ mistakes }, seat) => costlyMoves(seats[seat].name, mistakes, fetchPosition)),
  ];
}
