// A note is {text, fixes}. A fix is {label, change}, where `change` has new options.

/** A table that cannot be used as it is. Its note says why. */
export class Refusal extends Error {
  constructor(text, ...fixes) {
    super(text);
    this.note = { text, fixes };
  }
}

export const note = (text, ...fixes) => ({ text, fixes });

/** A user's text within a sentence. */
export const quoted = (text) => `“${text.length > 40 ? `${text.slice(0, 39)}…` : text}”`;
