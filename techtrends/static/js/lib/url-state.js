// A page's state lives in its address, so links, reloads and the back button all restore it.

import { queryString } from "./api.js";
import { moveTo } from "./place.js";

// Controls that report a change at each key.
const STEPWISE = ["date", "number", "range"];

let render = () => {};
// The control that the reader is typing in, which a renewal of the page must leave alone.
let halfTyped;

export const parameters = () => new URLSearchParams(location.search);

/** This page with some parameters replaced. Any change but paging returns to the first page. */
export function changed(changes) {
  const now = parameters();
  const kept = Object.fromEntries([...now.keys()].map((name) => [name, now.getAll(name)]));
  return location.pathname + queryString({ ...kept, page: null, ...changes });
}

export function navigate(changes, { replace = false } = {}) {
  const next = changed(changes);
  if (replace) history.replaceState(history.state, "", next);
  else if (next !== location.pathname + location.search) moveTo(next);
  render(parameters());
}

export function watchAddress(show) {
  render = show;
  addEventListener("popstate", () => render(parameters()));
  render(parameters());
}

/** Attributes of a link that changes the state in place, and still opens in a new tab. */
export function stateLink(changes, after) {
  return {
    href: changed(changes),
    onclick(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      navigate(changes);
      after?.();
    },
  };
}

/** Whether a control is one of several checkboxes that share a name, and so a list of values. */
export const isOneOfMany = (control) =>
  control.type === "checkbox" && control.form.elements[control.name] !== control;

function valueOf(control) {
  if (isOneOfMany(control)) return new FormData(control.form).getAll(control.name);
  return control.type === "checkbox" && !control.checked ? "no" : control.value.trim();
}

/** A named range and a pair of dates each put an end to the other. */
export const DATES_ALONG_WITH = {
  range: { from: null, to: null },
  from: { range: null },
  to: { range: null },
};

/** Each control sets the parameter of its name, and whatever `alongWith(control)` adds. */
export function bindForm(form, alongWith = () => ({})) {
  // The address that the reader's typing has led to. More typing refines that entry of the history.
  let typedTo;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => (halfTyped = target));
  form.addEventListener("focusout", ({ target, relatedTarget }) => {
    halfTyped = null;
    if (relatedTarget?.type !== target.type) typedTo = null;
  });
  form.addEventListener("change", ({ target }) => {
    // A year is invalid while it is half typed.
    if (!target.checkValidity()) return;
    halfTyped = null;
    const value = valueOf(target);
    const before = location.href;
    navigate({ [target.name]: value, ...alongWith(target) }, { replace: typedTo === before });
    if (location.href !== before) typedTo = STEPWISE.includes(target.type) ? location.href : null;
  });
}

export function showInForm(form, values) {
  for (const control of form.elements) {
    if (!(control.name in values) || control === halfTyped) continue;
    const shown = [values[control.name] ?? ""].flat().map(String);
    if (["radio", "checkbox"].includes(control.type))
      control.checked = shown.includes(control.value);
    else if (control.value !== shown[0]) control.value = shown[0];
  }
}
