// Comments in lists, under the threads that they belong to.

import { pageOf, queryString } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, facts, outLink } from "../lib/dom.js";
import { counted, sourceName } from "../lib/format.js";
import { isMuted } from "../lib/reader.js";
import { highlighted } from "./marks.js";
import { mutedNote } from "./posts.js";

export const threadTitle = ({ title }) => title ?? "A thread whose post was not collected";

/** To the thread's page here, or else to its source. */
export function threadLink(thread, discussion) {
  const title = threadTitle(thread);
  if (thread.post == null) return outLink(discussion, title) ?? title;
  return el("a", { href: pageOf("post", thread.post), title }, title);
}

function passage(comment, words) {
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

/**
 * Neighbours from one thread share its heading. `words` are highlighted too, and `linkToAll(post)`
 * gives the attributes of a link to all the matches in a thread.
 */
export function commentList(results, { words, mutes, linkToAll }) {
  const isKept = ({ title, snippet }) =>
    !mutes || !isMuted({ title: `${title ?? ""}\n${snippet}` });
  const found = results.flatMap((result) => [result, ...result.others]);
  const kept = found.filter(isKept);
  const runs = [];
  for (const comment of kept) {
    if (runs.at(-1)?.[0].thread === comment.thread) runs.at(-1).push(comment);
    else runs.push([comment]);
  }
  const matches = new Map(results.map((result) => [result.thread, result.thread_matches]));
  const item = (run) => {
    const [{ thread, post }] = run;
    const all = counted(matches.get(thread), "match", "matches");
    const more =
      matches.get(thread) > run.length &&
      el(
        "p.quiet.mt-2.mb-0",
        post == null
          ? `${all} in this thread`
          : el("a", linkToAll(post), `All ${all} in this thread`),
      );
    return threadItem(run, words, more);
  };
  return [el("ul.items", runs.map(item)), mutedNote(found.length - kept.length)];
}
