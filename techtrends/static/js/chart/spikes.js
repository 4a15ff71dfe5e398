// The list of a chart's spikes, with what is behind each.

import { pageOf } from "../lib/api.js";
import { bucketName } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { whole } from "../lib/format.js";
import { isMuted } from "../lib/mutes.js";
import { threadLink } from "../parts/comments.js";
import { MUTED_TITLE } from "./model.js";
import { countButton } from "./notes.js";

const MOST_THREADS = 3;

function threadLine(thread, post, list) {
  const isHidden = isMuted({ title: thread.title, url: thread.post === post?.id && post.url });
  const count = whole(thread.count);
  const button = { type: "button", title: "List them", onclick: () => list(thread.post) };
  return el(
    "div.spike-thread",
    isHidden ? el("span.quiet", MUTED_TITLE) : threadLink(thread, thread.discussion),
    thread.post == null ? el("span.quiet", count) : el("button.as-link", button, count),
  );
}

/** `pick(line, first, last, post)` lists what was counted, in one post's thread if it is given. */
export function spikeList({ spikes, longThreads, interval, unit }, pick) {
  const isOfThreads = unit !== "post";
  const entry = ({ number, line, place, start, count, expected, post, saga, threads, title }) => {
    const href = saga ? pageOf("saga", saga.id) : post && pageOf("post", post.id);
    const list = (inPost) => pick(line, place, place, inPost);
    return el(
      "li",
      number ? el(`span.spike-number.${line.colour}`, number) : el(`span.keyed.${line.colour}`),
      el(
        "div",
        isOfThreads
          ? threads.slice(0, MOST_THREADS).map((thread) => threadLine(thread, post, list))
          : el("a", { href, title }, title),
        el(
          "p.quiet",
          `${line.label}, ${bucketName(start, interval)}: `,
          countButton(count, unit, () => list()),
          `, against a usual ${whole(expected)}`,
          saga && `; ${whole(saga.count)} are in this saga`,
        ),
      ),
    );
  };
  const section = (heading, peaks) =>
    peaks.length > 0 && el("div.spikes", el("h2", heading), el("ol", peaks.map(entry)));
  const behind = isOfThreads ? "the threads behind it" : "its saga or most popular post";
  return [
    section(`Spikes, each with ${behind}`, spikes),
    section("Peaks that rest on too few threads to be spikes", longThreads),
  ];
}
