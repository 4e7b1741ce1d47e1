// The rulebook, in the dialog.

import { openDialog } from "./dialog.js";
import { byId, html, parseHtml } from "./dom.js";

const EM_SPACE = "\u2003";

let lastScrollTop = 0;

/** Opens the book at the place where it was left. `answer` is a promise of the server's HTML for it. */
export async function openRules(answer) {
  const chapterSelect = html("select", { "aria-label": "Chapter" }, html("option", {}, "Chapters"));
  const book = html("article.book");
  const filledBook = answer.then((rules) => {
    book.append(parseHtml(rules.html));
    return book;
  });
  const body = await openDialog("rules", "Rules", filledBook, chapterSelect);

  const headings = [...book.querySelectorAll("h2, h3")];
  const placeOfEachOption = [book, ...headings];
  chapterSelect.append(...headings.map(chapterOption));
  chapterSelect.onchange = () => placeOfEachOption[chapterSelect.selectedIndex].scrollIntoView();
  book.onclick = (event) => followInnerLink(event, headings);

  body.scrollTop = lastScrollTop;
  body.onscroll = () => {
    lastScrollTop = body.scrollTop;
  };
}

function chapterOption({ tagName, textContent }) {
  const indent = tagName === "H3" ? EM_SPACE : "";
  return html("option", {}, indent + textContent);
}

/** Scrolls to the target of a link within the book. The browser must not: after the # stands the seat's secret. */
function followInnerLink(event, headings) {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  const anchor = link.hash.slice(1);
  const target = byId(anchor) ?? headings.find((heading) => anchorOf(heading) === anchor);
  target?.scrollIntoView();
}

/** The name by which Markdown links to a heading. */
function anchorOf(heading) {
  const withoutPunctuation = heading.textContent.toLowerCase().replace(/[^\w\s-]/g, "");
  return withoutPunctuation.trim().replace(/[\s-]+/g, "-");
}
