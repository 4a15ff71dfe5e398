// A page that is a form of filters above a list.

import { address, getOnce } from "../lib/api.js";
import { isDay, shifted } from "../lib/dates.js";
import { byId, el, fill } from "../lib/dom.js";
import { sourceName } from "../lib/format.js";
import { spanOf } from "../lib/holdings.js";
import { region } from "../lib/region.js";
import { shelfOf } from "../lib/shelves.js";
import { bindForm, isOneOfMany, showInForm, watchAddress } from "../lib/url-state.js";

/** `render(filters, signal)` gets each control's value, from the address or else `defaults`. */
export function startListPage(render, defaults = {}) {
  const form = byId("filters");
  const load = region(byId("content"));
  const valueIn = (parameters, control) =>
    isOneOfMany(control)
      ? parameters.getAll(control.name).flatMap((values) => values.toLowerCase().split(","))
      : (parameters.get(control.name) ?? defaults[control.name]);
  bindForm(form, ({ name }) => name === "days" && { from: null, to: null });
  watchAddress((parameters) =>
    load(async (signal) => {
      const given = Object.fromEntries(
        [...form.elements].map((control) => [control.name, valueIn(parameters, control)]),
      );
      const { days, ...filters } = "days" in given ? await withRecentDays(form, given) : given;
      signal.throwIfAborted();
      showInForm(form, { days, ...filters });
      return render(filters, signal);
    }),
  );
}

/** Points the CSV and feed buttons at the list at `path`, or disables them if that is null. */
export function offerFiles(path, asked, followed = asked) {
  for (const [format, parameters] of Object.entries({ csv: asked, atom: followed })) {
    const link = byId(format);
    link.classList.toggle("disabled", !path);
    if (path) link.href = address(path, { ...parameters, format });
    else link.removeAttribute("href");
  }
}

/** Lists the sources, and turns a number of days into dates, unless the reader chose some. */
async function withRecentDays(form, given) {
  const holdings = shelfOf(given).holdings(await getOnce("/status"));
  const sources = [...new Set(["", ...holdings.map(({ source }) => source), given.source ?? ""])];
  const option = (value) => el("option", { value }, value ? sourceName(value) : "All sources");
  const select = form.elements.source;
  if ([...select.options].map(({ value }) => value).join() !== sources.join() || !select.length)
    fill(select, sources.map(option));
  if (!(given.days || given.from || given.to)) return given;
  const to = isDay(given.to) ? given.to : spanOf(holdings, given.source ? [given.source] : []).last;
  const from = given.from ?? shifted(to, 1 - (Number(given.days) || 28));
  return { ...given, from, to, days: given.from || given.to ? null : given.days };
}
