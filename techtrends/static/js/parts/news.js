// What each follow has found, of which the reader has seen nothing yet.

import { ApiError, get } from "../lib/api.js";
import { dayOf, shifted } from "../lib/dates.js";
import { spanOf } from "../lib/holdings.js";
import { reader } from "../lib/reader.js";
import { SHELVES, shelfOf } from "../lib/shelves.js";
import { heardComment } from "./comments.js";
import { heardJob } from "./jobs.js";
import { cursorOf } from "./pager.js";
import { heardOf, heardPost } from "./unmuted.js";

const AT_ONCE = 30;
const PAGE = 100;

// A job is open for longer than a week, and most come on a month's first day.
const KINDS = {
  posts: { days: 7, hear: heardPost, order: { group: "story", sort: "popularity" } },
  comments: { days: 7, hear: heardComment, order: { sort: "date" } },
  jobs: { days: 31, hear: heardJob, order: { sort: "date" } },
};

/** What the reader's list of read things calls a result. */
export function readKey({ kind, id, story }) {
  return story ? `story ${story}` : `${kind} ${id}`;
}

/** The newest days of a shelf, which may be long past. */
export function recentDays(status, shelf = SHELVES.all) {
  const isOfPosts = shelf.name === "posts";
  const to = isOfPosts ? dayOf(status.snapshot.newest_post) : spanOf(shelf.holdings(status)).last;
  return { from: shifted(to, 1 - KINDS[shelf.name].days), to };
}

/** Text is read as the search box reads it. A followed list keeps the search that made it. */
function follows() {
  const ofText = (text) => ({ name: text, text });
  const ofCompany = ({ id, name }) => ({ name, search: { query: `company:${id}`, match: "exact" } });
  return [
    ...reader.searches.all().map((follow) => (follow.id ? follow : ofText(follow))),
    ...reader.companies.all().map(ofCompany),
  ];
}

async function searchesOf({ text, search }, signal) {
  if (search) return [search];
  const { queries } = await get("/interpret", { query: text }, signal);
  return queries.map(({ query, has_words }) => ({ query, match: has_words ? "meaning" : "exact" }));
}

/** Reads on past what is read or muted, so that the rest of a long list gets its turn. */
async function unread(search, status, read, signal) {
  const shelf = shelfOf(search);
  const { hear, order } = KINDS[shelf.name];
  const asked = { ...search, ...recentDays(status, shelf), ...order, facets: false };
  const [found, hidden] = [[], []];
  let reply;
  do {
    const page = reply ? { cursor: cursorOf(reply.next), limit: PAGE } : { limit: AT_ONCE };
    reply = await get("/search", { ...asked, ...page }, signal);
    const fresh = reply.results.filter((result) => !read.has(readKey(result)));
    const heard = await heardOf(fresh, hear, signal);
    const kept = new Set(heard.map(readKey));
    found.push(...heard);
    hidden.push(...fresh.map(readKey).filter((key) => !kept.has(key)));
  } while (reply.next && found.length < AT_ONCE);
  const hasMore = Boolean(reply.next) || found.length > AT_ONCE;
  return { shelf, results: found.slice(0, AT_ONCE), hidden, hasMore, notices: reply.notices };
}

/** One request that fails must not take the others with it. */
export async function orError(name, asking) {
  try {
    return (await asking).map((batch) => ({ name, ...batch }));
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return [{ name, error, results: [], hidden: [], notices: [] }];
  }
}

/** A batch of results for each search of each follow, or its `error`. */
export async function news(status, read, signal) {
  async function batches(follow) {
    const searches = await searchesOf(follow, signal);
    return Promise.all(searches.map((search) => unread(search, status, read, signal)));
  }
  return (await Promise.all(follows().map((each) => orError(each.name, batches(each))))).flat();
}
