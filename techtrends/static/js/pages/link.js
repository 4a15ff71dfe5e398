import { address, get, getOnce } from "../lib/api.js";
import { byId, el, facts, fill, outLink } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { empty, region } from "../lib/region.js";
import { parameters } from "../lib/url-state.js";
import { similarList, similarPosts } from "../parts/recommendations.js";
import { timeline } from "../parts/stories.js";

const times = (count) => (count === 1 ? "once" : counted(count, "time"));

/** A query may choose the page or mean nothing, which the reader can tell from the titles. */
function otherQueries(variants) {
  const item = ({ url, title, posts }) =>
    el(
      "li.item",
      el(
        "div",
        el("h3", el("a.text-break", { href: address("/explore/link", { url }) }, url)),
        facts(title, `posted ${times(posts)}`),
      ),
    );
  const heading = "The same path under other queries";
  const list = el("ul.items", variants.map(item));
  return variants.length > 0 && el("section.mt-4", el("h2", heading), list);
}

export function linkPage() {
  const url = parameters().get("url")?.trim();
  const discussions = () => getOnce("/documents", { url, sort: "date", limit: 200, facets: false });
  fill(byId("address"), outLink(url, url) ?? url ?? "Paste a link into the search box.");
  if (!url) return;

  region(byId("discussions"))(async (signal) => {
    const [{ results, total }, variants] = await Promise.all([
      discussions(),
      get("/links/variants", { url }, signal),
    ]);
    const own = total
      ? [el("p.quiet", `Posted ${times(total)}`), timeline(results)]
      : empty("No collected post has this link");
    return [own, otherQueries(variants.results)];
  });

  // The server adds this when another site opens the page, which must not make it fetch.
  let mayFetch = !parameters().has("confirm");
  const load = region(byId("similar"));
  const allow = () => {
    mayFetch = true;
    load(similar);
  };

  async function similar(signal) {
    // The page is fetched only when no post can stand in for it.
    const known = (await discussions()).results;
    if (known.length) return similarList(await similarPosts(known[0].id, known, signal));
    if (!mayFetch) {
      return empty(
        "The server must fetch this page to compare it",
        el("button.btn.btn-quiet", { type: "button", onclick: allow }, "Fetch it"),
      );
    }
    const reply = await get(
      "/example",
      { link: url, group: "story", limit: 10, topics: 8, facets: false },
      signal,
    );
    const topic = (query) =>
      el("li", el("a.pill", { href: address("/explore", { query }) }, query));
    return [
      el("ul.pills.mb-2", { "aria-label": "What the page is about" }, reply.topics.map(topic)),
      similarList(reply.results),
    ];
  }
  load(similar);
}
