// The reader's place in each entry of the history. The browser's own memory of it is no use here,
// since it scrolls before the lists have arrived.

const PAUSE_MS = 400;
const READER_MOVES = ["wheel", "pointerdown", "keydown"];

let timer;
// Set while a place waits for the page to load.
let returning;

const linksTo = (href) => [...document.links].filter((link) => link.href === href);

/** A link that is being followed marks the place even if what is above it changes height. */
function notePlace(link) {
  clearTimeout(timer);
  if (returning) return;
  const followed = link && {
    href: link.href,
    order: linksTo(link.href).indexOf(link),
    top: link.getBoundingClientRect().top,
  };
  history.replaceState({ top: scrollY, followed }, "");
}

function scrollBack({ top, followed }) {
  const link = followed && linksTo(followed.href)[followed.order];
  const isShown = link && !link.closest("details:not([open])") && link.offsetParent;
  if (isShown) link.focus({ preventScroll: true });
  const moved = isShown && scrollY + link.getBoundingClientRect().top - followed.top;
  scrollTo({ top: isShown ? moved : top, behavior: "instant" });
}

export const isReturningDownThePage = () => Boolean(returning) && history.state?.top > 0;

function stopReturning() {
  cancelAnimationFrame(returning);
  returning = null;
}

function returnToPlace() {
  clearTimeout(timer);
  stopReturning();
  const place = history.state;
  function whenLoaded() {
    const isLoading = document.querySelector("[aria-busy]");
    returning = isLoading ? requestAnimationFrame(whenLoaded) : null;
    // A slow part, such as a page that is being fetched, doesn't hold up the rest.
    scrollBack(place);
  }
  if (place) returning = requestAnimationFrame(whenLoaded);
}

/** Adds an entry to the history. */
export function moveTo(address) {
  if (history.state?.top !== scrollY) notePlace();
  stopReturning();
  history.pushState({ top: scrollY }, "", address);
}

/** Call this once the page has begun to load its parts. */
export function keepPlace() {
  history.scrollRestoration = "manual";
  addEventListener("popstate", returnToPlace);
  addEventListener("pageshow", ({ persisted }) => persisted && returnToPlace());
  for (const name of READER_MOVES) addEventListener(name, stopReturning, { passive: true });
  addEventListener("click", ({ target }) => notePlace(target.closest("a[href]")), true);
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = setTimeout(notePlace, PAUSE_MS);
  });
  returnToPlace();
}
