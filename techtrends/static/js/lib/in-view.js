// Parts of a page that ask the server for nothing until the reader comes to them.

import { isReturningDownThePage } from "./place.js";
import { region } from "./region.js";

// A part that is only scrolled past must not grow, and move what the reader is on the way to.
const STAY_MS = 300;

/** Fills `node` as a region does, once it is in view. Until then it is empty, and not busy. */
export function loadedInView(node, render, isWantedNow = false) {
  let timer;
  const observer = new IntersectionObserver((entries) => {
    clearTimeout(timer);
    if (entries.at(-1).isIntersecting) timer = setTimeout(load, STAY_MS);
  });
  function load() {
    observer.disconnect();
    region(node)(render);
  }
  // A remembered place is right only on a page that is as tall as it was.
  if (isWantedNow || isReturningDownThePage()) load();
  else observer.observe(node);
  return node;
}
