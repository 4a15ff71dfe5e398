// Reading an ambiguous word, such as "go", as the technology.

import { getOnce } from "./api.js";

const MOST_SENSES = 4;

/** Resolves to the query with topics in place of such words, and what was replaced. */
export async function withTopics(typed) {
  const topics = [];
  let query = typed;
  while (topics.length < MOST_SENSES) {
    const { topic } = await getOnce("/suggest", { query });
    // Whoever puts a word in quotes means that word.
    if (!topic || /^["“”„]/.test(topic.word)) break;
    topics.push(topic);
    query = topic.query;
  }
  return { query, topics };
}
