// A reply of the API, whole, as indented text that folds.

import { el } from "../lib/dom.js";
import { counted } from "../lib/format.js";

// A longer list starts folded, so that what follows it is in view.
const MOST_UNFOLDED = 3;
const LONGEST_LINE = 60;

const line = (...text) => el("span.reply-line", text);

function fold(opening, lines, closing, folded) {
  return el(
    "details",
    { open: folded ? null : "" },
    el("summary", opening, el("span.elided", ` ${folded || "…"} ${closing}`)),
    el("div", lines),
    line(closing),
  );
}

function jsonTree(value, label = "", comma = "") {
  const entries = value && typeof value === "object" ? Object.entries(value) : [];
  const isList = Array.isArray(value);
  const isFlat = isList && value.every((each) => typeof each !== "object");
  if (!entries.length || (isFlat && value.join().length <= LONGEST_LINE))
    return line(label, JSON.stringify(value), comma);
  const lines = entries.map(([key, each], place) =>
    jsonTree(each, isList ? "" : `${JSON.stringify(key)}: `, place + 1 < entries.length ? "," : ""),
  );
  const [opening, closing] = isList ? "[]" : "{}";
  const folded = isList && value.length > MOST_UNFOLDED && counted(value.length, "item");
  return fold(label + opening, lines, closing + comma, folded);
}

const escaped = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function xmlTree(element) {
  const { tagName, attributes, children, textContent, previousElementSibling } = element;
  const pairs = [...attributes].map(
    ({ name, value }) => ` ${name}="${escaped(value).replaceAll('"', "&quot;")}"`,
  );
  const [opening, closing] = [`<${tagName}${pairs.join("")}`, `</${tagName}>`];
  if (!children.length)
    return line(opening, textContent ? `>${escaped(textContent)}${closing}` : "/>");
  const isRepeat = previousElementSibling?.tagName === tagName;
  const folded = isRepeat && (element.querySelector("title")?.textContent ?? "…");
  return fold(`${opening}>`, [...children].map(xmlTree), closing, folded);
}

export function replyTree(text, mediaType) {
  if (mediaType.includes("json")) return jsonTree(JSON.parse(text));
  if (!mediaType.includes("xml")) return text;
  return xmlTree(new DOMParser().parseFromString(text, "application/xml").documentElement);
}
