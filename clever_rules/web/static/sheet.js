// The sheet: the server's panels, with the cells that can be marked lit.

import { animate, byId, drawn, h, isCalm, markup, set, show } from "./dom.js";
import { fit } from "./fitting.js";
import { paint, signed, things } from "./words.js";

const sheet = byId("sheet");
const CELL = "[data-part=cell]";
const MANY = 24; // more lit cells than this are lit quietly
const panels = new Map();

new ResizeObserver(() => fit(sheet)).observe(sheet.parentNode);

export const litCells = () => [...sheet.querySelectorAll(`${CELL}[data-lit]`)];
export const allCells = () => [...sheet.querySelectorAll(CELL)];

const cellAt = ({ area, cell }) =>
  sheet.querySelector(`${CELL}[data-area="${CSS.escape(area)}"][data-name="${CSS.escape(cell)}"]`);

/** `onCell` gets a tap for the server, and `onThing` the kind and name of something to explain. */
export function listen(onCell, onThing) {
  sheet.addEventListener("click", (event) => {
    const [cell, gift, panel] = [CELL, "[data-part=icon], [data-part=action]", "[data-part=panel][data-area]"].map(
      (part) => event.target.closest(part)?.dataset,
    );
    if (cell) onCell({ area: cell.area, cell: cell.name }, event);
    else if (gift) onThing("gift", gift.name);
    else if (panel) onThing("area", panel.area);
  });
}

/** A piece without text is one that has not changed. */
export function showPanels(pieces) {
  const focused = document.activeElement.closest?.(CELL)?.dataset;
  for (const { key, text } of pieces) {
    if (!panels.has(key)) panels.set(key, h("div.panel", { "data-panel": key }));
    if (text) panels.get(key).replaceChildren(prepared(markup(text).firstElementChild));
  }
  const keys = pieces.map(({ key }) => key);
  show(sheet, keys, () => keys.map((key) => panels.get(key)));
  if (pieces.some(({ text }) => text)) fit(sheet);
  return focused && { area: focused.area, cell: focused.name };
}

function prepared(svg) {
  svg.querySelector(":scope > title")?.remove(); // it would be a tooltip everywhere
  for (const cell of svg.querySelectorAll(CELL)) {
    const isPlain = cell.firstElementChild.getAttribute("fill") === "#ffffff";
    set(cell, { role: "button", "data-is-plain": isPlain, ...unlit(cell) });
  }
  return set(svg, { role: "group" });
}

export function showCells(cells, focused) {
  for (const light of sheet.querySelectorAll(".light")) light.remove();
  for (const cell of litCells()) set(cell, unlit(cell));
  set(sheet, { "data-is-crowded": cells.length > MANY });
  const gains = new Set(cells.map(({ points }) => points ?? 0));
  const hasBadges = cells.length <= MANY && (gains.size > 1 || cells.length <= 3);
  for (const lit of cells) {
    const cell = cellAt(lit);
    if (!cell) continue;
    const kind = lit.is_chosen ? "chosen" : lit.is_costly ? "costly" : "free";
    const label = `${described(cell)}: ${lit.is_costly ? "needs an action" : lit.summary || "can be marked"}`;
    set(cell, { "data-lit": kind, tabindex: 0, "aria-label": label, "aria-pressed": lit.is_chosen });
    cell.append(light(cell, label, hasBadges && !lit.is_chosen ? lit.points : null));
  }
  if (focused) cellAt(focused)?.focus({ preventScroll: true });
  showAreas(cells);
}

const unlit = (cell) => ({ "data-lit": null, tabindex: -1, "aria-label": described(cell), "aria-pressed": null });

function described(cell) {
  const { area, name } = cell.dataset;
  const marks = [...cell.querySelectorAll("[data-part=mark]")].filter((mark) => !mark.closest("[data-part=draft]"));
  const printed = [...cell.querySelectorAll("text")].filter((text) => !text.closest("[data-part=mark], .light"));
  const title = `${things.area[area].title} ${name.replaceAll("_", " ")}`;
  return [title, ...printed.map((text) => text.textContent), ...marks.map((mark) => `marked ${mark.dataset.name}`)].join(", ");
}

/** A ring, and a badge for the points. */
function light(cell, label, points) {
  const box = cell.firstElementChild;
  const [width, height] = [box.width.baseVal.value, box.height.baseVal.value];
  const ring = { x: 1, y: 1, width: width - 2, height: height - 2, rx: 5 };
  const badge = Boolean(points) && signed(points);
  const room = 6 + 6.2 * badge.length;
  return drawn(
    "g",
    { class: "light" },
    drawn("title", {}, label),
    drawn("rect", { class: "glow", ...ring }),
    drawn("rect", { class: "ring", ...ring }),
    badge && drawn("rect", { class: "gain", x: width - room, y: -3, width: room, height: 13, rx: 6.5 }),
    badge && drawn("text", { x: width - room / 2, y: 7.3 }, badge),
  );
}

/** A button for each area, which counts its lit cells and scrolls there. */
function showAreas(cells) {
  const counts = Object.keys(things.area).map((name) => cells.filter(({ area }) => area === name).length);
  const button = ([name, area], place) =>
    h(
      "button.jump",
      {
        ...paint(area),
        "data-key": name,
        "aria-label": `Go to ${area.title}, ${counts[place]} lit`,
        onclick: () => scrollTo(panels.get(`area:${name}`), "start"),
      },
      area.letters,
      counts[place] > 0 && h("span.count", {}, counts[place]),
    );
  const toRest = () => scrollTo([...sheet.querySelectorAll("[data-panel^='area:']")].at(-1).nextElementSibling, "start");
  const rest = h("button.jump.rest", { "aria-label": "Go to the rest of the sheet", "data-key": " ", onclick: toRest }, "Σ");
  show(byId("areas"), [things.area, counts], () => counts.length > 1 && [Object.entries(things.area).map(button), rest]);
}

function scrollTo(element, block) {
  element.scrollIntoView({ block, behavior: isCalm() ? "instant" : "smooth" });
}

/** Scrolls to the chosen cell, or else to the lit ones, unless they are in view. */
export function reveal() {
  const frame = sheet.parentNode.getBoundingClientRect();
  const wanted = ["chosen", "free", "costly"].map((kind) => litCells().filter((cell) => cell.dataset.lit === kind));
  const cells = wanted.find((some) => some.length) ?? [];
  const isSeen = (cell) => {
    const { top, bottom } = cell.getBoundingClientRect();
    return top >= frame.top && bottom <= frame.bottom;
  };
  const panel = cells[0]?.closest(".panel");
  const isOnePanel = cells.every((cell) => panel.contains(cell));
  if (isOnePanel ? cells.every(isSeen) : cells.some(isSeen)) return;
  if (panel.offsetHeight < frame.height) scrollTo(panel, "nearest");
  else scrollTo(cells[0], "center");
}

export function pointOut(marks) {
  for (const place of marks) {
    const mark = [...(cellAt(place)?.querySelectorAll("[data-part=mark]") ?? [])].at(-1);
    animate(mark, { scale: [2.2, 1], opacity: [0, 1] }, { duration: 280, easing: "ease-out" });
  }
}
