// Secret scopes, their keys and their ACLs. A value can be put here, but is never fetched.
import { get, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { time, words } from '../core/format.js';
import { go, href } from '../core/routes.js';
import { button, field, iconButton, input, select } from '../ui/controls.js';
import { confirmDialog, formDialog } from '../ui/dialog.js';
import { badge, named, pageHeader, toolbar } from '../ui/layout.js';
import { empty } from '../ui/states.js';
import { actionColumn, table } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { principalPicker } from './directory.js';

const API = 'api/2.0/secrets';
const NAME_RULE = 'Letters, digits and - _ . only.';

export const secretsPage = ([scope]) => (scope ? scopePage(scope) : scopesPage());

function createScope() {
  const name = input({ required: true });
  formDialog({
    title: 'Create a secret scope',
    fields: field('Name', name, NAME_RULE),
    action: 'Create',
    async submit() {
      await post(`${API}/scopes/create`, { scope: name.value.trim() });
      go('secrets', name.value.trim());
    },
  });
}

async function scopesPage() {
  const { scopes = [] } = await get(`${API}/scopes/list`);
  return h('div.page',
    pageHeader({
      title: 'Secrets',
      text: 'Values are stored encrypted, and never shown here.',
      actions: button('Create scope', createScope, { icon: 'plus', kind: 'primary' }),
    }),
    scopes.length > 0
      ? table('Secret scopes', [{ title: 'Scope', cell: ({ name }) => h('a', { href: href('secrets', name) }, named('key', name)) }], scopes)
      : empty('key', 'No secret scopes yet', 'A scope holds the passwords and keys that pipelines and queries use.'));
}

async function keysPanel(scope, reload) {
  const { secrets = [] } = await get(`${API}/list`, { scope });
  const put = (existing) => {
    const key = input({ required: true, value: existing, readonly: Boolean(existing) });
    const value = h('textarea.concealed', { required: true, rows: 3, spellcheck: 'false', autocomplete: 'off' });
    formDialog({
      title: existing ? 'Replace a secret' : 'Add a secret',
      fields: [field('Key', key, NAME_RULE), field('Value', value)],
      action: 'Save',
      submit: () => post(`${API}/put`, { scope, key: key.value.trim(), string_value: value.value }).then(reload),
    });
  };
  const remove = (key) =>
    confirmDialog(`Delete ${key}?`, 'Whatever uses this secret then fails.', 'Delete', () => post(`${API}/delete`, { scope, key }).then(reload));
  return [
    toolbar(h('span.muted', 'In SQL: ', h('code', `secret('${scope}', 'key')`)), button('Add secret', () => put(), { icon: 'plus', kind: 'primary' })),
    table('Secrets', [
      { title: 'Key', cell: ({ key }) => h('strong', named('lock', key)) },
      { title: 'Value', cell: () => h('code.muted', '[REDACTED]') },
      { title: 'Updated', cell: (secret) => time(secret.last_updated_timestamp) },
      actionColumn(({ key }) => [iconButton('edit', `Replace ${key}`, () => put(key)), iconButton('trash', `Delete ${key}`, () => remove(key))]),
    ], secrets, 'No secrets.'),
  ];
}

async function aclPanel(scope, reload) {
  const { items = [] } = await get(`${API}/acls/list`, { scope });
  const grant = async () => {
    const principal = await principalPicker();
    const level = select(['READ', 'WRITE', 'MANAGE'].map((each) => [each, words(each)]));
    formDialog({
      title: `Grant on ${scope}`,
      fields: [field('Principal', principal.element), field('Level', level)],
      action: 'Grant',
      submit: () => post(`${API}/acls/put`, { scope, principal: principal.chosen().name, permission: level.value }).then(reload),
    });
  };
  const revoke = (principal) =>
    confirmDialog('Revoke this level?', `${principal} loses its own level on ${scope}.`, 'Revoke', () => post(`${API}/acls/delete`, { scope, principal }).then(reload));
  return [
    toolbar(h('span.muted', 'Read gives the values, Write changes them, and Manage changes this list.'), button('Grant', grant, { icon: 'plus' })),
    table('Permissions', [
      { title: 'Principal', cell: (item) => h('strong', item.principal), class: 'prose' },
      { title: 'Level', cell: (item) => badge(words(item.permission)) },
      actionColumn(({ principal }) => iconButton('trash', `Revoke from ${principal}`, () => revoke(principal))),
    ], items),
  ];
}

function scopePage(scope) {
  const remove = () => confirmDialog(`Delete scope ${scope}?`, 'Its secrets are deleted too, for good.', 'Delete', async () => {
    await post(`${API}/scopes/delete`, { scope });
    go('secrets');
  });
  return h('div.page',
    pageHeader({ title: scope, icon: 'key', trail: [['Secrets', href('secrets')]], actions: iconButton('trash', 'Delete scope', remove) }),
    tabs({ Secrets: (reload) => keysPanel(scope, reload), Permissions: (reload) => aclPanel(scope, reload) }).element);
}
