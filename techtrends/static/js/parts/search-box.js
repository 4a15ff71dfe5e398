// The search box of every page.

import { report } from "../lib/activity.js";
import { address } from "../lib/api.js";
import { isWebAddress } from "../lib/dom.js";
import { addCompletions } from "./completions.js";

export const MOST_QUERIES = 8;

/** "rust vs go, zig" is three queries; a sentence with a comma in it is one. */
function splitQueries(text) {
  const pieces = text.split(/,(?!\d{3})\s*|\s+vs\.?\s+/).map((piece) => piece.trim());
  const occurrences = (piece, marks) => piece.match(marks)?.length ?? 0;
  const standsAlone = (piece) =>
    piece.split(/\s+/).length <= 3 &&
    occurrences(piece, /["“”]/g) % 2 === 0 &&
    occurrences(piece, /[()]/g) % 2 === 0;
  return pieces.every(standsAlone) ? [...new Set(pieces)].filter(Boolean) : [text];
}

const openExplorer = (query) => location.assign(address("/explore", { query }));

/** `use` gets the queries that were entered. A pasted link has a page of its own. */
export function startSearchBox(form, use = openExplorer) {
  const input = form.elements.query;

  function submit(typed) {
    const text = typed.trim();
    if (isWebAddress(text) || /^www\.\S+$/i.test(text)) {
      const url = isWebAddress(text) ? text : `https://${text}`;
      return location.assign(address("/explore/link", { url }));
    }
    const queries = splitQueries(text);
    if (!queries.length) return;
    report("query", queries.slice(0, MOST_QUERIES), "search");
    use(queries);
  }

  addCompletions(input, submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(input.value);
  });
  form.addEventListener("click", (event) => event.target === form && input.focus());
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.closest("input, select, textarea")) return;
    event.preventDefault();
    input.focus();
  });
}
