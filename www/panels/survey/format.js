// Number formatting. The formats that the command line shares come from the core.

import { core } from "../../core/wasm-full.js";

export const { formatCount, formatPercentage } = core;

/** @param {number} number */
export const formatInteger = (number) => number.toLocaleString("en");

/** @param {import("#wasm").Span} span */
export const formatSpan = ({ low, high }) =>
  low === high ? formatInteger(low) : `${formatInteger(low)} to ${formatInteger(high)}`;

/** Each kind's phrase, which completes "these seeds …". */
export const getTroublePhrases = () => new Map(core.getIssuePhrases());
