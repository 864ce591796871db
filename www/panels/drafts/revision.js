// Classifies an edit of a recipe, to decide whether it may overwrite a draft.

/** An edit that removes most lines, or more lines than this, starts a new draft. */
const MAX_REMOVED_LINES = 2;
/** So does one that removes most words, unless it removes fewer than this. */
const MIN_REMOVED_WORDS = 3;

/** Whether deleting characters from `text` can give `part`. @param {string} part @param {string} text */
export function isSubsequence(part, text) {
  let matchCount = 0;
  for (let index = 0; index < text.length; index++) {
    if (text[index] === part[matchCount]) matchCount++;
  }
  return matchCount === part.length;
}

/** Whether `after` lacks so much of `before` that both must be kept. @param {string} before @param {string} after */
export function isRewrite(before, after) {
  if (isSubsequence(before, after)) return false;
  /** The number of matches in `before`, and of those missing from `after`. @param {RegExp} pattern */
  const countMatches = (pattern) => {
    const [matches, remaining] = [before, after].map((text) => new Set(text.match(pattern)));
    return [matches.size, [...matches].filter((match) => !remaining.has(match)).length];
  };
  const [lineCount, removedLineCount] = countMatches(/\S.*/g);
  const [wordCount, removedWordCount] = countMatches(/[\p{L}\p{N}]+/gu);
  return (
    removedLineCount > MAX_REMOVED_LINES ||
    // In a recipe of one line, every edit changes most lines.
    (removedLineCount > lineCount / 2 && (lineCount > 1 || after.trim().includes("\n"))) ||
    (removedWordCount >= MIN_REMOVED_WORDS && removedWordCount > wordCount / 2)
  );
}
