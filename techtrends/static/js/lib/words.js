// Finding words in text.

// Chinese and Japanese have no spaces, so any place in them is a word's edge.
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}])[\\p{L}\\p{N}]";
const isLetter = (character) => new RegExp(`^${LETTER}`, "u").test(character);

const escaped = (term) => term.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "[\\s-]+");

/** Finds `term` as whole words, so that "ai" is not in "said", nor "c" in "C++". */
export function wordPattern(term) {
  const isSpaceless = (character) => /\p{L}/u.test(character) && !isLetter(character);
  const before = isSpaceless([...term].at(0)) ? "" : `(?<!${LETTER})`;
  const after = isSpaceless([...term].at(-1)) ? "" : `(?!${LETTER}|[+#])`;
  return new RegExp(before + escaped(term) + after, "giu");
}

/** Finds `term` where a word begins with it, for a search that is still being typed. */
export const prefixPattern = (term) =>
  new RegExp((isLetter(term) ? `(?<!${LETTER})` : "") + escaped(term), "giu");
