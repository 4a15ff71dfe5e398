// One comment of a thread.

import { timeName } from "../lib/dates.js";
import { el, facts, fill, icon, outLink } from "../lib/dom.js";
import { counted, sourceName } from "../lib/format.js";
import { isMuted } from "../lib/mutes.js";
import { stateLink } from "../lib/url-state.js";
import { marked, rangesOf } from "../parts/marks.js";
import { commentText } from "./text.js";
import { isLive } from "./tree.js";

// From here on a phone has no room to indent.
const DEEP = 5;

const nameOf = (comment) => (isLive(comment) ? (comment.author ?? "Unnamed") : "Removed comment");

const linkTo = (comment, label, attributes) =>
  el("a", { ...stateLink({ comment: comment.source_id, find: null }), ...attributes }, label);

function body(comment, mark, isAskedFor) {
  const text = () => commentText(comment.text, mark);
  if (isAskedFor || !isMuted({ title: comment.text })) return text();
  const show = { type: "button", onclick: () => fill(node, text()) };
  const node = el(
    "div",
    el("p.quiet.mb-0", "Hidden by your mutes. ", el("button.as-link", show, "Show it")),
  );
  return node;
}

function frame(comment, ...content) {
  const row = el("li.comment", { "data-comment": comment.source_id }, content);
  row.classList.toggle("is-gone", !isLive(comment));
  return row;
}

const sourceLink = (comment, post) => outLink(comment.discussion, sourceName(post.source));

/** A comment in its tree. `toggle` folds or unfolds it. */
export function treeRow(comment, post, { isFolded, isLinked, toggle }) {
  const { under, depth } = comment;
  const replies = comment.end - comment.place - 1;
  const isOrphan = !under && comment.parent != null && comment.parent !== post.source_id;
  const fold = {
    type: "button",
    "aria-expanded": !isFolded,
    "data-focus": comment.source_id,
    onclick: toggle,
  };
  const row = frame(
    comment,
    el(
      "div.comment-head",
      el("button.fold", fold, icon("down"), nameOf(comment)),
      facts(
        linkTo(comment, timeName(comment.time), { title: "A link to this comment" }),
        under && linkTo(under, depth > DEEP ? `to ${nameOf(under)}, level ${depth + 1}` : "parent"),
        isOrphan && "replies to a comment that was not collected",
        isLive(comment) && sourceLink(comment, post),
        isFolded && replies > 0 && el("strong", counted(replies, "reply", "replies")),
      ),
    ),
    isLive(comment) && !isFolded && body(comment, String, isLinked),
  );
  row.ariaLevel = depth + 1;
  row.ariaCurrent = isLinked || null;
  row.style.setProperty("--depth", depth);
  return row;
}

/** A comment among those that were found. */
export function foundRow(comment, post, patterns) {
  const mark = (text) => marked(text, rangesOf(patterns, text));
  return frame(
    comment,
    el(
      "div.comment-head",
      el("strong", mark(nameOf(comment))),
      facts(
        timeName(comment.time),
        linkTo(comment, "Show in the thread"),
        sourceLink(comment, post),
      ),
    ),
    body(comment, mark),
  );
}
