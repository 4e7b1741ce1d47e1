// The rulebook.

import { openDialog } from "./dialog.js";
import { byId, fill, h, markup } from "./dom.js";

let place = 0;

/** Opens the book that the server is sending, at the place where it was left. */
export async function openRules(answer) {
  const chapters = h("select", { "aria-label": "Chapter" }, h("option", {}, "Chapters"));
  const page = h("article.book");
  const book = answer.then(({ html }) => fill(page, markup(html)));
  const body = await openDialog("rules", "Rules", book, chapters);
  const headings = [...page.querySelectorAll("h2, h3")];
  const entry = ({ tagName, textContent }) => h("option", {}, (tagName === "H3" ? "\u2003" : "") + textContent);
  chapters.append(...headings.map(entry));
  chapters.onchange = () => (headings[chapters.selectedIndex - 1] ?? page).scrollIntoView();
  page.onclick = (event) => {
    const target = event.target.closest("a[href^='#']")?.hash.slice(1);
    if (target == null) return;
    event.preventDefault(); // the address holds the seat's secret there
    (byId(target) ?? headings.find((heading) => slug(heading.textContent) === target))?.scrollIntoView();
  };
  body.scrollTop = place;
  body.onscroll = () => (place = body.scrollTop);
}

const slug = (text) => text.toLowerCase().replace(/[^\w\s-]/g, "").trim().replace(/[\s-]+/g, "-");
