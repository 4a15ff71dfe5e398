import { getOnce } from "../lib/api.js";
import { ago, dayName, rangeName, shifted } from "../lib/dates.js";
import { byId, el, fill, note, panel, table, tile, withCode } from "../lib/dom.js";
import { capital, counted, listed, percent, sourceName, whole } from "../lib/format.js";
import { spanOf } from "../lib/holdings.js";
import { RENEW, empty, loaded } from "../lib/region.js";

const STATES = {
  ok: "Working",
  failing: "Failing",
  stopped: "Stopped",
  waiting: "Not crawled yet",
  off: "Off",
};
const bytes = (count) =>
  `${d3
    .format(".3~s")(count)
    .replace(/[a-z]?$/i, " $&")}B`;

function overview(status) {
  const { snapshot, disk, embeddings, watches } = status;
  return el(
    "dl.tiles",
    status.posts != null &&
      tile("Posts", whole(status.posts), `${whole(snapshot?.posts ?? 0)} published`),
    status.comments != null &&
      tile("Comments", whole(status.comments), `${whole(snapshot?.comments ?? 0)} published`),
    status.jobs > 0 && tile("Jobs", whole(status.jobs), "from the hiring threads"),
    tile(
      "Last published",
      snapshot ? capital(ago(snapshot.published)) : "Never",
      snapshot?.is_behind ? "Changes are waiting" : `Version ${status.version}`,
    ),
    embeddings &&
      tile(
        "Embedded",
        embeddings.enabled ? whole(embeddings.posts) : "Off",
        embeddings.problem ?? (embeddings.enabled && `${whole(embeddings.backlog)} to go`),
      ),
    watches?.total > 0 &&
      tile(
        "Watches",
        whole(watches.total),
        `${whole(watches.failing)} failing; ${counted(watches.waiting, "message")} waiting`,
      ),
    disk && tile("Disk", bytes(disk.used_bytes), `${bytes(disk.free_bytes)} free`),
  );
}

const progress = (what, history) =>
  history &&
  el(
    "div",
    `${percent(history.done)} of ${what} backfilled to ${dayName(history.target)}`,
    history.needs_bytes > 0 && `; the rest takes about ${bytes(history.needs_bytes)}`,
  );

function sources(status) {
  const row = (source) => [
    sourceName(source.name),
    el(`span.state.${source.state}`, STATES[source.state]),
    source.last_success ? capital(ago(source.last_success)) : "Never",
    whole(source.backlog),
    [
      progress("posts", source.history),
      progress("comments", source.comment_history),
      source.last_error &&
        el("div", `Last error ${ago(source.last_error_time)}: ${source.last_error}`),
    ],
  ];
  return table(
    "Health of the sources",
    ["Source", "State", "Last success", "Pages to fetch", "Remarks"],
    status.sources.map(row),
    [3],
  );
}

function coverage(status) {
  const holdings = [
    ...status.holdings.map((held) => ({ ...held, count: held.posts, unit: "post" })),
    ...status.comment_holdings.map((held) => ({ ...held, count: held.comments, unit: "comment" })),
    ...status.job_holdings.map((held) => ({ ...held, count: held.jobs, unit: "job" })),
  ];
  if (!holdings.length) return empty("Nothing has been published yet");
  const { first, last } = spanOf(holdings);
  const scale = d3.scaleUtc([new Date(first), new Date(shifted(last, 1))], [0, 100]);
  const at = (day) => scale(new Date(day));
  const strip = ({ source, count, unit, collected, breaks }) => {
    const svg = d3.create("svg").attr("class", "coverage").attr("aria-hidden", true);
    const add = (className, days, width) =>
      svg
        .append("g")
        .selectAll("rect")
        .data(days)
        .join("rect")
        .attr("class", className)
        .attr("height", "100%")
        .attr("x", ({ start }) => `${at(start)}%`)
        .attr("width", width);
    add(
      "collected",
      collected,
      ({ start, end }) => `${Math.max(0.15, at(shifted(end, 1)) - at(start))}%`,
    );
    add(
      "changed",
      breaks.map((start) => ({ start })),
      2,
    );
    const rows = collected.map(({ start, end }) => [dayName(start), dayName(end)]);
    return el(
      "details.holding",
      el(
        "summary",
        el("strong", sourceName(source)),
        ` ${counted(count, unit)} in ${counted(collected.length, "stretch", "stretches")}`,
        svg.node(),
      ),
      breaks.length > 0 &&
        el("p.quiet", `The selection changed on ${listed(breaks.map(dayName))}.`),
      el(
        "div.chart-table",
        table(`Days of ${unit}s from ${sourceName(source)}`, ["From", "To"], rows),
      ),
    );
  };
  return [
    el(
      "p.quiet",
      `${rangeName(first, last)}. Blue was collected; a tick marks a change in what was selected.`,
    ),
    d3.sort(holdings, ({ source }) => source).map(strip),
  ];
}

function recommendations({ enabled, rows, maps }) {
  if (!enabled) return empty("Readers' activity is not recorded");
  const row = ({ name, lists, built, held }) => [
    name,
    whole(lists),
    built ? capital(ago(built)) + (held ? " (held)" : "") : "Never",
  ];
  const reason = ([missing, same]) =>
    missing &&
    note(`No “Also viewed” for ${listed(same.map(({ name }) => name))}. `, withCode(missing));
  return [
    el("p.quiet", `Made from ${counted(rows, "record")} of activity.`),
    d3.groups(maps, ({ missing }) => missing).map(reason),
    table("Browsemaps", ["Browsemap", "Lists", "Built"], maps.map(row), [1]),
  ];
}

const verdict = (status) => [
  status.notice && note(withCode(status.notice)),
  status.ok
    ? el("p.state.ok", "No problems")
    : status.problems.map((problem) => el("p.state.failing", withCode(problem))),
  overview(status),
];

export function statusPage() {
  const unread = () => empty("This can't be read");
  // Each part is renewed by itself, so that one which the reader has opened holds up no other.
  const part = (show) => loaded(async () => show(await getOnce("/status")), RENEW.always);
  const health = (status) =>
    status.sources.length ? el("div.sources", sources(status)) : unread();
  const maps = ({ activity }) => (activity ? recommendations(activity) : unread());
  fill(
    byId("content"),
    part(verdict),
    panel("Sources", part(health)),
    panel("Coverage", part(coverage)),
    panel("Recommendations", part(maps)),
  );
}
