// Labels that distinguish drafts in the menu and the gallery.

/** @import { Draft } from "./repository.js" */

const MAX_LABEL_LENGTH = 36;
const DATE_FORMAT = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} text */
const truncateText = (text) =>
  text.length > MAX_LABEL_LENGTH ? `${text.slice(0, MAX_LABEL_LENGTH - 1).toWellFormed()}…` : text;

/** @param {Draft} draft */
const getTitle = ({ recipe }) => truncateText(recipe.match(/[^\s#].*/)?.[0] ?? "Untitled");

/**
 * For each of `drafts`, its first word that the fewest others have, after the line's verb.
 * @param {Draft[]} drafts
 */
function findDistinctWords(drafts) {
  const wordSets = drafts.map(({ recipe }) => {
    const lines = recipe.split("\n").map((line) => line.match(/\S+/g) ?? []);
    return new Set(
      lines.flatMap(([verb, ...words]) => [verb, ...words.map((word) => `${verb} ${word}`)]),
    );
  });
  const occurrences = Map.groupBy(
    wordSets.flatMap((words) => [...words]),
    (word) => word,
  );
  return wordSets.map((words) => {
    let [rarestWord, lowestCount] = ["", drafts.length];
    for (const word of words) {
      const count = occurrences.get(word)?.length ?? 0;
      if (word && count < lowestCount) [rarestWord, lowestCount] = [word, count];
    }
    return truncateText(rarestWord);
  });
}

/**
 * Each of `drafts` with a title and details. No two have both the same.
 * @param {Draft[]} drafts
 * @returns {{ draft: Draft, title: string, details: string }[]}
 */
export function labelDrafts(drafts) {
  const labels = drafts.map((draft) => ({ draft, title: getTitle(draft), details: "" }));
  for (const group of Map.groupBy(labels, ({ title }) => title).values()) {
    const distinctWords =
      group.length > 1 ? findDistinctWords(group.map(({ draft }) => draft)) : [];
    for (const [index, label] of group.entries()) {
      const { seed, level = 1, time } = label.draft;
      label.details = [
        distinctWords[index],
        seed && `seed ${truncateText(seed)}`,
        level > 1 && `level ${level}`,
        time && DATE_FORMAT.format(time),
      ]
        .filter(Boolean)
        .join(" · ");
    }
    for (const duplicates of Map.groupBy(group, ({ details }) => details).values()) {
      if (duplicates.length === 1) continue;
      for (const [index, label] of duplicates.entries()) {
        label.details += ` · version ${duplicates.length - index}`;
      }
    }
  }
  return labels;
}
