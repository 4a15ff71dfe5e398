// Business events, each with the sentence that it rests on.

import { get, pageOf } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, outLink, table } from "../lib/dom.js";
import { capital, counted, money } from "../lib/format.js";
import { eventTag } from "./posts.js";
import { isHeard, unmuted } from "./unmuted.js";

const companyLink = ({ company, company_name }) =>
  company ? el("a", { href: pageOf("company", company) }, company_name) : company_name;

/** The event's size, which opens to the report that states it. */
export function figureLink({ amount, headcount, figure_post }) {
  const size = amount ? money(amount) : headcount && counted(headcount, "job");
  return figure_post ? el("a", { href: pageOf("post", figure_post) }, size) : size;
}

export const statusTag = ({ status }) => status && el(`span.tag.${status}`, capital(status));

// Where an event has one side, its kind already tells the role.
const PLAIN_ROLES = ["employer", "maker", "affected", "fundraiser"];

export function partyList({ parties }) {
  const party = (one) =>
    el(
      "li",
      companyLink(one),
      one.role && !PLAIN_ROLES.includes(one.role) && [" ", el("small", one.role)],
    );
  return el("ul.parties", parties.map(party));
}

/** Another report's sentence stands in for that of a muted post. A row has only the first few. */
export async function heardEvent(event, signal) {
  const hasMore = event.posts > event.threads.length && ![event, ...event.threads].some(isHeard);
  const { threads } = hasMore ? await get(`/events/${event.id}`, {}, signal) : event;
  const reports = threads.filter(isHeard);
  const shown = isHeard(event) ? event : reports[0];
  if (!shown) return null;
  const isLinkMuted = threads.some((one) => one.discussion === shown.discussion && !isHeard(one));
  const discussion = isLinkMuted ? reports[0]?.discussion : shown.discussion;
  return { ...event, sentence: shown.sentence, discussion };
}

export function eventTable(events) {
  const row = (event) => [
    dayName(event.time),
    partyList(event),
    el("div.tags", el("span.tag.event", capital(event.event)), statusTag(event)),
    figureLink(event),
    [
      el("a", { href: pageOf("event", event.id) }, event.sentence),
      event.posts > 1 && el("span.tag.ms-2", counted(event.posts, "post")),
      outLink(event.discussion, "Thread", { class: "tag ms-2" }),
    ],
  ];
  const headings = ["Date", "Companies", "Kind", "Size", "Evidence"];
  return unmuted(events, heardEvent, (kept) =>
    el("div.events", table("Table of events", headings, kept.map(row), [3])),
  );
}

export function eventQuotes(events) {
  const quote = (event) =>
    el(
      "li",
      el("p.tags", eventTag(event.event), companyLink(event)),
      el("blockquote", event.sentence),
    );
  return el("ul.quotes", events.map(quote));
}
