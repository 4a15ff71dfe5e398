// What can be searched and charted, by the API's parameter `in`.

const POSTS = {
  name: "posts",
  unit: "post",
  backfills: ["hackernews", "reddit"],
  holdings: (status) => status.holdings,
};
const COMMENTS = {
  name: "comments",
  unit: "comment",
  backfills: ["hackernews"],
  holdings: (status) => status.comment_holdings,
};
const JOBS = {
  name: "jobs",
  unit: "job",
  backfills: ["hackernews"],
  holdings: (status) => status.job_holdings,
};

export const SHELVES = {
  __proto__: null,
  title: POSTS,
  all: POSTS,
  comments: COMMENTS,
  jobs: JOBS,
};

export const shelfOf = (parameters) => SHELVES[parameters.in] ?? POSTS;

/** Controls name the shelves that they apply to in data-for. */
export function showControlsFor({ name }) {
  for (const control of document.querySelectorAll("[data-for]"))
    control.hidden = !control.dataset.for.split(" ").includes(name);
}
