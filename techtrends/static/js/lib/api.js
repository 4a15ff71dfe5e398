// Addresses on this site, and calls to its JSON API.

export class ApiError extends Error {
  constructor(message, status, retryAfter) {
    super(message);
    this.status = status;
    this.retryAfter = retryAfter;
  }
}

const BUSY = [429, 502, 503, 504];
const MOST_RETRIES = 2;
const LONGEST_WAIT_SECONDS = 10;

// The pages' own names for the API's parameters.
const CONTROLS = {
  query: "the query",
  from: "the first date",
  to: "the last date",
  interval: "the interval",
  min: "the least similarity",
  min_votes: "the least votes",
};

const inPlainWords = (message) =>
  message
    .replace(/^Bad parameter '(\w+)'/, (whole, name) =>
      name in CONTROLS ? `Check ${CONTROLS[name]}` : whole,
    )
    .replace("later than 'to'", `later than ${CONTROLS.to}`);

/** An array repeats its parameter; null and "" leave it out. */
export function queryString(parameters) {
  const pairs = Object.entries(parameters).flatMap(([name, values]) =>
    [values]
      .flat()
      .filter((value) => value != null && value !== "")
      .map((value) => [name, value]),
  );
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}

export const address = (path, parameters = {}) =>
  document.body.dataset.root + path + queryString(parameters);

export const pageOf = (kind, key) => address(`/explore/${kind}/${encodeURIComponent(key)}`);

export async function send(url, options) {
  // Another site can't send this header, so it shows that the request is our own page's.
  const headers = { "X-TechTrends": "page", ...options?.headers };
  try {
    return await fetch(url, { ...options, headers });
  } catch {
    throw new ApiError("The server can't be reached.");
  }
}

export async function call(path, parameters, options) {
  const response = await send(address(path, parameters), options);
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const { status, headers } = response;
  const unread = BUSY.includes(status)
    ? "The server is busy or restarting."
    : `The server's reply can't be read (${status}).`;
  const retryAfter = Number(headers.get("Retry-After") ?? NaN);
  throw new ApiError(inPlainWords(reply?.message ?? unread), status, retryAfter);
}

/** Asks again when the server says that it will soon have room. */
export async function get(path, parameters, signal) {
  for (let retries = 0; ; retries++) {
    try {
      return await call(path, parameters, { signal });
    } catch (error) {
      if (retries === MOST_RETRIES || !(error.retryAfter <= LONGEST_WAIT_SECONDS)) throw error;
      // At random, so that the requests that were refused together don't return together.
      await new Promise((resume) => setTimeout(resume, (error.retryAfter + Math.random()) * 1000));
    }
  }
}

const asked = new Map();

/** For replies that several parts of a page need. A failure is not kept. */
export function getOnce(path, parameters = {}) {
  const url = address(path, parameters);
  if (!asked.has(url)) {
    asked.set(url, get(path, parameters));
    asked.get(url).catch(() => asked.delete(url));
  }
  return asked.get(url);
}

export const keepReply = (path, reply) => asked.set(address(path), Promise.resolve(reply));
export const forgetReplies = () => asked.clear();
