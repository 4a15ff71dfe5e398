import { address, pageOf } from "../lib/api.js";
import { byId, el, fill, toast } from "../lib/dom.js";
import { siteOf } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { region } from "../lib/region.js";
import { chip } from "../parts/chip.js";
import { companiesToFollow } from "../parts/companies.js";
import { digest } from "../parts/digest.js";
import { setListed } from "../parts/follow.js";

const LABELS = {
  searches: (query) => el("a", { href: address("/explore", { query }) }, query),
  companies: ({ id, name }) => el("a", { href: pageOf("company", id) }, name),
  mutedTerms: (term) => el("span", term),
  mutedSites: (site) => el("span", site),
};
const TIDY = {
  searches: (text) => text,
  mutedTerms: (text) => text.replace(/^["“]|["”]$/g, "").toLowerCase(),
  mutedSites: (text) =>
    siteOf(text.includes("://") ? text : `https://${text.replace(/^site:/, "")}`),
};

function showList(name) {
  const list = reader[name];
  const item = (entry) =>
    chip(entry.name ?? entry, LABELS[name](entry), () => setListed(list, entry, false));
  fill(byId(name), list.all().map(item));
}

function add(event) {
  event.preventDefault();
  const form = event.target;
  const typed = form.elements.entry.value.trim();
  const item = TIDY[form.dataset.adds](typed);
  if (!item) return toast(`“${typed}” can't be added to this list.`);
  reader[form.dataset.adds].add(item);
  form.reset();
}

export function followingPage() {
  const [loadDigest, loadSuggestions] = [region(byId("content")), region(byId("to-follow"))];
  for (const name of Object.keys(LABELS)) {
    showList(name);
    reader[name].watch(() => showList(name));
    reader[name].watch(() => loadDigest(digest));
  }
  reader.caughtUp.watch(() => loadDigest(digest));
  reader.companies.watch(() => loadSuggestions(companiesToFollow));
  for (const form of document.querySelectorAll("[data-adds]")) form.addEventListener("submit", add);
  loadDigest(digest);
  loadSuggestions(companiesToFollow);
}
