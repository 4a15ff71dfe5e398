// Addresses on this site, and calls to its JSON API.

export class ApiError extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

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
  try {
    return await fetch(url, options);
  } catch {
    throw new ApiError("The server can't be reached.");
  }
}

export async function call(path, parameters, options) {
  const response = await send(address(path, parameters), options);
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  const message = reply?.message ?? `The server's reply can't be read (${response.status}).`;
  throw new ApiError(inPlainWords(message), response.status);
}

export const get = (path, parameters, signal) => call(path, parameters, { signal });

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
