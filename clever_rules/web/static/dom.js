// Helpers that build the page. A string always becomes text. Only `parseHtml` reads markup, which the server escapes.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

export function byId(id) {
  return document.getElementById(id);
}

/** An HTML element from its tag and classes, as in html("button.primary", { onclick }, "Go"). */
export function html(tagAndClasses, properties = {}, ...children) {
  const [tag, ...classes] = tagAndClasses.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  setProperties(element, properties);
  setChildren(element, children);
  return element;
}

/** An SVG element. */
export function svg(tag, properties = {}, ...children) {
  const element = document.createElementNS(SVG_NAMESPACE, tag);
  setProperties(element, properties);
  setChildren(element, children);
  return element;
}

/** Sets event handlers ("onclick"), CSS variables ("--paint") and attributes. Null or false removes an attribute. */
export function setProperties(element, properties) {
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("on")) {
      element[key] = value;
    } else if (key.startsWith("--")) {
      element.style.setProperty(key, value);
    } else if (isAbsent(key, value)) {
      element.removeAttribute(key);
    } else {
      element.setAttribute(key, value);
    }
  }
}

function isAbsent(attribute, value) {
  if (value === false) return !attribute.startsWith("aria-"); // there, "false" has a meaning of its own
  return value == null;
}

/** Replaces an element's children. Arrays are flattened and false or null is left out, so `isShown && child` works. */
export function setChildren(element, ...children) {
  const present = children.flat(Infinity).filter((child) => child || child === 0);
  element.replaceChildren(...present);
}

/** Gives an element the first of some contents with which the `room` does not overflow. Returns whether one fits. */
export function showFirstThatFits(element, contents, room) {
  return contents.some((content) => {
    setChildren(element, content);
    return room.scrollHeight <= room.clientHeight;
  });
}

export function parseHtml(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

const renderedData = new WeakMap(); // for each element, the data that it was last built from, as JSON

/**
 * Gives an element the children from `build`, but only if `data` has changed, so that nothing moves under a finger.
 * The focus returns to the child with the same `data-key`. Returns whether the element was rebuilt.
 */
export function renderIfChanged(element, data, build) {
  const json = JSON.stringify(data);
  if (renderedData.get(element) === json) return false;
  renderedData.set(element, json);
  const focusedKey = element.contains(document.activeElement) ? document.activeElement.dataset.key : null;
  setChildren(element, build());
  if (focusedKey) focusInPlace(element.querySelector(`[data-key="${CSS.escape(focusedKey)}"]`));
  return true;
}

/** Gives an element the focus, if there is one, and scrolls nothing. Android's browsers ignore `preventScroll`. */
export function focusInPlace(element) {
  if (!element || element === document.activeElement) return;
  const places = [];
  for (let box = element.parentElement; box; box = box.parentElement) {
    places.push({ box, left: box.scrollLeft, top: box.scrollTop });
  }
  element.focus({ preventScroll: true });
  for (const { box, left, top } of places) {
    if (box.scrollLeft !== left || box.scrollTop !== top) box.scrollTo(left, top);
  }
}

/** The width and the height that two rectangles share. One of them is 0 if the rectangles lie apart. */
export function sharedSize(one, other) {
  return {
    width: Math.max(0, Math.min(one.right, other.right) - Math.max(one.left, other.left)),
    height: Math.max(0, Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top)),
  };
}

/** Whether two elements share more than an edge on the screen. */
export function overlaps(element, other) {
  const { width, height } = sharedSize(element.getBoundingClientRect(), other.getBoundingClientRect());
  return width > 1 && height > 1;
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/** Animates an element for some milliseconds, if there is one and the player wants motion. */
export function animate(element, keyframes, duration) {
  if (element && !prefersReducedMotion()) element.animate(keyframes, { duration, easing: "ease-out" });
}
