// The errors and warnings of a ruleset's file, each with its line.

import { byId, html, renderIfChanged } from "./dom.js";

/** `faults` is null where there are none. */
export function showFaults(faults) {
  renderIfChanged(byId("faults"), faults, () => faults && faultReport(faults));
}

function faultReport({ is_broken, is_playable, problems }) {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const warnings = problems.length - errors;
  const counts = [];
  if (errors > 0) counts.push(counted(errors, "error"));
  if (warnings > 0) counts.push(counted(warnings, "warning"));

  let summary = `The rules have ${counts.join(" and ")}.`;
  if (is_broken && is_playable) summary += " The last good version stays in play.";
  return html(
    "details.faults",
    { open: errors > 0, "data-has-errors": errors > 0 },
    html("summary", {}, summary),
    problems.map(problemElement),
  );
}

function counted(count, noun) {
  return count === 1 ? `1 ${noun}` : `${count} ${noun}s`;
}

function problemElement({ file, line, column, message, source_line }) {
  return html(
    "div",
    {},
    html("p", {}, html("b", {}, `${file}, line ${line}: `), message),
    source_line && html("pre", {}, lineWithCaret(source_line, line, column)),
  );
}

/** A line of the file with its number, and below it a ^ at a column. Columns count from 1. */
function lineWithCaret(text, line, column) {
  const margin = `${line} | `;
  const indent = " ".repeat(margin.length + column - 1);
  return `${margin}${text}\n${indent}^`;
}
