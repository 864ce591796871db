// Normalizes the seed field's text, so that seeds which look the same give the same map.

/** An emoji with its presentation selector, joiners or tags, which are invisible only on their own. */
const EMOJI_SEQUENCE =
  /[#*\d]\uFE0F\u20E3|\u{1F3F4}[\u{E0020}-\u{E007E}]+\u{E007F}|\p{Extended_Pictographic}\p{Emoji_Modifier}?\uFE0F?(?:\u200D(?=\p{Extended_Pictographic}))?/u;
const EMOJI_OR_INVISIBLE = new RegExp(
  `(${EMOJI_SEQUENCE.source})|[\\p{Default_Ignorable_Code_Point}\\p{Cc}]`,
  "gu",
);

/** `text` in NFC, with plain spaces and without invisible characters. @param {string} text */
const normalizeSeed = (text) =>
  text
    .replace(/[\t\p{Zs}\p{Zl}\p{Zp}]/gu, " ")
    .replace(EMOJI_OR_INVISIBLE, "$1")
    .normalize("NFC");

/** Normalizes `field`'s value, and keeps its caret after the same text. @param {HTMLInputElement} field */
export function normalizeSeedField(field) {
  const { value, selectionEnd } = field;
  const seed = normalizeSeed(value);
  if (seed === value) return;
  const caret = normalizeSeed(value.slice(0, selectionEnd ?? undefined)).length;
  field.value = seed;
  field.setSelectionRange(caret, caret);
}
