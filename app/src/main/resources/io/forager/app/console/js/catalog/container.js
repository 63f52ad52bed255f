// The pages of the metastore, a catalog and a schema.
import { h } from '../core/dom.js';
import { count } from '../core/format.js';
import { query, quote } from '../core/query.js';
import { icon } from '../ui/icons.js';
import { badge, facts, named, pageHeader } from '../ui/layout.js';
import { empty, loading } from '../ui/states.js';
import { table } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { grantsPanel } from './grants.js';
import { LEVELS, children, levelOf, linkTo, trailTo } from './names.js';

const MOST_PREVIEWED = 12;
const PREVIEW_NAMES = 6;

async function schemaLinks(catalog) {
  const { names } = await children([catalog]).catch(() => ({ names: [] }));
  return [
    h('p.muted', count(names.length, 'schema')),
    h('ul', names.slice(0, PREVIEW_NAMES).map((name) => h('li', h('a', { href: linkTo([catalog, name]) }, named('schema', name))))),
  ];
}

export async function overview() {
  const { names } = await children([]);
  return [
    pageHeader({ title: 'Catalog', text: 'The catalogs, schemas and tables that you may see.' }),
    names.length === 0 && empty('lock', 'No catalog is shared with you', 'Ask an owner for USE CATALOG.'),
    h('div.tiles', names.map((name, index) =>
      h('div.card.tile',
        h('a.title-line', { href: linkTo([name]) }, h('span.title-icon', icon('catalog')), h('h2', name)),
        index < MOST_PREVIEWED && loading(() => schemaLinks(name))))),
  ];
}

async function contents(path) {
  const level = LEVELS[path.length];
  const { names, truncated } = await children(path);
  const name = { title: 'Name', cell: (each) => h('a', { href: linkTo([...path, each]) }, named(level.icon, each)) };
  return [table(`${level.noun}s`, [name], names), truncated && h('p.muted', 'There are more. Find them with SHOW … LIKE.')];
}

export async function containerDetails(path) {
  const level = levelOf(path);
  const { rows } = await query(`DESCRIBE ${level.securable} ${quote(...path)}`);
  const details = new Map(rows);
  return [
    pageHeader({ title: path.at(-1), icon: level.icon, trail: trailTo(path), beside: badge(level.noun), text: details.get('Comment') }),
    tabs({
      [`${LEVELS[path.length].noun}s`]: () => contents(path),
      Details: () => h('div.card', facts(rows)),
      Grants: (reload) => grantsPanel(path, reload),
    }).element,
  ];
}
