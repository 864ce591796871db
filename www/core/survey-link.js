// The survey's fields in a link, which the core's parser ignores. `search` holds the search text.
// `survey` holds the seed count, and is present only while the survey is open.

/** @import { State } from "./store.js" */

export const SEED_COUNTS = [1000, 10_000, 100_000, 1_000_000];

/** Inserts the fields before `v`, which must stay last. @param {string} fragment @param {State} state */
export function addSurveyFields(fragment, { mode, survey }) {
  const fields = new URLSearchParams();
  if (mode === "survey") fields.set("survey", String(survey.seedCount));
  if (survey.search) fields.set("search", survey.search);
  return fields.size > 0 ? fragment.replace("&v=", `&${fields}&v=`) : fragment;
}

/**
 * @param {string} address @param {State} state
 * @returns {Pick<State, "mode" | "survey">}
 */
export function readSurveyFields(address, { mode, survey }) {
  const fields = new URLSearchParams(new URL(address).hash.slice(1));
  const seedCount = SEED_COUNTS.find((count) => String(count) === fields.get("survey"));
  return {
    mode: fields.has("survey") ? "survey" : mode === "survey" ? "map" : mode,
    survey: { search: fields.get("search") ?? "", seedCount: seedCount ?? survey.seedCount },
  };
}

/** @param {State} state @param {State} previous */
export const hasSurveyChanged = (state, previous) =>
  addSurveyFields("&v=", state) !== addSurveyFields("&v=", previous);
