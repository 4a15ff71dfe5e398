// Business events, each with the sentence that it rests on.

import { pageOf } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { el, table } from "../lib/dom.js";
import { capital, counted } from "../lib/format.js";
import { eventTag } from "./posts.js";

const companyLink = ({ company, company_name }) =>
  company ? el("a", { href: pageOf("company", company) }, company_name) : company_name;

export function eventTable(events) {
  const row = (event) => [
    dayName(event.time),
    companyLink(event),
    el("span.tag.event", capital(event.event)),
    [
      el("a", { href: pageOf("post", event.post) }, event.sentence || event.title),
      event.posts > 1 &&
        el("a.tag.ms-2", { href: pageOf("story", event.story) }, counted(event.posts, "post")),
    ],
  ];
  return el(
    "div.events",
    table("Table of events", ["Date", "Company", "Kind", "Evidence"], events.map(row)),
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
