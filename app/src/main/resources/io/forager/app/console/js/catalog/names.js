// What the catalog holds. A path is the names of a catalog, a schema and a table, or the first of them.
import { query, quote, records } from '../core/query.js';
import { href } from '../core/routes.js';

export const LEVELS = [
  { noun: 'Catalog', icon: 'catalog', securable: 'CATALOG' },
  { noun: 'Schema', icon: 'schema', securable: 'SCHEMA' },
  { noun: 'Table', icon: 'table', securable: 'TABLE' },
];

export const DATASET_ICONS = { MATERIALIZED_VIEW: 'view', STREAMING_TABLE: 'stream' };

export const levelOf = (path) => LEVELS[path.length - 1];

export const linkTo = (path) => href('catalog', ...path);

export const trailTo = (path) => [['Catalog', linkTo([])], ...path.slice(0, -1).map((name, index) => [name, linkTo(path.slice(0, index + 1))])];

/** Gives the `names` one level down, and whether there are more than can be listed. */
export async function children(path) {
  const statement = ['SHOW CATALOGS', `SHOW SCHEMAS IN ${quote(...path)}`, `SHOW TABLES IN ${quote(...path)}`][path.length];
  const result = await query(statement);
  const names = path.length === 2 ? records(result).map((row) => row.tableName) : result.rows.map(([name]) => name);
  return { names, truncated: result.truncated };
}
