import { address, pageOf } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { readMutes } from "../lib/mutes.js";
import { reader } from "../lib/reader.js";
import { region } from "../lib/region.js";
import { chip } from "../parts/chip.js";
import { companiesToFollow } from "../parts/companies.js";
import { digest } from "../parts/digest.js";
import { setListed } from "../parts/follow.js";

const LABELS = {
  searches: (follow) =>
    el(
      "a",
      { href: address("/explore", follow.page ?? { query: follow }) },
      follow.name ?? follow,
    ),
  companies: ({ id, name }) => el("a", { href: pageOf("company", id) }, name),
  mutedTerms: (term) => el("span", term),
  mutedSites: (site) => el("span", readMutes(site, true)[0].entry ?? site),
};

function read(name, text) {
  if (name !== "searches") return readMutes(text, name === "mutedSites");
  return [text ? { list: reader.searches, entry: text } : { typed: text, cause: "it is empty" }];
}

function explain(name, remarks) {
  const line = (text) => el("p.quiet.mt-1.mb-0", text);
  fill(byId(`${name}-remarks`), remarks.filter(Boolean).map(line));
}

/** For a mute that does something else than it seems to. */
function remarkOn({ typed, cause, list, entry }) {
  if (cause) return `“${typed}” may hide nothing: ${cause}.`;
  const isPart = list === reader.mutedSites && !entry.includes(".");
  return isPart && `“${entry}” hides every site with that part in its name.`;
}

function showList(name) {
  const list = reader[name];
  const item = (entry) =>
    chip(entry.name ?? entry, LABELS[name](entry), () => setListed(list, entry, false));
  fill(byId(name), list.all().map(item));
  if (name.startsWith("muted"))
    explain(
      name,
      list.all().flatMap((stored) => read(name, stored).map(remarkOn)),
    );
}

function add(event) {
  event.preventDefault();
  const form = event.target;
  const name = form.dataset.adds;
  const entries = read(name, form.elements.entry.value.trim());
  const refused = entries.filter(({ cause }) => cause);
  explain(
    name,
    refused.map(({ typed, cause }) => `“${typed}” can't be added: ${cause}.`),
  );
  if (refused.length) return;
  for (const { list, entry } of entries) list.add(entry);
  form.reset();
}

export function followingPage() {
  const [loadDigest, loadSuggestions] = [region(byId("content")), region(byId("to-follow"))];
  const showDigest = () => loadDigest((signal) => digest(signal, showDigest));
  for (const name of Object.keys(LABELS)) {
    showList(name);
    reader[name].watch(() => showList(name));
    reader[name].watch(showDigest);
  }
  reader.caughtUp.watch(showDigest);
  reader.companies.watch(() => loadSuggestions(companiesToFollow));
  for (const form of document.querySelectorAll("[data-adds]")) form.addEventListener("submit", add);
  showDigest();
  loadSuggestions(companiesToFollow);
}
