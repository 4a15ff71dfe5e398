// A comment's plain text as paragraphs, quotations, code and links. None of it is read as markup.

import { el } from "../lib/dom.js";

const DEEPEST_QUOTATION = 4;
const QUOTED = /^> ?/;
const INDENTED = /^(?: {2}|\t)/;
const FENCE = /^```\w*\s*$/;
// `code`, or a web address.
const INLINE = /`([^`\n]+)`|\bhttps?:\/\/[^\s<>"`]+/gi;
const PUNCTUATION = ".,;:!?'*’”…";
const OPENERS = { ")": "(", "]": "[", "}": "{" };

/** An address without the punctuation of the sentence around it. Brackets of its own stay. */
function addressIn(found) {
  const counts = d3.rollup(found, (same) => same.length, String);
  let end = found.length;
  for (; ; end--) {
    const last = found[end - 1];
    const isStray = last in OPENERS && counts.get(last) > (counts.get(OPENERS[last]) ?? 0);
    if (!isStray && !PUNCTUATION.includes(last)) return found.slice(0, end);
    counts.set(last, counts.get(last) - 1);
  }
}

function inline(text, mark) {
  const pieces = [];
  let reached = 0;
  for (const { 0: found, 1: code, index } of text.matchAll(INLINE)) {
    const taken = code ? found : addressIn(found);
    pieces.push(
      mark(text.slice(reached, index)),
      code
        ? el("code", mark(code))
        : el("a", { href: taken, rel: "noopener nofollow ugc" }, mark(taken)),
    );
    reached = index + taken.length;
  }
  return [pieces, mark(text.slice(reached))];
}

function codeBlock(lines, mark) {
  const indents = lines.map((line) => line.search(/\S/));
  const margin = d3.min(indents.filter((indent) => indent >= 0));
  const code = lines.map((line) => line.slice(margin)).join("\n");
  // It may scroll sideways, which a keyboard must be able to do.
  return el("pre", { tabindex: 0 }, mark(code.trimEnd()));
}

function blocks(lines, mark, depth) {
  const isQuoted = (line) => depth < DEEPEST_QUOTATION && QUOTED.test(line);
  const made = [];
  let at = 0;
  function takeWhile(belongs) {
    const start = at++;
    while (at < lines.length && belongs(lines[at])) at++;
    return lines.slice(start, at);
  }
  while (at < lines.length) {
    if (!lines[at].trim()) at++;
    else if (FENCE.test(lines[at])) {
      made.push(codeBlock(takeWhile((line) => !FENCE.test(line)).slice(1), mark));
      at++;
    } else if (INDENTED.test(lines[at])) {
      const code = takeWhile((line) => INDENTED.test(line) || !line.trim());
      made.push(codeBlock(code, mark));
    } else if (isQuoted(lines[at])) {
      const quoted = takeWhile(isQuoted).map((line) => line.replace(/^>\s*/, ""));
      made.push(el("blockquote", blocks(quoted, mark, depth + 1)));
    } else {
      const prose = takeWhile((line) => line.trim() && !isQuoted(line) && !FENCE.test(line));
      made.push(el("p", inline(prose.join("\n"), mark)));
    }
  }
  return made;
}

/** `mark(text)` gives the nodes for a run of plain text. */
export const commentText = (text, mark = String) =>
  el("div.comment-text", blocks(text.split(/\r?\n/), mark, 0));
