// The API's reference, made from its OpenAPI document, with a form to try each operation.

import { address, get, send } from "../lib/api.js";
import { byId, el, withCode } from "../lib/dom.js";
import { RENEW, region, showOutcome } from "../lib/region.js";

const LONGEST_SHOWN = 20000;
const EXAMPLES = { query: "rust", id: "1", name: "posts", key: "1", company_id: "apple" };
const EXAMPLE_BODY = '{"entity": "post", "key": 1, "action": "view"}';

function control({ name, required, schema }) {
  const options = (schema.enum ?? (schema.type === "boolean" ? [true, false] : [])).filter(
    (option) => option != null,
  );
  if (options.length) {
    const unset = el(
      "option",
      { value: "" },
      schema.default == null ? "" : `default: ${schema.default}`,
    );
    return el(
      "select.form-select.form-select-sm",
      { name },
      unset,
      options.map((option) => el("option", String(option))),
    );
  }
  const value = required || name === "query" ? EXAMPLES[name] : null;
  const attributes = { name, required: required || null };
  if (schema.type === "array")
    return el(
      "textarea.form-control.form-control-sm",
      { ...attributes, rows: 1, placeholder: "One on each line" },
      value,
    );
  return el("input.form-control.form-control-sm", {
    ...attributes,
    value,
    placeholder: schema.default,
    type: schema.format === "date" ? "date" : "text",
  });
}

const field = (parameter) =>
  el(
    "label.parameter",
    el("code", parameter.name, parameter.required && " *"),
    control(parameter),
    el("span.quiet", parameter.description),
  );

async function attempt(method, path, form) {
  const { body, ...given } = Object.fromEntries(new FormData(form));
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(given[name]));
  const query = Object.entries(given).filter(([name]) => !path.includes(`{${name}}`));
  const url = address(
    filled,
    Object.fromEntries(query.map(([name, value]) => [name, value.split(/\r?\n/)])),
  );
  const response = await send(url, { method, body });
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const text = isJson ? JSON.stringify(await response.json(), null, 2) : await response.text();
  return [
    el(
      "p.mt-3.mb-1",
      el(response.ok ? "span.state.ok" : "span.state.failing", response.status),
      " ",
      el("code", `${method} ${location.origin}${url}`),
    ),
    el("pre", { tabindex: 0 }, text.slice(0, LONGEST_SHOWN), text.length > LONGEST_SHOWN && "\n…"),
  ];
}

function operation(method, path, { summary, description, parameters = [] }) {
  const output = el("div", { "aria-live": "polite" });
  function onsubmit(event) {
    event.preventDefault();
    showOutcome(output, () => attempt(method, path, event.target));
  }
  const body = el("textarea.form-control.form-control-sm", { name: "body" }, EXAMPLE_BODY);
  return el(
    "details.operation",
    el(
      "summary",
      el("span.tag", method),
      el("code", path),
      el("span.quiet", withCode(summary ?? "")),
    ),
    description && el("p", withCode(description)),
    el(
      "form",
      { onsubmit },
      d3.sort(parameters, ({ name, required }) => !(required || name === "query")).map(field),
      method === "POST" && el("label.parameter", el("code", "body"), body),
      el("button.btn.btn-primary.mt-2", "Send"),
    ),
    output,
  );
}

export function apiPage() {
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const { paths } = await get("/openapi.json", {}, signal);
    const first = ["/search", "/trends", "/topics"];
    const ordered = [...first, ...Object.keys(paths).filter((path) => !first.includes(path))];
    const operations = (path) =>
      Object.entries(paths[path]).map(([method, details]) =>
        operation(method.toUpperCase(), path, details),
      );
    return el("div.panel", ordered.map(operations));
  });
}
