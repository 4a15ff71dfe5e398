// Buttons that put something on one of the reader's lists, or take it off.

import { report } from "../lib/activity.js";
import { el, fill, icon } from "../lib/dom.js";
import { reader } from "../lib/reader.js";

export function setListed(list, item, isWanted) {
  if (isWanted) list.add(item);
  else list.remove(item);
  if (list === reader.companies) report("company", item.id, isWanted ? "follow" : "unfollow");
}

function toggle(list, item, [off, on], name = "") {
  const button = el("button.btn.btn-quiet", {
    type: "button",
    onclick: () => setListed(list, item, !list.has(item)),
  });
  function show() {
    const isOn = list.has(item);
    button.classList.toggle("is-on", isOn);
    fill(
      button,
      icon(isOn ? "check" : "plus"),
      isOn ? on : off,
      el("span.visually-hidden", ` ${name}`),
    );
  }
  list.watch(show);
  show();
  return button;
}

export const followCompany = ({ id, name }) =>
  toggle(reader.companies, { id, name }, ["Follow", "Following"], name);

export const followSearch = (follow) =>
  toggle(reader.searches, follow, ["Follow", "Following"], "this search");

export const muteSite = (site) =>
  toggle(reader.mutedSites, site, [`Mute ${site}`, `Muted ${site}`]);
