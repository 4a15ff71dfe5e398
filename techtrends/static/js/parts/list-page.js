// A page that is a form of filters above a list.

import { getOnce } from "../lib/api.js";
import { byId, el, fill } from "../lib/dom.js";
import { sourceName } from "../lib/format.js";
import { region } from "../lib/region.js";
import { bindForm, showInForm, watchAddress } from "../lib/url-state.js";

/** `render(filters, signal, showDefaults)` gets the value of each control, from the address. */
export function startListPage(render) {
  const form = byId("filters");
  const load = region(byId("content"));
  const names = [...form.elements].map((control) => control.name);
  bindForm(form);
  watchAddress((parameters) =>
    load(async (signal) => {
      if (form.elements.source?.length === 0) await addSources(form.elements.source);
      signal.throwIfAborted();
      const filters = Object.fromEntries(names.map((name) => [name, parameters.get(name)]));
      showInForm(form, filters);
      return render(filters, signal, (defaults) => showInForm(form, defaults));
    }),
  );
}

async function addSources(select) {
  const { holdings } = await getOnce("/status");
  const option = ({ source }) => el("option", { value: source }, sourceName(source));
  fill(select, el("option", { value: "" }, "All sources"), holdings.map(option));
}
