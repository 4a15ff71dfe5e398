// Companies in lists.

import { get, pageOf } from "../lib/api.js";
import { el, facts, panel } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { empty, loaded } from "../lib/region.js";
import { followCompany } from "./follow.js";
import { thumbnail } from "./posts.js";

// The API takes no more.
const MOST_FOLLOWED = 200;

function companyItem(company, attributes = {}, ...details) {
  return el(
    "li.item.company",
    thumbnail(company.name),
    el(
      "div",
      el("h3", el("a", { href: pageOf("company", company.id), ...attributes }, company.name)),
      facts(details),
    ),
    followCompany(company),
  );
}

/** Those that /companies gives. */
export function listedCompanies(companies) {
  const item = (company) =>
    companyItem(company, {}, counted(company.posts, "post"), company.sector);
  return el("ul.items.columns", companies.map(item));
}

export const recommendedCompany = ({ key, title }, attributes) =>
  companyItem({ id: key, name: title ?? key }, attributes);

export function companyList(found, ifEmpty) {
  if (!found.length) return empty(ifEmpty);
  return el(
    "ul.items",
    found.map((company) => recommendedCompany(company)),
  );
}

/** `also` are ids that count as followed, which also keeps companies on the page from being repeated. */
export async function companiesToFollow(signal, also = []) {
  const following = [...also, ...reader.companies.all().map(({ id }) => id)].slice(
    0,
    MOST_FOLLOWED,
  );
  const { results } = await get("/recommendations/companies", { following, limit: 5 }, signal);
  return companyList(results, "No company to suggest yet");
}

/** The companies of a post or story, beside others to follow. */
export function mentioned(companies) {
  if (!companies.length) return null;
  const ids = companies.map(({ id }) => id);
  return el(
    "div.halves",
    panel(
      "Companies mentioned",
      el(
        "ul.items",
        companies.map((company) => companyItem(company)),
      ),
    ),
    panel(
      "Companies to follow",
      loaded((signal) => companiesToFollow(signal, ids)),
    ),
  );
}
