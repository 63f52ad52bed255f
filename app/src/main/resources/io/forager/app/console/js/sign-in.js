import { h } from './core/dom.js';
import { signIn } from './core/session.js';
import { brand } from './shell.js';
import { field, form, input, submitButton } from './ui/controls.js';

export function signInPage(onSignedIn) {
  const user = input({ name: 'user', autocomplete: 'username', autocapitalize: 'none' });
  const secret = input({ name: 'password', type: 'password', autocomplete: 'current-password', required: true });
  const submit = async () => {
    await signIn(user.value.trim(), secret.value);
    onSignedIn();
  };
  return h('main.sign-in',
    h('div.card',
      brand(),
      h('h1', 'Welcome back'),
      form(submit,
        [field('User name', user), field('Password or token', secret, 'A token needs no user name.')],
        submitButton('Sign in'))),
    h('p', 'First time here? On the server, run ', h('code', 'bin/forager token --user admin')));
}
