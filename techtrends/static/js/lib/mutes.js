// What a mute means: how typed text becomes one, and which posts it hides.

import { siteOf } from "./format.js";
import { reader } from "./reader.js";
import { wordPattern } from "./words.js";

const ADDRESS = /^-?(?:site:|https?:\/\/|www\.|\*\.)/i;
const FIELD = /^-?(topic|company|author|channel|source|event|title|url|after|before):\S/i;
const HOST = /^[a-z0-9_-]+(\.[a-z0-9_-]+)*$/;

/** Keyboards and publishers differ in apostrophes, quotes, dashes and accents. */
const plain = (text) =>
  text
    .replace(/[‘’ʼ´`]/g, "'")
    .replace(/[“”„™®]/g, " ")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .normalize("NFC")
    .replace(/["\p{Pd}\s]+/gu, " ");

const tidyTerm = (typed) =>
  typed.replace(/^[\s"“”„'‘’,;-]+|[\s"“”„'‘’,;:.!?]+$/g, "").toLowerCase();

// Browsers write the star of *.example.com in two ways.
const tidySite = (typed) =>
  siteOf(
    `https://${typed.replace(/^["“]?-?(site:)?(\w+:\/\/)?(\*|%2a)?\.?|\.?(\*|%2a)?["”]?$/gi, "")}`,
  );

function readTerm(typed) {
  const term = tidyTerm(typed);
  const [, field] = typed.match(FIELD) ?? [];
  if (field) return { cause: `a mute is a word or a site, and has no fields such as ${field}:` };
  if (/\p{L}{2}\*|\*\p{L}/u.test(term))
    return { cause: "a mute matches whole words, so list each form in place of the *" };
  if (!/[\p{L}\p{N}\p{So}]/u.test(plain(term))) return { cause: "it has no word" };
  return { list: reader.mutedTerms, entry: term };
}

function readSite(typed) {
  const site = tidySite(typed);
  if (!HOST.test(site)) return { cause: "it is no site’s name, such as example.com" };
  return { list: reader.mutedSites, entry: site };
}

/** For each of the mutes in a text, its `list` and `entry`, or the `cause` why it can't be one. */
export function readMutes(text, areSites) {
  const pieces = text.split(/,(?!\d{3})|\sOR\s/).map((piece) => piece.trim());
  const read = (typed) => (areSites || ADDRESS.test(typed) ? readSite(typed) : readTerm(typed));
  return (pieces.some(Boolean) ? pieces.filter(Boolean) : [text]).map((typed) => ({
    typed,
    ...read(typed),
  }));
}

/** A name without a dot, such as github, stands for each site that has it between dots. */
const isOfSite = (host, site) =>
  site.includes(".") ? `.${host}`.endsWith(`.${site}`) : host.split(".").includes(site);

/** A stored mute may be as it was typed, so it is read again. */
function rules() {
  const stored = [
    ...reader.mutedTerms.all().flatMap((term) => readMutes(term, false)),
    ...reader.mutedSites.all().flatMap((site) => readMutes(site, true)),
  ];
  const sites = stored.filter(({ list }) => list === reader.mutedSites);
  // What would be refused today still hides the titles that hold it letter for letter.
  const terms = stored.filter((each) => !sites.includes(each));
  return {
    sites: sites.map(({ entry }) => entry),
    patterns: terms
      .map(({ entry, typed }) => plain(entry ?? typed).trim())
      .filter(Boolean)
      .map(wordPattern),
  };
}

let current;

/** Until `listener` returns false. */
export function watchMutes(listener) {
  const stops = [reader.mutedTerms, reader.mutedSites].map((list) =>
    list.watch(() => listener() === false && stops.forEach((stop) => stop())),
  );
}

// This listens first, so every other listener sees the new rules.
watchMutes(() => (current = null));

/** A post without a link is on the site of its discussion. */
export function isMuted({ title, url, discussion }) {
  const { sites, patterns } = (current ??= rules());
  const host = siteOf(url ?? discussion);
  const text = patterns.length ? plain(title ?? "") : "";
  return (
    sites.some((muted) => isOfSite(host, muted)) ||
    patterns.some((pattern) => text.search(pattern) >= 0)
  );
}
