// Sentences, with their dice, areas and gifts painted.

import { h } from "./dom.js";

export let things = { die: {}, area: {}, gift: {} };

export function learn(described) {
  things = described;
}

export const paint = (thing) => (thing ? { "--paint": thing.color, "--ink": thing.ink } : {});

export function icon(name) {
  const svg = things.gift[name]?.icon;
  return svg && h("img.icon", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: "" });
}

export function word({ text, kind, name }) {
  if (kind === "die" || kind === "area") return h(`span.word.of-${kind}`, paint(things[kind][name]), text);
  if (kind === "gift") return h("span.word.of-gift", {}, icon(name), text);
  return kind ? h("b", {}, h("bdi", {}, text)) : text;
}

export const sentence = (said) => said?.words.map(word) ?? [];

export const signed = (points) => (points < 0 ? `−${-points}` : points > 0 ? `+${points}` : "0");
