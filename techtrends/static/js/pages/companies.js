import { get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { empty } from "../lib/region.js";
import { listedCompanies } from "../parts/companies.js";
import { startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";

export function companiesPage() {
  startListPage(async (filters, signal) => {
    const reply = await get(
      "/companies",
      { ...filters, limit: 24, offset: currentCursor() },
      signal,
    );
    if (reply.suggestions.length)
      return [el("p.quiet", "None matches. Did you mean:"), listedCompanies(reply.suggestions)];
    if (!reply.results.length)
      return empty(filters.query ? "No such company is known" : "No post mentions a company yet");
    return [listedCompanies(reply.results), pager(reply.next, "offset")];
  });
}
