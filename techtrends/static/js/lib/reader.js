// What a reader follows, mutes and has read. It stays in this browser.

import { toast } from "./dom.js";

const keyOf = (item) => item.id ?? item;

function storedList(name, most) {
  const storageKey = `techtrends.${name}`;
  const list = {
    all() {
      try {
        return JSON.parse(localStorage.getItem(storageKey)) ?? [];
      } catch {
        return []; // The browser forbids storage.
      }
    },
    set(items) {
      try {
        localStorage.setItem(storageKey, JSON.stringify(items));
        dispatchEvent(new Event(storageKey));
      } catch {
        toast("This browser does not let the page keep your lists.");
      }
    },
    has: (item) => list.all().some((kept) => keyOf(kept) === keyOf(item)),
    without(items) {
      const keys = new Set(items.map(keyOf));
      return list.all().filter((kept) => !keys.has(keyOf(kept)));
    },
    add: (...items) => list.set([...items, ...list.without(items)].slice(0, most)),
    remove: (item) => list.set(list.without([item])),
    /** Returns the function that stops this. */
    watch(listener) {
      const watching = new AbortController();
      const on = (name, heed) => addEventListener(name, heed, { signal: watching.signal });
      on(storageKey, listener);
      // Another tab may change the list, or a later page before the back button returns here.
      on("storage", ({ key }) => [storageKey, null].includes(key) && listener());
      on("pageshow", ({ persisted }) => persisted && listener());
      return () => watching.abort();
    },
  };
  return list;
}

/**
 * Newest first; only the histories forget their oldest items. Companies are { id, name }. A search
 * is text, or { id, name, search, page } with the parameters of /search and of the explorer.
 */
export const reader = {
  searches: storedList("searches"),
  companies: storedList("companies"),
  mutedTerms: storedList("mutedTerms"),
  mutedSites: storedList("mutedSites"),
  viewedPosts: storedList("viewedPosts", 20),
  viewedCompanies: storedList("viewedCompanies", 20),
  caughtUp: storedList("caughtUp", 50_000),
};
