// The queries being compared, and the box that adds to them.

import { byId, el, fill, note, toast } from "../lib/dom.js";
import { listed } from "../lib/format.js";
import { navigate, parameters, stateLink } from "../lib/url-state.js";
import { chip } from "../parts/chip.js";
import { MOST_QUERIES, startSearchBox } from "../parts/search-box.js";
import { NO_BUCKET, colourOf, readState } from "./state.js";

const AT_MOST = `At most ${MOST_QUERIES} queries can be compared`;

/** The changes of state that make these the queries. */
export function withQueries(query, tab = null) {
  const literal = parameters()
    .getAll("literal")
    .filter((typed) => query.includes(typed));
  return { query, literal, tab, filter: null, ...NO_BUCKET };
}

/** Returns show(state). */
export function startQueryBar() {
  const form = document.querySelector(".search-box");
  const input = form.elements.query;
  const invitation = input.placeholder;
  let [shown, edited] = [[], null];

  /** The box stands in for the chip of the query that is being edited. */
  function setEdited(query) {
    edited = query;
    shown.forEach((each, place) => (byId("chips").children[place].hidden = each === edited));
  }

  function edit(query) {
    setEdited(query);
    input.value = query;
    input.focus();
  }

  function remove(query) {
    const { leftOut } = readState(parameters());
    navigate(withQueries([...shown, ...leftOut].filter((other) => other !== query)));
    input.focus();
  }

  function drawChips(state) {
    const item = (query, place) => {
      const label = el(
        "button.keyed",
        { type: "button", title: "Edit", onclick: () => edit(query) },
        query,
      );
      return chip(query, label, () => remove(query), colourOf(state, place));
    };
    fill(byId("chips"), shown.map(item));
    input.placeholder = shown.length ? "Add to compare" : invitation;
  }

  startSearchBox(form, (entered) => {
    const { queries } = readState(parameters());
    const place = queries.includes(edited) ? queries.indexOf(edited) : queries.length;
    const all = [...new Set([...queries.slice(0, place), entered, ...queries.slice(place + 1)])];
    if (all.length > MOST_QUERIES) return toast(`${AT_MOST}; remove one first.`);
    [edited, input.value] = [null, ""];
    navigate(withQueries(all, all.length > 1 ? entered : null));
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && edited) {
      input.value = "";
      setEdited(null);
    } else if (event.key === "Backspace" && !event.repeat && !input.value && shown.length) {
      event.preventDefault();
      if (edited) remove(edited);
      else edit(shown.at(-1));
    }
  });
  input.addEventListener("blur", () => {
    // Another window may be where the reader copies from.
    if (document.activeElement === input) return;
    if (input.value === edited) input.value = "";
    setEdited(null);
  });
  // A chip that came back as the button went down would move the others from under the pointer.
  form.addEventListener("mousedown", (event) => event.target !== input && event.preventDefault());

  return function show(state) {
    shown = state.queries;
    drawChips(state);
    setEdited(shown.includes(edited) ? edited : null);
  };
}

export function leftOutNote({ leftOut }) {
  const names = listed(leftOut.map((query) => `“${query}”`));
  return leftOut.length > 0 && note(`${AT_MOST}, so this chart leaves out ${names}.`);
}

/** Says which words were read as topics, with a link for each that undoes it. */
export function senseNotes(state, queries) {
  const read = queries.filter(({ topics }) => topics.length);
  const entry = ({ typed, topics, isLiteral }) => {
    const words = listed(topics.map(({ word }) => `“${word}”`));
    const names = listed(topics.map(({ name }) => name));
    const literal = isLiteral
      ? state.literal.filter((other) => other !== typed)
      : [...state.literal, typed];
    const link = { ...stateLink({ literal }), "data-focus": typed };
    return isLiteral
      ? el("li", `${words} is matched as a word. `, el("a", link, `Use the topic ${names}`))
      : el("li", `${words} is read as the topic ${names}. `, el("a", link, "Match the word"));
  };
  return read.length > 0 && el("ul.senses", read.map(entry));
}
