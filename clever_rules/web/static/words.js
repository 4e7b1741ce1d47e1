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
  const thing = things[kind]?.[name];
  const brief = thing?.is_nameless && text.slice(thing.title.length + 1);
  if (kind === "die" || kind === "area") return h(`span.word.of-${kind}`, paint(thing), brief || text);
  if (kind === "gift") return h("span.word.of-gift", {}, icon(name), text);
  return kind ? h("b", {}, h("bdi", {}, text)) : text;
}

export const sentence = (said) => said?.words.map(word) ?? [];

export const figure = (points) => String(points).replace("-", "−");

export const signed = (points) => (points > 0 ? `+${points}` : figure(points));
