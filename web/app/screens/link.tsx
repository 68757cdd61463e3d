import type { VNode } from 'preact';
import { useLocation } from 'preact-iso/router';
import { SignInForm } from '../../account/sign-in-form.tsx';
import { accountText as text } from '../../core/text/account.ts';
import { Screen, Section } from '../../core/ui/screen.tsx';

/** `next` comes from the address, so it is followed only if it is plainly one of our own screens. */
const ownPath = (next = ''): string => (/^(\/[\w-]+)+$/.test(next) ? next : '/');

export default function Link(): VNode {
  const { query, route } = useLocation();
  return (
    <Screen title={text.alreadyPlay}>
      <SignInForm onSignedIn={() => route(ownPath(query.next) + location.hash, true)} />
      <Section title={text.signIn.helpTitle}>
        {text.signIn.help.map(({ title, detail }) => (
          <div key={title}>
            <h3>{title}</h3>
            <p class="muted">{detail}</p>
          </div>
        ))}
      </Section>
    </Screen>
  );
}
