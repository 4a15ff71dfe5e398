// Reporting what a reader does, for "also viewed" and related searches.

import { address } from "./api.js";

// The server refuses longer keys, and a query that long is nobody else's anyway.
const LONGEST_KEY = 200;

export function report(entity, keys, action) {
  const optedOut = navigator.doNotTrack === "1" || navigator.globalPrivacyControl;
  const rows = [keys]
    .flat()
    .map((key) => ({ entity, key: String(key), action }))
    .filter((row) => row.key.length <= LONGEST_KEY);
  if (optedOut || !rows.length || !("record" in document.body.dataset)) return;
  navigator.sendBeacon(address("/activity"), JSON.stringify(rows));
}
