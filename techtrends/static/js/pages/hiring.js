import { demandView } from "../hiring/demand.js";
import { listView } from "../hiring/list.js";
import { salariesView } from "../hiring/salaries.js";
import { ALONG_WITH, planFor } from "../hiring/state.js";
import { talkView } from "../hiring/talk.js";
import { volumeView } from "../hiring/volume.js";
import { getOnce } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { region } from "../lib/region.js";
import { SHELVES } from "../lib/shelves.js";
import { published } from "../lib/site.js";
import { bindForm, showInForm, watchAddress } from "../lib/url-state.js";
import { unpublished } from "../parts/unpublished.js";

const COUNTED = ["query", "range", "from", "to"];
const LISTED = ["counted", "bucket", "place", "remote", "pay", "currency", "page"];
// Each part's id, its view, and the parameters whose change makes it load again.
const PARTS = [
  ["volume", volumeView, [...COUNTED, "view"]],
  ["talk", talkView, [...COUNTED, "view", "talk"]],
  ["demand", demandView, COUNTED],
  ["salaries", salariesView, [...COUNTED, "currency"]],
  ["job-list", listView, ["query", ...LISTED]],
];

function showControls(forms, { currencies, controls }) {
  for (const form of forms) {
    const select = form.elements.currency;
    const options = currencies.map((code) => el("option", code));
    if (select && select.textContent !== currencies.join("")) fill(select, options);
    showInForm(form, controls);
  }
}

function startPart([id, view, names], forms) {
  const load = region(byId(id));
  let shown;
  return (parameters) => {
    const key = JSON.stringify(names.map((name) => parameters.getAll(name)));
    if (key === shown) return;
    shown = key;
    load(async (signal) => {
      const plan = await planFor();
      signal.throwIfAborted();
      showControls(forms, plan);
      return view(plan, signal);
    });
  };
}

function start() {
  const forms = [...byId("hiring").querySelectorAll("form")];
  const parts = PARTS.map((part) => startPart(part, forms));
  for (const form of forms) bindForm(form, ({ name }) => ALONG_WITH[name]);
  byId("hiring").hidden = false;
  watchAddress((parameters) => parts.forEach((show) => show(parameters)));
}

export function hiringPage() {
  region(byId("content"))(async () => {
    const status = await getOnce("/status");
    if (!published(status, "jobs")) return el("div.panel", unpublished(SHELVES.jobs, status));
    if (byId("hiring").hidden) start();
    return null;
  });
}
