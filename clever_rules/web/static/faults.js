// The faults of a ruleset's file, each with its line.

import { byId, h, show } from "./dom.js";

export function showFaults(faults) {
  show(byId("faults"), faults, () => faults && report(faults));
}

function report({ is_broken, is_playable, problems }) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const count = (number, noun) => number > 0 && `${number} ${noun}${number > 1 ? "s" : ""}`;
  const found = [count(errors, "error"), count(problems.length - errors, "warning")].filter(Boolean).join(" and ");
  const sequel = is_broken && is_playable ? " The last good version stays in play." : "";
  return h(
    "details.faults",
    { open: errors > 0, "data-has-errors": errors > 0 },
    h("summary", {}, `The rules have ${found}.${sequel}`),
    problems.map(problem),
  );
}

function problem({ file, line, column, message, source_line }) {
  const margin = `${line} | `;
  return h(
    "div",
    {},
    h("p", {}, h("b", {}, `${file}, line ${line}: `), message),
    source_line && h("pre", {}, `${margin}${source_line}\n${" ".repeat(margin.length + column - 1)}^`),
  );
}
