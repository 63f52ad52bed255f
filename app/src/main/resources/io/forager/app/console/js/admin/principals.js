// Users, groups and service principals.
import { post, send } from '../core/api.js';
import { h } from '../core/dom.js';
import { count } from '../core/format.js';
import { query, quote } from '../core/query.js';
import { me } from '../core/session.js';
import { button, field, iconButton, input } from '../ui/controls.js';
import { confirmDialog, formDialog } from '../ui/dialog.js';
import { named, pageHeader, status, toolbar } from '../ui/layout.js';
import { toast } from '../ui/states.js';
import { actionColumn, table } from '../ui/table.js';
import { tabs } from '../ui/tabs.js';
import { KINDS, listPrincipals, patchPrincipal, scim } from './directory.js';
import { membersDialog } from './members.js';
import { serviceTokenDialog, tokensPanel } from './tokens.js';

const BUILT_IN = ['admin', 'users', 'admins', 'metastore_admins'];

const newPassword = (attributes) => input({ type: 'password', autocomplete: 'new-password', ...attributes });

function createDialog(kind, reload) {
  const name = input({ required: true });
  const password = newPassword();
  const isUser = kind === KINDS.user;
  formDialog({
    title: `Add a ${kind.noun}`,
    fields: [field('Name', name), isUser && field('Password', password, 'With none, the user signs in by token or Kerberos.')],
    action: 'Create',
    async submit() {
      const text = name.value.trim();
      await post(scim(kind), isUser ? { userName: text, password: password.value || undefined } : { displayName: text, applicationId: text });
      reload();
    },
  });
}

function passwordDialog(user) {
  const password = newPassword({ required: true });
  formDialog({
    title: `Set the password of ${user.name}`,
    fields: field('New password', password),
    action: 'Save',
    async submit() {
      await query(`ALTER USER ${quote(user.name)} PASSWORD ?`, [password.value]);
      toast('Password set');
    },
  });
}

function rowActions(principal, reload) {
  const { kind, name, active } = principal;
  const mayChange = !BUILT_IN.includes(name) && (me.workspaceAdmin || kind === KINDS.service);
  const toggle = async () => {
    await patchPrincipal(principal, { op: 'replace', path: 'active', value: !active });
    reload();
  };
  const remove = () => confirmDialog(`Delete ${name}?`, 'Its grants, memberships and tokens go with it. What it owns is left to the admins.', 'Delete', async () => {
    await send('DELETE', scim(kind, principal.id));
    reload();
  });
  return [
    kind === KINDS.user && (me.workspaceAdmin || name === me.name) && button('Set password', () => passwordDialog(principal)),
    kind === KINDS.group && name !== 'users' && button('Members', () => membersDialog(principal, reload)),
    kind === KINDS.service && button('New token', () => serviceTokenDialog(principal)),
    mayChange && kind !== KINDS.group && button(active ? 'Disable' : 'Enable', toggle),
    mayChange ? iconButton('trash', `Delete ${name}`, remove) : h('span.icon-gap'),
  ];
}

async function panel(kind, reload) {
  const principals = await listPrincipals(kind);
  const groups = (each) => (each.groups ?? []).map((group) => group.display).join(', ');
  const facts = kind === KINDS.group
    ? [{ title: 'Members', cell: (group) => (group.name === 'users' ? 'Everyone' : count(group.members?.length ?? 0, 'member')) }]
    : [{ title: 'Status', cell: (each) => status(each.active ? 'ACTIVE' : 'DISABLED') }, { title: 'Groups', cell: groups, class: 'prose' }];
  return [
    toolbar(
      h('span.muted', count(principals.length, kind.noun)),
      me.workspaceAdmin && button(`Add ${kind.noun}`, () => createDialog(kind, reload), { icon: 'plus', kind: 'primary' })),
    table(`All ${kind.noun}s`, [
      { title: 'Name', cell: (each) => h('strong', named(kind.icon, each.name)), class: 'prose' },
      ...facts,
      actionColumn((each) => rowActions(each, reload)),
    ], principals),
  ];
}

export function principalsPage() {
  return h('div.page',
    pageHeader({ title: 'Principals', text: 'Who can sign in, be granted privileges and run pipelines.' }),
    tabs({
      Users: (reload) => panel(KINDS.user, reload),
      Groups: (reload) => panel(KINDS.group, reload),
      'Service principals': (reload) => panel(KINDS.service, reload),
      Tokens: tokensPanel,
    }).element);
}
