// What a reader follows, mutes and has read. It stays in this browser.

import { toast } from "./dom.js";
import { siteOf } from "./format.js";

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
    without: (items) => list.all().filter((kept) => !items.map(keyOf).includes(keyOf(kept))),
    add: (...items) => list.set([...items, ...list.without(items)].slice(0, most)),
    remove: (item) => list.set(list.without([item])),
    watch(listener) {
      addEventListener(storageKey, listener);
      // Another tab may change the list, or a later page before the back button returns here.
      addEventListener("storage", ({ key }) => key === storageKey && listener());
      addEventListener("pageshow", ({ persisted }) => persisted && listener());
    },
  };
  return list;
}

/** Newest first. Companies are { id, name }; only the histories forget their oldest items. */
export const reader = {
  searches: storedList("searches"),
  companies: storedList("companies"),
  mutedTerms: storedList("mutedTerms"),
  mutedSites: storedList("mutedSites"),
  viewedPosts: storedList("viewedPosts", 20),
  viewedCompanies: storedList("viewedCompanies", 20),
  caughtUp: storedList("caughtUp", 2000),
};

// Chinese and Japanese have no spaces, so any place in them is a word's edge.
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}])[\\p{L}\\p{N}]";

const escaped = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "[\\s-]+");

/** Finds `term` as whole words, so that "ai" is not in "said", nor "c" in "C++". */
export const wordPattern = (term) =>
  new RegExp(`(?<!${LETTER})${escaped(term)}(?!${LETTER}|[+#])`, "giu");

/** Finds `term` where a word begins with it, for a search that is still being typed. */
export function prefixPattern(term) {
  const edge = new RegExp(`^${LETTER}`, "u").test(term) ? `(?<!${LETTER})` : "";
  return new RegExp(edge + escaped(term), "giu");
}

export function isMuted({ title, url }) {
  const site = `.${siteOf(url)}`;
  return (
    reader.mutedSites.all().some((muted) => site.endsWith(`.${muted}`)) ||
    reader.mutedTerms.all().some((term) => wordPattern(term).test(title))
  );
}
