import { call } from "../lib/api.js";
import { byId, note } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { reader } from "../lib/reader.js";
import { showOutcome } from "../lib/region.js";

async function erase() {
  for (const list of [reader.viewedPosts, reader.viewedCompanies, reader.caughtUp]) list.set([]);
  const { erased } = await call("/activity", {}, { method: "DELETE" });
  return note(`Erased ${counted(erased, "record")}.`);
}

export function aboutPage() {
  byId("erase").addEventListener("click", () => showOutcome(byId("erased"), erase));
}
