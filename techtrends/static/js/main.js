import { ignoreSecondClicks } from "./lib/double-clicks.js";
import { keepPlace } from "./lib/place.js";
import { startFollowingSite } from "./lib/site.js";
import { startSearchBox } from "./parts/search-box.js";
import { startSiteNotice } from "./parts/site-notice.js";

const { page, key } = document.body.dataset;
const main = document.querySelector("main");
ignoreSecondClicks();
// The explorer's box adds to its chart; every other box leads there.
if (page !== "explore") startSearchBox(document.querySelector(".search-box"));
startSiteNotice(page);
startFollowingSite();
main.setAttribute("aria-busy", true);
if (page !== "missing") (await import(`./pages/${page}.js`))[`${page}Page`](key);
main.removeAttribute("aria-busy");
keepPlace();
