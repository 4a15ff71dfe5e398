import { ignoreSecondClicks } from "./lib/double-clicks.js";
import { keepPlace } from "./lib/place.js";
import { startFollowingSite } from "./lib/site.js";
import { startSearchBox } from "./parts/search-box.js";
import { startSiteNotice } from "./parts/site-notice.js";

const { page, key } = document.body.dataset;
const main = document.querySelector("main");
ignoreSecondClicks();
// The box of a query bar adds to its own page; every other box leads to the explorer.
if (!main.querySelector(".query-bar")) startSearchBox(document.querySelector(".search-box"));
startSiteNotice(page);
startFollowingSite();
main.setAttribute("aria-busy", true);
if (page !== "missing") (await import(`./pages/${page}.js`))[`${page}Page`](key);
main.removeAttribute("aria-busy");
keepPlace();
