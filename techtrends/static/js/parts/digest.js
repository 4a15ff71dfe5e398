// The week's stories for what a reader follows, each story once.

import { address, ApiError, get, getOnce } from "../lib/api.js";
import { dayOf, rangeName, shifted } from "../lib/dates.js";
import { el, note } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { empty } from "../lib/region.js";
import { postItem, unmutedList } from "./posts.js";
import { storyItem } from "./stories.js";

const EACH = 30;
const TOP_STORIES = 15;

const storyKey = (post) => (post.story ? `story ${post.story}` : `post ${post.id}`);

/** One search that the server refuses must not take the others with it. */
async function weekOf({ label, typed }, week, signal) {
  try {
    const search = {
      query: typed,
      interpret: true,
      ...week,
      group: "story",
      sort: "popularity",
      limit: EACH,
      facets: false,
    };
    const { results, total, notices } = await get("/search", search, signal);
    const all = el(
      "a",
      { href: address("/explore", { query: typed, ...week }) },
      `all ${counted(total, "story", "stories")}`,
    );
    const remark = [
      notices.map((notice) => note(`${label}: ${notice}`)),
      total > EACH && note(`${label}: the ${EACH} most popular are here; see `, all, "."),
    ];
    return { posts: results.map((post) => ({ post, label })), remark };
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return { posts: [], remark: note(`${label}: ${error.message}`) };
  }
}

export async function digest(signal) {
  const newest = (await getOnce("/status")).snapshot?.newest_post;
  if (!newest) return empty("No posts have been published yet");
  const week = { from: shifted(dayOf(newest), -6), to: dayOf(newest) };
  const follows = [
    ...reader.searches.all().map((typed) => ({ label: typed, typed })),
    ...reader.companies.all().map(({ id, name }) => ({ label: name, typed: `company:${id}` })),
  ];
  const [top, ...found] = await Promise.all([
    get("/stories", { ...week, limit: TOP_STORIES }, signal),
    ...follows.map((follow) => weekOf(follow, week, signal)),
  ]);
  const byStory = d3.group(
    found.flatMap(({ posts }) => posts),
    ({ post }) => storyKey(post),
  );
  const read = new Set(reader.caughtUp.all());
  const yours = [...byStory.values()]
    .map(([{ post }]) => post)
    .filter((post) => !read.has(storyKey(post)));
  const others = top.results.filter(
    ({ id }) => !byStory.has(`story ${id}`) && !read.has(`story ${id}`),
  );
  const shown = [...yours.map(storyKey), ...others.map(({ id }) => `story ${id}`)];
  const item = (post) =>
    postItem(post, {
      extra: byStory.get(storyKey(post)).map(({ label }) => el("span.tag.event", label)),
    });
  const button = (label, onclick) =>
    el("button.btn.btn-quiet", { type: "button", onclick, "data-focus": "read" }, label);
  return [
    el(
      "header",
      el("h2", rangeName(week.from, week.to)),
      shown.length
        ? button("Mark all as read", () => reader.caughtUp.add(...shown))
        : read.size > 0 && button("Show what I have read", () => reader.caughtUp.set([])),
    ),
    !follows.length &&
      note(
        "You follow nothing yet. Add a search or a company, and its stories will come first here.",
      ),
    found.map(({ remark }) => remark),
    unmutedList(
      d3.sort(yours, (post) => -post.popularity),
      item,
    ),
    follows.length > 0 &&
      !yours.length &&
      others.length > 0 &&
      note("Nothing new this week for what you follow."),
    others.length > 0 && [el("p.basis", "Top stories of the week"), unmutedList(others, storyItem)],
    !shown.length && empty("You are caught up"),
  ];
}
