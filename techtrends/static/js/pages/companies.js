import { get } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { empty } from "../lib/region.js";
import { companyItem } from "../parts/companies.js";
import { startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";

export function companiesPage() {
  startListPage(async (filters, signal) => {
    const reply = await get(
      "/companies",
      { ...filters, limit: 24, offset: currentCursor() },
      signal,
    );
    if (!reply.results.length)
      return empty(filters.query ? "No such company is known" : "No post mentions a company yet");
    const item = (company) =>
      companyItem(company, {}, counted(company.posts, "post"), company.sector);
    return [el("ul.items.columns", reply.results.map(item)), pager(reply.next, "offset")];
  });
}
