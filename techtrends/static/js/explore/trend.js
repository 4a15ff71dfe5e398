// The explorer's chart and its controls.

import { action, figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { get } from "../lib/api.js";
import { rangeName } from "../lib/dates.js";
import { byId, el, fill, goTo, note, toast, withCode } from "../lib/dom.js";
import { sourceName } from "../lib/format.js";
import { empty } from "../lib/region.js";
import {
  bindForm,
  changed,
  navigate,
  parameters,
  showInForm,
  stateLink,
} from "../lib/url-state.js";
import { EVERYWHERE, NO_BUCKET, isNarrowed } from "./state.js";

export function startChartControls() {
  const form = byId("chart-controls");
  bindForm(form, ({ name }) => {
    const ticked = new FormData(form).getAll("source");
    const alongWith = {
      range: { from: null, to: null, interval: null },
      from: { range: null },
      to: { range: null },
      source: { source: ticked.length ? ticked : "all" },
      match: { min: null },
    };
    return name === "measure"
      ? { page: parameters().getAll("page") }
      : { ...NO_BUCKET, ...alongWith[name] };
  });
  form.elements.min.addEventListener(
    "input",
    () => (form.elements.shown_min.value = form.elements.min.value),
  );
  byId("options-toggle").addEventListener("click", ({ currentTarget }) => {
    currentTarget.setAttribute("aria-expanded", !byId("options").toggleAttribute("hidden"));
  });
}

function showControls(state, { status, request, range }) {
  const sources = status.holdings.map(({ source }) => source);
  const box = (source) =>
    el(
      "label.form-check",
      el("input.form-check-input", { type: "checkbox", name: "source", value: source }),
      sourceName(source),
    );
  if (byId("sources").childElementCount !== sources.length) fill(byId("sources"), sources.map(box));
  byId("threshold").hidden = state.match === "exact";
  showInForm(byId("chart-controls"), {
    ...request,
    measure: state.measure,
    range,
    source: request.source.length ? request.source : sources,
    split: state.split ? "yes" : null,
  });
}

export async function copy(path, what) {
  const url = new URL(path, location.href).href;
  try {
    await navigator.clipboard.writeText(url);
    toast(`${what} copied.`);
  } catch {
    prompt(`${what}:`, url); // Only pages on https or localhost have a clipboard.
  }
}

/** Small, so that the posts, which are matched more loosely, come into view. */
function nothingMatches(plan, { scope, request }, min) {
  const offer = (label, changes) =>
    el("a.btn.btn-quiet", stateLink({ ...changes, ...NO_BUCKET }), label);
  return el(
    "div.toolbar",
    el(
      "p.quiet.mb-0.me-auto",
      `Nothing to chart: no match in ${scope}, ${rangeName(request.from, request.to)}.`,
    ),
    min == null && offer("Chart by meaning", { match: "meaning" }),
    min != null && offer("Chart exact words", { match: null, min: null }),
    min > 0.3 && offer("Lower the threshold", { min: (min - 0.2).toFixed(2) }),
    isNarrowed(plan) && offer("All dates and sources", EVERYWHERE),
  );
}

export async function trendView(state, plan, signal) {
  const { status, queries, request } = plan;
  showControls(state, plan);
  if (!status.snapshot?.posts)
    return empty(
      "There is nothing to chart yet",
      withCode(status.notice ?? "No post has been collected."),
    );
  const reply = await get("/trends", request, signal);
  showInForm(byId("chart-controls"), { min: reply.min, shown_min: reply.min });
  const typedAs = new Map(queries.map(({ query, typed }) => [query, typed]));
  const model = chartModel(request, reply, typedAs, state.measure);
  const notices = reply.notices.map((notice) => note(withCode(notice)));
  const hasPosts = model.buckets.some(({ total }) => total);
  if (hasPosts && !model.lines.some(({ points }) => points.some(({ count }) => count))) {
    return [notices, nothingMatches(plan, model, reply.min)];
  }
  const handlers = {
    selected:
      state.bucket && (state.bucket.start > request.from || state.bucket.end < request.to)
        ? state.bucket
        : null,
    zoom: (from, to) => navigate({ from, to, range: null, interval: null, ...NO_BUCKET }),
    pick(line, first, last = first) {
      const bucket = model.daysOf(line.points[first], line.points[last]).join("_");
      navigate({
        bucket,
        bucket_source: line.source,
        tab: typedAs.get(line.query),
        filter: null,
        group: null,
      });
      goTo(byId("posts"), byId("posts-heading"));
    },
  };
  // Defaults move as data arrives, so a shared link spells them out.
  const { from, to, interval, source } = request;
  const pinned = {
    from,
    to,
    interval,
    source: source.length ? source : "all",
    min: reply.min,
    range: null,
  };
  return [
    notices,
    figure(
      model,
      handlers,
      action("Copy link", () => copy(changed(pinned), "Link"), "link"),
    ),
  ];
}
