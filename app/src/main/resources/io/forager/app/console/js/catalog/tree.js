// Catalogs, schemas and tables. A branch is fetched when it is first opened.
import { fill, h } from '../core/dom.js';
import { iconButton, searchBox } from '../ui/controls.js';
import { icon } from '../ui/icons.js';
import { named } from '../ui/layout.js';
import { children, levelOf, linkTo } from './names.js';

const MOST_SHOWN = 500;

export function catalogTree() {
  const root = h('div.tree');
  const opened = new Set();
  const fetched = new Map();
  let current = [];
  let wanted = '';

  function listing(path) {
    const key = linkTo(path);
    if (!fetched.has(key)) {
      fetched.set(key, { note: 'Loading…' });
      children(path)
        .catch((error) => ({ note: error.status === 403 ? 'No access' : error.message }))
        .then((found) => {
          fetched.set(key, found);
          draw();
        });
    }
    return fetched.get(key);
  }

  function branch(path) {
    const { names = [], note } = listing(path);
    const shown = path.length === 2 ? names.filter((name) => name.includes(wanted)) : names;
    const more = shown.length - MOST_SHOWN;
    const remark = note ?? (more > 0 ? `${more} more` : shown.length === 0 && (names.length > 0 ? 'No match' : 'Empty'));
    return h('ul', shown.slice(0, MOST_SHOWN).map((name) => item([...path, name])), remark && h('li.tree-note', remark));
  }

  function item(path) {
    const key = linkTo(path);
    const isOpen = opened.has(key);
    const toggle = () => {
      if (!opened.delete(key)) opened.add(key);
      draw();
    };
    return h('li',
      h('div.tree-row', { class: key === linkTo(current) && 'current' },
        path.length < 3 && h('button.twisty', {
          type: 'button', 'aria-expanded': String(isOpen), 'aria-label': `Contents of ${path.join('.')}`, 'data-key': `+${key}`, onclick: toggle,
        }, icon('chevron')),
        h('a', { href: key, 'data-key': key, title: path.at(-1) }, named(levelOf(path).icon, path.at(-1)))),
      isOpen && branch(path));
  }

  function draw() {
    const focused = document.activeElement?.dataset.key;
    fill(root, branch([]));
    if (focused) root.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus();
  }

  function refresh() {
    fetched.clear();
    draw();
  }

  const filter = searchBox('Filter tables', (text) => {
    wanted = text;
    draw();
  });
  return {
    element: h('nav.side-list', { 'aria-label': 'Catalog tree' }, h('div.side-tools', filter, iconButton('refresh', 'Refresh', refresh)), root),
    refresh,
    reveal(path) {
      current = path;
      path.slice(0, 2).forEach((name, index) => opened.add(linkTo(path.slice(0, index + 1))));
      draw();
    },
  };
}
