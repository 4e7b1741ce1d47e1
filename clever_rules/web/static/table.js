// The table's page: shows each screen that the server sends, and sends it each tap.

import { RequestError, followNews, whenServerIsBack } from "./api.js";
import { showNotice, showQuestion } from "./banners.js";
import { bestScoreList, recordScores } from "./best_scores.js";
import { askedDetail, detailQuestion, explanation, hintList, showBubble } from "./bubble.js";
import { animateNewMarks, lightCells } from "./cells.js";
import { showDeadLink } from "./dead_link.js";
import { closeDialog, openDialogKind } from "./dialog.js";
import { isChoiceBegun, isForcedPass, showButtons, showMessage } from "./dock.js";
import { byId, setChildren, setProperties } from "./dom.js";
import { pauseKeyboard, shielding } from "./double_taps.js";
import { openEarlierGames } from "./earlier_games.js";
import { showFaults } from "./faults.js";
import { showHand } from "./hand.js";
import { openInvitations } from "./invitations.js";
import { focusNextChoice, listenToKeys } from "./keys.js";
import { setLegend } from "./legend.js";
import { openMenu } from "./menu.js";
import { addNews, showNews } from "./news.js";
import { PadTaps } from "./pad.js";
import { dropUnfitFaces, faceRows, giveFace, keepUndoneFaces } from "./real_dice.js";
import { openResult } from "./result.js";
import { openRules } from "./rules.js";
import { showSeats } from "./seats.js";
import { Session } from "./session.js";
import { listenToSheet, scrollToLitCells, showSheet } from "./sheet.js";
import { openDetails } from "./sheet_details.js";
import { watchSheetRoom } from "./sheet_room.js";
import { forgetGame, readStored, rememberGame, rememberedGames } from "./storage.js";
import { openStory, showStory } from "./story.js";
import { forgetTips, isFirstTime, showTip } from "./tips.js";
import { showTrays, tumbleDice } from "./trays.js";
import { keepScreenOn } from "./wake_lock.js";

// The address is /table/NAME#SECRET.
const link = location.pathname + location.hash;
const tableName = location.pathname.split("/").at(-1);
const secret = location.hash.slice(1);

const AT_ONCE_NOTE = "That needed no Confirm, since Undo can take it back.";
const GUESS_NOTE = "Your tap went to the nearest lit cell. Tap a cell twice to learn why it is not lit.";

const session = new Session(tableName, secret, showScreen);
const givenFaces = new Map(); // of real dice, in the order in which the dice were tapped
const padTaps = new PadTaps(session, attempt, () => lightCells(offeredCells(session.screen)));
let aside = null; // see dock.js

// Showing a screen

function showScreen(screen, previous) {
  const [legendFragment, ...panelFragments] = screen.pieces;
  if (legendFragment.text) setLegend(JSON.parse(legendFragment.text));

  const isNewDecision = screen.prompt?.decision !== previous?.prompt?.decision;
  if (isNewDecision) aside = null;
  if (hasRollPassed(screen, previous)) keepUndoneFaces(screen, previous, givenFaces);
  dropUnfitFaces(screen.roll, givenFaces);

  showHeader(screen);
  showFaults(screen.faults);
  showNotice(screen);
  showQuestion(screen, sendHostsChoice);
  showSeats(screen, onSeat);
  showTrays(screen, onTap);
  showHand(screen, onTap, onExplain);
  showSheet(panelFragments, offeredCells(screen));
  padTaps.show(screen);
  const newSteps = showStory(screen.story);
  showDock();

  animateSteps(newSteps, screen.sheet);
  if (!screen.pad) showNews(newSteps, screen.player);
  if (isNewDecision) scrollToLitCells();
  updateDialog(screen, previous);
  keepScreenOn(!screen.result);
  rememberGame({ link, title: screen.title, state: stateOfPlay(screen), names: screen.seats.map(({ name }) => name) });
}

function offeredCells({ prompt, sheet, player }) {
  return prompt && sheet === player ? prompt.cells : [];
}

/** Whether the roll for which faces were being tapped is no longer the one that is due. */
function hasRollPassed(screen, previous) {
  const wereRulesEdited = screen.rules !== previous?.rules;
  return !wereRulesEdited && screen.story.telling !== previous.story.telling;
}

function stateOfPlay({ result, round }) {
  return result ? "Game over" : round;
}

function showHeader(screen) {
  const { title, seats, prompt, is_host } = screen;
  const hasLinkSeat = seats.some(({ kind }) => kind === "link");
  document.title = prompt && seats.length > 1 ? `Your move · ${title}` : title;
  setChildren(byId("title"), title);
  setChildren(byId("round"), stateOfPlay(screen));
  setProperties(byId("invite"), { hidden: !(is_host && hasLinkSeat) });
}

function showDock() {
  const { screen } = session;
  const { prompt, roll } = screen;
  showMessage(screen, aside, (text) => setAside({ ...aside, about: { title: "Why not?", text } }));
  showTip(screen, (text) => setAside({ about: { title: "From the rules", text } }));
  setProperties(byId("dock"), { "data-is-rolling": Boolean(roll), "data-is-asked": Boolean(prompt || roll) });
  showButtons(screen, mainAction(screen), onTap);
  const detail = aside?.isBubbleClosed ? null : askedDetail(prompt);
  showBubble([detail, aside?.hints, aside?.about, roll, screen.roll_prompt, [...givenFaces]], () => {
    if (aside?.about) return explanation(aside.about, () => setAside(null));
    if (roll) return faceRows(screen, givenFaces, onFace);
    if (aside?.hints) return hintList(aside.hints, onTap, () => setAside(null));
    return detail && detailQuestion(detail, onTap, onQuestionDismissed);
  });
}

function setAside(newAside) {
  aside = newAside;
  showDock();
}

function animateSteps(steps, shownSeat) {
  const stepsOnThisSheet = steps.filter(({ player }) => player === shownSeat);
  tumbleDice(steps.flatMap(({ rolled }) => rolled));
  animateNewMarks(stepsOnThisSheet.flatMap(({ marks }) => marks));
}

/** The final scores stay open through a new game or an undo: each player leaves them in their own time. */
function updateDialog(screen, previous) {
  if (screen.result && !previous?.result) showResult();
  if (screen.rules !== previous?.rules && openDialogKind() === "rules") showRules();
}

function showResult() {
  const { result, is_host, ruleset } = session.screen;
  const bestScores = bestScoreList(ruleset, recordScores(session.screen, tableName));
  return openResult(result, { post: session.post, startAgain: is_host ? startAgain : null, bestScores });
}

function showEarlierGames() {
  return openEarlierGames(session.post("earlier"), {
    showResult: (result) => openResult(result, { post: session.post, startAgain: null }),
    reopen: session.screen.is_host ? (game) => sendHostsChoice("reopen", { game }) : null,
  });
}

function showRules() {
  return openRules(session.post("rules"));
}

function showMenu() {
  const fetchSave = () => session.post("save");
  return openMenu(session.screen, { fetchSave, showEarlierGames, showTipsAgain, startAgain, clearTable });
}

function showTipsAgain() {
  closeDialog();
  forgetTips(session.screen.ruleset);
  showDock();
}

function showInvitations() {
  return openInvitations((message) => session.post("invitations", message));
}

// The main button

/** What the main button says and does now, or null. */
function mainAction(screen) {
  const { prompt, roll, result } = screen;
  if (result) return { label: "Final scores", run: showResult };
  if (roll && roll.length === givenFaces.size) return { label: "Confirm", run: () => sendRoll(screen) };
  if (!prompt?.move || isForcedPass(prompt)) return null;
  return { label: "Confirm", note: prompt.move.is_final && "then the dice roll", run: () => sendMove(screen) };
}

function sendRoll({ version }) {
  return session.change("roll", { faces: [...givenFaces], version }, (latest) => latest.version === version);
}

function sendMove({ player, prompt }) {
  const { decision, move } = prompt;
  const isStillChosen = (latest) => {
    return latest.prompt?.decision === decision && latest.prompt.move?.notation === move.notation;
  };
  pauseKeyboard();
  return session.change("play", { player, decision, move: move.notation }, isStillChosen);
}

// What the player does

/** Makes requests for the player. If one is refused, it shows the table as it now is, and the reason. */
async function attempt(requests) {
  aside = null;
  try {
    await requests();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (error.code !== "offline") await session.look().catch(() => {});
    setAside({ refusal: error.message });
    whenServerIsBack(error, () => {
      if (aside?.refusal === error.message) setAside(null);
    });
  }
}

/**
 * `tap` is a `Tap` of messages.py. A die or an action can be tapped twice in a row, since that only puts it back.
 * A tap whose cell is only a guess never makes a move at once.
 */
function onTap(tap, event, isGuess = false) {
  if (!session.screen.prompt) return;
  const isByKeyboard = event?.detail === 0; // for a pointer, it counts the clicks
  const send = () => attempt(() => sendTap(tap, isByKeyboard, isGuess));
  session.wanted.sheet = null;
  if (tap.die || tap.action) {
    send();
  } else {
    shielding(event, send);
  }
}

async function sendTap(tap, isByKeyboard, isGuess) {
  await session.look(tap);
  const { screen } = session;
  if (screen.prompt?.refusal) return;
  if (screen.prompt?.move?.is_at_once && !isGuess) {
    await sendMove(screen);
    if (tap.cell && !screen.pad && isFirstTime(screen.ruleset, "at once")) addNews(AT_ONCE_NOTE);
  } else {
    scrollToLitCells();
    if (isGuess) addNews(GUESS_NOTE);
  }
  if (isByKeyboard) focusNextChoice(session.screen, tap);
}

/** A question that comes up by itself is only put aside, until the next tap. */
function onQuestionDismissed(event) {
  const { chosen, cells } = session.screen.prompt;
  if (Object.keys(chosen).length > 0) {
    onTap({}, event);
  } else if (cells.length > 0) {
    setAside({ isBubbleClosed: true });
  }
}

function onCell(place, event, isGuess) {
  if (padTaps.onCell(place, event)) return;
  const { sheet, player, prompt } = session.screen;
  if (prompt && sheet === player) {
    onTap(place, event, isGuess);
  } else {
    setAside({ about: { kind: "area", name: place.area } });
  }
}

/** A second tap on the same thing takes its explanation away. */
function onExplain(thing) {
  const isExplained = aside?.about?.kind === thing.kind && aside.about.name === thing.name;
  setAside(isExplained ? null : { about: thing });
}

/** A tap on one of this screen's seats that is asked moves for it. On any other seat, it only shows the sheet. */
function onSeat(seat) {
  const { seats, player } = session.screen;
  if (seats[seat].is_mine && seats[seat].is_asked) {
    session.wanted = { player: seat, sheet: null };
  } else {
    session.wanted = { player, sheet: seat === player ? null : seat };
  }
  attempt(() => session.look());
}

function onFace(die, face) {
  giveFace(givenFaces, die, face);
  setAside(null);
}

/** While real dice are due, a digit is the next one's face, or a named face's place. Returns whether they are. */
function onDigit(digit) {
  const { roll } = session.screen;
  if (!roll) return false;
  const nextDie = roll.find(({ name }) => !givenFaces.has(name));
  const faceInThatPlace = nextDie?.faces[digit - 1];
  if (nextDie?.faces.includes(digit)) {
    onFace(nextDie.name, digit);
  } else if (typeof faceInThatPlace === "string") {
    onFace(nextDie.name, faceInThatPlace);
  }
  return true;
}

function onEscape() {
  if (padTaps.onEscape()) return;
  givenFaces.clear();
  if (session.screen.prompt) {
    onTap({}); // a tap on nothing starts the choice anew
  } else {
    setAside(null);
  }
}

function onConfirm(event) {
  shielding(event, async () => {
    await attempt(() => mainAction(session.screen)?.run());
    if (event.detail === 0) focusNextChoice(session.screen, {});
  });
}

function onHint() {
  if (aside?.hints) {
    setAside(null);
    return;
  }
  attempt(async () => {
    const hints = await session.post("hints", { player: session.screen.player });
    if (hints.decision !== session.screen.prompt?.decision) return;
    setAside({ hints });
    byId("options").querySelector(".hint")?.focus();
  });
}

function onUndo(event) {
  const { version, undo, prompt } = session.screen;
  if (isChoiceBegun(prompt)) {
    onTap({}, event);
    return;
  }
  attempt(() => session.change("undo", { version, player: undo.player }, (latest) => latest.version === version));
}

function sendHostsChoice(route, message) {
  closeDialog();
  attempt(() => session.post(route, { ...message, version: session.screen.version }));
}

function startAgain() {
  sendHostsChoice("again", {});
}

function clearTable() {
  closeDialog();
  attempt(async () => {
    await session.post("clear");
    forgetGame(link);
    location.assign("/");
  });
}

// Starting

/** The handlers need a screen, so this waits for the first. */
function listenToPlayer() {
  listenToSheet(onCell, onExplain, (area) => openDetails(area, session.fetchPanels()));
  listenToKeys({ onDigit, onEscape });
  byId("confirm").onclick = onConfirm;
  byId("undo").onclick = onUndo;
  byId("hint").onclick = onHint;
  byId("rules").onclick = showRules;
  byId("latest").onclick = openStory;
  byId("more").onclick = showMenu;
  byId("invite").onclick = showInvitations;
  watchSheetRoom(() => attempt(() => session.look().then(scrollToLitCells)));
}

async function refresh(version) {
  const isFirstScreen = !session.screen;
  const isFirstVisit = !rememberedGames().some((game) => game.link === link);
  await session.catchUp(version);
  if (!isFirstScreen) return;
  listenToPlayer();
  if (isFirstVisit && !byId("invite").hidden) showInvitations();
  const note = readStored("note", null); // from the lobby
  if (note?.link === link && isFirstVisit) setAside({ about: note });
}

function onTableGone(error) {
  if (!(error instanceof RequestError)) throw error;
  showDeadLink(link, error.message, session.post);
}

addEventListener("hashchange", () => location.reload()); // another secret is another seat
followNews(session.post, () => session.screen?.version ?? "", refresh).catch(onTableGone);
