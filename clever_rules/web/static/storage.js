// What this browser remembers: the links of its games, and the lobby's form. One that stores nothing can still play.

const MOST_GAMES = 200;

export function readStored(key, fallback) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // The storage is full, or switched off.
  }
}

/** Each as { link, title, state, names }, with the latest first. */
export function rememberedGames() {
  return readStored("games", []);
}

export function rememberGame(game) {
  const [latest] = rememberedGames();
  if (JSON.stringify(game) === JSON.stringify(latest)) return;
  store("games", [game, ...gamesOtherThan(game.link)].slice(0, MOST_GAMES));
}

export function forgetGame(link) {
  store("games", gamesOtherThan(link));
}

function gamesOtherThan(link) {
  return rememberedGames().filter((game) => game.link !== link);
}
