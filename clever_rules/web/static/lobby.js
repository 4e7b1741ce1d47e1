// The lobby's page: who plays and with which dice, and the games, each of which starts with one tap.

import { createClient, followNews, whenServerIsBack } from "./api.js";
import { bestScores } from "./best_scores.js";
import { drawFace } from "./dice.js";
import { byId, html, renderIfChanged, setChildren, setProperties } from "./dom.js";
import { showFaults } from "./faults.js";
import { openRules } from "./rules.js";
import { formatPoints } from "./sentences.js";
import { readStored, rememberedGames, store } from "./storage.js";

const DICE_MODES = {
  rolled: { title: "On screen", brief: "Dice on screen", note: "The table rolls for you." },
  real: {
    title: "Real dice",
    brief: "Real dice",
    note: "You roll your own dice, and tap what they show. The table keeps the rules.",
  },
  none: {
    title: "Score pad",
    brief: "No dice",
    note: "One sheet and no dice, for a game at a real table. It follows your bonuses and adds up.",
  },
};
const PERSON_KINDS = { here: "At this screen", link: "On their own device" };
const BOT_PREFIX = "bot:"; // in the value of a seat's option, before the bot's name
const GAMES_LISTED_AT_FIRST = 2;

const post = createClient("/api");

// What the form says. It is stored for the next visit.
const setup = readStored("setup", { dice: "rolled", seats: [{ kind: "here", name: "" }] });
let catalog = { version: "", games: [], bots: [] };
let isStarting = false;

async function refresh() {
  catalog = await post("games");
  setup.seats = withBotsAmong(catalog.bots, setup.seats);
  showLobby();
}

/** The seats, with the first of some bots in place of any other. */
function withBotsAmong(bots, seats) {
  return seats.map((seat) => (seat.kind === "bot" && !bots.includes(seat.bot) ? { ...seat, bot: bots[0] } : seat));
}

function seatsToStartWith() {
  return setup.dice === "none" ? [{ kind: "here" }] : setup.seats;
}

function showLobby() {
  showSetup();
  showGames();
}

// The games on offer

function showGames() {
  const games = catalog.games.filter(({ is_variant }) => !is_variant);
  const variants = catalog.games.filter(({ is_variant }) => is_variant);
  const shared = [seatsToStartWith().length, catalog.games.map(({ name }) => bestScores(name)[0]?.points)];
  renderIfChanged(byId("games"), [games, shared], () => games.map(gameCard));
  renderIfChanged(byId("variants"), [variants, shared], () => variants.map(gameCard));
  setProperties(byId("variants-title"), { hidden: variants.length === 0 });
  const faults = games.map((game) => game.faults).filter(Boolean);
  showFaults(faults.find(({ is_broken }) => is_broken) ?? faults[0] ?? null);
}

/** A ruleset's file of which no version has loaded yet seats nobody. */
function gameCard(game) {
  const { key, title, most_players } = game;
  const dice = game.dice.map((die) => drawFace(die, die.face));
  const [best] = bestScores(game.name);
  const startButton = html(
    "button.start",
    { "data-key": key, disabled: seatsToStartWith().length > most_players, onclick: () => startGame(key) },
    html("span.dice", {}, dice),
    html("b", {}, title),
    " ",
    html("small", {}, gameCaption(game)),
    best && html("small.best", {}, `★ Best: ${formatPoints(best.points)}`),
  );
  const showRules = () => openRules(post("rules", { game: key }));
  const rulesProperties = { "data-key": `${key} rules`, "aria-label": `Rules of ${title}`, onclick: showRules };
  return html("li.game", {}, startButton, most_players > 0 && html("button.rules", rulesProperties, "Rules"));
}

function gameCaption({ key, is_file, most_players }) {
  const isTooSmall = most_players > 0 && seatsToStartWith().length > most_players;
  if (isTooSmall) return `Seats only ${most_players}`;
  if (is_file) return `${key}, reloaded as you edit`;
  if (most_players === 0) return "its package is broken";
  return most_players > 1 ? `1 to ${most_players} players` : "1 player";
}

/** A bot that cannot play the game gives its seat to one that can. */
async function startGame(game) {
  if (isStarting) return;
  isStarting = true;
  store("setup", setup);
  try {
    let seats = seatsToStartWith();
    if (seats.some(({ kind }) => kind === "bot")) seats = withBotsAmong((await post("bots", { game })).bots, seats);
    const { link } = await post("tables", { game, dice: setup.dice, seats });
    noteOtherBot(link, seats);
    location.assign(link);
  } catch (error) {
    isStarting = false;
    showRefusal(error);
  }
}

/** The table tells of it when it opens. */
function noteOtherBot(link, seats) {
  const index = seats.findIndex(({ bot }, place) => bot !== seatsToStartWith()[place].bot);
  if (index < 0) return;
  const text = `The ${setup.seats[index].bot} bot cannot play this game, so the ${seats[index].bot} bot takes its seat.`;
  store("note", { link, title: "Another bot", text });
}

function showRefusal(error) {
  setChildren(byId("refusal"), error.message);
  byId("refusal").scrollIntoView({ block: "nearest" });
  whenServerIsBack(error, () => setChildren(byId("refusal")));
}

// The form

function showSetup() {
  const hasLinkSeat = setup.seats.some(({ kind }) => kind === "link");
  const mostPlayers = Math.max(...catalog.games.map(({ most_players }) => most_players));
  showSummary();
  renderIfChanged(byId("dice"), setup.dice, () => Object.keys(DICE_MODES).map(diceModeButton));
  setChildren(byId("dice-note"), DICE_MODES[setup.dice].note);
  setProperties(byId("seating"), { hidden: setup.dice === "none" });
  renderIfChanged(byId("seats"), [setup.seats, catalog.bots], () => setup.seats.map(seatRow));
  setProperties(byId("add"), { hidden: setup.seats.length >= mostPlayers });
  setProperties(byId("unshared"), { hidden: catalog.is_shared || !hasLinkSeat });
}

/** What a tap on a game will start. */
function showSummary() {
  setChildren(byId("who"), setup.dice === "none" ? "A score pad" : playersInBrief(setup.seats));
  setChildren(byId("how"), DICE_MODES[setup.dice].brief);
}

function playersInBrief(seats) {
  const isOnePerson = seats.filter(({ kind }) => kind !== "bot").length === 1;
  const names = seats.map(({ kind, name, bot }, index) => {
    if (name.trim()) return name;
    if (kind === "bot") return `the ${bot} bot`;
    return isOnePerson ? "You" : `Player ${index + 1}`;
  });
  return names.length === 1 ? `${names[0]}, alone` : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

function afterSetupChange() {
  setChildren(byId("refusal"));
  showLobby();
}

function diceModeButton(mode) {
  const properties = { type: "radio", name: "dice", value: mode, "data-key": mode, checked: mode === setup.dice };
  const radio = html("input", properties);
  radio.onchange = () => {
    setup.dice = mode;
    afterSetupChange();
  };
  return html("label", {}, radio, DICE_MODES[mode].title);
}

function seatRow(seat, index) {
  const canBeRemoved = setup.seats.length > 1;
  return html("li", {}, nameField(seat, index), kindSelect(seat, index), canBeRemoved && removeButton(index));
}

function nameField(seat, index) {
  return html("input", {
    value: seat.name,
    maxlength: catalog.longest_name,
    placeholder: seat.kind === "bot" ? "Bot" : `Player ${index + 1}`,
    "aria-label": `Name of player ${index + 1}`,
    oninput: (event) => {
      setup.seats[index].name = event.target.value;
      showSummary();
    },
  });
}

function kindSelect(seat, index) {
  const currentValue = seat.kind === "bot" ? BOT_PREFIX + seat.bot : seat.kind;
  const option = (value, title) => html("option", { value, selected: value === currentValue }, title);
  const onchange = (event) => {
    setup.seats[index] = seatFor(event.target.value, seat.name);
    afterSetupChange();
  };
  return html(
    "select",
    { "aria-label": `Who plays seat ${index + 1}`, "data-key": index, onchange },
    Object.entries(PERSON_KINDS).map(([kind, title]) => option(kind, title)),
    catalog.bots.map((bot) => option(BOT_PREFIX + bot, `Bot: ${bot}`)),
  );
}

function seatFor(optionValue, name) {
  if (optionValue in PERSON_KINDS) return { name, kind: optionValue, bot: "" };
  return { name, kind: "bot", bot: optionValue.slice(BOT_PREFIX.length) };
}

function removeButton(index) {
  const onclick = () => {
    setup.seats.splice(index, 1);
    afterSetupChange();
  };
  return html("button", { type: "button", "aria-label": `Remove player ${index + 1}`, onclick }, "✕");
}

function addSeat() {
  setup.seats.push({ kind: "bot", name: "", bot: catalog.bots[0] });
  afterSetupChange();
}

// The games that this browser has opened

function showRememberedGames(most) {
  const games = rememberedGames();
  const items = games.slice(0, most).map(rememberedGameItem);
  if (games.length > most) {
    const showAll = html("button", { onclick: () => showRememberedGames(Infinity) }, `Show all ${games.length}`);
    items.push(html("li", {}, showAll));
  }
  setProperties(byId("yours"), { hidden: games.length === 0 });
  setChildren(byId("remembered"), items);
}

function rememberedGameItem({ link, title, state, names }) {
  const caption = `${state} · ${names.join(", ")}`;
  return html("li", {}, html("a", { href: link }, html("b", {}, title), html("small", {}, caption)));
}

byId("add").onclick = addSeat;
byId("setup").open = matchMedia("(min-width: 900px)").matches; // as in lobby.css
addEventListener("pageshow", () => {
  isStarting = false;
  showRememberedGames(GAMES_LISTED_AT_FIRST);
  showGames();
});
followNews(post, () => catalog.version, refresh);
