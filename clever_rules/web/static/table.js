// The table's page: shows each screen that the server sends, and sends it each tap.

import { follow, Refused } from "./api.js";
import { closeDialog, openKind } from "./dialog.js";
import { showTrays, tumble } from "./dice.js";
import { hints, options, showButtons, showSay } from "./dock.js";
import { byId, fill, h, set, show } from "./dom.js";
import { showFaults } from "./faults.js";
import { openInvitations } from "./invitations.js";
import { focusNext, listenToKeys } from "./keys.js";
import { forgetGame, games, rememberGame } from "./memory.js";
import { openMenu, openStory } from "./menu.js";
import { openResult } from "./result.js";
import { faceRows } from "./rolling.js";
import { openRules } from "./rules.js";
import { showSeats } from "./seats.js";
import { Session, wide } from "./session.js";
import * as sheet from "./sheet.js";
import { showStory } from "./story.js";
import { learn } from "./words.js";

const link = location.pathname + location.hash;
const session = new Session(location.pathname.split("/").pop(), location.hash.slice(1), showScreen);
const given = new Map(); // the faces of real dice
let aside = null; // {refusal}, {about} or {hints}

function showScreen(screen, before) {
  const [described, ...panels] = screen.pieces;
  if (described.text) learn(JSON.parse(described.text));
  const isNewDecision = screen.prompt?.decision !== before?.prompt?.decision;
  if (isNewDecision) aside = null;
  if (screen.version !== before?.version && (!screen.roll || screen.story.told.length > 0)) given.clear();

  showFrame(screen);
  showSeats(screen, onSeat);
  showTrays(screen, onTap);
  const focused = sheet.showPanels(panels);
  sheet.showCells(screen.sheet === screen.player ? (screen.prompt?.cells ?? []) : [], focused);
  const happened = showStory(screen.story);
  showDock();

  tumble(happened.flatMap(({ rolled }) => rolled));
  sheet.pointOut(happened.filter(({ player }) => player === screen.sheet).flatMap(({ marks }) => marks));
  if (isNewDecision) sheet.reveal();
  if (screen.result && !before?.result) showResult();
  if (!screen.result && openKind() === "result") closeDialog();
  if (screen.rules !== before?.rules && openKind() === "rules") showRules();
}

function showFrame({ title, round, seats, prompt, result, is_host, notice, faults }) {
  const state = result ? "Game over" : round;
  document.title = `${prompt && seats.length > 1 ? "Your move · " : ""}${title}`;
  fill(byId("title"), title);
  fill(byId("round"), state);
  set(byId("invite"), { hidden: !is_host || !seats.some(({ kind }) => kind === "link") });
  showFaults(faults);
  const dismiss = () => fill(byId("notice"));
  show(byId("notice"), [notice, notice && session.screen.rules], () => notice && [
    h("span", {}, notice),
    h("button", { "aria-label": "Dismiss", onclick: dismiss }, "✕"),
  ]);
  const game = { link, title, state, names: seats.map(({ name }) => name) };
  if (JSON.stringify(game) !== JSON.stringify(games()[0])) rememberGame(game);
}

function showDock() {
  const { screen } = session;
  const { prompt, roll } = screen;
  showSay(screen, aside);
  set(byId("dock"), { "data-is-rolling": Boolean(roll), "data-is-asked": Boolean(prompt || roll) });
  show(byId("options"), [prompt?.sources, prompt?.rows, prompt?.move, aside?.hints, roll, [...given]], () => {
    if (roll) return faceRows(roll, given, onFace);
    return aside?.hints ? hints(aside.hints, onTap) : prompt && options(prompt, onTap);
  });
  showButtons(screen, mainAction(screen));
}

function mainAction({ prompt, roll, result, player, version }) {
  if (result) return { label: "Final scores", is_unasked: true, run: showResult };
  if (roll?.length === given.size) {
    const send = () => session.change("roll", { faces: [...given], version }, (now) => now.version === version);
    return { label: "Confirm", run: send };
  }
  if (!prompt?.move) return null;
  const { decision, move } = prompt;
  const isMeant = (now) => now.prompt?.decision === decision && now.prompt.move?.notation === move.notation;
  return {
    decision,
    label: move.is_unasked ? move.label.text : "Confirm",
    note: [move.is_unasked && move.summary.text, move.is_final && "then the dice roll"].filter(Boolean).join(", "),
    is_unasked: move.is_unasked,
    run: () => session.change("play", { player, decision, move: move.notation }, isMeant),
  };
}

/** Does something for the player, and tells them if it is refused. */
async function attempt(deed) {
  aside = null;
  try {
    await deed();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    if (error.code !== "offline") await session.look().catch(() => {});
    setAside({ refusal: error.message });
  }
}

function setAside(told) {
  aside = told;
  showDock();
}

function onTap(tap, event) {
  if (!session.screen.prompt) return;
  session.wanted.sheet = null;
  attempt(async () => {
    await session.look(tap);
    if (session.screen.prompt?.refusal) return;
    sheet.reveal();
    if (event?.detail === 0) focusNext(session.screen);
  });
}

function onCell(tap, event) {
  const { sheet: shown, player, prompt } = session.screen;
  if (prompt && shown === player) onTap(tap, event);
  else setAside({ about: ["area", tap.area] });
}

function onSeat(seat) {
  const { seats, player } = session.screen;
  const movesNext = seats[seat].is_mine && seats[seat].is_asked;
  session.wanted = { player: movesNext ? seat : player, sheet: movesNext || seat === player ? null : seat };
  attempt(() => session.look());
}

function onFace(die, face) {
  given.set(die, face);
  setAside(null);
}

function onDigit(face) {
  const next = session.screen.roll?.find(({ name }) => !given.has(name));
  if (next?.faces.includes(face)) onFace(next.name, face);
  return Boolean(session.screen.roll);
}

async function onHint() {
  if (aside?.hints) return setAside(null);
  await attempt(async () => {
    const found = await session.post("hints", { player: session.screen.player });
    if (found.decision !== session.screen.prompt?.decision) return;
    setAside({ hints: found });
    byId("options").querySelector(".hint")?.focus();
  });
}

function onUndo() {
  const { version, player } = session.screen;
  attempt(() => session.change("undo", { version, player: player ?? 0 }, (now) => now.version === version));
}

const closing = (deed) => () => {
  closeDialog();
  return attempt(deed);
};

const deeds = {
  review: () => session.post("review"),
  save: () => session.post("save"),
  again: closing(() => session.post("again", { version: session.screen.version })),
  clear: closing(async () => {
    await session.post("clear");
    forgetGame(link);
    location.assign("/");
  }),
};

const showResult = () => openResult(session.screen, deeds);
const showRules = () => openRules(session.post("rules"));

function listen() {
  sheet.listen(onCell, (...about) => setAside(aside?.about?.join() === about.join() ? null : { about }));
  listenToKeys({ onDigit, onEscape: () => (given.clear(), session.screen.prompt ? onTap({}) : setAside(null)) });
  byId("confirm").onclick = () => attempt(() => mainAction(session.screen)?.run());
  byId("undo").onclick = onUndo;
  byId("hint").onclick = onHint;
  byId("rules").onclick = showRules;
  byId("latest").onclick = openStory;
  byId("more").onclick = () => openMenu(session.screen, deeds);
  byId("invite").onclick = () => openInvitations(session.post("invitations"));
  wide.onchange = () => attempt(() => session.look());
}

async function refresh(version) {
  const [isFirst, isNew] = [!session.screen, !games().some((game) => game.link === link)];
  await session.catchUp(version);
  if (!isFirst) return;
  listen();
  if (isNew && !byId("invite").hidden) byId("invite").click();
}

addEventListener("hashchange", () => location.reload());

follow(session.post, () => session.screen?.version ?? "", refresh).catch((error) => {
  if (!(error instanceof Refused)) throw error;
  forgetGame(link);
  fill(document.body, h("div.card.lost", { role: "alert" }, h("p", {}, error.message), h("a", { href: "/" }, "All games")));
});
