// What this browser remembers: its links, and the last seating. A browser that stores nothing can still play.

const MOST_GAMES = 200;

export function recall(key, otherwise) {
  try {
    return JSON.parse(localStorage.getItem(key)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // storage is full or switched off
  }
}

export const games = () => recall("games", []);

const others = (link) => games().filter((game) => game.link !== link);

export const rememberGame = (game) => remember("games", [game, ...others(game.link)].slice(0, MOST_GAMES));

export const forgetGame = (link) => remember("games", others(link));
