// A post's comments: a tree that folds, or the comments that a search found.

import { action } from "../chart/figure.js";
import { el, fill, note, outLink } from "../lib/dom.js";
import { counted, sourceName, whole } from "../lib/format.js";
import { RENEW, loaded } from "../lib/region.js";
import { changed, navigate, parameters, watchAddress } from "../lib/url-state.js";
import { longList } from "./long-list.js";
import { foundRow, treeRow } from "./row.js";
import { finder, isLive, readThread, unfolded } from "./tree.js";

const TYPING_MS = 200;
// A source's own count lags behind deletions.
const NEARLY_ALL = 0.95;

function findBox() {
  let timer;
  function oninput() {
    clearTimeout(timer);
    const find = () =>
      navigate({ find: box.value, comment: null }, { replace: parameters().has("find") });
    timer = setTimeout(find, TYPING_MS);
  }
  const box = el("input.form-control.form-control-sm", {
    type: "search",
    "aria-label": "Search this thread",
    placeholder: "Search this thread",
    maxlength: 200,
    autocapitalize: "off",
    oninput,
  });
  return box;
}

function partNote(post, held) {
  const rest = outLink(post.discussion, sourceName(post.source));
  return (
    held < post.comments * NEARLY_ALL &&
    note(
      `Only part of this thread is here: ${whole(held)} of its ${counted(post.comments, "comment")}.`,
      rest && [" The rest are on ", rest],
    )
  );
}

function threadOf(post, comments) {
  const byKey = new Map(comments.map((comment) => [comment.source_id, comment]));
  const held = comments.filter(isLive).length;
  const folded = new Set();
  let linked, search;

  const list = longList((comment) =>
    search
      ? foundRow(comment, post, search.patterns)
      : treeRow(comment, post, {
          isFolded: folded.has(comment),
          isLinked: comment === linked,
          toggle: () => toggle(comment),
        }),
  );
  const [box, count, missing] = [findBox(), el("p.quiet", { role: "status" }), el("div")];
  const foldAll = action("Fold all", () => {
    const tops = folded.size ? [] : comments.filter(({ under }) => !under);
    folded.clear();
    for (const top of tops) folded.add(top);
    draw();
  });

  function showFolds() {
    foldAll.textContent = folded.size ? "Unfold all" : "Fold all";
    foldAll.hidden = Boolean(search);
  }

  function draw(from) {
    const shown = search ? comments.filter(search.isMatch) : unfolded(comments, folded);
    list.show(shown, from);
    showFolds();
    fill(count, search && `${whole(shown.length)} of `, counted(held, "comment"));
  }

  function toggle(comment) {
    if (!folded.delete(comment)) folded.add(comment);
    list.change(unfolded(comments, folded), comment);
    list.focusOn(comment);
    showFolds();
  }

  /** The arrow keys, as in a file tree. */
  function moveByKey(event) {
    if (!event.target.matches(".fold") || event.altKey || event.metaKey) return;
    const comment = byKey.get(event.target.dataset.focus);
    const isFolded = folded.has(comment);
    const act = {
      ArrowUp: () => list.focusOn(comment, -1),
      ArrowDown: () => list.focusOn(comment, 1),
      ArrowLeft: () => (isFolded ? list.focusOn(comment.under ?? comment) : toggle(comment)),
      ArrowRight: () => (isFolded ? toggle(comment) : list.focusOn(comment, 1)),
    }[event.key];
    if (!act) return;
    act();
    event.preventDefault();
  }

  /** So that Back returns to the comment whose link was followed, however far down it is. */
  function noteDeparture({ target, ctrlKey, metaKey }) {
    const comment = target.closest("a")?.closest(".comment").dataset.comment;
    if (comment && !ctrlKey && !metaKey)
      history.replaceState(history.state, "", changed({ comment }));
  }
  list.node.addEventListener("click", noteDeparture, { capture: true });
  list.node.addEventListener("keydown", moveByKey);

  function goToLinked() {
    const row = list.rowOf(linked);
    if (!row) return;
    row.querySelector("button, a").focus({ preventScroll: true });
    row.scrollIntoView({ behavior: "instant" });
  }

  watchAddress((address) => {
    const [find, key] = [address.get("find") ?? "", address.get("comment")];
    if (document.activeElement !== box || !find) box.value = find;
    search = find.trim() ? finder(find) : null;
    linked = byKey.get(key);
    for (let above = linked; above; above = above.under) folded.delete(above);
    fill(
      missing,
      key &&
        !linked &&
        note("The comment that this link names is not here. It may have been removed."),
    );
    draw(linked);
    // The first time, the list is not yet on the page.
    requestAnimationFrame(goToLinked);
  });
  return [
    el("div.toolbar.thread-tools", count, box, foldAll),
    partNote(post, held),
    missing,
    list.node,
  ];
}

export const threadPanel = (post) =>
  el(
    "section.panel",
    { "aria-label": "Comments" },
    el("h2", "Comments"),
    loaded(async (signal) => threadOf(post, await readThread(post.id, signal)), RENEW.never),
  );
