// In place of a chart or a list, while a shelf is empty: how to fill it.

import { el, withCode } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { empty } from "../lib/region.js";

const command = (text) => el("code.command", text);

function noComments({ comments }) {
  if (comments > 0)
    return empty(
      "The comments are not published yet",
      `${counted(comments, "comment")} stored so far. This fills by itself after the next update.`,
    );
  return empty(
    "No comments have been collected",
    el(
      "p",
      "The operator can get them with ",
      command("techtrends up"),
      withCode(", which goes back as far as the setting `comment_years` says."),
    ),
    el("p", "All of Hacker News comes with ", command("techtrends backfill hackernews --dump")),
  );
}

const noJobs = () =>
  empty(
    "No jobs have been collected",
    el(
      "p",
      "The operator can get every “Who is hiring?” thread since 2011 with ",
      command("techtrends up"),
      withCode(", unless the setting `comment_years` is 0. This then fills by itself."),
    ),
  );

const noPosts = ({ notice }) =>
  empty("There is nothing to chart yet", withCode(notice ?? "No post has been collected."));

export const unpublished = ({ name }, status) =>
  ({ posts: noPosts, comments: noComments, jobs: noJobs })[name](status);
