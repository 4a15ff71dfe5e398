// Completing words, topics and companies under a search box (the ARIA combobox pattern).

import { get } from "../lib/api.js";
import { el, fill } from "../lib/dom.js";

const PAUSE_MS = 120;

export function addCompletions(input, choose) {
  const list = el("ul.completions", {
    id: "completions",
    role: "listbox",
    "aria-label": "Suggestions",
  });
  let [queries, active, timer, request] = [[], -1];
  input.after(list);
  input.setAttribute("role", "combobox");
  input.setAttribute("aria-autocomplete", "list");
  input.setAttribute("aria-controls", list.id);

  function activate(place) {
    active = place;
    [...list.children].forEach((item, each) => item.setAttribute("aria-selected", each === place));
    if (place < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", list.children[place].id);
  }

  function show(found) {
    queries = found.map(({ query }) => query);
    const option = ({ label, kind }, place) =>
      el(
        "li",
        { id: `completion-${place}`, role: "option", onclick: () => take(place) },
        el("span", label),
        !["word", "phrase"].includes(kind) && el("span.tag", kind),
      );
    fill(list, found.map(option));
    list.hidden = !found.length;
    input.setAttribute("aria-expanded", !list.hidden);
    activate(-1);
  }

  function abandon() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    abandon();
    show([]);
  }

  function take(place) {
    const query = queries[place];
    close();
    choose(query);
  }

  async function look() {
    const query = input.value;
    if (!query.trim()) return close();
    request = new AbortController();
    // The box works without completions, so their failure is not worth a message.
    const reply = await get("/suggest", { query, limit: 7 }, request.signal).catch(() => null);
    if (reply) show(reply.results);
  }

  input.addEventListener("input", () => {
    abandon();
    activate(-1);
    timer = setTimeout(look, PAUSE_MS);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const stops = queries.length + 1;
    if (event.isComposing) return;
    if (step && queries.length) activate(((active + 1 + step + stops) % stops) - 1);
    else if (event.key === "Enter" && active >= 0) take(active);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  });
  // Keeps the focus in the box, whose blur would close the list before the click.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", close);
  close();
}
