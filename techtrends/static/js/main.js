import { startFollowingSite } from "./lib/site.js";
import { aboutPage } from "./pages/about.js";
import { apiPage } from "./pages/api.js";
import { companiesPage } from "./pages/companies.js";
import { companyPage } from "./pages/company.js";
import { eventsPage } from "./pages/events.js";
import { explorePage } from "./pages/explore.js";
import { followingPage } from "./pages/following.js";
import { homePage } from "./pages/home.js";
import { linkPage } from "./pages/link.js";
import { postPage } from "./pages/post.js";
import { statusPage } from "./pages/status.js";
import { storiesPage } from "./pages/stories.js";
import { storyPage } from "./pages/story.js";
import { topicsPage } from "./pages/topics.js";
import { startSearchBox } from "./parts/search-box.js";
import { startSiteNotice } from "./parts/site-notice.js";

const PAGES = {
  about: aboutPage,
  api: apiPage,
  companies: companiesPage,
  company: companyPage,
  events: eventsPage,
  explore: explorePage,
  following: followingPage,
  home: homePage,
  link: linkPage,
  post: postPage,
  status: statusPage,
  stories: storiesPage,
  story: storyPage,
  topics: topicsPage,
};

const { page, key } = document.body.dataset;
// The explorer's box adds to its chart; every other box leads there.
if (page !== "explore") startSearchBox(document.querySelector(".search-box"));
startSiteNotice(page);
startFollowingSite();
PAGES[page]?.(key);
