// Building the page. Strings always become text; only `markup` reads what the server has escaped.

export const byId = (id) => document.getElementById(id);

/** An element such as h("button.primary", {onclick}, "Go"). A property that starts with -- is a CSS variable. */
export function h(name, properties = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return fill(set(element, properties), children);
}

export function drawn(tag, properties = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), properties), children);
}

export function set(element, properties) {
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) element[key] = value;
    else if (key.startsWith("--")) element.style.setProperty(key, value);
    else if (value == null || (value === false && !key.startsWith("aria-"))) element.removeAttribute(key);
    else element.setAttribute(key, value);
  }
  return element;
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export function markup(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

const shown = new WeakMap();

/** Rebuilds a part of the page if its data has changed, so that nothing else moves under a finger. */
export function show(element, data, build) {
  const text = JSON.stringify(data);
  if (shown.get(element) === text) return false;
  shown.set(element, text);
  const focused = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, build());
  if (focused) element.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  return true;
}

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function animate(element, frames, options) {
  if (element && !isCalm()) element.animate(frames, options);
}
