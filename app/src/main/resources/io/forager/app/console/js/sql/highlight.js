import { get } from '../core/api.js';
import { h } from '../core/dom.js';

/** Past this length, colouring would slow typing. */
const MOST_CHARACTERS = 100_000;

const TOKEN = new RegExp([
  /(?<comment>--.*|\/\*[^]*?(?:\*\/|$))/,
  /(?<string>'(?:[^'\\]|\\[^]?)*'?|"(?:[^"\\]|\\[^]?)*"?)/,
  /(?<name>`[^`]*`?|\.[A-Za-z_]\w*)/,
  /(?<number>\d+(?:\.\d*)?(?:[eE][+-]?\d+)?\b)/,
  /(?<word>\w+)/,
].map((part) => part.source).join('|'), 'g');

let keywords;

/** Must have finished before `highlight` is called. */
export async function loadKeywords() {
  keywords ??= new Set((await get('console/sql/keywords')).keywords);
}

function kindOf(match, text) {
  const kind = Object.keys(match.groups).find((name) => match.groups[name] !== undefined);
  if (kind !== 'word') return kind;
  if (text[match.index + match[0].length] === '(') return 'call';
  return keywords.has(match[0].toUpperCase()) ? 'keyword' : 'name';
}

/** The text as nodes, with a class for each kind of token. */
export function highlight(text) {
  if (text.length > MOST_CHARACTERS) return [text];
  const nodes = [];
  let end = 0;
  for (const match of text.matchAll(TOKEN)) {
    const kind = kindOf(match, text);
    if (kind === 'name') continue;
    nodes.push(text.slice(end, match.index), h(`span.sql-${kind}`, match[0]));
    end = match.index + match[0].length;
  }
  return [...nodes, text.slice(end)];
}

export async function sqlBlock(text) {
  await loadKeywords();
  return h('pre.code', { tabindex: 0 }, highlight(text));
}
