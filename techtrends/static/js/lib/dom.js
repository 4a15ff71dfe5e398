// Building elements. Strings always become text nodes, so a post's words can never be markup.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** el("a.pill", { href, onclick }, "text", child). The attributes may be left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...present(children));
  return node;
}

export const byId = (id) => document.getElementById(id);

/** Replace the children. Keyboard focus passes to the new element with the same data-focus. */
export function fill(node, ...children) {
  const focused = node.contains(document.activeElement) && document.activeElement;
  node.replaceChildren(...present(children));
  if (!focused || focused.isConnected) return;
  const candidates = [...node.querySelectorAll("[data-focus]")];
  const heir = candidates.find((each) => each.dataset.focus === focused.dataset.focus);
  if (!heir) node.tabIndex = -1;
  (heir ?? node).focus({ preventScroll: true });
  if (heir?.matches(":focus-visible")) heir.scrollIntoView({ block: "nearest" });
}

/** Takes both the screen and the keyboard to a part of the page. */
export function goTo(part, focused = part) {
  focused.tabIndex = -1;
  focused.focus({ preventScroll: true });
  part.scrollIntoView();
}

export function icon(name) {
  const svg = d3.create("svg").attr("class", "icon").attr("aria-hidden", true);
  svg.append("use").attr("href", `#icon-${name}`);
  return svg.node();
}

export const isWebAddress = (text) => /^https?:\/\/\S/i.test(text ?? "");

/** A link to another site, or null for any address that is not http(s). */
export function outLink(url, label, attributes = {}) {
  if (!isWebAddress(url)) return null;
  return el(
    "a.out",
    { href: url, rel: "noopener nofollow ugc", ...attributes },
    label,
    icon("out"),
  );
}

/** A line of small facts, with dots between them. */
export const facts = (...items) =>
  el(
    "p.facts",
    present(items).map((item) => el("span", item)),
  );

export const panel = (title, ...content) =>
  el("section.panel", el("header", el("h2", title)), content);

export const tile = (label, value, detail) =>
  el("div.panel", el("dt", label), el("dd", el("strong", value), detail));

export function table(label, headings, rows, numeric = []) {
  const cell = (tag, value, column) => el(numeric.includes(column) ? `${tag}.number` : tag, value);
  return el(
    "div.table-responsive",
    { tabindex: 0, role: "region", "aria-label": label },
    el(
      "table.table",
      el(
        "thead",
        el(
          "tr",
          headings.map((heading, column) => cell("th", heading, column)),
        ),
      ),
      el(
        "tbody",
        rows.map((row) =>
          el(
            "tr",
            row.map((value, column) => cell("td", value, column)),
          ),
        ),
      ),
    ),
  );
}

/** A message from the server, whose `commands` are set as code. */
export const withCode = (text) =>
  text.split("`").map((piece, place) => (place % 2 ? el("code", piece) : piece));

export const note = (...content) => el("p.note", content);

export function setTitle(title) {
  document.title = `${title} · TechTrends`;
}

export function toast(text) {
  const message = el("p", text);
  fill(byId("toast"), message);
  setTimeout(() => message.remove(), 4000);
}
