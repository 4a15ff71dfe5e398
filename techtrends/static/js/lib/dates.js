// Days are ISO strings in UTC, as the API has them; they sort as text.

const UNITS = {
  day: d3.utcDay,
  week: d3.utcMonday,
  month: d3.utcMonth,
  quarter: d3.utcMonth.every(3),
  year: d3.utcYear,
};

export const INTERVALS = Object.keys(UNITS);
export const dayOf = (time) => new Date(time).toISOString().slice(0, 10);
export const today = () => dayOf(Date.now());
export const isDay = (text) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));
export const shifted = (day, count, unit = "day") =>
  dayOf(UNITS[unit].offset(new Date(day), count));
export function monthOf(day) {
  const start = `${day.slice(0, 7)}-01`;
  return { start, end: shifted(shifted(start, 1, "month"), -1) };
}
export const earlier = (one, other) => (one < other ? one : other);
export const later = (one, other) => (one > other ? one : other);

const written = (pattern) => (time) => d3.utcFormat(pattern)(new Date(time));

export const dayName = written("%-d %b %Y");
export const timeName = written("%-d %b %Y, %H:%M");

export function rangeName(from, to) {
  if (from === to) return dayName(from);
  const sameYear = from.slice(0, 4) === to.slice(0, 4);
  return `${sameYear ? written("%-d %b")(from) : dayName(from)} – ${dayName(to)}`;
}

export function bucketName(start, interval) {
  const patterns = {
    day: "%a %-d %b %Y",
    week: "Week of %-d %b %Y",
    month: "%b %Y",
    quarter: "Q%q %Y",
    year: "%Y",
  };
  return written(patterns[interval])(start);
}

export function ago(time) {
  const minutes = (Date.now() - new Date(time)) / 60000;
  const words = new Intl.RelativeTimeFormat("en");
  if (minutes < 1) return "just now";
  if (minutes < 90) return words.format(-Math.round(minutes), "minute");
  if (minutes < 48 * 60) return words.format(-Math.round(minutes / 60), "hour");
  return `on ${dayName(time)}`;
}
