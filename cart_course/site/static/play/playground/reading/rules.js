// The Python's patterns, lists and limits, by module. site/play_rules.py writes them.
// A pattern has two forms: `whole` matches all of a text, and `part` searches in it.

// @ts-ignore: the build puts it there
import rules from "../../rules.js";

/** @type {Record<string, Record<string, any>>} */
export const RULES = rules;
