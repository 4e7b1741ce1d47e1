// The lobby: choosing a game, its dice, and who sits where.

import { client, follow } from "./api.js";
import { face } from "./dice.js";
import { byId, fill, h, set, show } from "./dom.js";
import { showFaults } from "./faults.js";
import { games, recall, remember } from "./memory.js";
import { openRules } from "./rules.js";

const DICE = {
  rolled: ["On screen", "The table rolls for you."],
  real: ["Real dice", "You roll your own dice, and tap what they show. The table keeps the rules."],
  none: ["Score pad", "One sheet and no dice, for a game at a real table. It follows your bonuses and adds up."],
};
const PEOPLE = { here: "At this screen", link: "On their own device" };
const FEW = 3; // games that are listed before "all"

const post = client("/api");
const setup = recall("setup", { game: "", dice: "rolled", seats: [{ kind: "here", name: "" }] });
let shelf = { version: "", games: [] };
let bots = [];

const chosen = () => shelf.games.find(({ key }) => key === setup.game);

async function refresh() {
  const isFirst = !shelf.version;
  shelf = await post("games");
  await choose(!chosen() || (isFirst && shelf.is_first_named) ? shelf.games[0].key : setup.game);
}

async function choose(key) {
  setup.game = key;
  showGames();
  const found = chosen().most_players > 0 ? (await post("bots", { game: key })).bots : [];
  if (key !== setup.game) return;
  bots = found;
  setup.seats = setup.seats.slice(0, chosen().most_players || undefined);
  for (const seat of setup.seats) if (seat.kind === "bot" && bots.length > 0 && !bots.includes(seat.bot)) seat.bot = bots[0];
  showSetup();
}

function showGames() {
  const onPick = (key) => async (event) => {
    const isPointed = event.clientX > 0; // arrow keys click a radio button too
    await choose(key).catch(refused);
    if (isPointed) byId("setup").scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  const card = ({ key, title, dice, most_players, is_file }) =>
    h(
      "label.game",
      {},
      h("input", { type: "radio", name: "game", value: key, "data-key": key, checked: key === setup.game, onclick: onPick(key) }),
      h("span.dice", {}, dice.map((die, place) => face(die, (place % 6) + 1))),
      h("b", {}, title),
      h("small", {}, is_file ? `${key}, reloaded as you edit` : most_players > 1 ? `1 to ${most_players} players` : "1 player"),
    );
  show(byId("games"), [shelf.games, setup.game], () => shelf.games.map(card));
  showFaults(chosen().faults);
}

function showSetup() {
  const game = chosen();
  set(byId("setup"), { hidden: game.most_players === 0 });
  const rules = h("button", { type: "button", onclick: () => openRules(post("rules", { game: game.key })) }, "Rules");
  show(byId("chosen"), game, () => [h("h2", {}, game.title), rules, game.credits && h("p.faint", {}, game.credits)]);
  const segment = ([value, [title]]) =>
    h("label", {}, h("input", { type: "radio", name: "dice", value, "data-key": value, checked: value === setup.dice, onchange: changing(() => (setup.dice = value)) }), title);
  show(byId("dice"), setup.dice, () => Object.entries(DICE).map(segment));
  fill(byId("dice-note"), DICE[setup.dice][1]);
  set(byId("seating"), { hidden: setup.dice === "none" });
  show(byId("seats"), [setup.seats, bots], () => setup.seats.map(seatRow));
  set(byId("add"), { hidden: setup.seats.length >= game.most_players });
  set(byId("unshared"), { hidden: shelf.is_shared || !setup.seats.some(({ kind }) => kind === "link") });
}

const changing = (change) => (event) => {
  change(event);
  fill(byId("refusal"));
  showSetup();
};

function seatRow(seat, place) {
  const number = place + 1;
  const option = (kind, bot, title) =>
    h("option", { value: bot ? `bot:${bot}` : kind, selected: kind === seat.kind && bot === (seat.bot ?? "") }, title);
  const onKind = changing(({ target: { value } }) => {
    const isBot = !(value in PEOPLE);
    setup.seats[place] = { name: seat.name, kind: isBot ? "bot" : value, bot: isBot ? value.slice("bot:".length) : "" };
  });
  return h(
    "li",
    {},
    h("input", {
      value: seat.name,
      maxlength: shelf.longest_name,
      placeholder: seat.kind === "bot" ? "Bot" : `Player ${number}`,
      "aria-label": `Name of player ${number}`,
      oninput: ({ target }) => (setup.seats[place].name = target.value),
    }),
    h(
      "select",
      { "aria-label": `Who plays seat ${number}`, "data-key": place, onchange: onKind },
      Object.entries(PEOPLE).map(([kind, title]) => option(kind, "", title)),
      bots.map((bot) => option("bot", bot, `Bot: ${bot}`)),
    ),
    setup.seats.length > 1 &&
      h("button", { type: "button", "aria-label": `Remove player ${number}`, onclick: changing(() => setup.seats.splice(place, 1)) }, "✕"),
  );
}

function showRemembered(most = FEW) {
  const all = games();
  const item = ({ link, title, state, names }) =>
    h("li", {}, h("a", { href: link }, h("b", {}, title), h("small", {}, `${state} · ${names.join(", ")}`)));
  const rest = all.length > most && h("li", {}, h("button", { onclick: () => showRemembered(Infinity) }, `Show all ${all.length}`));
  set(byId("yours"), { hidden: all.length === 0 });
  fill(byId("remembered"), all.slice(0, most).map(item), rest);
}

const refused = (error) => fill(byId("refusal"), error.message);

byId("add").onclick = changing(() => setup.seats.push({ kind: "bot", name: "", bot: bots[0] }));
byId("setup").onsubmit = async (event) => {
  event.preventDefault();
  remember("setup", setup);
  byId("start").disabled = true;
  const seats = setup.dice === "none" ? [{ kind: "here" }] : setup.seats;
  await post("tables", { ...setup, seats }).then(({ link }) => location.assign(link), refused);
  byId("start").disabled = false;
};
addEventListener("pageshow", () => showRemembered());
follow(post, () => shelf.version, refresh);
