import { get } from "../lib/api.js";
import { withCode } from "../lib/dom.js";
import { empty } from "../lib/region.js";
import { startListPage } from "../parts/list-page.js";
import { currentCursor, pager } from "../parts/pager.js";
import { unmutedList } from "../parts/posts.js";
import { storyItem } from "../parts/stories.js";

export function storiesPage() {
  const render = async (filters, signal) => {
    const reply = await get("/stories", { ...filters, cursor: currentCursor() }, signal);
    if (!reply.results.length)
      return empty("No stories in these days", reply.notices.map(withCode));
    return [unmutedList(reply.results, storyItem), pager(reply.next)];
  };
  startListPage(render, { days: 7 });
}
