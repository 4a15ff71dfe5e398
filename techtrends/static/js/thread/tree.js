// A thread as a flat list in reading order, so that no depth of replies can exhaust a stack.

import { get } from "../lib/api.js";
import { prefixPattern } from "../lib/words.js";
import { cursorOf } from "../parts/pager.js";

const AT_ONCE = 2000;

/** Each comment gains its `place`, the comment that it is `under`, and the `end` of its replies. */
function arranged(comments) {
  const open = [];
  comments.forEach((comment, place) => {
    while (open.length && open.at(-1).depth >= comment.depth) open.pop().end = place;
    open.push(Object.assign(comment, { place, under: open.at(-1), end: comments.length }));
  });
  return comments;
}

export async function readThread(post, signal) {
  const page = (cursor) => get(`/documents/${post}/comments`, { limit: AT_ONCE, cursor }, signal);
  const pages = [await page()];
  while (pages.at(-1).next) pages.push(await page(cursorOf(pages.at(-1).next)));
  return arranged(pages.flatMap(({ results }) => results));
}

export const isLive = ({ text }) => text != null;

/** The comments that are under none of those in `folded`. */
export function unfolded(comments, folded) {
  const shown = [];
  for (let next = comments[0]; next; next = comments[folded.has(next) ? next.end : next.place + 1])
    shown.push(next);
  return shown;
}

/** Finds words and "phrases" in any letter case, each from the start of a word. */
export function finder(typed) {
  const terms = [...typed.matchAll(/"([^"]+)"|[^\s"]+/g)].map(([word, phrase]) => phrase ?? word);
  const patterns = terms.filter((term) => term.trim()).map((term) => prefixPattern(term.trim()));
  const isMatch = (comment) =>
    isLive(comment) &&
    patterns.every((pattern) =>
      [comment.text, comment.author ?? ""].some((text) => text.search(pattern) >= 0),
    );
  return { patterns, isMatch };
}
