// What a packed sheet leaves out, and shows on a tap: an area with its score tables and rules, or the score and the key.

import { openDialog } from "./dialog.js";
import { html, parseHtml, setProperties } from "./dom.js";
import { legend } from "./legend.js";
import { countedPoints } from "./sentences.js";

export const OPENS_DETAILS = "[data-part=title], [data-part=total][data-name=total]";

const OTHER_PANELS = ["tallies", "rounds", "actions", "legend"];

/** Makes the areas' title lines and the total into buttons. */
export function prepareDetailButtons(picture) {
  for (const part of picture.querySelectorAll(OPENS_DETAILS)) {
    const area = part.closest("[data-part=panel]").dataset.area;
    const points = countedPoints(part.querySelector("[data-part=figure], [data-part=mark]").textContent);
    const label = area ? `${legend.area[area].title}, ${points}: rules` : `Total, ${points}: score and key`;
    setProperties(part, { role: "button", tabindex: 0, "aria-label": label, "aria-haspopup": "dialog" });
  }
}

/** Shows an area, or without one all else. `panels` is a promise of the full sheet's SVG, by the keys of its panels. */
export function openDetails(areaName, panels) {
  const area = legend.area[areaName];
  const content = panels.then((texts) => {
    const pictures = (keys) => keys.filter((key) => texts.has(key)).map((key) => picture(texts.get(key)));
    if (!area) return [pictures(["totals"]), Object.values(legend.extra).map(extraRule), pictures(OTHER_PANELS)];
    const summary = html("p", {}, area.summary.join(" "));
    return [pictures([`area:${areaName}`, area.notes]), summary, area.extras.map(extraRule)];
  });
  return openDialog("details", area?.title ?? "Score and key", content);
}

/** How to earn points that belong to no area. */
function extraRule({ title, text }) {
  return html("p", {}, html("b", {}, `${title}: `), text);
}

function picture(svgText) {
  const root = parseHtml(svgText).firstElementChild;
  root.setAttribute("role", "group"); // so that screen readers get its figures
  return html("div.panel", {}, root);
}
