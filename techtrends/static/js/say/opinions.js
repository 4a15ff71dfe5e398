// Praise and complaints, in their writers' words. The two sides are never added up or weighed.

import { address, get, getOnce } from "../lib/api.js";
import { el, withCode } from "../lib/dom.js";
import { counted, whole } from "../lib/format.js";
import { published } from "../lib/site.js";
import { commentItems, heardComment, passage } from "../parts/comments.js";
import { mutedNote, obeyingMutes, unmuted } from "../parts/unmuted.js";
import { nothingSaid, scopeName } from "./scope.js";
import { opensSheet } from "./sheet.js";

const MOST_QUOTATIONS = 100;
const SIDES = {
  praise: { heading: "Praise", of: "Praise of" },
  complaints: { heading: "Complaints", of: "Complaints about" },
};

const people = (count) => counted(count, "person", "people");
const asComments = (quotations) =>
  quotations.map(({ text, highlights, comment }) => ({ ...comment, snippet: text, highlights }));

/** A good search, such as one for a site or for a prefix, may have nothing to judge. */
const namesSomething = ({ query, has_words }) =>
  /(?<![\w-])(topic|company):/i.test(query) || (has_words && !query.includes("*"));

/** What was read, with the way to all that could have been. */
function sample({ read, total, query }, scope, status) {
  const source = scope.source.length ? scope.source : "all";
  const href = address("/explore", { query, in: "comments", ...scope, source, list: "counted" });
  const comments = el("a", { href }, counted(total, "comment"));
  const which = read < total ? `a sample of ${whole(read)} of the ` : "the ";
  const where = published(status, "jobs") ? " outside the hiring threads" : "";
  return [which, comments, total === 1 ? " that names it" : " that name it", where];
}

async function wholeGroup(asked, side, aspect, signal) {
  const reply = await get("/opinions", { ...asked, limit: MOST_QUOTATIONS }, signal);
  const group = reply[side].find((each) => each.aspect === aspect);
  if (!group) return nothingSaid("These quotations are gone.", "Reload the page.");
  const { length } = group.quotations;
  const shown =
    length < group.people
      ? `These are the clearest ${length} that differ.`
      : "The clearest come first.";
  return [
    el("p.quiet", `${people(group.people)}, ${scopeName(asked)}. ${shown}`),
    unmuted(asComments(group.quotations), heardComment, (kept) =>
      el("ul.items", commentItems(kept)),
    ),
  ];
}

/** The first `quoted` groups show their clearest sentence, and the rest only their names. */
function sideView(reply, side, asked, quoted) {
  const { heading, of } = SIDES[side];
  const opens = ({ aspect, name }) =>
    opensSheet(`${side} ${aspect} ${asked.query}`, `${of} ${reply.subject}: ${name}`, (signal) =>
      wholeGroup(asked, side, aspect, signal),
    );
  function pill(group) {
    const title = `${group.name} ${people(group.people)}`;
    const attributes = { ...opens(group), title, "aria-label": title };
    return el("button.pill", attributes, group.name, " ", el("small", whole(group.people)));
  }
  function withQuotation(group) {
    const comments = asComments(group.quotations);
    const clearest = comments.find(heardComment);
    return [
      el("h4", el("button", opens(group), group.name, " ", el("small", people(group.people)))),
      clearest ? el("ul.items.passages", passage(clearest, [])) : mutedNote(comments.length),
    ];
  }
  const [first, rest] = [reply[side].slice(0, quoted), reply[side].slice(quoted)];
  return el(
    `div.${side}`,
    el("h3", heading),
    first.length ? first.map(withQuotation) : el("p.quiet", "No clear sentence was found."),
    rest.length > 0 &&
      el(
        "ul.pills",
        rest.map((group) => el("li", pill(group))),
      ),
  );
}

export async function opinionsView(subject, scope, status, { quoted }) {
  const { typed, isLiteral } = subject;
  const none = (...why) => nothingSaid("No praise or complaints.", why);
  if (!published(status, "comments"))
    return none(
      "They are quoted from comments, and ",
      el("a", { href: address("/explore", { query: typed, in: "comments" }) }, "none are held"),
      ".",
    );
  if (!namesSomething(subject))
    return none("They are about a word, a phrase, a topic or a company.");
  const asked = { query: typed, ...scope, interpret: isLiteral ? false : null };
  const reply = await getOnce("/opinions", asked);
  const notices = reply.notices.map((notice) => el("p.quiet", withCode(notice)));
  if (!reply.total)
    return [none(`No comment names “${reply.subject}”, ${scopeName(scope)}.`), notices];
  if (!reply.praise.length && !reply.complaints.length)
    return [
      none(`No sentence clearly judges “${reply.subject}” in `, sample(reply, scope, status), "."),
      notices,
    ];
  const sides = () => Object.keys(SIDES).map((side) => sideView(reply, side, asked, quoted));
  return [
    obeyingMutes(() => el("div.sides", sides())),
    el(
      "p.quiet",
      `Quoted about ${reply.subject} from `,
      sample(reply, scope, status),
      ". A person counts once on a side.",
    ),
    notices,
  ];
}
