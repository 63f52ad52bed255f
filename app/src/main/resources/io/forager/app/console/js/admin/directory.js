// The principals, from the SCIM routes.
import { get, send } from '../core/api.js';
import { h, newId } from '../core/dom.js';
import { input } from '../ui/controls.js';

const PAGE = 1000;

/** `who` names a principal of the kind in an access control list. */
export const KINDS = {
  user: { noun: 'user', icon: 'user', route: 'Users', who: 'user_name', nameOf: (each) => each.userName },
  group: { noun: 'group', icon: 'group', route: 'Groups', who: 'group_name', nameOf: (each) => each.displayName },
  service: {
    noun: 'service principal', icon: 'bot', route: 'ServicePrincipals', who: 'service_principal_name', nameOf: (each) => each.applicationId,
  },
};

export const scim = (kind, id) => `api/2.0/preview/scim/v2/${kind.route}${id ? `/${encodeURIComponent(id)}` : ''}`;

export const patchPrincipal = ({ kind, id }, operation) =>
  send('PATCH', scim(kind, id), { schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'], Operations: [operation] });

/** SCIM's resources, each with its `kind` and `name` too. */
export async function listPrincipals(kind) {
  const found = [];
  for (;;) {
    const { Resources: page = [], totalResults } = await get(scim(kind), { startIndex: found.length + 1, count: PAGE });
    found.push(...page.map((each) => ({ ...each, kind, name: kind.nameOf(each) })));
    if (page.length === 0 || found.length >= totalResults) return found;
  }
}

/** A text box that suggests names. `chosen()` gives the principal that it names, or fails. */
export async function principalPicker(kinds = Object.values(KINDS), attributes = { required: true }) {
  const principals = (await Promise.all(kinds.map(listPrincipals))).flat();
  const list = h('datalist', { id: newId() }, principals.map((each) => h('option', { value: each.name }, each.kind.noun)));
  const box = input({ list: list.id, ...attributes });
  return {
    element: h('div.contents', box, list),
    box,
    chosen() {
      const name = box.value.trim();
      const found = principals.find((each) => each.name.toLowerCase() === name.toLowerCase());
      if (!found) throw new Error(name ? `There is no ${kinds.map((kind) => kind.noun).join(' or ')} named ${name}.` : 'Name a principal.');
      return found;
    },
  };
}
