// Saying in plain words what a chart shows: its legend, gaps and marks.

import { address } from "../lib/api.js";
import { dayName, earlier, later, rangeName, today } from "../lib/dates.js";
import { el } from "../lib/dom.js";
import { counted, listed, sourceName } from "../lib/format.js";
import { backfillCommand } from "../lib/holdings.js";
import { shelfOf } from "../lib/shelves.js";
import { breakText } from "./breaks.js";
import { MEASURES, isGap, isUncertain } from "./model.js";

const MOST_NAMED = 3;

const isClear = ({ low, high }) => low > 0 || high < 0;
const isFromNone = ({ low, before }) => low > 0 && before.count === 0;

function growthText(growth, unit) {
  const { after, before, change, low, high } = growth;
  const [size, ...interval] = [change, low, high].map(d3.format("+,.0%"));
  const [late, early] = [after, before].map(({ start, end }) => rangeName(start, end));
  if (isFromNone(growth)) return `${counted(after.count, unit)} in ${late}, and none in ${early}.`;
  const claim = isClear(growth) ? `A trend of ${size}` : "No clear change";
  return `${claim} in ${late} against ${early} (95% interval: ${interval.join(" to ")}).`;
}

function sizeOf(growth) {
  if (isFromNone(growth)) return "from zero";
  const { change } = growth;
  return change >= 2 ? `${d3.format(".2~r")(change + 1)}×` : d3.format(".0%")(Math.abs(change));
}

/** Growth is always that of the share, which a chart of another measure must say. */
function trendOf(growth, measure, unit) {
  if (growth?.low == null) return null;
  const [title, subject] = [growthText(growth, unit), measure === MEASURES.share ? "" : "share "];
  if (!isClear(growth)) return el("span", { title }, `no clear ${subject}change`);
  const way = growth.change > 0 ? "up" : "down";
  return el(`span.${way}`, { title }, `${subject}${way} ${sizeOf(growth)}`);
}

export const countButton = (count, unit, onclick) =>
  el("button.as-link", { type: "button", onclick }, counted(count, unit));

/** Change is measured between source changes, which may be far less than the chart shows. */
function stretchOf({ before, after }) {
  const years = new Set([before.start, after.end].map((day) => day.slice(0, 4)));
  return el("span.text-nowrap", `in ${[...years].join("–")}`);
}

export function legend({ lines, buckets, breaks, measure, unit }, pick) {
  const entry = (line) =>
    el(
      "li",
      el(`strong.keyed.${line.colour}`, line.label),
      countButton(
        d3.sum(line.points, (point) => point.count),
        unit,
        () => pick(line, 0, buckets.length - 1),
      ),
      trendOf(line.growth, measure, unit),
      breaks.length > 0 && line.growth?.low != null && [" ", stretchOf(line.growth)],
    );
  return el("ul.legend", lines.map(entry));
}

/** Posts may have been collected for days whose comments were not. */
export const nothingOf = (unit) => (unit === "post" ? "Nothing was" : `No ${unit}s were`);

const fillWith = (command) => ["The operator can fill this with ", el("code.command", command)];

/** How to fill the days from `from` to `to`, unless they are still to come. */
export function howToFill(request, from, to) {
  if (from > today()) return null;
  const command = backfillCommand(
    shelfOf(request),
    request.source,
    later(from, "2006-10-01"),
    earlier(to, today()),
  );
  return to >= "2006-10-01" && fillWith(command);
}

function some(names) {
  const more = names.length - MOST_NAMED;
  return listed(more > 0 ? [...names.slice(0, MOST_NAMED), `${more} more`] : names);
}

/** A backfill skips what was collected, so one command covers all of a source's outages. */
function outageNote(shelf, [source, outages]) {
  const ranges = outages.map(({ start, end }) => rangeName(start, end));
  return {
    text: `${sourceName(source)} was not fully collected for ${some(ranges.reverse())}.`,
    advice:
      outages[0].backfill &&
      fillWith(backfillCommand(shelf, [source], outages[0].start, outages.at(-1).end)),
  };
}

/** What the lines leave out. A picture has the `text`, and a page its `advice` as well. */
export function omissions({ gaps, thin, outages, daysOf, request, unit }) {
  const isOutage = ([from, to]) => outages.some(({ start, end }) => start <= from && to <= end);
  const named = (ranges) => some(ranges.map((range) => rangeName(...range)));
  const days = gaps.map((gap) => daysOf(gap)).filter((range) => !isOutage(range));
  const bySource = d3.groups(outages, ({ source }) => source);
  return [
    ...bySource.map((group) => outageNote(shelfOf(request), group)),
    days.length > 0 && {
      text: `${nothingOf(unit)} collected for ${named(days)}.`,
      advice: howToFill(request, days[0][0], days.at(-1)[1]),
    },
    thin.length > 0 && {
      text: `There are too few ${unit}s to draw a share for ${named(thin.map((run) => daysOf(run)))}.`,
      advice: "The table has the numbers.",
    },
  ].filter(Boolean);
}

export const gapNotes = (model) =>
  omissions(model).map(({ text, advice }) => el("p.quiet.gap-note", `${text} `, advice));

/** A key to the marks that this chart has, which opens to their explanations. */
export function marksExplained({ measure, buckets, gaps, outages, breaks, lines, asOf, unit }) {
  const changes = breaks.map((change) =>
    el("li", `${dayName(change.date)}, ${breakText(change, unit)}`),
  );
  const measured = lines.filter((line) => line.growth?.low != null);
  const growths = measured.map(({ label, growth }) =>
    el("li", `${label}: ${growthText(growth, unit)}`),
  );
  const hasUncertain = buckets.some((bucket) => isUncertain(bucket) && !isGap(bucket));
  const marks = [
    measure.band && [
      "band",
      "95% interval",
      [
        "Where two bands overlap widely, the difference may be chance.",
        unit === "comment" && " They allow for comments coming in threads.",
      ],
    ],
    hasUncertain && [
      "partial",
      "Partial",
      "Dashes lead to a period that is cut short, or was only partly collected.",
    ],
    gaps.length > 0 && [
      "gap",
      "Not collected",
      "There are no numbers for this period, which is not the same as zero.",
    ],
    outages.length > 0 && [
      "outage",
      "Outage",
      "A bar on the axis marks days that a source missed, in its line's colour if it has one.",
      outages[0].line && `.${outages[0].line.colour}`,
    ],
    breaks.length > 0 && [
      "break",
      "Source change",
      [
        `The mix of ${unit}s changed, so a line can move though interest did not.`,
        el("ul", changes),
      ],
    ],
  ].filter(Boolean);
  const key = ([kind, name, , colour = ""]) => el("span", el(`i.mark-${kind}${colour}`), name);
  const explained = (name, ...text) => el("li", el("strong", `${name}. `), text);
  return el(
    "details.key",
    el("summary", marks.map(key), el("span.as-link", "How to read this")),
    el(
      "ul.marks",
      marks.map(([, name, text]) => explained(name, text)),
      growths.length > 0 &&
        explained(
          "Up and down",
          "The trend in share, fitted over a stretch that has no source change.",
          el("ul", growths),
        ),
      explained(
        "Check it",
        `Click a point to list exactly the ${unit}s that it counts, or drag to zoom.`,
      ),
      explained(
        `As of ${dayName(asOf)}`,
        el("a", { href: address("/about") }, "How the numbers are made"),
      ),
    ),
  );
}
