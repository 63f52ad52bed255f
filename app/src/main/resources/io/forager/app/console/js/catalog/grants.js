// Who holds which privilege on a catalog, schema or table.
import { principalPicker } from '../admin/directory.js';
import { path as apiPath, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { query, quote, records } from '../core/query.js';
import { button, field, iconButton, select } from '../ui/controls.js';
import { confirmDialog, formDialog } from '../ui/dialog.js';
import { badge, toolbar } from '../ui/layout.js';
import { actionColumn, table } from '../ui/table.js';
import { levelOf } from './names.js';

const ON_TABLE = ['SELECT', 'MODIFY', 'REFRESH', 'MANAGE', 'ALL PRIVILEGES'];
const ON_SCHEMA = ['USE SCHEMA', 'CREATE TABLE', 'CREATE MATERIALIZED VIEW', 'CREATE FUNCTION', 'EXECUTE', ...ON_TABLE];
const PRIVILEGES = { TABLE: ON_TABLE, SCHEMA: ON_SCHEMA, CATALOG: ['USE CATALOG', 'CREATE SCHEMA', ...ON_SCHEMA] };

export async function grantsPanel(path, reload) {
  const { securable } = levelOf(path);
  const fullName = path.join('.');
  const grants = records(await query(`SHOW GRANTS ON ${securable} ${quote(...path)}`));

  async function change(principal, how, privilege) {
    await send('PATCH', apiPath`api/2.1/unity-catalog/permissions/${securable.toLowerCase()}/${fullName}`,
      { changes: [{ principal, [how]: [privilege.replaceAll(' ', '_')] }] });
    reload();
  }

  async function grant() {
    const principal = await principalPicker();
    const privilege = select(PRIVILEGES[securable].map((each) => [each, each]));
    formDialog({
      title: `Grant on ${fullName}`,
      fields: [field('Principal', principal.element), field('Privilege', privilege)],
      action: 'Grant',
      submit: () => change(principal.chosen().name, 'add', privilege.value),
    });
  }

  const revoke = ({ principal, action_type: privilege }) => iconButton('trash', `Revoke ${privilege} from ${principal}`, () =>
    confirmDialog('Revoke this privilege?', `${principal} loses ${privilege} on ${fullName}.`, 'Revoke', () => change(principal, 'remove', privilege)));

  return [
    toolbar(h('span.muted', 'The owner holds every privilege, and needs no grant.'), button('Grant', grant, { icon: 'plus' })),
    table('Grants', [
      { title: 'Principal', cell: (row) => h('strong', row.principal) },
      { title: 'Privilege', cell: (row) => badge(row.action_type) },
      { title: 'On', cell: (row) => [row.object_key, row.partition && ` (${row.partition})`] },
      actionColumn((row) => row.object_key === fullName && !row.partition && revoke(row)),
    ], grants, 'No grants.'),
  ];
}
