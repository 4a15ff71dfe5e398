// A list of which only a stretch is drawn, so that thousands of entries cost no more than a few.

import { action } from "../chart/figure.js";
import { el, fill } from "../lib/dom.js";
import { whole } from "../lib/format.js";

const STEP = 100;
const LEAD = 10;

/** `draw(entry)` makes an entry's row. */
export function longList(draw) {
  const [before, list, after] = [el("div.more"), el("ul.items.thread"), el("div.more")];
  const rows = new Map();
  let [entries, start, end] = [[], 0, 0];

  function render() {
    const wanted = new Set(entries.slice(start, end));
    for (const [entry, row] of rows) {
      if (wanted.has(entry)) continue;
      row.remove();
      rows.delete(entry);
    }
    // Rows that stay are not moved, which would lose the focus and the reader's place.
    let next = list.firstChild;
    for (const entry of wanted) {
      if (rows.has(entry)) next = rows.get(entry).nextSibling;
      else rows.set(entry, list.insertBefore(draw(entry), next));
    }
    const more = (count, which, place) =>
      count > 0 && action(`Show ${which} comments (${whole(count)})`, () => focus(place));
    fill(before, more(start, "earlier", start - 1));
    fill(after, more(entries.length - end, "more", end));
  }

  /** Takes the keyboard to a row, drawing more of the list if it must. */
  function focus(place) {
    if (!entries[place]) return;
    if (place < start) start = Math.max(0, place + 1 - STEP);
    if (place >= end) end = place + STEP;
    render();
    rows.get(entries[place]).querySelector("button, a").focus();
  }

  return {
    node: el("div", before, list, after),
    rowOf: (entry) => rows.get(entry),
    focusOn: (entry, step = 0) => focus(entries.indexOf(entry) + step),
    /** Draws everything afresh, from a little before `entry` if there is one. */
    show(all, entry) {
      const place = all.indexOf(entry);
      [entries, start] = [all, place < STEP - LEAD ? 0 : place - LEAD];
      end = start + STEP;
      rows.clear();
      list.replaceChildren();
      render();
    },
    /** For a change at `entry` and after it, which leaves the rows before it alone. */
    change(all, entry) {
      entries = all;
      rows.get(entry).remove();
      rows.delete(entry);
      render();
    },
  };
}
