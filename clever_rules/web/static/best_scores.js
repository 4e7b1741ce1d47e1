// The best scores of the people who have played in this browser, for each ruleset.

import { html } from "./dom.js";
import { formatPoints } from "./sentences.js";
import { readStored, store } from "./storage.js";

const MOST_KEPT = 5; // for each ruleset

/** Each as { id, name, points, players, date }, with the best first. */
export function bestScores(ruleset) {
  return readStored(`best ${ruleset}`, []);
}

/** Notes the totals of this screen's seats. A game that is ended anew, after an undo, replaces its own scores. */
export function recordScores({ ruleset, result, seats }, tableName) {
  const game = `${tableName} ${result.opening}`;
  const before = bestScores(ruleset);
  const date = before.find(({ id }) => id === game)?.date ?? Date.now();
  const mine = seats.filter(({ is_mine }) => is_mine);
  const added = mine.map(({ name, total }) => ({ id: game, name, points: total, players: seats.length, date }));
  const scores = [...before.filter(({ id }) => id !== game), ...added];
  scores.sort((one, other) => other.points - one.points || one.date - other.date);
  store(`best ${ruleset}`, scores.slice(0, MOST_KEPT));
  return game;
}

/** The list, with the scores of one `game` marked. */
export function bestScoreList(ruleset, game) {
  const scores = bestScores(ruleset);
  if (scores.length === 0) return null;
  const isNewBest = scores[0].id === game && scores.some(({ id }) => id !== game);
  return html(
    "section.best-scores",
    {},
    html("h3", {}, isNewBest ? "★ A new best score!" : "Best scores"),
    html("ol", {}, scores.map((score) => scoreItem(score, score.id === game))),
  );
}

function scoreItem({ name, points, players, date }, isOfThisGame) {
  const day = isOfThisGame ? "this game" : new Date(date).toLocaleDateString(undefined, { dateStyle: "medium" });
  return html(
    "li",
    { "data-is-new": isOfThisGame },
    html("b", {}, formatPoints(points)),
    html("bdi", {}, name),
    html("small", {}, `${players > 1 ? `${players} players` : "alone"}, ${day}`),
  );
}
