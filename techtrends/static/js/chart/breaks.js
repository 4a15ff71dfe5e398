// The causes of source changes, in plain words.

import { sourceName } from "../lib/format.js";

const MEANINGS = {
  "source began": "its UNITs are counted from here on",
  "source ended": "its UNITs stop here",
  "complete collection began": "every UNIT is collected from here on, and only a selection before",
  "complete collection ended": "only a selection is collected from here on, and every UNIT before",
  "a large channel began": "a subreddit or feed that is a large part of it begins here",
  "a large channel ended": "a subreddit or feed that is a large part of it stops here",
};
const SELECTION = /^selection changed (.+)/;
const RESELECTED = "its imported history goes $1, so its UNITs were probably chosen differently";

export function breakText({ source, cause, query }, unit) {
  const meaning = query
    ? `${cause} in its data here, which moves the line of ${query}`
    : (MEANINGS[cause] ?? cause.replace(SELECTION, RESELECTED));
  return `${sourceName(source)}: ${meaning.replaceAll("UNIT", unit)}.`;
}
