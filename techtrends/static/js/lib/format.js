// Numbers and names, as readers see them.

const SOURCES = new Map([
  ["hackernews", "Hacker News"],
  ["reddit", "Reddit"],
  ["lobsters", "Lobsters"],
  ["feeds", "Blogs"],
]);

export const whole = d3.format(",d");
export const percent = d3.format(".0%");
export const decimal = (value) =>
  d3.format(value >= 100 ? ",.0f" : value >= 1 ? ".1f" : ".2~f")(value);
export const counted = (count, one, many = `${one}s`) =>
  `${whole(count)} ${count === 1 ? one : many}`;
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sourceName = (source) => SOURCES.get(source) ?? source;

/** A currency may be unknown. */
export const money = ({ value, currency }, digits = 4) =>
  new Intl.NumberFormat("en-US", {
    ...(currency && { style: "currency", currency }),
    notation: "compact",
    maximumSignificantDigits: digits,
  }).format(value);

export function siteOf(url) {
  try {
    return new URL(url).hostname.replace(/^www\./, "");
  } catch {
    return "";
  }
}
