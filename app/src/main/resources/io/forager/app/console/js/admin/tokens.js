// Access tokens.
import { path, post } from '../core/api.js';
import { h } from '../core/dom.js';
import { query, records } from '../core/query.js';
import { button, field, iconButton, input } from '../ui/controls.js';
import { confirmDialog, formDialog, infoDialog } from '../ui/dialog.js';
import { toolbar } from '../ui/layout.js';
import { actionColumn, table } from '../ui/table.js';

const DAY_SECONDS = 86_400;

function reveal(token) {
  const box = input({ value: token, readonly: true, onfocus: () => box.select() });
  infoDialog('The new token', field('Token', box, 'Copy it now. It cannot be shown again.'));
}

export async function serviceTokenDialog(principal) {
  reveal((await post(path`api/2.0/accounts/servicePrincipals/${principal.id}/credentials/secrets`)).secret);
}

function createDialog(reload) {
  const comment = input();
  const days = input({ type: 'number', min: 1, max: 730, value: 90, required: true });
  formDialog({
    title: 'Create a token for yourself',
    fields: [field('Comment', comment), field('Lifetime in days', days)],
    action: 'Create',
    async submit() {
      reveal((await post('api/2.0/token/create', { comment: comment.value, lifetime_seconds: days.value * DAY_SECONDS })).token_value);
      reload();
    },
  });
}

export async function tokensPanel(reload) {
  const revoke = (token) => confirmDialog('Revoke this token?', 'Whatever has signed in with it stops at its next call.', 'Revoke', async () => {
    await query(`DROP TOKEN ${BigInt(token.id)}`);
    reload();
  });
  return [
    toolbar(h('span.muted', 'The tokens that you may revoke.'), button('Create token', () => createDialog(reload), { icon: 'plus', kind: 'primary' })),
    table('Tokens', [
      { title: 'Principal', cell: (token) => h('strong', token.principal), class: 'prose' },
      { title: 'Comment', cell: (token) => token.comment, class: 'prose' },
      { title: 'Created', cell: (token) => token.created.slice(0, 16) },
      { title: 'Expires', cell: (token) => token.expires.slice(0, 16) },
      actionColumn((token) => iconButton('trash', `Revoke token ${token.id}`, () => revoke(token))),
    ], records(await query('SHOW TOKENS'))),
  ];
}
