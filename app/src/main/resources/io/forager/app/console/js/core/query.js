// SQL that the pages run for themselves, each statement in a session of its own.
import { post } from './api.js';

export const quote = (...names) => names.map((name) => `\`${name.replaceAll('`', '``')}\``).join('.');

/** Gives `columns`, `rows` of text or null, and `truncated`. Values go in `parameters`, for each `?`. */
export const query = (text, parameters = []) => post('console/sql/run', { text, parameters });

/** The rows as objects, by column name. */
export function records({ columns, rows }) {
  return rows.map((row) => Object.fromEntries(columns.map((column, index) => [column.name, row[index]])));
}
