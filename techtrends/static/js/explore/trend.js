// The explorer's chart and its controls.

import { action, figure } from "../chart/figure.js";
import { chartModel } from "../chart/model.js";
import { address, get } from "../lib/api.js";
import { rangeName } from "../lib/dates.js";
import { byId, el, fill, goTo, note, toast, withCode } from "../lib/dom.js";
import { counted, listed, sourceName } from "../lib/format.js";
import { published } from "../lib/site.js";
import {
  bindForm,
  changed,
  navigate,
  parameters,
  showInForm,
  stateLink,
} from "../lib/url-state.js";
import { unpublished } from "../parts/unpublished.js";
import { EVERYWHERE, NO_BUCKET, isNarrowed } from "./state.js";

export function startChartControls() {
  const form = byId("chart-controls");
  bindForm(form, ({ name, value, checked }) => {
    const ticked = new FormData(form).getAll("source");
    const alongWith = {
      range: { from: null, to: null, interval: null },
      from: { range: null },
      to: { range: null },
      source: { source: ticked.length ? ticked : "all" },
      match: { min: null },
      in: { filter: null, group: null, ...(value === "jobs" && { interval: null }) },
      with_text: { with_text: null, in: checked ? "all" : null },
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
  const held = state.shelf.holdings(status).map(({ source }) => source);
  const sources = [...new Set([...held, ...request.source])];
  const box = (source) =>
    el(
      "label.form-check",
      el("input.form-check-input", { type: "checkbox", name: "source", value: source }),
      sourceName(source),
    );
  const boxes = [...byId("sources").querySelectorAll("input")];
  if (boxes.map(({ value }) => value).join() !== sources.join())
    fill(byId("sources"), sources.map(box));
  const titles = document.querySelector("[name=in][value=title] + span");
  titles.textContent = state.in === "all" ? "Titles and text" : "Titles";
  byId("threshold").hidden = state.match === "exact";
  showInForm(byId("chart-controls"), {
    ...request,
    in: state.in === "all" ? "title" : state.in,
    with_text: state.in === "all" ? "yes" : null,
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
function nothingMatches(plan, { scope, request, unit }, min) {
  const offer = (label, changes) =>
    el("a.btn.btn-quiet", stateLink({ ...changes, ...NO_BUCKET }), label);
  return el(
    "div.toolbar",
    el(
      "p.quiet.mb-0.me-auto",
      `Nothing to chart: no match in ${scope}, ${rangeName(request.from, request.to)}.`,
    ),
    min == null && unit === "post" && offer("Chart by meaning", { match: "meaning" }),
    min != null && offer("Chart exact words", { match: null, min: null }),
    min > 0.3 && offer("Lower the threshold", { min: (min - 0.2).toFixed(2) }),
    isNarrowed(plan) && offer("All dates and sources", EVERYWHERE),
  );
}

/** The link pins the dates and sources, so that it opens to the numbers that it names. */
function moreInComments({ lines }, pinned) {
  const few = lines.filter((line) => line.in_comments);
  const counts = few.map(
    ({ label, in_comments }) => `“${label}” is in ${counted(in_comments, "comment")}`,
  );
  const changes = { ...pinned, ...NO_BUCKET, in: "comments", filter: null, group: null };
  return (
    few.length > 0 &&
    note(
      `Few posts match, but ${listed(counts)}. `,
      el("a", stateLink(changes), "Chart the comments"),
    )
  );
}

export async function trendView(state, plan, signal) {
  const { status, queries, request } = plan;
  showControls(state, plan);
  if (!published(status, state.shelf.name)) return unpublished(state.shelf, status);
  const reply = await get("/trends", request, signal);
  showInForm(byId("chart-controls"), { min: reply.min, shown_min: reply.min });
  const typedAs = new Map(queries.map(({ query, typed }) => [query, typed]));
  const model = chartModel(request, reply, typedAs, state.measure);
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
  const notices = [
    reply.notices.map((notice) => note(withCode(notice))),
    moreInComments(model, pinned),
  ];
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
    pick(line, first, last = first, post = null) {
      const bucket = model.daysOf(line.points[first], line.points[last]).join("_");
      navigate({
        bucket,
        bucket_source: line.source,
        post,
        tab: typedAs.get(line.query),
        filter: null,
        group: null,
      });
      goTo(byId("posts"), byId("posts-heading"));
    },
  };
  const beside = { href: address("/explore/hiring", { query: state.queries.join(" vs ") }) };
  const actions = [
    action("Copy link", () => copy(changed(pinned), "Link"), "link"),
    state.shelf.name === "jobs" && el("a.btn.btn-quiet", beside, "Talk beside hiring"),
  ];
  return [notices, figure(model, handlers, actions)];
}
