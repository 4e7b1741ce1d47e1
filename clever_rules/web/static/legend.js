// How each die, area and gift of the game looks, and what it means. It comes from `legend_json` in fragments.py.

/** By kind and then by name, as in `legend.die[name].color`. */
export let legend = { die: {}, area: {}, gift: {}, extra: {} };

export function setLegend(newLegend) {
  legend = newLegend;
}

/** The CSS variables that give an element the color of a die or an area, and a color for text on it. */
export function colorsOf(thing) {
  return thing ? { "--paint": thing.color, "--ink": thing.ink, "--behind-text": thing.behind_text ?? thing.color } : {};
}
