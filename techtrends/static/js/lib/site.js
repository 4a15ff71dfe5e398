// Following the site's status while a page is open.

import { ApiError, call, forgetReplies, getOnce, keepReply } from "./api.js";

const [SOON_MS, USUAL_MS] = [3000, 30_000];
const SLOWING = 1.25;
const listeners = new Set();

export const historyOf = (status) =>
  status.sources.find((source) => source.enabled && source.history)?.history;

export function isLoadingHistory(status) {
  const done = historyOf(status)?.done;
  return done > 0 && done < 0.99;
}

export const published = (status, shelf = "posts") => status?.snapshot?.[shelf] ?? 0;

/**
 * Calls `listener({ status, isFirst })` after each look, or `listener({ error })` if the server
 * did not answer. Returns the function that stops this.
 */
export function watchSite(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

let timer;
let pause = USUAL_MS;
let known;
let hasLooked = false;

/** The status at the last look that succeeded. */
export const knownStatus = () => known;

function lookAgainIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(() => document.hidden || look(call("/status")), delay);
}

async function look(reply) {
  let news;
  const before = known?.snapshot?.name;
  try {
    const status = await reply;
    if (known && status.snapshot?.name !== before) forgetReplies();
    keepReply("/status", status);
    news = { status, isFirst: !hasLooked };
    known = status;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    news = { error };
  }
  // One publish of a site that is filling is soon followed by the next.
  const isMoving = hasLooked ? known?.snapshot?.name !== before : known && isLoadingHistory(known);
  pause = isMoving || !published(news.status) ? SOON_MS : Math.min(SLOWING * pause, USUAL_MS);
  hasLooked = true;
  lookAgainIn(pause);
  for (const listener of [...listeners]) listener(news);
}

/** After a failed request, so that the page need not wait long to see the server return. */
export const lookSoon = () => lookAgainIn(SOON_MS);

export function startFollowingSite() {
  look(getOnce("/status"));
  document.addEventListener("visibilitychange", () => lookAgainIn(0));
}
