import { get, pageOf } from "../lib/api.js";
import { dayName } from "../lib/dates.js";
import { byId, el, facts, panel, setTitle } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { RENEW, region } from "../lib/region.js";
import { figureLink, heardEvent, partyList, statusTag } from "../parts/events.js";
import { eventTag } from "../parts/posts.js";
import { timeline } from "../parts/stories.js";

const summary = (event) =>
  facts(
    figureLink(event),
    `First reported ${dayName(event.time)}`,
    event.updated !== event.time && `${event.status} ${dayName(event.updated)}`,
    event.story && el("a", { href: pageOf("story", event.story) }, "Its story"),
  );

export function eventPage(key) {
  const load = region(byId("content"), RENEW.never);
  load(async (signal) => {
    const event = await get(`/events/${key}`, {}, signal);
    const { sentence } = (await heardEvent(event, signal)) ?? event;
    setTitle(sentence);
    // A merged event answers under its new id.
    history.replaceState(null, "", pageOf("event", event.id));
    return [
      el(
        "header.page-head",
        el("h1", sentence),
        el("div.tags.mb-2", eventTag(event.event), statusTag(event)),
        el("div", summary(event)),
      ),
      el(
        "div.halves",
        panel(counted(event.posts, "report"), timeline(event.threads)),
        panel("Companies", partyList(event)),
      ),
    ];
  });
}
