// Highlighting. Ranges count code points, as the API's do.

import { el } from "../lib/dom.js";
import { wordPattern } from "../lib/words.js";

export function marked(text, ranges) {
  const letters = [...text];
  const pieces = [];
  let reached = 0;
  for (const [start, end] of d3.sort(ranges, ([start]) => start)) {
    if (start < reached) continue;
    pieces.push(
      letters.slice(reached, start).join(""),
      el("mark", letters.slice(start, end).join("")),
    );
    reached = end;
  }
  return [...pieces, letters.slice(reached).join("")];
}

export function rangesOf(patterns, text) {
  return patterns
    .flatMap((pattern) => [...text.matchAll(pattern)])
    .map((match) =>
      [match.index, match.index + match[0].length].map((end) => [...text.slice(0, end)].length),
    );
}

/** Marks `words` as well as the ranges that the API found. */
export const highlighted = (text, ranges, words) =>
  marked(text, [...ranges, ...rangesOf(words.map(wordPattern), text)]);
