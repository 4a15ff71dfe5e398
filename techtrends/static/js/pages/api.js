// The API's reference, made from its OpenAPI document, with a form to try each operation.

import { address, get, send } from "../lib/api.js";
import { byId, el, withCode } from "../lib/dom.js";
import { RENEW, region, showOutcome } from "../lib/region.js";
import { replyTree } from "../parts/reply-tree.js";

/** Values by path and parameter, where the document's own may name nothing that this site has. */
async function examplesAtHand(signal) {
  // The reference is still of use while the site has nothing to list.
  const listed = (path, parameters) =>
    get(path, parameters, signal).then(
      ({ results }) => results,
      () => [],
    );
  const [posts, [story], [company], comments] = await Promise.all([
    listed("/documents", { sort: "popularity", facets: false }),
    listed("/stories", { group: "saga", limit: 1 }),
    listed("/companies", { limit: 1 }),
    listed("/search", { query: "rust", in: "comments", sort: "date", facets: false }),
  ]);
  const post = posts[0]?.id;
  const link = posts.find(({ url }) => url)?.url;
  return {
    "/documents/{id}": { id: post },
    "/documents/{id}/comments": { id: comments.find((each) => each.post)?.post ?? post },
    "/example": { link },
    "/links/variants": { url: link && `${link.split("?")[0]}?page=2` },
    "/stories/{id}": { id: story?.id },
    "/sagas/{id}": { id: story?.saga },
    "/companies": { query: company?.name },
    "/companies/{id}": { id: company?.id },
    "/companies/{id}/similar": { id: company?.id },
    "/browsemaps/{name}": { key: post },
    "/activity": { body: JSON.stringify({ entity: "post", key: post ?? 1, action: "view" }) },
  };
}

/** An optional filter is left empty, since it could leave nothing to see. */
function exampleOf({ name, required, schema }, path) {
  const isNeeded = required || (path === "/search" && name === "query");
  return isNeeded ? (schema.items ?? schema).examples?.[0] : null;
}

function control({ name, required, schema }, value) {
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

const field = (parameter, value) =>
  el(
    "label.parameter",
    el("code", parameter.name, parameter.required && " *"),
    control(parameter, value),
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
  const reply = el(
    "pre",
    { tabindex: 0 },
    replyTree(await response.text(), response.headers.get("Content-Type") ?? ""),
  );
  const unfold = () => reply.querySelectorAll("details").forEach((part) => (part.open = true));
  return [
    el(
      "p.mt-3.mb-1",
      el(response.ok ? "span.state.ok" : "span.state.failing", response.status),
      " ",
      el("code", `${method} ${location.origin}${url}`),
    ),
    reply.querySelector("details:not([open])") &&
      el("button.btn.btn-quiet", { type: "button", onclick: unfold }, "Unfold all"),
    reply,
  ];
}

function operation(method, path, { summary, description, parameters = [] }, examples = {}) {
  const output = el("div", { "aria-live": "polite" });
  function onsubmit(event) {
    event.preventDefault();
    showOutcome(output, () => attempt(method, path, event.target));
  }
  const body = el("textarea.form-control.form-control-sm", { name: "body" }, examples.body);
  const fields = d3
    .sort(parameters, ({ name, required }) => !(required || name === "query"))
    .map((each) => field(each, examples[each.name] ?? exampleOf(each, path)));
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
      fields,
      method === "POST" && el("label.parameter", el("code", "body"), body),
      el("button.btn.btn-primary.mt-2", "Send"),
    ),
    output,
  );
}

export function apiPage() {
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const [{ paths }, examples] = await Promise.all([
      get("/openapi.json", {}, signal),
      examplesAtHand(signal),
    ]);
    const first = ["/search", "/trends", "/topics"];
    const ordered = [...first, ...Object.keys(paths).filter((path) => !first.includes(path))];
    const operations = (path) =>
      Object.entries(paths[path]).map(([method, details]) =>
        operation(method.toUpperCase(), path, details, examples[path]),
      );
    return el("div.panel", ordered.map(operations));
  });
}
