// The banners above the table: a notice for everyone, and a question about the rules for the host.

import { byId, html, renderIfChanged, setChildren } from "./dom.js";

/** A notice that was dismissed comes back if the same words tell of another edit of the rules. */
export function showNotice({ notice, rules }) {
  const banner = byId("notice");
  renderIfChanged(banner, notice ? [notice, rules] : null, () => {
    return notice ? [html("span", {}, notice), dismissButton(banner)] : null;
  });
}

/** `onChoice` gets the route and the message of the choice that was tapped. */
export function showQuestion({ question }, onChoice) {
  const banner = byId("question");
  renderIfChanged(banner, question, () => {
    if (!question) return null;
    const buttons = question.choices.map(({ label, route, message }) => {
      return html("button", { onclick: () => onChoice(route, message) }, label);
    });
    return [html("span", {}, question.text), buttons, dismissButton(banner)];
  });
}

function dismissButton(banner) {
  return html("button", { "aria-label": "Dismiss", onclick: () => setChildren(banner) }, "✕");
}
