// A /trends reply, arranged for drawing and for explaining.

import { address } from "../lib/api.js";
import { earlier, later, today } from "../lib/dates.js";
import { decimal, listed, sourceName, whole } from "../lib/format.js";
import { isMuted } from "../lib/mutes.js";
import { shelfOf } from "../lib/shelves.js";
import { threadTitle } from "../parts/comments.js";

const PER = 1000;
const WELL_COVERED = 0.9;
// A period with under so many items, and under this part of the fullest one's, has no share to draw.
const THIN = { items: 10, part: 0.01 };
const MOST_SPIKES = 6;
const COLOURS = 16;
const PLACES = { title: "titles", all: "titles and text", comments: "comments", jobs: "jobs" };

export const MEASURES = {
  share: {
    title: (unit) => `Matches per 1,000 ${unit}s`,
    value: (point) => (point.share == null ? null : point.share * PER),
    band: (point) => [point.low * PER, point.high * PER],
    format: decimal,
  },
  percent: {
    title: (unit) => `Matches per 100 ${unit}s`,
    value: (point) => (point.share == null ? null : point.share * 100),
    format: decimal,
  },
  count: { title: (unit) => `Matching ${unit}s`, value: (point) => point.count, format: whole },
  popularity: {
    title: () => "Summed popularity of the matches",
    value: (point) => point.popularity,
    format: decimal,
  },
};

export const isGap = (point) => point.coverage === 0 && point.total === 0;
export const isUncertain = (point) => point.partial || point.coverage < WELL_COVERED;

/** The runs of buckets that pass a test. */
function runsOf(points, passes) {
  const runs = [];
  points.forEach((point, place) => {
    if (!passes(point)) return;
    if (place && passes(points[place - 1])) runs.at(-1).end = point.end;
    else runs.push({ start: point.start, end: point.end });
  });
  return runs;
}

/** Today's first round may be yet to come. */
const gapsOf = (points) => runsOf(points, isGap).filter(({ start }) => start !== today());

/** Such as the months in which a file has only the hiring thread: a line would lie at zero. */
function thinPoints({ points, spikes }) {
  const least = Math.min(THIN.items, THIN.part * d3.max(points, ({ total }) => total));
  const isSpike = (point) => spikes?.some(({ start }) => start === point.start);
  return points.filter(
    (point) => point.total > 0 && point.total < least && !point.partial && !isSpike(point),
  );
}

/** Each outage of a source, with the line that it is marked for, if the source has its own. */
function outagesOf(reply, lines) {
  return reply.gaps.map((gap) => ({
    ...gap,
    line: lines.find(({ source }) => source === gap.source),
  }));
}

export const MUTED_TITLE = "Hidden by your mutes";

/** A spike stays on the chart, whatever is muted, but not a muted headline. */
function titleOf({ threads, saga, post }) {
  const named = [threads?.[0] && { url: post?.url, title: threads[0].title }, saga, post].filter(Boolean);
  const heard = named.find((each) => !isMuted(each));
  return named.length && !heard ? MUTED_TITLE : threadTitle(heard ?? {});
}

/** The peaks of all lines that their series list under `kind`. */
function peaksOf(lines, kind) {
  return lines.flatMap((line) =>
    (line[kind] ?? []).map((peak) => ({
      ...peak,
      title: titleOf(peak),
      line,
      place: line.points.findIndex(({ start }) => start === peak.start),
    })),
  );
}

/** From left to right. */
function strongest(peaks, most) {
  const ranked = d3.sort(
    peaks,
    ({ count, expected }) => (expected - count) / Math.sqrt(expected + 1),
  );
  return d3.sort(ranked.slice(0, most), (peak) => peak.place);
}

function scopeOf(request, reply) {
  const sources = request.source.length ? listed(request.source.map(sourceName)) : "all sources";
  const withText = request.in === "all";
  // A post's similarity is that of all its words, wherever the chart looks for exact ones.
  const matching =
    reply.min == null
      ? `exact matches in ${PLACES[request.in]}`
      : `by meaning (LSI similarity of ${reply.min} or more)`;
  const among = withText ? ", among posts that have text" : "";
  const votes = request.min_votes ? `, posts with ${request.min_votes} votes or more` : "";
  return `${sources}, by ${reply.interval}, ${matching}${among}${votes}`;
}

/** `labels` maps each query of the request to its name on the chart. */
export function chartModel(request, reply, labels, measureName) {
  const measure = MEASURES[measureName];
  const { unit } = shelfOf(request);
  const lines = reply.series.map((series, place) => ({
    ...series,
    label: labels.get(series.query) + (series.source ? ` on ${sourceName(series.source)}` : ""),
    colour: `series-${place % COLOURS}`,
  }));
  // With a line for each source, a bucket is a gap only if it is one in every line.
  const buckets = lines[0].points.map((_, place) =>
    d3.greatest(
      lines.map((line) => line.points[place]),
      (point) => point.total + point.coverage,
    ),
  );
  const thin = new Set(measure.band ? lines.flatMap(thinPoints) : []);
  const valueOf = (point) => (isGap(point) ? null : measure.value(point));
  return {
    request,
    csv: address("/trends", { ...request, format: "csv" }),
    measure,
    unit,
    title: measure.title(unit),
    lines,
    buckets,
    interval: reply.interval,
    asOf: reply.as_of,
    scope: scopeOf(request, reply),
    gaps: gapsOf(buckets),
    outages: outagesOf(reply, lines),
    breaks: reply.break_causes,
    spikes: strongest(peaksOf(lines, "spikes"), MOST_SPIKES).map((spike, place) => ({
      ...spike,
      number: place + 1,
    })),
    longThreads: strongest(peaksOf(lines, "long_threads"), MOST_SPIKES),
    valueOf,
    isDrawn: (point) => point !== undefined && valueOf(point) != null && !thin.has(point),
    thin: runsOf(buckets, (bucket) => thin.has(bucket)),
    /** The days of some buckets that lie inside the chart's range. */
    daysOf: (first, last = first) => [
      later(first.start, request.from),
      earlier(last.end, request.to),
    ],
  };
}
