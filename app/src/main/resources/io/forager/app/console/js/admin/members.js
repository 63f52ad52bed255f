// A group's members. Each change is made at once.
import { get } from '../core/api.js';
import { h } from '../core/dom.js';
import { me } from '../core/session.js';
import { field, form, iconButton, submitButton } from '../ui/controls.js';
import { infoDialog } from '../ui/dialog.js';
import { loading } from '../ui/states.js';
import { actionColumn, table } from '../ui/table.js';
import { patchPrincipal, principalPicker, scim } from './directory.js';

export function membersDialog(group, onChange) {
  infoDialog(`Members of ${group.name}`, loading(async (reload) => {
    const [{ members = [] }, picker] = await Promise.all([get(scim(group.kind, group.id)), principalPicker()]);
    const change = async (op, id) => {
      await patchPrincipal(group, { op, path: 'members', value: [{ value: id }] });
      reload();
      onChange();
    };
    return [
      me.workspaceAdmin && form(() => change('add', picker.chosen().id), h('div.field-row', field('Principal', picker.element), submitButton('Add', null))),
      table('Members', [
        { title: 'Name', cell: (member) => member.display, class: 'prose' },
        actionColumn((member) => me.workspaceAdmin && iconButton('close', `Remove ${member.display}`, () => change('remove', member.value))),
      ], members, 'No members.'),
    ];
  }));
}
