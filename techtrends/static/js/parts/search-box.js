// The search box of every page.

import { report } from "../lib/activity.js";
import { address, get } from "../lib/api.js";
import { addCompletions } from "./completions.js";

export const MOST_QUERIES = 8;

/** `use` gets the text that was entered. Without it, the text opens the explorer. */
export function startSearchBox(form, use) {
  const input = form.elements.query;

  async function submit(text) {
    const query = text.trim();
    if (!query) return;
    use?.(query);
    // The explorer asks too, and says what is wrong.
    const meant = await get("/interpret", { query }).catch(() => null);
    const typed = meant?.queries.map((each) => each.typed) ?? [];
    if (!meant?.link) report("query", typed.slice(0, MOST_QUERIES), "search");
    if (!use) location.assign(address("/explore", { query }));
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
