// The catalog browser: the tree, and beside it whatever is chosen.
import { h } from '../core/dom.js';
import { currentPath } from '../core/routes.js';
import { loading } from '../ui/states.js';
import { containerDetails, overview } from './container.js';
import { tableDetails } from './table.js';
import { catalogTree } from './tree.js';

let tree;
let isStale = false;

export function catalogPage(names, signal) {
  const path = names.slice(0, 3);
  tree ??= catalogTree();
  if (isStale) tree.refresh();
  // The other pages may change what there is.
  signal.addEventListener('abort', () => {
    isStale = currentPath()[0] !== 'catalog';
  });
  tree.reveal(path);
  const details = [overview, containerDetails, containerDetails, tableDetails][path.length];
  return h('div.split', tree.element, h('div.page', loading(() => details(path))));
}
