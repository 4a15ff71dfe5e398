// Comments in lists, under the threads that they belong to.

import { pageOf, queryString } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, facts, outLink } from "../lib/dom.js";
import { counted, sourceName } from "../lib/format.js";
import { isMuted } from "../lib/mutes.js";
import { highlighted } from "./marks.js";
import { unmuted } from "./unmuted.js";

export const threadTitle = ({ title }) => title ?? "A thread whose post was not collected";

/** To the thread's page here, or else to its source. */
export function threadLink(thread, discussion) {
  const title = threadTitle(thread);
  if (thread.post == null) return outLink(discussion, title) ?? title;
  return el("a", { href: pageOf("post", thread.post), title }, title);
}

export function passage(comment, words) {
  const { post, source_id } = comment;
  const href = post != null && pageOf("post", post) + queryString({ comment: source_id });
  return el(
    "li",
    el("p", highlighted(comment.snippet, comment.highlights, words)),
    facts(
      comment.author,
      dayName(comment.time),
      href && el("a.in-thread", { href }, "Show in the thread"),
      outLink(comment.discussion, sourceName(comment.source)),
      comment.tags,
    ),
  );
}

function threadItem(comments, words, more) {
  const [first] = comments;
  return el(
    "li.item",
    el(
      "div",
      el(first.title ? "h3" : "h3.quiet", threadLink(first)),
      el(
        "ul.items.passages",
        comments.map((comment) => passage(comment, words)),
      ),
      more,
    ),
  );
}

/** A comment is hidden for its own words, and with the post that it is on. */
export function heardComment(comment) {
  const { snippet, title, post_url } = comment;
  const isHidden = isMuted({ title: snippet }) || isMuted({ title, url: post_url });
  return isHidden ? null : comment;
}

/** Neighbours from one thread share its heading. `more(run)` goes below them. */
export function commentItems(comments, words = [], more = () => null) {
  const runs = [];
  for (const comment of comments) {
    if (runs.at(-1)?.[0].thread === comment.thread) runs.at(-1).push(comment);
    else runs.push([comment]);
  }
  return runs.map((run) => threadItem(run, words, more(run)));
}

/** `words` are highlighted too; `linkToAll(post)` has the attributes of a link to all its matches. */
export function commentList(results, { words, linkToAll }) {
  const matches = new Map(results.map((result) => [result.thread, result.thread_matches]));
  function more(run) {
    const [{ thread, post }] = run;
    const all = counted(matches.get(thread), "match", "matches");
    return (
      matches.get(thread) > run.length &&
      el(
        "p.quiet.mt-2.mb-0",
        post == null
          ? `${all} in this thread`
          : el("a", linkToAll(post), `All ${all} in this thread`),
      )
    );
  }
  const found = results.flatMap((result) => [result, ...result.others]);
  return unmuted(found, heardComment, (kept) => el("ul.items", commentItems(kept, words, more)));
}
